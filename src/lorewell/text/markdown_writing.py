"""Writing Markdown, so that the same content is marked in the same way whatever format it comes from."""

import re

_STARTS_STRUCTURE = re.compile(
    r"^( {0,3})(?=#{1,6}(?:[ \t]|$)|```|~~~|=+$|-+$|<(?:!--|\?|!\[|![a-z][^>\n]*$|script|style|pre|textarea))",
    re.IGNORECASE | re.MULTILINE,
)
_ADDRESS_ESCAPES = str.maketrans({" ": "%20", "(": "%28", ")": "%29", "\n": "", "\t": ""})
_SHORTEST_FENCE = 3


def escaped(text: str) -> str:
    """Escape only what would make a heading of a line, or open a block that swallows the next ones."""
    return _STARTS_STRUCTURE.sub(r"\1\\", text)


def fenced(text: str, language: str) -> str:
    """Write a text as a code block, with a fence longer than any run of backticks in it."""
    longest_run = max(map(len, re.findall(r"`+", text)), default=0)
    fence = "`" * max(longest_run + 1, _SHORTEST_FENCE)
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def link(text: str, address: str) -> str:
    """Make a text a link. One that shows its own address stays as it is."""
    if text.strip().rstrip("/") == address.rstrip("/"):
        return text
    return _between("[", text, f"]({escaped_address(address)})")


def escaped_address(address: str) -> str:
    """Escape the characters of an address that would end a link."""
    return address.translate(_ADDRESS_ESCAPES)


def struck_out(text: str) -> str:
    """Mark a text as struck out."""
    return _between("~~", text, "~~")


def check_box(is_checked: bool) -> str:
    """Write a check box or a radio button of a form."""
    return "[x]" if is_checked else "[ ]"


def _between(opening: str, text: str, closing: str) -> str:
    """Put marks around a text, inside the spaces at its ends."""
    inner = text.strip()
    if not inner:
        return text
    return text.replace(inner, opening + inner + closing, 1)
