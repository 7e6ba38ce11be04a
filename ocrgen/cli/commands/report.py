"""`ocrgen report`."""

from pathlib import Path
from typing import Annotated

import typer

from ocrgen.cli.options import DatasetArgument
from ocrgen.cli.output import log
from ocrgen.core.plurals import counted


def register(app: typer.Typer) -> None:
    app.command()(report)


def report(
    dataset: DatasetArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="An HTML file.")] = Path("report.html"),
) -> None:
    """Show what a dataset holds, and what looks wrong, in one HTML file."""
    from ocrgen.web.report import write_report

    findings = write_report(dataset, out)
    for finding in findings:
        log(finding.what)
    print(f"{out}: {counted(len(findings), 'finding')}")
