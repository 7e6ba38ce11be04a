"""Opening what a recipe names, and saying what went into a dataset."""

from collections.abc import Iterator
from pathlib import Path

from ocrgen.core.cache import Cache, digest
from ocrgen.core.errors import OcrgenError, suggest, unknown
from ocrgen.core.files import builtin
from ocrgen.core.unicode.segments import script_of
from ocrgen.insitu.album import Album
from ocrgen.insitu.composing import PhotoComposer
from ocrgen.insitu.settings import PHOTO_KIND
from ocrgen.pipeline.corpora import open_corpus
from ocrgen.pipeline.supply import SuppliedComposer, current_sample
from ocrgen.recipe.model import Recipe
from ocrgen.scene.backgrounds import Backgrounds
from ocrgen.scene.composer import Composer, Studio
from ocrgen.scene.crops import CROP_KINDS, CropComposer, LetteringSettings
from ocrgen.scene.scenery import Scenery
from ocrgen.scene.templates.composing import TemplateComposer, builtin_kinds, builtin_templates, own_templates
from ocrgen.text.translation import Translations
from ocrgen.text.vocabulary import Vocabulary
from ocrgen.typeset.catalogue import catalogue
from ocrgen.typeset.library import FontLibrary

_NAMED_CHARACTERS = 12


class Inputs:
    """The fonts, text, pictures and templates of a recipe."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        cache = Cache.at(recipe.cache)
        fonts = FontLibrary.open(recipe.fonts, cache, recipe.split if "fonts" in recipe.holdout else None)
        self._seed = 0  # known once the composers are asked for
        self.translations = Translations(
            recipe.translation, cache, list(recipe.lang), list(recipe.to), recipe.text.encoding
        )
        corpus = open_corpus(recipe, cache, self.translations, lambda: self._seed)
        self.backgrounds = Backgrounds(recipe.backgrounds, cache, current_sample)
        scenery = Scenery(cache, self.backgrounds)
        self.studio = Studio(fonts, scenery, cache, corpus, recipe.labels.clusters)
        self.vocabulary = Vocabulary(recipe.text, cache, corpus)
        self.skipped: dict[Path, str] = fonts.skipped | self.backgrounds.skipped
        self._own_templates = own_templates(recipe.templates)
        own_kinds = dict.fromkeys((file.template.kind for file in self._own_templates), 1.0)
        self.kinds = {kind: weight for kind, weight in (recipe.kinds or own_kinds).items() if weight}
        if not self.kinds:
            raise OcrgenError("the recipe names nothing to draw; give it `kinds`, or `extends: default`")
        for kind in self.kinds:
            if kind not in (known := [*builtin_kinds(), *CROP_KINDS, PHOTO_KIND, *own_kinds]):
                raise unknown("kind", kind, known)
        for kind in own_kinds:
            if recipe.kinds and kind not in recipe.kinds:
                raise OcrgenError(
                    f"your template's kind '{kind}' is not among the recipe's `kinds`; add it there"
                )
        self.photos: PhotoComposer | None = None
        if PHOTO_KIND in self.kinds.keys() - own_kinds.keys():
            album = Album(recipe.photos, cache, recipe.text.encoding)
            self.photos = PhotoComposer(album, self.translations, self.studio)

    def composer(self, kind: str, seed: int) -> Composer:
        self._seed, recipe, glossary = seed, self._recipe, self.translations.glossary
        composer = self._composer(kind, seed)
        supplied = glossary or recipe.translation.uses_model or recipe.backgrounds.diffusion.model
        return SuppliedComposer(composer, glossary) if supplied else composer

    def _composer(self, kind: str, seed: int) -> Composer:
        if kind == PHOTO_KIND and self.photos:
            return self.photos
        own = [file for file in self._own_templates if file.template.kind == kind]
        if kind in CROP_KINDS and not own:
            return CropComposer(kind, self._recipe.lettering, self.vocabulary, self.studio, seed)
        return TemplateComposer(own or builtin_templates(kind), self.studio)

    def unheeded(self) -> Iterator[str]:
        """What the recipe asks for and will not get."""
        recipe, fonts = self._recipe, self.studio.fonts
        if self.kinds.keys().isdisjoint(CROP_KINDS) and (
            recipe.text.charset or recipe.lettering != LetteringSettings()
        ):
            yield "`lettering` and `text.charset` are not used: they shape only word and line crops"
        known = {name for family in (*catalogue(), *fonts.families) for name in (family.name, *family.tags)}
        for file in self._own_templates:
            styles = (*file.template.styles.values(), *(node for _, node in file.template.layout.walk("")))
            named = {name for style in styles for font in style.font or () for name in font.split("+")}
            for name in sorted(named - known):
                yield f"{file.path}: unknown font '{name}', so a text face stands in; {suggest(name, known)}"

    def hashes(self) -> dict[str, str]:
        """A digest of each input's content, under the name by which a change to it is reported."""
        studio, data = self.studio, sorted(builtin("templates").rglob("*.yaml"))
        faces = [
            (face.sha256, face.index, sorted(face.tags))
            for family in studio.fonts.families
            for face in family.faces
        ]
        photos = {"photos": self.photos.album.digest()} if self.photos else {}
        return photos | {
            "fonts": digest(faces),
            "text": digest(studio.corpus.hashes if studio.corpus else []),
            "backgrounds": digest([(one.sha256, one.folders) for one in self.backgrounds.own]),
            "glossary": self.translations.glossary.digest(),
            "templates": digest(
                [
                    [path.read_text("utf-8") for path in data],
                    [f.template.model_dump(mode="json") for f in self._own_templates],
                ]
            ),
        }

    def uncovered(self, lang: str) -> dict[str, int]:
        """The characters of the user's text that no face draws, commonest first, with their counts."""
        counts = self.studio.corpus.characters(lang) if self.studio.corpus else {}
        lacking = self.studio.fonts.uncovered(counts.keys() - {"\n"})
        return {
            letter: counts[letter] for letter in sorted(lacking, key=lambda letter: (-counts[letter], letter))
        }

    def check_coverage(self, lang: str) -> Iterator[str]:
        """Stops if the fonts cannot set most of a language's text, and otherwise notes what they lack."""
        corpus = self.studio.corpus
        if corpus is None:
            if not self.studio.fonts.for_language(lang):
                raise OcrgenError(
                    f"no font has the letters of '{lang}'; add one with --fonts, or leave the language out"
                )
            return
        if lacking := self.uncovered(lang):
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
                    f"no font covers most of the '{lang}' text, such as {named}; add one with --fonts"
                )
            yield f"skipping '{lang}' text with any of {len(lacking)} characters no font draws: {named}"
