"""An order of positions in which any number of the first lie evenly apart."""

import functools
import math

_GOLDEN = (math.sqrt(5) - 1) / 2
_CANDIDATES = 300


def position(turn: int, size: int) -> int:
    """The position, below `size`, of a `turn`. Any `size` turns in a row take each position once."""
    return turn * _stride(size) % size


@functools.lru_cache(maxsize=256)
def _stride(size: int) -> int:
    """Near the golden section. The smaller the terms of its continued fraction, the more even the gaps."""
    near = round(size * _GOLDEN)
    strides = range(max(1, near - _CANDIDATES), min(size, near + _CANDIDATES) + 1)
    return min((one for one in strides if math.gcd(one, size) == 1), key=lambda one: _terms(one, size))


def _terms(numerator: int, denominator: int) -> list[int]:
    terms = []
    while numerator:
        terms.append(denominator // numerator)
        numerator, denominator = denominator % numerator, numerator
    return sorted(terms, reverse=True)
