"""Code in a page: its lines and their indentation, without the numbers that a highlighter puts beside them."""

import re

from lxml import etree
from lxml.html import HtmlElement

from lorewell.sources import raised_text
from lorewell.sources.readers.pages import trees
from lorewell.text import markdown_writing
from lorewell.text.unseen_characters import without_unseen

_GUTTER_CLASS = re.compile(r"gutter|line-?(no|num)|line_num|\b(ln|lnt|lnr|gl|blob-num)\b", re.IGNORECASE)
_UNSELECTABLE = re.compile(r"user-select\s*:\s*none")
_CODE_CLASS = re.compile(r"highlight|code|hljs|syntax|chroma", re.IGNORECASE)
_LANGUAGE_CLASS = re.compile(r"(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|sourceCode |brush: ?)([\w+#-]+)")
_MARKED_TAGS = ("sup", "sub", "del", "s", "strike")
_NO_LANGUAGES = ("default", "none", "plaintext")


def remove_line_numbers(body: HtmlElement) -> None:
    """Remove the numbers beside lines of code. A table that only lays out such lines becomes a `pre` element."""
    for table in list(body.iter("table")):
        gutters = [cell for cell in trees.nearest(table, "td") if _is_gutter(cell) or _is_column_of_numbers(cell)]
        if gutters and _lays_out_code(table):
            for gutter in gutters:
                gutter.drop_tree()
            if not trees.holds(table, "pre"):
                _turn_into_pre(table)
    for block in list(trees.nearest(body, "pre")):
        for element in list(block.iterdescendants()):
            if element.tag != "code" and _is_gutter(element):
                element.drop_tree()


def _is_gutter(element: HtmlElement) -> bool:
    is_marked = _GUTTER_CLASS.search(element.get("class", "")) or _UNSELECTABLE.search(element.get("style", ""))
    return bool(is_marked) and re.fullmatch(r"[\d\s]*[.:|]?", trees.text_of(element)) is not None


def _is_column_of_numbers(cell: HtmlElement) -> bool:
    """Tell whether a cell only counts the lines of the code in the next cell."""
    neighbour = cell.getnext()
    if neighbour is None or cell.getprevious() is not None:
        return False
    if not trees.holds(cell, "pre") or not trees.holds(neighbour, "pre"):
        return False
    numbers = text_of_code(cell).split()
    return bool(numbers) and numbers == [str(count + 1) for count in range(len(numbers))]


def _lays_out_code(table: HtmlElement) -> bool:
    if trees.holds(table, "th"):
        return False
    return trees.holds(table, "pre", "code") or _CODE_CLASS.search(table.get("class", "")) is not None


def _turn_into_pre(table: HtmlElement) -> None:
    lines = [text_of_code(cell) for cell in trees.nearest(table, "td")]
    trees.replace_with_text(table, "\n".join(lines), "pre")


def fenced(block: HtmlElement) -> str:
    """Write a `pre` element as a fenced block, with its language if a class names one."""
    code = text_of_code(block)
    return markdown_writing.fenced(code, _language_of(block)) if code else ""


def text_of_code(block: HtmlElement) -> str:
    """Return the text of an element with its spaces as they are. Editors put each line in an element of its own."""
    pieces = ["\n"]
    walk = etree.iterwalk(block, events=("start", "end"))
    for event, element in walk:
        if event == "start" and element.tag in _MARKED_TAGS:
            pieces.append(_marked(element))
            walk.skip_subtree()
            continue
        breaks_line = element.tag in trees.BLOCKS and not pieces[-1].endswith("\n")
        if breaks_line or (element.tag == "br" and event == "start"):
            pieces.append("\n")
        text = element.text if event == "start" else element.tail
        if event == "end" and element is block:
            break
        if event == "end" and breaks_line and text:
            text = text.removeprefix("\n")
        if text:
            pieces.append(text)
    code = without_unseen("".join(pieces)).replace("\xa0", " ")
    return re.sub(r"\A\s*\n", "", code).rstrip()


def _marked(element: HtmlElement) -> str:
    """Write text that is raised, lowered or struck out, so that it does not join the digits beside it."""
    text = element.text_content()
    if element.tag == "sup":
        return raised_text.raised(text)
    if element.tag == "sub":
        return raised_text.lowered(text)
    return markdown_writing.struck_out(text)


def _language_of(block: HtmlElement) -> str:
    for element in [*block.iterchildren("code"), block, *list(block.iterancestors())[:2]]:
        named = _LANGUAGE_CLASS.search(element.get("class", ""))
        if named and named[1] not in _NO_LANGUAGES:
            return named[1]
    return ""
