"""Flat stock: metal, polished stone, cork and cardboard."""

import cv2
import numpy as np

from .noise import (
    SIZE,
    Field,
    Generator,
    axes,
    blur,
    cells,
    grit,
    noise,
    ramp,
    sample,
    sibling,
    strokes,
    warp,
)
from .shading import colours, gradient, grime, mix, pick, relief, rgb, tint


def metal(rng: Generator, variant: int) -> Field:
    x, y = axes()
    scratches = strokes(rng, 80, 150)
    if variant % 3 == 0:
        sheen = 0.07 * noise(rng, 1500, 3, 0.2) + 0.028 * noise(rng, 1.2, 1, 90) + 0.01 * grit(rng)
        return tint(pick(rng, "a9acae 85888b b0a58c", variant // 3), 1 + sheen + 0.1 * scratches)
    rough, sand = noise(rng, 90, 1.25), grit(rng)
    if variant % 3 == 1:
        coat = pick(rng, "4f6b62 56708c 9a9d9a 8a4038 c9c4b4", variant // 3)
        seam = np.abs(x % 384 - 192) + 0 * y
        rivet = np.sqrt(np.maximum(36 - (seam - 18) ** 2 - (y % 64 - 32) ** 2, 0))
        light = relief(0.6 * rivet + 2 * ramp(seam, 0, 3) + 5 * noise(rng, 200, 3) + 0.05 * sand)
        light *= 0.5 + 0.5 * ramp(seam, 0, 3)
        rough = rough + 1.1 * ramp(seam, 22, 0)
    else:
        coat = pick(rng, "9da2a5 6f8494 b9b5a8 66756a", variant // 3)
        phase = x * (2 * np.pi * int(rng.choice([12, 16, 24])) / SIZE) + 0.04 * noise(rng, 300, 3)
        light = 0.86 + 0.2 * np.cos(phase) + 0.1 * np.sin(phase) + 0.22 * ramp(np.cos(phase - 0.7), 0.8, 1)
    face = mix(tint(coat, 1 + 0.02 * sibling(rough)), rgb("c4c2bc"), 0.25 * scratches)
    face = mix(face, rgb("8a6240"), 0.4 * ramp(blur(rough, 2) + 0.6 * noise(rng, 150, 1.5, 0.08), 1, 3.4))
    face = mix(face, tint(rgb("5c3a28"), 1 + 0.18 * sand), ramp(rough, 2.3, 2.7))
    return tint(face, light * grime(rng, 0.14))


def marble(rng: Generator, variant: int) -> Field:
    x, y = axes()
    ground = pick(rng, "e9e8e5 ddd0ba 2b2c2e d8dadb 3d5148 e6dfd6", variant)
    vein = pick(rng, "74777d a48a66 c9c4ba 6d7278 b4c2b6 9c8468", variant)
    swirl = noise(rng, 240, 1.85)

    def slanted(field: Field) -> Field:
        return sample(field, x + 8 * swirl, y + (x if variant % 2 else -x) + 13 * sibling(swirl))

    fault, cloud = slanted(noise(rng, 260, 2.1, 4)), slanted(noise(rng, 60, 1.3, 2.5))
    distance = np.abs(fault + 0.04 * cloud)
    fading = ramp(sibling(swirl, 2), -1.6, 1.4)
    hairs = np.exp(-35 * np.abs(slanted(noise(rng, 110, 2, 2.5)) - 0.4)) * ramp(cloud, -1, 1.5)
    share = fading * (0.5 * np.exp(-28 * distance) + 0.28 * np.exp(-4 * distance)) + 0.3 * hairs
    return mix(ground, vein, share + 0.24 * ramp(cloud, -1.4, 3))


def _crumbs(rng: Generator, count: int) -> Field:
    return warp(cells(rng, count, count), 1.3 * grit(rng, 1.8), cv2.INTER_NEAREST)


def granite(rng: Generator, variant: int) -> Field:
    minerals = (
        "2c2c2e 85848a aaa9a8 bcbab6 c6c4c0 dddbd6",
        "2e2a2a 7e7470 ab8674 bb9682 b8a89c d0c4ba",
        "141516 1e2022 26282a 2c2e30 35383a 707478",
        "40362e 9a8668 bfae90 cdbfa4 d6ccb8 e0dacb",
    )
    crystals = 0.62 * _crumbs(rng, int(rng.integers(80, 150))) + 0.22 + 0.15 * noise(rng, 6, 1.1)
    face = gradient(colours(minerals[variant % 4]), crystals + 0.04 * noise(rng, 120, 1.8))
    return blur(tint(face, 1 - 0.6 * ramp(grit(rng, 1.2), 1.5, 2.1)), 0.55)


def cork(rng: Generator, variant: int) -> Field:
    crumbs, fine = blur(_crumbs(rng, int(rng.integers(80, 140))), 0.6), grit(rng)
    face = gradient(colours("7a5434 b08558 bd9366 c49b6c c9a274 d8b88c"), crumbs + 0.1 * fine)
    voids = ramp(grit(rng, 1.4), 1.6, 2.5)
    light = relief(0.6 * crumbs - voids) * (1 - 0.35 * voids + 0.02 * noise(rng, 150, 1.6))
    return tint(face * pick(rng, "ffffff dccfc4 fff0dc c2b5ae", variant), light)


def cardboard(rng: Generator, variant: int) -> Field:
    x, y = axes()
    cloud = noise(rng, 200, 1.7)
    flutes = np.sin((x if variant % 2 else y) * (2 * np.pi * 48 / SIZE)) * (0.2 + 0.08 * cloud)
    dents = blur(strokes(rng, 7, 380, 0.06, 2), 1.8)
    pulp = 0.022 * noise(rng, 6, 1, 2) + 0.09 * strokes(rng, 900, 14, 0.3) - 0.25 * ramp(grit(rng), 2.7, 3.5)
    light = relief(flutes - 1.5 * dents) * (1 + pulp + 0.02 * cloud)
    return tint(pick(rng, "b8956a a4805a c6aa82 9c8c76 b08858", variant), light)
