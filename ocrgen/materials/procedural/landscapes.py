"""Views of open country, drawn from height maps seen in perspective."""

import cv2
import numpy as np

from .noise import Field, Generator, axes, blur, cells, grit, inset, noise, ramp, sample, sibling
from .outdoors import HALF, VIEW, daylight, heavens, photograph, resized, tree, water
from .shading import colours, gradient, mix, pick, relief, rgb, tint

_LEAVES = "5c7240 6c8040 4e663e 7c8648 9c8844 586c44"


def _survey(
    rng: Generator, variant: int, ground: Field, land: Field, eye: float, horizon: float, nearest: float = 70
) -> Field:
    """The coloured height map seen from its first row, at height `eye`, under the variant's sky."""
    rows, columns = VIEW
    depth = np.geomspace(nearest, 740, int(220 * np.log(740 / nearest)), dtype=np.float32)[:, None]
    across = 384 + (axes(VIEW)[0] - columns / 2) * depth / 1000
    top = horizon * rows + (eye - sample(ground, across, depth)) * 1000 / depth
    # A pixel shows the nearest step whose silhouette rises above it.
    silhouette = np.minimum.accumulate(top, 0).clip(0, rows).astype(np.intp)
    tally = np.bincount((silhouette * columns + np.arange(columns)).ravel(), minlength=(rows + 1) * columns)
    step = len(depth) - tally.reshape(rows + 1, columns)[:rows].cumsum(0, dtype=np.float32)
    haze, sun = daylight(variant)
    seen = mix(sample(land * sun, across, depth), haze * rgb("dce8fa"), 0.62 * (depth / 740) ** 0.95)
    picture = tint(sample(seen, axes(VIEW)[0], step.clip(0, len(depth) - 1)), 1 + 0.03 * grit(rng, 0.7, VIEW))
    np.copyto(picture, resized(heavens(rng, variant, horizon + 0.05)), where=(step >= len(depth))[..., None])
    return picture


def mountains(rng: Generator, variant: int) -> Field:
    x, y = axes()
    rough, gullies = noise(rng, 8, 1.3), np.abs(noise(rng, 45, 2.2))
    bend = 13 * noise(rng, 130, 2.6)
    east, north, massif = x + bend, y + sibling(bend), np.zeros_like(rough)
    peaks = rng.uniform((150, 500, 95), (620, 680, 175), (5, 3)).tolist()
    foothills = [(rng.uniform(190, 260), 330, 62), (rng.uniform(500, 580), 290, 55)]
    for across, away, tall in peaks + foothills:
        slope = np.sqrt((east - across) ** 2 + (north - away) ** 2) / (2.1 * tall)
        massif = np.maximum(massif, tall * (1 - slope).clip(0) * (1 - 0.5 * slope.clip(0, 1)))
    ground = massif + 1.2 * ramp(y, 190, 330) - (1 + massif / 24) * (gullies - 0.7) + 0.22 * rough
    level = ground / 130 + 0.04 * sibling(rough) + 0.04 * gullies
    land = gradient(colours("546440 34452f 3a4834 6c6c54 7c756e 8a8580 8a8580"), level * 1.4)
    snowline = rng.uniform(0.5, 0.8)
    land = mix(land, rgb("eceef4"), ramp(level + 0.04 * rough, snowline, snowline + 0.06))
    land = _sunlit(tint(land, 1 + 0.08 * rough * ramp(level, 0.5, 0.2)), ground)
    picture = _survey(rng, variant, ground, land, 22, 0.56, 170)
    shore = int(rng.integers(520, 545))
    picture[shore:] = water(rng, picture, shore)
    return photograph(rng, picture)


def _sunlit(land: Field, ground: Field) -> Field:
    """Side light, with the blue of the sky in the shadows."""
    light = relief(ground.T * 0.8 + blur(ground, 4).T * 1.1).T
    return mix(land * rgb("6478a0"), land * 1.15, ((light - 0.35) * 1.35).clip(0, 1.2))


def coast(rng: Generator, variant: int) -> Field:
    x, y = axes()
    rough, waves = noise(rng, 12, 1.4), noise(rng, 1.2, 1.3, 3)
    shore = (x - 384) * (-1) ** variant + 0.1 * y - 42 + 26 * np.sin(y / 55 + rng.uniform(0, 6))
    shore = shore + 9 * noise(rng, 70, 1.9)
    cliffs = ramp(shore, 5, 45)
    ground = cliffs * (ramp(y, 60, 330) * (19 + 4 * noise(rng, 90, 2.1)) + 3 + 0.45 * rough) + 0.5 * ramp(
        shore, 0, 8
    )
    land = gradient(colours("cfc2a4 8c8070 7c7460 646c46 4c5a3a"), ramp(shore + 2 * rough * cliffs, 3, 42))
    land = _sunlit(tint(land, 1 + 0.1 * sibling(rough) * cliffs), ground)
    sea = gradient(colours("9cb4a8 548c94 3a6a84 365a7a"), np.sqrt((-shore / 110).clip(0)))
    surf = ramp(np.sin(shore * 0.9 + 0.6 * rough) + 0.5 * waves + shore / 7, -0.6, 0.9)
    sea = mix(tint(sea, 1 + 0.05 * waves), rgb("f2f5f4"), surf)
    return photograph(rng, _survey(rng, variant, ground, mix(sea, land, ramp(shore, -0.5, 0.8)), 46, 0.34))


def fields(rng: Generator, variant: int) -> Field:
    x, y = axes()
    plots, bushes, hills = cells(rng, 17, 21), grit(rng, 0.9), noise(rng, 170, 3)
    wooded = np.maximum(
        ramp(inset(plots) + 0.6 * bushes, 1, 0), ramp(noise(rng, 40, 1.8) + 0.12 * bushes, 1.2, 1.35)
    )
    crops = gradient(colours("587040 748a4c b4a470 647e44 8c9858 88745c bcac68 60784a"), plots)
    furrows = np.sin(2.2 * (x * np.cos(plots * 40) + y * np.sin(plots * 40)))
    canopy = tint(rgb("34462c"), 1 + 0.2 * bushes)
    land = mix(tint(crops, 1 + 0.03 * furrows + 0.04 * noise(rng, 20, 1.3)), canopy, wooded)
    ground = blur(hills, 2) * (2 + y / 110) + wooded * (0.9 + 0.35 * bushes) + y / 30
    return photograph(rng, _survey(rng, variant, ground, _sunlit(land, ground), 40, 0.36))


def sky(rng: Generator, variant: int) -> Field:
    image = resized(heavens(rng, variant, 1.05))
    if variant % 3:
        for x in rng.uniform(0, 1024, 9):
            tree(
                rng, image, x, rng.uniform(720, 820), rng.uniform(120, 230), pick(rng, _LEAVES, variant), 0.1
            )
    if variant % 2:
        x, start, slope = np.linspace(0, 1024, 200), rng.uniform(60, 300), rng.uniform(0.05, 0.4)
        for wire in range(3):
            path = np.c_[x, start + wire * (34 - x / 90) + slope * x - 0.00016 * x**2]
            cv2.polylines(image, [path.astype(np.int32)], False, (0.16, 0.17, 0.2))
    return photograph(rng, image, 2.4)


def park(rng: Generator, variant: int) -> Field:
    image, horizon = heavens(rng, variant, 0.7) * 0.8 + 0.36, int(rng.integers(255, 295))
    x, y = axes((HALF[0] - horizon, HALF[1]))
    shade = sample(noise(rng, 26, 1.45, 2, HALF), (x - 256) * 70 / (y + 40), 9000 / (y + 30))
    lawn = mix(pick(rng, "889858 788c50 989c60", variant), rgb("34482c"), ramp(shade - y / 45, -1.8, 0.4))
    path = np.abs(x - rng.uniform(150, 360) - 50 * np.sin(y / 40)) - y * 0.8 - 5
    lawn = mix(lawn, tint(rgb("b8ae9c"), 1 - 0.45 * ramp(shade - y / 45, -1.8, 0.4)), ramp(path, 2, -2))
    image[horizon:] = tint(lawn, 1 + 0.08 * grit(rng, 0.7, (y.size, x.size)))
    for count, radius, lift, haze in ((26, 36, 0.7, 0.24), (9, 74, 1.25, 0.08), (3, 160, 1.25, 0)):
        for place in (np.arange(count) + rng.uniform(-0.2, 1.2, count)) * 512 / count:
            size = radius * rng.uniform(0.8, 1.2)
            colour = pick(rng, _LEAVES, variant + int(rng.integers(2)))
            tree(rng, image, place, horizon - size * lift, size, colour, haze)
    return photograph(rng, image, rng.uniform(2.5, 5))
