import numpy as np
import pytest
from insitu_photos import photo
from PIL import Image

from ocrgen.core.cache import Cache
from ocrgen.typeset.library import FontLibrary, FontSettings


@pytest.fixture(scope="session")
def library():
    return FontLibrary.open(FontSettings(), Cache.at())


@pytest.fixture
def shop(tmp_path):
    """A photo with a heading and a price, and a file of their boxes."""
    image, lines, _ = photo([("OPEN TODAY", 40, 30, 44), ("12.50", 60, 130, 30)])
    Image.fromarray(image).save(tmp_path / "shop.png")
    rows = (",".join([*map(str, np.ravel(line.quad)), line.text]) for line in lines)
    (tmp_path / "gt_shop.txt").write_text("\n".join(rows))
    (tmp_path / "glossary.tsv").write_text("en\tes\tja\nOpen today\tAbierto hoy\t本日営業\n", "utf-8")
    return tmp_path
