"""LaTeX in a field's value as plain text, and plain text as LaTeX.

pylatexenc says what each accent, symbol and formula means. It is given those pieces one at a time, and its answers are
cached: on whole values it takes longer than all the rest of an import, and drops what follows a bare `%`.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from lorewell.bibliography import markup

_PIECE = re.compile(
    r"""
    [{}~] | ---? | `` | ''
    | \\(?:url|path|nolinkurl|href|noopsort|vphantom|hspace|vspace|color|textcolor)\ ?\{[^{}]*\}
    | \\[`'^"~=.]\ ?(?:\{\\?\w?\ ?\}|\\[ij]\b\ ?|\w)
    | \\[uvHcdbrk](?:\ ?\{\\?\w\}|\ \w|\\[ij]\b\ ?)
    | \\\((?:[^\\]|\\[^()]){1,300}\\\)
    | \\[a-zA-Z]+(?:\{(?!\})|\ ?)
    | \\.
    | \$\$?[^$]{1,300}\$\$?(?![\\^_])
    | \$[^$]{1,300}\$
    | ://[^\s{}\\]+
    """,
    re.VERBOSE,
)
_ARGUMENT = r"((?:[^{}]|\{[^{}]*\})*)\}"
_ITALICS = re.compile(r"(?:\\(?:textit|emph|mkbibemph|mkbibitalic)\{|\{\\(?:em|it|itshape) )" + _ARGUMENT)
_QUOTED = re.compile(r"\\(?:enquote|mkbibquote)\{" + _ARGUMENT)
_SCRIPT_COMMAND = re.compile(r"\\text(sub|super)script\{([^{}]*)\}")
_SCRIPT = re.compile(r"([_^])(?:\{([\d+-]+)\}|([\d+-]))")
_SCRIPT_DIGITS = {
    "_": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
    "^": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
}
_PRICES = re.compile(r"\$ ?\d[^\\^_={}]* [^\\^_={}]*\$")  # two dollar signs that nobody escaped
_ESCAPED_BREAK = r"$\backslash$n$\backslash$n"
_PARAGRAPH_BREAK = re.compile(r"\n[ \t]*\n|\\par\b|" + re.escape(_ESCAPED_BREAK))
_ESCAPED_FORMULA = re.compile(r"\{\\\$\}([^$\s][^$]{0,300})\{\\\$\}(?!\d)")
_ESCAPED_SIGN = re.compile(r"\{\\([{}_^%&])(?:\{\})?\}")
_ESCAPED_COMMAND = re.compile(r"\{\\\{\}\$\\backslash\$(text[a-z]+)\{\\\}\}")
_LONGEST_SYMBOL = 3  # characters
_MEANINGS = {
    "{": "",
    "}": "",
    "\\{": "{",
    "~": " ",
    "--": "\u2013",
    "---": "\u2014",
    "``": "\u201c",
    "''": "\u201d",
    "\\\\": " ",
    "\\,": " ",
    "\\-": "",
    "\\/": "",
    "\\@": "",
    "\\~{}": "~",
    "\\^{}": "^",
}
_COMMAND_MEANINGS = {
    **dict.fromkeys(("em", "it", "bf", "sc", "rm", "tt", "sf", "sl", "relax", "protect", "xspace", "small"), ""),
    **dict.fromkeys(("itshape", "bfseries", "scshape", "upshape", "normalfont", "unskip", "ignorespaces"), ""),
    "textasciicircum": "^",
    "textasciitilde": "~",
    "textbackslash": "\\",
    "textbar": "|",
    "textbraceleft": "{",
    "textbraceright": "}",
    "textgreater": ">",
    "textless": "<",
    "textquotesingle": "'",
    "textunderscore": "_",
    "hyphen": "-",
    "slash": "/",
    "today": "",
}

_SPECIAL = re.compile(r"[\\{}$&%#_~^]|-(?=-)|`(?=`)|'(?=')")
_ESCAPES = {
    "\\": r"{\textbackslash}",
    "{": r"{\textbraceleft}",  # BibTeX counts an escaped brace too
    "}": r"{\textbraceright}",
    "~": r"{\textasciitilde}",
    "^": r"{\textasciicircum}",
    "-": "-{}",
    "`": "`{}",
    "'": "'{}",
}
_COMMANDS = {
    "i": r"\textit",
    "em": r"\textit",
    "b": r"\textbf",
    "strong": r"\textbf",
    "sc": r"\textsc",
    "sub": r"\textsubscript",
    "sup": r"\textsuperscript",
}


def to_text(value: str) -> str:
    """Return a value as one line of plain text."""
    if "\n" in value or "  " in value or "\t" in value:
        value = " ".join(value.split())
    if not _may_be_tex(value):
        return value.replace("{", "").replace("}", "").strip()
    if "{\\$}" in value or "$\\backslash$" in value:
        value = _without_second_escapes(value)
    if "script{" in value:
        value = _SCRIPT_COMMAND.sub(_as_script, value)
    if "quote{" in value:
        value = _QUOTED.sub("\u201c\\1\u201d", value)
    text = _PIECE.sub(lambda match: _meaning(match[0]), value)
    return " ".join(text.split()) if "  " in text else text.strip()


def to_title(value: str) -> str:
    """Return a value as text that keeps its italics, in CSL's markup."""
    if "\\" in value:
        value = _ITALICS.sub(r"<i>\1</i>", value)
    return to_text(value)


def to_paragraphs(value: str) -> str:
    """Return a value as plain text that keeps its paragraphs."""
    if "\n" not in value and "\\par" not in value and _ESCAPED_BREAK not in value:
        return to_text(value)
    return "\n\n".join(filter(None, map(to_text, _PARAGRAPH_BREAK.split(value))))


def is_plain(text: str) -> bool:
    """Tell whether text that `to_text` left as it was is also written as it is."""
    return not (
        "&" in text or "%" in text or "#" in text or "_" in text or "^" in text or "<" in text or _may_be_tex(text)
    )


def escape(text: str) -> str:
    """Return text as LaTeX that prints it. Letters beyond ASCII stay as they are."""
    return _SPECIAL.sub(lambda match: _ESCAPES.get(match[0], "\\" + match[0]), text)


def from_markup(text: str) -> str:
    """Return a record's text as LaTeX, with commands for its italics and other markup."""
    pieces = []
    depth = 0
    position = 0
    for tag in markup.TAG.finditer(text):
        pieces.append(escape(text[position : tag.start()]))
        position = tag.end()
        if not tag[1]:
            name = "sc" if "small-caps" in (tag[3] or "") else tag[2]
            pieces.append(_COMMANDS.get(name, "") + "{")
            depth += 1
        elif depth:
            pieces.append("}")
            depth -= 1
    return "".join(pieces) + escape(text[position:]) + "}" * depth


def _may_be_tex(value: str) -> bool:
    """Tell whether a value has more than braces to convert. On long text this is faster than a regex."""
    return "\\" in value or "$" in value or "~" in value or "--" in value or "``" in value or "''" in value


def _without_second_escapes(value: str) -> str:
    """Restore the formulas and commands that Mendeley took for plain text, and so escaped."""
    value = _ESCAPED_COMMAND.sub(r"{\\\1}", value)
    return _ESCAPED_FORMULA.sub(_restored_formula, value)


def _restored_formula(match: re.Match[str]) -> str:
    if "\\" not in match[1] and len(match[1]) > _LONGEST_SYMBOL:  # the words between two prices
        return match[0]
    formula = _ESCAPED_SIGN.sub(r"\1", match[1]).replace("\\backslash", "\\")
    return f"${formula}$"


@lru_cache(maxsize=4096)
def _meaning(piece: str) -> str:
    """Return the text that one piece of LaTeX stands for."""
    if piece in _MEANINGS:
        return _MEANINGS[piece]
    if piece.startswith("://") or _PRICES.fullmatch(piece):
        return piece.replace("{", "").replace("}", "")
    if piece.startswith(("$", "\\(")):
        return _formula(piece)

    name, brace, argument = piece[1:].partition("{")
    name = name.strip()
    if name in ("url", "path", "nolinkurl"):
        return argument.removesuffix("}").replace("\\", "")
    if name in _COMMAND_MEANINGS:
        return _COMMAND_MEANINGS[name]
    if len(name) > 1 and argument:  # an argument that is not printed, such as a link's address
        return ""
    if brace and not argument:  # its argument follows, and is printed
        return _converted(f"\\{name}{{}}") if name.isalpha() and not name.startswith(("cite", "ref")) else ""
    return _converted(piece.replace("\\i ", "i").replace("\\i}", "i}").strip() or piece) or name


def _formula(piece: str) -> str:
    """Return a formula as text, with digits raised and lowered: `CO$_2$` is CO₂."""
    piece = piece.replace("^{\\circ}", "°").replace("^\\circ", "°")
    piece = _SCRIPT.sub(lambda match: (match[2] or match[3]).translate(_SCRIPT_DIGITS[match[1]]), piece)
    text = _converted(re.sub(r"(?<!\\)([%&])", r"\\\1", piece.replace("$$", "$")))
    return " ".join(text.split()) or piece.strip("$\\(){}")


def _as_script(match: re.Match[str]) -> str:
    if match[2].strip("0123456789+-"):
        return match[2]
    return match[2].translate(_SCRIPT_DIGITS["_" if match[1] == "sub" else "^"])


def _converted(piece: str) -> str:
    """Return what pylatexenc makes of a piece, or nothing if that has a command without its arguments."""
    try:
        text = _converter().latex_to_text(piece)
    except (AttributeError, IndexError, KeyError, TypeError, ValueError, RecursionError):
        return ""
    return "" if "%s" in text else unicodedata.normalize("NFC", text)


@cache
def _converter() -> Any:
    import logging

    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)  # it would print its doubts
    return LatexNodes2Text()
