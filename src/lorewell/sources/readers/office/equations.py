"""Equations as LaTeX. anydoc converts them, but only within a file, so each is put into the smallest file it takes."""

import copy
import re

from lxml import etree

from lorewell.sources.readers.office.elements import Element, is_on
from lorewell.sources.readers.office.spans import Span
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


def office_equation(element: Element) -> Span:
    """Convert an `oMath` element, which stands in a line, or an `oMathPara`, which has lines of its own."""
    if element.tag == "oMathPara":
        lines = [_office_latex(equation) for equation in element.iter("oMath")]
        return Span("".join(f"\n$${line}$$" for line in lines if line) + "\n")
    return inline_equation(_office_latex(element))


def mathml_equation(element: Element) -> Span:
    """Convert a `math` element."""
    equation = copy.deepcopy(element)
    etree.strip_attributes(equation, "bevelled")
    for text in equation.iter("mtext"):  # LibreOffice saves an imported 1.38 as a number and two texts
        if _PIECE_OF_NUMBER.fullmatch(text.text or ""):
            text.tag = "mn"
    content = _OPENDOCUMENT_FILE.format(_in_namespace(equation, _MATHML))
    return inline_equation(_latex_in("content.xml", content))


def inline_equation(latex: str) -> Span:
    return Span(f"${latex}$" if latex else "")


def _office_latex(element: Element) -> str:
    equation = copy.deepcopy(element)
    etree.strip_elements(equation, "del", "moveFrom")
    etree.strip_tags(equation, "ins", "moveTo")
    for run in list(equation.iter("r")):
        text = run.findtext("t") or ""
        if is_on(run.find("rPr/vanish")):
            run.clear()
        elif not any(character.isalpha() for character in text):  # digits and signs are upright anyway
            etree.strip_elements(run, "sty")
            if " " not in text:
                etree.strip_elements(run, "nor")
    for fraction_type in equation.iterfind(".//fPr/type"):
        if fraction_type.get("val") in ("lin", "skw"):  # with a slash, two and a half would look like 21/2
            fraction_type.set("val", "bar")
    content = _WORD_FILE.format(_in_namespace(equation, _OFFICE_MATH))
    return _latex_in("word/document.xml", content)


def _in_namespace(element: Element, namespace: str) -> str:
    """Write an element as XML, with the namespace that was taken from it when its part was parsed."""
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
