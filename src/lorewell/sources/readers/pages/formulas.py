"""Formulas in a page, as LaTeX. KaTeX, MathJax and MediaWiki hold each in several forms, of which one stays."""

import re

from lxml.html import HtmlElement

from lorewell.sources.readers import latex
from lorewell.sources.readers.pages import trees

_WRAPPERS = {"katex", "katex-display", "mwe-math-element"}
# What MathJax 2 draws beside the script that holds the source.
_DRAWN_CLASS = re.compile(r"mathjax(_\w+)?|mjx-chtml|mjxc-display")
_STYLE_WRAPPER = re.compile(r"\{\\(?:display|text)style\s(.*)\}", re.DOTALL)


def write_as_latex(body: HtmlElement) -> None:
    """Replace each formula with its LaTeX between dollar signs: the page's own if it has that, or else from MathML."""
    for script in list(body.iter("script")):
        script_type = script.get("type", "")
        if script_type.startswith("math/tex"):
            _remove_drawings_before(script)
            _replace(script, script.text or "", is_displayed="display" in script_type)

    for math in list(body.iter()):
        if _name(math) == "math":
            _replace(
                _wrapper_of(math), _source_of(math) or _converted(math), is_displayed=math.get("display") == "block"
            )

    for container in list(body.iter("mjx-container")):
        sources = container.xpath(".//@data-latex")
        if sources:
            _replace(container, sources[0], is_displayed=container.get("display") == "true")


def _remove_drawings_before(script: HtmlElement) -> None:
    drawing = script.getprevious()
    while drawing is not None and any(map(_DRAWN_CLASS.fullmatch, trees.classes_of(drawing))):
        drawing.drop_tree()
        drawing = script.getprevious()


def _wrapper_of(math: HtmlElement) -> HtmlElement:
    """Return the outermost element that holds only this formula, in all its forms."""
    wrapper = math
    for ancestor in math.iterancestors():
        classes = trees.classes_of(ancestor)
        is_drawn = ancestor.tag == "span" and ancestor.get("id", "").startswith("MathJax-Element")
        if ancestor.tag == "mjx-container" or is_drawn or not _WRAPPERS.isdisjoint(classes):
            wrapper = ancestor
    return wrapper


def _replace(element: HtmlElement, source: str, *, is_displayed: bool) -> None:
    source = " ".join(source.split())
    wrapped = _STYLE_WRAPPER.fullmatch(source)
    if wrapped:
        source = wrapped[1].strip()
    if not source:
        trees.replace_with_text(element, "")
    elif is_displayed:
        trees.replace_with_text(element, f" $${source}$$ ")
    else:
        trees.replace_with_text(element, f"${source}$")


def _source_of(math: HtmlElement) -> str:
    """Return the LaTeX that MathML was made from, if it has that. In a book, `alttext` is often speech instead."""
    for element in math.iter():
        if _name(element) == "annotation" and element.get("encoding", "").lower().endswith("tex"):
            return element.text_content()
    alternative = math.get("alttext", "")
    if re.search(r"[\\^_]", alternative) or not trees.text_of(math):
        return alternative
    return math.get("data-latex", "")


def _converted(math: HtmlElement) -> str:
    """Convert MathML. One that is nested too deeply for that gives its bare symbols."""
    import anydoc

    try:
        source = latex.of_mathml(math)
    except (anydoc.ConvertError, RecursionError):
        source = ""
    return source or " ".join(math.itertext())


def _name(element: HtmlElement) -> str:
    """Return an element's tag without a prefix such as `m:`."""
    return str(element.tag).rpartition(":")[2]
