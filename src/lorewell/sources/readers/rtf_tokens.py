"""The tokens of RTF, for the reader of RTF files and for that of the HTML which Outlook wraps in RTF."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,10})? ?|\\'(?P<code>[0-9a-fA-F]{2})|\\(?P<sign>.)"
    r"|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)|[\r\n]+|\\",
    re.DOTALL,
)


def tokens(source: str) -> Iterator[re.Match[str]]:
    """Yield the tokens of RTF, without the raw bytes that follow the word `bin`."""
    token = _TOKEN.match(source)
    while token:
        position = token.end()
        if token["word"] == "bin":
            position += max(int(token["number"] or 0), 0)
        else:
            yield token
        token = _TOKEN.match(source, position)
