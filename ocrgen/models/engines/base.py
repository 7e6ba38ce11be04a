"""What every engine is asked, and what it answers."""

import collections
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from multiprocessing.pool import AsyncResult, ThreadPool
from typing import Literal, NamedTuple

import numpy as np

from ocrgen.core import pixels
from ocrgen.core.errors import OcrgenError

Unit = Literal["character", "word", "line", "page"]
CROP_UNITS: dict[str, Unit] = {"character": "character", "word": "word", "line": "line"}  # by kind
PLAIN_PROMPT = "Write out the text in this image, and nothing else."


class Request(NamedTuple):
    image: np.ndarray  # RGB
    lang: str = "en"
    prompt: str = PLAIN_PROMPT
    unit: Unit = "page"
    system: str = ""


class Reading(NamedTuple):
    text: str
    boxes: list[list[float]] | None = None  # of lines, as x0, y0, x1, y1; None if the engine looked for none


@dataclass(frozen=True)
class EngineSettings:
    adapter: str = ""  # a folder that PEFT wrote
    max_side: int = 0  # a vision-language model sees no larger image
    max_tokens: int = 2048
    concurrency: int = 0  # requests at once, or a local model's batch; 0 is the engine's own choice
    url: str = ""
    retries: int = 5
    timeout: float = 300
    precision: str = ""  # of a local model's weights; by default float32 on a CPU, and as stored on a GPU

    def __post_init__(self) -> None:
        for name, least in (("max_side", 0), ("max_tokens", 1), ("concurrency", 0), ("retries", 0)):
            if getattr(self, name) < least:
                raise OcrgenError(f"--{name.replace('_', '-')} must be at least {least}")
        if self.concurrency > 256 or not self.timeout > 0:
            raise OcrgenError("--concurrency must be at most 256, and --timeout above 0")


class Engine:
    """A subclass defines `answer`, which must be safe in threads if its concurrency is above 1."""

    follows_prompts = False
    usual_concurrency = 1

    def __init__(self, model: str, settings: EngineSettings) -> None:
        self.model, self.settings = model, settings
        self.concurrency = settings.concurrency or self.usual_concurrency

    def answer(self, request: Request) -> Reading:
        raise NotImplementedError

    def check_languages(self, tags: Sequence[str]) -> None:
        """Raise before any work is done if one of these languages cannot be asked for."""

    def read(
        self, image: np.ndarray, lang: str = "en", prompt: str = "", unit: Unit = "page", system: str = ""
    ) -> Reading:
        return self.answer(Request(image, lang, prompt or PLAIN_PROMPT, unit, system))

    def read_all(self, requests: Iterable[Request]) -> Iterator[Reading]:
        """The readings in order. Only a few requests are taken ahead."""
        waiting: collections.deque[AsyncResult] = collections.deque()
        # Python waits for an executor's threads as it exits, so Ctrl-C would wait for a slow server.
        with ThreadPool(self.concurrency) as pool:
            for request in requests:
                waiting.append(pool.apply_async(self._answer_in_thread, [request]))
                if len(waiting) >= 2 * self.concurrency:
                    yield waiting.popleft().get()
            while waiting:
                yield waiting.popleft().get()

    def _answer_in_thread(self, request: Request) -> Reading:
        try:
            return self.answer(request)
        except SystemExit as stop:  # the pool would wait for ever
            raise OcrgenError(f"the engine called exit({stop}); mend it and run again") from None


def with_long_side(image: np.ndarray, side: int) -> np.ndarray:
    height, width = image.shape[:2]
    scale = side / max(width, height)
    return pixels.resized(image, (max(1, round(width * scale)), max(1, round(height * scale))))


def capped(image: np.ndarray, max_side: int) -> np.ndarray:
    return with_long_side(image, max_side) if 0 < max_side < max(image.shape[:2]) else image
