"""The CSS that changes what a page says: what is hidden, raised, struck out or set on a line of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import cssselect
from lxml import etree
from lxml.html import HtmlElement

Style = dict[str, str]

_PROPERTIES = frozenset(
    {"display", "visibility", "opacity", "max-height", "overflow", "font-size", "position", "left", "top"}
    | {"vertical-align", "text-decoration", "text-decoration-line", "white-space", "list-style-type", "list-style"}
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_NAME_IN_SELECTOR = re.compile(r"[.#][\w-]+(?![\w\\-])")
_BRACKETED = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")
_WIDTH_CONDITION = re.compile(r"\(\s*(min|max)-width\s*:\s*(\d+(?:\.\d+)?)(px|r?em)\s*\)")
_FONT_SIZE = re.compile(r"(\d*\.?\d+)(%|r?em|px|pt)")
_LEAST_FULL_SIZE = {"%": 90, "em": 0.9, "rem": 0.9, "px": 12, "pt": 9}
_SCREEN_WIDTH = 1280  # pixels: the page is read as a desktop shows it
_PIXELS_IN_EM = 16
_MOST_MATCHING = 20_000_000  # selectors times elements, which bounds the time that a page can take


@dataclass(frozen=True, kw_only=True)
class _StyleRule:
    """One selector of a style sheet, with those of its declarations that matter here."""

    selector: str
    declarations: Style


def computed(root: HtmlElement) -> dict[HtmlElement, Style]:
    """Return the style that the page's `style` elements and attributes give each element. Nothing is inherited."""
    styles: dict[HtmlElement, Style] = {}
    for path, declarations in _cascade(root):
        for element in path(root):
            _declare(styles.setdefault(element, {}), declarations)
    for element in root.iterfind(".//*[@style]"):
        _declare(styles.setdefault(element, {}), _declarations(element.get("style", "")))
    for style in styles.values():
        for name, value in style.items():
            style[name] = value.partition("!")[0].strip()
    return styles


def has_small_font(style: Style) -> bool:
    """Tell whether a style sets letters that are smaller than those of ordinary text."""
    size = _FONT_SIZE.fullmatch(style.get("font-size", ""))
    if size is None:
        return "small" in style.get("font-size", "")
    return float(size[1]) < _LEAST_FULL_SIZE[size[2]]


def _declare(style: Style, declarations: Style) -> None:
    """Apply declarations over earlier ones. An important one gives way only to another."""
    for name, value in declarations.items():
        if "!" in value or "!" not in style.get(name, ""):
            style[name] = value


def _cascade(root: HtmlElement) -> list[tuple[etree.XPath, Style]]:
    """List the rules that may match something in a page, from the weakest to the strongest."""
    rules: list[_StyleRule] = []
    for sheet in root.iter("style"):
        is_inert = next(sheet.iterancestors("noscript", "template"), None) is not None
        if not is_inert and _suits_screen(sheet.get("media", "")):
            rules.extend(_rules(sheet.text or ""))
    if not rules:
        return []

    elements = list(root.iter())
    names = set()
    for element in elements:
        names.add("#" + element.get("id", ""))
        names.update("." + name for name in element.get("class", "").split())

    ranked = []
    for rule in rules:
        needed_names = _NAME_IN_SELECTOR.findall(_BRACKETED.sub("", rule.selector))
        compiled = _compiled(rule.selector) if names.issuperset(needed_names) else None
        if compiled:
            specificity, path = compiled
            ranked.append((specificity, path, rule.declarations))
    ranked.sort(key=lambda entry: entry[0])
    strongest = ranked[-max(_MOST_MATCHING // len(elements), 1) :]
    return [(path, declarations) for _, path, declarations in strongest]


@lru_cache(maxsize=1024)  # a book's chapters share their rules
def _compiled(selector: str) -> tuple[tuple[int, int, int], etree.XPath] | None:
    """Return a selector's specificity and its XPath, or None if it is malformed or selects no real element."""
    try:
        parsed = cssselect.parse(selector)[0]
        if parsed.pseudo_element or "|" in selector:
            return None
        return parsed.specificity(), etree.XPath(cssselect.HTMLTranslator().selector_to_xpath(parsed))
    except (cssselect.SelectorError, etree.XPathError, ValueError):
        return None


def _rules(sheet: str) -> Iterator[_StyleRule]:
    """Yield the rules of a style sheet that hold on a desktop's screen."""
    open_blocks: list[str] = []
    pieces = _BRACE.split(_COMMENT.sub("", sheet))
    for text, brace in zip(pieces[0::2], pieces[1::2], strict=False):
        if brace == "{":
            open_blocks.append(text.rpartition(";")[2].strip())
        elif open_blocks:
            selectors = open_blocks.pop()
            declarations = _declarations(text)
            if declarations and not selectors.startswith("@") and all(map(_is_in_force, open_blocks)):
                for selector in re.split(r",(?![^(]*\))", selectors):
                    yield _StyleRule(selector=selector.strip(), declarations=declarations)


def _is_in_force(block: str) -> bool:
    """Tell whether the rules in a block such as `@media print` apply."""
    if block.startswith("@media"):
        return _suits_screen(block.removeprefix("@media"))
    return block.startswith("@layer")


def _suits_screen(media: str) -> bool:
    """Tell whether a list of media queries holds on a desktop's screen. One about anything but width does not."""
    for query in media.lower().split(","):
        other_words = set(_WIDTH_CONDITION.sub("", query).split()) - {"only", "screen", "all", "and"}
        if not other_words and all(map(_suits_width, _WIDTH_CONDITION.finditer(query))):
            return True
    return False


def _suits_width(condition: re.Match[str]) -> bool:
    bound, number, unit = condition.groups()
    pixels = float(number) if unit == "px" else float(number) * _PIXELS_IN_EM
    return pixels <= _SCREEN_WIDTH if bound == "min" else pixels >= _SCREEN_WIDTH


def _declarations(text: str) -> Style:
    """Parse declarations such as `display: none; color: red`, and keep those that matter here."""
    declarations = {}
    for declaration in text.lower().split(";"):
        name, _, value = declaration.partition(":")
        if name.strip() in _PROPERTIES:
            declarations[name.strip()] = value.strip()
    return declarations
