"""Cleaning published text of other scripts, boilerplate and repeats, and sharing it out among the splits."""

import functools
import re

from ocrgen.core.languages import join_sentences, language
from ocrgen.core.unicode import locales, segments
from ocrgen.core.unicode.cleaning import character_class
from ocrgen.text.corpus.columns import Columns, Counts
from ocrgen.text.corpus.index import Share, is_within
from ocrgen.text.corpus.passages import cleaned
from ocrgen.text.scripts import scripts_of

VERSION = 1  # of these rules, for the cache's key and the fingerprint
_OTHER_CHINESE = {"Hans": "zh-Hant", "Hant": "zh-Hans"}
_LEAST_OWN = 0.6  # of a line's letters, those in the language's script; names and loans may be in others
_LEAST_LETTERS = 0.5  # of a line's characters
_PROSE = 80  # characters; a longer line needs no full stop, which Thai never has
_MARKUP = re.compile(
    r"://|www\.|[{}|<>©\ufffd]|&#?\w+;|\w@\w|\\[a-z]|==|[jJ]ava[sS]cript|[cC]ookie [pP]olicy"
)
_EMPTIED = re.compile(r"[(（] ?[)）,;，；]")  # where a template has been taken out of an article

_SCRIPT = "lines in another script, which are left out"
_BOILERPLATE = "lines of markup, menus or lists, which are left out"
_REPEATED = "sentences that came before, which are left out"


@functools.cache
def _patterns(lang: str) -> tuple[re.Pattern[str], ...]:
    """Runs of the language's letters, runs of other letters, and the end of a sentence."""
    own = "".join(f"[:scx={script}:]" for script in scripts_of(lang))
    classes = (f"[[[:L:][:M:]]&[{own}]]", f"[[:L:]-[{own}]]")
    stop, closing = character_class("[[:Sentence_Terminal:]:;…]"), character_class("[[:Pe:][:QMark:]]")
    return *(re.compile(f"{character_class(one)}+") for one in classes), re.compile(f"{stop} ?{closing}*$")


@functools.cache
def _chinese(lang: str) -> tuple[frozenset[str], frozenset[str]] | None:
    """The characters that only this way of writing Chinese has, and those that only the other has."""
    if not (other := _OTHER_CHINESE.get(language(lang).script)) or not lang.startswith("zh"):
        return None
    own, others = frozenset(locales.exemplars(lang)), frozenset(locales.exemplars(other))
    return own - others, others - own


def _fault(line: str, lang: str) -> str:
    own, other = (sum(map(len, pattern.findall(line))) for pattern in _patterns(lang)[:2])
    if own + other < _LEAST_LETTERS * len(line) or _MARKUP.search(line):
        return _BOILERPLATE
    if (chinese := _chinese(lang)) and len(chinese[1].intersection(line)) > len(
        chinese[0].intersection(line)
    ):
        return _SCRIPT
    return _SCRIPT if own < _LEAST_OWN * (own + other) else ""


class Cleaner:
    """Keeps each sentence of one language once, and only if it falls to the split that has `share`."""

    def __init__(self, lang: str, share: Share, counts: Counts) -> None:
        self._lang, self._share, self._counts = lang, share, counts
        self._seen: set[int] = set()

    def articles(self, texts: list[str]) -> Columns:
        """The lines of the articles, in order. An article goes to one split whole."""
        kept = []
        for text in texts:
            # Every split's articles are read, so that a sentence belongs to the first that has it.
            lines = list(filter(None, map(self._without_repeats, self._prose(text))))
            if lines and is_within(lines[0], self._share):
                kept += lines
        return {self._lang: kept}

    def pairs(self, english: list[str], translations: list[str]) -> Columns:
        """The sound pairs. English decides the split, since other languages' pairs repeat it."""
        kept: Columns = {self._lang: [], "en": []}
        for text, translation in zip(cleaned(english), cleaned(translations), strict=True):
            if not (text and translation) or text == translation:
                self._counts["pairs with no translation, which are left out"] += 1
            elif fault := _fault(translation, self._lang) or _fault(text, "en"):
                self._counts[fault] += 1
            else:
                sentences = segments.sentences(text, "en")
                keys = set(map(hash, [*sentences, *segments.sentences(translation, self._lang)]))
                if not self._seen.isdisjoint(keys):
                    self._counts[_REPEATED] += 1
                    continue
                self._seen |= keys
                ours = [is_within(sentence, self._share) for sentence in sentences]
                if all(ours):
                    kept["en"].append(text)
                    kept[self._lang].append(translation)
                elif ours[0]:
                    self._counts["pairs whose sentences fall to two splits, which are left out"] += 1
        return kept

    def _prose(self, article: str) -> list[str]:
        """Its paragraphs, and the headings that stand straight above one."""
        ends_well = _patterns(self._lang)[2].search
        kept: list[str] = []
        above_prose = False
        for line in reversed(list(filter(None, cleaned(article.splitlines())))):
            is_prose = len(line) > _PROSE or bool(ends_well(line[-8:]))
            fault = _fault(line, self._lang) if is_prose or above_prose else _BOILERPLATE
            if fault:
                self._counts[fault] += 1
            else:
                kept.append(line)
            above_prose = is_prose and not fault
        return kept[::-1]

    def _without_repeats(self, line: str) -> str:
        sentences = []
        for sentence in segments.sentences(line, self._lang):
            if _EMPTIED.search(sentence):
                self._counts["sentences with emptied brackets, which are left out"] += 1
            elif (key := hash(sentence)) in self._seen:
                self._counts[_REPEATED] += 1
            else:
                self._seen.add(key)
                sentences.append(sentence)
        return join_sentences(sentences, self._lang)
