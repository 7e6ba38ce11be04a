"""The two sides of a postcard."""

from ocrgen.text.content import Content, Value
from ocrgen.text.samplers.particulars import EMBLEMS, home_name, in_town, place_name
from ocrgen.text.values import Date, Joined
from ocrgen.text.writer import Writer

_SIGHTS = ("harbour", "old_town", "beach", "garden", "castle", "centre")


def postcard_front(writer: Writer) -> Content:
    """Fields: greeting, town, caption, views: four place names, publisher, serial, emblem."""
    rng = writer.chance
    fields: dict[str, Value] = {
        "greeting": writer.phrase(f"postcard_greeting.{rng.pick(('h1', 'h2', 'h3', 'h6'))}"),
        "town": home_name(writer),
        "caption": writer.phrase(writer.path("topic_travel_heading")),
        "views": [place_name(writer) for _ in range(4)],
        "publisher": writer.firm(),
        "serial": writer.code("?-%###"),
        "emblem": rng.pick(EMBLEMS),
    }
    return Content(fields, "home")


def postcard_back(writer: Writer) -> Content:
    """Fields: caption, date, salutation, message (a passage), closing, sender, publisher,
    to: {key, name, address, postcode}, stamp: {country, value}, postmark: {town, date}.

    Facts: "date" (ISO).
    """
    rng = writer.chance
    day = writer.day()
    fields: dict[str, Value] = {
        "caption": in_town(writer, f"sign_place.{rng.pick(_SIGHTS)}"),
        "date": Date(day, rng.pick(("short", "medium", "day"))),
        "salutation": writer.label(f"letter.{rng.pick(('hello', 'dear_friends'))}"),
        "message": writer.paragraph("postcard", writer.count(5, 7)),
        "closing": writer.label(f"letter.{rng.pick(('love', 'see_you'))}"),
        "sender": writer.given_name(),
        "publisher": Joined((writer.firm(), writer.town()), None),
        "to": {
            "key": writer.label("shipping.to"),
            "name": writer.person(),
            "address": writer.address(),
            "postcode": writer.postcode(),
        },
        "stamp": {"country": writer.homeland(), "value": writer.price(0.4, 3, symbol=False)},
        "postmark": {"town": writer.hometown(), "date": Date(day, "short")},
    }
    return Content(fields, "home", {"date": day.isoformat()})


SAMPLERS = {sampler.__name__: sampler for sampler in (postcard_front, postcard_back)}
