"""Names of dishes, products, shops, headings and signs, put together from the phrasebook's parts.

No part has to agree with another, so each translates as well as its parts do. With a corpus, or in a language
that has no phrasebook, every function gives a plain phrase.
"""

import re
from typing import TYPE_CHECKING

from ocrgen.core.language_data import language_data
from ocrgen.text import phrasebook
from ocrgen.text.content import Literal, Locale, Phrase
from ocrgen.text.values import Joined

if TYPE_CHECKING:
    from ocrgen.text.writer import Writer

_SERVED_WITH = {"starter": "side", "main": "side", "dessert": "topping"}
_HAS_A_SIDE = re.compile(" (with|and) ")
_BORROWED_BRANDS = 0.25  # where people mix English in
_ON_SCHEDULE = frozenset(
    {f"sign_warning.{key}" for key in ("smoking", "entry", "parking", "swimming", "flames")}
    | {f"sign_notice.{key}" for key in ("staff", "quiet", "cctv", "leash", "residents", "phones")}
)
_AHEAD = frozenset(f"sign_warning.{key}" for key in ("rocks", "water", "ice", "works", "current", "ceiling"))


def aside(writer: "Writer", title: Phrase, detail: Phrase) -> Phrase:
    """A phrase with a detail in brackets."""
    return writer.label("combined.aside", title=title, detail=detail)


def dish(writer: "Writer", path: str) -> Phrase:
    """The dish or drink, often with one or two things that it is served with."""
    name, group = writer.phrase(path), _SERVED_WITH.get(path.partition(".")[0])
    if not (writer.combines and group and writer.chance.happens(0.6)):
        return name
    english = phrasebook.patterns(phrasebook.MASTER)
    fitting = [
        side for side in phrasebook.paths(group) if side.partition(".")[2] not in english[path].lower()
    ]
    if _HAS_A_SIDE.search(english[path]):
        return name
    side, other = map(writer.label, writer.chance.sample(fitting, 2))
    if writer.chance.happens(0.6):
        return writer.label("combined.dish", dish=name, side=side)
    return writer.label("combined.dish2", dish=name, side=side, side2=other)


def brand(writer: "Writer") -> Phrase:
    """A name for a shop or its goods: "Golden Lion", "Fox & Anchor" or a family's."""
    if not writer.combines:
        return writer.pick("brand")
    luck = writer.chance.random()
    if luck < 0.4:
        return writer.family_name()
    if luck < 0.7:
        return writer.pick("brand")
    first, second = writer.picks("emblem", 2)
    return writer.label("combined.pair", emblem=first, emblem2=second)


def _brand_in_a_line(writer: "Writer") -> Phrase:
    name = brand(writer)
    if language_data(writer.lang).prose.loans == "en" and writer.chance.happens(_BORROWED_BRANDS):
        return Literal(name.say(Locale("en")), phrasebook.BY)
    return name


def shop(writer: "Writer", trade: str) -> Phrase:
    """A shop's name with its trade, which is the path of a `sign_shop`."""
    if not writer.combines:
        return writer.firm()
    return writer.label("combined.shop", brand=_brand_in_a_line(writer), trade=writer.label(trade))


def product(writer: "Writer", path: str, branded: float = 0.55) -> Phrase:
    """A product, which has a brand with the probability `branded`, and sometimes a kind of pack."""
    name = writer.phrase(path)
    if writer.combines and writer.chance.happens(branded):
        return Joined((_brand_in_a_line(writer), name))
    if writer.combines and writer.chance.happens(0.4):
        return aside(writer, name, writer.pick("pack"))
    return name


def heading(writer: "Writer", title: Phrase) -> Phrase:
    """A heading, often with an angle, a year or a town."""
    luck = writer.chance.random()
    if not writer.combines or luck < 0.3:
        return title
    if luck < 0.7:
        return writer.label("combined.heading", title=title)
    return aside(writer, title, writer.year(1990, 2030) if luck < 0.85 else writer.town())


def event(writer: "Writer", path: str, year: int) -> Phrase:
    """An event's title, sometimes with its year."""
    title = writer.phrase(path)
    return (
        Joined((title, writer.year(year, year))) if writer.combines and writer.chance.happens(0.4) else title
    )


def sign(writer: "Writer", path: str) -> Phrase:
    """A rule with when it holds, a hazard with how far off it is, or a place with which one it is."""
    rng, text = writer.chance, writer.phrase(path)
    if not (writer.combines and rng.happens(0.5)):
        return text
    if path in _ON_SCHEDULE:
        hours = Joined((writer.time(6, 12, 30), writer.time(14, 23, 30)), " – ")
        return aside(writer, text, hours if rng.happens(0.4) else writer.pick("scope"))
    if path in _AHEAD:
        return aside(writer, text, writer.distance(20, 900))
    if path.startswith("sign_place.") and not phrasebook.slot_names(path):
        return (
            aside(writer, text, writer.pick("wing"))
            if rng.happens(0.4)
            else Joined((text, writer.code("?%")))
        )
    return text
