"""A profile: how often each kind of error occurs, and to which characters."""

import functools
import json
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.core.outputs import Outputs
from ocrgen.core.settings import Settings, Share, read_yaml, validate

PROFILES = Outputs("profile-errors")
_SHIPPED = Path(__file__).with_name("profiles")
# Lines cannot show how often columns are misread, so this rate is a choice and not a measurement.
SHIPPED_COLUMN_RATE = 0.1


def _spelt(kind: object) -> str:
    return str(kind).strip().lower().replace("-", "_")


class Rates(Settings):
    insertion: Share = 0  # for each cluster that is not a space
    deletion: Share = 0  # likewise
    substitution: Share = 0  # likewise
    transposition: Share = 0  # for each two neighbours within a word
    over_segmentation: Share = 0  # likewise
    under_segmentation: Share = 0  # for each space
    column: Share = 0  # for each text of three lines or more

    @model_validator(mode="before")
    @classmethod
    def _any_spelling(cls, data: Any) -> Any:
        return {_spelt(kind): rate for kind, rate in data.items()} if isinstance(data, dict) else data


KINDS = tuple(Rates.model_fields)
_GROUPS = {kind: (kind,) for kind in KINDS} | {"segmentation": ("over_segmentation", "under_segmentation")}


def _unspaced(text: str) -> str:
    if text.split() != [text]:
        raise ValueError("it is empty or holds a space; spaces belong to the segmentation rates")
    return unicodedata.normalize("NFC", text)


_Letters = Annotated[str, AfterValidator(_unspaced)]
_Weights = dict[_Letters, Annotated[float, Field(gt=0, le=1e12)]]


class Profile(Settings):
    model_config = Settings.model_config | {"coerce_numbers_to_str": True}  # YAML's `O: {0: 1}`

    source: dict[str, Any] = Field({}, description="How it was made.")
    rates: Rates
    confusions: dict[_Letters, Annotated[_Weights, Field(min_length=1)]] = Field(
        {}, description="For one or two clusters, how readily they are read as each other text."
    )
    insertions: _Weights = Field({}, description="Weights of what is inserted.")
    deletions: _Weights = Field({}, description="How readily each cluster is lost.")

    def with_rates(self, rates: dict[str, float]) -> "Profile":
        return self.model_copy(update={"rates": self.rates.model_copy(update=rates)})

    def save(self, path: Path) -> None:
        """As JSON with a line for each entry of a table."""

        def text(value: object) -> str:
            return json.dumps(value, ensure_ascii=False)

        tables = (
            f"{text(name)}: {{\n" + ",\n".join(f"  {text(k)}: {text(v)}" for k, v in table.items()) + "\n}"
            for name, table in self.model_dump().items()
        )
        with PROFILES.writing(path) as draft:
            draft.write_text("{\n" + ",\n".join(tables) + "\n}\n", "utf-8")


def kinds_named(names: Iterable[str]) -> tuple[str, ...]:
    """Each name may be a list with commas. `segmentation` stands for both of its kinds."""
    spelt = [_spelt(part) for name in names for part in name.split(",") if part.strip()]
    for name in spelt:
        if name not in _GROUPS:
            raise unknown("kind of error", name, _GROUPS)
    return tuple(kind for kind in KINDS if any(kind in _GROUPS[name] for name in spelt))


def parse_rates(settings: Iterable[str]) -> dict[str, float]:
    """From `KIND=RATE`, where `all` stands for every kind. A later setting wins."""
    given: dict[str, str] = {}
    for setting in settings:
        name, equals, rate = setting.partition("=")
        if not equals or not name.strip():
            raise OcrgenError(f"--rate {setting} is not KIND=RATE; write it as deletion=0.02")
        given |= dict.fromkeys(KINDS if _spelt(name) == "all" else kinds_named([name]), rate)
    return validate(Rates, given, "--rate must lie between 0 and 1").model_dump(exclude_unset=True)


def shipped_names() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.json"))


@functools.cache
def shipped(name: str) -> Profile:
    return read_profile(_SHIPPED / f"{name}.json").with_rates({"column": SHIPPED_COLUMN_RATE})


def read_profile(path: Path) -> Profile:
    data = read_yaml(path)
    if not isinstance(data, dict) or "rates" not in data:
        raise OcrgenError(f'{path} has no "rates"; write them as {{"rates": {{"deletion": 0.02}}}}')
    return validate(Profile, data, path)
