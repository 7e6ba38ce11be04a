"""Asking an engine every question that has no answer yet, and saving each answer as it comes."""

import collections
import contextlib
import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import orjson

from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import Json, sha256
from ocrgen.evaluate.predictions import MAX_ANSWER, OWN_SIZE, Predictions, add_row, read_predictions
from ocrgen.evaluate.scoring import Progress
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.evaluate.tasks import WITH_BOXES, Frame, question
from ocrgen.models.engines import EngineSettings, Reading, Request, open_engine
from ocrgen.models.engines.base import CROP_UNITS, with_long_side
from ocrgen.tasks.prompts import SYSTEM_PROMPT, final_answer

LADDER = (128, 256, 512, 1024, 2048)
_SMALLEST, _LARGEST = 8, 8192


class _Job(NamedTuple):
    sample: int
    task: str
    size: int


class _Shown(NamedTuple):
    stored: Frame
    scale: float  # stored pixels to one that was shown
    frame: Frame  # of the boxes in the question and the reply


@dataclasses.dataclass(frozen=True)
class Run:
    engine: str
    settings: EngineSettings = dataclasses.field(default_factory=EngineSettings)
    cot: bool = False
    sizes: Sequence[int] = ()  # long sides to show each image at; by default its own
    frame: Frame | None = None  # of boxes; by default the pixels of the image as it is shown

    def stamp(self, source: EvaluationSet) -> str:
        """All that decides the answers, so that a resumed file never mixes two runs."""
        adapter = Path(self.settings.adapter).expanduser().glob("adapter_*") if self.settings.adapter else ()
        limits = self.settings.max_side, self.settings.max_tokens
        weights = sorted(map(sha256, adapter))
        chosen = filter(None, (self.frame, self.settings.precision))
        return digest([self.engine, weights, limits, self.cot, source.identity, source.twins, *chosen])[:12]


def predict(
    source: EvaluationSet,
    run: Run,
    tasks: Sequence[str],
    out: Path | None = None,
    progress: Progress | None = None,
) -> Predictions:
    if not all(_SMALLEST <= size <= _LARGEST for size in run.sizes):
        raise OcrgenError(f"--sizes must lie between {_SMALLEST} and {_LARGEST} pixels")
    stamp, sizes = run.stamp(source), sorted(set(run.sizes)) or [OWN_SIZE]
    saved = _resumed(out, source, stamp) if out and out.exists() else {}
    found: Predictions = {size: saved.get(size, {}) for size in sizes}
    jobs, tags = [], set()
    for index, record in zip(source.indices, source.records(source.indices, layout=False), strict=True):
        tags.add(record["lang"])
        asked = [task for task in tasks if question(record, task)]
        jobs += [_Job(index, t, size) for t in asked for size in sizes if t not in found[size].get(index, ())]
    if not jobs:
        return found
    engine = open_engine(run.engine, **dataclasses.asdict(run.settings))
    if not engine.follows_prompts and (run.cot or run.frame or list(tasks) != ["read"]):
        raise OcrgenError(
            f"{run.engine} only reads; --cot, --boxes and other tasks need hf:MODEL or openai:MODEL"
        )
    engine.check_languages(sorted(tags))
    shown: collections.deque[_Shown] = collections.deque()
    readings = engine.read_all(_requests(source, jobs, run, shown))
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
    with out.open("ab", buffering=0) if out else contextlib.nullcontext() as file:
        for done, (job, reading) in enumerate(zip(jobs, readings, strict=True), 1):
            row = {
                "run": stamp,
                "fingerprint": source.fingerprint,
                **_row(source, job, reading, shown.popleft(), run.cot),
            }
            add_row(found, row, source)
            if file:
                file.write(orjson.dumps(row) + b"\n")
            if progress:
                progress(done, len(jobs))
    return found


def _resumed(out: Path, source: EvaluationSet, stamp: str) -> Predictions:
    """A last line that a kill cut short is dropped, but only if this run wrote it."""
    data, opening = out.read_bytes(), orjson.dumps({"run": stamp})[:-1]
    whole, newline, torn = data.rpartition(b"\n")
    if torn and torn[: len(opening)] == opening[: len(torn)] and (not whole or whole.startswith(opening)):
        with out.open("r+b") as file:
            file.truncate(len(whole + newline))
    return read_predictions(out, source, run=stamp)


def _requests(
    source: EvaluationSet, jobs: Sequence[_Job], run: Run, shown: collections.deque[_Shown]
) -> Iterator[Request]:
    loaded = -1
    for job in jobs:
        if job.sample != loaded:
            loaded, sample = job.sample, source.sample(job.sample)
        record = sample.to_dict()
        image = with_long_side(sample.image, job.size) if job.size else sample.image
        stored, own = ((one.shape[1], one.shape[0]) for one in (sample.image, image))
        shown.append(_Shown(stored, max(stored) / max(own), run.frame or own))
        asked = question(record, job.task, run.frame or own)
        assert asked
        unit = CROP_UNITS.get(record["kind"], "page")
        yield Request(image, record["lang"], asked.prompt, unit, SYSTEM_PROMPT * run.cot)


def _row(source: EvaluationSet, job: _Job, reading: Reading, shown: _Shown, cot: bool) -> Json:
    answer = (final_answer(reading.text) if cot else reading.text)[:MAX_ANSWER]
    row: Json = {"key": source.key(job.sample)}
    row |= {"text": answer} if job.task == "read" else {"task": job.task, "answer": answer}
    if reading.boxes is not None and job.task == "read":
        row["boxes"] = [[round(float(value) * shown.scale, 1) for value in box] for box in reading.boxes]
        row["frame"] = list(shown.stored)
    elif job.task in WITH_BOXES:
        row["frame"] = list(shown.frame)
    extras = {"size": job.size, "twin": source.twins, "reply": cot and reading.text}
    return row | {name: value for name, value in extras.items() if value}
