"""Usage: python_peers.py msgspec|jsonschema_rs SCHEMA FILE. Checks the shape of each line."""

import json
import os
import sys
import time
from collections.abc import Callable
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, Literal

SKIPPED = 77
SCALARS = {"string": str, "number": float, "integer": int, "boolean": bool}
LIMITS = {"minimum": "ge", "maximum": "le", "minLength": "min_length", "minItems": "min_length", "pattern": "pattern"}


def to_type(schema: dict[str, Any]) -> Any:
    """msgspec reads no JSON Schema, so this gives it the same shape as types."""
    import msgspec

    if "properties" in schema:
        required = schema.get("required", [])
        fields: list[Any] = [
            (key, to_type(one)) if key in required else (key, to_type(one), None)
            for key, one in schema["properties"].items()
        ]
        closed = schema.get("additionalProperties") is False
        return msgspec.defstruct("Record", fields, kw_only=True, forbid_unknown_fields=closed)
    if "enum" in schema:
        return Literal[tuple(schema["enum"])]
    if "prefixItems" in schema:
        return tuple.__class_getitem__(tuple(map(to_type, schema["prefixItems"])))
    if schema.get("format") == "date-time":
        return datetime
    limits = msgspec.Meta(**{name: schema[key] for key, name in LIMITS.items() if key in schema})
    if "items" in schema:
        return Annotated[list.__class_getitem__(to_type(schema["items"])), limits]
    return Annotated[SCALARS.get(schema.get("type", ""), Any), limits]


def create_validator(peer: str, schema: dict[str, Any]) -> Callable[[bytes], object]:
    """The validator raises ValueError on a line of the wrong shape."""
    import msgspec

    if peer == "msgspec":
        decode_typed: Callable[[bytes], object] = msgspec.json.Decoder(to_type(schema)).decode
        return decode_typed
    import jsonschema_rs

    # It takes parsed values, and msgspec parses faster than the json module.
    validate, decode = jsonschema_rs.validator_for(schema, validate_formats=True).validate, msgspec.json.decode
    return lambda line: validate(decode(line))


def main(peer: str, schema_path: str, path: str) -> None:
    for module in (peer, "msgspec"):
        if find_spec(module) is None:
            print(f"python3 has no {module}", file=sys.stderr)
            sys.exit(SKIPPED)
    validate = create_validator(peer, json.loads(Path(schema_path).read_bytes()))
    records = invalid = 0
    with open(path, "rb") as lines:
        for line in lines:
            records += 1
            try:
                validate(line)
            except ValueError:
                invalid += 1
    print(f"{records} records, {invalid} invalid")
    os.write(3, json.dumps({"cpuMs": time.process_time() * 1000}).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
