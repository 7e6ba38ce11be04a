"""Views of open country, drawn from height maps seen in perspective."""

import cv2
import numpy as np

from .noise import Field, Rng, axes, blur, cells, grit, inset, noise, ramp, sample, sibling
from .outdoors import HALF, VIEW, daylight, heavens, photograph, resized, tree
from .shading import colours, gradient, mix, pick, relief, rgb, tint

_LEAVES = "5c7c38 6c8a3c 4c6e38 7c8c40 a88c3c 587440"


def _survey(rng: Rng, variant: int, ground: Field, land: Field, eye: float, horizon: float) -> Field:
    """The coloured height map seen from its first row, at height `eye`, under the variant's sky."""
    rows, columns = VIEW
    depth = np.geomspace(45, 760, 640, dtype=np.float32)[:, None]
    across = 384 + (axes(VIEW)[0] - columns / 2) * depth / 1000
    top = horizon * rows + (eye - sample(ground, across, depth)) * 1000 / depth
    # A pixel shows the nearest step whose silhouette rises above it.
    silhouette = np.minimum.accumulate(top, 0).clip(0, rows).astype(np.intp)
    tally = np.bincount((silhouette * columns + np.arange(columns)).ravel(), minlength=(rows + 1) * columns)
    step = len(depth) - tally.reshape(rows + 1, columns)[:rows].cumsum(0, dtype=np.float32)
    haze, sun = daylight(variant)
    seen = mix(sample(land * sun, across, depth), haze * rgb("dce8fa"), 0.72 * (depth / 760) ** 1.3)
    picture = tint(sample(seen, axes(VIEW)[0], step.clip(0, len(depth) - 1)), 1 + 0.03 * grit(rng, 0.7, VIEW))
    np.copyto(picture, resized(heavens(rng, variant, horizon + 0.05)), where=(step >= len(depth))[..., None])
    return photograph(rng, picture)


def mountains(rng: Rng, variant: int) -> Field:
    x, y = axes()
    crags, rough = noise(rng, 150, 2.3), noise(rng, 10, 1.4)
    ridges = 2 - np.abs(crags) - 0.4 * np.abs(noise(rng, 45, 2.1)) + 0.4 * sibling(crags)
    rise = ramp(y + 0.7 * np.abs(x - 384), 90, 560)
    ground = (ridges + 2) * (3 + 27 * rise) + 0.45 * rough
    level = ground / 120 + 0.035 * sibling(rough)
    land = gradient(colours("64783c 3c5430 34482e 6c6c50 7c746c 8a8580"), level * 1.25)
    snowline = rng.uniform(0.6, 0.85)
    land = mix(land, rgb("f4f6fa"), ramp(level + 0.04 * rough, snowline, snowline + 0.05))
    return _survey(rng, variant, ground, _sunlit(land, ground), 52, 0.47)


def _sunlit(land: Field, ground: Field) -> Field:
    """Side light, with the blue of the sky in the shadows."""
    light = relief(ground.T * 1.3).T
    return mix(land * rgb("6478a0"), land * 1.15, ((light - 0.35) * 1.35).clip(0, 1.2))


def coast(rng: Rng, variant: int) -> Field:
    x, y = axes()
    rough, waves = noise(rng, 12, 1.4), noise(rng, 1.2, 1.3, 3)
    shore = (x - 384) * (-1) ** variant - 0.1 * y + 12 + 26 * np.sin(y / 55 + rng.uniform(0, 6))
    shore = shore + 9 * noise(rng, 70, 1.9)
    cliffs = ramp(shore, 5, 45)
    ground = cliffs * (20 + 5 * noise(rng, 70, 2.1) + 0.7 * rough) + 0.5 * ramp(shore, 0, 8)
    land = gradient(colours("d8c8a4 8c8070 7c7460 5c6c3c 485c34"), ramp(shore + 2 * rough * cliffs, 3, 42))
    land = _sunlit(tint(land, 1 + 0.1 * sibling(rough) * cliffs), ground)
    sea = gradient(colours("9cb8a8 48949c 2c6c8c 285880"), np.sqrt((-shore / 110).clip(0)))
    surf = ramp(np.sin(shore * 0.9 + 0.6 * rough) + 0.5 * waves + shore / 7, -0.6, 0.9)
    sea = mix(tint(sea, 1 + 0.05 * waves), rgb("f2f5f4"), surf)
    return _survey(rng, variant, ground, mix(sea, land, ramp(shore, -0.5, 0.8)), 34, 0.36)


def fields(rng: Rng, variant: int) -> Field:
    x, y = axes()
    plots, bushes, hills = cells(rng, 15, 17), grit(rng, 0.9), noise(rng, 170, 3)
    wooded = np.maximum(ramp(inset(plots) + 0.6 * bushes, 1, 0), ramp(noise(rng, 40, 1.8), 1.2, 1.35))
    crops = gradient(colours("5c7c38 7c9844 c4b064 6c8c40 94a450 8c7454 d0bc58 688440"), plots)
    furrows = np.sin(2.2 * (x * np.cos(plots * 40) + y * np.sin(plots * 40)))
    land = mix(tint(crops, 1 + 0.03 * furrows + 0.04 * noise(rng, 20, 1.3)), rgb("34482a"), wooded)
    ground = blur(hills, 2) * (2 + y / 110) + wooded * (0.9 + 0.35 * bushes) + y / 30
    return _survey(rng, variant, ground, _sunlit(land, ground), 28, 0.4)


def sky(rng: Rng, variant: int) -> Field:
    image = resized(heavens(rng, variant, 1.05))
    if variant % 3:
        for x in rng.uniform(0, 1024, 7):
            tree(rng, image, x, rng.uniform(690, 800), rng.uniform(90, 160), pick(rng, _LEAVES, variant), 0.1)
    if variant % 2:
        x, start, slope = np.linspace(0, 1024, 200), rng.uniform(60, 300), rng.uniform(0.05, 0.4)
        for wire in range(3):
            path = np.c_[x, start + wire * (34 - x / 90) + slope * x - 0.00016 * x**2]
            cv2.polylines(image, [path.astype(np.int32)], False, (0.16, 0.17, 0.2))
    return photograph(rng, image, 1.6)


def park(rng: Rng, variant: int) -> Field:
    image, horizon = heavens(rng, variant, 0.7) * 1.12, int(rng.integers(255, 295))
    x, y = axes((HALF[0] - horizon, HALF[1]))
    shade = sample(noise(rng, 26, 1.6, shape=HALF), (x - 256) * 70 / (y + 40), 9000 / (y + 30))
    lawn = mix(pick(rng, "8ca04c 7c9848 9ca458", variant), rgb("34482c"), ramp(shade - y / 70, -0.7, 0.5))
    path = np.abs(x - rng.uniform(150, 360) - 50 * np.sin(y / 40)) - y * 0.8 - 5
    lawn = mix(lawn, tint(rgb("b8ae9c"), 1 - 0.45 * ramp(shade - y / 70, -0.7, 0.5)), ramp(path, 2, -2))
    image[horizon:] = tint(lawn, 1 + 0.08 * grit(rng, 0.7, (y.size, x.size)))
    for count, radius, lift, haze in ((18, 38, 0.45, 0.3), (7, 70, 1.3, 0.1), (2, 150, 1.15, 0)):
        for place in (np.arange(count) + rng.uniform(-0.2, 1.2, count)) * 512 / count:
            size = radius * rng.uniform(0.8, 1.2)
            colour = pick(rng, _LEAVES, variant + int(rng.integers(2)))
            tree(rng, image, place, horizon - size * lift, size, colour, haze)
    return photograph(rng, image, rng.uniform(1.6, 3))
