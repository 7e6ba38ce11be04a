"""Leaving no word in doubt: each must end plainly readable or plainly gone.

A degradation that leaves a word in between is drawn again, weaker. What no degradation caused, such as print
that is too small or printed over, is smeared until nothing of it can be read.
"""

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ocrgen.core.errors import Rejected
from ocrgen.core.seeds import Rng
from ocrgen.degrade.base import Effect, Frame, View, Warp
from ocrgen.degrade.selection import Chosen, Degradations
from ocrgen.labels.legibility import LEAST_EM, Subject, judge, most_blur
from ocrgen.labels.visibility import in_frame, reaching
from ocrgen.pipeline.imaging import Draft

IN_DOUBT = "words in doubt"
# Shares of a degradation's strength that are tried in turn. An effect that fails them all is left out.
_EFFECT_SHARES, _SURFACE_SHARES = (0.7, 0.4, 0.1), (0.5, 0)
_ROUNDS = 3
_JPEG_BLOCK = 16  # rows; a strip that starts at a multiple of this is compressed as the whole frame is


def apply_effects(draft: Draft, rng: Rng) -> None:
    """Give a painted draft its frame, and ease on the way what shows without judging every word.

    That is a blur too wide for the smallest print, and an object that covers part of a word.
    """
    _ease_effects(draft, np.zeros(len(draft.geometry.words.sizes), bool), rng)


def settle(draft: Draft, rng: Rng, may_smear: bool, may_move: bool = True) -> None:
    """Redraw a judged draft until no word is in doubt.

    Words that stay in doubt with no degradation raise `Rejected`, unless `may_smear` is set. Without
    `may_move`, as for a twin, the wear, warps and camera stay as they are.
    """
    watched = ~draft.verdict.legible
    _ease_surfaces(draft, watched, rng, may_smear, _SURFACE_SHARES if may_move else ())
    for _ in range(_ROUNDS):
        _ease_effects(draft, watched, rng)
        draft.verdict = draft.judged(draft.frame)
        watched |= ~draft.verdict.legible
        if not draft.verdict.doubtful.any():
            return
    raise Rejected(IN_DOUBT, "use a lighter --degrade, larger text or a larger image")


def _doubtful_before_effects(draft: Draft, which: np.ndarray | None = None) -> np.ndarray:
    return draft.judged(draft.shot.resized(draft.shot.bare(draft.canvas, draft.surroundings)), which).doubtful


def _smear(draft: Draft, words: np.ndarray) -> None:
    if words.any():
        earlier = draft.shot.smeared
        draft.shot = dataclasses.replace(draft.shot, smeared=words if earlier is None else words | earlier)
        draft.checkpoints.clear()


def _ease_surfaces(
    draft: Draft, watched: np.ndarray, rng: Rng, may_smear: bool, shares: Sequence[float]
) -> None:
    """Weaken wear, warps and the camera's angle together, until no word is in doubt before any effect."""
    words, shot = draft.geometry.words, draft.shot
    _smear(draft, words.sizes * min(np.divide(shot.final_size, shot.size)) < LEAST_EM * words.detail)
    if not _doubtful_before_effects(draft, watched).any():
        return
    chosen = shot.degradations.chosen
    for share in () if all(isinstance(one.degradation, Effect) for one in chosen) else shares:
        eased = [one if isinstance(one.degradation, Effect) else one.eased(share, rng) for one in chosen]
        if not share:  # even the weakest dots of a till's printer can spoil a fine script
            eased = [one for one in eased if isinstance(one.degradation, Warp | View | Effect)]
        draft.shot = draft.shot.with_degradations(Degradations(eased))
        draft.locate()
        draft.paint()
        if not _doubtful_before_effects(draft).any():
            return
    while (doubtful := _doubtful_before_effects(draft)).any():  # a smear may reach the next word
        if not may_smear:
            raise Rejected(IN_DOUBT)
        _smear(draft, doubtful)


@dataclass(slots=True)
class _Progress:
    """A draft's frame, part of the way through its effects."""

    draft: Draft
    frame: Frame
    kept: list[Chosen]  # the degradations so far
    watched: np.ndarray  # the words that are judged after each effect
    worst: np.ndarray  # the numbers of those that were last found in doubt

    @classmethod
    def of(cls, draft: Draft, watched: np.ndarray) -> "_Progress":
        """From the last checkpoint at which no watched word is in doubt, or else from the start."""
        worst = np.flatnonzero(draft.verdict.doubtful if watched.any() else [])
        while draft.checkpoints:
            done, frame = draft.checkpoints.pop()
            if not draft.judged(draft.shot.resized(frame), watched).doubtful.any():
                return cls(draft, frame, list(draft.shot.degradations.chosen[:done]), watched, worst)
        return cls(draft, draft.shot.bare(draft.canvas, draft.surroundings), [], watched, worst)

    def blurs_too_much(self, effect: Effect) -> bool:
        if not (blur := effect.blur(self.frame.text_size)):
            return False
        shot, (_, words, cover) = self.draft.shot, self.draft.subject(self.frame)
        shown = in_frame(words, shot.final_size) & (cover is None or cover.touched == 0)
        return shot.final_blur(math.hypot(self.frame.blur, blur)) > most_blur(words.take(shown))

    def fails_on_a_strip(self, effect: Effect) -> bool:
        """Whether it spoils the worst words in the few rows round the smallest of them."""
        frame, shot = self.frame, self.draft.shot
        if not (effect.uniform and len(self.worst) and shot.final_size == shot.size):
            return False
        words = self.draft.geometry.words.take(self.worst)
        ys, margin = words.polygons[..., 1], _JPEG_BLOCK + frame.text_size
        own = ys[words.em.argmin()]
        top, bottom = max(0, int(own.min() - margin) // _JPEG_BLOCK * _JPEG_BLOCK), int(own.max() + margin)
        if bottom <= top or top >= frame.size[1]:
            return False
        strip = frame.rows(top, bottom)
        strip.undergo(effect)
        near = words._replace(polygons=words.polygons - (0, top))
        near = near.take((ys.min(1) >= own.min() - 2) & (ys.max(1) <= own.max() + 2))
        return bool(judge([Subject(strip, near)])[0].doubtful.any())

    def take(self, effect: Effect) -> bool:
        """Apply an effect, unless it leaves a word in doubt. Cheap tests come first."""
        if self.blurs_too_much(effect) or self.fails_on_a_strip(effect):
            return False
        before = self.frame
        may_fail = effect.hides or self.watched.any()
        spared = may_fail and not effect.uniform
        frame = dataclasses.replace(before, pixels=before.pixels.copy() if spared else before.pixels)
        frame.undergo(effect)
        if may_fail and self.leaves_doubt(effect, frame):
            return False
        if effect.uniform:  # it has left the frame before it as it was
            self.draft.checkpoints.append((len(self.kept), before))
        self.frame = frame
        return True

    def leaves_doubt(self, effect: Effect, frame: Frame) -> bool:
        """Whether the frame after an effect has a doubtful word among those watched or newly covered."""
        final = self.draft.shot.resized(frame)
        words = self.watched | reaching(
            self.draft.geometry.words, final.hidden_in[len(self.frame.hidden_in) :]
        )
        if words.any() and (doubtful := self.draft.judged(final, words).doubtful).any():
            self.worst = self.worst if effect.hides else np.flatnonzero(words)[doubtful]
            return True
        return False


def _ease_effects(draft: Draft, watched: np.ndarray, rng: Rng) -> None:
    """Apply the effects one by one, each as strong as leaves none of the watched words in doubt."""
    progress = _Progress.of(draft, watched)
    kept = progress.kept
    for original in draft.shot.degradations.chosen[len(kept) :]:
        if not isinstance(original.degradation, Effect):
            kept.append(original)
            continue
        for share in (1, *_EFFECT_SHARES):
            chosen = original if share == 1 else original.eased(share, rng)
            assert isinstance(chosen.degradation, Effect)
            if progress.take(chosen.degradation):
                kept.append(chosen)
                break
    draft.shot = dataclasses.replace(draft.shot, degradations=Degradations(kept))
    draft.frame = draft.shot.resized(progress.frame)
