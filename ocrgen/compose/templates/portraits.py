"""Painted heads and shoulders of nobody, for specimen cards."""

import functools

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.seeds import stream

COUNT = 32
_WIDTH, _HEIGHT = 210, 270
_SKINS = ((236, 196, 170), (222, 174, 140), (198, 146, 108), (160, 110, 78), (112, 74, 54))
_HAIRS = ((26, 22, 22), (30, 26, 26), (58, 40, 30), (104, 74, 46), (166, 132, 84), (140, 138, 136))
_CLOTHES = ((34, 40, 58), (52, 52, 56), (108, 44, 48), (62, 92, 118), (76, 92, 70), (196, 198, 204))


@functools.cache
def portrait(number: int) -> np.ndarray:
    """One of `COUNT` RGB pictures, lit from one side like a passport photo."""
    rng = stream("portrait", number)
    skin, hair, clothes = (np.array(rng.pick(colours), float) for colours in (_SKINS, _HAIRS, _CLOTHES))
    image = np.full(
        (_HEIGHT, _WIDTH, 3), rng.pick(((222, 224, 226), (204, 214, 226), (232, 230, 224))), float
    )
    y, x = np.mgrid[:_HEIGHT, :_WIDTH].astype(float)
    x -= _WIDTH / 2
    side = np.abs(x)  # what is painted on one half shows on both

    def oval(at: float, level: float, wide: np.ndarray | float, tall: float, soft: float = 1.2) -> np.ndarray:
        distance = np.hypot((side - at) / wide, (y - level) / tall)
        return np.clip(0.5 + (1 - distance) * np.minimum(wide, tall) / (2 * soft), 0, 1)

    def paint(share: np.ndarray, colour: np.ndarray) -> None:
        image[:] += share[..., None] * (colour - image)

    wide, eyes, long_hair = rng.uniform(47, 55), rng.uniform(116, 122), rng.happens(0.45)
    noise = np.random.default_rng(number).normal(0, 1, (12, 90))
    strands = (
        hair * (1 + 0.22 * cv2.resize(noise, (_WIDTH, _HEIGHT)))[..., None]
        + 14 * oval(20, 50, 40, 16, 10)[..., None]
    )
    paint(oval(0, 150, wide + 20, 116, 3) if long_hair else oval(0, 94, wide + 7, 62, 2), strands)
    paint(oval(0, 292, 122, 78), clothes * (1.1 - side / 300)[..., None])
    paint(oval(0, 196, 29, 46), skin * np.clip((y - 130) / 110, 0.55, 0.88)[..., None])
    paint(oval(wide, eyes + 10, 6, 14) * (not long_hair), skin * 0.8)
    jaw = wide * (1 - rng.uniform(0.1, 0.22) * np.clip((y - 130) / 66, 0, 1) ** 2)
    roundness = 1.04 - 0.3 * (side / jaw) ** 3 - 0.06 * x / wide * rng.sign()
    paint(oval(0, 122, jaw, 76), skin * np.clip(roundness, 0.5, 1.1)[..., None])
    for strength, shape, colour in (
        (0.45, oval(22, eyes - 1, 16, 10, 5), skin * 0.62),  # sockets
        (0.3, oval(30, eyes + 28, 14, 12, 7), skin * (1, 0.82, 0.8)),  # cheeks
        (0.4, oval(10, eyes + 20, 4, 17, 3), skin * 0.66),  # the nose's sides
        (0.4, oval(0, eyes + 16, 4, 16, 3), skin * 1.12),
        (0.7, oval(7, eyes + 33, 5, 2.6, 1.5), skin * 0.42),
        (0.9, oval(22, eyes - 1, 10.5, 4.6), skin * 0.3),  # lashes
        (0.8, oval(22, eyes + 0.6, 9, 3.2), np.array([206, 198, 194])),
        (0.95, oval(22, eyes, 4.2, 4.2, 0.7), hair * 0.4 + 14),
        (0.75, oval(23, eyes - 13, 14, rng.uniform(2.2, 3.4), 1.6), hair * 0.8),
        (0.7, oval(0, eyes + 50, rng.uniform(16, 20), 6, 2), skin * (0.82, 0.6, 0.62)),
        (0.8, oval(0, eyes + 49, 18, 1.3, 0.8), skin * 0.35),
        (0.3, oval(0, eyes + 61, 12, 3, 3), skin * 0.6),
    ):
        paint(strength * shape, colour)
    fringe = rng.uniform(62, 76) + side**2 / rng.uniform(55, 90) + x * rng.around(0.25)
    paint(oval(0, 100, wide + 6, 66, 2) * np.clip((fringe - y) / 5, 0, 1), strands)
    if rng.happens(0.4):  # many cards are engraved in grey
        image[:] = image.mean(2, keepdims=True)
    return pixels.softened(image.clip(0, 255).astype(np.uint8), 0.9)
