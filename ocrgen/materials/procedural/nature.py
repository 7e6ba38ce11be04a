"""Living props: leaves, twigs and a thumb."""

import numpy as np

from .noise import Field, Generator, grit, noise, ramp
from .shading import mix, pick, rgb, tint
from .solids import Solid, dome


def _blade(
    along: Field, across: Field, mottle: Field, colour: Field, slim: float
) -> tuple[Field, Field, Field]:
    """The outline, height and colour of a leaf that runs from 0 to 1 along its midrib."""
    side = np.abs(across + 0.03 * np.sin(along * 5) * along)
    swell = np.sin(np.pi * along.clip(0, 1) ** 0.8).clip(0) * (1 - 0.25 * along)
    inside = np.minimum(slim * swell * (1 + 0.03 * np.sin(along * 110)) - side, np.minimum(along, 1 - along))
    ribs = np.abs((8 * (along - 1.6 * side**1.2) + 0.4 * (across > 0) + 0.02 * mottle) % 1 - 0.5)
    veins = np.maximum(0.55 * ramp(ribs, 0.05, 0), ramp(side + 0.006 * along, 0.013, 0.003))
    face = mix(tint(colour, 1 + 0.07 * mottle), colour * 0.8 + rgb("484828"), veins)
    return inside, 0.012 * np.sqrt(ribs + 0.03) + 0.4 * side - 1.1 * side**2, face


def leaf(rng: Generator, variant: int) -> Solid:
    solid = Solid(320, 192)
    colour = pick(rng, "4c6e30 c09434 9c5428 3a5c30 7c5c38 84903c", variant)
    mottle = noise(rng, 50, 1.25, shape=solid.shape)
    stalk = solid.wire([(-154, 9), (-134, 3), (-105, 0)], 3)
    solid.add(stalk, dome(stalk, 3), colour * 0.8 + rgb("20140a"))
    inside, height, face = _blade(
        (solid.x + 116) / 270, solid.y / 270, mottle, colour, rng.uniform(0.24, 0.34)
    )
    face = mix(face, rgb("5c4022"), 0.7 * ramp(mottle - 25 * inside, 0.2, 2))
    solid.add(inside * 270, height * 270 + 2 * noise(rng, 90, 3, shape=solid.shape), face, 0.15)
    return solid


def branch(rng: Generator, variant: int) -> Solid:
    solid = Solid(384, 240)
    colour, bend = pick(rng, "4a6c30 38582e 748838 b08434", variant), rng.uniform(-16, 16)
    mottle = noise(rng, 40, 1.3, shape=solid.shape)
    reach = np.linspace(-192, 95, 11)
    stem = np.c_[reach, bend * np.sin(reach / 90)]
    twig = solid.wire(stem, 3.4) - solid.x / 150
    solid.add(twig, dome(twig, 3), tint(rgb("5c4a34"), 1 + 0.12 * mottle), 0.1)
    # No two neighbours share a layer, so leaves can overlap at the cost of only three passes.
    for layer in range(3):
        inside, height = np.full(solid.shape, -9, np.float32), np.zeros(solid.shape, np.float32)
        face = np.zeros_like(solid.colour)
        for node in range(1 + layer, 11, 3):
            angle, length = (-1) ** node * rng.uniform(0.6, 1.2) * (node < 10), rng.uniform(72, 95)
            near = (
                solid.disc(length / 2 + 4, *stem[node] + length / 2 * np.r_[np.cos(angle), np.sin(angle)]) > 0
            )
            offset = (solid.x[near] - stem[node, 0] + 1j * (solid.y[near] - stem[node, 1]))[None]
            local = offset * np.exp(-1j * angle) / length
            edge, rise, skin = _blade(
                local.real, local.imag, mottle[near], colour * rng.uniform(0.75, 1.3), 0.27
            )
            inside[near], height[near], face[near] = edge[0] * length, rise[0] * length, skin[0]
        solid.shade(inside, 4, 0.35)
        solid.add(inside, height, face, 0.2)
    return solid


def finger(rng: Generator, variant: int) -> Solid:
    solid = Solid(192, 320)
    skin = pick(rng, "e0b096 b98462 7c523a ecc4ac cc9c74 5c3c2c", variant)
    x, y = solid.x - rng.uniform(-1, 1) * 0.00016 * (solid.y + 90) ** 2, solid.y
    girth = 58 + 12 * ramp(y, -100, 50) - 4 * ramp(y, 50, 110) + 9 * ramp(y, 100, 190)
    radial = np.hypot(x / girth, (y + 76).clip(None, 0) / 76)
    mottle = noise(rng, 50, 1.4, shape=solid.shape)
    knuckle = np.exp(-(((y - 58) / 30) ** 2) - (x / 48) ** 2)
    creases = knuckle * ramp(np.sin((y - 58) * (0.5 + 0.00012 * x**2) + 0.6 * mottle), 0.2, 1)
    flush = 0.5 * ramp(y, -30, -150) + 0.3 * knuckle + 0.1 * mottle
    face = tint(mix(skin, skin * rgb("fcd4d0"), flush + 0.6 * radial**4), 1 - 0.1 * creases)
    height = 52 * np.sqrt((1 - radial**2).clip(0))
    nail = 36 * (1 - (np.abs(x / 37) ** 2.8 + np.abs((y + 92) / 47) ** 2.8) ** (1 / 2.8))
    face = mix(face, skin * rgb("d4a8a0"), 0.6 * ramp(nail, -5, 0))
    solid.add((1 - radial) * girth, height - 0.5 * creases + 0.06 * grit(rng, 1, solid.shape), face, 0.07)
    pale = np.maximum(ramp(y - 0.008 * x**2, -130, -133), 0.4 * ramp(y - 0.02 * x**2, -63, -56))
    plate = mix(skin * 0.55 + rgb("644644"), rgb("eadccb"), pale)
    solid.add(nail, height + 0.06 * noise(rng, 60, 1.4, 0.05, solid.shape) + 0.4 * dome(nail, 3), plate, 0.25)
    return solid
