"""The stages of one attempt at a sample. Each is a plain function over a batch of attempts."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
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
from ocrgen.pipeline import easing, imaging
from ocrgen.pipeline.glossing import apply_glossary
from ocrgen.pipeline.imaging import Draft
from ocrgen.render.camera import Shot
from ocrgen.scene.model import Scene
from ocrgen.tasks.questions import questions
from ocrgen.tasks.surprises import NO_SURPRISE, choose_surprise
from ocrgen.text.content import GlossedLocale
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
            spec=dataclasses.replace(self.spec, anywhere=True),
            preset=self.preset,
            rejections=(*self.rejections, rejection),
        )


Stage = Callable[[Sequence[Attempt]], None]


def each(step: Callable[[Attempt], None]) -> Stage:
    """A stage that takes the attempts in turn. One that fails keeps its error, and the rest go on."""

    def stage(attempts: Sequence[Attempt]) -> None:
        for attempt in attempts:
            try:
                step(attempt)
            except Rejected as rejection:
                attempt.error = rejection.with_traceback(None)
            except OcrgenError as error:
                attempt.error = error

    return stage


@each
def plan(attempt: Attempt) -> None:
    attempt.plan = attempt.composer.plan(attempt.spec, stream(*attempt.name, "plan"))


@each
def choose_degradations(attempt: Attempt) -> None:
    rng = stream(*attempt.name, "degrade")
    attempt.degradations = attempt.degrader.choose(attempt.preset, attempt.plan.traits, rng)


@each
def compose(attempt: Attempt) -> None:
    attempt.draft = _draft(attempt, attempt.plan, attempt.spec)


@each
def locate_words(attempt: Attempt) -> None:
    attempt.draft.locate()


@each
def paint(attempt: Attempt) -> None:
    attempt.draft.paint()


@each
def apply_effects(attempt: Attempt) -> None:
    if attempt.composer.draws_crops:  # a crop costs less to draw again than to ease
        attempt.draft.apply_effects()
    else:
        easing.apply_effects(attempt.draft, stream(*attempt.name, "ease"))


def judge_words(attempts: Sequence[Attempt]) -> None:
    imaging.judge_drafts([attempt.draft for attempt in attempts])


@each
def settle_doubts(attempt: Attempt) -> None:
    if not attempt.composer.draws_crops and attempt.draft.verdict.doubtful.any():
        redrawn = any(rejection.reason == easing.IN_DOUBT for rejection in attempt.rejections)
        easing.settle(
            attempt.draft,
            stream(*attempt.name, "settle"),
            may_smear=redrawn or attempt.draft.shot.scene.crowded,
        )


@each
def label(attempt: Attempt) -> None:
    draft, recipe = attempt.draft, attempt.resources.recipe
    sample = _labelled(attempt, draft)
    if recipe.masks:
        blank = draft.shot.developed(draft.shot.canvas("blank"), draft.surroundings)
        sample = Sample(sample.image, sample.labels, cv2.bitwise_not(blank.ink), blank.pixels)
    if recipe.twin:
        attempt.degradations = draft.shot.degradations  # as they were eased
        twin = (_counterfactual_twin if recipe.counterfactual else _translated_twin)(attempt, sample)
        sample = dataclasses.replace(sample, twin=twin)
    left_out = draft.shot.scene.left_out
    attempt.sample = dataclasses.replace(sample, left_out=tuple(left_out)) if left_out else sample


# The first need little memory, and the second hold the image.
LAYOUT_STAGES = (plan, choose_degradations, compose, locate_words)
PIXEL_STAGES = (paint, apply_effects, judge_words, settle_doubts, label)


def _draft(attempt: Attempt, plan: Plan, spec: SampleSpec, like: Scene | None = None) -> Draft:
    resources, locale, glossary = attempt.resources, spec.locale, attempt.resources.translations.glossary
    is_translated_twin = locale != attempt.spec.locale
    if glossary and is_translated_twin:  # it draws what its sample's label gives as the translation
        locale = GlossedLocale.of(locale, glossary.between(spec.target.lang, locale.lang).get)
    scene = plan.scene(locale, spec.target, like)
    if glossary and not is_translated_twin:
        apply_glossary(scene, glossary, spec.target.lang)
    prop = functools.partial(resources.scenery.prop, plan.setting, "desk" in plan.traits)
    cool, warm = place_of(plan.setting).warmth
    return Draft(
        spec=spec,
        shot=Shot.of(scene, attempt.degradations, resources.recipe.image),
        surroundings=Surroundings(prop, (cool, warm), scene.light),
        settings=resources.recipe.labels,
    )


def _labelled(attempt: Attempt, draft: Draft) -> Sample:
    recipe, spec = attempt.resources.recipe, draft.spec
    legible, enough = draft.verdict.legible.tolist(), all if attempt.composer.draws_crops else any
    if not spec.negative and not (legible and enough(legible)):
        raise Rejected("not legible", "use a lighter --degrade, larger text or a larger image")
    labels = draft.labels()
    if not (recipe.tasks or recipe.counterfactual):
        return Sample(draft.frame.pixels, labels, jpeg=draft.frame.jpeg)
    record = labels.to_dict()
    if recipe.tasks:
        facts = {} if spec.substitution else attempt.plan.facts  # a changed price is no longer the true one
        record["questions"] = questions(
            recipe.tasks,
            record,
            draft.shot.scene.structure,
            facts,
            attempt.name,
            recipe.labels.marker,
            recipe.native_questions,
        )
    if recipe.counterfactual:
        record["surprise"] = NO_SURPRISE.copy()
    return Sample(draft.frame.pixels, StoredLabels(record), jpeg=draft.frame.jpeg)


def _translated_twin(attempt: Attempt, sample: Sample) -> Sample:
    """The sample must not depend on its twin, so one that cannot be drawn repeats the sample."""
    spec = dataclasses.replace(attempt.spec, locale=attempt.spec.target, target=attempt.spec.locale)
    try:
        draft = imaging.finish(_draft(attempt, attempt.plan, spec, attempt.draft.shot.scene))
        if draft.verdict.doubtful.any():
            easing.settle(draft, stream(*attempt.name, "twin"), may_smear=True, may_move=False)
        return _labelled(attempt, draft)
    except Rejected:
        return Sample(sample.image, sample.labels, jpeg=sample.jpeg)


def _counterfactual_twin(attempt: Attempt, sample: Sample) -> Sample:
    if attempt.spec.negative:
        return Sample(sample.image, sample.labels)
    kind, path, expected, printed = choose_surprise(sample.to_dict(), stream(*attempt.name, "surprise"))
    spec = dataclasses.replace(attempt.spec, substitution=Substitution(path, expected, printed))
    first = attempt.draft.shot
    draft = _draft(attempt, attempt.composer.plan(spec, stream(*attempt.name, "plan")), spec, first.scene)
    draft.shot.smeared = first.smeared
    twin = _labelled(attempt, imaging.finish(draft))
    before, after = (_letters(one.to_dict()) for one in (sample, twin))
    if printed not in twin.text or after.replace(printed, expected) != before or draft.verdict.doubtful.any():
        raise Rejected("surprise not legible", "the changed word moved other text or cannot be read")
    twin.to_dict()["surprise"] = {"kind": kind, "printed": printed, "expected": expected}
    return twin


def _letters(record: Record) -> str:
    return "".join(word["text"] for line in record["lines"] for word in line["words"])
