"""What checking costs `ocrgen.load`, in CPU time: python benchmarks/loading.py DATASET..."""

import argparse
import time

import ocrgen
from ocrgen.shards.access import StoredDataset


class Unchecked(StoredDataset):
    """Reads and parses the same bytes, and trusts them."""

    def _read_index(self, number):
        return self.table(number).offsets

    def _read(self, number, first, count):
        start, end = self._index(number)[[first, first + count]].tolist()
        data = self.store.read(self.manifest.shards[number].name, start, end)
        return self._parsed(data, number * self.manifest.shard_size + first)


def seconds(kind, path, decode):
    """For one epoch of a stream that has just been opened."""
    stream = ocrgen.load(path, shuffle=True, decode=decode)
    stream.datasets = [kind(path)]
    start = time.process_time()
    for sample in stream:
        assert sample.text is not None
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", nargs="+")
    parser.add_argument("--rounds", type=int, default=15, help="of which the quickest counts")
    options = parser.parse_args()
    print("| Dataset | decode | Unchecked, a second | Checked | Speed lost |\n|---|---|--:|--:|--:|")
    for path in options.datasets:
        for decode in True, False:
            kinds, count = (Unchecked, StoredDataset), len(StoredDataset(path))
            rounds = [[seconds(kind, path, decode) for kind in kinds] for _ in range(options.rounds)]
            bare, checked = (count / min(times) for times in zip(*rounds, strict=True))
            print(f"| {path} | {decode} | {bare:,.0f} | {checked:,.0f} | {1 - checked / bare:.1%} |")


if __name__ == "__main__":
    main()
