"""A style's elements for text, numbers, groups and conditions, mended where citeproc-py departs from CSL 1.0.2.

Each `render` takes a `Rendering` and returns marked text, which is empty if there is nothing to show.
"""

import re
from typing import Any

from citeproc import model

from lorewell.manuscripts.csl import casing, numbers
from lorewell.manuscripts.csl.marked_text import CLOSE_QUOTE, OPEN_QUOTE, TextMark, from_field, glued, joined, marked
from lorewell.manuscripts.csl.rendering import Rendering
from lorewell.text import numerals

_FORMATS = {
    ("font-style", "italic"): TextMark.ITALIC,
    ("font-style", "oblique"): TextMark.ITALIC,
    ("font-style", "normal"): TextMark.UPRIGHT,
    ("font-variant", "small-caps"): TextMark.SMALL_CAPS,
    ("font-weight", "bold"): TextMark.BOLD,
    ("text-decoration", "underline"): TextMark.UNDERLINE,
    ("vertical-align", "sup"): TextMark.SUPERSCRIPT,
    ("vertical-align", "sub"): TextMark.SUBSCRIPT,
}
_FALLBACK_FORMS = {"verb-short": "verb", "symbol": "short"}
_RANGED_VARIABLES = ("locator", "page", "issue", "volume", "chapter-number", "collection-number", "number-of-volumes")
_DOI_ADDRESS = re.compile(r"https?://(?:dx\.)?doi\.org/$")
_LONG_ORDINALS = 10
_SORTED_DIGITS = 9


class StyleElement(model.CitationStylesElement):  # type: ignore[misc]
    """What every mended element can do: look up terms, render its children, and apply its formats and affixes."""

    def term(self, name: str, form: str = "long", *, plural: bool = False) -> str:
        """Return a term of the style's language, in the nearest form that it has."""
        known: dict[tuple[str, str, bool], str] = self.get_root().known_terms
        if (name, form, plural) not in known:
            term = self.get_term(name, None if form == "long" else form)
            if term is not None:
                known[name, form, plural] = str(term.multiple if plural else term.single)
            elif form == "long":
                known[name, form, plural] = ""
            else:
                known[name, form, plural] = self.term(name, _FALLBACK_FORMS.get(form, "long"), plural=plural)
        return known[name, form, plural]

    def render_children(self, item: Rendering, delimiter: str = "", **_: Any) -> str:
        return joined([child.render(item, delimiter=delimiter) or "" for child in self], delimiter)

    def render_as_group(self, item: Rendering, delimiter: str = "") -> str:
        """Render the children, or nothing if they call variables and all of those are empty."""
        called = item.variables_called
        filled = item.variables_filled
        text = self.render_children(item, delimiter)
        if item.variables_called > called and item.variables_filled == filled:
            return ""
        if text:
            item.variables_filled += 1
        return text

    def formatted(self, text: str, item: Rendering) -> str:
        """Apply the element's case, quotation marks and fonts."""
        if self.get("strip-periods") == "true":
            text = text.replace(".", "")
        case = self.get("text-case")
        if case and (case != "title" or self._is_english(item)):
            text = casing.in_case(text, case)
        if text and self.get("quotes") == "true":
            text = OPEN_QUOTE + text + CLOSE_QUOTE
        return self.in_fonts(text)

    def in_fonts(self, text: str) -> str:
        for attribute in self.items():
            if attribute in _FORMATS:
                text = marked(_FORMATS[attribute], text)
        return text

    def finished(self, text: str, item: Rendering) -> str:
        """Apply the element's formats and affixes to a text that is not empty."""
        if not text:
            return ""
        text = glued(self.get("prefix", ""), self.formatted(text, item), self.get("suffix", ""))
        if self.get("display"):  # an entry is one paragraph here, so a space parts its blocks
            return glued(" ", text, " ")
        return text

    def with_ranges(self, variable: str, item: Rendering) -> str:
        """Return a variable with its ranges written as the style writes them."""
        text = item.text(variable)
        is_page = variable == "page" or (variable == "locator" and item.locator and item.locator.kind == "page")
        if not is_page:
            return numbers.with_ranges(text)
        dash = self.term("page-range-delimiter") or "–"
        return numbers.with_ranges(text, dash, self.get_root().get("page-range-format", ""))

    def _is_english(self, item: Rendering) -> bool:
        """Say whether the element's text is English. A term is in the style's language, not in the work's."""
        is_term = self.get("term") or self.tag.endswith("label")
        language = self.get_root().language if is_term else item.text("language") or self.get_root().language
        return re.match(r"en(?:g|glish)?\b|american|british", language.lower().replace("_", "-")) is not None


class TextElement(StyleElement):
    """`text`: a variable, a macro, a term or fixed words."""

    def render(self, item: Rendering, **_: Any) -> str:
        variable = self.get("variable")
        if variable in ("DOI", "URL"):
            return self._address(variable, item)
        if variable:
            text = self._variable(variable, item)
        elif self.get("macro"):
            text = self.get_root().macros[self.get("macro")].render_as_group(item)
        elif self.get("term"):
            text = self.term(self.get("term"), self.get("form", "long"), plural=self.get("plural") == "true")
        else:
            text = self.get("value", "")
            text = from_field(text) if "<" in text else text
        return self.finished(text, item)

    def _variable(self, variable: str, item: Rendering) -> str:
        if variable == "year-suffix":  # it does not keep a group from being shown, nor show one
            return item.text(variable)
        if not item.use(variable):
            return ""
        if item.sort_options is not None and item.text(variable).isdecimal():
            return item.text(variable).zfill(_SORTED_DIGITS)
        if variable in _RANGED_VARIABLES:
            return self.with_ranges(variable, item)
        short = item.text(f"{variable}-short") if self.get("form") == "short" else ""
        return short or item.text(variable)

    def _address(self, variable: str, item: Rendering) -> str:
        """Render a DOI or a URL as a link, which takes in the resolver that the style puts before a DOI."""
        if not item.use(variable):
            return ""
        prefix = self.get("prefix", "")
        resolver = _DOI_ADDRESS.search(prefix)
        start = resolver.start() if resolver else len(prefix)
        link = marked(TextMark.LINK, prefix[start:] + item.text(variable))
        return glued(prefix[:start], self.in_fonts(link), self.get("suffix", ""))


class NumberElement(StyleElement):
    """`number`: a variable whose numbers may be ordinal or Roman."""

    def render(self, item: Rendering, **_: Any) -> str:
        variable = self.get("variable")
        if not item.use(variable):
            return ""
        text = item.text(variable)
        if item.sort_options is not None and text.isdecimal():
            return text.zfill(_SORTED_DIGITS)
        if numbers.is_numeric(text) or variable in _RANGED_VARIABLES:
            text = self.with_ranges(variable, item)
        if numbers.is_numeric(text) and self.get("form", "numeric") != "numeric":
            text = re.sub(r"\b\d{1,9}\b", lambda match: self._in_form(int(match[0])), text)
        return self.finished(text, item)

    def _in_form(self, number: int) -> str:
        form = self.get("form")
        if form == "roman":
            return numerals.numeral(number, "lowerRoman")
        if form == "long-ordinal" and 0 < number <= _LONG_ORDINALS:
            return self.term(f"long-ordinal-{number:02}")
        return ordinal(number, self)


class LabelElement(StyleElement):
    """`label`: the term for a variable, such as `pp.`, or for the role of some names."""

    def render(self, item: Rendering, **_: Any) -> str:
        variable = self.get("variable")
        text = item.text(variable)
        if not text or (variable in item.substituted and not item.substituting):
            return ""
        is_several = numbers.is_several(text)
        if variable.startswith("number-of-"):
            is_several = text != "1"
        term = item.locator.kind if variable == "locator" and item.locator else variable
        return self.render_term(term, item, is_several=is_several)

    def render_term(self, term: str, item: Rendering, *, is_several: bool) -> str:
        plural = {"always": True, "never": False}.get(self.get("plural"), is_several)
        return self.finished(self.term(term, self.get("form", "long"), plural=plural), item)


class GroupElement(StyleElement):
    """`group`: elements that are shown or left out together."""

    def render(self, item: Rendering, **_: Any) -> str:
        return self.finished(self.render_as_group(item, self.get("delimiter", "")), item)


class ElseElement(StyleElement, model.Else):  # type: ignore[misc]
    """`else`: the last branch of a `choose`."""


class IfElement(StyleElement, model.If):  # type: ignore[misc]
    """`if` and `else-if`, with CSL's own tests in place of citeproc-py's."""

    def render(self, item: Rendering, context: Any = None, delimiter: str = "", **_: Any) -> str:
        match = self.get("match", "all")
        if self.get("disambiguate"):  # a test that citeproc-py passes over, and that may settle the outcome
            is_ambiguous = item.work.is_ambiguous
            if match == "any" and is_ambiguous:
                return self.render_children(item, delimiter)
            if (match == "all" and not is_ambiguous) or (match == "none" and is_ambiguous):
                raise model.ConditionFailed
        return str(super().render(item, context=context, delimiter=delimiter))

    def _type(self, item: Rendering) -> list[bool]:
        return [name == item.work.variables.type for name in self.get("type").split()]

    def _variable(self, item: Rendering) -> list[bool]:
        return [item.has(name) for name in self.get("variable").split()]

    def _is_numeric(self, item: Rendering) -> list[bool]:
        return [numbers.is_numeric(item.text(name)) for name in self.get("is-numeric").split()]

    def _is_uncertain_date(self, item: Rendering) -> list[bool]:
        dates = item.work.variables.dates
        return [name in dates and dates[name].is_uncertain for name in self.get("is-uncertain-date").split()]

    def _locator(self, item: Rendering) -> list[bool]:
        return [item.locator is not None and item.locator.kind == kind for kind in self.get("locator").split()]

    def _position(self, item: Rendering, context: Any) -> list[bool]:
        return [position in item.positions for position in self.get("position").split()]


def ordinal(number: int, element: StyleElement) -> str:
    """Write a number as an ordinal of the style's language."""
    last_digits = number % 100  # citeproc-py would write 111st
    return str(number) + str(model.to_ordinal(last_digits, element)).removeprefix(str(last_digits))
