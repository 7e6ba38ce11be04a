"""The JSON Schemas of recipe and template files, as people write them."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from ocrgen.compose.finishes import FINISHES
from ocrgen.compose.registry import COMPOSERS
from ocrgen.compose.staging import STAGINGS, STOCKS
from ocrgen.compose.templates.fields import SAMPLES
from ocrgen.compose.templates.files import builtin_kinds
from ocrgen.compose.templates.schema import ANY_PICTURE, Template
from ocrgen.compose.templates.shapes import OUTLINES
from ocrgen.core.errors import unknown
from ocrgen.core.languages import BUILT_IN
from ocrgen.degrade.selection import DEGRADATIONS, PRESETS, settings_model
from ocrgen.materials import procedural
from ocrgen.materials.palettes import palettes
from ocrgen.materials.scenery import places
from ocrgen.recipe import Recipe, builtin_recipes
from ocrgen.recipe.loading import SHORTHANDS
from ocrgen.text.samplers import SAMPLERS

Schema = dict[str, Any]


class _Part(GenerateJsonSchema):
    """For a schema that stands inside another."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class _AsWritten(_Part):
    def function_before_schema(self, schema: Any) -> Schema:
        """A template's list may be written as its one item."""
        found = super().function_before_schema(schema)
        if found.get("type") != "array" or "items" not in found or "json_schema_input_schema" in schema:
            return found
        return {"anyOf": [found["items"], found]}

    def generate(self, schema: Any, mode: Any = "validation") -> Schema:
        return {"$schema": self.schema_dialect, **_without_min_length(super().generate(schema, mode))}


def _without_min_length(node: Any) -> Any:
    """Pydantic words a list's least length as a string's, which would refuse `before: ""`."""
    if isinstance(node, dict):
        return {key: _without_min_length(value) for key, value in node.items() if key != "minLength"}
    return [_without_min_length(item) for item in node] if isinstance(node, list) else node


def _field(schema: Schema, path: str) -> Schema:
    node = schema
    for key in path.split("."):
        node = schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
        node = node["properties"][key]
    return node


def _offer(node: Schema, names: Iterable[str], keyword: str = "examples") -> None:
    """Names for an editor to complete. As an `enum`, they are the only valid ones."""
    if node.get("type") == "string":
        node[keyword] = list(names)
    elif node.get("type") == "object":
        node["properties"] = dict.fromkeys(names, node["additionalProperties"])
    for inner in [node["items"]] if "items" in node else node.get("anyOf", ()):
        _offer(inner, names, keyword)


def recipe_schema() -> Schema:
    schema = Recipe.model_json_schema(schema_generator=_AsWritten)
    offers: dict[str, Iterable[str]] = {
        "kinds": list(COMPOSERS),
        "lang": BUILT_IN,
        "to": BUILT_IN,
        "degrade.presets": PRESETS,
        "lettering.palettes": palettes(),
        "degrade.only": DEGRADATIONS,
        "lettering.finishes": FINISHES,
    }
    for path, names in offers.items():
        _offer(_field(schema, path), names)
    _field(schema, "degrade.effects")["properties"] = {
        name: settings_model(found).model_json_schema(schema_generator=_Part)
        for name, found in DEGRADATIONS.items()
    }
    extends = {"type": "string", "examples": list(builtin_recipes())}
    extends["description"] = "A built-in recipe or a file, whose keys these override."
    keys: dict[str, Schema] = {"extends": extends, **schema["properties"]}
    for key, path in SHORTHANDS.items():
        short = _field(schema, path)
        # A mapping under a section's name is the section itself.
        forms = [
            form for form in short.get("anyOf", [short]) if form.get("type") != "object" or key not in keys
        ]
        about = f"A plain value is short for `{path}`. {short.get('description', '')}".strip()
        keys[key] = {"description": about, "anyOf": [*([keys[key]] if key in keys else []), *forms]}
    # A key with nothing after it is ignored.
    for key, node in keys.items():
        notes = {name: node[name] for name in ("description", "default") if name in node}
        rest = {name: value for name, value in node.items() if name not in notes}
        keys[key] = notes | {"anyOf": [*rest.get("anyOf", [rest]), {"type": "null"}]}
    return schema | {"title": "ocrgen recipe", "properties": keys}


def template_schema() -> Schema:
    schema = Template.model_json_schema(schema_generator=_AsWritten)
    keys, styled = schema["properties"], [schema["$defs"][name]["properties"] for name in ("Style", "Node")]
    _offer(keys["kind"], sorted(["document", *builtin_kinds()]))
    _offer(keys["content"]["anyOf"][0], sorted(SAMPLERS))
    _offer(keys["setting"], places(), "enum")
    _offer(schema["$defs"]["ContentField"]["properties"]["sample"], SAMPLES, "enum")
    _offer(keys["palette"], [*palettes(), "setting"])
    _offer(keys["stock"], STOCKS, "enum")
    _offer(keys["staging"], STAGINGS, "enum")
    _offer(keys["outline"], OUTLINES, "enum")
    for style in styled:
        _offer(style["finish"], FINISHES, "enum")
        _offer(style["picture"], [*procedural.VIEWS, ANY_PICTURE], "enum")
    return schema | {"title": "ocrgen template"}


SCHEMAS = {"recipe": recipe_schema, "template": template_schema}


def schema_text(name: str) -> str:
    if name not in SCHEMAS:
        raise unknown("schema", name, SCHEMAS)
    return json.dumps(SCHEMAS[name](), indent=1) + "\n"
