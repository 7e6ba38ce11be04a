"""Wood: table tops, boarded walls and desk laminate."""

import numpy as np

from .noise import SIZE, Field, Generator, axes, grit, noise, ramp, sample, sibling, strokes
from .shading import mix, pick, relief, rgb, tint


def figure(rng: Generator, boards: int) -> tuple[Field, Field]:
    """How dark the grain is (deviation about 1) and the distance to a seam, for boards laid left to right."""
    x, y = axes()
    width = SIZE / boards
    board = (y // width).astype(int)

    def each(low: float, high: float) -> Field:
        return rng.uniform(low, high, boards).astype(np.float32)[board]

    across = y % width
    along = (x + each(0, SIZE)) % SIZE
    sway = sample(noise(rng, 110, 3, 4), along, y + each(0, SIZE))
    fibres = sample(noise(rng, 7, 1.1, 22), along, y + each(0, SIZE) + 3 * sway)
    # A board is a slice through the trunk's rings; its changing depth draws the arches.
    offset = across - each(-0.3, 1.3) * width + 5 * sway
    depth = each(35, 90) + each(8, 26) * np.sin(along * (2 * np.pi / SIZE)) + 4 * sway
    knot = ((along - SIZE / 2) / 1.7) ** 2 + (across - each(0.2, 0.8) * width) ** 2
    knot = np.maximum(each(-0.9, 1), 0) / (1 + knot / 130)
    radius = np.sqrt(offset**2 + depth**2) + 26 * knot + 0.55 * fibres
    spacing = float(rng.uniform(4.5, 9))
    age = np.arange(2048) / 4
    season = ((age / spacing + 0.7 * np.sin(age / 7) + 0.5 * np.sin(age / 17)) % 1) ** 2.5
    years = np.convolve(season, np.hanning(7) / 3, "same") * 2.6 - 0.75
    years += 0.4 * noise(rng, 60, 1.3, shape=(2, 2048))[0]
    rings = years.astype(np.float32)[(radius * 4).astype(int) % 2048]
    pores = ramp(noise(rng, 0.7, 1.4, 14), 0.7, 2.4)
    dark = 0.75 * rings + 0.45 * fibres + 1.1 * pores + 0.35 * sibling(sway) + 6 * knot**2 + each(-0.9, 0.6)
    return dark, np.minimum(across + 0.5, width - across - 0.5) + 0 * x


def _stained(colour: Field, dark: Field) -> Field:
    """Late wood is redder as well as darker."""
    return np.dstack([colour[c] * np.exp(-dark * loss) for c, loss in enumerate((0.82, 1.05, 1.25))])


def wood(rng: Generator, variant: int) -> Field:
    colour = pick(rng, "b08a5e 6b4a34 d0b48c 8c5c3a 463228 a2794f 93806a 7c4630", variant)
    dark, seam = figure(rng, int(rng.choice([3, 4, 6])))
    image = _stained(colour, dark * rng.uniform(0.08, 0.12) + 0.2 * ramp(seam, 1.6, 0))
    sheen = 0.09 * strokes(rng, 70, 130) + 0.07 * ramp(noise(rng, 260, 1.8), -1, 2.5)
    return mix(image, rgb("e6dccf"), sheen)


def planks(rng: Generator, variant: int) -> Field:
    colour = pick(rng, "8a7f72 866344 5a4636 a58b69 6f675e", variant)
    boards = int(rng.choice([6, 8]))
    dark, seam = figure(rng, boards)
    x, y = axes()
    wear = noise(rng, 40, 1.2, 6)
    board = (y * boards // SIZE).astype(int)
    butt = np.abs((x + rng.uniform(0, SIZE, boards).astype(np.float32)[board]) % SIZE - SIZE / 2)
    nail = ramp(np.hypot(butt - 15, seam - 22), 3.4, 1.6)
    gap = np.minimum(seam - rng.uniform(0, 1.3, boards).astype(np.float32)[board], butt + 1) + 0.5 * wear
    image = _stained(colour, 0.15 * dark)
    image = mix(image, rgb("9b968c"), 0.4 * ramp(sibling(wear), -0.5, 2.5))
    if variant % 3 == 2:
        coat = pick(rng, "5f8590 d8d5cb 56705a 8c3f35", variant // 3)
        image = mix(
            image, tint(coat, 1 - 0.035 * dark), ramp(wear - 0.4 * dark + ramp(gap, 0, 14), -0.7, -0.4)
        )
    light = relief(2.5 * ramp(gap, 0, 5) - 0.2 * dark) * (
        0.3 + 0.58 * ramp(gap, 0.3, 2.6) + 0.12 * ramp(gap, 0, 16)
    )
    image = tint(image, light * (1 - 0.7 * nail))
    return np.ascontiguousarray(image.swapaxes(0, 1)) if variant % 2 else image


def laminate(rng: Generator, variant: int) -> Field:
    colour = pick(rng, "d9c4a0 dedcd6 b99f7e 9b9ea0 cfc8ba 46474a", variant)
    printed = figure(rng, 4)[0] * 0.04 if variant % 2 == 0 else 0.008 * noise(rng, 5, 1.2)
    use = 0.008 * noise(rng, 240, 1.8) + 0.009 * grit(rng) + 0.05 * strokes(rng, 40, 110)
    return _stained(colour, printed + use)
