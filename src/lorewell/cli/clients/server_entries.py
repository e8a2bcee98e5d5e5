"""Lorewell's entry among a client's MCP servers."""

import re
import tomllib

from lorewell.cli.clients import json_edits, toml_edits
from lorewell.cli.clients.known import CLAUDE_CODE, CODEX, CURSOR, AgentClient
from lorewell.cli.clients.launching import Launcher
from lorewell.core.types import Data

_JSON_PATH = ("mcpServers", "lorewell")
_PROGRAM = re.compile(r"(.*[/\\])?lorewell(\.exe)?", re.IGNORECASE)
_USERS_FLAGS = ("--role", "--team", "--project")
"""The flags that a user may have given an entry, which an update keeps."""


def find(client: AgentClient, text: str) -> Data | None:
    """Return the server named lorewell in a file's text, whoever wrote it. Raises a ValueError for a wrong shape."""
    key = toml_edits.SERVERS if client is CODEX else _JSON_PATH[0]
    settings = tomllib.loads(text) if client is CODEX else json_edits.parse(text)
    servers = settings.get(key, {})
    if not isinstance(servers, dict) or not isinstance(servers.get("lorewell", {}), dict):
        raise ValueError(f"{key} does not map names to servers")
    entry: Data | None = servers.get("lorewell")
    return entry


def is_own(entry: Data) -> bool:
    """Tell whether an entry starts `lorewell mcp` directly. Any other, such as a team's URL, is the user's own work."""
    arguments = entry.get("args")
    if not isinstance(arguments, list) or not all(isinstance(word, str) for word in [entry.get("command"), *arguments]):
        return False
    if _PROGRAM.fullmatch(entry["command"]):
        return "mcp" in arguments
    return [word for word in arguments if word != "-P"][:3] == ["-m", "lorewell", "mcp"]


def flag_value(words: list[str], flag: str) -> str | None:
    """Return the value that a command line gives to a flag, or None if it lacks the flag."""
    for position, word in enumerate(words):
        if word.startswith(f"{flag}="):
            return word.partition("=")[2]
        if word == flag and position + 1 < len(words):
            return words[position + 1]
    return None


def wanted(client: AgentClient, launcher: Launcher, present: Data | None) -> Data:
    """Return the entry as it should be, with whatever the user has added to the present one."""
    present = present or {}
    arguments = present.get("args", [])
    flags = ["--compact"]
    for flag in _USERS_FLAGS:
        value = flag_value(arguments, flag)
        if value is not None:
            flags += [flag, value]
    fresh = launcher.server_entry(client.name, flags, flag_value(arguments, "--directory"))
    if client in (CLAUDE_CODE, CURSOR):
        fresh = {"type": "stdio"} | fresh

    entry = fresh | present | {"command": fresh["command"], "args": fresh["args"]}
    if "env_vars" in fresh and isinstance(entry["env_vars"], list):
        entry["env_vars"] = entry["env_vars"] + [name for name in fresh["env_vars"] if name not in entry["env_vars"]]
    return entry


def put(client: AgentClient, text: str, entry: Data) -> str:
    """Add the entry to a file's text, or set those of its keys that differ."""
    if client is CODEX:
        return toml_edits.put_server(text, entry)
    present = find(client, text)
    if present is None:
        return json_edits.put(text, _JSON_PATH, entry)
    for key, value in entry.items():
        if present.get(key) != value:
            text = json_edits.put(text, (*_JSON_PATH, key), value)
    return text


def remove(client: AgentClient, text: str) -> str:
    """Remove the entry from a file's text, which must have one."""
    if client is CODEX:
        return toml_edits.remove_server(text)
    return json_edits.remove_and_prune(text, _JSON_PATH)
