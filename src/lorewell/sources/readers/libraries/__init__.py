"""Libraries of references, as Zotero, Mendeley, EndNote and JabRef export them. `bibliography` reads the formats."""

from lorewell.sources.file_formats import FileFormat
from lorewell.sources.readers.libraries import exports

FORMATS = (
    FileFormat(
        (".bib", ".bibtex", ".biblatex"),
        exports.read_bibtex,
        is_text=True,
        media_types=("application/x-bibtex", "text/x-bibtex"),
    ),
    FileFormat((".ris",), exports.read_ris, is_text=True, media_types=("application/x-research-info-systems",)),
)
