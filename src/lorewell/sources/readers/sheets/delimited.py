"""CSV and other delimited text, as a Markdown table. Readwise's is handed on to `clippings`."""

import csv
import io
import re
from collections import Counter

from lorewell.core.settings import MB
from lorewell.sources.document import Document, Original
from lorewell.sources.markdown_tables import sheet_tables
from lorewell.sources.readers.clippings import readwise
from lorewell.text import formats

_DELIMITERS = "\t;,|"  # on a tie the rarer mark wins: commas also stand in numbers and in prose
_NO_DELIMITER = "\x1f"  # a control character that text does not have, so each row is one cell
_LEAST_REGULARITY = 0.3
_EXCEL_DELIMITER_LINE = re.compile(r'"?sep=(.)"?[,;]*\n')
_CODE_FENCE = re.compile(r"```\w*\n(.*)```", re.DOTALL)  # as a table that was copied from a chat has
_SAMPLED_CHARACTERS = 200_000
_SAMPLED_ROWS = 200


def read(original: Original) -> Document:
    """Read delimited text. The delimiter is guessed, unless the first line declares it as Excel does."""
    text = original.text
    original.settings.enforce("max_text_mb", len(text) / MB, "its text")
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    fenced = _CODE_FENCE.fullmatch(text.strip())
    if fenced:
        text = fenced[1]
    declaration = _EXCEL_DELIMITER_LINE.match(text)
    if declaration:
        rows = _parse_rows(text[declaration.end() :], declaration[1])
    else:
        rows = _parse_rows(text, _guess_delimiter(text))
    highlights = readwise.read(original, rows)
    if highlights:
        return highlights
    texts = {number: dict(enumerate(row)) for number, row in enumerate(rows)}
    return Document(title=original.stem, content=sheet_tables(texts), content_type=formats.CSV)


def _guess_delimiter(text: str) -> str:
    """Return the delimiter that cuts the rows most evenly. If none does it well, the text is a single column."""
    regularity = {delimiter: _regularity(text, delimiter) for delimiter in _DELIMITERS}
    regularity[_NO_DELIMITER] = _LEAST_REGULARITY
    return max(regularity, key=lambda delimiter: regularity[delimiter])


def _regularity(text: str, delimiter: str) -> float:
    """Return the share of the first rows that a delimiter cuts into the commonest number of fields above one."""
    rows = _parse_rows(text[:_SAMPLED_CHARACTERS], delimiter)[:_SAMPLED_ROWS]
    rows_by_width = Counter(len(row) for row in rows if row)
    row_count = rows_by_width.total()
    del rows_by_width[1]
    if not rows_by_width:
        return 0
    return max(rows_by_width.values()) / row_count


def _parse_rows(text: str, delimiter: str) -> list[list[str]]:
    """Cut text into rows of fields.

    If its quotes do not pair up, each line is read by itself, so that a stray one swallows no later row.
    """
    try:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return [_parse_line(line, delimiter) for line in text.split("\n")]


def _parse_line(line: str, delimiter: str) -> list[str]:
    """Cut one line into fields. If it has an odd number of quotes, they count as ordinary characters."""
    quote = None if line.count('"') % 2 else '"'
    rows = csv.reader([line], delimiter=delimiter, skipinitialspace=True, quotechar=quote)
    return next(rows, [])
