"""Shop windows, shelves, house fronts, floors and ceilings, each seen from straight ahead."""

from collections.abc import Callable

import cv2
import numpy as np

from ocrgen.core import pixels
from ocrgen.core.seeds import Rng
from ocrgen.materials.streets import cutouts
from ocrgen.materials.streets.canvas import Canvas, Tone, box, oval, smoothed, tone

Textures = Callable[[str], np.ndarray]  # a seamless RGB picture by its name
CLADDING_LEVEL = 170  # the mean grey of every cladding, so that a light can give it any colour
_WALLS = ("brick", "brick", "plaster", "plaster", "concrete", "stone", "tiles")


def _cover(canvas: Canvas, texture: np.ndarray, side: int) -> None:
    patch = pixels.repeated(pixels.resized(texture, (side, side)), 0, 0, (canvas.width, canvas.height))
    canvas.image[..., :3], canvas.image[..., 3] = patch / 255, 1


def _jumble(
    canvas: Canvas, x: float, y: float, width: float, height: float, count: int, vivid: float
) -> None:
    """Things of every size that hide one another, the smaller ones more often, as in any photograph."""
    rng = canvas.rng
    paints = [tone(canvas.rng, vivid, 0.03, 1) for _ in range(7)]
    for number in range(count):
        size = 0.45 * min(width, height) / (1 + number) ** 0.55 * rng.uniform(0.5, 1.5) + 1
        across, down = size * rng.log_uniform(0.4, 2), size * rng.log_uniform(0.4, 2)
        u, v, paint = (
            x + rng.random() * width,
            y + rng.random() * height,
            rng.pick(paints) * rng.uniform(0.6, 1.2),
        )
        kind = rng.random()
        if kind < 0.3:
            canvas.solid(box(u - across, v - down, 2 * across, 2 * down), paint, 0.4, size / 8, 0.08)
        elif kind < 0.8:
            blob = oval(0, 0, across, down)[:-1:3] * [[rng.uniform(0.3, 1.4)] for _ in range(8)] + (u, v)
            canvas.solid(
                smoothed(blob) if kind < 0.7 else blob, paint, 0.7, size / 6, rng.uniform(0.03, 0.25)
            )
        else:
            start = rng.random()
            canvas.rod(
                oval(u, v, 2 * across, 2 * down, start, start + rng.uniform(0.1, 0.6)), paint, 1 + size / 8
            )


def artwork(rng: Rng) -> Canvas:
    """A poster with no words."""
    canvas = Canvas(rng, 384, 512, tone(rng, 0.6))
    _jumble(canvas, 0, 0, 384, 512, int(rng.log_uniform(15, 350)), 0.6)
    if rng.happens(0.4):
        canvas.paste(cutouts.person(rng), rng.uniform(-60, 120), 30, rng.uniform(480, 1100))
    return canvas


def _goods(canvas: Canvas, x: float, right: float, foot: float, height: float, vivid: float) -> None:
    """A row of packets, bottles, bowls or piles, in runs of the same."""
    rng = canvas.rng
    while x < right:
        kind, paint, label = rng.integer(0, 4), tone(rng, vivid), tone(rng, vivid, 0.3, 1)
        tall = height * rng.uniform(0.45, 0.92)
        wide, gap = (
            tall * rng.uniform(*((0.22, 0.36) if kind == 1 else (0.3, 1.1))),
            rng.log_uniform(0.03, 0.5),
        )
        for _ in range(rng.integer(1, 6)):
            top, own = foot - tall * rng.uniform(0.96, 1), paint * rng.uniform(0.8, 1.1)
            if x + wide > right:
                return
            if kind == 1:
                half = [(0.35, 0), (0.35, 0.25), (0, 0.42), (0, 1)]
                outline = np.array(half + [(1 - u, v) for u, v in half[::-1]]) * (wide, foot - top) + (x, top)
            else:
                outline = box(x, top, wide, foot - top)
            canvas.solid(smoothed(outline) if kind == 2 else outline, own, 0.7, tall / 20, 0.1)
            if kind == 3:
                for y in np.arange(top, foot, max(3, tall / 6)).tolist():
                    canvas.flat(
                        [(x, y), (x + wide, y + rng.around(1))], own * rng.uniform(0.3, 1.4), 1 + tall / 40
                    )
            elif kind == 0:
                canvas.flat(oval(x + wide / 2, foot - 0.45 * tall, 0.33 * wide, 0.2 * tall), label)
            elif kind == 1:
                canvas.flat(box(x + 1, foot - 0.45 * tall, wide - 2, 0.28 * tall), label)
            x += wide * (1 + gap)


def _shelves(
    canvas: Canvas, x: float, y: float, width: float, height: float, rows: int, vivid: float
) -> None:
    rng, pitch = canvas.rng, height / rows
    back, edge = tone(rng, 0.1, 0.05, 0.7), tone(rng, 0.15)
    for top in (y + row * pitch for row in range(rows)):
        canvas.solid(box(x, top, width, pitch), back, -0.4)
        _goods(canvas, x + 2, x + width, top + 0.88 * pitch, 0.85 * pitch, vivid)
        canvas.solid(box(x, top + 0.88 * pitch, width, 0.12 * pitch), edge)


def shelves(rng: Rng) -> Canvas:
    """A supermarket's, 2.4 metres long and high."""
    canvas = Canvas(rng, 768, 768)
    _shelves(canvas, 0, 0, 768, 768, 6, 0.75)
    canvas.shade(0.68 + 0.42 * (np.arange(768) % 128 / 128)[:, None] + 0.06 * canvas.clouds(150, 150))
    return canvas


def _fixture(canvas: Canvas, x: float, foot: float, metre: float, vivid: float) -> float:
    """One piece of a shop's furniture. Gives its width."""
    rng = canvas.rng
    kind, width = rng.integer(0, 7), metre * rng.uniform(0.8, 2)
    if kind < 2:
        height = metre * rng.uniform(1.1, 2.2)
        _shelves(canvas, x, foot - height, width, height, round(height / metre * rng.uniform(1.8, 3)), vivid)
    elif kind == 2:
        top = foot - metre * rng.uniform(1.2, 1.8)
        canvas.rod([(x, foot), (x, top), (x + width, top), (x + width, foot)], tone(rng, 0), metre / 40)
        for u in np.arange(x, x + width - 0.15 * metre, metre * rng.uniform(0.07, 0.2)).tolist():
            cloth = box(u, top + 0.05 * metre, 0.22 * metre, metre * rng.uniform(0.6, 1)).repeat(2, 0)
            canvas.solid(smoothed(cloth + rng.around(3)), tone(rng, vivid), 0.6, 3, 0.15)
    elif kind == 3:
        canvas.solid(box(x, foot - 0.85 * metre, width, 0.85 * metre), tone(rng, 0.15), 0.2, 6, 0.08)
        _jumble(canvas, x, foot - 1.2 * metre, width, 0.4 * metre, 40, vivid)
    elif kind == 4:
        canvas.paste(cutouts.person(rng), x, foot - 1.75 * metre, 1.75 * metre)
        return 0.6 * metre
    elif kind == 5:
        canvas.paste(cutouts.plant(rng), x, foot - 1.1 * metre, 1.1 * metre)
    elif kind == 6:
        wood = tone(rng, 0.2)
        for u in np.arange(x, x + width, 0.6 * metre).tolist():
            chair = [(0, 0), (0, -0.9), (0.1, -0.9), (0.1, -0.45), (0.4, -0.45), (0.42, 0)]
            canvas.rod(np.multiply(chair, metre) * (rng.sign(), 1) + (u, foot), wood, metre / 30)
        canvas.solid(box(x, foot - 0.75 * metre, width, 0.05 * metre), wood, 0.5, 3)
    else:
        canvas.paste(artwork(rng), x, foot - 2.1 * metre, rng.uniform(0.7, 1.5) * metre)
    return width


def shop(rng: Rng) -> Canvas:
    """A lit room behind glass, 6 metres by 3."""
    canvas, vivid, light = (
        Canvas(rng, 1024, 512, tone(rng, 0.2)),
        rng.uniform(0.1, 0.7),
        cutouts.lamplight(rng),
    )
    _jumble(canvas, 0, 130, 1024, 230, 120, vivid / 2)
    canvas.solid(box(-99, -99, 1222, rng.uniform(190, 240)), tone(rng, 0), 0.3)
    canvas.solid(box(-99, 380, 1222, 250), tone(rng, 0.05, 0.2), 0.3, 0, 0.15)
    centre, long, pitch = rng.uniform(200, 800), rng.pick((1, 1, 1, 7)), rng.uniform(90, 260)
    for scale in (0.4, 0.52, 0.7, 0.95):
        for x in np.arange(-1500, 1500, pitch).tolist():
            canvas.lamp(centre + scale * x, 180 - 170 * scale, 7 * scale * long, 5 * scale, light)
    for metre, foot, gap in ((95, 392, 0.3), (125, 440, 1.5), (155, 495, 3.5)):
        x = rng.uniform(-100, 50 * gap)
        while x < 1024:
            x += _fixture(canvas, x, foot, metre, vivid) + metre * gap * rng.random()
    canvas.shade(np.exp(0.3 * canvas.clouds(170, 170) + 0.1 * canvas.clouds(30, 60)) * rng.uniform(0.55, 1.1))
    canvas.image[..., :3] *= 0.5 + 0.5 * light
    mirrored = cv2.blur(canvas.image[::-1, ::-1, :3], (3, 9))
    canvas.image[..., :3] += rng.uniform(0, 0.25) * mirrored * mirrored
    frame, width = tone(rng, 0.15), rng.uniform(4, 16)
    for x in np.linspace(0, 1024, rng.integer(2, 7)).tolist():
        canvas.solid(box(x - width / 2, -20, width, 560), frame, 0.7, 2)
    for y in (0, 512, *[rng.uniform(70, 120)] * rng.happens(0.5)):
        canvas.solid(box(-20, y - width / 2, 1064, width), frame, 0.7, 3)
    return canvas


def _window(canvas: Canvas, area: np.ndarray, frame: Tone, panes: tuple[int, int]) -> None:
    rng, (x, y), (width, height) = canvas.rng, area[0], area[2] - area[0]
    canvas.solid(box(x - 5, y - 6, width + 10, height + 12), frame, 0.3, 3)
    canvas.solid(area, tone(rng, 0.1, 0.04, 0.4), -0.5, 0, 0.35)
    if rng.happens(0.5):
        blind = (
            (width, height * rng.random()) if rng.happens(0.5) else (width * rng.uniform(0.2, 0.5), height)
        )
        canvas.solid(box(x, y, *blind), tone(rng, 0.15, 0.35, 0.8), 0.2, 2, 0.15)
    for u in np.linspace(x, x + width, panes[0] + 1)[1:-1].tolist():
        canvas.flat([(u, y), (u, y + height)], frame, 2)
    for v in np.linspace(y, y + height, panes[1] + 1)[1:-1].tolist():
        canvas.flat([(x, v), (x + width, v)], frame, 2)
    canvas.solid(box(x - 9, y + height + 3, width + 18, 6), frame, 0.5, 5)


def storeys(rng: Rng, textures: Textures) -> Canvas:
    """Three floors of a house, 9 metres each way."""
    canvas, frame = Canvas(rng, 768, 768), tone(rng, 0.1)
    _cover(canvas, textures(rng.pick(_WALLS)), 192)
    canvas.image[..., :3] *= 0.6 + 0.6 * tone(rng, 0.3, 0.5)
    pitch, panes = 768 / rng.integer(3, 7), (rng.integer(1, 3), rng.integer(1, 4))
    width, height = pitch * rng.uniform(0.35, 0.85), rng.uniform(95, 170)
    balcony, shutter = (
        cutouts.railing(rng) if rng.happens(0.5) else None,
        tone(rng) if rng.happens(0.3) else None,
    )
    for y in (45, 300, 555):
        canvas.solid(box(-9, y - 45, 790, rng.uniform(6, 14)), frame, 0.5, 6)
        for x in np.arange((pitch - width) / 2, 768, pitch).tolist():
            _window(canvas, box(x, y, width, height), frame, panes)
            if shutter is not None:
                for v in np.arange(y, y + height, 7).tolist():
                    canvas.flat([(x - 22, v), (x - 6, v)], shutter, 4)
            if rng.happens(0.12):
                canvas.solid(box(x, y + height + 16, 58, 40), np.full(3, 0.75), 0.3, 5)
                canvas.flat(oval(x + 22, y + height + 36, 15, 15), np.full(3, 0.25))
        if balcony:
            for x in range(0, 768, 256):
                canvas.paste(balcony, x, y + height - 45, 64)
    canvas.shade(1 + 0.08 * canvas.clouds(25, 260) + 0.1 * canvas.clouds(260, 200))
    return canvas


def cladding(rng: Rng, textures: Textures) -> Canvas:
    """A nearly grey wall for letters to stand on: plain, panelled, slatted or laid."""
    canvas = Canvas(rng, 1024, 512)
    _cover(
        canvas, textures(rng.pick((*_WALLS, "metal", "marble", "granite", "wood", "planks", "plaster"))), 384
    )
    colours = canvas.image[..., :3]
    colours[:] = 1 + (colours / colours.mean((0, 1)) - 1) * rng.uniform(0.1, 0.8)
    for axis, side in enumerate((512, 1024)):
        if rng.happens(0.45):
            seams = np.arange(side) % int(rng.log_uniform(10, 260)) < 2
            canvas.shade(np.expand_dims(1 - rng.uniform(0.12, 0.45) * seams, 1 - axis))
    canvas.shade((1 + 0.07 * canvas.clouds(200, 300) + 0.02 * canvas.clouds(14, 200)) * CLADDING_LEVEL / 255)
    return canvas


def floor(rng: Rng, textures: Textures) -> Canvas:
    """Slabs, 8 metres each way."""
    canvas, across = Canvas(rng, 768, 768), rng.pick((8, 12, 16, 24, 32))
    _cover(canvas, textures(rng.pick(("concrete", "granite", "marble", "asphalt", "plaster"))), 256)
    colours = canvas.image[..., :3]
    colours[:] = (0.5 + 0.5 * colours / colours.mean((0, 1))) * tone(rng, 0, 0.3, 0.8)
    slabs = np.array([rng.gauss(1, 0.04) * (1 - 0.4 * rng.happens(0.03)) for _ in range(across**2)])
    canvas.shade(slabs.reshape(across, -1).repeat(768 // across, 0).repeat(768 // across, 1))
    seams = 1 - rng.uniform(0.1, 0.4) * (np.arange(768) % (768 // across) == 0)
    canvas.shade(seams[None] * seams[:, None] * (1 + 0.06 * canvas.clouds(70, 120)))
    return canvas


def road(rng: Rng, textures: Textures) -> Canvas:
    """Asphalt between two pavements, with its markings."""
    canvas, white = floor(rng, textures), np.full(3, 0.8)
    pavements = canvas.image.copy()
    _cover(canvas, textures("asphalt"), 256)
    canvas.shade(1.1 + 0.1 * canvas.clouds(30, 200))
    canvas.image[:, :150], canvas.image[:, 618:] = pavements[:, :150], pavements[:, 618:]
    for x in (146, 614):
        canvas.solid(box(x, -9, 8, 790), 0.75 * white, 0.6, 3, 0.1)
    canvas.solid(box(381, 100, 6, 330), white, 0, 0, 0.15)
    for x in range(175, 590, 48) if rng.happens(0.3) else ():
        canvas.solid(box(x, 470, 25, 260), white, 0, 0, 0.15)
    return canvas


def ceiling(rng: Rng) -> Canvas:
    """Panels, slats or beams, with rows of lamps and vents, 8 metres each way."""
    canvas, light = Canvas(rng, 768, 768, tone(rng, 0.03, 0.15, 0.85)), cutouts.lamplight(rng)
    for axis in range(2):
        if rng.happens(0.55):
            pitch = rng.pick((12, 16, 48, 64, 96, 192))
            seams = np.arange(768) % pitch < rng.uniform(1, pitch / 3)
            canvas.shade(np.expand_dims(1 - rng.uniform(0.1, 0.6) * seams, axis))
    canvas.shade(1 + 0.1 * canvas.clouds(200, 200))
    for _ in range(rng.integer(1, 5)):
        x, y = rng.uniform(0, 700), rng.uniform(0, 700)
        for step in range(rng.integer(3, 9)):
            canvas.flat([(x + 8 * step, y), (x + 8 * step, y + 50)], np.full(3, 0.12), 3)
    across, down = rng.pick(((6, 6), (6, 6), (9, 9), (4, 60), (50, 5), (3, 200)))
    columns, rows = rng.integer(2, 6), rng.integer(2, 5)
    for column, row in np.ndindex(columns, rows):
        canvas.lamp(768 * (column + 0.5) / columns, 768 * (row + 0.5) / rows, across, down, light)
    return canvas
