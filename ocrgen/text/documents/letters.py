"""Business papers as documents: a letter, an invoice, and a filled-in memorandum."""

from collections.abc import Mapping
from typing import Any

from ocrgen.text.content import Literal, Phrase
from ocrgen.text.documents.author import Author
from ocrgen.text.documents.model import Gap, Node, Row, Tabular, Text
from ocrgen.text.samplers import correspondence
from ocrgen.text.values import Joined


def _lines(phrases: list[Phrase], role: str = "address", look: str = "text", align: str = "") -> list[Node]:
    return [Text([one], role, look=look, align=align) for one in phrases]


def _letterhead(author: Author, fields: Mapping[str, Any]) -> list[Node]:
    rng, firm = author.rng, Text([fields["firm"]], "title", level=1, look="title")
    rule = Gap(1.2, rng.pick(("", "thin", "thick")))
    if rng.happens(0.5):
        return [
            firm._replace(align="center"),
            *_lines(fields["sender"][:2], "header", "small", "center"),
            rule,
        ]
    return [Row([[firm._replace(align="start")], _lines(fields["sender"], "header", "small", "end")]), rule]


def letter(author: Author) -> list[Node]:
    rng, fields = author.rng, dict[str, Any](correspondence.letter(author.writer).fields)
    return [
        *_letterhead(author, fields),
        Gap(rng.uniform(0.5, 2.5)),
        *_lines(fields["recipient"]),
        Text([fields["date"]], "text", align=rng.pick(("start", "end"))),
        Text([fields["subject"]], "heading", level=4),
        Gap(1),
        Text([fields["greeting"]]),
        *(Text(one.sentences) for one in fields["paragraphs"][: rng.integer(2, 3)]),
        Text([fields["closing"]]),
        Text([fields["signature"]], "signature"),
        *_lines([fields["signer"], fields["enclosure"]][: rng.integer(1, 2)], "text"),
    ]


def invoice(author: Author) -> list[Node]:
    fields = dict[str, Any](correspondence.invoice(author.writer).fields)
    details = [
        Row([_lines([one["key"]], "text", "strong"), _lines([one["value"]], "text", align="end")])
        for one in fields["meta"]
    ]
    return [
        *_letterhead(author, fields),
        Text([fields["title"]], "heading", level=2, look="h1"),
        Row([[*_lines([fields["bill_to"]], "text", "strong"), *_lines(fields["recipient"])], details]),
        Gap(1.5),
        Tabular(fields["cells"]),
        Text([fields["notes"]["key"]], "heading", level=4),
        Text(fields["notes"]["value"].sentences),
        Gap(3, "thin"),
        Row([_lines(column, "footer", "small") for column in fields["imprint"]]),
    ]


def memorandum(author: Author) -> list[Node]:
    rng, writer = author.rng, author.writer
    answers = {
        "form.name": writer.person,
        "form.contact": writer.person,
        "form.employer": writer.firm,
        "form.date": writer.date,
        "form.start": writer.date,
        "form.end": writer.date,
        "form.city": writer.town,
        "form.phone": writer.phone,
        "form.amount": writer.price,
        "form.country": writer.country,
        "form.account": writer.code,
        "invoice.reference": writer.code,
        "form.postcode": writer.postcode,
        "letter.subject": author.words,
        "form.comments": author.words,
        "table.quantity": writer.number,
    }
    paths = rng.sample(list(answers), len(answers))
    look, rule, apart = (
        rng.pick(("key", "key", "strong", "text")),
        rng.pick(("thin", "thin", "")),
        rng.uniform(0.3, 1.2),
    )

    def entries(count: int) -> list[Node]:
        rows: list[Node] = []
        for across in (rng.pick((1, 1, 2)) for _ in range(count) if len(paths) > 1):
            cells: list[list[Node]] = []
            for path in (paths.pop() for _ in range(across)):
                key = Text([Joined((writer.label(path), Literal(":")), "")], "text", look=look)
                cells += [key], [Text([answers[path]()], "text"), Gap(0.05, rule)]
            rows += Row(cells, (1, 3) if across == 1 else ()), Gap(apart)
        return rows

    nodes = [
        Text([writer.pick("form_title")], "title", level=1, look="title"),
        Gap(1.5),
        *entries(rng.integer(3, 6)),
    ]
    for _ in range(rng.integer(2, 3)):
        nodes += (
            Gap(1, rng.pick(("", "thin", "thick"))),
            Text([author.words()], "heading", level=6, look="key"),
            Gap(0.5),
        )
        part = rng.integer(0, 3)
        nodes += (
            entries(3)
            if part == 0
            else [author.table(5, 5)]
            if part == 1
            else [author.paragraph(rng.integer(2, 4))]
        )
    return nodes
