"""Questions about the elements of a part, whose tags and attributes have no namespaces."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

_INTEGER = re.compile(r"\s*[-+]?\d{1,10}")


def value_at(element: Element | None, path: str, attribute: str = "val") -> str:
    """Return an attribute of the first element at a path, or nothing if either is absent."""
    if element is None:
        return ""
    found = element.find(path)
    if found is None:
        return ""
    return found.get(attribute, "")


def integer(value: str | None, default: int = 0) -> int:
    """Return the whole number that an attribute starts with, such as 33 for `33%`."""
    match = _INTEGER.match(value or "")
    if match is None:
        return default
    return int(match[0])


def is_false(value: str | None) -> bool:
    return value in ("0", "false", "off")


def is_on(switch: Element | None) -> bool:
    """Say whether a property such as `vanish` is set. One that is present without a value is."""
    return switch is not None and not is_false(switch.get("val"))


def outermost(parent: Element, *tags: str) -> Iterator[Element]:
    """Yield the outermost elements with these tags, whatever wraps them."""
    for child in parent:
        if child.tag in tags:
            yield child
        else:
            yield from outermost(child, *tags)
