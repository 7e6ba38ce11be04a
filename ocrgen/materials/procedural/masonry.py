"""Walls and ground: brick, stone, tiles, concrete, plaster and asphalt."""

import cv2
import numpy as np

from .noise import SIZE, Field, Generator, axes, blur, cells, grit, inset, noise, ramp, sibling, strokes, warp
from .shading import colours, gradient, grime, mix, pick, relief, rgb, tint


def _courses(
    rng: Generator, columns: int, rows: int, stagger: float, uneven: float = 0
) -> tuple[Field, Field]:
    """A random value from 0 to 1 for each block of a bonded wall, and the distance to the nearest joint."""
    value, joint = np.zeros((2, SIZE, SIZE), np.float32)
    pixels = np.arange(SIZE)

    def cut(count: int) -> Field:
        sizes = 1 + rng.uniform(-uneven, uneven, count)
        return np.rint(np.r_[0, sizes.cumsum()] * SIZE / sizes.sum()).astype(int)

    beds = cut(rows)
    for row in range(rows):
        ends, top, bottom = cut(columns), beds[row], beds[row + 1]
        along = (pixels + int(SIZE / columns * (stagger * row + uneven * rng.normal()))) % SIZE
        block = np.searchsorted(ends, along, "right") - 1
        down = pixels[top:bottom, None] + 0.5 + rng.normal(0, 4 * min(uneven, 0.2), columns)[block]
        upright = np.minimum(along - ends[block] + 0.5, ends[block + 1] - along - 0.5)
        value[top:bottom] = rng.random(columns)[block]
        joint[top:bottom] = np.minimum(upright, np.minimum(down - top, bottom - down))
    return value, joint


def _laid(face: Field, mortar: Field, edge: Field, height: Field, depth: float) -> Field:
    """Blocks standing `depth` proud of their mortar, which begins where `edge` falls below 0."""
    block = ramp(edge, -0.7, 0.7)
    shadow = blur(np.roll(block, (int(depth), 1), (0, 1)), 1.2) * (1 - block)
    light = relief(height + depth * 0.6 * ramp(edge, -1.5, 3.5)) * (1 - min(0.14 * depth, 0.6) * shadow)
    return tint(mix(mortar, face, block), light)


def _crack(rng: Generator, rough: Field) -> Field:
    """Only one, because cracks that cross can look like a character."""
    return warp(strokes(rng, 1, 700, 0.15), 3 * rough) * ramp(sibling(rough, 2), -1.5, 1)


_CLAYS = (
    "624238 845040 925c48 9e6a54 a8826a",
    "7f6a4e a88f66 bba27a c4ae88 b39468",
    "3c302e 5e4036 74493a 7d5644 8a6a56",
    "d2cfc7 d9d6cf dedbd4",
    "8f4e38 ad6444 b87552 c08762",
    "4a4746 625d5a 706a65 837b73",
)


def brick(rng: Generator, variant: int) -> Field:
    value, joint = _courses(rng, *((4, 12), (5, 16), (6, 18))[rng.integers(3)], 0.5, 0.04)
    rough, sand, blotch = noise(rng, 14, 1.25, 1.6), grit(rng, 0.7), noise(rng, 45, 1.5, 1.6)
    clay = colours(_CLAYS[variant % len(_CLAYS)])
    face = gradient(clay, value * 0.9 + 0.05 + 0.11 * blotch + 0.06 * rough)
    face = mix(face, rgb("c9c0b2"), rng.uniform(0.15, 0.45) * ramp(sibling(blotch) + 0.6 * rough, 0.6, 3.2))
    pits = ramp(sibling(rough) + 0.5 * sand, 2, 3)
    edge = blur(joint, 1.4) - 3.4 + 0.55 * sibling(rough, 2) + 0.35 * blotch
    mortar = pick(rng, "b3aa9b a59d8e 8f897e cfccc4 c4bcae aaa69e", variant)
    wall = _laid(face, mortar, edge, 0.3 * rough + 0.1 * sand - pits, 3)
    return tint(wall, grime(rng, 0.2) * (1 + 0.03 * sand - 0.25 * pits))


def stone(rng: Generator, variant: int) -> Field:
    rough, lumps = noise(rng, 30, 1.3, 1.4), noise(rng, 60, 1.9)
    if variant % 3 == 1:
        value = warp(cells(rng, 6, 9), 2 * lumps, cv2.INTER_NEAREST)
        joint = inset(value)
    else:
        value, joint = _courses(rng, *((4, 9), (3, 6))[variant % 2], 0.4, 0.42)
        value, joint = warp(value, 1.3 * lumps), warp(joint, 1.3 * lumps)
    rock = ("8d8270 b0a48c c2b69c a8946f", "66655f 8a877e 9c9486 a9a79f", "75685a 9a8468 8e8a80 b5a58b")
    face = gradient(colours(rock[variant // 2 % 3]), value + 0.13 * sibling(lumps))
    edge = blur(joint, 3.5) - 4.6 + 0.7 * rough + 0.8 * sibling(lumps)
    cleft = np.abs(sibling(lumps, 2) + 3 * value - 1.5)
    height = 0.4 * rough + (1.3 * cleft + 0.8) * ramp(edge, -1, 10)
    wall = _laid(face, pick(rng, "9d9587 7a756b b0a998 5c5850", variant), edge, height, 2.4)
    return tint(
        wall, grime(rng, 0.16) * (1 + 0.055 * sibling(rough)) * (0.86 + 0.14 * ramp(np.abs(edge), 0, 4))
    )


def tiles(rng: Generator, variant: int) -> Field:
    value, joint = _courses(rng, *((4, 8, 0.5), (4, 4, 0), (6, 6, 0), (2, 2, 0), (12, 12, 0))[variant % 5])
    glaze = pick(rng, "e4e3dd ab7658 5f8a8c c9bfae 7d9cb5 3f5f50 dcd3bd 77787a", variant)
    cloud, sand = noise(rng, 70, 1.5), grit(rng)
    spread = 0.05 + 0.3 * float(np.ptp(glaze))
    face = tint(glaze, 1 + spread * (value - 0.5 + 0.18 * cloud) + 0.006 * sand)
    gloss = ramp(noise(rng, 300, 3) + 0.25 * noise(rng, 30, 3) + 0.8 * value, 0.2, 2.8)
    face = mix(face, rgb("f4f6f8"), 0.22 * gloss)
    grout = tint(pick(rng, "a39f96 bdb6a8 d0cdc4 8a857c", variant), 1 + 0.05 * sand + 0.07 * cloud)
    return tint(_laid(face, grout, blur(joint, 1) - 2.2 + 0.12 * sand, 0.02 * sand, 1.6), grime(rng, 0.05))


def concrete(rng: Generator, variant: int) -> Field:
    rough, sand, cloud = noise(rng, 40, 1.1), grit(rng, 0.7), noise(rng, 130, 1.45)
    holes = ramp(grit(rng, 2.2) + 0.4 * cloud + 0.25 * sand, 2.9, 3.5)
    if variant % 2:  # cast against shuttering, which leaves seams and tie holes
        value, joint = _courses(rng, 1, 2, 0)
        x, y = axes()
        holes += ramp(np.hypot(x % 256 - 128, np.abs(y % 384 - 192) - 110) + 0.4 * rough, 9, 6)
        holes += 0.6 * ramp(joint + 0.6 * rough, 2.4, 0)
        cloud = cloud + 2 * value - 1
    else:
        holes += 0.8 * _crack(rng, cloud)
    colour = pick(rng, "a3a09a 93948f b5ada0 7b7b79 bdbbb5", variant)
    face = mix(colour, colour * rgb("f2eee6"), ramp(sibling(cloud), -1, 2))
    tone = (
        1 + 0.026 * cloud + 0.03 * sibling(rough) + 0.02 * sand + 0.04 * ramp(cloud + 0.3 * rough, 0.7, 0.9)
    )
    return tint(face, tone * relief(0.12 * rough - 1.6 * holes) * (1 - 0.4 * holes) * grime(rng, 0.13))


def plaster(rng: Generator, variant: int) -> Field:
    colour = pick(rng, "ddd7c9 d2b27c c69a82 e3e1dc a9b5ae b9c2c9 d8c6a5 b5705a", variant)
    patches, sand = noise(rng, 170, 1.45), grit(rng, 1.3)
    trowel = ramp(noise(rng, 26, 1.8, 1.5), -0.1, 0.5)
    height = (0.6 * trowel + 0.1 * sand, 0.42 * sand, 0.14 * sand + 0.25 * patches)[variant % 3]
    flaked = ramp(patches, 2.05, 2.12) * (variant % 4 == 1)
    cracks = _crack(rng, patches)
    face = mix(tint(colour, 1 + 0.018 * sibling(patches)), tint(rgb("b9b1a2"), 1 + 0.04 * sand), flaked)
    return tint(face, relief(height - 1.4 * flaked - 0.5 * cracks) * grime(rng, 0.11) * (1 - 0.25 * cracks))


def asphalt(rng: Generator, variant: int) -> Field:
    chips, wear = cells(rng, 130, 130), noise(rng, 180, 1.45)
    bumps = grit(rng, 1.2)
    exposed = blur(chips**5, 0.6) * ramp(bumps + 0.3 * wear, -1, 1)
    cracks = blur(_crack(rng, wear), 0.9) * 2.4 * (variant % 2)
    tone = 0.92 + 0.8 * exposed + 0.05 * wear + 0.09 * grit(rng, 0.6) - 0.25 * ramp(bumps, -0.8, -2)
    light = tone * relief(0.6 * bumps + exposed) * (1 - np.minimum(cracks, 0.75))
    return tint(pick(rng, "5c5c5d 787673 444548 6b6863", variant), light)
