"""The few faces that between them look like a whole set of crops."""

import statistics
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ocrgen.typeset.faces import Face
from ocrgen.typeset.matching.matcher import Match

TRUSTED = 0.7  # a lower score mostly means a wrong label, or text that is upside down or hidden
_LEAST_GAIN = 0.001  # of the mean score, for one more family


class NearFace(NamedTuple):
    """A face and how to set it, as the medians over the crops that it fits best."""

    face: Face
    weight: int
    width: float  # on the face's own axis, where 100 is normal
    stretch: float  # a further scale across
    slant: float  # a further shear, positive like italics
    spacing: float  # ems added between letters
    share: float  # of the trusted crops
    score: float


def nearest_faces(matches: Iterable[Match | None], most: int = 8) -> list[NearFace]:
    """At `most` so many families, the commonest first. The `matches` must come from one matcher.

    Crops that matched nothing well are left out, and so the list may be empty.
    """
    trusted = [match for match in matches if match and match.score >= TRUSTED]
    if not trusted:
        return []
    scores = np.array([match.scores for match in trusted])
    chosen, reached = [], np.zeros((len(trusted), 1))
    for _ in range(most):
        gains = (scores - reached).clip(0).mean(0)
        if gains.max() < _LEAST_GAIN:
            break
        chosen.append(int(gains.argmax()))
        reached = scores[:, chosen].max(1, keepdims=True)
    owners = np.array(chosen)[scores[:, chosen].argmax(1)]
    faces = [
        _typical([trusted[at] for at in np.flatnonzero(owners == family)], family, len(trusted))
        for family in np.unique(owners)
    ]
    return sorted(faces, key=lambda one: -one.share)


def _typical(matches: list[Match], family: int, total: int) -> NearFace:
    candidate = statistics.mode(match.candidates[family] for match in matches)
    rows = [
        (match.stretches[family], match.slant - match.own_slants[family], match.spacing, match.scores[family])
        for match in matches
        if match.candidates[family] == candidate
    ]
    stretch, slant, spacing, score = np.median(rows, axis=0).tolist()
    return NearFace(*candidate, stretch, slant, spacing, len(matches) / total, score)
