"""What the examples say: words of a language, codes, and the few strings that keep coming back."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ocrgen.core.cache import Cache
from ocrgen.core.languages import BUILT_IN, files_of
from ocrgen.core.unicode import locales, segments
from ocrgen.fitting.patterns import LONG, escaped, in_lines, patterns_for
from ocrgen.text.settings import TextSettings
from ocrgen.text.vocabulary import pools

_FEW = 0.1  # a sort of text with a smaller share of the examples is taken for chance
_RECURRING_SHARE = 0.6  # of the weight of a recurring string, what stays with that very string
_REPLAYED = 0.04  # the most of all long strings that may be recurring ones
_MOST_RECURRING = 6  # lines
_UNCOMMON_WORDS = 0.6  # added for each word, since common words leave most groups of letters out
_RANDOM_WORDS = 0.12  # so that a model reads letters, and does not recall words


class Wording(NamedTuple):
    """Keys of a recipe. The weights of `patterns` and `recurring` are in examples."""

    kinds: dict[str, float]
    patterns: dict[str, float]
    recurring: dict[str, float]
    pattern_share: float
    tokens: dict[str, float]
    cases: dict[str, float]


def learn_wording(labels: Sequence[str], lang: str, cache: Cache) -> Wording:
    known = pools.load(lang, TextSettings(), cache) if files_of(lang) or files_of(lang, BUILT_IN) else None
    frequent, rare = (set(known[name]) if known else set() for name in ("frequent", "rare"))
    commonest = set(known["frequent"][:100]) if known else set()  # lists have most pairs of letters somewhere

    def token_of(label: str) -> str:
        """The kind of built-in word that a label is like, or "" for a code."""
        parts = [part for part in segments.tokens(locales.lower(label, lang), lang) if part[0].isalnum()]
        letters = "".join(parts)
        if not (known and letters) or 4 * sum(map(str.isdigit, letters)) > len(letters):
            return ""
        common = sum(len(part) for part in parts if part in (frequent if len(part) > 2 else commonest))
        listed = common + sum(len(part) for part in parts if part in rare and len(part) > 3)
        if letters.upper() != letters and 2 * listed <= len(letters):  # a script with no case has few codes
            return ""
        if len(parts) == 1 and unicodedata.category(label[-1])[0] == "P":
            return "punctuated"
        return (
            "frequent" if 2 * common > len(letters) or letters in frequent else "rare" if listed else "name"
        )

    tokens = {label: token_of(label) for label in labels}
    if sum(bool(tokens[label]) for label in labels) < _FEW * len(labels):
        tokens = dict.fromkeys(labels, "")
    words, codes = ([label for label in labels if bool(tokens[label]) == wanted] for wanted in (True, False))
    recurring, kept = _recurring(labels)
    patterns = patterns_for(codes) if codes else {}
    code_weight, word_weight = (sum(1 - kept.get(one, 0) for one in sort) for sort in (codes, words))
    spaced = sum(" " in word for word in words)
    return Wording(
        kinds={"word": len(words) - spaced, "line": spaced} if words else {"word": 1},
        patterns={pattern: weight * code_weight / len(codes) for pattern, weight in patterns.items()},
        recurring=recurring,
        pattern_share=1 - word_weight / len(labels),
        tokens=_token_mix(Counter(map(tokens.__getitem__, words))),
        cases=dict(Counter(filter(None, map(_case, words)))),
    )


def _recurring(labels: Sequence[str]) -> tuple[dict[str, float], dict[str, float]]:
    """Patterns that list the strings which recur, and for each string the share of its weight in them."""
    counts = {text: n for text, n in Counter(labels).most_common() if n >= (3 if len(text) >= LONG else 2)}
    long = sum(len(text) >= LONG for text in labels)
    replayed = sum(times for text, times in counts.items() if len(text) >= LONG)
    long_share = min(_RECURRING_SHARE, _REPLAYED * long / max(replayed, 1))
    shares = {text: long_share if len(text) >= LONG else _RECURRING_SHARE for text in counts}
    # Alternatives are equally likely, so a line holds equally common ones.
    alike: dict[tuple[bool, int], dict[str, str]] = defaultdict(dict)
    for text, times in counts.items():
        alike[len(text) >= LONG, (times - 1).bit_length()][escaped(text)] = text
    lines = [[texts[one] for one in line] for texts in alike.values() for line in in_lines(texts)]
    lines = lines[:_MOST_RECURRING]
    patterns = {
        "|".join(map(escaped, line)): sum(shares[one] * counts[one] for one in line) for line in lines
    }
    return patterns, {text: shares[text] for line in lines for text in line}


def _token_mix(counts: Counter[str]) -> dict[str, float]:
    """A word that no list has may be a name, two words run together, or only rare."""
    if not counts:
        return {}
    unlisted = counts.pop("name", 0) / 3
    more = unlisted + _UNCOMMON_WORDS / 2 * (counts.total() + 3 * unlisted)
    mix = {**counts, "name": unlisted, "compound": more, "rare": counts["rare"] + more}
    return mix | {"random": _RANDOM_WORDS * sum(mix.values())}


def _case(word: str) -> str:
    return (
        "upper" if word.isupper() else "lower" if word.islower() else "title" if word != word.upper() else ""
    )
