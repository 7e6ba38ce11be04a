"""`ocrgen profile-errors`."""

import itertools
from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.options import Concurrency, Encoding, Engine
from ocrgen.cli.output import print_table, progress_bar
from ocrgen.core.errors import OcrgenError
from ocrgen.core.privacy import last_name, public_name

_SHOWN = 12


def register(app: typer.Typer) -> None:
    app.command("profile-errors")(profile_errors)


def profile_errors(
    source: Annotated[
        str,
        typer.Argument(metavar="SOURCE", help="Pairs as JSON Lines, CSV or TSV; with --engine, a dataset."),
    ],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the profile, as JSON.")] = None,
    truth: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The true lines, if SOURCE is plain OCR output.")
    ] = None,
    engine: Engine = "",
    lang: Annotated[str, typer.Option(metavar="LANGS", help="Only these languages of the dataset.")] = "",
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N.")] = None,
    max_cer: Annotated[float, typer.Option(metavar="SHARE", help="Leave out pairs that are worse.")] = 0.6,
    concurrency: Concurrency = 0,
    encoding: Encoding = "utf-8",
) -> None:
    """Measure OCR error rates and confusions, for `contaminate --profile`."""
    from ocrgen.evaluate.source import EvaluationSet
    from ocrgen.models.engines import open_engine
    from ocrgen.shards.manifest import MANIFEST
    from ocrgen.studies.errors import pairs
    from ocrgen.studies.errors.estimation import estimate
    from ocrgen.studies.errors.profile import PROFILES

    path = Path(source)
    if engine and truth:
        raise OcrgenError("give either --engine with a dataset, or --truth with a text file")
    if not engine and (lang or (path / MANIFEST).exists()):
        raise OcrgenError("a dataset and --lang need an engine to read the images; add --engine tesseract")
    if concurrency and not engine:
        raise OcrgenError("--concurrency goes with --engine only")
    if out:
        PROFILES.check([out], [pairs.pairs_file(path), truth])
    about = {"input": last_name(source), **({"engine": public_name(engine)} if engine else {})}
    with progress_bar("reading") as progress:
        if engine:
            dataset = EvaluationSet(source, lang, limit=limit)
            found = pairs.read_by(open_engine(engine, concurrency=concurrency), dataset, progress)
        else:
            found = pairs.side_by_side(path, truth, encoding) if truth else pairs.read_pairs(path, encoding)
        profile = estimate(itertools.islice(found, limit), max_cer, about)
    if out:
        profile.save(out)
    print(
        "pairs {pairs:,}, left out {left_out:,}, characters {characters:,}, CER {cer:.2%}\n".format(
            **profile.source
        )
    )
    print_table(["error", "rate"], [[kind, f"{rate:.5f}"] for kind, rate in profile.rates])
    if commonest := list(profile.confusions.items())[:_SHOWN]:
        print()
        print_table(["true", "read as"], [[was, " ".join(now)] for was, now in commonest])
