"""Write the reference pages and the list of MCP tools from the code. With --check, fail if any is out of date."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from lorewell.core.settings import Settings
from lorewell.operations import MODULES
from lorewell.registry import Operation, Registry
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

The file may be pasted from a page or a chat, and so may a project's `.lorewell.toml`. Code fences and the words around
them are passed over, and no-break spaces and curly quotes outside a value are read as plain ones. Blanks around a value
are dropped, except in the two prefixes and `linter_commands`. A key, a URL or a model's name with an invisible
character in it is refused.

| Setting | Default | Meaning |
|---|---|---|"""


def type_name(schema: dict[str, Any], definitions: dict[str, Any]) -> str:
    """Say in words what a JSON schema allows, such as "list of string"."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    if "anyOf" in schema:
        return " or ".join(type_name(choice, definitions) for choice in schema["anyOf"])
    if "enum" in schema:
        return as_code(schema["enum"])
    if schema.get("type") == "array":
        return f"list of {type_name(schema['items'], definitions)}"
    return schema.get("type", "any")


def as_code(names: Iterable[object]) -> str:
    """List some names in backticks."""
    return ", ".join(f"`{name}`" for name in names)


def default_cell(default: object) -> str:
    """Write a default for a table. An empty one leaves the cell empty."""
    if default in (None, ""):
        return ""
    if isinstance(default, str):
        return f"`{default}`"
    if isinstance(default, float) and default.is_integer():
        default = int(default)
    return f"`{json.dumps(default)}`"


def operation_lines(operation: Operation) -> Iterator[str]:
    """Write one operation's section: its help, its arguments, its effect and the fields of its result."""
    yield f"## {operation.name}\n\n{operation.help}\n"
    schema = operation.schema.model_json_schema()
    if schema["properties"]:
        yield "| Argument | Type | Default | Meaning |\n|---|---|---|---|"
    for name, argument in schema["properties"].items():
        kind = type_name(argument, schema.get("$defs", {}))
        default = "required" if name in schema.get("required", ()) else default_cell(argument.get("default"))
        yield f"| `{name}` | {kind} | {default} | {argument.get('description', '')} |"

    closing = f"Effect: {operation.effect}."
    results = "; or ".join(as_code(field_names) for field_names in operation.shapes)
    if results:
        closing += f" Returns {results}."
    yield f"\n{closing}\n"


def operations_page() -> str:
    """Write the reference of all operations, in order of name."""
    lines = [NOTICE, OPERATIONS]
    for operation in sorted(Registry(MODULES), key=lambda operation: operation.name):
        lines += operation_lines(operation)
    return "\n".join(lines).rstrip() + "\n"


def settings_page() -> str:
    """Write the reference of all settings."""
    lines = [NOTICE, SETTINGS]
    for setting in fields(Settings):
        lines.append(f"| `{setting.name}` | {default_cell(setting.default)} | {setting.metadata['help']} |")
    return "\n".join(lines) + "\n"


def tools_file() -> str:
    """Write the MCP server's list of tools, one to a line."""
    tools = ",\n".join(json.dumps(tool) for tool in catalogue(Registry(MODULES)))
    return f"[\n{tools}\n]\n"


if __name__ == "__main__":
    outputs = {
        "docs/operations.md": operations_page(),
        "docs/settings.md": settings_page(),
        "src/lorewell/builtin/tools.json": tools_file(),
    }
    for name, text in outputs.items():
        if "--check" not in sys.argv:
            (ROOT / name).write_text(text, "utf-8")
        elif (ROOT / name).read_text("utf-8") != text:
            sys.exit(f"{name} is out of date. Run: .venv/bin/python scripts/reference.py")
