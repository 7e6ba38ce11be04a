"""Sample *i* of a recipe, as a pure function of the recipe, the seed and *i*."""

import contextlib
import functools
import itertools
import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ocrgen.compose.base import SampleSpec
from ocrgen.compose.documents.composer import DocumentComposer
from ocrgen.compose.photos import PhotoComposer
from ocrgen.compose.registry import open_composers
from ocrgen.compose.templates.composer import TemplateComposer
from ocrgen.compose.templates.inputs import Inputs
from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.memory import keep_large_blocks
from ocrgen.core.sample import Sample
from ocrgen.core.seeds import stream
from ocrgen.degrade.selection import Degrader
from ocrgen.pipeline import unused
from ocrgen.pipeline.batching import draw_batch
from ocrgen.pipeline.mix import Mix
from ocrgen.pipeline.resources import open_resources
from ocrgen.pipeline.stages import Attempt
from ocrgen.recipe import Recipe, load_recipe
from ocrgen.text.content import Locale

MAX_INDEX = 10**9 - 1  # a key has nine digits
_CROP_BATCH, _SCENE_BATCH = 500, 8


class Dataset:
    """An endless dataset that writes no files: `Dataset("receipts", seed=0, lang="ja")[17]`.

    `overrides` are recipe keys or the options of `ocrgen generate`. It can be pickled, and opens its
    fonts and text again in the process that receives it.
    """

    def __init__(
        self, recipe: "str | os.PathLike[str] | Mapping[str, Any] | Recipe", seed: int = 0, **overrides: Any
    ) -> None:
        self.recipe = (
            recipe if isinstance(recipe, Recipe) and not overrides else load_recipe(recipe, **overrides)
        )
        self.seed = operator.index(seed)
        keep_large_blocks()
        self.resources = open_resources(self.recipe, self.seed)
        self.composers = open_composers(self.resources)
        self.mix = Mix(self.resources, self.composers)
        self._degrader = Degrader(self.recipe.degrade)
        self._quota = self.resources.vocabulary.samples_for_quota
        crops = [composer.draws_crops for composer in self.composers.values()]
        self.draws_crops, self.has_crops = all(crops), any(crops)
        if not self.photos:  # they cannot be planned until they are prepared
            self.check_degradations()

    def check_degradations(self) -> None:
        """Refuse a degradation that the recipe asks for and that suits none of its scenes."""
        unused.check_degradations(self.recipe, self._degrader.classes, self.composers, self.mix)

    @property
    def photos(self) -> PhotoComposer | None:
        """The composer that draws on the user's photos, if the recipe has one."""
        return next((one for one in self.composers.values() if isinstance(one, PhotoComposer)), None)

    @property
    def template_inputs(self) -> list[Inputs]:
        """What each of the recipe's templates reads."""
        composers = (one for one in self.composers.values() if isinstance(one, TemplateComposer))
        return [inputs for composer in composers for inputs in composer.inputs]

    @functools.cached_property
    def composes_prose(self) -> bool:
        """Whether its scenes may hold running text that is composed afresh, and so has no translation."""
        if self.resources.corpus or self.recipe.text.phrasebook_share == 1:
            return False
        if any(isinstance(one, DocumentComposer) for one in self.composers.values()):
            return True
        spec = SampleSpec(0, "", Locale(self.mix.langs[0]), Locale(""))
        writer = self.resources.writer(spec, stream("trial"))
        writer.composes = True
        for inputs in self.template_inputs:
            with contextlib.suppress(Rejected, OcrgenError):  # drawing reports these
                inputs.content(writer, 0)
            if writer.has_composed:
                return True
        return bool(self.photos) and self.recipe.photos.text != "own"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.recipe, self.seed)

    def __iter__(self) -> Iterator[Sample]:
        return self.samples(range(MAX_INDEX + 1))

    def __getitem__(self, index: int) -> Sample:
        return next(draw_batch([self._first_attempt(index)]))

    def __getitems__(self, indices: Iterable[int]) -> list[Sample]:
        """What PyTorch's `DataLoader` calls for a batch."""
        return list(self.samples(indices))

    def samples(self, indices: Iterable[int]) -> Iterator[Sample]:
        """The same samples as `[i]` gives, sooner."""
        waiting, size = iter(indices), _CROP_BATCH if self.draws_crops else _SCENE_BATCH
        while batch := list(map(self._first_attempt, itertools.islice(waiting, size))):
            yield from draw_batch(batch)

    def _first_attempt(self, index: int) -> Attempt:
        index = operator.index(index)
        if not 0 <= index <= MAX_INDEX:
            raise IndexError(f"a sample's index runs from 0 to {MAX_INDEX}")
        rng = stream(self.seed, self.recipe.split, index)
        spec = self.mix.spec(index, rng, may_be_blank=index >= self._quota)
        return Attempt(
            resources=self.resources,
            composer=self.composers[spec.kind],
            degrader=self._degrader,
            spec=spec,
            preset=self._degrader.presets.draw(rng),
        )
