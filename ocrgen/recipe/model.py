"""A recipe: everything that decides what sample (seed, index) is. Each stage owns its section."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from ocrgen.compose.crops.settings import LetteringSettings
from ocrgen.compose.documents.settings import PageSettings
from ocrgen.compose.streets.settings import StreetSettings
from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.languages import language
from ocrgen.core.settings import AS_NAMES, Names, Paths, Settings, Share, Weights
from ocrgen.core.splits import Split
from ocrgen.degrade.selection import DegradeSettings
from ocrgen.insitu.settings import PhotoSettings
from ocrgen.labels.labeller import LabelSettings
from ocrgen.materials.backgrounds import BackgroundSettings
from ocrgen.render.camera import ImageSettings
from ocrgen.tasks.questions import TASKS
from ocrgen.text.settings import TextSettings
from ocrgen.text.translation.settings import TranslationSettings
from ocrgen.typeset.handwriting.hands import HandwritingSettings
from ocrgen.typeset.library import FontSettings


class Recipe(Settings):
    description: str = Field("", description="One line for `ocrgen recipes`.")
    kinds: Weights = Field(
        {}, description="Weights of the kinds of sample; by default, those of `templates`."
    )
    templates: Paths = Field(
        (), description="Your own templates. They replace the built-in ones of their kind."
    )
    lang: Weights = Field(
        {}, description="Weights of the images' languages; by default all 28, or your text's."
    )
    to: Weights = Field({}, description="Weights of the translations' languages.")
    mixed: Share = Field(0.25, description="The share of samples that may have a second language on them.")
    native_digits: Share = Field(
        0.3, description="The share with a language's own digits, where it has them."
    )
    negatives: Share = Field(0, description="The share with no text, on purpose.")
    twin: bool = Field(False, description="Add the same picture in the translation's language.")
    counterfactual: bool = Field(
        False,
        description="Add a twin that is the same picture with one surprise, in place of a translated one.",
    )
    tasks: Names = Field((), description=f"Questions to add: `all`, or any of {', '.join(TASKS)}.")
    native_questions: Share = Field(
        0, description="The share of questions asked in the picture's language, and not in English."
    )
    masks: bool = Field(False, description="Add the mask of visible ink, and the picture with no text.")
    split: Split = Field("train", description="Splits of one recipe and seed share no sample.")
    holdout: Annotated[tuple[Literal["fonts", "text"], ...], AS_NAMES] = Field(
        (), description="What else the splits must not share: font families, or lines of your text."
    )
    text: TextSettings = TextSettings()
    translation: TranslationSettings = TranslationSettings()
    fonts: FontSettings = FontSettings()
    backgrounds: BackgroundSettings = BackgroundSettings()
    photos: PhotoSettings = PhotoSettings()
    lettering: LetteringSettings = LetteringSettings()
    handwriting: HandwritingSettings = HandwritingSettings()
    streets: StreetSettings = StreetSettings()
    pages: PageSettings = PageSettings()
    degrade: DegradeSettings = DegradeSettings()
    image: ImageSettings = ImageSettings()
    labels: LabelSettings = LabelSettings()
    cache: Path | None = Field(
        None, description="Where slow work is kept; by default $OCRGEN_CACHE or the user's cache."
    )

    @field_validator("lang", "to")
    @classmethod
    def _canonical_tags(cls, weights: dict[str, float]) -> dict[str, float]:
        try:
            return {language(tag).tag: weight for tag, weight in weights.items() if weight}
        except OcrgenError as error:
            raise ValueError(str(error)) from None

    @field_validator("tasks")
    @classmethod
    def _known_tasks(cls, tasks: tuple[str, ...]) -> tuple[str, ...]:
        for task in tasks:
            if task not in ("all", *TASKS):
                raise ValueError(f"unknown task '{task}'; {suggest(task, TASKS)}")
        return tuple(task for task in TASKS if task in tasks or "all" in tasks)

    @model_validator(mode="after")
    def _counterfactual_is_a_twin(self) -> Self:
        if self.counterfactual:
            object.__setattr__(self, "twin", True)
        return self

    @property
    def translated_twin(self) -> bool:
        return self.twin and not self.counterfactual
