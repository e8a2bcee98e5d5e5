"""Word documents.

The XML is walked here, because python-docx's own view leaves out tracked insertions, content controls and text boxes.
"""

import io
import re
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from lorewell.core.addresses import is_web
from lorewell.sources import archives
from lorewell.sources.document import Document, Original, blocks, known, title_of
from lorewell.sources.readers import tables
from lorewell.text import formats

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_SHOWN = {"pPr", "rPr", "del", "moveFrom", "Fallback", "instrText"}
_NOTES = {"word/footnotes.xml": "Footnotes", "word/endnotes.xml": "Endnotes", "word/comments.xml": "Comments"}
_VALUE = qn("w:val")


def read(original: Original) -> Document:
    archive = archives.archive(original)
    document = docx.Document(io.BytesIO(original.data))
    links = {id: rel.target_ref for id, rel in document.part.rels.items() if rel.is_external and is_web(rel.target_ref)}
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    pieces = list(_Walker(styles, links).blocks(document.element.body))
    for name in filter(_NOTES.__contains__, archive.namelist()):
        if notes := list(_Walker({}, {}).blocks(parse_xml(archive.read(name)))):
            pieces += [f"## {_NOTES[name]}", *notes]
    margins = [name for name in archive.namelist() if re.fullmatch(r"word/(header|footer)\d*\.xml", name)]
    repeated = dict.fromkeys(text for name in margins for text in _Walker({}, {}).blocks(parse_xml(archive.read(name))))
    if worded := [text for text in repeated if not text.isdecimal()]:
        pieces += ["## Headers and footers", *worded]
    properties = document.core_properties
    opening = pieces[0][2:] if pieces and pieces[0].startswith("# ") else ""
    about = known(
        authors=properties.author and [properties.author], date=properties.created and properties.created.date()
    )
    content = re.sub(r"(?m)^( *- .*)\n\n(?= *- )", "\\1\n", blocks(*pieces))
    return Document(title_of(properties.title or opening) or original.stem, content, formats.DOCX, metadata=about)


class _Walker:
    def __init__(self, styles: dict[str, str], links: dict[str, str]) -> None:
        self._styles, self._links = styles, links

    def blocks(self, parent: Any) -> Iterator[str]:
        for element in _within(parent, "p", "tbl"):
            if _name(element) == "tbl":
                yield tables.table(map(self._cells, _within(element, "tr")))
            elif text := self._text(element).strip():
                prefix = self._prefix(element)
                yield prefix + (" ".join(text.split()) if prefix else text)

    def _cells(self, row: Any) -> Iterator[str]:
        for cell in _within(row, "tc"):
            yield self._text(cell)
            span = cell.find(f"{qn('w:tcPr')}/{qn('w:gridSpan')}")
            yield from [""] * (0 if span is None else min(int(span.get(_VALUE)), 64) - 1)

    def _text(self, element: Any) -> str:
        if (name := _name(element)) in _NOT_SHOWN:
            return ""
        if name == "t":
            return str(element.text or "")
        if name == "docPr":  # a picture's description
            return f"{description} " if (description := element.get("descr")) else ""
        text = _CHARACTERS.get(name) or "".join(map(self._text, element))
        if name == "hyperlink" and (url := self._links.get(element.get(qn("r:id")))):
            return f"[{text}]({url})"
        return text + "\n" * (name == "p")

    def _prefix(self, paragraph: Any) -> str:
        def setting(path: str) -> str | None:
            found = paragraph.find("/".join(qn(f"w:{step}") for step in f"pPr/{path}".split("/")))
            return None if found is None else str(found.get(_VALUE))

        # A built-in style's stored name is English, whatever Word shows.
        style = self._styles.get(setting("pStyle") or "", "")
        if heading := re.fullmatch(r"title|heading (\d)", style):
            return "#" * min(int(heading[1] or 1), 6) + " "
        if setting("numPr/numId") not in (None, "0") or style.startswith(("list bullet", "list number")):
            return "  " * min(int(setting("numPr/ilvl") or 0), 8) + "- "
        return ""


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _within(parent: Any, *names: str) -> Iterator[Any]:
    """The outermost elements with these names, whatever wraps them."""
    for child in parent:
        if _name(child) in names:
            yield child
        elif _name(child) not in _NOT_SHOWN:
            yield from _within(child, *names)
