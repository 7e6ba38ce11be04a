"""Scenes from templates: planning a sample, and building it in a language."""

import contextlib
import dataclasses
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import cv2
import numpy as np

from ocrgen.compose.base import Resources, SampleSpec
from ocrgen.compose.staging import MOUNTED, STAGINGS, STOCKS, stage
from ocrgen.compose.templates.binding import Binder, Element
from ocrgen.compose.templates.boxes import regions_of
from ocrgen.compose.templates.files import TemplateFile, builtin_templates, own_templates
from ocrgen.compose.templates.inputs import Inputs
from ocrgen.compose.templates.insets import Insets
from ocrgen.compose.templates.layout import MAX_SIDE, Layout
from ocrgen.compose.templates.page import in_reading_order
from ocrgen.compose.templates.schema import Template
from ocrgen.compose.templates.shapes import OUTLINES
from ocrgen.compose.templates.texts import Locales
from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.geometry import CURVE_POINTS, Size
from ocrgen.core.pixels import Colour, luminance
from ocrgen.core.seeds import Rng, Weighted, stream
from ocrgen.labels.legibility import LEAST_EM
from ocrgen.materials.palettes import Palette, draw_palette
from ocrgen.materials.scenery import place_of
from ocrgen.scene.model import Block, Figure, Picture, Scene, Surface
from ocrgen.text.content import Content, Locale, Table

_TRIALS = 12  # contents on which a user's template is tried when it is loaded
_FAR = (0.35, 0.7)  # a companion's size


class _Object(NamedTuple):
    """One sign or sheet, planned."""

    inputs: Inputs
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
        self.inputs = [Inputs(file, resources) for file in files]
        self._choice = Weighted({one: one.template.weight for one in self.inputs})
        self._sociable = [one for one in self.inputs if one.template.companions[1]]
        self.mounts_signs = any(MOUNTED.intersection(one.template.staging) for one in self.inputs)
        given = [one.languages for one in self.inputs if one.languages]
        self.languages = list(dict.fromkeys(lang for langs in given for lang in langs))

    def prepare(self, langs: Sequence[str]) -> None:
        for inputs in (one for one in self.inputs if one.file.own):
            inputs.prepare(langs)
            spec = SampleSpec(0, inputs.template.kind, Locale(langs[0]), Locale(""))
            for trial in range(_TRIALS):
                with contextlib.suppress(Rejected):
                    spec.index = trial
                    self.plan_object(inputs, spec, stream("trial", trial), everything=True)
            for spec.index in inputs.rows.longest if inputs.rows else [0] if inputs.template.fields else ():
                self._check_fit(inputs, spec)

    def _check_fit(self, inputs: Inputs, spec: SampleSpec) -> None:
        """Refuse content that never fits, since a sample keeps its row however often it is drawn again."""
        for trial in range(_TRIALS):
            try:
                one = self.plan_object(inputs, spec, stream("trial", trial))
                TemplatePlan(self._resources, spec, [one], "flat", 0).scene(spec.locale, spec.target)
                return
            except Rejected as rejection:
                fault = rejection.detail or rejection.reason
        rows = inputs.rows
        where = f"with {rows.path}, line {rows[spec.index].line}: " if rows else ""
        raise OcrgenError(f"{inputs.file.path}: layout: {where}{fault}")

    def plan(self, spec: SampleSpec, rng: Rng) -> "TemplatePlan":
        first = self.plan_object(self._choice.draw(rng), spec, rng)
        staging = rng.pick(first.template.staging)
        fitting = [one for one in self._sociable if staging in one.template.staging]
        others = [
            self.plan_object(
                rng.pick(fitting), dataclasses.replace(spec, anywhere=True), rng, rng.uniform(*_FAR)
            )
            for _ in range(int(rng.uniform(*first.template.companions) + 0.5) if fitting else 0)
        ]
        return TemplatePlan(self._resources, spec, [first, *others], staging, rng.random())

    def plan_object(
        self,
        inputs: Inputs,
        spec: SampleSpec,
        rng: Rng,
        scale: float = 1,
        everything: bool = False,
        palette: Palette | None = None,
    ) -> _Object:
        """Draw one object's content and style. `palette` replaces the template's own."""
        resources, file, template = self._resources, inputs.file, inputs.template
        content = inputs.content(resources.writer(spec, rng), spec.index)
        group = rng.pick(template.palette)
        palette = palette or draw_palette(
            rng.pick(place_of(content.setting).palettes) if group == "setting" else group, rng
        )
        size, height = rng.uniform(*template.em), None
        if page := inputs.page:
            palette = _on_ground(palette, page.blank.ground)
            width, height = map(float, page.blank.picture.size)
        else:
            size *= scale
            width = size * rng.uniform(*template.width or (0, 0))
            height = width / rng.uniform(*template.aspect) if template.aspect else None
        if max(width, height or 0) > MAX_SIDE:
            raise OcrgenError(
                f"{file.path}: size: the object is over the limit of {MAX_SIDE} pixels a side; lower it"
            )
        lang, handwriting = spec.locale.lang, resources.recipe.handwriting
        binder = Binder(template, file.path, palette, resources.scenery, rng, lang, handwriting, everything)
        root = binder.bind(content, size)
        return _Object(
            inputs=inputs,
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
        original = None if locale == self.spec.locale else self.spec.locale
        locales = Locales(locale, target, second, original, self.spec.substitution)
        sizes = (
            [surface.size for surface in like.surfaces if surface.text_size]
            if like
            else [None] * len(self.objects)
        )
        built = [self.surface(one, locales, size) for one, size in zip(self.objects, sizes, strict=True)]
        scene = stage(
            [surface for surface, _ in built],
            name=self.staging,
            setting=self.setting,
            scenery=self.resources.scenery,
            rng=Rng(self.seed),
            sample=self.spec.index,
        )
        return dataclasses.replace(scene, structure=self.objects[0].template.structure, tables=built[0][1])

    def surface(
        self, one: _Object, locales: Locales, like: Size | None
    ) -> tuple[Surface, Mapping[str, Table]]:
        """One of the objects laid out, at the size `like` if that is given, and the tables on it."""
        page, lang = one.inputs.page, self.spec.locale.lang
        insets = Insets(one.inputs.images, lang, self.resources.clusters, with_words=not self.spec.negative)
        layout = Layout(self.resources, locales, insets)
        if page:
            box = layout.arrange_on_picture(one.root, page.blank.picture.size)
        else:
            box = layout.arrange(one.root, one.width, one.height, like)
        size = like or (max(2, math.ceil(box.width)), max(2, math.ceil(box.height)))
        items = list(box.items())
        is_page = one is self.objects[0] and not self.spec.negative  # `structure` is the first object's
        rng, stock = Rng(one.seed), STOCKS[one.stock]
        surface = Surface(
            size=size,
            colour=one.palette.ground,
            placement=np.eye(3),
            blocks=[] if self.spec.negative else [item for item in items if isinstance(item, Block)],
            figures=[item for item in items if isinstance(item, Figure | Picture)],
            regions=regions_of(items, layout.tables()) if is_page else [],
            grain=self.resources.scenery.grain(stock.grain, size, rng) if stock.grain else None,
            outline=OUTLINES[rng.pick(one.template.outline)](*size, rng),
            thickness=rng.uniform(*stock.thickness),
            text_size=one.size,
        )
        _check_text_is_on(surface)
        if page:
            _check_text_is_large_enough(surface)
            blank = page.blank.without_words() if self.spec.negative else page.blank
            surface.figures = [blank.picture, *surface.figures]
            if blank.lines:
                printed = page.blocks(lang)
                rtl = 2 * sum(block.text.lines[0].direction == "rtl" for block in printed) > len(printed)
                surface.blocks = in_reading_order([*printed, *surface.blocks], rtl)
                surface.regions = []  # the new order has taken them apart
        drawn = {block.field.rsplit(".", 2)[0] for block in surface.blocks}
        return surface, {path: table for path, table in layout.tables().items() if path in drawn}


def _on_ground(palette: Palette, ground: Colour) -> Palette:
    """The palette for a picture of this colour. Its ink is whichever of its two colours stands out more."""
    ink = max(palette.ink, palette.ground, key=lambda colour: abs(luminance(colour) - luminance(ground)))
    return Palette(ground, ink, palette.accent)


def _check_text_is_large_enough(surface: Surface) -> None:
    for block in surface.blocks:
        if block.text.size < LEAST_EM and block.shapes is None:
            remedy = "enlarge its box or the picture, or shorten the text"
            raise Rejected("text does not fit", f"{block.field} is too small to read in its box; {remedy}")


def _check_text_is_on(surface: Surface) -> None:
    """Ink beyond an object's edge would be labelled and never drawn."""
    width, height = surface.size
    contour = None if surface.outline is None else surface.outline.astype(np.float32)
    for block in surface.blocks:
        left, top, right, bottom = block.bounds()
        inside = left >= 0 and top >= 0 and right <= width and bottom <= height
        if inside and contour is not None:
            lines = block.polygons(
                [line.quad for line in block.text.lines], CURVE_POINTS if block.curve else 2
            )
            corners = lines.reshape(-1, 2).tolist()
            inside = all(cv2.pointPolygonTest(contour, corner, False) > 0 for corner in corners)
        if not inside:
            raise Rejected(
                "text leaves its object", f"{block.field} passes the edge; give the template more `pad`"
            )
