"""Scenes from templates: loading them, planning a sample, and building it in a language."""

import dataclasses
import functools
import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.files import builtin, find_files
from ocrgen.core.geometry import Size, bounds
from ocrgen.core.plugins import load_plugin
from ocrgen.core.seeds import Chance, Weighted, stream
from ocrgen.core.settings import read_yaml, validate
from ocrgen.scene.composer import Commission, Studio
from ocrgen.scene.model import Block, Scene, Surface
from ocrgen.scene.scenery import Palette, draw_palette, place_of
from ocrgen.scene.staging import STAGINGS, STOCKS, stage
from ocrgen.scene.templates.binding import Binder, Element
from ocrgen.scene.templates.layout import MAX_SIDE, Layout
from ocrgen.scene.templates.schema import Template
from ocrgen.scene.templates.shapes import OUTLINES
from ocrgen.scene.templates.texts import Voices
from ocrgen.text.content import Content, Table, Voice
from ocrgen.text.samplers import SAMPLERS, Sampler
from ocrgen.text.writer import Writer

_TRIALS = 12  # contents on which a user's template is tried when it is loaded
_FAR = (0.35, 0.7)  # a companion's size


@dataclass(frozen=True, eq=False)
class TemplateFile:
    path: Path
    template: Template
    own: bool = False  # the user's

    @classmethod
    def read(cls, path: Path, own: bool = False) -> "TemplateFile":
        return cls(path, validate(Template, read_yaml(path), path), own)

    @functools.cached_property
    def sampler(self) -> Sampler:
        try:
            found = load_plugin("sampler", self.template.content, SAMPLERS)
        except OcrgenError as error:
            raise OcrgenError(f"{self.path}: content: {error}") from None
        return found() if isinstance(found, type) else found


def builtin_kinds() -> list[str]:
    return sorted(folder.name for folder in builtin("templates").iterdir() if folder.is_dir())


@functools.cache
def builtin_templates(kind: str) -> list[TemplateFile]:
    return [TemplateFile.read(path) for path in sorted((builtin("templates") / kind).glob("*.yaml"))]


def own_templates(sources: Iterable[Path]) -> list[TemplateFile]:
    return [TemplateFile.read(path, own=True) for path in find_files(sources, (".yaml", ".yml"), "templates")]


class _Object(NamedTuple):
    """One sign or sheet, planned."""

    template: Template
    content: Content
    root: Element
    palette: Palette
    stock: str
    size: float
    width: float
    height: float | None
    seed: float


class TemplateComposer:
    def __init__(self, files: Sequence[TemplateFile], studio: Studio) -> None:
        if studio.corpus is not None:
            files = [file for file in files if file.template.takes_text] or files
        self._studio = studio
        self._files = Weighted({file: file.template.weight for file in files})
        self._sociable = [file for file in files if file.template.companions[1]]

    def prepare(self, langs: Sequence[str]) -> None:
        for file, trial in itertools.product(self._files.options, range(_TRIALS)):
            if file.own:
                commission = Commission(trial, file.template.kind, Voice(langs[0]), Voice(""))
                self._plan_object(file, commission, stream("trial", trial), everything=True)

    def plan(self, commission: Commission, chance: Chance) -> "TemplatePlan":
        first = self._plan_object(self._files.draw(chance), commission, chance)
        staging = chance.pick(first.template.staging)
        fitting = [file for file in self._sociable if staging in file.template.staging]
        others = [
            self._plan_object(chance.pick(fitting), commission, chance, chance.uniform(*_FAR))
            for _ in range(int(chance.uniform(*first.template.companions) + 0.5) if fitting else 0)
        ]
        return TemplatePlan(self._studio, commission, [first, *others], staging, chance.random())

    def _plan_object(
        self,
        file: TemplateFile,
        commission: Commission,
        chance: Chance,
        scale: float = 1,
        everything: bool = False,
    ) -> _Object:
        studio, template = self._studio, file.template
        content = file.sampler(
            Writer(commission.voice.lang, commission.target.lang, chance, studio.cache, studio.corpus)
        )
        group = chance.pick(template.palette)
        palette = draw_palette(
            chance.pick(place_of(content.setting).palettes) if group == "setting" else group, chance
        )
        size = scale * chance.uniform(*template.size)
        width = size * chance.uniform(*template.width)
        height = width / chance.uniform(*template.aspect) if template.aspect else None
        if max(width, height or 0) > MAX_SIDE:
            raise OcrgenError(
                f"{file.path}: size: the object is over the limit of {MAX_SIDE} pixels a side; lower it"
            )
        root = Binder(template, file.path, palette, studio.scenery, chance, everything).bind(content, size)
        return _Object(
            template,
            content,
            root,
            palette,
            chance.pick(template.stock),
            size,
            width,
            height,
            chance.random(),
        )


@dataclass(frozen=True)
class TemplatePlan:
    studio: Studio
    commission: Commission
    objects: Sequence[_Object]
    staging: str
    seed: float

    @property
    def traits(self) -> frozenset[str]:
        first = self.objects[0]
        traits = {*STOCKS[first.stock].traits, *STAGINGS[self.staging].traits, *first.template.traits}
        traits |= {"outdoor"} if self.staging == "wall" and self.setting == "street" else set()
        traits |= {"loose"} if {"paper", "photo"} <= traits else set()
        return frozenset(traits)

    @property
    def setting(self) -> str:
        return self.objects[0].content.setting

    @property
    def facts(self) -> Mapping[str, Any]:
        return self.objects[0].content.facts

    def scene(self, voice: Voice, target: Voice, like: Scene | None = None) -> Scene:
        second = self.commission.second
        second = target.lang if second == voice.lang else second
        voices = Voices(voice, target, second, self.commission.twin, self.commission.slip)
        sizes = (
            [surface.size for surface in like.surfaces if surface.text_size]
            if like
            else [None] * len(self.objects)
        )
        built = [self._surface(one, voices, size) for one, size in zip(self.objects, sizes, strict=True)]
        scene = stage(
            [surface for surface, _ in built],
            self.staging,
            self.setting,
            self.studio.scenery,
            Chance(self.seed),
        )
        return dataclasses.replace(scene, structure=self.objects[0].template.structure, tables=built[0][1])

    def _surface(
        self, one: _Object, voices: Voices, like: Size | None
    ) -> tuple[Surface, Mapping[str, Table]]:
        layout = Layout(self.studio, voices)
        box = layout.arrange(one.root, one.width, one.height, like)
        size = like or (max(2, math.ceil(box.width)), max(2, math.ceil(box.height)))
        items = list(box.items())
        chance, stock = Chance(one.seed), STOCKS[one.stock]
        surface = Surface(
            size=size,
            colour=one.palette.ground,
            placement=np.eye(3),
            blocks=[] if self.commission.negative else [item for item in items if isinstance(item, Block)],
            figures=[item for item in items if not isinstance(item, Block)],
            grain=self.studio.scenery.grain(stock.grain, size, chance),
            outline=OUTLINES[chance.pick(one.template.outline)](*size, chance),
            thickness=chance.uniform(*stock.thickness),
            text_size=one.size,
        )
        _check_text_is_on(surface)
        drawn = {block.field.rsplit(".", 2)[0] for block in surface.blocks}
        return surface, {path: table for path, table in layout.tables().items() if path in drawn}


def _check_text_is_on(surface: Surface) -> None:
    """Ink beyond an object's edge would be labelled and never drawn."""
    width, height = surface.size
    contour = None if surface.outline is None else surface.outline.astype(np.float32)
    for block in surface.blocks:
        left, top, right, bottom = bounds(block.text.quad)
        inside = left >= 0 and top >= 0 and right <= width and bottom <= height
        if inside and contour is not None:
            corners = (line.quad[at : at + 2] for line in block.text.lines for at in (0, 2, 4, 6))
            inside = all(cv2.pointPolygonTest(contour, corner, False) > 0 for corner in corners)
        if not inside:
            raise Rejected(
                "text leaves its object", f"{block.field} passes the edge; give the template more `pad`"
            )
