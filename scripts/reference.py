"""Write the reference pages and the list of MCP tools from the code. With --check, fail if any is out of date."""

import json
import sys
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from lorewell.core.settings import Settings
from lorewell.operations import MODULES
from lorewell.registry import Registry
from lorewell.server.mcp_tools import catalogue

ROOT = Path(__file__).parents[1]
NOTICE = "<!-- Written by scripts/reference.py. Edit the code, then run it. -->\n"

OPERATIONS = """# Operations

Run any of these with `lorewell call NAME JSON`, or with `kb.call("NAME", ...)` in Python. An unknown argument is an
error, and a null counts as left out. A list or an object may also be sent as JSON text.
"""
SETTINGS = """# Settings

A setting comes from the first of these that has it:

1. A flag, or a keyword of `Lorewell(...)`.
2. The variable `LOREWELL_` plus its name in capitals, such as `LOREWELL_EMBEDDER`.
3. `config.toml` in the user's config folder, with lines such as `embedder = "none"`. `lorewell doctor` prints the
   path, and `LOREWELL_CONFIG` names another file.

| Setting | Default | Meaning |
|---|---|---|"""


def type_name(schema: dict[str, Any], definitions: dict[str, Any]) -> str:
    schema = definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    if "anyOf" in schema:
        return " or ".join(type_name(one, definitions) for one in schema["anyOf"])
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if schema.get("type") == "array":
        return f"list of {type_name(schema['items'], definitions)}"
    return schema.get("type", "any")


def shown(default: object) -> str:
    default = int(default) if isinstance(default, float) and default.is_integer() else default
    return "" if default in (None, "") else f"`{default if isinstance(default, str) else json.dumps(default)}`"


def operations() -> Iterator[str]:
    yield OPERATIONS
    for operation in sorted(Registry(MODULES), key=lambda operation: operation.name):
        schema = operation.schema.model_json_schema()
        yield f"## {operation.name}\n\n{operation.help}\n"
        if schema["properties"]:
            yield "| Argument | Type | Default | Meaning |\n|---|---|---|---|"
        for name, argument in schema["properties"].items():
            default = "required" if name in schema.get("required", ()) else shown(argument.get("default"))
            meaning = argument.get("description", "")
            yield f"| `{name}` | {type_name(argument, schema.get('$defs', {}))} | {default} | {meaning} |"
        returns = "; or ".join(", ".join(f"`{name}`" for name in shape) for shape in operation.shapes)
        yield f"\nEffect: {operation.effect}." + f" Returns {returns}." * bool(returns) + "\n"


def settings() -> Iterator[str]:
    yield SETTINGS
    for setting in fields(Settings):
        yield f"| `{setting.name}` | {shown(setting.default)} | {setting.metadata['help']} |"


def outputs() -> dict[str, str]:
    pages = {f"docs/{page.__name__}.md": "\n".join([NOTICE, *page()]).rstrip() for page in (operations, settings)}
    tools = ",\n".join(json.dumps(tool) for tool in catalogue(Registry(MODULES)))
    return pages | {"src/lorewell/builtin/tools.json": f"[\n{tools}\n]"}


if __name__ == "__main__":
    for name, text in outputs().items():
        if "--check" not in sys.argv:
            (ROOT / name).write_text(text + "\n", "utf-8")
        elif (ROOT / name).read_text("utf-8") != text + "\n":
            sys.exit(f"{name} is out of date. Run: .venv/bin/python scripts/reference.py")
