"""Choosing the new text of each region: the largest piece of it that has a translation."""

import re
from collections.abc import Callable, Iterable, Iterator

from ocrgen.insitu.finding import is_wording
from ocrgen.insitu.regions import Region
from ocrgen.text.translation.service import Translation

UNREAD, CODE = "could not be read", "number or code"

Translate = Callable[[str], Translation]


def _trimmed(text: str) -> tuple[str, str, str]:
    """The figures and marks before the words, the words, and those after."""
    pieces = re.split(r"([\s:：]+)", text)
    paragraph = [number for number, piece in enumerate(pieces) if is_wording(piece)]
    if not paragraph:
        return "", text, ""
    core = "".join(pieces[paragraph[0] : paragraph[-1] + 1]).strip(".,;!?*-")
    start = text.index(core, len("".join(pieces[: paragraph[0]])))
    return text[:start], core, text[start + len(core) :]


def translation(text: str, translate: Translate) -> Translation:
    """The translation of a region's `text`, or an empty one whose `fault` says why there is none."""
    if not text:
        return Translation("", fault=UNREAD)
    if not is_wording(text):
        return Translation("", fault=CODE)
    whole = translate(text)
    before, core, after = _trimmed(text)
    if whole.text or core == text or not (found := translate(core)).text:
        return whole
    return found._replace(text=before + found.text + after)


def choose(regions: Iterable[Region], translate: Translate) -> Iterator[tuple[Region, Translation]]:
    """Each region with its translation or its fault; or its parts, if only they can be translated.

    Figures that end both a row and its translation are set apart, and so stay as they are.
    """
    for region in regions:
        found = translation(region.text, translate)
        if found.text and region.rows == 1 and len(region.parts) == 2:
            words, figures = region.parts
            label = found.text.removesuffix(figures.text).rstrip()
            if label not in ("", found.text) and figures.text and not is_wording(figures.text):
                yield from [(words, found._replace(text=label)), (figures, Translation("", fault=CODE))]
                continue
        parts = [] if found.text else list(choose(region.parts, translate))
        yield from parts if any(part.text for _, part in parts) else [(region, found)]


def writable(regions: Iterable[Region], translate: Translate) -> Iterator[Region]:
    """Each region that has a translation as a whole, and the parts of the others."""
    for region in regions:
        whole = not region.parts or translation(region.text, translate).text
        yield from [region] if whole else writable(region.parts, translate)


def translate_all(regions: Iterable[Region], batch: Callable[[list[str]], list[Translation]]) -> Translate:
    """Translate, in a few batches, all that `choose` will ask for. Parts go only where the whole failed."""
    known: dict[str, Translation] = {}
    regions = [region for region in regions if is_wording(region.text)]
    while regions:
        for form in (str, lambda text: _trimmed(text)[1]):
            failed = (one.text for one in regions if one.text not in known or not known[one.text].text)
            texts = [text for text in dict.fromkeys(map(form, failed)) if text not in known]
            known |= zip(texts, batch(texts), strict=True)
        failing = (region for region in regions if not translation(region.text, known.__getitem__).text)
        regions = [part for region in failing for part in region.parts if is_wording(part.text)]
    return known.__getitem__
