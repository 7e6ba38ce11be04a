"""The stages of one attempt at a sample. Each is a plain function that fills in more of the attempt."""

import dataclasses
import functools
from collections.abc import Callable
from dataclasses import dataclass, field

import cv2

from ocrgen.compose.base import Composer, Plan, Resources, SampleSpec
from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.sample import Sample, StoredLabels
from ocrgen.core.seeds import stream
from ocrgen.degrade.base import Surroundings
from ocrgen.degrade.selection import Degradations, Degrader
from ocrgen.labels.record import Record
from ocrgen.materials.scenery import place_of
from ocrgen.pipeline import imaging
from ocrgen.pipeline.glossing import apply_glossary
from ocrgen.pipeline.imaging import Draft
from ocrgen.render.camera import Shot
from ocrgen.scene.model import Scene
from ocrgen.tasks.questions import questions
from ocrgen.tasks.surprises import NO_SURPRISE, choose_surprise
from ocrgen.typeset.paragraphs import Substitution


@dataclass(slots=True, kw_only=True)
class Attempt:
    """One try at a sample. It ends with a `sample`, or with the `error` that stopped it."""

    resources: Resources
    composer: Composer
    degrader: Degrader
    spec: SampleSpec
    preset: str
    rejections: tuple[Rejected, ...] = ()  # of the attempts before it
    error: Rejected | OcrgenError | None = None
    plan: Plan = field(init=False)
    degradations: Degradations = field(init=False)
    draft: Draft = field(init=False)
    sample: Sample = field(init=False)

    @property
    def name(self) -> tuple[int | str, ...]:
        """Seed, split, index and the attempt's number, from which each stage makes its own random stream."""
        return self.resources.seed, self.resources.recipe.split, self.spec.index, len(self.rejections)

    def after(self, rejection: Rejected) -> "Attempt":
        """The next attempt at the same sample."""
        return Attempt(
            resources=self.resources,
            composer=self.composer,
            degrader=self.degrader,
            spec=self.spec,
            preset=self.preset,
            rejections=(*self.rejections, rejection),
        )


Stage = Callable[[Attempt], None]


def plan(attempt: Attempt) -> None:
    attempt.plan = attempt.composer.plan(attempt.spec, stream(*attempt.name, "plan"))


def choose_degradations(attempt: Attempt) -> None:
    rng = stream(*attempt.name, "degrade")
    attempt.degradations = attempt.degrader.choose(attempt.preset, attempt.plan.traits, rng)


def compose(attempt: Attempt) -> None:
    attempt.draft = _draft(attempt, attempt.plan, attempt.spec)


def label(attempt: Attempt) -> None:
    attempt.sample = _labelled(attempt, attempt.draft)


def add_masks(attempt: Attempt) -> None:
    if attempt.resources.recipe.masks:
        draft = attempt.draft
        blank, _ = draft.shot.render("blank", draft.surroundings, draft.image_settings)
        sample = attempt.sample
        attempt.sample = Sample(sample.image, sample.labels, cv2.bitwise_not(blank.ink), blank.pixels)


def add_twin(attempt: Attempt) -> None:
    recipe = attempt.resources.recipe
    if recipe.twin:
        twin = _counterfactual_twin(attempt) if recipe.counterfactual else _translated_twin(attempt)
        attempt.sample = dataclasses.replace(attempt.sample, twin=twin)


def _on_draft(stage: Callable[[Draft], None]) -> Stage:
    return lambda attempt: stage(attempt.draft)


# The first need little memory, and the second hold the image.
LAYOUT_STAGES: tuple[Stage, ...] = (plan, choose_degradations, compose)
PIXEL_STAGES: tuple[Stage, ...] = (*map(_on_draft, imaging.STAGES), label, add_masks, add_twin)


def _draft(attempt: Attempt, plan: Plan, spec: SampleSpec, like: Scene | None = None) -> Draft:
    resources, scene = attempt.resources, plan.scene(spec.locale, spec.target, like)
    # A twin draws its translation, so changing only the label would make the two disagree.
    if resources.translations.glossary and not spec.twin:
        apply_glossary(scene, resources.translations.glossary, spec.target.lang)
    prop = functools.partial(resources.scenery.prop, plan.setting, "desk" in plan.traits)
    cool, warm = place_of(plan.setting).warmth
    return Draft(
        spec=spec,
        shot=Shot.of(scene, attempt.degradations),
        surroundings=Surroundings(prop, (cool, warm), scene.light),
        image_settings=resources.recipe.image,
        label_settings=resources.recipe.labels,
    )


def _labelled(attempt: Attempt, draft: Draft) -> Sample:
    recipe, spec = attempt.resources.recipe, draft.spec
    enough = all if attempt.composer.draws_crops else any
    if not spec.negative and not (draft.legible and enough(draft.legible)):
        raise Rejected("not legible", "use a lighter --degrade, larger text or a larger image")
    labels = draft.labels()
    if not (recipe.tasks or recipe.counterfactual):
        return Sample(draft.frame.pixels, labels, jpeg=draft.frame.jpeg)
    record = labels.to_dict()
    if recipe.tasks:
        facts = {} if spec.substitution else attempt.plan.facts  # a changed price is no longer the true one
        record["questions"] = questions(recipe.tasks, record, draft.shot.scene.structure, facts, attempt.name)
    if recipe.counterfactual:
        record["surprise"] = NO_SURPRISE.copy()
    return Sample(draft.frame.pixels, StoredLabels(record), jpeg=draft.frame.jpeg)


def _twin(attempt: Attempt, plan: Plan, spec: SampleSpec) -> Sample:
    return _labelled(attempt, imaging.finish(_draft(attempt, plan, spec, attempt.draft.shot.scene)))


def _translated_twin(attempt: Attempt) -> Sample:
    spec = attempt.spec
    return _twin(attempt, attempt.plan, dataclasses.replace(spec, locale=spec.target, target=spec.locale))


def _counterfactual_twin(attempt: Attempt) -> Sample:
    sample = attempt.sample
    if attempt.spec.negative:
        return Sample(sample.image, sample.labels)
    kind, path, expected, printed = choose_surprise(sample.to_dict(), stream(*attempt.name, "surprise"))
    spec = dataclasses.replace(attempt.spec, substitution=Substitution(path, expected, printed))
    twin = _twin(attempt, attempt.composer.plan(spec, stream(*attempt.name, "plan")), spec)
    before, after = (_letters(one.to_dict()) for one in (sample, twin))
    if printed not in twin.text or after.replace(printed, expected) != before:
        raise Rejected("surprise not legible", "the changed word moved other text or cannot be read")
    twin.to_dict()["surprise"] = {"kind": kind, "printed": printed, "expected": expected}
    return twin


def _letters(record: Record) -> str:
    return "".join(word["text"] for line in record["lines"] for word in line["words"])
