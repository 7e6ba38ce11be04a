"""From example crops to a folder with a recipe, step by step."""

import itertools
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from ocrgen.compose.given_text import check_drawable
from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.outputs import Outputs
from ocrgen.core.plurals import counted
from ocrgen.fitting import comparison
from ocrgen.fitting.examples import FEWEST, Example, Progress, read_examples
from ocrgen.fitting.looks import find_looks
from ocrgen.fitting.measuring import Measured, measure, without_strays
from ocrgen.fitting.wording import learn_wording
from ocrgen.fitting.writing import GROUNDS, RECIPE, ground_files, recipe_text
from ocrgen.pipeline.dataset import Dataset
from ocrgen.recipe import Recipe
from ocrgen.shards.labelled import holds_labels
from ocrgen.text.alphabets import language_of
from ocrgen.typeset.library import FontLibrary

PAGE = Path("comparison.html")
_TRIAL = 150  # generated crops that are measured as the examples were
_OUTPUTS = Outputs("fit")


class Outcome(NamedTuple):
    examples: int
    looks: int
    differences: list[str]


def fit(
    source: Path,
    out: Path,
    given: Recipe,
    log: Callable[[str], None],
    bar: Callable[[str], AbstractContextManager[Progress]],
) -> Outcome:
    """Write a recipe for crops like those of `source` into `out`.

    `given` holds the user's language, fonts, patterns and recogniser. `bar` opens a named progress bar.
    """
    earlier = _earlier_files(source, out)
    if len(given.lang) > 1:
        raise OcrgenError("--lang names several languages; fit the examples of each by themselves")
    with bar("reading") as progress:
        examples = read_examples(source, list(given.text.patterns), given.photos.ocr, log, progress)
    lang = next(iter(given.lang), "") or language_of("".join(one.label for one in examples))
    cache = Cache.at(given.cache)
    fonts = FontLibrary.open(given.fonts, cache, langs=[lang])
    undrawn = fonts.uncovered("".join(one.label for one in examples))
    drawable = [one for one in examples if undrawn.isdisjoint(one.label)]
    if 2 * len(drawable) < len(examples):
        check_drawable(undrawn, fonts, str(source))
    with bar("measuring") as progress:
        real = without_strays(_measured(drawable, lang, fonts, progress))
    if len(real) < max(FEWEST / 2, len(examples) / 4):
        raise OcrgenError(
            f"only {len(real)} of {len(examples)} labels could be found in their pictures; "
            "give crops of one word or line each, and check their labels"
        )
    if lost := len(examples) - len(real):
        log(f"set aside {counted(lost, 'crop')} in which the label could not be found")
    with bar("matching fonts") as progress:
        looks = find_looks(real, fonts.for_language(lang) or fonts.families, progress)
    labels = [one.text for one in real]
    wording = None if given.text.patterns else learn_wording(labels, lang, cache)
    grounds = ground_files(looks)
    with tempfile.TemporaryDirectory() as name, bar("comparing") as progress:
        trial = Path(name)
        _write(trial, grounds | {RECIPE: recipe_text(given, trial, lang, wording, looks).encode()})
        samples = itertools.islice(Dataset(trial / RECIPE, cache=given.cache), _TRIAL)
        made = _measured([Example(one.image, one.text) for one in samples], lang, fonts, progress)
    differences = comparison.differences(real, made, looks)
    files = grounds | {
        PAGE: comparison.page(real, made, labels, differences).encode(),
        RECIPE: recipe_text(given, out, lang, wording, looks).encode(),
    }
    _OUTPUTS.write({out / path: data for path, data in files.items()})
    _OUTPUTS.remove(path for path in earlier if path.relative_to(out) not in files)
    return Outcome(len(real), len(looks), differences)


def _earlier_files(source: Path, out: Path) -> list[Path]:
    """What a former run left in `out`. Refuses a folder in which something would be lost."""
    if out.exists() and not out.is_dir():
        raise OcrgenError(f"{out} is a file; give a folder as --out")
    if source.is_dir() and not holds_labels(source) and out.resolve().is_relative_to(source.resolve()):
        raise OcrgenError(
            f"{out} lies among the examples, where its grounds would be taken for crops; choose another --out"
        )
    earlier = [out / RECIPE, out / PAGE, out / GROUNDS, *(out / GROUNDS.parent).glob("[0-9][0-9][0-9].png")]
    _OUTPUTS.check(earlier, [source])
    return earlier


def _measured(
    examples: Sequence[Example], lang: str, fonts: FontLibrary, progress: Progress
) -> list[Measured]:
    found = []
    for number, example in enumerate(examples):
        progress(number, len(examples))
        found.append(measure(example, lang, fonts))
    return [one for one in found if one]


def _write(folder: Path, files: Mapping[Path, bytes]) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(data)
