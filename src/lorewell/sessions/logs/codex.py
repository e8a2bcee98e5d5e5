"""Codex's logs, `sessions/YYYY/MM/DD/rollout-TIME-ID.jsonl`. Its hooks need them too, for a command's exit code."""

import json
import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lorewell.sessions import shell, tool_calls
from lorewell.sessions.events import Event, Exit
from lorewell.sessions.logs.lines import LoggedSession, LogRecord, dated, records_in, records_of
from lorewell.sessions.tool_calls import exit_of, fields_of, text_in

_SHELL_FUNCTIONS = ("exec_command", "shell", "shell_command")
_HEADER = r"(?m)\A(?:(?:Chunk ID|Wall time|Exit code|Process|Original token|Total output).*\n)+Output:\n?"
_EXIT_IN_HEADER = r"(?:exited with code|Exit code:) (-?\d+)"
_TAIL_BYTES = 2_000_000


def recognises(record: LogRecord) -> bool:
    """Say whether a record shows its file to be one of these logs."""
    return record.get("type") == "session_meta" and isinstance(record.get("payload"), dict)


def read(path: Path) -> LoggedSession | None:
    """Read a log. Returns None for that of a child thread, whose prompts are not the user's."""
    about = next(record for record in records_in(path) if recognises(record))["payload"]
    if about.get("parent_thread_id") or "subagent" in fields_of(about.get("source")):
        return None
    folder = text_in(about.get("cwd"))
    return LoggedSession(
        client="codex",
        id=text_in(about.get("id")) or path.stem,
        folder=Path(folder) if folder else None,
        branch=text_in(fields_of(about.get("git")).get("branch")),
        events=_events(path),
    )


def hooked_command(command: str, response: str, log: str, call_id: str) -> list[Event]:
    """Read a command that a hook is told of. Its exit code is not given, so it is sought at the end of the log."""
    event = _command(command, response)
    if event.exit == "unknown" and log and call_id and shell.parse(command).check:
        with suppress(OSError):
            event = event._replace(exit=_logged_exit(Path(log), call_id))
    return [event]


def _logged_exit(log: Path, call_id: str) -> Exit:
    """Find how a call ended among the last records of a log."""
    with log.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - _TAIL_BYTES, 0))
        lines = [line for line in file.read().split(b"\n") if call_id.encode() in line]
    for record in records_of(lines):
        payload = fields_of(record.get("payload"))
        details = fields_of(payload.get("item")) or payload
        if call_id not in (details.get("id"), details.get("call_id")):
            continue
        exit = exit_of(details.get("exit_code"))
        if exit == "unknown":
            exit = _command("", text_in(details.get("output"))).exit
        if exit != "unknown":
            return exit
    return "unknown"


def _events(path: Path) -> Iterator[Event]:
    """Yield a log's events. Newer logs tell of a call twice, as an item and as an output; the first counts."""
    calls: dict[str, LogRecord] = {}
    finished_ids = set()
    for record in records_in(path):
        payload = fields_of(record.get("payload"))
        kind = payload.get("type")
        item = fields_of(payload.get("item"))
        id = text_in(item.get("id") or payload.get("call_id"))
        events = []
        if kind == "user_message":
            events = [Event(kind="prompt", text=text_in(payload.get("message")))]
        elif kind == "agent_message":
            events = [Event(kind="reply", text=text_in(payload.get("message")))]
        elif kind in ("function_call", "custom_tool_call"):
            calls[id] = payload
        elif kind in ("function_call_output", "custom_tool_call_output"):
            events = _call_events(calls.pop(id, {}), text_in(payload.get("output")))
        elif kind == "item_completed":
            events = _item_events(item)

        if events and id not in finished_ids:
            yield from dated(events, record.get("timestamp"))
            if id:
                finished_ids.add(id)


def _item_events(item: LogRecord) -> list[Event]:
    """List what a completed item of a newer log says."""
    kind = item.get("type")
    if kind == "UserMessage":
        return [Event(kind="prompt", text=text_in(item.get("content")))]
    if kind == "AgentMessage":
        return [Event(kind="reply", text=text_in(item.get("content")))]
    if kind == "CommandExecution" and item.get("status") != "declined":
        output = text_in(item.get("aggregated_output"))
        return [
            Event(kind="command", text=_line(item.get("command")), output=output, exit=exit_of(item.get("exit_code")))
        ]
    if kind != "FileChange" or item.get("status") in ("failed", "declined"):
        return []
    events = []
    for path, change in fields_of(item.get("changes")).items():
        change = fields_of(change)
        if change.get("type") == "add":
            events.append(Event(kind="edit", path=path, after=text_in(change.get("content"))))
        else:
            events += tool_calls.diff_events(path, text_in(change.get("unified_diff")))
    return events


def _call_events(call: LogRecord, output: str) -> list[Event]:
    """List what a call of a function did, given its output. A command that is still running has no exit code yet."""
    arguments = _decoded(text_in(call.get("arguments")))
    result = _command(_line(arguments.get("cmd") or arguments.get("command")), output)
    if call.get("name") == "apply_patch" and "Success" in result.output:
        return tool_calls.patch_events(text_in(call.get("input") or arguments.get("input")))
    if call.get("name") in _SHELL_FUNCTIONS and result.exit != "unknown":
        return [result]
    return []


def _command(command: str, response: str) -> Event:
    """Read what the model is told of a command: its output after a header or, in the oldest logs, in JSON."""
    header = re.match(_HEADER, response)
    if header:
        code = re.search(_EXIT_IN_HEADER, header[0])
        exit = exit_of(int(code[1]) if code else None)
        return Event(kind="command", text=command, output=response[header.end() :], exit=exit)
    wrapped = _decoded(response)
    if "metadata" in wrapped and "output" in wrapped:
        exit = exit_of(fields_of(wrapped["metadata"]).get("exit_code"))
        return Event(kind="command", text=command, output=text_in(wrapped["output"]), exit=exit)
    return Event(kind="command", text=command, output=response)


def _line(command: object) -> str:
    """Return a command as it was typed, though it may be given as a list such as `["bash", "-lc", LINE]`."""
    if not isinstance(command, list):
        return text_in(command)
    words = [str(word) for word in command]
    if len(words) == 3 and words[1] in ("-c", "-lc", "-Command"):
        return words[2]
    return shlex.join(words)


def _decoded(text: str) -> LogRecord:
    """Return the JSON object in a text, or an empty one if it is none."""
    try:
        return fields_of(json.loads(text))
    except (ValueError, RecursionError):
        return {}
