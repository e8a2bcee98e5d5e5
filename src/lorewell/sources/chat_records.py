"""Finding conversations in JSON records: ChatGPT's, Claude's, and plain messages with a role and a content."""

import re
from datetime import UTC, datetime
from typing import Any

from lorewell.core.types import Data
from lorewell.sources.document import Thread, Turn, as_title, join_blocks
from lorewell.text import times

_TIME_FIELDS = ("timestamp", "created_at", "create_time", "created", "time", "date")
_MESSAGE_FIELDS = {"role", "content", "name", "speaker", "id", *_TIME_FIELDS}
_THREAD_FIELDS = {"messages", "id", "title", *_TIME_FIELDS}
_SPEAKING_ROLES = ("assistant", "user", "human")
_MACHINE_ROLES = ("system", "developer", "tool", "function")
_CHATGPT_CITATION = re.compile("\ue200[^\ue201]{0,500}\ue201")  # marks for ChatGPT's own interface
_LATEST_SECONDS = 1e11  # a larger time is in milliseconds


def threads_in(records: list[Any], default_title: str) -> list[Thread]:
    """Return the conversations that have any turn. The records are the messages of one, or are a conversation each."""
    if not all(isinstance(record, dict) for record in records):
        return []
    candidates: list[Thread | None]
    if _are_messages(records):
        candidates = [Thread(title=default_title, turns=_plain_turns(records))]
    else:
        candidates = [_thread_of(record, default_title) for record in records]
    return [thread for thread in candidates if thread and thread.turns]


def _thread_of(record: Data, default_title: str) -> Thread | None:
    """Return the conversation that one record holds, or None if it has no shape that is known."""
    id = str(record.get("conversation_id") or record.get("uuid") or record.get("id") or "")
    if isinstance(record.get("mapping"), dict) and "title" in record:
        return Thread(
            title=as_title(record["title"]),
            turns=_chatgpt_turns(record),
            id=_prefixed("chatgpt:", id),
            link=_prefixed("https://chatgpt.com/c/", id),
        )
    if isinstance(record.get("chat_messages"), list):
        return Thread(
            title=as_title(record.get("name")),
            turns=_claude_turns(record),
            id=_prefixed("claude:", id),
            link=_prefixed("https://claude.ai/chat/", id),
        )
    if isinstance(record.get("messages"), list) and record.keys() <= _THREAD_FIELDS:
        return Thread(title=as_title(record.get("title")) or default_title, turns=_plain_turns(record["messages"]))
    return None


def _prefixed(prefix: str, id: str) -> str:
    """Put a prefix before an id. An empty id stays empty."""
    if not id:
        return ""
    return prefix + id


def _are_messages(records: list[Data]) -> bool:
    """Tell whether records are the messages of one conversation.

    Most must look like messages. Other data has roles too, so unless an assistant or a user speaks, no message may
    have a field or a role that would be lost.
    """
    messages = [record for record in records if _is_message(record)]
    if 2 * len(messages) <= len(records):
        return False
    if any(message["role"] in _SPEAKING_ROLES for message in messages):
        return True
    return all(message.keys() <= _MESSAGE_FIELDS and message["role"] not in _MACHINE_ROLES for message in messages)


def _is_message(record: object) -> bool:
    return isinstance(record, dict) and isinstance(record.get("role"), str) and "content" in record


def _plain_turns(records: list[Any]) -> list[Turn]:
    """Return a turn for each message that has text, except for those of the system and of tools."""
    turns = []
    for record in records:
        if not _is_message(record) or record["role"] in _MACHINE_ROLES:
            continue
        text = _spoken_text(record["content"])
        if text:
            speaker = as_title(record.get("name") or record.get("speaker") or record["role"])
            turns.append(Turn(speaker=speaker, text=text, created=_time_of(record)))
    return turns


def _chatgpt_turns(conversation: Data) -> list[Turn]:
    """Return the turns that ChatGPT shows. One without a time takes that of the message before it."""
    turns = []
    created = _time_of(conversation)
    for id, message in _chatgpt_current_branch(conversation):
        created = _time_of(message) or created
        role = (message.get("author") or {}).get("role")
        is_hidden = (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
        is_for_a_tool = message.get("recipient", "all") != "all"
        if role not in ("user", "assistant") or is_hidden or is_for_a_tool:
            continue
        content = message.get("content") or {}
        text = _spoken_text(content.get("parts") or content.get("text"))
        text = _CHATGPT_CITATION.sub("", text).strip()
        if text:
            turns.append(Turn(speaker=role, text=text, created=created, id=id))
    return turns


def _chatgpt_current_branch(conversation: Data) -> list[tuple[str, Data]]:
    """List the id and message of each node from the root to the current one.

    ChatGPT's messages form a tree, as edits and retries branch it, and only this path is the conversation.
    """
    nodes = conversation["mapping"]
    messages: dict[str, Data] = {}
    id = conversation.get("current_node") or next(reversed(nodes), "")
    while isinstance(nodes.get(id), dict) and id not in messages:
        messages[id] = nodes[id].get("message") or {}
        id = nodes[id].get("parent")
    return list(reversed(messages.items()))


def _claude_turns(conversation: Data) -> list[Turn]:
    """Return the turns of one of Claude's conversations, each followed by the text of its attachments."""
    turns = []
    for message in conversation["chat_messages"]:
        blocks = [_spoken_text(message.get("content")) or _spoken_text(message.get("text"))]
        for attachment in message.get("attachments") or []:
            if attachment.get("extracted_content"):
                blocks.append(f"Attachment: {attachment.get('file_name', '')}\n\n{attachment['extracted_content']}")
        text = join_blocks(*blocks)
        if text:
            speaker = "user" if message.get("sender") == "human" else "assistant"
            created = _time_of(message) or _time_of(conversation)
            turns.append(Turn(speaker=speaker, text=text, created=created, id=str(message.get("uuid") or "")))
    return turns


def _spoken_text(content: object) -> str:
    """Return only what was said in a message's content: no thinking, tool call or image."""
    if isinstance(content, list):
        texts = [_spoken_text(part) for part in content]
        return join_blocks(*texts)
    if isinstance(content, dict):
        return _spoken_text(content.get("text"))
    if isinstance(content, str):
        return content.strip()
    return ""


def _time_of(record: Data) -> str:
    """Return the first valid time among a record's fields, or nothing if it has none."""
    for name in _TIME_FIELDS:
        if not record.get(name):
            continue
        try:
            return _parse_time(record[name])
        except (ValueError, TypeError, OverflowError, OSError):
            continue
    return ""


def _parse_time(value: Any) -> str:
    """Parse a time given as ISO text, or as seconds or milliseconds since 1970."""
    if isinstance(value, str) and not value.replace(".", "", 1).isdecimal():
        return times.parse_moment(value)
    seconds = float(value)
    if seconds > _LATEST_SECONDS:
        seconds /= 1000
    return times.stamp(datetime.fromtimestamp(seconds, UTC))
