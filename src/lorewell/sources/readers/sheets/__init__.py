"""Readers for workbooks and delimited text."""

from lorewell.sources.file_formats import FileFormat
from lorewell.sources.readers.sheets import delimited, workbooks
from lorewell.text import formats

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xltx", ".xltm", ".xlsb", ".xls", ".xlt", ".ods", ".ots", ".fods")
_WORKBOOK_TYPES = (
    formats.XLSX,
    "application/vnd.ms-excel.sheet.macroenabled.12",
    "application/vnd.ms-excel.sheet.binary.macroenabled.12",
    "application/vnd.oasis.opendocument.spreadsheet",
)

FORMATS = (
    FileFormat(_WORKBOOK_SUFFIXES, workbooks.read, media_types=_WORKBOOK_TYPES),
    FileFormat((".csv", ".tsv"), delimited.read, is_text=True),
)
