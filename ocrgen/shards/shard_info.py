"""Writing a shard, then the table of its samples, then an info file with the checksums of both."""

import functools
import hashlib
import importlib.metadata
import io
import itertools
import platform
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np
import orjson
import xxhash

from ocrgen.core.arrays import read_array
from ocrgen.shards import tar
from ocrgen.shards.packing import Piece, SampleRow
from ocrgen.shards.statistics import Statistics
from ocrgen.shards.store import HIDDEN, DatasetStore

# Each of these decides some of a shard's text, pixels or bytes.
_LIBRARIES = (
    "albucore",
    "albumentations",
    "faker",
    "fonttools",
    "kanji-lists",
    "latex2mathml",
    "numpy",
    "orjson",
    "pillow",
    "pyicu-wheels",
    "uharfbuzz",
    "wordfreq",
    "ziafont",
    "ziamath",
    "zxing-cpp",
)


def shard_name(number: int) -> str:
    """The name of a shard's tar file within the dataset."""
    return f"shard-{number:06d}.tar"


def info_name(number: int) -> str:
    """The name of a shard's info file within the dataset."""
    return f"{HIDDEN}/{number:06d}.json"


def table_name(number: int) -> str:
    return f"{HIDDEN}/{number:06d}.npz"


class ShardInfo(NamedTuple):
    fingerprint: str
    number: int
    samples: int
    size: int
    sha256: str
    table_sha256: str
    environment: dict[str, Any]
    statistics: dict[str, Any]


class SampleTable(NamedTuple):
    """One row for each sample of a shard."""

    offsets: np.ndarray  # where each sample starts in the tar, and where the last one ends
    lang: np.ndarray  # positions in `langs`
    kind: np.ndarray  # positions in `kinds`
    degraded: np.ndarray  # bits packed along each row, in the order of `degradations`
    text: np.ndarray  # a 64-bit hash
    langs: np.ndarray
    kinds: np.ndarray
    degradations: np.ndarray
    checksum: np.ndarray  # as `sample_checksums` gives them; empty if 0.1.0 or 0.2.0 wrote the table

    @classmethod
    def of(cls, rows: list[SampleRow], checksums: list[int]) -> "SampleTable":
        sizes, langs, kinds, degradations, texts = zip(*rows, strict=True)
        names = sorted({name for names in degradations for name in names})
        columns = {name: column for column, name in enumerate(names)}
        bits = np.zeros((len(rows), len(names)), bool)
        bits.flat[[row * len(names) + columns[n] for row, own in enumerate(degradations) for n in own]] = True
        lang_names, lang = np.unique(langs, return_inverse=True)
        kind_names, kind = np.unique(kinds, return_inverse=True)
        return cls(
            np.cumsum([0, *sizes], dtype=np.int64),
            lang.astype(np.uint16),
            kind.astype(np.uint16),
            np.packbits(bits, axis=1),
            np.array(texts, np.uint64),
            lang_names,
            kind_names,
            np.array(names, str),
            np.array(checksums, np.uint64),
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "SampleTable":
        """Raises ValueError if it is damaged."""
        # A zip file names each member twice, so one fault cannot make this look like an older table.
        names = cls._fields if b"checksum.npy" in data else cls._fields[:-1]
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                # Each member is read whole, and so against its checksum, before its header is believed.
                members = {name: archive.read(f"{name}.npy") for name in names}
        except Exception as error:  # zipfile and its codecs raise many kinds
            raise ValueError(error) from None
        columns = {name: read_array(member) for name, member in members.items()}
        return cls(**{"checksum": np.zeros(0, np.uint64), **columns})

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.savez(file, **self._asdict())
        return file.getvalue()

    def has(self, degradation: str) -> np.ndarray:
        bits = np.unpackbits(self.degraded, axis=1, count=len(self.degradations))
        return bits[:, self.degradations == degradation].sum(axis=1) > 0


@functools.cache
def environment() -> dict[str, Any]:
    """The `libraries` that draw, with their versions, and the `cpu`'s features."""
    versions = {name: importlib.metadata.version(name) for name in _LIBRARIES}
    features = [name.lstrip("*") for name in cv2.getCPUFeaturesLine().split() if not name.endswith("?")]
    return {
        "libraries": {"python": platform.python_version(), "opencv": cv2.__version__, **versions},
        "cpu": [platform.machine(), *features],
    }


def sha256(chunks: Iterable[bytes]) -> str:
    checksum = hashlib.sha256()
    for chunk in chunks:
        checksum.update(chunk)
    return checksum.hexdigest()


def hashed(chunks: Iterable[bytes], update: Callable[[bytes], None]) -> Iterator[bytes]:
    """The chunks, each given to a checksum on its way."""
    for chunk in chunks:
        update(chunk)
        yield chunk


def sample_checksums(data: bytes, offsets: Iterable[int], fingerprint: str, number: int) -> list[int]:
    """The XXH3 of each sample in `data`, given where each starts and where the last one ends.

    The seed ties them to shard `number` of one run, so a sound shard from elsewhere does not pass.
    """
    view, checksum = memoryview(data), xxhash.xxh3_64_intdigest
    seed = checksum(f"{fingerprint} {number}".encode())
    return [checksum(view[start:end], seed) for start, end in itertools.pairwise(offsets)]


def write_shard(store: DatasetStore, fingerprint: str, number: int, pieces: Iterable[Piece]) -> None:
    """Write the `pieces` as shard `number` of the run with this `fingerprint`. Its info file comes last."""
    rows, statistics, checksum = list[SampleRow](), Statistics(), hashlib.sha256()
    checksums: list[int] = []
    with store.writing(shard_name(number)) as file:
        for piece in pieces:
            file.write(piece.data)
            checksum.update(piece.data)
            rows += piece.rows
            offsets = itertools.accumulate((row.size for row in piece.rows), initial=0)
            checksums += sample_checksums(piece.data, offsets, fingerprint, number)
            statistics.merge(piece.statistics)
        file.write(tar.END)
        checksum.update(tar.END)
        size = file.tell()
    table = SampleTable.of(rows, checksums).to_bytes()
    store.write(table_name(number), table)
    info = ShardInfo(
        fingerprint,
        number,
        len(rows),
        size,
        checksum.hexdigest(),
        sha256([table]),
        environment(),
        statistics.to_json(),
    )
    store.write(info_name(number), sealed(info._asdict()))


def sealed(content: dict[str, Any], indent: bool = False) -> bytes:
    """JSON that carries its own checksum."""
    seal = sha256([orjson.dumps(content)])
    return orjson.dumps({**content, "seal": seal}, option=orjson.OPT_INDENT_2 if indent else 0)


def unsealed(data: bytes) -> dict[str, Any] | None:
    """The content of sealed JSON, or None if it is damaged."""
    try:
        content = orjson.loads(data)
        return (
            content
            if isinstance(content, dict) and content.pop("seal") == sha256([orjson.dumps(content)])
            else None
        )
    except (ValueError, KeyError, TypeError):
        return None


def read_shard_info(store: DatasetStore, fingerprint: str, number: int) -> ShardInfo | None:
    """The info of shard `number`, or None if it is missing, damaged or from another run."""
    content = unsealed(store.read_if_there(info_name(number)))
    if content is None or tuple(content) != ShardInfo._fields:
        return None
    info = ShardInfo(**content)
    return info if (info.fingerprint, info.number) == (fingerprint, number) else None


def is_sound(store: DatasetStore, fingerprint: str, number: int, samples: int) -> bool:
    """Whether a shard is finished and undamaged. This reads all of it."""
    info = read_shard_info(store, fingerprint, number)
    try:
        return (
            info is not None
            and info.samples == samples
            and sha256([store.read(table_name(number))]) == info.table_sha256
            and sha256(store.chunks(shard_name(number))) == info.sha256
        )
    except FileNotFoundError:
        return False
