import re
import sys

import cv2
import numpy as np
import pytest
from kit import record_words, share_inside

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.materials.rectangles import largest_rectangle
from ocrgen.materials.surveys import Survey
from ocrgen.materials.walls import find_walls
from ocrgen.models import hub, people
from ocrgen.pipeline.prepare import prepare

SIZE = 1280, 960
SMALL = {"streets.megapixels": 0.4}
NOBODY = np.zeros((0, 4))
# A house front, 3 wide and 2 high, as a camera sees it from the left.
CAMERA = np.array([[1152, 0, 640], [0, 1152, 480], [0, 0, 1]])
SLANT = CAMERA @ np.array([[np.cos(0.5), 0, -1.2], [0, 1, -1], [np.sin(0.5), 0, 2.2]])
PANELS = [(-0.05, 0.12, 1.7, 1.15), (1.85, 0.12, 3, 0.55), (1.85, 0.7, 3, 1.15), (-0.05, 1.3, 3, 1.8)]


def seen(left, top, right, bottom):
    corners = np.array([[[left, top], [right, top], [right, bottom], [left, bottom]]], float)
    return cv2.perspectiveTransform(corners, SLANT)[0]


def house():
    """The picture, and the number of the panel at each pixel."""
    image = np.random.default_rng(0).integers(0, 120, (SIZE[1] // 8, SIZE[0] // 8, 3), np.uint8)
    image, panels = cv2.resize(image, SIZE), np.zeros(SIZE[::-1], np.uint8)
    for number, panel in enumerate(PANELS, 1):
        cv2.fillPoly(image, [seen(*panel).astype(np.int32)], (215, 200, 150 + 10 * number), cv2.LINE_AA)
        cv2.fillPoly(panels, [seen(*panel).astype(np.int32)], number)
    return image, panels


def meadow():
    """Sky over grass."""
    image = cv2.resize(np.random.default_rng(1).integers(20, 140, (160, 320, 3), np.uint8), (640, 480))
    image[:200] = np.linspace((120, 160, 230), (200, 215, 235), 200)[:, None]
    return image


def under(polygon, labels):
    mask = cv2.fillPoly(np.zeros_like(labels), [np.round(polygon).astype(np.int32)], 1)
    return set(labels[mask > 0].tolist())


def dataset_on(folder, recipe="signs", check=False, set=None, **pictures):
    for name, image in pictures.items():
        cv2.imwrite(str(folder / f"{name}.png"), image[..., ::-1])
    backgrounds = {"folders": folder, "check": check}
    return ocrgen.Dataset(recipe, lang="en", degrade="none", backgrounds=backgrounds, set=set or {})


def scenes(dataset, count):
    """Those that are set in a picture."""
    found = (dataset[index].labels.scene for index in range(count))
    return [scene for scene in found if scene.backdrop.look]


def test_the_largest_rectangle_is_the_one_that_trying_all_finds():
    rng = np.random.default_rng(0)
    for _ in range(30):
        free = rng.random((6, 7)) < 0.75
        spans = [[(a, b) for b in range(side + 1) for a in range(b)] for side in free.shape]
        best = max(free[a:b, c:d].size for a, b in spans[0] for c, d in spans[1] if free[a:b, c:d].all())
        left, top, right, bottom = largest_rectangle(free)
        assert free[top:bottom, left:right].all() and free[top:bottom, left:right].size == best


def test_walls_cross_no_edge_and_have_the_buildings_perspective():
    image, panels = house()
    walls = find_walls(image, NOBODY)
    touched = [under(wall.corners, panels) for wall in walls]
    assert all(len(one) == 1 for one in touched) and {1, 2, 3} <= set().union(*touched) <= {1, 2, 3, 4}
    for wall in walls[:3]:
        a, b, c, d = cv2.perspectiveTransform(wall.corners[None], np.linalg.inv(SLANT))[0]
        assert max(abs(a[1] - b[1]), abs(c[1] - d[1]), abs(a[0] - d[0]), abs(b[0] - c[0])) < 0.03
        assert (b[0] - a[0]) / (d[1] - a[1]) == pytest.approx(wall.size[0] / wall.size[1], rel=0.15)


def test_walls_and_views_keep_clear_of_people():
    image, _ = house()
    person, box = np.zeros(SIZE[::-1], np.uint8), np.array([[250.0, 200, 380, 900]])
    person[200:900, 250:380] = 1
    assert any(under(wall.corners, person) != {0} for wall in find_walls(image, NOBODY))
    survey = Survey.of(image, lambda _: box, None)
    assert survey.walls and all(under(wall.corners, person) == {0} for wall in survey.walls)
    assert survey.clear[0] >= 380
    assert Survey.of(image, lambda _: np.array([[100.0, 50, 1200, 900]]), None).clear is None


def test_a_segmenter_parts_what_no_edge_does():
    image, _ = house()
    left = np.zeros((480, 640), np.uint8)
    left[:, :160] = 255

    def crossing(walls):
        return [wall for wall in walls if wall.corners[:, 0].min() < 316 and wall.corners[:, 0].max() > 324]

    assert crossing(find_walls(image, NOBODY))
    assert not crossing(find_walls(image, NOBODY, lambda _, quads: [[left]] * len(quads)))


def test_the_sky_is_no_wall_and_plaster_is_all_wall():
    assert not Survey.of(meadow(), None, None).walls
    plaster = np.random.default_rng(0).integers(180, 190, (400, 400, 3), np.uint8)
    assert Survey.of(plaster, None, None).material


def test_blur_grain_and_colour_are_measured():
    image, _ = house()
    noise = np.random.default_rng(0).normal(0, 4, (*image.shape[:2], 1))
    sharp, soft = (Survey.of(one, None, None) for one in (image, cv2.GaussianBlur(image, (0, 0), 2)))
    assert sharp.blur < 0.8 and soft.blur == pytest.approx(2, abs=0.5)
    grainy = Survey.of((image[..., :1] / 2 + noise + 20).astype(np.uint8).repeat(3, 2), None, None)
    assert sharp.grain < 1 and grainy.grain == pytest.approx(4, abs=0.7)
    assert grainy.saturation < 0.01 < sharp.saturation and max(grainy.white) < 170 < max(sharp.white)


def test_signs_lie_within_one_wall_of_a_photo(tmp_path):
    image, panels = house()
    placed = [one for one in scenes(dataset_on(tmp_path, house=image), 8) if one.backdrop.kind == "photo"]
    assert len(placed) >= 2
    for scene in placed:
        assert under(np.reshape(scene.focus, (4, 2)) / scene.backdrop.placement[0, 0], panels) in (
            {1},
            {2},
            {3},
        )


def test_a_streets_ink_lies_on_a_photos_walls_and_in_its_polygons(tmp_path):
    image, panels = house()
    dataset = dataset_on(tmp_path, "streets", set=SMALL | {"masks": True}, house=image)
    for sample in map(dataset.__getitem__, range(4)):
        scene, polygons = sample.labels.scene, [one["polygon"] for one in record_words(sample.to_dict())]
        assert share_inside(sample.mask, polygons) > 0.99
        to_photo = np.linalg.inv(scene.backdrop.placement)
        for polygon in polygons:
            touched = under(cv2.perspectiveTransform(np.array([polygon], float), to_photo)[0], panels)
            assert touched in ({1}, {2}, {3}, {4})


@pytest.mark.parametrize(
    "picture", [meadow(), np.full((300, 300, 3), 190, np.uint8)], ids=["view", "material"]
)
def test_streets_on_posts_and_on_materials_have_exact_labels_and_twins(tmp_path, picture):
    options = SMALL | {"masks": True, "twin": True, "to": "de"}
    dataset = dataset_on(tmp_path, "streets", set=options, picture=picture)
    for sample in map(dataset.__getitem__, range(3)):
        assert sample.labels.scene.backdrop.look
        polygons = [one["polygon"] for one in record_words(sample.to_dict())]
        assert share_inside(sample.mask, polygons) > 0.99
        changed = np.any(sample.image != sample.twin.image, axis=2)
        assert 0 < changed.mean() < 0.3


def test_signs_in_a_dim_grey_photo_are_dim_and_grey(tmp_path):
    dataset = dataset_on(tmp_path, dusk=(meadow()[..., 1:2] // 2).repeat(3, 2))
    samples = [one for one in map(dataset.__getitem__, range(5)) if one.labels.scene.backdrop.look]
    assert samples
    for sample in samples:
        assert sample.text and sample.image.max() < 160
        assert np.percentile(np.ptp(sample.image, axis=2), 99) <= 3


def test_a_photo_without_walls_is_counted_and_surveyed_once(tmp_path, monkeypatch):
    dataset, notes = dataset_on(tmp_path, meadow=meadow(), house=house()[0]), []
    assert prepare(dataset, 1, notes.append).passed_over["backgrounds"] == {"without_walls": 1}
    assert any("show no wall" in note and note.endswith("meadow.png") for note in notes)
    monkeypatch.delattr(Survey, "of")
    assert np.array_equal(dataset_on(tmp_path)[0].image, dataset[0].image)


def test_sam_2_names_its_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    dataset = dataset_on(tmp_path, set={"backgrounds.segmenter": "sam2:unseen/model"}, meadow=meadow())
    with pytest.raises(OcrgenError, match="backgrounds.segmenter=sam2.*'sam2' extra"):
        prepare(dataset, 1, print)


@pytest.mark.slow
def test_detr_in_numpy_gives_what_transformers_gives(tmp_path):
    import torch
    import transformers
    from safetensors.numpy import load_file

    torch.manual_seed(0)
    resnet = transformers.ResNetConfig(
        embedding_size=8, hidden_sizes=[16, 24, 32, 40], depths=[2, 1, 1, 2], out_features=["stage4"]
    )
    sizes = {"d_model": 32, "encoder_layers": 2, "decoder_layers": 2, "num_queries": 5, "init_std": 0.2}
    theirs = transformers.DetrForObjectDetection(transformers.DetrConfig(backbone_config=resnet, **sizes))
    theirs.eval().save_pretrained(tmp_path)
    weights = {as_published(name): one for name, one in load_file(tmp_path / "model.safetensors").items()}
    image = hub.standardised(cv2.resize(house()[0], (192, 128)))
    scores, boxes = people.Detr(weights)(image)
    with torch.inference_mode():
        found = theirs(torch.from_numpy(image.transpose(2, 0, 1)[None]).float())
    assert np.ptp(boxes, axis=0).max() > 0.001
    assert np.allclose(scores, found.logits[0].softmax(-1).numpy(), atol=1e-4)
    assert np.allclose(boxes, found.pred_boxes[0].numpy(), atol=1e-4)


def as_published(name):
    """The published weights name the ResNet's parts as timm does."""
    name = re.sub(r"encoder\.stages\.(\d)\.layers", lambda found: f"layer{int(found[1]) + 1}", name)
    for number, (part, short) in enumerate((("convolution", "conv"), ("normalization", "bn"))):
        name = name.replace(f"embedder.embedder.{part}", f"{short}1")
        name = name.replace(f"shortcut.{part}", f"downsample.{number}")
        for layer in range(3):
            name = name.replace(f"layer.{layer}.{part}", f"{short}{layer + 1}")
    return name
