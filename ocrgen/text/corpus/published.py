"""Published text on the Hugging Face hub: where each language lies, and fetching the start of it.

The revision, the list of pieces and each piece are entries of the cache. So a broken run goes on from
the last whole piece, and once all are there nothing asks the hub again.
"""

import contextlib
import functools
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ocrgen.core.cache import Cache, digest, is_whole
from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import BUILT_IN, language
from ocrgen.core.unicode import locales
from ocrgen.models.hub import first_line
from ocrgen.text.corpus import downloads, index, parquet, web
from ocrgen.text.corpus.columns import Columns, Counts
from ocrgen.text.corpus.index import Share
from ocrgen.text.corpus.sources import Source
from ocrgen.text.scripts import scripts_of
from ocrgen.text.settings import TextSettings

_PIECE_BYTES = 4_000_000
_TIMEOUT = 30  # seconds for the first request, which shows whether there is a network
_BESIDE_ENGLISH = "fr"  # the pair of OPUS from which English comes, if no other language is named
_SAME_LANGUAGE = {"no": "nb"}


class Repository(NamedTuple):
    name: str
    root: str  # the folder that holds a folder for each language
    folders: str  # their pattern; the first group that matches is the language, and none is English
    below: str  # where the files are in such a folder
    licence: str
    credit: str


_FINEWEB_CREDIT = "Penedo et al., from Common Crawl, whose terms of use apply"
_REPOSITORIES = {
    "wikipedia": Repository(
        "wikimedia/wikipedia", "", r"20231101\.(.+)", "", "CC-BY-SA-3.0", "by Wikipedia's contributors"
    ),
    "fineweb": Repository(
        "HuggingFaceFW/fineweb-2", "data", "([a-z]{3}_[A-Z][a-z]{3})", "/train", "ODC-By-1.0", _FINEWEB_CREDIT
    ),
    "opus": Repository(
        "Helsinki-NLP/opus-100",
        "",
        r"en-(\w+)|(\w+)-en",
        "",
        "not stated",
        "Zhang et al. 2020, from Tiedemann's OPUS, whose corpora have licences of their own",
    ),
}
_ENGLISH_FINEWEB = Repository("HuggingFaceFW/fineweb", "sample", "10BT", "", "ODC-By-1.0", _FINEWEB_CREDIT)


class Piece(NamedTuple):
    """Some row groups of a file, fetched and cached together."""

    file: str
    groups: list[int]
    fields: list[str]
    size: int  # bytes of text; a row group that is far larger is read only this far


def sources(
    settings: TextSettings, cache: Cache, langs: Sequence[str], targets: Sequence[str], share: Share
) -> Iterator[Source]:
    """The published text of each language. What the cache lacks is fetched when a source is read."""
    wanted = {
        name: _paired(langs or BUILT_IN, targets) if name == "opus" else langs or BUILT_IN
        for name in settings.published
    }
    for lang in dict.fromkeys(lang for tags in wanted.values() for lang in tags):
        parts = [_Part(name, lang, settings, cache) for name, tags in wanted.items() if lang in tags]
        yield Source(
            digest([web.VERSION, lang, [part.key for part in parts]]),
            share,
            functools.partial(_read, parts, lang, share),
            {part.title: part.repository.licence for part in parts},
        )


def _paired(langs: Sequence[str], targets: Sequence[str]) -> list[str]:
    """The languages whose pairs with English a run needs."""
    for lang in langs:
        for target in targets:
            if "en" not in (lang, target) and lang != target:
                raise OcrgenError(
                    f"opus pairs each language with English only, and not '{lang}' with '{target}'; "
                    "give --to en or --lang en"
                )
    return [tag for tag in dict.fromkeys([*langs, *targets]) if tag != "en"] or [_BESIDE_ENGLISH]


def _read(parts: Sequence["_Part"], lang: str, share: Share, counts: Counts) -> Iterator[Columns]:
    cleaner = web.Cleaner(lang, share, counts)
    for part in parts:
        part.fetch()
        for columns in map(part.piece, part.pieces):
            kept = cleaner.pairs(*columns) if len(columns) == 2 else cleaner.articles(*columns)
            yield from index.passages(kept, counts)


class _Part:
    """The start of one language's text in one repository."""

    def __init__(self, name: str, lang: str, settings: TextSettings, cache: Cache) -> None:
        is_english = name == "fineweb" and language(lang).tag.partition("-")[0] == "en"
        self.repository = repository = _ENGLISH_FINEWEB if is_english else _REPOSITORIES[name]
        self._name, self._lang, self._cache = name, lang, cache
        self._budget = round(settings.fetch_mb * 1e6)
        asked = settings.revisions.get(repository.name, "main")
        self._commit: str = cache.json(
            downloads.SECTION, ["revision", repository.name, asked], lambda: self._resolve(asked)
        )
        self.title = f"{repository.name} at {self._commit} ({repository.credit})"
        place = [repository.name, self._commit, lang, self._budget]
        self.pieces = [Piece(*one) for one in cache.json(downloads.SECTION, ["pieces", *place], self._plan)]
        self.key = [repository.name, self._commit, self.pieces]
        self._files: dict[str, Any] = {}  # the one that was opened last, whose footer may be large

    def fetch(self) -> None:
        """Put every piece into the cache."""
        paths = (self._cache.path(downloads.SECTION, self._key(piece), ".data") for piece in self.pieces)
        if missing := [piece for piece, path in zip(self.pieces, paths, strict=True) if not is_whole(path)]:
            downloads.check_allowed(self._name, self._cache)
            what = f"fetching '{self._lang}' from {self.repository.name}"
            with downloads.progress(what, sum(piece.size for piece in missing)) as advance:
                for piece in missing:
                    self.piece(piece)
                    advance(piece.size)

    def piece(self, piece: Piece) -> list[list[str]]:
        """The cells of each field: the articles, or the English sentences and their translations."""
        found: list[list[str]] = self._cache.json(
            downloads.SECTION, self._key(piece), lambda: self._get(piece)
        )
        return found

    def _key(self, piece: Piece) -> list[object]:
        return ["piece", self.repository.name, self._commit, piece]

    @contextlib.contextmanager
    def _hub(self) -> Iterator[Any]:
        downloads.check_allowed(self._name, self._cache)
        import huggingface_hub
        from huggingface_hub import errors

        try:
            yield huggingface_hub
        except OcrgenError:
            raise
        except errors.EntryNotFoundError:
            raise self._changed("a folder is missing") from None
        except errors.RevisionNotFoundError:
            raise OcrgenError(
                f"{self.repository.name} has no such revision; correct text.revisions"
            ) from None
        except Exception as error:  # the hub's client and pyarrow have many kinds
            raise OcrgenError(
                f"cannot fetch {self._name} from {self.repository.name} ({first_line(error)}); "
                "check the network and run again, or copy a cache that `ocrgen prepare` has filled"
            ) from None

    def _changed(self, how: str) -> OcrgenError:
        return OcrgenError(
            f"the layout of {self.repository.name} has changed ({how}); name an earlier commit in "
            f"text.revisions, or give its files as --text hf://datasets/{self.repository.name}/PATH"
        )

    def _resolve(self, revision: str) -> str:
        with self._hub() as hub:
            return str(
                hub.HfApi()
                .dataset_info(self.repository.name, revision=revision, expand=["sha"], timeout=_TIMEOUT)
                .sha
            )

    def _names(self, folder: str) -> list[str]:
        with self._hub() as hub:
            tree = hub.HfApi().list_repo_tree(
                self.repository.name, folder or None, revision=self._commit, repo_type="dataset"
            )
            return sorted(entry.path.rpartition("/")[2] for entry in tree)

    def _folder(self) -> tuple[str, str]:
        """The language's folder, and the code by which the repository knows the language."""
        repository = self.repository
        key = ["folders", repository.name, self._commit]
        names = self._cache.json(downloads.SECTION, key, lambda: self._names(repository.root))
        matches = filter(None, (re.fullmatch(repository.folders, name) for name in names))
        folders = {next(filter(None, match.groups()), "en"): match[0] for match in matches}
        if not folders:
            raise self._changed("no folder is named by a language")
        # Wikipedia's `als` is not the Albanian that the code stands for, so the language's own code wins.
        own = self._lang.partition("-")[0]
        code = own if own in folders else next((one for one in folders if _is_code_of(one, self._lang)), "")
        if not code:
            raise OcrgenError(
                f"{self._name} has no text in '{self._lang}'; leave that language out, "
                "or give another source or a file as --text"
            )
        return f"{repository.root}/{folders[code]}{repository.below}".lstrip("/"), code

    def _open(self, hub: Any, file: str) -> Any:
        path = f"datasets/{self.repository.name}@{self._commit}/{file}"
        return parquet.open_file(hub.HfFileSystem().open(path, block_size=1 << 20))

    def _plan(self) -> list[Piece]:
        folder, code = self._folder()
        fields = ["translation.en", f"translation.{code}"] if self._name == "opus" else ["text"]
        names = [name for name in self._names(folder) if name.endswith(".parquet")]
        pieces: list[Piece] = []
        left = self._budget
        # OPUS has files called `test` beside `train`; a language with little text has only those.
        for name in [name for name in names if name.startswith("train")] or names:
            with self._hub() as hub, self._open(hub, path := f"{folder}/{name}") as file:
                if not set(fields) <= set(parquet.fields_of(file)):
                    raise self._changed(f"{path} has no column '{fields[-1]}'")
                sizes = [_size(file.metadata.row_group(n), fields) for n in range(file.num_row_groups)]
            for group, size in enumerate(sizes):
                if not pieces or pieces[-1].file != path or pieces[-1].size >= _PIECE_BYTES:
                    pieces.append(Piece(path, [], fields, 0))
                pieces[-1].groups.append(group)
                pieces[-1] = pieces[-1]._replace(size=pieces[-1].size + min(size, left))
                if (left := left - size) <= 0:
                    return pieces
        if not pieces:
            raise self._changed(f"{folder} holds no Parquet file")
        return pieces

    def _get(self, piece: Piece) -> list[list[str]]:
        columns: list[list[str]] = [[] for _ in piece.fields]
        left = piece.size
        with self._hub() as hub:
            if piece.file not in self._files:
                self._files = {piece.file: self._open(hub, piece.file)}
            file = self._files[piece.file]
            is_whole_piece = piece.size == sum(
                _size(file.metadata.row_group(n), piece.fields) for n in piece.groups
            )
            for batch in parquet.batches(file, piece.fields, piece.groups):
                for row in zip(*batch, strict=True):
                    for column, cell in zip(columns, row, strict=True):
                        column.append(cell)
                        left -= len(cell.encode())
                    if left <= 0 and not is_whole_piece:
                        return columns
        return columns


def _size(group: Any, fields: Sequence[str]) -> int:
    columns = map(group.column, range(group.num_columns))
    return sum(column.total_uncompressed_size for column in columns if column.path_in_schema in fields)


def _is_code_of(code: str, lang: str) -> bool:
    """Whether a repository's code, such as `no`, `tl` or `cmn_Hani`, stands for a language."""
    name, _, script = code.partition("_")
    found, own = locales.modern_tag(name), locales.modern_tag(lang).partition("-")[0]
    fits = script in ("", language(lang).script, *scripts_of(lang))
    return fits and _SAME_LANGUAGE.get(found, found) == _SAME_LANGUAGE.get(own, own)
