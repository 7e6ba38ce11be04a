"""What a composer is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from ocrgen.core.cache import Cache
from ocrgen.core.seeds import Rng, stream
from ocrgen.materials.scenery import Scenery
from ocrgen.scene.model import Scene
from ocrgen.text.built_in import BuiltInText
from ocrgen.text.content import Locale
from ocrgen.text.corpus import Corpus
from ocrgen.text.places import draw_place
from ocrgen.text.translation import Translations
from ocrgen.text.vocabulary import Vocabulary
from ocrgen.text.writer import Writer
from ocrgen.typeset.library import FontLibrary
from ocrgen.typeset.paragraphs import Substitution

if TYPE_CHECKING:
    from ocrgen.recipe import Recipe


@dataclass(slots=True)
class SampleSpec:
    """What one sample is to be. Its kind and languages follow from the seed and the index alone."""

    index: int
    kind: str
    locale: Locale  # of the image
    target: Locale  # of the translation; its `lang` is "" if there is none
    second: str = ""  # a language that may stand beside the first, as on real signs
    twin: bool = False
    negative: bool = False  # draw no text
    substitution: Substitution | None = None  # for a counterfactual twin
    anywhere: bool = False  # for a retry or a second object: not the sample's own place in the corpus


@dataclass(frozen=True, kw_only=True)
class Resources:
    """The fonts, text and pictures that a recipe names, opened once for all its samples."""

    recipe: "Recipe"
    seed: int
    cache: Cache
    fonts: FontLibrary
    scenery: Scenery
    corpus: Corpus | None  # the user's text
    built_in: BuiltInText
    vocabulary: Vocabulary
    translations: Translations

    @property
    def clusters(self) -> bool:
        """Whether words need the polygons of their clusters."""
        return self.recipe.labels.clusters

    def writer(self, spec: SampleSpec, rng: Rng) -> Writer:
        """The source of one sample's phrases, in its languages."""
        corpus = self.corpus and self.corpus.for_sample(spec.index, spec.anywhere)
        # All the objects of a scene are in one town.
        place = draw_place(spec.locale.lang, stream(self.seed, self.recipe.split, spec.index, "place"))
        return Writer(spec.locale.lang, spec.target.lang, rng, self.cache, corpus, self.built_in, place)


class Plan(Protocol):
    """Every choice for a sample that does not depend on its language, so that a twin can replay them."""

    @property
    def traits(self) -> frozenset[str]:
        """What the scene is, such as `paper` and `photo`. Each degradation names the traits that it suits."""

    @property
    def setting(self) -> str:
        """Where the scene is, as `templates/settings.yaml` names places."""

    @property
    def facts(self) -> Mapping[str, Any]:
        """True values behind the text, by field, from which questions are made."""

    def scene(self, locale: Locale, target: Locale, like: Scene | None = None) -> Scene:
        """The scene in `locale`, translated into `target`. With `like`, objects keep their size and place."""


class Composer(Protocol):
    """Makes one kind of scene.

    One whose text is given, and not drawn for a language, may also have `languages`: the tags in which it
    is drawn when the recipe names none. One that puts signs into the recipe's backgrounds sets
    `mounts_signs`, and the prepare step then finds their walls.
    """

    draws_crops: ClassVar[bool]  # a single word or line, all of which must be legible

    def __init__(self, kind: str, resources: Resources) -> None: ...

    def prepare(self, langs: Sequence[str]) -> None:
        """Do the slow work for these languages once, and refuse now whatever would fail later."""

    def plan(self, spec: SampleSpec, rng: Rng) -> Plan:
        """Draw one sample's choices from `rng` alone. Raise `Rejected` to have them drawn again."""
