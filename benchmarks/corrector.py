"""Measure the shipped error profiles, or train a corrector and score it on Tesseract's own output.

python benchmarks/corrector.py profiles --out /tmp/profiles
python benchmarks/corrector.py score --out /tmp/corrector --text train.txt --unseen a.txt b.txt

The texts are English, a passage a line. Running again resumes.
"""

import argparse
import functools
import json
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

import ocrgen
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.models.engines import open_engine
from ocrgen.studies.corrector.correcting import Corrector, Proposal
from ocrgen.studies.corrector.scoring import Score
from ocrgen.studies.corrector.training import train
from ocrgen.studies.errors.contamination import PROFILE_OF_LANGUAGE, Contamination, write_pairs
from ocrgen.studies.errors.estimation import estimate
from ocrgen.studies.errors.pairs import read_by
from ocrgen.studies.files import lines_of

MARGINS = (0, 2, 5)
LINES = {"latin": 1000}  # others have 300


def tesseract_pairs(folder: Path, count: int, **options: object) -> list[tuple[str, str]]:
    saved = folder.with_suffix(".json")
    if not saved.exists():
        ocrgen.generate("lines", folder, count, workers=1, **options)
        engine = open_engine("tesseract", concurrency=1)
        saved.write_text(json.dumps(list(read_by(engine, EvaluationSet(folder)))))
        shutil.rmtree(folder)
    return [(read, truth) for read, truth in json.loads(saved.read_text())]


def profiles(out: Path) -> None:
    version = subprocess.run(["tesseract", "--version"], capture_output=True, text=True).stdout.split()[1]
    for lang, name in PROFILE_OF_LANGUAGE.items():
        langs, count = "en,de,fr,es" if name == "latin" else lang, LINES.get(name, 300)
        about = {
            "dataset": f"ocrgen generate lines --lang {langs} --degrade light --count {count} --out DIR",
            "measured": "ocrgen profile-errors DIR --engine tesseract",
            "engine": f"Tesseract {version}",
        }
        profile = estimate(
            tesseract_pairs(out / f"lines-{name}", count, lang=langs, degrade="light"), source=about
        )
        profile.save(out / "profiles" / f"{name}.json")
        facts = [profile.source[key] for key in ("pairs", "left_out", "characters")]
        shares = [profile.source["cer"], *(rate for kind, rate in profile.rates if kind != "column")]
        print(row(f"`{name}`", *(f"{n:,}" for n in facts), *(f"{100 * share:.2f}" for share in shares)))


def teach(out: Path, text: Path, unseen: list[Path], steps: int) -> None:
    held_out = {line.strip().casefold() for path in unseen for line in lines_of(path, "utf-8")}
    kept = [line for line in lines_of(text, "utf-8") if line.strip().casefold() not in held_out]
    (out / "train.txt").write_text("\n".join(kept), "utf-8")
    counts = write_pairs(
        out / "train.txt", out / "pairs", Contamination("latin", width=48, lines=1, clean=0.2)
    )
    last = train(out / "pairs", out / "model", steps=steps, batch_size=32, precision="bfloat16")
    print(f"made {dict(counts)}; trained {last}")


class Remembering(Corrector):
    """Proposals do not depend on the margin, so each is made once."""

    def propose(self, texts: Sequence[str]) -> list[Proposal]:
        return self._remembered(tuple(texts))

    _remembered = functools.cache(Corrector.propose)


def score(out: Path, unseen: list[Path], count: int) -> None:
    corrector = Remembering(out / "model")
    for path in unseen:
        pairs = tesseract_pairs(out / f"lines-{path.stem}", count, lang="en", text=[path], degrade="light")
        for margin in MARGINS:
            tally, corrected = Score(), corrector.correct((read for read, _ in pairs), margin)
            for (read, truth), better in zip(pairs, corrected, strict=True):
                tally.add(read, better, truth)
            print(row(path.stem, f"margin {margin}", json.dumps(tally.result())), flush=True)


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("job", choices=["profiles", "score"])
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--text", type=Path, help="to train on")
    parser.add_argument("--unseen", type=Path, nargs="+", help="to draw, read with Tesseract and correct")
    parser.add_argument("--steps", type=int, default=250)
    parser.add_argument("--count", type=int, default=300, help="lines drawn from each unseen text")
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    if given.job == "profiles":
        profiles(given.out)
    elif given.text and given.unseen:
        teach(given.out, given.text, given.unseen, given.steps)
        score(given.out, given.unseen, given.count)
    else:
        parser.error("score needs --text and --unseen")
