"""The parts of a page: those that its composer gave, or else what the roles of its blocks say."""

import itertools
from collections.abc import Container, Iterator, Sequence

from ocrgen.core.geometry import enclose
from ocrgen.scene.model import REGION_ROLES, Block, Region, Scene

_MARKS = {"title": "# ", "heading": "## ", "subheading": "### "}
_NESTS = {"bullet": ("- ",), "quote": ("> ",)}
# A block's role as that of a part of the page.
ROLES = {role: role for role in REGION_ROLES if role not in ("table", "figure", "chart", "code")}
ROLES |= {"subheading": "heading", "bullet": "list"}


def regions_by_surface(scene: Scene) -> Iterator[tuple[int, Sequence[Region]]]:
    """Each surface's place and regions, in reading order, with their blocks counted over the whole scene."""
    first = 0
    for depth in scene.in_reading_order() if scene.structure in ("markdown", "html", "latex") else ():
        surface = scene.surfaces[depth]
        regions = surface.regions or from_roles(surface.blocks, scene.tables)
        moved = (range(one.blocks.start + first, one.blocks.stop + first) for one in regions)
        yield depth, [one._replace(blocks=next(moved)) for one in regions] if first else regions
        first += len(surface.blocks)


def from_roles(blocks: Sequence[Block], tables: Container[str]) -> list[Region]:
    """A region for each table, and for each block outside one. `tables` holds the tables' fields."""

    def table_of(at: int) -> str:
        path = blocks[at].field.rsplit(".", 2)[0]
        return path if blocks[at].role == "cell" and path in tables else ""

    regions = []
    for table, group in itertools.groupby(range(len(blocks)), table_of):
        own = list(group)
        if table:
            quad = enclose([blocks[at].text.quad for at in own])
            regions.append(Region("table", quad, range(own[0], own[-1] + 1), table=table))
        for at in () if table else own:
            role, quad = blocks[at].role, blocks[at].text.quad
            nest, mark = _NESTS.get(role, ()), _MARKS.get(role, "")
            regions.append(Region(ROLES.get(role, "text"), quad, range(at, at + 1), nest, mark))
    return regions
