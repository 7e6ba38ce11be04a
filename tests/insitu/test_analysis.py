import json

import cv2
import numpy as np
import pytest
from insitu_photos import NAVY, SIZE, analyse, ground, photo

from ocrgen.core.errors import OcrgenError
from ocrgen.insitu.boxes import UserBoxes
from ocrgen.insitu.finding import TextBox, is_wording
from ocrgen.insitu.strokes import widened
from ocrgen.scene.model import Paint, TextShadow
from ocrgen.typeset.library import FontRequest

OPEN = [("OPEN LATE", 40, 60, 60)]
SHADOWED = Paint((250, 250, 250), shadow=TextShadow(0.06, 0.06, 0.02, 0.8, (0, 0, 0)))
OUTLINED = Paint((255, 255, 255), outline=0.05, outline_colour=(150, 0, 0))


@pytest.mark.parametrize("paint", [NAVY, SHADOWED, OUTLINED], ids=["plain", "shadow", "outline"])
def test_erasing_leaves_no_ghost_on_a_gradient(paint):
    image, lines, ink = photo(OPEN, paint)
    found = analyse(image, lines)
    mask = found.erased([0])
    assert np.abs(found.clean.astype(int) - ground()).max() <= 8
    assert (found.clean == image)[~mask].all()
    assert not mask[~widened(ink, 16)].any()


def test_erasing_keeps_the_grain():
    image, lines, ink = photo(OPEN, noise=5)
    grain = analyse(image, lines).clean.astype(float) - ground()
    assert 3 < grain[ink].std() < 7


def test_a_rule_under_the_text_stays_and_does_not_bleed():
    image, lines, ink = photo(OPEN)
    y = np.flatnonzero(ink.any(1))[-1] + 5
    image[y : y + 4] = 0
    clean = analyse(image, lines).clean
    assert not clean[y : y + 4].any()
    assert np.abs(clean.astype(int) - ground())[ink].max() <= 8


def test_a_loose_box_does_not_take_its_neighbours_letters():
    image, (small, large), _ = photo([("Service", 120, 30, 22), ("HELP", 50, 50, 110)])
    large.quad[:2, 1] = small.quad[0, 1]
    assert not analyse(image, [small, large]).erased([1])[photo([("Service", 120, 30, 22)])[2]].any()


@pytest.mark.parametrize(
    ("wish", "bold"),
    [
        (FontRequest("Arimo", 0, 400), False),
        (FontRequest("Roboto", 0, 800), True),
        (FontRequest("Noto Serif", 0, 700), True),
        (FontRequest("Roboto", 0, 400, italic=True), False),
    ],
)
def test_the_look_is_measured(wish, bold):
    (region,) = analyse(*photo([("Hidden Harbour", 20, 60, 48)], wish=wish)[:2]).regions
    look = region.look
    assert (look.weight > 550, look.slant > 0, look.capitals) == (bold, wish.italic, False)
    assert np.abs(np.subtract(look.colour, NAVY.colour)).max() <= 6
    assert region.em == pytest.approx(48, rel=0.1)


def test_outlines_and_blur_are_measured():
    image, lines, _ = photo([("OPEN", 40, 40, 100)], OUTLINED)
    look = analyse(image, lines).regions[0].look
    assert look.outline > 0
    assert look.outline_colour[1] < 60 < look.colour[1]
    image, lines, _ = photo(OPEN)
    sharp, soft = (analyse(one, lines).regions[0].look for one in (image, cv2.GaussianBlur(image, (0, 0), 2)))
    assert sharp.blur * 60 < 0.7 < soft.blur * 60 < 2.5


def test_the_plane_follows_perspective_that_the_box_does_not():
    image, _, ink = photo([("THE HIDDEN THEME", 20, 80, 42)])
    width, height = SIZE
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    matrix = cv2.getPerspectiveTransform(corners, corners + np.float32([[0, 0], [0, 35], [0, -35], [0, 0]]))
    seen = cv2.warpPerspective(image, matrix, SIZE, borderMode=cv2.BORDER_REPLICATE)
    x, y, w, h = cv2.boundingRect(cv2.warpPerspective(ink.astype(np.uint8), matrix, SIZE))
    box = np.float32([[x - 6, y - 6], [x + w + 6, y - 6], [x + w + 6, y + h + 6], [x - 6, y + h + 6]])
    a, b, c, d = analyse(seen, [TextBox(box, "THE HIDDEN THEME")]).regions[0].polygon
    assert 0.62 < np.hypot(*(b - c)) / np.hypot(*(a - d)) < 0.8


@pytest.mark.parametrize("text", ["VAT summary", "Item No", "SALE now on"])
@pytest.mark.parametrize("em", [18, 24, 32])
def test_capitals_at_one_end_are_not_perspective(text, em):
    a, b, c, d = analyse(*photo([(text, 20, 80, em)])[:2]).regions[0].polygon
    assert np.hypot(*(b - c)) == pytest.approx(np.hypot(*(a - d)), rel=0.02)


def test_a_dashed_rule_in_the_box_does_not_change_the_look():
    image, lines, ink = photo([("CASH ONLY", 40, 60, 40)])
    (plain,) = analyse(image, lines).regions
    y = np.flatnonzero(ink.any(1))[0] - 6
    image[y : y + 2, np.arange(SIZE[0]) % 16 < 12] = NAVY.colour
    (ruled,) = analyse(image, lines).regions
    assert (ruled.em, ruled.look.weight) == pytest.approx((plain.em, plain.look.weight), rel=0.03)


def test_a_sentence_is_one_block_and_a_table_is_not():
    texts = [("Please keep the", 20, 10, 24), ("gate closed", 20, 40, 24)]
    texts += [("Coffee", 20, 120, 24), ("2.50", 300, 120, 24), ("Milk", 20, 150, 24), ("1.20", 300, 150, 24)]
    image, lines, _ = photo(texts)
    regions = analyse(image, lines[::-1]).regions
    assert [one.text for one in regions] == ["Please keep the gate closed", "Coffee", "2.50", "Milk", "1.20"]
    assert regions[0].align == "start"
    for number, first in enumerate(regions):
        for second in regions[:number]:
            a, b = (room_of(one) for one in (first, second))
            assert cv2.intersectConvexConvex(a, b)[0] < 0.02 * cv2.contourArea(a)


def room_of(region):
    left, top, right, bottom = region.room
    corners = np.float32([[[left, top], [right, top], [right, bottom], [left, bottom]]])
    return cv2.perspectiveTransform(corners, np.array(region.plane))[0]


def test_numbers_and_codes_are_not_wording():
    assert not any(map(is_wording, ["12.50", "AB-1234", "www.shop.com", "a@b.org", "4 x 2", ""]))
    assert all(map(is_wording, ["Total 12.50", "TEL:031234", "出口"]))


QUAD = [[10, 20], [110, 20], [110, 50], [10, 50]]
FORMS = {
    "gt_shop.txt": "\ufeff10,20,110,20,110,50,10,50,Yes, please\r\n\r\n",
    "shop.txt": '10 20 110 50 "Yes, please"',
    "Label.txt": "images/Shop.JPG\t" + json.dumps([{"transcription": "Yes, please", "points": QUAD}]),
    "boxes.jsonl": json.dumps({"file": "a\\shop.png", "items": [{"quad": QUAD, "text": "Yes, please"}]}),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_boxes_gives_the_same(tmp_path, name):
    (tmp_path / name).write_text(FORMS[name], "utf-8", newline="")
    boxes = UserBoxes([tmp_path / name])
    (line,) = boxes.of(tmp_path / "shop.jpg")
    assert (line.quad.tolist(), line.text) == (QUAD, "Yes, please")
    assert boxes.of(tmp_path / "other.jpg") is None


@pytest.mark.parametrize("row", ["1,2,three", '{"file": "a.jpg"}', 'a.jpg\t[{"points": [[1, NaN], [2, 3]]}]'])
def test_a_bad_box_is_named_by_its_line(tmp_path, row):
    (tmp_path / "a.txt").write_text(f"\n{row}")
    with pytest.raises(OcrgenError, match=r"a\.txt, line 2"):
        UserBoxes([tmp_path / "a.txt"])
