"""Laid-out boxes, which become blocks and figures once their places are known."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ocrgen.core.geometry import about, turn
from ocrgen.scene.model import Block, Figure, Picture

Item = Block | Figure | Picture


class TooBig(Exception):
    """The content does not fit the room that it was given."""


class Box(NamedTuple):
    width: float
    height: float
    parts: Sequence[tuple[float, float, "Box | Figure | Picture | Callable[[float, float], Block]"]] = ()
    baseline: float | None = None
    turn: float = 0  # degrees about its centre

    def items(self, x: float = 0, y: float = 0) -> Iterator[Item]:
        if self.turn:
            spin = about(turn(self.turn), x + self.width / 2, y + self.height / 2)
            yield from (item.moved(spin) for item in self._replace(turn=0).items(x, y))
            return
        for dx, dy, part in self.parts:
            if isinstance(part, Box):
                yield from part.items(x + dx, y + dy)
            elif isinstance(part, Figure):
                yield part._replace(points=part.points + (x + dx, y + dy))
            elif isinstance(part, Picture):
                yield part._replace(x=x + dx, y=y + dy)
            else:
                yield part(x + dx, y + dy)


def drawing(
    width: float, height: float, figures: Sequence[Figure | Picture], baseline: float | None = None
) -> Box:
    return Box(width, height, [(0, 0, figure) for figure in figures], baseline)
