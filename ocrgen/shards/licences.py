"""What the licences of a dataset's inputs allow for the dataset, and the credits that they ask for."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import NamedTuple

Licences = Mapping[str, Mapping[str, str]]  # by sort of input, then by name


class Use(IntEnum):
    """Whether the output may be used commercially, from the most free to the least."""

    ALLOWED = 0
    YOURS = 1
    UNKNOWN = 2
    RESTRICTED = 3
    FORBIDDEN = 4


class Terms(NamedTuple):
    use: Use
    says: str  # what it means for the output
    credit: bool = False
    passes_on: str = ""  # the licence that the output then takes, as the Hugging Face hub names it


_FREE = Terms(Use.ALLOWED, "no conditions on the output")
_UNKNOWN = Terms(Use.UNKNOWN, "terms that ocrgen does not know; read them before you publish or sell")
# Patterns for a licence's identifier, name or address. The first match counts, so the strict go first.
_TERMS = {
    r"\bnc\b|non.?commercial|research|personal use": Terms(Use.FORBIDDEN, "no commercial use", credit=True),
    r"\bnd\b|no.?deriv": Terms(Use.RESTRICTED, "what is made from it may not be shared", credit=True),
    r"stability": Terms(Use.RESTRICTED, "commercial use only on Stability AI's terms", credit=True),
    r"rail|llama|gemma": Terms(Use.RESTRICTED, "commercial use, but not for the purposes that it lists"),
    r"unknown|not stated|various": _UNKNOWN,
    r"\bby.sa\b|share.?alike": Terms(Use.ALLOWED, "give credit, and share alike", True, "cc-by-sa-4.0"),
    r"\bodbl\b": Terms(Use.ALLOWED, "give credit, and share alike", True, "odbl"),
    r"\bodc.by\b": Terms(Use.ALLOWED, "give credit; each text keeps its author's rights", True, "odc-by"),
    r"\bcc.by\b|licenses/by/": Terms(Use.ALLOWED, "give credit", True, "cc-by-4.0"),
    r"\bofl\b|open.?font.?licen|\bufl\b|ubuntu.font|\bcc0\b|public.?domain": _FREE,
    r"\b(mit|apache|bsd|unicode)\b": _FREE,
    r"^your own$": Terms(Use.YOURS, "as your own rights to it allow"),
}
# Models whose cards have no `license` key, by the end of their names.
_UNDECLARED = {"sd-turbo": "Stability AI Community License"}
# For inputs whose names do not hold the credit that they ask for.
_CREDITS = {
    "wordfreq": " by Robyn Speer (https://doi.org/10.5281/zenodo.7199437), with data from Wikipedia, "
    "ParaCrawl, OpenSubtitles, the Leeds Internet Corpus, Google Books Ngrams "
    "(http://books.google.com/ngrams) and the freely available SUBTLEX lists of Marc Brysbaert and others",
}
_VERDICTS = {
    Use.ALLOWED: "allowed",
    Use.YOURS: "allowed, as far as your rights to {} go",
    Use.UNKNOWN: "not known; check the terms of {}",
    Use.RESTRICTED: "restricted by {}",
    Use.FORBIDDEN: "not allowed by {}",
}
_NAMED = 4  # inputs in a row or a verdict; the manifest has the rest


class _Input(NamedTuple):
    sort: str
    name: str
    licence: str
    terms: Terms


def terms_of(licence: str) -> Terms:
    """The terms of a licence, however it is spelt. One that the table lacks is unknown, never free."""
    return next((terms for sign, terms in _TERMS.items() if re.search(sign, licence.lower())), _UNKNOWN)


def _inputs(licences: Licences) -> Iterator[_Input]:
    for sort, named in licences.items():
        for name, licence in sorted(named.items()):
            if terms_of(licence) is _UNKNOWN:
                licence = _UNDECLARED.get(name.rpartition("/")[2], licence)
            yield _Input(sort, name, " ".join(licence.split()), terms_of(licence))


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else "")


def output_licence(licences: Licences) -> str:
    """The licence under which the dataset can be shared, as the hub names it; `other` if no one will do."""
    found = {one.terms for one in _inputs(licences)}
    if any(terms.use > Use.ALLOWED for terms in found):
        return "other"
    passed = {terms.passes_on for terms in found}
    if {"cc-by-sa-4.0", "odbl"} <= passed:
        return "other"
    return next((terms.passes_on for terms in _TERMS.values() if terms.passes_on in passed - {""}), "mit")


def rows(licences: Licences) -> list[tuple[str, str, str, str]]:
    """For each sort of input and each licence: the sort, the inputs, the licence, and what it means."""
    groups: dict[tuple[str, str, str], list[str]] = {}
    for one in _inputs(licences):
        groups.setdefault((one.sort, one.licence, one.terms.says), []).append(one.name)
    return [(sort, _listed(names), licence, says) for (sort, licence, says), names in groups.items()]


def summary(licences: Licences) -> list[str]:
    """Sentences on commercial use and sharing, and then each credit that is due."""
    inputs = list(_inputs(licences))
    worst = max((one.terms.use for one in inputs), default=Use.ALLOWED)
    causes = _listed([one.name for one in inputs if one.terms.use == worst])
    lines = [f"Commercial use: {_VERDICTS[worst].format(causes)}."]
    if (licence := output_licence(licences)) == "other":
        lines.append("Sharing: no one licence covers the output; meet the terms of each input.")
    else:
        lines.append(f"Sharing: the output may be shared under {licence.upper()}.")
    for one in inputs:
        if one.terms.credit:
            lines.append(f"Credit: {one.name}{_CREDITS.get(one.name, '')}, under {one.licence}.")
    return lines
