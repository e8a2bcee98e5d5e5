"""The named stretches of an item's text: definitions, sections, pages and times. Lines count from 1."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from lorewell.core.types import Item
from lorewell.evidence.regions import CitableText
from lorewell.index import symbols
from lorewell.index.symbols import Symbol
from lorewell.text import formats

LandmarkKind: TypeAlias = Literal["function", "signature", "type", "module", "value", "heading", "page", "time"]

HEADING_SEPARATOR = " > "


@dataclass(frozen=True, kw_only=True)
class Landmark:
    """A named stretch of lines, which includes both of its ends."""

    name: str
    """A symbol with the names around it, a heading's own words, `Page 3` or `12:30`."""
    full_name: str
    """For a heading, with the headings above it, as a search gives it. Otherwise the same as `name`."""
    kind: LandmarkKind
    depth: int
    """How many others it is inside."""
    start_line: int
    end_line: int
    defines: bool = True
    """False for a signature, and for a block that only adds to a type defined elsewhere."""


def landmarks_of(item: Item) -> list[Landmark]:
    """List the landmarks of an item's content in order, each before those inside it."""
    source = CitableText(item)
    if source.language and symbols.can_be_parsed(item.content, source.language):
        return list(_of_symbols(symbols.full_outline(item.content, source.language), depth=0))
    if source.language:
        return _of_unparsed_code(source)
    if formats.is_divided(item.content_type):
        return _of_divisions(source.lines, "page")
    if formats.is_timed(item.content_type):
        return _of_divisions(source.lines, "time")
    return _of_headings(source)


def innermost_at(landmarks: Sequence[Landmark], line: int) -> Landmark | None:
    """Return the deepest of the landmarks that have a line, or None if none does."""
    around = [landmark for landmark in landmarks if landmark.start_line <= line <= landmark.end_line]
    return max(around, key=lambda landmark: landmark.depth, default=None)


def _of_symbols(definitions: list[Symbol], depth: int) -> Iterator[Landmark]:
    """Yield a landmark for each definition of an outline, followed by those inside it."""
    for symbol in definitions:
        yield Landmark(
            name=symbol.name,
            full_name=symbol.name,
            kind=symbol.kind,
            depth=depth,
            start_line=symbol.start + 1,
            end_line=symbol.end,
            defines=symbol.defines and symbol.kind != "signature",
        )
        yield from _of_symbols(symbol.children, depth + 1)


def _of_unparsed_code(source: CitableText) -> list[Landmark]:
    """List what is assigned or defined at the start of a line, such as the keys of a settings file."""
    found = []
    for region in sorted(source.regions.values()):
        name = region.name
        found.append(
            Landmark(name=name, full_name=name, kind="value", depth=0, start_line=region.start + 1, end_line=region.end)
        )
    return found


def _of_headings(source: CitableText) -> list[Landmark]:
    """List the section of each heading, with its subsections in it."""
    found = []
    above: list[Landmark] = []
    for section in source.sections():
        above = [outer for outer in above if outer.end_line > section.start]
        path = [outer.name for outer in above] + [section.name]
        landmark = Landmark(
            name=section.name,
            full_name=HEADING_SEPARATOR.join(filter(None, path)),
            kind="heading",
            depth=len(above),
            start_line=section.start + 1,
            end_line=section.end,
        )
        found.append(landmark)
        above.append(landmark)
    return found


def _of_divisions(lines: list[str], kind: Literal["page", "time"]) -> list[Landmark]:
    """List the pages of a document or the paragraphs of a transcript. Each runs from its mark to the next."""
    names_by_line = {}
    for number, line in enumerate(lines, start=1):
        name = formats.label_of(line) if kind == "page" else _time_of(line)
        if name:
            names_by_line[number] = name

    boundaries = [*names_by_line, len(lines) + 1]
    found = []
    for (start, name), following in zip(names_by_line.items(), boundaries[1:], strict=True):
        found.append(Landmark(name=name, full_name=name, kind=kind, depth=0, start_line=start, end_line=following - 1))
    return found


def _time_of(line: str) -> str | None:
    """Return the time that a line of a transcript starts with, such as `12:30`."""
    seconds = formats.seconds_of(line)
    return None if seconds is None else formats.clock(seconds)
