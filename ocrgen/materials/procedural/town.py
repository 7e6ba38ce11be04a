"""Views of streets, halls, shops and towers: flat walls set in perspective, then put out of focus."""

import cv2
import numpy as np

from .noise import Field, Generator, axes, noise, ramp, sample
from .outdoors import HALF, VIEW, daylight, heavens, photograph, resized, tree, water
from .shading import colours, mix, pick, rgb, tint

_WALL = (256, 1536)  # a wall unrolled, from near to far
_FACADES = colours("c2b8a6 8e6c5c d0ccc2 a89884 8c8a86 b8a688 746058 b0aeaa")
_GOODS = colours("b8342c e0b840 e8e4dc 34589c 3c8050 d8782c e8e4dc 2c2a2c 8c5c38 88b0cc d8ccb0 e8e4dc")
_CLOTHES = colours("24262c 303c54 5c5048 70403c b8b4ac 1c1c1e 4c5c50 2c2c30")


def _block(image: Field, x: float, y: float, width: float, height: float, colour: Field) -> None:
    image[max(int(y), 0) : max(int(y + height), 0), max(int(x), 0) : max(int(x + width), 0)] = colour


class _Corridor:
    """One-point perspective, with lengths in eye heights."""

    def __init__(self, rng: Generator, image: Field, horizon: float) -> None:
        self.image, self.centre, self.horizon = image, float(rng.uniform(30, 480)), horizon
        x, y = axes(HALF)
        self.x, self.y = (x - self.centre + 0.01) / 420, (y - horizon + 0.01) / 420

    def level(self, texture: Field, below: float, scale: float) -> None:
        """Lay a floor, or a ceiling if `below` is negative."""
        depth = np.abs(below / self.y).clip(0, 60)
        seen = sample(texture, self.x * depth * scale, depth * scale)
        np.copyto(self.image, seen, where=(self.y * below > 0)[..., None])

    def wall(self, texture: Field, beside: float, tall: float, light: float) -> None:
        """Stand a wall to one side; where its texture is negative, the sky shows."""
        depth = np.abs(beside / self.x).clip(0, 400)
        up = (1 - self.y * depth) / tall
        along = depth * _WALL[0] / tall * 0.7
        seen = sample(texture, along, (1 - up).clip(0, 0.995) * _WALL[0])
        there = (self.x * beside > 0) & (up > 0) & (up < 1) & (seen[..., 0] > 0)
        seen = mix(seen * light, rgb("b4b6b8"), 0.6 * ramp(depth, 0, 14 * tall))
        np.copyto(self.image, seen, where=there[..., None])

    def place(self, beside: float, depth: float) -> tuple[float, float, float]:
        """Where a point on the floor appears, and the pixels in one unit of length there."""
        return self.centre + 420 * beside / depth, self.horizon + 420 / depth, 420 / depth

    def crowd(self, rng: Generator, count: int, spread: float) -> None:
        for depth in np.sort(rng.uniform(4, 20, count))[::-1]:
            x, y, unit = self.place(rng.uniform(-spread, spread), depth)
            coat, trousers = rng.choice(_CLOTHES, 2)
            skin, stride = pick(rng, "b88c70 4c382c 302620", int(rng.integers(3))), rng.uniform(0.03, 0.07)
            legs = [(side * stride, 0.28, 0.052, 0.3, trousers * 0.7) for side in (-1, 1)]
            for across, up, wide, high, colour in (
                *legs,
                (0, 0.7, 0.14, 0.24, coat),
                (0, 1, 0.058, 0.075, skin),
            ):
                centre = (int(x + across * unit), int(y - up * unit))
                cv2.ellipse(
                    self.image, centre, (int(wide * unit), int(high * unit)), 0, 0, 360, colour.tolist(), -1
                )

    def polish(self, beside: tuple[float, float], gloss: float) -> None:
        """Mirror the walls in the floor, about the line where the two meet."""
        x, y = axes(HALF)
        foot = self.horizon + 420 * np.maximum(self.x / beside[0], self.x / beside[1])
        mirrored = cv2.blur(sample(self.image, x, (2 * foot - y).clip(0, HALF[0] - 1)), (3, 19))
        self.image[:] = mix(self.image, mirrored, gloss * ramp(y - foot, 0, 3))

    def lamps(self, rng: Generator, count: int, colour: Field) -> None:
        for x, y in zip(
            rng.normal(self.centre, 120, count), rng.normal(self.horizon - 30, 26, count), strict=True
        ):
            _block(self.image, x, y, 2, 2, colour * rng.uniform(1.5, 4.5, 1) * rng.uniform(0.88, 1, 3))


def _shopfronts(rng: Generator, wall: Field, left: int, right: int, top: int) -> None:
    tall = _WALL[0] - top
    _block(wall, left + 2, top, right - left - 4, tall * 0.2, rng.choice(_GOODS) * rng.uniform(0.4, 0.9))
    for x in np.arange(left + 4, right - tall * 0.5, tall * 0.55):
        glow = rgb("f0dcb8") * rng.choice([0.2, 0.35, 0.6, 0.95])
        _block(wall, x, top + tall * 0.24, tall * 0.48, tall * 0.7, glow)
        for across, down, wide, high in (
            rng.uniform((0, 0.35, 0.03, 0.04), (0.36, 0.78, 0.12, 0.2), (9, 4)) * tall
        ):
            _block(wall, x + across, top + down, wide, high, rng.choice(_GOODS) * (0.2 + glow))


def _terrace(rng: Generator) -> Field:
    wall, left = np.full((*_WALL, 3), -1, np.float32), 0
    while left < _WALL[1]:
        bays, pitch, roof = int(rng.integers(3, 7)), int(rng.integers(20, 28)), int(rng.integers(0, 90))
        colour, width = rng.choice(_FACADES), bays * pitch + 8
        _block(wall, left, roof, width, 256, colour * 0.45)
        _block(wall, left + 2, roof + 7, width - 2, 256, colour)
        for y in range(176, roof + 10, -38):
            _block(wall, left, y + 29, width, 2, colour * 0.7)
            for x in range(left + 9, left + width - 12, pitch):
                _block(wall, x - 2, y - 2, 15, 27, colour * 0.5 + 0.42)
                _block(wall, x, y, 11, 23, rgb("8494a4") * rng.uniform(0.3, 1) ** 1.3)
                _block(wall, x, y, 11, rng.uniform(2, 12), rgb("b0aca4") * rng.uniform(0.15, 0.9))
        _shopfronts(rng, wall, left, left + width, 212)
        left += width
    return tint(wall, (1 + 0.09 * noise(rng, 50, 1.3, shape=_WALL)) * (1.08 - axes(_WALL)[1] / 900))


def _paving(rng: Generator, colour: Field) -> Field:
    x, y = axes((256, 256))
    return tint(
        colour, 1 + 0.06 * noise(rng, 60, 1.5, shape=(256, 256)) - 0.2 * ((x % 32 < 1) | (y % 32 < 1))
    )


def street(rng: Generator, variant: int) -> Field:
    view = _Corridor(rng, heavens(rng, variant, 0.75) * 0.75 + 0.33, rng.uniform(255, 295))
    view.level(_paving(rng, pick(rng, "7c7a78 96908a 68686a", variant)), 1, 30)
    sides = (-rng.uniform(3.5, 6), rng.uniform(3.5, 6))
    for beside, light in zip(sides, (0.8, 1.2)[:: (-1) ** variant], strict=True):
        view.wall(_terrace(rng), beside, 10, light)
    view.polish(sides, 0.08 + 0.2 * (variant % 5 == 4))
    for depth in (60, 44, 34, 26, 19, 14, 9)[: 4 + variant % 4]:
        x, y, unit = view.place(rng.choice(sides) * 0.7, depth)
        tree(
            rng, view.image, x, y - 2.7 * unit, 1.85 * unit, pick(rng, "5c7240 748448", variant), depth / 200
        )
    for depth in (26, 17, 9):
        x, y, unit = view.place(rng.choice(sides) * 0.6, depth)
        _block(view.image, x, y - 3.4 * unit, 0.07 * unit + 1, 3.4 * unit, rgb("2c3032"))
    view.crowd(rng, 16, 3.2)
    view.lamps(rng, 10, rgb("ffd8a0"))
    return photograph(rng, view.image * daylight(variant)[1], rng.uniform(4.5, 6.5))


def _ceiling(rng: Generator, colour: Field, strips: bool) -> Field:
    ceiling = _paving(rng, colour)
    for x in range(24, 256, 64):
        for y in range(0, 256, 64):
            _block(ceiling, x, y, 3, 40 if strips else 5, rgb("fffaf0") * (1.7 if strips else 3))
    return ceiling


def interior(rng: Generator, variant: int) -> Field:
    tone = pick(rng, "d8ccb8 c4cace a88864 dcdcd8 8c8478", variant)
    view = _Corridor(rng, np.zeros((*HALF, 3), np.float32), rng.uniform(205, 250))
    tall, sides = rng.uniform(2.8, 3.8), (-rng.uniform(2.5, 4.5), rng.uniform(2.5, 4.5))
    view.level(_ceiling(rng, tone * 0.68, variant % 2 == 1), 1 - tall, 36)
    view.level(_paving(rng, tone * 0.75), 1, 40)
    for beside in sides:
        wall = tint(tone, 0.8 + 0.08 * noise(rng, 160, 2.2, shape=_WALL))
        for left in range(0, _WALL[1], 256):
            _shopfronts(rng, wall, left, left + 220, 66)
            _block(wall, left + 220, 0, 16, 256, tone * 1.05)
        view.wall(wall, beside, tall, rng.uniform(0.9, 1.2))
    view.lamps(rng, 40, rgb("ffe4b8"))
    view.polish(sides, 0.42)
    view.crowd(rng, 14, 2.4)
    return photograph(rng, view.image * 1.12, rng.uniform(5.5, 8))


def _stocked(rng: Generator, pale: float) -> Field:
    wall, (_, y) = np.full((*_WALL, 3), 0.13, np.float32), axes(_WALL)
    for shelf in range(36, 256, 42):
        x = 0
        while x < _WALL[1]:
            wide, high = int(rng.integers(7, 17)), int(rng.integers(19, 34))
            pack, label = rng.choice(_GOODS, 2) * (1 - pale) + pale * 0.9
            neck = wide * 0.3 * (rng.random() < 0.35)
            for _ in range(rng.integers(2, 6)):
                _block(wall, x + neck, shelf - high, wide - 2 * neck, high, pack * 0.85)
                _block(wall, x, shelf - high * 0.7, wide, high * 0.7 + 1, pack * rng.uniform(0.8, 1.1))
                _block(wall, x + 1, shelf - high * 0.55, wide - 2, high * 0.3, label)
                x += wide + 2
        _block(wall, 0, shelf, _WALL[1], 6, rgb("c8c6c0"))
        for x in rng.integers(0, _WALL[1], 36):
            _block(wall, x, shelf, 9, 5, rgb("f0d848") if x % 4 == 0 else rgb("f8f8f4"))
    return tint(wall, 0.5 + 0.55 * ramp(y % 42, -4, 24))


def shelves(rng: Generator, variant: int) -> Field:
    pale = (0.08, 0.2, 0.5)[variant % 3]
    if variant % 2:
        x, y = axes(HALF)
        depth = 1 / (1 + (x - 256) * rng.uniform(-0.0011, 0.0011))
        image = sample(_stocked(rng, pale), 700 + (x - 256) * depth * 0.5, 126 + (y - 192) * depth * 0.46)
        return photograph(rng, image, rng.uniform(4.5, 6.5))
    view = _Corridor(rng, np.zeros((*HALF, 3), np.float32), rng.uniform(150, 190))
    view.level(_ceiling(rng, rgb("c0bfba"), True), -1.2, 60)
    view.level(_paving(rng, rgb("c4beb2")), 1, 80)
    for beside in (-0.8, 0.8):
        view.wall(_stocked(rng, pale), beside, 1.5, 1.05)
    view.polish((-0.8, 0.8), 0.3)
    return photograph(rng, view.image, rng.uniform(3.5, 5.5))


def _tower(rng: Generator, width: int, height: int, haze: Field, dusk: bool) -> Field:
    x, y = axes((height, width))
    bay, storey, corner = int(rng.integers(3, 7)), int(rng.integers(4, 7)), width * rng.uniform(0.55, 0.8)
    glazed = ((x % bay >= rng.integers(0, 3)) & (y % storey >= rng.integers(0, 3)) & (y > 5)).astype(
        np.float32
    )
    rooms = rng.random((height, width), np.float32)[y.astype(int) // storey, x.astype(int) // bay]
    glass = tint(rgb("5c7890") * rng.uniform(0.5, 1.2), 0.75 + 0.35 * rooms + 0.3 * (1 - y / height))
    face = mix(rng.choice(_FACADES) * 0.5 + haze * 0.3, glass, glazed)
    face = tint(face, (1.05 - 0.42 * (x > corner)) * (1 - 0.3 * y / height))
    return mix(face * 0.6, rgb("ffd898"), glazed * ramp(rooms, 0.8, 1)) if dusk else face


def skyline(rng: Generator, variant: int) -> Field:
    shore, (haze, sun) = int(rng.integers(520, 590)), daylight(variant)
    image, centre = resized(heavens(rng, variant, shore / VIEW[0])), rng.uniform(350, 680)
    for count, tallest, mist in (
        (70, 70, 0.75),
        (44, 150, 0.62),
        (24, 340, 0.42),
        (20, 230, 0.27),
        (36, 60, 0.12),
    ):
        for left in rng.integers(0, 1010, count):
            width = min(int(rng.integers(24, 62)), VIEW[1] - left)
            height = int(18 + tallest * rng.uniform(0.3, 1) * (0.3 + np.exp(-(((left - centre) / 260) ** 2))))
            face = _tower(rng, width, height, haze, variant % 5 == 2) * sun * (1 - mist) + haze * mist * 0.9
            image[shore - height : shore, left : left + width] = face
            _block(
                image,
                left + width * 0.2,
                shore - height - height // 24,
                width * 0.5,
                height // 24,
                face[0, -1],
            )
            _block(
                image,
                left + width * 0.4,
                shore - height * 1.16,
                int(left % 4 == 0),
                height * 0.16,
                face[0, -1],
            )
    for place in rng.uniform(0, VIEW[1], 50):
        tree(rng, image, place, shore - 6, rng.uniform(8, 15), rgb("4c6038"), 0.15)
    image[shore:] = water(rng, image, shore)
    return photograph(rng, image)
