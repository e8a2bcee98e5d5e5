"""The reader for PDFs."""

from lorewell.sources.file_formats import FileFormat
from lorewell.sources.readers.pdfs import pdf

PDF = FileFormat((".pdf",), pdf.read)
