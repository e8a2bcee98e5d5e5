"""Dates and times that update themselves. As LibreOffice converts an old file, it sets them to the present."""

import re

from lorewell.sources.readers.office.packages import Package
from lorewell.sources.readers.office.word.fields import result_texts

_PARTS_WITH_TEXT = re.compile(
    r"(word|ppt/(slides|notesslides|slidelayouts|slidemasters))/[^/]+\.xml|(content|styles)\.xml"
)
_ON_SLIDES = "//fld[starts-with(@type, 'datetime')]/t | //p//date[not(@fixed='true')] | //p//time[not(@fixed='true')]"
_CLOCK_CODE = re.compile(r"(?i)\s*(DATE|TIME)\b")


def empty_all(package: Package) -> bool:
    """Take the values out of a converted file, which would differ at each reading. Say whether a document had any.

    On a slide, such a date is only an ornament.
    """
    in_document = []
    for name in filter(_PARTS_WITH_TEXT.fullmatch, package.parts.names):
        root = package.xml(name)
        in_document.extend(result_texts(root, _CLOCK_CODE))
        for text in root.xpath(_ON_SLIDES):
            text.text = ""
    for text in in_document:
        text.text = ""
    return bool(in_document)
