"""Codex's logs, `sessions/YYYY/MM/DD/rollout-TIME-ID.jsonl`. Its hooks need them too, for how a call ended."""

import heapq
import json
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from lorewell.sessions import shell, tool_calls
from lorewell.sessions.events import Event
from lorewell.sessions.logs.lines import (
    LoggedSession,
    LogRecord,
    dated,
    last_lines,
    records_in,
    records_of,
    records_with,
)
from lorewell.sessions.tool_calls import exit_of, fields_of, text_in

_SHELL_FUNCTIONS = ("exec_command", "shell", "shell_command")
_HEADER = r"(?m)\A(?:(?:Chunk ID|Wall time|Exit code|Process|Original token|Total output).*\n)+Output:\n?"
_EXIT_IN_HEADER = r"(?:exited with code|Exit code:) (-?\d+)"
_STOPPED = -1
"""The exit code of a command that Codex has ended, as it does with all that still run when it exits."""


def recognises(record: LogRecord) -> bool:
    """Say whether a record shows its file to be one of these logs."""
    return record.get("type") == "session_meta" and isinstance(record.get("payload"), dict)


def read(path: Path) -> LoggedSession | None:
    """Read a log. Returns None for that of a subagent, which is read along with its session's."""
    about = next(record for record in records_in(path) if recognises(record))["payload"]
    if about.get("parent_thread_id") or "subagent" in fields_of(about.get("source")):
        return None
    folder = text_in(about.get("cwd"))
    subagents_work = [_work_in(log) for log in _subagents_logs(path)]
    return LoggedSession(
        client="codex",
        id=text_in(about.get("id")) or path.stem,
        folder=Path(folder) if folder else None,
        branch=text_in(fields_of(about.get("git")).get("branch")),
        events=heapq.merge(_events(path), *subagents_work, key=lambda event: event.at),
    )


def hooked_command(command: str, response: str, log: str, call_id: str) -> list[Event]:
    """Read a command that a hook is told of.

    The hook gets no exit code, and of a slow command only what it printed last. The log has all of it by then.
    """
    item = _logged_item(log, call_id) if shell.parse(command).check else {}
    if item.get("type") != "CommandExecution":
        return [_command(command, response)]
    return [event._replace(text=command, output=event.output or response) for event in _item_events(item)]


def hooked_patch(patch: str, log: str, call_id: str) -> list[Event]:
    """Read a patch that a hook is told of. The log's diff is preferred, so that an import finds the same fix."""
    item = _logged_item(log, call_id)
    if item.get("type") != "FileChange":
        return tool_calls.patch_events(patch)
    return _item_events(item)


def _logged_item(log: str, call_id: str) -> LogRecord:
    """Find the item of a completed call among the last records of a log. Returns an empty one if it is not there."""
    if not call_id:
        return {}
    encoded_id = call_id.encode(errors="replace")
    for record in records_of(line for line in last_lines(log) if encoded_id in line):
        item = _completed_item(record)
        if item.get("id") == call_id:
            return item
    return {}


def _completed_item(record: LogRecord) -> LogRecord:
    """Return the item that a record says is complete, or an empty one."""
    payload = fields_of(record.get("payload"))
    if payload.get("type") != "item_completed":
        return {}
    return fields_of(payload.get("item"))


def _subagents_logs(path: Path) -> list[Path]:
    """List the logs of the subagents that a session started, and of those that they started."""
    all_logs = next((folder for folder in path.parents[:4] if folder.name == "sessions"), path.parent)
    logs = [path]
    for log in logs:  # which grows meanwhile
        items = [_completed_item(record) for record in records_with(log, "agent_thread_id")]
        endings = tuple(f"-{item.get('agent_thread_id')}" for item in items if item.get("kind") == "started")
        if endings:
            started = [each for each in sorted(all_logs.rglob("rollout-*.jsonl")) if each.stem.endswith(endings)]
            logs += [each for each in started if each not in logs]
    return logs[1:]


def _work_in(path: Path) -> Iterator[Event]:
    """Yield a subagent's commands and edits. Only its items count, as its log starts with a copy of earlier calls."""
    for record in records_with(path, "item_completed"):
        work = [event for event in _item_events(_completed_item(record)) if event.kind in ("command", "edit")]
        yield from dated(work, record.get("timestamp"))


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
    if kind == "CommandExecution" and item.get("status") != "declined" and item.get("exit_code") != _STOPPED:
        output = text_in(item.get("aggregated_output"))
        exit = exit_of(item.get("exit_code"))
        return [Event(kind="command", text=_line(item.get("command")), output=output, exit=exit)]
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
