"""Refusing, before any sample is drawn, what would fail later or would silently not be done."""

from collections.abc import Callable, Iterator

from ocrgen.compose.base import Resources
from ocrgen.compose.crops.settings import LetteringSettings
from ocrgen.compose.templates.files import own_templates
from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.languages import files_of
from ocrgen.core.unicode.segments import script_of
from ocrgen.pipeline import unused
from ocrgen.pipeline.dataset import Dataset
from ocrgen.pipeline.prepare.fonts import style_names
from ocrgen.text import phrasebook
from ocrgen.text.settings import can_be_labelled

_NAMED_CHARACTERS = 12


def warnings(dataset: Dataset) -> Iterator[str]:
    """What the recipe asks for and will not get."""
    recipe, fonts = dataset.recipe, dataset.resources.fonts
    if not dataset.has_crops and (recipe.text.charset or recipe.lettering != LetteringSettings()):
        yield "`lettering` and `text.charset` are not used: they shape only word and line crops"
    if recipe.text.patterns and not dataset.has_crops:
        yield "--pattern is not used: it is for words and lines; a template takes patterns in its `content`"
    if _lacks_translations(dataset):
        yield (
            "most built-in prose and single words have no translation, and twins keep them as they are; "
            "for translated text add --text opus, or --set text.phrasebook_share=1 for the phrasebook's prose"
        )
    yield from unused.notes(recipe, dataset.has_crops, bool(dataset.photos))
    yield from _text_notes(dataset.resources)
    known = style_names(fonts)
    for inputs in dataset.template_inputs:
        yield from inputs.notes()
    for file in own_templates(recipe.templates):
        styles = (*file.template.styles.values(), *(node for _, node in file.template.layout.walk("")))
        named = {
            name
            for style in styles
            for font in style.font or ()
            for name in font.split("|")[-1].strip().split("+")
        }
        for name in sorted(named - known):
            yield f"{file.path}: unknown font '{name}', so a text face stands in; {suggest(name, known)}"


def _text_notes(resources: Resources) -> Iterator[str]:
    """What of the text and the charset is not drawn as it stands."""
    corpus, charset = resources.corpus, resources.recipe.text.charset
    for what, count in corpus.contents.passed_over.items() if corpus else ():
        yield f"--text has {count:,} {what}"
    spelt_out = [letter for letter in charset if not can_be_labelled(letter)]
    for letters, why in (
        (spelt_out, "labels spell ligatures and presentation forms out, and hold nothing invisible"),
        (sorted(resources.fonts.uncovered(charset).difference(spelt_out)), "no font draws them"),
    ):
        if letters:
            named = ", ".join(f"{letter!r} U+{ord(letter):04X}" for letter in letters[:_NAMED_CHARACTERS])
            yield f"{len(letters):,} characters of text.charset will not appear, since {why}: {named}"
    if corpus and charset:
        allowed = {*charset, " "}
        counts = (
            n for lang in corpus.languages for one, n in corpus.characters(lang).items() if one not in allowed
        )
        if outside := sum(counts):
            yield (
                f"--text has {outside:,} characters outside text.charset; a word with one is passed over or, "
                "if few others are left, drawn without it"
            )


def _lacks_translations(dataset: Dataset) -> bool:
    """Whether the recipe asks for translations of built-in text that is composed, or of single words."""
    recipe = dataset.recipe
    if dataset.resources.corpus or not (recipe.translated_twin or recipe.to or "translate" in recipe.tasks):
        return False
    return dataset.has_crops or dataset.composes_prose


def uncovered(resources: Resources, lang: str) -> dict[str, int]:
    """The characters of the user's text that no face draws, commonest first, with their counts."""
    counts = resources.corpus.characters(lang) if resources.corpus else {}
    lacking = resources.fonts.uncovered(counts.keys() - {"\n"})
    return {
        letter: counts[letter] for letter in sorted(lacking, key=lambda letter: (-counts[letter], letter))
    }


def _check_coverage(resources: Resources, lang: str) -> Iterator[str]:
    """Stops if the fonts cannot set most of a language's text, and otherwise notes what they lack."""
    corpus = resources.corpus
    if corpus is None:
        if not resources.fonts.for_language(lang):
            raise OcrgenError(
                f"no font has the letters of '{lang}'; add --fonts library, or your own with --fonts DIR"
            )
        return
    if lacking := uncovered(resources, lang):
        named = ", ".join(
            f"{c!r} U+{ord(c):04X} ({n:,})" for c, n in list(lacking.items())[:_NAMED_CHARACTERS]
        )
        letters = sum(
            count
            for letter, count in corpus.characters(lang).items()
            if script_of(letter) or letter in lacking
        )
        if 2 * sum(lacking.values()) > letters:
            raise OcrgenError(
                f"no font covers most of the '{lang}' text, such as {named}; add --fonts library or DIR"
            )
        yield f"skipping '{lang}' text with any of {len(lacking)} characters no font draws: {named}"


def check_drawn_languages(dataset: Dataset, only_own_text: bool, log: Callable[[str], None]) -> None:
    """Stop if a language that will be drawn has no text or no fonts."""
    resources, mix = dataset.resources, dataset.mix
    twins = [target for lang in mix.langs for target in mix.targets(lang) if dataset.recipe.translated_twin]
    for lang in dict.fromkeys([*mix.langs, *twins]):
        has_text = phrasebook.book_of(lang) or (files_of(lang) and (dataset.draws_crops or lang in mix.langs))
        if resources.corpus is None and not only_own_text and not has_text:
            raise OcrgenError(
                f"'{lang}' is not a built-in language (see `ocrgen languages`); give its text with --text"
            )
        for note in _check_coverage(resources, lang):
            log(note)


def check_targets(dataset: Dataset, log: Callable[[str], None]) -> None:
    """With no model, a translation comes from the user's text, the phrasebook or the glossary."""
    corpus, glossary = dataset.resources.corpus, dataset.resources.translations.glossary
    for target in dataset.recipe.to:
        known = target in corpus.columns if corpus else phrasebook.book_of(target)
        if not (known or target in glossary.languages):
            remedy = "give --text with that column, or with a --translator"
            if dataset.recipe.translated_twin or corpus is None:
                raise OcrgenError(f"nothing translates the text into '{target}'; {remedy}")
            log(f"nothing translates the text into '{target}', so its translations are empty; {remedy}")


def check_quota(dataset: Dataset, count: int) -> None:
    """Stop if `count` samples cannot give each character its `text.min_count`."""
    needed = dataset.resources.vocabulary.samples_for_quota
    if needed and not dataset.draws_crops:
        raise OcrgenError("text.min_count holds for words and lines only; use one of those recipes")
    if count < needed:
        raise OcrgenError(f"text.min_count needs at least {needed:,} samples; raise --count or lower it")


def check_verbatim(dataset: Dataset, count: int, log: Callable[[str], None]) -> None:
    """Stop if a line cannot be a crop, since no other may take its place."""
    if not (dataset.recipe.text.verbatim and (corpus := dataset.resources.corpus)):
        return
    if not dataset.draws_crops:
        raise OcrgenError("text.verbatim holds for words and lines only; use one of those recipes")
    for lang in dataset.mix.langs:
        if lacking := list(uncovered(dataset.resources, lang))[:_NAMED_CHARACTERS]:
            raise OcrgenError(
                f"no font draws {', '.join(map(repr, lacking))}, and text.verbatim skips no line; "
                "add a font with --fonts, or take those lines out"
            )
        if count < (size := corpus.size(lang)):
            log(f"--text has {size:,} lines in '{lang}', and {count:,} samples reach only the first of them")
