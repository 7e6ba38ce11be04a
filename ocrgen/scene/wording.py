"""Phrases to a shaped paragraph in one language, with each sentence's translation."""

from collections.abc import Sequence
from typing import NamedTuple

from ocrgen.core.languages import gap_after, language
from ocrgen.core.unicode import locales, segments
from ocrgen.scene.model import Sentence
from ocrgen.text.content import Phrase, Voice
from ocrgen.typeset.library import FontLibrary, FontWish
from ocrgen.typeset.shaping import Shaped, shape

_CASES = {"upper": locales.upper, "lower": locales.lower}
_FAKE_ITALIC = 0.2


class Said(NamedTuple):
    text: str
    translation: str | None
    by: str


class Slip(NamedTuple):
    """A word of one field, and another of the same length to print in its place."""

    field: str
    expected: str
    printed: str


class Worded(NamedTuple):
    shaped: Shaped
    sentences: list[Sentence]
    stretch: float  # what is left to do of the wished-for width, once the face's own axis has done its part
    slant: float  # likewise, of italics


def say(phrases: Sequence[Phrase], voice: Voice, target: Voice, case: str = "none") -> list[Said]:
    """The phrases that the language has, each with its translation."""
    said = []
    for phrase in phrases:
        if text := phrase.say(voice):
            translation = phrase.say(target) if target.lang else ""
            if change := _CASES.get(case):
                text, translation = change(text, voice.lang), translation and change(translation, target.lang)
            said.append(Said(text, translation or None, phrase.by))
    return said


def can_run_down(text: str, lang: str) -> bool:
    return language(lang).can_be_vertical and sum(letter > "\u2e7f" for letter in text) >= 0.7 * len(text)


def word(
    said: Sequence[Said],
    lang: str,
    wish: FontWish,
    fonts: FontLibrary,
    tracking: float = 0,
    vertical: bool = False,
    keep_case: bool = False,
    slip: Slip | None = None,
) -> Worded:
    """Choose a face and shape the sentences. A capitals-only face changes the text, and so the label."""
    text, sentences = _joined(said, lang)
    face = fonts.choose(wish, lang, text, keep_case)
    if face.capitals and not keep_case:
        text, sentences = _joined([one._replace(text=locales.upper(one.text, lang)) for one in said], lang)
    if slip and (at := text.find(slip.expected)) >= 0:
        text = text.replace(slip.expected, slip.printed, 1)
        spoilt = next(sentence for sentence in sentences if sentence.end > at)
        sentences = [one._replace(translation=None) if one is spoilt else one for one in sentences]
    shaped = shape(text, lang, face, wish, fonts, tracking, vertical and can_run_down(text, lang))
    leans = (
        wish.italic
        and not face.italic
        and not face.tags & {"script", "hand"}
        and not segments.has_right_to_left(text)
    )
    return Worded(shaped, sentences, wish.width / face.width_for(wish.width), _FAKE_ITALIC * leans)


def _joined(said: Sequence[Said], lang: str) -> tuple[str, list[Sentence]]:
    text, sentences = "", []
    for one in said:
        text += gap_after(text, lang) + one.text if text else one.text
        sentences.append(Sentence(len(text), one.translation, one.by))
    return text, sentences
