"""What signs say."""

from ocrgen.text.content import Content, Phrase, Value
from ocrgen.text.writer import Writer

_TRADE_SETTINGS = {"cafe": "cafe", "restaurant": "cafe", "bakery": "cafe", "pharmacy": "pharmacy"}
_TRADE_SETTINGS |= {"optician": "pharmacy", "dentist": "pharmacy", "bank": "office", "travel": "office"}
_TRADE_SETTINGS |= {"hotel": "street", "gym": "street"}
_OFFERS = (
    "open",
    "sale",
    "off",
    "daily",
    "new",
    "delivery",
    "two",
    "from",
    "hiring",
    "wifi",
    "cards",
    "welcome",
)
_INDOOR_PLACES = (
    "exit",
    "entrance",
    "toilets",
    "taxi",
    "lift",
    "info",
    "baggage",
    "emergency",
    "platform",
    "gate",
)
_OUTDOOR_PLACES = (
    *("station", "hospital", "library", "airport", "centre", "museum", "parking", "harbour", "beach", "zoo"),
    *(
        "university",
        "police",
        "post",
        "hall",
        "stadium",
        "castle",
        "market",
        "bus",
        "old_town",
        "garden",
        "camp",
    ),
)
_DISTRICTS = ("centre", "old_town", "harbour", "university", "market")
_ARROWS = ("left", "right", "up")


def warning_sign(writer: Writer) -> Content:
    """Fields: heading ("Danger"), message, note (or None)."""
    fields = {
        "heading": writer.pick("sign_heading"),
        "message": writer.pick("sign_warning"),
        "note": writer.maybe(0.45, lambda: _note(writer)),
    }
    return Content(fields, writer.chance.pick(("street", "street", "station", "office")))


def notice_sign(writer: Writer) -> Content:
    """Fields: message, note (or None)."""
    fields = {"message": writer.pick("sign_notice"), "note": writer.maybe(0.55, lambda: _note(writer))}
    return Content(fields, writer.chance.pick(("street", "station", "office", "shop")))


def _note(writer: Writer) -> Phrase:
    notes = (writer.firm, writer.firm, writer.url, lambda: writer.phrase("sign_notice.call"))
    return writer.chance.pick(notes)() if writer.corpus is None else writer.pick("sign_notice")


def shop_sign(writer: Writer) -> Content:
    """Fields: name, trade, offer (or None), hours (or None), phone (or None). The trade gives the setting."""
    trade = writer.path("sign_shop")
    fields = {
        "name": writer.firm(),
        "trade": writer.phrase(trade),
        "offer": writer.maybe(0.55, lambda: writer.phrase(f"sign_offer.{writer.chance.pick(_OFFERS)}")),
        "hours": writer.maybe(0.45, lambda: writer.label("sign_offer.hours")),
        "phone": writer.maybe(0.45, writer.phone),
    }
    return Content(fields, _TRADE_SETTINGS.get(trade.partition(".")[2], "shop"))


def direction_sign(writer: Writer) -> Content:
    """Fields: ways, a list of two to four {place, distance (or None), arrow: "left", "right" or "up"}."""
    chance = writer.chance
    indoors, measured = chance.happens(0.3), chance.happens(0.75)
    ways: list[Value] = []
    for key in chance.sample(_INDOOR_PLACES if indoors else _OUTDOOR_PLACES, chance.integer(2, 4)):
        far = not indoors and writer.corpus is None and chance.happens(0.3)
        low, high = (3000, 90_000) if far else (10, 200) if indoors else (100, 5000)
        place = writer.town() if far else writer.phrase(f"sign_place.{key}")
        distance = writer.distance(low, high) if measured else None
        ways.append({"place": place, "distance": distance, "arrow": chance.pick(_ARROWS)})
    return Content({"ways": ways}, "station" if indoors else "street")


def street_sign(writer: Writer) -> Content:
    """Fields: street, district (or None), number (a house number, or None)."""
    district = f"sign_place.{writer.chance.pick(_DISTRICTS)}"
    fields = {
        "street": writer.street() if writer.corpus is None else writer.pick("street"),
        "district": writer.maybe(0.6, writer.chance.pick((writer.town, lambda: writer.phrase(district)))),
        "number": writer.maybe(0.5, lambda: writer.number(1, 240)),
    }
    return Content(fields, "street")


SAMPLERS = {
    sampler.__name__: sampler
    for sampler in (warning_sign, notice_sign, shop_sign, direction_sign, street_sign)
}
