"""A kind of scene that no template describes, added as `docs/source.md` says."""

import numpy as np
from kit import record_words, share_inside

import ocrgen
from ocrgen.compose.registry import COMPOSERS
from ocrgen.core.geometry import rectangle
from ocrgen.scene.model import Block, Paint, Scene, Surface
from ocrgen.typeset.library import FontRequest
from ocrgen.typeset.paragraphs import shape_paragraph, text_pairs
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import ParagraphStyle, wrap


class BannerPlan:
    traits, setting = frozenset({"photo"}), "street"

    def __init__(self, fonts, phrase):
        self.fonts, self.phrase, self.facts = fonts, phrase, {}

    def scene(self, locale, target, like=None):
        pairs = text_pairs([self.phrase], locale, target)
        paragraph = shape_paragraph(pairs, locale.lang, FontRequest(), self.fonts)
        text = place(wrap(paragraph.shaped, ParagraphStyle(40), 560), 20, 20, 560, False)
        block = Block(text, Paint((250, 250, 250)), sentences=paragraph.sentences)
        surface = Surface((600, 160), (150, 20, 20), np.eye(3), [block], text_size=40)
        return Scene([surface], None, rectangle(0, 0, 600, 160), (0, 0, 0, 0), 40)


class BannerComposer:
    draws_crops, languages = False, ()

    def __init__(self, kind, resources):
        self.resources = resources

    def prepare(self, langs):
        pass

    def plan(self, spec, rng):
        return BannerPlan(self.resources.fonts, self.resources.writer(spec, rng).city())


def test_a_registered_composer_gives_labels_masks_and_twins(monkeypatch, tmp_path):
    monkeypatch.setitem(COMPOSERS, "banner", BannerComposer)
    recipe = {"kinds": "banner", "lang": "ar", "twin": True, "masks": True}
    ocrgen.generate(recipe, tmp_path / "out", 4, workers=1)
    for sample in ocrgen.load(tmp_path / "out"):
        record = sample.to_dict()
        assert (record["kind"], record["translation"]["text"]) == ("banner", sample.twin.text)
        assert share_inside(sample.mask, [word["polygon"] for word in record_words(record)]) > 0.99
