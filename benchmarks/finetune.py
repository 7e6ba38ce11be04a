"""A small vision-language model before and after `ocrgen finetune`, as Markdown tables.

    python benchmarks/finetune.py --corpus tatoeba --real en=words zh=adverts.tar --out /tmp/finetune

The stages are data, before, training and after. Running again goes on where the last run stopped.
"""

import argparse
import json
import random
import time
from pathlib import Path

import numpy as np
import torch

import ocrgen
from ocrgen.cli.output import log
from ocrgen.core.cache import atomic
from ocrgen.evaluate.running import Run, predict
from ocrgen.evaluate.scoring import Rows, Scores, score
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.evaluate.summary import summarise
from ocrgen.evaluate.tasks import Scorer
from ocrgen.models.engines import EngineSettings
from ocrgen.text.corpus.decoding import read_lines
from ocrgen.train.finetuning import finetune

CONDITIONS = {"clean": "", "blurred": "defocus", "rotated": "rotation"}
TRAINING = {"lines": 2, "words": 1, "default": 1}  # weights
LONGEST_SENTENCE = 40  # characters
LONGEST_SCENE = 200  # characters in a scene that is tested
LINE_REPLY, SCENE_REPLY = 32, 128  # the most tokens
ONE_TILE = 512  # pixels: SmolVLM does not split an image of this size
Results = dict[tuple[str, str], Rows]  # by condition and task


class Clock:
    """Each stage's CPU time, added up over all the runs that it took."""

    def __init__(self, path: Path) -> None:
        self.path, self.last = path, time.process_time()
        self.seconds = json.loads(path.read_text()) if path.exists() else {}

    def charge(self, stage: str, note: str) -> None:
        since, self.last = self.last, time.process_time()
        self.seconds[stage] = self.seconds.get(stage, 0) + self.last - since
        with atomic(self.path) as partial:
            partial.write_text(json.dumps(self.seconds))
        log(f"{stage}: {note}")


def short_pairs(corpus: Path, tags: list[str], out: Path) -> str:
    rows = [
        json.dumps({"en": pair[0].strip(), tag: pair[1].strip()})
        for tag in tags
        for pair in (line.split("\t") for line in read_lines(corpus / f"en-{tag}.tsv", "utf-8"))
        if len(pair) == 2 and max(len(side.strip()) for side in pair) <= LONGEST_SENTENCE
    ]
    with atomic(out) as partial:
        partial.write_text("\n".join(rows) + "\n", "ascii")
    return str(out)


def make_data(args: argparse.Namespace) -> None:
    def make(name: str, recipe: str, count: int, split: str, *keys: str, **options: object) -> None:
        keys = ("holdout=fonts,text" if "text" in options else "holdout=fonts", *keys)
        ocrgen.generate(recipe, args.out / name, count, workers=1, split=split, set=list(keys), **options)

    pairs = short_pairs(args.corpus, args.lang.split(","), args.out / "pairs.jsonl")
    prose = {"lang": args.lang, "to": "en", "text": [pairs]}
    make("lines", "lines", 1500, "train", tasks="read,translate", **prose)
    make("words", "words", 500, "train", lang=",".join(args.real))
    # Words are judged at about the size at which the model sees them.
    small = f"image.max_pixels={ONE_TILE**2 * 3 // 4}"
    make("default", "default", 600, "train", small, lang="en")
    make("scenes", "default", 5 * args.count, "test", small, lang="en")
    for seed, (name, harm) in enumerate(CONDITIONS.items(), 1):
        effect = f"degrade.effects.{harm}"
        alone = (f"degrade.only=[{harm}]", f"{effect}.chance=1", f"{effect}.strength=[0.5, 0.8]")
        preset, keys = ("heavy", alone) if harm else ("none", ())
        make(name, "lines", args.count, "test", *keys, seed=seed, degrade=preset, **prose)


def seen_in_training(out: Path) -> str:
    """A check of the holdout on the samples themselves."""

    def used(*names: str) -> tuple[set[str], set[str]]:
        samples = ocrgen.load([out / name for name in names], decode=False)
        lines = [line for sample in samples for line in sample.to_dict()["lines"]]
        return {line["font"] for line in lines}, {line["text"].casefold() for line in lines}

    both = zip(("fonts", "texts"), used(*TRAINING), used(*CONDITIONS, "scenes"), strict=True)
    return " and ".join(f"{len(train & test)} of {len(test)} test {what}" for what, train, test in both)


def measure(args: argparse.Namespace, stage: str, adapter: str, clock: Clock) -> Results:
    jobs = {
        (name, task): EvaluationSet(args.out / name, limit=args.count)
        for name in CONDITIONS
        for task in ("read", "translate")
    }
    scenes = jobs["scenes", "read"] = EvaluationSet(args.out / "scenes")
    texts = (sample.text for sample in ocrgen.load(args.out / "scenes", decode=False))
    scenes.indices = [index for index, text in enumerate(texts) if 0 < len(text) <= LONGEST_SCENE][
        : args.count
    ]
    for lang, path in args.real.items():
        real = jobs[f"real {lang}", "read"] = EvaluationSet(path, lang)
        real.indices = sorted(random.Random(0).sample(real.indices, min(args.count, len(real.indices))))
    results = {}
    for (name, task), source in jobs.items():
        reply = SCENE_REPLY if source is scenes else LINE_REPLY
        run = Run(
            f"hf:{args.model}", EngineSettings(adapter, ONE_TILE, reply, concurrency=10, precision="bfloat16")
        )
        (answers,) = predict(source, run, [task], args.out / stage / f"{name}.jsonl").values()
        results[name, task] = score(source, answers, [task], Scorer(), workers=1).tasks[task]
        clock.charge(stage, f"{name}, {task}")
    return results


def row(label: str, runs: list[Results], names: list[str], task: str, measure: str) -> str:
    """Before, after, and the change, whose interval comes from the same resamples of both."""
    pooled = (zip(*(run[name, task] for name in names), strict=True) for run in runs)
    before, after = (Scores({task: Rows(*map(np.concatenate, columns))}, {}) for columns in pooled)
    cells = []
    for summary, sign in ((summarise(before), ""), (summarise(after), ""), (summarise(after, before), "+")):
        value, low, high = (
            f"{100 * share:{sign}.1f}" for share in (summary[measure], *summary["intervals"][measure])
        )
        cells.append(f"{value} ({low} to {high})")
    return f"| {label} | {summary['samples']} | {' | '.join(cells)} |"


def print_tables(runs: list[Results]) -> None:
    headings, generated = "n | Before | After | Change |\n|---|---|---|---|---|", list(CONDITIONS)
    print(f"| All generated lines | {headings}")
    print(row("completeness", runs, generated, "read", "completeness"))
    print(row("hallucination", runs, generated, "read", "hallucination"))
    print(row("translation BLEU-1", runs, generated, "translate", "bleu1"))
    for measure in ("hallucination", "completeness"):
        print(f"\n| {measure.capitalize()} | {headings}")
        for name in (name for name, task in runs[0] if task == "read"):
            print(row(name, runs, [name], "read", measure))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True, help="holds en-LANG.tsv: English, a tab, LANG")
    parser.add_argument("--real", nargs="+", required=True, metavar="LANG=PATH", help="labelled word crops")
    parser.add_argument("--out", type=Path, required=True, help="a folder for all that is made")
    parser.add_argument("--model", default="HuggingFaceTB/SmolVLM-256M-Instruct")
    parser.add_argument("--lang", default="de,es,fr,it,pt")
    parser.add_argument("--count", type=int, default=40, help="test samples for each condition")
    parser.add_argument("--steps", type=int, default=400, help="of two samples each")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    args.real = dict(pair.split("=", 1) for pair in args.real)
    torch.set_num_threads(args.threads)

    clock, adapter = Clock(args.out / "cpu_seconds.json"), args.out / "adapter"
    make_data(args)
    seen = seen_in_training(args.out)
    clock.charge("data", f"the training data holds {seen}")
    before = measure(args, "before", "", clock)
    last = finetune(
        [args.out / name for name in TRAINING],
        args.model,
        adapter,
        weights=list(TRAINING.values()),
        steps=args.steps,
        max_tokens=SCENE_REPLY,
        batch_size=2,
        max_side=ONE_TILE,
        precision="bfloat16",
        save_every=20,
        report=lambda step: clock.charge("training", f"step {step.step}, loss {step.loss:.3f}"),
    )
    print_tables([before, measure(args, "after", str(adapter), clock)])
    print(f"\n{last.step} steps; {last.counts}. The training data holds {seen}.")
    print("CPU minutes:", ", ".join(f"{stage} {time / 60:.1f}" for stage, time in clock.seconds.items()))


if __name__ == "__main__":
    main()
