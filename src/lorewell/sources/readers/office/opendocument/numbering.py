"""The automatic numbers of OpenDocument's lists and headings."""

from dataclasses import dataclass, field

from lorewell.sources.readers.office.blocks import BULLET
from lorewell.sources.readers.office.elements import Element, integer
from lorewell.text.numerals import numeral

_WAYS = {
    "": "none",
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
    "01": "decimalZero",
    "①": "decimalEnclosedCircle",
    "一": "chineseCounting",
    "甲": "ideographTraditional",
    "ア": "aiueoFullWidth",
    "а": "russianLower",
    "А": "russianUpper",
    "1st": "ordinal",
    "One": "cardinalText",
    "First": "ordinalText",
}


@dataclass
class ListCounter:
    """Counts the items of one list, at all of its levels."""

    numbers: dict[int, int] = field(default_factory=dict)

    def next_label(self, style: Element | None, depth: int, restart_at: str | None = None) -> str:
        """Count an item of a list in some style, and return its label."""
        levels = _levels(style)
        for above in range(depth):
            self.numbers.setdefault(above, _start(levels.get(above)))
        if restart_at is None and depth in self.numbers:
            self.numbers[depth] += 1
        else:
            self.numbers[depth] = integer(restart_at, _start(levels.get(depth)))
        self.restart(depth + 1)

        level = levels.get(depth)
        if level is None or level.tag in ("list-level-style-bullet", "list-level-style-image"):
            return BULLET
        first_shown = max(depth + 1 - integer(level.get("display-levels"), 1), 0)
        numerals = [self._numeral(levels.get(shown), shown) for shown in range(first_shown, depth + 1)]
        if not numerals or not numerals[-1]:
            numerals = []
        number = ".".join(text for text in numerals if text)
        return " ".join(f"{level.get('num-prefix', '')}{number}{level.get('num-suffix', '')}".split())

    def restart(self, depth: int) -> None:
        """Have a level, and those below it, start again."""
        self.numbers = {level: number for level, number in self.numbers.items() if level < depth}

    def _numeral(self, level: Element | None, depth: int) -> str:
        if level is None:
            return ""
        first_numeral = level.get("num-format", "").split(",")[0]  # the rarer ways are named as "一, 二, 三, ..."
        return numeral(self.numbers[depth], _WAYS.get(first_numeral, "decimal"))


def _levels(style: Element | None) -> dict[int, Element]:
    if style is None:
        return {}
    return {integer(level.get("level"), 1) - 1: level for level in style}


def _start(level: Element | None) -> int:
    if level is None:
        return 1
    return integer(level.get("start-value"), 1)
