"""A grammar of plausible, but not true, mathematics, and the pages that carry it.

The LaTeX has one spelling for each picture: every index and argument is in braces, operators have a space on
each side, and brackets are `\\left` and `\\right` only round tall things.
"""

import re
from collections.abc import Callable

from ocrgen.core.seeds import Rng
from ocrgen.text.content import Content, Value
from ocrgen.text.values import Number
from ocrgen.text.writer import Writer

_GREEK = ("alpha", "beta", "gamma", "delta", "lambda", "mu", "sigma", "omega", "rho", "tau", "pi")
_VARIABLES = ("x", "x", "x", "x", "t", "y", "z", "u", "r", "s", r"\theta")
_FUNCTIONS = ("sin", "cos", "tan", "ln", "log", "exp", "sinh", "cosh")
_RELATIONS = ("=", "=", "=", "=", "=", r"\leq", r"\geq", "<", ">", r"\approx", r"\neq")
_TALL = re.compile(r"\\(frac|sum|prod|int)")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")


def _product(*factors: str) -> str:
    text = ""
    for factor in factors:
        text += f" {factor}" if _ENDS_IN_COMMAND.search(text) and factor[:1].isalnum() else factor
    return text


def _fraction(above: str, below: str) -> str:
    return rf"\frac{{{above}}}{{{below}}}"


def _bracketed(inner: str) -> str:
    return rf"\left({inner}\right)" if _TALL.search(inner) else f"({inner})"


class Grammar:
    """Formulas in one variable and one index."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._pick = rng.pick
        self._x = rng.pick(_VARIABLES)
        self._n = rng.pick("nnkij")

    def formula(self) -> str:
        """A line of a textbook."""
        rules = (self._equation, self._definition, self._series, self._integral, self._limit)
        return self._one(*rules, *rules, self._derivative, self._matrix, self._cases, self._vectors)

    def exercise(self) -> str:
        """A short problem of school algebra."""
        return self._one(
            lambda: f"{self._polynomial(2)} = 0",
            lambda: f"{self._polynomial(1)} {self._pick(_RELATIONS[:9])} {self._polynomial(1)}",
            lambda: f"{self._ratio()} {self._operator()} {self._ratio()} =",
            lambda: f"({self._polynomial(1)})({self._polynomial(1)}) =",
            lambda: f"{_fraction(self._polynomial(1), self._number())} = {self._number()}",
            lambda: rf"\sqrt{{{self._polynomial(1)}}} = {self._number()}",
            lambda: f"{self._number()}^{{{self._polynomial(1)}}} = {self._rng.integer(8, 256)}",
        )

    def inline(self) -> str:
        """A symbol, or a short relation, as it stands within a sentence."""
        return self._one(
            lambda: self._x,
            lambda: "\\" + self._pick(_GREEK),
            lambda: f"{self._pick('abcvw')}_{{{self._pick(('0', '1', '2', self._n))}}}",
            lambda: f"{self._name()}({self._x})",
            lambda: f"{self._pick((self._x, self._n))} {self._pick(_RELATIONS)} {self._constant()}",
            lambda: f"{self._x} \\in \\mathbb{{R}}^{{{self._pick(('2', '3', self._n))}}}",
            lambda: self._one(self._ratio, lambda: self._term(0), lambda: self._polynomial(1)),
        )

    def _one(self, *rules: Callable[[], str]) -> str:
        return self._pick(rules)()

    def _number(self) -> str:
        return str(self._rng.integer(2, self._pick((5, 9, 9, 25))))

    def _operator(self) -> str:
        return self._pick(("+", "-", r"\times", r"\div", r"\cdot"))

    def _ratio(self) -> str:
        above = self._rng.integer(1, 9)
        return _fraction(str(above), str(above + self._rng.integer(1, 7)))

    def _constant(self) -> str:
        return self._one(
            self._number,
            self._number,
            lambda: self._pick("abcmpABCKR"),
            lambda: "\\" + self._pick(_GREEK),
            lambda: f"{self._pick('abcvw')}_{{{self._pick(('0', '1', '2', self._n))}}}",
        )

    def _power(self, degree: int) -> str:
        return "" if not degree else self._x if degree == 1 else f"{self._x}^{{{degree}}}"

    def _sum(self, *terms: str) -> str:
        return terms[0] + "".join(f" {self._pick('++-')} {term}" for term in terms[1:])

    def _polynomial(self, degree: int) -> str:
        powers = [self._power(at) for at in range(degree, -1, -1) if at in (0, degree) or at < 3]
        return self._sum(
            *(power if power and self._rng.happens(0.3) else self._number() + power for power in powers)
        )

    def _monomial(self) -> str:
        factor = self._constant() if self._rng.happens(0.7) else ""
        return _product(factor, self._power(self._pick((1, 1, 2, 2, 3))))

    def _function(self) -> str:
        return f"\\{self._pick(_FUNCTIONS)}({self._monomial()})"

    def _term(self, depth: int) -> str:
        if not depth:
            return self._one(
                self._monomial,
                self._monomial,
                self._function,
                lambda: f"e^{{{self._pick(('', '-'))}{_product(self._constant(), self._x)}}}",
            )
        inner = self._expression(depth - 1)
        return self._one(
            lambda: _fraction(self._one(self._constant, lambda: self._term(0)), inner),
            lambda: _fraction(inner, self._one(self._constant, lambda: self._polynomial(1))),
            lambda: rf"\sqrt{self._pick(('', '', '', '[3]'))}{{{inner}}}",
            lambda: f"{_bracketed(inner)}^{{{self._pick(('2', '2', '3', '-1', self._n))}}}",
            lambda: self._ratio() + self._term(0),
            lambda: _product(self._monomial(), self._function()),
        )

    def _expression(self, depth: int) -> str:
        terms = [self._term(depth), self._one(self._constant, lambda: self._term(0))]
        return self._sum(*self._rng.sample(terms, 2))

    def _name(self) -> str:
        return self._pick(("f", "f", "g", "h", "F", "P", r"\phi", r"\psi", r"\Phi", r"\Gamma"))

    def _equation(self) -> str:
        right = self._one(self._constant, lambda: self._term(1))
        return f"{self._expression(1)} {self._pick(_RELATIONS)} {right}"

    def _definition(self) -> str:
        return self._one(
            lambda: f"{self._name()}({self._x}) = {self._term(2)}",
            lambda: f"{self._name()}({self._x}) = {self._polynomial(self._pick((2, 3, 4)))}",
            lambda: _product(r"\Delta", self._pick("EVTSp")) + f" = {self._expression(1)}",
            self._roots,
        )

    def _roots(self) -> str:
        b, c = self._number(), self._rng.integer(2, 99)
        above = rf"-{b} \pm \sqrt{{{b}^{{2}} {self._pick('+-')} {c}}}"
        return f"{self._x}_{{1,2}} = {_fraction(above, self._number())}"

    def _series(self) -> str:
        n, end = self._n, self._pick((r"\infty", r"\infty", "N", "m", self._number()))
        body = self._one(
            lambda: _fraction(f"{self._x}^{{{n}}}", f"{n}!"),
            lambda: _fraction(f"(-1)^{{{n}}}", self._sum(self._number() + n, "1")),
            lambda: _fraction(self._constant(), f"{n}^{{{self._pick('234')}}}"),
            lambda: f"{self._pick('abc')}_{{{n}}}{self._x}^{{{n}}}",
            lambda: rf"({self._x}_{{{n}}} - \mu)^{{2}}",
        )
        sign = self._pick(("sum", "sum", "sum", "prod"))
        return f"\\{sign}_{{{n} = 1}}^{{{end}}} {body} {self._pick(_RELATIONS)} {self._term(1)}"

    def _integral(self) -> str:
        low, high = self._pick(("0", "0", "1", "a", r"-\infty")), self._pick(("2", "b", r"\pi", r"\infty"))
        body = rf"{self._term(self._pick((0, 1)))} \, d{self._x}"
        if self._rng.happens(0.35):
            return rf"\int {body} = {self._term(1)} + C"
        return rf"\int_{{{low}}}^{{{high}}} {body} = {_fraction(self._constant(), self._number())}"

    def _limit(self) -> str:
        towards = self._pick(("0", "0", "1", "a", r"\infty", r"\infty"))
        body = _fraction(self._expression(0), self._one(self._monomial, lambda: self._polynomial(2)))
        return rf"\lim_{{{self._x} \to {towards}}} {body} = {self._one(self._constant, self._ratio)}"

    def _derivative(self) -> str:
        d, name = self._pick(("d", r"\partial")), self._name()
        above, below = _product(d, name), _product(d, self._x)
        if self._rng.happens(0.3):
            above, below = f"{d}^{{2}}{name}", f"{below}^{{2}}"
        return f"{_fraction(above, below)} = {self._expression(self._pick((0, 1)))}"

    def _vectors(self) -> str:
        a, b = self._rng.sample("abuvwF", 2)
        sign, function = self._pick(((r"\cdot", r"\cos"), (r"\times", r"\sin")))
        right = _product(self._number(), a, b, f"{function}(\\{self._pick(_GREEK)})")
        return rf"\vec{{{a}}} {sign} \vec{{{b}}} = {right}"

    def _matrix(self) -> str:
        rows, columns = self._pick(((2, 2), (2, 2), (3, 3), (2, 3), (3, 1)))
        entry = self._pick((self._constant, lambda: str(self._rng.integer(-5, 9))))
        body = r" \\ ".join(" & ".join(entry() for _ in range(columns)) for _ in range(rows))
        kind = self._pick(("pmatrix", "bmatrix"))
        return rf"{self._pick('ABMT')} = \begin{{{kind}}} {body} \end{{{kind}}}"

    def _cases(self) -> str:
        x, edge = self._x, self._pick(("0", "0", "1", "a"))
        body = rf"{self._term(0)}, & {x} < {edge} \\ {self._polynomial(1)}, & {x} \geq {edge}"
        return rf"{self._name()}({x}) = \begin{{cases}} {body} \end{{cases}}"


def formulas(writer: Writer) -> Content:
    """Fields: header, title, date, page, and steps: list of {text: Passage, formula, number}."""
    grammar, first = Grammar(writer.chance), writer.count(1, 30)
    steps: list[Value] = [
        {
            "text": writer.paragraph("topic_science", writer.count(2, 4)),
            "formula": grammar.formula(),
            "number": Number(first + at),
        }
        for at in range(4)
    ]
    fields: dict[str, Value] = {
        "header": writer.label("document.chapter"),
        "title": writer.heading("topic_science"),
        "date": writer.date("numeric"),
        "page": writer.number(3, 480),
        "steps": steps,
    }
    return Content(fields, writer.chance.pick(("office", "home")))


def worksheet(writer: Writer) -> Content:
    """Fields: school, title, heading: list of {key, value}, and rows: list of pairs of {number, formula}."""
    problems: list[Value] = [
        {"number": Number(at + 1), "formula": Grammar(writer.chance).exercise()}
        for at in range(2 * writer.count(3, 4))
    ]
    fields: dict[str, Value] = {
        "school": writer.town(),
        "title": writer.phrase("book.h6"),
        "heading": [
            {"key": writer.label("table.name"), "value": writer.person()},
            {"key": writer.label("form.date"), "value": writer.date("numeric")},
        ],
        "rows": [problems[at : at + 2] for at in range(0, len(problems), 2)],
    }
    return Content(fields, "home")


SAMPLERS = {"formulas": formulas, "worksheet": worksheet}
