"""The characters that a document does not show, and that would split a word for a search."""

import re

# A joiner within a word stays: Persian and emoji are spelt with them.
_UNSEEN = re.compile("[\xad\u200b\u2060\ufeff\u034f]|(?<!\\S)[\u200c\u200d]+(?!\\S)")


def without_unseen(text: str) -> str:
    """Remove soft hyphens, spaces without width and the like."""
    return _UNSEEN.sub("", text)
