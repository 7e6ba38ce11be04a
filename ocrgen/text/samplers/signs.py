"""The content of warning, notice and direction signs. An `icon` is a pictogram's name."""

from typing import Any

from ocrgen.text.content import Content, Phrase, Value
from ocrgen.text.samplers.particulars import EMBLEMS, contact, home_name, icons, in_town, key_of, place_name
from ocrgen.text.samplers.readings import with_reading
from ocrgen.text.values import Number
from ocrgen.text.writer import Writer

_HAZARDS = icons(
    "slip: floor step ice; bolt: voltage; dog: dog; peaks: rocks; swimmer: water current; "
    "flame: flammable hot; drop: paint toxic; helmet: works ceiling; walker: forklift children"
)
_BANS = icons(
    "cigarette: smoking; walker: entry lean; car: parking; swimmer: swimming; train: tracks; "
    "flame: flames lift"
)
_DUTIES = icons("helmet: helmet; person: goggles")
_NOTICES = icons(
    "person: staff queue seats visitors; bell: quiet bell; drop: hands water; leaf: grass litter; "
    "camera: cctv photos; wrench: broken; lock: door private; walker: shoes; fish: feed; dog: leash; "
    "handset: phones call; train: ticket; suitcase: luggage; car: engine residents; right: push; left: pull"
)
_INDOORS = icons(
    "walker: exit entrance emergency; person: toilets lift; car: taxi; bell: info; suitcase: baggage; "
    "train: platform; plane: gate"
)
_OUTDOORS = icons(
    "train: station; heart: hospital; book: library university; plane: airport; house: centre old_town post; "
    "temple: museum hall; car: parking police; boat: harbour; swimmer: beach; fish: zoo; walker: stadium; "
    "crown: castle; bag: market; bus: bus; flower: garden; tree: camp"
)
_PARK_RULES = ("grass", "feed", "litter", "leash", "cctv", "quiet", "water", "call", "photos")
_GROUNDS = ("garden", "zoo", "castle", "camp", "beach", "harbour", "museum")
_DISTRICTS = ("centre", "old_town", "harbour", "university", "market")
_ARROWS = ("left", "right", "up")


def _owner(writer: Writer) -> Phrase:
    if writer.corpus is not None:
        return writer.pick("sign_notice")
    return writer.firm() if writer.chance.happens(0.6) else in_town(writer, "sign_place.hall")


def warning_sign(writer: Writer) -> Content:
    """Fields: heading ("Danger"), message, icon, owner, contact (or None), reference, and three flags of
    which one is set: warns, forbids, obliges."""
    rng = writer.chance
    path = writer.path("sign_warning")
    key = key_of(path)
    headings = ("danger", "caution", "warning") if key in _HAZARDS else ("notice", "attention", "warning")
    fields: dict[str, Value] = {
        "heading": with_reading(writer, f"sign_heading.{rng.pick(headings)}", 0.3),
        "message": with_reading(writer, path, 0.5),
        "icon": (_HAZARDS | _BANS | _DUTIES)[key],
        "warns": key in _HAZARDS,
        "forbids": key in _BANS,
        "obliges": key in _DUTIES,
        "owner": _owner(writer),
        "contact": writer.maybe(0.5, lambda: contact(writer)),
        "reference": writer.code(),
    }
    return Content(fields, rng.pick(("street", "street", "station", "shop")))


def road_hazard(writer: Writer) -> Content:
    """Fields: message, icon, distance, town."""
    key = writer.chance.pick(("rocks", "works", "children", "water", "forklift", "ice", "voltage"))
    fields: dict[str, Value] = {
        "message": writer.phrase(f"sign_warning.{key}"),
        "icon": _HAZARDS[key],
        "distance": writer.distance(50, 3000),
        "town": place_name(writer),
    }
    return Content(fields, "street")


def notice_sign(writer: Writer) -> Content:
    """Fields: heading, message, icon, owner, contact (or None)."""
    path = writer.path("sign_notice")
    fields: dict[str, Value] = {
        "heading": writer.phrase(f"sign_heading.{writer.chance.pick(('notice', 'attention'))}"),
        "message": with_reading(writer, path, 0.6),
        "icon": _NOTICES[key_of(path)],
        "owner": _owner(writer),
        "contact": writer.maybe(0.6, lambda: contact(writer)),
    }
    return Content(fields, writer.chance.pick(("street", "station", "cafe", "shop")))


def rules_sign(writer: Writer) -> Content:
    """Fields: welcome, title, icon, hours, rules: list of {rule, icon}, contact."""
    rng = writer.chance
    place = rng.pick(_GROUNDS)
    rules: list[Value] = [
        {"rule": writer.phrase(f"sign_notice.{key}"), "icon": _NOTICES[key]}
        for key in rng.sample(_PARK_RULES, rng.integer(3, 5))
    ]
    fields: dict[str, Value] = {
        "welcome": writer.phrase("sign_offer.welcome"),
        "title": in_town(writer, f"sign_place.{place}"),
        "icon": _OUTDOORS[place],
        "hours": writer.phrase("sign_offer.hours"),
        "rules": rules,
        "contact": contact(writer),
    }
    return Content(fields, "street")


def _ways(writer: Writer, places: dict[str, str], low: float, high: float, towns: float) -> Content:
    rng = writer.chance
    measured, ruby = rng.happens(0.8), float(rng.happens(0.5))
    ways: list[Value] = []
    facts: dict[str, Any] = {}
    for at, key in enumerate(rng.sample(list(places), rng.integer(2, 4))):
        far = rng.happens(towns)
        distance = writer.distance(3000, 140_000) if far else writer.distance(low, high)
        facts[f"ways.{at}.arrow"] = arrow = rng.pick(_ARROWS)
        if measured:
            facts[f"ways.{at}.distance"] = round(distance.value * (1 if distance.unit == "meter" else 1000))
        ways.append(
            {
                "place": place_name(writer) if far else with_reading(writer, f"sign_place.{key}", ruby),
                "icon": "house" if far else places[key],
                "distance": distance if measured else None,
                "arrow": arrow,
            }
        )
    fields: dict[str, Value] = {
        "town": place_name(writer),
        "route": writer.code(rng.pick(("?%", "?%#", "?%##", "%#"))),
        "ways": ways,
    }
    return Content(fields, "station" if places is _INDOORS else "street", facts)


def direction_sign(writer: Writer) -> Content:
    """Fields: town, route (a code), ways: two to four {place, icon, distance (or None), arrow}.

    Facts: "ways.N.arrow" ("left", "right" or "up") and "ways.N.distance" in metres.
    """
    return _ways(writer, _OUTDOORS, 100, 5000, 0.3)


def concourse_sign(writer: Writer) -> Content:
    """As `direction_sign`, inside a station or an airport."""
    return _ways(writer, _INDOORS, 10, 200, 0)


def road_sign(writer: Writer) -> Content:
    """As `direction_sign`, mostly to other towns."""
    return _ways(writer, _OUTDOORS, 1000, 9000, 0.85)


def place_sign(writer: Writer) -> Content:
    """Fields: place (with its reading in Japanese), icon, town, street, distance."""
    key = writer.chance.pick(list(_OUTDOORS))
    fields: dict[str, Value] = {
        "place": with_reading(writer, f"sign_place.{key}", 1),
        "icon": _OUTDOORS[key],
        "town": home_name(writer),
        "street": writer.street(),
        "distance": writer.distance(100, 9000),
    }
    return Content(fields, "street")


def station_sign(writer: Writer) -> Content:
    """Fields: name, previous, next, code, platform."""
    fields: dict[str, Value] = {stop: place_name(writer) for stop in ("name", "previous", "next")}
    fields |= {"code": writer.code("?#%"), "platform": writer.label("sign_place.platform")}
    return Content(fields, "station")


def street_sign(writer: Writer) -> Content:
    """Fields: street, town, district, postcode, number (a house's), emblem."""
    rng = writer.chance
    fields: dict[str, Value] = {
        "street": writer.street() if writer.corpus is None else writer.pick("street"),
        "town": home_name(writer),
        "district": writer.phrase(f"sign_place.{rng.pick(_DISTRICTS)}"),
        "postcode": writer.postcode(),
        "number": Number(rng.integer(1, 240)),
        "emblem": rng.pick(EMBLEMS),
    }
    return Content(fields, "street")


SAMPLERS = {
    sampler.__name__: sampler
    for sampler in (
        *(warning_sign, road_hazard, notice_sign, rules_sign, direction_sign),
        *(concourse_sign, road_sign, place_sign, station_sign, street_sign),
    )
}
