"""What an engine made of a probe."""

import statistics
from collections import Counter
from collections.abc import Sequence

import orjson

from ocrgen.core.files import Json
from ocrgen.core.unicode.cleaning import clean
from ocrgen.evaluate.scoring import Progress
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.evaluate.tabulating import Table
from ocrgen.models.engines import Engine
from ocrgen.studies.probe.characters import MEASURES, Scored
from ocrgen.studies.probe.dataset import OUTPUTS, PPI_PER_PIXEL, SIZES, Probe, as_csv
from ocrgen.studies.probe.plots import page
from ocrgen.studies.reading import read_samples

_CONFUSIONS = 15
_LONGEST_READING = 200


def study(probe: Probe, engine: Engine, name: str, progress: Progress | None = None) -> Json:
    """Read every sample, and write the readings, the results and a page of plots beside the dataset."""
    source = EvaluationSet(probe.store.url)
    texts = read_samples(engine, source, source.indices, progress)
    readings = [clean(text).replace(" ", "")[:_LONGEST_READING] for text in texts]
    rows = [readings[start : start + len(SIZES)] for start in range(0, len(readings), len(SIZES))]
    result = {"engine": name, **summary(probe.chosen, rows)}
    stem = "".join(letter if letter.isalnum() else "-" for letter in name).strip("-")[-80:]
    result["files"] = files = [f"readings-{stem}.csv", f"results-{stem}.json", f"report-{stem}.html"]
    by_character = ([one.char, *row] for one, row in zip(probe.chosen, rows, strict=True))
    contents = (
        as_csv(["char", *(f"{size}px" for size in SIZES)], by_character),
        orjson.dumps(result, option=orjson.OPT_INDENT_2),
        page(result, probe.chosen, tables(result)),
    )
    probe.store.write_outputs(dict(zip(files, contents, strict=True)), OUTPUTS)
    return result


def summary(chosen: Sequence[Scored], rows: Sequence[Sequence[str]]) -> Json:
    """`rows` hold each character's reading at each size."""
    wrong = [[reading != one.char for reading in row] for one, row in zip(chosen, rows, strict=True)]
    misses = list(map(sum, wrong))
    misread = [place for place, count in enumerate(misses) if count]
    pairs = Counter((one.char, reading) for one, row in zip(chosen, rows, strict=True) for reading in row)
    confusions = [
        (char, read, count) for (char, read), count in pairs.most_common() if read not in ("", char)
    ]

    def correlations(places: Sequence[int]) -> Json:
        counts = [misses[place] for place in places]
        found = {m: _correlation([getattr(chosen[place], m) for place in places], counts) for m in MEASURES}
        return {"characters": len(places), **found}

    return {
        "resolutions": [
            {
                "pixels": size,
                "ppi": size * PPI_PER_PIXEL,
                "accuracy": sum(not row[number] for row in wrong) / len(rows),
                "empty": sum(not row[number] for row in rows) / len(rows),
            }
            for number, size in enumerate(SIZES)
        ],
        "correlations": {"misread": correlations(misread), "all": correlations(range(len(chosen)))},
        "confusions": [{"char": c, "read": read, "count": n} for c, read, n in confusions[:_CONFUSIONS]],
        "misreadings": {one.char: count for one, count in zip(chosen, misses, strict=True)},
    }


def _correlation(values: Sequence[float], counts: Sequence[int]) -> float | None:
    """Pearson's. There is none where either side never varies."""
    return statistics.correlation(values, counts) if min(len(set(values)), len(set(counts))) > 1 else None


def tables(result: Json) -> list[Table]:
    sizes = [
        [str(one["pixels"]), f"{one['ppi']:g}", f"{one['accuracy']:.1%}", f"{one['empty']:.1%}"]
        for one in result["resolutions"]
    ]
    correlations = [
        [
            f"{group} ({found['characters']:,})",
            *("-" if found[measure] is None else f"{found[measure]:+.3f}" for measure in MEASURES),
        ]
        for group, found in result["correlations"].items()
    ]
    confusions = [[one["char"], one["read"], str(one["count"])] for one in result["confusions"]]
    return [
        (["pixels", "ppi", "accuracy", "read as nothing"], sizes),
        (["characters", "r with dimension", "r with entropy"], correlations),
        (["character", "read as", "times"], confusions),
    ]
