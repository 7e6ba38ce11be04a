"""ziamath, less the work that changes nothing. Importing this module is what applies that."""

from typing import Any
from xml.etree.ElementTree import Element

import ziamath.styles
from ziamath import operators
from ziamath.nodes.mrow import Mrow
from ziamath.nodes.nodetools import elementtext
from ziamath.zmath import Math

__all__ = ["Math"]

_STRETCHY = {sign for (sign, _), params in operators.operators.items() if params.get("stretchy") == "true"}

# It copies a style deeply for each node, and then only reads the copy.
ziamath.styles.asdict = vars  # type: ignore[attr-defined,assignment]


def _may_grow(operator: Element) -> bool:
    return operator.get("stretchy", "true" if elementtext(operator) in _STRETCHY else "false") != "false"


class Row(Mrow, tag="mrow"):
    """ziamath lays out each row twice, first to measure it. Only a sign that grows needs the measure."""

    def _get_height_nostretch(self, line: list[Element], **options: Any) -> tuple[float, float]:
        if any(_may_grow(operator) for child in line for operator in child.iter("mo")):
            return super()._get_height_nostretch(line, **options)
        return 0, 0
