"""What views share: the sky, trees and the lens."""

import cv2
import numpy as np

from .noise import Field, Generator, Shape, axes, blur, noise, ramp, sample, white
from .shading import colours, gradient, mix, rgb, tint

VIEW = (768, 1024)
HALF = (384, 512)  # enough for a view that is out of focus

# Sky from zenith to horizon, then clouds from lit to shaded, then the colour of sunlight.
_WEATHER = (
    ("5580b8 86a9d0 cad8e2", "fcfbf8 e4e7ec a4b0c2", "fffaf0"),
    ("6c94c0 a4bed6 e0e4e2", "fffdf6 dcdee2 98a2b2", "fff6e4"),
    ("62799e aeb0b8 f0d0a4", "fce4c4 c4aca4 74748a", "ffe6c8"),
    ("4470ac 749cc8 c0d2e2", "ffffff e8ecf2 b0bcd0", "fffdf6"),
    ("98a4b2 b8c0c8 d8dadb", "e8e9ea bcc1c8 868e9a", "e4e8ec"),
)


def daylight(variant: int) -> tuple[Field, Field]:
    """The colours of the haze at the horizon and of the sun."""
    air, _, sun = _WEATHER[variant % len(_WEATHER)]
    return colours(air)[-1], rgb(sun)


def heavens(rng: Generator, variant: int, horizon: float) -> Field:
    """A half-size sky whose clouds shrink towards the horizon, which is given as a share of the height."""
    air, vapour, _ = _WEATHER[variant % len(_WEATHER)]
    x, y = axes(HALF)
    low = (y / (horizon * HALF[0])).clip(0, 1) + 0 * x
    distance = 1 / (1.3 - low)
    field = noise(rng, rng.uniform(90, 190), 1.7)
    density = sample(field, (x - 256) * distance**0.35 * 0.75, distance * 330 * horizon) + rng.uniform(
        -0.6, 0.4
    )
    soft = blur(density, 3)
    shade = 0.15 + 0.25 * soft + 0.34 * (np.roll(soft, (6, 3), (0, 1)) - 0.7 * soft - 0.3 * density)
    cover = ramp(density, -0.1, 1.1) * ramp(low, 1.04, 0.7) + 0.12 * ramp(soft, -1.5, 0.5)
    return mix(gradient(colours(air), low), gradient(colours(vapour), shade), cover.clip(0, 1))


def tree(
    rng: Generator, image: Field, x: float, y: float, radius: float, colour: Field, haze: float = 0
) -> None:
    """Paint a trunk, and a crown centred on (x, y) made of leafy clumps that are lit from above."""
    air = rgb("a8b8bc") * haze
    clumps, leaves = 46, int(np.clip(radius**2 / 22, 12, 420))
    centres = rng.normal(size=(clumps, 3))
    centres *= (rng.uniform(0.3, 1, clumps) ** 0.4 / np.linalg.norm(centres, axis=1))[:, None] * 0.85
    bark, fork = (rgb("383028") * (1 - haze) + air).tolist(), (int(x), int(y + 0.7 * radius))
    cv2.line(
        image,
        fork,
        (int(x + rng.normal(0, 0.04) * radius), int(y + 1.45 * radius)),
        bark,
        int(radius / 11) + 1,
    )
    for across, down, _ in centres[:9] * radius:
        cv2.line(image, fork, (int(x + across), int(y + down)), bark, int(radius / 45) + 1)
    centres = centres[centres[:, 2].argsort()]
    spread = rng.normal(0, 1, (clumps, leaves, 2)).clip(-2.1, 2.1)
    spots = (centres[:, None, :2] + spread * (0.12, 0.085)) * radius + (x, y)
    light = (
        0.72
        - centres[:, None, :2] @ (0.16, 0.3)
        - spread @ (0.07, 0.2)
        + rng.normal(0, 0.16, (clumps, leaves))
    )
    paints = colour * light.clip(0.15).reshape(-1, 1) ** np.array([1.35, 1.15, 0.95]) * (1 - haze) + air
    size = 1 + int(radius > 40) + int(radius > 170)
    dab = np.mgrid[:size, :size].reshape(2, -1).T
    columns, rows = (spots.reshape(-1, 1, 2).astype(int) + dab).reshape(-1, 2).T
    seen = (columns >= 0) & (columns < image.shape[1]) & (rows >= 0) & (rows < image.shape[0])
    image[rows[seen], columns[seen]] = paints.repeat(len(dab), 0)[seen]


def water(rng: Generator, image: Field, shore: int) -> Field:
    """The rows of a full-size view below `shore`, as a rippled mirror of those above."""
    x, y = axes((VIEW[0] - shore, VIEW[1]))
    ripples = noise(rng, 1.6, 1.4, 12, (y.size, x.size))
    mirrored = sample(
        image, x + 2 * ripples, (shore - 2 - y * 1.3 + ripples * (2 + y / 14)).clip(0, shore - 1)
    )
    return tint(cv2.blur(mirrored, (3, 3)) * 0.62 + rgb("14222a"), 1 + 0.035 * ripples)


def resized(image: Field, shape: Shape = VIEW) -> Field:
    return cv2.resize(image, shape[::-1], interpolation=cv2.INTER_LINEAR)


def photograph(rng: Generator, image: Field, defocus: float = 0) -> Field:
    """The image through a lens: lights brighter than 1 spread into discs, with glow, vignette and grain."""
    image = image.astype(np.float32).clip(0)
    if defocus:
        reach = int(defocus) + 1
        disc = ramp(np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1]), defocus + 0.6, defocus - 0.6)
        energy = cv2.filter2D(image * image, -1, disc / disc.sum()).clip(0)
        image = np.sqrt(0.93 * energy + 0.07 * cv2.blur(cv2.blur(energy, (41, 41)), (41, 41)).clip(0))
    else:
        image = cv2.GaussianBlur(image, (0, 0), 0.6)
    x, y = axes(VIEW)
    return tint(resized(image), 1.02 - ((x - 512) ** 2 + (y - 384) ** 2) * 3e-7 + 0.008 * white(rng, VIEW))
