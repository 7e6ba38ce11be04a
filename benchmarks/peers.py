"""Time trdg, SynthTIGER and SynthDoG beside ocrgen, by the method of tools/race.py.

    peers.py --real DIR --trdg FILE --synthtiger FILE --synthtiger-repo DIR --donut-repo DIR

The peers need old libraries, so install each in an environment of its own, and name its command:

    pip install trdg==1.8.0 'pillow<10'
    pip install synthtiger==1.2.1 'pillow<10' 'numpy<2' 'opencv-python<4.12' 'python-bidi<0.5'

SynthTIGER and SynthDoG run the template and English settings of their repositories, clovaai/synthtiger and
clovaai/donut. trdg degrades nothing by default, so it runs again with skew, blur, distortion and pictures.
The peers get the same fonts, English text and pictures; ocrgen uses its own, as in the race.
"""

import argparse
import contextlib
import re
import runpy
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from ocrgen.typeset.catalogue import catalogue

RACE = runpy.run_path(str(Path(__file__).parent / "tools" / "race.py"))
# The peers shape each letter apart, at a cost that grows with a font's layout tables. These have small ones.
FAMILIES = "Arvo", "PT Serif"


class Entrant(NamedTuple):
    name: str
    counts: tuple[int, int]
    command: Callable[[int, Path], list]


def lay_out(resources: Path, real: Path, synthtiger_repo: Path) -> None:
    """The inputs, under the names that the peers' settings give them."""
    for folder in "corpus", "charset", "font/en", "plain-fonts":
        (resources / folder).mkdir(parents=True)
    rows = (real / "text/tico19/en-es.tsv").read_text("utf-8").splitlines()
    prose = " ".join(row.split("\t")[0] for row in rows)
    words = "\n".join(sorted(set(re.findall("[A-Za-z]+", prose))))
    letters = "".join(map(chr, range(33, 127)))
    for name, text in ("enwiki", prose), ("mjsynth", words), ("synthtext", words):
        (resources / "corpus" / f"{name}.txt").write_text(text, "utf-8")
    (resources / "charset/alphanum_special.txt").write_text(letters)
    for family in catalogue():
        if family.name in FAMILIES:
            font = family.nearest(400, False).path
            shutil.copy(font, resources / "plain-fonts")  # trdg takes every file in its folder for a font
            Path(shutil.copy(font, resources / "font/en")).with_suffix(".txt").write_text(letters)
    for name in "image", "background", "paper":
        (resources / name).mkdir()
        for picture in (real / "backgrounds/polyhaven").glob("*.jpg"):
            shutil.copy(picture, resources / name)
    shutil.copytree(synthtiger_repo / "resources/colormap", resources / "colormap")


def entrants(args: argparse.Namespace) -> list[Entrant]:
    def trdg(*options: object) -> Callable[[int, Path], list]:
        inputs = ["--dict", "resources/corpus/mjsynth.txt", "--font_dir", "resources/plain-fonts"]
        return lambda n, out: [args.trdg, "--count", n, "--output_dir", out, *inputs, *options]

    def synthtiger(folder: Path, name: str, settings: str) -> Callable[[int, Path], list]:
        template = [folder / "template.py", name, folder / settings]
        return lambda n, out: [args.synthtiger, "--count", n, "--output", out, "--seed", 0, *template]

    def ocrgen(recipe: str) -> Callable[[int, Path], list]:
        start = [sys.executable, "-m", "ocrgen", "generate", recipe, "--lang", "en", "--workers", 1]
        return lambda n, out: [*start, "--count", n, "--out", out]

    worn = ["-k", 5, "-rk", "-bl", 1, "-rbl", "-d", 1, "-b", 3, "--image_dir", "resources/image"]
    tiger = synthtiger(args.synthtiger_repo / "examples/synthtiger", "SynthTiger", "config_horizontal.yaml")
    dog = synthtiger(args.donut_repo / "synthdog", "SynthDoG", "config_en.yaml")
    return [
        Entrant("trdg, a word, defaults", (100, 3100), trdg()),
        Entrant("trdg, a word, degraded", (50, 1050), trdg(*worn)),
        Entrant("SynthTIGER, a word", (10, 410), tiger),
        Entrant("ocrgen `words`", RACE["COUNTS"]["words"]["ocrgen"], ocrgen("words")),
        Entrant("SynthDoG, a page", (2, 32), dog),
        Entrant("ocrgen `documents`", RACE["COUNTS"]["pages"]["ocrgen"], ocrgen("documents")),
    ]


def pixels(folder: Path) -> list[float]:
    if any(folder.glob("*.tar")):
        return [1e6 * megapixels for megapixels in RACE["contents"](folder)[0]]
    return [width * height for width, height in (Image.open(path).size for path in folder.rglob("*.jpg"))]


def measure(entrant: Entrant, scale: float) -> tuple[float, float]:
    """Milliseconds of CPU for a sample, and its mean pixels."""
    small = max(1, round(scale * entrant.counts[0]))
    large = max(small + 1, round(scale * entrant.counts[1]))
    seconds = []
    for count in small, small, large:  # the first run only warms caches
        with tempfile.TemporaryDirectory() as folder:
            seconds.append(RACE["cpu_seconds"](entrant.command(count, Path(folder))))
            sizes = pixels(Path(folder))
        if not 0.95 * count <= len(sizes) <= count:  # trdg drops a word that has too little contrast
            sys.exit(f"{entrant.name}: asked for {count} images, found {len(sizes)}")
    return 1e3 * (seconds[2] - seconds[1]) / (large - small), statistics.mean(sizes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, about in {
        "--real": "holds text/tico19 and backgrounds/polyhaven",
        "--trdg": "the trdg command",
        "--synthtiger": "the synthtiger command",
        "--synthtiger-repo": "holds examples/synthtiger and resources/colormap",
        "--donut-repo": "holds synthdog",
    }.items():
        parser.add_argument(name, type=lambda path: Path(path).absolute(), required=True, help=about)
    parser.add_argument("--scale", type=float, default=1, help="multiplies every count")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, contextlib.chdir(home):
        lay_out(Path("resources"), args.real, args.synthtiger_repo)
        print("| | CPU ms a sample | Mean pixels | CPU ms a megapixel |\n|---|--:|--:|--:|")
        for entrant in entrants(args):
            ms, size = measure(entrant, args.scale)
            print(f"| {entrant.name} | {ms:,.2f} | {size:,.0f} | {1e6 * ms / size:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
