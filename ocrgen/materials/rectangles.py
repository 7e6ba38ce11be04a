"""The largest free rectangle on a grid."""

import numpy as np

from ocrgen.core.geometry import Size, Window


def largest_rectangle(free: np.ndarray, least: Size = (1, 1)) -> Window | None:
    """The largest upright window of true cells that is at least of the size `least`, if there is one."""
    best, window, columns = 0, None, np.arange(1, free.shape[1] + 1)
    clear = free.astype(bool)  # whether `rows` cells are free, from each one down
    for rows in range(1, len(free) + 1):
        runs = columns - np.maximum.accumulate(np.where(clear, 0, columns), 1)
        top, last = divmod(int(runs.argmax()), free.shape[1])
        width = int(runs[top, last])
        if width < least[0]:
            break
        if rows >= least[1] and rows * width > best:
            best, window = rows * width, (last + 1 - width, top, last + 1, top + rows)
        clear = clear[:-1] & clear[1:]
    return window


def clear_of(boxes: np.ndarray, size: Size, narrowest: float, least_area: float) -> Window | None:
    """The largest part of a picture that no box touches. Its least side and area are given as shares."""
    grid = 96
    free = np.ones((grid, grid), bool)
    for box in boxes / np.tile(size, 2) * grid:
        (left, top), (right, bottom) = np.floor(box[:2]).clip(0), np.ceil(box[2:]).clip(0)
        free[int(top) : int(bottom), int(left) : int(right)] = False
    side = int(np.ceil(narrowest * grid))
    found = largest_rectangle(free, (side, side))
    if found is None or (found[2] - found[0]) * (found[3] - found[1]) < least_area * grid**2:
        return None
    left, top, right, bottom = (np.tile(size, 2) * found // grid).tolist()
    return left, top, right, bottom
