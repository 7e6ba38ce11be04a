"""The report's page."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from ocrgen.core import pixels
from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import language
from ocrgen.core.outputs import Outputs
from ocrgen.core.privacy import last_name
from ocrgen.shards.access import DamagedShard, StoredDataset
from ocrgen.shards.manifest import MEND
from ocrgen.shards.packing import encoded
from ocrgen.shards.store import Location
from ocrgen.web.report.findings import Finding, findings
from ocrgen.web.report.plots import bars, element, histogram, meter
from ocrgen.web.report.summary import RARE, AlphabetCoverage, DatasetSummary, summarise
from ocrgen.web.showing import data_url

_STYLES = Path(__file__).parent.parent / "static" / "theme.css", Path(__file__).parent / "report.css"
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_HEIGHTS = (0, 8, 10, 12, 16, 20, 24, 32, 48, 64, 96)
_COPIES = (1, 2, 3, 5, 10, 30, 100, 1000)
_LETTERS_IN_SIGHT = 24
_QUOTED = 90  # characters


def write_report(location: Location, out: Path) -> list[Finding]:
    if out.suffix.lower() not in (".html", ".htm") or out.is_dir():
        raise OcrgenError(f"the report is one HTML file, and {out} is not; end --out with .html")
    outputs = Outputs("report")
    outputs.check([out])
    dataset = StoredDataset(location)
    facts = summarise(dataset)
    found = findings(facts)
    page = tostring(_page(dataset, facts, found), "unicode", "html")
    with outputs.writing(out) as partial:
        partial.write_text(f"<!doctype html>\n{page}\n", "utf-8", "replace")
    return found


def _page(dataset: StoredDataset, facts: DatasetSummary, found: list[Finding]) -> Element:
    manifest, name = facts.manifest, last_name(dataset.store.url)
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", f"{name}: ocrgen report"),
        element("link", rel="icon", href="data:,"),
        element("style", "".join(path.read_text("utf-8") for path in _STYLES)),
    )
    origin = f"ocrgen {manifest.version} · seed {manifest.seed} · fingerprint {manifest.fingerprint[:12]}"
    notes = [element("li", element("strong", one.what), " ", one.remedy) for one in found]
    examples = [_example(dataset, index, 420) for index in _gallery(facts)]
    key = (
        "The letters of each alphabet that legible words hold, worst first. "
        f"Letter case and optional vowel marks do not count. Rare is fewer than {RARE} times."
    )
    body = element(
        "main",
        element(
            "header", element("p", "Dataset report", class_="label"), element("h1", name), _quiet(origin)
        ),
        _headline(facts),
        element("h2", "What looks wrong"),
        element("ul", *notes or [element("li", "Nothing stands out.", class_="fine")], id="findings"),
        element("h2", "Examples"),
        element("div", *examples, class_="gallery"),
        element("h2", "Contents"),
        element("div", *_plots(facts), class_="cards"),
        element("h2", "Character coverage"),
        _quiet(key),
        element("div", *(_language(dataset, facts, one) for one in facts.coverage), class_="languages"),
    )
    return element("html", head, element("body", body), lang="en")


def _quiet(text: str) -> Element:
    return element("p", text, class_="quiet")


def _headline(facts: DatasetSummary) -> Element:
    manifest, totals = facts.manifest, facts.statistics.totals
    figures = {
        "samples": f"{manifest.count:,}",
        "languages": f"{len(manifest.languages):,}",
        "words": f"{totals['words']:,}",
        "words legible": f"{totals['legible_words'] / max(1, totals['words']):.1%}",
        "texts repeated": f"{facts.repeats / manifest.count:.1%}",
        "megabytes": f"{sum(shard.size for shard in manifest.shards) / 1e6:,.1f}",
    }
    return element("dl", *(element("div", element("dt", k), element("dd", v)) for k, v in figures.items()))


def _plots(facts: DatasetSummary) -> list[Element]:
    statistics, count, totals = facts.statistics, facts.manifest.count, facts.statistics.totals

    def card(title: str, unit: str, *content: Element) -> Element:
        return element("section", element("h3", title), _quiet(unit), *content, class_="card")

    def bar_card(title: str, unit: str, counts: Mapping[str, int], total: int, *more: Element) -> Element:
        return card(title, unit, bars(title, counts, total), *more)

    def named(counts: Mapping[str, int]) -> dict[str, int]:
        return {f"{language(tag).name} · {tag}": samples for tag, samples in counts.items()}

    words = {"legible": totals["legible_words"], "not legible": totals["illegible_words"]}
    empty = _quiet(f"Samples with no legible text: {totals['empty']:,}.")
    complete = _quiet(f"Translations that cover the whole text: {totals['complete']:,}.")
    repeated = [
        element(
            "li", element("bdi", text[:_QUOTED] + "…" * (len(text) > _QUOTED)), element("span", f"×{times:,}")
        )
        for text, times in facts.commonest
    ]
    attempts = count + statistics.rejections.total()
    return [
        bar_card("Languages", "Samples", named(statistics.languages), count),
        bar_card("Kinds", "Samples", statistics.kinds, count),
        bar_card("Fonts", "Lines", statistics.fonts, totals["lines"]),
        bar_card("Degradations", "Samples", statistics.degradations, count),
        card(
            "Text sizes",
            "Lines, by height in pixels",
            histogram("Text sizes", statistics.line_heights, _HEIGHTS),
        ),
        bar_card("Translations", "Samples, by target", named(statistics.translations), count, complete),
        bar_card("Legibility", "Words", words, totals["words"], empty),
        bar_card("Rejections", "Attempts that were drawn again", statistics.rejections, attempts),
        card(
            "Duplicates",
            "Different texts, by how often each occurs",
            histogram("Duplicates", facts.copies, _COPIES),
            element("ul", *repeated, class_="repeated"),
        ),
    ]


def _gallery(facts: DatasetSummary) -> list[int]:
    """One of each kind, filled up with the first samples."""
    indices = dict.fromkeys([*facts.by_kind.values(), *range(min(12, facts.manifest.count))])
    return list(indices)[: max(12, len(facts.by_kind))]


def _example(dataset: StoredDataset, index: int, side: int) -> Element:
    try:
        sample = dataset[index]
        record = sample.to_dict()
    except ValueError:
        raise DamagedShard(f"sample {index} of {dataset.store} is damaged; {MEND}") from None
    scale = min(1, side / max(sample.image.shape))
    width, height = (max(1, round(length * scale)) for length in pixels.size_of(sample.image))
    picture = data_url(encoded(pixels.resized(sample.image, (width, height)), "jpg", 80), "jpg")
    caption = element("figcaption", f"{index} · {record['kind']} · {record['lang']}")
    return element("figure", element("img", src=picture, alt=sample.text[:_QUOTED]), caption)


def _language(dataset: StoredDataset, facts: DatasetSummary, coverage: AlphabetCoverage) -> Element:
    lang, alphabet, seen, missing, rare = coverage
    name, present = language(lang).name, alphabet - len(missing)
    share = f"{present:,} of {alphabet:,} letters" if alphabet else "Its alphabet is not known"
    parts = [
        element("h3", f"{name} · {lang}"),
        _quiet(f"{share} · {seen:,} characters in all"),
        *([meter(f"{name}: {share}", present - len(rare), len(rare), len(missing))] if alphabet else []),
        *_letters("missing", missing, lang),
        *_letters("rare", rare, lang),
    ]
    example = [_example(dataset, facts.by_lang[lang], 260)] if lang in facts.by_lang else []
    return element("section", element("div", *parts), *example, class_="card")


def _letters(sort: str, found: list[str], lang: str) -> list[Element]:
    # A mark needs a base to sit on.
    letters = ["◌" * unicodedata.category(letter[0]).startswith("M") + letter for letter in found]
    direction = "rtl" if language(lang).rtl else "ltr"

    def run(some: list[str]) -> Element:
        return element("p", " ".join(some), lang=lang, dir=direction, class_=f"letters {sort}")

    parts = [element("p", f"{len(letters):,} {sort}", class_="label"), run(letters[:_LETTERS_IN_SIGHT])]
    if rest := letters[_LETTERS_IN_SIGHT:]:
        parts.append(element("details", element("summary", f"{len(rest):,} more"), run(rest)))
    return parts if letters else []
