"""Reading the user's pictures, however they were saved."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from ocrgen.core.errors import OcrgenError

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".gif")
MAX_PIXELS = 150_000_000


def read_picture(path: Path, longest_side: int | None = None) -> np.ndarray:
    """The picture upright, in 8-bit RGB on white, and no larger than `longest_side`."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if longest_side:
                opened.draft(None, (longest_side, longest_side))
            picture = _eight_bit(opened)
            if longest_side:
                picture.thumbnail((longest_side, longest_side))
            picture = ImageOps.exif_transpose(picture)
            if picture.has_transparency_data:
                picture = Image.alpha_composite(
                    Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")
                )
            return np.asarray(picture.convert("RGB"))
    except Image.DecompressionBombError:
        raise OcrgenError(
            f"{path} is over the limit of {MAX_PIXELS // 10**6} megapixels; scale it down"
        ) from None
    except (OSError, ValueError, SyntaxError) as error:
        raise OcrgenError(
            f"{path} is not a readable picture ({error}); save it again as JPEG or PNG"
        ) from None


def _eight_bit(picture: Image.Image) -> Image.Image:
    """Pillow would clip deep grey levels instead of scaling them, and would not smooth a palette."""
    if picture.mode.startswith("I"):
        return picture.convert("I").point(lambda level: level / 257).convert("L")
    return picture.convert("RGBA") if picture.mode in ("P", "1") else picture
