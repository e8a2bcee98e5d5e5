"""Gemini CLI's logs, `tmp/FOLDER/chats/session-TIME-ID.jsonl`, and the older ones that are one JSON object."""

import json
from collections.abc import Iterator
from pathlib import Path

from lorewell.sessions import tool_calls
from lorewell.sessions.events import Event
from lorewell.sessions.logs.lines import LoggedSession, LogRecord, blocks_of, dated, records_in
from lorewell.sessions.tool_calls import fields_of, text_in


def recognises(record: LogRecord) -> bool:
    """Say whether a record shows its file to be one of these logs."""
    return "sessionId" in record and "startTime" in record


def read(path: Path) -> LoggedSession | None:
    """Read a log. Returns None for a subagent's, whose prompts are not the user's."""
    records = iter([whole_file(path)]) if path.suffix == ".json" else records_in(path)
    header = next(record for record in records if recognises(record))
    if header.get("kind") == "subagent":
        return None
    messages = _by_id(header.get("messages"))
    for record in records:
        messages = _replayed(messages, record)

    folder = None
    root_file = path.parent.parent / ".project_root"
    if root_file.is_file():
        folder = Path(root_file.read_text("utf-8-sig", errors="replace").strip())
    events = _events(list(messages.values()))
    return LoggedSession(client="gemini", id=text_in(header["sessionId"]), folder=folder, branch="", events=events)


def whole_file(path: Path) -> LogRecord:
    """Return the one object of an older log, or an empty one if the file is something else."""
    try:
        return fields_of(json.loads(path.read_bytes()))
    except (ValueError, RecursionError):
        return {}


def _replayed(messages: dict[str, LogRecord], record: LogRecord) -> dict[str, LogRecord]:
    """Return the messages as they are after one more record, which may add, replace or take back some."""
    if "messages" in fields_of(record.get("$set")):
        return _by_id(record["$set"]["messages"])
    if "$rewindTo" in record:
        ids = list(messages)
        kept_count = ids.index(record["$rewindTo"]) if record["$rewindTo"] in ids else len(ids)
        return {id: messages[id] for id in ids[:kept_count]}
    if "id" in record:
        messages[text_in(record["id"])] = record
    return messages


def _by_id(messages: object) -> dict[str, LogRecord]:
    return {text_in(message.get("id")): message for message in blocks_of(messages)}


def _events(messages: list[LogRecord]) -> Iterator[Event]:
    for message in messages:
        text = text_in(message.get("content"))
        if message.get("type") == "user":
            yield from dated([Event(kind="prompt", text=text)], message.get("timestamp"))
        elif message.get("type") == "gemini":
            yield from dated([Event(kind="reply", text=text)], message.get("timestamp"))
            for call in blocks_of(message.get("toolCalls")):
                yield from dated(_done(call), call.get("timestamp") or message.get("timestamp"))


def _done(call: LogRecord) -> list[Event]:
    """List what a call of a tool did."""
    tool = text_in(call.get("name"))
    arguments = fields_of(call.get("args"))
    if tool in tool_calls.SHELL_TOOLS:
        responses = [fields_of(part.get("functionResponse")).get("response") for part in blocks_of(call.get("result"))]
        result = text_in([fields_of(response).get("output") for response in responses])
        return tool_calls.gemini_command(text_in(arguments.get("command")), result)
    if call.get("status") != "success":
        return []
    return tool_calls.file_events(tool, arguments)
