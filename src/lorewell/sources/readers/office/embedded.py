"""Files within an office file: an embedded workbook or document, an old equation, or a page that was inserted whole."""

import io
import re

import olefile

from lorewell.sources import archives
from lorewell.sources.document import Original, UnreadableError
from lorewell.sources.readers.office import mathtype
from lorewell.sources.readers.office.asides import Asides
from lorewell.sources.readers.office.equations import inline_equation
from lorewell.sources.readers.office.packages import Package, PackagePart
from lorewell.sources.readers.office.spans import Span

NAME = "inserted part.docx"  # under this suffix, a file's bytes decide how it is read
_CODE_OR_HEADING_MARK = re.compile(r"(?ms)^((`{3,}).*?^\2$)|^#{1,6} ")


def inserted_text(part: PackagePart | None, asides: Asides) -> str:
    """Return as Markdown a file that Word converts as it opens a document, or count it as not read."""
    text = _text_of(part.data, part.package, asides) if part else None
    if text is None:
        asides.unread["inserted file"] += 1
    return text or ""


def object_content(data: bytes, program: str, package: Package, asides: Asides) -> Span | str:
    """Return an embedded object: an equation as a span, and a file as Markdown. Any other is counted as not read.

    A file's headings become plain lines, since the text that follows the object is not under them.
    """
    latex = mathtype.equation_in(data)
    if latex is not None:
        return inline_equation(latex)
    file = _file_in(data)
    text = _text_of(file, package, asides) if file else None
    if text is None:
        asides.add_object(program)
    return _CODE_OR_HEADING_MARK.sub(r"\1", text or "")


def _file_in(data: bytes) -> bytes:
    """Return the file that an object is, or wraps. There is none if reading it would take a run of LibreOffice."""
    if data.startswith(archives.ZIP_SIGNATURE):
        return data
    if not data.startswith(olefile.MAGIC):
        return b""
    try:
        with olefile.OleFileIO(io.BytesIO(data)) as file:
            for name in ("Package", "package_stream"):  # as Office and LibreOffice call it
                if file.exists(name):
                    wrapped: bytes = file.openstream(name).read()
                    return wrapped if wrapped.startswith(archives.ZIP_SIGNATURE) else b""
            return data if file.exists("Workbook") else b""
    except (OSError, ValueError):
        return b""


def _text_of(data: bytes, package: Package, asides: Asides) -> str | None:
    """Read a file within a package, if that can be done. It may not hold others in its turn."""
    if package.original.name == NAME:
        return None
    original = Original(data, NAME, package.original.settings)
    try:
        if data.startswith(archives.ZIP_SIGNATURE):
            package.count_expansion(sum(entry.file_size for entry in archives.open_zip(original).infolist()))
        document = package.read_other(original)
    except UnreadableError:
        return None
    package.count_expansion(len(document.content))
    asides.warnings.extend(f"of a file within it: {warning}" for warning in document.warnings)
    return document.content.strip()
