"""The format of the files in `text/languages/`, and their reader. Every section and key is optional."""

import functools
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import sha256
from ocrgen.core.languages import FOLDER, files_of, language
from ocrgen.core.unicode.locales import exemplars

NamePool = Literal["given", "woman", "family", "town", "street"]
NameKind = Literal["person", "firm", "street", "town"]


def _template(*fields: str) -> Any:
    return Field(pattern=rf"^([^{{}}]|\{{({'|'.join(fields)})\}})+$")


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Values(_Section):
    """Numbers and prices."""

    always_native_digits: bool = False
    regions: tuple[str, ...] = ()  # whose currencies to use if the tag names no region; repeats are weights


class Respelling(_Section):
    """In each match of the regular expression `within`, the first `old` becomes `new`."""

    within: str
    old: str
    new: str


class Words(_Section):
    """The vocabulary of word and line crops."""

    wordfreq: str = ""  # the language's code in wordfreq, if that has it
    letters: str = ""  # in lower case: those of its alphabet that ICU does not list
    common: str = ""  # everyday words, split by spaces, for a language whose sources have few
    respell: tuple[Respelling, ...] = ()  # undoes wordfreq's case folding, or a source's misspelling
    punctuation: tuple[Annotated[str, _template("")], ...] = ()  # besides the script's; {} is a word
    # In lower case, split by spaces. `x` is a whole word, `x*` its start, `*x` its end, `*x*` any part,
    # and `_` a space. No such list is complete.
    profanity: str = ""
    dotless_i: bool = False  # whether the lower case of I is ı


class Prose(_Section):
    """Composed running text. Lists are split by spaces, and repeats in them are weights."""

    wordfreq: str = ""  # a list to use where `words` has none
    transform: str = ""  # ICU's name for a change of its script, such as Simplified-Traditional
    leave_out: str = ""  # a regular expression that finds the list's fragments of words
    coarse: str = ""  # like `words.profanity`: more words, which could offend in a sentence
    capitalised: str = ""  # a regular expression that finds the words that always take a capital
    # The function words, if they are not simply the commonest. They follow a word and never begin a clause.
    particles: str = ""
    attached: bool = False  # particles and endings join the word; in Hangul, "이/가" is 가 after a vowel
    linked: float = 0.55  # the share of words that a function word follows
    endings: str = ""  # one of these closes each sentence; `_` is a space
    statement: Annotated[str, _template("")] | None = None  # such as "{}۔", if not the script's
    question: Annotated[str, _template("")] | None = None
    loans: str = ""  # the language whose words some writers mix in
    loan_share: float = 0.04  # of the content words of such a writer


class Signs(_Section):
    """Signs, menus and packets in two languages."""

    beside: tuple[str, ...] = ("en",)  # the second language; repeats are weights


class Names(_Section):
    """People, firms, streets and towns. In another script, a name or shape is written "own=Latin"."""

    order: Annotated[str, _template("given", "family")] = "{given} {family}"  # of the phrasebook's names
    east_asian_order: Annotated[str, _template("given", "family")] | None = None  # if it differs
    faker: tuple[str, ...] = ()  # the Faker locales that fill the pools of local names
    faker_addresses: bool = True  # whether Faker's towns and streets are used too
    pools: dict[NamePool, tuple[str, ...]] = {}  # more local names
    women: str = ""  # the women's names in the pool `given`, in their Latin forms, between spaces
    # How local names are built: {g} is a given name, {w} a woman's where that matters, {f} and {h} are family
    # names, and {s} is a street.
    shapes: dict[NameKind, tuple[Annotated[str, _template("g", "w", "f", "h", "s")], ...]] = {}


class Address(_Section):
    """An address on one line."""

    order: Annotated[str, _template("street", "number", "town", "comma")] = "{street} {number}{comma}{town}"


class Region(_Section):
    """In a shape, # is a digit, % a digit from 2 to 9 and ? a capital letter."""

    # "name|postcode|area|code": a name, a shape, the {area} of phones and the {code} of plates or states.
    towns: tuple[Annotated[str, Field(pattern=r"^[^|]+(\|[^|]*){0,3}$")], ...] = ()
    address: Annotated[str, _template("street", "number", "town", "postcode", "code")] | None = None
    houses: tuple[str, ...] = ("%", "1#", "%#", "%#", "1##")  # shapes of house numbers
    phones: tuple[Annotated[str, _template("area")], ...] = ()
    plates: tuple[Annotated[str, _template("code")], ...] = ()
    plate_letters: str = ""  # what ? stands for on a plate, if not Latin capitals
    taxes: tuple[int, ...] = (5, 6, 7, 8, 10, 12, 15, 19, 20, 21)  # rates of sales tax, in percent


class PriceLevel(_Section):
    level: float  # what a US dollar's worth of shopping roughly costs
    step: int = 1  # the smallest step of a price, in minor units


class LanguageData(_Section):
    """One file. What it has under `regions` and `prices` replaces that of `shared/regions.toml`."""

    values: Values = Field(default_factory=Values)
    words: Words = Field(default_factory=Words)
    prose: Prose = Field(default_factory=Prose)
    signs: Signs = Field(default_factory=Signs)
    names: Names = Field(default_factory=Names)
    address: Address = Field(default_factory=Address)
    readings: dict[str, str] = {}  # furigana, by phrasebook path
    regions: dict[str, Region] = {}  # by ISO 3166 code
    prices: dict[str, PriceLevel] = {}  # by ISO 4217 code


@functools.cache
def language_data(lang: str) -> LanguageData:
    """The data of any tag; the defaults if it has no file. The keys of `pt-PT.toml` replace `pt.toml`'s."""
    return _read(*(FOLDER / f"{tag}.toml" for tag in files_of(lang)))


@functools.cache
@functools.cache
def alphabet_of(lang: str) -> str:
    """The letters that a language ordinarily uses, in lower case; "" if neither ICU nor its file says."""
    return "".join(sorted({*exemplars(lang), *language_data(lang).words.letters}))


def region_of(lang: str, code: str = "") -> Region:
    """A region's facts in a language; by default, those of the tag's region or of where it is most used."""
    code = code or language(lang).region
    shared, own = (data.regions.get(code) or Region() for data in (_shared(), language_data(lang)))
    return shared.model_copy(update=own.model_dump(exclude_unset=True))


def price_level(currency: str, lang: str) -> PriceLevel | None:
    """How prices run in an ISO 4217 currency; None if no file says."""
    return language_data(lang).prices.get(currency) or _shared().prices.get(currency)


def file_hashes() -> dict[str, str]:
    """The SHA-256 of every language file and phrasebook, by its path in the folder."""
    return {path.relative_to(FOLDER).as_posix(): sha256(path) for path in FOLDER.rglob("*.toml")}


def _shared() -> LanguageData:
    return _read(FOLDER / "shared" / "regions.toml")


@functools.cache
def _read(*paths: Path) -> LanguageData:
    data = LanguageData()
    merged: dict[str, Any] = {}
    for path in paths:
        try:
            for name, section in tomllib.loads(path.read_text("utf-8-sig")).items():
                merged[name] = merged.get(name, {}) | section if isinstance(section, dict) else section
            data = LanguageData.model_validate(merged)
        except tomllib.TOMLDecodeError as error:
            raise OcrgenError(f"{path} is not TOML: {error}; correct that line") from None
        except ValidationError as error:
            first = error.errors()[0]
            key = ".".join(map(str, first["loc"]))
            raise OcrgenError(f"{path}, {key}: {first['msg']}; see core/language_data.py") from None
    return data
