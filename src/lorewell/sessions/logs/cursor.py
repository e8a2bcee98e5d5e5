"""Cursor's logs, `projects/FOLDER/agent-transcripts/ID/ID.jsonl`. They have no times and no results, so no failures."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lorewell.sessions import tool_calls
from lorewell.sessions.events import Event
from lorewell.sessions.logs.lines import LoggedSession, LogRecord, blocks_of, records_in
from lorewell.sessions.tool_calls import fields_of, text_in

_QUERY = re.compile(r"<user_query>(.*?)</user_query>", re.DOTALL)


def recognises(record: LogRecord) -> bool:
    """Say whether a record shows its file to be one of these logs."""
    return record.get("role") in ("user", "assistant") and "content" in fields_of(record.get("message"))


def read(path: Path) -> LoggedSession | None:
    """Read a log. Returns None for a subagent's, whose prompts are not the user's."""
    if path.parent.name == "subagents":
        return None
    folder = None
    for parent in path.parents:
        if parent.name == "agent-transcripts":
            folder = _folder_named(_slug(parent.parent.name), Path(path.anchor))
    return LoggedSession(client="cursor", id=path.stem, folder=folder, branch="", events=_events(path))


def _events(path: Path) -> Iterator[Event]:
    for record in records_in(path):
        if not recognises(record):
            continue
        blocks = blocks_of(record["message"]["content"])
        text = text_in(blocks)
        if record["role"] == "user":
            yield Event(kind="prompt", text="\n".join(_QUERY.findall(text)) or text)
            continue
        if text:
            yield Event(kind="reply", text=text)
        for block in blocks:
            arguments = block.get("input")
            if isinstance(arguments, str):  # a patch
                arguments = {"input": arguments}
            yield from tool_calls.file_events(text_in(block.get("name")), fields_of(arguments))


def _folder_named(slug: str, under: Path) -> Path | None:
    """Find the folder whose path has this slug. A dash may stand for any punctuation, so the disk has to say."""
    with suppress(OSError):
        for child in under.iterdir():
            name = _slug(child.name)
            if name == slug and child.is_dir():
                return child
            if slug.startswith(f"{name}-") and child.is_dir():
                found = _folder_named(slug.removeprefix(f"{name}-"), child)
                if found:
                    return found
    return None


def _slug(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-")
