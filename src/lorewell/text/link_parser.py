"""The Markdown parser with which links and tags are found. It knows wiki-links, maths and comments.

Its rules are those of the workspace, in `web/src/markdown/syntax`. `tests/text/link_cases.json` holds both to them.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_InlineRule: TypeAlias = Callable[["StateInline", bool], bool]

WIKI_LINK = re.compile(r"\[\[([^\[\]\n]{1,1000})\]\]")
PLACEHOLDER = "\ufffc"
"""Stands where text must not be read as a link or a tag."""

_DEEPEST_NESTING = 100  # each level of an outline takes two
_FOOTNOTE_MARK = re.compile(r"\[\^([^\s\[\]]{1,200})\]")
_FOOTNOTE_START = re.compile(rf"^([ \t>*+-]*+){_FOOTNOTE_MARK.pattern}:[ \t]*", re.MULTILINE)
_TASK_BOX = re.compile(r"^([ \t>]*+(?:[-*+]|\d{1,9}[.)])[ \t]++)\[[^\]\n]\](?=[\s:])", re.MULTILINE)
_HTML_OF_CODE = re.compile(r"<(?:pre|script|style|textarea)\b", re.IGNORECASE)

_OPENING_MARK = re.compile(r"^(?:\$\$|%%|<!--)|(?<=\s)%%(?=\s*+$)")
_CLOSING_MARKS = {"$$": "$$", "%%": "%%", "<!--": "-->"}
_CODE_SPAN = re.compile(r"`[^`\n]*+`")
_LOOK_BACK = 5_000

_COMMENT = re.compile(r"%%.*?%%", re.DOTALL)
_FORMULA = re.compile(
    r"\$\$((?:\\[\s\S]|[^\\$`]){1,5000}+)\$\$|\$(?![\s$])((?:\\.|[^\\$`\n]){1,2000}+)(?<!\s)\$(?!\d)",
)
_LINK_OR_TAG = re.compile(r"\[\[[^\[\]\n]++\]\]|\]\([^()\n]++\)|<https?:[^<>\s]++>|\s#(?=\w)")
_SIGN_OF_MATHS = re.compile(rf"\\[A-Za-z]|[=^]|{PLACEHOLDER}\s*+$")


class ParsedBlock(NamedTuple):
    """A paragraph or a heading, without the marks of the lists and quotes that it is in."""

    text: str
    line: int
    """Its first, counted from 0."""
    environment: dict[str, Any]
    """What the parser knows of the whole text, such as the addresses that are defined in it."""

    def tokens(self) -> list["Token"]:
        """Parse the block's words. The token of each link has its offsets in the text as `meta["span"]`."""
        parser = _parser()
        return parser.inline.parse(self.text, parser, self.environment, [])


def parsed_blocks(body: str) -> Iterator[ParsedBlock]:
    """Yield the blocks of a text that are neither code, maths nor a comment."""
    environment: dict[str, Any] = {}
    tokens = _parser().parse(_without_false_links(body), environment)
    for number, token in enumerate(tokens):
        line = token.map[0] if token.map else 0
        follows_heading = number > 0 and tokens[number - 1].type == "heading_close"
        if token.type == "inline":
            yield ParsedBlock(text=token.content, line=line, environment=environment)
        elif token.type == "code_block" and follows_heading and token.content.startswith("- "):
            # Logseq indents a list under a heading.
            for inner in _parser().parse(token.content):
                if inner.type == "inline" and inner.map:
                    yield ParsedBlock(text=inner.content, line=line + inner.map[0], environment=environment)


def _without_false_links(body: str) -> str:
    """Remove the brackets of footnotes and tasks, which the parser would take for links or their definitions.

    A footnote becomes the item of a list, so that its indented paragraphs are not taken for code.
    """
    labels = {label.lower() for _, label in _FOOTNOTE_START.findall(body)}
    if labels:
        body = _FOOTNOTE_START.sub(rf"\1- {PLACEHOLDER} ", body)
        body = _FOOTNOTE_MARK.sub(lambda mark: PLACEHOLDER if mark[1].lower() in labels else mark[0], body)
    return _TASK_BOX.sub(rf"\1{PLACEHOLDER}", body)


def _skip_fenced(state: "StateBlock", first: int, end: int, silent: bool) -> bool:
    """Pass over a formula or a comment that may have several paragraphs. The words beside a comment are kept."""
    first_line = _line(state, first)
    opening = _OPENING_MARK.search(first_line)
    if opening is None or state.is_code_block(first):
        return False
    mark = opening[0]
    start = state.eMarks[first] - len(first_line) + opening.start()
    if _closes_earlier_mark(state, start, mark):
        return False
    closing = _CLOSING_MARKS[mark]
    last = first if closing in first_line[opening.end() :] else _line_with(state, closing, first, end)
    if last is None:
        return False
    last_line = first_line[opening.end() :] if last == first else _line(state, last)
    before = first_line[: opening.start()]
    after = last_line.partition(closing)[2].strip()
    if after and (mark == "$$" or last == first):  # it is left to the rules for words
        return False
    if not silent:
        token = state.push("inline", "", 0)
        token.content = before + "\n" * (last - first) + after
        token.map = [first, last + 1]
        state.line = last + 1
    return True


def _line(state: "StateBlock", number: int) -> str:
    """Return a line without its indent and the marks of the quotes that it is in."""
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _closes_earlier_mark(state: "StateBlock", position: int, mark: str) -> bool:
    """Say whether a mark ends what was opened earlier in its paragraph."""
    earlier = state.src[max(state.bMarks[state.line], position - _LOOK_BACK) : position]
    return mark != "<!--" and _CODE_SPAN.sub("", earlier).count(mark) % 2 == 1


def _line_with(state: "StateBlock", mark: str, opened: int, end: int) -> int | None:
    """Return the first line after `opened` that has a mark, unless its quote or its list's item ends sooner."""
    searched = state.env.setdefault("searched_in_vain", {})  # or many unclosed marks would take quadratic time
    if opened < searched.get(mark, 0):
        return None
    indent = min(state.blkIndent, state.sCount[opened])
    number = opened + 1
    while number < end and (state.isEmpty(number) or state.sCount[number] >= indent):
        if mark in _line(state, number):
            return number
        number += 1
    searched[mark] = number
    return None


def _skip_html_of_code(state: "StateBlock", first: int, end: int, silent: bool) -> bool:
    """Pass over a block of HTML that holds code. The workspace shows any other as text, so its links count."""
    from markdown_it.rules_block import html_block

    return _HTML_OF_CODE.match(_line(state, first)) is not None and html_block(state, first, end, silent)


def _skip_comment_or_formula(state: "StateInline", silent: bool) -> bool:
    """Pass over a comment or a formula within a paragraph."""
    comment = _COMMENT.match(state.src, state.pos, state.posMax)
    match = comment or _FORMULA.match(state.src, state.pos, state.posMax)
    if match is None or (not comment and _is_prose(match[1] or match[2])):
        return False
    if not silent:
        state.push("comment" if comment else "formula", "", 0)
    state.pos = match.end()
    return True


def _is_prose(text: str) -> bool:
    """Say whether what is between dollar signs has a link or a tag and no sign of maths, as between two prices."""
    rest, count = _LINK_OR_TAG.subn(PLACEHOLDER, text)
    return count > 0 and not _SIGN_OF_MATHS.search(rest)


def _read_wiki_link(state: "StateInline", silent: bool) -> bool:
    """Read a wiki-link whole, so that nothing in its name opens code, maths or a comment."""
    match = WIKI_LINK.match(state.src, state.pos, state.posMax)
    if match is None or silent:  # in the label of a Markdown link, it would count as a link within a link
        return False
    token = state.push("wiki_link", "", 0)
    token.content = match[0]
    token.meta["span"] = match.span()
    state.pos = match.end()
    return True


def _with_span(rule: _InlineRule) -> _InlineRule:
    """Make a rule for links note the offsets of each link that it reads."""

    def read(state: "StateInline", silent: bool) -> bool:
        start = state.pos
        count = len(state.tokens)
        if not rule(state, silent):
            return False
        if not silent:
            link = next(token for token in state.tokens[count:] if token.attrs)
            link.meta["span"] = (start, state.pos)
        return True

    return read


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt, rules_inline

    # Words are parsed only on demand. Emphasis would cut a tag such as #a_b_c in pieces.
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST_NESTING}).disable(["inline", "emphasis", "text_join"])
    interrupted = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.at("html_block", _skip_html_of_code, {"alt": interrupted})
    parser.block.ruler.after("heading", "fenced", _skip_fenced, {"alt": interrupted})
    parser.inline.ruler.after("escape", "comment_or_formula", _skip_comment_or_formula)
    parser.inline.ruler.after("link", "wiki_link", _read_wiki_link)
    for name in ("link", "image", "autolink"):
        parser.inline.ruler.at(name, _with_span(getattr(rules_inline, name)))
    return parser
