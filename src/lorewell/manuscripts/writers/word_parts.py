"""What python-docx has no call for: footnotes, links, numbering that starts again, and the styles for them."""

import re
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.parts.story import StoryPart
from docx.shared import Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph

from lorewell.manuscripts.spans import StyledSpan

INDENT = Inches(0.5)

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FONT_FLAGS = {
    "italic": "italic",
    "bold": "bold",
    "underline": "underline",
    "superscript": "superscript",
    "subscript": "subscript",
    "small_caps": "small_caps",
    "struck": "strike",
}
_SEPARATORS = {"separator": -1, "continuationSeparator": 0}
_CODE_FONT = "Courier New"


def new_document(language: str) -> Any:
    """Make an empty document that has every style that a manuscript uses."""
    document: Any = docx.Document()
    styles = document.styles
    for element in styles.element.iter(qn("w:lang")):
        element.set(qn("w:val"), clean(language))

    def paragraph_style(name: str) -> Any:
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=True)
        style.base_style = styles["Normal"]
        return style

    entries = paragraph_style("Bibliography").paragraph_format
    entries.left_indent = INDENT
    entries.first_line_indent = -INDENT
    footnotes = paragraph_style("footnote text")
    footnotes.font.size = Pt(9)
    footnotes.paragraph_format.space_after = Pt(2)
    code = paragraph_style("HTML Preformatted").font
    code.name = _CODE_FONT
    code.size = Pt(9)
    styles["Quote"].font.italic = False
    styles["Quote"].paragraph_format.left_indent = INDENT
    styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER, builtin=True).font.superscript = True
    styles.add_style("HTML Code", WD_STYLE_TYPE.CHARACTER, builtin=True).font.name = _CODE_FONT
    links = styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True).font
    links.color.rgb = RGBColor(0x05, 0x63, 0xC1)
    links.underline = True
    return document


def styled(paragraph_or_run: Any, style: str | None) -> Any:
    """Give a new paragraph or run a style by its id. By its name, python-docx would search all styles each time."""
    if style:
        paragraph_or_run._element.style = style.replace(" ", "")
    return paragraph_or_run


def clean(text: str) -> str:
    """Remove the control characters that XML cannot hold."""
    return _NOT_IN_XML.sub("", text)


def add_span(paragraph: Any, span: StyledSpan) -> None:
    """Add a span to a paragraph as a run, inside a link if it has one."""
    if not span.text:
        return
    run = paragraph.add_run(clean(span.text))
    for look, flag in _FONT_FLAGS.items():
        if look in span.looks:
            setattr(run.font, flag, True)
    if "code" in span.looks:
        styled(run, "HTML Code")
    if span.link:
        styled(run, "Hyperlink")
        address = clean(span.link).replace(" ", "%20")
        relation = paragraph.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link: Any = OxmlElement("w:hyperlink", {qn("r:id"): relation})
        run.element.addprevious(link)
        link.append(run.element)


def restarted_numbering(document: Any, style: str, start: int) -> int:
    """Make a numbering like a list style's that counts from `start`, and return its id."""
    numbering = document.part.numbering_part.element
    shared = numbering.num_having_numId(document.styles[style].element.pPr.numPr.numId.val)
    own = numbering.add_num(shared.abstractNumId.val)
    own.add_lvlOverride(ilvl=0).add_startOverride(start)
    return int(own.numId)


def set_numbering(paragraph: Any, numbering_id: int) -> None:
    properties = paragraph.paragraph_format.element.get_or_add_pPr().get_or_add_numPr()
    properties.get_or_add_ilvl().val = 0
    properties.get_or_add_numId().val = numbering_id


class WordFootnote:
    """One footnote, which takes paragraphs as a document does."""

    def __init__(self, document: Any, paragraph: Any, number: int) -> None:
        """Put the footnote's mark at the end of a paragraph."""
        self.part = _footnotes_part(document)
        self._element = OxmlElement("w:footnote", {qn("w:id"): str(number)})
        self.part.element.append(self._element)
        mark = OxmlElement("w:footnoteReference", {qn("w:id"): str(number)})
        styled(paragraph.add_run(), "footnote reference").element.append(mark)

    def add_paragraph(self) -> Any:
        """Add a paragraph, which starts with the footnote's number if it is the first."""
        element: Any = OxmlElement("w:p")
        self._element.append(element)
        paragraph = styled(Paragraph(element, self), "footnote text")
        if len(self._element) == 1:
            styled(paragraph.add_run(), "footnote reference").element.append(OxmlElement("w:footnoteRef"))
            paragraph.add_run(" ")
        return paragraph


def _footnotes_part(document: Any) -> Any:
    """Return the part that holds a document's footnotes, making it the first time."""
    for relation in document.part.rels.values():
        if relation.reltype == RELATIONSHIP_TYPE.FOOTNOTES:
            return relation.target_part
    separators = [
        f'<w:footnote w:type="{name}" w:id="{id}"><w:p><w:r><w:{name}/></w:r></w:p></w:footnote>'
        for name, id in _SEPARATORS.items()
    ]
    root = parse_xml(f"<w:footnotes {nsdecls('w', 'r')}>{''.join(separators)}</w:footnotes>")
    part = StoryPart(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, root, document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    return part
