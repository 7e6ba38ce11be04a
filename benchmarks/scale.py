"""How runs scale, and whether they survive being killed. Run it on a quiet machine.

    python benchmarks/scale.py [million workers planning loading kills] [--words N] [--kills N] ...

Needs about 6 GB in --folder for a million words. It exits with 1 if a target is missed.
"""

import argparse
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import psutil

import ocrgen
from ocrgen.core.files import sha256
from ocrgen.run import folder
from ocrgen.run.generation import plan
from ocrgen.shards.packing import decoded

OCRGEN = [sys.executable, "-m", "ocrgen"]


def start(recipe: str, out: Path, count: int, *options: object) -> psutil.Popen:
    command = [*OCRGEN, "generate", recipe, "--out", out, "--count", count, *options]
    return psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def finish(process: psutil.Popen) -> None:
    errors = process.communicate()[1]
    if process.returncode:
        sys.exit(errors)


def timed(recipe: str, out: Path, count: int, *options: object) -> float:
    shutil.rmtree(out, ignore_errors=True)
    started = time.perf_counter()
    finish(start(recipe, out, count, *options))
    return time.perf_counter() - started


def largest_process(parent: psutil.Process) -> float:
    """Its resident megabytes, which include the fonts and caches that all workers map and share."""
    try:
        return max(one.memory_info().rss for one in [parent, *parent.children(recursive=True)]) / 1e6
    except psutil.Error:
        return 0


def million(options: argparse.Namespace, out: Path) -> bool:
    """Write and verify many words, and watch the memory."""
    started, process, memory = time.perf_counter(), start("words", out, options.words), []
    while process.poll() is None:
        memory.append(largest_process(process))
        time.sleep(0.25)
    finish(process)
    written = time.perf_counter()
    sound = not subprocess.run([*OCRGEN, "verify", out]).returncode
    peaks = [max(memory[len(memory) * n // 4 : len(memory) * (n + 1) // 4 + 1]) for n in range(4)]
    size = sum(path.stat().st_size for path in out.glob("*.tar")) / 1e9
    print(f"{options.words:,} words, {size:.2f} GB: {options.words / (written - started):,.0f} a second")
    print(f"written in {written - started:.1f} s, verified in {time.perf_counter() - written:.1f} s")
    print("peak MB of the largest process, by quarter of the run:", *(f"{peak:.0f}" for peak in peaks))
    return sound and max(peaks) < 500 and peaks[3] < 1.1 * peaks[1]


def workers(options: argparse.Namespace, out: Path) -> bool:
    """Two workers against two separate one-worker runs that share the work, from start to end.

    The separate runs meet the same contention for memory and disk, so they are the most that two cores give.
    """

    def separately(recipe: str, count: int) -> float:
        shutil.rmtree(out)
        started = time.perf_counter()
        runs = [start(recipe, out / str(seed), count // 2, "--workers", 1, "--seed", seed) for seed in (0, 1)]
        for run in runs:
            finish(run)
        return time.perf_counter() - started

    shares = []
    for recipe, count in (("words", options.words // 10), ("default", options.scenes)):
        timed(recipe, out, 400, "--workers", 1)  # fills the cache
        one = count / timed(recipe, out, count, "--workers", 1)
        size = sum(path.stat().st_size for path in out.glob("*.tar")) / count / 1e3
        rounds = [(timed(recipe, out, count, "--workers", 2), separately(recipe, count)) for _ in range(3)]
        two, apart = (count / statistics.median(seconds) for seconds in zip(*rounds, strict=True))
        print(f"{count:,} of {recipe}, {size:.1f} kB each, a second: one worker {one:,.1f}, two {two:,.1f}")
        print(f"  ×{two / one:.2f} of one, and {two / apart:.1%} of two separate runs' {apart:,.1f}")
        shares.append(two / apart)
    return min(shares) >= 0.95


def planning(options: argparse.Namespace, out: Path) -> bool:
    """From a recipe's name to the list of shards to draw, with a warm cache."""
    plan(ocrgen.Dataset("default"), out, 40, None, print)
    started = time.perf_counter()
    job, _ = plan(ocrgen.Dataset("default"), out, options.planned, None, print)
    with folder.claimed(job, (0, 1)):
        folder.sweep(job, (0, 1))
        shards = len(folder.lacking(job, job.shards))
    seconds = time.perf_counter() - started
    print(f"{options.planned:,} samples in {shards:,} shards: planned in {seconds:.2f} s")
    return seconds < 2


def loading(options: argparse.Namespace, out: Path) -> bool:
    """`load` against plain webdataset. Both decode the image with OpenCV, the text and the record."""
    import orjson
    import webdataset

    def rate(samples: Iterable[object]) -> float:
        started = time.process_time()
        return sum(1 for _ in samples) / (time.process_time() - started)

    ratios = []
    for recipe, count in (("words", options.words // 50), ("default", options.scenes // 4)):
        timed(recipe, out, count)
        plain = webdataset.WebDataset(sorted(map(str, out.glob("*.tar"))), shardshuffle=False)
        ours = theirs = 0.0
        for _ in range(3):
            ours = max(ours, rate((one.image, one.text, one.to_dict()) for one in ocrgen.load(out)))
            theirs = max(
                theirs, rate((decoded(s["jpg"]), s["txt"].decode(), orjson.loads(s["json"])) for s in plain)
            )
        print(f"{recipe}: load {ours:,.0f}, webdataset {theirs:,.0f} a CPU second, ×{ours / theirs:.2f}")
        ratios.append(ours / theirs)
    return min(ratios) >= 1


def kills(options: argparse.Namespace, out: Path) -> bool:
    """SIGKILL the command at random moments, twice over at times, then resume it and compare every file."""

    def files() -> dict[Path, str]:
        return {path: sha256(path) for path in out.rglob("*") if path.is_file() and "lock" not in path.name}

    run, rng = (
        ("words", out, options.killed_words, "--shard-size", 100, "--lang", "en,ar,ja"),
        random.Random(0),
    )
    timed(*run)
    seconds, unbroken, killed, runs, wrong = timed(*run, "--workers", 2), files(), 0, 0, 0
    while killed < options.kills:
        shutil.rmtree(out)
        for _ in range(min(rng.randint(1, 2), options.kills - killed)):
            process = start(*run, "--workers", rng.randint(1, 2))
            time.sleep(rng.uniform(0, seconds))
            if process.poll() is None:
                process.kill()
                killed += 1
            process.communicate(timeout=60)  # a worker that lived on would hold the pipe open
        finish(start(*run))
        runs, wrong = runs + 1, wrong + (files() != unbroken)
    print(f"{killed} kills in {runs} runs: {wrong} differ from the unbroken run")
    return not wrong


def main() -> None:
    studies = {study.__name__: study for study in (million, workers, planning, loading, kills)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("studies", nargs="*", help="by default, all")
    parser.add_argument("--words", type=int, default=1_000_000, help="`workers` takes 1/10, `loading` 1/50")
    parser.add_argument("--scenes", type=int, default=2000, help="for `workers`; `loading` takes 1/4")
    parser.add_argument("--planned", type=int, default=100_000_000)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--killed-words", type=int, default=6000)
    parser.add_argument("--folder", help="where the datasets go for the while")
    options = parser.parse_args()
    if not set(options.studies) <= studies.keys():
        parser.error(f"choose from {', '.join(studies)}")
    missed = []
    for name in options.studies or studies:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory(dir=options.folder) as scratch:
            if not studies[name](options, Path(scratch, "data")):
                missed.append(name)
    sys.exit(f"missed the target: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
