"""Marks that stand in the middle of a text without being part of it: readings, page numbers, notes and tooltips."""

import re
from copy import copy

from lxml.html import Element, HtmlElement

from lorewell.sources.readers.pages import trees

NOTE_MARK = "note-mark"
"""The tag that a reference to a note is given."""

_PAGE_CLASSES = frozenset({"pagenum", "pageno", "pagebreak", "page-break", "x-ebookmaker-pageno"})
_PAGE_NUMBER = re.compile(r"\W*(?:(?:p|pg|page)\W*)?(?:\d+|[ivxlcdm]+)?\W*", re.IGNORECASE)
_NOTE_CLASS = re.compile(r"(foot|end)?note-?(ref|anchor)|fn-?(ref|anchor)", re.IGNORECASE)
_NOTE_LABEL = re.compile(r"[\[(]?(\d{1,4}|[a-z]|[ivx]{1,5}|[*†‡§]{1,3})[\])]?")
_INLINE_NOTE_CLASSES = frozenset(
    {"sidenote", "marginnote", "margin-note", "footnote", "tooltiptext", "tooltip-text", "tooltip-content"}
)
_REST_OF_WORD = re.compile(r"[a-zß-öø-ÿа-яё]+")  # in scripts that put spaces between words
_PERMALINK_SIGNS = ("#", "¶", "§", "🔗", "↩", "↩\ufe0e")


def set_apart(body: HtmlElement) -> None:
    """Remove page numbers, bracket references to notes, and move readings and notes to their paragraph's end."""
    for element in list(body.iterdescendants()):
        if _is_page_number(element):
            element.drop_tree()
    references = [link for link in body.iter("a") if _is_note_reference(link)]
    for link in references:
        _bracket(link)
    for link in list(body.iter("a")):
        if link.get("href", "").startswith("#") and trees.text_of(link) in _PERMALINK_SIGNS:
            link.drop_tree()
    for mark in list(body.iter(NOTE_MARK)):
        _move_to_end_of_word(mark)
    _move_readings(body)
    notes = [span for span in body.iter("span") if _is_inline_note(span)]
    for note in notes:
        _move_to_end_of_block(note)


def _is_page_number(element: HtmlElement) -> bool:
    """Tell whether an element marks where a page of the printed book began. Some books wrap text in such a mark."""
    is_marked = "pagebreak" in trees.roles_of(element) or not _PAGE_CLASSES.isdisjoint(trees.classes_of(element))
    if "page-number" in trees.classes_of(element):  # also a count of pages, which nothing links to
        is_marked = is_marked or "id" in element.attrib or "title" in element.attrib
    if not is_marked or element.tag in ("td", "th", "br", "hr"):
        return False
    return _PAGE_NUMBER.fullmatch(trees.text_of(element)) is not None


def _is_note_reference(link: HtmlElement) -> bool:
    """Tell whether a link leads to a note: it says so, or it is a short label that is raised or touches a word."""
    if not _NOTE_LABEL.fullmatch(trees.text_of(link)) or trees.is_inside(link, "pre", "code"):
        return False
    if "noteref" in trees.roles_of(link) or _NOTE_CLASS.search(link.get("class", "")):
        return True
    if "#" not in link.get("href", ""):
        return False
    if trees.is_inside(link, "sup") or trees.holds(link, "sup"):
        return True
    return trees.text_of(link).isdigit() and re.search(r"\w[.,]?\Z", trees.text_before(link)[-2:]) is not None


def _bracket(link: HtmlElement) -> None:
    """Write a reference as `[3]`, which unlike a raised digit cannot be taken for a power."""
    label = trees.text_of(link).strip("[]()")
    for raised in link.iterancestors("sup"):
        if trees.text_of(raised).strip("[]() ") == label:
            trees.replace_with_text(raised, f"[{label}]", NOTE_MARK)
            return
        raised.tag = "span"
    trees.replace_with_text(link, f"[{label}]", NOTE_MARK)


def _move_to_end_of_word(mark: HtmlElement) -> None:
    """Put a reference that stands inside a word after that word."""
    tail = mark.tail or ""
    rest = _REST_OF_WORD.match(tail)
    if rest and trees.text_before(mark)[-1:].isalpha():
        word_end = Element("span")
        word_end.text = rest[0]
        mark.addprevious(word_end)
        mark.tail = tail[rest.end() :]


def _is_inline_note(span: HtmlElement) -> bool:
    """Tell whether the text of a note or a tooltip is written where it is referred to, and is more than its label."""
    if not (trees.roles_of(span) & {"tooltip", "note", "footnote"} or trees.classes_of(span) & _INLINE_NOTE_CLASSES):
        return False
    text = trees.text_of(span)
    opens_block = trees.text_of(_block_of(span)).startswith(text)
    return not opens_block and not _NOTE_LABEL.fullmatch(text)


def _block_of(element: HtmlElement) -> HtmlElement:
    """Return the paragraph, cell or other block that an element is in. One that has left its tree is its own."""
    return next((ancestor for ancestor in element.iterancestors() if ancestor.tag in trees.BLOCKS), element)


def _move_to_end_of_block(note: HtmlElement) -> None:
    """Move a note into brackets after its paragraph's text, so that the word and the sentence around it are whole."""
    moved = copy(note)
    moved.text = " (" + (note.text or "").lstrip()
    moved.tail = ")"
    _block_of(note).append(moved)
    trees.replace_with_text(note, "")


def _move_readings(body: HtmlElement) -> None:
    """Move ruby text, such as the reading over a Japanese word, into brackets after its paragraph's text."""
    readings: dict[HtmlElement, list[str]] = {}
    for ruby in list(body.iter("ruby")):
        block = _block_of(ruby)
        parts = list(trees.nearest(ruby, "rt", "rtc"))
        texts = [trees.text_of(part) for part in parts]
        separator = " " if re.search("[a-z]", "".join(texts)) else ""
        reading = separator.join(texts)
        if re.search(r"\w", reading):  # dots over a word only stress it
            readings.setdefault(block, []).append(reading)
        for part in parts:
            part.drop_tree()
        _close_gaps(ruby)
    for block, texts in readings.items():
        note = Element("span")
        note.text = f" ({', '.join(texts)})"
        block.append(note)


def _close_gaps(ruby: HtmlElement) -> None:
    """Remove the line breaks with which the source of a ruby element was laid out."""
    text = ruby.text_content()
    if "\n" in text:
        trees.replace_with_text(ruby, "".join(line.strip() for line in text.split("\n")))
