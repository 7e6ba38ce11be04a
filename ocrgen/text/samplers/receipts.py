"""The content of receipts."""

from typing import NamedTuple

from ocrgen.text import combining
from ocrgen.text.content import Content, Literal, Phrase, Value
from ocrgen.text.samplers.particulars import currency_facts, telephone
from ocrgen.text.values import Date, Joined, Measure, Number, Percent, Time
from ocrgen.text.writer import Writer


class _Trade(NamedTuple):
    sign: str
    setting: str
    shelves: tuple[tuple[str, float, float], ...]  # a group, and its prices in dollars
    most_items: int
    coded: float  # how often its items have codes


_CAFE = (("drink", 2, 7), ("drink", 2, 7), ("main", 8, 26), ("starter", 4, 11), ("dessert", 3, 9))
_TRADES = (
    _Trade("cafe", "cafe", _CAFE, 7, 0.15),
    _Trade("supermarket", "shop", (("grocery", 0.6, 12),), 12, 0.5),
    _Trade("hardware", "shop", (("goods", 1, 60),), 8, 0.8),
    _Trade("pharmacy", "pharmacy", (("drug", 2, 35),), 5, 0.6),
)
_ITEM_CODES = (
    "%############",
    "%############",
    "%#######",
    "#####",
    "??-####",
    "?###",
    "??#####",
    "??#??#?",
    "???-???",
)
_SERIALS = ("######", "########", "??########", "?-######", "####-####-##", "??##/#####", "00####")
_TAX_IDS = (
    "00##########",
    "??#########",
    "##-#######",
    "###.###.###",
    "?########",
    "######-?",
    "??#######-?",
)
_QUANTITIES = (1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 5, 6, 10, 12)
_TAX_BANDS = ((), (), ("?",), ("?", "?"), ("??",), ("??", "??"))  # the letters that say how an item is taxed
_HEADINGS = {
    "item": ("receipt.item", "invoice.description"),
    "amount": ("receipt.amount", "receipt.amount", "receipt.total"),
}
_STRENGTHS = (5, 10, 20, 50, 100, 200, 250, 400, 500)
_CARDS = ("VISA", "MASTERCARD", "DEBIT", "AMEX")


class _Row(NamedTuple):
    key: Phrase
    value: Phrase | int  # a whole number is an amount in minor units


def receipt(writer: Writer) -> Content:
    """A café's, supermarket's, hardware store's or pharmacy's receipt.

    Fields: store, address, phone (or None), title (or None), meta: list of {key, value},
    columns: {item, qty, price, amount}, items: list of {name, code (or None),
    band (a tax code, or None), qty, price, amount},
    sums: list of {key, value} (the subtotal, then any discount, service charge and tax),
    total: {key, value}, payment: list of {key, value}, count, currency, footer,
    barcode: str (an EAN-13).

    Facts: "currency" and its "decimals"; "items.N.qty"; and, in minor units, "items.N.price",
    "items.N.amount", "sums.N.value" (a discount is negative), "total.value" and, where it is money,
    "payment.N.value". The items add up to the subtotal, and the sums to the total.
    """
    rng = writer.chance
    trade = rng.pick(_TRADES)
    symbols = rng.pick((0, 0, 1, 1, 2))  # on no amount, from the total on, or on all
    by_code, code_gap = rng.happens(0.5), rng.pick(("", "", " "))  # many tills cannot print the symbol
    facts = currency_facts(writer)

    def money(path: str, minor: int, symbol: bool) -> Phrase:
        facts[path] = minor
        if symbol and by_code and minor >= 0:
            return Joined((Literal(writer.currency), writer.money(minor, False)), code_gap)
        return writer.money(minor, symbol)

    def heading(name: str) -> Phrase:
        label = writer.label(rng.pick(_HEADINGS.get(name) or [f"receipt.{name}"]))
        bracketed = name in ("price", "amount", "total") and by_code and (name != "total" or not symbols)
        return Joined((label, Literal(f"({writer.currency})")), code_gap) if bracketed else label

    def pair(path: str, row: _Row, symbol: bool) -> Value:
        value = money(f"{path}.value", row.value, symbol) if isinstance(row.value, int) else row.value
        return {"key": row.key, "value": value}

    def pairs(path: str, rows: list[_Row], symbol: bool) -> Value:
        return [pair(f"{path}.{at}", row, symbol) for at, row in enumerate(rows)]

    code_shape = rng.pick(_ITEM_CODES) if rng.happens(trade.coded) else ""
    bands = [writer.characters(shape) for shape in rng.pick(_TAX_BANDS)]
    items: list[Value] = []
    subtotal = 0
    for at, (name, price) in enumerate(_purchases(writer, trade)):
        quantity = rng.pick(_QUANTITIES if trade.setting == "shop" else _QUANTITIES[:10])
        facts[f"items.{at}.qty"] = quantity
        subtotal += quantity * price
        items.append(
            {
                "name": name,
                "code": writer.code(code_shape) if code_shape else None,
                "band": Literal(rng.pick(bands)) if bands else None,
                "qty": Number(quantity),
                "price": money(f"items.{at}.price", price, symbols > 1),
                "amount": money(f"items.{at}.amount", quantity * price, symbols > 1),
            }
        )
    sums = _sums(writer, trade, subtotal)
    count = sum(facts[f"items.{at}.qty"] for at in range(len(items)))
    total = sum(row.value for row in sums if isinstance(row.value, int))
    titles = (
        "receipt.receipt",
        "receipt.receipt",
        "receipt.copy",
        "invoice.invoice",
        f"sign_shop.{trade.sign}",
    )
    fields: dict[str, Value] = {
        "store": combining.shop(writer, f"sign_shop.{trade.sign}") if rng.happens(0.5) else writer.firm(),
        "address": writer.address(),
        "phone": writer.maybe(0.85, lambda: telephone(writer)),
        "title": writer.maybe(0.8, lambda: writer.label(rng.pick(titles))),
        "meta": pairs("meta", _meta(writer, trade), False),
        "columns": {name: heading(name) for name in ("item", "qty", "price", "amount")},
        "items": items,
        "count": writer.label("receipt.items", n=count),
        "currency": Literal(writer.currency),
        "sums": pairs("sums", sums, symbols > 1),
        "total": pair("total", _Row(heading("total"), total), symbols > 0),
        "payment": pairs("payment", _payment(writer, total), symbols > 0),
        "footer": writer.pick("receipt_footer"),
        "barcode": writer.barcode(),
    }
    return Content(fields, trade.setting, facts)


def _purchases(writer: Writer, trade: _Trade) -> list[tuple[Phrase, int]]:
    rng = writer.chance
    purchases = []
    for _ in range(rng.integer(2, trade.most_items)):
        group, low, high = rng.pick(trade.shelves)
        path = writer.path(group)
        if group in ("grocery", "goods"):
            name = combining.product(writer, path)
        else:
            name = combining.dish(writer, path) if rng.happens(0.5) else writer.phrase(path)
        if writer.corpus is None and group == "drug":
            name = Joined((name, Measure(rng.pick(_STRENGTHS), "milligram")))
        elif writer.corpus is None and group == "grocery" and rng.happens(0.2):
            name = Joined((name, writer.weight(100, 2000)))
        purchases.append((name, writer.amount(low, high)))
    return purchases


def _meta(writer: Writer, trade: _Trade) -> list[_Row]:
    rng = writer.chance
    day = Date(writer.day(), rng.pick(("numeric", "numeric", "short", "medium")))
    time = Time(rng.integer(7 * 3600, 23 * 3600), seconds=rng.happens(0.5), local=rng.happens(0.4))
    rows = [("receipt.tax_id", writer.code(rng.pick(_TAX_IDS)))] if rng.happens(0.6) else []
    number = rng.pick(("receipt.receipt", "receipt.order", "invoice.number", "invoice.reference"))
    rows.append((number, writer.code(rng.pick(_SERIALS))))
    if rng.happens(0.5):
        rows.append(("receipt.date", Joined((day, time))))
    else:
        rows += [("receipt.date", day), ("receipt.time", time)]
    extras = [("receipt.cashier", writer.given_name), ("receipt.till", lambda: writer.code("0#%"))]
    if trade.setting == "cafe":
        extras = [("receipt.server", writer.given_name), ("receipt.table", lambda: writer.number(1, 40))]
        extras.append(("receipt.guests", lambda: writer.number(1, 6)))
    rows += [(path, make()) for path, make in extras if rng.happens(0.65)]
    return [_Row(writer.label(path), value) for path, value in rows]


def _sums(writer: Writer, trade: _Trade, subtotal: int) -> list[_Row]:
    rng = writer.chance
    rows = [_Row(writer.label("receipt.subtotal"), subtotal)]
    running = subtotal
    for path, probability, rates in (
        ("receipt.discount", 0.25, (-5, -10, -15, -20)),
        ("receipt.service", 0.35 * (trade.setting == "cafe"), (5, 10, 12)),
        ("receipt.tax", 0.85, (writer.tax_rate(),)),
    ):
        rate = rng.pick(rates)
        if rng.happens(probability) and (amount := writer.rounded(running * rate / 100)):
            key = writer.label(path)
            rows.append(_Row(Joined((key, Percent(abs(rate)))) if rng.happens(0.65) else key, amount))
            running += amount
        elif rng.happens(0.25):  # many tills print every line, used or not
            rows.append(_Row(writer.label(path), 0))
    return rows


def _payment(writer: Writer, total: int) -> list[_Row]:
    rng = writer.chance
    if rng.happens(0.55):
        note = 10 ** (len(str(total)) - 1) * rng.pick((1, 1, 2, 5, 10))
        cash = total if rng.happens(0.15) else -(-total // note) * note
        rows = [_Row(writer.label("receipt.cash"), cash), _Row(writer.label("receipt.change"), cash - total)]
    else:
        # After Latin letters, the stars and digits keep their order on a right-to-left line too.
        masks = ("****####", "XXXX####", "********####")
        card = Literal(f"{rng.pick(_CARDS)} {writer.characters(rng.pick(masks))}")
        rows = [_Row(writer.label("receipt.paid"), total), _Row(writer.label("receipt.card"), card)]
        if rng.happens(0.7):
            rows.append(_Row(writer.label("receipt.auth"), writer.code(rng.pick(("######", "?#?###")))))
    if rng.happens(0.2):
        rows.append(_Row(writer.label("receipt.points"), writer.number(5, 4000)))
    return rows


SAMPLERS = {"receipt": receipt}
