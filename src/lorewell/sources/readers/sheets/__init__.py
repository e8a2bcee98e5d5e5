"""Readers for workbooks and delimited text."""

from lorewell.sources.file_formats import FileFormat
from lorewell.sources.readers.sheets import delimited, workbooks
from lorewell.text import formats

FORMATS = (
    FileFormat((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), workbooks.read, media_types=(formats.XLSX,)),
    FileFormat((".csv", ".tsv"), delimited.read, is_text=True),
)
