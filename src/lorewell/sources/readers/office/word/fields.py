"""Word's fields, each of which is a code that is not shown and then a result that is. They may be nested."""

import re
from dataclasses import dataclass

from lorewell.sources.readers.office import field_codes
from lorewell.sources.readers.office.elements import Element, integer, is_on, value_at
from lorewell.text import markdown_writing


@dataclass(kw_only=True)
class _Field:
    """A field that has begun and not ended."""

    form: Element | None
    """Its settings, if it is part of a form."""
    code: str = ""
    is_in_result: bool = False
    has_result: bool = False


class OpenFields:
    """The fields that a place in the text is within. A field may run over many paragraphs."""

    def __init__(self) -> None:
        self._fields: list[_Field] = []

    @property
    def is_in_code(self) -> bool:
        return any(not field.is_in_result for field in self._fields)

    @property
    def link(self) -> str:
        """The web address that the text here links to, or nothing."""
        for field in reversed(self._fields):
            link = field_codes.link_of(field.code)
            if link:
                return link
        return ""

    def add_code(self, code: str) -> None:
        if self._fields:
            self._fields[-1].code += code

    def note_text(self) -> None:
        """Record that some text is shown here."""
        if self._fields:
            self._fields[-1].has_result = True

    def pass_mark(self, mark: Element) -> str:
        """Move past a `fldChar` element. At the end of a field that saved no result, return what it shows."""
        kind = mark.get("fldCharType")
        if kind == "begin":
            self._fields.append(_Field(form=mark.find("ffData")))
        elif kind == "separate" and self._fields:
            self._fields[-1].is_in_result = True
        elif kind == "end" and self._fields:
            field = self._fields.pop()
            if not field.has_result:
                return _form_value(field.form) or field_codes.drawn_text(field.code)
        return ""


def result_texts(root: Element, code: re.Pattern[str]) -> list[Element]:
    """Return the `t` elements that hold the results of the fields whose codes match."""
    texts: list[Element] = []
    is_in_field = False
    for element in root.iter("fldSimple", "instrText", "fldChar", "t"):
        if element.tag == "fldSimple" and code.match(element.get("instr", "")):
            texts.extend(element.iter("t"))
        elif element.tag == "instrText" and code.match(element.text or ""):
            is_in_field = True
        elif element.get("fldCharType") == "end":
            is_in_field = False
        elif is_in_field and element.tag == "t":
            texts.append(element)
    return texts


def _form_value(form: Element | None) -> str:
    """Return the state of a check box, or the entry that is chosen from a list."""
    if form is None:
        return ""
    box = form.find("checkBox")
    if box is not None:
        state = box.find("checked")
        if state is None:
            state = box.find("default")
        return markdown_writing.check_box(is_on(state))
    entries = form.findall("ddList/listEntry")
    chosen = integer(value_at(form, "ddList/result") or value_at(form, "ddList/default"))
    if 0 <= chosen < len(entries):
        return entries[chosen].get("val", "")
    return ""
