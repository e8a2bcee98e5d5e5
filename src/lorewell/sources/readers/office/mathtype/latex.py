"""Writing the parts of a MathType equation as LaTeX. Greek letters and signs stay the characters that they are."""

import re
import unicodedata
from itertools import groupby

from lorewell.sources.readers.office import symbols
from lorewell.sources.readers.office.mathtype.records import (
    MathCharacter,
    MathGrid,
    MathNode,
    MathTemplate,
    UnknownEquationError,
)

_TEXT_STYLE = 1
_FUNCTION_STYLE = 2
_MARKER_STYLE = 23
_SPACE_STYLE = 24
_SPECIAL = re.compile(r"[{}$%&#_]")
_ACCENTS = {2: "dot", 3: "ddot", 4: "dddot", 8: "tilde", 9: "hat", 10: "not", 11: "vec", 17: "bar"}
_PRIMES = {5: "'", 6: "''", 18: "'''"}

# The first templates of either version. Each pair is the left bracket and the right one.
_BRACKETS = ("⟨⟩", "()", (r"\{", r"\}"), "[]", "||", "‖‖", "⌊⌋", "⌈⌉")
# In these patterns, <0> stands for a template's first part.
_FRACTION = r"\frac{<0>}{<1>}"
_ROOT = r"\sqrt[<1>]{<0>}"
_SCRIPTS = "_{<0>}^{<1>}"
_LIMIT = "<0>_{<1>}^{<2>} "
_OPERATOR = "<3>_{<1>}^{<2>} <0>"  # a sum or an integral, whose signs come last
_INTERVAL = "<1><0><2>"
_PATTERNS = {
    3: {
        **dict.fromkeys(range(8, 13), _INTERVAL),
        13: _ROOT,
        14: _FRACTION,
        15: _SCRIPTS,
        16: r"\underline{<0>}",
        17: r"\overline{<0>}",
        **dict.fromkeys([*range(21, 27), *range(29, 39), 42, 43], _OPERATOR),
        39: _LIMIT,
        41: _FRACTION,
        44: "{}" + _SCRIPTS,
    },
    5: {
        9: _INTERVAL,
        10: _ROOT,
        11: _FRACTION,
        12: r"\underline{<0>}",
        13: r"\overline{<0>}",
        **dict.fromkeys(range(15, 23), _OPERATOR),
        23: _LIMIT,
        **dict.fromkeys(range(27, 30), _SCRIPTS),
        31: r"\overrightarrow{<0>}",
        32: r"\widetilde{<0>}",
        33: r"\widehat{<0>}",
        37: r"\boxed{<0>}",
    },
}
_PART = re.compile(r"<(\d)>")
_EMPTY_PART = re.compile(r"[_^]\{\}|(?<=\\sqrt)\[\]")


def latex_of(node: MathNode) -> str:
    """Write a part of an equation. Raises `UnknownEquationError` rather than leave something out."""
    if isinstance(node, list):
        return _line(node)
    if isinstance(node, MathCharacter):
        return _character(node)
    if isinstance(node, MathGrid):
        return _grid(node)
    return _template(node)


def _line(nodes: list[MathNode]) -> str:
    """Join the parts of a line. A word of text, or the name of a function, stays apart from the letters beside it."""
    pieces = []
    for style, group in groupby(nodes, key=lambda node: node.style if isinstance(node, MathCharacter) else 0):
        text = "".join(latex_of(node) for node in group)
        if style == _TEXT_STYLE and any(character.isalpha() for character in text):
            text = rf"\text{{{text}}}"
        elif style == _FUNCTION_STYLE:
            text = re.sub("[A-Za-z]{2,}", r"\\operatorname{\g<0>}", text)
        pieces.append(text)
    return "".join(pieces)


def _character(character: MathCharacter) -> str:
    if character.style in (_MARKER_STYLE, _SPACE_STYLE):
        return " "
    text = _SPECIAL.sub(r"\\\g<0>", character.text)
    if unicodedata.category(character.text) == "Co":  # MathType's own signs
        text = symbols.UNKNOWN
    for accent in character.accents:
        if accent in _PRIMES:
            text += _PRIMES[accent]
        elif accent in _ACCENTS:
            text = rf"\{_ACCENTS[accent]}{{{text}}}"
        else:
            raise UnknownEquationError
    return text


def _grid(grid: MathGrid) -> str:
    cells = [latex_of(cell) for cell in grid.cells]
    if len(cells) == 1:
        return cells[0]
    rows = [" & ".join(cells[start : start + grid.columns]) for start in range(0, len(cells), grid.columns)]
    return r"\begin{matrix} " + r" \\ ".join(rows) + r" \end{matrix}"


def _template(template: MathTemplate) -> str:
    parts = [latex_of(part) for part in template.parts]
    parts = [*parts[:3], "".join(parts[3:]), "", "", ""]  # a double integral has two signs
    if template.number < len(_BRACKETS):
        left, right = _BRACKETS[template.number][0], _BRACKETS[template.number][1]
        only = template.variation & 3  # 1 for only the left one, and 2 for only the right
        return ("" if only == 2 else left) + parts[0] + ("" if only == 1 else right)

    pattern = _PATTERNS[template.version].get(template.number)
    if pattern is None:
        raise UnknownEquationError
    if template.version == 5 and pattern == _SCRIPTS and template.variation & 1:  # they stand before their base
        pattern = "{}" + pattern
    return _EMPTY_PART.sub("", _PART.sub(lambda match: parts[int(match[1])], pattern))
