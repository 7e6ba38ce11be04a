"""Any photometric Albumentations transform, as a degradation."""

import os
import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.pixels import grain_field
from ocrgen.core.seeds import Rng
from ocrgen.degrade.base import Effect, Frame

# These count as photometric there, but would write text or other pictures into ours.
_UNLABELLED = frozenset({"TextImage", "TemplateTransform", "ImageOnlyTransform"})


def albumentation(name: str, arguments: dict[str, Any]) -> type[Effect]:
    os.environ["NO_ALBUMENTATIONS_UPDATE"] = "1"  # or importing it calls the network
    import albumentations

    classes = {key: value for key, value in vars(albumentations).items() if isinstance(value, type)}
    photometric = {
        key
        for key, value in classes.items()
        if issubclass(value, albumentations.ImageOnlyTransform) and key not in _UNLABELLED
    }
    if name not in classes:
        raise unknown("Albumentations transform", name, photometric)
    if name not in photometric:
        raise OcrgenError(
            f"the transform {name} would move or add text behind the labels' back; use a photometric one"
        )

    @dataclass(frozen=True)
    class Albumentation(Effect):
        seed: int

        @classmethod
        def sample(cls, rng: Rng, strength: float) -> Self:
            return cls(rng.getrandbits(31))

        def apply(self, frame: Frame) -> None:
            frame.pixels = np.ascontiguousarray(self.run(frame.pixels))

        def run(self, image: np.ndarray) -> np.ndarray:
            transform = classes[name](**arguments, p=1)
            transform.set_random_seed(self.seed)
            return np.asarray(transform(image=image)["image"])

    trial = grain_field(3)[:64, :96].copy()
    try:
        with warnings.catch_warnings(
            action="error", category=UserWarning
        ):  # it only warns of a wrong argument
            result = Albumentation(0).run(trial)
    except (ValueError, TypeError, KeyError, UserWarning) as error:
        raise OcrgenError(
            f"the transform {name} refuses its arguments: {' '.join(str(error).split())[:300]}"
        ) from None
    if (result.shape, result.dtype) != (trial.shape, trial.dtype):
        raise OcrgenError(f"the transform {name} does not give an 8-bit RGB picture; use another")
    return Albumentation
