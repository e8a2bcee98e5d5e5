"""Formulas in a page, as LaTeX. KaTeX, MathJax and MediaWiki hold each in several forms, of which one stays."""

import re

from lxml.html import HtmlElement

from lorewell.sources.readers.pages import trees

_WRAPPERS = {"katex", "katex-display", "mwe-math-element"}
# What MathJax 2 draws beside the script that holds the source.
_DRAWN_CLASS = re.compile(r"mathjax(_\w+)?|mjx-chtml|mjxc-display")
_STYLE_WRAPPER = re.compile(r"\{\\(?:display|text)style\s(.*)\}", re.DOTALL)
_UNSEEN_OPERATORS = re.compile("[\u2061-\u2064]")
_TOKENS = ("mi", "mn", "mo", "ms")
_NOT_SHOWN = ("annotation", "annotation-xml", "mphantom", "none")
_LAYOUTS = {
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msup": "{0}^{{{1}}}",
    "msub": "{0}_{{{1}}}",
    "msubsup": "{0}_{{{1}}}^{{{2}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
    "munderover": "{0}_{{{1}}}^{{{2}}}",
}


def write_as_latex(body: HtmlElement) -> None:
    """Replace each formula with its LaTeX between dollar signs: the page's own if it has that, or else from MathML."""
    for script in list(body.iter("script")):
        script_type = script.get("type", "")
        if script_type.startswith("math/tex"):
            _remove_drawings_before(script)
            _replace(script, script.text or "", is_displayed="display" in script_type)

    for math in list(body.iter()):
        if _name(math) == "math":
            _replace(_wrapper_of(math), _source_of(math) or _latex(math), is_displayed=math.get("display") == "block")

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


def _replace(element: HtmlElement, latex: str, *, is_displayed: bool) -> None:
    latex = " ".join(latex.split())
    wrapped = _STYLE_WRAPPER.fullmatch(latex)
    if wrapped:
        latex = wrapped[1].strip()
    if not latex:
        trees.replace_with_text(element, "")
    elif is_displayed:
        trees.replace_with_text(element, f" $${latex}$$ ")
    else:
        trees.replace_with_text(element, f"${latex}$")


def _source_of(math: HtmlElement) -> str:
    """Return the LaTeX that MathML was made from, if it has that. In a book, `alttext` is often speech instead."""
    for element in math.iter():
        if _name(element) == "annotation" and element.get("encoding", "").lower().endswith("tex"):
            return element.text_content()
    alternative = math.get("alttext", "")
    if re.search(r"[\\^_]", alternative) or not trees.text_of(math):
        return alternative
    return math.get("data-latex", "")


def _latex(element: HtmlElement) -> str:
    """Write presentation MathML as LaTeX. Symbols stay in Unicode."""
    name = _name(element)
    if name in _NOT_SHOWN:
        return ""
    if name == "mspace":
        return " "
    if name == "mtext":
        return rf"\text{{{element.text_content()}}}" if trees.text_of(element) else " "
    if name in _TOKENS or len(element) == 0:
        return _token(element)

    parts = [_latex(child) for child in element]
    if name == "mfrac" and re.fullmatch(r"0[a-z]*", element.get("linethickness", "")):
        return "{" + r" \atop ".join(parts) + "}"
    if name in _LAYOUTS:
        if name.startswith("msu") and _name(element[0]) not in _TOKENS and not parts[0].endswith((")", "]")):
            parts[0] = f"{{{parts[0]}}}"
        return _LAYOUTS[name].format(*parts, "", "")
    return _joined(element, parts)


def _token(element: HtmlElement) -> str:
    """Write a name, a number or an operator. A name of several letters, such as `sin`, is set off by spaces."""
    text = _UNSEEN_OPERATORS.sub("", trees.text_of(element))
    text = re.sub(r"[{}%#&$]", r"\\\g<0>", text)
    if len(text) > 1 and text.isalpha():
        return f" {text} "
    return text


def _joined(element: HtmlElement, parts: list[str]) -> str:
    """Write an element that takes any number of children, given the LaTeX of each."""
    name = _name(element)
    if name == "mtable":
        return r"\begin{matrix} " + r" \\ ".join(parts) + r" \end{matrix}"
    if name in ("mtr", "mlabeledtr"):
        return " & ".join(parts)
    if name == "mfenced":
        separator = element.get("separators", ",").strip()[:1] or " "
        return element.get("open", "(") + separator.join(parts) + element.get("close", ")")
    if name == "mmultiscripts":
        return _with_scripts(element, parts)

    row = ""
    for part in parts:
        if row[-1:].isdigit() and part[:1].isdigit():
            row += " "
        row += part
    return rf"\sqrt{{{row}}}" if name == "msqrt" else row


def _with_scripts(element: HtmlElement, parts: list[str]) -> str:
    """Write a base with pairs of lowered and raised scripts after it and before it, as an isotope has."""
    names = [_name(child) for child in element]
    divide = names.index("mprescripts") if "mprescripts" in names else len(names)
    before = _scripts(parts[divide + 1 :])
    if before:
        before = "{}" + before
    return before + parts[0] + _scripts(parts[1:divide])


def _scripts(parts: list[str]) -> str:
    return "".join(f"{'_^'[index % 2]}{{{part}}}" for index, part in enumerate(parts) if part)


def _name(element: HtmlElement) -> str:
    """Return an element's tag without a prefix such as `m:`."""
    return str(element.tag).rpartition(":")[2]
