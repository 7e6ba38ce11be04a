"""Opening the user's text, with a translator behind it if the recipe names one."""

import contextlib

from ocrgen.compose.templates.files import own_templates
from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.core.splits import TEXT_SHARES
from ocrgen.core.unicode.locales import UNDETERMINED
from ocrgen.recipe.model import Recipe
from ocrgen.text.corpus import Corpus
from ocrgen.text.translation import Translations
from ocrgen.text.translation.corpus import TranslatedCorpus
from ocrgen.text.translation.guessing import reads_as_english

_NAME_IT = "name the text's own language with --set translation.source=LANG"


def open_corpus(recipe: Recipe, cache: Cache, translations: Translations, seed: int) -> Corpus | None:
    tables = (file.template.data for file in own_templates(recipe.templates))
    if "text" in recipe.holdout and not (recipe.text.files or any(tables)):
        raise OcrgenError("holdout: text shares out the lines of your own text; give it with --text")
    if recipe.text.verbatim and (not recipe.text.files or recipe.translation.uses_model):
        raise OcrgenError("text.verbatim draws your own lines as they are; give --text, and no --translator")
    if not recipe.text.files:
        return None
    source, start = recipe.translation.source, stream(seed, recipe.split, "windows").getrandbits(32)
    if not recipe.translation.uses_model:
        if source and set(recipe.lang) - {source}:
            raise OcrgenError("drawing text in another language takes a translator; add: --translator argos")
        return _read(recipe, cache, source, start)
    plain = _read(recipe, cache, source) if source or recipe.text.published else _guess(recipe, cache)
    return TranslatedCorpus(plain, translations, list(recipe.lang), start)


def _read(recipe: Recipe, cache: Cache, source: str = "", start: int = 0) -> Corpus:
    split = TEXT_SHARES[recipe.split]
    share = split if "text" in recipe.holdout else (0, 1)
    others = [tag for tag in (*recipe.lang, *recipe.to) if tag != source]
    langs, targets = ([source], others) if source else (list(recipe.lang), list(recipe.to))
    return Corpus.open(recipe.text, cache, langs, targets, share, published_share=split, start=start)


def _guess(recipe: Recipe, cache: Cache) -> Corpus:
    """The text as --lang describes it, unless it is plainly English, which is then drawn in translation."""
    try:
        corpus = _read(recipe, cache)
    except OcrgenError as error:
        with contextlib.suppress(OcrgenError):
            corpus = _read(recipe, cache, "en")
            if reads_as_english(corpus, "en", UNDETERMINED):
                return corpus
        if "--lang" in str(error):
            raise OcrgenError(f"{error}; or, to draw it in translation, {_NAME_IT}") from None
        raise
    lang = corpus.languages[0]
    if corpus.columns == (lang,) and reads_as_english(corpus, lang, lang):
        with contextlib.suppress(OcrgenError):  # a header that names the language is believed
            return _read(recipe, cache, "en")
    if lang == UNDETERMINED:
        raise OcrgenError("a translator must know the language of your text; name it with --lang")
    return corpus
