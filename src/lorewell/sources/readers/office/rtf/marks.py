"""The characters that carry through anydoc what its model has no place for. Unicode keeps them for such private use."""

import re
from enum import IntFlag, StrEnum

from lorewell.sources.raised_text import Height

_FIRST_LOOK = 0xFDD0


class Look(IntFlag):
    """How text looks. The mark of each combination holds until the next one."""

    PLAIN = 0
    RAISED = 1
    LOWERED = 2
    MONOSPACE = 4
    ONLY_MOVED = 8

    @property
    def mark(self) -> str:
        return chr(_FIRST_LOOK + self.value)

    @property
    def height(self) -> Height:
        if Look.RAISED in self:
            return Height.RAISED
        return Height.LOWERED if Look.LOWERED in self else Height.NORMAL

    @classmethod
    def of(cls, mark: str) -> "Look":
        return cls(ord(mark) - _FIRST_LOOK)


class NoteMark(StrEnum):
    """What a footnote stands for that starts with this mark. anydoc keeps footnotes, and drops all of these."""

    MARGIN = "\ufde0"
    COMMENT_AUTHOR = "\ufde1"
    COMMENT = "\ufde2"
    TEXT_BOX = "\ufde3"
    TITLE = "\ufde4"
    AUTHOR = "\ufde5"
    LABEL = "\ufde6"
    """The bullet or number of a paragraph, as the program that saved it last showed it."""
    READING = "\ufde7"
    """How the word before it is pronounced."""
    DESCRIPTION = "\ufde8"


DEEPER = "\ufdef"
"""Stands in a paragraph once for each level that it is below the top of its list."""

INDENTED = "\ufdee"
"""Stands in a cell once for each fifth of an inch by which its row is set in from the margin."""

LOOK_MARK = re.compile("([\ufdd0-\ufddf])")
ANY_MARK = re.compile("[\ufdd0-\ufdef]")
