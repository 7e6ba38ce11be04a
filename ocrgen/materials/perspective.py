"""The perspective of a wall, from the straight lines on and round it and the points at which they meet."""

import math

import cv2
import numpy as np

from ocrgen.core.geometry import Size

_FOCAL = 0.9  # the focal length that is assumed, in longer sides
_SHORTEST = 0.028  # of the longer side
_TRIED = 24  # the longest segments, whose pairs propose vanishing points
_AGREEMENT = math.radians(2)
_PLUMB = math.sin(math.radians(22))  # the most that an upright line leans
_SKEW = 0.3  # the largest cosine between a wall's two axes
_GLANCING = 0.35  # the least cosine between the line of sight and a wall's normal
_DOWN, _RIGHT = np.array([0.0, 1, 0]), np.array([1.0, 0, 0])


class Lines:
    """A photo's straight segments. A vanishing point is held as a direction from the camera."""

    def __init__(self, grey: np.ndarray) -> None:
        self.size: Size = grey.shape[1], grey.shape[0]
        found = cv2.createLineSegmentDetector(quant=1).detect(grey)[0]
        ends = np.reshape([] if found is None else found, (-1, 2, 2)) + 0.5
        lengths = np.hypot(*(ends[:, 1] - ends[:, 0]).T)
        rim = (ends < 6) | (ends > np.subtract(self.size, 6))
        lengths[np.any(np.all(rim, axis=1), axis=1)] = 0  # a scan's border is no part of the scene
        kept = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths > _SHORTEST * max(self.size))]
        self.ends, self.lengths = ends[kept], lengths[kept]
        focal = _FOCAL * max(self.size)
        self._camera = np.array([[focal, 0, self.size[0] / 2], [0, focal, self.size[1] / 2], [0, 0, 1]])
        rays = self._rays(self.ends)
        self._middles, self._normals = _unit(rays.sum(1)), _unit(np.cross(rays[:, 0], rays[:, 1]))
        self._upright = abs(self.ends[:, 1, 0] - self.ends[:, 0, 0]) < _PLUMB * self.lengths
        proposed = np.vstack([_DOWN, self._meetings(self._upright)])
        self._down = self._best(proposed[abs(proposed[:, 1]) > 0.7], self.lengths * self._upright)

    def wall(self, weights: np.ndarray, middle: np.ndarray) -> tuple[np.ndarray, float, float] | None:
        """The upright plane through the point `middle` that the weighted segments lie in best.

        Gives its homography into the photo, whose unit is about a pixel at `middle`, and the weighted lengths
        of the level and the upright segments that agree. None if no such plane faces the camera.
        """
        down, ray = self._down * np.sign(self._down[1]), self._rays(middle)
        votes, level = self.lengths * weights, ~self._upright
        # Each level segment meets the horizon at one point, and each pair meets at one of its own.
        own = level & (weights > 0)
        proposed = np.vstack(
            [
                _unit(np.cross(down, np.cross(_RIGHT, down)))[None],
                _unit(np.cross(self._normals[own][:_TRIED], down)),
                self._meetings(own),
            ]
        )
        facing = abs(_unit(np.cross(proposed, down)) @ _unit(ray)) > _GLANCING
        if not len(proposed := proposed[facing & (abs(proposed @ down) < _SKEW)]):
            return None
        # Lines elsewhere settle what the wall's own leave open, since buildings have few directions.
        along = self._best(proposed, (votes + 0.03 * self.lengths) * level)
        along = along * np.sign(np.cross(along, down) @ ray)
        focal = self._camera[0, 0]
        matrix = self._camera @ np.column_stack([along / focal, down / focal, ray])
        support = self._agreement(np.array([along, down])) * votes * [level, self._upright]
        return matrix, float(support[0].sum()), float(support[1].sum())

    def dip(self, point: np.ndarray) -> float:
        """The sine of the angle by which a point lies below the horizon."""
        return float(_unit(self._rays(point)) @ self._down * np.sign(self._down[1]))

    def _rays(self, points: np.ndarray) -> np.ndarray:
        return np.concatenate([points, np.ones_like(points[..., :1])], -1) @ np.linalg.inv(self._camera).T

    def _meetings(self, which: np.ndarray) -> np.ndarray:
        normals = self._normals[which][:_TRIED]
        first, second = np.triu_indices(len(normals), 1)
        crossed = np.cross(normals[first], normals[second])
        return _unit(crossed[np.linalg.norm(crossed, axis=1) > 0.03])  # two parts of one line meet anywhere

    def _agreement(self, points: np.ndarray) -> np.ndarray:
        """From 0 to 1, how nearly each segment points at each vanishing point."""
        apart = np.linalg.norm(np.cross(points[:, None], self._middles), axis=2)
        return np.asarray((1 - (points @ self._normals.T / (_AGREEMENT * apart + 1e-9)) ** 2).clip(0))

    def _best(self, proposed: np.ndarray, votes: np.ndarray) -> np.ndarray:
        """The first proposal is the plain one, which stands unless another is clearly better."""
        scores = self._agreement(proposed) @ votes
        scores[0] = 1.25 * scores[0] + _SHORTEST * max(self.size)
        return np.asarray(proposed[scores.argmax()])


def _unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12))
