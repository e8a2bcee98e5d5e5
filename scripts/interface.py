"""Record the public interface, a fact to a line. It only ever adds lines; a test fails if one stops being true."""

import inspect
import json
import re
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

import typer

import lorewell
from lorewell.cli import app
from lorewell.core.settings import Settings
from lorewell.flows.scope import FIELDS
from lorewell.runtime.process import Runtime
from lorewell.server import mcp_tools
from lorewell.server.app import build
from lorewell.server.door import Door

RECORD = Path(__file__).parents[1] / "tests/release/interface.txt"


def python() -> Iterator[str]:
    for name in lorewell.__all__:
        bases = getattr(lorewell, name).__mro__[1:-1]
        yield from (f"python {name}", *(f"python {name} is a {base.__name__}" for base in bases))
    for name, method in vars(lorewell.Lorewell).items():
        if inspect.isfunction(method):
            parameters = list(inspect.signature(method).parameters.values())[1:]
            required = [each.name for each in parameters if each.default is each.empty and "VAR" not in each.kind.name]
            yield f"python Lorewell.{name} needs {required}"
            for place, each in enumerate(parameters):
                how = (
                    f"{each.kind.name.lower()} {place}"
                    if each.name in required or "POSITIONAL" in each.kind.name
                    else "keyword"
                )
                yield f"python Lorewell.{name} takes {each.replace(annotation=each.empty)} as {how}"


def commands(command: Any, path: str) -> Iterator[str]:
    yield f"command {path} needs {[each.name for each in command.params if each.required]}"
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        names = [f"argument {arguments.index(each)}"] if each in arguments else each.opts
        form = " as a flag" * getattr(each, "is_flag", False) + " many times" * (each.multiple or each.nargs < 0)
        yield from (f"command {path} takes {name}{form} = {each.default!r}" for name in names)
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def routes() -> Iterator[str]:
    """The operations are among them."""
    document = build(Door(Runtime(Settings(store="unused.db"), None), "")).openapi()
    shapes = document["components"]["schemas"]

    def described(schema: dict[str, Any], path: str) -> Iterator[tuple[str, str]]:
        if "$ref" in schema:
            schema = shapes[schema["$ref"].rpartition("/")[2]]
        for choice in schema.get("anyOf", ()):
            yield from described(choice, path)
        for name, inner in schema.get("properties", {}).items():
            yield from described(inner, f"{path}.{name}")
        for key in ("items", "additionalProperties"):
            yield from described(schema[key], f"{path}[]") if isinstance(schema.get(key), dict) else ()
        if "type" in schema:
            yield from ((path, json.dumps(value)) for value in schema.get("enum", ()))
            yield path, schema["type"]

    for path, methods in document["paths"].items():
        for method, route in methods.items():
            name = re.sub("^POST /api/ops/", "operation ", f"{method.upper()} {path}")
            body, reply = (
                part.get("content", {}).get("application/json", {}).get("schema", {})
                for part in (route.get("requestBody", {}), route["responses"]["200"])
            )
            query = [each for each in route.get("parameters", ()) if not name.startswith("operation")]
            required = [*body.get("required", ()), *(each["name"] for each in query if each["required"])]
            yield f"{name} needs {sorted(required)}"
            for key, schema in (body.get("properties", {}) | {each["name"]: each["schema"] for each in query}).items():
                yield from (f"{name} takes {place}: {kind}" for place, kind in described(schema, key))
                yield from [f"{name} takes {key} = {json.dumps(schema['default'])}"] if "default" in schema else ()
            yield from (
                f"{name} gives {place[1:]}: {kind}" for place, kind in described(reply, "") if place and kind != "null"
            )


def facts() -> set[str]:
    return {
        *python(),
        *commands(typer.main.get_command(app), "lorewell"),
        *routes(),
        *(f"setting {each.name}: {type(each.default).__name__}" for each in fields(Settings)),
        *(f"tool {name}" for name in mcp_tools.NAMES),
        *(f"flows read {root}.{name}" for root, names in FIELDS.items() for name in names or ()),
    }


if __name__ == "__main__":
    recorded = set(RECORD.read_text("utf-8").splitlines()) if RECORD.exists() else set()
    RECORD.write_text("".join(f"{fact}\n" for fact in sorted(recorded | facts())), "utf-8")
