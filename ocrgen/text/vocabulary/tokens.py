"""Tokens that are made afresh for each sample."""

import string
from collections.abc import Sequence

from ocrgen.core.languages import language
from ocrgen.core.seeds import Chance

_NUMBERS = (
    *(
        "#",
        "#",
        "9",
        "9#",
        "9#",
        "9#",
        "9##",
        "9##",
        "9###",
        "19##",
        "20##",
        "9####",
        "0#",
        "9#%",
        "9.#",
        "9#.##",
    ),
    *("9,###", "9#,##", "1#:3#", "9:0#", "9/9", "2#/09/20##", "9#-9#", "###-####", "(0##)", "+9#", "-9#%"),
)
_CODES = ("A9", "A9#", "9A", "9#A", "AA9#", "A-9##", "AA-####", "AAA###", "AA##AAA", "9A#A#", "A#/##", "AAA")
_SLOTS = {"#": string.digits, "9": string.digits[1:], "A": string.ascii_uppercase}
_URLS = ("www.{}.{}", "www.{}.{}", "{}.{}", "{}.{}", "https://{}.{}", "info@{}.{}", "@{}", "#{}")
_DOMAINS = ("com", "com", "com", "org", "net", "info", "io")
# Each pattern takes one word, or two.
_LATIN = (
    *("{}.", "{},") * 3,
    "{}!",
    "{}!",
    "{}?",
    "{}:",
    "{};",
    "({})",
    '"{}"',
    "{}-{}",
    "{}/{}",
    "{}...",
    "{}*",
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
_BY_LANGUAGE = {
    "en": ("{}'s", "{}'s", "{}&{}", "“{}”"),
    "es": ("¡{}!", "¿{}?", "«{}»"),
    "de": ("„{}“",),
    "pl": ("„{}”",),
    "fr": ("«{}»",),
    "ur": ("{}۔", "{}۔"),
    "zh": ("{}，", "{}，", "“{}”"),
}


def _filled(pattern: str, chance: Chance) -> str:
    return "".join([chance.pick(_SLOTS[slot]) if slot in _SLOTS else slot for slot in pattern])


def number(chance: Chance) -> str:
    pattern = chance.pick(_NUMBERS)
    return "19" + _filled("##", chance) if pattern == "19##" else _filled(pattern, chance)


def code(chance: Chance) -> str:
    return _filled(chance.pick(_CODES), chance)


def url(hosts: Sequence[str], chance: Chance) -> str:
    host = chance.pick(hosts) + (chance.pick(hosts) if chance.happens(0.3) else "")
    return chance.pick(_URLS).format(host, chance.pick(_DOMAINS))


def punctuation(lang: str) -> tuple[str, ...]:
    """Format strings that put a language's punctuation round a word."""
    return (*_BY_SCRIPT.get(language(lang).script, _LATIN), *_BY_LANGUAGE.get(lang.partition("-")[0], ()))


def scramble(clusters: Sequence[str], longest: int, chance: Chance) -> str:
    return "".join([chance.pick(clusters) for _ in range(chance.integer(1, longest))])
