"""F1 and 1-NED of the entities and pairs among extracted fields."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from ocrgen.core.unicode.cleaning import clean
from ocrgen.evaluate.measures.family import Counts, MeasureFamily, best_pairs, joined, retrieval, share
from ocrgen.evaluate.measures.replies import json_in

_DEEPEST = 32

Field = tuple[str, tuple[str, ...]]  # an entity's label and its one text, or no label and a pair's two


def _family(name: str) -> MeasureFamily:
    likeness, places = columns = f"{name}_likeness", f"{name}_places"
    return joined(retrieval(name), MeasureFamily(columns, {f"{name}_one_minus_ned": share(likeness, places)}))


FIELDS = joined(_family("entity"), _family("pair"))


def field_counts(given: str, wanted: str, illegible: Collection[str] = ()) -> Counts:
    """A right reading of an `illegible` text counts for nothing."""
    answer, reference = (json_in(reply, numbers_as_text=True) for reply in (given, wanted))
    read = _form if isinstance(reference, dict) and "entities" in reference else _nested
    (entities, pairs), (true_entities, true_pairs) = read(answer), read(reference)
    hidden = {"".join(text.split()) for text in illegible}
    return *_counts(entities, true_entities, hidden), *_counts(pairs, true_pairs, hidden)


def _counts(given: list[Field], wanted: list[Field], hidden: set[str]) -> Counts:
    found, true = Counter(given), Counter(wanted)
    right, lacking = (found & true).total(), list((true - found).elements())
    spare = [
        field
        for field in (found - true).elements()
        if not any(text.replace(" ", "") in hidden for text in field[1])
    ]
    near = _near_misses(spare, lacking) if spare and lacking else []
    places = len(wanted) + len(spare) - len(near)
    return right, right + len(spare), len(wanted), right + sum(near), places


def _near_misses(spare: list[Field], lacking: list[Field]) -> list[float]:
    """1-NED of each wrong field and the nearest lost one that has its label."""
    texts = (["\n".join(own) for _, own in fields] for fields in (spare, lacking))
    likeness = process.cdist(*texts, scorer=Levenshtein.normalized_similarity, dtype=np.float64)
    same_label = np.array([[label == other for other, _ in lacking] for label, _ in spare])
    return [likeness[pair] for pair in best_pairs(likeness, same_label).items()]


def _nested(value: Any) -> tuple[list[Field], list[Field]]:
    return list(_leaves(value, ())), []


def _leaves(node: Any, path: tuple[str, ...]) -> Iterator[Field]:
    """A label is a path without list positions, so that one lost row does not spoil those after it."""
    if isinstance(node, dict | list) and len(path) < _DEEPEST:
        for name, child in node.items() if isinstance(node, dict) else (("", item) for item in node):
            yield from _leaves(child, (*path, name))
    elif text := _text(node):
        yield ".".join(filter(None, path)), (text,)


def _form(value: Any) -> tuple[list[Field], list[Field]]:
    def listed(name: str, kind: type) -> list[Any]:
        items = value.get(name) if isinstance(value, dict) else None
        return [item for item in items if isinstance(item, kind)] if isinstance(items, list) else []

    entities = [entity for entity in listed("entities", dict) if _text(entity.get("text"))]
    texts = {_text(entity.get("id")): _text(entity["text"]) for entity in entities}
    links = ([texts.get(_text(end), "") for end in link] for link in listed("links", list) if len(link) == 2)
    labelled: list[Field] = [(_text(entity.get("label")), (_text(entity["text"]),)) for entity in entities]
    return labelled, [("", tuple(link)) for link in links]


def _text(value: Any) -> str:
    return clean(value) if isinstance(value, str) else ""
