"""`ocrgen schema`."""

from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(schema)


def schema(name: Annotated[str, typer.Argument(metavar="recipe|template", help="The sort of file.")]) -> None:
    """Print the JSON Schema with which an editor completes recipes or templates."""
    from ocrgen.web.schemas import schema_text

    print(schema_text(name), end="")
