"""Finding a model, in a folder or on the Hugging Face hub, and saying which one it is."""

import importlib
import os
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ocrgen.core.cache import Cache, digest
from ocrgen.core.errors import OcrgenError, missing_extra

UNSTATED = "not stated"
_LICENCE = re.compile(r"^license(?:_name)?:[\s-]*['\"]?([^'\"\r\n]+)", re.MULTILINE)
_LICENCE_FILES = "LICENSE.md", "LICENSE", "LICENSE.txt"


class ModelIdentity(NamedTuple):
    """What a cache key and a manifest need to know of a model."""

    revision: str
    licences: dict[str, str]  # by the name of each model in it


class ModelSource(NamedTuple):
    """Where a model lies. `commit` is None for a folder."""

    place: str
    commit: str | None
    config: Path  # the file that says what kind of model it is
    identity: ModelIdentity


def standardised(rgb: np.ndarray) -> np.ndarray:
    """A picture as the models that began on ImageNet take it."""
    return np.asarray((rgb / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225))


def need(module: str, feature: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise torchvision_fault(feature, error) or missing_extra(feature, extra) from None


def causes(error: BaseException) -> str:
    """The messages of an error and of those that led to it, in lower case."""
    return "".join(traceback.format_exception(error, limit=0)).lower()


def torchvision_fault(subject: str, error: BaseException) -> OcrgenError | None:
    """Some processors need torchvision, and one built for another torch breaks transformers."""
    if "torchvision" not in causes(error):
        return None
    return OcrgenError(
        f"{subject} needs a torchvision that works with your torch; "
        "install the two together, as pytorch.org shows"
    )


def first_line(error: BaseException) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)[:200].rstrip(".")


@contextmanager
def explained(failure: str, remedy: str) -> Iterator[None]:
    """Model libraries raise every kind of exception, for a damaged file as for a device that is full."""
    try:
        yield
    except OcrgenError:
        raise
    except Exception as error:
        usual = OcrgenError(f"{failure} ({first_line(error)}); {remedy}")
        raise torchvision_fault(f"{failure}: it", error) or usual from None


def loading(name: str, remedy: str) -> AbstractContextManager[None]:
    return explained(f"cannot load the model {name}", remedy)


def hub_remedy(place: str) -> str:
    if Path(place).is_dir():
        return "save or copy the whole model into that folder again"
    return f"check the name, then run: hf download {place}"


def locate(name: str, index: str, cache: Cache, extra: str) -> ModelSource:
    """A folder, or `owner/model[@revision]` on the hub, that holds the file `index`. Fetches no weights."""
    folder = Path(os.path.expanduser(name))
    if folder.is_dir() or folder.is_absolute() or name.startswith("."):
        if not (folder / index).is_file():
            raise OcrgenError(f"{folder} has no {index}; name a folder that `save_pretrained` wrote")
        names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        shown = [file for file in names if not any(part.startswith(".") for part in file.parts)]
        revision = digest([(file.as_posix(), cache.file_hash(folder / file)) for file in shown])
        licences = {folder.name: _licence(folder.joinpath)}
        return ModelSource(str(folder), None, folder / index, ModelIdentity(revision, licences))
    hub = need("huggingface_hub", f"the model {name}", extra)
    place, _, wanted = name.partition("@")
    with loading(name, hub_remedy(place)):
        path = Path(hub.hf_hub_download(place, index, revision=wanted or None))
        commit = path.parent.name

        def fetched(file: str) -> Path | None:
            with suppress(hub.errors.EntryNotFoundError):
                return Path(hub.hf_hub_download(place, file, revision=commit))
            return None

        licence = _licence(fetched)
    return ModelSource(place, commit, path, ModelIdentity(commit, {place: licence}))


def locate_file(name: str, extra: str) -> Path:
    """A file, or `owner/model/path/in/it` on the hub."""
    path = Path(os.path.expanduser(name))
    if path.is_file():
        return path
    if path.is_absolute() or name.startswith(".") or name.count("/") < 2:
        raise OcrgenError(f"no such model file: {name}; give its path, or OWNER/MODEL/FILE on the hub")
    owner, model, file = name.split("/", 2)
    hub = need("huggingface_hub", f"the model {name}", extra)
    with loading(name, hub_remedy(f"{owner}/{model} {file}")):
        return Path(hub.hf_hub_download(f"{owner}/{model}", file))


def _licence(file: Callable[[str], Path | None]) -> str:
    """What the model's card declares, or else the title of its licence file, as with sd-turbo."""

    def read(name: str) -> str:
        path = file(name)
        return path.read_text("utf-8-sig", "replace") if path and path.is_file() else ""

    declared = [name.strip() for name in _LICENCE.findall(read("README.md"))]
    if declared and declared[-1] != "other":
        return declared[-1]
    lines = (line.strip("#*= \t") for name in _LICENCE_FILES for line in read(name).splitlines())
    return next(filter(None, lines), declared[-1] if declared else UNSTATED)[:100]
