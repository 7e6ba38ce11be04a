"""Engines that read images: `open_engine("tesseract").read(rgb, lang="de", unit="line").text`."""

from typing import Any

from ocrgen.core.errors import OcrgenError
from ocrgen.core.plugins import load_plugin
from ocrgen.models.engines.base import Engine, EngineSettings, Reading, Request, Unit

__all__ = ["Engine", "EngineSettings", "Reading", "Request", "Unit", "open_engine"]

_BUILT_IN = {
    "tesseract": "tesseract:Tesseract",
    "rapidocr": "rapid:Rapid",
    "hf": "vlm:LocalModel",
    "openai": "served:ServedModel",
}


def open_engine(name: str, **options: Any) -> Engine:
    """`tesseract[:LANGS]`, `rapidocr`, `hf:MODEL`, `openai:MODEL` or `module:Class`.

    `options` are the fields of `EngineSettings`.
    """
    settings = EngineSettings(**options)
    family, _, model = name.partition(":")
    if family in ("hf", "openai") and not model:
        raise OcrgenError(f"the engine {family} needs a model; write {family}:MODEL")
    for option, owner in (("adapter", "hf"), ("precision", "hf"), ("url", "openai")):
        if getattr(settings, option) and family != owner:
            raise OcrgenError(f"--{option} goes with the engine {owner}:MODEL only")
    if settings.max_side and family in ("tesseract", "rapidocr"):
        raise OcrgenError(f"--max-side does not apply to {family}; to shrink its images, give --sizes")
    if family in _BUILT_IN:
        return load_plugin("engine", f"{__name__}.{_BUILT_IN[family]}", {})(model, settings)
    found = load_plugin("engine", name, _BUILT_IN)
    if not (isinstance(found, type) and issubclass(found, Engine)):
        raise OcrgenError(f"{name} is not an engine; derive it from {__name__}.Engine")
    return found("", settings)
