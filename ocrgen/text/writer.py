"""The `Writer`, from which a content sampler draws its text."""

import contextlib
import functools
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.language_data import language_data
from ocrgen.core.languages import BUILT_IN, language
from ocrgen.core.seeds import Rng
from ocrgen.core.unicode import formats
from ocrgen.text import combining, names, phrasebook
from ocrgen.text.built_in import BuiltInText
from ocrgen.text.content import Literal, Locale, Passage, Phrase
from ocrgen.text.name_pools import pools
from ocrgen.text.phrasebook import Entry
from ocrgen.text.places import Place, Town, towns_of
from ocrgen.text.prose import Prose
from ocrgen.text.slots import filler
from ocrgen.text.value_writer import RESERVED_DOMAINS, ValueWriter
from ocrgen.text.values import Cited, Date, Joined, Named, Number

if TYPE_CHECKING:
    from ocrgen.text.corpus import Corpus

_LOCAL_SHARE = 0.93  # of names, where the language has pools
_NAME_LENGTH = 18  # characters of the user's text that stand in for a name
_SHORTEST = 10  # a corpus has few words as short as "No"
_TRIES = 4  # for text from the corpus that the sample does not have yet
_HEADING_LENGTH = (14, 36)
_BORROWERS = 0.4  # of the samples in a language that has loans, those that use them
_FACTS, _CITED = 0.25, 0.2  # shares of the phrasebook's sentences on a topic


class Writer(ValueWriter):
    """Draws the text of one sample as phrases, which any language can say later.

    A sampler is a function from a writer to `Content`. It takes all its randomness from the writer
    (`writer.chance` is the random stream), so that a sample stays a pure function of its seed:

        def price_tag(writer: Writer) -> Content:
            fields = {"name": writer.pick("goods"), "price": writer.price(2, 40), "ean": writer.barcode()}
            return Content(fields, setting="shop")

    Groups and paths are those of `languages/phrases/en.toml`. In most samples, `pick`, `picks`, `paragraph`
    and `heading` compose the running text of topics, letters and postcards afresh, with no translation;
    `composes` says whether this is such a sample. The phrasebook's sentences are shared out among the splits.

    | Need | Methods | With the user's corpus |
    |---|---|---|
    | running text | `pick`, `picks`, `paragraph`, `heading`, `phrase` | the user's text |
    | fixed wording | `label` | the phrasebook, glossary or translator; else the user's text |
    | names | `person`, `given_name`, `family_name`, `firm`, `street` | the same |
    | places | `hometown`, `town`, `address` | the same |
    | ICU's names | `city`, `country`, `language`, `currency_name`, `weekday`, `month` | the same |
    | numbers | `number`, `percent`, `amount`, `money`, `price`, `date`, `year`, `time` | unchanged |
    | measures | `measure`, `distance`, `weight`, `volume` | unchanged |
    | codes | `code`, `phone`, `postcode`, `plate`, `email`, `url`, `barcode` | unchanged |

    For a value that you worked out yourself, use the types of `ocrgen.text.values`; `Joined` puts
    phrases in a row. `lang` is the image's language and `target` the translation's ("" for none).
    `currency` and `decimals` are those of the scene's `place`, in the translation too.
    """

    def __init__(
        self,
        lang: str,
        target: str,
        rng: Rng,
        cache: Cache,
        corpus: "Corpus | None" = None,
        built_in: BuiltInText | None = None,
        place: Place | None = None,
    ) -> None:
        super().__init__(lang, rng, place)
        self.target = target
        self.corpus = corpus
        self._cache = cache
        self._has_phrasebook = bool(phrasebook.book_of(lang))
        self._built_in = built_in or _default_text(cache)
        self._is_reworded = not self._has_phrasebook and self._built_in.wording.serves(lang)
        self.composes = not rng.happens(self._built_in.phrasebook_share) and corpus is None
        self.combines = self._has_phrasebook and corpus is None  # whether `combining` has parts to use
        self._other_towns = [town for town in towns_of(lang, self.place.region) if town != self.place.town]
        self._given: Phrase | None = None
        self._has_address = False
        self._unused_paths: dict[str, list[str]] = {}
        self._used_texts: set[str] = set()

    @property
    def has_composed(self) -> bool:
        """Whether any text so far was composed afresh."""
        return "_prose" in vars(self)

    def label(self, path: str, **slots: Phrase | int) -> Phrase:
        """One entry, such as "receipt.total". Slots that you leave out get plausible values."""
        wanted = phrasebook.slot_names(path)
        if not (self._has_phrasebook or self._is_reworded):
            if self.corpus is None:
                raise OcrgenError(
                    f"'{self.lang}' has no fixed wording for {path}; give it with --glossary or --translator"
                )
            return self._stand_in(phrasebook.english_length(path))
        for name in slots:
            if name not in wanted:
                raise unknown(f"slot of {path}", name, wanted or ["none"])
        entry = Entry(path, {name: self._slot(path, name, slots.get(name)) for name in wanted})
        return self._built_in.wording.reworded(entry, self.lang) if self._is_reworded else entry

    def phrase(self, path: str) -> Phrase:
        """Like `label`, but with a corpus it is always the user's text, of about the entry's length.

        For a sentence of another split, it gives another of the same group.
        """
        length = phrasebook.english_length(path)
        if self.corpus is not None:
            return self._stand_in(length)
        return self.label(path if self.in_split([path]) else self.path(path.partition(".")[0]))

    def in_split(self, paths: Iterable[str]) -> list[str]:
        """Those of the paths that this sample's split may draw."""
        return [path for path in paths if phrasebook.split_of(path) in (None, self._built_in.split)]

    def path(self, group: str) -> str:
        """The path of one of a group's entries, for when other choices depend on which it is."""
        return self._draw_paths(group, 1)[0]

    def pick(self, group: str) -> Phrase:
        """One of a group's entries. None comes twice in a sample while others remain."""
        return self.picks(group, 1)[0]

    def picks(self, group: str, n: int) -> list[Phrase]:
        """`n` different entries of a group, or all of them if it has fewer."""
        if self.corpus is None and phrasebook.is_running_text(group):
            phrasebook.paths(group)  # refuses an unknown group
            return [self._running(group) for _ in range(n)]
        return [self.phrase(path) for path in self._draw_paths(group, n)]

    def heading(self, topic: str) -> Phrase:
        """A heading for one of `phrasebook.topics()`, whose sentences `paragraph` and `pick` give."""
        return self.pick(f"{topic}_heading")

    @contextlib.contextmanager
    def meaningful(self) -> Iterator[None]:
        """Within the block, running text is the phrasebook's, unless the recipe wants none of that."""
        composes = self.composes
        self.composes &= not self._built_in.phrasebook_share
        try:
            yield
        finally:
            self.composes = composes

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
        """A full name. Most are local, and are given in Latin letters in the translation."""
        return self._local("person") or self._foreigner()

    def given_name(self) -> Phrase:
        kind = "woman" if self._has_local("woman") and self.chance.happens(0.5) else "given"
        self._given = self._local(kind) or self._name("given_name")
        return self._given

    def sex(self) -> Phrase:
        """F or M, to suit the latest `given_name`."""
        return Literal(
            "F" if names.is_womans(self._given or self.given_name(), self.lang, self._cache) else "M"
        )

    def family_name(self) -> Phrase:
        return self._local("family") or self._name("family_name")

    def firm(self) -> Phrase:
        return self._local("firm") or self._name("brand")

    def street(self) -> Phrase:
        return self._local("street") or self._name("street")

    def hometown(self) -> Phrase:
        """The scene's town, to which its first `address`, `phone`, `postcode` and `plate` belong."""
        return self._hometown

    def town(self) -> Phrase:
        """Some town of the scene's region, real or invented, where the language has them; else a `city`."""
        if self._other_towns and (self.chance.happens(0.4) or not self._has_local("town")):
            return names.LocalName.of(self._next_town().name, self.lang)
        return self._local("town", share=1) or self.city()

    def address(self) -> Phrase:
        """An address on one line. The first is in the `hometown`, and later ones are mostly elsewhere."""
        first, self._has_address = not self._has_address, True
        rng, town = self.chance, self.place.town if first or not self._other_towns else self._next_town()
        street = self._local("street", share=1)
        if not (street and town.name and self._region.address):
            street_name = street or self._name("street")
            return names.Address(street_name, self.number(1, 120), self._hometown if first else self.town())
        number = self.characters(rng.pick(self._region.houses))
        postcode = self._postcode if first else self.characters(town.postcode)
        name = names.LocalName.of(town.name, self.lang)
        return names.LocalAddress(self._region.address, street, number, name, postcode, town.code)

    def city(self) -> Phrase:
        """One of the world's cities, under each language's own name for it."""
        return self._named(formats.city_name, formats.cities)

    def country(self) -> Phrase:
        return self._named(formats.country_name, formats.countries)

    def homeland(self) -> Phrase:
        """The country where the scene is."""
        region = self.place.region
        if formats.country_name(region, self.lang):
            return Named(formats.country_name, region)
        return self.country()

    def language(self) -> Phrase:
        return self._named(formats.language_name, _languages)

    def currency_name(self) -> Phrase:
        return self._named(formats.currency_name, _currencies)

    def weekday(self) -> Phrase:
        return self._word(lambda: Date(self.day(), "weekday"))

    def month(self) -> Phrase:
        return self._word(lambda: Date(self.day(), "month"))

    def email(self) -> Phrase:
        """An invented address under a name that is reserved for examples, so that it is nobody's."""
        user = self._ascii_name("given") + self.characters(self.chance.pick(("", "", "##", ".?"))).lower()
        return Literal(f"{user}@{self._host()}")

    def url(self) -> Phrase:
        """An invented web address, under a reserved name."""
        start = self.chance.pick(("www.", "www.", "www.", "", "shop.", "info."))
        return Literal(start + self._host())

    def listed(self, method: str, *arguments: object) -> Phrase:
        """Two to four of what one of these methods draws, between commas: `listed("pick", "goods")`."""
        return Joined([getattr(self, method)(*arguments) for _ in range(self.count(2, 4))], None)

    def _host(self) -> str:
        name = self._ascii_name("family")
        name += self.chance.pick(("", "", "-" + self._ascii_name("family")[:6], self.characters("%#")))
        return f"{name}.{self.chance.pick(RESERVED_DOMAINS)}"

    @functools.cached_property
    def _hometown(self) -> Phrase:
        if self.place.town.name:
            return names.LocalName.of(self.place.town.name, self.lang)
        zones = [zone for zone in formats.cities_of(self.place.region) if formats.city_name(zone, self.lang)]
        if zones and self._has_phrasebook:
            return Named(formats.city_name, self.chance.pick(zones))
        return self.town()

    def _next_town(self) -> Town:
        return self._other_towns.pop(self.chance.integer(0, len(self._other_towns) - 1))

    def _ascii_name(self, pool: str) -> str:
        own = pools(self.lang, self._cache).get(pool) if language(self.lang).script == "Latn" else None
        name = self.chance.pick(own or pools("en", self._cache)[pool])
        plain = unicodedata.normalize("NFKD", name.lower().translate(str.maketrans("łđıß", "ldis")))
        return "".join(letter for letter in plain if "a" <= letter <= "z")

    def _running(self, group: str) -> Phrase:
        """A sentence or heading of running text."""
        rng, is_heading = self.chance, group.endswith("_heading")
        if self.composes or not self._has_phrasebook:
            return (
                self._prose.heading(rng, rng.integer(*_HEADING_LENGTH))
                if is_heading
                else self._prose.sentence(rng)
            )
        if is_heading:
            return combining.heading(self, self.label(self.path(group)))
        if group not in phrasebook.topics():
            return self.label(self.path(group))
        if rng.happens(_FACTS):
            return self.label(self.path("fact"))
        if self._unused_paths.get(group) == []:
            # A split has few sentences on one topic, so it goes on with another before it repeats any.
            group = rng.pick(
                [topic for topic in phrasebook.topics() if self._unused_paths.get(topic) != []] or ["fact"]
            )
        sentence = self.label(path := self.path(group))
        if rng.happens(_CITED) and phrasebook.is_statement(path):
            return Cited(sentence, Joined((self.family_name(), self.year()), None))
        return sentence

    @functools.cached_property
    def _prose(self) -> Prose:
        mentions: list[Phrase] = [self.date("long"), self.price(5, 900), self.distance(), self.time()]
        if self._has_phrasebook:
            mentions += self.person(), self.person(), self.person(), self.town(), self.town(), self.firm()
        lender = language_data(self.lang).prose.loans
        loans = self._built_in.word_pool(lender).content if lender and self.chance.happens(_BORROWERS) else ()
        return Prose(self.lang, self._built_in.word_pool(self.lang), mentions, loans)

    def _slot(self, path: str, name: str, given: Phrase | int | None) -> Phrase | int:
        if given is not None:
            return Number(given, grouped=False) if isinstance(given, int) and name != "n" else given
        method, arguments = filler(path, name)
        drawn: Phrase | int = getattr(self, method)(*arguments)
        return drawn

    def _draw_paths(self, group: str, n: int) -> list[str]:
        """`n` different paths of a group. None repeats in a sample until all have been used."""
        everything = phrasebook.paths_in(group, self._built_in.split)
        if self._is_reworded and self.corpus is None:  # entries that would stay in English are a last resort
            book = self._built_in.wording.book(self.lang)
            worded = tuple(path for path in everything if book[path].text)
            everything = worded if len(worded) >= n else everything
        unused = self._unused_paths.setdefault(group, [])
        drawn: list[str] = []
        for _ in range(min(n, len(everything))):
            if not unused:
                unused.extend([path for path in everything if path not in drawn] if drawn else everything)
            drawn.append(unused.pop(self.chance.integer(0, len(unused) - 1)))
        return drawn

    def _has_local(self, kind: str) -> bool:
        return names.has_local_names(kind, self.lang, self._cache)

    def _local(self, kind: str, share: float = _LOCAL_SHARE) -> names.LocalName | None:
        if self._has_local(kind) and self.chance.happens(share):
            at_home = self.place.region == language(self.lang.split("-")[0]).region
            return names.local_name(kind, self.lang, self._cache, self.chance, at_home)
        return None

    def _named(self, lookup: Callable[[str, str], str], codes: Callable[[], Sequence[str]]) -> Phrase:
        if self._is_reworded and not _known(lookup, codes, self.lang, self.target):
            return self._stand_in(_NAME_LENGTH)
        return self._word(
            lambda: Named(lookup, self.chance.pick(_known(lookup, codes, self.lang, self.target)))
        )

    def _word(self, make: Callable[[], Phrase]) -> Phrase:
        """One of ICU's words, where the language has fixed wording and ICU knows it."""
        is_known = self._is_reworded and formats.country_name(self.place.region, self.lang)
        return make() if self._has_phrasebook or is_known else self._stand_in(_NAME_LENGTH)

    def _name(self, group: str) -> Phrase:
        """One of the phrasebook's names, where the language has fixed wording."""
        path = self.path(group)
        if self._has_phrasebook or self._is_reworded:
            return self.label(path)
        return self._stand_in(phrasebook.english_length(path))

    def _foreigner(self) -> Phrase:
        if self._is_reworded:
            return names.Person(self._name("given_name"), self._name("family_name"))
        return self._word(lambda: names.translated_person(self.chance))

    def _stand_in(self, length: int) -> Phrase:
        """The user's text of about that length or, with none, composed words."""
        if self.corpus is None:
            return self._prose.heading(self.chance, length)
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


@functools.cache
def _default_text(cache: Cache) -> BuiltInText:
    return BuiltInText(cache)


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
