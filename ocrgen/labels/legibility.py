"""Whether each word is plainly readable, plainly gone, or in doubt between the two."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ocrgen.degrade.base import Frame
from ocrgen.labels.clarity import measure
from ocrgen.labels.geometry import WordShapes
from ocrgen.labels.visibility import Cover, cover_in_frame

LEAST_EM = 8.0  # pixels, for Latin; a script's `detail` multiplies it
_LEAST_EM_PER_BLUR = 7.0  # for the blur that effects report; any other shows in the clarity
_LEAST_CLARITY, _CLARITY_PER_DETAIL = 2.3, 7.0
_USUAL_PITCH = 0.45  # ems to a letter; narrower letters run together sooner
_TOUCHED_EMS = 0.12  # a word is still whole if no more of its length is hidden
_GONE_EM, _GONE_TRACE = 4.0, 0.5
_GONE_EMS, _GONE_SHARE = 1.2, 0.8  # a word is gone once this length or this share of it cannot be seen
_STUB_EMS = 4.0  # but a length is not enough if more than this still shows, since that is worth reading


class Verdict(NamedTuple):
    """One flag for each word."""

    legible: np.ndarray
    gone: np.ndarray  # covered, out of frame, wiped out or far too small

    @property
    def doubtful(self) -> np.ndarray:
        return ~(self.legible | self.gone)


class Subject(NamedTuple):
    """Words to judge, and the image that shows them."""

    frame: Frame
    words: WordShapes
    cover: Cover | None = None  # by the scene's own surfaces and text


def judge(subjects: Sequence[Subject]) -> list[Verdict]:
    """The verdict on each subject. Many small images cost far less together than one by one."""
    verdicts = [Verdict(*np.zeros((2, 0), bool))] * len(subjects)
    alike = defaultdict(list)  # straight and curved polygons do not fit in one array
    for number, subject in enumerate(subjects):
        if len(subject.words.polygons):
            alike[subject.words.polygons.shape[1]].append(number)
    for numbers in alike.values():
        for number, verdict in zip(numbers, _judge_alike([subjects[n] for n in numbers]), strict=True):
            verdicts[number] = verdict
    return verdicts


def most_blur(words: WordShapes) -> float:
    """The reported blur, in pixels, beyond which one of the words is not legible, however clear it is.

    Words that are too small to be legible anyway do not count.
    """
    em = words.em
    bearable = em / (_LEAST_EM_PER_BLUR * words.detail**2)
    return float(bearable.min(initial=math.inf, where=em >= LEAST_EM * words.detail))


def least_em(detail: np.ndarray, blur: np.ndarray) -> np.ndarray:
    """The em, in pixels, from which a script of this detail can be read through this blur."""
    return np.asarray(detail * np.maximum(LEAST_EM, _LEAST_EM_PER_BLUR * detail * blur))


def partly_hidden(words: WordShapes, cover: Cover) -> np.ndarray:
    """A flag for each word: whether its cover leaves it in doubt, however clearly it is drawn."""
    length = _lengths(words)
    return np.asarray(~(_is_whole(cover, length) | _is_hidden(cover, length)))


def _lengths(words: WordShapes) -> np.ndarray:
    return np.where(words.vertical, words.extent[:, 1], words.extent[:, 0])


def _is_whole(cover: Cover, length: np.ndarray) -> np.ndarray:
    return np.asarray(cover.touched * length <= np.minimum(_TOUCHED_EMS, 0.3 * length))


def _is_hidden(cover: Cover, length: np.ndarray) -> np.ndarray:
    hidden = cover.covered * length
    is_stub = (hidden >= _GONE_EMS) & (length - hidden <= _STUB_EMS)
    return np.asarray(is_stub | (cover.covered >= _GONE_SHARE))


def _judge_alike(subjects: Sequence[Subject]) -> list[Verdict]:
    frames, shapes, _ = zip(*subjects, strict=True)
    words = shapes[0] if len(shapes) == 1 else WordShapes(*map(np.concatenate, zip(*shapes, strict=True)))
    counts = [len(one.polygons) for one in shapes]
    parts = list(itertools.starmap(slice, itertools.pairwise(itertools.accumulate(counts, initial=0))))
    em, clarity, trace, unseen = measure(frames, words, counts)
    touched = np.zeros(len(em))
    for subject, part in zip(subjects, parts, strict=True):
        for cover in filter(None, (subject.cover, cover_in_frame(subject.frame, subject.words))):
            touched[part] = np.maximum(touched[part], cover.touched)
            unseen[part] = np.maximum(unseen[part], cover.covered)
    length, cover = _lengths(words), Cover(touched, unseen)
    blur = np.repeat([frame.blur for frame in frames], counts)
    roominess = np.clip(length / words.letters / _USUAL_PITCH, 0.75, 1)
    legible = em >= least_em(words.detail, blur)
    legible &= clarity * roominess >= _LEAST_CLARITY + _CLARITY_PER_DETAIL * (words.detail - 1)
    legible &= _is_whole(cover, length)
    gone = (em < _GONE_EM) | (trace < _GONE_TRACE) | _is_hidden(cover, length)
    legible &= ~gone
    return [Verdict(legible[part], gone[part]) for part in parts]
