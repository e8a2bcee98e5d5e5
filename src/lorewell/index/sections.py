"""Dividing a text by its structure: headings, definitions, pages or times. No passage crosses a section's edge."""

from collections.abc import Iterator
from dataclasses import dataclass

from lorewell.index.symbols import Symbol
from lorewell.text import formats, markdown


@dataclass(frozen=True, kw_only=True)
class Section:
    """A run of lines, counted from 0, that does not include its `end`."""

    start: int
    end: int
    heading: str = ""
    page: int | None = None
    seconds: int | None = None


def markdown_sections(text: str) -> list[Section]:
    """Make a section for each heading, named by the path of headings above it.

    A heading with nothing before its first subheading goes into that subheading's section.
    """
    lines = text.split("\n")
    sections = []
    path: list[markdown.Heading] = []
    start = 0
    for heading in markdown.headings(text):
        follows_bare_parent = False
        if path and heading.level > path[-1].level:
            between = "".join(lines[path[-1].end : heading.line])
            follows_bare_parent = not between.strip()
        if heading.line > start and not follows_bare_parent:
            sections.append(Section(start=start, end=heading.line, heading=_path_name(path)))
            start = heading.line
        path = [above for above in path if above.level < heading.level]
        path.append(heading)
    sections.append(Section(start=start, end=len(lines), heading=_path_name(path)))
    return sections


def page_sections(lines: list[str], *, titled: bool) -> list[Section]:
    """Make a section for each page or slide, without the line such as `[Page 3]` that starts it.

    If they are `titled`, a heading on a page's first line names its section.
    """
    labels = {}
    for number, line in enumerate(lines):
        label = formats.label_of(line)
        if label:
            labels[number] = label

    boundaries = [*labels, len(lines)]
    sections = [Section(start=0, end=boundaries[0])]
    for label_line, end in zip(labels, boundaries[1:], strict=True):
        start = label_line + 1
        heading = ""
        if titled and start < end and lines[start].startswith("# "):
            heading = lines[start].removeprefix("# ")
        sections.append(Section(start=start, end=end, heading=heading, page=formats.page_of(labels[label_line])))
    return sections


def timed_sections(lines: list[str]) -> list[Section]:
    """Make a section for each paragraph of a transcript, which starts with a time such as `[12:30]`."""
    seconds_by_start: dict[int, int | None] = {0: None}
    for number, line in enumerate(lines):
        seconds = formats.seconds_of(line)
        if seconds is not None:
            seconds_by_start[number] = seconds

    starts = list(seconds_by_start)
    ends = [*starts[1:], len(lines)]
    sections = []
    for start, end in zip(starts, ends, strict=True):
        sections.append(Section(start=start, end=end, seconds=seconds_by_start[start]))
    return sections


def code_sections(outer: Section, definitions: list[Symbol], offsets: list[int], longest: int) -> Iterator[Section]:
    """Divide some code into a section for each definition, and sections for what lies between them.

    A definition of more than `longest` characters is divided again, around those inside it. `offsets` gives the place
    in the text at which each line starts.
    """
    line = outer.start
    for symbol in definitions:
        end = min(symbol.end, outer.end)
        if symbol.start < line or end <= symbol.start:  # it shares a line with the one before
            continue
        yield Section(start=line, end=symbol.start, heading=outer.heading)
        section = Section(start=symbol.start, end=end, heading=symbol.name)
        if offsets[end] - offsets[symbol.start] > longest:
            yield from code_sections(section, symbol.children, offsets, longest)
        else:
            yield section
        line = end
    yield Section(start=line, end=outer.end, heading=outer.heading)


def _path_name(path: list[markdown.Heading]) -> str:
    """Join a path of headings, as in `Deploying > Rolling back`."""
    return " > ".join(heading.text for heading in path if heading.text)
