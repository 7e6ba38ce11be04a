"""Colour and light: palettes, mixing, relief and weathering."""

import cv2
import numpy as np

from .noise import Field, Generator, noise, ramp


def rgb(code: str) -> Field:
    return np.frombuffer(bytes.fromhex(code), np.uint8).astype(np.float32) / 255


def colours(palette: str) -> Field:
    return np.stack([rgb(code) for code in palette.split()])


def pick(rng: Generator, palette: str, variant: int) -> Field:
    """The variant's colour from a palette of hex codes, slightly altered so that no two are the same."""
    options = colours(palette)
    drift = rng.uniform(0.95, 1.04) + rng.normal(0, 0.007, 3)
    return (options[variant % len(options)] * drift).astype(np.float32)


def tint(colour: Field, light: Field) -> Field:
    """A colour, or a colour image, multiplied by a grey field."""
    return cv2.merge([colour[..., channel] * light for channel in range(3)])


def mix(under: Field, over: Field, share: Field) -> Field:
    return cv2.merge([under[..., c] + (over[..., c] - under[..., c]) * share for c in range(3)])


def gradient(stops: Field, position: Field) -> Field:
    """The colour at each position from 0 to 1 along evenly spaced stops."""
    along = np.linspace(0, 1, len(stops))
    table = np.stack([np.interp(np.linspace(0, 1, 1024), along, channel) for channel in stops.T], 1)
    return table.astype(np.float32).take((np.clip(position, 0, 1) * 1023).astype(np.intp), axis=0)


def relief(height: Field) -> Field:
    """Brightness of a wrapping height map lit from the upper left; level ground is 1."""
    across = (np.roll(height, -1, 1) - np.roll(height, 1, 1)) * 0.5
    down = (np.roll(height, -1, 0) - np.roll(height, 1, 0)) * 0.5
    facing = (1 + 0.55 * across + 0.9 * down) / np.sqrt(1 + across * across + down * down)
    return 0.35 + 0.65 * np.maximum(facing, 0)


def grime(rng: Generator, amount: float) -> Field:
    """A multiplier with the damp patches and rain streaks of an outdoor wall."""
    patches = noise(rng, 220, 1.6)
    streaks = ramp(noise(rng, 380, 1.7, 0.07) + patches, 0, 4)
    return 1 + amount * (0.22 * patches - streaks)
