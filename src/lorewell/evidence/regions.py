"""The pieces of an item's text that can be cited. Lines count from 0, and an end is the line after."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lorewell.core.types import Item
from lorewell.evidence.shapes import Shapes
from lorewell.index import symbols
from lorewell.text import markdown
from lorewell.text.languages import language_of

ASSIGNED = re.compile(
    r"^(?:(?:export|pub|const|let|var|static|final|def|class|function|func|fn|local) +)*([^\W\d][\w-]*) *[:=(]",
    re.MULTILINE,
)


class Region(NamedTuple):
    name: str
    start: int
    end: int


class CitableText:
    def __init__(self, item: Item) -> None:
        self.item, self.language = item, language_of(item.content_type)
        self.lines = item.content.removesuffix("\n").split("\n")
        self.shapes = Shapes(item.content, self.language)

    def text(self, span: Region) -> str:
        return "\n".join(self.lines[span.start : span.end])

    def named(self, name: str) -> list[Region]:
        """A heading goes by its words, and a method with or without its class."""
        if self.language is None:
            return [span for span in self.spans.values() if _slug(span.name) == _slug(name)]
        if name in self.spans:
            return [self.spans[name]]
        return [span for span in self.spans.values() if span.name.endswith(f".{name}")]

    @cached_property
    def spans(self) -> dict[str, Region]:
        """Definitions of one name, such as overloads, count as one. Of sections with one heading, the first counts."""
        if self.language is None:
            return {span.name: span for span in reversed(list(self._sections()))}
        found: dict[str, Region] = {}
        for span in _flattened(symbols.outline(self.item.content, self.language)):
            found[span.name] = span._replace(start=found.get(span.name, span).start)
        return {span.name: span for span in self._assignments()} | found

    def _sections(self) -> Iterator[Region]:
        headings = markdown.headings(self.item.content)
        for place, heading in enumerate(headings):
            ends = (headings[n].line for n in range(place + 1, len(headings)) if headings[n].level <= heading.level)
            yield Region(heading.text, heading.line, next(ends, len(self.lines)))

    def _assignments(self) -> Iterator[Region]:
        """Constants, the keys of a settings file, and definitions in a language that is not parsed."""
        statements = self.shapes.statements
        for start, line in enumerate(self.lines):
            if (match := ASSIGNED.match(line)) and (start in statements or not statements):
                yield Region(match[1], start, statements.get(start) or self._indented(start))

    def _indented(self, start: int) -> int:
        """The end of what hangs under a line."""
        end = start + 1
        for number in range(end, len(self.lines)):
            if (line := self.lines[number]).strip() and not line.lstrip().startswith("#"):
                if not line.startswith((" ", "\t", ")", "]", "}", "- ")):
                    break
                end = number + 1
        return end


def _flattened(outline: list[symbols.Symbol]) -> Iterator[Region]:
    for symbol in outline:
        if symbol.defines:
            yield Region(symbol.name, symbol.start, symbol.end)
        yield from _flattened(symbol.children)


def _slug(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
