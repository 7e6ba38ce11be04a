"""Write the pages that follow from the code: `python docs/refresh.py`."""

import inspect
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer

import ocrgen
from ocrgen.cli.app import build_app
from ocrgen.compose.crops.grounds import GroundRow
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
from ocrgen.shards.export.exporting import all_exporters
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


def commands(group: Any, name: str = "ocrgen") -> Iterator[str]:
    for word, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} {word}")
            continue
        context = typer.Context(command, info_name=f"{name} {word}")
        entries = filter(None, (parameter.get_help_record(context) for parameter in command.params))
        lines = [f"| `{usage.partition(' <')[0]}` | {meaning} |" for usage, meaning in entries]
        heading = ["| Argument | Meaning |", "|---|---|"] if lines else []
        yield "\n".join([f"### {name} {word}\n\n{command.help}\n", *heading, *lines]).rstrip() + "\n"


def export_rows() -> Iterator[str]:
    for name, exporter in all_exporters().items():
        options = (f"--{one} {getattr(exporter, f'usual_{one}', '')}" for one in sorted(exporter.takes))
        taken = ", ".join(f"`{option.strip()}`" for option in options)
        yield f"| `{name}` | {taken} | {' '.join(exporter.__doc__.split())} |"


def python_call(call: Any) -> str:
    parameters = [one.replace(annotation=one.empty) for one in inspect.signature(call).parameters.values()]
    usage = re.sub("<.*>", "…", f"ocrgen.{call.__name__}{inspect.Signature(parameters)}")
    return f"`{usage}`\n\n{inspect.getdoc(call)}\n"


def pages() -> dict[Path, str]:
    names = [f"| `{key}` | {', '.join(sorted(values))} |" for key, values in NAMES.items()]
    reference = [
        "# Reference: keys, commands and functions\n",
        "`python docs/refresh.py` writes this page, and the [JSON Schemas](schemas) for editors.\n",
        table("Recipe", ["| `extends` | | A built-in recipe or a file to start from. |", *rows(Recipe)]),
        table("Degradations", degradation_rows())
        + "\nThese keys stand under `degrade.effects`. Strength 0 gives the weak end, and 1 the strong.\n",
        table("Lines of a list of grounds", rows(GroundRow)),
        table("Template", rows(Template)),
        table("Fields of a template's content", rows(ContentField)),
        table("Nodes of a layout", rows(Node, without=Style.model_fields)),
        table("Style of a node", rows(Style)) + "\nChildren inherit the keys from `font` to `lines`.\n",
        "\n".join(["## Names\n\n| Key | Names |\n|---|---|", *names]) + "\n",
        "## Export formats\n",
        "`--unit` is shown with its default, and `SPLIT` is the dataset's split.\n",
        "\n".join(["| Format | Options | Files |\n|---|---|---|", *export_rows()]) + "\n",
        "## Commands\n",
        *commands(typer.main.get_command(build_app())),
        "## Python\n",
        *map(python_call, (ocrgen.Dataset, ocrgen.generate, ocrgen.load)),
    ]
    schemas = {DOCS / "schemas" / f"{name}.json": schema_text(name) for name in ("recipe", "template")}
    return {DOCS / "reference.md": "\n".join(reference), **schemas}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
