"""Time each command, start-up included, on a usual input and on one ten times as large.

    python benchmarks/commands.py [--count 100]

Commands that run a model have benchmarks of their own.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ocrgen


def seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "ocrgen", *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - start


def on_a_dataset(folder: Path, count: int) -> dict[str, float]:
    data, predictions, text = folder / "data", folder / "predictions.jsonl", folder / "text.txt"
    times = {
        "generate default": seconds("generate", "default", "--tasks", "all", "--count", count, "--out", data)
    }
    texts = [sample.text for sample in ocrgen.load(data)]
    rows = (json.dumps({"key": f"{index:09d}", "text": text[1:]}) for index, text in enumerate(texts))
    predictions.write_text("\n".join(rows), "utf-8")
    text.write_text("\n".join(texts * 10), "utf-8")
    commands = {
        "generate words": (
            "generate",
            "words",
            "--lang",
            "en",
            "--count",
            50 * count,
            "--out",
            folder / "words",
        ),
        "verify": ("verify", data),
        "report": ("report", data, "--out", folder / "report.html"),
        "evaluate --predictions": ("evaluate", data, "--predictions", predictions),
        "contaminate": ("contaminate", text, "--out", folder / "pairs"),
        "fonts --text": ("fonts", "--text", text),
    }
    for name in ("lmdb", "coco", "messages"):
        commands[f"export {name}"] = ("export", data, "--format", name, "--out", folder / name)
    return times | {name: seconds(*command) for name, command in commands.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--count", type=int, default=100, help="scenes in the usual input; 50 times as many words"
    )
    count = parser.parse_args().count
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        for command in (
            ["--help"],
            ["recipes"],
            ["preview", "default", "--count", "12", "--out", f"{small}/a.png"],
        ):
            print(f"{command[0]}: {min(seconds(*command) for _ in range(3)):.2f} s")
        usual, tenfold = on_a_dataset(Path(small), count), on_a_dataset(Path(large), 10 * count)
    print(f"\n| Seconds | {count} scenes | {10 * count} scenes |\n|---|--:|--:|")
    for name in usual:
        print(f"| `{name}` | {usual[name]:.1f} | {tenfold[name]:.1f} |")


if __name__ == "__main__":
    main()
