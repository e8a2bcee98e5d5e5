"""The conversations in an export from ChatGPT.

Its messages form a tree, as edits and retries branch it, and only the path to the current one is the conversation.
"""

import json
import re
from contextlib import suppress

from lorewell.core.types import Data
from lorewell.sources import saved_values
from lorewell.sources.chat_exports.messages import ChatOmissions, labelled, spoken_text, time_of
from lorewell.sources.document import Turn, join_blocks

_MESSAGE_FIELDS = {
    *("id", "author", "create_time", "update_time", "content", "metadata", "recipient"),
    *("status", "end_turn", "weight", "channel"),
}
_KNOWN_TYPES = (
    *("text", "multimodal_text", "code", "thoughts", "reasoning_recap"),
    *("user_editable_context", "model_editable_context"),
)
_NEW_CANVAS = "canmore.create_textdoc"
# Marks for ChatGPT's own interface. Most are citations, but an entity is shown as its name.
_ENTITY = re.compile("\ue200(?:product_)?entity\ue202(\\[[^\ue201]{0,500})\ue201")
_OTHER_MARK = re.compile("\ue200[^\ue201]{0,500}\ue201|[\ue203\ue204\ue206]|【[\\d:]+†[^】]{0,200}】")


def turns_of(conversation: Data, omissions: ChatOmissions) -> list[Turn]:
    """Return the turns that ChatGPT shows. One without a time takes that of the message before it."""
    nodes = conversation["mapping"]
    messages = {id: saved_values.inner(node, "message") for id, node in nodes.items() if isinstance(node, dict)}
    standing = _current_branch(conversation)
    for id in messages.keys() - standing:
        if _text_of(messages[id], {}, ChatOmissions()):
            omissions.abandoned_turns += 1

    file_texts = _quoted_files([messages[id] for id in standing])
    turns = []
    created = time_of(conversation)
    for id in standing:
        message = messages[id]
        created = time_of(message) or created
        omissions.note_unknown_fields(message, _MESSAGE_FIELDS, "message")
        text = _text_of(message, file_texts, omissions)
        if text:
            turns.append(Turn(speaker=message["author"]["role"], text=text, created=created, id=id))
    return turns


def _current_branch(conversation: Data) -> list[str]:
    """List the id of each node from the root to the current one, or if that is not there, to the last."""
    nodes = conversation["mapping"]
    branch: dict[str, None] = {}
    id = str(conversation.get("current_node"))
    if id not in nodes:
        id = next(reversed(nodes), "")
    while isinstance(nodes.get(id), dict) and id not in branch:
        branch[id] = None
        id = str(nodes[id].get("parent"))
    return list(reversed(branch))


def _quoted_files(messages: list[Data]) -> dict[str, str]:
    """Return, by a file's id, the text that ChatGPT's tool for uploads quoted from it."""
    texts: dict[str, str] = {}
    for message in messages:
        content = saved_values.inner(message, "content")
        if content.get("content_type") == "tether_quote":
            id = str(content.get("url"))
            texts[id] = join_blocks(texts.get(id, ""), spoken_text(content))
    return texts


def _text_of(message: Data, file_texts: dict[str, str], omissions: ChatOmissions) -> str:
    """Return what is shown of a message, and then its attachments. That is nothing for the system and for tools."""
    metadata = saved_values.inner(message, "metadata")
    is_hidden = metadata.get("is_visually_hidden_from_conversation")
    if saved_values.inner(message, "author").get("role") not in ("user", "assistant") or is_hidden:
        return ""
    content = saved_values.inner(message, "content")
    said = spoken_text(content.get("parts") or content.get("text"))
    if message.get("recipient") == _NEW_CANVAS:
        return _canvas(said)
    if message.get("recipient") not in ("all", None):
        return ""
    if not said:
        omissions.note_unknown_type(content.get("content_type"), _KNOWN_TYPES)

    blocks = [_OTHER_MARK.sub("", _ENTITY.sub(_entity_name, said)).strip()]
    for file in saved_values.objects(metadata.get("attachments")):
        text = file_texts.get(str(file.get("id")))
        blocks.append(labelled("Attachment", file.get("name"), text))
        if not text:
            omissions.attachments_without_text += 1
    return join_blocks(*blocks)


def _canvas(call: str) -> str:
    """Return the document in a call that opens a canvas, or nothing if the call was cut short."""
    with suppress(ValueError, RecursionError):
        arguments = json.loads(call)
        if isinstance(arguments, dict) and arguments.get("content"):
            return labelled("Canvas", arguments.get("name"), arguments["content"])
    return ""


def _entity_name(mark: re.Match[str]) -> str:
    """Return the name that is shown for a mark such as `entity["city", "Oslo"]`."""
    with suppress(ValueError, IndexError, RecursionError):
        return str(json.loads(mark[1])[1])
    return ""
