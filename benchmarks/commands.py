"""Time each command, start-up included, on a usual input and on one ten times as large.

    python benchmarks/commands.py [--count 100] [--only export verify] [--cpu]

Commands that run a model (`evaluate --engine`, `translate-image`, `finetune`, `corrector`) have benchmarks of
their own, and `browse.py` times `serve`.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import ocrgen
from ocrgen.shards.export import FORMATS

Command = tuple[object, ...]


def cpu_seconds() -> float:
    return sum(os.times()[2:4])  # of the processes that have ended


def seconds(command: Command, clock: Callable[[], float]) -> float:
    start = clock()
    done = subprocess.run(
        [sys.executable, "-m", "ocrgen", *map(str, command)], capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    return clock() - start


def write_lines(path: Path, rows: list[dict[str, str]]) -> None:
    path.write_text("\n".join(map(json.dumps, rows)), "utf-8")


def write_inputs(folder: Path) -> None:
    """Texts and slightly wrong answers, from the datasets in the folder."""
    texts = [sample.text for sample in ocrgen.load(folder / "scenes")]
    for name, lost in (("first", 1), ("second", 3)):
        write_lines(
            folder / f"{name}.jsonl", [{"key": f"{n:09d}", "text": t[lost:]} for n, t in enumerate(texts)]
        )
    (folder / "text.txt").write_text("\n".join(texts * 10), "utf-8")
    lines = "\n".join(texts * 10).splitlines()
    (folder / "read.txt").write_text("\n".join(line.replace("e", "c", 1) for line in lines), "utf-8")
    tables = [sample.to_dict()["structure"] for sample in ocrgen.load(folder / "tables")]
    wrong = [table.replace("<td>", "<td></td><td>", 3).replace("1", "7") for table in tables]
    write_lines(
        folder / "tables.jsonl",
        [{"key": f"{n:09d}", "task": "table", "answer": t} for n, t in enumerate(wrong)],
    )


def datasets(folder: Path, count: int) -> dict[str, Command]:
    def generate(recipe: str, out: str, samples: int, *options: str) -> Command:
        return "generate", recipe, "--count", samples, "--out", folder / out, *options

    return {
        "generate default": generate("default", "scenes", count, "--tasks", "all"),
        "generate words": generate("words", "words", 50 * count, "--lang", "en"),
        "generate tables": generate("tables", "tables", count, "--tasks", "table", "--lang", "en"),
    }


def on_datasets(folder: Path, count: int) -> dict[str, Command]:
    scenes, words, text = folder / "scenes", folder / "words", folder / "text.txt"
    commands: dict[str, Command] = {
        "generate, already done": datasets(folder, count)["generate default"],
        "generate --dry-run": ("generate", "default", "--count", count, "--out", folder / "dry", "--dry-run"),
        "prepare": ("prepare", "default", "--count", count),
        "preview": ("preview", "default", "--count", max(1, count // 10), "--out", folder / "sheet.png"),
        "verify": ("verify", scenes),
        "verify words": ("verify", words),
        "report": ("report", scenes, "--out", folder / "report.html"),
        "report words": ("report", words, "--out", folder / "words.html"),
        "evaluate --predictions": ("evaluate", scenes, "--predictions", folder / "first.jsonl"),
        "evaluate wrong tables": ("evaluate", folder / "tables", "--predictions", folder / "tables.jsonl"),
        "compare": ("compare", scenes, folder / "first.jsonl", folder / "second.jsonl"),
        "contaminate": ("contaminate", text, "--out", folder / "pairs"),
        "profile-errors": ("profile-errors", folder / "read.txt", "--truth", text),
        "probe": ("probe", "--count", count // 2, "--out", folder / "probe"),
        "fonts --text": ("fonts", "--text", text),
        "export lmdb words": ("export", words, "--format", "lmdb", "--out", folder / "lmdb-words"),
    }
    for name in FORMATS:
        if name != "preferences":  # it needs twins, and does less than `messages`
            commands[f"export {name}"] = ("export", scenes, "--format", name, "--out", folder / name)
    return commands


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--count", type=int, default=100, help="scenes in the usual input; 50 times as many words"
    )
    parser.add_argument(
        "--only", nargs="+", default=[""], help="commands whose names start with one of these"
    )
    parser.add_argument("--cpu", action="store_true", help="count CPU seconds, on a machine that is not idle")
    options = parser.parse_args()
    clock, only = cpu_seconds if options.cpu else time.perf_counter, tuple(options.only)
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        sizes = (Path(small), options.count), (Path(large), 10 * options.count)
        for name in ("--help", "recipes", "languages", "fonts", "cache", "schema template", "init"):
            command = (*name.split(), *[f"{small}/recipe.yaml"] * (name == "init"))
            if name.startswith(only):
                print(f"{name}: {seconds(command, clock):.2f} s", flush=True)
        print(f"\n| Seconds | {sizes[0][1]} scenes | {sizes[1][1]} scenes |\n|---|--:|--:|")
        for commands in (datasets, on_datasets):
            usual, tenfold = (commands(*size) for size in sizes)
            for name in usual:
                if commands is datasets or name.startswith(only):
                    times = (f"{seconds(one[name], clock):.1f}" for one in (usual, tenfold))
                    print(f"| `{name}` | {' | '.join(times)} |", flush=True)
            for folder, _ in sizes if commands is datasets else ():
                write_inputs(folder)


if __name__ == "__main__":
    main()
