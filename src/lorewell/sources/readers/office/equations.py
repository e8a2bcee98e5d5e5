"""The equations of office files, as spans of LaTeX."""

import copy

from lxml import etree

from lorewell.sources.readers import latex
from lorewell.sources.readers.office.elements import Element, is_on
from lorewell.sources.readers.office.spans import Span


def office_equation(element: Element) -> Span:
    """Convert an `oMath` element, which stands in a line, or an `oMathPara`, which has lines of its own."""
    if element.tag == "oMathPara":
        lines = [_office_latex(equation) for equation in element.iter("oMath")]
        return Span("".join(f"\n$${line}$$" for line in lines if line) + "\n")
    return inline_equation(_office_latex(element))


def mathml_equation(element: Element) -> Span:
    """Convert a `math` element."""
    return inline_equation(latex.of_mathml(element))


def inline_equation(source: str) -> Span:
    return Span(f"${source}$" if source else "")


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
    return latex.of_office_math(equation)
