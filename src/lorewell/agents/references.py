"""The form in which agents refer to an item."""

import re

from lorewell.text import shortening


def item_reference(id: str, title: str) -> str:
    """An item as agents refer to it."""
    label = shortening.shorten(" ".join(re.sub(r"[\[\]|]", " ", title).split()), 80)
    return f"[[{id}|{label}]]" if label else f"[[{id}]]"
