"""The part of the prepare step that generates backgrounds, and keeps text out of them."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.core.seeds import stream
from ocrgen.materials import prompts
from ocrgen.materials.backgrounds import DETECTOR, Backgrounds, is_screened, store_screened
from ocrgen.materials.pictures import load_picture, without_text
from ocrgen.models import pins
from ocrgen.models.diffusion import Diffuser
from ocrgen.models.hub import ModelIdentity
from ocrgen.models.rapid import RapidOcr

_SEEDS = 3  # tried for each picture of the pool
_CROPS = 2  # a crop shows the detector the rest larger, so it is searched again
_HUGE = 0.2  # of the picture's shorter side
_SQUAT = 2.5  # length to height
_SURE = 0.95


class Screened(NamedTuple):
    models: dict[str, ModelIdentity]
    dropped: dict[str, int]


def prepare_backgrounds(
    backgrounds: Backgrounds, cache: Cache, pictures: int, log: Callable[[str], None]
) -> Screened:
    """Check the user's pictures if the recipe asks, and generate the first `pictures` of the pool."""
    settings, own = backgrounds.settings, backgrounds.own
    if own and not settings.check:
        log("your backgrounds are taken to hold no text; to crop any away: --set backgrounds.check=true")
    if not (settings.diffusion.model or (own and settings.check)):
        return Screened({}, {})
    detector, diffuser = functools.cache(RapidOcr), Diffuser(settings.diffusion, cache)
    models = {}
    if settings.diffusion.model:
        name = ["diffusion", settings.diffusion.model]
        models[name[0]] = pins.pin(cache, name, lambda: diffuser.source.identity, log)
    models[DETECTOR[0]] = pins.pin(cache, DETECTOR, lambda: detector().identity, log)
    backgrounds.identities |= models
    dropped = {}
    if own and settings.check:
        dropped["yours"] = _screen_own(backgrounds, detector, log)
    if settings.diffusion.model:
        dropped["generated"] = _generate(backgrounds, diffuser, detector, pictures, log)
    for whose, number in dropped.items():
        if number:
            reason = "for the text in them" if whose == "yours" else "that were black or held text"
            log(f"dropped {number:,} of the backgrounds ({whose}) {reason}")
    return Screened(models, dropped)


def cleared(image: np.ndarray, detector: RapidOcr) -> np.ndarray | None:
    """The picture, or a part of it, in which the detector finds nothing."""
    part: np.ndarray | None = image
    for _ in range(_CROPS + 1):
        if part is None or not len(quads := _writing(part, detector)):
            return part
        part = without_text(part, quads)
    return None


def _writing(image: np.ndarray, detector: RapidOcr) -> np.ndarray:
    """DBNet takes a flower or a cup for one huge letter, so such a find counts only if it can be read."""
    quads = detector.detect(image).quads
    sides = np.linalg.norm(quads[:, 1:3] - quads[:, :2], axis=2)
    doubtful = (sides.min(1) > _HUGE * min(image.shape[:2])) & (sides.max(1) < _SQUAT * sides.min(1))
    readings = zip(*detector.recognise(image, quads[doubtful]), strict=True)
    found = ~doubtful
    found[doubtful] = [len(text) > 1 or score > _SURE for text, score in readings]
    return quads[found]


def _screen_own(
    backgrounds: Backgrounds, detector: Callable[[], RapidOcr], log: Callable[[str], None]
) -> int:
    paths = {backgrounds.screened_path(one): one.stored for one in backgrounds.own}
    missing = [path for path in paths if not is_screened(path)]
    for done, path in enumerate(missing):
        if done % 50 == 0:
            log(f"searching your backgrounds for text: {done:,} of {len(missing):,} done")
        store_screened(cleared(load_picture(paths[path]).image, detector()), path)
    dropped = sum(not path.exists() for path in paths)
    if dropped == len(paths):
        raise OcrgenError(f"all {dropped:,} of your backgrounds hold too much text; give other --backgrounds")
    return dropped


def _generate(
    backgrounds: Backgrounds,
    diffuser: Diffuser,
    detector: Callable[[], RapidOcr],
    pictures: int,
    log: Callable[[str], None],
) -> int:
    paths = [backgrounds.generated_path(number) for number in range(backgrounds.batch_of(pictures - 1).stop)]
    for batch in dict.fromkeys(
        backgrounds.batch_of(n) for n, path in enumerate(paths) if not is_screened(path)
    ):
        log(f"generating backgrounds: {batch.start:,} of {len(paths):,} done")
        search = detector()
        kept: dict[int, np.ndarray | None] = dict.fromkeys(batch)
        blacks = total = 0
        for attempt in range(_SEEDS):
            if wanted := [number for number, image in kept.items() if image is None]:
                seeds = [stream("diffusion", number, attempt).getrandbits(63) for number in wanted]
                made = diffuser.paint([prompts.prompt(n).text for n in wanted], seeds, prompts.UNWANTED)
                blacks, total = blacks + sum(not image.any() for image in made), total + len(made)
                for number, image in zip(wanted, made, strict=True):
                    kept[number] = cleared(image, search) if image.any() else None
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
