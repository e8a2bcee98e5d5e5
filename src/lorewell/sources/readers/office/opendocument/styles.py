"""OpenDocument's styles, which hold all of a text's formatting, even what was set by hand."""

import re
from dataclasses import dataclass, replace

from lorewell.sources.raised_text import Height
from lorewell.sources.readers import opendocument_text
from lorewell.sources.readers.office.elements import Element
from lorewell.sources.xml_parsing import is_true

_LENGTH = re.compile(r"(-?\d+(?:\.\d+)?)(cm|mm|in|pt)")
_POINTS_IN = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72.0, "pt": 1.0}


@dataclass(frozen=True, kw_only=True)
class TextLook:
    """The properties of some text that bear on what it says."""

    is_hidden: bool = False
    is_struck: bool = False
    height: Height = Height.NORMAL
    is_only_moved: bool = False
    font: str = ""
    link: str = ""


class OpenStyles:
    """The styles of one file, by their family and name."""

    def __init__(self, *roots: Element) -> None:
        """Take the styles of each root. Those of a later one win."""
        self._styles: dict[tuple[str, str], Element] = {}
        self._fonts: dict[str, str] = {}
        self.list_styles: dict[str, Element] = {}
        self.master_pages: dict[str, Element] = {}
        self.outline: Element | None = None
        for root in roots:
            for style in root.iterfind("*/style"):
                self._styles[style.get("family", ""), style.get("name", "")] = style
            for font in root.iterfind("font-face-decls/font-face"):
                self._fonts[font.get("name", "")] = font.get("font-family", "")
            for list_style in root.iterfind("*/list-style"):
                self.list_styles[list_style.get("name", "")] = list_style
            for master in root.iterfind("master-styles/master-page"):
                self.master_pages[master.get("name", "")] = master
            for outline in root.iterfind("styles/outline-style"):
                self.outline = outline

    def lineage(self, family: str, name: str | None) -> list[Element]:
        """Return a style and those that it is based on, nearest first."""
        styles: list[Element] = []
        style = self._styles.get((family, name or ""))
        while style is not None and style not in styles:
            styles.append(style)
            style = self._styles.get((family, style.get("parent-style-name", "")))
        return styles

    def inherited(self, family: str, name: str | None, path: str, attribute: str) -> str | None:
        """Return an attribute from the nearest style that sets it. The path `.` is that of the style itself."""
        for style in self.lineage(family, name):
            for element in style.iterfind(path):
                if attribute in element.attrib:
                    return element.get(attribute)
        return None

    def shown_name(self, name: str | None) -> str:
        """Return the name under which a user knows a paragraph's style. An automatic style has that of its base."""
        for style in self.lineage("paragraph", name)[:1]:
            parent = style.getparent()
            if parent is not None and parent.tag == "automatic-styles":
                name = style.get("parent-style-name")
        return (name or "").replace("_20_", " ").lower()

    def indent(self, name: str | None) -> int:
        """Return how far the first line of a paragraph in a style is set in, in points."""
        margin = self.inherited("paragraph", name, "paragraph-properties", "margin-left")
        first_line = self.inherited("paragraph", name, "paragraph-properties", "text-indent")
        return round(points(margin) + points(first_line))

    def look(self, around: TextLook, family: str, name: str | None) -> TextLook:
        """Return how text in a style looks, given how the text around it does."""
        look = around
        for style in reversed(self.lineage(family, name)):
            for properties in style.iterchildren("text-properties"):
                look = self._changed(look, dict(properties.items()))
        return look

    def _changed(self, look: TextLook, properties: dict[str, str]) -> TextLook:
        """Return a look with the changes that one style's text properties make."""
        position = properties.get("text-position")
        if position:
            is_only_moved = position.endswith(" 100%") and not position.startswith(("super", "sub"))
            look = replace(look, height=opendocument_text.height_at(position), is_only_moved=is_only_moved)
        if properties.get("display"):
            look = replace(look, is_hidden=properties["display"] == "none")
        is_struck = opendocument_text.strikes_out(properties)
        if is_struck is not None:
            look = replace(look, is_struck=is_struck)
        font = properties.get("font-name") or properties.get("font-family")
        if font:
            family_names = self._fonts.get(font) or font
            look = replace(look, font=family_names.split(",")[0].strip("'\" "))
        return look


def points(length: str | None) -> float:
    """Return a length such as `2cm` in points."""
    match = _LENGTH.match(length or "")
    if match is None:
        return 0
    return float(match[1]) * _POINTS_IN[match[2]]


def is_hidden_by_flag(element: Element) -> bool:
    """Say whether a section or a field is hidden, always or by a condition that held when the file was saved."""
    return element.get("display") == "none" or is_true(element.get("is-hidden"))
