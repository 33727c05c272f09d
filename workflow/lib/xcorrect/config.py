"""The workflow's config: checked against `workflow/schemas/`, which also holds the defaults."""

import copy
import difflib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import jsonschema
import yaml

from xcorrect.errors import InputError
from xcorrect.paths import SCHEMAS


def load_schema(name: str) -> dict[str, Any]:
    """The schema `<name>.schema.yaml`, with the sections that it keeps in other files put in place."""
    schema: dict[str, Any] = yaml.safe_load((SCHEMAS / f"{name}.schema.yaml").read_text(encoding="utf-8"))
    for key, section in schema.get("properties", {}).items():
        if section.get("$ref", "").endswith(".schema.yaml"):
            schema["properties"][key] = load_schema(section["$ref"].removesuffix(".schema.yaml"))
    return schema


def resolve(config: Mapping[str, Any]) -> dict[str, Any]:
    """The config with every default filled in. Unknown keys and wrong values are refused by name."""
    schema = load_schema("config")
    resolved = _with_defaults(copy.deepcopy(dict(config)), schema)
    error = jsonschema.exceptions.best_match(jsonschema.Draft202012Validator(schema).iter_errors(resolved))
    if error is not None:
        raise InputError(_describe(error))
    resolved["mirror"] = resolved["mirror"] or os.environ.get("XCORRECT_MIRROR") or None
    return resolved


def _with_defaults(value: Any, schema: Mapping[str, Any]) -> Any:
    if isinstance(value, list) and isinstance(schema.get("items"), dict):
        return [_with_defaults(item, schema["items"]) for item in value]
    if isinstance(value, str) and "string" not in schema.get("type", "string"):
        # Snakemake's `--config` leaves nested numbers and booleans as text.
        with suppress(ValueError):
            return json.loads(value.lower())
    if not isinstance(value, dict):
        return value
    for key, part in schema.get("properties", {}).items():
        is_section = part.get("type") == "object" and "properties" in part and "required" not in part
        # YAML reads a key with nothing after it as null.
        if value.get(key) is None and ("default" in part or is_section):
            value[key] = copy.deepcopy(part.get("default", {}))
        if key in value:
            value[key] = _with_defaults(value[key], part)
    return value


def _describe(error: Any) -> str:
    where = ".".join(str(part) for part in error.absolute_path)
    message = error.message
    if error.validator == "additionalProperties":
        known = list(error.schema.get("properties", {}))
        unknown = next(str(key) for key in error.instance if key not in known)
        close = difflib.get_close_matches(unknown.lower(), known, n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(known)}"
        message = f"unknown key {unknown!r}; {hint}"
    return f"config{': ' + where if where else ''}: {message}"
