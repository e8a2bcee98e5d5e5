"""Writing raised and lowered text so that it keeps its meaning: ten to the third must not become 103."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from itertools import groupby

_IN_BRACKETS = re.compile(r"\([^()]*\)")
_ENDS_IN_NUMBER = re.compile(r"(\d|\b[IVXLC]+) ?$")
_RAISED = dict(zip("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ", strict=True))
_LOWERED = dict(zip("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", strict=True))
_ORDINAL_ENDINGS = {"st", "nd", "rd", "th", "er", "re", "ère", "ème", "nde"}


class Height(Enum):
    """Where text stands in its line."""

    NORMAL = auto()
    RAISED = auto()
    LOWERED = auto()

    @classmethod
    def of(cls, offset: int) -> "Height":
        """Return the height of text that is moved up by some amount, or down if that is negative."""
        if offset > 0:
            return cls.RAISED
        if offset < 0:
            return cls.LOWERED
        return cls.NORMAL


def joined(runs: Iterable[tuple[Height, str]]) -> str:
    """Join runs of text, writing those that are raised or lowered as such."""
    pieces: list[str] = []
    for height, group in groupby(runs, key=lambda run: run[0]):
        text = "".join(run[1] for run in group)
        if height is Height.RAISED:
            text = raised(text, after=pieces[-1] if pieces else "")
        elif height is Height.LOWERED:
            text = lowered(text)
        pieces.append(text)
    return "".join(pieces)


def raised(text: str, after: str | None = None) -> str:
    """Return raised text in Unicode's raised characters, or as `^(text)` if Unicode lacks one of them.

    The ending of an ordinal number stays as it is, as in 4th. `after` is the text before it, where that is known.
    """
    follows_number = after is None or _ENDS_IN_NUMBER.search(after) is not None
    if follows_number and text.strip() in _ORDINAL_ENDINGS:
        return text
    return _shifted(text, _RAISED, "^")


def lowered(text: str) -> str:
    """Return lowered text in Unicode's lowered characters, or as `_(text)` if Unicode lacks one of them."""
    return _shifted(text, _LOWERED, "_")


def _shifted(text: str, characters: dict[str, str], mark: str) -> str:
    """Write text in other characters, or after a mark. The spaces around it stay, and so does a sign such as ®."""
    inner = text.strip()
    if not inner:
        return text
    if all(character in characters for character in inner):
        return text.replace(inner, "".join(characters[character] for character in inner))
    if not any(character.isalnum() for character in inner):
        return text
    if _IN_BRACKETS.fullmatch(inner):
        return text.replace(inner, mark + inner)
    return text.replace(inner, f"{mark}({inner})")
