"""A block of a photo's text as a place to write in: its plane, its look, and the free room round it."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Mapping, polygons, rectangle, shift
from ocrgen.core.languages import language
from ocrgen.insitu.finding import TextBox, is_cjk, is_wording
from ocrgen.insitu.grouping import BoxRow
from ocrgen.insitu.lettering import Lettering
from ocrgen.insitu.measuring import CAP_HEIGHT, Measured, MeasuredStyle
from ocrgen.insitu.strokes import Strokes

Box = tuple[float, float, float, float]  # left, top, right, bottom

_CELLS = 12  # to the em, on the map on which free room is sought
_TEXT, _CLAIMED = 255, 128
_EDGE = 22  # grey levels across a fifth of an em that end a panel
_OVERHANG = np.array([0.2, 0.12, 0.2, 0.26])  # ems, on each side
_MARGIN = 0.25  # ems kept clear of a panel's end


@dataclass(frozen=True)
class Region:
    """Boxes are in the plane, whose unit is about a pixel of the photo."""

    text: str  # empty if it was not read
    plane: list[list[float]]  # a homography into the photo
    body: Box  # from the tops of the first row's capitals down to the last row's baseline
    room: Box  # what new text may take
    em: float
    rows: int
    leading: float
    align: str
    look: MeasuredStyle
    lettering: Lettering
    shading: list[list[int]]  # the light across the room, where 255 is the brightest; empty if it is even
    boxes: list[int]  # the numbers of the found boxes that it holds
    parts: list["Region"]  # its rows, or a row's boxes, for when the whole has no translation

    @property
    def polygon(self) -> np.ndarray:
        return _mapped(np.array(self.plane), polygons([rectangle(*self.body)])[0])


def _mapped(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    return Mapping((0, 0), matrix).points(np.asarray(points, float))


def _bounds(points: np.ndarray) -> Box:
    (left, top), (right, bottom) = points.min(0).tolist(), points.max(0).tolist()
    return left, top, right, bottom


def _homography(size: tuple[float, float], quad: np.ndarray) -> np.ndarray:
    flat = polygons([rectangle(0, 0, *size)])[0]
    return cv2.getPerspectiveTransform(flat.astype(np.float32), quad.astype(np.float32))


def _plane(rows: Sequence[BoxRow]) -> np.ndarray:
    """The longest row's plane, made to follow the first and last rows where they are long enough to tell."""
    longest = max(rows, key=lambda row: row.length)
    plane = _homography((longest.length, CAP_HEIGHT * longest.main.em), longest.body)
    if len(rows) == 1:
        return plane
    a, b, c, d = longest.body
    up = (a + b - c - d) / 2  # one row's own taper is too unsure to carry across others
    plane = _homography((longest.length, CAP_HEIGHT * longest.main.em), np.array([d + up, c + up, c, d]))
    flat = _mapped(np.linalg.inv(plane), np.array([row.body for row in rows]))
    left, top, right, bottom = _bounds(flat.reshape(-1, 2))
    if min(rows[0].length, rows[-1].length) < 0.5 * (right - left):
        return plane
    head, foot = (np.polyfit(edge[:, 0], edge[:, 1], 1) for edge in (flat[0, :2], flat[-1, 2:]))
    quad = [
        (x, np.polyval(line, x)) for x, line in ((left, head), (right, head), (right, foot), (left, foot))
    ]
    return plane @ _homography((right - left, bottom - top), np.array(quad))


class Rooms:
    """Shares out a cleaned photo's free space, so that no two blocks grow into the same place."""

    def __init__(self, clean: np.ndarray, boxes: Sequence[Measured], others: Sequence[np.ndarray]) -> None:
        """`others` are the quads of found text that could not be measured."""
        self._clean = clean
        self._bodies = np.array([box.body for box in boxes])
        self._taken = np.zeros(clean.shape[:2], np.uint8)
        self._frame = np.full_like(self._taken, 255)
        for box in boxes:
            (left, top, right, bottom), ink = box.strokes.in_photo(box.strokes.ink, pixels.size_of(clean))
            self._taken[top:bottom, left:right][ink] = _TEXT
        for quad in (*others, *(box.body for box in boxes)):
            pixels.fill(self._taken, quad, (_TEXT,), smooth=False)

    def region(
        self, rows: Sequence[BoxRow], numbers: dict[Strokes, int], lang: str, lettering: Lettering
    ) -> Region:
        plane = _plane(rows)
        inverse = np.linalg.inv(plane)
        bodies = [_bounds(_mapped(inverse, row.body)) for row in rows]
        body = _bounds(np.reshape(bodies, (-1, 2)))
        em = float(np.median([row.main.em for row in rows]))
        boxes = [box for row in rows for box in row.boxes]
        inked = [box.strokes.to_photo.points(np.argwhere(box.strokes.ink)[:, ::-1] + 0.5) for box in boxes]
        left, top, right, bottom = _bounds(_mapped(inverse, np.vstack(inked)))
        # Accents and descenders pass the body; glare that was taken for ink must not.
        reach = np.clip([body[0] - left, body[1] - top, right - body[2], bottom - body[3]], 0, em * _OVERHANG)
        own = _bounds((body + reach * (-1, -1, 1, 1)).reshape(2, 2))
        room, align = self._room(plane, own, em)
        if len(rows) > 1:
            lefts, _, rights, _ = np.array(bodies).T
            ragged = {"center": np.ptp(lefts + rights) / 2, "start": np.ptp(lefts), "end": np.ptp(rights)}
            align = min(ragged, key=lambda name: max(ragged[name], 0.2 * em))
        else:
            align = _like_neighbours(body, _mapped(inverse, self._bodies), em) or align
        pixels.fill(self._taken, _mapped(plane, polygons([rectangle(*room)])[0]), (_CLAIMED,), smooth=False)

        def described(rows: Sequence[BoxRow], body: Box, room: Box, parts: list[Region]) -> Region:
            boxes = [box for row in rows for box in row.boxes[:: -1 if language(lang).rtl else 1]]
            looks = [
                box.look
                for box in sorted(
                    boxes, key=lambda box: -box.strokes.line.length * is_wording(box.text or "unread")
                )
            ]
            leading = (body[3] - body[1] - CAP_HEIGHT * em) / em / (len(rows) - 1) if len(rows) > 1 else 1.1
            text, held = (
                _joined([box.strokes.line for box in boxes], lang),
                [numbers[b.strokes] for b in boxes],
            )
            look, shading = MeasuredStyle.common(looks), self._shading(plane, room)
            return Region(
                text,
                plane.tolist(),
                body,
                room,
                em,
                len(rows),
                leading,
                align,
                look,
                lettering,
                shading,
                held,
                parts,
            )

        lines = []
        for row, row_body, band in zip(rows, bodies, _shares(room, bodies, 1), strict=True):
            spans = [_bounds(_mapped(inverse, box.body)) for box in row.boxes]
            pieces = zip(row.boxes, spans, _shares(band, spans, 0), strict=True) if len(spans) > 1 else ()
            words = [described([BoxRow([box])], span, share, []) for box, span, share in pieces]
            lines.append(described([row], row_body, band, words))
        return described(rows, body, room, lines) if len(rows) > 1 else lines[0]

    def _room(self, plane: np.ndarray, own: Box, em: float) -> tuple[Box, str]:
        """The box grown up to other text or the panel's end, and the alignment that this suggests."""
        reach_x, reach_y = min(0.6 * (own[2] - own[0]), 4 * em) + 2 * em, 1.2 * em
        scale = _CELLS / em
        x, y = own[0] - reach_x, own[1] - reach_y
        size = round((own[2] + reach_x - x) * scale), round((own[3] + reach_y - y) * scale)
        to_map = Mapping(size, shift(-x * scale, -y * scale, scale) @ np.linalg.inv(plane))
        window = 0, 0, *size
        seen = cv2.GaussianBlur(to_map.pixels(self._clean, window), (0, 0), 1)
        edges = cv2.morphologyEx(seen, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(2)
        # The frame's own edge is a wall, since nothing beyond it is drawn.
        inside = to_map.pixels(self._frame, window, cv2.BORDER_CONSTANT)
        taken = to_map.pixels(self._taken, window, cv2.BORDER_CONSTANT)
        cells = [round((value - origin) * scale) for value, origin in zip(own, (x, y, x, y), strict=True)]
        texture = np.percentile(edges[cells[1] : cells[3] + 1, cells[0] : cells[2] + 1], 90)
        wall = (edges > max(_EDGE, 1.6 * texture)) | (inside < 128)
        room, gaps = list(own), [0.0] * 4
        for side in (1, 3, 0, 2):
            left, top, right, bottom = cells
            lanes = [
                (
                    one[top:bottom, left - 1 :: -1].T,
                    one[top - 1 :: -1, left:right],
                    one[top:bottom, right:].T,
                    one[bottom:, left:right],
                )[side]
                for one in (wall, taken)
            ]
            free, gaps[side] = _free_run(lanes[0], lanes[1], 0.8 if side % 2 else 0.4 * _CELLS)
            outward = -1 if side < 2 else 1
            room[side] += outward * free / scale
            cells[side] += outward * int(free)
        wide_left, wide_right = gaps[0] > 2 * gaps[2] + _CELLS, gaps[2] > 2 * gaps[0] + _CELLS
        grown = room[0], room[1], room[2], room[3]
        return grown, "start" if wide_right else "end" if wide_left else "center"

    def _shading(self, plane: np.ndarray, room: Box) -> list[list[int]]:
        left, top, right, bottom = room
        to_map = np.diag([48 / max(1, right - left), 12 / max(1, bottom - top), 1]) @ shift(-left, -top)
        seen = Mapping((48, 12), to_map @ np.linalg.inv(plane)).pixels(self._clean, (0, 0, 48, 12))
        grey = cv2.medianBlur(cv2.cvtColor(seen, cv2.COLOR_RGB2GRAY), 5)
        light = cv2.resize(grey, (12, 3), interpolation=cv2.INTER_AREA) + 40.0
        light = np.clip(light / np.median(light), 0.7, 1.15) ** 0.6  # ground and ink vary in colour too
        return (255 * light / light.max()).astype(int).tolist() if light.min() < 0.92 * light.max() else []


def _like_neighbours(body: Box, others: np.ndarray, em: float) -> str:
    """The edge that most of the lines above and below share with this one, if any."""
    left, top, right, bottom = body
    rise = np.abs(others[..., 1].mean(1) - (top + bottom) / 2)
    apart = (rise > 0.6 * em) & (rise < 7 * em)
    near, weights = others[apart], em / rise[apart]
    starts, ends = near[:, 3, 0] - left, near[:, 2, 0] - right
    offsets = {"center": (starts + ends) / 2, "start": starts, "end": ends}
    votes = {name: float(weights[np.abs(offset) < 0.3 * em].sum()) for name, offset in offsets.items()}
    return max(votes, key=votes.__getitem__) if max(votes.values()) > 0.35 else ""


def _free_run(wall: np.ndarray, taken: np.ndarray, gap: float) -> tuple[float, float]:
    """How many cells a side may move outwards, and how many lie clear before it. Rows run outwards."""

    def first(blocked: np.ndarray) -> int:
        hits = np.flatnonzero(blocked[1:])  # the first row touches the block's own ink
        return int(hits[0]) + 1 if hits.size else len(blocked)

    to_wall = first(wall.sum(1) > min(0.15 * wall.shape[1], 0.4 * _CELLS))
    to_text, to_claim = (first(np.asarray((taken > share * _CLAIMED).any(1))) for share in (1.2, 0.5))
    half_way = (to_text - gap) / 2 if to_text < len(taken) else to_text
    return max(0, min(to_wall - _MARGIN * _CELLS, half_way, to_claim - gap)), min(to_wall, to_claim)


def _shares(room: Box, bodies: Sequence[Box], axis: int) -> list[Box]:
    """The room cut between neighbours. Most of a gap between rows goes to the upper one's descenders."""
    share = 0.65 if axis else 0.4
    cuts = [a[axis + 2] + share * (b[axis] - a[axis + 2]) for a, b in itertools.pairwise(bodies)]
    ends = itertools.pairwise([room[axis], *cuts, room[axis + 2]])
    return [(room[0], a, room[2], b) if axis else (a, room[1], b, room[3]) for a, b in ends]


def _joined(lines: Sequence[TextBox], lang: str) -> str:
    """Rows as one text: no space between Chinese or Japanese letters, and none after a word's hyphen."""
    text = ""
    for _, part, gap in lines:
        spaceless = gap == "" or (is_cjk(text[-1:]) and is_cjk(part[:1]) and language(lang).script != "Kore")
        broken = text.endswith("-") and text[-2:-1].isalpha() and part[:1].islower()
        text = text[:-1] + part if broken else text + part if spaceless else f"{text} {part}"
    return text.strip()
