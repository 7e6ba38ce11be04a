"""One try at a sample: its plan, the picture, and the twin and clean image that replay that plan."""

import dataclasses
import functools
import math

import cv2

from ocrgen.core.errors import Rejected
from ocrgen.core.sample import Record, Sample, StoredLabels
from ocrgen.core.seeds import stream
from ocrgen.degrade.base import Surroundings
from ocrgen.degrade.legibility import judge
from ocrgen.degrade.treatment import Degrader, Treatment
from ocrgen.pipeline.abreast import Stages
from ocrgen.pipeline.rendering import Shot
from ocrgen.recipe import Recipe
from ocrgen.scene.composer import Commission, Composer, Studio
from ocrgen.scene.labeller import Geometry, SceneLabels
from ocrgen.scene.model import Scene
from ocrgen.scene.scenery import place_of
from ocrgen.scene.wording import Slip
from ocrgen.tasks.questions import questions
from ocrgen.tasks.surprises import NO_SURPRISE, choose_surprise

_SMALL, _LOW = 60_000, 128  # the area and the final height, in pixels, up to which crops are painted abreast


class Attempt:
    """`name` is (seed, split, index, attempt), from which each stage makes its own random stream."""

    def __init__(
        self,
        recipe: Recipe,
        studio: Studio,
        composer: Composer,
        commission: Commission,
        name: tuple[int | str, ...],
    ) -> None:
        self._recipe = recipe
        self._studio = studio
        self._composer = composer
        self._commission = commission
        self._name = name
        self._plan = composer.plan(commission, stream(*name, "plan"))

    def sample(self, degrader: Degrader, preset: str) -> Stages[Sample]:
        yield False
        commission, recipe = self._commission, self._recipe
        treatment = degrader.treatment(preset, self._plan.traits, stream(*self._name, "degrade"))
        yield False
        scene = self._plan.scene(commission.voice, commission.target)
        sample = yield from self._picture(commission, scene, treatment, recipe.masks)
        if recipe.counterfactual:
            twin = yield from self._counterfactual(sample, scene, treatment)
        elif recipe.twin:
            reverse = dataclasses.replace(commission, voice=commission.target, target=commission.voice)
            twin_scene = self._plan.scene(reverse.voice, reverse.target, scene)
            twin = yield from self._picture(reverse, twin_scene, treatment, masks=False)
        else:
            return sample
        return dataclasses.replace(sample, twin=twin)

    def _counterfactual(self, sample: Sample, scene: Scene, treatment: Treatment) -> Stages[Sample]:
        if self._commission.negative:
            return Sample(sample.image, sample.labels)
        kind, field, expected, printed = choose_surprise(sample.to_dict(), stream(*self._name, "surprise"))
        commission = dataclasses.replace(self._commission, slip=Slip(field, expected, printed))
        plan = self._composer.plan(commission, stream(*self._name, "plan"))
        twin = yield from self._picture(
            commission, plan.scene(commission.voice, commission.target, scene), treatment, False
        )
        before, after = (_letters(one.to_dict()) for one in (sample, twin))
        if printed not in twin.text or after.replace(printed, expected) != before:
            raise Rejected("surprise not legible", "the changed word moved other text or cannot be read")
        twin.to_dict()["surprise"] = {"kind": kind, "printed": printed, "expected": expected}
        return twin

    def _picture(
        self, commission: Commission, scene: Scene, treatment: Treatment, masks: bool
    ) -> Stages[Sample]:
        yield False
        recipe, plan = self._recipe, self._plan
        prop = functools.partial(self._studio.scenery.prop, plan.setting, "desk" in plan.traits)
        cool, warm = place_of(plan.setting).warmth
        surroundings, shot = Surroundings(prop, (cool, warm), scene.light), Shot.of(scene, treatment)
        yield "crop" not in plan.traits or math.prod(shot.size) > _SMALL or recipe.image.height > _LOW
        canvas = shot.canvas("picture")
        yield False
        frame, mappings = shot.developed(canvas, surroundings, recipe.image)
        yield False
        geometry = Geometry(scene, mappings)
        yield False
        legible = judge(frame, geometry.words)
        yield False
        if not commission.negative and not (legible and (all if "crop" in plan.traits else any)(legible)):
            raise Rejected("not legible", "use a lighter --degrade, larger text or a larger image")
        drawn = SceneLabels(
            commission.index,
            commission.kind,
            commission.voice.lang,
            commission.target.lang,
            frame.size,
            scene,
            geometry,
            legible,
            treatment.record,
            recipe.labels,
        )
        extended = recipe.tasks or recipe.counterfactual
        labels = StoredLabels(self._extended(drawn.to_dict(), commission, scene)) if extended else drawn
        if not masks:
            return Sample(frame.pixels, labels, jpeg=frame.jpeg)
        blank, _ = shot.render("blank", surroundings, recipe.image)
        return Sample(frame.pixels, labels, cv2.bitwise_not(blank.ink), blank.pixels)

    def _extended(self, record: Record, commission: Commission, scene: Scene) -> Record:
        if self._recipe.tasks:
            facts = {} if commission.slip else self._plan.facts  # a changed price is no longer the true one
            record["questions"] = questions(self._recipe.tasks, record, scene.structure, facts, self._name)
        if self._recipe.counterfactual:
            record["surprise"] = dict(NO_SURPRISE)
        return record


def _letters(record: Record) -> str:
    return "".join(word["text"] for line in record["lines"] for word in line["words"])
