"""Settings for real photos."""

from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from ocrgen.core.settings import ModelName, Names, Paths, Settings
from ocrgen.core.unicode.locales import canonical_tag
from ocrgen.models.rapid import OcrSettings

PHOTO_KIND = "photo"


class PhotoSettings(Settings):
    folders: Paths = Field((), description="Your photos: files, folders or globs.")
    boxes: Paths = Field(
        (), description="Your own boxes and text: ICDAR text files, PaddleOCR labels or JSON Lines."
    )
    text: Literal["fresh", "own"] = Field(
        "fresh", description="Draw new text, or each photo's own text translated."
    )
    source: str = Field("en", description="The language of the photos' own text.")
    content: Names = Field(
        ("shop_sign", "notice_sign", "direction_sign", "event_poster", "short_menu", "price_tag", "reminder"),
        min_length=1,
        description="The samplers of fresh text, by name or module:Class.",
    )
    max_pixels: int = Field(
        1_300_000, ge=4096, le=50_000_000, description="The recipe scales larger photos down to this area."
    )
    segmenter: ModelName = Field(
        "fast", description="What finds strokes: `fast`, `sam2`, or `sam2:MODEL` on the hub or in a folder."
    )
    eraser: ModelName = Field(
        "fast", description="`fast`, `lama`, or `lama:FILE` with an ONNX file or OWNER/MODEL/FILE."
    )
    looks: int = Field(2, ge=0, le=8, description="How often to look again for text that still shows.")
    ocr: OcrSettings = OcrSettings()

    @field_validator("source")
    @classmethod
    def _canonical(cls, tag: str) -> str:
        if not canonical_tag(tag):
            raise ValueError(f"unknown language '{tag}'; give a BCP 47 tag, such as en")
        return canonical_tag(tag)

    @field_validator("segmenter", "eraser")
    @classmethod
    def _known_method(cls, name: str, info: ValidationInfo) -> str:
        model = "sam2" if info.field_name == "segmenter" else "lama"
        if name not in ("fast", model) and not name.startswith(f"{model}:"):
            raise ValueError(f"unknown method '{name}'; choose from fast, {model}, {model}:MODEL")
        return name
