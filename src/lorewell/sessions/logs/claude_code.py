"""Claude Code's logs: `projects/FOLDER/SESSION.jsonl`, with those of its subagents in `SESSION/subagents/`."""

import heapq
import re
from collections.abc import Iterator
from pathlib import Path

from lorewell.sessions import tool_calls
from lorewell.sessions.events import Event
from lorewell.sessions.logs.lines import LoggedSession, LogRecord, blocks_of, dated, records_in, records_with
from lorewell.sessions.tool_calls import fields_of, text_in

_NOT_THE_USERS = re.compile(r"<command-name>|<bash-(?:input|stdout|stderr)>|^\[Request interrupted")
_SKILL_CALL = re.compile(
    r"<command-message>[^<]*</command-message>\s*<command-name>([^<]*)</command-name>"
    r"(?:\s*<command-args>(.*)</command-args>)?",
    re.DOTALL,
)
"""A slash command that is sent to the model. One that the client carries out itself has its name first."""


def recognises(record: LogRecord) -> bool:
    """Say whether a record shows its file to be one of these logs."""
    return record.get("type") in ("user", "assistant") and "sessionId" in record and "message" in record


def read(path: Path) -> LoggedSession | None:
    """Read a log. Returns None for a subagent's, which is read along with its session's."""
    own_records = (record for record in records_in(path) if recognises(record) and not record.get("isSidechain"))
    first = next(own_records, None)
    if first is None:
        return None
    # A session that goes on from another starts with a copy of that one's records, which keep their id.
    is_copy = first["sessionId"] != path.stem
    if is_copy:
        first = next((record for record in own_records if record["sessionId"] == path.stem), first)

    session_id = text_in(first["sessionId"])
    logs = [path, *sorted(path.with_suffix("").glob("subagents/*.jsonl"))]
    folder = text_in(first.get("cwd"))
    return LoggedSession(
        client="claude-code",
        id=session_id,
        folder=Path(folder) if folder else None,
        branch=text_in(first.get("gitBranch")),
        events=heapq.merge(*(_events(log, session_id) for log in logs), key=lambda event: event.at),
    )


def _events(path: Path, session_id: str) -> Iterator[Event]:
    """Yield the events of one session in a file. A tool's call counts once its result has come."""
    calls: dict[str, LogRecord] = {}
    for record in _own_records(path, session_id):
        attachment = fields_of(record.get("attachment"))
        if attachment.get("type") == "queued_command" and attachment.get("commandMode") == "prompt":
            record = record | _as_message(attachment)
        if not recognises(record):
            continue
        blocks = blocks_of(fields_of(record["message"]).get("content"))
        events = _said(record, blocks)
        for block in blocks:
            if block.get("type") == "tool_use":
                calls[text_in(block.get("id"))] = block
            elif block.get("type") == "tool_result":
                call = calls.pop(text_in(block.get("tool_use_id")), {})
                events += _done(call, block, fields_of(record.get("toolUseResult")))
        yield from dated(events, record.get("timestamp"))


def _own_records(path: Path, session_id: str) -> Iterator[LogRecord]:
    """Yield a session's records, without those that a fork has copied from the session that it goes on from.

    The copies may bear the fork's id. Then only the model's replies among them say in which session they were made.
    """
    last_copy = None
    for record in records_with(path, "requestSessionId"):
        if record.get("requestSessionId") not in (None, session_id):
            last_copy = record
    for record in records_in(path):
        if last_copy is None and record.get("sessionId") == session_id and not record.get("forkedFrom"):
            yield record
        elif record == last_copy:
            last_copy = None


def _as_message(queued: LogRecord) -> LogRecord:
    """Return the fields of an ordinary message for a prompt that was typed while the agent worked."""
    return {"type": "user", "message": {"content": queued.get("prompt")}, "isMeta": queued.get("isMeta")}


def _said(record: LogRecord, blocks: list[LogRecord]) -> list[Event]:
    """List the prompt or the reply in a record, unless a subagent or the client itself wrote it."""
    text = text_in([block for block in blocks if block.get("type") == "text"])
    if not text or any(record.get(mark) for mark in ("isMeta", "isCompactSummary", "isSidechain", "isApiErrorMessage")):
        return []
    if record["type"] == "assistant":
        return [Event(kind="reply", text=text)]
    skill_call = _SKILL_CALL.match(text)
    if skill_call:
        return [Event(kind="prompt", text=" ".join(skill_call.groups("")))]
    if _NOT_THE_USERS.search(text):
        return []
    return [Event(kind="prompt", text=text)]


def _done(call: LogRecord, result: LogRecord, details: LogRecord) -> list[Event]:
    """List what a call of a tool did."""
    tool = text_in(call.get("name"))
    arguments = fields_of(call.get("input"))
    output = text_in(result.get("content"))
    if tool in tool_calls.SHELL_TOOLS:
        command = text_in(arguments.get("command"))
        if result.get("is_error"):
            return tool_calls.claude_failure(command, output)
        return tool_calls.claude_success(command, output, details)
    if result.get("is_error"):
        return []
    return tool_calls.file_events(tool, arguments, overwritten=text_in(details.get("originalFile")))
