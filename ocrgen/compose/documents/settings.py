"""The recipe's `pages` section."""

from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from ocrgen.core.errors import suggest
from ocrgen.core.settings import Settings, Share, Weights, span

_MIXES: dict[str, dict[str, float]] = {
    "genres": {
        "paper": 21,
        "book": 9,
        "textbook": 10,
        "exam": 8,
        "newspaper": 7,
        "magazine": 6,
        "report": 11,
        "slide": 8,
        "letter": 20,
    },
    "captures": {"digital": 55, "scan": 32, "photo": 13},
}


class PageSettings(Settings):
    genres: Weights = Field(
        _MIXES["genres"], description=f"Weights of the sorts of page: {', '.join(_MIXES['genres'])}."
    )
    captures: Weights = Field(
        _MIXES["captures"],
        description="Weights of how a page became a picture: digital, scan, photo. Letters get more scans.",
    )
    dpi: Annotated[tuple[float, float], *span(50, 400)] = Field(
        (100, 200), description="Pixels to the inch. A page whose text would be too small to read gets more."
    )
    columns: Annotated[tuple[int, int], *span(1, 6)] = Field(
        (1, 6), description="The fewest and most columns, as far as they leave room for a line."
    )
    vertical: Share = Field(
        0.35, description="The share of Japanese and Chinese books, newspapers and magazines set in columns."
    )

    @field_validator(*_MIXES)
    @classmethod
    def _known_names(cls, weights: dict[str, float], info: ValidationInfo) -> dict[str, float]:
        known = _MIXES[str(info.field_name)]
        for name in weights.keys() - known.keys():
            raise ValueError(f"unknown name '{name}'; {suggest(name, known)}")
        if not any(weights.values()):
            raise ValueError(f"give a weight to one of {', '.join(known)}")
        return {name: weights[name] for name in known if name in weights}
