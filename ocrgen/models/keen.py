"""DBNet with lower thresholds, for when missing text costs more than finding some that is not there."""

import functools
from typing import Any

from ocrgen.models.rapid import RapidOcr


class KeenDetector(RapidOcr):
    @functools.cached_property
    def _detector(self) -> Any:
        detector = super()._detector
        detector.postprocess_op.thresh, detector.postprocess_op.box_thresh = 0.2, 0.3
        return detector
