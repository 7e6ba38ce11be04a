"""Random streams that depend on their name alone, so that a sample is a pure function."""

import bisect
import itertools
import math
import random
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Rng(random.Random):
    """A random stream with the few draws that sampling needs, each a single call of `random()`."""

    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def around(self, spread: float) -> float:
        return (2 * self.random() - 1) * spread

    def log_uniform(self, low: float, high: float) -> float:
        return low * math.exp(self.random() * math.log(high / low))

    def sign(self) -> int:
        return 1 if self.random() < 0.5 else -1


def stream(*name: int | str) -> Rng:
    """The stream for a name, usually (seed, index, attempt, stage)."""
    return Rng(repr(name))


class Weighted(Generic[T]):
    """Options with weights, prepared for many draws."""

    def __init__(self, weights: Mapping[T, float]) -> None:
        self.options = [option for option, weight in weights.items() if weight > 0]
        self._bounds = list(itertools.accumulate(weights[option] for option in self.options))

    def draw(self, rng: Rng) -> T:
        return self.options[bisect.bisect(self._bounds, rng.random() * self._bounds[-1])]
