"""Finding the quotations in a draft, and the citation that each belongs to."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from lorewell.text import locators
from lorewell.text.citation_syntax import Cite, CiteGroup
from lorewell.text.note_regions import FOOTNOTE_DEFINITION, MASK, NoteRegions, TextBlock

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LONGEST = 3000
_QUOTED = re.compile(
    "|".join(
        [
            rf'(?<![\w"])"(?=\S)[^"]{{1,{_LONGEST}}}+"',
            rf"“[^“”\"]{{1,{_LONGEST}}}+[”\"]",
            rf"“[^“”]{{1,{_LONGEST}}}+”",
            rf"„[^„“”\"]{{1,{_LONGEST}}}+[“”\"]",
            rf"(?<!\w)”(?=\w)[^”]{{1,{_LONGEST}}}+”",
            rf"«[^«»]{{1,{_LONGEST}}}+»",
            rf"»(?=\S)[^«»]{{1,{_LONGEST}}}+[«»]",
            rf"‹[^‹›]{{1,{_LONGEST}}}+›",
            rf"「[^「」]{{1,{_LONGEST}}}+」",
            rf"『[^『』]{{1,{_LONGEST}}}+』",
            # A single mark is an apostrophe in a word, before a year, and after a plural if another mark follows.
            rf"(?<![\w{MASK}\].,])[‘‚'](?!\s|\d\ds?\b)"
            rf"(?:[^‘’']|(?<=\w)['’](?=\w)|(?<=s)['’](?= [^‘’'\[@]{{1,300}}+['’](?!\w))){{1,{_LONGEST}}}['’‘](?!\w)",
        ]
    )
)
_ONLY_PUNCTUATION = re.compile(r"[\s.,;:!?*_>()—–。，、^\[-]*")
_SENTENCE_END = re.compile(
    r"(?<!\bal)(?<!\b[A-Za-z])(?<!\bpp)(?<!\bcf)(?<!\bvs)[.!?][\"'”’»)*_]*\s+(?=[^\sa-z\d])|[。！？]|(?<!\\)\|"
)
_PAGE_IN_PARENTHESES = re.compile(r"[\s.,*_>]{0,6}\(([^()]{1,40})\)")
_BEHIND_CITATION = re.compile(r",?\s?(?:\((?P<enclosed>[^()@]{1,40})\)|(?P<open>[^()@\n]{1,40}))")
_BARE_NUMBERS = re.compile(r"\d[\d\s,–-]*")
_FOOTNOTE_MARK = re.compile(r"\[\^([^\]\s]{1,200})\](?!:)")
_QUOTE_MARKS = re.compile(r"^[ \t>]+", re.MULTILINE)
_CALLOUT = re.compile(r"[ \t>]*\[!(\w+)\][^\n]*")
_ATTRIBUTION = re.compile(r"\n[ \t>]*(?:[—–―]|--)[^\n]*\Z")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_EDGES = " \n\xa0\u202f.,;:!?。，、"
_LONGEST_SENTENCE = 1_000
_FEWEST_WORDS = 4
"""Fewer, with no citation beside them and no page, are taken for a term or for scare quotes."""


@dataclass(frozen=True, kw_only=True)
class QuotedPassage:
    """Words that a draft quotes, and the works that it gives for them."""

    start: int
    text: str
    cites: tuple[Cite, ...]
    """There are none if no citation goes with it."""


def passages_in(note: NoteRegions, groups: list[CiteGroup]) -> list[QuotedPassage]:
    """List a note's quotations, in order."""
    groups = [_with_page_behind(note, group) for group in groups]
    groups = sorted(groups + _footnote_marks(note, groups), key=lambda group: group.start)
    passages: list[QuotedPassage] = []
    for quote_start, run in groupby(note.blocks, key=lambda block: block.quote_start):
        blocks = list(run)
        block_quotes = [] if quote_start is None else _block_quote(note, blocks, groups)
        if quote_start is not None and not block_quotes:
            block_quotes = _uncited_block_quote(note, blocks, groups)
        passages += block_quotes
        if not block_quotes:
            for block in blocks:
                passages += _inline_quotations(note, block, _within(groups, block.start, block.end))
    return [passage for passage in passages if re.search(r"\w", passage.text)]


def _with_page_behind(note: NoteRegions, group: CiteGroup) -> CiteGroup:
    """Extend a citation over a page that stands behind it, as in `[@key] (p. 3)`. Its works get that as a suffix."""
    behind = _BEHIND_CITATION.match(note.masked, group.end)
    if behind is None:
        return group
    words = behind["enclosed"] or behind["open"]
    page = locators.page_in(words)
    if page and (behind["enclosed"] or page.start() == 0):
        end = behind.end() if behind["enclosed"] else behind.start("open") + page.end()
        words = page[0]
    elif behind["enclosed"] and not group.is_narrative and _BARE_NUMBERS.fullmatch(words):
        end = behind.end()
    else:
        return group
    return replace(group, end=end, cites=tuple(replace(cite, suffix=f"{cite.suffix} {words}") for cite in group.cites))


def _footnote_marks(note: NoteRegions, groups: list[CiteGroup]) -> list[CiteGroup]:
    """Make each mark of a footnote stand for the first citation in that footnote."""
    cited = {}
    for definition in FOOTNOTE_DEFINITION.finditer(note.masked):
        line_end = note.masked.find("\n", definition.end())
        on_line = _within(groups, definition.end(), line_end if line_end >= 0 else len(note.masked))
        if on_line:
            cited[definition[1]] = on_line[0].cites
    marks = [mark for mark in _FOOTNOTE_MARK.finditer(note.masked) if mark[1] in cited]
    return [CiteGroup(start=mark.start(), end=mark.end(), cites=cited[mark[1]]) for mark in marks]


def _inline_quotations(note: NoteRegions, block: TextBlock, groups: list[CiteGroup]) -> Iterator[QuotedPassage]:
    """Yield the quotations between marks in one block, each with the citation that owns it, if any."""
    for match in _QUOTED.finditer(note.masked, block.start, block.end):
        if any(group.start < match.start() < group.end for group in groups):
            continue
        inner = _within(groups, match.start(), match.end())
        if inner and _is_adjacent(note, inner[-1].end, match.end() - 1):  # the citation is inside the closing mark
            text = _plain(note.text[match.start() + 1 : inner[-1].start])
            yield QuotedPassage(start=match.start(), text=text, cites=inner[-1].cites)
            continue
        owner = _owner(note, match, groups)
        text = _plain(note.text[match.start() + 1 : match.end() - 1])
        if owner is None:
            if len(text.split()) >= _FEWEST_WORDS:
                yield QuotedPassage(start=match.start(), text=text, cites=())
            continue
        cites = _with_page_after(note, match.end(), owner.cites)
        is_beside = owner.start >= match.end() and _is_adjacent(note, match.end(), owner.start)
        if is_beside or len(text.split()) >= _FEWEST_WORDS or any(cite.locator for cite in cites):
            yield QuotedPassage(start=match.start(), text=text, cites=cites)


def _owner(note: NoteRegions, quotation: re.Match[str], groups: list[CiteGroup]) -> CiteGroup | None:
    """Choose the citation of a quotation, within its sentence.

    That is the one right after it, or else one that names its author before it, or else the next, or else the last.
    """
    near = _within(groups, quotation.start() - _LONGEST_SENTENCE, quotation.end() + _LONGEST_SENTENCE)
    after = next((group for group in near if group.start >= quotation.end()), None)
    before = next((group for group in reversed(near) if group.end <= quotation.start()), None)
    if after and not after.is_narrative and _is_adjacent(note, quotation.end(), after.start):
        return after
    # The quotation's own last character may be the end of the sentence.
    if after and _SENTENCE_END.search(note.masked, quotation.end() - 2, after.start + 1):
        after = None
    page_follows = _page_after(note, quotation.end()) is not None
    if before and not page_follows and _SENTENCE_END.search(note.masked, before.end, quotation.start() + 1):
        before = None
    if before and (before.is_narrative or before.cites[0].omits_author or page_follows):
        return before
    return after or before


def _block_quote(note: NoteRegions, blocks: list[TextBlock], groups: list[CiteGroup]) -> list[QuotedPassage]:
    """List the paragraphs of a block quote as quotations, if it has a citation. A callout is no quotation."""
    callout = _CALLOUT.match(note.text, blocks[0].start)
    if callout and callout[1].lower() not in ("quote", "cite"):
        return []
    passages = []
    owner = _citation_beside(note, blocks, groups)
    for block in reversed(blocks):  # a citation ends its quotation, and stands for the paragraphs above it too
        start = callout.end() if callout and block is blocks[0] else block.start
        end = block.end
        inner = _within(groups, start, end)
        attribution = _ATTRIBUTION.search("\n" + note.masked[start:end])
        if attribution:
            end = start + attribution.start()
        elif inner and _is_adjacent(note, inner[-1].end, end):
            end = inner[-1].start
        elif inner:  # it is the writer's own prose, set off
            return []
        owner = inner[-1] if inner else owner
        if owner is None:
            continue
        cites = owner.cites
        page_start = note.masked.rfind("(", start, end)
        if page_start >= 0 and _page_after(note, page_start):
            cites = _with_page_after(note, page_start, cites)
            end = page_start
        text = _plain(note.text[start:end])
        if _QUOTED.fullmatch(text):
            text = text[1:-1].strip(_EDGES)
        passages.append(QuotedPassage(start=start + 1 if callout else start, text=text, cites=cites))
    return passages[::-1]


def _uncited_block_quote(note: NoteRegions, blocks: list[TextBlock], groups: list[CiteGroup]) -> list[QuotedPassage]:
    """List a block quote as one quotation, unless it is a callout or has a citation in it."""
    start = blocks[0].start
    end = blocks[-1].end
    if _CALLOUT.match(note.text, start) or _within(groups, start, end):
        return []
    return [QuotedPassage(start=start, text=_plain(note.text[start:end]), cites=())]


def _citation_beside(note: NoteRegions, blocks: list[TextBlock], groups: list[CiteGroup]) -> CiteGroup | None:
    """Find the citation that stands alone under a block quote, or else in the sentence that leads up to it."""
    below = next((block for block in note.blocks if block.start > blocks[-1].end), None)
    if below:
        inner = _within(groups, below.start, below.end)
        if inner and _is_adjacent(note, below.start, inner[0].start) and _is_adjacent(note, inner[0].end, below.end):
            return inner[0]
    above = next((block for block in reversed(note.blocks) if block.end < blocks[0].start), None)
    if above is None or above.quote_start is not None:
        return None
    inner = _within(groups, above.start, above.end)
    if not inner or _SENTENCE_END.search(note.masked, inner[-1].end, above.end):
        return None
    ends_its_own_sentence = note.masked[above.start : above.end].rstrip().endswith(".")
    if ends_its_own_sentence and not (inner[-1].is_narrative or inner[-1].cites[0].locator):
        return None
    return inner[-1]


def _page_after(note: NoteRegions, offset: int) -> locators.Locator | None:
    """Read the `(p. 3)` that APA puts after a quotation whose author was named before it."""
    match = _PAGE_IN_PARENTHESES.match(note.masked, offset)
    if match is None or match[1][0].isdigit():
        return None
    locator, rest = locators.split(match[1])
    return None if rest else locator


def _with_page_after(note: NoteRegions, offset: int, cites: tuple[Cite, ...]) -> tuple[Cite, ...]:
    locator = _page_after(note, offset)
    if locator is None:
        return cites
    return tuple(replace(cite, locator=locator) for cite in cites)


def _within(groups: list[CiteGroup], start: int, end: int) -> list[CiteGroup]:
    """List the citations that start between two offsets. They must be in order."""
    first = bisect_left(groups, start, key=lambda group: group.start)
    return groups[first : bisect_left(groups, end, key=lambda group: group.start)]


def _is_adjacent(note: NoteRegions, end: int, start: int) -> bool:
    """Say whether nothing but spaces and punctuation stands between two offsets."""
    return _ONLY_PUNCTUATION.fullmatch(note.masked, end, start) is not None


def _plain(markdown: str) -> str:
    """Return quoted words on one line, without their markup or the punctuation that the writer put at their ends."""
    source = _WIKI_LINK.sub(r"\1", _QUOTE_MARKS.sub("", markdown)).replace("==", "")
    pieces = []
    for token in _inline_parser().parseInline(_FOOTNOTE_MARK.sub("", source))[0].children or ():
        if token.type in ("text", "code_inline"):
            pieces.append(token.content)
        elif "break" in token.type:
            pieces.append(" ")
    return " ".join("".join(pieces).split()).strip(_EDGES)


@cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")
