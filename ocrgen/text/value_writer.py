"""The part of a `Writer` that draws values: numbers, prices, dates, times, measures and codes."""

import datetime
import functools
import math
import re
from collections.abc import Mapping

from ocrgen.core.language_data import PriceLevel, price_level, region_of
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode import formats
from ocrgen.text.content import Literal, Phrase
from ocrgen.text.places import Place, draw_place
from ocrgen.text.values import Date, Digits, Measure, Money, Number, Percent, Time

# RFC 2606 keeps these names, and all under them, from being registered.
RESERVED_DOMAINS = (
    "example",
    "example",
    "test",
    "test",
    "example.com",
    "example.com",
    "example.org",
    "example.net",
)
_CODE_SHAPES = ("??####", "?-#####", "??-###-##", "?#?#?#", "######", "???###", "?#######")
_PLACEHOLDERS = {"#": "0123456789", "%": "23456789", "?": "ABCDEFGHJKLMNPQRSTUVWXYZ"}
_LETTER = re.compile("[A-Za-z]")


def filled(shape: str, placeholders: Mapping[str, str], rng: Rng) -> str:
    """The shape, with one of its characters in the place of each placeholder."""
    return "".join([rng.pick(placeholders[mark]) if mark in placeholders else mark for mark in shape])


class ValueWriter:
    """Draws values for one sample. Every range includes both its ends."""

    def __init__(self, lang: str, rng: Rng, place: Place | None = None) -> None:
        self.lang = lang
        self.chance = rng
        self.place = place or draw_place(lang, rng)
        self._region = region_of(lang, self.place.region)
        self.currency = formats.currency_of(self.place.region)
        self.decimals = formats.currency_decimals(self.currency)
        prices = price_level(self.currency, lang) or PriceLevel(level=1 if self.decimals else 100)
        self._step = prices.step
        self._minor_per_dollar = prices.level * 10**self.decimals

    def number(self, low: int = 1, high: int = 99) -> Number:
        return Number(self.chance.integer(low, high))

    def percent(self, low: int = 2, high: int = 60, step: int = 1) -> Percent:
        return Percent(low + step * self.chance.integer(0, (high - low) // step))

    def amount(self, low: float, high: float) -> int:
        """A shelf price in minor units of `currency`, for a thing that costs `low` to `high` US dollars."""
        minor = self.chance.log_uniform(low, high) * self._minor_per_dollar
        grain = 10 ** max(0, int(math.log10(max(minor, 1))) - self.chance.pick((1, 1, 2)))
        minor = round(minor / grain) * grain
        if self.decimals and grain > 1 and self._step == 1 and self.chance.happens(0.35):
            minor -= 1  # 4.99
        return max(self._step, self.rounded(minor))

    def rounded(self, minor: float) -> int:
        """The nearest amount that a till would ask for."""
        return round(minor / self._step) * self._step

    def money(self, minor: int, symbol: bool = True) -> Money:
        return Money(minor, self.currency, symbol)

    def price(self, low: float = 2, high: float = 60, symbol: bool = True) -> Money:
        """`money(amount(low, high))`."""
        return self.money(self.amount(low, high), symbol)

    def day(self, first_year: int = 2012, last_year: int = 2027) -> datetime.date:
        first, last = datetime.date(first_year, 1, 1), datetime.date(last_year, 12, 31)
        return datetime.date.fromordinal(self.chance.integer(first.toordinal(), last.toordinal()))

    def date(self, style: str = "medium", first_year: int = 2012, last_year: int = 2027) -> Date:
        """Styles: short, numeric, expiry (month and year), medium, long, full, day (day and month)."""
        return Date(self.day(first_year, last_year), style)

    def year(self, low: int = 1950, high: int = 2024) -> Digits:
        return Digits(str(self.chance.integer(low, high)))

    def time(self, first_hour: int = 7, last_hour: int = 21, step: int = 15) -> Time:
        """A time of day, at a multiple of `step` minutes."""
        return Time(60 * step * self.chance.integer(first_hour * 60 // step, last_hour * 60 // step))

    def measure(self, unit: str, low: float, high: float) -> Measure:
        """A quantity of a CLDR unit (kilometer, gram, liter, kilocalorie…), to two significant digits."""
        value = float(f"{self.chance.log_uniform(low, high):.2g}")
        return Measure(value, unit, len(f"{value:f}".rstrip("0").partition(".")[2]))

    def distance(self, low: float = 50, high: float = 40_000) -> Measure:
        """A distance between two bounds in metres, said in metres or kilometres."""
        return self._scaled("meter", low, high)

    def weight(self, low: float = 50, high: float = 5000) -> Measure:
        """A weight between two bounds in grams, said in grams or kilograms."""
        return self._scaled("gram", low, high)

    def volume(self, low: float = 100, high: float = 2000) -> Measure:
        """A volume between two bounds in millilitres, said in millilitres or litres."""
        return self._scaled("milliliter", low, high, "liter")

    def _scaled(self, unit: str, low: float, high: float, thousand: str = "") -> Measure:
        small = self.measure(unit, low, high)
        if small.value < 1000:
            return small
        return Measure(small.value / 1000, thousand or f"kilo{unit}", int(small.value % 1000 > 0))

    def characters(self, shape: str) -> str:
        """The shape with a digit for each #, a digit from 2 to 9 for each % and a capital for each ?."""
        return filled(shape, _PLACEHOLDERS, self.chance)

    def code(self, shape: str = "") -> Phrase:
        """A code in a shape of `characters`. Start it with a letter, or give it none, to suit Arabic."""
        text = self.characters(shape or self.chance.pick(_CODE_SHAPES))
        return Literal(text) if _LETTER.search(text) else Digits(text)

    def phone(self) -> Phrase:
        """A number of the scene's town, from a range that is not in use where the region has one."""
        return self.code(self.chance.pick(self.place.phone_shapes()))

    def postcode(self) -> Phrase:
        """The postcode of the scene's own address."""
        return Literal(self._postcode) if _LETTER.search(self._postcode) else Digits(self._postcode)

    @functools.cached_property
    def _postcode(self) -> str:
        return self.characters(self.place.town.postcode)

    def plate(self) -> Phrase:
        """An invented number plate of the scene's town."""
        letters = {"?": self._region.plate_letters or _PLACEHOLDERS["?"]}
        plate = filled(self.chance.pick(self.place.plate_shapes()), _PLACEHOLDERS | letters, self.chance)
        return Literal(formats.digits(plate, self.lang))

    def tax_rate(self) -> int:
        """One of the region's rates of sales tax, in percent."""
        return self.chance.pick(self._region.taxes)

    def barcode(self) -> str:
        """The thirteen digits of a valid EAN-13."""
        body = self.characters("%" + "#" * 11)
        return body + str(-sum(int(digit) * (3 if at % 2 else 1) for at, digit in enumerate(body)) % 10)
