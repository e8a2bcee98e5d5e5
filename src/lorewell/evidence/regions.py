"""The pieces of an item's text that can be cited. Lines count from 0, and an end is the line after."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lorewell.core.types import Item
from lorewell.evidence.branches import with_elifs
from lorewell.evidence.shapes import Shapes
from lorewell.evidence.tokens import SEPARATOR
from lorewell.index import symbols
from lorewell.text import markdown
from lorewell.text.languages import language_of

_CONTINUATION = (" ", "\t", ")", "]", "}", "- ")

# A name that is assigned or defined at the start of a line.
ASSIGNED = re.compile(
    r"^(?:(?:export|pub|const|let|var|static|final|def|class|function|func|fn|local) +)*([^\W\d][\w-]*) *[:=(]",
    re.MULTILINE,
)


class Region(NamedTuple):
    """Some lines, with the name of the definition or section that they are, if they are one."""

    start: int
    end: int
    name: str = ""


class CitableText:
    """An item's content, seen as lines, as named regions and as shapes."""

    def __init__(self, item: Item) -> None:
        self.item = item
        self.language = language_of(item.content_type)
        self.lines = item.content.removesuffix("\n").split("\n")
        self.whole = Region(start=0, end=len(self.lines))
        self.shapes = Shapes(item.content, self.language)

    def text(self, region: Region) -> str:
        """Return the lines of a region. For several definitions of one name, what stands between them is left out."""
        return "\n\n".join("\n".join(self.lines[piece.start : piece.end]) for piece in self._pieces(region))

    def shape(self, region: Region) -> str:
        """Return what a region says, apart from its layout."""
        shapes = [self.shapes.of(piece.start, piece.end) for piece in self._pieces(region)]
        shape = shapes[0] + "".join(later.removeprefix(SEPARATOR) for later in shapes[1:])
        if region.name and self.language == "python":
            return with_elifs(shape)
        return shape

    def named(self, name: str) -> list[Region]:
        """List the regions that a name may mean: a heading by its words, or a method with or without its class."""
        if self.language is None:
            return [region for region in self.regions.values() if slug(region.name) == slug(name)]
        if name in self.regions:
            return [self.regions[name]]
        return [region for region in self.regions.values() if region.name.endswith(f".{name}")]

    def definition_with_text(self, name: str, text: str) -> Region | None:
        """Find a definition if it has exactly this text. That needs no tokens, which are slow to make."""
        pieces = self._definitions.get(name)
        if not pieces:
            return None
        region = Region(start=pieces[0].start, end=pieces[-1].end, name=name)
        return region if self.text(region) == text else None

    def sections(self) -> list[Region]:
        """List each heading's section, which ends at the next heading that is not below it."""
        headings = markdown.headings(self.item.content)
        sections = []
        for place, heading in enumerate(headings):
            end = len(self.lines)
            for later in range(place + 1, len(headings)):
                if headings[later].level <= heading.level:
                    end = headings[later].line
                    break
            sections.append(Region(start=heading.line, end=end, name=heading.text))
        return sections

    @cached_property
    def regions(self) -> dict[str, Region]:
        """The sections of prose, or the definitions and constants of code, by name.

        Of sections with one heading, the first counts. Definitions of one name, such as overloads, count as one.
        """
        if self.language is None:
            return {section.name: section for section in reversed(self.sections())}
        regions = {region.name: region for region in self._assignments()}
        for name, pieces in self._definitions.items():
            regions[name] = Region(start=pieces[0].start, end=pieces[-1].end, name=name)
        return regions

    @cached_property
    def _definitions(self) -> dict[str, list[Region]]:
        """For each name that the code defines, the lines of each definition of it."""
        if self.language is None:
            return {}
        definitions = defaultdict(list)
        for symbol in symbols.flattened(symbols.outline(self.item.content, self.language)):
            if symbol.defines:
                definitions[symbol.name].append(Region(start=symbol.start, end=symbol.end))
        return dict(definitions)

    def _pieces(self, region: Region) -> list[Region]:
        """List the stretches that make up a region: one, unless its name is defined more than once."""
        if not region.name:
            return [region]
        return self._definitions.get(region.name, [region])

    def _assignments(self) -> Iterator[Region]:
        """Yield the constants, the keys of a settings file, and the definitions in a language that is not parsed."""
        statement_ends = self.shapes.statements
        for number, line in enumerate(self.lines):
            match = ASSIGNED.match(line)
            if match is None:
                continue
            if number in statement_ends:
                yield Region(start=number, end=statement_ends[number], name=match[1])
            elif not statement_ends:  # the text has no syntax tree
                yield Region(start=number, end=self._end_of_indented(number), name=match[1])

    def _end_of_indented(self, start: int) -> int:
        """Find the end of what is indented under a line, with any closing brackets."""
        end = start + 1
        for number in range(start + 1, len(self.lines)):
            line = self.lines[number]
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            if not line.startswith(_CONTINUATION):
                break
            end = number + 1
        return end


def own_name(name: str) -> str:
    """Return the last part of a name, such as `close` for `Session.close`."""
    return name.rpartition(".")[2]


def slug(heading: str) -> str:
    """Reduce a heading to its letters and digits, so that `Rate limits` and `rate-limits` are equal."""
    return re.sub(r"[\W_]+", "", heading.casefold())
