"""Leaving no word in doubt: each must end plainly readable or plainly gone.

A degradation that leaves a word in between is drawn again, weaker. What no degradation caused, such as print
that is too small or printed over, is smeared until nothing of it can be read.
"""

import dataclasses
from collections.abc import Sequence

import numpy as np

from ocrgen.core.errors import Rejected
from ocrgen.core.seeds import Rng
from ocrgen.degrade.base import Effect, Frame
from ocrgen.degrade.selection import Chosen, Degradations
from ocrgen.labels.legibility import LEAST_EM
from ocrgen.pipeline.imaging import Draft

IN_DOUBT = "words in doubt"
# Shares of a degradation's strength that are tried in turn. An effect that fails them all is left out.
_EFFECT_SHARES, _SURFACE_SHARES = (0.7, 0.4, 0.1), (0.5, 0)
_ROUNDS = 3


def settle(drafts: Sequence[Draft], rng: Rng, may_smear: bool) -> None:
    """Redraw judged drafts, a sample and its twin alike, until no word is in doubt.

    Words that stay in doubt with no degradation raise `Rejected`, unless `may_smear` is set.
    """
    watched = [~draft.verdict.legible for draft in drafts]
    _ease_surfaces(drafts, watched, rng, may_smear)
    for _ in range(_ROUNDS):
        _ease_effects(drafts, watched, rng)
        for draft, words in zip(drafts, watched, strict=True):
            draft.verdict = draft.judged(draft.frame)
            words |= ~draft.verdict.legible
        if not any(draft.verdict.doubtful.any() for draft in drafts):
            return
    raise Rejected(IN_DOUBT, "use a lighter --degrade, larger text or a larger image")


def _doubtful_before_effects(draft: Draft, which: np.ndarray | None = None) -> np.ndarray:
    return draft.judged(draft.shot.resized(draft.shot.bare(draft.canvas, draft.surroundings)), which).doubtful


def _smear(draft: Draft, words: np.ndarray) -> None:
    if words.any():
        earlier = draft.shot.smeared
        draft.shot = dataclasses.replace(draft.shot, smeared=words if earlier is None else words | earlier)


def _ease_surfaces(drafts: Sequence[Draft], watched: Sequence[np.ndarray], rng: Rng, may_smear: bool) -> None:
    """Weaken wear, warps and the camera's angle together, until no word is in doubt before any effect."""
    for draft in drafts:
        words, shot = draft.geometry.words, draft.shot
        _smear(draft, words.sizes * min(np.divide(shot.final_size, shot.size)) < LEAST_EM * words.detail)
    chosen = drafts[0].shot.degradations.chosen
    suspects: Sequence[np.ndarray | None] = watched
    for share in _SURFACE_SHARES:
        if not any(doubtful.any() for doubtful in map(_doubtful_before_effects, drafts, suspects)):
            return
        suspects = [None] * len(drafts)  # a new camera may put any word in doubt
        if all(isinstance(one.degradation, Effect) for one in chosen):
            break
        eased = [one if isinstance(one.degradation, Effect) else one.eased(share, rng) for one in chosen]
        for draft in drafts:
            draft.shot = draft.shot.with_degradations(Degradations(eased))
            draft.locate()
            draft.paint()
    for draft in drafts:
        while (doubtful := _doubtful_before_effects(draft)).any():  # a smear may reach the next word
            if not may_smear:
                raise Rejected(IN_DOUBT)
            _smear(draft, doubtful)


def _ease_effects(drafts: Sequence[Draft], watched: Sequence[np.ndarray], rng: Rng) -> None:
    """Apply the effects again one by one, each as strong as leaves none of the watched words in doubt."""
    frames = [draft.shot.bare(draft.canvas, draft.surroundings) for draft in drafts]
    kept: list[Chosen] = []
    for original in drafts[0].shot.degradations.chosen:
        if not isinstance(original.degradation, Effect):
            kept.append(original)
            continue
        for share in (1, *_EFFECT_SHARES):
            chosen = original if share == 1 else original.eased(share, rng)
            trials = list(map(_tried, drafts, frames, watched, [chosen] * len(drafts)))
            if all(trials):
                frames = [trial for trial in trials if trial]
                kept.append(chosen)
                break
    for draft, frame in zip(drafts, frames, strict=True):
        draft.shot = dataclasses.replace(draft.shot, degradations=Degradations(kept))
        draft.frame = draft.shot.resized(frame)


def _tried(draft: Draft, before: Frame, watched: np.ndarray, chosen: Chosen) -> Frame | None:
    """The frame after an effect, unless that leaves a word in doubt."""
    assert isinstance(chosen.degradation, Effect)
    frame = dataclasses.replace(before, pixels=before.pixels.copy(), jpeg=None)
    chosen.degradation.apply(frame)
    # An object that is drawn again lands somewhere else, and so on other words.
    which = watched if frame.hidden is before.hidden else None
    return None if draft.judged(draft.shot.resized(frame), which).doubtful.any() else frame
