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
from ocrgen.fitting import comparison, displays
from ocrgen.fitting.examples import FEWEST, Example, Progress, read_examples
from ocrgen.fitting.looks import Look, find_looks
from ocrgen.fitting.measuring import Measured, are_in_relief, without_strays
from ocrgen.fitting.stacking import measure_lines
from ocrgen.fitting.wording import learn_wording
from ocrgen.fitting.writing import GROUNDS, RECIPE, ground_files, recipe_text
from ocrgen.pipeline.dataset import Dataset
from ocrgen.recipe import Recipe
from ocrgen.shards.labelled import holds_labels
from ocrgen.text.alphabets import language_of
from ocrgen.typeset.library import FontLibrary
from ocrgen.typeset.user_fonts import read_user_fonts

PAGE = Path("comparison.html")
_TRIAL = 150  # generated crops that are measured as the examples were
_LEAST_SHARE = 0.004  # a smaller one is rounded away in the recipe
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
        in_relief = are_in_relief(drawable, lang, fonts)
        real = without_strays(_measured(drawable, lang, fonts, in_relief, progress))
    if len(real) < max(FEWEST / 2, len(examples) / 4):
        raise OcrgenError(
            f"only {len(real)} of {len(examples)} labels could be found in their pictures; "
            "give crops of one word or line each, and check their labels"
        )
    if lost := len(examples) - len(real):
        log(f"set aside {counted(lost, 'crop')} in which the label could not be found")
    with bar("matching fonts") as progress:
        looks, made_fonts = _looks_and_fonts(real, lang, given, fonts, progress)
    labels = [one.text for one in real]
    wording = None if given.text.patterns else learn_wording(labels, lang, cache)

    def recipe_files(folder: Path, growth: float) -> dict[Path, bytes]:
        text = recipe_text(given, folder, lang, wording, looks, bool(made_fonts))
        return ground_files(looks, growth) | made_fonts | {RECIPE: text.encode()}

    def trial(growth: float) -> list[Measured]:
        with tempfile.TemporaryDirectory() as name, bar("comparing") as progress:
            _write(Path(name), recipe_files(Path(name), growth))
            samples = itertools.islice(Dataset(Path(name) / RECIPE, cache=given.cache), _TRIAL)
            crops = [Example(one.image, one.text) for one in samples]
            return _measured(crops, lang, fonts, in_relief, progress)

    # Heavy letters reach beyond the place in which a plain face finds them. A trial shows by how much.
    if growth := comparison.shortfall(real, made := trial(0)):
        made = trial(growth)
    differences = comparison.differences(real, made, looks)
    files = recipe_files(out, growth) | {PAGE: comparison.page(real, made, labels, differences).encode()}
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
    earlier += [out / path for files in displays.display_fonts().values() for path in files]
    _OUTPUTS.check(earlier, [source])
    return earlier


def _looks_and_fonts(
    real: Sequence[Measured], lang: str, given: Recipe, fonts: FontLibrary, progress: Progress
) -> tuple[list[Look], dict[Path, bytes]]:
    """The looks, and the files of the fonts of segments or dots that they name."""
    families = fonts.for_language(lang) or fonts.families
    if given.fonts.styles or (given.fonts.folders and not (given.fonts.catalogue or given.fonts.library)):
        return find_looks(real, families, [], progress), {}  # the user has chosen the fonts
    offered = displays.display_fonts()
    with tempfile.TemporaryDirectory() as name:
        _write(Path(name), {path: data for files in offered.values() for path, data in files.items()})
        own, _ = read_user_fonts([Path(name) / displays.FOLDER], Cache.at(given.cache))
        looks = find_looks(real, families, own, progress)
    styles = {style for look in looks for style, share in look.styles.items() if share > _LEAST_SHARE}
    used = [one.name for one in own if styles & {one.name, *one.tags}]
    return looks, {path: data for name in used for path, data in offered[name].items()}


def _measured(
    examples: Sequence[Example], lang: str, fonts: FontLibrary, in_relief: bool, progress: Progress
) -> list[Measured]:
    found = []
    for number, example in enumerate(examples):
        progress(number, len(examples))
        found.append(measure_lines(example, lang, fonts, in_relief))
    return [one for one in found if one]


def _write(folder: Path, files: Mapping[Path, bytes]) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
