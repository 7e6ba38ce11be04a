import numpy as np
import pytest

from ocrgen.materials import procedural

KINDS = [
    (procedural.paint_texture, procedural.TEXTURES),
    (procedural.paint_grain, procedural.GRAINS),
    (procedural.paint_view, procedural.VIEWS),
    (procedural.paint_prop, procedural.PROPS),
]


def assert_tiles(image):
    """Across the wrap, pixels change about as much as they do between other rows and columns."""
    for axis in (0, 1):
        steps = np.abs(image.astype(np.int16) - np.roll(image, 1, axis)).swapaxes(0, axis)
        change = steps.reshape(len(steps), -1).mean(1)
        assert change[0] <= 1.25 * change[1:].max()


@pytest.mark.parametrize(("paint", "name"), [(paint, name) for paint, names in KINDS for name in names])
def test_a_picture_depends_on_its_name_and_variant_alone(paint, name):
    first, other = paint(name, 0), paint(name, 10**9 + 1)
    assert first.dtype == np.uint8
    assert np.array_equal(first, paint(name, 0))
    assert (first != other).mean() > 0.05


@pytest.mark.parametrize("name", procedural.TEXTURES)
def test_textures_tile(name):
    for variant in (1, 2):
        texture = procedural.paint_texture(name, variant)
        assert texture.shape == (768, 768, 3)
        assert_tiles(texture)


@pytest.mark.parametrize("name", procedural.GRAINS)
def test_grains_tile_and_darken_only_slightly(name):
    grain = procedural.paint_grain(name, 2)
    assert grain.shape == (768, 768)
    assert_tiles(grain)
    assert grain.min() >= 150 if name == "slate" else 238 <= grain.mean() <= 251


@pytest.mark.parametrize("name", procedural.VIEWS)
def test_views_fill_the_frame(name):
    view = procedural.paint_view(name, 3)
    assert view.shape == (768, 1024, 3)
    assert (view.max(2) == 0).mean() < 0.001


@pytest.mark.parametrize("name", procedural.PROPS)
def test_props_are_cut_out_with_soft_edges(name):
    prop = procedural.paint_prop(name, 2)
    alpha = prop[..., 3]
    assert 256 <= max(alpha.shape) <= 384
    assert alpha.max() > 200
    assert not alpha[0].any()
    assert ((alpha > 20) & (alpha < 180)).any()
    assert alpha[-1].any() == (name == "finger")
