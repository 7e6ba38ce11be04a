"""Logos and portraits in a layout."""

from collections.abc import Mapping

from ocrgen.compose.templates import portraits
from ocrgen.compose.templates.binding import Element
from ocrgen.compose.templates.boxes import Box
from ocrgen.compose.templates.pictures import Pictures, Prepared, fitted, inset_blocks
from ocrgen.compose.templates.schema import PORTRAIT
from ocrgen.core import pixels
from ocrgen.core.geometry import rectangle
from ocrgen.scene.model import Picture, Region


class Insets:
    """Lays out `image` nodes from a template's `images`. Without `with_words`, their words are erased."""

    def __init__(
        self, images: Mapping[tuple[str, str], Pictures], lang: str, clusters: bool, with_words: bool
    ) -> None:
        self._images, self._lang, self._clusters, self._with_words = images, lang, clusters, with_words

    def lay(self, element: Element, width: float, height: float) -> Box:
        """The element's picture in a box of this size. With no `height`, it keeps its own shape."""
        node = element.value
        if node.image == PORTRAIT:
            image = portraits.portrait(int(element.seed * portraits.COUNT))
            prepared = Prepared(Picture(image, 0, 0, pixels.size_of(image)), [], 0, element.look.ground)
        else:
            pictures = self._images[node.image, node.printed]
            prepared = pictures.get(int(element.seed * len(pictures)))
        height = height or width * prepared.picture.size[1] / prepared.picture.size[0]
        whole = node.whole or bool(prepared.lines)
        prepared = prepared if self._with_words else prepared.without_words()
        picture, scale = fitted(prepared, (max(1, round(width)), max(1, round(height))), whole)
        blocks = inset_blocks(prepared, scale, self._lang, self._clusters)
        parts = [(picture.x, picture.y, block) for block in blocks]
        # A picture's words stay parts of their own, so that the page's Markdown has them.
        region = None if parts else Region("figure", rectangle(0, 0, width, height), range(0))
        return Box(width, height, [(0, 0, picture), *parts], region=region)
