"""A sample's members and its record's fields. The dataset card and `verify` both follow from here.

A type is `str`, `int`, `float` or `bool`; `[type]` for a list; or a dict of field names to types.
`recipe` is the recipe as the manifest holds it, so that reading a dataset validates and imports nothing.
"""

from collections.abc import Mapping
from typing import Any

POLYGON = [[float]]
_DTYPES = {str: "string", int: "int64", float: "float64", bool: "bool", bytes: "image"}


def record_type(recipe: Mapping[str, Any]) -> dict[str, Any]:
    word = {"text": str, "legible": bool, "space_after": bool, "polygon": POLYGON}
    if recipe["labels"]["clusters"]:
        word["clusters"] = [{"text": str, "polygon": POLYGON}]
    block = {"role": str, "field": str, "text": str, "legible": bool, "translation": str, "polygon": POLYGON}
    line = {"block": int, "lang": str, "direction": str, "font": str, "text": str, "legible": bool}
    record = {
        "index": int,
        "kind": str,
        "lang": str,
        "width": int,
        "height": int,
        "text": str,
        "translation": {"lang": str, "text": str, "complete": bool, "by": str},
        "blocks": [block],
        "lines": [{**line, "polygon": POLYGON, "words": [word]}],
        "structure": str,
        "degradations": [{"name": str, "strength": float}],
    }
    if recipe.get("tasks"):
        record["questions"] = [{"task": str, "question": str, "answer": str, "reasoning": str}]
    if recipe.get("counterfactual"):
        record["surprise"] = {"kind": str, "printed": str, "expected": str}
    return record


def members(recipe: Mapping[str, Any]) -> list[str]:
    """The suffixes of a sample's files, in their order in a shard."""
    image = recipe["image"]["format"]
    masks = ["mask.png", f"clean.{image}"] if recipe["masks"] else []
    twin = [f"twin.{image}", "twin.json"] if recipe["twin"] else []
    return [image, "txt", "json", *masks, *twin]


def features(recipe: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Every member and field, as a Hugging Face dataset card declares them."""
    image = dict.fromkeys(members(recipe), bytes)
    texts = {name: record_type(recipe) for name in image if name.endswith("json")} | {"txt": str}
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
