"""Finding conversations in JSON records: ChatGPT's, Claude's, and plain messages with a role and a content."""

from typing import Any

from lorewell.core.types import Data
from lorewell.sources.chat_exports import chatgpt, claude
from lorewell.sources.chat_exports.messages import TIME_FIELDS, ChatOmissions, spoken_text, time_of
from lorewell.sources.document import Thread, Turn, as_title

_MESSAGE_FIELDS = {"role", "content", "name", "speaker", "id", *TIME_FIELDS}
_THREAD_FIELDS = {"messages", "id", "title", *TIME_FIELDS}
_SPEAKING_ROLES = ("assistant", "user", "human")
_MACHINE_ROLES = ("system", "developer", "tool", "function")


def threads_in(records: list[Any], default_title: str, omissions: ChatOmissions) -> list[Thread]:
    """Return the conversations that have any turn. The records are the messages of one, or are a conversation each."""
    if not all(isinstance(record, dict) for record in records):
        return []
    candidates: list[Thread | None]
    if _are_messages(records):
        candidates = [Thread(title=default_title, turns=_plain_turns(records))]
    else:
        candidates = [_thread_of(record, default_title, omissions) for record in records]
    return [thread for thread in candidates if thread and thread.turns]


def _thread_of(record: Data, default_title: str, omissions: ChatOmissions) -> Thread | None:
    """Return the conversation that one record holds, or None if it has no shape that is known."""
    id = str(record.get("conversation_id") or record.get("uuid") or record.get("id") or "")
    if isinstance(record.get("mapping"), dict) and "title" in record:
        return Thread(
            title=as_title(record["title"]),
            turns=chatgpt.turns_of(record, omissions),
            id=_prefixed("chatgpt:", id),
            link=_prefixed("https://chatgpt.com/c/", id),
        )
    if isinstance(record.get("chat_messages"), list):
        return Thread(
            title=as_title(record.get("name")),
            turns=claude.turns_of(record, omissions),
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
        text = spoken_text(record["content"])
        if text:
            speaker = as_title(record.get("name") or record.get("speaker") or record["role"])
            turns.append(Turn(speaker=speaker, text=text, created=time_of(record)))
    return turns
