"""ziamath, less the work that changes nothing. Importing this module is what applies that."""

import unicodedata
from typing import Any
from xml.etree.ElementTree import Element

import ziamath.styles
from ziamath.nodes.mrow import Mrow
from ziamath.zmath import Math

__all__ = ["Math"]

_UPRIGHT = frozenset("|‖∣∥⦀/\\∕∖↑↓↕⇑⇓⇕√")  # with the brackets, the operators that may grow with their row

# It copies a style deeply for each node, and then only reads the copy.
ziamath.styles.asdict = vars  # type: ignore[attr-defined,assignment]


def _may_grow(operator: Element) -> bool:
    sign = (operator.text or "").strip()
    is_upright = any(one in _UPRIGHT or unicodedata.category(one) in ("Ps", "Pe") for one in sign)
    return operator.get("stretchy", "true" if is_upright else "false") == "true"


class Row(Mrow, tag="mrow"):
    """ziamath lays out each row twice, first to measure it. Only a bracket that grows needs the measure."""

    def _get_height_nostretch(self, line: list[Element], **options: Any) -> tuple[float, float]:
        if any(_may_grow(operator) for child in line for operator in child.iter("mo")):
            return super()._get_height_nostretch(line, **options)
        return 0, 0
