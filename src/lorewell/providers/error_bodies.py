"""Finding the words for a person in what a service sent with an error."""

import json

from lorewell.core.errors import one_line

_MESSAGE_KEYS = ("error", "errors", "message", "detail", "msg", "error_description", "title")
"""Where vendors and the servers that imitate them put an error's words, the likeliest first."""
_DEEPEST_NESTING = 8


def message_in(body: object, key: str) -> str:
    """Return the message in an error's body, on one line and without the key, which some servers quote.

    The body may be text, JSON as text, or parsed JSON. Returns "" if it has no message, as a proxy's web page has none.
    """
    message = _find_message(body, depth=0)
    if not message:
        return ""
    if key:
        message = message.replace(key, "…")
    return one_line(message)


def _find_message(value: object, depth: int) -> str:
    """Return the first message in a value, or ""."""
    if depth > _DEEPEST_NESTING:
        return ""
    if isinstance(value, str):
        return _message_in_text(value.strip(), depth)
    candidates = []
    if isinstance(value, dict):
        candidates = [value.get(name) for name in _MESSAGE_KEYS]
    elif isinstance(value, list):
        candidates = value
    for candidate in candidates:
        message = _find_message(candidate, depth + 1)
        if message:
            return message
    return ""


def _message_in_text(text: str, depth: int) -> str:
    """Return a text's message. A gateway may put another server's whole reply after its own words."""
    if text.startswith("<"):
        return ""
    starts = [text.find(opening) for opening in ('{"', "{'", "{\n", "{\r", "{ ", "{}") if opening in text]
    if not starts:
        return text
    start = min(starts)
    own_words = text[:start].rstrip(" \r\n:-[")
    try:
        inner, _ = json.JSONDecoder().raw_decode(text, start)
    except (ValueError, RecursionError):
        return own_words
    return _find_message(inner, depth + 1) or own_words
