"""The paragraphs of a shape, with their bullets and automatic numbers."""

from collections.abc import Sequence

from lorewell.sources.raised_text import Height
from lorewell.sources.readers.office import symbols
from lorewell.sources.readers.office.blocks import BULLET, Block, Paragraph, without_lone_bullet
from lorewell.sources.readers.office.elements import Element, integer, outermost, value_at
from lorewell.sources.readers.office.equations import office_equation
from lorewell.sources.readers.office.packages import PackagePart
from lorewell.sources.readers.office.spans import Span, is_monospace_font, plain_text
from lorewell.text.numerals import numeral

_LEVELS = 9
_BULLET_TAGS = ("buNone", "buAutoNum", "buChar", "buBlip")
_WAYS = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
    "circleNumDb": "decimalEnclosedCircle",
    "circleNumWdWhite": "decimalEnclosedCircle",
    "circleNumWdBlack": "decimalEnclosedCircle",
    "ea1Chs": "chineseCounting",
    "ea1Cht": "chineseCounting",
    "ea1JpnKor": "chineseCounting",
}
_PUNCTUATION = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}.", "Minus": "{}-"}


def paragraphs_of(body: Element | None, part: PackagePart, list_styles: Sequence[Element] = ()) -> list[Block]:
    """Return the paragraphs of a text body. `list_styles` are those that it inherits, nearest first."""
    if body is None:
        return []
    styles = [*body.iterchildren("lstStyle"), *list_styles]
    counter = _AutoNumbers()
    paragraphs = []
    for element in body.iterchildren("p"):
        depth = min(max(integer(value_at(element, "pPr", "lvl")), 0), _LEVELS - 1)
        properties = element.findall("pPr")
        for style in styles:
            properties.extend(style.iterchildren(f"lvl{depth + 1}pPr"))
        spans = _spans(element, part, _inherited_font(properties))
        label = ""
        if plain_text(spans).strip():
            label = counter.next_label(_bullet(properties), depth)
        paragraph = Paragraph.of(spans, label=label, depth=depth)
        if label == BULLET and Paragraph.of(spans).is_code:  # code that was pasted over a list keeps its lines
            paragraph = Paragraph.of(spans, depth=depth)
        paragraphs.append(paragraph)
    return without_lone_bullet(paragraphs)


class _AutoNumbers:
    """Counts the numbered paragraphs of one shape."""

    def __init__(self) -> None:
        self._reached: dict[int, tuple[tuple[str, int], int]] = {}
        """For each level, the scheme and the start of its list, and the last number."""

    def next_label(self, bullet: Element | None, depth: int) -> str:
        """Count a paragraph. Any other kind of paragraph at its level, or above it, ends a list."""
        previous = self._reached.get(depth)
        self._reached = {level: count for level, count in self._reached.items() if level < depth}
        if bullet is None or bullet.tag == "buNone":
            return ""
        if bullet.tag != "buAutoNum":
            return BULLET

        scheme = bullet.get("type", "arabicPeriod")
        start = integer(bullet.get("startAt"), 1)
        number = start
        if previous is not None and previous[0] == (scheme, start):
            number = previous[1] + 1
        self._reached[depth] = ((scheme, start), number)
        return _number_label(number, scheme)


def _number_label(number: int, scheme: str) -> str:
    """Write a number in a scheme such as `romanLcParenR`, which names the numerals and then their marks."""
    for ending, pattern in _PUNCTUATION.items():
        if scheme.endswith(ending):
            return pattern.format(numeral(number, _WAYS.get(scheme.removesuffix(ending), "decimal")))
    return numeral(number, _WAYS.get(scheme.removesuffix("Plain"), "decimal"))


def _bullet(properties: list[Element]) -> Element | None:
    for level in properties:
        for bullet in level.iterchildren(*_BULLET_TAGS):
            return bullet
    return None


def _inherited_font(properties: list[Element]) -> str:
    for level in properties:
        font = value_at(level, "defRPr/latin", "typeface")
        if font:
            return font
    return ""


def _spans(paragraph: Element, part: PackagePart, inherited_font: str) -> list[Span]:
    spans = []
    for element in outermost(paragraph, "r", "fld", "br", "oMath", "oMathPara"):
        if element.tag == "br":
            spans.append(Span("\n"))
        elif element.tag in ("oMath", "oMathPara"):
            spans.append(office_equation(element))
        elif not _is_stand_in(element):
            spans.append(_run_span(element, part, inherited_font))
    return spans


def _is_stand_in(run: Element) -> bool:
    """Say whether a run is a field that was saved with its name for a value, such as `<number>`."""
    return run.tag == "fld" and (run.findtext("t") or "").startswith(("<", "‹", "["))


def _run_span(run: Element, part: PackagePart, inherited_font: str) -> Span:
    font = value_at(run, "rPr/latin", "typeface") or inherited_font
    symbol_font = value_at(run, "rPr/sym", "typeface") or font
    text = (run.findtext("t") or "").replace("_x000B_", "\n")
    text = symbols.PRIVATE_CODES.sub(lambda match: symbols.as_shown(match[0], symbol_font), text)
    if symbols.is_symbol_font(font) and text.isascii():
        text = symbols.as_shown(text, font)
    return Span(
        text,
        height=Height.of(integer(value_at(run, "rPr", "baseline"))),
        link=part.address(value_at(run, "rPr/hlinkClick", "rid")),
        is_struck=value_at(run, "rPr", "strike") in ("sngStrike", "dblStrike"),
        is_monospace=is_monospace_font(font),
    )
