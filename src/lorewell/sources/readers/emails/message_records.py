"""What a message holds, whether it was saved as MIME or by Outlook."""

import re
from dataclasses import dataclass, field

from lorewell.sources.document import join_blocks

DEEPEST_NESTING = 12
"""How many messages and archives may lie inside each other."""

_ADDRESS = re.compile(r"https?://[^\s)>]*")
_LONGEST_NOTICE = 30  # words, in a plain version that only points to the other
_WORD = re.compile(r"\w+")
_NOT_IN_PLAIN_TEXT = re.compile(r"^\W*\| --- |~~", re.MULTILINE)


@dataclass(frozen=True, kw_only=True)
class AttachedFile:
    """A file in a message. It has its bytes, or a message of its own, or the cause why it has neither."""

    name: str
    data: bytes = b""
    media_type: str = ""
    charset: str = ""
    message: "MailMessage | None" = None
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class MailMessage:
    """One e-mail, with the text of its body. Its attachments are not yet read."""

    headers: dict[str, str]
    """By names such as `From`, in the order in which they are shown."""
    sent: str = ""
    id: str = ""
    body: list[str] = field(default_factory=list)
    attachments: list[AttachedFile] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Clauses about what could not be read."""


def fuller_version(*, plain: str, formatted: str) -> str:
    """Choose between two versions of a body. Mail programs show the formatted one.

    The plain one is easier to quote, so it is taken if it has all of the other's words, and that has no table and
    nothing struck out. If the formatted one is only a stub, both are kept.
    """
    shown_words = set(_WORD.findall(_ADDRESS.sub("", formatted)))
    plain_words = set(_WORD.findall(_ADDRESS.sub("", plain)))
    if plain.strip() and shown_words <= plain_words and not _NOT_IN_PLAIN_TEXT.search(formatted):
        return plain
    if len(plain_words - shown_words) > max(len(shown_words), _LONGEST_NOTICE):
        return join_blocks(formatted, plain)
    return formatted
