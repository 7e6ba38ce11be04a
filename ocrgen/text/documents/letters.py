"""Business papers as documents: a letter, an invoice, and a filled-in memorandum."""

from collections.abc import Callable, Mapping
from typing import Any

from ocrgen.text.content import Literal, Phrase
from ocrgen.text.documents.author import Author
from ocrgen.text.documents.model import Gap, Node, Panel, Row, Tabular, Text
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
        *(author.paragraph(rng.integer(2, 4)) for _ in range(rng.integer(0, 2))),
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
    look, is_ruled, apart = (
        rng.pick(("key", "key", "strong", "text")),
        rng.happens(0.6),
        rng.uniform(0.3, 1.3),
    )
    typed = "ruled" if is_ruled else "answer"

    def entries(count: int) -> list[Node]:
        rows: list[Node] = []
        for across in (rng.pick((1, 1, 2)) for _ in range(count) if len(paths) > 1):
            cells: list[list[Node]] = []
            for path in (paths.pop() for _ in range(across)):
                key = Text([Joined((writer.label(path), Literal(":")), "")], "text", look=look)
                answer = Text([answers[path]()], "text", look=typed)
                cells += [key], [answer] if rng.happens(0.85) else [Gap(1), Gap(0.1, "thin" * is_ruled)]
            rows += Row(cells, (1, 2.5) if across == 1 else ()), Gap(apart)
        return rows

    def notice() -> Node:
        text = author.paragraph(rng.integer(2, 3), look=rng.pick(("key", "key", "small", "strong")))
        return Panel([text]) if rng.happens(0.5) else text

    firm = {"firm": writer.firm(), "sender": [writer.address(), writer.phone(), writer.email()]}
    nodes = _letterhead(author, firm) if rng.happens(0.5) else []
    title = Text([writer.pick("form_title")], "heading", level=2, look="form", align="center")
    nodes += title, Gap(1.5), *entries(rng.integer(3, 6))
    parts: list[Callable[[], list[Node]]] = [
        lambda: entries(3),
        lambda: [author.table(6, 7)],
        lambda: [author.paragraph(rng.integer(2, 5), look=typed)],
        lambda: [notice()],
    ]
    for part in [*rng.sample(parts, 4), rng.pick(parts[1:])][: rng.integer(3, 5)]:
        heading = Text([author.words()], "heading", level=6, look="section")
        nodes += Gap(1, rng.pick(("", "thin", "thick"))), heading, Gap(0.5), *part()
    return nodes
