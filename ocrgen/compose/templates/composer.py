"""Scenes from templates: loading them, planning a sample, and building it in a language."""

import dataclasses
import functools
import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import cv2
import numpy as np

from ocrgen.compose.base import Resources, SampleSpec
from ocrgen.compose.staging import STAGINGS, STOCKS, stage
from ocrgen.compose.templates.binding import Binder, Element
from ocrgen.compose.templates.layout import MAX_SIDE, Layout
from ocrgen.compose.templates.schema import Template
from ocrgen.compose.templates.shapes import OUTLINES
from ocrgen.compose.templates.texts import Locales
from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.files import builtin, find_files
from ocrgen.core.geometry import Size, bounds
from ocrgen.core.plugins import load_plugin
from ocrgen.core.seeds import Rng, Weighted, stream
from ocrgen.core.settings import read_yaml, validate
from ocrgen.materials.palettes import Palette, draw_palette
from ocrgen.materials.scenery import place_of
from ocrgen.scene.model import Block, Scene, Surface
from ocrgen.text.content import Content, Locale, Table
from ocrgen.text.samplers import SAMPLERS, Sampler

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
    """The names of the kinds of scene that have built-in templates."""
    return sorted(folder.name for folder in builtin("templates").iterdir() if folder.is_dir())


@functools.cache
def builtin_templates(kind: str) -> list[TemplateFile]:
    """The built-in templates of one kind, in order of file name."""
    return [TemplateFile.read(path) for path in sorted((builtin("templates") / kind).glob("*.yaml"))]


def own_templates(sources: Iterable[Path]) -> list[TemplateFile]:
    """The user's templates, read from files, folders or globs."""
    return [TemplateFile.read(path, own=True) for path in find_files(sources, (".yaml", ".yml"), "templates")]


def own_kinds(sources: Iterable[Path]) -> list[str]:
    """The kinds that the user's templates make, each once."""
    return list(dict.fromkeys(file.template.kind for file in own_templates(sources)))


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
    """Scenes from the recipe's own templates of a kind or, if it has none, from the built-in ones."""

    draws_crops: ClassVar[bool] = False

    def __init__(self, kind: str, resources: Resources, files: Sequence[TemplateFile] = ()) -> None:
        own = [file for file in own_templates(resources.recipe.templates) if file.template.kind == kind]
        files = files or own or builtin_templates(kind)
        if resources.corpus is not None:
            files = [file for file in files if file.template.takes_text] or files
        self._resources = resources
        self._files = Weighted({file: file.template.weight for file in files})
        self._sociable = [file for file in files if file.template.companions[1]]

    def prepare(self, langs: Sequence[str]) -> None:
        for file, trial in itertools.product(self._files.options, range(_TRIALS)):
            if file.own:
                spec = SampleSpec(trial, file.template.kind, Locale(langs[0]), Locale(""))
                self._plan_object(file, spec, stream("trial", trial), everything=True)

    def plan(self, spec: SampleSpec, rng: Rng) -> "TemplatePlan":
        first = self._plan_object(self._files.draw(rng), spec, rng)
        staging = rng.pick(first.template.staging)
        fitting = [file for file in self._sociable if staging in file.template.staging]
        others = [
            self._plan_object(rng.pick(fitting), spec, rng, rng.uniform(*_FAR))
            for _ in range(int(rng.uniform(*first.template.companions) + 0.5) if fitting else 0)
        ]
        return TemplatePlan(self._resources, spec, [first, *others], staging, rng.random())

    def _plan_object(
        self,
        file: TemplateFile,
        spec: SampleSpec,
        rng: Rng,
        scale: float = 1,
        everything: bool = False,
    ) -> _Object:
        resources, template = self._resources, file.template
        content = file.sampler(resources.writer(spec, rng))
        group = rng.pick(template.palette)
        palette = draw_palette(
            rng.pick(place_of(content.setting).palettes) if group == "setting" else group, rng
        )
        size = scale * rng.uniform(*template.size)
        width = size * rng.uniform(*template.width)
        height = width / rng.uniform(*template.aspect) if template.aspect else None
        if max(width, height or 0) > MAX_SIDE:
            raise OcrgenError(
                f"{file.path}: size: the object is over the limit of {MAX_SIDE} pixels a side; lower it"
            )
        root = Binder(template, file.path, palette, resources.scenery, rng, everything).bind(content, size)
        return _Object(
            template=template,
            content=content,
            root=root,
            palette=palette,
            stock=rng.pick(template.stock),
            size=size,
            width=width,
            height=height,
            seed=rng.random(),
        )


@dataclass(frozen=True)
class TemplatePlan:
    resources: Resources
    spec: SampleSpec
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

    def scene(self, locale: Locale, target: Locale, like: Scene | None = None) -> Scene:
        second = self.spec.second
        second = target.lang if second == locale.lang else second
        locales = Locales(locale, target, second, self.spec.twin, self.spec.substitution)
        sizes = (
            [surface.size for surface in like.surfaces if surface.text_size]
            if like
            else [None] * len(self.objects)
        )
        built = [self._surface(one, locales, size) for one, size in zip(self.objects, sizes, strict=True)]
        scene = stage(
            [surface for surface, _ in built],
            name=self.staging,
            setting=self.setting,
            scenery=self.resources.scenery,
            rng=Rng(self.seed),
            sample=self.spec.index,
        )
        return dataclasses.replace(scene, structure=self.objects[0].template.structure, tables=built[0][1])

    def _surface(
        self, one: _Object, locales: Locales, like: Size | None
    ) -> tuple[Surface, Mapping[str, Table]]:
        layout = Layout(self.resources, locales)
        box = layout.arrange(one.root, one.width, one.height, like)
        size = like or (max(2, math.ceil(box.width)), max(2, math.ceil(box.height)))
        items = list(box.items())
        rng, stock = Rng(one.seed), STOCKS[one.stock]
        surface = Surface(
            size=size,
            colour=one.palette.ground,
            placement=np.eye(3),
            blocks=[] if self.spec.negative else [item for item in items if isinstance(item, Block)],
            figures=[item for item in items if not isinstance(item, Block)],
            grain=self.resources.scenery.grain(stock.grain, size, rng),
            outline=OUTLINES[rng.pick(one.template.outline)](*size, rng),
            thickness=rng.uniform(*stock.thickness),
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
