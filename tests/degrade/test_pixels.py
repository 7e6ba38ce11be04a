import numpy as np
import pytest

from ocrgen.core import pixels


@pytest.mark.parametrize("speck", [False, True])
def test_blending_on_flat_and_uneven_ground_follows_one_formula(speck):
    rng = np.random.default_rng(0)
    for _ in range(20):
        ground, paint = rng.integers(256, size=(2, 4)).tolist()
        canvas = pixels.flat((40, 30), ground)
        if speck:
            canvas[12, 17] ^= 0x80
        coverage = rng.integers(256, size=(20, 25), dtype=np.uint8)
        expected = canvas.astype(float)
        expected[5:25, 5:30] += (paint - expected[5:25, 5:30]) * coverage[..., None] / 255
        pixels.blend(canvas[5:25, 5:30], coverage, paint)
        assert np.abs(canvas - expected).max() <= 0.51
