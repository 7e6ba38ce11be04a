"""Style tags for a family of Google Fonts, from its category, its name and its letters."""

import re
from pathlib import Path

import uharfbuzz as hb

_OF_CATEGORY = {
    "sans-serif": "sans",
    "serif": "serif",
    "monospace": "mono",
    "display": "display",
    "handwriting": "hand",
}
_OF_NAME = {
    "slab": r"Slab",
    "condensed": r"Condensed|Narrow",
    "wide": r"Expanded|Extended|Wide",
    "rounded": r"Round(ed)?|Maru",
    "heavy": r"Black|Heavy|Ultra|Fat",
    "mono": r"Mono|Code|Coding",
}


def style_tags(name: str, category: str, has_bold: bool, joins: bool) -> frozenset[str]:
    """`category` is Google's, in any spelling. `has_bold` says that it has a regular and a bold weight."""
    main = _OF_CATEGORY.get(category.lower().replace("_", "-"))
    if main is None:
        return frozenset()
    tags = {tag for tag, words in _OF_NAME.items() if re.search(rf"\b({words})\b", name)}
    if not tags & {"slab", "mono"}:
        tags.add("script" if main == "hand" and joins else main)
    if main in ("sans", "serif", "mono") and has_bold and not re.search(r"\b(Display|SC$)", name):
        tags.add("text")
    return frozenset(tags)


def letters_join(font: hb.Font) -> bool:
    """Whether the small Latin letters reach their neighbours, as a script face's do."""
    reaching = 0
    for glyph in filter(None, map(font.get_nominal_glyph, map(ord, "aeimnu"))):
        box = font.get_glyph_extents(glyph)
        reaching += bool(box and box.width >= font.get_glyph_h_advance(glyph))
    return reaching > 4


def category_beside(font: Path) -> str:
    """The category in the METADATA.pb that a clone of Google Fonts keeps beside a font; "" if none."""
    for folder in font.parents[: 2 if font.parent.name == "static" else 1]:
        if (path := folder / "METADATA.pb").is_file():
            found = re.findall(r'^category:\s*"(\w+)"', path.read_text("utf-8-sig", "replace"), re.MULTILINE)
            return str(found[-1]) if found else ""
    return ""
