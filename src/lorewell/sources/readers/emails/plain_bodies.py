"""The plain text of a message: its wrapped lines, and the blocks in it that are not for reading."""

import re

_ENCRYPTED_BLOCK = re.compile(r"-----BEGIN PGP MESSAGE-----.*?(?:-----END PGP MESSAGE-----|\Z)", re.DOTALL)
_SIGNATURE_BLOCK = re.compile(
    r"^-----BEGIN PGP SIGNATURE-----\n[^-]*(?:-[^-]+)*-----END PGP SIGNATURE-----", re.MULTILINE
)
_SIGNED_OPENING = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*\n)*", re.MULTILINE)
_ENCODED_LINES = re.compile(r"(?:^ *[A-Za-z0-9+/]{60,}={0,2}\n)+(?:^ *[A-Za-z0-9+/]+={0,2}$)?", re.MULTILINE)
_DATA_ADDRESS = re.compile(r"data:[\w.+-]+/[\w.+-]+;base64,[A-Za-z0-9+/=]+")
_SIGNATURE_LINE = "-- "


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


def is_encrypted(text: str) -> bool:
    """Tell whether a text has a block that PGP encrypted."""
    return any(_ENCODED_LINES.search(block[0]) or "-----END" in block[0] for block in _ENCRYPTED_BLOCK.finditer(text))


def readable(text: str) -> str:
    """Return a body without PGP's blocks, and without files that are written into an address."""
    if is_encrypted(text):
        text = _ENCRYPTED_BLOCK.sub("", text)
    for pattern in (_SIGNATURE_BLOCK, _SIGNED_OPENING, _DATA_ADDRESS):
        text = pattern.sub("", text)
    return text


def without_encoded_lines(text: str) -> str:
    """Remove runs of base64 from a text, such as the photograph in a contact's card."""
    return _ENCODED_LINES.sub("", text)
