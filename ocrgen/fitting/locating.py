"""Where a crop's label lies in it. The label is drawn, and each letter slides along the line to its place."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view

from ocrgen.fitting.stencils import HEIGHT, MARGIN, Stencil
from ocrgen.typeset.matching.strips import grey_of

_TALL = HEIGHT + 2 * MARGIN
_WORKING_HEIGHT = 32  # pixels to which a crop is scaled
_HEIGHTS = np.geomspace(0.3, 1.1, 9)  # of the letters, as shares of the crop's
_FILLS = (
    1.04,
    0.9,
    0.77,
    0.65,
    0.53,
    0.42,
)  # shares of the crop's width that the letters take, less their gaps
_STRETCHES = 0.25, 3.2  # the narrowest and the widest letters, beside the stencil's
_OVERHANG = 3  # columns of a stencil that may lie beyond the crop
_GAP_COST = 0.002  # of the score, for each column between two letters
_AREA_POWER = 0.25  # at 0 a perfect match with any speck would win, and at 0.5 a poor one with the border
_TURN_COST = 0.88  # the factor on the score of text that is not upright
_REFINED = 3  # coarse matches
_RIVAL = 0.8  # a coarse match with less than this share of the best score is not refined


class Pose(NamedTuple):
    """How a line lies in a crop, in its pixels."""

    middle: float  # the y halfway up its ink, in the middle of the crop
    height: float  # of its ink
    scale: float  # pixels for each column of the stencil
    slope: float = 0  # how far it falls for each pixel along it
    slant: float = 0  # how far its letters lean to the right for each pixel up

    def matrix(self, width: float) -> np.ndarray:
        """The affine map from a stencil at offset 0 into a crop of this width."""
        down = self.height / HEIGHT
        x = np.array([self.scale, -self.slant * down, self.slant * down * _TALL / 2 - _OVERHANG * self.scale])
        y = np.array([0, down, self.middle - down * _TALL / 2 - self.slope * width / 2]) + self.slope * x
        return np.array([x, y])


class Match(NamedTuple):
    """A stencil's best place in a crop that has been turned anticlockwise by `turns` right angles."""

    score: float
    stencil: Stencil
    pose: Pose
    turns: int
    polarity: int  # 1 if the ink is higher than the ground in `grey_of`, and else -1
    offsets: tuple[int, ...] = ()  # the columns by which each of the stencil's pieces has slid


def locate(crop: np.ndarray, stencils: Sequence[Stencil]) -> Match | None:
    """The best match of any of the stencils, which are one label's variants; None if it has no room.

    The first stencil is looked for everywhere, and the others only where that one is found.
    """
    channel, first = grey_of(crop), stencils[0]
    is_tall = crop.shape[0] > 1.2 * crop.shape[1] and len(first.letters) > 1
    signals = {turns: _signal(np.rot90(channel, turns)) for turns in range(0, 4, 1 if is_tall else 2)}
    found = [match for turns, signal in signals.items() for match in _coarse(signal, first, turns)]
    found = sorted(found, key=_merit, reverse=True)[:_REFINED]
    rivals = [match for match in found if _merit(match) >= _RIVAL * _merit(found[0]) > 0]
    if not rivals:
        return None
    best = max((_refined(signals[match.turns], match, stencils) for match in rivals), key=_merit)
    signal = signals[best.turns]
    scores = _piece_scores(_strip(signal, best), best.stencil)[0] * best.polarity
    offsets = _offsets(scores, _gap_cost(best.stencil))
    grow, pose = np.rot90(channel, best.turns).shape[0] / len(signal), best.pose
    pose = pose._replace(middle=pose.middle * grow, height=pose.height * grow, scale=pose.scale * grow)
    return best._replace(pose=pose, offsets=offsets)


def _merit(match: Match) -> float:
    return match.score * (_TURN_COST if match.turns else 1)


def _signal(channel: np.ndarray) -> np.ndarray:
    """The crop's detail at the working size, with the strongest edges, such as a frame's, held down."""
    scale = _WORKING_HEIGHT / len(channel)
    size = max(2, round(channel.shape[1] * scale)), _WORKING_HEIGHT
    small = cv2.resize(channel, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    small = cv2.GaussianBlur(small, (0, 0), 0.6)
    detail = small - cv2.GaussianBlur(small, (0, 0), 7)
    middle = detail[_WORKING_HEIGHT // 4 : -_WORKING_HEIGHT // 4, size[0] // 8 : size[0] - size[0] // 8]
    return np.asarray(np.tanh(detail / (1.5 * middle.std() + 0.5)))


def _resampled(signal: np.ndarray, pose: Pose, stencil: Stencil, rows: int = _TALL) -> np.ndarray:
    columns = max(math.ceil(signal.shape[1] / pose.scale) + 2 * _OVERHANG, stencil.width)
    matrix = pose.matrix(signal.shape[1])
    matrix[:, 2] += matrix[:, :2].sum(1) / 2 - 0.5  # OpenCV puts a pixel's centre at its index
    return cv2.warpAffine(signal, matrix, (columns, rows), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def _strip(signal: np.ndarray, match: Match) -> np.ndarray:
    return _resampled(signal, match.pose, match.stencil)[None]


def _piece_scores(strips: np.ndarray, stencil: Stencil) -> np.ndarray:
    """For each strip, each piece of the stencil and each offset, how well the two agree."""
    products = stencil.filter.T @ strips
    (count, width, columns), (a, b, c) = products.shape, products.strides
    diagonals = as_strided(products, (count, width, columns - width + 1), (a, b + c, c), writeable=False)
    return np.asarray(stencil.pieces @ np.ascontiguousarray(diagonals))


def _totals(scores: np.ndarray, gap_cost: float) -> Iterator[np.ndarray]:
    """After each piece, the best sum so far for each of its offsets. It may overlap the last by a column."""
    costs = np.arange(scores.shape[-1], dtype=np.float32) * np.float32(gap_cost)
    total = scores[..., 0, :]
    yield total
    for piece in range(1, scores.shape[-2]):
        reach = np.maximum.accumulate(total + costs, -1) - costs
        np.maximum(reach[..., :-1], total[..., 1:] - np.float32(3 * gap_cost), out=reach[..., :-1])
        total = reach + scores[..., piece, :]
        yield total


def _gap_cost(stencil: Stencil) -> float:
    return _GAP_COST * math.sqrt(stencil.width * _TALL) * 6 / max(6, len(stencil.letters))


def _best(scores: np.ndarray, stencil: Stencil, pose: Pose) -> np.ndarray:
    """The score of each strip's best alignment, on a scale that all sizes share."""
    *_, total = _totals(scores, _gap_cost(stencil))
    share = stencil.width * pose.scale * min(pose.height, _WORKING_HEIGHT) / _WORKING_HEIGHT**2
    return np.asarray(total.max(-1) / math.sqrt(stencil.width * _TALL) * share**_AREA_POWER)


def _offsets(scores: np.ndarray, gap_cost: float) -> tuple[int, ...]:
    totals = list(_totals(scores, gap_cost))
    offsets = [int(totals.pop().argmax())]
    for total in reversed(totals):
        gaps = offsets[-1] - np.arange(min(offsets[-1] + 2, len(total)))
        offsets.append(int((total[: len(gaps)] - gap_cost * np.where(gaps < 0, 3, gaps)).argmax()))
    return tuple(reversed(offsets))


def _lean(edges: np.ndarray, most: float) -> float:
    """The shear, of up to `most`, at which the edges gather best into rows."""
    height, width = edges.shape

    def sharpness(shear: float) -> float:
        matrix = np.array([[1, 0, 0], [shear, 1, -shear * width / 2]])
        rows = cv2.warpAffine(edges, matrix, (width, height), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        return float(np.square(rows.sum(1)).sum())

    return float(max(np.linspace(-most, most, 13), key=sharpness))


def _coarse(signal: np.ndarray, stencil: Stencil, turns: int) -> list[Match]:
    """The best match for light ink and for dark, over every size and height in the crop."""
    width = signal.shape[1]
    slope = _lean(cv2.Sobel(signal, cv2.CV_32F, 0, 1), min(0.25, 0.6 * _WORKING_HEIGHT / width))
    slant = -_lean(cv2.Sobel(signal, cv2.CV_32F, 1, 0).T.copy(), 0.45)
    if len(stencil.letters) < 3:  # the strokes of a letter or two say little about the line
        slope = slant = 0
    best: dict[int, Match] = {}
    for height in (_HEIGHTS * _WORKING_HEIGHT).tolist():
        down, spare = height / HEIGHT, max(0, _WORKING_HEIGHT - height) / 2 + 0.1 * height
        steps = round(spare / (1.5 * down))
        for fill in _FILLS[: 3 if len(stencil.letters) > 14 else None]:
            pose = Pose(
                _WORKING_HEIGHT / 2 - steps * 1.5 * down, height, fill * width / stencil.width, slope, slant
            )
            if not _STRETCHES[0] <= pose.scale / down <= _STRETCHES[1]:
                continue
            tall = _resampled(signal, pose, stencil, _TALL + 3 * steps)
            tops = np.unique(np.rint(np.arange(2 * steps + 1) * 1.5).astype(int))
            scores = _piece_scores(sliding_window_view(tall, _TALL, 0)[tops].transpose(0, 2, 1), stencil)
            for polarity, found in zip(
                (1, -1), _best(np.array([scores, -scores]), stencil, pose), strict=True
            ):
                if polarity not in best or found.max() > best[polarity].score:
                    placed = pose._replace(middle=pose.middle + tops[found.argmax()] * down)
                    best[polarity] = Match(float(found.max()), stencil, placed, turns, polarity)
    return list(best.values())


def _scored(signal: np.ndarray, match: Match) -> Match:
    scores = _piece_scores(_strip(signal, match), match.stencil) * match.polarity
    return match._replace(score=float(_best(scores, match.stencil, match.pose)[0]))


def _refined(signal: np.ndarray, match: Match, stencils: Sequence[Stencil]) -> Match:
    """Change one thing at a time, in ever smaller steps, and keep whatever raises the score."""
    for step in (1, 1, 0.5):
        pose, own = match.pose, match.stencil
        others = (
            match._replace(stencil=one, pose=pose._replace(scale=pose.scale * own.width / one.width))
            for one in stencils
        )
        match = max((_scored(signal, one) for one in others), key=_merit)
        rise, length = 0.06 * pose.height, own.width * pose.scale
        moves = [
            (0, 0, 0, 2.5 * rise / max(length, 2 * pose.height), 0),
            (0, 0, 0, 0, 0.08),
            (rise / 2, rise, 0, 0, 0),
            (-rise / 2, rise, 0, 0, 0),
            (0, 0, 0.05 * pose.scale, 0, 0),
        ]
        for move in np.array(moves) * step:
            for way in (1, -1):
                before = match
                for _ in range(3):
                    tried = _scored(signal, match._replace(pose=Pose(*(match.pose + way * move).tolist())))
                    if tried.score <= match.score:
                        break
                    match = tried
                if match is not before:
                    break
    return match
