"""The content of posters."""

import dataclasses
import datetime

from ocrgen.text import combining
from ocrgen.text.content import Content, Value
from ocrgen.text.samplers.particulars import (
    contact,
    currency_facts,
    home_name,
    icons,
    in_town,
    key_of,
    labelled,
    trade_name,
    web_code,
)
from ocrgen.text.values import Date, Percent, Time
from ocrgen.text.writer import Writer

_EVENT_ICONS = icons(
    "guitar: jazz piano charity dance; camera: film photo; book: book poetry; walker: marathon football; "
    "wheat: farmers; crown: chess circus puppet; cutlery: food; bag: flea; bolt: science; "
    "sun: fireworks comedy; flower: flower"
)
_VENUES = ("hall", "library", "museum", "stadium", "castle", "garden", "university", "harbour", "market")
_EVENT_SLOGANS = ("s1", "s2", "s3", "s6", "s7", "s8", "s9", "s11", "s14", "s15", "s16")
_TOPICS = icons("bolt: science technology; heart: health; temple: history culture; leaf: nature; house: city")


def _occasion(writer: Writer, day: datetime.date, fields: dict[str, Value]) -> Content:
    """Adds when, where and for how much."""
    rng = writer.chance
    time, facts = writer.time(10, 20, 30), currency_facts(writer)
    facts |= {"date": day.isoformat(), "time": time.second}
    admission = writer.label("poster.free")
    if rng.happens(0.75):
        facts["admission.value"] = price = writer.amount(4, 60)
        admission = writer.money(price)
    shared: dict[str, Value] = {
        "date": Date(day, rng.pick(("day", "long", "medium"))),
        "weekday": Date(day, "weekday"),
        "time": time,
        "venue": labelled(writer, "poster.venue", in_town(writer, f"sign_place.{rng.pick(_VENUES)}")),
        "address": writer.address(),
        "admission": labelled(writer, "poster.admission", admission),
        "organiser": writer.label("poster.organiser"),
        "sponsors": [writer.firm() for _ in range(3)],
        "acts": [
            {"time": Time(time.second + 1800 * at), "name": writer.person(), "town": writer.town()}
            for at in range(writer.count(4, 6))
        ],
    }
    return Content(
        fields | shared | web_code(writer), rng.pick(("street", "street", "station", "cafe")), facts
    )


def event_poster(writer: Writer) -> Content:
    """Fields: title, icon, slogan, town, date, weekday, time, venue: {key, value}, address,
    admission: {key, value}, organiser, sponsors: list, acts: list of {time, name, town}, url, qr: str.

    Facts: "date" (ISO), "time" (the second of the day), "currency" and its "decimals", and, unless
    entry is free, "admission.value" in minor units.
    """
    path, day = writer.path("event"), writer.day()
    fields: dict[str, Value] = {
        "title": combining.event(writer, path, day.year),
        "icon": _EVENT_ICONS[key_of(path)],
        "slogan": writer.phrase(f"slogan.{writer.chance.pick(_EVENT_SLOGANS)}"),
        "town": home_name(writer),
    }
    return _occasion(writer, day, fields)


def lecture_poster(writer: Writer) -> Content:
    """As `event_poster`, with host, speaker and abstract (a passage) in place of slogan and town."""
    topic = writer.chance.pick(list(_TOPICS))
    fields: dict[str, Value] = {
        "title": writer.heading(f"topic_{topic}"),
        "icon": _TOPICS[topic],
        "host": in_town(writer, "sign_place.university"),
        "speaker": writer.person(),
        "abstract": writer.paragraph(f"topic_{topic}", 3),
    }
    return dataclasses.replace(_occasion(writer, writer.day(), fields), setting="office")


def sale_poster(writer: Writer) -> Content:
    """Fields: store, title, discount (a percentage), offer, items: list of {name, brand, price},
    until: {key, value}, address, contact.

    Facts: "discount" in percent, "currency" and its "decimals", "items.N.price" in minor units.
    """
    rng = writer.chance
    facts = currency_facts(writer) | {"discount": 5 * writer.count(2, 14)}
    group, low, high = rng.pick((("goods", 2, 50), ("grocery", 0.8, 9)))
    items: list[Value] = []
    for at, name in enumerate(writer.picks(group, 4)):
        facts[f"items.{at}.price"] = price = writer.amount(low, high)
        items.append({"name": name, "brand": combining.brand(writer), "price": writer.money(price)})
    fields: dict[str, Value] = {
        "store": trade_name(writer),
        "title": writer.phrase("sign_offer.sale"),
        "discount": Percent(facts["discount"]),
        "offer": writer.phrase(rng.pick(("sign_offer.clearance", "sign_offer.delivery", "slogan.s13"))),
        "items": items,
        "until": labelled(writer, "form.end", writer.date("day")),
        "address": writer.address(),
        "contact": contact(writer),
    }
    return Content(fields, "shop", facts)


SAMPLERS = {sampler.__name__: sampler for sampler in (event_poster, lecture_poster, sale_poster)}
