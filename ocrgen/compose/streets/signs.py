"""Lettering the planes of a picture with the templates, each at the size at which it is seen."""

import dataclasses
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ocrgen.compose.base import Resources, SampleSpec
from ocrgen.compose.templates.composer import TemplateComposer, TemplatePlan
from ocrgen.compose.templates.files import builtin_templates
from ocrgen.compose.templates.texts import Locales
from ocrgen.core import pixels
from ocrgen.core.geometry import Size, shift
from ocrgen.core.pixels import Colour, luminance
from ocrgen.core.seeds import Rng, Weighted
from ocrgen.labels.geometry import language_detail
from ocrgen.materials.palettes import Palette, draw_palette
from ocrgen.scene.model import Surface


class _Design(NamedTuple):
    aspect: float  # its usual width over its height
    ems: float  # its usual width, in ems of the text that matters
    uses: dict[str, float]  # its weight on each kind of plane


_DESIGNS = {
    "street/name": _Design(5, 7, {"letters": 6, "fascia": 8, "board": 3, "wall": 1}),
    "street/words": _Design(1.6, 7, {"letters": 5, "board": 5, "poster": 8, "blade": 3, "notice": 1}),
    "street/list": _Design(1.1, 7, {"letters": 4, "board": 6, "poster": 10, "blade": 3, "road": 1}),
    "street/rules": _Design(1.2, 7, {"letters": 7, "board": 12, "poster": 15, "blade": 5, "road": 4}),
    "street/arched": _Design(1.9, 8, {"letters": 3, "fascia": 3, "board": 2, "blade": 2}),
    "street/crest": _Design(1.1, 7, {"letters": 1.5, "board": 2, "poster": 2, "blade": 2}),
    "street/banner": _Design(0.23, 2, {"letters": 0.7, "board": 1, "blade": 2}),
    "street/advert": _Design(0.8, 7, {"board": 1, "poster": 2}),
    "street/way": _Design(4.5, 9, {"board": 1, "way": 4, "road": 1}),
    "street/price": _Design(1.7, 7, {"price": 4, "poster": 0.5}),
    "street/pack": _Design(0.8, 6, {"pack": 1}),
    "sign/roundel": _Design(1, 9, {"letters": 0.7, "board": 1, "blade": 2, "poster": 0.5}),
    "sign/fascia": _Design(3.5, 22, {"fascia": 2, "board": 1, "wall": 2}),
    "sign/signwritten": _Design(3.5, 22, {"fascia": 2, "board": 1, "wall": 3, "post": 1}),
    "sign/neon": _Design(2, 16, {"fascia": 1, "blade": 1, "board": 1}),
    "sign/upright": _Design(0.35, 6, {"blade": 1}),
    "sign/concourse": _Design(2, 20, {"way": 3}),
    "sign/station": _Design(3, 22, {"way": 1}),
    "sign/directory": _Design(1, 20, {"poster": 1}),
    "sign/direction": _Design(2, 17, {"way": 1, "road": 3, "board": 1, "post": 1}),
    "sign/highway": _Design(2, 15, {"road": 3}),
    "sign/fingerpost": _Design(4, 16, {"road": 1, "post": 2}),
    "sign/street": _Design(4, 16, {"road": 2, "board": 1, "wall": 2, "post": 1}),
    "sign/diamond": _Design(1, 15, {"road": 1, "post": 1}),
    "sign/landmark": _Design(1.6, 16, {"road": 1, "board": 1, "wall": 1, "post": 2}),
    "sign/safety": _Design(0.8, 12, {"road": 1, "poster": 0.5, "board": 0.5, "notice": 2, "post": 1}),
    "sign/notice": _Design(
        1.4, 15, {"road": 1, "poster": 0.5, "board": 1, "wall": 2, "notice": 4, "post": 2}
    ),
    "sign/hours": _Design(1, 22, {"poster": 0.5, "notice": 2}),
    "sign/enamel": _Design(2, 14, {"wall": 2}),
    "sign/plaque": _Design(1.2, 20, {"wall": 1}),
    "sign/danger": _Design(1.4, 15, {"wall": 2, "notice": 3, "post": 3}),
    "sign/rules": _Design(1.2, 24, {"wall": 0.5, "post": 1}),
    "poster/sale": _Design(0.7, 24, {"poster": 1}),
    "poster/emblem": _Design(0.7, 26, {"poster": 1}),
    "menu/chalkboard": _Design(0.75, 24, {"poster": 1}),
}
_READABLE_EM = 42  # pixels; a design whose text would be smaller on a plane is seldom chosen for it
_INK_GROUPS = ("fascia", "fascia", "bold", "heritage", "neon", "transit")
_LEAST_CONTRAST = 75  # grey levels between letters and the wall that they stand on
_LARGEST_SIDE = 1600  # pixels at which a sign is painted


class Plane(NamedTuple):
    """A rectangle of the world on which a sign may stand, as the camera sees it."""

    matrix: np.ndarray  # a homography from the rectangle into the frame
    size: tuple[float, float]  # the rectangle's, in any unit
    use: str = "board"  # or fascia, blade, poster, way, road, price, pack, wall, notice or post
    ground: Colour | None = None  # the colour of its wall, if the letters stand on that with no board
    light: np.ndarray | None = None  # (rows, columns, 3) gains, stretched over the sign
    blur: float = 0  # the deviation, in pixels
    anchor: tuple[float, float] = (0.5, 0.5)  # where a smaller sign stands in it: 0 is the left or the top

    def scales(self) -> tuple[float, float]:
        """The pixels to one of its units at its middle, across and down."""
        return scales_at(self.matrix, self.size[0] / 2, self.size[1] / 2)


def scales_at(matrix: np.ndarray, u: float, v: float) -> tuple[float, float]:
    """How much a homography enlarges each axis at a point."""
    (a, b, c), (d, e, f), (g, h, i) = matrix.tolist()
    w = g * u + h * v + i
    x, y = (a * u + b * v + c) / w, (d * u + e * v + f) / w
    return math.hypot(a - g * x, d - g * y) / abs(w), math.hypot(b - h * x, e - h * y) / abs(w)


@dataclass(frozen=True, eq=False)
class Sign:
    """What one plane is to say and how, in no language yet."""

    plane: Plane
    plan: TemplatePlan

    def laid_out(self, locales: Locales, like: Size | None = None) -> Surface:
        """At its template's own size. Raises `Rejected` if the text does not fit."""
        return self.plan.surface(self.plan.objects[0], locales, like)[0]

    def placed(self, flat: Surface) -> Surface:
        """A sign from `laid_out`, as large as fits its plane, and scaled to the pixels that show it."""
        plane, (width, height) = self.plane, flat.size
        unit = min(plane.size[0] / width, plane.size[1] / height)  # of the plane, to a pixel of the layout
        across, down = (unit * scale for scale in plane.scales())
        by = min(max(across, down), _LARGEST_SIDE / max(width, height))
        size = max(2, math.ceil(by * width)), max(2, math.ceil(by * height))
        seen = max(2, min(size[0], round(across * width))), max(2, min(size[1], round(down * height)))
        x, y = (
            plane.anchor[0] * (plane.size[0] - unit * width),
            plane.anchor[1] * (plane.size[1] - unit * height),
        )
        board = plane.ground is None
        return Surface(
            size=size,
            colour=flat.colour if board else None,
            placement=plane.matrix @ shift(x, y, unit / by),
            blocks=[block.scaled(by) for block in flat.blocks],
            figures=[figure.scaled(by) for figure in flat.figures],
            grain=pixels.tile(flat.grain, 0, 0, size) if board and flat.grain is not None else None,
            outline=by * flat.outline if board and flat.outline is not None else None,
            thickness=min(6, 0.02 * min(size)),
            casts_shadow=False,
            text_size=by * flat.text_size,
            blur=plane.blur if plane.blur > 0.4 else 0,
            light=np.ones((1, 1, 3)) if plane.light is None else plane.light,
            seen=seen if seen[0] * seen[1] < 0.7 * size[0] * size[1] else None,
        )


class SignPlanner:
    """Chooses for each plane a template that suits its use, its shape and its distance."""

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        kinds = dict.fromkeys(name.partition("/")[0] for name in _DESIGNS)
        files = {f"{kind}/{file.path.stem}": file for kind in kinds for file in builtin_templates(kind)}
        self._composer = TemplateComposer("", resources, [files[name] for name in _DESIGNS])
        self._inputs = dict(zip(_DESIGNS, self._composer.inputs, strict=True))

    def plan(self, plane: Plane, spec: SampleSpec, rng: Rng) -> Sign:
        """Draw the sign of one plane."""
        (width, height), scale = plane.size, min(plane.scales()) / language_detail(spec.locale.lang) ** 2
        use, weights = plane.use if plane.ground is None else "letters", {}
        for name, (aspect, ems, uses) in _DESIGNS.items():
            if use in uses:
                own = min(width, aspect * height)
                filled = own * own / aspect / (width * height)
                weights[name] = uses[use] * filled**2 * min(1, scale * own / ems / _READABLE_EM) ** 5
        palette = None if plane.ground is None else _palette_on(plane.ground, rng)
        spec = dataclasses.replace(spec, anywhere=True)
        inputs = self._inputs[Weighted(weights).draw(rng)]
        one = self._composer.plan_object(inputs, spec, rng, palette=palette)
        return Sign(plane, TemplatePlan(self._resources, spec, [one], "flat", 0))


def _palette_on(ground: Colour, rng: Rng) -> Palette:
    """Colours that sign makers use, of those that stand out from this wall."""
    level = luminance(ground)
    drawn = [colour for _ in range(2) for colour in draw_palette(rng.pick(_INK_GROUPS), rng)]
    inks = [colour for colour in drawn if abs(luminance(colour) - level) > _LEAST_CONTRAST]
    inks.append((245, 243, 238) if level < 135 else (24, 24, 27))
    return Palette(ground, rng.pick(inks), rng.pick(inks))
