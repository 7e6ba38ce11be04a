"""The probe as an ordinary dataset: each chosen character at each size."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

import ocrgen
from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.outputs import Outputs
from ocrgen.core.sample import Sample, StoredLabels
from ocrgen.core.unicode.segments import starts_right_to_left
from ocrgen.labels.record import LineRecord, Record, TextRecord
from ocrgen.pipeline.prepare import Provenance
from ocrgen.recipe import Recipe
from ocrgen.run import folder
from ocrgen.run.job import Job
from ocrgen.run.sources import Sources
from ocrgen.shards.manifest import DatasetIdentity
from ocrgen.shards.packing import pack
from ocrgen.shards.shard_info import write_shard
from ocrgen.shards.store import DatasetStore, Location
from ocrgen.studies.glyphs import Drawn
from ocrgen.studies.probe.characters import SIDE, Scored, Specimens
from ocrgen.studies.probe.complexity import spread

SIZES = (40, 20, 15, 10)  # pixels that the whole square shrinks to
PPI_PER_PIXEL = 7.5  # type of about 10 points is 40 pixels at 300 ppi
PADDED = 50
CHARACTERS = "characters.csv"
OUTPUTS = Outputs("probe")
_SHARD_SIZE = 5000


@dataclass(frozen=True)
class Probe:
    """Sample `i` is character `i // 4` of `chosen`, at size `i % 4`."""

    store: DatasetStore
    scored: list[Scored]
    chosen: list[Scored]


def write_probe(out: Location, specimens: Specimens, chars: Sequence[str], count: int = 100) -> Probe:
    if count < 1:
        raise OcrgenError("--count must be at least 1")
    scored = specimens.scored(chars)
    chosen = [scored[place] for place in spread([one.score for one in scored], count)]
    job = _job(DatasetStore.at(out), specimens, chars, [one.char for one in chosen])

    def sample(index: int) -> Sample:
        char, size = chosen[index // len(SIZES)].char, SIZES[index % len(SIZES)]
        return _sample(index, char, specimens.drawn(char), size, specimens)

    licences = {"fonts": {specimens.family.name: specimens.family.licence}}
    with folder.claimed(job, (0, 1)):
        for number in folder.lacking(job, job.shards):
            piece = pack(map(sample, job.indices(number)), job.identity.recipe)
            write_shard(job.store, job.identity.fingerprint, number, [piece])
        folder.finish(job, Provenance(job.identity.inputs, licences, {}))
        sampled = set(chosen)
        rows = ([*one, one.score, int(one in sampled)] for one in scored)
        job.store.write_outputs({CHARACTERS: as_csv([*Scored._fields, "score", "sampled"], rows)}, OUTPUTS)
    return Probe(job.store, scored, chosen)


def as_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    def cell(value: object) -> object:
        if isinstance(value, str) and len(value) > 1 and value.lstrip().startswith(tuple("=+-@")):
            return f"'{value}"  # a spreadsheet would take it for a formula
        return f"{value:.6f}" if isinstance(value, float) else value

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([headings, *(map(cell, row) for row in rows)])
    return text.getvalue().encode()


def _job(store: DatasetStore, specimens: Specimens, chars: Sequence[str], chosen: Sequence[str]) -> Job:
    settings = {"kinds": {"character": 1}, "lang": {specimens.lang: 1}, "image": {"format": "png"}}
    recipe = Recipe.model_validate({**settings, "split": "test"})
    described = recipe.without_paths()
    inputs = {"font": specimens.face.sha256, "choice of characters": digest([chars, chosen])}
    identity = DatasetIdentity(
        version=ocrgen.__version__,
        fingerprint=digest([ocrgen.__version__, described, inputs]),
        seed=0,
        shard_size=_SHARD_SIZE,
        recipe=described,
        inputs=inputs,
    )
    return Job(recipe, identity, store, len(chosen) * len(SIZES), _SHARD_SIZE, Sources({}, {}))


def _sample(index: int, char: str, drawn: Drawn, size: int, specimens: Specimens) -> Sample:
    """The label is the character however small it is: whether it can be read is the question."""
    margin = (PADDED - size) // 2
    small = cv2.resize(drawn.ink, (size, size), interpolation=cv2.INTER_AREA)
    image = 255 - np.pad(small, (margin, PADDED - size - margin))
    # Shrinking spreads the ink over every pixel that it touches.
    (left, top), _, (right, bottom), _ = np.reshape(drawn.quad, (4, 2)) * size / SIDE + margin
    left, top, right, bottom = np.r_[np.floor([left, top]), np.ceil([right, bottom])].tolist()
    part: TextRecord = {
        "text": char,
        "legible": True,
        "polygon": [[left, top], [right, top], [right, bottom], [left, bottom]],
    }
    direction = "rtl" if starts_right_to_left(char, False) else "ltr"
    line: LineRecord = {
        "block": 0,
        "lang": specimens.lang,
        "direction": direction,
        "font": specimens.family.name,
        **part,
        "words": [{"text": char, "legible": True, "polygon": part["polygon"], "space_after": False}],
    }
    record: Record = {
        "index": index,
        "kind": "character",
        "lang": specimens.lang,
        "width": PADDED,
        "height": PADDED,
        "text": char,
        "words_lost": False,
        "layout": [],
        "translation": {"lang": "", "text": "", "complete": False, "by": ""},
        "blocks": [{"role": "character", "field": f"{size}px", "translation": "", **part}],
        "lines": [line],
        "structure": "",
        "degradations": [{"name": "low_resolution", "strength": 1 - size / SIZES[0]}]
        if size < SIZES[0]
        else [],
    }
    return Sample(cv2.cvtColor(image, cv2.COLOR_GRAY2RGB), StoredLabels(record))
