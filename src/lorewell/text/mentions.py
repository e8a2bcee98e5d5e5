"""Where the links of a Markdown text stand, and the words around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from urllib.parse import unquote

from lorewell.text import front_matter
from lorewell.text.link_parser import PLACEHOLDER, ParsedBlock, parsed_blocks
from lorewell.text.links import Link, link_of_token, may_link
from lorewell.text.readable import readable
from lorewell.text.shortening import shorten

# Only for the words that a link shows. The parser says what is a link.
_LINK = re.compile(
    r"!?(?P<wiki>\[\[[^\[\]\n]{1,1000}+\]\])"
    r"|!?\[(?P<label>[^\[\]]{0,1000}+)\]"
    r"\((?:<(?P<bracketed>[^<>\n]{1,2000}+)>|(?P<bare>(?:[^\s()]|\([^\s()]{0,200}+\)){1,2000}+))[^()\n]{0,200}+\)"
    r"|!?\[(?P<referring>[^\[\]]{1,1000}+)\]\[[^\[\]]{0,1000}+\]"
    r"|<(?P<url>https?://[^\s<>]{1,2000}+)>"
)
_STANDS_ALONE = re.compile(r"[ \t]*+(?:\||\[!|!\[|\w[\w -]*+:: )")
_CALLOUT_MARK = re.compile(r"^\[![\w-]++\][+-]?")
_COMMENT = re.compile(r"%%.{0,1000}?%%|<!--.{0,1000}?-->", re.DOTALL)
_PROPERTY = re.compile(r"""[\s{]*+(?:- (?=\S+::))?["']?(\w[\w ./-]*+)["']?\s*+(?:::?|=)(?!//)""")
_LIST_MARKS = re.compile(r"""^[\s\[-]++|["]|(?<!\w)'|'(?!\w)|[\],]\s*+$""")
_LEFT_OVER_MARKS = re.compile(r"`|\*\*|~~|==(?=\S)|(?<=\S)==|\[\^[^\]\s]{1,100}+\]| \^[\w-]++$|\\(?=[^\w\s])")
_SENTENCE_END = re.compile(r"(?<=\w\w)[.!?][\"”’)]?(?=\s+[^\sa-z])|[。！？]")
_THE_LINK = "\u3164"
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
    """The paragraph, list entry, table or property value that holds it."""
    start: int
    end: int

    def surroundings(self) -> tuple[str, str]:
        """Return the words of its sentence that come before it and after it, without markup."""
        before = self.block[max(self.start - _READ_EACH_SIDE, 0) : self.start].replace(_THE_LINK, "")
        after = self.block[self.end : self.end + _READ_EACH_SIDE]
        text = _COMMENT.sub("", _own_lines(before, self.block[self.start : self.end], after))
        text = _LINK.sub(_label, _CALLOUT_MARK.sub("", text).replace(PLACEHOLDER, ""))
        if self.property:
            text = _LIST_MARKS.sub("", text)
        before, _, after = _plain(text).partition(_THE_LINK)
        return _end_of_sentence(before), _start_of_sentence(after)


def written_links(text: str) -> Iterator[WrittenLink]:
    """Yield a text's links in order, other than those in code, maths and comments."""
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
            yield from _links_in(ParsedBlock(text=line, line=0, environment={}), number, key)
    body_line = front.count("\n") + 1
    for block in parsed_blocks(body):
        yield from _links_in(block, body_line + block.line, "")


def _links_in(block: ParsedBlock, line: int, key: str) -> Iterator[WrittenLink]:
    """Yield the links in a block that starts on a given line."""
    text = block.text
    if "[" not in text and "<" not in text:
        return
    position = 0
    for token in block.tokens():
        link = link_of_token(token)
        if link is None:
            continue
        start, end = token.meta["span"]
        if text[start - 1 : start + 2] == "![[":
            start -= 1
        line += text.count("\n", position, start)
        position = start
        label = _plain_label(text[start:end])
        yield WrittenLink(link=link, label=label, line=line, property=key, block=text, start=start, end=end)


def _plain_label(written: str) -> str:
    """Return the words that a link shows, on one line and without markup."""
    words = _LINK.sub(_label, written)
    if words == written:  # `[label]`, whose address is defined elsewhere
        words = written.strip("![]<>")
    return _LEFT_OVER_MARKS.sub("", " ".join(words.replace(PLACEHOLDER, "").split()))


def _label(match: re.Match[str]) -> str:
    """Return the words that a link shows."""
    if not match["wiki"]:
        return match["label"] or match["referring"] or match["url"] or unquote(match["bracketed"] or match["bare"])
    name, _, label = match["wiki"][2:-2].replace("\\|", "|").partition("|")
    is_width = match[0].startswith("!") and label.replace("x", "").isdecimal()
    if label and not is_width:
        return label
    return re.sub(r"#\^?(?=.)", " > ", name).removeprefix(" > ")


def _own_lines(before: str, link: str, after: str) -> str:
    """Join the text on either side of a link, as far as a line that stands alone, such as a table's row."""
    *earlier, start = before.split("\n")
    end, *later = after.split("\n")
    own = start + _THE_LINK + end
    if _STANDS_ALONE.match(start + link):
        return own
    earlier = list(takewhile(_runs_on, reversed(earlier)))
    return "\n".join([*reversed(earlier), own, *takewhile(_runs_on, later)])


def _runs_on(line: str) -> bool:
    return _STANDS_ALONE.match(line) is None


def _plain(markdown: str) -> str:
    """Return a block's words on one line."""
    one_line = " ".join(markdown.split())
    words = readable(one_line).removeprefix("- ")  # it writes a table's row as a list's entry
    if _THE_LINK not in words:  # the link is inside something that shows nothing, such as an HTML tag
        return _THE_LINK
    return _LEFT_OVER_MARKS.sub("", words)


def _end_of_sentence(text: str) -> str:
    """Return what follows the last full sentence of a text, cut at its start if it is long."""
    sentence = _SENTENCE_END.split(text + _THE_LINK)[-1].removesuffix(_THE_LINK).lstrip()
    return shorten(sentence[::-1], _SHOWN_EACH_SIDE)[::-1]


def _start_of_sentence(text: str) -> str:
    """Return a text up to the end of its first sentence, cut if it is long."""
    link = _THE_LINK * 2  # a sentence may end right after the link, which must then pass for a word
    end = _SENTENCE_END.search(link + text)
    sentence = text[: end.end() - len(link)] if end else text
    return shorten(sentence, _SHOWN_EACH_SIDE)
