"""The links and tags that Markdown text makes, outside code, maths and comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from lorewell.core.types import fold
from lorewell.text import embedded_data, formats, front_matter, org
from lorewell.text.link_parser import PLACEHOLDER, WIKI_LINK, parsed_blocks

if TYPE_CHECKING:
    from markdown_it.token import Token

_MAYBE_LINK = re.compile(r"\]\(|\[\[|\]: |<https?:|lorewell_edges:")
_PROPERTY = re.compile(r"([^\s:#-][^:]*):")
_OTHER_PROPERTY = re.compile(r"""[\s{-]*["']?(\w[\w ./-]*)["']?\s*[:=]""")
_BRACKETED_TAG = re.compile(r"(?<!\S)#\[\[([^\[\]\n]{1,200})\]\]")  # Logseq's tag of several words
_PROGRAMMING_LANGUAGE = re.compile(r"[A-Za-z]#")
# What follows a file's name in `[[auth.py:10-20]]` or `[[auth.py::refresh]]`. The group is the name's extension.
_PLACE_IN_FILE = re.compile(r"(\.[A-Za-z]\w{0,9})(?:::.+|:\d+(?:[-–]\d+)?)$")
# Soft hyphens, marks of no width or of direction, and the marks that choose an emoji's style.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_HASHTAG = re.compile(r"(?<!\S)[*(]{0,3}#([\w/\u0300-\u036f\u0900-\u0dff\u2600-\u27bf\U0001f300-\U0001faff-]{1,200})")
# What can hide a wiki-link or a tag, or make a link: code, HTML, an escape, an entity, a comment, maths, a Markdown
# link or its definition, and a quote's mark with no space after it.
_COMPLICATES_PROSE = re.compile(r"[`<\\&\t\r\0]|~~~|    |%%|\$[^$]*+\$|\][(:]|>\S")
_LABEL_BAR = re.compile(r"\\?\|")
_END_OF_WIKI_NAME = re.compile(f"[#{PLACEHOLDER}]")


@dataclass(frozen=True)
class Link:
    """A Markdown link or a wiki-link, as it stands in a text."""

    target: str
    """A URL, a relative path, or the name in a wiki-link; without any heading or label."""
    wiki: bool = False
    property: str = ""
    """The front matter key that it stands under."""


class Prose(NamedTuple):
    """What a Markdown text says, without its code, maths, HTML or comments."""

    text: str
    addresses: list[str]
    """Those of its links and images."""


def may_link(text: str) -> bool:
    """Say, without parsing it, whether a text could have a link."""
    return _MAYBE_LINK.search(text) is not None


def as_markdown(content: str, content_type: str) -> str:
    """Return the Markdown in which an item's links are sought. It is empty for a type that has no links."""
    if content_type == org.CONTENT_TYPE:
        return org.as_markdown(content)
    return content if formats.is_markdown(content_type) else ""


def links(text: str) -> Iterator[Link]:
    """Yield a text's links: those in its front matter, then its body's wiki-links, then its body's other links."""
    front = front_matter.split(embedded_data.without_data(text))
    if front.text:
        yield from _front_matter_links(front)
    if may_link(front.body):
        parsed = prose(front.body)
        yield from _wiki_links(parsed.text)
        yield from _markdown_links(parsed.addresses)


def whole_link(text: str, key: str = "") -> Link | None:
    """Return the link that a text is, if it is one wiki-link or one web address. `key` is its property."""
    if WIKI_LINK.fullmatch(text):
        return next(_wiki_links(text, key), None)
    if re.fullmatch(r"https?://\S+", text):
        return Link(target=text, property=key)
    return None


def link_of_token(token: "Token") -> Link | None:
    """Return the link that a token of `link_parser` makes, if any."""
    if token.type == "wiki_link":
        return next(_wiki_links(token.content), None)
    return next(_markdown_links([_address(token)]), None)


def hashtags(body: str) -> list[str]:
    """Return a text's inline tags, without the `#`. As in Obsidian, one comes after a space and is not all digits."""
    if "#" not in body or not ("#[[" in body or _HASHTAG.search(body)):
        return []
    text = prose(body).text
    tags = _BRACKETED_TAG.findall(text)
    for found in _HASHTAG.findall(WIKI_LINK.sub(" ", text)):
        tag = found.rstrip("/")
        if tag and not tag.isdecimal():
            tags.append(tag)
    return tags


def link_name(text: str) -> str:
    """Return the form in which wiki-links and the names of items are compared. What looks alike is the same."""
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
    return fold(" ".join(text.split())).removesuffix(".md").strip("/")


def prose(body: str) -> Prose:
    """Parse Markdown into its running text, with a line to each block, and the addresses of its links and images.

    A simple text needs no parser. It is returned as it is, with the marks of its headings, lists and quotes.
    """
    if not _COMPLICATES_PROSE.search(body):
        return Prose(text=body, addresses=[])
    return _parsed_prose(body)


def _parsed_prose(body: str) -> Prose:
    """Do the work of `prose` for any text."""
    pieces = []
    addresses = []
    for block in parsed_blocks(body):
        for token in block.tokens():
            address = _address(token)
            if address:
                addresses.append(address)
            pieces.append(_running_text(token))
        pieces.append("\n")
    return Prose(text="".join(pieces), addresses=addresses)


def _address(token: "Token") -> str:
    """Return the address of a link or an image, which is empty for any other token."""
    return str(token.attrs.get("href") or token.attrs.get("src") or "")


def _running_text(token: "Token") -> str:
    """Return what an inline token adds to the running text. Code, maths, HTML and escapes leave a placeholder."""
    if token.type in ("text", "wiki_link"):
        return token.content
    if token.type == "comment":
        return " "
    if token.info == "entity" and (token.content.isspace() or token.content == "&"):
        return token.content
    if "break" in token.type:
        return "\n"
    return PLACEHOLDER


def _front_matter_links(front: front_matter.FrontMatter) -> Iterator[Link]:
    """Yield the links in front matter, each with its key. It is read by line, so it need not be valid."""
    key = ""
    key_pattern = _PROPERTY if front.syntax == "yaml" else _OTHER_PROPERTY
    for line in front.text.split("\n"):
        new_key = key_pattern.match(line)
        if new_key:
            key = new_key[1].strip("\"' ")
        if line.lstrip().startswith("#"):  # a comment
            continue
        if front.syntax == "toml" and line.lstrip().startswith("[["):  # the head of a table
            continue
        if front.syntax in ("yaml", "toml", "json"):
            yield from _wiki_links(line, key)
        else:  # its values are Markdown
            yield from _wiki_links(prose(line.strip()).text, key)
        if "](" in line:
            yield from _markdown_links(prose(line.strip()).addresses, key)


def _markdown_links(addresses: list[str], key: str = "") -> Iterator[Link]:
    """Yield a link for each address, without its fragment. A path is unescaped, and a URL is not."""
    for address in addresses:
        target = address.partition("#")[0]
        if not target:  # it leads to a heading of the same text
            continue
        if "://" not in target:
            target = unquote(target)
        if WIKI_LINK.fullmatch(target):  # as Logseq gives a page's link a label
            yield from _wiki_links(target, key)
        elif target != embedded_data.ELLIPSIS:
            yield Link(target=target, property=key)


def _wiki_links(text: str, key: str = "") -> Iterator[Link]:
    """Yield a link for each `[[name]]` in a text, without its heading, its lines or its label."""
    for match in WIKI_LINK.finditer(text):
        name = _name_in(match[1])
        is_placeholder = "{{" in name  # in a template
        is_own_block = name.startswith("^")
        if name and not is_placeholder and not is_own_block:
            yield Link(target=name, wiki=True, property=key)


def _name_in(inside: str) -> str:
    """Return the name in a wiki-link, given what is between its brackets."""
    target = _LABEL_BAR.split(inside, maxsplit=1)[0]
    if "&" in target or "\\" in target:  # as in `[[R&amp;D]]`
        from markdown_it.common.utils import unescapeAll

        target = unescapeAll(target)
    if _PROGRAMMING_LANGUAGE.fullmatch(target.strip()):  # C# has no heading after it
        return target.strip()
    name = _END_OF_WIKI_NAME.split(target, maxsplit=1)[0].strip()
    if name.startswith(("http:", "https:")):  # there, a number is a port
        return name
    return _PLACE_IN_FILE.sub(r"\1", name)
