"""Finding and reading template files."""

import functools
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ocrgen.compose.templates.schema import PORTRAIT, Template
from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import builtin, find_files
from ocrgen.core.plugins import load_plugin
from ocrgen.core.settings import read_yaml, validate
from ocrgen.text.samplers import SAMPLERS, Sampler


@dataclass(frozen=True, eq=False)
class TemplateFile:
    path: Path
    template: Template
    own: bool = False  # the user's

    @classmethod
    def read(cls, path: Path, own: bool = False) -> "TemplateFile":
        return cls(path, validate(Template, read_yaml(path), path), own)

    @functools.cached_property
    def sampler(self) -> Sampler:
        """The sampler of a template that names one."""
        with self.blamed("content"):
            found = load_plugin("sampler", str(self.template.content), SAMPLERS)
        return found() if isinstance(found, type) else found

    @contextmanager
    def blamed(self, key: str) -> Iterator[None]:
        """Put the file and a key in front of an error."""
        try:
            yield
        except OcrgenError as error:
            raise OcrgenError(f"{self.path}: {key}: {error}") from None

    def locate(self, name: str) -> Path:
        """Where a file that it names lies. A relative path starts at the template's folder."""
        return self.path.parent / os.path.expanduser(name)

    def existing(self, name: str) -> Path:
        """Like `locate`, for what must be one file."""
        if not os.path.isfile(path := self.locate(name)):
            raise OcrgenError(f"there is no file {path}; a relative path starts at the template's folder")
        return path

    def named_paths(self) -> list[Path]:
        """All that it may read."""
        template, nodes = self.template, [node for _, node in self.template.layout.walk("")]
        names = [template.picture, template.data, template.printed]
        names += [
            name
            for node in nodes
            if node.image not in (None, PORTRAIT)
            for name in (node.image, node.printed)
        ]
        return [self.locate(name) for name in names if name]


def builtin_kinds() -> list[str]:
    """The names of the kinds of scene that have built-in templates."""
    return sorted(folder.name for folder in builtin("templates").iterdir() if folder.is_dir())


@functools.cache
def builtin_templates(kind: str) -> list[TemplateFile]:
    """The built-in templates of one kind, in order of file name."""
    return [TemplateFile.read(path) for path in sorted((builtin("templates") / kind).glob("*.yaml"))]


def own_templates(sources: Iterable[Path]) -> list[TemplateFile]:
    """The user's templates, read from files, folders or globs."""
    return [TemplateFile.read(path, own=True) for path in find_files(sources, (".yaml", ".yml"), "templates")]


def own_kinds(sources: Iterable[Path]) -> list[str]:
    """The kinds that the user's templates make, each once."""
    return list(dict.fromkeys(file.template.kind for file in own_templates(sources)))
