"""The `document` kind: planning a page, and building it in a language."""

import dataclasses
import functools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ocrgen.compose.base import Resources, SampleSpec
from ocrgen.compose.documents import layouts, markdown
from ocrgen.compose.documents.context import Context, Sheet, Texts, TooWide
from ocrgen.compose.documents.design import Design, Layout, draw_design
from ocrgen.compose.documents.flow import Flow, Story
from ocrgen.compose.documents.themes import GENRES
from ocrgen.compose.staging import STAGINGS, STOCKS, stage
from ocrgen.core import pixels
from ocrgen.core.errors import NoRoom, OcrgenError, Rejected
from ocrgen.core.geometry import rectangle
from ocrgen.core.language_data import alphabet_of
from ocrgen.core.languages import language
from ocrgen.core.seeds import Rng, Weighted, stream
from ocrgen.core.unicode.segments import starts_right_to_left
from ocrgen.labels.geometry import script_detail
from ocrgen.scene.model import PAGE_FURNITURE, Figure, Scene, Surface
from ocrgen.text.content import Locale
from ocrgen.text.documents.author import Author
from ocrgen.text.documents.model import Code, Tabular
from ocrgen.text.documents.pages import Page, texts_of
from ocrgen.text.phrasebook import book_of

_STAGINGS = {"digital": "capture", "scan": "scanner", "photo": "desk"}
_LEAST_EMS = {"digital": 13, "scan": 14.5, "photo": 18}  # of Latin running text, in pixels
_PAPERS = {
    "recycled": ((238, 234, 224), (243, 238, 224)),
    "": ((255, 255, 255), (252, 251, 247), (248, 248, 246)),
}
_LETTER_SCANS = 5  # office paper is met as a scan so many times as often as other pages
_MOST_BLANK_PAGES = 100  # in a row, that are passed over
_SLIDE_ROOM = 900  # letters, up to which a document of Markdown may be a slide


class DocumentComposer:
    """Pages of the user's Markdown, one after another, or else of the built-in author."""

    draws_crops: ClassVar[bool] = False

    def __init__(self, kind: str, resources: Resources) -> None:
        self._resources = resources
        captures = resources.recipe.pages.captures
        of_letters = {
            name: weight * (_LETTER_SCANS if name == "scan" else 1) for name, weight in captures.items()
        }
        self._captures = Weighted(captures), Weighted(of_letters)

    def prepare(self, langs: Sequence[str]) -> None:
        """There is nothing slow to do."""

    def plan(self, spec: SampleSpec, rng: Rng) -> "DocumentPlan":
        resources, lang, corpus = self._resources, spec.locale.lang, self._resources.corpus
        if not (corpus and (count := corpus.page_count(lang))):
            if corpus is None and not resources.fonts.for_language(lang):  # or only its numbers would be set
                raise Rejected("no font", f"no font draws '{lang}'; add one with --fonts")
            unfit = frozenset() if corpus is None and book_of(lang) else layouts.NEED_WORDING
            return self._plan(spec, None, alphabet_of(lang), unfit, rng, rng)
        left_out: list[str] = []
        for index in range(spec.index, spec.index + min(count, _MOST_BLANK_PAGES)):
            page = markdown.drawable(corpus.page(lang, index), resources.fonts, left_out)
            letters = "".join(text.text for node in page.nodes for text in texts_of(node))
            look = stream(resources.seed, resources.recipe.split, page.document, index // count, "design")
            unfit = frozenset({"slide"} if page.room > _SLIDE_ROOM else {"newspaper", "paper", "magazine"})
            plan = self._plan(spec, page, letters, unfit, look, rng)
            plan.left_out += left_out
            if plan.shows_text():
                return plan
            left_out = [*plan.left_out, "pages with no text"]
        causes = ", ".join(f"{name} {times:,}" for name, times in Counter(left_out).items())
        raise OcrgenError(f"your Markdown has nothing that can be drawn ({causes}); give it some text")

    def _plan(
        self, spec: SampleSpec, page: Page | None, letters: str, unfit: frozenset[str], look: Rng, rng: Rng
    ) -> "DocumentPlan":
        """`look` is the same for all the pages of a document. The `unfit` genres are the last resort."""
        resources, lang = self._resources, spec.locale.lang
        settings = resources.recipe.pages
        genres = {name: weight for name, weight in settings.genres.items() if weight}
        name = Weighted(
            {name: genres[name] for name in genres if name not in unfit} or (genres if page else {"book": 1})
        ).draw(look)
        capture = self._captures[name == "letter"].draw(rng)
        design = draw_design(settings, name, lang, script_detail(letters), _LEAST_EMS[capture], look)
        if page:  # the user's text keeps its letter case
            looks = {name: one._replace(case="none") for name, one in design.theme.styles.items()}
            vertical = design.vertical and not any(isinstance(node, Code | Tabular) for node in page.nodes)
            design = design._replace(theme=design.theme._replace(styles=looks), vertical=vertical)
        stock = rng.pick(GENRES[name].stocks)
        if capture != "digital" and design.theme.ground == (255, 255, 255):
            paper = rng.pick(_PAPERS.get(stock, _PAPERS[""]))
            design = design._replace(
                theme=design.theme._replace(
                    ground=pixels.mix(paper, (235, 233, 228), 0.3 * (capture == "photo"))
                )
            )
        mirrored = starts_right_to_left(letters, False) if page and lang == "und" else language(lang).rtl
        setting = rng.pick(("office", "office", "home"))
        return DocumentPlan(
            resources, spec, design, page, capture, stock, setting, mirrored, look.random(), rng.random()
        )


@dataclass
class DocumentPlan:
    resources: Resources
    spec: SampleSpec
    design: Design
    page: Page | None  # of the user's Markdown
    capture: str
    stock: str
    setting: str
    mirrored: bool
    layout_seed: float
    staging_seed: float
    left_out: list[str] = dataclasses.field(default_factory=list)  # of the page, each by its sort

    @property
    def traits(self) -> frozenset[str]:
        if self.capture == "digital":
            return frozenset()
        is_copied = self.design.genre == "letter" or (self.design.theme.grey and self.staging_seed < 0.3)
        own = ("loose",) if self.capture == "photo" else ("copied",) * is_copied
        return frozenset({*STOCKS[self.stock].traits, *STAGINGS[_STAGINGS[self.capture]].traits, *own})

    @property
    def facts(self) -> Mapping[str, Any]:
        return {}

    def shows_text(self) -> bool:
        return any(one.blocks and one.role not in PAGE_FURNITURE for one in self._original[1].regions)

    def scene(self, locale: Locale, target: Locale, like: Scene | None = None) -> Scene:
        shown, sheet = self._original
        if locale != self.spec.locale:  # a twin shows what its sample shows
            texts, mirrored = (
                Texts(self.resources, locale, target, self.spec.locale),
                language(locale.lang).rtl,
            )
            level = Layout(shown.design, [story._replace(vertical=False) for story in shown.stories])
            flows = [Flow.fitted(*one) for one in _in_context(level, texts, mirrored, self.mirrored)]
            sheet = _drawn(shown, flows, mirrored)
        scene = self._staged(shown.design, sheet)
        return dataclasses.replace(scene, structure="markdown", tables=sheet.tables, left_out=self.left_out)

    @functools.cached_property
    def _original(self) -> tuple[Layout, Sheet]:
        """The sample's page, and its layout with only what found room."""
        layout, flows = self._flowed()
        layout.stories = [flow.shown for flow in flows]
        return layout, _drawn(layout, flows, self.mirrored)

    def _flowed(self) -> tuple[Layout, list[Flow]]:
        spec = self.spec
        if not self.page:
            layout = layouts.generate(self.design, Author(self.resources.writer(spec, Rng(self.layout_seed))))
            return layout, [Flow.fitted(*one) for one in _in_context(layout, self._texts(), self.mirrored)]
        try:
            return self._whole(self.page)
        except (NoRoom, Rejected) as fault:
            if isinstance(fault, Rejected) and not spec.anywhere:  # another attempt has other fonts
                raise
        *_, largest = markdown.sizes_for(self.design, self.page)
        context = Context(self._texts(), largest.theme, largest.em, largest.least, self.mirrored)
        nodes = markdown.with_room(self.page.nodes, context, largest.body)
        self.left_out += ["blocks that no page can hold"] * (len(self.page.nodes) - len(nodes))
        try:
            return self._whole(self.page._replace(nodes=nodes))
        except NoRoom:
            raise Rejected("text does not fit", f"split page {self.page.number} of your Markdown") from None

    def _texts(self) -> Texts:
        return Texts(self.resources, self.spec.locale, self.spec.target, substitution=self.spec.substitution)

    def _whole(self, page: Page) -> tuple[Layout, list[Flow]]:
        """All of the page, at the first size that holds it.

        What is too wide gets fewer columns first, and a banner goes, since it holds as little at any size.
        """
        columns, vertical, texts = self.design.columns, self.design.vertical, self._texts()
        banner = page.number == 1
        for design in markdown.sizes_for(self.design, page):
            while True:
                design = design._replace(columns=columns, vertical=vertical)
                layout = markdown.lay_out(design, page, self.spec.locale.lang, Rng(self.layout_seed), banner)
                try:
                    return layout, [Flow(*one) for one in _in_context(layout, texts, self.mirrored)]
                except NoRoom as fault:
                    if isinstance(fault, TooWide) and (columns > 1 or vertical):
                        columns, vertical = columns if vertical else columns - 1, False
                    elif banner:
                        banner = False
                    else:
                        break
        raise NoRoom

    def _staged(self, design: Design, sheet: Sheet) -> Scene:
        rng, stock, size = Rng(self.staging_seed), STOCKS[self.stock], design.size
        surface = Surface(size, design.theme.ground, np.eye(3), figures=sheet.figures, text_size=design.em)
        if not self.spec.negative:
            surface.blocks, surface.regions = sheet.blocks, sheet.regions
        if self.capture == "digital":
            return Scene([surface], None, rectangle(0, 0, *size), (0, 0, 0, 0), design.em)
        scenery = self.resources.scenery
        surface.thickness = rng.uniform(*stock.thickness)
        # A scanner's lamp washes out the grain of white paper.
        if stock.grain and (self.capture == "photo" or self.stock == "recycled"):
            surface.grain = scenery.grain(stock.grain, size, rng)
        name = "flat" if self.capture == "scan" and rng.happens(0.6) else _STAGINGS[self.capture]
        return stage(
            [surface], name=name, setting=self.setting, scenery=scenery, rng=rng, sample=self.spec.index
        )


def _in_context(
    layout: Layout, texts: Texts, mirrored: bool, was_mirrored: bool = False
) -> list[tuple[Context, Story, str]]:
    """What `Flow` takes for each story."""
    design, found = layout.design, []
    for at, story in enumerate(layout.stories):
        if mirrored != was_mirrored:
            left, top, right, bottom = story.rect
            story = story._replace(rect=(design.size[0] - right, top, design.size[0] - left, bottom))
        em = max(design.em * story.scale, min(design.least, design.em))
        context = Context(texts, story.theme or design.theme, em, design.least, mirrored, story.vertical)
        found.append((context, story, f"stories.{at}"))
    return found


def _drawn(layout: Layout, flows: Sequence[Flow], mirrored: bool) -> Sheet:
    sheet = Sheet(
        figures=[_mirror(one, layout.design.size[0]) if mirrored else one for one in layout.trimmings]
    )
    for flow in flows:
        flow.draw(sheet)
    return sheet


def _mirror(figure: Figure, width: int) -> Figure:
    points = (width, 0) + figure.points * (-1, 1)
    return figure._replace(points=points[[1, 0, 3, 2]] if len(points) == 4 else points)
