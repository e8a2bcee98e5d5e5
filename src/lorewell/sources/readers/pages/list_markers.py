"""The numbers and letters that a browser shows before the items of a list."""

from lxml.html import HtmlElement

from lorewell.sources.readers.pages import trees
from lorewell.text import numerals


def markers(list_element: HtmlElement) -> dict[HtmlElement, str]:
    """Return the marker of each of a list's own items, such as `-`, `7.` or `iv.`."""
    items = [item for item in trees.nearest(list_element, "li", *trees.LISTS) if item.tag == "li"]
    if list_element.tag != "ol":
        return dict.fromkeys(items, "-")
    step = -1 if "reversed" in list_element.attrib else 1
    number = trees.whole_number(list_element, "start", len(items) if step < 0 else 1)
    found = {}
    for item in items:
        number = trees.whole_number(item, "value", number)
        found[item] = _label(number, item.get("type") or list_element.get("type", "1")) + "."
        number += step
    return found


def _label(number: int, kind: str) -> str:
    if kind in ("a", "A") and number > 0:
        label = numerals.column_letters(number)
    elif kind in ("i", "I"):
        label = numerals.numeral(number, "lowerRoman")
    else:
        return str(number)
    return label.upper() if kind.isupper() else label
