"""A contact sheet of a recipe's first samples."""

import itertools
from collections.abc import Callable
from pathlib import Path

from ocrgen.core.errors import OcrgenError
from ocrgen.core.outputs import Outputs
from ocrgen.core.overlay import contact_sheet
from ocrgen.pipeline.dataset import Dataset
from ocrgen.pipeline.prepare import prepare
from ocrgen.shards.packing import encoded

MAX_COUNT = 400
_FORMATS = {".png": "png", ".jpg": "jpg", ".jpeg": "jpg", ".webp": "webp"}


def write_preview(
    dataset: Dataset, out: Path, count: int | None, overlay: bool, log: Callable[[str], None]
) -> int:
    """Returns how many samples the sheet shows. Each twin stands beside its sample."""
    if out.suffix.lower() not in _FORMATS:
        raise OcrgenError(f"cannot tell the format of {out}; end its name with {', '.join(_FORMATS)}")
    if count is None:
        count = 96 if dataset.draws_crops else 12
    if not 1 <= count <= MAX_COUNT:
        raise OcrgenError(f"a sheet holds 1 to {MAX_COUNT} samples; for more, use `ocrgen generate`")
    outputs = Outputs("preview")
    outputs.check([out], [*dataset.recipe.backgrounds.folders, *dataset.recipe.photos.folders])
    prepare(dataset, max(count, dataset.resources.vocabulary.samples_for_quota), log)
    shown = [one for sample in itertools.islice(dataset, count) for one in (sample, sample.twin) if one]
    sheet = contact_sheet([one.image for one in shown], [one.to_dict() for one in shown] if overlay else ())
    outputs.write({out: encoded(sheet, _FORMATS[out.suffix.lower()])})
    return count
