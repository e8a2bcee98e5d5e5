"""Where the links of a Markdown text stand, and the words around them.

`links.py` says which links a text has. This module goes by line and needs no parser, so it is quick on long texts.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from lorewell.text import front_matter
from lorewell.text.links import Link, may_link, whole_link
from lorewell.text.readable import readable
from lorewell.text.shortening import shorten

_LINK = re.compile(
    r"!?(?P<wiki>\[\[[^\[\]\n]{1,1000}+\]\])"
    r"|!?\[(?P<label>[^\[\]]{0,1000}+)\]"
    r"\((?:<(?P<bracketed>[^<>\n]{1,2000}+)>|(?P<bare>(?:[^\s()]|\([^\s()]{0,200}+\)){1,2000}+))[^()\n]{0,200}+\)"
    r"|<(?P<url>https?://[^\s<>]{1,2000}+)>"
)
_FENCE = re.compile(r"[\s>]*+(?:[-*+] )?(`{3,}+(?!.*`)|~{3,}+)")
_CODE_SPAN = r"(?<!`)(?P<ticks>`{1,3}+)[^\n]{1,1000}?(?<!`)(?P=ticks)(?!`)"
_CODE_OR_COMMENT = re.compile(rf"{_CODE_SPAN}|(?P<comment>%%.*?%%|<!--.*?(?:-->|\Z))", re.DOTALL)
_CODE_OR_LINK = re.compile(rf"{_CODE_SPAN}|\\\[|{_LINK.pattern}")
_LINE_MARKS = re.compile(r"(?:[\s>]++|[-*+] |\d{1,9}[.)] |#{1,6} |\[.\] |\[![\w-]++\][+-]?|\[\^[^\]\s]++\]:)*+")
_STANDS_ALONE = re.compile(r"[\s>]*+(?:#{1,6} |\||\[!|!\[|[-=*_]{3}|\w[\w -]*+:: |$)")
_STARTS_ENTRY = re.compile(r"[\s>]*+(?:[-*+] |\d{1,9}[.)] |\[\^)")
_PROPERTY = re.compile(r"""[\s{]*+(?:- (?=\S+::))?["']?(\w[\w ./-]*+)["']?\s*+(?:::?|=)(?!//)""")
_LIST_MARKS = re.compile(r"""^[\s\[-]++|["]|(?<!\w)'|'(?!\w)|[\],]\s*+$""")
_LEFT_OVER_MARKS = re.compile(r"`|\*\*|~~|==(?=\S)|(?<=\S)==|\[\^[^\]\s]{1,100}+\]| \^[\w-]++$|\\(?=[^\w\s])")
_SENTENCE_END = re.compile(r"(?<=\w\w)[.!?][\"”’)]?(?=\s+[^\sa-z])|[。！？]")
_PLACEHOLDER = "\u3164"
"""Stands for the link while the marks around it are removed. It counts as a letter, and nobody writes it."""
_READ_EACH_SIDE = 1_000
_SHOWN_EACH_SIDE = 140


@dataclass(frozen=True, kw_only=True)
class WrittenLink:
    """A link at its place in a text."""

    link: Link
    label: str
    line: int
    """Counted from 1."""
    property: str
    """The front matter key that it stands under."""
    block: str
    """The paragraph, list entry, table row or property value that holds it."""
    start: int
    end: int

    def surroundings(self) -> tuple[str, str]:
        """Return the words of its sentence that come before it and after it, without markup."""
        before = self.block[max(self.start - _READ_EACH_SIDE, 0) : self.start].replace(_PLACEHOLDER, "")
        after = self.block[self.end : self.end + _READ_EACH_SIDE]
        text = _LINK.sub(_label, before + _PLACEHOLDER + after)
        if self.property:
            text = _LIST_MARKS.sub("", text)
        before, _, after = _plain(text).partition(_PLACEHOLDER)
        return _end_of_sentence(before), _start_of_sentence(after)


def written_links(text: str) -> Iterator[WrittenLink]:
    """Yield a text's links in order, other than those in code and comments."""
    if not may_link(text):
        return
    body = front_matter.split(text).body
    front = text[: len(text) - len(body)]
    key = ""
    for number, line in enumerate(front.split("\n"), start=1):
        new_key = _PROPERTY.match(line)
        if new_key:
            key = new_key[1].strip()
            line = line[new_key.end() :]
        if not line.lstrip().startswith("# "):  # a comment
            yield from _links_in(line, number, key)
    for number, block in _blocks(body):
        yield from _links_in(block, front.count("\n") + number, "")


def _links_in(block: str, line: int, key: str) -> Iterator[WrittenLink]:
    """Yield the links in a block that starts on a given line."""
    position = 0
    for match in _CODE_OR_LINK.finditer(block):
        link = _link(match)
        if link is None:
            continue
        line += block.count("\n", position, match.start())
        position = match.start()
        label = _LEFT_OVER_MARKS.sub("", " ".join(_label(match).split()))
        yield WrittenLink(link=link, label=label, line=line, property=key, block=block, start=position, end=match.end())


def _link(match: re.Match[str]) -> Link | None:
    """Return the link that a match is, unless it is code or leads to a heading of the same text."""
    if match["wiki"]:
        return whole_link(match["wiki"].replace("\\|", "|"))
    address = match["bracketed"] or match["bare"] or match["url"] or ""
    target = address.partition("#")[0]
    if not target:
        return None
    return whole_link(target) or Link(target=unquote(target))


def _label(match: re.Match[str]) -> str:
    """Return the words that a link shows."""
    if not match["wiki"]:
        return match["label"] or match["url"] or unquote(match["bracketed"] or match["bare"])
    name, _, label = match["wiki"][2:-2].replace("\\|", "|").partition("|")
    is_width = match[0].startswith("!") and label.replace("x", "").isdecimal()
    if label and not is_width:
        return label
    return re.sub(r"#\^?(?=.)", " > ", name).removeprefix(" > ")


def _blocks(body: str) -> Iterator[tuple[int, str]]:
    """Yield each paragraph, heading, list entry and table row, with its first line's number and without its marks."""
    lines: list[str] = []
    first = 1
    is_open = False
    for number, line in enumerate(_without_code_and_comments(body).split("\n"), start=1):
        stands_alone = _STANDS_ALONE.match(line) is not None
        if stands_alone or not is_open or _STARTS_ENTRY.match(line):
            yield first, "\n".join(lines)
            lines = []
            first = number
        lines.append(_LINE_MARKS.sub("", line, count=1))
        is_open = not stands_alone
    yield first, "\n".join(lines)


def _without_code_and_comments(body: str) -> str:
    """Blank a text's fenced code and its comments, and keep the other lines where they are."""
    lines = []
    open_fence = ""
    for line in body.split("\n"):
        fence = _FENCE.match(line)
        lines.append("" if open_fence or fence else line)
        if fence and not open_fence:
            open_fence = fence[1]
        elif fence and fence[1].startswith(open_fence):
            open_fence = ""
    return _CODE_OR_COMMENT.sub(_blank_if_comment, "\n".join(lines))


def _blank_if_comment(match: re.Match[str]) -> str:
    if match["comment"]:
        return "\n" * match[0].count("\n")
    return match[0]


def _plain(markdown: str) -> str:
    """Return a block's words on one line."""
    one_line = " ".join(markdown.split())
    words = readable(one_line).removeprefix("- ")  # it writes a table's row as a list's entry
    if _PLACEHOLDER not in words:  # the link is inside something that shows nothing, such as an HTML tag
        return _PLACEHOLDER
    return _LEFT_OVER_MARKS.sub("", words)


def _end_of_sentence(text: str) -> str:
    """Return what follows the last full sentence of a text, cut at its start if it is long."""
    sentence = _SENTENCE_END.split(text + _PLACEHOLDER)[-1].removesuffix(_PLACEHOLDER).lstrip()
    return shorten(sentence[::-1], _SHOWN_EACH_SIDE)[::-1]


def _start_of_sentence(text: str) -> str:
    """Return a text up to the end of its first sentence, cut if it is long."""
    link = _PLACEHOLDER * 2  # a sentence may end right after the link, which must then pass for a word
    end = _SENTENCE_END.search(link + text)
    sentence = text[: end.end() - len(link)] if end else text
    return shorten(sentence, _SHOWN_EACH_SIDE)
