"""LaMa's ONNX export, run on crops at the picture's full resolution."""

import functools
import itertools
from pathlib import Path
from typing import Any

import numpy as np

from ocrgen.core.files import sha256
from ocrgen.models import hub

DEFAULT = "Carve/LaMa-ONNX/lama_fp32.onnx"
_USUAL_SIDE = 512
_PROVIDERS = "CUDAExecutionProvider", "CPUExecutionProvider"  # ONNX Runtime takes the first that works
_REMEDY = "name a LaMa export that takes `image` and `mask`"


class Lama:
    def __init__(self, name: str, threads: int = 0) -> None:
        self._name, self._threads = name or DEFAULT, threads

    @functools.cached_property
    def _file(self) -> Path:
        return hub.locate_file(self._name, "insitu")

    @functools.cached_property
    def identity(self) -> hub.ModelIdentity:
        self._session.get_inputs()  # a file that is no such model is refused before any work
        licence = "apache-2.0" if self._name == DEFAULT else hub.UNSTATED
        return hub.ModelIdentity(sha256(self._file), {self._file.name: licence})

    @functools.cached_property
    def _session(self) -> Any:
        runtime = hub.need("onnxruntime", "photos.eraser=lama", "insitu")
        options = runtime.SessionOptions()
        options.intra_op_num_threads = self._threads
        with hub.loading(self._name, _REMEDY):
            providers = [name for name in _PROVIDERS if name in runtime.get_available_providers()]
            session = runtime.InferenceSession(str(self._file), options, providers=providers)
            if sorted(one.name for one in session.get_inputs()) != ["image", "mask"]:
                raise ValueError("it has other inputs")
        return session

    def erase(self, rgb: np.ndarray, hole: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        """The picture with the `wanted` part of the hole filled. Each crop fills its middle only."""
        declared = self._session.get_inputs()[0].shape[2:]
        tall, wide = (side if isinstance(side, int) else _USUAL_SIDE for side in declared)
        (dy, dx), (height, width) = (tall // 8, wide // 8), hole.shape
        edges = (dy, tall), (dx, wide)
        picture, unknown = np.pad(rgb, (*edges, (0, 0)), "symmetric"), np.pad(hole, edges, "symmetric")
        todo = np.pad(wanted, edges)
        for y, x in itertools.product(range(0, height, tall - 2 * dy), range(0, width, wide - 2 * dx)):
            crop, middle = np.s_[y : y + tall, x : x + wide], np.s_[dy:-dy, dx:-dx]
            if (own := todo[crop][middle]).any():
                image = (picture[crop] * ~unknown[crop][..., None]).transpose(2, 0, 1)[None] / np.float32(255)
                mask = unknown[crop][None, None].astype(np.float32)
                picture[crop][middle][own] = self._filled(image, mask)[middle][own]
                unknown[crop][middle][own] = False
        return picture[dy : dy + height, dx : dx + width]

    def _filled(self, image: np.ndarray, mask: np.ndarray) -> np.ndarray:
        with hub.explained(f"{self._name} failed", _REMEDY):
            filled = self._session.run(None, {"image": image, "mask": mask})[0][0].transpose(1, 2, 0)
        # Carve's export answers in grey levels. Others keep to the input's range of 0 to 1.
        gain = 255 if filled.max() < 2 < 255 * image.max() / 4 else 1
        return (gain * filled).round().clip(0, 255)
