"""DBNet and a text recogniser, through RapidOCR's ONNX models or the user's."""

import functools
import importlib.metadata
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from pydantic import Field

from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import sha256
from ocrgen.core.settings import ModelName, Settings
from ocrgen.core.unicode.segments import reading_order
from ocrgen.models import hub

_NAMED = "an ONNX file, a folder that holds one, or OWNER/MODEL/FILE on the hub; by default RapidOCR's."
_SMALLEST = 32  # pixels: DBNet's stride
_USUAL_SIDE = 736  # DBNet finds small text only in a picture enlarged to about this
_MAX_GROWTH = 4  # beyond this it takes single pixels for strokes


class OcrSettings(Settings):
    detector: ModelName = Field("", description=f"The text detector: {_NAMED}")
    recogniser: ModelName = Field("", description=f"The text recogniser: {_NAMED}")
    characters: ModelName = Field(
        "", description="The recogniser's character list, if its ONNX file has none."
    )
    longest_side: int = Field(2000, ge=64, le=8192, description="The detector sees no larger picture.")
    threads: int = Field(0, ge=0, description="CPU threads for each model; 0 uses every core.")


class Detections(NamedTuple):
    quads: np.ndarray  # n × 4 × 2 float32, clockwise from the top left, in the picture's pixels
    scores: np.ndarray


class Readings(NamedTuple):
    texts: list[str]
    scores: np.ndarray


class RapidOcr:
    """Each model is loaded on first use. Without the `insitu` extra, making one is an error.

    `low_threshold` is for when missing text costs more than finding some that is not there.
    """

    def __init__(self, settings: OcrSettings | None = None, low_threshold: bool = False) -> None:
        self.settings = settings = settings or OcrSettings()
        feature = "finding text in pictures"
        hub.need("onnxruntime", feature, "insitu")
        rapidocr = hub.need("rapidocr", feature, "insitu")
        named = {
            "Det.model_path": settings.detector and _onnx_file(settings.detector, "det"),
            "Rec.model_path": settings.recogniser and _onnx_file(settings.recogniser, "rec"),
            "Rec.rec_keys_path": settings.characters and hub.locate_file(settings.characters, "insitu"),
        }
        self._files = {key: Path(path) for key, path in named.items() if path}
        self._engine = rapidocr.RapidOCR(
            params={
                "Global.log_level": "critical",
                "Det.limit_type": "max",  # `detect` chooses the size
                "Det.limit_side_len": settings.longest_side,
                "EngineConfig.onnxruntime.intra_op_num_threads": settings.threads or -1,
                "EngineConfig.onnxruntime.inter_op_num_threads": 1,
                "EngineConfig.onnxruntime.use_cuda": True,  # it takes the CPU where there is none
                # Pictures differ in size, and the default would time every algorithm anew for each.
                "EngineConfig.onnxruntime.cuda_ep_cfg.cudnn_conv_algo_search": "HEURISTIC",
                **({"Det.thresh": 0.2, "Det.box_thresh": 0.3} if low_threshold else {}),
                **{key: str(path) for key, path in self._files.items()},
            }
        )

    @functools.cached_property
    def identity(self) -> hub.ModelIdentity:
        parts = [importlib.metadata.version("rapidocr"), str(self.settings.longest_side)]
        licences = {"RapidOCR's PP-OCR models": "apache-2.0"}
        licences |= {path.name: hub.UNSTATED for path in self._files.values()}
        return hub.ModelIdentity("+".join([*parts, *map(sha256, self._files.values())]), licences)

    def detect(self, rgb: np.ndarray) -> Detections:
        """The lines of text in a picture, in no particular order."""
        size = np.array(rgb.shape[1::-1])
        scale = min(max(1, _USUAL_SIDE / size.min()), _MAX_GROWTH, self.settings.longest_side / size.max())
        seen = np.maximum(_SMALLEST, (size * scale / _SMALLEST).round().astype(int) * _SMALLEST)
        smoothing = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
        bgr = cv2.cvtColor(cv2.resize(rgb, seen.tolist(), interpolation=smoothing), cv2.COLOR_RGB2BGR)
        detector = self._detector
        # Calling the detector whole would sort the boxes and leave their scores behind.
        chances = detector.session(detector.get_preprocess()(bgr))
        quads, scores = detector.postprocess_op(chances, bgr.shape[:2])
        placed = np.reshape(quads, (-1, 4, 2)) * size / seen
        return Detections(placed.astype(np.float32), np.array(scores, np.float32))

    def recognise(self, rgb: np.ndarray, quads: Iterable[np.ndarray]) -> Readings:
        """The text in each quad, in reading order. A quad much taller than wide is read as a column."""
        from rapidocr.ch_ppocr_rec import TextRecInput
        from rapidocr.utils.process_img import get_rotate_crop_image

        bgr = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
        corners = [np.array(quad, np.float32).reshape(4, 2) for quad in quads]
        texts, scores = [""] * len(corners), np.zeros(len(corners), np.float32)
        roomy = [n for n, quad in enumerate(corners) if np.hypot(*(quad - np.roll(quad, 1, 0)).T).min() >= 2]
        if roomy:
            read = self._recogniser(TextRecInput([get_rotate_crop_image(bgr, corners[n]) for n in roomy]))
            for n, text, score in zip(roomy, read.txts, read.scores, strict=True):
                texts[n], scores[n] = reading_order(text), score
        return Readings(texts, scores)

    @functools.cached_property
    def _detector(self) -> Any:
        with hub.loading(self.settings.detector or "DBNet", "name a DBNet model in ONNX format"):
            return self._engine._load_det_model()

    @functools.cached_property
    def _recogniser(self) -> Any:
        with hub.loading(self.settings.recogniser or "PP-OCR", "name a PP-OCR recogniser in ONNX format"):
            return self._engine._load_rec_model()


def _onnx_file(name: str, role: str) -> Path:
    folder = Path(os.path.expanduser(name))
    if not folder.is_dir():
        return hub.locate_file(name, "insitu")
    files = sorted(folder.rglob("*.onnx"))
    fitting = [file for file in files if role in file.relative_to(folder).as_posix().lower()] or files
    if len(fitting) != 1:
        raise OcrgenError(f"{folder} holds {len(fitting)} ONNX models that could be meant; name the file")
    return fitting[0]
