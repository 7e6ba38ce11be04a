"""Running an engine over a dataset of many small images."""

from collections.abc import Iterator, Sequence

from ocrgen.evaluate.scoring import Progress
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.models.engines import Engine, Request
from ocrgen.models.engines.base import CROP_UNITS


def read_samples(
    engine: Engine, source: EvaluationSet, indices: Sequence[int], progress: Progress | None = None
) -> Iterator[str]:
    engine.check_languages(sorted({record["lang"] for record in source.records(indices)}))

    def request(index: int) -> Request:
        sample = source.sample(index)
        record = sample.to_dict()
        return Request(sample.image, record["lang"], unit=CROP_UNITS.get(record["kind"], "page"))

    for done, reading in enumerate(engine.read_all(map(request, indices)), 1):
        if progress:
            progress(done, len(indices))
        yield reading.text
