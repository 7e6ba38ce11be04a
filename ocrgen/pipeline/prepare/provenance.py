"""What went into a dataset."""

from typing import Any, NamedTuple

from ocrgen.compose.crops.composer import CropComposer
from ocrgen.compose.templates.files import own_templates
from ocrgen.core.cache import digest
from ocrgen.core.files import builtin
from ocrgen.core.language_data import file_hashes
from ocrgen.pipeline.dataset import Dataset
from ocrgen.text.phrasebook import book_of
from ocrgen.text.vocabulary import wordlists


class Provenance(NamedTuple):
    """What a dataset was made from."""

    hashes: dict[str, str]  # of each input's content, and each model's revision
    licences: dict[str, dict[str, str]]  # by sort of input, then by name
    passed_over: dict[str, Any]  # skipped files, undrawable characters, failed translations, dropped pictures


def input_hashes(dataset: Dataset) -> dict[str, str]:
    """A digest of each input's content, under the name by which a change to it is reported."""
    resources = dataset.resources
    faces = [
        (face.sha256, face.index, sorted(face.tags))
        for family in resources.fonts.families
        for face in family.faces
    ]
    templates = [
        [path.read_text("utf-8") for path in sorted(builtin("templates").rglob("*.yaml"))],
        [file.template.model_dump(mode="json") for file in own_templates(dataset.recipe.templates)],
    ]
    read = [one for inputs in dataset.template_inputs for one in inputs.hashes()]
    photos = {"photos": dataset.photos.collection.digest()} if dataset.photos else {}
    crops = (one for one in dataset.composers.values() if isinstance(one, CropComposer))
    grounds = next(({"grounds": one.grounds.digest()} for one in crops if one.grounds), {})
    return (photos | grounds) | {
        "fonts": digest(faces),
        "text": digest(resources.corpus.hashes if resources.corpus else []),
        "backgrounds": digest([(one.sha256, one.folders) for one in resources.scenery.backgrounds.own]),
        "glossary": resources.translations.glossary.digest(),
        "templates": digest(templates),
        **({"templates' pictures and tables": digest(read)} if read else {}),
        "phrasebook": digest(file_hashes()),
    }


def input_licences(dataset: Dataset) -> dict[str, dict[str, str]]:
    """The licence of each font, text and photo, by sort of input and then by name."""
    resources = dataset.resources
    text = dict(resources.corpus.contents.licences) if resources.corpus else {}
    text |= {
        "ocrgen's phrasebook (model-written)": "MIT",
        "Faker's names": "MIT",
        "Unicode CLDR": "Unicode-3.0",
    }
    for lang in dataset.mix.langs if dataset.composes_prose else ():
        text |= {"wordfreq": "CC-BY-SA-4.0"} if book_of(lang) else wordlists.licences(lang)
    for lang in dataset.mix.langs if dataset.has_crops else ():
        text |= resources.vocabulary.licences(lang)
    fonts = {family.name: family.licence for family in resources.fonts.families}
    fonts |= {"STIX Two Math": "OFL-1.1"} if "formula" in dataset.mix.kinds else {}
    own = {
        "photos": dataset.photos,
        "backgrounds": resources.scenery.backgrounds.own,
        "grounds": dataset.recipe.lettering.grounds,
        "glossary": dataset.recipe.translation.glossary,
        "templates": dataset.recipe.templates,
    }
    return {"fonts": fonts, "text": text} | {sort: {f"your {sort}": "your own"} for sort in own if own[sort]}
