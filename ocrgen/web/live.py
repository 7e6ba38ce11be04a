"""A recipe that is drawn on request, and read again whenever it or one of its files is saved."""

import functools
import threading
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ocrgen.compose.templates.files import builtin_templates, own_templates
from ocrgen.core.cache import digest
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import Json, builtin, find_files
from ocrgen.core.languages import language
from ocrgen.core.settings import Settings
from ocrgen.pipeline.dataset import MAX_INDEX, Dataset
from ocrgen.pipeline.prepare import prepare
from ocrgen.recipe import Recipe, load_recipe
from ocrgen.shards import tar
from ocrgen.shards.packing import Members, pack
from ocrgen.web.blanks import blanks_of
from ocrgen.web.controls import Choices, Controls, controlled
from ocrgen.web.recipe_snippet import recipe_snippet
from ocrgen.web.showing import Indices, page_of

_PAUSE = 0.2  # seconds between looks at the files


@dataclass(frozen=True)
class _Revision:
    """One state of the files."""

    key: str
    recipe: Recipe = field(compare=False)


@dataclass
class _Edition:
    """The dataset for one state of the files and the controls."""

    dataset: Dataset
    prepared: int = 0
    notes: dict[str, None] = field(default_factory=dict)

    def prepare(self, count: int) -> int:
        """Returns the least count with which `generate` would write these samples."""
        count = max(count, self.dataset.resources.vocabulary.samples_for_quota)
        if count > self.prepared:
            prepare(self.dataset, count, self.notes.setdefault)
            self.prepared = count
        return count


class LiveRecipe:
    Query = Controls

    def __init__(self, source: str, overrides: Mapping[str, Any]) -> None:
        self._source, self._overrides = source, dict(overrides)
        self._seed = self._overrides.pop("seed", 0)
        self._drawing = threading.Lock()  # a dataset's fonts and caches serve one thread at a time
        self._builtins = _builtin_stamps()
        self._choices = functools.lru_cache(maxsize=1)(self._find_choices)
        self._named_paths = functools.lru_cache(maxsize=1)(_read_by_templates)
        self._edition = functools.lru_cache(maxsize=4)(self._open_edition)

    def about(self) -> Json:
        try:
            revision = self._revision().key
        except (OcrgenError, OSError) as error:  # a new fault is a change too
            revision = digest(str(error))
        return {"mode": "live", "name": self._source, "revision": revision, "pause": _PAUSE}

    def view(self, query: Controls) -> Json:
        with self._drawing:
            revision = self._revision()
            base, choices = revision.recipe, self._choices(revision)
            edition = self._edition(revision, _state(query))
            dataset, recipe = edition.dataset, edition.dataset.recipe
            page = page_of(self.indices(query), query.start, dataset.draws_crops)
            count = edition.prepare(page["indices"][-1] + 1)
            notes = list(edition.notes)
        if query.effects and list(recipe.degrade.presets) == ["none"]:
            notes.append("the preset 'none' turns every degradation off; choose another to see yours")
        return {
            **page,
            "choices": choices._asdict(),
            "names": {tag: language(tag).name for tag in (*choices.lang, *choices.to)},
            "recipe": {"seed": str(self._seed), "twin": base.twin, "masks": base.masks},
            "notes": notes,
            **recipe_snippet(self._source, recipe, dataset.seed, count),
        }

    def blanks(self) -> Json:
        with self._drawing:
            return {"blanks": list(blanks_of(self._revision().recipe, self._seed))}

    def indices(self, query: Controls) -> Indices:
        return range(MAX_INDEX + 1)

    def members(self, query: Controls, index: int) -> Members:
        if not 0 <= index <= MAX_INDEX:
            raise OcrgenError(f"there is no sample {index}; give an index from 0 to {MAX_INDEX:,}")
        with self._drawing:
            edition = self._edition(self._revision(), _state(query))
            edition.prepare(index + 1)
            sample = edition.dataset[index]
        piece = pack([sample], edition.dataset.recipe.without_paths())  # the very bytes of a shard
        return {name.partition(".")[2]: content for _, name, content in tar.unpacked([piece.data])}

    def _revision(self) -> _Revision:
        """It follows the resolved recipe, so it sees a change in any file that the recipe extends."""
        recipe = load_recipe(self._source, **self._overrides)
        templates = find_files(recipe.templates, (".yaml", ".yml"), "templates")
        stamps = _stamps([*templates, *_paths(recipe), *self._named_paths(tuple(_stamps(templates)))])
        return _Revision(digest([recipe.model_dump_json(), stamps, _builtin_stamps()]), recipe)

    def _find_choices(self, revision: _Revision) -> Choices:
        if (stamps := _builtin_stamps()) != self._builtins:
            builtin_templates.cache_clear()
            self._builtins = stamps
        return Choices.of(Dataset(revision.recipe, self._seed))

    def _open_edition(self, revision: _Revision, state: str) -> _Edition:
        controls = Controls.model_validate_json(state)
        seed = self._seed if controls.seed is None else controls.seed
        return _Edition(Dataset(controlled(revision.recipe, controls, self._choices(revision)), seed))


def _state(controls: Controls) -> str:
    return controls.model_dump_json(exclude={"start"})


def _paths(settings: Settings) -> Iterator[Path]:
    """The files and folders that a recipe reads."""
    for key, value in settings:
        if isinstance(value, Settings):
            yield from _paths(value)
        elif key in settings.path_keys() and key != "cache":
            yield from (
                one for one in (value if isinstance(value, tuple) else [value]) if isinstance(one, Path)
            )


def _read_by_templates(stamps: Iterable[tuple[str, int, int]]) -> list[Path]:
    return [
        path for file in own_templates(Path(name) for name, _, _ in stamps) for path in file.named_paths()
    ]


def _stamps(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    found = [(str(path), path.stat()) for path in paths if path.exists()]
    return [(name, status.st_mtime_ns, status.st_size) for name, status in found]


def _builtin_stamps() -> list[tuple[str, int, int]]:
    return _stamps(sorted(builtin("templates").glob("*/*.yaml")))
