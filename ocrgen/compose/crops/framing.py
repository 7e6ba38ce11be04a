"""Where a crop is cut, and what shows beyond each side of its text."""

from typing import NamedTuple

import numpy as np

from ocrgen.compose.crops.settings import EdgeSettings, LetteringSettings, NeighbourSettings
from ocrgen.core.pixels import Colour
from ocrgen.core.seeds import Rng
from ocrgen.materials.palettes import varied
from ocrgen.scene.model import Block, Figure, NeighbourText

_PANEL_END = 9  # ems: thick enough to reach past any crop


class Side(NamedTuple):
    """What lies beyond one side of the text. Lengths are in ems."""

    margin: float
    gap: float = 0  # to a neighbour or an edge
    slide: float = 0  # a neighbour's shift along the side
    edge: Colour | None = None
    thickness: float = 0


def draw_sides(
    settings: LetteringSettings, looseness: float, ink: Colour, tracking: float, rng: Rng
) -> list[Side]:
    """The left, top, right and bottom sides of a crop. `looseness` runs from 0 to 1; `tracking` is in ems."""
    framing, (low, high) = settings.framing, settings.margin
    tight, loose = framing.surroundings
    sides = []
    for number, scale in enumerate(framing.side_scales):
        beside, roll = number % 2 == 0, rng.random() / (tight + (loose - tight) * looseness)
        if roll < settings.neighbours:
            sides.append(_neighbour_side(settings.neighbour, beside, tracking, rng))
        elif roll < settings.neighbours + settings.edges:
            sides.append(_edge_side(settings.edge, beside, ink, rng))
        else:
            sides.append(Side(scale * (low + (high - low) * looseness * rng.uniform(*framing.side_share))))
    return sides


def _neighbour_side(settings: NeighbourSettings, beside: bool, tracking: float, rng: Rng) -> Side:
    if beside:
        gap = rng.uniform(*settings.word_gap_ems) + 2 * max(tracking, 0)
        return Side(gap + rng.uniform(*settings.word_shown_ems), gap)
    gap = rng.uniform(*settings.line_gap_ems)
    return Side(gap + rng.uniform(*settings.line_shown_ems), gap, rng.around(settings.line_shift_ems))


def _edge_side(settings: EdgeSettings, beside: bool, ink: Colour, rng: Rng) -> Side:
    gap = rng.uniform(*settings.gap_ems) + settings.side_gap_ems * beside
    colour = ink if rng.happens(settings.inked) and not beside else varied((120, 120, 120), rng, 110)
    thickness = rng.uniform(*settings.rule_ems) if rng.happens(settings.ruled) and not beside else _PANEL_END
    return Side(gap + rng.uniform(*settings.shown_ems), gap, edge=colour, thickness=thickness)


def edge_figure(side: Side, dx: int, dy: int, box: tuple[float, ...], em: float) -> Figure:
    """The border on the side of the text's `box` towards which (dx, dy) points."""
    near = box[1 + dx] + dx * side.gap * em if dx else box[2 + dy] + dy * side.gap * em
    low, high = sorted((near, near + (dx + dy) * side.thickness * em))
    corners = (
        [[low, -1], [high, -1], [high, 9999], [low, 9999]]
        if dx
        else [[-1, low], [9999, low], [9999, high], [-1, high]]
    )
    return Figure(np.array(corners), side.edge or (0, 0, 0))


def neighbour_text(
    block: Block, side: Side, dx: int, dy: int, box: tuple[float, ...], em: float
) -> NeighbourText:
    """A copy of the text beyond one side, with points inside it that must stay out of the crop."""
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    x, y = dx * (width + side.gap * em) + side.slide * em, dy * (height + side.gap * em)
    if dx:
        depth = box[1 + dx] + dx * (side.gap * em + min(0.3 * em, 0.6 * width))
        probes = [[depth, top + height * share] for share in (0.25, 0.75)]
    else:
        depth = box[2 + dy] + dy * (side.gap * em + 0.6 * min(height, em))
        probes = [[left + x + width * step / 8, depth] for step in range(9)]
    return NeighbourText(block.moved((1, 0, 0, 1, x, y)), np.array(probes))
