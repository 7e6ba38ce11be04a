"""Fine surface detail, as multipliers just below 1 for an object's own colour."""

import math

import numpy as np

from .fabrics import weave
from .noise import SIZE, TILE, Field, Generator, axes, blur, grit, noise, ramp, sibling, strokes
from .shading import grime, relief
from .timber import figure


def paper(rng: Generator, variant: int) -> Field:
    tooth = relief(grit(rng, 0.9) * (0.035 + 0.012 * (variant % 3)))
    return 0.972 * tooth + 0.005 * noise(rng, 14, 1.3) + 0.003 * noise(rng, 220, 2.2)


def recycled(rng: Generator, variant: int) -> Field:
    flecks = 0.13 * strokes(rng, 700, 13, 0.3) + 0.2 * ramp(grit(rng, 0.9), 2.8, 3.8)
    return paper(rng, variant) - 0.015 + 0.008 * noise(rng, 7, 1.1) - flecks


def thermal(rng: Generator, variant: int) -> Field:
    rollers = noise(rng, 900, 1.3, 0.02) * (0.003 + 0.001 * (variant % 3))
    return 0.975 + rollers + 0.004 * noise(rng, 120, 1.6) + 0.003 * grit(rng) - 0.04 * strokes(rng, 8, 240)


def card(rng: Generator, variant: int) -> Field:
    tooth = 0.05 * weave(rng, 3)[1] if variant % 3 == 2 else 0.09 * grit(rng, 1.2 + 0.6 * (variant % 3))
    return 0.962 * relief(tooth) + 0.006 * noise(rng, 90, 1.3)


def paint(rng: Generator, variant: int) -> Field:
    chips = ramp(noise(rng, 30, 1.2), 2.9, 3.3)
    coat = relief(0.04 * grit(rng, 1.4) - 0.5 * chips) * grime(rng, 0.05 + 0.025 * (variant % 3))
    return 0.97 * coat - 0.2 * chips - 0.08 * strokes(rng, 40, 120)


def brushed(rng: Generator, variant: int) -> Field:
    lines = noise(rng, 1 + 0.5 * (variant % 3), 1, 90)
    return 0.948 + 0.019 * lines + 0.016 * noise(rng, 1500, 3, 0.2) - 0.05 * strokes(rng, 30, 160)


def plastic(rng: Generator, variant: int) -> Field:
    scuffs = strokes(rng, 30 + 40 * (variant % 3), 110)
    return 0.975 * relief(0.025 * grit(rng, 1.1)) + 0.006 * noise(rng, 260, 2.2) - 0.04 * scuffs


def wood(rng: Generator, variant: int) -> Field:
    dark = figure(rng, 2 + variant % 3)[0]
    return 0.945 - 0.04 * (dark - dark.mean())


def slate(rng: Generator, variant: int) -> Field:
    x, y = axes()
    cloud, wipes = noise(rng, 160, 1.4), np.zeros(TILE, np.float32)
    across, down = x - SIZE / 2, y - SIZE / 2
    fading = ramp(np.hypot(across, down), 380, 60)
    for _ in range(9 + 2 * (variant % 3)):
        # A duster swings about the elbow, so each wipe is an arc that fades at both ends.
        lean, reach, half = (
            float(rng.normal(0, 0.6)),
            float(rng.uniform(260, 600)),
            float(rng.uniform(55, 120)),
        )
        off = np.sqrt((across - reach * math.sin(lean)) ** 2 + (down - reach * math.cos(lean)) ** 2) - reach
        bristles = noise(rng, 12, 0.9, shape=(2, 256))[0].take(off.astype(np.intp) + 128, mode="clip")
        arc = ramp(np.abs(off), half, half * 0.6) * fading * (1 + 0.3 * bristles)
        wipes += np.roll(arc, tuple(rng.integers(0, SIZE, 2)), (0, 1))
    dust = 0.014 * grit(rng, 0.7) + 0.016 * cloud + 0.06 * blur(strokes(rng, 60, 120), 0.6)
    return np.clip(0.73 + 0.045 * wipes * (1 + 0.25 * sibling(cloud)) + dust, 0.59, 1)


def fabric(rng: Generator, variant: int) -> Field:
    return 0.945 + 0.028 * weave(rng, 2 + variant % 3)[1] + 0.007 * noise(rng, 160, 2.2)


def stone(rng: Generator, variant: int) -> Field:
    rough = noise(rng, 40, 1.15)
    pits = ramp(grit(rng, 1 + 0.4 * (variant % 3)), 2.2, 3.2)
    return 0.952 * relief(0.1 * rough - 0.3 * pits) + 0.016 * sibling(rough) - 0.12 * pits
