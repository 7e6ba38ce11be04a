"""The `tesseract` program. `tesseract:ara+eng` fixes its languages; otherwise each request's is used."""

import os
import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import language
from ocrgen.core.unicode.locales import canonical_tag, locale
from ocrgen.models.engines.base import Engine, EngineSettings, Reading, Request

_MODES = {"character": 10, "word": 8, "line": 7, "page": 3}
_COLUMN_MODE = 5
_CHINESE = {"Hans": "chi_sim", "Hant": "chi_tra"}
_BATCH = 100  # crops to a process, since loading a language costs more than reading a line
_IMAGES_AHEAD, _PIXELS_AHEAD = 800, 50_000_000


class _Options(NamedTuple):
    pack: str
    mode: int
    own_spacing: bool


class Tesseract(Engine):
    usual_concurrency = min(8, os.cpu_count() or 1)

    def __init__(self, model: str, settings: EngineSettings) -> None:
        super().__init__(model, settings)
        if not shutil.which("tesseract"):
            raise OcrgenError("tesseract is not on the PATH; install it, as with: apt install tesseract-ocr")
        self.installed = set(_run(["--list-langs"], settings.timeout).splitlines()[1:])

    def pack_for(self, tag: str) -> str:
        return self.model or _CHINESE.get(language(tag).script) or locale(tag).getISO3Language()

    def check_languages(self, tags: Sequence[str]) -> None:
        if absent := sorted(
            {part for tag in tags for part in self.pack_for(tag).split("+")} - self.installed
        ):
            remedy = "install it, pick languages with --lang, or fix one, as with --engine tesseract:eng"
            raise OcrgenError(f"tesseract has no data for {', '.join(absent)}; {remedy}")

    def answer(self, request: Request) -> Reading:
        return self._read([request])[0]

    def read_all(self, requests: Iterable[Request]) -> Iterator[Reading]:
        pool, waiting = ThreadPoolExecutor(self.concurrency), iter(requests)
        try:
            while taken := _take(waiting):
                places: dict[int, tuple[Future[list[Reading]], int]] = {}
                for batch in self._batches(taken):
                    readings = pool.submit(self._read, [taken[number] for number in batch])
                    places |= {number: (readings, place) for place, number in enumerate(batch)}
                for readings, place in map(places.__getitem__, range(len(taken))):
                    yield readings.result()[place]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _batches(self, requests: Sequence[Request]) -> list[list[int]]:
        """The positions of crops that are read alike, and of each page alone."""
        alike = defaultdict[object, list[int]](list)
        for number, request in enumerate(requests):
            alike[number if request.unit == "page" else self._options(request)].append(number)
        return sorted(own[at : at + _BATCH] for own in alike.values() for at in range(0, len(own), _BATCH))

    def _options(self, request: Request) -> _Options:
        self.check_languages([request.lang])
        pack, mode = self.pack_for(request.lang), _MODES[request.unit]
        # Its own spacing keeps spaces out of Chinese and Thai, but costs a right-to-left line its last one.
        tags = request.lang, canonical_tag(pack.partition("+")[0])
        own_spacing = not any(language(tag).rtl for tag in tags if tag)
        height, width = request.image.shape[:2]
        if request.unit in ("word", "line") and height > 1.5 * width and f"{pack}_vert" in self.installed:
            pack, mode = f"{pack}_vert", _COLUMN_MODE
        return _Options(pack, mode, own_spacing)

    def _read(self, batch: Sequence[Request]) -> list[Reading]:
        pack, mode, own_spacing = self._options(batch[0])
        options = f"--psm {mode} -c preserve_interword_spaces={own_spacing:d} txt tsv".split()
        with tempfile.TemporaryDirectory() as folder:
            pictures = [Path(folder, f"{number}.ppm") for number in range(len(batch))]
            for picture, request in zip(pictures, batch, strict=True):
                Image.fromarray(request.image).save(picture)
            listing, out = Path(folder, "images.txt"), Path(folder, "out")
            listing.write_text("".join(f"{picture}\n" for picture in pictures), "utf-8")
            _run([str(listing), str(out), "-l", pack, *options], self.settings.timeout)
            text, table = (out.with_suffix(end).read_text("utf-8", "replace") for end in (".txt", ".tsv"))
        if batch[0].unit == "page":
            lines = (" ".join(line.split()) for line in text.splitlines() if line.strip())
            return [Reading("\n".join(lines), _line_boxes(table))]
        return [Reading(" ".join(crop.split())) for crop in text.split("\f")[: len(batch)]]


def _take(requests: Iterator[Request]) -> list[Request]:
    taken, pixels = [], 0
    for request in requests:
        taken.append(request)
        pixels += request.image.shape[0] * request.image.shape[1]
        if len(taken) == _IMAGES_AHEAD or pixels >= _PIXELS_AHEAD:
            break
    return taken


def _run(arguments: list[str], timeout: float) -> str:
    try:
        done = subprocess.run(
            ["tesseract", *arguments],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except subprocess.TimeoutExpired:
        raise OcrgenError("tesseract took too long over a page or a batch; raise --timeout") from None
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or f"status {done.returncode}"
        raise OcrgenError(f"tesseract failed ({cause}); check its installation")
    return done.stdout


def _line_boxes(table: str) -> list[list[float]]:
    """The boxes of lines that hold a word. Tesseract lists rules and pictures as lines too."""
    rows = [row.split("\t") for row in table.split("\n")[1:] if row]
    paragraph = {tuple(row[1:5]) for row in rows if row[0] == "5" and row[-1].strip()}
    found = (map(float, row[6:10]) for row in rows if row[0] == "4" and tuple(row[1:5]) in paragraph)
    return [[x, y, x + width, y + height] for x, y, width, height in found]
