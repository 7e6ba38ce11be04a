"""Write the pages that follow from the settings' models: `python docs/refresh.py`."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ocrgen.compose.finishes import FINISHES
from ocrgen.compose.staging import STAGINGS, STOCKS
from ocrgen.compose.templates.fields import SAMPLES, ContentField
from ocrgen.compose.templates.schema import Node, Style, Template
from ocrgen.compose.templates.shapes import OUTLINES, SHAPES
from ocrgen.core.settings import Settings
from ocrgen.degrade.base import DegradationSettings
from ocrgen.degrade.selection import DEGRADATIONS, settings_model
from ocrgen.materials import procedural
from ocrgen.materials.palettes import palettes
from ocrgen.materials.scenery import places
from ocrgen.recipe import Recipe
from ocrgen.text.samplers import SAMPLERS
from ocrgen.web.schemas import schema_text

DOCS = Path(__file__).parent
NAMES: dict[str, Iterable[str]] = {
    "content": SAMPLERS,
    "sample": SAMPLES,
    "setting": places(),
    "stock": STOCKS,
    "staging": STAGINGS,
    "outline": OUTLINES,
    "palette": palettes(),
    "finish": FINISHES,
    "picture": procedural.VIEWS,
    "shape": SHAPES,
}


def rows(model: type[Settings], prefix: str = "", without: Iterable[str] = ()) -> Iterator[str]:
    for key, field in model.model_fields.items():
        default: Any = field.default
        if isinstance(default, Settings):
            yield from rows(type(default), f"{prefix}{key}.")
        elif key not in without:
            shown = not field.is_required() and default not in (None, "", (), {})
            value = f"`{json.dumps(default, default=str)}`".replace('"', "") if shown else ""
            yield f"| `{prefix}{key}` | {value} | {field.description or ''} |"


def degradation_rows() -> Iterator[str]:
    yield from rows(DegradationSettings, "NAME.")
    for name, found in DEGRADATIONS.items():
        yield from rows(settings_model(found), f"{name}.", without=DegradationSettings.model_fields)


def table(title: str, lines: Iterable[str]) -> str:
    return "\n".join([f"## {title}\n\n| Key | Default | Meaning |\n|---|---|---|", *lines]) + "\n"


def pages() -> dict[Path, str]:
    names = [f"| `{key}` | {', '.join(sorted(values))} |" for key, values in NAMES.items()]
    reference = [
        "# Reference: recipe and template keys\n",
        "`python docs/refresh.py` writes this page, and the [JSON Schemas](schemas) for editors.\n",
        table("Recipe", ["| `extends` | | A built-in recipe or a file to start from. |", *rows(Recipe)]),
        table("Degradations", degradation_rows())
        + "\nThese keys stand under `degrade.effects`. Strength 0 gives the weak end, and 1 the strong.\n",
        table("Template", rows(Template)),
        table("Fields of a template's content", rows(ContentField)),
        table("Nodes of a layout", rows(Node, without=Style.model_fields)),
        table("Style of a node", rows(Style)) + "\nChildren inherit the keys from `font` to `lines`.\n",
        "\n".join(["## Names\n\n| Key | Names |\n|---|---|", *names]) + "\n",
    ]
    schemas = {DOCS / "schemas" / f"{name}.json": schema_text(name) for name in ("recipe", "template")}
    return {DOCS / "reference.md": "\n".join(reference), **schemas}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
