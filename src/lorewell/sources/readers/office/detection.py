"""Telling what an office file is by its bytes, since its suffix often says something else."""

import io
import re
from dataclasses import replace

import olefile

from lorewell.sources import archives, decoding
from lorewell.sources.document import Document, Original, UnreadableError
from lorewell.sources.readers.office import clock_fields, embedded, libreoffice, opendocument, rtf, slides, word
from lorewell.sources.readers.office.packages import Package, ReadOther
from lorewell.sources.zip_packages import archive_of
from lorewell.text import formats

_RTF_START = re.compile(rb"(\xef\xbb\xbf)?\s*\{\\(rtf|pard\b)")
_HTML_START = re.compile(r"(?i)<(!doctype html|html|body|table|div|p|h[1-6])\b")
_MIME_START = re.compile(r"(?is)\A[\w-]+: .*^content-type:\s*multipart/related", re.MULTILINE)
_WORD_XML_START = re.compile(r"""<\?mso-application progid=["']Word\.Document|<w:wordDocument\b""")
_FLAT_OPENDOCUMENT_START = re.compile(r"<office:document\s")
_SLIDE_PART = re.compile(r"ppt/slides/[^/]+\.xml")
_OFTEN_PLAIN_TEXT = (".doc", ".dot", ".rtf")  # .dot is also the suffix of Graphviz
_LONGEST_START = 4096  # bytes
_DATES_LEFT_OUT = "a date or a time in it that always shows the present was left out"


def read(original: Original, read_other: ReadOther) -> Document:
    """Read a document or a presentation as what it is, whatever its name says. `read_other` reads any format."""
    if original.data.startswith(archives.ZIP_SIGNATURE):
        return _read_package(Package(original, read_other))
    if original.data.startswith(archives.OLE_SIGNATURE):
        return _read_old_format(original, read_other)
    if _RTF_START.match(original.data):
        return rtf.read(original)
    if decoding.is_binary(original.data):
        raise _damage_error(original)
    return _read_text(original, read_other)


def _read_package(package: Package) -> Document:
    """Read a zip file of XML parts."""
    original = package.original
    read_other = package.read_other
    if opendocument.is_opendocument(package):
        if opendocument.body_kind(package) == "spreadsheet":
            return read_other(_renamed(original, ".ods"))
        return opendocument.read(package)
    main_part = package.main_part()
    if main_part is None:
        raise _damage_error(original)
    if main_part.root.tag == "document":
        return word.read(main_part)
    if main_part.root.tag == "presentation":
        return slides.read(main_part)
    if main_part.root.tag == "workbook":
        return read_other(_renamed(original, ".xlsx"))
    raise _damage_error(original)


def _read_old_format(original: Original, read_other: ReadOther) -> Document:
    """Read a binary file of Office 2003 or earlier."""
    import anydoc

    archives.refuse_encrypted_office_file(original)
    actual_format = anydoc.format_from_bytes(original.data)
    if actual_format == "xlsx":  # which is anydoc's name for every kind of Excel file
        return read_other(_renamed(original, ".xls"))
    if actual_format == "ppt" or (actual_format is None and original.suffix.startswith((".pp", ".pot"))):
        return _read_converted(original, libreoffice.POWERPOINT, formats.PPT, read_other)
    if actual_format == "doc" and _is_encrypted_doc(original.data):
        raise archives.password_error()
    return _read_converted(original, libreoffice.WORD, formats.DOC, read_other)


def _is_encrypted_doc(data: bytes) -> bool:
    """Say whether an old Word file needs a password, which the lowest bit of its header's twelfth byte tells."""
    try:
        with olefile.OleFileIO(io.BytesIO(data)) as file:
            flags = file.openstream("WordDocument").read(12)[11:]
    except (OSError, ValueError):
        return False
    return bool(int.from_bytes(flags) & 1)


def _read_text(original: Original, read_other: ReadOther) -> Document:
    """Read text that has an office file's name. Many programs export a web page and call it a Word document."""
    start = decoding.decode(original.data[:_LONGEST_START])
    if start.startswith("{\\rtf"):  # in UTF-16
        return rtf.read(original)
    if _FLAT_OPENDOCUMENT_START.search(start):
        return _read_package(Package(replace(original, data=archive_of({"content.xml": original.data})), read_other))
    if _WORD_XML_START.search(start):
        return _read_converted(original, libreoffice.WORD_XML, formats.DOC, read_other)
    if _MIME_START.search(start):
        return read_other(_renamed(original, ".mhtml"))
    if start.lstrip().startswith("<") and _HTML_START.search(start):
        return read_other(_renamed(original, ".html"))
    if original.suffix in _OFTEN_PLAIN_TEXT or original.name == embedded.NAME:
        return read_other(_renamed(original, ".txt"))
    raise _damage_error(original)


def _read_converted(
    original: Original, conversion: libreoffice.Conversion, content_type: str, read_other: ReadOther
) -> Document:
    """Read what LibreOffice makes of a file."""
    package = _converted(original, conversion, read_other)
    if _has_lost_objects(package):
        package = _converted(original, libreoffice.POWERPOINT_WITH_OBJECTS, read_other)
    had_dates = clock_fields.empty_all(package)
    document = _read_package(package)
    warnings = [*document.warnings, _DATES_LEFT_OUT] if had_dates else document.warnings
    return replace(document, content_type=content_type, warnings=warnings)


def _converted(original: Original, conversion: libreoffice.Conversion, read_other: ReadOther) -> Package:
    return Package(replace(original, data=libreoffice.convert(original, conversion)), read_other)


def _has_lost_objects(package: Package) -> bool:
    """Say whether LibreOffice has saved one slide's embedded object over another's, as it does in a pptx file."""
    shown = 0
    for name in package.parts.names:
        if _SLIDE_PART.fullmatch(name):
            shown += len(package.xml(name).findall(".//oleObj"))
    return shown > sum(name.startswith("ppt/embeddings/oleobject") for name in package.parts.names)


def _renamed(original: Original, suffix: str) -> Original:
    return replace(original, name=original.stem + suffix, media_type="")


def _damage_error(original: Original) -> UnreadableError:
    expected = original.suffix[1:] or "office"
    return UnreadableError(f"it is damaged, or not a valid {expected} file; if it opens, save it again")
