"""The automatic numbers of Word's lists and headings, which a file does not hold but says how to count."""

import re
from dataclasses import dataclass

from lorewell.sources.readers.office.blocks import BULLET
from lorewell.sources.readers.office.elements import Element, integer, is_on, value_at
from lorewell.sources.readers.office.word.styles import WordStyles
from lorewell.text.numerals import numeral

_LEVELS = 9
_NUMBER_OF_LEVEL = re.compile(r"%([1-9])")
_CUSTOM_ZEROS = re.compile(r"0+1")


@dataclass(frozen=True, kw_only=True)
class ListLabel:
    """What stands before an item of a list, and how deep the item is."""

    text: str = ""
    depth: int = 0


@dataclass(frozen=True, kw_only=True)
class _WordList:
    """A list that paragraphs name by its id. Lists that have one definition count on from each other."""

    definition_id: str
    levels: dict[int, Element]
    restarts: dict[int, int]
    """The number at which it starts a level anew, until it has done so."""

    def start(self, depth: int) -> int:
        return self.restarts.get(depth, integer(value_at(self.levels.get(depth), "start")))


class WordNumbering:
    """Counts a document's numbered paragraphs, which must be given in order."""

    def __init__(self, root: Element, styles: WordStyles) -> None:
        self._styles = styles
        self._definitions = {element.get("abstractNumId", ""): element for element in root.iterchildren("abstractNum")}
        self._instances = {element.get("numId", ""): element for element in root.iterchildren("num")}
        self._lists: dict[str, _WordList] = {}
        self._counts: dict[str, dict[int, int]] = {}

    def next_label(self, paragraph: Element) -> ListLabel:
        """Count a paragraph, and return its label. One that is in no list has an empty label."""
        style = self._styles.id_of(paragraph)
        list_id = value_at(paragraph, "pPr/numPr/numId") or self._styles.inherited(style, "pPr/numPr/numId")
        if list_id == "0":
            return ListLabel()
        if not list_id:
            is_list_style = self._styles.name(style).startswith(("list bullet", "list number"))
            return ListLabel(text=BULLET if is_list_style else "")

        word_list = self._list(list_id)
        depth = self._depth(paragraph, word_list)
        level = word_list.levels.get(depth)
        if level is None:
            return ListLabel(text=BULLET, depth=depth)
        counts = self._count(word_list, depth)
        if value_at(level, "numFmt") == "bullet":
            return ListLabel(text=BULLET, depth=depth)
        return ListLabel(text=_label_text(word_list, level, counts), depth=depth)

    def _list(self, id: str) -> _WordList:
        if id not in self._lists:
            self._lists[id] = self._read_list(id)
        return self._lists[id]

    def _read_list(self, id: str) -> _WordList:
        instance = self._instances.get(id)
        definition_id = value_at(instance, "abstractNumId")
        list_style = value_at(self._definitions.get(definition_id), "numStyleLink")
        if list_style:
            linked_id = self._styles.inherited(list_style, "pPr/numPr/numId")
            definition_id = value_at(self._instances.get(linked_id), "abstractNumId") or definition_id

        levels = {}
        restarts = {}
        if definition_id in self._definitions:
            for level in self._definitions[definition_id].iterchildren("lvl"):
                levels[_as_depth(level.get("ilvl"))] = level
        if instance is not None:
            for override in instance.iterchildren("lvlOverride"):
                depth = _as_depth(override.get("ilvl"))
                for level in override.iterchildren("lvl"):
                    levels[depth] = level
                for start in override.iterchildren("startOverride"):
                    restarts[depth] = integer(start.get("val"))
        return _WordList(definition_id=definition_id, levels=levels, restarts=restarts)

    def _depth(self, paragraph: Element, word_list: _WordList) -> int:
        """Return a paragraph's level: its own, or the one that names its style, or its style's."""
        style = self._styles.id_of(paragraph)
        stated = value_at(paragraph, "pPr/numPr/ilvl")
        if not stated:
            for id in self._styles.lineage(style):
                for depth, level in word_list.levels.items():
                    if value_at(level, "pStyle") == id:
                        return depth
            stated = self._styles.inherited(style, "pPr/numPr/ilvl")
        return _as_depth(stated)

    def _count(self, word_list: _WordList, depth: int) -> dict[int, int]:
        """Count an item, and return the number that each level has reached."""
        counts = self._counts.setdefault(word_list.definition_id, {})
        for above in range(depth):
            if above not in counts:  # a level that was skipped counts as begun
                counts[above] = word_list.start(above)
                word_list.restarts.pop(above, None)
        if depth in word_list.restarts or depth not in counts:
            counts[depth] = word_list.start(depth)
            word_list.restarts.pop(depth, None)
        else:
            counts[depth] += 1
        for below in range(depth + 1, _LEVELS):
            restarting_levels = integer(value_at(word_list.levels.get(below), "lvlRestart"), below)
            if depth < restarting_levels:
                counts.pop(below, None)
        return counts


def _as_depth(value: str | None) -> int:
    return min(max(integer(value), 0), _LEVELS - 1)


def _label_text(word_list: _WordList, level: Element, counts: dict[int, int]) -> str:
    """Fill in a level's pattern, such as `%1.%2`, with the numbers that the levels have reached."""

    def number_of_level(match: re.Match[str]) -> str:
        depth = int(match[1]) - 1
        number = counts.get(depth, word_list.start(depth))
        way = value_at(word_list.levels.get(depth), "numFmt")
        zeros = _CUSTOM_ZEROS.match(value_at(word_list.levels.get(depth), "numFmt", "format"))
        if zeros:
            return str(number).zfill(zeros.end())
        if is_on(level.find("isLgl")) and way != "decimalZero":
            way = "decimal"
        return numeral(number, way)

    if level.find("lvlText") is None:
        pattern = f"%{integer(level.get('ilvl')) + 1}."
    else:
        pattern = value_at(level, "lvlText")
    return " ".join(_NUMBER_OF_LEVEL.sub(number_of_level, pattern).split())
