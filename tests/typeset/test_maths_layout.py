"""Skipping part of ziamath's work must change no layout."""

import dataclasses
from unittest import mock
from xml.sax.saxutils import escape

import ziamath.styles
from hypothesis import example, given
from hypothesis import strategies as st
from ziamath import operators
from ziamath.nodes.mrow import Mrow

from ocrgen.core.seeds import stream
from ocrgen.text.samplers.mathematics import Grammar
from ocrgen.typeset import formula
from ocrgen.typeset.maths_layout import Math, Row


def as_published(mathml):
    with (
        mock.patch.object(Row, "_get_height_nostretch", Mrow._get_height_nostretch),
        mock.patch.object(ziamath.styles, "asdict", dataclasses.asdict),
    ):
        return Math(mathml).svg()


@given(st.integers(0, 10**6).map(lambda seed: Grammar(stream(seed)).formula()), st.booleans())
@example(
    r"\left\langle \frac{a}{b} \middle| x \right\rangle + \Big( y \Big) \bigg/ \lfloor \frac12 \rfloor", False
)
@example(
    r"\begin{cases} \mathbf{x} & \text{if } \binom{n}{k} \\ \overline{y} \to \widehat{ab} \end{cases}", True
)
def test_a_formula_is_laid_out_as_ziamath_would(latex, inline):
    assert Math(formula._mathml(latex, inline)).svg() == as_published(formula._mathml(latex, inline))


def test_every_operator_that_can_grow_still_does():
    stretchy = {key for key, params in operators.operators.items() if params.get("stretchy") == "true"}
    assert len(stretchy) > 100
    tall = "<mfrac><mfrac><mi>a</mi><mi>b</mi></mfrac><mi>c</mi></mfrac>"
    for sign, form in sorted(stretchy):
        row = f'<math><mrow><mo form="{form}">{escape(sign)}</mo>{tall}</mrow></math>'
        assert Math(row).svg() == as_published(row), sign


def test_a_row_with_no_bracket_is_not_measured():
    with mock.patch.object(Mrow, "_get_height_nostretch", side_effect=AssertionError):
        Math("<math><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow></math>")
