"""Signs that name something: a shop, a building's tenants, a car or a book."""

import datetime

from ocrgen.text import combining
from ocrgen.text.content import Content, Value
from ocrgen.text.samplers.particulars import EMBLEMS, contact, icons, key_of, telephone, trade_name
from ocrgen.text.values import Date, Joined, Number
from ocrgen.text.writer import Writer

_TRADE_SETTINGS = {"cafe": "cafe", "restaurant": "cafe", "bakery": "cafe", "pharmacy": "pharmacy"}
_TRADE_SETTINGS |= {"optician": "pharmacy", "dentist": "pharmacy", "hotel": "street", "gym": "street"}
_TRADE_ICONS = icons(
    "cup: cafe; cutlery: restaurant butcher; capsule: pharmacy; bag: supermarket shoes tailor; "
    "wheat: bakery; wrench: hardware; book: bookshop stationery; bell: hotel antiques; flower: florist; "
    "drop: laundry; crown: jeweller barber; temple: bank; boat: toys; bicycle: bikes; dog: pets; "
    "plane: travel; house: furniture; bolt: electronics; leaf: greengrocer; heart: gym dentist; sun: optician"
)
_OFFERS = ("open", "sale", "off", "daily", "new", "delivery", "hiring", "wifi", "cards", "welcome")
_MONDAY = datetime.date(2024, 1, 1)


def shop_sign(writer: Writer) -> Content:
    """Fields: name, trade, icon, offer, since, hours, contact, phone, address, number (the house's)."""
    trade = writer.path("sign_shop")
    fields: dict[str, Value] = {
        "name": trade_name(writer),
        "trade": writer.phrase(trade),
        "icon": _TRADE_ICONS[key_of(trade)],
        "offer": writer.phrase(f"sign_offer.{writer.chance.pick(_OFFERS)}"),
        "since": writer.phrase("slogan.s4"),
        "hours": writer.label("sign_offer.hours"),
        "contact": contact(writer),
        "phone": telephone(writer),
        "address": writer.address(),
        "number": writer.number(1, 240),
    }
    return Content(fields, _TRADE_SETTINGS.get(key_of(trade), "shop"))


def opening_hours(writer: Writer) -> Content:
    """The fields of `shop_sign`, and days: seven {key: the weekday, value: its hours or "Closed"}."""
    shop, rng = shop_sign(writer), writer.chance
    weekdays, weekend = (Joined((writer.time(7, 11, 30), writer.time(15, 22, 30)), " – ") for _ in range(2))
    closed = rng.pick((0, 6, 6, 7))
    days: list[Value] = [
        {
            "key": Date(_MONDAY + datetime.timedelta(day), "weekday"),
            "value": writer.label("sign_offer.closed") if day == closed else weekdays if day < 5 else weekend,
        }
        for day in range(7)
    ]
    return Content({**shop.fields, "days": days}, shop.setting)


def directory(writer: Writer) -> Content:
    """A lobby's list of tenants. Fields: street, tenants: list of {floor, name, trade}."""
    tenants: list[Value] = [
        {
            "floor": Number(floor),
            "name": trade_name(writer),
            "trade": writer.pick(writer.chance.pick(("sign_shop", "service"))),
        }
        for floor in range(writer.count(4, 6), 0, -1)
    ]
    return Content({"street": writer.street(), "tenants": tenants}, "station")


def memorial(writer: Writer) -> Content:
    """Fields: town, name, years, occupation, emblem."""
    born = writer.count(1780, 1930)
    died = born + writer.count(40, 90)
    fields: dict[str, Value] = {
        "town": writer.hometown(),
        "name": writer.person(),
        "years": Joined((writer.year(born, born), writer.year(died, died)), " – "),
        "occupation": writer.pick("occupation"),
        "emblem": writer.chance.pick(EMBLEMS),
    }
    return Content(fields, "street")


def number_plate(writer: Writer) -> Content:
    """Fields: number (invented), town, dealer, emblem."""
    fields: dict[str, Value] = {
        "number": writer.plate(),
        "town": writer.hometown(),
        "dealer": writer.firm(),
        "emblem": writer.chance.pick(EMBLEMS),
    }
    return Content(fields, "street")


def book_spines(writer: Writer) -> Content:
    """Fields: books, a list of {title, author, emblem}."""
    topics = ("travel", "science", "history", "nature", "cooking", "culture")
    books: list[Value] = [
        {
            "title": writer.pick("book")
            if writer.chance.happens(0.6)
            else combining.heading(
                writer, writer.phrase(writer.path(f"topic_{writer.chance.pick(topics)}_heading"))
            ),
            "author": writer.person(),
            "emblem": writer.chance.pick(EMBLEMS),
        }
        for _ in range(writer.count(6, 8))
    ]
    return Content({"books": books}, "shop")


SAMPLERS = {
    sampler.__name__: sampler
    for sampler in (shop_sign, opening_hours, directory, memorial, number_plate, book_spines)
}
