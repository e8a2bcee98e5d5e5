"""Reducing a commit's message to what it says."""

import re

_LONGEST_READ = 20_000
_BOOKKEEPING = re.compile(
    r"^[ \t]*(?:signed-off|co-authored|reviewed|acked|tested|reported|suggested|approved|helped)-by:.*$\n?"
    r"|^[ \t]*(?:[a-z-]+-by:.*<\S+@\S+>|-{3,})$\n?"
    r"|^[ \t]*(?:cc|change-id|git-svn-id|reviewed-on|gitorigin-revid|piperorigin-revid):.*$\n?"
    r"|^(?:# )?Conflicts:\n(?:\n?#?\t.*\n?)*",
    re.IGNORECASE | re.MULTILINE,
)
_ADDRESS_AFTER_A_NAME = re.compile(r" ?<[^\s<>@]+@[^\s<>]+>")
_ADDRESS = re.compile(
    r"(?<![\w.+%-])(?!git@)[\w.+%-]+(?:\[bot\])?@(?!\dx\.)(?:[\w-]+\.)+(?!service|socket|timer)[^\W\d_]{2,}\b"
)
"""`git@host:path`, `icon@2x.png` and systemd's `getty@tty1.service` are none."""
_CONTROL_CHARACTERS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f]")
_BLANK_LINES = re.compile(r"\n\s*\n")


def subject_and_body(message: str) -> tuple[str, str]:
    """Split a message into its first line and the rest, without trailers such as `Signed-off-by`."""
    text = _CONTROL_CHARACTERS.sub("", message[:_LONGEST_READ]).strip()
    subject, _, body = text.partition("\n")
    body = _BOOKKEEPING.sub("", body)
    return subject.strip(), _BLANK_LINES.sub("\n\n", body).strip()


def without_addresses(text: str) -> str:
    """Remove the mail addresses from a text."""
    return _ADDRESS.sub("[address]", _ADDRESS_AFTER_A_NAME.sub("", text))
