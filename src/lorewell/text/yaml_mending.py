"""Making plain the spaces and quotes that give YAML its structure. What is inside a value stays as it is.

A YAML parser cannot find the values in a text that it refuses, so this follows just enough of the grammar to do that.
"""

import re
from dataclasses import dataclass

from lorewell.core.pasting import BLANKS, CURLY_DOUBLE, CURLY_SINGLE, INVISIBLE, ODD_SPACES, with_plain_spaces

_SPACE = f"[ \t{ODD_SPACES}]"
_THEN_SPACE = f"(?=[{INVISIBLE}]*(?:{_SPACE}|$))"
# After a no-break space, `#4` is more likely part of the value than a comment.
_COMMENT_START = f"[ \t]#|[{ODD_SPACES}]#{_THEN_SPACE}"
_AFTER_QUOTED = rf"(?=[{BLANKS}]*(?:$|#|:{_THEN_SPACE}))"
_AFTER_QUOTED_IN_BRACKETS = rf"(?=[{BLANKS}]*(?:$|[#:,\]}}]))"

_SET_OFF_IN_VALUE = re.compile(f"(?<!{_SPACE})[{ODD_SPACES}]#|(?<=[{ODD_SPACES}]):[{ODD_SPACES}]")
_BLANK_RUN = re.compile(f"[{BLANKS}]*")
_DASH = re.compile(f"[-?]{_THEN_SPACE}")
_COLON = re.compile(f":{_THEN_SPACE}")
_ANCHOR_OR_TAG = re.compile(f"[&!][^{BLANKS}]*")
_BLOCK_HEADER = re.compile(f"[|>][-+0-9]*(?=[{BLANKS}]*(?:#|$))")
_REST_OF_QUOTED = {'"': re.compile(r'(?:\\.|[^"\\])*+"'), "'": re.compile("(?:''|[^'])*+'")}
_PLAIN_END = {  # by whether it is in brackets, and whether it follows a key
    (False, False): re.compile(f"{_COMMENT_START}|{_COLON.pattern}|$"),
    (False, True): re.compile(f"{_COMMENT_START}|$"),
    (True, False): re.compile(rf"{_COMMENT_START}|{_COLON.pattern}|[,\[\]{{}}]|$"),
    (True, True): re.compile(rf"{_COMMENT_START}|[,\[\]{{}}]|$"),
}
_CURLY_QUOTED = (
    f'[{CURLY_DOUBLE}](?P<double>[^{CURLY_DOUBLE}]*)[{CURLY_DOUBLE}"]'
    f"|[{CURLY_SINGLE}](?P<single>[^{CURLY_SINGLE}]*(?:\u2019\\w[^{CURLY_SINGLE}]*)*)[{CURLY_SINGLE}']"
)
_CURLY_VALUE = re.compile(f"(?:{_CURLY_QUOTED}){_AFTER_QUOTED}")
_CURLY_VALUE_IN_BRACKETS = re.compile(f"(?:{_CURLY_QUOTED}){_AFTER_QUOTED_IN_BRACKETS}")


@dataclass(kw_only=True)
class _LongValue:
    """A value without quotes, which goes on over the lines that are indented more than its key."""

    key_column: int
    is_block: bool
    """Whether it follows `|` or `>`, so that spaces past its indentation are part of it."""
    column: int | None = None
    """A block's indentation, once its first line has been met."""


class YamlMender:
    """Mends the lines of one document, in their order. A tab in the indentation goes to a multiple of `tab_width`."""

    def __init__(self, lines: list[str], tab_width: int) -> None:
        self._tab_width = tab_width
        self._long_value: _LongValue | None = None
        self._open_quote = ""
        self._open_brackets = 0
        self._key_column = -1
        self._is_after_key = False
        self._has_odd_indentation = False
        self.lines: list[str] = []
        """The mended lines."""
        self.in_values: set[int] = set()
        """The indexes of those that are inside a block or inside quotes."""
        for line in lines:
            self.lines.append(self._mended(line))

    def _mended(self, line: str) -> str:
        """Return the next line with plain spaces and quotes outside its values."""
        body = line.lstrip(BLANKS)
        given_indent = line.removesuffix(body)
        indent = self._as_spaces(given_indent)
        value = self._long_value
        if value and (not body or len(indent) > value.key_column):
            if value.is_block:
                self.in_values.add(len(self.lines))
                return self._line_of_block(value, given_indent, body)
            return indent + body
        self._long_value = None
        if self._open_quote:
            self.in_values.add(len(self.lines))
            if given_indent.startswith(" ") and not self._has_odd_indentation:
                indent = given_indent
        elif indent != given_indent:
            self._has_odd_indentation = True
        if not self._open_quote and not self._open_brackets:
            self._is_after_key = False

        mended = indent
        position = len(given_indent)
        while position < len(line):
            token, position = self._next_token(line, position, column=len(mended))
            mended += token
        return mended

    def _line_of_block(self, block: _LongValue, indent: str, body: str) -> str:
        """Make a block's own indentation plain, and keep any spaces and tabs that come after it."""
        if block.column is None:
            plain_width = len(indent) - len(indent.lstrip(" "))
            is_plainly_indented = plain_width > block.key_column and not self._has_odd_indentation
            if is_plainly_indented and (body or indent.strip(" \t")):
                block.column = plain_width
            elif body:
                block.column = len(self._as_spaces(indent))
            else:
                return ""
        width = 0
        for position, blank in enumerate(indent):
            is_past_plain_indentation = blank != " " and width > block.key_column and not self._has_odd_indentation
            if width >= block.column or (is_past_plain_indentation and blank != "\t"):
                return " " * width + indent[position:] + body
            width += len(self._as_spaces(blank, column=width))
        return " " * width + body

    def _next_token(self, line: str, start: int, *, column: int) -> tuple[str, int]:
        """Return the mended form of what starts at a position in a line, and the position after it."""
        if self._open_quote:
            return self._rest_of_quoted(line, start)
        character = line[start]
        if character in BLANKS:
            blanks = _matched(_BLANK_RUN, line, start)
            return self._as_spaces(blanks, column=column), start + len(blanks)
        if character == "#":
            return line[start:], len(line)
        mark = self._structural_mark(line, start, column)
        if mark:
            return mark, start + len(mark)

        token, end = self._scalar(line, start)
        is_key = _COLON.match(line, end + len(_matched(_BLANK_RUN, line, end)))
        if is_key and not self._is_after_key and not self._open_brackets:
            self._key_column = column
        return token, end

    def _structural_mark(self, line: str, start: int, column: int) -> str:
        """Take note of the dash, colon, bracket or the like at a position, and return it. Returns "" for a scalar."""
        character = line[start]
        if character in "[{":
            self._open_brackets += 1
            self._is_after_key = False
        elif character in "]}" and self._open_brackets:
            self._open_brackets -= 1
        elif character == "," and self._open_brackets:
            self._is_after_key = False
        elif _COLON.match(line, start) or (character == ":" and self._open_brackets):
            self._is_after_key = True
        elif _DASH.match(line, start) and not self._is_after_key:
            self._key_column = column
        elif _BLOCK_HEADER.match(line, start):
            self._long_value = _LongValue(key_column=self._key_column, is_block=True)
            return _matched(_BLOCK_HEADER, line, start)
        else:
            return _matched(_ANCHOR_OR_TAG, line, start)
        return character

    def _scalar(self, line: str, start: int) -> tuple[str, int]:
        """Return the key or value that starts at a position, and the position after it."""
        if line[start] in _REST_OF_QUOTED:
            self._open_quote = line[start]
            rest, end = self._rest_of_quoted(line, start + 1)
            return line[start] + rest, end
        curly = (_CURLY_VALUE_IN_BRACKETS if self._open_brackets else _CURLY_VALUE).match(line, start)
        if curly:
            return _in_straight_quotes(curly), curly.end()

        ending = self._end_of_plain(line, start)
        text = line[start : ending.start()].rstrip(BLANKS)
        if ending[0] == ":":
            return with_plain_spaces(text), start + len(text)
        if not self._open_brackets and self._key_column >= 0:
            self._long_value = _LongValue(key_column=self._key_column, is_block=False)
        return text, start + len(text)

    def _end_of_plain(self, line: str, start: int) -> re.Match[str]:
        """Find what ends a key or value without quotes.

        If an ordinary space sets it off from its key or dash, the line was typed, and its no-break spaces are meant.
        """
        before = line[:start]
        was_typed = before.endswith(" ") and bool(before.strip(BLANKS))
        for ending in _PLAIN_END[bool(self._open_brackets), self._is_after_key].finditer(line, start + 1):
            if not (was_typed and _SET_OFF_IN_VALUE.match(line, ending.start())):
                return ending
        raise AssertionError("the end of the line ends any value")

    def _rest_of_quoted(self, line: str, start: int) -> tuple[str, int]:
        """Return a string in quotes up to its closing quote, or up to the end of the line if it goes on."""
        rest = _matched(_REST_OF_QUOTED[self._open_quote], line, start)
        if not rest:
            return line[start:], len(line)
        self._open_quote = ""
        return rest, start + len(rest)

    def _as_spaces(self, blanks: str, *, column: int = 0) -> str:
        """Return the ordinary spaces that are as wide as some blanks which start at a column."""
        past_tab_stop = column % self._tab_width
        from_tab_stop = " " * past_tab_stop + with_plain_spaces(blanks)
        return from_tab_stop.expandtabs(self._tab_width)[past_tab_stop:]


def _matched(pattern: re.Pattern[str], line: str, start: int) -> str:
    """Return what a pattern matches at a position, or "" if it does not match there."""
    match = pattern.match(line, start)
    return match[0] if match else ""


def _in_straight_quotes(curly: re.Match[str]) -> str:
    """Write a value that is in curly quotes with straight ones, escaping any of those in it."""
    if curly["double"] is not None:
        escaped = re.sub(r'(?<!\\)"', r'\\"', curly["double"])
        return f'"{escaped}"'
    escaped = curly["single"].replace("'", "''")
    return f"'{escaped}'"
