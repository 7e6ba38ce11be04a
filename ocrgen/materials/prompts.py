"""What a diffusion model is asked to paint."""

import itertools
from typing import NamedTuple

from ocrgen.core.seeds import stream

UNWANTED = "text, letters, writing, numbers, signs, labels, logo, watermark, caption, people, drawing"
_SETTINGS = {
    "office": "an office",
    "street": "a quiet street",
    "cafe": "a café",
    "shop": "a small shop",
    "home": "a home",
    "station": "a railway station",
    "pharmacy": "a pharmacy",
}
_SUBJECTS = {
    "desk": "top-down close-up photo of an empty {material} surface in {place}",
    "wall": "straight-on photo of a bare {material} wall in {place}",
    "view": "softly focused wide photo of {place}, open space in the middle",
}
_MATERIALS = {
    "desk": ("oak", "marble", "laminate", "worn wooden", "steel", "linen-covered", "stone"),
    "wall": ("brick", "plastered", "tiled", "concrete", "painted", "wood-panelled"),
    "view": ("",),
}
_LIGHTS = ("soft daylight", "overcast light", "warm lamplight", "low sun", "cool fluorescent light")
# Seven settings and three subjects, so taking the next of each in turn comes to every pair.
SUBJECTS = list(itertools.islice(zip(itertools.cycle(_SETTINGS), itertools.cycle(_SUBJECTS)), 21))


class Prompt(NamedTuple):
    setting: str
    behind: str
    text: str


def prompt(number: int) -> Prompt:
    """The prompt of one picture of the pool."""
    setting, behind = SUBJECTS[number % len(SUBJECTS)]
    rng = stream("prompt", number)
    subject = _SUBJECTS[behind].format(material=rng.pick(_MATERIALS[behind]), place=_SETTINGS[setting])
    return Prompt(setting, behind, f"{subject}, {rng.pick(_LIGHTS)}, realistic, no text, no writing")
