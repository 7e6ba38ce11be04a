"""A sample's members and its record's fields. The dataset card and `verify` both follow from here.

A type is `str`, `int`, `float` or `bool`; `[type]` for a list; or a dict of field names to types.
`recipe` is the recipe as the manifest holds it, so that reading a dataset validates and imports nothing.
"""

from collections.abc import Mapping
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

from ocrgen.labels.record import Record

_DTYPES = {str: "string", int: "int64", float: "float64", bool: "bool", bytes: "image"}


def record_type(recipe: Mapping[str, Any], version: str = "") -> dict[str, Any]:
    """The fields of `Record` that this version writes, by default today's, and that the recipe asks for."""
    asked = {
        "words_lost": not version.startswith(("0.1.", "0.2.")),
        "layout": not version.startswith(("0.1.", "0.2.")),
        "clusters": recipe["labels"]["clusters"],
        "questions": recipe.get("tasks"),
        "surprise": recipe.get("counterfactual"),
    }

    def plain(hint: Any) -> Any:
        if is_typeddict(hint):
            return {
                name: plain(field) for name, field in get_type_hints(hint).items() if asked.get(name, True)
            }
        return [plain(*get_args(hint))] if get_origin(hint) is list else hint

    return dict(plain(Record))


def members(recipe: Mapping[str, Any]) -> list[str]:
    """The suffixes of a sample's files, in their order in a shard."""
    image = recipe["image"]["format"]
    masks = ["mask.png", f"clean.{image}"] if recipe["masks"] else []
    twin = [f"twin.{image}", "twin.json"] if recipe["twin"] else []
    return [image, "txt", "json", *masks, *twin]


def features(recipe: Mapping[str, Any], version: str) -> list[dict[str, Any]]:
    """Every member and field, as a Hugging Face dataset card declares them."""
    image = dict.fromkeys(members(recipe), bytes)
    texts = {name: record_type(recipe, version) for name in image if name.endswith("json")} | {"txt": str}
    return _feature({**image, **texts, "__key__": str, "__url__": str})["struct"]


def _feature(kind: Any) -> dict[str, Any]:
    if isinstance(kind, dict):
        return {"struct": [{"name": name, **_feature(field)} for name, field in kind.items()]}
    if isinstance(kind, list):
        inner = _feature(kind[0])
        return {"list": inner.get("struct") or inner.get("dtype") or inner}
    return {"dtype": _DTYPES[kind]}


def mismatch(value: Any, kind: Any) -> str:
    """Where and how a value departs from a type, such as `.lines.font is null, not str`; else empty."""
    wanted: Any = kind if type(kind) is type else type(kind)
    if (found := type(value)) is not wanted:
        return f" is {'null' if value is None else found.__name__}, not {wanted.__name__}"
    if wanted is list:
        for item in value:
            if type(item) is not kind[0] and (fault := mismatch(item, kind[0])):
                return fault
    elif wanted is dict:
        if value.keys() != kind.keys():
            name = min(value.keys() ^ kind.keys())
            return f".{name} is {'missing' if name in kind else 'not in the format'}"
        for name, field in kind.items():
            if type(value[name]) is not field and (fault := mismatch(value[name], field)):
                return f".{name}{fault}"
    return ""
