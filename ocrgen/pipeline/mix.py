"""Each sample's kind, languages and preset. They follow from (seed, index), so retries keep the mix."""

from collections.abc import Mapping

from ocrgen.compose.base import Composer, Resources, SampleSpec
from ocrgen.compose.templates.files import builtin_kinds, own_kinds
from ocrgen.core.errors import OcrgenError
from ocrgen.core.language_data import language_data
from ocrgen.core.languages import BUILT_IN
from ocrgen.core.seeds import Rng, Weighted
from ocrgen.core.unicode.locales import UNDETERMINED
from ocrgen.recipe.model import Recipe
from ocrgen.text.content import Locale
from ocrgen.text.phrasebook import book_of
from ocrgen.typeset.library import FontLibrary

WORDING_REMEDY = "give the wording with --glossary or --translator"


def worded_kinds(recipe: Recipe, has_corpus: bool) -> list[str]:
    """Those of the recipe's built-in kinds that need fixed wording, such as "Total"."""
    free = {*own_kinds(recipe.templates), *(["sign"] if has_corpus else [])}
    return [kind for kind in builtin_kinds() if recipe.kinds.get(kind) and kind not in free]


class Mix:
    def __init__(self, resources: Resources, composers: Mapping[str, Composer]) -> None:
        recipe, corpus, fonts = resources.recipe, resources.corpus, resources.fonts
        self._recipe = recipe
        self._kinds = Weighted({kind: recipe.kinds.get(kind, 1) for kind in composers})
        available = corpus.languages if corpus else BUILT_IN
        # With no wish of the user's, the languages that their own fonts cannot set are left out.
        settable = [lang for lang in available if not recipe.lang and fonts.for_language(lang)]
        given = [getattr(composer, "languages", ()) for composer in composers.values()]
        if corpus is None and any(given):
            settable = [
                lang for lang in next(filter(None, given)) if all(lang in one for one in given if one)
            ]
            settable = settable or [lang for one in given for lang in one]
        self._langs = Weighted(recipe.lang or dict.fromkeys(settable or available, 1.0))
        self.langs = self._langs.options
        sayable = corpus.targets if corpus else BUILT_IN
        self._targets = {lang: Weighted(self._targets_of(lang, sayable, fonts)) for lang in self.langs}
        self._asked_for = {target for target in recipe.to if fonts.for_language(target)}
        self._seconds = {lang: self._seconds_of(lang, available, fonts) for lang in self.langs}
        self._worded = worded_kinds(recipe, corpus is not None)
        wording = resources.built_in.wording
        unworded = [
            lang for lang in self.langs if self._worded and not (book_of(lang) or wording.serves(lang))
        ]
        self._fewer_kinds = {lang: self._unworded_kinds(lang) for lang in unworded}

    @property
    def kinds(self) -> list[str]:
        return self._kinds.options

    def targets(self, lang: str) -> list[str]:
        """The languages into which one may be translated."""
        return [target for target in self._targets[lang].options if target]

    def dropped(self, lang: str) -> list[str]:
        """The kinds that a language does not get, for want of fixed wording."""
        return self._worded if lang in self._fewer_kinds else []

    def spec(self, index: int, rng: Rng, may_be_blank: bool) -> SampleSpec:
        recipe, kind, lang = self._recipe, self._kinds.draw(rng), self._langs.draw(rng)
        if kind in self.dropped(lang):
            kind = self._fewer_kinds[lang].draw(rng)
        locale, target = (
            Locale(lang, rng.happens(recipe.native_digits)),
            Locale(self._targets[lang].draw(rng)),
        )
        mixed, second = rng.happens(recipe.mixed), rng.pick(self._seconds[lang])
        second = target.lang if target.lang in self._asked_for else second
        negative = rng.happens(recipe.negatives) and may_be_blank
        return SampleSpec(
            index, kind, locale, target, second if mixed else "", recipe.translated_twin, negative
        )

    def _unworded_kinds(self, lang: str) -> Weighted[str]:
        kinds = {kind: self._recipe.kinds.get(kind, 1) for kind in self.kinds if kind not in self._worded}
        if kinds:
            return Weighted(kinds)
        remedy = "name the text's language with --lang" if lang == UNDETERMINED else WORDING_REMEDY
        if self._recipe.translation.glossary and lang != UNDETERMINED:
            remedy = f"the glossary needs the columns en and {lang}, and rows such as 'Total'; add them"
        raise OcrgenError(
            f"the phrasebook has no '{lang}' for the fixed wording of {', '.join(self._worded)}; "
            f"{remedy}, or draw documents, lines or words"
        )

    def _targets_of(self, lang: str, available: tuple[str, ...], fonts: FontLibrary) -> dict[str, float]:
        recipe = self._recipe
        if recipe.to:
            targets = {target: weight for target, weight in recipe.to.items() if target != lang}
            targets = targets or {other: 1 for other in self.langs if other != lang}
        elif lang != "en" and "en" in available:
            targets = {"en": 1}
        else:
            # A twin needs fonts, and asking for one must not change the sample.
            others = [other for other in available if other != lang]
            targets = dict.fromkeys([other for other in others if fonts.for_language(other)] or others, 1)
        if recipe.translated_twin and not targets:
            raise OcrgenError(
                f"--twin needs the '{lang}' text translated; give --to, and parallel text or a --translator"
            )
        return targets or {"": 1}

    def _seconds_of(self, lang: str, available: tuple[str, ...], fonts: FontLibrary) -> list[str]:
        """The languages that stand beside one on signs, where the recipe names no `to`."""
        in_run = [other for other in self.langs if other != lang and lang == "en"]
        others = in_run or language_data(lang).signs.beside
        return [other for other in others if other in available and fonts.for_language(other)] or [""]
