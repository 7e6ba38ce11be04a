"""The fonts of a run, and the choice among them for a language and a style."""

import collections
import functools
import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field, model_validator

from ocrgen.core.cache import Cache, digest
from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.language_data import alphabet_of
from ocrgen.core.languages import BUILT_IN, language
from ocrgen.core.settings import Names, Paths, Settings, Share
from ocrgen.core.splits import FONT_DEAL, Split
from ocrgen.core.unicode.segments import script_of
from ocrgen.typeset.catalogue import catalogue
from ocrgen.typeset.faces import Face, Family
from ocrgen.typeset.handwriting import models
from ocrgen.typeset.packages import library_families
from ocrgen.typeset.strokes import PLAIN, VARIANTS, Variant
from ocrgen.typeset.user_fonts import read_user_fonts

_HAN_LANGUAGE_OF_SCRIPT = {"Hans": "zh", "Hant": "zh-Hant", "Jpan": "ja", "Kore": "ko"}
_NEAREST_STYLE = {"slab": "serif", "script": "hand", "hand": "script", "display": "heavy", "pixel": "mono"}
_FEW_FAMILIES = 40  # a language with no more than this gets variants of them
_UNVARIED = frozenset({"mono", "pixel", "segment"})
_LIBRARY = "library"


class FontSettings(Settings):
    folders: Paths = Field(
        (), description="Your own fonts: files, folders or globs. Subfolders name style tags."
    )
    catalogue: bool = Field(False, description="Use the built-in fonts as well as your own.")
    styles: Names = Field((), description="Use only families that have one of these tags or names.")
    library: bool = Field(
        False, description="Add the font library to the built-in fonts. `library` among `folders` sets it."
    )
    library_megabytes: float = Field(
        1000, gt=0, description="The most that the library downloads for one language."
    )
    variants: Share = Field(
        0.4,
        description="In a language with few families, the share of text whose weight, contrast, width or "
        "corners are changed.",
    )

    @classmethod
    def located(cls, key: str, value: str, folder: Path) -> str | None:
        if (key, value) != ("folders", _LIBRARY):
            return None
        if os.path.lexists(folder / value):
            raise OcrgenError(
                f"'{value}' is both the font library and a file here; write ./{value} for the file, "
                "or set fonts.library=true for the library"
            )
        return value

    @model_validator(mode="before")
    @classmethod
    def _library_by_name(cls, data: Any) -> Any:
        folders = data.get("folders") if isinstance(data, dict) else None
        folders = folders if isinstance(folders, list | tuple) else [folders]
        if _LIBRARY not in folders:
            return data
        return data | {"library": True, "folders": [one for one in folders if one != _LIBRARY]}


class FontRequest(NamedTuple):
    """A font, described without reference to any language."""

    style: str = "sans+text"  # tags joined by `+`, or a family's name
    pick: float = 0.0  # which of the families that fit, from 0 to 1
    weight: int = 400
    width: float = 100
    italic: bool = False
    plain: bool = False  # its face gets no variant


class FontLibrary:
    """Chooses faces from `families`. With `styles`, it prefers those that have one of these tags or names.

    `variants` is the share of requests that get a variant of their face, in a language with few families.
    """

    def __init__(self, families: Sequence[Family], styles: Sequence[str] = (), variants: float = 0) -> None:
        self._variants = variants
        self.families = tuple(families)
        self.skipped: dict[Path, str] = {}
        self._styles = frozenset(styles)
        known = {name for family in families for name in (family.name, *family.tags)}
        for style in styles:
            if style not in known:
                raise unknown("font style", style, known)
        self.for_language = functools.cache(self._for_language)
        self.has_lower_case = functools.cache(self._has_lower_case)
        self._varied = functools.cache(self._find_varied)
        self._candidates = functools.cache(self._find_candidates)
        self._fallbacks = functools.cache(self._order_fallbacks)

    @classmethod
    def open(
        cls, settings: FontSettings, cache: Cache, split: Split | None = None, langs: Iterable[str] = BUILT_IN
    ) -> "FontLibrary":
        """With a `split`, only that split's share of the families. The library is fetched for `langs`."""
        own, skipped = read_user_fonts(settings.folders, cache) if settings.folders else ([], {})
        families = [*own, *(catalogue() if settings.catalogue or settings.library or not own else ())]
        if settings.library:
            families += library_families(langs, settings.library_megabytes, cache)
        library = cls(
            _families_of_split(families, split) if split else families, settings.styles, settings.variants
        )
        library.skipped = skipped
        return library

    def choose(self, request: FontRequest, lang: str, text: str, keep_case: bool = False) -> Face:
        """The requested face or, if that would mix faces within a script, the next that would not.

        It may have capitals only, and then the caller must change the text. With `keep_case`, that happens
        only if no face for the language has lower case.
        """
        keep_case = keep_case and self.has_lower_case(lang)
        candidates = self._candidates(models.style_for(request.style, text), lang)
        first = int(request.pick * len(candidates))
        weight = int(round(request.weight, -2))
        for step in range(len(candidates)):
            face = candidates[(first + step) % len(candidates)].nearest(weight, request.italic)
            if _can_lead(face, text.upper() if face.capitals and not keep_case else text):
                return face
        face = candidates[first].nearest(weight, request.italic)
        return next(self.fallbacks(request, lang)) if face.capitals and keep_case else face

    def variant(self, request: FontRequest, lang: str, face: Face) -> Variant:
        """How to change the `face` that a request was given. The user's, and one asked for by name, stay."""
        if request.style in models.STYLES:
            return models.variant(lang)
        chance = request.pick * 1009 % 1  # the low digits, which hardly bear on the choice of family
        if chance < 1 - self._variants or face.tags & _UNVARIED or face.family not in self._varied(lang):
            return PLAIN
        if request.style == face.family or request.plain:
            return PLAIN
        return VARIANTS[int(chance * 1009 % 1 * len(VARIANTS))]

    def fallbacks(self, request: FontRequest, lang: str) -> Iterator[Face]:
        """Every family's nearest face: the language's own first, and plain ones before fancy ones."""
        weight = int(round(request.weight, -2))
        return (family.nearest(weight, False) for family in self._fallbacks("serif" in request.style, lang))

    def uncovered(self, letters: Iterable[str]) -> set[str]:
        """The letters that no face draws."""
        lacking = set(letters)
        for family in self._fallbacks(False, "en"):
            if lacking:
                face = family.nearest(400, False)
                lacking = face.lacks(lacking)
                lacking = {one for one in lacking if not (face.capitals and face.covers(one.upper()))}
        return lacking

    def has_style(self, style: str, lang: str) -> bool:
        """Whether a request for `style`, tags joined by + or a family's name, is met in a language."""
        wanted = set(style.split("+"))
        return any(wanted <= {f.name, *f.tags} or not f.tags for f in self._candidates(style, lang))

    def faults(self) -> dict[str, dict[str, str]]:
        """By family and then by fault, the characters that one of the user's fonts is not used for."""
        found: dict[str, dict[str, str]] = {}
        for family in (family for family in self.families if family.is_own):
            for fault, letters in (item for face in family.faces for item in face.faults.items()):
                known = found.setdefault(family.name, {})
                known[fault] = "".join(sorted({*known.get(fault, ""), *letters}))
        return found

    def _has_lower_case(self, lang: str) -> bool:
        return not all(
            face.capitals for family in self.for_language(lang) or self.families for face in family.faces
        )

    def _for_language(self, lang: str) -> tuple[Family, ...]:
        alphabet, script = alphabet_of(lang), language(lang).script
        if script == "Kore":  # many Korean fonts have only the syllables of the older standard
            alphabet = "".join(letter for letter in alphabet if len(letter.encode("euc_kr", "ignore")) == 2)

        def sets(family: Family) -> bool:
            if family.scripts and script not in family.scripts:
                return False
            if "digits" in family.tags or (family.scripts and script in _HAN_LANGUAGE_OF_SCRIPT):
                return True
            if family.languages is not None and (listed_as := _listed_as(lang)):
                return listed_as in family.languages
            face = family.nearest(400, False)
            # A rare letter may be missing: `choose` passes over the face when a text needs it.
            return len(face.lacks(alphabet.upper() if face.capitals else alphabet)) <= 0.25 * len(alphabet)

        return tuple(filter(sets, self.families))

    def _find_varied(self, lang: str) -> set[str]:
        families = self.for_language(lang)
        return {one.name for one in families if not one.is_own} if len(families) <= _FEW_FAMILIES else set()

    def _find_candidates(self, style: str, lang: str) -> tuple[Family, ...]:
        families = self.for_language(lang) or self.families
        if not families:
            raise OcrgenError("no font is left to draw with; give --fonts")
        if self._styles:
            families = tuple(f for f in families if self._styles & {f.name, *f.tags}) or families
        if named := tuple(family for family in families if family.name == style):
            return named
        if style in models.STYLES:
            return models.models(families, style)
        tags = style.split("+")
        for wanted in ({*tags}, {tags[0]}, {_NEAREST_STYLE.get(tags[0], "text")}, {"text"}):
            fitting = tuple(family for family in families if wanted <= family.tags)
            if fitting:
                return fitting + tuple(family for family in families if not family.tags)
        return families

    def _order_fallbacks(self, serif: bool, lang: str) -> list[Family]:
        own = set(self.for_language(lang))

        def rank(family: Family) -> tuple[bool, ...]:
            unlike = ("serif" in family.tags) != serif
            capitals = family.faces[0].capitals
            return capitals, "text" not in family.tags, family not in own, unlike, "Noto" not in family.name

        return sorted(self.families, key=rank)


@functools.cache
def _listed_as(lang: str) -> str | None:
    """The tag under which the catalogue lists a language's fonts; None if coverage must decide."""
    listed = any(lang in (family.languages or ()) for family in catalogue())
    return lang if listed else _HAN_LANGUAGE_OF_SCRIPT.get(language(lang).script)


def _families_of_split(families: Sequence[Family], split: Split) -> list[Family]:
    """Families are shared out among the splits in turn, within the rarest language that each one covers."""
    counts = collections.Counter(lang for family in families for lang in family.languages or family.scripts)
    decks = collections.defaultdict[str, Iterator[Split]](lambda: itertools.cycle(FONT_DEAL))
    dealt: dict[str, Split] = {}
    for family in sorted(families, key=lambda family: digest(family.name)):
        rarest = min(sorted(family.languages or family.scripts or [""]), key=counts.__getitem__)
        dealt[family.name] = dealt.get(family.name) or next(decks[rarest])
    return [family for family in families if dealt[family.name] == split]


def _can_lead(face: Face, text: str) -> bool:
    if face.covers(text):
        return True
    lacking = face.lacks(text)
    lacking_scripts = {script_of(letter) for letter in lacking} - {""}
    drawn_scripts = {script_of(letter) for letter in set(text) - lacking} - {""}
    return not lacking_scripts or bool(drawn_scripts and not drawn_scripts & lacking_scripts)
