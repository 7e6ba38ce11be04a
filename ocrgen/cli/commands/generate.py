"""`ocrgen generate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ocrgen.cli.options import Overrides, RecipeArgument, WorkersOption, with_recipe_options
from ocrgen.cli.output import duration_text, progress_bar, size_text, tell

if TYPE_CHECKING:
    from ocrgen.run.generation import Outcome


def register(app: typer.Typer) -> None:
    app.command()(generate)


@with_recipe_options
def generate(
    recipe: RecipeArgument,
    overrides: Overrides,
    out: Annotated[str, typer.Option(metavar="DIR", help="A folder or an fsspec URL.")],
    count: Annotated[int, typer.Option(metavar="N", help="Samples in all. More extends a dataset.")],
    workers: WorkersOption = None,
    shard_size: Annotated[
        int | None, typer.Option(metavar="K", help="Samples in a shard; by default 5000 crops or 250 scenes.")
    ] = None,
    executor: Annotated[str, typer.Option(metavar="NAME", help="local, ray or slurm.")] = "local",
    part: Annotated[
        str | None, typer.Option(metavar="I/N", help="Write only part I of N, counted from 0.")
    ] = None,
) -> None:
    """Write a dataset. The same command resumes or mends it."""
    from ocrgen.run import generation

    with progress_bar("drawing") as progress:
        outcome = generation.generate(
            recipe,
            out,
            count,
            workers=workers,
            shard_size=shard_size,
            executor=executor,
            part=part,
            tell=tell,
            progress=progress,
            **overrides,
        )
    _summarise(outcome)


def _summarise(outcome: "Outcome") -> None:
    manifest, rate = outcome.manifest, outcome.drawn / outcome.seconds
    if outcome.drawn:
        print(f"drew {outcome.drawn:,} samples in {duration_text(outcome.seconds)} ({rate:,.1f} a second)")
    if manifest is None:
        print("this part is finished; the last part to finish writes the manifest")
        return
    size = size_text(sum(shard.size for shard in manifest.shards))
    print(f"{outcome.out}: samples {manifest.count:,}, shards {len(manifest.shards):,}, {size}")
    counted = {"kinds": manifest.kinds, "languages": manifest.languages, "drawn again": manifest.rejections}
    for title, counts in counted.items():
        if counts:
            ranked = sorted(counts.items(), key=lambda item: -item[1])
            print(f"{title}: {', '.join(f'{name} {n:,}' for name, n in ranked)}")
    if manifest.mixed_environments:
        tell("shards come from different CPUs or library versions: all are valid, but a rerun may differ")
