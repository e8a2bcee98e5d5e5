"""What a message holds, whether it was saved as MIME or by Outlook."""

import re
from dataclasses import dataclass, field

from lorewell.sources.document import join_blocks

DEEPEST_NESTING = 12
"""How many messages and archives may lie inside each other."""

_ADDRESS = re.compile(r"https?://[^\s)>]*")
_LARGEST_LOGO = 20_000  # bytes
_LONGEST_NOTICE = 30  # words, in a plain version that only points to the other
_WORD = re.compile(r"\w+")
_NUMBER = re.compile(r"[-+−]?\d+(?:[.,:/]\d+)*")
_LINK_TARGET = re.compile(r"\]\((https?://[^\s)]*)\)")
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
    is_in_body: bool = False
    """Whether the formatted body shows it, by its content id."""

    @property
    def is_logo(self) -> bool:
        """Whether it is a picture in the body that is too small to be a photograph or a screenshot."""
        return self.is_in_body and self.media_type.startswith("image/") and len(self.data) < _LARGEST_LOGO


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


def _loses_meaning(*, plain: str, formatted: str) -> bool:
    """Tell whether a plain version lacks a table, a struck-out text, a link, or the numbers in their order."""
    if _NOT_IN_PLAIN_TEXT.search(formatted) or any(link not in plain for link in _LINK_TARGET.findall(formatted)):
        return True
    later_numbers = iter(_NUMBER.findall(_ADDRESS.sub("", plain)))  # each search goes on from the last one's hit
    return any(number not in later_numbers for number in _NUMBER.findall(_ADDRESS.sub("", formatted)))


def fuller_version(*, plain: str, formatted: str) -> str:
    """Choose between two versions of a body. Mail programs show the formatted one.

    The plain one is easier to quote, so it is taken if it says the same. If the formatted one is only a stub, both are
    kept.
    """
    shown_words = set(_WORD.findall(_ADDRESS.sub("", formatted)))
    plain_words = set(_WORD.findall(_ADDRESS.sub("", plain)))
    if plain.strip() and shown_words <= plain_words and not _loses_meaning(plain=plain, formatted=formatted):
        return plain
    if len(plain_words - shown_words) > max(len(shown_words), _LONGEST_NOTICE):
        return join_blocks(formatted, plain)
    return formatted
