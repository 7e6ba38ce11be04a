"""The content of business letters and invoices."""

import datetime

from ocrgen.text.content import Cell, Content, Passage, Table, Value
from ocrgen.text.samplers.particulars import telephone
from ocrgen.text.samplers.tables import priced_rows, products
from ocrgen.text.values import Date, Joined, Percent
from ocrgen.text.writer import Writer


def letter(writer: Writer) -> Content:
    """Fields: firm, sender and recipient: lists of lines, date, subject, greeting, paragraphs: list of
    Passage, closing, signature, signer, enclosure, imprint: list of lists of lines.
    """
    rng, signer = writer.chance, writer.person()
    fields: dict[str, Value] = {
        "date": Joined((writer.hometown(), writer.date("long")), None),
        "subject": Joined((writer.label("letter.subject"), writer.pick("service")), ": "),
        "greeting": writer.label(rng.pick(("letter.dear", "letter.dear_customer"))),
        "paragraphs": [writer.paragraph("business", size) for size in rng.sample((4, 5, 6), 3)],
        "closing": writer.label(rng.pick(("letter.sincerely", "letter.regards"))),
        "signature": signer,
        "signer": signer,
        "enclosure": Joined((writer.label("letter.enclosure"), writer.pick("form_title")), ": "),
    }
    return Content(_stationery(writer) | fields, "office")


def invoice(writer: Writer) -> Content:
    """Fields: firm, sender, recipient and imprint as in `letter`; title, bill_to, meta: list of {key, value},
    cells: Table (the items, then subtotal, any discount, tax and total), notes: {key, value: Passage}, stamp.
    """
    rng, issued = writer.chance, writer.day()
    group, low, high, most = rng.pick((("service", 30, 600, 8), ("goods", 2, 60, 40)))
    names = products(writer, group, writer.count(5, 9))
    items = [(name, writer.count(1, most), writer.amount(low, high)) for name in names]
    rows, total = priced_rows(writer, items)
    sums = [(writer.label("receipt.subtotal"), total)]
    for path, rate in (("discount", rng.pick((0, 0, -5, -10))), ("tax", writer.tax_rate())):
        if amount := writer.rounded(total * rate / 100):
            sums.append((Joined((writer.label(f"receipt.{path}"), Percent(abs(rate)))), amount))
            total += amount
    rows += [[Cell(key, columns=3), writer.money(amount, False)] for key, amount in sums]
    rows.append([Cell(writer.label("invoice.balance"), columns=3), writer.money(total)])
    style = rng.pick(("numeric", "medium"))
    meta = {
        "number": writer.code(rng.pick(("??-#####", "######", "?####/##"))),
        "issued": Date(issued, style),
        "due": Date(issued + datetime.timedelta(rng.pick((14, 30, 60))), style),
    }
    fitting = writer.in_split(f"business.s{at}" for at in (2, 3, 5, 8, 9, 10, 12, 13, 17, 18))
    notes = [writer.phrase(path) for path in rng.sample(fitting, 2)]
    fields: dict[str, Value] = {
        "title": writer.label("invoice.invoice"),
        "bill_to": writer.label("invoice.bill_to"),
        "meta": [{"key": writer.label(f"invoice.{key}"), "value": value} for key, value in meta.items()],
        "cells": Table(rows),
        "notes": {"key": writer.label("invoice.notes"), "value": Passage(notes)},
        "stamp": writer.label(rng.pick(("stamp.paid", "stamp.received", "stamp.copy"))),
    }
    return Content(_stationery(writer) | fields, "office")


def _stationery(writer: Writer) -> dict[str, Value]:
    phone = telephone(writer)
    return {
        "firm": writer.firm(),
        "sender": [writer.address(), phone, writer.email()],
        "recipient": [writer.person(), writer.firm(), writer.address()],
        "imprint": [
            [writer.person(), writer.url()],
            [writer.label("invoice.account"), writer.code("??## #### #### ####")],
            [writer.label("receipt.tax_id"), writer.code("??#########")],
        ],
    }


SAMPLERS = {"letter": letter, "invoice": invoice}
