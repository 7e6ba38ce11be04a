"""Saying which characters the fonts are not used for, and which styles a language lacks."""

from collections.abc import Iterator
from typing import Any

from ocrgen.compose.crops.settings import LetteringSettings
from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.settings import read_yaml
from ocrgen.pipeline.dataset import Dataset
from ocrgen.recipe import builtin_recipes
from ocrgen.typeset.catalogue import catalogue
from ocrgen.typeset.library import FontLibrary

_NAMED_FAMILIES, _NAMED_CHARACTERS, _LISTED_CHARACTERS = 10, 12, 200


def style_names(fonts: FontLibrary) -> set[str]:
    """Every tag and family name that a recipe or template may rightly ask for."""
    return {name for family in (*catalogue(), *fonts.families) for name in (family.name, *family.tags)}


def passed_over(fonts: FontLibrary) -> dict[str, dict[str, Any]]:
    """For the manifest: by family and fault, how many characters are passed over, and the first of them."""
    return {
        family: {
            fault: {"count": len(letters), "characters": letters[:_LISTED_CHARACTERS]}
            for fault, letters in faults.items()
        }
        for family, faults in fonts.faults().items()
    }


def notes(dataset: Dataset) -> Iterator[str]:
    """What the fonts will not draw, and the styles that are asked for and not met."""
    yield from _fault_notes(dataset.resources.fonts)
    yield from _style_notes(dataset)
    fonts, text = dataset.resources.fonts, dataset.recipe.text
    for lang in dataset.mix.langs:
        if not fonts.has_lower_case(lang):
            if dataset.has_crops and not set(text.charset.upper()) <= set(text.charset):
                raise OcrgenError(
                    f"the fonts for '{lang}' have only capitals, which text.charset lacks; "
                    "add the capitals to it, or a font with lower case to --fonts"
                )
            yield f"the fonts for '{lang}' have only capitals, so its labels are in capitals"


def _fault_notes(fonts: FontLibrary) -> Iterator[str]:
    faults = sorted(fonts.faults().items(), key=lambda item: -sum(map(len, item[1].values())))
    for family, found in faults[:_NAMED_FAMILIES]:
        parts = (
            f"{len(letters):,} {fault} ({' '.join(letters[:_NAMED_CHARACTERS])})"
            for fault, letters in found.items()
        )
        yield f"the font {family} is not used for some characters: {'; '.join(parts)}"
    if others := len(faults[_NAMED_FAMILIES:]):
        yield f"{others:,} more fonts are not used for some characters; the manifest lists them"


def _style_notes(dataset: Dataset) -> Iterator[str]:
    recipe, fonts, langs = dataset.recipe, dataset.resources.fonts, dataset.mix.langs
    wanted = recipe.fonts.styles
    if wanted and (lacking := [one for one in langs if not any(fonts.has_style(s, one) for s in wanted)]):
        yield _stand_in("fonts.styles", ", ".join(wanted), lacking)
    styles = {name: w for look in recipe.lettering.each_look().values() for name, w in look.styles.items()}
    if not dataset.has_crops or styles == LetteringSettings().styles:
        return
    # A built-in recipe's styles are a wish for every script at once, so their gaps are no news.
    if any(
        read_yaml(path).get("lettering", {}).get("styles") == styles for path in builtin_recipes().values()
    ):
        return
    known = style_names(fonts)
    for style in filter(styles.get, styles):
        if misspelt := sorted(set(style.split("+")) - known):
            name = misspelt[0]
            yield f"lettering.styles: unknown font '{name}', so a text face stands in; {suggest(name, known)}"
        elif lacking := [lang for lang in langs if not fonts.has_style(style, lang)]:
            yield _stand_in("lettering.styles", style, lacking)


def _stand_in(key: str, style: str, langs: list[str]) -> str:
    remedy = "add one with --fonts DIR or --fonts library"
    return f"{key}: no font for {', '.join(langs)} is '{style}', so others stand in; {remedy}"
