"""Parsing XML for the readers: no entity is expanded, nothing is fetched, and comments are left out."""

from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element as Element


class MalformedXmlError(ValueError):
    """Some XML breaks off or is wrong. The message is a clause about its file."""


def parse(markup: str | bytes, *, is_lenient: bool = False, has_long_texts: bool = False) -> "Element":
    """Return the root of some XML. Bytes are decoded as they declare, and a text's declaration is ignored.

    A lenient parse puts up with mistakes, and raises `MalformedXmlError` only if it finds no element at all.
    """
    from lxml import etree

    parser = etree.XMLParser(
        encoding="utf-8" if isinstance(markup, str) else None,
        recover=is_lenient,
        huge_tree=has_long_texts,
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
    )
    data = markup.strip().encode() if isinstance(markup, str) else markup.lstrip()
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise MalformedXmlError(f"its XML breaks off or is wrong on line {error.lineno}") from error
    if root is None:
        raise MalformedXmlError("it has no XML")
    return root


def streamed(stream: IO[bytes], *names: str) -> Iterator["Element"]:
    """Yield each element with one of these names when it is complete, and then drop it, so that memory stays small."""
    from lxml import etree

    tags = [f"{{*}}{name}" for name in names]
    for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True):
        yield element
        element.clear(keep_tail=True)
        previous = element.getprevious()
        parent = element.getparent()
        if parent is not None and previous is not None and previous.tag == element.tag:
            parent.remove(previous)


def local_name(element: "Element") -> str:
    """Return an element's tag without its namespace. An entity has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attributes(element: "Element") -> dict[str, str]:
    """Return an element's attributes by their names without a namespace."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def is_true(value: str | None) -> bool:
    """Say whether an attribute is true, in either of XML's spellings or in Word's."""
    return value in ("1", "true", "on")
