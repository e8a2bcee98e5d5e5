"""Parsing HTML into a tree, and the questions that every step asks of its elements."""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.html import Element, HtmlElement, HTMLParser

from lorewell.sources.document import UnreadableError

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
LISTS = ("ul", "ol", "menu", "dir")
BLOCKS = frozenset(
    {*HEADINGS, *LISTS, "li", "dl", "dt", "dd", "p", "div", "pre", "blockquote", "hr", "address", "center"}
    | {"html", "body", "main", "article", "section", "header", "footer", "aside", "nav", "hgroup", "search"}
    | {"figure", "figcaption", "details", "summary", "dialog", "form", "fieldset", "legend"}
    | {"table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th"}
)

_HEAD_TAGS = ("base", "link", "meta", "noscript", "script", "style", "template", "title")
# A browser reads on after these, as when a mailing list adds its footer.
_END_OF_PAGE = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
# lxml refuses to move text that has a control character, whether written out or as a reference.
_CONTROLS = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])\b;?"
    r"|&#[xX]0*(?i:[1-8bcef]|1[\da-f]|fff[ef])\b;?"
)
_CHARACTER_DATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA\[).)*?)\]\]>", re.DOTALL)


def parse(html: str) -> HtmlElement:
    """Parse a page or a fragment into a tree that has a body, with no comments."""
    html = without_controls(_END_OF_PAGE.sub("", html))
    if html.lstrip().startswith("<?xml"):
        html = _CHARACTER_DATA.sub(lambda section: section[1].replace("&", "&amp;").replace("<", "&lt;"), html)
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(html.encode(errors="replace"), parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise UnreadableError("its elements are nested too deeply; save it again from a browser, and add that")
    if root is None:
        root = Element("html")
    _move_content_to_body(root)
    _close_implied(root, ("dt", "dd"))
    _close_implied(root, ("rb", "rt", "rp"))
    return root


def without_controls(text: str) -> str:
    """Return text that a tree can hold, with a space for each control character."""
    return _CONTROLS.sub(" ", text)


def _move_content_to_body(root: HtmlElement) -> None:
    """Put into the body what the parser left elsewhere. It keeps the head open over tags that it does not know."""
    body = root.find("body")
    if body is None:
        body = Element("body")
        root.append(body)
    misplaced = [element for element in root.iterfind("head/*") if element.tag not in _HEAD_TAGS]
    if misplaced:
        holder = Element("div")
        holder.extend(misplaced)
        holder.tail = body.text
        body.text = None
        body.insert(0, holder)
    for element in list(root):
        if element is not body and element.tag != "head":
            body.append(element)


def _close_implied(root: HtmlElement, tags: tuple[str, ...]) -> None:
    """End each element with one of these tags where the next begins. The parser forgets that they need no end tag."""
    for inner in list(root.iter(*tags)):
        outer = inner.getparent()
        if outer is None or outer.tag not in tags:
            continue
        moved = [inner, *inner.itersiblings()]
        moved[-1].tail = (moved[-1].tail or "") + (outer.tail or "")
        outer.tail = None
        for element in reversed(moved):
            outer.addnext(element)


def body_of(root: HtmlElement) -> HtmlElement:
    """Return the body of a tree that `parse` made."""
    return root.findall("body")[0]


def text_of(element: HtmlElement) -> str:
    """Return all the text in an element, on one line."""
    return " ".join(element.text_content().split())


def text_before(element: HtmlElement) -> str:
    """Return the text that an element follows in its parent, back to the start of the previous element at most."""
    previous = element.getprevious()
    if previous is not None:
        return previous.tail or previous.text_content()
    parent = element.getparent()
    return "" if parent is None else parent.text or ""


def classes_of(element: HtmlElement) -> set[str]:
    """Return an element's classes, in lower case."""
    return set(element.get("class", "").lower().split())


def roles_of(element: HtmlElement) -> set[str]:
    """Return what ARIA and EPUB say that an element is, such as `noteref` or `navigation`."""
    names = element.get("role", "").split() + element.get("epub:type", "").split()
    return {name.removeprefix("doc-") for name in names}


def is_inside(element: HtmlElement, *tags: str) -> bool:
    """Tell whether an element has an ancestor with one of these tags."""
    return next(element.iterancestors(*tags), None) is not None


def holds(element: HtmlElement, *tags: str) -> bool:
    """Tell whether an element has a descendant with one of these tags."""
    return next(element.iterdescendants(*tags), None) is not None


def nearest(element: HtmlElement, *tags: str) -> Iterator[HtmlElement]:
    """Yield the descendants with one of these tags, without looking inside them."""
    pending = list(reversed(element))
    while pending:
        descendant = pending.pop()
        if descendant.tag in tags:
            yield descendant
        else:
            pending.extend(reversed(descendant))


def whole_number(element: HtmlElement, attribute: str, default: int) -> int:
    """Return the number that an attribute starts with, as a browser reads it."""
    match = re.match(r"\s*([-+]?[0-9]{1,9})", element.get(attribute, ""))
    return int(match[1]) if match else default


def replace_with_text(element: HtmlElement, text: str, tag: str = "span") -> None:
    """Turn an element into a plain one that holds only this text."""
    element.clear(keep_tail=True)
    element.tag = tag
    element.text = text


def remove(element: HtmlElement) -> None:
    """Take an element out of its tree. The text after it stays, and is not joined to the text before a block."""
    if element.tag in BLOCKS:
        replace_with_text(element, "", "hr")
    elif element.getparent() is not None:
        element.drop_tree()
