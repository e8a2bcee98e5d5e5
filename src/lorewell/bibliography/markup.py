"""The few HTML tags that CSL allows in a record's text, as in `Growth of <i>E. coli</i>`."""

import re

TAG = re.compile(r'<(/?)(i|b|em|strong|sub|sup|sc|span)(?: (?:class|style)="([^"<>]{0,60})")?>')
"""Its groups are the slash of a closing tag, the name, and the class or style."""


def without_markup(text: str) -> str:
    """Return a record's text as it is shown where there are no italics."""
    return TAG.sub("", text) if "<" in text else text
