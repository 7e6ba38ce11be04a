"""A scene to its image and labels. Samples, twins and translated photos all take these steps."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ocrgen.compose.base import SampleSpec
from ocrgen.degrade.base import Frame, Surroundings
from ocrgen.labels.geometry import Geometry
from ocrgen.labels.labeller import LabelSettings, SceneLabels
from ocrgen.labels.legibility import Subject, Verdict, judge
from ocrgen.labels.visibility import Cover, cover_in_scene
from ocrgen.render.camera import Shot


@dataclass(slots=True, kw_only=True)
class Draft:
    """One image in the making. Each step fills in the fields that the next ones read."""

    spec: SampleSpec
    shot: Shot
    surroundings: Surroundings
    settings: LabelSettings
    geometry: Geometry = field(init=False)
    cover: Cover | None = field(init=False)
    canvas: np.ndarray = field(init=False)  # before any light or sensor effect
    # Frames from which easing can start again, each with the number of degradations that came before it.
    checkpoints: list[tuple[int, Frame]] = field(default_factory=list)
    frame: Frame = field(init=False)
    verdict: Verdict = field(init=False)

    def locate(self) -> None:
        shot = self.shot
        mappings = shot.final_mappings()
        self.geometry = Geometry(shot.scene, mappings)
        self.cover = cover_in_scene(shot.scene, mappings, self.geometry, shot.final_size)

    def paint(self) -> None:
        self.canvas = self.shot.canvas("picture")
        self.checkpoints.clear()

    def apply_effects(self) -> None:
        self.frame = self.shot.developed(self.canvas, self.surroundings)

    def subject(self, frame: Frame, which: np.ndarray | None = None) -> Subject:
        """Its words in a frame of the final size: all of them, or those flagged in `which`."""
        words, cover, smeared = self.geometry.words, self.cover, self.shot.smeared
        if smeared is not None:
            cover = Cover(*np.maximum(cover or np.zeros((2, 1)), smeared))
        if which is None:
            return Subject(frame, words, cover)
        return Subject(frame, words.take(which), cover and Cover(*(shares[which] for shares in cover)))

    def judged(self, frame: Frame, which: np.ndarray | None = None) -> Verdict:
        return judge([self.subject(frame, which)])[0]

    def labels(self) -> SceneLabels:
        """The labels of a draft that has been judged."""
        return SceneLabels(
            index=self.spec.index,
            kind=self.spec.kind,
            lang=self.spec.locale.lang,
            target=self.spec.target.lang,
            size=self.frame.size,
            scene=self.shot.scene,
            geometry=self.geometry,
            legible=self.verdict.legible.tolist(),
            degradations=self.shot.degradations.record,
            settings=self.settings,
        )


def judge_drafts(drafts: Sequence[Draft]) -> None:
    """Give each draft the verdict on its words."""
    subjects = [draft.subject(draft.frame) for draft in drafts]
    for draft, verdict in zip(drafts, judge(subjects), strict=True):
        draft.verdict = verdict


def finish(draft: Draft) -> Draft:
    """Take one draft through every step."""
    draft.locate()
    draft.paint()
    draft.apply_effects()
    judge_drafts([draft])
    return draft
