"""Choosing the new text of each region: the largest piece of it that has a translation."""

import re
from collections.abc import Callable, Iterable, Iterator

from ocrgen.core.languages import join_sentences
from ocrgen.core.unicode import locales, segments
from ocrgen.core.unicode.cleaning import clean
from ocrgen.insitu.finding import is_wording
from ocrgen.insitu.regions import Region
from ocrgen.text import phrasebook
from ocrgen.text.translation.glossary import phrasebook_lookup
from ocrgen.text.translation.service import GLOSSARY, Translation, Translations

UNREAD, CODE = "could not be read", "number or code"
_MOSTLY = 0.8  # of the letters in capitals; the rest are units, or were misread
# Codes such as A40, and abbreviations with no vowel such as BBC.
_KEEPS_CAPITALS = re.compile(r"\w*\d\w*|[B-DF-HJ-NP-TV-XZ]{2,}")

Translate = Callable[[str], Translation]


def _trimmed(text: str) -> tuple[str, str, str]:
    """The figures and marks before the words, the words, and those after."""
    pieces = re.split(r"([\s:：]+)", text)
    paragraph = [number for number, piece in enumerate(pieces) if is_wording(piece)]
    if not paragraph:
        return "", text, ""
    core = "".join(pieces[paragraph[0] : paragraph[-1] + 1]).strip(".,;!?*-")
    start = text.index(core, len("".join(pieces[: paragraph[0]])))
    return text[:start], core, text[start + len(core) :]


def _in_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) >= max(2, _MOSTLY * sum(map(str.isalpha, text)))


def natural_case(text: str, lang: str) -> str:
    """Text in capitals as sentences are written, which is what translators were trained on."""
    if not _in_capitals(text):
        return text

    def lowered(word: re.Match[str]) -> str:
        keeps = _KEEPS_CAPITALS.fullmatch(word[0]) or (word[0], lang.partition("-")[0]) == ("I", "en")
        return word[0] if keeps else locales.lower(word[0], lang)

    # Sentences are found first, since a full stop before a small letter ends none.
    sentences = (re.sub(r"\w+", lowered, sentence) for sentence in segments.sentences(text, lang))
    started = (
        re.sub(r"\w+", lambda word: locales.capitalised(word[0], lang), one, count=1) for one in sentences
    )
    return join_sentences(list(started), lang)


class PhotoTranslations:
    """Translates what photos say: by the glossary, then the phrasebook, and only then the translator."""

    def __init__(self, translations: Translations, source: str, target: str) -> None:
        self._translations, self._source, self._target = translations, source, target

    def translate(self, texts: list[str]) -> list[Translation]:
        """A result for each text. It may call a model."""
        unknown = [self._asked(text) for text in texts if not self._looked_up(text)]
        self._translations.translate(unknown, self._source, self._target)
        return [self.cached(text) for text in texts]

    def cached(self, text: str) -> Translation:
        """The result for a text that `translate` has seen, here or on another machine."""
        if known := self._looked_up(text):
            return known
        found = self._translations.cached(self._asked(text), self._source, self._target)
        return found._replace(text=locales.upper(found.text, self._target)) if _in_capitals(text) else found

    def _asked(self, text: str) -> str:
        return clean(natural_case(text, self._source))

    def _looked_up(self, text: str) -> Translation | None:
        """Whole, or without the figures and marks at its ends."""
        text, pair = clean(text), (self._source, self._target)
        glossary = self._translations.glossary.between(*pair)
        for by, lookup in (GLOSSARY, glossary), (phrasebook.BY, phrasebook_lookup(*pair)):
            for before, core, after in ("", text, ""), _trimmed(text):
                if found := lookup.get(core):
                    return Translation(before + found + after, by)
        return None


def translation(text: str, translate: Translate) -> Translation:
    """The translation of a region's `text`, or an empty one whose `fault` says why there is none."""
    if not text:
        return Translation("", fault=UNREAD)
    if not is_wording(text):
        return Translation("", fault=CODE)
    whole = translate(text)
    before, core, after = _trimmed(text)
    if whole.text or core == text or not (found := translate(core)).text:
        return whole
    return found._replace(text=before + found.text + after)


def choose(regions: Iterable[Region], translate: Translate) -> Iterator[tuple[Region, Translation]]:
    """Each region with its translation or its fault; or its parts, if only they can be translated.

    Figures that end both a row and its translation are set apart, and so stay as they are.
    """
    for region in regions:
        found = translation(region.text, translate)
        if found.text and region.rows == 1 and len(region.parts) == 2:
            words, figures = region.parts
            label = found.text.removesuffix(figures.text).rstrip()
            if label not in ("", found.text) and figures.text and not is_wording(figures.text):
                yield from [(words, found._replace(text=label)), (figures, Translation("", fault=CODE))]
                continue
        parts = [] if found.text else list(choose(region.parts, translate))
        yield from parts if any(part.text for _, part in parts) else [(region, found)]


def writable(regions: Iterable[Region], translate: Translate) -> Iterator[Region]:
    """Each region that has a translation as a whole, and the parts of the others."""
    for region in regions:
        whole = not region.parts or translation(region.text, translate).text
        yield from [region] if whole else writable(region.parts, translate)


def translate_all(regions: Iterable[Region], batch: Callable[[list[str]], list[Translation]]) -> Translate:
    """Translate, in a few batches, all that `choose` will ask for. Parts go only where the whole failed."""
    known: dict[str, Translation] = {}
    regions = [region for region in regions if is_wording(region.text)]
    while regions:
        for form in (str, lambda text: _trimmed(text)[1]):
            failed = (one.text for one in regions if one.text not in known or not known[one.text].text)
            texts = [text for text in dict.fromkeys(map(form, failed)) if text not in known]
            known |= zip(texts, batch(texts), strict=True)
        failing = (region for region in regions if not translation(region.text, known.__getitem__).text)
        regions = [part for region in failing for part in region.parts if is_wording(part.text)]
    return known.__getitem__
