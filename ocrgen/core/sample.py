"""What the pipeline makes and the readers give back."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

import cv2
import numpy as np

if TYPE_CHECKING:
    from ocrgen.labels.record import Record


class Labels(Protocol):
    @property
    def text(self) -> str: ...

    def to_dict(self) -> "Record": ...


@dataclass(frozen=True)
class StoredLabels:
    """Labels that already are a record, as those read from a shard."""

    record: "Record"

    @property
    def text(self) -> str:
        return self.record["text"]

    def to_dict(self) -> "Record":
        return self.record


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    """One image with its labels. `text` is its transcript, and `to_dict()` gives its whole record."""

    image: np.ndarray  # RGB, height × width × 3
    labels: Labels
    mask: np.ndarray | None = None  # visible ink, 0 to 255
    clean: np.ndarray | None = None  # the same image with no text
    twin: "Sample | None" = None
    rejections: tuple[str, ...] = ()  # why each earlier attempt was thrown away
    jpeg: tuple[int, bytes] | None = None  # the quality and bytes of a file that decodes to just this image
    left_out: tuple[str, ...] = ()  # the sort of each thing in the user's Markdown that could not be drawn

    @property
    def text(self) -> str:
        return self.labels.text

    def to_dict(self) -> "Record":
        return self.labels.to_dict()

    def __repr__(self) -> str:
        return f"Sample(shape={self.image.shape}, text={self.text[:60]!r})"

    def _repr_png_(self) -> bytes:
        return cv2.imencode(".png", cv2.cvtColor(self.image, cv2.COLOR_RGB2BGR))[1].tobytes()
