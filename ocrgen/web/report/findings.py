"""What looks wrong with a dataset, in words. The limits are rules of thumb."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ocrgen.core.languages import language
from ocrgen.web.report.summary import DatasetSummary

SMALL_LINE = 10  # pixels
LARGE_ALPHABET = 200  # no ordinary text uses all of such a one
_NAMED = 6


class Finding(NamedTuple):
    what: str
    remedy: str


def findings(summary: DatasetSummary) -> list[Finding]:
    return [*_of_text(summary), *_of_pictures(summary), *_of_the_mix(summary), *_of_the_run(summary)]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED} more" if len(names) > _NAMED else "")


def _of_text(summary: DatasetSummary) -> Iterator[Finding]:
    totals, count = summary.statistics.totals, summary.manifest.count
    if summary.repeats > 0.1 * count:
        yield Finding(
            f"{summary.repeats / count:.0%} of the samples repeat the text of another.",
            "A model may learn such texts by heart. Give more text with --text.",
        )
    gaps = [
        f"{language(one.lang).name} ({len(one.missing):,} of {one.alphabet:,})"
        for one in summary.coverage
        if len(one.missing) > one.alphabet * (0.5 if one.alphabet > LARGE_ALPHABET else 0.1)
    ]
    if gaps:
        yield Finding(
            f"Many letters never appear in {_listed(gaps)}.",
            "Draw more samples, give text that has them, or set text.min_count for words and lines.",
        )
    written = count - totals["empty"]
    if summary.manifest.recipe["to"] and totals["translated"] < 0.5 * written:
        yield Finding(
            f"Only {totals['translated'] / written:.0%} of the samples with text have a translation.",
            "Give parallel text or a --translator. Single words and text already in that language have none.",
        )


def _of_pictures(summary: DatasetSummary) -> Iterator[Finding]:
    statistics, totals, count = summary.statistics, summary.statistics.totals, summary.manifest.count
    if totals["illegible_words"] > 0.2 * totals["words"]:
        yield Finding(
            f"{totals['illegible_words'] / totals['words']:.0%} of the words are not legible.",
            "Transcripts leave them out. Use a lighter --degrade, or raise image.max_pixels.",
        )
    if totals["empty"] > (summary.manifest.recipe["negatives"] + 0.1) * count:
        yield Finding(
            f"{totals['empty'] / count:.0%} of the samples have no legible text.",
            "That is more than `negatives` asks for. Use a lighter --degrade, or larger text.",
        )
    small = sum(lines for height, lines in statistics.line_heights.items() if height < SMALL_LINE)
    if small > 0.2 * totals["lines"]:
        yield Finding(
            f"{small / totals['lines']:.0%} of the lines are under {SMALL_LINE} pixels high.",
            "Raise image.max_pixels or the size of the text.",
        )
    for font, lines in statistics.fonts.most_common(1):
        if lines > 0.5 * totals["lines"]:
            yield Finding(
                f"One font, {font}, sets {lines / totals['lines']:.0%} of the lines.",
                "A model may not carry over to others. Add some with --fonts, or widen fonts.styles.",
            )


def _of_the_mix(summary: DatasetSummary) -> Iterator[Finding]:
    manifest = summary.manifest
    for key, found in ("lang", manifest.languages), ("kinds", manifest.kinds):
        if absent := [name for name, weight in manifest.recipe[key].items() if weight and name not in found]:
            yield Finding(
                f"The recipe's `{key}` names {_listed(absent)}, which no sample has.",
                "Raise --count or the weights.",
            )


def _of_the_run(summary: DatasetSummary) -> Iterator[Finding]:
    manifest, rejections = summary.manifest, summary.statistics.rejections
    if rejections.total() > 0.5 * manifest.count:
        share = rejections.total() / (rejections.total() + manifest.count)
        reason = rejections.most_common(1)[0][0]
        yield Finding(
            f"{share:.0%} of the attempts were thrown away, most often for '{reason}'.",
            "That costs time and favours easy samples. Ease the setting behind it.",
        )
    if files := manifest.passed_over.get("files"):
        yield Finding(f"Some input files were skipped: {_listed(files)}.", "Mend or remove them.")
    for lang, lacking in manifest.passed_over.get("characters", {}).items():
        yield Finding(
            f"No font draws {_listed(list(lacking))}, so {language(lang).name} text with them was skipped.",
            "Add a font that has them with --fonts.",
        )
    if text := [f"{count:,} {what}" for what, count in manifest.passed_over.get("text", {}).items()]:
        yield Finding(f"The text had {'; '.join(text)}.", "If that is not as you meant, mend its files.")
    if failures := manifest.passed_over.get("translations"):
        yield Finding(
            f"{sum(failures.values()):,} translations failed the checks: {_listed(list(failures))}.",
            "They were left out. Try another --translator.",
        )
    if photos := manifest.passed_over.get("photos"):
        reasons = [f"{reason} ({number:,})" for reason, number in photos.items()]
        yield Finding(
            f"{sum(photos.values()):,} of the photos could not be used: {_listed(reasons)}.",
            "The others come more often. Add sharp photos with text to --photos.",
        )
    if manifest.mixed_environments:
        yield Finding(
            "The shards come from different CPUs or library versions.",
            "All are valid, but a rerun may not give the same bytes.",
        )
