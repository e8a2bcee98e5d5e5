"""Reducing a page's tree to what a browser shows, in plain elements that need no style sheet or script."""

import re

from lxml.html import Element, HtmlElement

from lorewell.sources.readers.pages import annotations, code_blocks, formulas, styles, trees
from lorewell.sources.readers.pages.styles import Style
from lorewell.text import markdown_writing

DESCRIPTION = "image-description"
"""The tag of the element that takes an image's place."""

_NOT_TEXT = frozenset(
    {"head", "title", "script", "style", "noscript", "template", "xml", "datalist", "map", "rp", "desc", "metadata"}
    | {"iframe", "noframes", "noembed", "audio", "video", "canvas", "defs", "symbol"}
)
_UNSEEN_CLASSES = frozenset(
    {"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "sortkey", "mw-cite-backlink"}
    | {"headerlink", "mw-editsection", "mw-jump-link", "footnote-back", "footnote-backref", "mathjax_preview"}
    | {"margin-toggle"}
)
# These hide an element in the common frameworks, whose style sheets a saved page lacks.
_HIDING_CLASSES = frozenset({"hidden", "d-none", "is-hidden"})
_FOLDED_CLASSES = frozenset(
    {"tab-pane", "tab-panel", "tab-content", "tabcontent", "collapse", "accordion-body", "accordion-content"}
)
_SHOWING_CLASS = re.compile(r"\b(sm|md|lg|xl)[:-](block|flex|grid|inline|table)")
_ZERO = re.compile(r"0+(\.0+)?[a-z%]*")
_FAR_OFF = re.compile(r"-\d{4,}[a-z]+|-\d{3}em")
_SHORTEST_PAGE_TEXT = 500  # characters, which a script reveals if they are most of a page
_UNSHOWN_INPUTS = ("hidden", "password", "file", "image", "submit", "reset", "button")
_LIST_TYPES = {
    "decimal": "1",
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
    "lower-roman": "i",
    "upper-roman": "I",
}
_TAGS_FOR_ROLES = {"table": "table", "grid": "table", "row": "tr", "cell": "td", "gridcell": "td", "columnheader": "th"}


def clean(root: HtmlElement) -> None:
    """Remove what is not shown from a page's body, and spell out what styles, forms and images show."""
    body = trees.body_of(root)
    has_scripts = trees.holds(root, "script")
    page_styles = styles.computed(root)
    formulas.write_as_latex(body)
    _remove_unseen(body, page_styles, has_scripts=has_scripts)
    for element in list(body.iterdescendants()):
        _apply_role(element)
        if page_styles.get(element):
            _apply_style(element, page_styles[element])
    code_blocks.remove_line_numbers(body)
    for control in list(body.iter("input", "select", "textarea")):
        _write_value(control)
    for image in list(body.iter("img")):
        _write_description(image)
    annotations.set_apart(body)


def _remove_unseen(body: HtmlElement, page_styles: dict[HtmlElement, Style], *, has_scripts: bool) -> None:
    for element in list(body.iter("script", "style")):
        element.drop_tree()
    page_length = len(trees.text_of(body))
    unfolded_ids = set(" ".join(body.xpath(".//*/@aria-controls")).split())
    pending = list(body)
    while pending:
        element = pending.pop()
        is_hidden = _is_hidden(element, page_styles.get(element, {}), has_scripts)
        is_unseen = _is_never_shown(element) or (is_hidden and not _is_folded(element, unfolded_ids))
        if is_unseen and not (has_scripts and _is_whole_page(element, page_length)):
            element.drop_tree()
        else:
            pending.extend(element)


def _is_never_shown(element: HtmlElement) -> bool:
    if element.tag == "template":
        return "shadowrootmode" not in element.attrib
    if element.tag == "dialog":
        return "open" not in element.attrib
    if element.tag in _NOT_TEXT or element.tag in ("ix:header", "epub:case"):
        return True
    return not _UNSEEN_CLASSES.isdisjoint(trees.classes_of(element))


def _is_folded(element: HtmlElement, unfolded_ids: set[str]) -> bool:
    """Tell whether a click unfolds an element, such as a tab, an answer or a note. That is meant to be read."""
    if element.get("hidden") == "until-found" or trees.roles_of(element) & {"tabpanel", "footnote", "endnote"}:
        return True
    return element.get("id") in unfolded_ids or not _FOLDED_CLASSES.isdisjoint(trees.classes_of(element))


def _is_hidden(element: HtmlElement, style: Style, has_scripts: bool) -> bool:
    """Tell whether an element is hidden when the page opens."""
    if "hidden" in element.attrib or style.get("display") == "none":
        return True
    if style.get("visibility") in ("hidden", "collapse"):
        return True
    if "display" not in style and not _HIDING_CLASSES.isdisjoint(trees.classes_of(element)):
        return _SHOWING_CLASS.search(element.get("class", "")) is None
    return bool(style) and _is_out_of_sight(element, style, has_scripts)


def _is_out_of_sight(element: HtmlElement, style: Style, has_scripts: bool) -> bool:
    """Tell whether an element is moved off the page, or shrunk or faded to nothing, as a mail's preview line is."""
    if style.get("position") in ("absolute", "fixed") and _FAR_OFF.fullmatch(style.get("left", "")):
        return True
    if _ZERO.fullmatch(style.get("font-size", "")) and len(element) == 0:  # a child may set a size of its own
        return True
    if has_scripts:  # which fade text in, and unfold it
        return False
    is_folded = _ZERO.fullmatch(style.get("max-height", "")) and style.get("overflow") == "hidden"
    return bool(is_folded or _ZERO.fullmatch(style.get("opacity", "")))


def _is_whole_page(element: HtmlElement, page_length: int) -> bool:
    """Tell whether a hidden element holds the page itself, for a script to reveal."""
    if not trees.holds(element, "p"):
        return False
    return len(trees.text_of(element)) > max(page_length / 2, _SHORTEST_PAGE_TEXT)


def _apply_role(element: HtmlElement) -> None:
    """Give an element the tag of what it acts as."""
    role = element.get("role", "")
    if element.tag in ("div", "span") and role in _TAGS_FOR_ROLES:
        element.tag = _TAGS_FOR_ROLES[role]
    elif element.tag in ("div", "span") and role == "rowheader":
        element.tag = "td"
    elif element.tag in ("div", "p") and role == "heading":
        element.tag = f"h{min(max(trees.whole_number(element, 'aria-level', 2), 1), 6)}"
    elif element.tag in ("xmp", "listing", "plaintext") or _is_code_with_lines(element):
        element.tag = "pre"
    elif element.tag in ("text", "tspan") and ("x" in element.attrib or "y" in element.attrib):
        _pad(element)


def _is_code_with_lines(element: HtmlElement) -> bool:
    return element.tag == "code" and trees.holds(element, "br") and not trees.is_inside(element, "pre")


def _apply_style(element: HtmlElement, style: Style) -> None:
    """Say with elements what a style says."""
    if "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", ""):
        _wrap_content(element, "del")
    if element.tag not in trees.BLOCKS and element.tag not in ("sup", "sub"):
        _apply_shift(element, style)
    for word in f"{style.get('list-style', '')} {style.get('list-style-type', '')}".split():
        if word in _LIST_TYPES and element.tag in ("ol", "li"):
            element.set("type", _LIST_TYPES[word])
    if trees.is_inside(element, "pre"):
        return

    if style.get("white-space") == "pre" and element.tag == "div":
        element.tag = "pre"
    elif style.get("white-space", "").startswith("pre"):
        element.set("data-keeps-lines", "")
    display = style.get("display", "")
    if display in ("block", "flex", "grid", "list-item", "table-cell", "table-row"):
        _pad(element)
    if display.endswith(("flex", "grid")) and not _is_number_in_pieces(element):
        for child in element:
            _pad(child)


def _is_number_in_pieces(element: HtmlElement) -> bool:
    """Tell whether an element's children are the digits and the point of one number, as shops set their prices."""
    pieces = [trees.text_of(child) for child in element]
    has_point_at_joint = any(piece.startswith((".", ",")) or piece.endswith((".", ",")) for piece in pieces)
    return has_point_at_joint and re.fullmatch(r"\W*\d+(?:[.,]\d+)+\W*", "".join(pieces)) is not None


def _apply_shift(element: HtmlElement, style: Style) -> None:
    """Mark text that a style raises or lowers, by name or by a distance."""
    alignment = style.get("vertical-align", "")
    if trees.holds(element, "sup", "sub") or trees.is_inside(element, "sup", "sub"):
        return
    touches_word = bool(trees.text_before(element)[-1:].strip())
    is_small_mark = touches_word and styles.has_small_font(style) and 0 < len(trees.text_of(element)) <= 3
    is_lifted = style.get("position") == "relative" and style.get("top", "").startswith("-")
    is_distance = re.match(r"[\d.]*[1-9]", alignment) is not None
    if alignment == "super" or (is_small_mark and (is_lifted or is_distance or alignment in ("top", "text-top"))):
        _wrap_content(element, "sup")
    elif alignment == "sub" or (is_small_mark and alignment.startswith("-")):
        _wrap_content(element, "sub")


def _wrap_content(element: HtmlElement, tag: str) -> None:
    """Put an element's content inside a new one. In a table or a list, that is done to each cell or item."""
    if element.tag in ("table", "thead", "tbody", "tfoot", "tr", *trees.LISTS):
        for part in list(trees.nearest(element, "td", "th", "li")):
            _wrap_content(part, tag)
        return
    wrapper = Element(tag)
    wrapper.text = element.text
    element.text = None
    wrapper.extend(list(element))
    element.append(wrapper)


def _pad(element: HtmlElement) -> None:
    """Keep an element's words apart from its neighbours'. A lone letter is an initial, and part of the next word."""
    if element.tag in trees.BLOCKS or element.tag in ("sup", "sub", "img"):
        return
    if not re.fullmatch(r"\W?[^\W\d]", trees.text_of(element)):
        element.text = " " + (element.text or "")
        element.tail = " " + (element.tail or "")


def _write_value(control: HtmlElement) -> None:
    """Replace a form's control with the value that it shows."""
    kind = control.get("type", "").lower()
    if control.tag == "textarea":
        trees.replace_with_text(control, f" {control.text_content()} ")
        control.set("data-keeps-lines", "")
        return
    if control.tag == "select":
        value = ", ".join(map(trees.text_of, _chosen_options(control)))
    elif kind in ("checkbox", "radio"):
        value = markdown_writing.check_box("checked" in control.attrib)
    elif kind in _UNSHOWN_INPUTS:
        value = ""
    else:
        value = control.get("value", "")
    trees.replace_with_text(control, f" {value} ")


def _chosen_options(select: HtmlElement) -> list[HtmlElement]:
    options = list(select.iter("option"))
    selected = [option for option in options if "selected" in option.attrib]
    if selected or "multiple" in select.attrib:
        return selected
    return options[:1]


def _write_description(image: HtmlElement) -> None:
    """Replace an image with its description. The picture of an initial stays joined to its word."""
    description = image.get("alt", "").strip()
    if description.startswith("data:"):
        description = ""
    is_initial = len(description) == 1 and description.isalpha()
    if description and not is_initial:
        description = f" {description} "
    trees.replace_with_text(image, description, DESCRIPTION)
