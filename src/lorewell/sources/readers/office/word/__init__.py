"""Word documents, with their tracked changes accepted."""

import re

from lorewell.sources.document import Document
from lorewell.sources.readers.office import field_codes
from lorewell.sources.readers.office.assembly import text_document
from lorewell.sources.readers.office.elements import is_on
from lorewell.sources.readers.office.packages import PackagePart
from lorewell.sources.readers.office.properties import office_properties
from lorewell.sources.readers.office.word.fields import result_texts
from lorewell.sources.readers.office.word.stories import Story, WordFile
from lorewell.text import formats

_HEADER_OR_FOOTER = re.compile(r"word/(header|footer)\d*\.xml")


def read(main_part: PackagePart) -> Document:
    """Read a document as Markdown."""
    file = WordFile(main_part)
    body = Story(file, main_part).blocks(main_part.root)
    file.add_notes_without_a_place()
    file.add_comments()
    for part in _shown_margins(main_part):
        for page_number in result_texts(part.root, field_codes.PAGE_NUMBER):
            page_number.text = ""
        file.asides.add_margin(Story(file, part).blocks(part.root))
    return text_document(
        main_part.package.original,
        body=body,
        asides=file.asides,
        properties=office_properties(main_part.package),
        content_type=formats.DOCX,
    )


def _shown_margins(main_part: PackagePart) -> list[PackagePart]:
    """Return the headers and footers. Word keeps those for first and for even pages when they are switched off."""
    package = main_part.package
    references = list(main_part.root.iter("headerReference", "footerReference"))
    if not references:
        return [PackagePart(package, name) for name in package.parts.names if _HEADER_OR_FOOTER.fullmatch(name)]

    shown_types = ["default"]
    if any(is_on(switch) for switch in main_part.root.iter("titlePg")):
        shown_types.append("first")
    if is_on(main_part.companion("settings").root.find("evenAndOddHeaders")):
        shown_types.append("even")
    parts = []
    for reference in references:
        part = main_part.follow(reference.get("rid"))
        if part is not None and part not in parts and reference.get("type", "default") in shown_types:
            parts.append(part)
    return parts
