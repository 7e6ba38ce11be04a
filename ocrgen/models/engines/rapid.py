"""RapidOCR as an engine. A crop goes straight to the recogniser."""

import numpy as np

from ocrgen.core.geometry import rectangle
from ocrgen.models.engines.base import Engine, EngineSettings, Reading, Request
from ocrgen.models.rapid import OcrSettings, RapidOcr

_LEAST_SCORE = 0.5  # RapidOCR's own default for what it has detected


class Rapid(Engine):
    def __init__(self, model: str, settings: EngineSettings) -> None:
        super().__init__(model, settings)
        self._ocr = RapidOcr(OcrSettings(recogniser=model, threads=settings.concurrency))
        self.concurrency = 1  # its threads are inside the models

    def answer(self, request: Request) -> Reading:
        image = request.image
        if request.unit != "page":
            whole = np.array(rectangle(0, 0, image.shape[1], image.shape[0]))
            return Reading(self._ocr.recognise(image, [whole]).texts[0].strip())
        quads = self._ocr.detect(image).quads
        texts, scores = self._ocr.recognise(image, quads)
        found = [
            (text.strip(), [*quad.min(0).tolist(), *quad.max(0).tolist()])
            for text, score, quad in zip(texts, scores, quads, strict=True)
            if text.strip() and score >= _LEAST_SCORE
        ]
        found = _row_by_row(found)
        return Reading("\n".join(text for text, _ in found), [box for _, box in found])


def _row_by_row(found: list[tuple[str, list[float]]]) -> list[tuple[str, list[float]]]:
    rows: list[list[tuple[str, list[float]]]] = []
    for item in sorted(found, key=lambda item: item[1][1] + item[1][3]):
        if not rows or (item[1][1] + item[1][3]) / 2 > rows[-1][0][1][3]:
            rows.append([])
        rows[-1].append(item)
    return [item for row in rows for item in sorted(row, key=lambda item: item[1][0])]
