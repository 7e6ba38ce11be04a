"""Settings for the translation of the user's text."""

from pydantic import Field, field_validator

from ocrgen.core.settings import ModelName, Paths
from ocrgen.core.unicode.locales import canonical_tag
from ocrgen.models.decoding import DecodingSettings


class TranslationSettings(DecodingSettings):
    translator: ModelName = Field(
        "phrasebook", min_length=1, description="`phrasebook`, `argos`, `hf:MODEL` or `module:Class`."
    )
    glossary: Paths = Field((), description="Tables of whole texts whose translations go before any other.")
    source: str = Field("", description="The language of your text, when it is drawn in other languages.")
    pool: int = Field(
        20_000, ge=64, le=10**8, description="The most passages of your text that a translator is given."
    )

    @property
    def uses_model(self) -> bool:
        return self.translator != "phrasebook"

    @field_validator("source")
    @classmethod
    def _canonical(cls, tag: str) -> str:
        if tag and not canonical_tag(tag):
            raise ValueError(f"unknown language '{tag}'; give a BCP 47 tag, such as en")
        return tag and canonical_tag(tag)
