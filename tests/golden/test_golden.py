"""A change to what is drawn fails here until the version is raised and its samples are stored."""

import golden_samples
import numpy as np
import pytest

import ocrgen

REMEDY = "if that is meant, raise the version and run: python tests/golden/golden_samples.py"
# Another CPU rounds warps and resizes differently.
POINT_TOLERANCE, LEVEL_TOLERANCE = 0.11, 3


def difference(old, new, path=""):
    """The first place at which two records differ by more than rounding, or ""."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return next(filter(None, (difference(old[key], new[key], f"{path}.{key}") for key in old)), "")
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return next(filter(None, (difference(*pair, f"{path}.{number}") for number, pair in pairs)), "")
    same = abs(old - new) <= POINT_TOLERANCE if "polygon" in path and type(old) is float else old == new
    return "" if same else f"{path} was {str(old)[:60]} and is {str(new)[:60]}"


def change(old, new):
    if found := difference(old[0], new[0]):
        return found
    for before, after in zip(old[1], new[1], strict=True):
        if (levels := np.abs(before.astype(int) - after).max()) > LEVEL_TOLERANCE:
            return f"a picture differs by {levels} levels"
    return ""


@pytest.mark.parametrize(
    "case",
    [pytest.param(case, marks=[pytest.mark.slow] * (case == "photos")) for case in golden_samples.CASES],
)
def test_this_version_draws_what_it_stored(case, tmp_path):
    assert golden_samples.STORED.exists(), f"nothing is stored for {ocrgen.__version__}; {REMEDY}"
    old, new = golden_samples.stored(case), golden_samples.draw(case, tmp_path)
    assert old.keys() == new.keys()
    changes = {name: found for name in old if (found := change(old[name], new[name]))}
    # On another CPU, a word on the bar of legibility may fall on its other side.
    assert len(changes) <= (0 if golden_samples.stored_on_this_cpu() else 1), f"{changes}; {REMEDY}"


def test_a_moved_polygon_and_a_darker_picture_are_changes():
    records, images = next(iter(golden_samples.stored("signs").values()))
    assert not change((records, images), (records, [np.maximum(images[0], 1) - 1]))
    assert "picture" in change((records, images), (records, [images[0] // 2]))
    moved = next(iter(golden_samples.stored("signs").values()))[0]
    moved[0]["lines"][0]["polygon"][0][0] += 0.5
    assert "polygon" in change((records, images), (moved, images))
