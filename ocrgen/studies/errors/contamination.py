"""Clean text to a stream of (noisy, clean) pairs."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TypedDict

import orjson

from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.outputs import Outputs
from ocrgen.core.seeds import stream
from ocrgen.studies.errors import pages
from ocrgen.studies.errors.injection import Error, Injector, replay
from ocrgen.studies.errors.profile import KINDS, Profile, read_profile, shipped, shipped_names
from ocrgen.studies.files import lines_of
from ocrgen.studies.glyphs import language_like

PAIRS = "pairs.jsonl"
MAX_WIDTH = MAX_LINES = 1000
PROFILE_OF_LANGUAGE = {
    "en": "latin",
    "ru": "cyrillic",
    "el": "greek",
    "he": "hebrew",
    "ar": "arabic",
    "hi": "devanagari",
    "th": "thai",
    "zh": "chinese",
    "ja": "japanese",
    "ko": "korean",
}
# A specialist needs examples even of a kind that Tesseract hardly makes.
_SPECIALIST_FLOORS = dict.fromkeys(KINDS, 0.01) | {"under_segmentation": 0.05, "column": 0.5}
_SCRIPT_SAMPLE = 24  # characters of a page


class Pair(TypedDict):
    noisy: str
    clean: str
    errors: list[Error]


@dataclass(frozen=True)
class Contamination:
    profile: str | Profile = "auto"  # a shipped name or a file; `auto` goes by each page's script
    rates: Mapping[str, float] = field(default_factory=dict)  # in the place of the profile's
    only: Sequence[str] = ()
    width: int = 60
    lines: int = 6
    clean: float = 0.1  # the share of pairs that are left alone on purpose
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.clean <= 1:
            raise OcrgenError(f"--clean is {self.clean:g}; give a share between 0 and 1")
        if not (1 <= self.width <= MAX_WIDTH and 1 <= self.lines <= MAX_LINES):
            raise OcrgenError(f"--width and --lines must be from 1 to {MAX_WIDTH:,}")
        if self.lines < pages.LEAST_FOR_COLUMNS and ("column" in self.only or self.rates.get("column")):
            raise OcrgenError(
                f"column errors need longer pairs; give --lines {pages.LEAST_FOR_COLUMNS} or more"
            )

    def pairs(self, passages: Iterable[str]) -> Iterator[Pair]:
        injector_for = self._injectors()
        for index, clusters in enumerate(pages.pages(pages.wrapped(passages, self.width), self.lines)):
            rng, text = stream(self.seed, index, "contaminate"), "".join(clusters)
            errors = [] if rng.happens(self.clean) else injector_for(text).errors(clusters, text, rng)
            yield {"noisy": replay(text, errors), "clean": text, "errors": errors}

    def _injectors(self) -> Callable[[str], Injector]:
        boost = 1 / (1 - self.clean) if self.clean < 1 else 0
        if self.profile != "auto":
            injector = Injector(self._adjusted(self.profile), boost)
            return lambda text: injector

        @cache
        def for_language(lang: str) -> Injector:
            if lang in PROFILE_OF_LANGUAGE:
                return Injector(self._adjusted(PROFILE_OF_LANGUAGE[lang]), boost)
            return Injector(Profile(rates=self._adjusted("latin").rates), boost)

        def by_script(text: str) -> Injector:
            sample = "" if text.isascii() else text[:: 1 + len(text) // _SCRIPT_SAMPLE]
            return for_language(language_like(sample))

        return by_script

    def _adjusted(self, source: str | Profile) -> Profile:
        if isinstance(source, Profile):
            profile = source
        elif source in shipped_names():
            profile = shipped(source)
            own = dict(profile.rates)
            profile = profile.with_rates(
                {kind: max(own[kind], _SPECIALIST_FLOORS[kind]) for kind in self.only}
            )
        elif Path(source).exists():
            profile = read_profile(Path(source))
        else:
            raise OcrgenError(
                f"no such profile or file: {source}; {suggest(source, ['auto', *shipped_names()])}"
            )
        others = [kind for kind in KINDS if self.only and kind not in self.only]
        return profile.with_rates({**self.rates, **dict.fromkeys(others, 0)})


def write_pairs(
    source: Path, out: Path, contamination: Contamination, encoding: str = "utf-8"
) -> Counter[str]:
    """Write `pairs.jsonl` in a folder. The counts are of `pairs`, `clean` pairs and each kind of error."""
    if out.is_file():
        raise OcrgenError(f"{out} is a file; give a folder as --out")
    outputs = Outputs("contaminate")
    outputs.check([out / PAIRS], [source])
    pairs, counts = contamination.pairs(lines_of(source, encoding)), Counter[str]()
    pair = next(pairs, None)
    if pair is None:
        raise OcrgenError(f"{source} holds no text; give a file with a passage on each line")
    with outputs.writing(out / PAIRS) as draft, draft.open("wb") as file:
        while pair:
            file.write(orjson.dumps(pair, option=orjson.OPT_APPEND_NEWLINE))
            counts.update(["pairs", *([error["kind"] for error in pair["errors"]] or ["clean"])])
            pair = next(pairs, None)
    return counts
