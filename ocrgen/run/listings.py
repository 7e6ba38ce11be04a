"""What there is to draw with: recipes, languages and fonts. And a recipe to start from."""

import json
import os
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import BUILT_IN, WITH_DATA, language
from ocrgen.core.outputs import Outputs
from ocrgen.core.settings import read_yaml
from ocrgen.recipe import Recipe, builtin_recipes, load_recipe
from ocrgen.text.corpus import Corpus
from ocrgen.text.vocabulary import wordlists
from ocrgen.typeset import packages
from ocrgen.typeset.library import FontLibrary

LANGUAGE_COLUMNS = (
    *("tag", "language", "script", "direction", "font families", "in the library", "phrasebook"),
    *("words", "their sources", "note"),
)
_STARTER = """\
# Look at it with `ocrgen preview {name} --out sheet.png`. Paths start at this file's folder.
extends: {base}
description: My recipe.

# lang: {{en: 3, ja: 1, ar: 1}}    # languages in the images, with weights
# to: en                         # the language of the translations
# degrade: medium                # none, light, medium or heavy
# text: corpus.tsv               # your own text, plain or parallel
# fonts: fonts/                  # your own fonts
# backgrounds: backgrounds/      # your own pictures; text in them is cropped away
# image: {{format: jpg, max_pixels: 1000000}}
# masks: true                    # add the mask of the ink, and the picture with no text
# twin: true                     # add the same picture in the translation's language
"""


class FontCoverage(NamedTuple):
    lang: str
    characters: int
    families: list[tuple[str, float]]  # with the share of the text that each draws, best first
    uncovered: dict[str, int]  # characters that no face draws, commonest first


def recipe_rows() -> list[tuple[str, str]]:
    return [(name, read_yaml(path).get("description", "")) for name, path in builtin_recipes().items()]


def open_fonts(recipe: Recipe) -> FontLibrary:
    return FontLibrary.open(recipe.fonts, Cache.at(recipe.cache), langs=recipe.lang or BUILT_IN)


def language_rows() -> list[tuple[str, ...]]:
    """A row of `LANGUAGE_COLUMNS` for each language. No word list is built, and nothing is fetched."""
    fonts, rows = open_fonts(Recipe()), list[tuple[str, ...]]()
    in_library = Counter(script for entry in packages.index() for script in entry["scripts"])
    for one in map(language, WITH_DATA):
        words, built_in = wordlists.counts(one.tag), len(fonts.for_language(one.tag))
        total, advice = sum(words.values()), []
        if not built_in:
            advice.append("needs --fonts library" if in_library[one.script] else "needs --fonts DIR")
        if total < wordlists.AMPLE:
            advice.append("few words: add --text wikipedia")
        elif one.tag not in BUILT_IN and not words.keys() & {"wordfreq", "simplemma"}:
            advice.append("mostly names: better with --text wikipedia")
        names = one.tag, one.name, one.script, "rtl" if one.rtl else "ltr"
        has = str(built_in), str(in_library[one.script]), "yes" if one.tag in BUILT_IN else "no", f"{total:,}"
        rows.append((*names, *has, ", ".join(words), "; ".join(advice)))
    return rows


def font_rows(recipe: Recipe, fonts: FontLibrary) -> list[tuple[str, ...]]:
    """The families that set any of the recipe's languages; with none given, every family."""
    sets = {lang: set(fonts.for_language(lang)) for lang in recipe.lang or BUILT_IN}
    rows: list[tuple[str, ...]] = []
    for family in sorted(fonts.families, key=lambda family: family.name):
        langs = [lang for lang, families in sets.items() if family in families]
        if langs or not recipe.lang:
            rows.append((family.name, " ".join(sorted(family.tags)), family.licence, " ".join(langs)))
    return rows


def coverage(recipe: Recipe, fonts: FontLibrary) -> list[FontCoverage]:
    corpus = Corpus.open(recipe.text, Cache.at(recipe.cache), list(recipe.lang), list(recipe.to))
    found = []
    for lang in recipe.lang or corpus.languages:
        counts = {letter: n for letter, n in corpus.characters(lang).items() if not letter.isspace()}
        total = max(1, sum(counts.values()))
        shares = [
            (
                family.name,
                1 - sum(counts[letter] for letter in family.nearest(400, False).lacks(counts)) / total,
            )
            for family in fonts.families
        ]
        uncovered = sorted(fonts.uncovered(counts), key=lambda letter: (-counts[letter], letter))
        shares.sort(key=lambda share: (-share[1], share[0]))
        found.append(
            FontCoverage(lang, len(counts), shares, {letter: counts[letter] for letter in uncovered})
        )
    return found


def start_recipe(path: Path, base: str) -> None:
    load_recipe(base)
    if path.exists():
        raise OcrgenError(f"{path} exists; give another name")
    extends = (
        base
        if base in builtin_recipes()
        else json.dumps(os.path.relpath(Path(base).resolve(), path.resolve().parent))
    )
    with Outputs("init", "name").writing(path) as partial:
        partial.write_text(_STARTER.format(name=" ".join(path.name.split()), base=extends), "utf-8")
