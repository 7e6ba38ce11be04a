"""Woven cloth."""

import numpy as np

from .noise import SIZE, Field, Generator, axes, blur, grit, noise, ramp, sibling, warp
from .shading import mix, pick, relief, tint


def weave(rng: Generator, pitch: int) -> tuple[Field, Field]:
    """Where the warp lies on top (0 to 1), and the threads' brightness (deviation about 1)."""
    x, y = axes()
    on_top = 0.5 + 0.5 * np.clip(
        2 * np.sin((x + 0.5) * (np.pi / pitch)) * np.sin((y + 0.5) * (np.pi / pitch)), -1, 1
    )
    slubs = noise(rng, 1.4, 1.4, 28)
    return on_top, on_top * sibling(slubs).T + (1 - on_top) * slubs + 1.4 * (on_top - 0.5) + 0.5 * grit(
        rng, 0.6
    )


def cloth(rng: Generator, variant: int) -> Field:
    x, y = axes()
    on_top, threads = weave(rng, int(rng.choice([2, 3])))
    undyed = pick(rng, "e6e1d6", 0)
    if variant % 3 == 1:
        period = SIZE / int(rng.choice([6, 8, 12]))
        dyed = on_top * (x % period < period / 2) + (1 - on_top) * (y % period < period / 2)
        face = mix(undyed, pick(rng, "a83434 3c5c8c 4c7450 c9a040", variant // 3), blur(dyed, 0.9))
    else:
        dye = pick(rng, "b5a68c 47586e 7a3438 dcd8ce 8c8d88 66745c c2b8a6", variant - (variant + 1) // 3)
        face = mix(dye, undyed, (1 - on_top) * 0.12)
    folds = noise(rng, 150, 3, 2.2)
    ironed = ramp(np.abs(x - SIZE / 2 + folds), 9, 0) + ramp(np.abs(y - SIZE / 2 + folds), 9, 0)
    wrinkles = np.sqrt(noise(rng, 90, 3, 0.4) ** 2 + 0.02) * ramp(sibling(folds), -1, 2)
    light = relief(blur(5.5 * folds - 2.2 * wrinkles + 0.9 * ironed, 2))
    return tint(warp(tint(face, 1 + 0.05 * threads), 2 * folds), light)
