"""The plain text of a message: its wrapped lines, and the blocks in it that are not for reading."""

import binascii
import re

from lorewell.sources.document import as_title
from lorewell.sources.readers.emails.message_records import AttachedFile
from lorewell.text import embedded_data

_ENCRYPTED_BLOCK = re.compile(r"-----BEGIN PGP MESSAGE-----.*?(?:-----END PGP MESSAGE-----|\Z)", re.DOTALL)
_SIGNATURE_BLOCK = re.compile(
    r"^-----BEGIN PGP SIGNATURE-----\n[^-]*(?:-[^-]+)*-----END PGP SIGNATURE-----", re.MULTILINE
)
_SIGNED_OPENING = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*\n)*", re.MULTILINE)
_ENCODED_LINES = re.compile(r"(?:^ *[A-Za-z0-9+/]{60,}={0,2}\n)+(?:^ *[A-Za-z0-9+/]+={0,2}$)?", re.MULTILINE)
_SIGNATURE_LINE = "-- "
_UUENCODED_FILE = re.compile(r"^begin [0-7]{3,4} (?P<name>\S.*)\n(?P<lines>(?:[ -`]{0,90}\n)+)end *$", re.MULTILINE)


def unflowed(text: str, *, deletes_space: bool) -> str:
    """Join the lines that the sender's program wrapped, which end in a space (RFC 3676)."""
    paragraphs: list[tuple[int, list[str]]] = []
    is_open = False
    for line in text.split("\n"):
        unquoted = line.lstrip(">")
        depth = len(line) - len(unquoted)
        words = unquoted.removeprefix(" ")
        if not is_open or depth != paragraphs[-1][0] or words == _SIGNATURE_LINE:
            paragraphs.append((depth, []))
        is_open = words.endswith(" ") and words != _SIGNATURE_LINE
        paragraphs[-1][1].append(words[:-1] if is_open and deletes_space else words)

    lines = []
    for depth, pieces in paragraphs:
        quote = ">" * depth + " " if depth else ""
        lines.append(quote + "".join(pieces))
    return "\n".join(lines)


def without_uuencoded_files(text: str) -> tuple[str, list[AttachedFile]]:
    """Return a body without the files that are written into it, as was done before MIME, and those files."""
    files = [_uudecoded(block["name"], block["lines"]) for block in _UUENCODED_FILE.finditer(text)]
    return _UUENCODED_FILE.sub("", text), files


def _uudecoded(path: str, lines: str) -> AttachedFile:
    """Decode a file. Each line's first character counts its bytes, and some programs add a checksum after those."""
    name = as_title(re.split(r"[/\\]", path)[-1])
    pieces = []
    for line in filter(None, lines.split("\n")):
        byte_count = (ord(line[0]) - ord(" ")) % 64
        character_count = 1 + (byte_count * 4 + 2) // 3
        pieces.append(binascii.a2b_uu(line[:character_count]))
    return AttachedFile(name=name, data=b"".join(pieces))


def is_encrypted(text: str) -> bool:
    """Tell whether a text has a block that PGP encrypted."""
    return any(_ENCODED_LINES.search(block[0]) or "-----END" in block[0] for block in _ENCRYPTED_BLOCK.finditer(text))


def readable(text: str) -> str:
    """Return a body without PGP's blocks, and without files that are written into an address."""
    if is_encrypted(text):
        text = _ENCRYPTED_BLOCK.sub("", text)
    for pattern in (_SIGNATURE_BLOCK, _SIGNED_OPENING):
        text = pattern.sub("", text)
    return embedded_data.without_data_uris(text)


def without_encoded_lines(text: str) -> str:
    """Remove runs of base64 from a text, such as the photograph in a contact's card."""
    return _ENCODED_LINES.sub("", text)
