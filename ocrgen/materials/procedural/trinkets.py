"""Props from a table, a pocket or a tool box."""

import numpy as np

from .noise import Field, Generator, blur, grit, noise, ramp
from .shading import mix, pick, rgb, tint
from .solids import Solid, dome


def _tarnished(rng: Generator, solid: Solid, colour: Field) -> Field:
    return tint(colour, 0.97 + 0.028 * noise(rng, 60, 1.15, shape=solid.shape))


def cup(rng: Generator, variant: int) -> Solid:
    solid = Solid(352, 352)
    china = pick(rng, "f0eee9 ebe6da 6c8c94 f0eee9 38383a b4644c", variant)
    radius, angle = -solid.disc(0), rng.uniform(0, 2 * np.pi)
    saucer, bowl = solid.disc(172), solid.disc(108)
    solid.add(saucer, 0.003 * np.maximum(radius - 80, 0) ** 2 + dome(saucer, 6), china, 0.7)
    handle = solid.wire(np.outer([106, 150], [np.cos(angle), np.sin(angle)]), 13)
    solid.shade(np.maximum(bowl, handle - 4), 22, 0.42)
    solid.add(handle, dome(handle, 12), china, 0.8)
    solid.add(bowl, dome(bowl, 5) + 1.3 * np.minimum(radius, 100), china, 0.8)
    swirl, bubbles = noise(rng, 50, 1.8, shape=solid.shape), grit(rng, 1, solid.shape)
    spiral = np.arctan2(solid.y, solid.x) + radius / 9 + 0.4 * swirl
    foam = (
        ramp(radius + 3 * swirl, 74, 90)
        if variant % 2 == 0
        else ramp(0.25 * swirl + np.sin(spiral) * radius / 110 - radius / 28, -3.6, 0.2)
    )
    brew = mix(pick(rng, "21120a 8c5528", variant), pick(rng, "9c6c3c dcbc90", variant), foam)
    brew = tint(
        brew, (1 - 0.25 * foam * ramp(bubbles, 1.2, 2.4)) * (0.6 + 0.4 * ramp(solid.disc(96, 12, 16), 0, 22))
    )
    glint = ramp(solid.box(40, 24, 8, -34, -42) + swirl, -5, 6)
    solid.cover(mix(brew, rgb("dde4ee"), 0.2 * glint * (1 - foam)), ramp(radius, 88, 86.5))
    return solid


def coin(rng: Generator, variant: int) -> Solid:
    solid = Solid(256, 256)
    inside, angle = solid.disc(124), np.arctan2(solid.y, solid.x)
    petals = int(rng.integers(5, 12))
    rosette = solid.disc(58) + 16 * np.abs(np.cos(petals * angle / 2))
    emblem = ramp(rosette, 0, 5) * (2 + 0.6 * np.cos(petals * angle)) + 0.4 * dome(solid.disc(20), 10)
    beads = ramp(np.hypot(inside - 22, 2.2 * np.sin(28 * angle)), 2.8, 0)
    height = dome(inside, 4) + 3 * ramp(inside, 14, 9) + emblem + 1.5 * beads
    alloy = pick(rng, "d2d3d0 d4b86c bc7c58 d2d3d0", variant)
    face = mix(alloy, rgb("d4b86c"), ramp(inside, 37, 36) * (variant % 4 == 3))
    dirt = 1 - 0.45 * np.clip(blur(height, 4) - height, 0, 1)
    solid.add(inside, height + 0.06 * inside, tint(_tarnished(rng, solid, face), dirt), 0.4, True)
    return solid


def phone(rng: Generator, variant: int) -> Solid:
    solid = Solid(192, 384)
    body = solid.box(180, 376, float(rng.uniform(20, 30)))
    keys = np.maximum(solid.box(6, 44, 2, 90, -70), solid.box(6, 64, 2, -90, -84))
    case = pick(rng, "36373a c8cacc 3c5470 c8a8a0", variant)
    solid.add(keys, dome(keys, 2), case)
    solid.add(body, dome(body, 6), case, 0.7, variant % 2 == 1)
    across = solid.x + solid.y * rng.uniform(0.25, 0.6)
    mirrored = 0.07 * ramp(across, 20, -40) + 0.1 * ramp(across, 140, -200)
    smudges = 0.025 * ramp(noise(rng, 60, 1.5, shape=solid.shape), 0, 2.5)
    glass = mix(rgb("08090b"), rgb("c4d0e0"), mirrored + smudges + 0.025 * ramp(body, 10, 11))
    solid.cover(glass, ramp(body, 4.5, 5.5))
    lens = solid.disc(4.5, 0, -168)
    solid.add(lens, dome(lens, 4), rgb("080a16"), 0.5)
    return solid


def key(rng: Generator, variant: int) -> Solid:
    solid = Solid(320, 148)
    bow = solid.box(116, 132, (56, 30, 44)[variant % 3], -96)
    cuts = np.interp(solid.x, np.linspace(0, 154, 13), np.r_[22, 22, rng.uniform(4, 23, 10), -6])
    blade = np.minimum(solid.box(220, 44, 8, 44), (cuts - solid.y).astype(np.float32))
    outline = np.maximum(np.maximum(bow, blade), solid.box(50, 62, 5, -34))
    inside = np.minimum(outline, -solid.disc(13, -126))
    groove = ramp(solid.box(190, 9, 4, 76, -8), -2, 3)
    height = dome(inside, 3) - 3 * groove - 1.2 * ramp(bow, 10, 13) - 0.0012 * (solid.y + 10) ** 2
    alloy = _tarnished(rng, solid, pick(rng, "d6d7d6 d4b66c", variant))
    solid.add(inside, height, tint(alloy, 1 - 0.2 * groove), 0.5, True)
    return solid


def spoon(rng: Generator, variant: int) -> Solid:
    solid = Solid(384, 96)
    flare = rng.uniform(11, 17)
    inside, height = solid.rod(
        [-90, -66, -20, 150, 174, 184, 188], [14, 6, 5, flare, flare - 2, flare - 7, 0]
    )
    steel = _tarnished(rng, solid, pick(rng, "dcdde0 d8d4c8 d8bc7c", variant))
    solid.add(inside, 0.45 * height + 5 * np.sin(solid.x / 45), steel, 0.7, True)
    oval = np.hypot((solid.x + 128) / 58, solid.y / (39 - 0.09 * (solid.x + 128).clip(-60, 60)))
    solid.add((1 - oval) * 42, 17 * np.minimum(oval, 0.95) ** 2 + dome((1 - oval) * 42, 2), steel, 0.8, True)
    return solid


def pills(rng: Generator, variant: int) -> Solid:
    solid = Solid(352, 168)
    sheet = solid.box(344, 160, 14)
    knurl = 0.13 * np.sin(solid.x * 1.7) * np.sin(solid.y * 1.7)
    solid.add(sheet, knurl + 0.4 * noise(rng, 130, 3, shape=solid.shape), rgb("eceef0"), 0.4, True)
    across, down = (solid.x + 165) % 66 - 33, np.abs(solid.y) - 39
    pocket = (
        25 - np.hypot(across, down)
        if variant % 2 == 0
        else 17 - np.hypot(across, (np.abs(down) - 14).clip(0))
    )
    pocket = np.minimum(pocket, sheet - 6)
    solid.shade(pocket, 6, 0.4)
    solid.add(pocket, dome(pocket, 8), rgb("d0d4d8"), 0.9, True)
    solid.add(
        pocket - 3.5,
        0.7 * dome(pocket - 3, 15),
        pick(rng, "f2f0ea e8c458 e8a8a4 f2f0ea 88b0d8", variant),
        0.9,
    )
    return solid


def bolt(rng: Generator, variant: int) -> Solid:
    solid = Solid(256, 256)
    angle, radius = np.arctan2(solid.y, solid.x) + rng.uniform(0, np.pi), -solid.disc(0)
    rust = ramp(noise(rng, 70, 1.3, shape=solid.shape) + radius / 90, 1.2, 3.2) * rng.uniform(0.2, 1)
    steel = mix(
        _tarnished(rng, solid, pick(rng, "c8cacc a8a9a8 c8b078 8c8e90", variant)), rgb("7c5034"), rust
    )
    rim = solid.disc(122)
    if variant % 3 == 2:
        solid.add(rim, dome(rim, 6), steel, 0.3, True)
        head = 84 - radius * np.cos(angle % (np.pi / 3) - np.pi / 6)
        solid.shade(head, 14, 0.6)
        solid.add(head, dome(head, 5) - 0.5 * (radius - 80).clip(0), steel, 0.4, True)
        return solid
    along, across = np.abs(radius * np.cos(angle)), np.abs(radius * np.sin(angle))
    slot = (
        np.minimum(34 - np.minimum(along, across) - 0.42 * radius, 60 - radius)
        if variant % 3
        else 13 - across
    )
    recess = ramp(slot, -2, 8)
    solid.add(rim, 0.4 * dome(rim, 110) - 12 * recess, tint(steel, 1 - 0.6 * recess), 0.4, True)
    return solid
