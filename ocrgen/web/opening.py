"""Telling a dataset from a recipe."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from ocrgen.core.errors import OcrgenError
from ocrgen.core.files import builtin
from ocrgen.web.browsing import Browser
from ocrgen.web.showing import SampleSource


def open_source(name: str, overrides: Mapping[str, Any], log: Callable[[str], None]) -> SampleSource:
    is_folder = os.path.isdir(os.path.expanduser(name))
    is_builtin = f"{name}.yaml" in os.listdir(builtin("recipes"))
    if "://" in name or (is_folder and not is_builtin):
        for option in (key for key, value in overrides.items() if (key, value) != ("seed", 0)):
            raise OcrgenError(f"--{option} changes a recipe, and {name} is a dataset; leave it out")
        return Browser(name)
    if is_folder:
        log(f"showing the built-in recipe '{name}'; for the folder, write ./{name}")
    # Imported here, so that a dataset opens without loading the drawing pipeline.
    from ocrgen.web.controls import Controls
    from ocrgen.web.live import LiveRecipe

    live = LiveRecipe(name, overrides)
    try:
        live.view(Controls())
    except OcrgenError as error:
        if is_builtin or not os.path.isfile(name):
            raise
        log(f"{error} (the page redraws once the file is mended)")
    return live
