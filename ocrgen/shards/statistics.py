"""What some samples contain, in counts that add up over shards."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from ocrgen.labels.record import Record

_LEFT_OUT = "left out: "


@dataclass
class Statistics:
    """Counts of what some samples hold. `merge` adds those of other samples."""

    languages: Counter[str] = field(default_factory=Counter)  # samples
    kinds: Counter[str] = field(default_factory=Counter)  # samples
    degradations: Counter[str] = field(default_factory=Counter)  # samples
    translations: Counter[str] = field(default_factory=Counter)  # translated samples, by target language
    rejections: Counter[str] = field(default_factory=Counter)  # attempts, by reason
    fonts: Counter[str] = field(default_factory=Counter)  # lines
    line_heights: Counter[int] = field(default_factory=Counter)  # lines, by height in whole pixels
    # samples, pixels, lines, words, legible_words, illegible_words, empty, translated, complete, asked_TASK
    totals: Counter[str] = field(default_factory=Counter)
    # Of legible words, by their line's language.
    characters: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    @property
    def left_out(self) -> dict[str, int]:
        """What pages of the user's Markdown went without, by its sort."""
        own = sorted(name for name in self.totals if name.startswith(_LEFT_OUT))
        return {name.removeprefix(_LEFT_OUT): self.totals[name] for name in own}

    def merge(self, other: "Statistics") -> None:
        for name, counts in vars(other).items():
            if name != "characters":
                getattr(self, name).update(counts)
        for lang, counts in other.characters.items():
            self.characters[lang].update(counts)

    def to_json(self) -> dict[str, Any]:
        """Sorted, so that the bytes do not depend on the order of merging."""
        return _sorted(vars(self))

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Statistics":
        plain: dict[str, Any] = {name: Counter(counts) for name, counts in data.items()}
        plain["line_heights"] = Counter({int(height): n for height, n in data["line_heights"].items()})
        plain["characters"] = defaultdict(Counter, {k: Counter(v) for k, v in data["characters"].items()})
        return cls(**plain)


def _sorted(counts: dict[Any, Any]) -> dict[str, Any]:
    return {str(key): _sorted(n) if isinstance(n, dict) else n for key, n in sorted(counts.items())}


class StatisticsCollector:
    """Notes samples one at a time, and leaves the counting to a few calls at the end."""

    def __init__(self) -> None:
        self._samples: list[tuple[str, str, int, bool, str, bool]] = []
        self._degradations: list[str] = []
        self._rejections: list[str] = []
        self._fonts: list[str] = []
        self._heights: list[int] = []
        self._legible: defaultdict[str, list[str]] = defaultdict(list)
        self._tasks: list[str] = []
        self._left_out: list[str] = []
        self._words = 0

    def add(
        self,
        record: Record,
        degradations: list[str],
        rejections: tuple[str, ...],
        left_out: tuple[str, ...] = (),
    ) -> None:
        translation, area = record["translation"], record["width"] * record["height"]
        self._samples.append(
            (
                record["lang"],
                record["kind"],
                area,
                not record["text"],
                translation["lang"],
                translation["complete"],
            )
        )
        self._degradations += degradations
        self._rejections += rejections
        self._left_out += left_out
        self._tasks += [question["task"] for question in record.get("questions", ())]
        for line in record["lines"]:
            polygon, words = line["polygon"], line["words"]
            across = polygon[len(polygon) // 2 - 1] if line["direction"] == "ttb" else polygon[-1]
            self._heights.append(round(math.dist(polygon[0], across)))
            self._fonts.append(line["font"])
            self._legible[line["lang"]] += [word["text"] for word in words if word["legible"]]
            self._words += len(words)

    def statistics(self) -> Statistics:
        langs, kinds, areas, empty, targets, complete = zip(*self._samples, strict=True)
        legible, translations = sum(map(len, self._legible.values())), Counter(filter(None, targets))
        totals = Counter(
            samples=len(langs),
            pixels=sum(areas),
            lines=len(self._fonts),
            words=self._words,
            legible_words=legible,
            illegible_words=self._words - legible,
            empty=sum(empty),
            translated=translations.total(),
            complete=sum(complete),
        )
        totals.update(f"asked_{task}" for task in self._tasks)
        totals.update(_LEFT_OUT + sort for sort in self._left_out)
        return Statistics(
            Counter(langs),
            Counter(kinds),
            Counter(self._degradations),
            translations,
            Counter(self._rejections),
            Counter(self._fonts),
            Counter(self._heights),
            totals,
            defaultdict(Counter, {lang: Counter("".join(words)) for lang, words in self._legible.items()}),
        )
