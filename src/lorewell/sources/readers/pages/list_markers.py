"""The numbers and letters that a browser shows before the items of a list."""

from string import ascii_lowercase

from lxml.html import HtmlElement

from lorewell.sources.readers.pages import trees

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LARGEST_ROMAN = 3999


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
        label = _letters(number)
    elif kind in ("i", "I") and 0 < number <= _LARGEST_ROMAN:
        label = _roman(number)
    else:
        return str(number)
    return label.upper() if kind.isupper() else label


def _letters(number: int) -> str:
    label = ""
    while number:
        number, index = divmod(number - 1, len(ascii_lowercase))
        label = ascii_lowercase[index] + label
    return label


def _roman(number: int) -> str:
    label = ""
    for numeral, value in _ROMAN.items():
        count, number = divmod(number, value)
        label += numeral * count
    return label
