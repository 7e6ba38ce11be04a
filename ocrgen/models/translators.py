"""What every translator provides, and the one that wraps the user's own class."""

import functools
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.files import sha256
from ocrgen.core.plugins import load_plugin
from ocrgen.models import hub
from ocrgen.models.decoding import DecodingSettings

_FORMS = ("phrasebook", "argos", "hf:MODEL", "module:Class")


class Translator(Protocol):
    def identify(self, source: str, target: str) -> hub.ModelIdentity:
        """The model behind a pair of languages. It loads no weights."""

    def check(self, source: str, target: str) -> None:
        """Refuse a pair that the model does not have."""

    def translate(self, texts: Sequence[str], source: str, target: str) -> Sequence[str | None]:
        """Each sentence's translation, unchecked; None where the model could not finish it."""


def open_translator(
    name: str, settings: DecodingSettings, cache: Cache, log: Callable[[str], None]
) -> Translator:
    """`argos`, `hf:MODEL`, `module:Class` or an entry point. Nothing is loaded yet."""
    if name == "argos":
        from ocrgen.models.argos import ArgosTranslator

        return ArgosTranslator(settings, cache, log)
    if name.startswith("hf:"):
        from ocrgen.models.seq2seq import HubTranslator

        return HubTranslator(name.removeprefix("hf:"), settings, cache, log)
    return PluginTranslator(name)


class PluginTranslator:
    """The user's class. Its source file, and its `revision` if it has one, key its cache entries."""

    def __init__(self, name: str) -> None:
        self._name = name

    def identify(self, source: str, target: str) -> hub.ModelIdentity:
        file = getattr(inspect.getmodule(self._class), "__file__", None)
        revision = f"{sha256(Path(file)) if file else ''}{getattr(self._class, 'revision', '')}"
        return hub.ModelIdentity(revision, {self._name: str(getattr(self._class, "licence", hub.UNSTATED))})

    def check(self, source: str, target: str) -> None:
        """A plug-in refuses a pair by raising from `translate`."""

    def translate(self, texts: Sequence[str], source: str, target: str) -> Sequence[str | None]:
        try:
            found = list(self._instance.translate(list(texts), source, target))
        except Exception as error:
            cause = f"{type(error).__name__}: {hub.first_line(error)}"
            raise OcrgenError(
                f"the translator {self._name} failed from {source} to {target} ({cause}); "
                "mend it and run again, which keeps what was translated"
            ) from None
        if len(found) != len(texts) or not all(text is None or isinstance(text, str) for text in found):
            raise OcrgenError(
                f"the translator {self._name} gave {len(found)} results for {len(texts)} texts; "
                "return a list with one string for each"
            )
        return [text or "" for text in found]

    @functools.cached_property
    def _class(self) -> Any:
        try:
            with hub.loading(self._name, "mend its module"):
                return load_plugin("translator", self._name, {})
        except OcrgenError:
            if ":" in self._name:
                raise
            remedy = f"write hf:{self._name}" if "/" in self._name else suggest(self._name, _FORMS)
            raise OcrgenError(f"unknown translator '{self._name}'; {remedy}") from None

    @functools.cached_property
    def _instance(self) -> Any:
        return self._class()
