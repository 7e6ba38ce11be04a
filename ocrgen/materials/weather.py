"""What the open air leaves on walls and boards: grime, stains, and patches of sun and shade."""

import functools

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.geometry import Size
from ocrgen.core.seeds import Rng
from ocrgen.materials.procedural.noise import axes, blur, noise, ramp

UNIT_GAIN = 160  # the level of a light that changes nothing
_SIDE = 320
_SHAPE = _SIDE, _SIDE
_VARIANTS = 6
_SUNNY = 0.6
_SUN, _SKY = np.array([1.24, 1.19, 1.1]), np.array([0.95, 1, 1.08])


@functools.cache
def _grime(variant: int) -> np.ndarray:
    rng, (x, y) = np.random.default_rng(variant), axes(_SHAPE)
    mottle, runs = noise(rng, 70, 1.25, shape=_SHAPE), noise(rng, 120, 1.9, 0.03, _SHAPE)
    inset = np.minimum(np.minimum(x, _SIDE - x), np.minimum(y, 0.45 * (_SIDE - y)))
    rim = np.exp(-inset / 7) * ramp(mottle + noise(rng, 8, 1, shape=_SHAPE) / 2, -1.2, 2)
    drips = ramp(runs + mottle / 2 - 2.2 * y / _SIDE, 0, 3.2)
    chips = ramp(noise(rng, 9, 1.4, shape=_SHAPE) + 0.5 * mottle + 1.8 * np.exp(-inset / 4), 3.1, 3.6)
    film = ramp(
        0.6 * mottle + rng.normal(0, 2) * (x / _SIDE - 0.5) + rng.normal(0, 2) * (y / _SIDE - 0.5), -1.5, 2
    )
    return pixels.to_bytes(0.7 * rim + 0.3 * drips + 0.16 * film + 0.8 * chips)


def grime(rng: Rng, amount: float) -> np.ndarray:
    """A stencil to stretch over a board: dirt along its edges, runs from its top, and chips."""
    return pixels.levels(_grime(rng.integer(0, _VARIANTS - 1))[:, :: rng.sign()], amount, 0)


@functools.cache
def _stains(variant: int) -> np.ndarray:
    rng, shape = np.random.default_rng(_VARIANTS + variant), (2 * _SIDE, 2 * _SIDE)
    damp, runs = noise(rng, 200, 1.4, shape=shape), noise(rng, 200, 1.9, 0.05, shape)
    pits = ramp(noise(rng, 4, 1.4, shape=shape) + 0.4 * damp, 2.7, 3.6)
    return pixels.to_bytes(0.3 * ramp(damp, -2, 2.5) + 0.3 * ramp(runs + 0.7 * damp, 0, 4) + 0.6 * pits)


def weathered(material: np.ndarray, size: Size, relief: np.ndarray | None, rng: Rng) -> np.ndarray:
    """A stained wall of a material, perhaps with the joints and bumps of a seamless `relief`."""
    shown = np.multiply(size, min(1.2, *np.divide(pixels.size_of(material), size))).astype(int).clip(1)
    wall = cv2.resize(pixels.tile(material, rng.random(), rng.random(), (shown[0], shown[1])), size)
    stains = pixels.levels(_stains(rng.integer(0, _VARIANTS // 2 - 1)), -rng.uniform(0.15, 0.75), 255)
    gain = cv2.resize(stains[:, :: rng.sign()], size)
    if relief is not None:
        grey, depth = cv2.cvtColor(relief, cv2.COLOR_RGB2GRAY), rng.uniform(0.55, 1.1)
        grey = pixels.levels(grey, depth, 222 - depth * cv2.mean(grey)[0])
        coarse = rng.uniform(1, 1.5)
        part = pixels.tile(
            grey, rng.random(), rng.random(), (int(size[0] / coarse) + 1, int(size[1] / coarse) + 1)
        )
        cv2.multiply(gain, cv2.resize(part, size), gain, 1 / 245)
    pixels.darken(wall, gain)
    return wall


@functools.cache
def _leaves(variant: int) -> np.ndarray:
    """The sun through a tree. Each gap in the leaves throws a small disc."""
    rng = np.random.default_rng(2 * _VARIANTS + variant)
    crown, twigs = noise(rng, 150, 2.1, shape=_SHAPE), noise(rng, 14, 1.9, 0.7, _SHAPE)
    gaps = ramp(1.25 * crown + twigs, 0.1, 0.5)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 7)).astype(np.float32)
    near, far = cv2.filter2D(gaps, -1, disc / disc.sum()), blur(gaps, 3.5)
    return pixels.to_bytes(near + (far - near) * ramp(noise(rng, 120, 2.1, shape=_SHAPE), -1, 1))


def daylight(size: Size, light: tuple[float, float], rng: Rng) -> tuple[np.ndarray, bool]:
    """RGB gains about `UNIT_GAIN`, and whether the sun shines: past a tree, or under eaves."""
    weather = rng.random()
    sun = pixels.levels(pixels.clouds(rng.random(), rng.random(), (3, 3), size), 1.6, -40)
    if weather < 0.35:
        turn = cv2.getRotationMatrix2D((0, 0), 50 * light[0], rng.uniform(1, 1.7) * max(size) / _SIDE)
        turn[:, 2] = rng.uniform(0, _SIDE), rng.uniform(0, _SIDE)
        leaves = _leaves(rng.integer(0, _VARIANTS - 1))
        sun = cv2.warpAffine(leaves, turn, size, borderMode=cv2.BORDER_WRAP)
    elif weather < _SUNNY:
        left, right = (size[1] * rng.uniform(-0.05, 0.4) for _ in range(2))
        sun = pixels.levels(sun, 0.3, 195)
        pixels.fill(sun, np.array([[-1, -99], [size[0] + 1, -99], [size[0] + 1, right], [-1, left]]), (0,))
        sun = pixels.softened(sun, rng.uniform(0.8, 3))
    shade = _SKY * (rng.uniform(0.52, 0.7) if weather < _SUNNY else rng.uniform(0.75, 0.92))
    colours = np.linspace(shade, _SUN, 256) * UNIT_GAIN
    return cv2.applyColorMap(sun, colours.astype(np.uint8)[:, None]), weather < _SUNNY
