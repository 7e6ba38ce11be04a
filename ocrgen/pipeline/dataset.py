"""Sample *i* of a recipe, as a pure function of the recipe, the seed and *i*."""

import collections
import dataclasses
import itertools
import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.memory import keep_large_blocks
from ocrgen.core.sample import Sample
from ocrgen.core.seeds import stream
from ocrgen.degrade.treatment import Degrader
from ocrgen.pipeline.abreast import Stages, abreast
from ocrgen.pipeline.attempt import Attempt
from ocrgen.pipeline.inputs import Inputs
from ocrgen.pipeline.mix import Mix
from ocrgen.recipe import Recipe, load_recipe
from ocrgen.scene.crops import CROP_KINDS

MAX_ATTEMPTS = 100
MAX_INDEX = 10**9 - 1  # a key has nine digits
_CROPS_ABREAST, _SCENES_ABREAST = 200, 8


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
        self.inputs = Inputs(self.recipe)
        self.mix = Mix(self.recipe, self.inputs.kinds, self.inputs.studio.corpus, self.inputs.studio.fonts)
        self.composers = {kind: self.inputs.composer(kind, self.seed) for kind in self.mix.kinds}
        self._degrader = Degrader(self.recipe.degrade)
        self._quota = self.inputs.vocabulary.samples_for_quota
        self.draws_crops = set(self.mix.kinds) <= set(CROP_KINDS)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.recipe, self.seed)

    def __iter__(self) -> Iterator[Sample]:
        return self.samples(range(MAX_INDEX + 1))

    def __getitem__(self, index: int) -> Sample:
        return next(abreast([self._sample(index)]))

    def __getitems__(self, indices: Iterable[int]) -> list[Sample]:
        """What PyTorch's `DataLoader` calls for a batch."""
        return list(self.samples(indices))

    def samples(self, indices: Iterable[int]) -> Iterator[Sample]:
        """The same samples as `[i]` gives, sooner."""
        waiting = iter(indices)
        while batch := list(
            itertools.islice(waiting, _CROPS_ABREAST if self.draws_crops else _SCENES_ABREAST)
        ):
            yield from abreast(map(self._sample, batch))

    def _sample(self, index: int) -> Stages[Sample]:
        index = operator.index(index)
        if not 0 <= index <= MAX_INDEX:
            raise IndexError(f"a sample's index runs from 0 to {MAX_INDEX}")
        chance = stream(self.seed, self.recipe.split, index)
        commission = self.mix.commission(index, chance, may_be_blank=index >= self._quota)
        preset = self._degrader.presets.draw(chance)
        yield False
        rejections: list[Rejected] = []
        for number in range(MAX_ATTEMPTS):
            name = self.seed, self.recipe.split, index, number
            try:
                attempt = Attempt(
                    self.recipe, self.inputs.studio, self.composers[commission.kind], commission, name
                )
                sample = yield from attempt.sample(self._degrader, preset)
            except Rejected as rejection:
                rejections.append(rejection.with_traceback(None))
            else:
                return (
                    dataclasses.replace(sample, rejections=tuple(r.reason for r in rejections))
                    if number
                    else sample
                )
        reason, times = collections.Counter(rejection.reason for rejection in rejections).most_common(1)[0]
        detail = next(rejection.detail for rejection in rejections if rejection.reason == reason)
        what = f"sample {index} ({commission.kind}, {commission.voice.lang})"
        raise OcrgenError(f"{what} failed {MAX_ATTEMPTS} attempts, {times} of them with '{reason}': {detail}")
