"""The part of the prepare step that generates backgrounds, keeps text out of them and finds their walls."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.materials import prompts
from ocrgen.materials.backgrounds import Background, Backgrounds, is_screened, store_screened
from ocrgen.models import people, pins
from ocrgen.models.diffusion import Diffuser
from ocrgen.models.hub import ModelIdentity

_SEEDS = 3  # tried for each picture of the pool
_NAMED = 5  # dropped pictures whose names are given


class Screened(NamedTuple):
    models: dict[str, ModelIdentity]
    dropped: dict[str, int]


def prepare_backgrounds(
    backgrounds: Backgrounds, cache: Cache, pictures: int, for_signs: bool, log: Callable[[str], None]
) -> Screened:
    """Ready the user's pictures and the pool's first `pictures`, and survey them if they are `for_signs`."""
    models, counts = _screen(backgrounds, cache, pictures, log)
    if not (backgrounds and for_signs):
        return Screened(models, counts)
    backgrounds.pin_segmenter(log)
    usable = backgrounds.usable(pictures)
    missing = [one for one in usable if not backgrounds.is_surveyed(one)]
    for done, one in enumerate(missing):
        if done % 50 == 0:
            log(f"searching the backgrounds for walls: {done:,} of {len(missing):,} done")
        backgrounds.survey(one)
    bare = [one for one in usable if not backgrounds.survey(one).walls]
    crowded = [one for one in bare if not backgrounds.survey(one).clear]
    if views := [one for one in bare if backgrounds.survey(one).clear]:
        counts["without_walls"] = len(views)
        log(f"{len(views):,} of the backgrounds show no wall, so signs stand before them{_names(views)}")
    if crowded:
        counts["crowded"] = len(crowded)
        log(f"{len(crowded):,} backgrounds are full of people or animals, so get no signs{_names(crowded)}")
    if any(map(backgrounds.seeks_people, usable)):
        models["DETR"] = people.IDENTITY
    return Screened(models | backgrounds.identities, counts)


def _names(pictures: Sequence[Background]) -> str:
    names = [one.file.name for one in pictures if one.sha256]
    return ": " * bool(names) + ", ".join(names[:_NAMED]) + ", …" * (len(names) > _NAMED)


def _screen(backgrounds: Backgrounds, cache: Cache, pictures: int, log: Callable[[str], None]) -> Screened:
    """Check the user's pictures unless they are declared clean, and generate the pool's first `pictures`."""
    settings, dropped = backgrounds.settings, {}
    checks_own = bool(backgrounds.own) and settings.check
    if not (settings.diffusion.model or checks_own):
        return Screened({}, {})
    diffuser = Diffuser(settings.diffusion, cache)
    if settings.diffusion.model:
        name = ["diffusion", settings.diffusion.model]
        backgrounds.identities[name[0]] = pins.pin(cache, name, lambda: diffuser.source.identity, log)
    backgrounds.pin_detector(log)
    if checks_own:
        written = backgrounds.screen_own(log)
        dropped["yours"] = len(written)
        if written:
            log(f"dropped {len(written):,} of your backgrounds for the text in them{_names(written)}")
    if settings.diffusion.model:
        dropped["generated"] = number = _generate(backgrounds, diffuser, pictures, log)
        if number:
            log(f"dropped {number:,} of the generated backgrounds, which were black or held text")
    return Screened(dict(backgrounds.identities), dropped)


def _generate(backgrounds: Backgrounds, diffuser: Diffuser, pictures: int, log: Callable[[str], None]) -> int:
    paths = [backgrounds.generated_path(number) for number in range(backgrounds.batch_of(pictures - 1).stop)]
    for batch in dict.fromkeys(
        backgrounds.batch_of(n) for n, path in enumerate(paths) if not is_screened(path)
    ):
        log(f"generating backgrounds: {batch.start:,} of {len(paths):,} done")
        screener = backgrounds.screener
        kept: dict[int, np.ndarray | None] = dict.fromkeys(batch)
        blacks = total = 0
        for attempt in range(_SEEDS):
            if wanted := [number for number, image in kept.items() if image is None]:
                seeds = [stream("diffusion", number, attempt).getrandbits(63) for number in wanted]
                made = diffuser.paint([prompts.prompt(n).text for n in wanted], seeds, prompts.UNWANTED)
                blacks, total = blacks + sum(not image.any() for image in made), total + len(made)
                for number, image in zip(wanted, made, strict=True):
                    kept[number] = screener.cleared(image) if image.any() else None
        if blacks:
            note = (
                f"{blacks} of {total} pictures came out black, from the model's safety checker or an overflow"
            )
            if blacks == total and not batch.start:  # nothing is stored, so another device may try again
                raise OcrgenError(
                    f"{note}; name another model, or raise backgrounds.diffusion.steps or .size"
                )
            log(note)
        for number, found in kept.items():
            store_screened(found, paths[number])
    if not any(path.exists() for path in paths[: backgrounds.reach(0)]):
        raise OcrgenError(
            f"every picture from {backgrounds.settings.diffusion.model} was blank or full of writing; "
            "name another model, or raise backgrounds.diffusion.steps"
        )
    return sum(not path.exists() for path in paths)
