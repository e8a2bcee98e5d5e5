"""Files that a program has put into a Word document whole, such as a web page. Word converts them as it opens it."""

from collections.abc import Callable

from lorewell.sources.document import Document, Original, UnreadableError
from lorewell.sources.readers.office.assembly import Asides
from lorewell.sources.readers.office.packages import Part

_NAME = "inserted part.doc"  # under this suffix, a file's bytes decide how it is read


def inserted_text(part: Part | None, read_other: Callable[[Original], Document], asides: Asides) -> str:
    """Return an inserted file as Markdown, or count it as not read. It may not insert others in its turn."""
    if part is None or part.package.original.name == _NAME:
        asides.unread["inserted file"] += 1
        return ""
    try:
        document = read_other(Original(part.package.data(part.name), _NAME, part.package.original.settings))
    except UnreadableError:
        asides.unread["inserted file"] += 1
        return ""
    part.package.count_expansion(len(document.content))
    asides.warnings.extend(document.warnings)
    return document.content.strip()
