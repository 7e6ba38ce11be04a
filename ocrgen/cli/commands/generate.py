"""`ocrgen generate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ocrgen.cli.options import Overrides, RecipeArgument, WorkersOption, with_recipe_options
from ocrgen.cli.output import duration_text, log, print_table, progress_bar, size_text
from ocrgen.core.plurals import counted

if TYPE_CHECKING:
    from ocrgen.run.estimate import Estimate
    from ocrgen.run.generation import GenerationResult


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
    address: Annotated[
        str | None,
        typer.Option(metavar="HOST:PORT", help="A Ray cluster; by default a local one is started."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Tasks in the Slurm array; by default 16.")
    ] = None,
    sbatch: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Any sbatch option. May be repeated.")
    ] = None,
    dry_run: Annotated[
        bool,
        typer.Option("--dry-run", help="Write nothing: estimate time, size and repeats, and list licences."),
    ] = False,
) -> None:
    """Write a dataset. The same command resumes or mends it."""
    from ocrgen.pipeline.dataset import Dataset
    from ocrgen.run import estimate, generation
    from ocrgen.run.cluster import ClusterOptions
    from ocrgen.run.on_slurm import DEFAULT_JOBS
    from ocrgen.shards.workers import worker_count

    if dry_run:
        generation.check_executor(executor, part, ClusterOptions(address, jobs, sbatch or ()))
        cores = (workers or 1) * (jobs or DEFAULT_JOBS) if executor == "slurm" else worker_count(workers)
        _forecast(estimate.estimate(Dataset(recipe, **overrides), out, count, shard_size, log), count, cores)
        return
    with progress_bar("drawing") as progress:
        outcome = generation.generate(
            recipe,
            out,
            count,
            workers=workers,
            shard_size=shard_size,
            executor=executor,
            part=part,
            address=address,
            jobs=jobs,
            sbatch=sbatch or (),
            log=log,
            progress=progress,
            **overrides,
        )
    _summarise(outcome)


def _summarise(outcome: "GenerationResult") -> None:
    manifest, rate = outcome.manifest, outcome.drawn / outcome.seconds
    if outcome.drawn:
        drawn = counted(outcome.drawn, "sample")
        print(f"drew {drawn} in {duration_text(outcome.seconds)} ({rate:,.1f} a second)")
    if manifest is None:
        print("this part is finished; the last part to finish writes the manifest")
        return
    size = size_text(sum(shard.size for shard in manifest.shards))
    print(f"{outcome.out}: samples {manifest.count:,}, shards {len(manifest.shards):,}, {size}")
    tallies = {"kinds": manifest.kinds, "languages": manifest.languages, "drawn again": manifest.rejections}
    tallies["left out of your Markdown"] = manifest.passed_over.get("markdown", {})
    for title, counts in tallies.items():
        if counts:
            ranked = sorted(counts.items(), key=lambda item: -item[1])
            print(f"{title}: {', '.join(f'{name} {n:,}' for name, n in ranked)}")
    if manifest.mixed_environments:
        log("shards come from different CPUs or library versions: all are valid, but a rerun may differ")


def _forecast(found: "Estimate", count: int, cores: int) -> None:
    from ocrgen.shards import licences

    tried = counted(found.tried, "sample")
    print(f"samples {count:,}, shards {found.shards:,}; estimated from {tried}")
    print(f"size: {size_text(found.size)}")
    alone, together = duration_text(found.core_seconds), duration_text(found.core_seconds / cores)
    shared = f", {together} on {cores}" * (cores > 1)
    print(f"time: {alone} on one core like this one{shared}, apart from preparing\n")
    rows = [(one.lang, f"{one.samples:,}", one.source, f"{max(1, one.times):,.1f}") for one in found.repeats]
    print_table(("language", "samples", "text from", "times the same text comes"), rows)
    print()
    print_table(("input", "name", "licence", "for the output"), licences.rows(found.licences))
    print("", *licences.summary(found.licences), sep="\n")
