"""Synthetic multilingual OCR training data, with labels that the pixels support."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ocrgen.core.errors import OcrgenError
    from ocrgen.core.sample import Sample
    from ocrgen.pipeline.dataset import Dataset
    from ocrgen.run.generation import generate
    from ocrgen.shards.loading import load

__version__ = "0.3.0"
__all__ = ["Dataset", "OcrgenError", "Sample", "generate", "load"]

# Imported on first use, so that `ocrgen --help` and a training job pay only for what they need.
_HOMES = {
    "Dataset": "pipeline.dataset",
    "OcrgenError": "core.errors",
    "Sample": "core.sample",
    "generate": "run.generation",
    "load": "shards.loading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ocrgen' has no attribute '{name}'")
    return getattr(importlib.import_module(f"ocrgen.{_HOMES[name]}"), name)
