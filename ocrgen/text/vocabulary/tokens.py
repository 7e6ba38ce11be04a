"""Random numbers, codes, web addresses and strings, and the punctuation that goes round words."""

import string
import unicodedata
from collections.abc import Mapping, Sequence

from ocrgen.core.language_data import language_data
from ocrgen.core.languages import language
from ocrgen.core.seeds import Rng
from ocrgen.text.value_writer import RESERVED_DOMAINS, filled

_NUMBERS = (
    *("#", "#", "N", "N#", "N#", "N#", "N##", "N##", "N###", "19##", "20##", "N####", "0#", "N#%", "N.#"),
    *("N#.##", "N,###", "N#,##", "1#:3#", "N:0#", "N/N", "2#/0N/20##", "N#-N#", "###-####", "(0##)"),
    *("+N#", "-N#%"),
)
_CODES = ("AN", "AN#", "NA", "N#A", "AAN#", "A-N##", "AA-####", "AAA###", "AA##AAA", "NA#A#", "A#/##", "AAA")
_PLACEHOLDERS = {"#": string.digits, "N": string.digits[1:], "A": string.ascii_uppercase}
_URLS = ("www.{}.{}", "www.{}.{}", "{}.{}", "{}.{}", "https://{}.{}", "info@{}.{}", "@{}", "#{}")
# Each pattern takes one word, or two.
_LATIN = (
    *("{}.", "{},") * 3,
    *("{}!", "{}!", "{}?", "{}:", "{};", "({})", '"{}"', "{}-{}", "{}/{}", "{}...", "{}*"),
)
_ARABIC = ("{}.", "{}،", "{}،", "{}!", "{}؟", "{}:", "{}؛", "({})", "«{}»")
_HAN = ("{}。", "{}、", "{}！", "{}？", "{}：", "（{}）", "「{}」", "《{}》")
_BY_SCRIPT = {
    **dict.fromkeys(("Hans", "Hant", "Jpan"), _HAN),
    **dict.fromkeys(("Deva", "Beng", "Guru", "Orya"), (*_LATIN, "{}।", "{}।", "{}।")),
    **dict.fromkeys(("Cyrl", "Grek"), (*_LATIN, "«{}»", "«{}»")),
    "Arab": _ARABIC,
    "Armn": ("{}։", "{}։", "{},", "{},", "{}՝", "({})", "«{}»", "{}-{}"),
    "Ethi": ("{}።", "{}።", "{}፣", "{}፤", "{}?", "({})", "«{}»"),
    "Mymr": ("{}။", "{}၊", "({})"),
    "Thai": ("({})", "{}!", "{}:", '"{}"', "{}ๆ"),
    "Khmr": ("({})", "{}!", "{}។", "{}៖", "«{}»"),
}
# Signs in these scripts run short words together, so a detector cuts out several at once.
_COMPOUNDING = frozenset({"Hans", "Hant", "Jpan", "Kore", "Thai", "Khmr", "Laoo", "Mymr"})
# The marks, with the commonest repeated, and the letters that take none.
_VOWEL_MARKS = {
    "Arab": (
        (*"\u064e\u064e\u064e\u064f\u064f\u0650\u0650\u0652\u0651", "\u064e\u0651", "\u0650\u0651"),
        "اآى",
    ),
    "Hebr": (tuple("\u05b0\u05b4\u05b5\u05b6\u05b7\u05b8\u05b9\u05bc"), "םןףץ"),
}


def suited(weights: Mapping[str, float], lang: str) -> dict[str, float]:
    """The weights of the kinds of token, less the kinds that the language's script does not have."""
    script = language(lang).script
    lacks = {"compound": script not in _COMPOUNDING, "vowelled": script not in _VOWEL_MARKS}
    return {kind: weight for kind, weight in weights.items() if not lacks.get(kind)}


def vowelled(word: str, lang: str, rng: Rng) -> str:
    """The word with optional vowel marks on some letters. They are well formed, but not its real vowels."""
    marks, bare, share = *_VOWEL_MARKS[language(lang).script], rng.uniform(0.2, 0.9)
    letters = (
        one + rng.pick(marks) if one.isalpha() and one not in bare and rng.happens(share) else one
        for one in word
    )
    return unicodedata.normalize("NFC", "".join(letters))


def number(rng: Rng) -> str:
    return filled(rng.pick(_NUMBERS), _PLACEHOLDERS, rng)


def code(rng: Rng) -> str:
    return filled(rng.pick(_CODES), _PLACEHOLDERS, rng)


def url(hosts: Sequence[str], rng: Rng) -> str:
    host = rng.pick(hosts) + (rng.pick(hosts) if rng.happens(0.3) else "")
    return rng.pick(_URLS).format(host, rng.pick(RESERVED_DOMAINS))


def punctuation(lang: str) -> tuple[str, ...]:
    """Format strings that put a language's punctuation round a word."""
    return (*_BY_SCRIPT.get(language(lang).script, _LATIN), *language_data(lang).words.punctuation)


def scramble(clusters: Sequence[str], longest: int, rng: Rng) -> str:
    return "".join([rng.pick(clusters) for _ in range(rng.integer(1, longest))])
