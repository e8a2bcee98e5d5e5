"""Changing one MCP server in Codex's TOML, while its comments and the layout of all the rest stay as they are.

A table is added and cut as text where that works, since tomlkit counts the comments after a table as part of it.
"""

import json
import re
import textwrap
import tomllib
from collections.abc import Iterable

import tomlkit

from lorewell.core.types import Data

SERVERS = "mcp_servers"

_OWN_HEADER = re.compile(r"""\s*\[\s*["']?mcp_servers["']?\s*\.\s*["']?lorewell["']?\s*[.\]]""")
_WIDTH = 116


def table_text(entry: Data) -> str:
    """Write Lorewell's server as a table. Its values are strings, numbers and lists, which TOML writes as JSON does."""
    lines = [f"[{SERVERS}.lorewell]"]
    for key, value in entry.items():
        written = json.dumps(value, ensure_ascii=False)
        if key == "env_vars":
            names = textwrap.fill(written[1:-1], _WIDTH, initial_indent="  ", subsequent_indent="  ")
            written = f"[\n{names}\n]"
        lines.append(f"{key} = {written}")
    return "\n".join(lines) + "\n"


def put_server(text: str, entry: Data) -> str:
    """Add Lorewell's server, or set those of its keys that differ from `entry`."""
    settings = tomllib.loads(text)
    servers = settings.get(SERVERS, {})
    expected = settings | {SERVERS: servers | {"lorewell": entry}}
    document = tomlkit.parse(text)
    if "lorewell" in servers:
        for key, value in entry.items():
            if servers["lorewell"].get(key) != value:
                document[SERVERS]["lorewell"][key] = value
        return _first_with_value([tomlkit.dumps(document)], expected)

    appended = f"{text}\n{table_text(entry)}" if text else table_text(entry)
    if SERVERS in document:  # it may be an inline table, which no header can add to
        inline = tomlkit.inline_table()
        inline.update(entry)
        document[SERVERS]["lorewell"] = inline
    return _first_with_value([appended, tomlkit.dumps(document)], expected)


def remove_server(text: str) -> str:
    """Remove Lorewell's server, with its tables. This undoes `put_server`."""
    expected = tomllib.loads(text)
    del expected[SERVERS]["lorewell"]
    document = tomlkit.parse(text)
    del document[SERVERS]["lorewell"]
    return _first_with_value([_without_own_tables(text), tomlkit.dumps(document)], expected)


def _without_own_tables(text: str) -> str:
    """Cut each of the server's tables from its header to its last value, and one blank line before it."""
    kept: list[str] = []
    after_last_value: list[str] = []
    in_own_table = False
    for line in text.splitlines(keepends=True):
        if line.lstrip().startswith("["):
            kept += after_last_value
            after_last_value = []
            in_own_table = bool(_OWN_HEADER.match(line))
            if in_own_table and kept and not kept[-1].strip():
                kept.pop()
        if not in_own_table:
            kept.append(line)
        elif not line.strip() or line.lstrip().startswith("#"):
            after_last_value.append(line)
        else:
            after_last_value = []
    return "".join(kept + after_last_value)


def _first_with_value(texts: Iterable[str], expected: Data) -> str:
    """Return the first text that reads as the expected settings. An empty table of servers is as good as none."""
    no_servers: Data = {SERVERS: {}}
    for text in texts:
        try:
            if no_servers | tomllib.loads(text) == no_servers | expected:
                return text
        except tomllib.TOMLDecodeError:
            continue
    raise ValueError("its MCP servers are laid out in a way that Lorewell cannot edit safely")
