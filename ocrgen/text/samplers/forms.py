"""The content of forms: their questions and answers."""

from collections.abc import Callable

from ocrgen.text import phrasebook
from ocrgen.text.content import Content, Literal, Phrase, Value
from ocrgen.text.writer import Writer

_ANSWERS: dict[str, Callable[[Writer], Phrase]] = {
    "name": Writer.person,
    "given": Writer.given_name,
    "family": Writer.family_name,
    "birth": lambda writer: writer.date("numeric", 1945, 2005),
    "birthplace": Writer.town,
    "address": Writer.address,
    "city": Writer.hometown,
    "postcode": Writer.postcode,
    "country": Writer.country,
    "phone": Writer.phone,
    "mobile": Writer.phone,
    "email": Writer.email,
    "occupation": lambda writer: writer.pick("occupation"),
    "employer": Writer.firm,
    "amount": lambda writer: writer.price(20, 900),
    "passport": lambda writer: writer.code("?########"),
    "account": lambda writer: writer.code("??##########"),
    "member": Writer.code,
    "contact": Writer.person,
    "start": lambda writer: writer.date("numeric", 2020, 2023),
    "end": lambda writer: writer.date("numeric", 2024, 2026),
    "income": lambda writer: writer.price(900, 7000),
}
# A form's title, its setting, and the rows that it has besides a name and an address.
_PURPOSES = (
    ("h1", "office", ("birth birthplace", "occupation employer", "income start")),
    ("h2", "pharmacy", ("birth member", "contact mobile", "occupation employer")),
    ("h3", "station", ("birth birthplace", "passport country", "occupation amount")),
    ("h4", "home", ("birth occupation", "member start", "account amount")),
    ("h5", "office", ("employer occupation", "start end", "account amount")),
    ("h6", "home", ("birth birthplace", "city postcode", "start member")),
    ("h7", "cafe", ("passport country", "birth birthplace", "start end")),
    ("h8", "office", ("employer occupation", "start end", "contact mobile")),
)
_SHORT_OPTIONS = ("receipt.cash", "receipt.card", "form.email", "shipping.express", "stamp.urgent")
_BLANK = 0.07  # the share of questions that were left unanswered


def form(writer: Writer) -> Content:
    """Fields: firm, title, code, instruction, rows: list of lists of one or two {key, value or None},
    tick (an instruction), options: list of {key, value: an X or None}, declaration, signed: list of
    {key, value} (date and signature), office, clerk: list of {key, value}, and stamp.
    """
    rng = writer.chance
    title, setting, own_rows = rng.pick(_PURPOSES)
    layout = (
        rng.pick(("name", "given family")),
        "address",
        *own_rows,
        rng.pick(("phone email", "email")),
    )
    rows = [[_question(writer, name) for name in row.split()] for row in layout]
    *statements, declaration = writer.in_split(phrasebook.paths("form_option"))
    paths = rng.sample([*statements, *_SHORT_OPTIONS], writer.count(3, 4))
    signature = rows[0][-1]["value"] or writer.family_name()
    fields: dict[str, Value] = {
        "firm": writer.firm(),
        "title": writer.label(f"form_title.{title}"),
        "code": writer.code(rng.pick(("??-###", "?##/##", "???-##"))),
        "instruction": writer.label("form.clearly"),
        "rows": rows,
        "tick": writer.label("form.tick"),
        "options": [
            {"key": writer.phrase(path), "value": writer.maybe(0.5, lambda: Literal("X"))} for path in paths
        ],
        "declaration": writer.phrase(declaration),
        "signed": [
            {"key": writer.label("form.date"), "value": writer.date("numeric", 2020, 2026)},
            {"key": writer.label("form.signature"), "value": signature},
        ],
        "office": writer.label("form.office"),
        "clerk": [
            {"key": writer.label("invoice.reference"), "value": writer.code()},
            {"key": writer.label("table.name"), "value": writer.family_name()},
        ],
        "stamp": writer.label(rng.pick(("stamp.approved", "stamp.received", "stamp.copy", "stamp.urgent"))),
    }
    return Content(fields, setting)


def _question(writer: Writer, name: str) -> dict[str, Phrase | None]:
    answer = writer.maybe(1 - _BLANK, lambda: _ANSWERS[name](writer))
    return {"key": writer.label(f"form.{name}"), "value": answer}


SAMPLERS = {"form": form}
