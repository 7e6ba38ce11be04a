"""Running an engine over a dataset of many small images."""

import dataclasses
import itertools
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import cast

from PIL import Image

from ocrgen.core.languages import language
from ocrgen.evaluate.source import Source
from ocrgen.models.engines import Engine, EngineSettings, Reading, Request, Unit, open_engine
from ocrgen.models.engines.tesseract import Tesseract

Progress = Callable[[int, int], None]

_CROP_MODES = {"character": 10, "word": 8, "line": 7}
_BATCH = 100


class BatchedTesseract(Tesseract):
    """Loading a language costs more than reading a line, so crops share a process."""

    def read_all(self, requests: Iterable[Request]) -> Iterator[Reading]:
        for is_page, run in itertools.groupby(requests, lambda request: request.unit == "page"):
            if is_page:
                yield from super().read_all(run)
                continue
            while taken := list(itertools.islice(run, 4 * _BATCH)):
                yield from self._read_crops(taken)

    def _read_crops(self, requests: Sequence[Request]) -> list[Reading]:
        alike = defaultdict[object, list[int]](list)
        for number, request in enumerate(requests):
            alike[number if _may_be_column(request) else (request.lang, request.unit)].append(number)
        batches = [group[at : at + _BATCH] for group in alike.values() for at in range(0, len(group), _BATCH)]
        with ThreadPoolExecutor(self.concurrency) as pool:
            found = pool.map(self._read_batch, ([requests[number] for number in batch] for batch in batches))
            readings = dict(zip(itertools.chain(*batches), itertools.chain(*found), strict=True))
        return [readings[number] for number in range(len(requests))]

    def _read_batch(self, requests: Sequence[Request]) -> list[Reading]:
        first = requests[0]
        if _may_be_column(first):
            return [self.answer(first)]
        with tempfile.TemporaryDirectory() as folder:
            pictures = [Path(folder, f"{number}.ppm") for number in range(len(requests))]
            for picture, request in zip(pictures, requests, strict=True):
                Image.fromarray(request.image).save(picture)
            listing = Path(folder, "images.txt")
            listing.write_text("".join(f"{picture}\n" for picture in pictures), "utf-8")
            # The variable keeps spaces out of Chinese and Thai, but costs a right-to-left line its last one.
            preserve = int(not language(first.lang).rtl)
            options = f"--psm {_CROP_MODES[first.unit]} -c preserve_interword_spaces={preserve}".split()
            pages = self._run(str(listing), "stdout", "-l", self.pack_for(first.lang), *options).split("\f")
        return [Reading(" ".join(page.split())) for page in pages[: len(requests)]]


def _may_be_column(request: Request) -> bool:
    """`answer` decides how to read these."""
    return request.image.shape[0] > request.image.shape[1]


def open_reader(name: str, settings: EngineSettings) -> Engine:
    family, _, packs = name.partition(":")
    engine = open_engine(name, **dataclasses.asdict(settings))
    return BatchedTesseract(packs, settings) if family == "tesseract" else engine


def read_samples(
    engine: Engine, source: Source, indices: Sequence[int], progress: Progress | None = None
) -> Iterator[str]:
    engine.check_languages(sorted({record["lang"] for record in source.records(indices)}))

    def request(index: int) -> Request:
        sample = source.sample(index)
        record = sample.to_dict()
        unit = cast(Unit, record["kind"] if record["kind"] in _CROP_MODES else "page")
        return Request(sample.image, record["lang"], unit=unit)

    for done, reading in enumerate(engine.read_all(map(request, indices)), 1):
        if progress:
            progress(done, len(indices))
        yield reading.text
