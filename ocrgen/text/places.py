"""Where a scene is: a region, and a town whose postcode, phone numbers and number plates agree."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from ocrgen.core.language_data import language_data, region_of
from ocrgen.core.languages import WITH_DATA, language
from ocrgen.core.seeds import Rng

_ANY_PHONE = ("0%# 0## ####", "0%#-0##-####", "(0%#) 0## ## ##", "0%#0######")
_ANY_PLATE = ("??%# ???", "???-%###", "??? %##", "?%## ???", "?? %####", "?%?-?#?")
_FIELD = re.compile(r"\{(\w+)\}")


class Town(NamedTuple):
    """One of `Region.towns`. The name is "" where the language has no towns in the region."""

    name: str = ""
    postcode: str = "%####"
    area: str = ""
    code: str = ""


class Place(NamedTuple):
    lang: str
    region: str
    town: Town

    def phone_shapes(self) -> Sequence[str]:
        return self._shapes(region_of(self.lang, self.region).phones) or _ANY_PHONE

    def plate_shapes(self) -> Sequence[str]:
        return self._shapes(region_of(self.lang, self.region).plates) or _ANY_PLATE

    def _shapes(self, shapes: Sequence[str]) -> list[str]:
        """Those for which the town has the codes, with the codes filled in."""
        codes = self.town._asdict()
        return [shape.format_map(codes) for shape in shapes if all(map(codes.get, _FIELD.findall(shape)))]


@functools.cache
def towns_of(lang: str, region: str) -> tuple[Town, ...]:
    rows = (row.split("|") for row in region_of(lang, region).towns)
    return tuple(Town(*row) for row in rows)


def draw_place(lang: str, rng: Rng) -> Place:
    """A town in the tag's region or, if it names none, in a region where the language is used."""
    regions = language_data(lang).values.regions if lang in WITH_DATA else ()
    region = rng.pick(regions or [language(lang).region])
    return Place(lang, region, rng.pick(towns_of(lang, region) or [Town()]))
