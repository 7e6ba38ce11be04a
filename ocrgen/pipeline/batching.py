"""Taking a batch of samples through the stages together, and trying rejected ones again.

A word crop passes once through a great deal of code, so alone it mostly waits for the processor's caches.
Running each stage over many saves about a quarter of its time, and changes no result.
"""

import collections
import dataclasses
import math
from collections.abc import Iterator, Sequence

from ocrgen.core.errors import OcrgenError, Rejected
from ocrgen.core.memory import CollectorPaused
from ocrgen.core.sample import Sample
from ocrgen.pipeline.stages import LAYOUT_STAGES, PIXEL_STAGES, Attempt, Stage

MAX_ATTEMPTS = 100
_BATCHED_ATTEMPTS = 2  # after these, too few samples are left for a batch to gain anything
_SMALL_AREA, _SMALL_HEIGHT = 60_000, 128  # in pixels: images up to these are held in memory together


def draw_batch(attempts: list[Attempt]) -> Iterator[Sample]:
    """The samples, in order. A sample's `OcrgenError` is raised only when its turn comes.

    The list is emptied on the way, so that each image is freed once its reader is done with it.
    """
    fresh = attempts
    for _ in range(_BATCHED_ATTEMPTS):
        _run(LAYOUT_STAGES, fresh)
        _run(PIXEL_STAGES, list(filter(_is_small, fresh)))
        fresh = []
        for place, attempt in enumerate(attempts):
            if isinstance(attempt.error, Rejected):
                attempts[place] = attempt.after(attempt.error)
                fresh.append(attempts[place])
    _run(LAYOUT_STAGES, fresh)
    attempts.reverse()
    while attempts:
        yield _finished(attempts.pop())


def _run(stages: Sequence[Stage], attempts: Sequence[Attempt]) -> None:
    with CollectorPaused():
        for stage in stages:
            stage([attempt for attempt in attempts if attempt.error is None])


def _is_small(attempt: Attempt) -> bool:
    return (
        attempt.error is None
        and math.prod(attempt.draft.shot.size) <= _SMALL_AREA
        and attempt.resources.recipe.image.height <= _SMALL_HEIGHT
    )


def _finished(attempt: Attempt) -> Sample:
    """The sample of an attempt that has its layout, and perhaps its image."""
    if not hasattr(attempt, "sample"):
        _run(PIXEL_STAGES, [attempt])
    while isinstance(attempt.error, Rejected):
        attempt = attempt.after(attempt.error)
        if len(attempt.rejections) >= MAX_ATTEMPTS:
            raise _failure(attempt)
        _run([*LAYOUT_STAGES, *PIXEL_STAGES], [attempt])
    if attempt.error:
        raise attempt.error
    if not attempt.rejections:
        return attempt.sample
    return dataclasses.replace(attempt.sample, rejections=tuple(one.reason for one in attempt.rejections))


def _failure(attempt: Attempt) -> OcrgenError:
    spec, rejections = attempt.spec, attempt.rejections
    reason, times = collections.Counter(rejection.reason for rejection in rejections).most_common(1)[0]
    detail = next(rejection.detail for rejection in rejections if rejection.reason == reason)
    what = f"sample {spec.index} ({spec.kind}, {spec.locale.lang})"
    return OcrgenError(f"{what} failed {MAX_ATTEMPTS} attempts, {times} of them with '{reason}': {detail}")
