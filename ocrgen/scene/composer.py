"""What every kind of scene provides to the pipeline, and what it is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ocrgen.core.cache import Cache
from ocrgen.core.seeds import Chance
from ocrgen.scene.model import Scene
from ocrgen.scene.scenery import Scenery
from ocrgen.scene.wording import Slip
from ocrgen.text.content import Voice
from ocrgen.text.corpus import Corpus
from ocrgen.typeset.library import FontLibrary


@dataclass(frozen=True)
class Studio:
    """What a run draws with."""

    fonts: FontLibrary
    scenery: Scenery
    cache: Cache
    corpus: Corpus | None = None
    clusters: bool = False


@dataclass(slots=True)
class Commission:
    """What one sample is to be. It follows from the seed and the index, never from the attempt."""

    index: int
    kind: str
    voice: Voice
    target: Voice
    second: str = ""  # a language that may stand beside the first, as on real signs
    twin: bool = False
    negative: bool = False
    slip: Slip | None = None  # for a counterfactual twin


class Plan(Protocol):
    """Every choice that does not depend on language. Each call of `scene` replays them."""

    @property
    def traits(self) -> frozenset[str]:
        """What the scene is, such as `paper` and `photo`, which says what can degrade it."""

    @property
    def setting(self) -> str: ...

    @property
    def facts(self) -> Mapping[str, Any]:
        """True values behind the text, by field."""

    def scene(self, voice: Voice, target: Voice, like: Scene | None = None) -> Scene:
        """The scene in a language. With `like`, its objects keep the size and place they have there."""


class Composer(Protocol):
    def plan(self, commission: Commission, chance: Chance) -> Plan: ...

    def prepare(self, langs: Sequence[str]) -> None:
        """Do the slow work once, and refuse now whatever would fail later."""
