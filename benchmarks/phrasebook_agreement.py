"""How often the phrasebook's terms agree with other people's translations of the same English term.

    python benchmarks/phrasebook_agreement.py FOLDER [--show LANG]

FOLDER holds cldr_names/names.tsv (Unicode CLDR's emoji and symbol names) and osm_id_presets/presets.tsv
(the OpenStreetMap iD editor's feature names), each with a column for every language. Terms are matched by
their English alone, so a disagreement is often a synonym or another sense: a place to look, not an error.
"""

import argparse
import csv
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from ocrgen.core.languages import BUILT_IN
from ocrgen.text.phrasebook import MASTER, patterns

TABLES = ("cldr_names/names.tsv", "osm_id_presets/presets.tsv")
LANGUAGES = [lang for lang in BUILT_IN if lang != MASTER]
# Hebrew points, then Arabic harakat and the dagger alef.
VOWEL_MARKS = re.compile("[\u05b0-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670]")

Rows = dict[str, list[dict[str, str]]]


def folded(text: str) -> str:
    """Text without case or vowel marks. Turkish pairs İ with i and I with ı, so all four become i."""
    text = unicodedata.normalize("NFC", text.strip()).replace("İ", "i").replace("ı", "i")
    return VOWEL_MARKS.sub("", text.casefold())


@dataclass(frozen=True)
class Term:
    """One of our translations, and every reference translation of its English."""

    path: str
    ours: str
    theirs: tuple[str, ...]

    @property
    def exact(self) -> bool:
        return folded(self.ours) in map(folded, self.theirs)

    @property
    def contained(self) -> bool:
        ours = folded(self.ours)
        return any(ours in name or name in ours for name in map(folded, self.theirs))


def rows_by_english(folder: Path) -> Rows:
    found: Rows = defaultdict(list)
    for table in TABLES:
        with (folder / table).open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""):
                found[folded(row[MASTER])].append(row)
    return dict(found)


def overlap(lang: str, reference: Rows) -> list[Term]:
    """The terms that both sides translate. Entries with the same English and translation count once."""
    terms: dict[tuple[str, str], Term] = {}
    for path, ours in patterns(lang).items():
        english = folded(patterns(MASTER)[path])
        theirs = {row[lang] for row in reference.get(english, []) if row.get(lang, "").strip()}
        if theirs:
            terms.setdefault((english, folded(ours)), Term(path, ours, tuple(sorted(theirs))))
    return list(terms.values())


def summary(label: str, terms: list[Term]) -> str:
    line = f"{label:8}{len(terms):6}"
    if not terms:
        return line
    exact, contained = sum(term.exact for term in terms), sum(term.contained for term in terms)
    return f"{line}{exact / len(terms):8.1%}{contained / len(terms):10.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="the folder of reference text")
    parser.add_argument(
        "--show", metavar="LANG", choices=LANGUAGES, help="list disagreements; ~ if one contains the other"
    )
    args = parser.parse_args()
    for table in TABLES:
        if not (args.folder / table).is_file():
            parser.error(f"{args.folder} has no {table}; give the folder of reference text")
    reference = rows_by_english(args.folder)

    if args.show:
        for term in overlap(args.show, reference):
            if not term.exact:
                mark, english = "~" if term.contained else "≠", patterns(MASTER)[term.path]
                print(mark, term.path, english, term.ours, " | ".join(term.theirs), sep="\t")
        return
    by_language = {lang: overlap(lang, reference) for lang in LANGUAGES}
    print(f"{'language':8}{'terms':>6}{'exact':>8}{'contains':>10}")
    for lang, terms in by_language.items():
        print(summary(lang, terms))
    print(summary("all", [term for terms in by_language.values() for term in terms]))


if __name__ == "__main__":
    main()
