"""Which operations are MCP tools, and how a client is told of them.

To add a tool, put its operation's name in `NAMES` and run `scripts/reference.py`, which writes `builtin/tools.json`.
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


def offered_to(role: str) -> list[Data]:
    """List the definitions of the tools that a role may use.

    They are read from a file, since loading the operations takes half as long again as loading the SDK does.
    """
    entries = json.loads(builtin.read("tools.json"))
    return [entry["tool"] for entry in entries if role in entry["roles"]]


def catalogue(registry: "Registry") -> Iterator[Data]:
    """Yield the entries of `builtin/tools.json`: each tool's definition, and the roles that may use it."""
    from lorewell.registry import Effect

    for name in NAMES:
        operation = registry[name]
        hints = {
            "readOnlyHint": operation.effect is Effect.READ,
            "destructiveHint": name in _DESTRUCTIVE,
            "openWorldHint": name in _OPEN_WORLD,
        }
        tool = {
            "name": name,
            "description": operation.help,
            "inputSchema": operation.plain_schema,
            "annotations": hints,
        }
        roles = [role for role in ROLES if operation.allows(Caller.of("", role))]
        yield {"roles": roles, "tool": tool}
