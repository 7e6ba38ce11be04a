"""An axis of numbers: its round ticks, and how finely a value can be read from it."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ocrgen.text.content import Locale, Phrase
from ocrgen.text.values import Number, Percent

_FROM_ZERO = 0.5  # an axis whose least value is under this share of its greatest starts at zero


def number(value: float, decimals: int, percent: bool) -> Phrase:
    value = round(value, decimals) + 0.0  # never -0
    return Percent(value, decimals) if percent else Number(value, decimals)


def _round_steps(least: float) -> Iterator[float]:
    """1, 2 and 5 times the powers of ten, from `least` upwards."""
    power = math.floor(math.log10(least))
    steps = (float(f"{digit}e{exponent}") for exponent in range(power, power + 3) for digit in (1, 2, 5))
    return (step for step in steps if step >= least)


def _decimals(step: float) -> int:
    return max(0, -math.floor(math.log10(step) + 1e-9))


class Scale(NamedTuple):
    """Ticks at `first` to `last` times `step`."""

    first: int
    last: int
    step: float
    percent: bool

    @classmethod
    def over(
        cls, values: Iterable[float], steps: float, percent: bool = False, zero: bool = False
    ) -> "Scale":
        """The finest that holds the values in about that many steps."""
        low, high = min(values := list(values)), max(values)
        if zero or 0 <= low < _FROM_ZERO * high or low == high:
            low, high = min(low, 0), max(high, 0)
        high = high if high > low else low + 1
        for step in _round_steps((high - low) / max(steps, 2)):
            first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
            if last - first <= max(steps, 2):
                break
        return cls(first, max(last, first + 1), step, percent)

    @property
    def ticks(self) -> list[float]:
        return [self.step * tick for tick in range(self.first, self.last + 1)]

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return (value / self.step - self.first) / (self.last - self.first)

    def phrase(self, tick: float) -> Phrase:
        return number(tick, _decimals(self.step), self.percent)

    def estimate(self, value: float, discernible: float, locale: Locale) -> str:
        """The value as it can be read off, if the eye resolves this share of the axis."""
        grain = next(_round_steps(max(discernible * (self.last - self.first), 0.1) * self.step))
        return "~" + number(round(value / grain) * grain, _decimals(grain), self.percent).say(locale)
