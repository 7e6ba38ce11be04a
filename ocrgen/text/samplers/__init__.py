"""Content samplers by name, gathered from the `SAMPLERS` of every module in this package.

A sampler's docstring lists the fields that templates bind to. A field that is sometimes absent is None.
"""

import importlib
import pkgutil
from collections.abc import Callable
from typing import TypeAlias

from ocrgen.text.content import Content
from ocrgen.text.writer import Writer

Sampler: TypeAlias = Callable[[Writer], Content]

SAMPLERS: dict[str, Sampler] = {
    name: sampler
    for module in pkgutil.iter_modules(__path__)
    for name, sampler in getattr(importlib.import_module(f"{__name__}.{module.name}"), "SAMPLERS", {}).items()
}
