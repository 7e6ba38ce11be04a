"""Correcting a file: plain text, or pairs, which are scored too."""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from pathlib import Path

import orjson

from ocrgen.core.errors import OcrgenError
from ocrgen.core.outputs import Outputs
from ocrgen.studies.corrector.correcting import MARGIN, Corrector
from ocrgen.studies.corrector.scoring import Score
from ocrgen.studies.errors.pairs import holds_pairs, pairs_file, read_pairs
from ocrgen.studies.files import lines_of

_OUTPUTS = Outputs("corrector run")


def correct_file(
    model: Path, source: Path, out: Path | None, margin: float = MARGIN, encoding: str = "utf-8"
) -> dict[str, float]:
    """Pairs give a score. Either kind gives `passed_over`, the pieces that the model could not write."""
    paired = holds_pairs(source)
    if out:
        _OUTPUTS.check([out], [pairs_file(source)])
    elif not paired:
        raise OcrgenError("plain text has no truth to score against; give --out for the corrected text")
    if not any(read_pairs(source, encoding) if paired else map(str.strip, lines_of(source, encoding))):
        raise OcrgenError(f"{source} holds no text; give the output of an OCR engine")
    corrector, score = Corrector(model), Score()
    with _writer(out) as write:
        if paired:
            ahead, pairs = itertools.tee(read_pairs(source, encoding))
            texts = corrector.correct((noisy for noisy, _ in ahead), margin)
            for (noisy, clean), text in zip(pairs, texts, strict=True):
                score.add(noisy, text, clean)
                write(orjson.dumps({"noisy": noisy, "corrected": text, "clean": clean}) + b"\n")
        else:
            texts = corrector.correct(corrector.paragraphs(lines_of(source, encoding)), margin)
            for number, text in enumerate(texts):
                write(b"\n" * (number > 0) + text.encode())
    return {**(score.result() if paired else {}), "passed_over": corrector.passed_over}


@contextlib.contextmanager
def _writer(out: Path | None) -> Iterator[Callable[[bytes], int]]:
    if out is None:
        yield len
        return
    with _OUTPUTS.writing(out) as draft, draft.open("wb") as file:
        yield file.write
