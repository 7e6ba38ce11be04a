import cv2
import numpy as np
import pytest
import zxingcpp

from ocrgen.core.barcodes import find_codes, scanned


def on_paper(marks, angle):
    page = np.full((500, 500), 235, np.uint8)
    page[200 : 200 + len(marks), 100 : 100 + marks.shape[1]][marks] = 30
    turned = cv2.warpAffine(page, cv2.getRotationMatrix2D((250, 250), angle, 1), (500, 500), borderValue=235)
    return cv2.cvtColor(turned, cv2.COLOR_GRAY2RGB)


def broken(kind):
    rng = np.random.default_rng(0)
    if kind == "bars":
        return np.tile(np.repeat(np.arange(61) % 2 == 0, 2 * rng.integers(1, 4, 61)), (60, 1))
    code = zxingcpp.create_barcode("12345678", zxingcpp.BarcodeFormat.QRCode)
    modules = np.array(zxingcpp.write_barcode_to_image(code, scale=1, add_quiet_zones=False)) == 0
    modules[9:, 9:] = rng.random(modules[9:, 9:].shape) < 0.5
    return np.kron(modules, np.ones((5, 5), bool))


@pytest.mark.parametrize("angle", [0, 25, 90])
@pytest.mark.parametrize("kind", ["bars", "square"])
def test_a_code_that_does_not_scan_is_found_whole(kind, angle):
    image = on_paper(broken(kind), angle)
    assert not scanned(image)
    for quad in find_codes(image):
        cv2.fillConvexPoly(image, quad.round().astype(np.int32), (235,) * 3)
    assert image.min() > 200


def test_a_fence_and_a_line_of_text_are_not_codes():
    image = on_paper(np.tile(np.arange(300) % 10 < 4, (80, 1)), 0)
    cv2.putText(image, "Illuminating hill millinery", (20, 60), cv2.FONT_HERSHEY_SIMPLEX, 1, (0, 0, 0), 2)
    assert not find_codes(image)
