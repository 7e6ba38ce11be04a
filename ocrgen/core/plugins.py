"""Loading the user's content samplers, degradations and translators."""

import importlib.metadata
import pkgutil
from collections.abc import Mapping
from typing import Any

from ocrgen.core.errors import OcrgenError, unknown


def load_plugin(what: str, name: str, builtins: Mapping[str, Any]) -> Any:
    """A built-in, `module:Class`, or an entry point in the group `ocrgen.{what}s`."""
    if name in builtins:
        return builtins[name]
    if ":" not in name:
        points = importlib.metadata.entry_points(group=f"ocrgen.{what}s")
        if name not in points.names:
            raise unknown(what, name, [*builtins, *points.names])
        name = points[name].value
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        absent = isinstance(error, ModuleNotFoundError) and name.startswith(error.name or "")
        remedy = "put its module on PYTHONPATH" if absent else "check its name and its own imports"
        raise OcrgenError(f"cannot load the {what} {name}: {error}; {remedy}") from None
    if not callable(found):
        raise OcrgenError(f"the {what} {name} is not a class; name one as module:Class")
    return found
