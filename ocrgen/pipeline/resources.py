"""Opening the fonts, text and pictures that a recipe names."""

from ocrgen.compose.base import Resources
from ocrgen.core.cache import Cache
from ocrgen.core.languages import BUILT_IN
from ocrgen.materials.backgrounds import Backgrounds
from ocrgen.materials.scenery import Scenery
from ocrgen.pipeline.corpora import open_corpus
from ocrgen.pipeline.mix import worded_kinds
from ocrgen.recipe import Recipe
from ocrgen.text.built_in import BuiltInText
from ocrgen.text.translation import Translations
from ocrgen.text.vocabulary import Vocabulary
from ocrgen.text.wording import Wording
from ocrgen.typeset.library import FontLibrary


def open_resources(recipe: Recipe, seed: int) -> Resources:
    """Raises `OcrgenError` for an input that cannot be read. No model is loaded."""
    cache = Cache.at(recipe.cache)
    translations = Translations(
        recipe.translation, cache, list(recipe.lang), list(recipe.to), recipe.text.encoding
    )
    corpus = open_corpus(recipe, cache, translations, seed)
    # The same with a twin as without, since more fonts could change the sample.
    drawn = [*(recipe.lang or (corpus.languages if corpus else BUILT_IN)), *recipe.to]
    fonts = FontLibrary.open(recipe.fonts, cache, recipe.split if "fonts" in recipe.holdout else None, drawn)
    needs_wording = worded_kinds(recipe, corpus is not None) or (recipe.templates and corpus is None)
    wording = Wording(translations if needs_wording else None)
    return Resources(
        recipe=recipe,
        seed=seed,
        cache=cache,
        fonts=fonts,
        scenery=Scenery(cache, Backgrounds(recipe.backgrounds, cache)),
        corpus=corpus,
        built_in=BuiltInText(cache, recipe.text, recipe.split, fonts.uncovered, wording),
        vocabulary=Vocabulary(recipe.text, cache, corpus, fonts.uncovered(recipe.text.charset), recipe.split),
        translations=translations,
    )
