"""Making several samples abreast, a stage at a time.

A word crop passes once through a great deal of code, so alone it mostly waits for the processor's caches.
Taking many through each stage together saves about a quarter of its time, and changes no result.
"""

from collections.abc import Generator, Iterable, Iterator
from typing import Generic, TypeVar

from ocrgen.core.errors import OcrgenError
from ocrgen.core.memory import CollectorPaused

T = TypeVar("T")

# Work that yields between its stages: True if it should now finish alone, because the rest needs much memory.
Stages = Generator[bool, None, T]


class _Job(Generic[T]):
    def __init__(self, stages: Stages[T]) -> None:
        self.result: list[T] = []
        self.error: OcrgenError | None = None
        self.stages = self._keeping(stages)

    def _keeping(self, stages: Stages[T]) -> Iterator[bool]:
        try:
            self.result.append((yield from stages))
        except OcrgenError as error:
            self.error = error


def abreast(work: Iterable[Stages[T]]) -> Iterator[T]:
    """The results, in order."""
    jobs = [_Job(stages) for stages in work]
    with CollectorPaused():
        running = jobs
        while running:
            running = [job for job in running if not next(job.stages, True)]
    for job in jobs:
        with CollectorPaused():
            for _ in job.stages:
                pass
        if job.error:
            raise job.error
        yield job.result.pop()
