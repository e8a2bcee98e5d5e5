"""Operations as MCP tools: which there are, their schemas, and replies that fit a model's context."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lorewell.core import builtin
from lorewell.core.grants import ROLES, Caller
from lorewell.core.types import Data
from lorewell.text.shortening import shorten

if TYPE_CHECKING:
    from lorewell.registry import Registry

NAMES = (
    *("kb_search", "rag_query", "ask_mentor", "kb_stats", "docs_write", "docs_list", "docs_read"),
    *("kb_index_code", "kb_index_docs", "search_error", "record_error_solution", "check_decision", "record_decision"),
    *("get_standards", "validate_action", "review_code", "put", "get", "find", "create_edge", "run_flow"),
    *("brief", "stale", "confirm"),
)

_OPEN_WORLD = ("kb_index_code", "kb_index_docs", "run_flow")
_SEARCHES = {"kb_search": 5, "find": 10, "search_error": 5, "check_decision": 5}  # with their usual numbers of results
_SEARCH_SIZE = 7_800  # characters, for that many
_SHORTENED = (
    *("content", "excerpt", "summary", "title", "heading", "diff"),
    *("error_message", "solution", "decision", "rationale", "check"),
)
_MOST_SKIPS = 20


def offered(role: str) -> list[Data]:
    """Read from a file, since loading the operations takes half as long again as the SDK does."""
    return [tool["tool"] for tool in json.loads(builtin.read("tools.json")) if role in tool["roles"]]


def catalogue(registry: "Registry") -> Iterator[Data]:
    """What scripts/reference.py writes to that file."""
    from lorewell.registry import Effect

    for operation in map(registry.__getitem__, NAMES):
        # A flow can do whatever its caller may. The other writes keep the earlier version.
        hints = {"readOnlyHint": operation.effect is Effect.READ, "destructiveHint": operation.name == "run_flow"}
        hints["openWorldHint"] = operation.name in _OPEN_WORLD
        tool = {"name": operation.name, "description": operation.help, "inputSchema": operation.plain_schema}
        roles = [role for role in ROLES if operation.allows(Caller.of("", role))]
        yield {"roles": roles, "tool": tool | {"annotations": hints}}


def as_text(data: Data) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def fitted(name: str, data: Data) -> Data:
    """A search's texts are cut down until its reply fits. `get` has the whole of any item."""
    if name.startswith("kb_index") and len(skipped := data["skipped"]) > _MOST_SKIPS:
        return data | {"skipped": skipped[:_MOST_SKIPS], "more_skipped": len(skipped) - _MOST_SKIPS}
    if name not in _SEARCHES:
        return data
    key = "decisions" if "decisions" in data else "results"
    room, trimmed = _SEARCH_SIZE * max(len(data[key]) / _SEARCHES[name], 1), data
    for width in (1100, 800, 500, 300, 200, 120, 60):
        if len(as_text(trimmed)) <= room:
            return trimmed
        trimmed = data | {key: [_cut(hit, width) for hit in data[key]], "trimmed": True}
        trimmed |= {"dominant_lineage_tags": _few(tags, width)} if (tags := data.get("dominant_lineage_tags")) else {}
    while len(as_text(trimmed)) > room and len(trimmed[key]) > 1:
        trimmed[key].pop()
        trimmed |= {"count": len(trimmed[key])} if "count" in data else {}
    return trimmed


def _cut(hit: Data, width: int) -> Data:
    cut = {key: value for key, value in hit.items() if value not in (None, [])}
    for key, value in cut.items():
        if key == "tags":
            cut[key] = _few(value, width)
        elif key == "stale":
            cut[key] = [_cut(each, width) for each in value[: 1 + width // 500]]
        elif isinstance(value, dict):
            cut[key] = _cut(value, width)
        elif key in _SHORTENED:
            cut[key] = shorten(value, width)
    return cut


def _few(tags: Data, width: int) -> Data:
    """The shortest, as many as fit."""
    kept: Data = {}
    for key, value in sorted(tags.items(), key=lambda pair: len(str(pair))):
        if len(as_text(kept | {key: value})) <= min(width, 300):
            kept[key] = value
    return kept
