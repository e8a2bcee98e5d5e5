"""What the controls of a form show."""

from lorewell.sources.readers.office.elements import Element, integer
from lorewell.sources.xml_parsing import is_true
from lorewell.text import markdown_writing


def control_text(control: Element | None) -> str:
    """Return what a form's control shows: a box and its label, or the value that was entered."""
    if control is None or control.tag == "password":
        return ""
    if control.tag in ("checkbox", "radio"):
        is_checked = control.get("current-state") == "checked" or is_true(control.get("current-selected"))
        return f"{markdown_writing.check_box(is_checked)} {control.get('label', '')}"
    return control.get("current-value", "")


def field_mark_text(mark: Element) -> str:
    """Return what a check box or a list shows that came from a Word form."""
    values = {parameter.get("name"): parameter.get("value", "") for parameter in mark}
    if mark.get("type", "").endswith("FORMCHECKBOX"):
        return markdown_writing.check_box(is_true(values.get("Checkbox_Checked")))
    entries = mark.findall("param[@name='Dropdown_ListEntry']")
    chosen = integer(values.get("Dropdown_Selected"))
    if 0 <= chosen < len(entries):
        return entries[chosen].get("value", "")
    return ""
