"""`ocrgen probe`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.options import Concurrency, Encoding, Engine
from ocrgen.cli.output import log, print_table, progress_bar
from ocrgen.core.errors import OcrgenError
from ocrgen.core.privacy import last_name, public_name


def register(app: typer.Typer) -> None:
    app.command()(probe)


def probe(
    out: Annotated[str, typer.Option(metavar="DIR", help="For the dataset, characters.csv and results.")],
    chars: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your characters; by default the jōyō kanji.")
    ] = None,
    font: Annotated[
        str, typer.Option(metavar="NAME", help="A family or a font file; by default Noto Serif JP.")
    ] = "",
    count: Annotated[int, typer.Option(metavar="N", help="Characters to choose.")] = 100,
    lang: Annotated[
        str, typer.Option(metavar="TAG", help="Their language; by default from their script.")
    ] = "",
    engine: Engine = "",
    adapter: Annotated[str, typer.Option(metavar="DIR", help="A LoRA adapter for hf:MODEL.")] = "",
    url: Annotated[str, typer.Option("--url", metavar="URL", help="A server for openai:MODEL.")] = "",
    concurrency: Concurrency = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the engine's results as JSON.")] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Write single characters at four resolutions, and see how an engine reads them."""
    from ocrgen.core.languages import language
    from ocrgen.models.engines import open_engine
    from ocrgen.studies.probe import characters, results
    from ocrgen.studies.probe.dataset import SIZES, write_probe

    if not engine and (as_json or adapter or url or concurrency):
        raise OcrgenError("--json, --adapter, --url and --concurrency go with --engine only")
    listed = characters.read_characters(chars, encoding) if chars else characters.joyo()
    family = characters.find_font(font or characters.MINCHO)
    tag = language(lang).tag if lang else characters.likely_language(listed, family)
    settings = {"adapter": adapter, "max_tokens": 64, "concurrency": concurrency, "url": url}
    if reader := open_engine(engine, **settings) if engine else None:
        reader.check_languages([tag])
    made = write_probe(out, characters.Specimens(family, tag), listed, count)
    counts = f"scored {len(made.scored):,}, chosen {len(made.chosen):,}"
    (log if as_json else print)(
        f"{made.store}: characters {counts}; samples {len(made.chosen) * len(SIZES):,}"
    )
    if not reader:
        return
    with progress_bar("reading") as progress:
        name = public_name(engine) + (f"+{last_name(adapter)}" if adapter else "")
        result = results.study(made, reader, name, progress)
    if as_json:
        print(json.dumps(result))
        return
    for table in results.tables(result):
        print()
        print_table(*table)
    print(f"\nwrote {', '.join(result['files'])}")
