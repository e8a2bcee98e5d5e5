"""What a writer may change in a true quotation: `…` for words left out, and `[s]` or `[the drug]`."""

import re
from bisect import bisect_right
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from lorewell.text.quoting import word_breaks
from lorewell.text.quoting.bare_text import HIDDEN, bare
from lorewell.text.quoting.verbatim import SoughtWords, Spans, VerbatimSearch

_DOTS = r"(?:…+|\.(?:[ \xa0]?\.){2,})"
_EDIT = re.compile(rf"(?P<dots>\[ ?{_DOTS} ?\]|\({_DOTS}\)|{_DOTS})|\[(?P<words>[^\[\]\d]{{0,80}})\]")
_BRACKETED_START = re.compile(r"\[([^\W\d_]{1,20})\](?=[^\W\d_])")
_NEGATION = re.compile(
    r"\b(?:no|not|non|never|neither|nor|none|nothing|nobody|cannot|without|hardly|nicht|nie|kein\w{0,2}|ohne|pas|jamais"
    r"|sans|nunca|não|niet|geen|не|нет)\b|n['’]t\b|[不没未無无非]",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[.,;:!?)。，；]")
_ENDING = re.compile(r"[^\W\d_]{0,4}")
_WORD = re.compile(r"\w+")
_MOST_LEFT_OUT = 1500  # characters
_MOST_WORDS_REPLACED = 3
_WORDS_NEGATED = 3


class QuotationEdit(Enum):
    """What follows a piece of a quotation."""

    NOTHING = auto()
    OMISSION = auto()
    ENDING = auto()
    """Other letters at the end of its last word."""
    WORDS = auto()
    """The writer's own words, besides or instead of a few of the source's."""


class _QuotedPiece(NamedTuple):
    words: SoughtWords
    edits: frozenset[QuotationEdit]


def find_edited(search: VerbatimSearch, text: str, quotation: str) -> list[Spans]:
    """List the places in a text that have the pieces of an edited quotation, in order and near each other."""
    if not _EDIT.search(quotation):
        return []
    pieces = _pieces(quotation)
    if not pieces:
        return []
    chains = _places_of(pieces[0], search, text)
    for previous, piece in pairwise(pieces):
        if not chains:
            break
        chains = _continued(chains, _places_of(piece, search, text), previous.edits, text)
    return chains


def is_edited(quotation: str, wording: str) -> bool:
    """Say whether a quotation's dots or brackets make it differ from the `wording` that it was matched with."""
    return bool(_EDIT.search(quotation)) and _letters(quotation) != _letters(wording)


def replaces_words(quotation: str, wording: str) -> bool:
    """Say whether a quotation may have the writer's words, in brackets, in place of some in its source's `wording`."""
    quotation = _BRACKETED_START.sub(r"\1", quotation)
    has_own_words = any(_kind_of(edit) is QuotationEdit.WORDS for edit in _EDIT.finditer(quotation))
    return has_own_words and is_edited(quotation, wording) and _letters(_EDIT.sub("", quotation)) != _letters(wording)


def _letters(text: str) -> str:
    return "".join(_WORD.findall(text.casefold()))


def _pieces(quotation: str) -> list[_QuotedPiece]:
    """Cut a quotation at its edits. There are no pieces if one of them puts in a negation."""
    quotation = _BRACKETED_START.sub(r"\1", quotation)  # as in "[T]he"; any other letters there make another word
    pieces: list[_QuotedPiece] = []
    start = 0
    for match in [*_EDIT.finditer(quotation), None]:
        if match and _NEGATION.search(match["words"] or ""):
            return []
        edit = _kind_of(match) if match else QuotationEdit.NOTHING
        words = SoughtWords.of(quotation[start : match.start() if match else None])
        if words:
            pieces.append(_QuotedPiece(words=words, edits=frozenset([edit])))
        elif pieces:
            pieces[-1] = pieces[-1]._replace(edits=pieces[-1].edits | {edit})
        start = match.end() if match else start
    return pieces


def _kind_of(edit: re.Match[str]) -> QuotationEdit:
    if edit["dots"]:
        return QuotationEdit.OMISSION
    follows_letter = edit.string[: edit.start()][-1:].isalpha()
    if follows_letter and _ENDING.fullmatch(edit["words"]):
        return QuotationEdit.ENDING
    return QuotationEdit.WORDS


def _places_of(piece: _QuotedPiece, search: VerbatimSearch, text: str) -> list[Spans]:
    """List the places that have a piece. One whose ending was changed takes in the ending that the text has."""
    if QuotationEdit.ENDING not in piece.edits:
        return search.find(piece.words)
    places = []
    for spans in search.find(piece.words, ends_in_word=True):
        start, end = spans[-1]
        ending = _ENDING.match(text, end)
        assert ending is not None
        if word_breaks.ends_cleanly(text, ending.end()) and ending[0] not in ("not", "less"):
            places.append((*spans[:-1], (start, ending.end())))
    return places


def _continued(chains: list[Spans], places: list[Spans], edits: frozenset[QuotationEdit], text: str) -> list[Spans]:
    """Join each place of a piece to the nearest chain of earlier pieces, if the edits explain what is between."""
    ends = [chain[-1][1] for chain in chains]
    continued: dict[int, Spans] = {}
    for place in places:
        start = place[0][0]
        index = bisect_right(ends, start) - 1
        if index < 0 or start - ends[index] > _MOST_LEFT_OUT:
            continue
        if _explains(edits, text[ends[index] : start].replace(HIDDEN, "")):
            *earlier, last = chains[index]
            continued[start] = (*earlier, (last[0], place[0][1]), *place[1:])
    return list(continued.values())


def _explains(edits: frozenset[QuotationEdit], left_out: str) -> bool:
    """Say whether some edits may stand for a stretch of the source. None may hide that what follows is denied."""
    if QuotationEdit.OMISSION in edits:
        last_clause = _CLAUSE_END.split(left_out)[-1]
        return not _NEGATION.search(" ".join(last_clause.split()[-_WORDS_NEGATED:]))
    if QuotationEdit.WORDS in edits:
        has_number = any(character.isdecimal() for character in left_out)
        is_short = len(_WORD.findall(left_out)) <= _MOST_WORDS_REPLACED
        return is_short and not has_number and not _NEGATION.search(left_out)
    return not _CLAUSE_END.sub("", bare(left_out))
