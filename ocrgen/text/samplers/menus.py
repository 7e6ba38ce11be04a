"""The content of menus."""

from collections.abc import Sequence
from typing import NamedTuple

from ocrgen.text import combining
from ocrgen.text.content import Content, Phrase, Value
from ocrgen.text.samplers.particulars import contact, currency_facts, key_of, trade_name
from ocrgen.text.values import Joined, Measure
from ocrgen.text.writer import Writer


class _Course(NamedTuple):
    heading: str
    group: str
    dollars: tuple[float, float]
    icon: str


_STARTERS = _Course("starters", "starter", (4, 12), "leaf")
_MAINS = _Course("mains", "main", (10, 34), "cutlery")
_DESSERTS = _Course("desserts", "dessert", (4, 11), "flower")
_DRINKS = _Course("drinks", "drink", (2, 8), "cup")
_SPECIALS = _MAINS._replace(heading="specials")
_SWEET_NOTES = ("s3", "s5", "s7", "s9", "s12")


def _note(writer: Writer, course: _Course, path: str) -> Phrase:
    rng = writer.chance
    if course is _DRINKS:
        millilitres = 60 if key_of(path) == "espresso" else rng.pick((200, 250, 300, 330))
        size = Measure(millilitres, "milliliter")
        return Joined((writer.town(), size), None) if rng.happens(0.4) else size
    if rng.happens(0.12):
        return writer.label("food_label.maker")
    return (
        writer.phrase(f"dish_note.{rng.pick(_SWEET_NOTES)}")
        if course is _DESSERTS
        else writer.pick("dish_note")
    )


def _price(writer: Writer, course: _Course) -> int:
    """Menus have rounder prices than shelves: two significant digits."""
    return int(float(f"{writer.amount(*course.dollars):.2g}"))


def _menu(writer: Writer, courses: Sequence[_Course], fewest: int, most: int) -> Content:
    rng = writer.chance
    facts, symbol = currency_facts(writer), rng.happens(0.6)
    sections: list[Value] = []
    for number, course in enumerate(courses):
        items: list[Value] = []
        for at in range(writer.count(fewest, most)):
            path = writer.path(course.group)
            facts[f"sections.{number}.items.{at}.price"] = price = _price(writer, course)
            note = _note(writer, course, path)
            items.append(
                {"name": combining.dish(writer, path), "note": note, "price": writer.money(price, symbol)}
            )
        heading = writer.label(f"menu.{course.heading}")
        sections.append({"heading": heading, "icon": course.icon, "items": items})
    cafe = courses[0] is _DRINKS
    footers = ("menu.allergy", "receipt_footer.s5", "sign_offer.wifi", "sign_offer.hours", "poster.booking")
    fields: dict[str, Value] = {
        "name": trade_name(writer),
        "trade": writer.label("sign_shop.cafe" if cafe else "sign_shop.restaurant"),
        "title": writer.label("menu.menu"),
        "emblem": "cup" if cafe else rng.pick(("cutlery", "wheat", "fish", "leaf", "crown")),
        "tagline": writer.phrase(f"slogan.{rng.pick(('s4', 's4', 's5', 's10', 's12'))}"),
        "sections": sections,
        "footer": writer.phrase(rng.pick(footers)),
        "address": writer.address(),
        "contact": contact(writer),
    }
    return Content(fields, "cafe", facts)


def menu(writer: Writer) -> Content:
    """Starters, main courses, desserts and drinks.

    Fields: name, trade, title ("Menu"), emblem, tagline, footer, address, contact,
    sections: list of {heading, icon, items: list of {name, note, price}}.

    Facts: "currency" and its "decimals"; "sections.N.items.M.price" in minor units.
    """
    return _menu(writer, (_STARTERS, _MAINS, _DESSERTS, _DRINKS), 3, 5)


def short_menu(writer: Writer) -> Content:
    """As `menu`, with two sections."""
    courses = ((_SPECIALS, _DESSERTS), (_STARTERS, _MAINS), (_SPECIALS, _DRINKS), (_DRINKS, _DESSERTS))
    return _menu(writer, writer.chance.pick(courses), 3, 4)


def cafe_menu(writer: Writer) -> Content:
    """As `menu`, with three sections: drinks, small dishes and desserts."""
    return _menu(writer, (_DRINKS, _STARTERS, _DESSERTS), 5, 6)


SAMPLERS = {sampler.__name__: sampler for sampler in (menu, short_menu, cafe_menu)}
