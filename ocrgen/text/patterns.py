r"""Random strings that match a regular expression.

A group that is named for a scheme of check digits, as in `(?P<luhn>\d{16})`, is made to pass that check.
"""

import difflib
import functools
import re
import string
import warnings
from collections.abc import Callable, Iterable, Mapping
from re import _parser  # type: ignore[attr-defined]
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from ocrgen.core.errors import Rejected
from ocrgen.core.seeds import Rng, Weighted, stream
from ocrgen.core.unicode.cleaning import JOINERS, clean
from ocrgen.text.check_digits import SCHEMES

MAX_PATTERN, MAX_MATCH = 20_000, 200  # characters
_TRIES, _TRIALS = 100, 20
_ASCII = "".join(map(chr, range(32, 127)))
_CATEGORIES = {"DIGIT": string.digits, "WORD": string.ascii_letters + string.digits + "_", "SPACE": " "}


class _Match:
    """A string in the making: its characters, the alphabet that each came from, and its groups."""

    __slots__ = ("alphabets", "end", "groups", "letters")

    def __init__(self) -> None:
        self.letters: list[str] = []
        self.alphabets: list[str] = []
        self.groups: dict[int, list[str]] = {}
        self.end = MAX_MATCH  # where a `$` stood


class _NoMatch(Exception):
    """This string cannot be finished. The message says why."""


_Step = Callable[[_Match, Rng], None]


class Pattern:
    """A regular expression to draw strings from. Raises ValueError, with a remedy, if it cannot be one.

    `characters` holds all that its strings can have, and `longest` is their greatest length.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self.characters: set[str] = set()
        try:
            self._step = self._compile()
            for trial in range(_TRIALS):
                self.draw(stream("pattern", trial))
        except re.error as error:
            raise ValueError(f"the pattern '{source}' is not valid: {error}; correct it") from None
        except (RecursionError, OverflowError):
            raise ValueError(f"the pattern '{source}' nests or repeats too much; simplify it") from None
        except ValueError as error:
            raise ValueError(f"the pattern '{source}' {error}") from None
        except Rejected as error:
            raise ValueError(error.detail) from None

    def draw(self, rng: Rng) -> str:
        """A matching string that is not empty, and is spelt as labels are."""
        for _ in range(_TRIES):
            match = _Match()
            try:
                self._step(match, rng)
                if len(match.letters) > match.end:
                    raise _NoMatch(r"goes on after its `$`; write \$ for a dollar sign")
            except _NoMatch as error:
                fault = str(error)
                continue
            if (text := "".join(match.letters)) and clean(text) == text:
                return text
            fault = f"gives {text!r}; a text needs a visible character, single spaces and none at its ends"
        raise Rejected("no match", f"the pattern '{self.source}' {fault}")

    def _compile(self) -> _Step:
        if len(self.source) > MAX_PATTERN:
            raise ValueError(f"is over the limit of {MAX_PATTERN:,} characters; shorten it")
        if re.search(r"\[:[a-z]+:\]", self.source):
            raise ValueError("has a POSIX class; write a range, such as [A-Z]")
        with warnings.catch_warnings(action="ignore"):
            tree = _parser.parse(self.source)
        self._names = {number: name for name, number in tree.state.groupdict.items()}
        _refuse_ignored_case(tree.state.flags)
        step = self._sequence(tree)
        self.longest = int(tree.getwidth()[1])
        if self.longest > MAX_MATCH:
            raise ValueError(f"matches more than the limit of {MAX_MATCH} characters; lower its counts")
        return step

    def _sequence(self, tree: Any) -> _Step:
        steps = [self._item(str(operator), value) for operator, value in tree]

        def in_turn(match: _Match, rng: Rng) -> None:
            for step in steps:
                step(match, rng)

        return steps[0] if len(steps) == 1 else in_turn

    def _item(self, operator: str, value: Any) -> _Step:
        match operator:
            case "LITERAL":
                return self._one_of(chr(value))
            case "NOT_LITERAL":
                return self._one_of(_ASCII.replace(chr(value), ""))
            case "ANY":
                return self._one_of(_ASCII)
            case "IN":
                return self._one_of(_members(tuple(value)))
            case "BRANCH":
                options = [self._sequence(option) for option in value[1]]
                return lambda match, rng: rng.pick(options)(match, rng)
            case "MAX_REPEAT" | "MIN_REPEAT":
                return self._repeat(*value)
            case "SUBPATTERN":
                number, flags, _, inner = value
                _refuse_ignored_case(flags)
                return self._group(number, self._sequence(inner))
            case "GROUPREF":
                return functools.partial(_again, value)
            case "AT" if "BOUNDARY" not in str(value):
                return _at_end if "END" in str(value) else _at_start
        raise ValueError(r"has a lookaround, a condition, \b or a possessive repeat; write it without one")

    def _one_of(self, letters: Iterable[str]) -> _Step:
        alphabet = "".join(one for one in letters if one in JOINERS or _is_spelt_so(one))
        if not alphabet:
            raise ValueError("asks for a character that labels never hold, such as a tab; remove it")
        self.characters.update(alphabet)
        size = len(alphabet)

        def one(match: _Match, rng: Rng) -> None:
            match.letters.append(alphabet[int(rng.random() * size)])
            match.alphabets.append(alphabet)

        return one

    def _repeat(self, least: int, most: int, inner: Any) -> _Step:
        if most == _parser.MAXREPEAT:
            raise ValueError(r"has no longest match; bound each + and * as in {1,8}, or write \+ for a sign")
        step = self._sequence(inner)
        if not inner.getwidth()[1]:
            return lambda match, rng: None

        def repeated(match: _Match, rng: Rng) -> None:
            for _ in range(least if least == most else rng.integer(least, most)):
                step(match, rng)

        return repeated

    def _group(self, number: int, step: _Step) -> _Step:
        name = self._names.get(number, "")
        scheme = name.partition("_")[0]
        if scheme not in SCHEMES and (meant := difflib.get_close_matches(scheme.lower(), SCHEMES, 1, 0.74)):
            raise ValueError(
                f"names a group '{name}'; for check digits write '{meant[0]}', or else rename it"
            )

        def group(match: _Match, rng: Rng) -> None:
            start = len(match.letters)
            step(match, rng)
            if scheme in SCHEMES:
                _set_check_digits(match, start, scheme)
            match.groups[number] = match.letters[start:]

        return group


def _refuse_ignored_case(flags: int) -> None:
    if flags & re.IGNORECASE:
        raise ValueError("ignores letter case; list the cases that you want, as in [A-Za-z]")


def _is_spelt_so(letter: str) -> bool:
    return letter == " " or (letter.isprintable() and clean(letter) == letter)


def _members(items: tuple[tuple[Any, Any], ...]) -> list[str]:
    """The characters of a class. One that is negated is taken from printable ASCII."""
    members: set[str] = set()
    for operator, value in items:
        match str(operator):
            case "LITERAL":
                members.add(chr(value))
            case "RANGE":
                members.update(map(chr, range(value[0], value[1] + 1)))
            case "CATEGORY":
                named = _CATEGORIES[str(value).rpartition("_")[2]]
                members.update(set(_ASCII).difference(named) if "_NOT_" in str(value) else named)
    return sorted(set(_ASCII) - members if str(items[0][0]) == "NEGATE" else members)


def _at_start(match: _Match, rng: Rng) -> None:
    if match.letters:
        raise _NoMatch(r"has text before its `^`; write \^ for that sign")


def _at_end(match: _Match, rng: Rng) -> None:
    match.end = min(match.end, len(match.letters))


def _again(number: int, match: _Match, rng: Rng) -> None:
    if number not in match.groups:
        raise _NoMatch("repeats a group that did not match; remove the reference")
    match.letters += match.groups[number]
    match.alphabets += match.groups[number]


def _set_check_digits(match: _Match, start: int, name: str) -> None:
    """Correct the code that begins at `start`. Spaces and punctuation in it do not count."""
    scheme, letters = SCHEMES[name], match.letters
    places = [at for at in range(start, len(letters)) if letters[at].isalnum() or letters[at] == "<"]
    code = [letters[at] for at in places]
    if not re.fullmatch(scheme.shape, "".join(code)):
        example = f"(?P<{name}>{scheme.example})"
        raise _NoMatch(f"gives '{''.join(code)}', which is no {name} code; write one such as {example}")
    del code[scheme.place]
    for at, digit in zip(places[scheme.place], scheme.compute("".join(code)), strict=True):
        if digit not in match.alphabets[at]:
            raise _NoMatch(rf"leaves no room for its {name} check digit; write \d in its place")
        letters[at] = digit


@functools.lru_cache(1024)
def pattern(source: str) -> Pattern:
    """The `Pattern` of a regular expression, compiled once."""
    return Pattern(source)


class Patterns:
    """Patterns with weights. `characters` holds all that their strings can have."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._choice = Weighted({pattern(source): weight for source, weight in weights.items()})
        self.each = self._choice.options
        self.characters = {letter for one in self.each for letter in one.characters}

    def draw(self, rng: Rng) -> str:
        return self._choice.draw(rng).draw(rng)


def _as_weights(value: Any) -> Any:
    """A pattern may hold commas and colons, so it is never split. One that is listed twice weighs double."""
    listed = list(value) if isinstance(value, list | tuple | dict) else [value]
    if not all(isinstance(one, str) for one in listed):
        raise ValueError("a pattern is text; put it in single quotes")
    return value if isinstance(value, dict) else {one: listed.count(one) for one in listed}


def _compiled(weights: dict[str, float]) -> dict[str, float]:
    if weights and not Patterns(weights).each:
        raise ValueError("every weight is 0; raise one")
    return weights


# A setting that takes one pattern, a list of them, or a mapping from pattern to weight.
PatternWeights = Annotated[
    dict[str, Annotated[float, Field(ge=0, le=1e12)]],
    BeforeValidator(_as_weights, json_schema_input_type=str | list[str] | dict[str, float]),
    AfterValidator(_compiled),
]
