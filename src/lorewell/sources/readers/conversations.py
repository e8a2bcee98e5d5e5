"""Conversations: the exports of ChatGPT and Claude, and messages as JSON or JSON Lines.

This module makes a document of the file. `sources/chat_records.py` knows what each program's records look like.
"""

import json
import re
from dataclasses import replace
from typing import Any, NamedTuple

from lorewell.sources import archives, exclusions
from lorewell.sources.chat_exports.messages import ChatOmissions
from lorewell.sources.chat_records import threads_in
from lorewell.sources.decoding import decode
from lorewell.sources.document import Document, Original, Thread, UnreadableError
from lorewell.text import formats

_CHAT_KEY = re.compile(r'"(?:role|mapping|chat_messages)"\s*:')
_OTHER_TEXT_NAME = re.compile(r"(.*/)?(projects|memories)\.json")
_EXPORT_NAME = re.compile(r"(?:.*/)?conversations(?:-\d+)?\.json")


class _ParsedJson(NamedTuple):
    """The records of a JSON or JSON Lines file."""

    records: list[Any]
    broken_lines: list[int]
    """The numbers of the lines that are not JSON."""


def read_json(original: Original, text: str) -> Document | None:
    """Read the conversations in `text`, which is the source decoded. Returns None for JSON that holds none."""
    if not _CHAT_KEY.search(text):
        return None
    parsed = _parse(text)
    omissions = ChatOmissions()
    threads = threads_in(parsed.records, original.stem, omissions)
    if not threads:
        if parsed.broken_lines and _EXPORT_NAME.fullmatch(original.name.lower()):
            raise UnreadableError(f"{_fault_in(text)}; export it again")
        return None
    warnings = omissions.warnings()
    if parsed.broken_lines:
        warnings.append(f"line {parsed.broken_lines[0]} is not JSON, and was passed over")
    return _document(original.stem, threads, warnings)


def read_archive(original: Original) -> Document:
    """Read the zip file that ChatGPT or Claude exports. Any other archive is refused."""
    archive = archives.open_zip(original, _EXPORT_NAME)
    names = sorted(name for name in archive.namelist() if _EXPORT_NAME.fullmatch(name))
    if not names:
        raise UnreadableError("it is an archive, and no ChatGPT or Claude export; unpack it and add the folder")
    threads = []
    omissions = ChatOmissions()
    damaged = []
    for name in names:
        parsed = _parse(decode(archive.read(name)))
        if parsed.broken_lines:
            damaged.append(f"its {name} is cut short or not valid JSON, and was not read in full")
        threads.extend(threads_in(parsed.records, "", omissions))
    if not threads:
        raise UnreadableError("its list of conversations is empty or damaged; export it again")
    unread = [name for name in archive.namelist() if _OTHER_TEXT_NAME.fullmatch(name)]
    passed_over = [f"its {name} is not read; unpack it and add it by name" for name in unread]
    return _document(original.stem, threads, warnings=omissions.warnings() + damaged + passed_over)


def _document(title: str, threads: list[Thread], warnings: list[str]) -> Document:
    """Return the document for a source of conversations. Its own text only lists them, by date and title."""
    if _blank_private_keys(threads):
        warnings = [*warnings, "a turn holds a private key, and was left out"]
    lines = []
    for thread in threads:
        date = thread.turns[0].created[:10]
        lines.append(f"- {date} {thread.title}".replace("-  ", "- "))
    turn_count = sum(len(thread.turns) for thread in threads)
    return Document(
        title=title,
        content="\n".join(lines),
        content_type=formats.CHAT,
        kind="conversation",
        metadata={"threads": len(threads), "turns": turn_count},
        threads=threads,
        warnings=warnings,
    )


def _blank_private_keys(threads: list[Thread]) -> int:
    """Replace, in place, the text of each turn that holds a private key. Returns how many there were."""
    count = 0
    for thread in threads:
        for position, turn in enumerate(thread.turns):
            if exclusions.holds_private_key(turn.text):
                thread.turns[position] = replace(turn, text="(Left out: it holds a private key.)")
                count += 1
    return count


def _parse(text: str) -> _ParsedJson:
    """Parse text as one JSON value, or else as JSON Lines."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        return _parse_lines(text)
    if isinstance(whole, dict) and isinstance(whole.get("conversations"), list):
        whole = whole["conversations"]
    records = whole if isinstance(whole, list) else [whole]
    return _ParsedJson(records=records, broken_lines=[])


def _fault_in(text: str) -> str:
    """Say why an export is not JSON, and on which line."""
    if text.lstrip().startswith(("```", "~~~")):
        return "it starts with a code fence, as text from a chat does"
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return f"it is cut short, or not valid JSON, at line {error.lineno}"
    except (ValueError, RecursionError):
        pass
    return "it is cut short, or not valid JSON"


def _parse_lines(text: str) -> _ParsedJson:
    """Parse JSON Lines. If most lines are not JSON, the text is something else and has no records."""
    records = []
    broken_lines = []
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        try:
            records.append(json.loads(line))
        except (ValueError, RecursionError):
            broken_lines.append(number)
    if len(broken_lines) > len(records):
        records = []
    return _ParsedJson(records=records, broken_lines=broken_lines)
