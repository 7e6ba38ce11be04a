"""`ocrgen verify`."""

import typer

from ocrgen.cli.options import DatasetArgument, WorkersOption
from ocrgen.cli.output import log, progress_bar
from ocrgen.core.errors import OcrgenError
from ocrgen.core.plurals import counted
from ocrgen.core.privacy import without_credentials

_SHOWN = 50


def register(app: typer.Typer) -> None:
    app.command()(verify)


def verify(dataset: DatasetArgument, workers: WorkersOption = None) -> None:
    """Check a dataset's checksums, counts, schema and geometry."""
    from ocrgen.shards import verifying
    from ocrgen.shards.manifest import MEND

    with progress_bar("checking") as progress:
        samples, shards, faults = verifying.verify(dataset, workers, progress)
    for fault in faults[:_SHOWN]:
        log(fault)
    if faults:
        raise OcrgenError(
            f"{dataset} failed, with {counted(len(faults), 'fault')}; if files are damaged, {MEND}"
        )
    print(f"{without_credentials(dataset)} is sound: samples {samples:,}, shards {shards:,}")
