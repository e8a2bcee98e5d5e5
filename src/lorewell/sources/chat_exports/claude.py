"""The conversations in an export from Claude.

An edit or a retry starts a new branch, and the export lists the messages of all branches together.
"""

from lorewell.core.types import Data
from lorewell.sources import saved_values
from lorewell.sources.chat_exports.messages import ChatOmissions, labelled, spoken_text, time_of
from lorewell.sources.document import Turn, join_blocks

_PARENT = "parent_message_uuid"
_NO_PARENT = "00000000-0000-4000-8000-000000000000"
_CONVERSATION_FIELDS = {
    *("uuid", "name", "summary", "created_at", "updated_at", "chat_messages", "current_leaf_message_uuid"),
    *("account", "model", "settings", "platform", "project", "project_uuid", "is_starred", "is_temporary"),
}
_MESSAGE_FIELDS = {
    *("uuid", _PARENT, "sender", "text", "content", "created_at", "updated_at", "attachments", "files", "files_v2"),
    *("index", "truncated", "stop_reason", "input_mode", "sync_sources", "chat_feedback"),
}
_UNSPOKEN_TYPES = ("thinking", "redacted_thinking", "tool_use", "tool_result", "token_budget")
_KNOWN_TYPES = (*_UNSPOKEN_TYPES, "text", "image", "voice_note")


def turns_of(conversation: Data, omissions: ChatOmissions) -> list[Turn]:
    """Return the turns of the branch that stands, each followed by the text of its attachments and artifacts."""
    omissions.note_unknown_fields(conversation, _CONVERSATION_FIELDS, "conversation")
    messages = saved_values.objects(conversation["chat_messages"])
    standing = _standing_branch(messages, conversation.get("current_leaf_message_uuid"))
    for index in set(range(len(messages))).difference(standing):
        if _text_of(messages[index], ChatOmissions()):
            omissions.abandoned_turns += 1

    turns = []
    for index in standing:
        message = messages[index]
        omissions.note_unknown_fields(message, _MESSAGE_FIELDS, "message")
        text = _text_of(message, omissions)
        if text:
            speaker = "user" if _is_users(message) else "assistant"
            created = time_of(message) or time_of(conversation)
            turns.append(Turn(speaker=speaker, text=text, created=created, id=str(message.get("uuid") or "")))
    return turns


def _standing_branch(messages: list[Data], current_leaf: object) -> list[int]:
    """List the indexes of the messages that lead to the current one, or if none is named, to the latest.

    An export without parents is one branch.
    """
    index_by_id = {str(message["uuid"]): index for index, message in enumerate(messages) if message.get("uuid")}
    if not any(str(message.get(_PARENT)) in index_by_id for message in messages):
        return list(range(len(messages)))

    parents = _parents(messages, index_by_id)
    leaves = parents.keys() - parents.values() or parents.keys()
    latest_first = [index for index in reversed(parents) if index in leaves]
    latest = next((index for index in latest_first if not _is_failed_retry(index, messages, parents)), latest_first[0])
    branch: dict[int, None] = {}
    index: int | None = index_by_id.get(str(current_leaf), latest)
    while index is not None and index not in branch:
        branch[index] = None
        index = parents[index]
    return list(reversed(branch))


def _is_failed_retry(index: int, messages: list[Data], parents: dict[int, int | None]) -> bool:
    """Tell whether a message says nothing, and another follows the same parent."""
    if _text_of(messages[index], ChatOmissions()):
        return False
    return list(parents.values()).count(parents[index]) > 1


def _parents(messages: list[Data], index_by_id: dict[str, int]) -> dict[int, int | None]:
    """Return the index of each message's parent, in order of time. One of no known parent follows the one before."""
    order = list(range(len(messages)))
    if all(map(time_of, messages)):
        order.sort(key=lambda index: time_of(messages[index]))
    root_marks = (None, "", _NO_PARENT, messages[order[0]].get(_PARENT))

    parents: dict[int, int | None] = {}
    previous = None
    follows_unlinked_answer = False  # as in the part of a conversation from before parents were recorded
    for index in order:
        message = messages[index]
        parent = index_by_id.get(str(message.get(_PARENT)))
        is_marked_as_root = _PARENT in message and message[_PARENT] in root_marks
        is_first_question = is_marked_as_root and _is_users(message) and not follows_unlinked_answer
        parents[index] = previous if parent is None and not is_first_question else parent
        previous = index
        follows_unlinked_answer = parent is None and not _is_users(message)
    return parents


def _is_users(message: Data) -> bool:
    return message.get("sender") == "human"


def _text_of(message: Data, omissions: ChatOmissions) -> str:
    """Return what a message says, and then its artifacts and attachments."""
    pieces = saved_values.objects(message.get("content"))
    said = spoken_text(message.get("content"))
    if not said and not any(piece.get("type") in _UNSPOKEN_TYPES for piece in pieces):  # `text` has those too
        said = spoken_text(message.get("text"))

    blocks = [said]
    for piece in pieces:
        if not spoken_text(piece):
            omissions.note_unknown_type(piece.get("type"), _KNOWN_TYPES)
        artifact = saved_values.inner(piece, "input")
        if piece.get("name") == "artifacts" and artifact.get("content"):
            blocks.append(labelled("Artifact", artifact.get("title"), artifact["content"]))
    return join_blocks(*blocks, *_attachments(message, omissions))


def _attachments(message: Data, omissions: ChatOmissions) -> list[str]:
    """Return each attached file's name, with its text if Claude extracted that. `files` may list it a second time."""
    blocks = []
    names = []
    for file in saved_values.objects(message.get("attachments")) + saved_values.objects(message.get("files")):
        name = file.get("file_name")
        text = file.get("extracted_content")
        if text or (name and name not in names):
            blocks.append(labelled("Attachment", name, text))
            names.append(name)
            if not text:
                omissions.attachments_without_text += 1
    return blocks
