"""A picture with many signs in it, as a scene in which every word is plainly readable or plainly gone."""

import contextlib
import dataclasses
import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ocrgen.compose.base import SampleSpec
from ocrgen.compose.streets.signs import Sign
from ocrgen.compose.templates.texts import Locales
from ocrgen.core import geometry
from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import Size, rectangle
from ocrgen.core.languages import language
from ocrgen.labels.geometry import Geometry
from ocrgen.labels.legibility import least_em, partly_hidden
from ocrgen.labels.visibility import Cover, cover_by_edges, cover_in_scene
from ocrgen.scene.model import Backdrop, Block, Scene, Surface
from ocrgen.text.content import Locale

_LENS_BLUR = 1.1  # pixels that effects may add without leaving the smallest words in doubt
_TEXT_SIZE = 20  # the em by which effects scale their blur
_ROWS = 3  # signs are read row by row


class _Lettered(NamedTuple):
    """A sign as the sample shows it."""

    flat: Surface
    surface: Surface


@dataclass(frozen=True, eq=False, kw_only=True)
class StreetPlan:
    """The plan of any picture that is made of signs and of surfaces without text."""

    spec: SampleSpec
    layers: Sequence[Surface | Sign]  # from the back to the front, placed in the frame
    backdrop: Backdrop
    size: Size
    setting: str = "street"
    traits: frozenset[str] = frozenset({"street"})
    light: tuple[float, float] = (0.4, 0.9)
    facts: Mapping[str, Any] = field(default_factory=dict)

    def scene(self, locale: Locale, target: Locale, like: Scene | None = None) -> Scene:
        if like is None:
            return self._scene({depth: one.surface for depth, one in self._signs.items()})
        surfaces = {depth: self._relettered(depth, locale, target) for depth in self._signs}
        return self._scene(surfaces)

    def _scene(self, signs: Mapping[int, Surface]) -> Scene:
        layers = (signs.get(depth, layer) for depth, layer in enumerate(self.layers))
        surfaces = [
            dataclasses.replace(one) if one.blocks else one for one in layers if isinstance(one, Surface)
        ]
        frame = rectangle(0, 0, *self.size)
        return Scene(surfaces, self.backdrop, frame, (0, 0, 0, 0), _TEXT_SIZE, self.light, crowded=True)

    @functools.cached_property
    def _signs(self) -> dict[int, _Lettered]:
        """The sample's signs, by their place in `layers`. One that does not fit or show is left out."""
        spec, signs = self.spec, {}
        locales = locales_of(spec)
        for depth, layer in enumerate(self.layers):
            if isinstance(layer, Sign):
                with contextlib.suppress(Rejected):
                    flat = layer.laid_out(locales)
                    signs[depth] = _Lettered(flat, layer.placed(flat))
        self._number({depth: one.surface for depth, one in signs.items()})
        while not spec.negative and (emptied := self._weed({d: one.surface for d, one in signs.items()})):
            signs = {depth: one for depth, one in signs.items() if depth not in emptied}
        return signs

    def _number(self, signs: Mapping[int, Surface]) -> None:
        """Give the signs their reading order, and their fields a prefix such as `signs.3.`."""
        way = -1 if language(self.spec.locale.lang).rtl else 1

        def place(surface: Surface) -> tuple[int, float]:
            x, y, w = surface.placement @ (surface.size[0] / 2, surface.size[1] / 2, 1)
            return min(max(int(_ROWS * y / w / self.size[1]), 0), _ROWS - 1), way * x / w

        for number, surface in enumerate(sorted(signs.values(), key=place)):
            surface.reading_order = number
            surface.blocks = [_in_sign(block, number) for block in surface.blocks]

    def _weed(self, signs: Mapping[int, Surface]) -> list[int]:
        """Blur the blocks that are too far off, and take out those that are cut in a way that leaves doubt.

        Gives the signs that have no block left. Without them, what was behind them must be looked at again.
        """
        scene = self._scene(signs)
        mappings = [geometry.Mapping(surface.size, surface.placement) for surface in scene.surfaces]
        shapes = Geometry(scene, mappings)
        words, count = shapes.words, len(shapes.blocks)
        if not count:
            return list(signs)
        covers = cover_in_scene(scene, mappings, shapes, self.size), cover_by_edges(words, self.size)
        cover = Cover(*np.max([one for one in covers if one], 0))
        blurs = np.hypot([scene.surfaces[depth].blur for depth in shapes.depths], _LENS_BLUR)

        def in_block(flags: np.ndarray) -> np.ndarray:
            return np.bincount(shapes.block_of_word, flags, count) > 0

        small = in_block(words.em < least_em(words.detail, blurs[shapes.block_of_word]))
        unseen = ~in_block(cover.covered < 1) & [not block.blurred for block in shapes.blocks]
        fates = zip(
            small.tolist(), (unseen | in_block(partly_hidden(words, cover)) & ~small).tolist(), strict=True
        )
        for surface in sorted(signs.values(), key=lambda one: one.reading_order):
            surface.blocks = [
                block._replace(blurred=blurred)
                for block, (blurred, dropped) in zip(surface.blocks, fates, strict=False)
                if not dropped
            ]
        return [depth for depth, surface in signs.items() if not surface.blocks]

    def _relettered(self, depth: int, locale: Locale, target: Locale) -> Surface:
        """A sign of the twin, with the sample's size and blocks. If its words do not fit, it is unchanged."""
        spec, sign, (flat, first) = self.spec, self.layers[depth], self._signs[depth]
        assert isinstance(sign, Sign)
        prefix, change = f"signs.{first.reading_order}.", spec.substitution
        own = change._replace(field=change.field.removeprefix(prefix)) if change else None
        if change and own == change:
            return first
        second = target.lang if spec.second == locale.lang else spec.second
        locales = Locales(locale, target, second, None if locale == spec.locale else spec.locale, own)
        try:
            surface = sign.placed(sign.laid_out(locales, flat.size))
        except Rejected:
            return dataclasses.replace(first, blocks=[one._replace(sentences=()) for one in first.blocks])
        blurred = {block.field: block.blurred for block in first.blocks}
        blocks = (_in_sign(block, first.reading_order) for block in surface.blocks)
        surface.blocks = [one._replace(blurred=blurred[one.field]) for one in blocks if one.field in blurred]
        surface.reading_order = first.reading_order
        return surface


def locales_of(spec: SampleSpec) -> Locales:
    """The languages of a sample's own signs."""
    return Locales(spec.locale, spec.target, "" if spec.second == spec.locale.lang else spec.second)


def _in_sign(block: Block, number: int) -> Block:
    return block._replace(field=f"signs.{number}.{block.field}")
