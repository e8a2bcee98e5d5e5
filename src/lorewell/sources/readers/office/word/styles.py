"""Word's styles, from which paragraphs and runs take the properties that they do not set themselves."""

import re
from dataclasses import dataclass, replace

from lorewell.sources.raised_text import Height
from lorewell.sources.readers.office.elements import Element, integer, is_on, value_at
from lorewell.sources.xml_parsing import is_true

_HEADING_NAME = re.compile(r"title|heading ?([1-9])")
_BODY_TEXT_LEVEL = 9
_HEIGHTS = {"superscript": Height.RAISED, "subscript": Height.LOWERED}
_LEAST_OFFSET = 4  # half points; less only corrects the place of a line


@dataclass(frozen=True, kw_only=True)
class RunLook:
    """The properties of a run that bear on what it says."""

    is_hidden: bool = False
    is_struck: bool = False
    height: Height = Height.NORMAL
    offset: Height = Height.NORMAL
    """Where it was moved by a number of points, rather than made a superscript or a subscript."""
    font: str = ""

    def changed_by(self, properties: Element | None) -> "RunLook":
        """Return this look with what an `rPr` element sets."""
        if properties is None:
            return self
        look = self
        for setting in properties.iterchildren("vanish", "strike", "dstrike", "vertAlign", "position", "rFonts"):
            if setting.tag == "vanish":
                look = replace(look, is_hidden=is_on(setting))
            elif setting.tag == "strike" or (setting.tag == "dstrike" and is_on(setting)):
                look = replace(look, is_struck=is_on(setting))
            elif setting.tag == "vertAlign":
                look = replace(look, height=_HEIGHTS.get(setting.get("val", ""), Height.NORMAL))
            elif setting.tag == "position":
                look = replace(look, offset=_offset(setting.get("val", "")))
            elif setting.tag == "rFonts":
                look = replace(look, font=setting.get("asciiTheme") or setting.get("ascii") or look.font)
        return look


class WordStyles:
    """The styles of one document, by their ids."""

    def __init__(self, root: Element) -> None:
        self._styles = {style.get("styleId", ""): style for style in root.iterchildren("style")}
        self._looks: dict[tuple[str, str], RunLook] = {}
        self._default_id = ""
        for id, style in self._styles.items():
            if style.get("type") == "paragraph" and is_true(style.get("default")):
                self._default_id = id

    def id_of(self, paragraph: Element) -> str:
        return value_at(paragraph, "pPr/pStyle") or self._default_id

    def name(self, id: str) -> str:
        """Return a style's name in lower case. A built-in one is saved in English, whatever Word shows."""
        return (value_at(self._styles.get(id), "name") or id).lower()

    def lineage(self, id: str) -> list[str]:
        """Return a style's id, and the ids of those that it is based on, nearest first."""
        ids: list[str] = []
        while id and id not in ids:
            ids.append(id)
            id = value_at(self._styles.get(id), "basedOn")
        return ids

    def inherited(self, id: str, path: str) -> str:
        """Return the value at a path in a style, or in the nearest of its bases that has one."""
        for ancestor in self.lineage(id):
            value = value_at(self._styles.get(ancestor), path)
            if value:
                return value
        return ""

    def heading_level(self, paragraph: Element) -> int:
        """Return the level of a heading, from 1, or 0 for another paragraph."""
        outline_level = value_at(paragraph, "pPr/outlineLvl")
        for id in self.lineage(self.id_of(paragraph)):
            outline_level = outline_level or value_at(self._styles.get(id), "pPr/outlineLvl")
            match = _HEADING_NAME.fullmatch(self.name(id))
            if match and (id == self.id_of(paragraph) or (match[1] and not outline_level)):
                return int(match[1] or 1)
        level = integer(outline_level, _BODY_TEXT_LEVEL)
        return level + 1 if 0 <= level < _BODY_TEXT_LEVEL else 0

    def indent(self, paragraph: Element) -> int:
        """Return how far the first line of a paragraph is set in, in points."""
        own = paragraph.find("pPr/ind")
        if own is None:
            return 0
        twips = integer(own.get("left") or own.get("start")) + integer(own.get("firstLine"))
        return (twips - integer(own.get("hanging"))) // 20

    def look(self, paragraph_style: str, properties: Element | None) -> RunLook:
        """Return how a run looks that has these properties, in a paragraph of this style."""
        run_style = value_at(properties, "rStyle")
        key = (paragraph_style, run_style)
        if key not in self._looks:
            look = RunLook()
            for id in reversed(self.lineage(run_style) + self.lineage(paragraph_style)):
                if id in self._styles:
                    look = look.changed_by(self._styles[id].find("rPr"))
                if id == self._default_id:  # a document that is all in Courier is not all code
                    look = replace(look, font="")
            self._looks[key] = look
        return self._looks[key].changed_by(properties)


def _offset(position: str) -> Height:
    half_points = integer(position)
    if position.endswith("pt"):
        half_points *= 2
    if abs(half_points) < _LEAST_OFFSET:
        return Height.NORMAL
    return Height.of(half_points)
