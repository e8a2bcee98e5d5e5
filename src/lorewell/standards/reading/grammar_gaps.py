"""Parsing valid TypeScript and JSX that the grammar lacks, by masking a few characters. Each keeps its place."""

import re
from typing import Any

from ast_grep_py import SgNode, SgRoot

_EXPORT_OF_ALL_TYPES = re.compile(r"(?<=\bexport )type(?= \*)")
_JSX_TEXTS: Any = {"rule": {"any": [{"kind": "jsx_text"}, {"kind": "string", "inside": {"kind": "jsx_attribute"}}]}}


def parse(text: str, grammar: str) -> SgNode:
    """Return the syntax tree of some code."""
    if grammar in ("typescript", "tsx"):
        text = _EXPORT_OF_ALL_TYPES.sub("    ", text)
    root = SgRoot(text, grammar).root()
    may_have_jsx = grammar == "tsx" and ("</" in text or "/>" in text)
    if may_have_jsx and "&" in text and root.find(kind="ERROR"):
        return SgRoot(_without_jsx_ampersands(text), grammar).root()
    return root


def _without_jsx_ampersands(text: str) -> str:
    """Mask each `&` in the text and the attributes of JSX, where the grammar allows only one that starts an entity.

    Code may have `|` wherever it may have `&`, so a text with all of them masked shows where the JSX is.
    """
    masked = text.replace("&", "|")
    characters = list(text)
    for node in SgRoot(masked, "tsx").root().find_all(_JSX_TEXTS):
        span = slice(node.range().start.index, node.range().end.index)
        characters[span] = masked[span]
    return "".join(characters)
