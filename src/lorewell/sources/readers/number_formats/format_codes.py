"""Excel's number format codes, such as `#,##0.00;(#,##0.00)`, parsed into sections. See ECMA-376 part 1, 18.8.31."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

# Excel shows these in the way of the machine that opens the file. The ISO order is the one that nobody misreads.
_SHORT_DATE = "yyyy-mm-dd"
_REGIONAL_DATES = (14, *range(27, 32), 36, *range(50, 55), 57, 58, *range(71, 75), 77, 81)
_REGIONAL_TIMES = (*range(32, 36), 55, 56, 75, 76)

BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    5: "$#,##0;($#,##0)",
    6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)",
    8: "$#,##0.00;($#,##0.00)",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: f"{_SHORT_DATE} h:mm",
    37: "#,##0;(#,##0)",
    38: "#,##0;(#,##0)",
    39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;(#,##0.00)",
    41: "#,##0;(#,##0);-",
    42: "$#,##0;$(#,##0);$-",
    43: "#,##0.00;(#,##0.00);-",
    44: "$#,##0.00;$(#,##0.00);$-",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
    49: "@",
    **dict.fromkeys(_REGIONAL_DATES, _SHORT_DATE),
    **dict.fromkeys(_REGIONAL_TIMES, "h:mm:ss"),
}
"""The codes that a workbook may use by their number, without spelling them out."""

_LONGEST_CODE = 255  # Excel's own limit
_LONG_DATE = re.compile(r"\[\$-(?:F800|x-sysdate)\]", re.IGNORECASE)  # Excel ignores the code that follows it
_PIECE = re.compile(
    r"""
      "(?P<quoted>[^"]*)"? | \\(?P<escaped>.) | (?P<padding>[_*].)
    | (?P<elapsed>\[(?:h+|m+|s+)\]) | \[(?P<bracketed>[^\]]*)\]
    | (?P<general>general|g/標準|g/通用格式) | (?P<exponent>e[+-]) | (?P<digit>[0\#?])
    | (?P<date>am/pm|a/p|上午/下午|y+|m+|d+|h+|s+|e+|g+|b{2,}|a{3,})
    | (?P<mark>[.,%/@]) | (?P<other>.)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"(<=|>=|<>|<|>|=)\s*(-?\d*\.?\d+(?:e[+-]?\d+)?)", re.IGNORECASE)


class PieceKind(Enum):
    """What a piece of a code stands for."""

    LITERAL = auto()
    DIGIT = auto()
    MARK = auto()
    """One of `. , % / @`, whose meaning depends on its neighbours."""
    EXPONENT = auto()
    GENERAL = auto()
    DATE = auto()


@dataclass(frozen=True, kw_only=True)
class CodePiece:
    """The smallest part of a code: a digit's place, a part of a date, a mark, or text that is shown as it is."""

    kind: PieceKind
    text: str

    def is_mark(self, mark: str) -> bool:
        return self.kind is PieceKind.MARK and self.text == mark


@dataclass(kw_only=True)
class CodeSection:
    """One of the up to four parts of a code: for positive numbers, negative ones, zero and text."""

    pieces: list[CodePiece] = field(default_factory=list)
    comparison: str = ""
    """With `bound`, the condition under which it applies, if it has one of its own."""
    bound: float = 0
    is_coloured: bool = False
    language: str = ""
    """A Windows language id in hexadecimal, or a tag such as `de-DE`."""

    def has(self, kind: PieceKind) -> bool:
        return any(piece.kind is kind for piece in self.pieces)

    @property
    def is_for_text(self) -> bool:
        return any(piece.is_mark("@") for piece in self.pieces)

    @property
    def is_for_dates(self) -> bool:
        """Whether it shows a date or a time. In `0.0 m` the letter is only a unit."""
        for piece in self.pieces:
            if piece.kind in (PieceKind.DIGIT, PieceKind.GENERAL):
                return False
            if piece.kind is PieceKind.DATE:
                return not any(other.kind is PieceKind.DIGIT and other.text != "0" for other in self.pieces)
        return False

    @property
    def literals(self) -> str:
        """Its fixed text."""
        return "".join(piece.text for piece in self.pieces if piece.kind is PieceKind.LITERAL)


def parse(code: str) -> list[CodeSection]:
    """Cut a code into its sections. One that is empty, or longer than Excel allows, is General."""
    if not code or len(code) > _LONGEST_CODE:
        code = "General"
    if _LONG_DATE.match(code):
        code = "dddd, mmmm d, yyyy"
    sections = [CodeSection()]
    for match in _PIECE.finditer(code):
        group = match.lastgroup or "other"
        text = match[group]
        if group == "other" and text == ";":
            sections.append(CodeSection())
        elif group == "bracketed":
            _take_bracketed(sections[-1], text)
        elif group != "padding":
            sections[-1].pieces.append(CodePiece(kind=_kind_of(group), text=text))
    return sections


def _kind_of(group: str) -> PieceKind:
    if group == "elapsed":
        return PieceKind.DATE
    return PieceKind.__members__.get(group.upper(), PieceKind.LITERAL)


def _take_bracketed(section: CodeSection, text: str) -> None:
    """Give a section what stands in square brackets: a currency and a language, a condition, or a colour."""
    condition = _CONDITION.fullmatch(text)
    if condition:
        section.comparison = condition[1]
        section.bound = float(condition[2])
    elif text.startswith("$"):
        currency, _, section.language = text[1:].partition("-")
        section.pieces.append(CodePiece(kind=PieceKind.LITERAL, text=currency))
    else:
        section.is_coloured = True
