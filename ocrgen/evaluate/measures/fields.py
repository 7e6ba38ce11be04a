"""Entity and pair F1 of extracted fields."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Any

from ocrgen.core.unicode.cleaning import clean
from ocrgen.evaluate.measures.family import Counts, joined, overlap, retrieval
from ocrgen.evaluate.measures.replies import json_in

FIELDS = joined(retrieval("entity"), retrieval("pair"))
_DEEPEST = 32

Pair = tuple[str, str]


def field_counts(given: str, wanted: str, illegible: Collection[str] = ()) -> Counts:
    """An entity is a label and its text; a pair is two linked texts. `illegible` texts count for neither."""
    reference = json_in(wanted, numbers_as_text=True)
    read = _form if isinstance(reference, dict) and "entities" in reference else _nested
    (entities, pairs), (true_entities, true_pairs) = (
        read(json_in(given, numbers_as_text=True)),
        read(reference),
    )
    hidden = {"".join(text.split()) for text in illegible}

    def counts(found: list[Pair], true: list[Pair], texts: Callable[[Pair], tuple[str, ...]]) -> Counts:
        right, total, sought = overlap(found, true)
        spare = (Counter(found) - Counter(true)).elements()
        excused = sum(any(text.replace(" ", "") in hidden for text in texts(one)) for one in spare)
        return right, total - excused, sought

    return *counts(entities, true_entities, lambda one: one[1:]), *counts(pairs, true_pairs, lambda one: one)


def _nested(value: Any) -> tuple[list[Pair], list[Pair]]:
    return list(_leaves(value, ())), []


def _leaves(node: Any, path: tuple[str, ...]) -> Iterator[Pair]:
    """A label is a path without list positions, so that one lost row does not spoil those after it."""
    if isinstance(node, dict | list) and len(path) < _DEEPEST:
        for name, child in node.items() if isinstance(node, dict) else (("", item) for item in node):
            yield from _leaves(child, (*path, name))
    elif text := _text(node):
        yield ".".join(filter(None, path)), text


def _form(value: Any) -> tuple[list[Pair], list[Pair]]:
    def listed(name: str, kind: type) -> list[Any]:
        items = value.get(name) if isinstance(value, dict) else None
        return [item for item in items if isinstance(item, kind)] if isinstance(items, list) else []

    entities = [entity for entity in listed("entities", dict) if _text(entity.get("text"))]
    texts = {_text(entity.get("id")): _text(entity["text"]) for entity in entities}
    links = ([texts.get(_text(end), "") for end in link] for link in listed("links", list) if len(link) == 2)
    labelled = [(_text(entity.get("label")), _text(entity["text"])) for entity in entities]
    return labelled, [(first, second) for first, second in links]


def _text(value: Any) -> str:
    return clean(value) if isinstance(value, str) else ""
