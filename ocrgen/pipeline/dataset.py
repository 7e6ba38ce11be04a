"""Sample *i* of a recipe, as a pure function of the recipe, the seed and *i*."""

import collections
import dataclasses
import functools
import itertools
import operator
import os
from collections.abc import Iterator, Mapping
from typing import Any

import cv2

from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.memory import CollectorPaused, keep_large_blocks
from ocrgen.core.sample import Sample
from ocrgen.core.seeds import stream
from ocrgen.degrade.base import Surroundings
from ocrgen.degrade.legibility import judge
from ocrgen.degrade.treatment import Degrader, Treatment
from ocrgen.pipeline.inputs import Inputs
from ocrgen.pipeline.mix import Mix
from ocrgen.pipeline.rendering import Shot
from ocrgen.recipe import Recipe, load_recipe
from ocrgen.scene.composer import Commission, Plan
from ocrgen.scene.labeller import Geometry, SceneLabels
from ocrgen.scene.model import Scene
from ocrgen.scene.scenery import place_of

MAX_ATTEMPTS = 100
MAX_INDEX = 10**9 - 1  # a key has nine digits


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

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.recipe, self.seed)

    def __iter__(self) -> Iterator[Sample]:
        return map(self.__getitem__, itertools.count())

    def __getitem__(self, index: int) -> Sample:
        index = operator.index(index)
        if not 0 <= index <= MAX_INDEX:
            raise IndexError(f"a sample's index runs from 0 to {MAX_INDEX}")
        chance = stream(self.seed, self.recipe.split, index)
        commission = self.mix.commission(index, chance, may_be_blank=index >= self._quota)
        preset = self._degrader.presets.draw(chance)
        rejections: list[Rejected] = []
        for attempt in range(MAX_ATTEMPTS):
            try:
                with CollectorPaused():
                    sample = self._attempt(commission, preset, attempt)
            except Rejected as rejection:
                rejections.append(rejection.with_traceback(None))
            else:
                return (
                    dataclasses.replace(sample, rejections=tuple(r.reason for r in rejections))
                    if attempt
                    else sample
                )
        reason, times = collections.Counter(rejection.reason for rejection in rejections).most_common(1)[0]
        detail = next(rejection.detail for rejection in rejections if rejection.reason == reason)
        what = f"sample {index} ({commission.kind}, {commission.voice.lang})"
        raise OcrgenError(f"{what} failed {MAX_ATTEMPTS} attempts, {times} of them with '{reason}': {detail}")

    def _attempt(self, commission: Commission, preset: str, attempt: int) -> Sample:
        name = self.seed, self.recipe.split, commission.index, attempt
        plan = self.composers[commission.kind].plan(commission, stream(*name, "plan"))
        treatment = self._degrader.treatment(preset, plan.traits, stream(*name, "degrade"))
        scene = plan.scene(commission.voice, commission.target)
        if not commission.twin:
            return self._sample(commission, plan, scene, treatment, self.recipe.masks)
        reverse = dataclasses.replace(commission, voice=commission.target, target=commission.voice)
        twin = self._sample(
            reverse, plan, plan.scene(reverse.voice, reverse.target, scene), treatment, masks=False
        )
        return dataclasses.replace(
            self._sample(commission, plan, scene, treatment, self.recipe.masks), twin=twin
        )

    def _sample(
        self, commission: Commission, plan: Plan, scene: Scene, treatment: Treatment, masks: bool
    ) -> Sample:
        prop = functools.partial(self.inputs.studio.scenery.prop, plan.setting)
        cool, warm = place_of(plan.setting).warmth
        surroundings, shot = Surroundings(prop, (cool, warm), scene.light), Shot.of(scene, treatment)
        frame, mappings = shot.render("picture", surroundings, self.recipe.image)
        geometry = Geometry(scene, mappings)
        legible = judge(frame, geometry.words)
        if not commission.negative and not (legible and (all if "crop" in plan.traits else any)(legible)):
            raise Rejected("not legible", "use a lighter --degrade, larger text or a larger image")
        labels = SceneLabels(
            commission.index,
            commission.kind,
            commission.voice.lang,
            commission.target.lang,
            frame.size,
            scene,
            geometry,
            legible,
            treatment.record,
            self.recipe.labels,
        )
        if not masks:
            return Sample(frame.pixels, labels)
        blank, _ = shot.render("blank", surroundings, self.recipe.image)
        return Sample(frame.pixels, labels, cv2.bitwise_not(blank.ink), blank.pixels)
