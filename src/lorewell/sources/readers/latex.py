"""Equations as LaTeX. anydoc converts them, but only within a file, so each is put into the smallest file it takes."""

import re

from lxml import etree

from lorewell.sources.zip_packages import archive_of

_OFFICE_MATH = "http://schemas.openxmlformats.org/officeDocument/2006/math"
_MATHML = "http://www.w3.org/1998/Math/MathML"
_WORD_FILE = (
    '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
    "<w:body><w:p>{}</w:p></w:body></w:document>"
)
_OPENDOCUMENT_FILE = (
    '<o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"'
    ' xmlns:t="urn:oasis:names:tc:opendocument:xmlns:text:1.0"'
    ' xmlns:d="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0">'
    "<o:body><o:text><t:p><d:frame><d:object>{}</d:object></d:frame></t:p></o:text></o:body></o:document-content>"
)
_COMMAND_BEFORE_DIGIT = re.compile(r"\\[a-zA-Z]+(?=\d)")
_PIECE_OF_NUMBER = re.compile(r"-?[\d.,]+")
_NUMBER_AS_BASE = re.compile(r"(^|[-+=(,{ ]|\\times|\\cdot)\{([\d.]+)\}(?=[_^])")
_TOKENS = ("mi", "mn", "mo", "ms", "mtext", "annotation")
_UNSEEN_OPERATOR = re.compile("[\u2061-\u2064]")
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_ATTRIBUTE_NAME = re.compile("(?!xmlns|bevelled)[a-z]+")  # with a slash, two and a half would look like 21/2


def of_office_math(equation: etree._Element) -> str:
    """Convert an `oMath` element whose tags have no namespace."""
    return _latex_in("word/document.xml", _WORD_FILE.format(_in_namespace(equation, _OFFICE_MATH)))


def of_mathml(math: etree._Element) -> str:
    """Convert a `math` element of a page or of an OpenDocument file."""
    equation = _plain_mathml(math)
    for text in equation.iter("mtext"):  # LibreOffice saves an imported 1.38 as a number and two texts
        if _PIECE_OF_NUMBER.fullmatch(text.text or ""):
            text.tag = "mn"
    for operator in equation.iterfind(".//mo"):  # without the unseen sign between them, 2 and 3 would become 23
        neighbours = [each.tag for each in (operator.getprevious(), operator.getnext()) if each is not None]
        if neighbours == ["mn", "mn"] and _UNSEEN_OPERATOR.fullmatch(operator.text or ""):
            operator.clear()
            operator.tag = "mspace"
            operator.set("width", "1em")
    return _latex_in("content.xml", _OPENDOCUMENT_FILE.format(_in_namespace(equation, _MATHML)))


def _plain_mathml(element: etree._Element) -> etree._Element:
    """Copy MathML as anydoc needs it: as valid XML with no prefixes, and with all its text inside tokens."""
    name = str(element.tag).rpartition(":")[2]
    if name == "mphantom":
        return etree.Element("mrow")
    plain = etree.Element(name if name.isascii() and name.isalpha() else "mrow")
    for attribute, value in element.items():
        if _ATTRIBUTE_NAME.fullmatch(attribute):
            plain.set(attribute, _NOT_IN_XML.sub(" ", value))
    if name in _TOKENS:
        plain.text = _NOT_IN_XML.sub(" ", "".join(element.itertext()))
        return plain
    _add_loose_text(plain, element.text)
    for child in element:
        plain.append(_plain_mathml(child))
        _add_loose_text(plain, child.tail)
    return plain


def _add_loose_text(parent: etree._Element, text: str | None) -> None:
    if text and text.strip():
        etree.SubElement(parent, "mtext").text = _NOT_IN_XML.sub(" ", text)


def _in_namespace(element: etree._Element, namespace: str) -> str:
    """Write an element as XML, in a namespace. Its tags have none."""
    element.set("xmlns", namespace)
    return etree.tostring(element, encoding="unicode", with_tail=False)


def _latex_in(part_name: str, content: str) -> str:
    """Return the equation in a file that has only this part."""
    import anydoc

    document = anydoc.to_document(archive_of({part_name: content}), "odt" if part_name == "content.xml" else "docx")
    pieces = []
    for block in document.blocks:
        pieces.append(block.text or "")
        pieces.extend(inline.text or "" for inline in block.content or [])
    latex = _NUMBER_AS_BASE.sub(r"\1\2", "".join(pieces))  # so that a power of ten reads 10^{3}
    latex = _COMMAND_BEFORE_DIGIT.sub(r"\g<0> ", latex)
    return " ".join(latex.split())
