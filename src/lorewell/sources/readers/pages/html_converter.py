"""Writing a cleaned tree as Markdown. Every page, chapter and mail is written by this one converter."""

import re
import textwrap
from dataclasses import dataclass, replace
from urllib.parse import urljoin

from lxml import etree
from lxml.html import HtmlElement

from lorewell.sources import raised_text
from lorewell.sources.document import join_blocks
from lorewell.sources.markdown_tables import joined_lines
from lorewell.sources.readers.pages import annotations, code_blocks, list_markers, paragraphs, tables, trees
from lorewell.sources.readers.pages.paragraphs import Markup, ParagraphBuilder
from lorewell.text import markdown_writing

_MARKS = {
    **dict.fromkeys(("b", "strong"), paragraphs.BOLD),
    **dict.fromkeys(("i", "em"), paragraphs.ITALIC),
    **dict.fromkeys(("s", "del", "strike"), paragraphs.STRUCK),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), paragraphs.CODE),
}
_STRUCTURES = frozenset({*trees.HEADINGS, *trees.LISTS, "li", "dl", "blockquote", "table", "pre", "sup", "sub"})
_DEEPEST_STRUCTURE = 40  # lists, quotations and tables inside each other, below which they are plain paragraphs
_LIST_ITEM = re.compile(r"(?:-|\w{1,9}\.) ")


@dataclass(frozen=True, kw_only=True)
class _InheritedSettings:
    """What an element's ancestors decide about how it is written."""

    url: str
    markups: frozenset[Markup] = frozenset()
    keeps_lines: bool = False
    is_one_line: bool = False
    """Whether it is in a cell or a heading, where blocks cannot be written."""
    depth: int = 0


def convert(root: HtmlElement, url: str) -> str:
    """Write a page's body as Markdown. Links stay if they lead to the web; `url` is the base of relative ones."""
    base = root.find("head/base[@href]")
    if base is not None:
        url = _web_address(base.get("href", ""), url) or url
    return join_blocks(*_blocks(trees.body_of(root), _InheritedSettings(url=url)))


class _BlockWriter:
    """Writes the content of one element as blocks. It walks without recursion, as unclosed tags nest very deeply."""

    def __init__(self, surroundings: _InheritedSettings, markers: dict[HtmlElement, str]) -> None:
        self._stack = [surroundings]
        self._markers = markers
        self._blocks: list[str] = []
        self._paragraph = ParagraphBuilder()

    def write(self, container: HtmlElement) -> list[str]:
        walk = etree.iterwalk(container, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                if element is not container:
                    self._leave(element)
                continue
            self._stack.append(_entered(element, self._stack[-1]))
            if element is not container and self._write_whole(element):
                walk.skip_subtree()
            else:
                self._enter(element)
        self._end_paragraph()
        return self._blocks

    def _enter(self, element: HtmlElement) -> None:
        if element.tag in trees.BLOCKS:
            self._end_paragraph()
        elif element.tag == "br":
            self._paragraph.break_line()
        elif element.tag == "q":
            self._add_text("“")
        elif element.tag in ("button", "label"):
            self._add_text(" ")
        self._add_text(element.text)

    def _leave(self, element: HtmlElement) -> None:
        if element.tag == "q":
            self._add_text("”")
        elif element.tag in ("button", "label"):
            self._add_text(" ")
        if element.tag in trees.BLOCKS:
            self._end_paragraph()
        self._stack.pop()
        self._add_text(element.tail)

    def _add_text(self, text: str | None) -> None:
        if not text:
            return
        surroundings = self._stack[-1]
        lines = text.split("\n") if surroundings.keeps_lines else [text]
        for index, line in enumerate(lines):
            if index > 0:
                self._paragraph.break_line()
            self._paragraph.add(line, surroundings.markups)

    def _end_paragraph(self) -> None:
        text = self._paragraph.markdown()
        if text:
            self._blocks.append(text if self._stack[-1].is_one_line else markdown_writing.escaped(text))
            self._paragraph = ParagraphBuilder()

    def _write_whole(self, element: HtmlElement) -> bool:
        """Write an element that has a form of its own, with all that is in it. Returns whether it is one."""
        surroundings = self._stack[-1]
        if element.tag == annotations.NOTE_MARK:
            self._paragraph.add_note_mark(element.text or "")
            return True
        if element.tag not in _STRUCTURES or surroundings.depth >= _DEEPEST_STRUCTURE:
            return False
        inside = replace(surroundings, depth=surroundings.depth + 1)
        if element.tag in ("sup", "sub"):
            if trees.holds(element, *trees.BLOCKS):
                return False
            self._add_text(_shifted(element, inside))
            return True
        self._end_paragraph()
        if element.tag == "li":
            block = _item(element, self._markers.get(element, "-"), inside)
        else:
            block = _structure(element, inside)
        if block.strip():
            self._blocks.append(block)
        return True


def _entered(element: HtmlElement, outer: _InheritedSettings) -> _InheritedSettings:
    """Return the surroundings of what is inside an element."""
    if "data-keeps-lines" in element.attrib:
        outer = replace(outer, keeps_lines=True)
    if element.tag == "a":
        address = _web_address(element.get("href", ""), outer.url)
        if address and not any(markup.address for markup in outer.markups):
            return replace(outer, markups=outer.markups | {Markup(paragraphs.LINK, address)})
        return outer
    mark = _MARKS.get(str(element.tag))
    if mark is None or Markup(paragraphs.CODE) in outer.markups:
        return outer
    if mark in (paragraphs.BOLD, paragraphs.ITALIC) and (outer.is_one_line or "normal" in element.get("style", "")):
        return outer
    return replace(outer, markups=outer.markups | {Markup(mark)})


def _web_address(href: str, base: str) -> str:
    """Return the absolute address of a link, or nothing if it is malformed, stays on the page, or is not http(s)."""
    href = href.strip()
    if not href or href.startswith("#"):
        return ""
    try:
        address = urljoin(base, href)
    except ValueError:
        return ""
    return markdown_writing.escaped_address(address) if address.startswith(("http:", "https:")) else ""


def _blocks(element: HtmlElement, surroundings: _InheritedSettings) -> list[str]:
    return _BlockWriter(surroundings, {}).write(element)


def _line(element: HtmlElement, surroundings: _InheritedSettings) -> str:
    """Write an element's content on one line."""
    text = "\n".join(_blocks(element, replace(surroundings, is_one_line=True)))
    return joined_lines(text)


def _shifted(element: HtmlElement, surroundings: _InheritedSettings) -> str:
    """Write raised or lowered text. A mark in square brackets is already set apart."""
    if trees.holds(element, "sup", "sub"):
        text = _line(element, replace(surroundings, url="", markups=frozenset()))
    else:
        text = element.text_content()
    if re.fullmatch(r"\s*\[.*\]\s*", text, re.DOTALL):
        return text
    return raised_text.raised(text) if element.tag == "sup" else raised_text.lowered(text)


def _structure(element: HtmlElement, surroundings: _InheritedSettings) -> str:
    """Write a list, a table, a quotation, a heading or a block of code."""
    if element.tag in trees.LISTS:
        return _list(element, surroundings)
    if element.tag == "dl":
        return _definitions(element, surroundings)
    if element.tag == "table":
        return _table(element, surroundings)
    if surroundings.is_one_line:
        return code_blocks.text_of_code(element) if element.tag == "pre" else _line(element, surroundings)
    if element.tag == "pre":
        return code_blocks.fenced(element)
    if element.tag == "blockquote":
        lines = join_blocks(*_blocks(element, surroundings)).splitlines()
        return "\n".join(f"> {line}".rstrip() for line in lines)
    if trees.holds(element, "table", *trees.LISTS, *trees.HEADINGS):  # a heading that was never closed
        return join_blocks(*_blocks(element, surroundings))
    text = _line(element, surroundings)
    level = trees.HEADINGS.index(element.tag) + 1
    return f"{'#' * level} {text}" if text else ""


def _list(element: HtmlElement, surroundings: _InheritedSettings) -> str:
    items = _BlockWriter(surroundings, list_markers.markers(element)).write(element)
    if surroundings.is_one_line:
        return "; ".join(items)
    text = "\n".join(items)
    parent = element.getparent()
    if parent is not None and parent.tag in trees.LISTS:  # editors put an inner list beside its item, not in it
        return textwrap.indent(text, "   ")
    return text


def _item(element: HtmlElement, marker: str, surroundings: _InheritedSettings) -> str:
    if surroundings.is_one_line:
        text = _line(element, surroundings)
        return text if marker == "-" or not text else f"{marker} {text}"
    text = ""
    for block in _blocks(element, surroundings):
        if text:
            text += "\n" if _LIST_ITEM.match(block) else "\n\n"
        text += block
    if not text:
        return ""
    return f"{marker} " + textwrap.indent(text, " " * (len(marker) + 1)).lstrip()


def _definitions(element: HtmlElement, surroundings: _InheritedSettings) -> str:
    """Write a definition list as `term: value` lines if its values are short, and otherwise as paragraphs."""
    parts = list(trees.nearest(element, "dt", "dd"))
    has_other_text = "".join(element.text_content().split()) != "".join("".join(map(trees.text_of, parts)).split())
    is_long = trees.holds(element, "dl", "table", "pre", *trees.HEADINGS) or element.xpath("boolean(.//dd/p[2])")
    if is_long or has_other_text or not trees.holds(element, "dt"):
        return join_blocks(*_blocks(element, surroundings))

    lines: list[str] = []
    previous_tag = None
    for part in parts:
        text = _line(part, surroundings)
        if not text:
            continue
        if part.tag == "dt" or not lines:
            lines.append(text)
        elif previous_tag == "dt":
            lines[-1] = f"{lines[-1].removesuffix(':')}: {text}"
        else:
            lines[-1] += f"; {text}"
        previous_tag = part.tag
    return "; ".join(lines) if surroundings.is_one_line else markdown_writing.escaped("\n".join(lines))


def _table(element: HtmlElement, surroundings: _InheritedSettings) -> str:
    rows = tables.rows_of(element)
    if not any(rows):
        return join_blocks(*_blocks(element, surroundings))
    blocks = _blocks(tables.outside_cells(element), surroundings)
    if surroundings.is_one_line:
        for row in rows:
            blocks.append(", ".join(filter(None, [_line(cell, surroundings) for cell in row])))
        return "; ".join(filter(None, blocks))
    if not tables.is_layout(rows):
        return join_blocks(*blocks, tables.markdown(rows, lambda cell: _line(cell, surroundings)))

    for row in rows:
        texts = list(filter(None, [join_blocks(*_blocks(cell, surroundings)) for cell in row]))
        if any("\n" in text or text.startswith("#") for text in texts):
            blocks.extend(texts)
        else:
            blocks.append(" | ".join(texts))
    return join_blocks(*blocks)
