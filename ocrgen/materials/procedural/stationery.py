"""Props from a desk or a notice board."""

import numpy as np

from .noise import Generator, grit, noise, ramp
from .shading import mix, pick, rgb, tint
from .solids import Solid, dome

_STEEL = "d9dbde"


def pen(rng: Generator, variant: int) -> Solid:
    solid = Solid(384, 40)
    barrel, girth = pick(rng, "1f3a78 1c1c1f e2e2de 962428 2c5a48 8c9096", variant), rng.uniform(10, 13)
    solid.add(*solid.rod([-188, -180, -150], [1, 2.5, girth - 2]), rgb(_STEEL), 0.7, True)
    solid.add(*solid.rod([165, 186, 188], [5.5, 5.5, 3]), rgb(_STEEL), 0.7, True)
    solid.add(*solid.rod([-152, -90, 120, 168], [girth - 2, girth, girth, girth - 2]), barrel, 0.75)
    if variant % 2 == 0:
        inside, height = solid.rod([-150, -120, -72], [girth - 1, girth + 0.5, girth + 0.5])
        solid.add(inside, height + 0.3 * np.sin(solid.x * 1.3), rgb("2a2a2c"), 0.2)
    solid.add(*solid.rod([28, 35], [girth + 0.5] * 2), rgb(_STEEL), 0.7, True)
    clasp = solid.box(104, 7, 3.5, 108, 2)
    solid.shade(clasp, 3)
    solid.add(clasp, dome(clasp, 3.5), rgb(_STEEL), 0.7, True)
    return solid


def pencil(rng: Generator, variant: int) -> Solid:
    solid = Solid(384, 28)
    cedar = tint(rgb("dcb88c"), 1 + 0.05 * noise(rng, 2, 1.2, 10, solid.shape))
    solid.add(*solid.rod([-188, -144], [0.6, 9.5]), mix(cedar, rgb("38383b"), ramp(solid.x, -174, -176)), 0.1)
    scallop = solid.x + 147 + 4 * np.abs(np.sin((solid.y - 4.5) * np.pi / 9 + np.pi / 2) ** 2 - 1)
    facets = np.minimum(8, 12 - 0.9 * np.abs(solid.y))
    lacquer = pick(rng, "e3a92a 2c5c40 b02c28 28406e 2a2a2a c8a478", variant)
    solid.add(np.minimum(solid.box(320, 19, 1, -4), scallop), facets, lacquer, 0.3)
    solid.add(*solid.rod([168, 184, 188], [9, 9, 6]), rgb("d98c84"), 0.05)
    inside, height = solid.rod([148, 172], [10, 10])
    solid.add(inside, height + 0.3 * np.sin(solid.x * 1.4), pick(rng, f"d8c07c {_STEEL}", variant), 0.6, True)
    return solid


def clip(rng: Generator, variant: int) -> Solid:
    solid = Solid(288, 92)
    turn = np.linspace(-np.pi / 2, np.pi / 2, 24)
    bends = ((100, 0, 34, 1), (-106, 5, 29, -1), (58, -1, 23, 1))
    arcs = [np.c_[x + side * r * np.cos(turn), y + side * r * np.sin(turn)] for x, y, r, side in bends]
    inside = solid.wire(np.vstack([[(-70, -34)], *arcs, [(rng.uniform(-70, -40), 22)]]), 4.6)
    colour = pick(rng, f"{_STEEL} c83838 dcc07a 3868b8 {_STEEL} 48a060", variant)
    solid.add(inside, dome(inside, 4.6), colour, 0.7, variant % 2 == 0)
    return solid


def tape(rng: Generator, variant: int) -> Solid:
    solid = Solid(320, 110)
    torn = noise(rng, 14, 1.5, 3, solid.shape) * 2.5 + solid.y * rng.uniform(-0.12, 0.12)
    inside = np.minimum(rng.uniform(36, 50) - np.abs(solid.y), 142 - np.abs(solid.x) + torn)
    crepe = 0.08 * noise(rng, 16, 1.3, 0.15, solid.shape) + 0.9 * np.abs(
        noise(rng, 110, 2.6, 0.5, solid.shape)
    )
    colour = pick(rng, "e8dcb4 f0eee6 b08850 9ea2a6 5c8cc4", variant)
    solid.add(inside, crepe + 0.6 * dome(inside, 1.5), colour, 0.5)
    opacity = (0.9, 0.45, 0.85, 1.0, 0.96)[variant % 5]
    solid.colour, solid.alpha = solid.colour * opacity, solid.alpha * opacity
    return solid


def sticker(rng: Generator, variant: int) -> Solid:
    solid = Solid(256, 256)
    inside = (solid.disc(122), solid.box(246, 150, 16), solid.box(236, 236, 30))[variant % 3]
    wear = noise(rng, 30, 1.3, shape=solid.shape)
    colour = pick(rng, "ecd048 f0eee8 d8503c ee9440 64b070 5890cc f0eee8", variant)
    face = mix(tint(colour, 1 + 0.012 * wear), rgb("e6e2d8"), ramp(wear - inside * 0.4, 0, 1.5))
    bubbles = 1.4 * ramp(noise(rng, 50, 3, shape=solid.shape), 1.2, 3)
    solid.add(inside + 0.25 * wear, bubbles + 0.04 * grit(rng, 1, solid.shape) + dome(inside, 1), face)
    return solid


def pin(rng: Generator, variant: int) -> Solid:
    solid = Solid(256, 256)
    base = solid.disc(120)
    if variant % 3 == 2:
        dents = 0.3 * noise(rng, 50, 2.5, shape=solid.shape)
        solid.add(base, 0.5 * dome(base, 120) + dents, pick(rng, f"dcbc6c {_STEEL}", variant), 0.8, True)
        return solid
    plastic, grip = pick(rng, "c42828 2858b4 e6e6e2 e8c030 309050", variant), solid.disc(80, -10, -16)
    solid.add(base, 0.7 * dome(base, 60), plastic, 0.8)
    solid.shade(grip, 22, 0.55)
    solid.add(grip, dome(grip, 16) + 0.15 * dome(grip, 80), plastic, 0.8)
    return solid
