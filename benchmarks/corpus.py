"""How evenly a corpus is drawn, and what indexing it costs as plain text and as Parquet.

    python benchmarks/corpus.py evenness en-es.tsv --to es --recipe documents
    python benchmarks/corpus.py indexing en-es.tsv --megabytes 100

The file has English, a tab and a translation on each line, and no header.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pyarrow
import pyarrow.parquet

import ocrgen
from ocrgen.text.corpus.decoding import read_lines

INDEX = """
import sys
from pathlib import Path
from ocrgen.core.cache import Cache
from ocrgen.text.corpus import Corpus
from ocrgen.text.settings import TextSettings
path = Path(sys.argv[1])
Corpus.open(TextSettings(files=path), Cache(path.parent / "cache"), ["en"], [])
# The peak of this program alone; getrusage would count the parent's memory at the fork.
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def evenness(pairs: list[list[str]], folder: Path, args: argparse.Namespace) -> None:
    """A passage counts as drawn if its first 40 characters stand in a sample's text."""
    table = [{"translation": {"en": a, args.to: b}} if args.to else {"text": a} for a, b in pairs]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(table), folder / "text.parquet")
    starts = Counter("".join(text.lower().split())[:40] for text, _ in pairs)
    passages = [start for start, times in starts.items() if len(start) == 40 and times == 1]
    dataset = ocrgen.Dataset(args.recipe, lang="en", to=args.to, text=folder / "text.parquet", degrade="none")
    drawn: Counter[str] = Counter()
    marks = [0.25, 0.5, 0.75]
    for count, sample in enumerate(dataset, 1):
        text = "".join(sample.text.lower().split())
        drawn.update(passage for passage in passages if passage in text)
        if (seen := len(drawn) / len(passages)) >= marks[0]:
            twice = sum(times > 1 for times in drawn.values()) / len(passages)
            print(
                f"{count} samples: {seen:.0%} of {len(passages)} passages drawn, {twice:.1%} more than once"
            )
            if not (marks := marks[1:]):
                return


def indexing(pairs: list[list[str]], folder: Path, args: argparse.Namespace) -> None:
    """The English lines, numbered so that none repeats, in articles of 20 and row groups of 100 MB."""
    lines = (f"{n} {text}" for n, (text, _) in enumerate(itertools.cycle(pairs)))
    schema = pyarrow.schema({"text": pyarrow.string()})
    with (
        (folder / "text.txt").open("w") as plain,
        pyarrow.parquet.ParquetWriter(folder / "text.parquet", schema) as table,
    ):
        while plain.tell() < args.megabytes * 1e6:
            articles = ["\n".join(itertools.islice(lines, 20)) for _ in range(35_000)]
            plain.write("\n".join(articles) + "\n")
            table.write_table(pyarrow.table({"text": articles}))
        size = plain.tell()
    for name in ("text.txt", "text.parquet"):
        before = os.times()
        peak = int(subprocess.check_output([sys.executable, "-c", INDEX, folder / name]))
        seconds = sum(os.times()[2:4]) - sum(before[2:4])
        print(
            f"{name}: {size / 1e6:.0f} MB of text in {seconds:.1f} CPU seconds, at most {peak / 1024:.0f} MB"
        )
        for used in (folder / name, *folder.rglob("*.index")):
            used.unlink()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["evenness", "indexing"])
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--recipe", default="documents")
    parser.add_argument("--to", help="the second column's language; without it the text is plain")
    parser.add_argument("--megabytes", type=int, default=100)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        pairs = [line.split("\t") for line in read_lines(args.pairs) if line]
        {"evenness": evenness, "indexing": indexing}[args.measure](pairs, Path(folder), args)
