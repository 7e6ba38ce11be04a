"""Which composer makes each kind of scene."""

from ocrgen.compose.base import Composer, Resources
from ocrgen.compose.crops.composer import CropComposer
from ocrgen.compose.documents.composer import DocumentComposer
from ocrgen.compose.photos import PhotoComposer
from ocrgen.compose.streets.composer import StreetComposer
from ocrgen.compose.templates.composer import TemplateComposer
from ocrgen.compose.templates.files import builtin_kinds, own_kinds
from ocrgen.core.errors import OcrgenError
from ocrgen.core.plugins import load_plugin
from ocrgen.insitu.settings import PHOTO_KIND

COMPOSERS: dict[str, type[Composer]] = {
    **dict.fromkeys(builtin_kinds(), TemplateComposer),
    "street": StreetComposer,
    "document": DocumentComposer,
    "word": CropComposer,
    "line": CropComposer,
    PHOTO_KIND: PhotoComposer,
}


def open_composers(resources: Resources) -> dict[str, Composer]:
    """A composer for each kind that the recipe draws: its templates', a built-in one or a plug-in."""
    kinds, own = resources.recipe.kinds, own_kinds(resources.recipe.templates)
    known = COMPOSERS | dict.fromkeys(own, TemplateComposer)
    classes = {kind: load_plugin("kind", kind, known) for kind in kinds or own if kinds.get(kind, 1)}
    if not classes:
        raise OcrgenError("the recipe names nothing to draw; give it `kinds`, or `extends: default`")
    for kind in own:
        if kinds and kind not in kinds:
            raise OcrgenError(
                f"your template's kind '{kind}' is not among the recipe's `kinds`; add it there"
            )
    return {kind: composer(kind, resources) for kind, composer in classes.items()}
