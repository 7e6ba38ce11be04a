"""Reading the user's pictures, however they were saved."""

import contextlib
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps

from ocrgen.core.errors import OcrgenError

_READ = (".jpg", ".jpeg", ".jpe", ".jfif", ".jp2", ".png", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".gif")
_NETPBM = (".pbm", ".pgm", ".ppm", ".pnm")
# Pillow has no decoder for these. They are looked for so that they are named, and not passed over in silence.
UNSUPPORTED = (".heic", ".heif", ".hif", ".jxl")
SUFFIXES = (*_READ, *_NETPBM, *UNSUPPORTED)
MAX_PIXELS = 150_000_000


def read_picture(path: Path, longest_side: int | None = None) -> np.ndarray:
    """The picture upright, in 8-bit RGB on white, and no larger than `longest_side`."""
    with _opened(path) as opened:
        if longest_side:
            opened.draft(None, (longest_side, longest_side))
        picture = _eight_bit(opened)
        if longest_side:
            picture.thumbnail((longest_side, longest_side))
        picture = ImageOps.exif_transpose(picture)
        if picture.has_transparency_data:
            picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
        return np.asarray(picture.convert("RGB"))


def upright_size(path: Path) -> tuple[int, int]:
    """The width and height of the picture as it is shown."""
    with _opened(path) as opened:
        turned = opened.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        return (opened.height, opened.width) if turned else opened.size


def read_opacity(path: Path) -> np.ndarray | None:
    """The upright picture's opacity from 0 to 255, or None if it is opaque throughout."""
    with _opened(path) as opened:
        if not opened.has_transparency_data:
            return None
        opacity = np.asarray(ImageOps.exif_transpose(opened).convert("RGBA").getchannel("A"))
        return None if opacity.min() == 255 else opacity


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            yield opened
    except Image.DecompressionBombError:
        raise OcrgenError(
            f"{path} is over the limit of {MAX_PIXELS // 10**6} megapixels; scale it down"
        ) from None
    except (OSError, ValueError, SyntaxError) as error:
        suffix = path.suffix.lower()
        cause = f"{suffix[1:].upper()} is not supported" if suffix in UNSUPPORTED else error
        raise OcrgenError(
            f"{path} is not a readable picture ({cause}); save it again as JPEG or PNG"
        ) from None


def _eight_bit(picture: Image.Image) -> Image.Image:
    """Pillow would clip deep grey levels instead of scaling them, and would not smooth a palette."""
    if picture.mode.startswith("I;16"):
        return picture.convert("I").point(lambda level: level / 257).convert("L")
    if picture.mode in ("I", "F"):  # the file does not say which level is white
        levels = np.nan_to_num(np.asarray(picture, np.float32), posinf=0).clip(0)
        peak = float(levels.max())
        white = next((usual for usual in (1, 255, 65535) if usual / 16 < peak <= usual), peak or 1)
        return Image.fromarray((levels * (255 / white)).round().astype(np.uint8))
    return picture.convert("RGBA") if picture.mode in ("P", "1") else picture
