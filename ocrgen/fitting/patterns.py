"""Regular expressions that describe some codes, and give far more strings than those."""

import itertools
import math
import re
import string
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ocrgen.core.unicode.segments import graphemes

LONG = 5  # characters; a shorter string may well equal an example
_MOST_FORMS, _MOST_EXACT, _MOST_JOINED = 12, 10, 3  # lines of each sort
_LINE = 90  # characters of patterns that share a line
_FEWEST_EXACT = 4  # different codes of one shape, before their places are studied one by one
_EXACT_SHARE, _ANY_SHARE = 0.55, 0.08
# The chance that the next letter is new, below which a place, a run and a whole alphabet are known.
_SETTLED_PLACE, _SETTLED_RUN, _COMPLETE = 0.2, 0.1, 0.02
_RARE, _FEWEST_RARE = 0.2, 4  # a rare letter has less than this share of an even count
_REPLAYED = 0.03  # the most of a pattern's long strings that may be examples
_ASCII = {"Lu": string.ascii_uppercase, "Ll": string.ascii_lowercase, "Nd": string.digits}

_Code = list[str]  # its graphemes


def _kind(letter: str) -> str:
    """Letters of one kind may stand in for each other. A symbol is a kind of its own."""
    if len(letter) > 1 or not letter.isalnum():
        return letter
    return f"{unicodedata.category(letter)} {'ascii' if letter.isascii() else 'other'}"


def escaped(text: str) -> str:
    return re.sub(r"([\\.^$*+?{}\[\]|()])", r"\\\1", text)


def _class(letters: Iterable[str]) -> str:
    """A character class, with ranges."""
    members = sorted(set(letters))
    if len(members) == 1:
        return escaped(members[0]) if len(members[0]) == 1 else f"(?:{escaped(members[0])})"
    parts = []
    for _, pairs in itertools.groupby(enumerate(members), lambda pair: ord(pair[1]) - pair[0]):
        run = [re.sub(r"([\\\]\[^-])", r"\\\1", letter) for _, letter in pairs]
        parts.append(f"{run[0]}-{run[-1]}" if len(run) > 3 else "".join(run))
    return r"\d" if parts == ["0-9"] else f"[{''.join(parts)}]"


def _repeated(one: str, least: int, most: int) -> str:
    return one if most == 1 else f"{one}{{{least}}}" if least == most else f"{one}{{{least},{most}}}"


class _Alphabets:
    """For each kind, all its letters, and those that are `usual` in these codes."""

    def __init__(self, codes: Sequence[_Code]) -> None:
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        for letter in itertools.chain(*codes):
            seen[_kind(letter)][letter] += 1
        self.whole = {kind: set(counts) for kind, counts in seen.items()}
        self.usual = dict(self.whole)
        for kind, counts in seen.items():
            category, _, script = kind.partition(" ")
            if category == "Nd":
                digits = {chr(ord(one) - int(one) + n) for one in counts for n in range(10)}
                self.whole[kind] = self.usual[kind] = digits
            elif script == "ascii":
                every = set(_ASCII[category])
                common = {one for one in counts if counts[one] > _RARE * counts.total() / len(every)}
                is_open = _novelty(list(counts.elements())) > _COMPLETE
                # In an even alphabet, too, a few letters are rare by chance.
                self.usual[kind] = every if is_open or len(every - common) < _FEWEST_RARE else common
                self.whole[kind] = every if is_open or 3 * len(counts) > 2 * len(every) else set(counts)

    def likely(self, letters: Sequence[str], novelty: float) -> set[str]:
        """The letters of a place, or all usual ones if the chance of a new one there is over `novelty`."""
        own, usual = set(letters), self.usual[_kind(letters[0])]
        return own if _novelty(letters) <= novelty and 2 * len(own) <= len(usual) else own | usual

    def of_run(self, runs: Sequence[_Code]) -> set[str]:
        """Numbers count on, so their digits are never narrowed."""
        letters = list(itertools.chain(*runs))
        is_open = letters[0].isdigit() or len(runs) < 2 * _FEWEST_EXACT
        return self.likely(letters, -1 if is_open else _SETTLED_RUN)


def _novelty(letters: Sequence[str]) -> float:
    """Good and Turing's estimate of the chance that the next letter has not been seen."""
    return sum(times == 1 for times in Counter(letters).values()) / len(letters)


def _runs(code: _Code) -> list[_Code]:
    return [list(run) for _, run in itertools.groupby(code, _kind)]


def _usual_lengths(codes: Sequence[_Code]) -> tuple[int, int]:
    """The least and the most, less a few at each end."""
    lengths = sorted(map(len, codes))
    return lengths[len(codes) // 20], lengths[-1 - len(codes) // 20]


def _loose(codes: Sequence[_Code], alphabets: _Alphabets) -> str:
    """For codes with the same kinds in the same order: each run's kind and range of lengths."""
    return "".join(
        _repeated(_class(alphabets.of_run(runs)), *_usual_lengths(runs))
        for runs in zip(*map(_runs, codes), strict=True)
    )


def _exact(codes: Sequence[_Code], alphabets: _Alphabets) -> str:
    """For codes of one shape: the letters of each place, widened until an example seldom comes again."""
    places = [alphabets.likely(letters, _SETTLED_PLACE) for letters in zip(*codes, strict=True)]
    wholes = [alphabets.whole[_kind(letter)] for letter in codes[0]]
    while len(places) >= LONG and len(codes) > _REPLAYED * math.prod(map(len, places)):
        if not (narrow := [at for at, place in enumerate(places) if place != wholes[at]]):
            break
        at = max(narrow, key=lambda at: (len(places[at]), at))
        places[at] = wholes[at]
    return "".join(
        _repeated(one, count := len(list(run)), count) for one, run in itertools.groupby(map(_class, places))
    )


def patterns_for(labels: Sequence[str]) -> dict[str, float]:
    """Patterns whose weights add up to the number of labels."""
    codes = [graphemes(label) for label in labels]
    alphabets, weights = _Alphabets(codes), defaultdict[str, float](float)
    shapes, forms = defaultdict(list), defaultdict(list)
    for code in codes:
        shapes[tuple(map(_kind, code))].append(code)
    distinct = {shape: list(map(list, dict.fromkeys(map(tuple, shapes[shape])))) for shape in shapes}
    left = dict.fromkeys(shapes, 1 - _ANY_SHARE)  # the weight that each code of a shape still has
    for shape in sorted(shapes, key=lambda shape: -len(shapes[shape]))[:_MOST_EXACT]:
        if len(distinct[shape]) >= _FEWEST_EXACT:
            weights[_exact(distinct[shape], alphabets)] += _EXACT_SHARE * len(shapes[shape])
            left[shape] -= _EXACT_SHARE
    for shape in shapes:
        forms[tuple(kind for kind, _ in itertools.groupby(shape))].append(shape)
    loose = [
        (
            sum(left[shape] * len(shapes[shape]) for shape in group),
            _loose([code for shape in group for code in distinct[shape]], alphabets),
        )
        for group in forms.values()
    ]
    loose.sort(key=lambda one: -one[0])
    for weight, pattern in loose[:_MOST_FORMS]:
        weights[pattern] += weight
    rare = {pattern: weight for weight, pattern in loose[_MOST_FORMS:]}
    for line in in_lines(rare)[:_MOST_JOINED]:
        weights["|".join(line)] += sum(map(rare.__getitem__, line))
    # Any order of the letters and digits, so that a model reads them and does not guess from the form.
    anything = [one for kind, whole in alphabets.whole.items() if " " in kind.strip() for one in whole]
    if anything:
        pattern = _repeated(_class(anything), *_usual_lengths(codes))
        weights[pattern] += len(codes) - sum(weights.values())
    return dict(weights)


def in_lines(patterns: Iterable[str]) -> list[list[str]]:
    """The patterns in order, in groups that each fit on a line."""
    lines: list[list[str]] = []
    for pattern in patterns:
        if not lines or len("|".join([*lines[-1], pattern])) > _LINE:
            lines.append([])
        lines[-1].append(pattern)
    return lines
