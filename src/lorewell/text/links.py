"""The links and tags that Markdown text makes, outside code and comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from lorewell.core.types import fold
from lorewell.text.markdown import split_front_matter

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MAYBE_LINK = re.compile(r"\]\(|\[\[|\]: |<https?:")
_WIKI_LINK = re.compile(r"\[\[([^\[\]\n]{1,1000})\]\]")
_COMMENT = re.compile(r"%%.*?%%", re.DOTALL)
_PROPERTY = re.compile(r"([^\s:#-][^:]*):")
_HASHTAG = re.compile(r"(?<!\S)[*(]{0,3}#([\w/\u0300-\u036f\u0900-\u0dff\u2600-\u27bf\U0001f300-\U0001faff-]{1,200})")
_ESCAPED = "\ufffc"  # stands where text must not be read as a link or a tag


@dataclass(frozen=True)
class Link:
    target: str
    """A URL, a relative path, or the name in a wiki-link; without any heading or label."""
    wiki: bool = False
    property: str = ""
    """The front matter key that it stands under."""


def may_link(text: str) -> bool:
    return _MAYBE_LINK.search(text) is not None


def links(text: str) -> Iterator[Link]:
    front, body = split_front_matter(text)
    key = ""
    for line in (front or "").split("\n"):  # by line, so that YAML which does not load still gives its links
        key = match[1].strip("\"' ") if (match := _PROPERTY.match(line)) else key
        if not line.lstrip().startswith("#"):
            yield from _wiki_links(line, key)
            yield from _markdown_links(prose(line.strip())[1] if "](" in line else [], key)
    if may_link(body):
        words, addresses = prose(body)
        yield from _wiki_links(words)
        yield from _markdown_links(addresses)


def hashtags(body: str) -> list[str]:
    """Obsidian's inline tags: after a space, and not all digits."""
    if not _HASHTAG.search(body):
        return []
    found = (tag.rstrip("/") for tag in _HASHTAG.findall(_WIKI_LINK.sub(" ", prose(body)[0])))
    return [tag for tag in found if tag and not tag.isdecimal()]


def link_name(text: str) -> str:
    """The form in which wiki-links and the names of items are compared."""
    return fold(text).removesuffix(".md").strip("/")


def prose(body: str) -> tuple[str, list[str]]:
    """The running text, without code, HTML or comments, and the addresses of its links and images."""
    words, addresses = [], []
    for block in _parser().parse(body):
        for token in block.children or ():
            if address := token.attrs.get("href") or token.attrs.get("src"):
                addresses.append(str(address))
            words.append(token.content if token.type == "text" else "\n" if "break" in token.type else _ESCAPED)
        words.append("\n")
    return _COMMENT.sub(" ", "".join(words)), addresses


def _markdown_links(addresses: list[str], key: str = "") -> Iterator[Link]:
    for address in filter(None, (address.partition("#")[0] for address in addresses)):
        yield Link(address if "://" in address else unquote(address), property=key)


def _wiki_links(text: str, key: str = "") -> Iterator[Link]:
    for match in _WIKI_LINK.finditer(text):
        name = re.split(rf"[|#{_ESCAPED}]", match[1], maxsplit=1)[0].strip()
        if name and "{{" not in name:  # a template's placeholder
            yield Link(name, wiki=True, property=key)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Emphasis would cut a name such as a_b_c in pieces, and joining would hide which characters were escaped.
    return MarkdownIt("commonmark").disable(["emphasis", "text_join"])
