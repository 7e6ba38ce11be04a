"""A scene to its image and labels. Samples, twins and translated photos all take these stages."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ocrgen.compose.base import SampleSpec
from ocrgen.core.geometry import Mapping
from ocrgen.degrade.base import Frame, Surroundings
from ocrgen.labels.geometry import Geometry
from ocrgen.labels.labeller import LabelSettings, SceneLabels
from ocrgen.labels.legibility import judge
from ocrgen.render.camera import ImageSettings, Shot


@dataclass(slots=True, kw_only=True)
class Draft:
    """One image in the making. Each stage fills in the fields that the next ones read."""

    spec: SampleSpec
    shot: Shot
    surroundings: Surroundings
    image_settings: ImageSettings
    label_settings: LabelSettings
    canvas: np.ndarray = field(init=False)
    frame: Frame = field(init=False)
    mappings: list[Mapping] = field(init=False)  # of each surface into the frame
    geometry: Geometry = field(init=False)
    legible: list[bool] = field(init=False)  # for each word

    def labels(self) -> SceneLabels:
        """The labels of a draft that has been through `STAGES`."""
        return SceneLabels(
            index=self.spec.index,
            kind=self.spec.kind,
            lang=self.spec.locale.lang,
            target=self.spec.target.lang,
            size=self.frame.size,
            scene=self.shot.scene,
            geometry=self.geometry,
            legible=self.legible,
            degradations=self.shot.degradations.record,
            settings=self.label_settings,
        )


def paint(draft: Draft) -> None:
    draft.canvas = draft.shot.canvas("picture")


def apply_effects(draft: Draft) -> None:
    draft.frame, draft.mappings = draft.shot.developed(draft.canvas, draft.surroundings, draft.image_settings)
    del draft.canvas


def locate_words(draft: Draft) -> None:
    draft.geometry = Geometry(draft.shot.scene, draft.mappings)


def judge_words(draft: Draft) -> None:
    draft.legible = judge(draft.frame, draft.geometry.words)


STAGES: tuple[Callable[[Draft], None], ...] = (paint, apply_effects, locate_words, judge_words)


def finish(draft: Draft) -> Draft:
    """Take one draft through every stage."""
    for stage in STAGES:
        stage(draft)
    return draft
