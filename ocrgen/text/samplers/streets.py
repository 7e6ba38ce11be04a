"""The few words that shops and adverts show from across a street."""

from ocrgen.text.content import Content, Value
from ocrgen.text.samplers.particulars import EMBLEMS, contact, trade_name
from ocrgen.text.writer import Writer

_HEADLINES = (
    "sign_offer",
    "sign_offer",
    "sign_shop",
    "slogan",
    "event",
    "book",
    "service",
    "drink",
    "dessert",
    "goods",
    "grocery",
    "emblem",
    "sign_place",
)
_WARES = ("service", "drink", "dessert", "goods", "grocery", "sign_shop", "sign_offer", "event")


def shop_name(writer: Writer) -> Content:
    """Fields: name, trade, emblem."""
    name = trade_name(writer) if writer.chance.happens(0.75) else writer.pick("brand")
    fields: dict[str, Value] = {
        "name": name,
        "trade": writer.pick("sign_shop"),
        "emblem": writer.chance.pick(EMBLEMS),
    }
    return Content(fields, "shop")


def advert(writer: Writer) -> Content:
    """Fields: headline, items, note, emblem."""
    rng = writer.chance
    note = rng.pick((trade_name, trade_name, contact, lambda writer: writer.pick("sign_offer")))
    wares = rng.pick(_WARES)
    fields: dict[str, Value] = {
        "headline": writer.pick(rng.pick(_HEADLINES)),
        "items": [writer.pick(wares) for _ in range(rng.integer(2, 4))],
        "note": note(writer),
        "emblem": rng.pick(EMBLEMS),
    }
    return Content(fields, "shop")


def product(writer: Writer) -> Content:
    """Fields: brand, name, price, emblem."""
    fields: dict[str, Value] = {
        "brand": writer.pick("brand"),
        "name": writer.pick(writer.chance.pick(("grocery", "goods", "drink"))),
        "price": writer.price(0.7, 40),
        "emblem": writer.chance.pick(EMBLEMS),
    }
    return Content(fields, "shop")


SAMPLERS = {sampler.__name__: sampler for sampler in (shop_name, advert, product)}
