"""Which operations are MCP tools, and how a client is told of them.

To add a tool, put its operation's name in `NAMES` and run `scripts/reference.py`, which writes `builtin/tools.json`.
To list it in compact mode too, word it in `builtin/compact_tools.json`.
"""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lorewell.core import builtin
from lorewell.core.grants import ROLES, Caller
from lorewell.core.types import Data

if TYPE_CHECKING:
    from lorewell.registry import Registry

NAMES = (
    "kb_search",
    "rag_query",
    "ask_mentor",
    "kb_stats",
    "docs_write",
    "docs_list",
    "docs_read",
    "kb_index_code",
    "kb_index_docs",
    "search_error",
    "record_error_solution",
    "check_decision",
    "record_decision",
    "get_standards",
    "validate_action",
    "review_code",
    "put",
    "get",
    "find",
    "find_references",
    "create_edge",
    "run_flow",
    "brief",
    "stale",
    "confirm",
)

_OPEN_WORLD = ("kb_index_code", "kb_index_docs", "run_flow")
"""The tools that may reach beyond the store."""
_DESTRUCTIVE = ("run_flow",)
"""A flow can do whatever its caller may. The other writes keep the earlier version."""
_DEFAULT_HINTS = {"readOnlyHint": False, "openWorldHint": True, "destructiveHint": True}
"""What the protocol takes a tool to be if it does not say."""
_SELF_EXPLANATORY = (
    "collection",
    "decision",
    "explain",
    "explanation",
    "file_types",
    "folder",
    "from_id",
    "include_hidden",
    "index_types",
    "languages",
    "limit",
    "link",
    "max_chars",
    "offset",
    "order_by",
    "question",
    "rationale",
    "similar_to",
    "summary",
    "task_id",
    "title",
    "to_id",
    "top_k",
)
"""The arguments whose help a model can do without."""
_FOR_EDITORS = {
    "put": ("spell",),
    "record_decision": ("id", "if_version"),
    "record_error_solution": ("id", "if_version", "tried"),
    "confirm": ("if_digest", "evidence"),
}
"""The arguments that serve an editor such as the workspace. They are not listed, but are still accepted."""


def offered_to(role: str) -> list[Data]:
    """List the definitions of the tools that a role may use.

    They are read from a file, since loading the operations takes half as long again as loading the SDK does.
    """
    entries = json.loads(builtin.read("tools.json"))
    return [entry["tool"] for entry in entries if role in entry["roles"]]


def compactly_offered_to(role: str) -> list[Data]:
    """List the tools of compact mode that a role may use, as `builtin/compact_tools.json` words them.

    That file picks the everyday tools and arguments. The others are not listed, but are still accepted.
    """
    offered = {tool["name"]: tool for tool in offered_to(role)}
    wordings = json.loads(builtin.read("compact_tools.json"))
    return [_compact_tool(offered[name], wording) for name, wording in wordings.items() if name in offered]


def catalogue(registry: "Registry") -> Iterator[Data]:
    """Yield the entries of `builtin/tools.json`: each tool's definition, and the roles that may use it."""
    from lorewell.registry import Effect

    for name in NAMES:
        operation = registry[name]
        hints = {"readOnlyHint": operation.effect is Effect.READ, "openWorldHint": name in _OPEN_WORLD}
        if operation.effect is not Effect.READ:  # the protocol gives it a meaning only then
            hints["destructiveHint"] = name in _DESTRUCTIVE
        arguments = {}
        for key, schema in operation.plain_schema.get("properties", {}).items():
            if key not in _FOR_EDITORS.get(name, ()):
                arguments[key] = _shortened(key, schema)
        tool = {
            "name": name,
            "description": operation.help,
            "inputSchema": operation.plain_schema | {"properties": arguments},
            "annotations": hints,
        }
        roles = [role for role in ROLES if operation.allows(Caller.of("", role))]
        yield {"roles": roles, "tool": tool}


def _shortened(name: str, argument: Data) -> Data:
    """Return an argument's schema without what goes without saying, as a model reads the list in every session."""
    short = dict(argument)
    short.pop("minItems", None)
    if short.get("minimum") in (0, 1):
        del short["minimum"]
    if short.get("default") in (False, 0):
        del short["default"]
    if name in _SELF_EXPLANATORY:
        short.pop("description", None)
    if "items" in short:
        short["items"] = {keyword: value for keyword, value in short["items"].items() if keyword != "description"}
    return short


def _compact_tool(tool: Data, wording: Data) -> Data:
    """Return a tool's definition with the description and the arguments that a wording has."""
    schema = tool["inputSchema"]
    arguments = {}
    for name, about in wording["arguments"].items():
        argument = {key: value for key, value in schema["properties"][name].items() if key in ("type", "enum", "items")}
        arguments[name] = argument | {"description": about} if about else argument
    hints = {name: value for name, value in tool["annotations"].items() if value != _DEFAULT_HINTS[name]}
    return tool | {
        "description": wording["description"],
        "inputSchema": schema | {"properties": arguments},
        "annotations": hints,
    }
