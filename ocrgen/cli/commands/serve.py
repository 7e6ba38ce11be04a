"""`ocrgen serve`."""

from typing import Annotated

import typer

from ocrgen.cli.options import Overrides, with_recipe_options
from ocrgen.cli.output import log
from ocrgen.core.errors import missing_extra


def register(app: typer.Typer) -> None:
    app.command()(serve)


@with_recipe_options
def serve(
    overrides: Overrides,
    source: Annotated[
        str, typer.Argument(metavar="[RECIPE or DIR]", help="A recipe to tune, or a dataset to browse.")
    ] = "default",
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Preview a recipe live, or browse a dataset, on a local page."""
    try:
        from ocrgen.web.server import listen, server_for
    except ModuleNotFoundError:
        raise missing_extra("ocrgen serve", "serve") from None
    from ocrgen.web.opening import open_source

    with listen(port) as listener:
        server = server_for(open_source(source, overrides, log))
        print(f"open http://127.0.0.1:{listener.getsockname()[1]}/ (Ctrl-C stops the server)", flush=True)
        server.run([listener])
