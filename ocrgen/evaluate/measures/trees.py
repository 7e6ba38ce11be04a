"""The edit distance of two ordered trees, where inserting or deleting a node costs 1.

It is Zhang and Shasha's recurrence, arranged so that NumPy fills a whole row at a time. It maximises
what is saved by pairing nodes: 2 for each pair, less the cost of renaming one to the other.
"""

from collections.abc import Sequence

import numpy as np


def tree_distances(first: Sequence[int], second: Sequence[int], renaming: np.ndarray) -> np.ndarray:
    """The distance under each of several costs. The roots are paired, so renaming them must cost nothing.

    A tree lists its nodes in postorder, each as the number of its descendants. `renaming` has the shape
    (nodes of `first`, costs, nodes of `second`), and values from 0 to 1.
    """
    # A row holds a stretch for each inner node of `second`: an empty start, then its descendants.
    nodes: list[int] = []
    before: list[int] = []  # the column before each node's own descendants
    stretches: list[int] = []
    ends: list[int] = []
    inner = [node for node, count in enumerate(second) if count]
    for stretch, parent in enumerate(inner):
        start, own = len(nodes), range(parent - second[parent], parent)
        before += [start, *(start + at - second[node] for at, node in enumerate(own))]
        nodes += [len(second), *own]
        stretches += [stretch] * (len(own) + 1)
        ends.append(len(nodes) - 1)
    # Each stretch starts above all that the last can reach, so one running maximum serves them all.
    empty = np.tile(2.0 * len(first) * np.array(stretches), (renaming.shape[1], 1))
    back = np.array(before, np.intp)
    saved = np.pad(2 - renaming, ((0, 0), (0, 0), (0, 1)))  # by pairing two nodes, and then their descendants
    by_column = saved[:, :, nodes]
    for parent, count in enumerate(first):
        if not (count and inner):
            continue
        rows = [empty]
        for node in range(parent - count, parent):
            row = rows[-1 - first[node]].take(back, axis=1)
            row += by_column[node]
            np.maximum(row, rows[-1], out=row)
            rows.append(np.maximum.accumulate(row, axis=1, out=row))
        saved[parent][:, inner] += (rows[-1] - empty)[:, ends]
        by_column[parent] = saved[parent][:, nodes]
    return np.asarray(len(first) + len(second) - saved[-1, :, -2])
