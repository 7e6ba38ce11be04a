"""Details that signs, menus, posters, cards and labels share."""

from typing import Any

from ocrgen.text import combining
from ocrgen.text.content import Literal, Phrase, Value
from ocrgen.text.values import Joined
from ocrgen.text.writer import Writer

EMBLEMS = ("leaf", "crown", "sun", "flower", "wheat", "peaks", "tree", "boat", "bell", "fish")


def icons(table: str) -> dict[str, str]:
    """The pictogram of each key, from "pictogram: key key; pictogram: key"."""
    rows = (row.split(":") for row in table.split(";"))
    return {key: icon.strip() for icon, keys in rows for key in keys.split()}


def key_of(path: str) -> str:
    return path.partition(".")[2]


def labelled(writer: Writer, path: str, value: Phrase) -> Value:
    return {"key": writer.label(path), "value": value}


def currency_facts(writer: Writer) -> dict[str, Any]:
    return {"currency": writer.currency, "decimals": writer.decimals}


def trade_name(writer: Writer) -> Phrase:
    """A business's name, as on its shop sign."""
    if writer.corpus is not None:
        return writer.pick("brand")
    if writer.chance.happens(0.5):
        return combining.brand(writer)
    return writer.chance.pick((writer.firm, writer.firm, writer.person, writer.hometown))()


def place_name(writer: Writer) -> Phrase:
    return writer.town() if writer.corpus is None else writer.pick("brand")


def home_name(writer: Writer) -> Phrase:
    """Like `place_name`, for the town where the scene is."""
    return writer.hometown() if writer.corpus is None else writer.pick("brand")


def in_town(writer: Writer, path: str) -> Phrase:
    """An entry with its town, such as "Library, Oxford"."""
    return (
        Joined((writer.label(path), writer.hometown()), None)
        if writer.corpus is None
        else writer.phrase(path)
    )


def telephone(writer: Writer) -> Phrase:
    return Joined((writer.label("receipt.phone"), writer.phone()))


def contact(writer: Writer) -> Phrase:
    return writer.chance.pick((writer.url, lambda: telephone(writer)))()


def web_code(writer: Writer) -> dict[str, Value]:
    """Fields: url, and qr, a str that leads to it."""
    url = writer.url()
    assert isinstance(url, Literal)
    return {"url": url, "qr": f"https://{url.text}"}


def product_code(writer: Writer, facts: dict[str, Any]) -> dict[str, Value]:
    """Fields: barcode (a str, which is a fact too), and digits, which are printed under it."""
    facts["barcode"] = code = writer.barcode()
    return {"barcode": code, "digits": Literal(code)}
