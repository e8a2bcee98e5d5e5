"""Conversations: the exports of ChatGPT and Claude, and messages as JSON or JSON Lines."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from lorewell.core.types import Data
from lorewell.sources import archives, exclusions
from lorewell.sources.decoding import decode
from lorewell.sources.document import Document, Original, Thread, Turn, UnreadableError, blocks, title_of
from lorewell.text import formats, times

_MAYBE = re.compile(r'"(?:role|mapping|chat_messages)"\s*:')
_EXPORTED = re.compile(r"(?:.*/)?conversations(?:-\d+)?\.json")
_TIMES = ("timestamp", "created_at", "create_time", "created", "time", "date")
_FIELDS = {"role", "content", "name", "speaker", "id", *_TIMES}
_MACHINERY = ("system", "developer", "tool", "function")
_CITATION = re.compile("\ue200[^\ue201]{0,500}\ue201")  # ChatGPT's marks for its own interface
_LATEST_SECONDS = 1e11  # a larger time is in milliseconds


def read(original: Original, text: str) -> Document | None:
    """None for JSON that is no conversation."""
    if not _MAYBE.search(text):
        return None
    records, broken = _records(text)
    if not (threads := _threads(records, original.stem)):
        if broken and _EXPORTED.fullmatch(original.name.lower()):
            raise UnreadableError("it is cut short, or not valid JSON; export it again")
        return None
    return _document(original, threads, [f"line {broken[0]} is not JSON, and was passed over"] if broken else [])


def read_archive(original: Original) -> Document:
    archive = archives.archive(original, _EXPORTED)
    names = sorted(filter(_EXPORTED.fullmatch, archive.namelist()))
    if not (threads := [found for name in names for found in _threads(_records(decode(archive.read(name)))[0], "")]):
        if names:
            raise UnreadableError("its list of conversations is empty or damaged; export it again")
        raise UnreadableError("it is an archive, and no ChatGPT or Claude export; unpack it and add the folder")
    return _document(original, threads, [])


def _document(original: Original, threads: list[Thread], warnings: list[str]) -> Document:
    """The source's own item lists its threads."""
    for turns in (thread.turns for thread in threads):
        for position in [n for n, turn in enumerate(turns) if exclusions.holds_private_key(turn.text)]:
            turns[position] = replace(turns[position], text="(Left out: it holds a private key.)")
            warnings = [*warnings[:1], "a turn holds a private key, and was left out"]
    lines = [f"- {thread.turns[0].created[:10]} {thread.title}".replace("-  ", "- ") for thread in threads]
    about = {"threads": len(threads), "turns": sum(len(thread.turns) for thread in threads)}
    return Document(
        original.stem, "\n".join(lines), formats.CHAT, "conversation", about, threads=threads, warnings=warnings
    )


def _records(text: str) -> tuple[list[Any], list[int]]:
    """The records, and the numbers of the lines that are not JSON."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        records, broken = [], []
        for number, line in enumerate(text.split("\n"), start=1):
            try:
                records += [json.loads(line)] if line.strip() else []
            except (ValueError, RecursionError):
                broken.append(number)
        return (records if len(records) >= len(broken) else []), broken
    if isinstance(whole, dict) and isinstance(whole.get("conversations"), list):
        whole = whole["conversations"]
    return (whole if isinstance(whole, list) else [whole]), []


def _threads(records: list[Any], name: str) -> list[Thread]:
    if not all(isinstance(record, dict) for record in records):
        return []
    threads = []
    if _is_chat(records):
        threads = [Thread(name, _plain_turns(records))]
    for record in () if threads else records:
        id = str(record.get("conversation_id") or record.get("uuid") or record.get("id") or "")
        if isinstance(record.get("mapping"), dict) and "title" in record:
            turns, title = list(_chatgpt_turns(record)), title_of(record["title"])
            threads.append(Thread(title, turns, id and f"chatgpt:{id}", id and f"https://chatgpt.com/c/{id}"))
        elif isinstance(record.get("chat_messages"), list):
            turns, title = list(_claude_turns(record)), title_of(record.get("name"))
            threads.append(Thread(title, turns, id and f"claude:{id}", id and f"https://claude.ai/chat/{id}"))
        elif isinstance(record.get("messages"), list) and record.keys() <= {"messages", "id", "title", *_TIMES}:
            threads.append(Thread(title_of(record.get("title")) or name, _plain_turns(record["messages"])))
    return [thread for thread in threads if thread.turns]


def _is_chat(records: list[Data]) -> bool:
    """Other data has roles too. Unless an assistant or a user speaks, no record may have a field that would be lost."""
    messages = list(filter(_is_message, records))
    spoken = any(message["role"] in ("assistant", "user", "human") for message in messages)
    plain = all(message.keys() <= _FIELDS and message["role"] not in _MACHINERY for message in messages)
    return 2 * len(messages) > len(records) and (spoken or plain)


def _is_message(record: object) -> bool:
    return isinstance(record, dict) and isinstance(record.get("role"), str) and "content" in record


def _plain_turns(records: list[Any]) -> list[Turn]:
    return [
        Turn(title_of(record.get("name") or record.get("speaker") or record["role"]), text, _time(record))
        for record in filter(_is_message, records)
        if record["role"] not in _MACHINERY and (text := _text(record["content"]))
    ]


def _chatgpt_turns(record: Data) -> Iterator[Turn]:
    """Messages form a tree, as edits and retries branch it. The conversation is the path to its current node."""
    nodes, path = record["mapping"], dict[str, Data]()
    at = record.get("current_node") or next(reversed(nodes), "")
    while isinstance(nodes.get(at), dict) and at not in path:
        path[at], at = nodes[at].get("message") or {}, nodes[at].get("parent")
    created = _time(record)
    for id, message in reversed(path.items()):
        role, created = (message.get("author") or {}).get("role"), _time(message) or created
        hidden = (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
        if role in ("user", "assistant") and not hidden and message.get("recipient", "all") == "all":
            content = message.get("content") or {}
            if text := _CITATION.sub("", _text(content.get("parts") or content.get("text"))).strip():
                yield Turn(role, text, created, id)


def _claude_turns(record: Data) -> Iterator[Turn]:
    for message in record["chat_messages"]:
        attached = [
            f"Attachment: {attachment.get('file_name', '')}\n\n{attachment['extracted_content']}"
            for attachment in message.get("attachments") or []
            if attachment.get("extracted_content")
        ]
        if text := blocks(_text(message.get("content")) or _text(message.get("text")), *attached):
            speaker = "user" if message.get("sender") == "human" else "assistant"
            yield Turn(speaker, text, _time(message) or _time(record), str(message.get("uuid") or ""))


def _text(content: object) -> str:
    """Only what was said: no thinking, tool call or image."""
    if isinstance(content, list):
        return blocks(*map(_text, content))
    if isinstance(content, dict):
        return _text(content.get("text"))
    return content.strip() if isinstance(content, str) else ""


def _time(record: Data) -> str:
    for value in filter(None, map(record.get, _TIMES)):
        try:
            if isinstance(value, str) and not value.replace(".", "", 1).isdecimal():
                return times.parse_moment(value)
            seconds = float(value)
            return times.stamp(datetime.fromtimestamp(seconds / (1000 if seconds > _LATEST_SECONDS else 1), UTC))
        except (ValueError, TypeError, OverflowError, OSError):
            continue
    return ""
