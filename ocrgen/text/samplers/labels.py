"""What is printed on medicines, food, parcels and price tags. Dates among the facts are in ISO form."""

import datetime
from typing import Any

from ocrgen.text import combining
from ocrgen.text.content import Content, Literal, Passage, Value
from ocrgen.text.phrasebook import Entry
from ocrgen.text.samplers.particulars import (
    EMBLEMS,
    currency_facts,
    key_of,
    labelled,
    product_code,
    telephone,
    trade_name,
)
from ocrgen.text.values import Date, Joined, Measure
from ocrgen.text.writer import Writer

_STRENGTHS: dict[str, tuple[int, ...]] = {
    "para": (250, 500),
    "ibu": (200, 400),
    "amox": (250, 500),
    "metf": (500, 850),
    "napr": (250, 500),
}
_STRENGTHS |= {"azit": (250, 500), "losa": (25, 50, 100), "omep": (10, 20, 40), "ator": (10, 20, 40)}
_DOSES = {"dose.s1": "tablets", "dose.s3": "tablets", "dose.s2": "capsules", "dose.s8": "capsules"}
_PACKED = ("pasta", "biscuits", "chocolate", "crisps", "jam", "mustard", "ketchup", "oats", "bread", "soy")
_TINNED = ("tomatoes", "tuna", "chickpeas", "jam", "honey", "coffee", "pears", "walnuts", "mustard")
_BOTTLED = ("drink.red", "drink.white", "drink.apple", "drink.lemonade", "grocery.oil", "grocery.vinegar")
_WEIGHED = ("cheese", "chicken", "mince", "sausages", "grapes", "apples", "walnuts", "tomatoes", "pears")
_LOTS = ("??####", "?#####", "?##?###", "######")


def _dated(writer: Writer, facts: dict[str, Any], field: str, path: str, style: str) -> Value:
    day = writer.day(2024, 2032)
    facts[f"{field}.value"] = day.isoformat()[: 7 if style == "expiry" else 10]
    return labelled(writer, path, Date(day, style))


def medicine_label(writer: Writer) -> Content:
    """Fields: name, strength, brand, maker, pack ("28 tablets"), prescription, warnings: list,
    pharmacy, address, phone, patient, barcode: str, digits, and as {key, value}: active, dose, lot,
    expiry, reference.

    Facts: "strength" in milligrams; "pack" and "dose.value", counts of tablets or capsules (absent in a
    language without a phrasebook); "expiry.value" (year and month); "barcode".
    """
    rng = writer.chance
    drug, dosage = writer.path("drug"), rng.pick(writer.in_split(_DOSES))
    form = _DOSES[dosage]
    facts: dict[str, Any] = {"strength": rng.pick(_STRENGTHS.get(key_of(drug), (5, 10)))}
    count, each = rng.pick((10, 12, 14, 16, 20, 24, 28, 30, 56, 60)), writer.count(1, 3)
    dose = writer.label(dosage, n=each)
    if isinstance(dose, Entry):
        facts |= {"pack": count, "dose.value": each}
    name = writer.phrase(drug)
    fields: dict[str, Value] = {
        "name": name,
        "strength": Measure(facts["strength"], "milligram"),
        "brand": writer.family_name(),
        "maker": writer.label("food_label.maker"),
        "pack": writer.label(f"medicine.{form}", n=count),
        "prescription": writer.label("medicine.prescription"),
        "active": labelled(writer, "medicine.active", name),
        "dose": labelled(writer, "medicine.dose", dose),
        "warnings": writer.picks("drug_warning", writer.count(2, 3)),
        "lot": labelled(writer, "medicine.lot", writer.code(rng.pick(_LOTS))),
        "expiry": _dated(writer, facts, "expiry", "medicine.expiry", "expiry"),
        "reference": labelled(writer, "invoice.reference", writer.code("%######")),
        "pharmacy": combining.shop(writer, "sign_shop.pharmacy"),
        "address": writer.address(),
        "phone": telephone(writer),
        "patient": writer.label("medicine.patient"),
    }
    return Content(fields | product_code(writer, facts), "pharmacy", facts)


def _nutrients(writer: Writer, facts: dict[str, Any]) -> list[Value]:
    draw = writer.chance.uniform
    fat, carbs, protein = (round(draw(0.5, most), 1) for most in (26, 55, 13))
    grams = {"fat": fat, "carbs": carbs, "sugar": round(carbs * draw(0.05, 0.7), 1)}
    grams |= {"fibre": round(draw(0.3, 4), 1), "protein": protein, "salt": round(draw(0.1, 1.9), 1)}
    values = {"energy": Measure(round(9 * fat + 4 * (carbs + protein)), "kilocalorie")}
    values |= {key: Measure(amount, "gram", 1) for key, amount in grams.items()}
    facts |= {f"nutrients.{at}.value": measure.value for at, measure in enumerate(values.values())}
    return [labelled(writer, f"food_label.{key}", measure) for key, measure in values.items()]


def _food(writer: Writer, path: str, unit: str, amounts: tuple[int, ...]) -> Content:
    rng = writer.chance
    facts: dict[str, Any] = {"net.value": rng.pick(amounts)}
    name = writer.phrase(path)
    fields: dict[str, Value] = {
        "brand": trade_name(writer),
        "name": name,
        "emblem": rng.pick(EMBLEMS),
        "slogan": writer.phrase(f"slogan.{rng.pick(('s4', 's4', 's10', 's12'))}"),
        "ingredients": labelled(
            writer, "food_label.ingredients", Joined(writer.picks("ingredient", writer.count(4, 7)), None)
        ),
        "nutrition": writer.label("food_label.nutrition"),
        "per": writer.label("food_label.per"),
        "nutrients": _nutrients(writer, facts),
        "notes": Passage(writer.picks("food_note", 2)),
        "net": labelled(
            writer,
            "food_label.net_weight" if unit == "gram" else "table.quantity",
            Measure(facts["net.value"], unit),
        ),
        "expiry": _dated(writer, facts, "expiry", "food_label.best_before", "numeric"),
        "lot": labelled(writer, "medicine.lot", writer.code(rng.pick(_LOTS))),
        "origin": writer.label("food_label.made_in"),
        "maker": writer.label("food_label.maker"),
        "town": writer.hometown(),
        "address": writer.address(),
    }
    return Content(fields | product_code(writer, facts), rng.pick(("shop", "home")), facts)


def food_label(writer: Writer) -> Content:
    """Fields: brand, name, emblem, slogan, nutrition (a heading), per ("Per 100 g"), notes (a passage),
    origin, maker, town, address, barcode: str, digits, nutrients: list of {key, value}, and as
    {key, value}: ingredients, net, expiry, lot.

    Facts: "net.value" in grams; "nutrients.N.value", the first in kilocalories and the others in grams;
    "expiry.value"; "barcode".
    """
    return _food(
        writer, f"grocery.{writer.chance.pick(_PACKED)}", "gram", (100, 150, 200, 250, 375, 500, 750)
    )


def tin_label(writer: Writer) -> Content:
    """As `food_label`, for what comes in a tin or a jar."""
    return _food(writer, f"grocery.{writer.chance.pick(_TINNED)}", "gram", (185, 227, 340, 400, 425, 800))


def bottle_label(writer: Writer) -> Content:
    """As `food_label`, with "net.value" in millilitres."""
    return _food(writer, writer.chance.pick(_BOTTLED), "milliliter", (250, 330, 375, 500, 700, 750))


def shipping_label(writer: Writer) -> Content:
    """Fields: carrier, service, postage, parcel, depot (a code), handling: list of {instruction, icon},
    sender and recipient: {key, name, firm, address}, barcode: str, and as {key, value}: tracking, weight,
    date, reference.

    Facts: "weight.value" in grams, "date.value", "barcode" (the tracking number).
    """
    rng = writer.chance
    grams = 100 * writer.count(2, 240)
    tracking = writer.characters(rng.pick(("??#########??", "?%##########", "??%###########")))
    facts: dict[str, Any] = {"weight.value": grams, "barcode": tracking}
    handling = {"fragile": "goblet", "dry": "umbrella", "up": "up", "care": "heart"}
    fields: dict[str, Value] = {
        "carrier": writer.firm(),
        "service": writer.label("shipping.express"),
        "postage": writer.label("shipping.postage"),
        "parcel": writer.label("shipping.parcel", number=writer.count(1, 9)),
        "depot": writer.code(rng.pick(("??#", "?%#", "???"))),
        "handling": [
            {"instruction": writer.phrase(f"shipping.{key}"), "icon": handling[key]}
            for key in rng.sample(list(handling), 3)
        ],
        "tracking": labelled(writer, "shipping.tracking", Literal(tracking)),
        "weight": labelled(writer, "shipping.weight", Measure(grams / 1000, "kilogram", 1)),
        "date": _dated(writer, facts, "date", "shipping.date", "numeric"),
        "reference": labelled(writer, "invoice.reference", writer.code()),
        "barcode": tracking,
    }
    for party, path in (("sender", "shipping.from"), ("recipient", "shipping.to")):
        fields[party] = {
            "key": writer.label(path),
            "name": writer.person(),
            "firm": writer.maybe(0.6, writer.firm),
            "address": writer.address(),
        }
    return Content(fields, rng.pick(("shop", "office", "home")), facts)


def _tag(writer: Writer, path: str, price: int, facts: dict[str, Any], more: dict[str, Value]) -> Content:
    facts |= currency_facts(writer) | {"price.value": price}
    fields: dict[str, Value] = {
        "store": trade_name(writer),
        "brand": trade_name(writer),
        "name": combining.product(writer, path, branded=0),
        "emblem": writer.chance.pick(EMBLEMS),
        "price": labelled(writer, "receipt.price", writer.money(price)),
        "article": labelled(writer, "receipt.item", writer.code()),
        "origin": writer.label("food_label.made_in"),
        "offer": writer.maybe(0.4, lambda: writer.phrase("sign_offer.sale")),
    }
    return Content(fields | more | product_code(writer, facts), "shop", facts)


def price_tag(writer: Writer) -> Content:
    """Fields: store, brand, name, emblem, origin, offer (or None), barcode: str, digits, and as
    {key, value}: price, article.

    Facts: "price.value" in minor units, "currency" and its "decimals", "barcode".
    """
    group, low, high = writer.chance.pick((("goods", 2, 60), ("grocery", 0.7, 12)))
    return _tag(writer, writer.path(group), writer.amount(low, high), {}, {})


def garment_tag(writer: Writer) -> Content:
    """As `price_tag`, for something to wear."""
    key = writer.chance.pick(("socks", "scarf", "shirt", "jeans", "gloves", "backpack", "umbrella"))
    return _tag(writer, f"goods.{key}", writer.amount(8, 120), {}, {})


def scale_label(writer: Writer) -> Content:
    """As `price_tag`, with more {key, value} fields: net, rate (for a kilogram), packed, expiry.

    More facts: "net.value" in grams, "rate.value" in minor units, "packed.value", "expiry.value".
    """
    grams, rate, day = writer.count(120, 990), writer.amount(3, 30), writer.day()
    last = day + datetime.timedelta(writer.count(3, 14))
    facts = {"net.value": grams, "rate.value": rate}
    days = {"packed.value": day.isoformat(), "expiry.value": last.isoformat()}
    more: dict[str, Value] = {
        "net": labelled(writer, "food_label.net_weight", Measure(grams, "gram")),
        "rate": {
            "key": writer.label("food_label.per", weight=Measure(1, "kilogram")),
            "value": writer.money(rate),
        },
        "packed": labelled(writer, "receipt.date", Date(day, "numeric")),
        "expiry": labelled(writer, "food_label.best_before", Date(last, "numeric")),
    }
    path = f"grocery.{writer.chance.pick(_WEIGHED)}"
    return _tag(writer, path, writer.rounded(rate * grams / 1000), {**facts, **days}, more)


SAMPLERS = {
    sampler.__name__: sampler
    for sampler in (
        *(medicine_label, food_label, tin_label, bottle_label),
        *(shipping_label, price_tag, garment_tag, scale_label),
    )
}
