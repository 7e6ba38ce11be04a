"""ziamath, spared most of its work.

ziamath lays each row out twice, first only to learn how far its brackets must stretch, so a formula's cost
doubles with each level of nesting. Importing this module skips that first pass where nothing stretches.
The layout is the same.
"""

from typing import Any
from xml.etree.ElementTree import Element

from ziamath import operators
from ziamath.nodes.mrow import Mrow
from ziamath.zmath import Latex

__all__ = ["Latex"]


class _Row(Mrow, tag="mrow"):  # ziamath builds each tag with the last class that names it
    def _get_height_nostretch(self, line: list[Element], **kwargs: Any) -> tuple[float, float]:
        return super()._get_height_nostretch(line, **kwargs) if any(map(_stretches, line)) else (0, 0)


def _stretches(element: Element) -> bool:
    """Whether it depends on the height of its row. A row inside it measures itself."""
    if element.tag == "mrow":
        return False
    settings = (
        operators.get_params((element.text or "").strip(), element.get("form", "infix")) | element.attrib
    )
    return settings.get("stretchy", "false") != "false" or any(map(_stretches, element))
