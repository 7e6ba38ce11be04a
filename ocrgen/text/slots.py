"""Plausible values for the phrasebook's slots."""

import functools

# The `Writer` method that fills each slot, then its arguments. `n` is a whole number in a range.
_DEFAULTS: dict[str, tuple[str, tuple[object, ...]]] = {
    "n": ("count", (2, 12)),
    "name": ("person", ()),
    "date": ("date", ("long",)),
    "time2": ("time", (16, 22, 30)),
    "distance": ("distance", (2000, 60_000)),
    **dict.fromkeys(("side", "side2"), ("pick", ("side",))),
    **dict.fromkeys(("emblem", "emblem2"), ("pick", ("emblem",))),
    **{slot: ("pick", (slot,)) for slot in ("brand", "angle", "book")},
    "dish": ("pick", ("main",)),
    "trade": ("pick", ("sign_shop",)),
    "title": ("pick", ("event",)),
    "detail": ("town", ()),
    "products": ("listed", ("pick", "goods")),
    "dishes": ("listed", ("pick", "main")),
    "countries": ("listed", ("country",)),
    "languages": ("listed", ("language",)),
    "towns": ("listed", ("town",)),
    "names": ("listed", ("person",)),
    "firms": ("listed", ("firm",)),
}
# Other arguments, where a group or an entry needs them. Prices are in dollars, weights in grams and
# distances in metres.
_ARGUMENTS: dict[str, dict[str, tuple[object, ...]]] = {
    "dose": {"n": (1, 3)},
    "dose.s4": {"n": (4, 8)},
    "dose.s5": {"n": (3, 14)},
    "medicine": {"n": (6, 60)},
    "food_label.per": {"weight": (100, 100)},
    "menu.lunch": {"price": (8, 25)},
    "poster.doors": {"time": (17, 21, 30)},
    "receipt_footer.s4": {"n": (7, 30)},
    "receipt_footer.s8": {"percent": (5, 25, 5)},
    "sign_offer": {"percent": (10, 70, 5), "time": (6, 11, 30)},
    "sign_place.platform": {"number": (1, 16)},
    "sign_place.room": {"number": (1, 420)},
    "fact.s1": {"year": (2005, 2030)},
    "document": {"number": (1, 24)},
    "table_title": {"year": (2015, 2032)},
    "slogan": {"year": (1880, 2015)},
    "postcard": {"distance": (6000, 30_000)},
    "note": {"n": (5, 45), "price": (30, 200), "time": (8, 17)},
    "business": {"price": (80, 9000), "percent": (5, 25, 5)},
    "topic_travel": {"time": (19, 23, 5), "price": (15, 180), "weight": (5000, 12_000)},
    "topic_science": {"percent": (1, 8), "weight": (300, 90_000), "distance": (50_000, 3_000_000)},
    "topic_health": {"time": (7, 10, 30), "weight": (1500, 9000)},
    "topic_history": {"year": (1100, 1900)},
    "topic_economy": {"percent": (2, 18), "price": (50, 220)},
    "topic_nature": {"distance": (150_000, 400_000), "weight": (8000, 14_000)},
    "topic_technology": {"weight": (800, 1800), "distance": (150_000, 450_000), "n": (1, 8)},
    "topic_cooking": {"weight": (150, 900), "n": (2, 8)},
    "topic_cooking.s2": {"n": (5, 45)},
    "topic_city": {"time": (17, 20, 30), "price": (25, 110)},
    "topic_culture": {"time": (17, 21, 30), "price": (2000, 90_000)},
}


@functools.cache
def filler(path: str, slot: str) -> tuple[str, tuple[object, ...]]:
    """The name of the `Writer` method that fills a slot of an entry, and its arguments."""
    method, arguments = _DEFAULTS.get(slot, (slot, ()))
    special = _ARGUMENTS.get(path.partition(".")[0], {}) | _ARGUMENTS.get(path, {})
    return method, special.get(slot, arguments)
