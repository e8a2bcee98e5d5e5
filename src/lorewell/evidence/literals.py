"""Spelling a string or a number in one way, so that two spellings of one value make the same token."""

import re

from ast_grep_py import SgNode

_LANGUAGES_WITH_EITHER_QUOTE = ("python", "javascript", "typescript", "tsx")
_QUOTED = re.compile(r"""(?P<prefix>\w*)(?P<quote>"{3}|'{3}|"|')(?P<inside>.*)(?P=quote)""", re.DOTALL)
_ESCAPE = re.compile(
    r"""\\(?:(?P<quote>["'])|(?P<code>x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})|(?P<other>.))""", re.DOTALL
)
_ESCAPED_IN_PYTHON = "\\\nabfnrtvN01234567"
_STRING_OR_LOOSE_SPACE = re.compile(r"""(?P<string>"[^"]*"|'[^']*')|(?<!\w)\s+|\s+(?!\w)""")
_NUMBER_KIND = re.compile(r".*(number|integer|float|int_literal).*")
_FRACTION = re.compile(r"(?P<whole>\d*)\.(?P<part>\d*)")


def plain_leaf(text: str, kind: str) -> str:
    """Spell a leaf of the syntax tree. `0XFF`, `1_000` and `.50` become `0xff`, `1000` and `0.5`."""
    if text[:1].isdigit():
        text = text.lower()
    if text[:1] not in "0123456789." or not _NUMBER_KIND.fullmatch(kind):
        return text
    text = text.replace("_", "")
    fraction = _FRACTION.fullmatch(text)
    if fraction is None:
        return text
    whole = fraction["whole"] or "0"
    part = fraction["part"].rstrip("0") or "0"
    return f"{whole}.{part}"


def plain_string(node: SgNode, language: str) -> str:
    """Spell a string, however it is quoted, as its prefix, one double quote, and what it holds."""
    if node.kind() == "concatenated_string":
        return _joined(node, language)
    text = node.text()
    for child in node.children():
        if child.kind() in ("interpolation", "template_substitution"):
            text = text.replace(child.text(), _plain_interpolation(child))
    if language not in _LANGUAGES_WITH_EITHER_QUOTE:
        return text

    text = text.replace("\r\n", "\n")
    quoted = _QUOTED.fullmatch(text)
    if quoted is None:
        return text
    prefix = quoted["prefix"].lower().replace("u", "")
    if "r" in prefix:
        inside = quoted["inside"].replace("\\", "\\\\")
    else:
        inside = _ESCAPE.sub(lambda escape: _plain_escape(escape, language), quoted["inside"])
    return prefix.replace("r", "") + '"' + inside


def _plain_escape(escape: re.Match[str], language: str) -> str:
    """Spell a backslash and what it escapes. In Python, one that escapes nothing stands for itself."""
    if escape["quote"]:
        return escape["quote"]
    if escape["code"]:
        return escape[0].lower()
    if language == "python" and escape["other"] not in _ESCAPED_IN_PYTHON:
        return "\\" + escape[0]
    return escape[0]


def _plain_interpolation(node: SgNode) -> str:
    """Spell the code inside a string without its optional spaces. Those in an inner string or a format are kept."""
    code = node.text()
    ending = ""
    format_specifier = node.field("format_specifier")
    if format_specifier:
        ending = format_specifier.text() + "}"
        code = code.removesuffix(ending)
    code = _STRING_OR_LOOSE_SPACE.sub(lambda found: found["string"] or "", code)
    return (code + ending).replace("'", '"')


def _joined(node: SgNode, language: str) -> str:
    """Spell strings that stand side by side as the one string that they make."""
    pieces = []
    for child in node.children():
        if child.kind() not in ("comment", "line_continuation"):
            prefix, _, inside = plain_string(child, language).partition('"')
            pieces.append((prefix, inside))

    prefixes = "".join(sorted({prefix for prefix, _ in pieces}))
    joined = ""
    for prefix, inside in pieces:
        if language == "python" and "f" in prefixes and "f" not in prefix:  # its braces are only braces
            joined += inside.replace("{", "{{").replace("}", "}}")
        else:
            joined += inside
    return prefixes + '"' + joined
