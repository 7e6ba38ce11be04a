"""The photos of a recipe: each analysed once into the cache, and then only read from it."""

import functools
import json
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import TypeAdapter

from ocrgen.core.arrays import read_array
from ocrgen.core.barcodes import scanned
from ocrgen.core.cache import SEAL, Cache, digest, is_whole, sealed
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import find_files
from ocrgen.core.pictures import SUFFIXES, UNSUPPORTED
from ocrgen.insitu.analysis import PhotoAnalyser, PhotoAnalysis, TooMuchText
from ocrgen.insitu.boxes import UserBoxes
from ocrgen.insitu.finding import open_photo
from ocrgen.insitu.regions import Region
from ocrgen.insitu.settings import PhotoSettings
from ocrgen.models import pins
from ocrgen.models.hub import ModelIdentity
from ocrgen.typeset.faces import Family

VERSION = 5  # of the analysis; raising it makes every photo be prepared again
UNREADABLE, NO_TEXT, UNCLEAN, CROWDED = "unreadable", "no text", "text still shows", "too much text"
SCANS, OTHER_FORMAT = "a barcode still scans", "not a supported format; save it as JPEG"
_MOST_ERASED = 0.8  # of a photo; beyond it too little is left to fill from
_OPEN_PHOTOS = 128  # each holds a file open


class Photo(NamedTuple):
    """A prepared photo: its pixels with the text erased, and the regions where new text can go."""

    clean: np.ndarray
    regions: list[Region]


class PhotoCollection:
    """The photos that the `settings` name, with their analyses in the `cache`.

    The analyses name the `families` that are most like each text.
    """

    def __init__(
        self, settings: PhotoSettings, cache: Cache, encoding: str = "utf-8", families: Sequence[Family] = ()
    ) -> None:
        if not settings.folders:
            raise OcrgenError("this recipe draws on your own photos; name their folder with --photos")
        self.settings, self._cache = settings, cache
        self._families = families
        self._fonts = digest(
            [(one.name, sorted(one.tags), [face.sha256 for face in one.faces]) for one in families]
        )
        self._boxes = UserBoxes(settings.boxes, encoding)
        paths = find_files(settings.folders, SUFFIXES, "photos")
        # In the order of their content, so that neither a new name nor a copy changes a sample.
        self.files = dict(sorted({self._content(path): path for path in paths}.items()))
        self._reads = settings.text == "own"
        self._method = settings.model_dump(mode="json", include={"segmenter", "eraser", "ocr"})
        del self._method["ocr"]["threads"]
        self.photo = functools.lru_cache(_OPEN_PHOTOS)(self._photo)

    def _content(self, path: Path) -> str:
        boxes = self._boxes.of(path)
        given = None if boxes is None else [(one.quad.tolist(), one.text) for one in boxes]
        return digest([self._cache.file_hash(path), given])

    def prepare(self, log: Callable[[str], None]) -> dict[Path, str]:
        """Analyse the photos that the cache lacks. Returns those that are dropped, with the reason."""
        analyser = PhotoAnalyser(
            self.settings, self._cache, self._reads, thorough=True, families=self._families
        )
        self.identity = pins.pin(self._cache, ["photos", self._method], analyser.identify, log)
        missing = [content for content in self.files if not self._is_prepared(content)]
        for done, content in enumerate(missing):
            if done % 20 == 0:
                log(f"cleaning your photos: {done:,} of {len(missing):,} done")
            self._store(content, analyser)
        dropped = {path: fault for content, path in self.files.items() if (fault := self._entry(content)[0])}
        if len(dropped) == len(self.files):
            faults = ", ".join(f"{fault}: {n:,}" for fault, n in Counter(dropped.values()).most_common())
            raise OcrgenError(
                f"none of your photos, such as {min(dropped)}, can be used ({faults}); give other --photos"
            )
        return dropped

    @functools.cached_property
    def identity(self) -> ModelIdentity:
        if (identity := pins.pinned(self._cache, ["photos", self._method])) is None:
            raise pins.unprepared("your cleaned photos", self._cache)
        return identity

    def is_prepared(self) -> bool:
        pinned = pins.pinned(self._cache, ["photos", self._method])
        return pinned is not None and all(map(self._is_prepared, self.files))

    def digest(self) -> str:
        """Of the photos, their boxes and the models. It calls no model, and so needs a prepared cache."""
        if not self.is_prepared():
            raise pins.unprepared("some of your cleaned photos", self._cache)
        return digest([VERSION, self.identity.revision, list(self.files)])

    @functools.cached_property
    def usable(self) -> list[str]:
        """The names, for `photo`, of those that were not dropped."""
        return [content for content in self.files if self._path(content, ".npy").exists()]

    def _path(self, content: str, suffix: str) -> Path:
        settings = self.settings
        how = [self._method, settings.max_pixels, settings.looks, settings.source, self._reads, self._fonts]
        return self._cache.path("photos", [VERSION, self.identity.revision, how, content], suffix)

    def _entry(self, content: str) -> tuple[str, list[object]]:
        """Why the photo was dropped, or else its regions."""
        fault, regions = json.loads(self._path(content, ".json").read_bytes()[: -SEAL.size])
        return fault, regions

    def _is_prepared(self, content: str) -> bool:
        if not is_whole(self._path(content, ".json")):
            return False
        return bool(self._entry(content)[0]) or is_whole(self._path(content, ".npy"))

    def _store(self, content: str, analyser: PhotoAnalyser) -> None:
        path, regions = self.files[content], []
        try:
            image, scale = open_photo(path, self.settings.max_pixels)
        except OcrgenError:
            fault = OTHER_FORMAT if path.suffix.lower() in UNSUPPORTED else UNREADABLE
        else:
            try:
                analysis = analyser.analyse(image, self._boxes.of(path), scale)
                fault = _fault(analysis)
            except TooMuchText:
                fault = CROWDED
        if not fault:
            regions = _regions().dump_python(analysis.regions, mode="json")
            with sealed(self._path(content, ".npy")) as partial:
                np.save(partial, analysis.clean)
        with sealed(self._path(content, ".json")) as partial:
            partial.write_text(json.dumps([fault, regions]), "ascii")

    def _photo(self, content: str) -> Photo:
        clean = read_array(self._path(content, ".npy"))
        return Photo(clean, _regions().validate_python(self._entry(content)[1]))


def _fault(analysis: PhotoAnalysis) -> str:
    if analysis.erased(range(len(analysis.boxes))).mean() > _MOST_ERASED:
        return CROWDED
    if analysis.remaining:
        return UNCLEAN
    if not analysis.regions:
        return NO_TEXT
    return SCANS if scanned(analysis.clean) else ""


@functools.cache
def _regions() -> TypeAdapter[list[Region]]:
    return TypeAdapter(list[Region])
