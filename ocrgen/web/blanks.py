"""The pictures that a recipe's templates stand on, as the page shows them."""

import contextlib
from collections.abc import Iterator

import cv2

from ocrgen.compose.templates.files import TemplateFile, own_templates
from ocrgen.compose.templates.inputs import Inputs
from ocrgen.compose.templates.pictures import MAX_SIDE
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import Json
from ocrgen.core.pictures import read_picture, upright_size
from ocrgen.pipeline.resources import open_resources
from ocrgen.recipe import Recipe
from ocrgen.web.showing import data_url


def blanks_of(recipe: Recipe, seed: int) -> Iterator[Json]:
    """Each blank with its boxes and its printed words. One whose template cannot be drawn still shows."""
    for file in own_templates(recipe.templates):
        if name := file.template.picture:
            path = file.existing(name)
            width, height = upright_size(path)
            jpeg = cv2.imencode(".jpg", read_picture(path, MAX_SIDE)[..., ::-1])[1].tobytes()
            yield {
                "name": file.path.name,
                "picture": data_url(jpeg, "jpg"),
                "width": width,
                "height": height,
                "boxes": [
                    {
                        "name": node.text or node.tick or node.segments or node.kind,
                        "box": node.box,
                        "key": key,
                    }
                    for key, node in file.template.layout.walk("layout")
                    if node.box
                ],
                "printed": _printed(file, recipe, seed),
            }


def _printed(file: TemplateFile, recipe: Recipe, seed: int) -> list[Json]:
    with contextlib.suppress(OcrgenError):  # the grid reports it
        if page := Inputs(file, open_resources(recipe, seed)).page:
            words = (word for line in page.blank.lines for word in line)
            return [{"text": word.text, "quad": list(map(round, word.quad))} for word in words]
    return []
