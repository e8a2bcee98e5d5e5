"""Excel and OpenDocument workbooks, with each sheet as a section of Markdown tables."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lorewell.core.errors import some_of
from lorewell.core.settings import MB
from lorewell.sources import archives, decoding
from lorewell.sources.document import Document, Original, UnreadableError, join_blocks
from lorewell.sources.readers.pages import html
from lorewell.sources.readers.sheets import delimited
from lorewell.sources.readers.sheets.sheet import Sheet, TextBudget
from lorewell.text import formats

_MOST_SHEETS_NAMED = 5
_ROOT_WITHIN = 4096  # bytes from the start
_OPEN_DOCUMENT = b"urn:oasis:names:tc:opendocument:xmlns:office"


def read(original: Original) -> Document:
    """Read a workbook, with a section for each sheet that has any text. Its bytes tell its format, not its name."""
    from lorewell.sources.readers.sheets import ods, xml_2003

    archives.refuse_encrypted_office_file(original)
    budget = TextBudget(original.settings)
    start = original.data[:_ROOT_WITHIN]
    if start.startswith(archives.ZIP_SIGNATURE + b"\x03\x04"):
        return _document(original, _zipped_sheets(original, budget))
    if start.startswith(archives.OLE_SIGNATURE) or (original.suffix == ".xls" and decoding.is_binary(start)):
        return _read_xls(original)
    if _OPEN_DOCUMENT in start:
        return _document(original, ods.read_sheets(io.BytesIO(original.data), budget))
    if b"Workbook" in start and xml_2003.NAMESPACE.encode() in start and b"<html" not in start.lower():
        return _document(original, xml_2003.read_sheets(original.data, budget))
    if original.suffix == ".xls":
        return _read_text_named_xls(original)
    raise UnreadableError("it is damaged, or not a workbook, despite its name")


def _read_xls(original: Original) -> Document:
    """Read an old binary workbook. Many programs other than Excel write these with faults."""
    from lorewell.sources.readers.sheets import salvaging, xls

    try:
        return _document(original, xls.read_sheets(original.data, TextBudget(original.settings)))
    except xls.FAULTS:
        document = _document(original, salvaging.read_sheets(original.data, TextBudget(original.settings)))
    return replace(document, warnings=[salvaging.WARNING])


def _zipped_sheets(original: Original, budget: TextBudget) -> Iterator[Sheet]:
    """Yield the sheets of an xlsx, an xlsb or an ods file."""
    from lorewell.sources.readers.sheets import ods, xlsb, xlsx
    from lorewell.sources.zip_packages import ZipPackage

    parts = ZipPackage(original)
    if any(True for _ in parts.elements("META-INF/manifest.xml", "encryption-data")):
        raise archives.password_error()
    if "content.xml" in parts:
        return ods.read_sheets(parts.open("content.xml"), budget)
    for workbook in (*parts.linked("", "officeDocument"), "xl/workbook.xml", "xl/workbook.bin"):
        if workbook in parts and workbook.endswith(".bin"):
            return xlsb.read_sheets(parts, workbook, budget)
        if workbook in parts:
            return xlsx.read_sheets(parts, workbook, budget)
    return iter(())


def _document(original: Original, sheets: Iterable[Sheet]) -> Document:
    """Join the sheets that are shown, stopping as soon as their text is over the limit."""
    from lorewell.sources.readers.sheets import sheet_sections

    shown = []
    hidden = []
    sections = []
    warnings = []
    length = 0
    for sheet in sheets:
        if sheet.is_hidden:
            hidden.append(f'"{sheet.name}"')
            continue
        shown.append(sheet.name)
        warnings.extend(sheet_sections.warnings(sheet))
        sections.append(sheet_sections.section(sheet))
        length += len(sections[-1])
        original.settings.enforce("max_text_mb", length / MB, "its text")
    if not shown and not hidden:
        raise UnreadableError("it is damaged, or not a workbook: it has no sheets")
    if len(hidden) == 1:
        warnings.append(f"its hidden sheet {hidden[0]} is left out")
    elif hidden:
        warnings.append(f"its hidden sheets {some_of(hidden, _MOST_SHEETS_NAMED)} are left out")
    return Document(
        title=original.stem,
        content=join_blocks(*sections),
        content_type=formats.XLSX,
        metadata={"sheets": shown},
        warnings=warnings,
    )


def _read_text_named_xls(original: Original) -> Document:
    """Read the HTML or delimited text that many sites export under the name of an Excel file."""
    text = original.text
    if text.lstrip().startswith("<"):
        return Document(title=original.stem, content=html.to_markdown(text), content_type=formats.XLSX)
    return delimited.read(original)
