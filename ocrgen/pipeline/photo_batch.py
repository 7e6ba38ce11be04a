"""Translating files and folders of photos in place. One bad file does not stop the rest."""

import collections
import io
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import find_files
from ocrgen.core.outputs import Outputs
from ocrgen.core.overlay import contact_sheet
from ocrgen.core.pictures import SUFFIXES
from ocrgen.insitu.analysis import PhotoAnalyser, PhotoAnalysis
from ocrgen.insitu.boxes import UserBoxes
from ocrgen.insitu.finding import open_photo
from ocrgen.insitu.translating import PhotoTranslations, translate_all
from ocrgen.models.engines.base import capped
from ocrgen.pipeline.photo_translation import TranslatedPhoto, translate_photo
from ocrgen.pipeline.unused import own_keys
from ocrgen.recipe import Recipe
from ocrgen.text.translation.service import Translation, Translations
from ocrgen.typeset.library import FontLibrary

MAX_PIXELS = 50_000_000
SHEET = "before-and-after.jpg"
_SHEET_PAIRS, _SHEET_SIDE = 24, 640
_OUTPUTS = (".png", ".json", ".mask.png", ".clean.png")
_HEEDED = {"lang", "to", "masks", "text", "translation", "fonts", "photos", "labels", "cache"}  # recipe keys
_GUARD = Outputs("translate-image")

Log = Callable[[str], None]


@dataclass
class Outcome:
    written: dict[Path, Path] = field(default_factory=dict)  # each input's image
    failed: dict[Path, str] = field(default_factory=dict)
    replaced: int = 0  # blocks
    left: collections.Counter[str] = field(default_factory=collections.Counter)  # blocks, by reason


class PhotoTranslator:
    """Translates from the recipe's one `lang` into its one `to`, with its fonts and `photos` settings."""

    def __init__(self, recipe: Recipe, log: Log) -> None:
        if len(recipe.lang) != 1 or len(recipe.to) != 1 or recipe.lang.keys() == recipe.to.keys():
            raise OcrgenError(
                "name one language with --lang and another with --to, such as --lang en --to es"
            )
        (self._source,), (self._target,), cache = recipe.lang, recipe.to, Cache.at(recipe.cache)
        self._labels, self._log = recipe.labels, log
        self._fonts = FontLibrary.open(recipe.fonts, cache, langs=recipe.to)
        if not self._fonts.for_language(self._target):
            raise OcrgenError(f"no font has the letters of '{self._target}'; add one with --fonts")
        languages = [self._source], [self._target]
        self._translations = Translations(recipe.translation, cache, *languages, recipe.text.encoding)
        if recipe.translation.uses_model:
            self._translations.pin(self._source, self._target, log)
        self._boxes = UserBoxes(recipe.photos.boxes, recipe.text.encoding)
        settings = recipe.photos.model_copy(update={"source": self._source})
        self.analyser = PhotoAnalyser(
            settings, cache, reads=True, thorough=False, families=self._fonts.families
        )
        self.analyser.identify(boxed=bool(self._boxes))

    def analyse(self, path: Path) -> PhotoAnalysis:
        image, scale = open_photo(path, MAX_PIXELS)
        if scale < 1:
            self._log(f"{path} is very large, so it is scaled down to {image.shape[1]}×{image.shape[0]}")
        given = self._boxes.of(path)
        if self._boxes and given is None:
            self._log(f"{path} is not among your boxes, so its text is detected")
        return self.analyser.analyse(image, given, scale)

    def translations(self, texts: list[str]) -> list[Translation]:
        return PhotoTranslations(self._translations, self._source, self._target).translate(texts)

    def translate(self, analysis: PhotoAnalysis) -> TranslatedPhoto:
        known = translate_all(analysis.regions, self.translations)
        return translate_photo(analysis, known, self._source, self._target, self._fonts, self._labels)


def translate_images(sources: Iterable[Path], out: Path, recipe: Recipe, log: Log) -> Outcome:
    """Write `NAME.png` and `NAME.json` for each photo, the masks if the recipe asks, and one sheet."""
    outcome, sources = Outcome(), list(sources)
    paths = _inputs(sources, out, outcome, log)
    names = _names(paths)
    suffixes = _OUTPUTS if recipe.masks else _OUTPUTS[:2]
    _GUARD.check(
        [out / SHEET, *(out / (name + suffix) for name in names for suffix in suffixes)],
        [*paths, *recipe.photos.boxes, *recipe.translation.glossary],
    )
    for key in own_keys(recipe, *sorted(Recipe.model_fields.keys() - _HEEDED)):
        log(f"{key} is not used: it shapes generated samples only")
    translator, pairs = PhotoTranslator(recipe, log), list[np.ndarray]()
    out.mkdir(parents=True, exist_ok=True)
    for index, (path, name) in enumerate(zip(paths, names, strict=True)):
        try:
            analysis = translator.analyse(path)
        except OcrgenError as error:
            outcome.failed[path] = str(error) if str(path) in str(error) else f"{path}: {error}"
            log(f"skipped: {outcome.failed[path]}")
            continue
        image, mask, record = translator.translate(analysis)
        record["index"], report = index, record["report"]
        report["file"] = path.name.encode(errors="replace").decode()
        pictures = {".png": image} | (
            {".mask.png": mask, ".clean.png": analysis.clean} if recipe.masks else {}
        )
        files = {out / (name + suffix): _encoded(picture, "PNG") for suffix, picture in pictures.items()}
        _GUARD.write(files | {out / f"{name}.json": json.dumps(record, ensure_ascii=False).encode()})
        outcome.written[path] = out / f"{name}.png"
        outcome.replaced += len(report["replaced"])
        outcome.left.update(one["reason"] for one in report["left"])
        counts = f"{len(report['replaced'])} blocks replaced, {len(report['left'])} left"
        log(f"{path} -> {name}.png: {counts if report['replaced'] or report['left'] else 'no text found'}")
        if len(pairs) < _SHEET_PAIRS:
            pairs.append(np.hstack([capped(one, _SHEET_SIDE) for one in (analysis.image, image)]))
    if pairs:
        _GUARD.write({out / SHEET: _encoded(contact_sheet(pairs), "JPEG")})
    return outcome


def _inputs(sources: Sequence[Path], out: Path, outcome: Outcome, log: Log) -> list[Path]:
    found: dict[Path, Path] = {}
    for source in sources:
        try:
            paths = find_files([source], SUFFIXES, "photos")
        except OcrgenError as error:
            if len(sources) == 1:
                raise
            outcome.failed[source] = str(error)
            log(f"skipped: {error}")
            continue
        # An output folder inside an input folder holds the results of an earlier run.
        nested = source.is_dir() and source.resolve() in out.resolve().parents
        for path in paths:
            if not (nested and out.resolve() in path.resolve().parents):
                found.setdefault(path.resolve(), path)
    return list(found.values())


def _names(paths: Sequence[Path]) -> list[str]:
    """Each input's stem, numbered where one of its files would be another's, in any letter case."""
    names, taken = [], set[str]()
    stems = {path.stem.casefold() for path in paths}
    for path in paths:
        name, number = path.stem, 1
        while (files := {name.casefold() + suffix for suffix in _OUTPUTS}) & taken or (
            number > 1 and name.casefold() in stems
        ):
            number += 1
            name = f"{path.stem}-{number}"
        taken |= files
        names.append(name)
    return names


def _encoded(picture: np.ndarray, format: str) -> bytes:
    """From bare pixels, so that none of the input's metadata can come along."""
    file = io.BytesIO()
    Image.fromarray(picture).save(file, format, compress_level=1, quality=90)
    return file.getvalue()
