"""The pictures that stand behind scenes: the user's, reduced once into the cache, and generated ones."""

import functools
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from pydantic import Field

from ocrgen.core.cache import Cache, atomic, is_whole, sealed
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import find_files
from ocrgen.core.settings import ModelName, Paths, Settings, Share
from ocrgen.materials import prompts, surveys
from ocrgen.materials.pictures import load_picture
from ocrgen.materials.screening import Screener
from ocrgen.materials.surveys import Survey
from ocrgen.models import people, pins
from ocrgen.models.diffusion import DiffusionSettings
from ocrgen.models.hub import ModelIdentity
from ocrgen.models.sam import Sam

LONGEST_SIDE = 1600
DETECTOR = ["DBNet"]  # the name of its pin
_SHORTEST_SIDE = 256
_SCREENING = 3  # raised by any change to how text is cropped away
_SAMPLES_A_PICTURE = 4  # the pace at which a run comes to use more of the pool


class BackgroundSettings(Settings):
    folders: Paths = Field((), description="Your own pictures. Subfolders name settings, such as `cafe`.")
    share: Share = Field(1.0, description="How often pictures stand in for the painted surfaces.")
    check: bool = Field(
        True,
        description="Crop text out of your pictures, or drop them. False declares that they show no text "
        "and no people.",
    )
    people: bool = Field(
        True,
        description="Find people and animals, and keep signs off them. False declares that there are none.",
    )
    segmenter: ModelName = Field(
        "fast",
        pattern=r"^(fast|sam2(:.+)?)$",
        description="What finds walls: `fast`, `sam2`, or `sam2:MODEL` on the hub or in a folder.",
    )
    diffusion: DiffusionSettings = DiffusionSettings()


class Background(NamedTuple):
    sha256: str  # empty for a generated one
    folders: tuple[str, ...]
    stored: Path
    file: Path = Path()  # the user's


class Backgrounds:
    """All of a recipe's pictures. Generated ones are only ever read from the cache.

    A screened picture's entry is a JPEG, or an empty `.dropped` file beside where that would be.
    """

    def __init__(self, settings: BackgroundSettings, cache: Cache) -> None:
        self.settings = settings
        self.own, self.skipped = read_backgrounds(settings.folders, cache) if settings.folders else ((), {})
        self.identities: dict[str, ModelIdentity] = {}
        self._cache = cache
        self._generated = functools.cache(self._find_generated)
        self._fitting = functools.lru_cache(256)(self._find_fitting)
        self.survey = functools.lru_cache(4096)(self._find_survey)
        self._people = people.PeopleFinder()
        self._sam = Sam(settings.segmenter[len("sam2:") :], cache, "backgrounds.segmenter=sam2")
        self._sam_name = ["segmenter of backgrounds", settings.segmenter]

    def __bool__(self) -> bool:
        return bool(self.own or self.settings.diffusion.model)

    def reach(self, sample: int) -> int:
        """How many generated pictures a sample may choose from. Early ones make do with a few."""
        diffusion = self.settings.diffusion
        return (
            min(diffusion.pool, len(prompts.SUBJECTS) + sample // _SAMPLES_A_PICTURE)
            if diffusion.model
            else 0
        )

    def fitting(
        self, setting: str, behind: str, settings: Collection[str], sample: int = 0
    ) -> Sequence[Background]:
        """The pictures that a sample may put `behind` an object in a setting; with no `behind`, all."""
        reach = self.reach(sample if behind else _SAMPLES_A_PICTURE * self.settings.diffusion.pool)
        return self._fitting(setting, behind, frozenset(settings), reach)

    def screened_path(self, background: Background) -> Path:
        return self._cache.path("screened", [background.sha256, LONGEST_SIDE, *self._screening()], ".jpg")

    @functools.cached_property
    def screener(self) -> Screener:
        try:
            return Screener()
        except OcrgenError as error:
            if self.settings.diffusion.model:
                raise
            raise OcrgenError(
                f"{error}; or, if your backgrounds hold no text, say so: --set backgrounds.check=false"
            ) from None

    def pin_detector(self, log: Callable[[str], None]) -> None:
        self.identities[DETECTOR[0]] = pins.pin(
            self._cache, DETECTOR, lambda: self.screener.ocr.identity, log
        )

    def screen_own(self, log: Callable[[str], None]) -> list[Background]:
        """Check those of the user's pictures that the cache lacks. Returns those that are dropped."""
        paths = {self.screened_path(one): one for one in self.own}
        missing = [path for path in paths if not is_screened(path)]
        for done, path in enumerate(missing):
            if done % 50 == 0:
                log(f"searching your backgrounds for text: {done:,} of {len(missing):,} done")
            store_screened(self.screener.cleared(load_picture(paths[path].stored).image), path)
        dropped = [one for path, one in paths.items() if not path.exists()]
        if len(dropped) == len(paths):
            raise OcrgenError(
                f"each of your backgrounds, such as {dropped[0].file}, holds too much text to crop away; "
                "give other --backgrounds or, if they hold none, say so: --set backgrounds.check=false"
            )
        return dropped

    def pin_segmenter(self, log: Callable[[str], None]) -> None:
        if self.settings.segmenter != "fast":
            name = self._sam_name
            self.identities[name[0]] = pins.pin(self._cache, name, lambda: self._sam.identity, log)

    def seeks_people(self, background: Background) -> bool:
        return self.settings.people and (self.settings.check or not background.sha256)

    def usable(self, generated: int) -> list[Background]:
        """The user's pictures that are kept, and those of the pool's first `generated`."""
        return [*self._usable_own, *filter(None, map(self._generated, range(generated)))]

    def is_surveyed(self, background: Background) -> bool:
        return is_whole(self._cache.path("surveys", self._survey_key(background), ".data"))

    def _survey_key(self, background: Background) -> list[object]:
        segmented = self.settings.segmenter != "fast"
        if segmented and not pins.pinned(self._cache, self._sam_name):
            self.pin_segmenter(lambda note: None)
        return [
            surveys.REVISION,
            background.stored.name,
            self.seeks_people(background) and people.IDENTITY.revision,
            segmented and self._revision(self._sam_name),
        ]

    def _find_survey(self, background: Background) -> Survey:
        """A run has cached it already, and then no model is loaded. A bare `Dataset` has not."""

        def build() -> list[object]:
            return Survey.of(
                load_picture(background.stored).image,
                self._people.boxes if self.seeks_people(background) else None,
                self._sam.masks if self.settings.segmenter != "fast" else None,
            ).to_json()

        return Survey.from_json(self._cache.json("surveys", self._survey_key(background), build))

    def batch_of(self, number: int) -> range:
        """Batches are fixed, since a picture's rounding depends on what is generated with it."""
        diffusion = self.settings.diffusion
        first = number - number % diffusion.batch
        return range(first, min(first + diffusion.batch, diffusion.pool))

    def generated_path(self, number: int) -> Path:
        diffusion = self.settings.diffusion
        key = [
            self._revision(["diffusion", diffusion.model]),
            diffusion.model_dump(exclude={"pool"}),
            [number, len(self.batch_of(number)), prompts.prompt(number).text, prompts.UNWANTED],
            self._screening(),
        ]
        return self._cache.path("generated", key, ".jpg")

    def _screening(self) -> list[object]:
        return [_SCREENING, self._revision(DETECTOR)]

    def _revision(self, name: list[str]) -> str:
        identity = self.identities.get(name[0]) or pins.pinned(self._cache, name)
        if identity is None:
            raise pins.unprepared(f"the backgrounds that {name[-1]} prepares", self._cache)
        return self.identities.setdefault(name[0], identity).revision

    def _kept(self, path: Path) -> bool:
        if not is_screened(path):
            raise pins.unprepared("a background picture", self._cache)
        return path.exists()

    @functools.cached_property
    def _usable_own(self) -> Sequence[Background]:
        if not (self.own and self.settings.check):
            return self.own
        # A run has prepared them already, and then no model is loaded. A bare `Dataset` has not.
        if not pins.pinned(self._cache, DETECTOR):
            self.pin_detector(lambda note: None)
        self.screen_own(lambda note: None)
        screened = (one._replace(stored=self.screened_path(one)) for one in self.own)
        return [one for one in screened if one.stored.exists()]

    def _find_generated(self, number: int) -> Background | None:
        path = self.generated_path(number)
        return Background("", prompts.prompt(number)[:2], path) if self._kept(path) else None

    def _find_fitting(
        self, setting: str, behind: str, settings: frozenset[str], reach: int
    ) -> list[Background]:
        # The user's pictures in the setting's subfolder, and those that no subfolder gives to another.
        own = [one for one in self._usable_own if setting in one.folders or settings.isdisjoint(one.folders)]
        generated = list(filter(None, map(self._generated, range(reach))))
        alike = [one for one in generated if behind in one.folders]
        closest = [one for one in alike if setting in one.folders] or alike or generated
        return [*(own or self._usable_own), *closest]


def is_screened(path: Path) -> bool:
    """Whether the cache holds a result for this background: its picture, or a mark that it was dropped."""
    return is_whole(path) or path.with_suffix(".dropped").exists()


def store_screened(image: np.ndarray | None, path: Path) -> None:
    """Cache a background that was checked for text. None marks it as dropped."""
    if image is not None:
        with sealed(path) as partial:
            store_background(image, partial)
        return
    path.unlink(missing_ok=True)
    with atomic(path.with_suffix(".dropped")) as partial:
        partial.touch()


def store_background(image: np.ndarray, path: Path) -> None:
    if (growth := _SHORTEST_SIDE / min(image.shape[:2])) > 1:
        size = [min(LONGEST_SIDE, round(side * growth)) for side in image.shape[1::-1]]
        image = cv2.resize(image, size, interpolation=cv2.INTER_CUBIC)
    cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tofile(path)


def read_backgrounds(sources: Iterable[Path], cache: Cache) -> tuple[Sequence[Background], dict[Path, str]]:
    """The usable pictures in order of content, and why each other file was skipped."""
    from ocrgen.core.pictures import SUFFIXES, read_picture

    usable, skipped = [], {}
    for path, folders in find_files(sources, SUFFIXES, "pictures").items():
        sha256 = cache.file_hash(path)

        def reduce(stored: Path, path: Path = path) -> None:
            store_background(read_picture(path, LONGEST_SIDE), stored)

        try:
            stored = cache.file("backgrounds", [sha256, LONGEST_SIDE], ".jpg", reduce)
            usable.append(Background(sha256, folders, stored, path))
        except OcrgenError as error:
            if not str(error).startswith(f"{path} "):
                raise  # the cache's fault, not the picture's
            skipped[path] = str(error).removeprefix(f"{path} ")
    if not usable:
        path, fault = next(iter(skipped.items()))
        raise OcrgenError(
            f"none of the {len(skipped)} pictures is usable ({path} {fault}); give other --backgrounds"
        )
    return sorted(usable), skipped
