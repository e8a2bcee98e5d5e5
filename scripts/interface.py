"""Record the public interface, a fact to a line. It only ever adds lines; a test fails if one stops being true."""

import inspect
import json
import re
from collections.abc import Callable, Container, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any, get_type_hints

import typer

import lorewell
from lorewell import plugins, results
from lorewell.cli import app
from lorewell.core.settings import Settings
from lorewell.flows.scope import FIELDS
from lorewell.runtime.process import Runtime
from lorewell.server import mcp_tools
from lorewell.server.access import ServerAccess
from lorewell.server.app import build

RECORD = Path(__file__).parents[1] / "tests/release/interface.txt"


Schema = dict[str, Any]


def python_facts() -> Iterator[str]:
    """Describe the names that `lorewell` exports, and the methods of its class."""
    for name in lorewell.__all__:
        yield f"python {name}"
        for base in getattr(lorewell, name).__mro__[1:-1]:
            yield f"python {name} is a {base.__name__}"
    for name, method in vars(lorewell.Lorewell).items():
        if inspect.isfunction(method):
            yield from signature_facts(f"Lorewell.{name}", method)


def result_facts() -> Iterator[str]:
    """Describe the types of `lorewell.results`, and their keys."""
    for name in results.__all__:
        yield f"python results.{name}"
        for key in get_type_hints(getattr(results, name)):
            yield f"python results.{name} has {key}"


def plugin_facts() -> Iterator[str]:
    """Describe the names of `lorewell.plugins`, and the ways of calling them that the manual promises."""
    for name in plugins.__all__:
        yield f"python plugins.{name}"
    for effect in plugins.Effect:
        yield f"python plugins.Effect.{effect.name}"
    yield from signature_facts("plugins.operation", plugins.operation, private={"needs", "for_readers"})
    yield from signature_facts("plugins.decode", plugins.decode, private={"declared"})
    yield from signature_facts("plugins.Context.call", plugins.Context.call)
    yield from signature_facts("plugins.Reader", plugins.Reader)
    yield from signature_facts("plugins.Document", plugins.Document, private={"threads"})
    yield from signature_facts("plugins.EmbeddingModel", plugins.EmbeddingModel)
    yield from signature_facts("plugins.EmbeddingModel.embed", plugins.EmbeddingModel.embed)


def signature_facts(name: str, function: Callable[..., object], private: Container[str] = ()) -> Iterator[str]:
    """Describe which arguments a function needs, and how each but the `private` ones can be passed."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    required = [each.name for each in parameters if each.default is each.empty and "VAR" not in each.kind.name]
    yield f"python {name} needs {required}"
    for place, parameter in enumerate(parameters):
        if parameter.name in private:
            continue
        how = "keyword"
        if parameter.name in required or "POSITIONAL" in parameter.kind.name:
            how = f"{parameter.kind.name.lower()} {place}"
        yield f"python {name} takes {parameter.replace(annotation=parameter.empty)} as {how}"


def command_facts(command: Any, path: str) -> Iterator[str]:
    """Describe a command's arguments and options, and then its subcommands."""
    required = [parameter.name for parameter in command.params if parameter.required]
    yield f"command {path} needs {required}"
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    for parameter in command.params:
        spellings = parameter.opts
        if parameter in arguments:
            spellings = [f"argument {arguments.index(parameter)}"]
        form = ""
        if getattr(parameter, "is_flag", False):
            form += " as a flag"
        if parameter.multiple or parameter.nargs < 0:
            form += " many times"
        for spelling in spellings:
            yield f"command {path} takes {spelling}{form} = {parameter.default!r}"
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from command_facts(subcommand, f"{path} {name}")


def http_facts() -> Iterator[str]:
    """Describe every route from the OpenAPI document. Each operation is one of them."""
    document = build(ServerAccess(Runtime(Settings(store="unused.db"), None), "")).openapi()
    definitions = document["components"]["schemas"]
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            name = re.sub("^POST /api/ops/", "operation ", f"{method.upper()} {path}")
            yield from route_facts(name, route, definitions)


def route_facts(name: str, route: Schema, definitions: Schema) -> Iterator[str]:
    """Describe what one route needs, takes and gives."""
    body = json_schema_of(route.get("requestBody", {}))
    arguments = dict(body.get("properties", {}))
    required = list(body.get("required", ()))
    if not name.startswith("operation"):  # all operations have the same query parameters
        for parameter in route.get("parameters", ()):
            arguments[parameter["name"]] = parameter["schema"]
            if parameter["required"]:
                required.append(parameter["name"])
    yield f"{name} needs {sorted(required)}"

    for key, schema in arguments.items():
        for place, kind in value_kinds(schema, key, definitions):
            yield f"{name} takes {place}: {kind}"
        if "default" in schema:
            yield f"{name} takes {key} = {json.dumps(schema['default'])}"
    for place, kind in value_kinds(json_schema_of(route["responses"]["200"]), "", definitions):
        if place and kind != "null":
            yield f"{name} gives {place[1:]}: {kind}"


def json_schema_of(message: Schema) -> Schema:
    """Return the schema of a request's or a response's JSON, which is empty if it has none."""
    return message.get("content", {}).get("application/json", {}).get("schema", {})


def value_kinds(schema: Schema, place: str, definitions: Schema) -> Iterator[tuple[str, str]]:
    """Yield each place within a value, such as `results[].id`, with each type or literal value that it can hold."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    for choice in schema.get("anyOf", ()):
        yield from value_kinds(choice, place, definitions)
    for name, inner in schema.get("properties", {}).items():
        yield from value_kinds(inner, f"{place}.{name}", definitions)
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            yield from value_kinds(schema[key], f"{place}[]", definitions)
    if "type" in schema:
        for value in schema.get("enum", ()):
            yield place, json.dumps(value)
        yield place, schema["type"]


def name_facts() -> Iterator[str]:
    """Describe the settings, the MCP tools, and the names that a flow can read."""
    for setting in fields(Settings):
        yield f"setting {setting.name}: {type(setting.default).__name__}"
    for name in mcp_tools.NAMES:
        yield f"tool {name}"
    for root, names in FIELDS.items():
        for name in names or ():
            yield f"flows read {root}.{name}"


def facts() -> set[str]:
    """Describe the whole public interface as it is now."""
    commands = command_facts(typer.main.get_command(app), "lorewell")
    return {*python_facts(), *result_facts(), *plugin_facts(), *commands, *http_facts(), *name_facts()}


if __name__ == "__main__":
    recorded = set(RECORD.read_text("utf-8").splitlines())
    RECORD.write_text("".join(f"{fact}\n" for fact in sorted(recorded | facts())), "utf-8")
