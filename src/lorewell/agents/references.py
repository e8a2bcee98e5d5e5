"""The form in which agents refer to an item."""

import re

from lorewell.text import shortening

_LABEL_WIDTH = 80
_LINK_SYNTAX = re.compile(r"[\[\]|]")


def item_reference(id: str, title: str) -> str:
    """Write a wiki-link to an item, `[[id|title]]`, with the title on one line and unable to end the link."""
    words = _LINK_SYNTAX.sub(" ", title).split()
    label = shortening.shorten(" ".join(words), _LABEL_WIDTH)
    return f"[[{id}|{label}]]" if label else f"[[{id}]]"
