"""The base of every stage's settings, and the reading of YAML files into them."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic.functional_validators import AfterValidator

from ocrgen.core.errors import OcrgenError, suggest
from ocrgen.core.privacy import public_name

MAX_YAML_BYTES = 1_000_000
MAX_YAML_DEPTH = 60
MAX_YAML_VALUES = 200_000
_CHARACTERS_A_VALUE = 50  # a longer string counts as several values
_PLAINER = {
    **dict.fromkeys(("model_type", "dict_type"), "expected keys with values; write each as `key: value`"),
    "tuple_type": "expected a list; write it as [a, b]",
    "path_type": "expected a path; put it in quotes",
    "missing": "a range has two ends; write [low, high]",
}
_REMEDIES = {  # by what libyaml says
    "unacceptable character": "save it as UTF-8 text",
    "unknown escape character": "put a value that has a backslash in single quotes",
    "cannot start any token": "indent with spaces, not tabs, and quote a value that starts with a symbol",
}

Model = TypeVar("Model", bound=BaseModel)


class Settings(BaseModel):
    """Frozen settings that answer a misspelt key with the nearest valid one."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        if isinstance(data, dict) and cls.model_config["extra"] == "forbid":
            for key in data:
                if key not in cls.model_fields:
                    raise ValueError(f"unknown key '{key}'; {suggest(str(key), cls.model_fields)}")
        return data

    @classmethod
    def path_keys(cls) -> set[str]:
        return {key for key, field in cls.model_fields.items() if Path in get_args(field.annotation)}

    @classmethod
    def located(cls, key: str, value: str, folder: Path) -> str | None:
        """What a string under `key` stands for, in a recipe in `folder`, if that is no path; else None."""
        return None

    def without_paths(self) -> dict[str, Any]:
        """The settings as JSON, less where their files lie, which changes no sample."""
        data = self.model_dump(mode="json", exclude=self.path_keys())
        for key, field in type(self).model_fields.items():
            if public_name in field.metadata:
                data[key] = public_name(data[key])
        return data | {key: value.without_paths() for key, value in self if isinstance(value, Settings)}


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _as_names(value: Any) -> Any:
    return [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value


def as_weights(value: Any) -> Any:
    """Names, each with an optional `:weight`, as a dict of weights. Other values pass unchanged."""
    value = _as_names(value)
    if isinstance(value, list | tuple):
        pairs = (str(item).partition(":") for item in value)
        return {name.strip(): weight or 1 for name, _, weight in pairs}
    return value


def _some_weight(weights: dict[str, float]) -> dict[str, float]:
    if weights and not any(weights.values()):
        raise ValueError("every weight is 0; raise one")
    return weights


def _as_span(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else (value, value)


def _ordered(span: tuple[float, float]) -> tuple[float, float]:
    if span[0] > span[1]:
        raise ValueError(f"a range runs from low to high; write [{span[1]:g}, {span[0]:g}]")
    return span


def span(low: float, high: float, *, ordered: bool = True) -> tuple[Any, ...]:
    """Annotations for a number, or a range `[a, b]`, that lies between `low` and `high`."""

    def within(value: tuple[float, float]) -> tuple[float, float]:
        if min(value) < low or max(value) > high:
            raise ValueError(f"must lie between {low:g} and {high:g}")
        return _ordered(value) if ordered else value

    widened = BeforeValidator(_as_span, json_schema_input_type=float | tuple[float, float])
    return widened, AfterValidator(within)


Range = tuple[float, float]
Share = Annotated[float, Field(ge=0, le=1)]
ShareSpan = Annotated[tuple[float, float], *span(0, 1)]
AS_NAMES = BeforeValidator(_as_names, json_schema_input_type=str | list[str])
Names = Annotated[tuple[str, ...], AS_NAMES]
# A recipe file's relative paths start at its folder, and no path counts towards the fingerprint.
Paths = Annotated[tuple[Path, ...], BeforeValidator(_as_list, json_schema_input_type=str | list[str])]
# A model on the hub or on a disk. A manifest gives a local one by the end of its path.
ModelName = Annotated[str, public_name]
# `ja:3,ar:1`, a list of names, or a mapping from name to weight.
Weights = Annotated[
    dict[str, Annotated[float, Field(ge=0, le=1e12)]],
    BeforeValidator(as_weights, json_schema_input_type=str | list[str] | dict[str, float]),
    AfterValidator(_some_weight),
]


def validate(model: type[Model], data: Any, source: object) -> Model:
    """`data` as a `model`, or a one-line error that names the source and the key."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(str(part) for part in fault["loc"])
        message = _PLAINER.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "missing" and isinstance(fault["input"], dict):
            about = model.model_fields[key].description if key in model.model_fields else ""
            message = f"this key is missing; add it{f' ({about[0].lower()}{about[1:-1]})' if about else ''}"
        raise OcrgenError(f"{source}: {key + ': ' if key else ''}{message}") from None


def read_yaml(path: Path) -> Any:
    """The data of a YAML file. Raises OcrgenError if it is unreadable, invalid or past the limits."""
    try:
        with path.open("rb") as file:
            return parse_yaml(file.read(MAX_YAML_BYTES + 1), path)
    except OSError as error:
        raise OcrgenError(
            f"cannot read {path}: {error.strerror}; check the path and its permissions"
        ) from None


class _Loader(yaml.CSafeLoader):
    """As in YAML 1.2, only true and false are truth values: `no` is Norwegian."""

    yaml_implicit_resolvers = {
        first: resolvers
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
        if first not in [*"yYoO"]
    } | {first: [("tag:yaml.org,2002:null", re.compile("^(?:null|Null|NULL)$"))] for first in "nN"}


def parse_yaml(text: bytes | str, source: object) -> Any:
    """The data of YAML `text`. Raises OcrgenError, naming `source`, if it is invalid or past the limits."""
    if len(text) > MAX_YAML_BYTES:
        raise OcrgenError(f"{source} is larger than the limit of {MAX_YAML_BYTES:,} bytes; shorten it")
    try:
        _check_events(yaml.parse(text, yaml.CSafeLoader), source)
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError) as error:
        problem = " ".join(str(error).replace('in "<byte string>",', "at").split())
        remedy = next((remedy for sign, remedy in _REMEDIES.items() if sign in problem), "correct that")
        raise OcrgenError(f"{source} is not valid YAML: {problem}; {remedy}") from None
    except (LookupError, AttributeError, TypeError):  # how PyYAML fails on `!!bool x` and the like
        raise OcrgenError(
            f"{source} is not valid YAML: a value does not suit its !! tag; remove the tag"
        ) from None


def _check_events(events: Iterator[yaml.Event], source: object) -> None:
    """Measure what the document grows to once aliases are expanded, without building it."""
    open_anchors: list[tuple[str | None, int]] = []
    anchored: dict[str | None, int] = {}
    values = 0
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            open_anchors.append((event.anchor, values))
            anchored[event.anchor] = MAX_YAML_VALUES  # an alias inside its own anchor never ends
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_anchors.pop()
            anchored[anchor] = values - start
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = 1 + len(event.value) // _CHARACTERS_A_VALUE
        values += (
            anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent | yaml.ScalarEvent) else 1
        )
        if len(open_anchors) > MAX_YAML_DEPTH or values > MAX_YAML_VALUES:
            limits = f"{MAX_YAML_DEPTH} levels or {MAX_YAML_VALUES:,} values"
            raise OcrgenError(f"{source} grows past the limit of {limits}; simplify it")
