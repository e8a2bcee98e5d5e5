"""Lorewell's entries among a client's hooks.

Cursor lists an event's hooks directly. The other clients list groups, each with a matcher and hooks of its own.
"""

import re
import shlex
from dataclasses import dataclass

from lorewell.cli.clients import json_edits
from lorewell.cli.clients.known import CODEX, CURSOR, GEMINI, AgentClient
from lorewell.core.types import Data

_TIMEOUT_SECONDS = 15
_CODEX_SESSION_END_SECONDS = 3  # the most that it allows
_SCRIPT = re.compile(r"(.*[/\\])?lorewell-hook(\.exe)?", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class OwnHook:
    """One of Lorewell's hooks in a file."""

    event: str
    position: int
    """That of its entry in the event's list."""
    position_in_group: int | None
    """None if the entry holds nothing else."""
    line: str

    @property
    def path(self) -> json_edits.KeyPath:
        """The way to the most that can be removed with it."""
        if self.position_in_group is None:
            return ("hooks", self.event, self.position)
        return ("hooks", self.event, self.position, "hooks", self.position_in_group)


def find(client: AgentClient, text: str) -> list[OwnHook]:
    """List Lorewell's hooks in a file's text. Raises a ValueError if its hooks have the wrong shape."""
    events = json_edits.parse(text).get("hooks", {})
    if not isinstance(events, dict) or not all(isinstance(events.get(event, []), list) for event in client.events):
        raise ValueError("hooks does not map events to lists")
    found = []
    for event, entries in events.items():
        if not isinstance(entries, list):
            continue
        for position, entry in enumerate(entries):
            hooks = _hooks_in(client, entry)
            for inner, hook in enumerate(hooks):
                if isinstance(hook, dict) and _is_own_line(client, hook.get("command")):
                    in_group = inner if len(hooks) > 1 else None
                    found.append(
                        OwnHook(event=event, position=position, position_in_group=in_group, line=hook["command"])
                    )
    return found


def put(client: AgentClient, text: str, line: str) -> str:
    """Give each of the client's events one hook that runs `line`. An older one keeps its place in the list."""
    if client is CURSOR and "version" not in json_edits.parse(text):
        text = json_edits.put(text, ["version"], 1)
    while surplus := _first_surplus(client, find(client, text)):
        text = json_edits.remove_and_prune(text, surplus.path)

    positions = {hook.event: hook.position for hook in find(client, text)}
    present = json_edits.parse(text).get("hooks", {})
    for event in client.events:
        entries = present.get(event, [])
        entry = _entry(client, event, line)
        if entry not in entries:
            text = json_edits.put(text, ("hooks", event, positions.get(event, len(entries))), entry)
    return text


def remove(client: AgentClient, text: str) -> str:
    """Remove all of Lorewell's hooks from a file's text, and Cursor's `version` if nothing else is left."""
    while hooks := find(client, text):
        text = json_edits.remove_and_prune(text, hooks[-1].path)
    if client is CURSOR and list(json_edits.parse(text)) == ["version"]:
        return json_edits.remove(text, ["version"])
    return text


def words_of(line: str) -> list[str]:
    """Split a hook's command line into the program and its arguments, leaving out the shell's own words."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=";|&")
    lexer.whitespace_split = True
    lexer.escape = ""  # a backslash is Windows' separator
    try:
        words = list(lexer)
    except ValueError:
        return []
    if words[:1] in (["{"], ["&"]):
        del words[0]
    for guard in (["||", "true", ";", "}"], ["||", "true"], ["||", "echo", "{}"], [";", "exit", "0"]):
        if words[-len(guard) :] == guard:
            return words[: -len(guard)]
    return words


def _is_own_line(client: AgentClient, line: object) -> bool:
    """Tell whether a command line runs Lorewell's hook for a client, and nothing else."""
    words = [word for word in words_of(line) if word != "-P"] if isinstance(line, str) else []
    if not words or any(word in (";", "|", "||", "&&") for word in words):
        return False
    if _SCRIPT.fullmatch(words[0]):
        return words[1:2] == [client.name]
    return words[1:4] == ["-m", "lorewell.hooks", client.name]


def _hooks_in(client: AgentClient, entry: object) -> list[object]:
    """List the hooks in one entry of an event's list."""
    if client is CURSOR:
        return [entry]
    if isinstance(entry, dict) and isinstance(entry.get("hooks"), list):
        return list(entry["hooks"])
    return []


def _first_surplus(client: AgentClient, hooks: list[OwnHook]) -> OwnHook | None:
    """Find a hook that is for an event that is no longer used, is its event's second, or sits in another's group."""
    seen = set()
    for hook in hooks:
        if hook.event not in client.events or hook.event in seen or hook.position_in_group is not None:
            return hook
        seen.add(hook.event)
    return None


def _entry(client: AgentClient, event: str, line: str) -> Data:
    """Return what goes in an event's list."""
    entry: Data = {"matcher": client.events[event]} if client.events[event] else {}
    if client is CURSOR:
        return entry | {"command": line, "timeout": _TIMEOUT_SECONDS}
    hook = {"type": "command", "command": line, "timeout": _TIMEOUT_SECONDS}
    if client is GEMINI:
        hook = {"name": "lorewell"} | hook | {"timeout": _TIMEOUT_SECONDS * 1000}
    if client is CODEX and event == "SessionEnd":
        hook["timeout"] = _CODEX_SESSION_END_SECONDS
    return entry | {"hooks": [hook]}
