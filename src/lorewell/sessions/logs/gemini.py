"""Gemini CLI's logs, `tmp/FOLDER/chats/session-TIME-ID.jsonl`, and the older ones that are one JSON object.

Its hooks need them too, for a turn's last message and to know of a compression.
"""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from lorewell.sessions import tool_calls
from lorewell.sessions.events import Event
from lorewell.sessions.logs.lines import LoggedSession, LogRecord, blocks_of, dated, last_lines, records_in, records_of
from lorewell.sessions.tool_calls import fields_of, text_in

_ATTACHED_FILES = "--- Content from referenced files ---"
_NO_REPLY = "[no response text]"
_SUMMARY = "<state_snapshot>"
_LONGEST_PAUSE_SECONDS = 2
"""After an automatic compression the session goes on at once. After `/compress` it waits for the user."""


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
    for record in _without_compressions(records):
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


def typed(prompt: str) -> str:
    """Return a prompt without the text of the files that it names with `@`."""
    return prompt.partition(_ATTACHED_FILES)[0]


def hooked_reply(all_said: str, log: str) -> str:
    """Return the last message of a turn. A hook is given all of them as one text, so the log has to say."""
    if all_said == _NO_REPLY:
        return ""
    replies = (record for record in records_of(reversed(last_lines(log))) if record.get("type") == "gemini")
    last = text_in(next(replies, {}).get("content")).strip()
    if last and all_said.rstrip().endswith(last):
        return last
    return all_said


def has_just_compressed(log: str) -> bool:
    """Say whether the model has answered exactly once since an automatic compression.

    Hooks are not told of one, but they run before each request to the model. So this is true for one of them.
    """
    lines = last_lines(log)
    mark = _SUMMARY.encode()
    summaries = [number for number, line in enumerate(lines) if mark in line and _is_summary(_record_of(line))]
    if not summaries:
        return False
    first_message = None
    reply_ids = set()
    for record in _without_compressions(records_of(lines[summaries[-1] :])):
        if first_message is None and "id" in record:
            first_message = record
        if record.get("type") == "gemini":
            reply_ids.add(text_in(record.get("id")))
        if len(reply_ids) > 1:
            return False
    if not (reply_ids and first_message):
        return False
    return _follows_at_once(_record_of(lines[summaries[-1]]), first_message)


def _record_of(line: bytes) -> LogRecord:
    return next(records_of([line]), {})


def _follows_at_once(earlier: LogRecord, later: LogRecord) -> bool:
    try:
        pause = datetime.fromisoformat(later["timestamp"]) - datetime.fromisoformat(earlier["timestamp"])
    except (KeyError, TypeError, ValueError):
        return False
    return pause.total_seconds() < _LONGEST_PAUSE_SECONDS


def _is_summary(message: LogRecord) -> bool:
    """Say whether a message is the summary that a compression puts in the place of earlier ones."""
    return message.get("type") == "user" and _SUMMARY in text_in(message.get("content"))


def _without_compressions(records: Iterable[LogRecord]) -> Iterator[LogRecord]:
    """Leave out what a compression writes: a summary in the user's name, and then the latest messages once more."""
    is_rewriting = False
    for record in records:
        is_rewriting = _is_summary(record) or (is_rewriting and "id" in record)
        replacements = blocks_of(fields_of(record.get("$set")).get("messages"))
        if not is_rewriting and not any(_is_summary(message) for message in replacements):
            yield record


def _replayed(messages: dict[str, LogRecord], record: LogRecord) -> dict[str, LogRecord]:
    """Return the messages as they are after one more record, which may add, replace or take back some.

    A `$patch` is passed over. It changes what the model is sent, and not what has happened.
    """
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
            yield from dated([Event(kind="prompt", text=typed(text))], message.get("timestamp"))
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
    overwritten = text_in(fields_of(call.get("resultDisplay")).get("originalContent"))
    return tool_calls.file_events(tool, arguments, overwritten=overwritten)
