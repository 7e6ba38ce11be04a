"""Laid-out boxes, which become blocks and figures once their places are known."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from ocrgen.core.geometry import about, turn
from ocrgen.labels.regions import from_roles
from ocrgen.scene.model import Block, Figure, Picture, Region

Item = Block | Figure | Picture | Region


class TooBig(Exception):
    """The content does not fit the room that it was given."""


class Box(NamedTuple):
    width: float
    height: float
    parts: Sequence[
        tuple[float, float, "Box | Figure | Picture | Callable[[float, float], Block | Figure]"]
    ] = ()
    baseline: float | None = None
    turn: float = 0  # degrees about its centre
    region: Region | None = None  # the part of the page that it is, such as a table

    def items(self, x: float = 0, y: float = 0) -> Iterator[Item]:
        if self.turn:
            spin = about(turn(self.turn), x + self.width / 2, y + self.height / 2)
            yield from (item.moved(spin) for item in self._replace(turn=0).items(x, y))
            return
        if self.region:  # it follows its own blocks, and counts back to them
            own = list(self._replace(region=None).items(x, y))
            back = range(-sum(isinstance(item, Block) for item in own), 0)
            yield from (*own, self.region.moved((1, 0, 0, 1, x, y))._replace(blocks=back))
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


def regions_of(items: Sequence[Item], tables: Container[str]) -> list[Region]:
    """The parts of a page, if any box is one. The other blocks are parts by their roles."""
    blocks: list[Block] = []
    given = []
    for item in items:
        if isinstance(item, Block):
            blocks.append(item)
        elif isinstance(item, Region):
            given.append(item._replace(blocks=range(len(blocks) + item.blocks.start, len(blocks))))
    taken = {at for region in given for at in region.blocks}
    others = [one for one in from_roles(blocks, tables) if one.blocks[0] not in taken] if given else []
    return sorted([*given, *others], key=lambda region: region.blocks.start)


def drawing(
    width: float, height: float, figures: Sequence[Figure | Picture], baseline: float | None = None
) -> Box:
    return Box(width, height, [(0, 0, figure) for figure in figures], baseline)
