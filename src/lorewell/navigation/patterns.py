"""Finding the lines of a text that have an exact text, or match a regular expression."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import regex

from lorewell.core.errors import InputError, one_line, quote
from lorewell.navigation import regex_syntax

_LARGEST_COMPILED_SIZE = 50_000


class LineMatch(NamedTuple):
    """The lines that a match is on. They count from 1, and include both ends."""

    start_line: int
    end_line: int
    column: int
    """Where it starts in the first of them."""


@dataclass(frozen=True, kw_only=True)
class LinePattern:
    """What to look for in each line. One that has a line break is looked for in the whole text instead."""

    compiled: regex.Pattern[str]
    spans_lines: bool
    needles: list[str]
    """Every match has one of these, exactly. Empty if none is known."""
    quick_test: regex.Pattern[str] | None
    """Finds something in every text that has a match, and cannot be slow."""

    @classmethod
    def exact(cls, text: str) -> "LinePattern":
        """Make the pattern for a text as it is spelt. Its line breaks match those of Windows too."""
        lines = text.replace("\r\n", "\n").split("\n")
        compiled = regex.compile(r"\r?\n".join(regex.escape(line) for line in lines))
        return cls(compiled=compiled, spans_lines=len(lines) > 1, needles=[max(lines, key=len)], quick_test=compiled)

    @classmethod
    def from_regex(cls, pattern: str) -> "LinePattern":
        """Compile a regular expression, or raise an error that says what is wrong with it."""
        compiled = _compiled(pattern)
        needles = regex_syntax.needles(pattern)
        ignores_case = pattern.startswith(regex_syntax.IGNORING_CASE)
        quick_test = None
        if needles:
            any_needle = "|".join(regex.escape(needle) for needle in needles)
            quick_test = regex.compile(any_needle, regex.IGNORECASE if ignores_case else 0)
        return cls(
            compiled=compiled,
            spans_lines=regex_syntax.names_a_line_break(pattern),
            needles=[] if ignores_case else needles,
            quick_test=quick_test,
        )

    def matches(self, text: str, seconds_left: Callable[[], float]) -> Iterator[LineMatch]:
        """Yield the matches in a text, at most one to a line. Raises TimeoutError when no seconds are left."""
        if not text or not self._may_match(text):
            return
        if self.spans_lines:
            yield from self._across_lines(text, seconds_left)
            return
        for number, line in enumerate(text.removesuffix("\n").split("\n"), start=1):
            if not self._may_match(line):
                continue
            match = self.compiled.search(line, timeout=seconds_left())
            if match is None and line.endswith("\r"):  # so that `$` matches in a file from Windows
                match = self.compiled.search(line[:-1], timeout=seconds_left())
            if match:
                yield LineMatch(start_line=number, end_line=number, column=match.start())

    def _may_match(self, text: str) -> bool:
        return self.quick_test is None or self.quick_test.search(text) is not None

    def _across_lines(self, text: str, seconds_left: Callable[[], float]) -> Iterator[LineMatch]:
        """Yield the matches in a whole text. Each search starts on the line after the last match."""
        position = 0
        line = 1
        while position < len(text):
            match = self.compiled.search(text, position, timeout=seconds_left())
            if match is None or match.start() == len(text):
                return
            last_character = max(match.end() - 1, match.start())
            first = line + text.count("\n", position, match.start())
            last = line + text.count("\n", position, last_character)
            column = match.start() - (text.rfind("\n", 0, match.start()) + 1)
            yield LineMatch(start_line=first, end_line=last, column=column)

            line_break = text.find("\n", last_character)
            if line_break < 0:
                return
            position = line_break + 1
            line = last + 1


def _compiled(pattern: str) -> regex.Pattern[str]:
    """Compile a regular expression, unless it is malformed or compiling it would take too much memory."""
    problem = f"The regular expression {quote(pattern)}"
    unsupported = regex_syntax.unsupported_part(pattern)
    if unsupported:
        raise InputError(f"{problem} has {unsupported}, which is not supported. Write it without that.")
    if regex_syntax.compiled_size(pattern) > _LARGEST_COMPILED_SIZE:
        raise InputError(f"{problem} repeats too much. Use lower counts, or * in their place.")
    try:
        return regex.compile(pattern, regex.MULTILINE | regex.VERSION0, cache_pattern=False)
    except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
        advice = "Correct it, or to find the text as it is spelt, search for it as exact."
        raise InputError(f"{problem} is not valid: {one_line(error)}. {advice}") from None
