"""Turning the JATS and HTML that publishers put in titles and abstracts into the text of a record."""

import html
import re

_TAG = re.compile(r"<(/?)(?:[a-z]+:)?([a-z][\w-]*)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_ABSTRACT_HEADING = re.compile(r"<(?:jats:)?title>\s*(?:abstract|summary)\s*</(?:jats:)?title>", re.IGNORECASE)
_BLOCKS = {"p", "sec", "title", "br", "break", "list-item"}
_AS_CSL = {"i": "i", "em": "i", "italic": "i", "b": "b", "strong": "b", "bold": "b", "sub": "sub", "sup": "sup"}


def as_rich_text(markup: str) -> str:
    """Return text on one line, with only those tags that CSL has: italics, bold, and raised and lowered text."""
    without_heading = _ABSTRACT_HEADING.sub("", markup)
    text = _TAG.sub(_csl_tag, without_heading)
    return " ".join(html.unescape(text).split())


def _csl_tag(tag: re.Match[str]) -> str:
    """Return what stands for a tag in a record."""
    slash = tag[1]
    name = tag[2].lower()
    if name in _AS_CSL:
        return f"<{slash}{_AS_CSL[name]}>"
    if name in _BLOCKS:
        return " "
    return ""
