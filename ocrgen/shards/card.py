"""The dataset card, whose header lets Hugging Face `datasets` open the folder as it is."""

import re
from typing import Any

import yaml

from ocrgen.core.errors import OcrgenError
from ocrgen.core.settings import parse_yaml
from ocrgen.shards import licences, schema
from ocrgen.shards.manifest import CARD, Manifest


def _header(manifest: Manifest) -> dict[str, Any]:
    files = [{"split": manifest.recipe["split"], "path": "shard-*.tar"}]
    return {
        "license": licences.output_licence(manifest.licences),
        "language": sorted({tag.split("-")[0] for tag in manifest.languages}),
        "task_categories": ["image-to-text"],
        "tags": ["ocr", "synthetic", "webdataset", "ocrgen"],
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"features": schema.features(manifest.recipe, manifest.version)},
    }


def declares(text: bytes, manifest: Manifest) -> bool:
    """Whether a card still names the shards and their fields. The rest is its owner's to edit."""
    wanted = _header(manifest)
    try:
        header = parse_yaml(text.split(b"\n---")[0], CARD)
        return all(header[key] == wanted[key] for key in ("configs", "dataset_info"))
    except (OcrgenError, KeyError, TypeError):
        return False


def is_lost(text: bytes, manifest: Manifest) -> bool:
    """Whether a card is missing or only a damaged remnant. Any other README may be its owner's writing."""
    if declares(text, manifest):
        return False
    whole = card(manifest)
    if whole.startswith(text) or not re.search(rb"[\w\x80-\xff]", text):
        return True
    return len(text) == len(whole) and (b"\0" in text or sum(map(int.__ne__, text, whole)) == 1)


def card(manifest: Manifest) -> bytes:
    """It gives no counts, so that it stays true, with its owner's edits, when the dataset is extended."""
    table = [
        ("Input", "Name", "Licence", "For this dataset"),
        ("---",) * 4,
        *licences.rows(manifest.licences),
    ]
    marker = manifest.recipe["labels"]["marker"]
    gaps = f", with `{marker}` where words are lost" if marker else ""
    lines = [
        "---",
        yaml.safe_dump(_header(manifest), sort_keys=False).rstrip(),
        "---",
        "# Synthetic OCR data",
        "",
        f"Made by ocrgen {manifest.version} with seed {manifest.seed}, in the WebDataset format.",
        f"Each sample has these members: {', '.join(f'`{member}`' for member in manifest.members)}.",
        f"`txt` holds only the words that are legible in the image{gaps}.",
        "`json` holds all that was drawn, with",
        "polygons, and the translation, whose `by` names its origin. The phrasebook is model-written.",
        "",
        "`manifest.json` gives the recipe, the counts, the checksums and the licence of each input.",
        "",
        "## Licence and credits",
        "",
        *(f"- {line}" for line in licences.summary(manifest.licences)),
        "",
        *(f"| {' | '.join(cell.replace('|', '/') for cell in row)} |" for row in table),
        "",
        "This summarises the licences that the inputs state. It is not legal advice.",
        "",
    ]
    return "\n".join(lines).encode()
