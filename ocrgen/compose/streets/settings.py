"""The `streets` section of a recipe."""

from typing import Annotated, Literal, get_args

from pydantic import Field, field_validator

from ocrgen.core.errors import suggest
from ocrgen.core.settings import Range, Settings, Share, Weights, span

PlaceName = Literal["shops", "mall", "station", "aisle", "roadside"]


class StreetSettings(Settings):
    places: Weights = Field(
        {"shops": 7, "mall": 7, "station": 2, "aisle": 2, "roadside": 2},
        min_length=1,
        description="Weights of shops, mall, station, aisle and roadside.",
    )
    signs: Annotated[Range, *span(1, 60)] = Field(
        (7, 14), description="The most signs that are lettered in one picture. Each has one text or several."
    )
    megapixels: Annotated[Range, *span(0.1, 16)] = Field((1, 1.4), description="The picture's area.")
    portrait: Share = Field(0.12, description="The share of pictures that are taller than wide.")
    degrees: Annotated[Range, *span(10, 110)] = Field(
        (32, 62), description="The field of view, side to side."
    )
    roll_degrees: float = Field(4, ge=0, le=30, description="The deviation of the camera from level.")
    close_ups: Share = Field(0.75, description="The share that zooms in on one sign and its neighbours.")
    night: Share = Field(0.15, description="The share in which only lamps, windows and signs are bright.")
    blur_pixels: Annotated[Range, *span(0, 8)] = Field(
        (0, 2), description="The deviation of the blur on the farthest things."
    )

    @field_validator("places")
    @classmethod
    def _known_places(cls, places: dict[str, float]) -> dict[str, float]:
        for name in places.keys() - get_args(PlaceName):
            raise ValueError(f"unknown place '{name}'; {suggest(name, get_args(PlaceName))}")
        return places
