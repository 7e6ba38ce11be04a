"""The `Writer`, from which a content sampler draws its text."""

import functools
import unicodedata
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.languages import BUILT_IN, language
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode import formats
from ocrgen.text import names, phrasebook
from ocrgen.text.content import Literal, Locale, Passage, Phrase
from ocrgen.text.name_pools import pools
from ocrgen.text.phrasebook import BY, Entry
from ocrgen.text.slots import filler
from ocrgen.text.value_writer import ValueWriter
from ocrgen.text.values import Date, Named, Number

if TYPE_CHECKING:
    from ocrgen.text.corpus import Corpus

_LOCAL_SHARE = 0.93  # of names, where the language has pools
_NAME_LENGTH = 18  # characters of the user's text that stand in for a name
_SHORTEST = 10  # a corpus has few words as short as "No"
_TRIES = 4  # for text from the corpus that the sample does not have yet
_DOMAINS = ("com", "com", "net", "org", "info", "shop")


class Writer(ValueWriter):
    """Draws the text of one sample as phrases, which any language can say later.

    A sampler is a function from a writer to `Content`. It takes all its randomness from the writer
    (`writer.chance` is the random stream), so that a sample stays a pure function of its seed:

        def price_tag(writer: Writer) -> Content:
            fields = {"name": writer.pick("goods"), "price": writer.price(2, 40), "ean": writer.barcode()}
            return Content(fields, setting="shop")

    Groups and paths are those of `languages/phrases/en.toml`.

    | Need | Methods | With the user's corpus |
    |---|---|---|
    | running text | `pick`, `picks`, `paragraph`, `heading`, `phrase` | the user's text |
    | fixed wording | `label` | the phrasebook if it has the language, else the user's text |
    | names | `person`, `given_name`, `family_name`, `firm`, `street`, `town`, `address` | the same |
    | ICU's names | `city`, `country`, `language`, `currency_name`, `weekday`, `month` | the same |
    | numbers | `number`, `percent`, `amount`, `money`, `price`, `date`, `year`, `time` | unchanged |
    | measures | `measure`, `distance`, `weight`, `volume` | unchanged |
    | codes | `code`, `phone`, `email`, `url`, `barcode` | unchanged |

    For a value that you worked out yourself, use the types of `ocrgen.text.values`; `Joined` puts
    phrases in a row. `lang` is the image's language and `target` the translation's ("" for none).
    `currency` and `decimals` are those of the image's language, in the translation too.
    """

    def __init__(
        self, lang: str, target: str, rng: Rng, cache: Cache, corpus: "Corpus | None" = None
    ) -> None:
        super().__init__(lang, rng)
        self.target = target
        self.corpus = corpus
        self._cache = cache
        self._has_phrasebook = bool(phrasebook.book_of(lang))
        self._unused_paths: dict[str, list[str]] = {}
        self._used_texts: set[str] = set()

    def label(self, path: str, **slots: Phrase | int) -> Phrase:
        """One entry, such as "receipt.total". Slots that you leave out get plausible values."""
        wanted = phrasebook.slot_names(path)
        if not self._has_phrasebook:
            return self._from_corpus(phrasebook.english_length(path))
        for name in slots:
            if name not in wanted:
                raise unknown(f"slot of {path}", name, wanted or ["none"])
        return Entry(path, {name: self._slot(path, name, slots.get(name)) for name in wanted})

    def phrase(self, path: str) -> Phrase:
        """Like `label`, but with a corpus it is always the user's text, of about the entry's length."""
        return self.label(path) if self.corpus is None else self._from_corpus(phrasebook.english_length(path))

    def path(self, group: str) -> str:
        """The path of one of a group's entries, for when other choices depend on which it is."""
        return self._draw_paths(group, 1)[0]

    def pick(self, group: str) -> Phrase:
        """One of a group's entries. None comes twice in a sample while others remain."""
        return self.phrase(self.path(group))

    def picks(self, group: str, n: int) -> list[Phrase]:
        """`n` different entries of a group, or all of them if it has fewer."""
        return [self.phrase(path) for path in self._draw_paths(group, n)]

    def heading(self, topic: str) -> Phrase:
        """A heading for one of `phrasebook.topics()`, whose sentences `paragraph` and `pick` give."""
        return self.pick(f"{topic}_heading")

    def paragraph(self, group: str, sentences: int) -> Passage:
        """Sentences that run on. None comes twice in a sample while others remain."""
        if self.corpus is None:
            return Passage([self.pick(group) for _ in range(sentences)])
        for _ in range(_TRIES):
            passage = self.corpus.paragraph(self.lang, self.target, self.chance, sentences)
            if self._is_new(passage.sentences):
                break
        return passage

    def count(self, low: int, high: int) -> int:
        """A plain whole number, for a plural slot or the length of a list."""
        return self.chance.integer(low, high)

    def maybe(self, probability: float, make: Callable[[], Phrase]) -> Phrase | None:
        """A field that is sometimes absent: `writer.maybe(0.5, writer.phone)`."""
        return make() if self.chance.happens(probability) else None

    def person(self) -> Phrase:
        """A full name. Names in Latin script are mostly local, and stay verbatim in the translation."""
        return self._local("person") or self._word(lambda: names.translated_person(self.chance))

    def given_name(self) -> Phrase:
        return self._local("given") or self.label(self.path("given_name"))

    def family_name(self) -> Phrase:
        return self._local("family") or self.label(self.path("family_name"))

    def firm(self) -> Phrase:
        return self._local("firm") or self.label(self.path("brand"))

    def street(self) -> Phrase:
        return self._local("street") or self.label(self.path("street"))

    def town(self) -> Phrase:
        """A local town, real or invented, where the language has them; otherwise a `city`."""
        return self._local("town") or self.city()

    def address(self) -> Phrase:
        """Street, house number and town on one line, in each language's order."""
        number = self.number(1, self.chance.pick((30, 120, 400)))
        if street := self._local("street"):
            local = names.Address(street, number, self._local("town", share=1) or self.city())
            return Literal(local.say(Locale(self.lang)), BY)
        return names.Address(self.label(self.path("street")), number, self.city())

    def city(self) -> Phrase:
        """One of the world's cities, under each language's own name for it."""
        return self._named(formats.city_name, formats.cities)

    def country(self) -> Phrase:
        return self._named(formats.country_name, formats.countries)

    def language(self) -> Phrase:
        return self._named(formats.language_name, _languages)

    def currency_name(self) -> Phrase:
        return self._named(formats.currency_name, _currencies)

    def weekday(self) -> Phrase:
        return self._word(lambda: Date(self.day(), "weekday"))

    def month(self) -> Phrase:
        return self._word(lambda: Date(self.day(), "month"))

    def email(self) -> Phrase:
        """An invented address."""
        user = self._ascii_name("given") + self.characters(self.chance.pick(("", "", "##", ".?"))).lower()
        return Literal(f"{user}@{self._host()}")

    def url(self) -> Phrase:
        """An invented web address."""
        return Literal(f"www.{self._host()}")

    def _host(self) -> str:
        return f"{self._ascii_name('family')}{self._ascii_name('family')[:4]}.{self.chance.pick(_DOMAINS)}"

    def _ascii_name(self, pool: str) -> str:
        own = pools(self.lang, self._cache).get(pool) if language(self.lang).script == "Latn" else None
        name = self.chance.pick(own or pools("en", self._cache)[pool])
        plain = unicodedata.normalize("NFKD", name.lower().translate(str.maketrans("łđıß", "ldis")))
        return "".join(letter for letter in plain if "a" <= letter <= "z")

    def _slot(self, path: str, name: str, given: Phrase | int | None) -> Phrase | int:
        if given is not None:
            return Number(given, grouped=False) if isinstance(given, int) and name != "n" else given
        method, arguments = filler(path, name)
        drawn: Phrase | int = getattr(self, method)(*arguments)
        return drawn

    def _draw_paths(self, group: str, n: int) -> list[str]:
        """`n` different paths of a group. None repeats in a sample until all have been used."""
        everything = phrasebook.paths(group)
        unused = self._unused_paths.setdefault(group, [])
        drawn: list[str] = []
        for _ in range(min(n, len(everything))):
            if not unused:
                unused.extend([path for path in everything if path not in drawn] if drawn else everything)
            drawn.append(unused.pop(self.chance.integer(0, len(unused) - 1)))
        return drawn

    def _local(self, kind: str, share: float = _LOCAL_SHARE) -> Phrase | None:
        if names.has_local_names(kind, self.lang, self._cache) and self.chance.happens(share):
            return Literal(names.local_name(kind, self.lang, self._cache, self.chance), BY)
        return None

    def _named(self, lookup: Callable[[str, str], str], codes: Callable[[], Sequence[str]]) -> Phrase:
        return self._word(
            lambda: Named(lookup, self.chance.pick(_known(lookup, codes, self.lang, self.target)))
        )

    def _word(self, make: Callable[[], Phrase]) -> Phrase:
        return make() if self._has_phrasebook else self._from_corpus(_NAME_LENGTH)

    def _from_corpus(self, length: int) -> Phrase:
        if self.corpus is None:
            raise OcrgenError(f"the phrasebook has no '{self.lang}'; give text in that language with --text")
        longest = max(_SHORTEST, length + length // 4)
        for _ in range(_TRIES):
            phrase = self.corpus.short(self.lang, self.target, self.chance, longest)
            if self._is_new([phrase]):
                break
        return phrase

    def _is_new(self, phrases: Sequence[Phrase]) -> bool:
        said = {phrase.say(Locale(self.lang)) for phrase in phrases}
        new = self._used_texts.isdisjoint(said)
        if new:
            self._used_texts |= said
        return new


def _languages() -> Sequence[str]:
    return [tag for tag in BUILT_IN if "-" not in tag]


def _currencies() -> Sequence[str]:
    return sorted({formats.currency_of(region) for region in formats.countries()})


@functools.cache
def _known(
    lookup: Callable[[str, str], str], codes: Callable[[], Sequence[str]], lang: str, target: str
) -> Sequence[str]:
    """The codes that have a name in the image's language and, as far as can be, in the translation's."""
    named = [code for code in codes() if lookup(code, lang)]
    return [code for code in named if target and lookup(code, target)] or named
