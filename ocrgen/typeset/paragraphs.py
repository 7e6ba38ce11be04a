"""Phrases to a shaped paragraph in one language, with each sentence's translation."""

from collections.abc import Sequence
from typing import NamedTuple

from ocrgen.core.errors import Rejected
from ocrgen.core.languages import gap_after, language
from ocrgen.core.unicode import locales, segments
from ocrgen.core.unicode.cleaning import without_stray_marks
from ocrgen.text.content import GlossedLocale, Locale, Phrase
from ocrgen.text.styles import MATHS, Span, StyledPhrase, rewritten
from ocrgen.text.translation.service import GLOSSARY
from ocrgen.typeset.library import FontLibrary, FontRequest
from ocrgen.typeset.runs import FAKE_ITALIC, without_formulas
from ocrgen.typeset.shaping import Shaped, shape

_CASES = {"upper": locales.upper, "lower": locales.lower}


class TextPair(NamedTuple):
    """A text, its translation if it has one, and what translated it."""

    text: str
    translation: str | None
    by: str
    spans: Sequence[Span] = ()  # the text's styled runs


class Substitution(NamedTuple):
    """A word of one field, and another of the same length to print in its place."""

    field: str
    expected: str
    printed: str


class Sentence(NamedTuple):
    """Where a sentence ends in its block, its translation, and what translated it."""

    end: int  # its offset in the block's text
    translation: str | None  # None if it has none; "" if it needs none
    by: str = ""


class Paragraph(NamedTuple):
    """Shaped text that is not yet broken into lines, with its sentences."""

    shaped: Shaped
    sentences: list[Sentence]
    stretch: float  # the horizontal scale still needed, where the face lacks the requested width
    slant: float  # the shear that imitates italics, where the face has none


def text_pairs(
    phrases: Sequence[Phrase], locale: Locale, target: Locale, case: str = "none"
) -> list[TextPair]:
    """The phrases that the language has, each with its translation."""
    pairs = []
    for phrase in phrases:
        text, spans = phrase.styled(locale) if isinstance(phrase, StyledPhrase) else (phrase.say(locale), ())
        by, translation = phrase.by, phrase.say(target) if target.lang else ""
        if not spans and (change := _CASES.get(case)):
            text = text and change(text, locale.lang)
            translation = translation and change(translation, target.lang)
        if isinstance(locale, GlossedLocale) and (glossed := locale.lookup(translation)):
            text, by, spans = glossed, GLOSSARY, ()
        if text:
            pairs.append(TextPair(text, translation or None, by, spans))
    return pairs


def can_run_down(text: str, lang: str) -> bool:
    return language(lang).can_be_vertical and sum(letter > "\u2e7f" for letter in text) >= 0.7 * len(text)


def shape_paragraph(
    pairs: Sequence[TextPair],
    lang: str,
    request: FontRequest,
    fonts: FontLibrary,
    tracking: float = 0,
    vertical: bool = False,
    keep_case: bool = False,
    substitution: Substitution | None = None,
    in_columns: bool = False,
) -> Paragraph:
    """Join the `pairs`' texts, choose the face among `fonts` that suits the `request`, and shape them.

    `tracking` is in ems. A capitals-only face changes the text and so the label; with `keep_case` it is the
    last resort. A `substitution` replaces one word, whose sentence then loses its translation. Text is
    `vertical` only if it is mostly East Asian, or is part of a page that is set `in_columns`.
    """
    text, sentences, spans = _joined(pairs, lang)
    face = fonts.choose(request, lang, without_formulas(text, spans) if spans else text, keep_case)
    if face.capitals and not (keep_case and fonts.has_lower_case(lang)):
        text, sentences, spans = _joined([_in_capitals(one, lang) for one in pairs], lang)
    if substitution and (at := text.find(substitution.expected)) >= 0:
        text = text.replace(substitution.expected, substitution.printed, 1)
        spoilt = next(sentence for sentence in sentences if sentence.end > at)
        sentences = [one._replace(translation=None) if one is spoilt else one for one in sentences]
    variant = fonts.variant(request, lang, face)
    vertical = vertical and (in_columns or can_run_down(text, lang))
    shaped = shape(text, lang, face, request, fonts, tracking, vertical, variant, spans)
    leans = (
        request.italic
        and not face.italic
        and not face.tags & {"script", "hand"}
        and not segments.has_right_to_left(text)
    )
    stretch = variant.width * request.width / face.width_for(request.width)
    return Paragraph(shaped, sentences, stretch, FAKE_ITALIC * leans)


def _in_capitals(pair: TextPair, lang: str) -> TextPair:
    if not pair.spans:
        return pair._replace(text=locales.upper(pair.text, lang))
    upper = rewritten(
        pair.text, pair.spans, lambda run, style: run if style & MATHS else locales.upper(run, lang)
    )
    return pair._replace(text=upper.text, spans=upper.spans)


def _joined(pairs: Sequence[TextPair], lang: str) -> tuple[str, list[Sentence], list[Span]]:
    text, sentences, spans = "", [], []
    for one in pairs:
        if not (drawn := without_stray_marks(one.text)):
            raise Rejected(
                "no font", f"{one.text!r} has no letter to carry its marks; remove it from the text"
            )
        text += gap_after(text, lang) + drawn if text else drawn
        sentences.append(Sentence(len(text), one.translation, one.by))
        if one.spans and drawn == one.text:
            start = len(text) - len(drawn)
            spans += [Span(start + first, start + last, style) for first, last, style in one.spans]
    return text, sentences, spans
