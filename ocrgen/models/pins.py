"""Which revision of a model filled the cache, so that a worker finds the entries without the model."""

import json
from collections.abc import Callable, Sequence

from ocrgen.core.cache import Cache, atomic
from ocrgen.core.errors import OcrgenError
from ocrgen.models.hub import ModelIdentity


def unprepared(what: str, cache: Cache) -> OcrgenError:
    return OcrgenError(
        f"the cache in {cache.root} lacks {what}; "
        "run `ocrgen prepare` with the same recipe, options, seed and --cache, and a --count that is enough"
    )


def pinned(cache: Cache, name: Sequence[object]) -> ModelIdentity | None:
    try:
        return ModelIdentity(*json.loads(cache.path("pins", name, ".json").read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def pin(
    cache: Cache,
    name: Sequence[object],
    identify: Callable[[], ModelIdentity],
    log: Callable[[str], None],
    check: Callable[[], object] = lambda: None,
) -> ModelIdentity:
    """Record a model's present revision, after a `check` if it is new.

    A machine that lacks the model goes on with the revision that another machine pinned. It fails later,
    and still before drawing, if that machine left any work undone.
    """
    known = pinned(cache, name)
    try:
        present = identify()
    except OcrgenError as error:
        if known is None:
            raise
        log(f"using only what the cache holds from {', '.join(known.licences)}, because {error}")
        return known
    if present != known:
        check()
        with atomic(cache.path("pins", name, ".json")) as partial:
            partial.write_text(json.dumps(present), "ascii")
    return present
