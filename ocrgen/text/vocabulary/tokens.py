"""Random numbers, codes, web addresses and strings, and the punctuation that goes round words."""

import string
from collections.abc import Sequence

from ocrgen.core.language_data import language_data
from ocrgen.core.languages import language
from ocrgen.core.seeds import Rng
from ocrgen.text.value_writer import filled

_NUMBERS = (
    *("#", "#", "N", "N#", "N#", "N#", "N##", "N##", "N###", "19##", "20##", "N####", "0#", "N#%", "N.#"),
    *("N#.##", "N,###", "N#,##", "1#:3#", "N:0#", "N/N", "2#/0N/20##", "N#-N#", "###-####", "(0##)"),
    *("+N#", "-N#%"),
)
_CODES = ("AN", "AN#", "NA", "N#A", "AAN#", "A-N##", "AA-####", "AAA###", "AA##AAA", "NA#A#", "A#/##", "AAA")
_PLACEHOLDERS = {"#": string.digits, "N": string.digits[1:], "A": string.ascii_uppercase}
_URLS = ("www.{}.{}", "www.{}.{}", "{}.{}", "{}.{}", "https://{}.{}", "info@{}.{}", "@{}", "#{}")
_DOMAINS = ("com", "com", "com", "org", "net", "info", "io")
# Each pattern takes one word, or two.
_LATIN = (
    *("{}.", "{},") * 3,
    *("{}!", "{}!", "{}?", "{}:", "{};", "({})", '"{}"', "{}-{}", "{}/{}", "{}...", "{}*"),
)
_ARABIC = ("{}.", "{}،", "{}،", "{}!", "{}؟", "{}:", "{}؛", "({})", "«{}»")
_HAN = ("{}。", "{}、", "{}！", "{}？", "{}：", "（{}）", "「{}」", "《{}》")
_BY_SCRIPT = {
    **dict.fromkeys(("Hans", "Hant", "Jpan"), _HAN),
    **dict.fromkeys(("Deva", "Beng"), (*_LATIN, "{}।", "{}।", "{}।")),
    **dict.fromkeys(("Cyrl", "Grek"), (*_LATIN, "«{}»", "«{}»")),
    "Arab": _ARABIC,
    "Thai": ("({})", "{}!", "{}:", '"{}"', "{}ๆ"),
    "Khmr": ("({})", "{}!", "{}។", "{}៖", "«{}»"),
}


def number(rng: Rng) -> str:
    return filled(rng.pick(_NUMBERS), _PLACEHOLDERS, rng)


def code(rng: Rng) -> str:
    return filled(rng.pick(_CODES), _PLACEHOLDERS, rng)


def url(hosts: Sequence[str], rng: Rng) -> str:
    host = rng.pick(hosts) + (rng.pick(hosts) if rng.happens(0.3) else "")
    return rng.pick(_URLS).format(host, rng.pick(_DOMAINS))


def punctuation(lang: str) -> tuple[str, ...]:
    """Format strings that put a language's punctuation round a word."""
    return (*_BY_SCRIPT.get(language(lang).script, _LATIN), *language_data(lang).words.punctuation)


def scramble(clusters: Sequence[str], longest: int, rng: Rng) -> str:
    return "".join([rng.pick(clusters) for _ in range(rng.integer(1, longest))])
