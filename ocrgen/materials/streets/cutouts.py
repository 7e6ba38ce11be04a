"""Cut-outs that stand about in streets. Rows of bars, lamps and leaves are what a detector takes for text."""

import math

import numpy as np

from ocrgen.core.seeds import Rng
from ocrgen.materials.procedural import outdoors
from ocrgen.materials.procedural.shading import colours
from ocrgen.materials.streets.canvas import Canvas, Tone, box, oval, smoothed, tone

_SKINS = list(colours("d8ac90 c09070 a07050 6c4830 e0bca4"))
_HAIRS = list(colours("16120f 16120f 2c2018 5c4028 8c8478"))
_LEAVES = list(colours("4c6c2c 3c5c30 6c8038 2c4428 80783c"))
_BLACK = np.full(3, 0.05, np.float32)


def lamplight(rng: Rng) -> Tone:
    warmth = rng.uniform(-0.1, 0.45)
    return np.array([1, 1 - 0.35 * abs(warmth), 1 - warmth], np.float32)


def person(rng: Rng) -> Canvas:
    """Seen from the front or from behind, in mid stride."""
    canvas, skin, hair = Canvas(rng, 192, 512), rng.pick(_SKINS), rng.pick(_HAIRS)
    top, trousers, wide = tone(rng, 0.45), tone(rng, 0.1, 0.05, 0.55), rng.uniform(44, 58)
    bare, sleeve = rng.happens(0.3), rng.pick((165, 250))

    def limb(*joints: tuple[float, float, float], colour: Tone) -> None:
        sides = [[(x + way * half, y) for x, y, half in joints] for way in (-1, 1)]
        canvas.solid(smoothed(sides[0] + sides[1][::-1]), colour, 0.6, 2, 0.1)

    for side in (-1, 1):
        knee, foot, sole = (
            96 + side * rng.uniform(14, 26),
            96 + side * rng.uniform(8, 32),
            rng.uniform(470, 500),
        )
        joints = (96 + side * 20, 225, 26), (96 + side * 22, 290, 25), (knee, 370, 17), (foot, sole - 25, 11)
        limb(*joints, (foot, sole, 10), colour=skin if bare else trousers)
        canvas.solid(oval(foot + side * 3, sole, 15, 11), tone(rng, 0.1), 0.6)
    if bare:
        limb((96, 225, wide - 12), (96, 270, wide - 4), (96, 345, wide), (96, 352, wide), colour=trousers)
    limb((96, 55, 11), (96, 100, 13), colour=0.85 * skin)
    limb(
        (96, 80, 16),
        (96, 96, wide),
        (96, 190, wide - 10),
        (96, 265, wide - 3),
        (96, 272, wide - 6),
        colour=top,
    )
    for y in range(112, 255, rng.integer(9, 22)) if rng.happens(0.2) else ():
        canvas.flat([(110 - wide, y), (96, y + rng.uniform(1, 5)), (82 + wide, y)], 1 - top, 3)
    for side in (-1, 1):
        x, hand = 96 + side * (wide + 5), 96 + side * (wide + rng.uniform(-14, 16))
        limb((x - side * 8, 110, 11), (x + side * 4, 190, 11), (hand, 262, 8), (hand, 292, 9), colour=skin)
        limb((x - side * 14, 90, 12), (x - side * 2, 130, 16), ((x + hand) / 2, sleeve + 15, 14), colour=top)
    canvas.solid(oval(96, 44, 23, 30), skin, 0.6, 3)
    back = rng.happens(0.55)
    canvas.solid(
        oval(96, 38, 26, rng.uniform(28, 36), *((0, 1) if back else (0.46, 1.04))), hair, 0.5, 1, 0.3
    )
    for x, y in () if back else ((87, 48), (105, 48), (96, 63)):
        canvas.flat(oval(x, y, 4, 1.5), 0.45 * skin)
    if rng.happens(0.55):
        x, y = rng.pick(((64, 115), (20, 230), (112, 230)))
        canvas.rod([(96 + rng.sign() * 28, 92), (x + 30, y + 10)], 0.3 * top, 4)
        canvas.solid(smoothed(box(x, y, 62, rng.uniform(60, 105)).repeat(2, 0)), tone(rng), 0.6, 4, 0.12)
    return canvas


def tree(rng: Rng) -> Canvas:
    canvas, crown = Canvas(rng, 640, 768), np.zeros((768, 640, 3), np.float32)
    generator = np.random.default_rng(rng.integer(0, 2**30))
    outdoors.tree(generator, crown, 320, 290, 265, rng.pick(_LEAVES) * rng.uniform(0.8, 1.3))
    canvas.solid([(308, 600), (332, 600), (338, 768), (302, 768)], np.array([0.22, 0.19, 0.15]), 0.6, 0, 0.2)
    there = crown.any(2)
    canvas.image[there, :3], canvas.image[there, 3] = crown[there], 1
    return canvas


def plant(rng: Rng) -> Canvas:
    """Large leaves or flowers over a pot."""
    canvas, green, length = Canvas(rng, 320, 384), rng.pick(_LEAVES), rng.log_uniform(9, 45)
    canvas.solid([(105, 275), (215, 275), (200, 384), (120, 384)], tone(rng, 0.2), 0.6)
    bloom = tone(rng, 1, 0.7) if rng.happens(0.4) else None
    for _ in range(int(5000 / length)):
        angle, reach = rng.uniform(-1.1 * math.pi, 0.1 * math.pi), (150 - length) * math.sqrt(rng.random())
        turn = angle + rng.around(0.9)
        spin = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
        blade = oval(0, 0, length, length / 4 + 1) @ spin + (
            160 + reach * math.cos(angle),
            235 + 1.4 * reach * math.sin(angle),
        )
        canvas.flat(
            blade, (green if bloom is None or rng.happens(0.8) else bloom) * rng.log_uniform(0.3, 1.6)
        )
    return canvas


def railing(rng: Rng) -> Canvas:
    """Bars, rings, crosses or scrolls between two rails."""
    canvas, metal, pitch = Canvas(rng, 768, 192), tone(rng, 0.15), 768 / rng.integer(10, 40)
    kinds, width = {rng.integer(0, 5), rng.integer(0, 5)}, rng.uniform(2, 6)
    for x in np.arange(0, 769, pitch).tolist():
        if kinds & {0, 1}:
            canvas.rod([(x, 12), (x, 180)], metal, width)
        if 2 in kinds:
            canvas.rod(oval(x + pitch / 2, 16 + pitch / 2, pitch / 2.2, pitch / 2.2), metal, width)
        if 3 in kinds:
            canvas.rod([(x, 170), (x + pitch, 60), (x, 60), (x + pitch, 170)], metal, width)
        if 4 in kinds:
            canvas.rod(oval(x, 80, pitch / 3, 24, 0.25, 1.1), metal, width)
            canvas.rod(oval(x, 128, pitch / 3, 24, -0.25, 0.6), metal, width)
    for y in np.linspace(10, 172, 6 if 5 in kinds else 2).tolist():
        canvas.rod([(0, y), (768, y)], metal, 9 if y < 20 else width + 1)
    for x in (6, 256, 512, 762):
        canvas.rod([(x, 8), (x, 192)], metal, 10)
    return canvas


def garland(rng: Rng) -> Canvas:
    """Flags, lanterns or bulbs on a string."""
    canvas, kind, pitch = Canvas(rng, 1024, 160), rng.integer(0, 2), rng.integer(26, 60)
    paints, sag = [tone(rng, 0.9, 0.6) for _ in range(rng.integer(1, 4))], rng.uniform(20, 80)
    string = [(x, 6 + sag * math.sin(math.pi * x / 1024)) for x in range(0, 1025, pitch)]
    canvas.flat(string, _BLACK, 1)
    for x, y in string:
        if kind == 0:
            canvas.solid(
                [(x, y), (x + 0.7 * pitch, y), (x + rng.uniform(0.2, 0.5) * pitch, y + pitch)],
                rng.pick(paints),
            )
        elif kind == 1:
            canvas.solid(oval(x, y + 0.45 * pitch, 0.33 * pitch, 0.4 * pitch), rng.pick(paints), 0.8)
        else:
            canvas.lamp(x, y + 8, 4, 4, lamplight(rng))
    return canvas


def car(rng: Rng) -> Canvas:
    """From behind."""
    canvas, paint, roof = Canvas(rng, 384, 320), tone(rng), rng.uniform(4, 50)
    for x in (24, 304):
        canvas.solid(smoothed(box(x, 220, 56, 100).repeat(2, 0)), _BLACK * 1.5, 0.8)
    body = [(80, roof), (304, roof), (350, 130), (380, 150), (378, 285), (6, 285), (4, 150), (34, 130)]
    canvas.solid(smoothed(np.repeat(body, 2, 0)), paint, 0.7, 0, 0.08)
    glass = [(92, roof + 16), (292, roof + 16), (326, 122), (58, 122)]
    canvas.solid(smoothed(np.repeat(glass, 2, 0)), tone(rng, 0, 0.08, 0.3), -0.5, 0, 0.35)
    canvas.solid(box(14, 245, 356, 36), 0.3 * paint, 0.7, 2)
    tall, long = rng.uniform(18, 44), rng.uniform(40, 90)
    for left in (14, 370 - long):
        canvas.solid(
            smoothed(box(left, 150, long, tall).repeat(2, 0)), np.array([0.65, 0.08, 0.06]), 0.8, 1, 0.3
        )
    for x in range(120, 264, rng.integer(8, 16)):
        canvas.flat([(x, 205), (x, 232)], 0.2 * paint, 4)
    canvas.rod([(100, 140), (284, 140)], 0.3 + 0.7 * paint, 3)
    return canvas


def bicycle(rng: Rng) -> Canvas:
    canvas, paint = Canvas(rng, 384, 224), tone(rng, 0.6)
    for x in (78, 306):
        for point in oval(x, 146, 70, 70)[::2]:
            canvas.flat([(x, 146), point], np.full(3, 0.5), 1)
        canvas.rod(oval(x, 146, 72, 72), _BLACK, 7)
    canvas.rod([(150, 55), (78, 146), (175, 150), (140, 35), (150, 55), (275, 50), (175, 150)], paint, 6)
    canvas.rod([(306, 146), (266, 14), (236, 8)], paint, 6)
    canvas.solid(oval(138, 28, 26, 8), _BLACK * 2)
    return canvas


def street_lamp(rng: Rng) -> Canvas:
    canvas, metal = Canvas(rng, 192, 768), tone(rng, 0.1, 0.06, 0.6)
    canvas.solid([(92, 60), (100, 60), (105, 768), (87, 768)], metal, 0.9)
    for side in (-1, 1)[: rng.integer(1, 2)]:
        canvas.rod(oval(96 + side * 32, 60, 32, 40, 0.5, 1), metal, 4)
        canvas.rod(oval(96 + side * 15, 90, 13, 16, 0.1, 0.9), metal, 3)
        canvas.solid(oval(96 + side * 64, 76, 17, 20), np.full(3, 0.9), 0.6)
    return canvas


def bracket(rng: Rng) -> Canvas:
    """Wrought iron, from which a sign hangs."""
    canvas, metal, x = Canvas(rng, 384, 128), tone(rng, 0, 0.04, 0.25), 8.0
    canvas.rod([(0, 100), (384, 100)], metal, 7)
    while x < 340:
        radius, turns = 46 - x / 11, np.linspace(0, rng.uniform(8, 13), 50)
        spiral = (radius * (1 - turns / 15))[:, None] * np.column_stack(
            [rng.sign() * np.sin(turns), np.cos(turns)]
        )
        canvas.rod(spiral + (x + radius, 97 - radius), metal, 4)
        x += 1.8 * radius
    for x in (100, 284):
        canvas.rod([(x, 100), (x, 128)], metal, 4)
    return canvas


def awning(rng: Rng) -> Canvas:
    canvas, paints, pitch = (
        Canvas(rng, 768, 128),
        (tone(rng, 0.8), tone(rng, 0.1, 0.6)),
        768 / rng.integer(14, 44),
    )
    striped = rng.happens(0.6)
    for number, x in enumerate(np.arange(0, 768, pitch).tolist()):
        stripe = [(x - 1, 0), (x + pitch + 1, 0), *oval(x + pitch / 2, 112, pitch / 2 + 1, 13, 0, 0.5)]
        canvas.solid(stripe, paints[striped * number % 2], 0.1, 0, 0.05)
    canvas.shade(np.where(np.arange(128) > 92, 0.75, 1)[:, None])
    return canvas


def tube(rng: Rng) -> Canvas:
    canvas = Canvas(rng, 64, 512, tone(rng, 0.05, 0.15, 0.7))
    canvas.shade((0.45 + 0.75 * np.sin(np.linspace(0.25, 2.9, 64)) ** 2) * (1 + 0.05 * canvas.clouds(9, 60)))
    return canvas


def shadow(rng: Rng) -> Canvas:
    canvas, away = Canvas(rng, 64, 64), np.hypot(*np.mgrid[-1:1:64j, -1:1:64j])
    canvas.image[..., 3] = (0.85 * (1 - away) * (1 + 0.25 * canvas.clouds(9, 9))).clip(0, 0.55)
    return canvas


def sheen(rng: Rng) -> Canvas:
    """What a pane of glass mirrors."""
    canvas = Canvas(rng, 256, 256)
    for _ in range(9):
        x, width = rng.uniform(-40, 256), rng.log_uniform(4, 70)
        canvas.solid(
            box(x, rng.uniform(-80, 120), width, rng.uniform(60, 300)), tone(rng, 0, 0.5), 0.4, 0, 0.25
        )
    canvas.image *= 0.17
    return canvas
