"""Telling whether a change takes a fix back.

It does if it restores what the fix removed, or if it takes out what the fix added and puts nothing new in its place.
Moving, reformatting, extending or rewriting the fix's code is neither, nor is deleting all the code around it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import Literal

from lorewell.standards.effects.code_lines import CodeLine, TokenRun, code_lines
from lorewell.standards.effects.recorded_fixes import Replacement

_LINES_BETWEEN_EDITS = 2
"""Edits that are no further apart are one, since a diff may match a `}` or an `else` between them."""
_LINES_AROUND = 3
_BRACKETS = frozenset("()[]{}")
_LEAST_PROOF = 2
_MOST_OTHER_LINES = 3
_LEAST_SHARE_OF_FIX = 0.5
_LEAST_SHARE_IF_RESTORED = 0.2


@dataclass(frozen=True, kw_only=True)
class LineEdit:
    """Adjacent lines that were removed and added, in a fix or in the change under review."""

    removed: Sequence[CodeLine]
    added: Sequence[CodeLine]
    above: Sequence[CodeLine]
    below: Sequence[CodeLine]
    """A few lines of the old text on either side."""
    line: int
    """Where it is in the new text, counted from 0."""

    @property
    def around(self) -> list[CodeLine]:
        return [*self.above, *self.below]

    @property
    def lead_in(self) -> list[CodeLine]:
        """The lines above, from the last that has words. A `}` alone does not tell one place from another."""
        return _up_to_words(self.above[::-1])[::-1]

    @property
    def lead_out(self) -> list[CodeLine]:
        """The lines below, up to the first that has words."""
        return _up_to_words(self.below)


@dataclass(frozen=True, kw_only=True)
class Takeback:
    """How a change undoes a fix, and where."""

    how: Literal["restores", "removes"]
    code: str
    line: int
    """Counted from 1."""
    weight: int
    """How many of the fix's lines are undone."""


@dataclass(frozen=True, kw_only=True)
class _Undoing:
    """An edit that works against one part of a fix."""

    part: LineEdit
    edit: LineEdit
    gone: Sequence[CodeLine]
    """The lines that the part added, and that the edit takes out."""
    back: Sequence[CodeLine]
    """The lines that the part removed, and that the edit puts in."""


def line_edits(before: Sequence[CodeLine], after: Sequence[CodeLine]) -> Iterator[LineEdit]:
    """Yield the edits that turn some lines into others."""
    matcher = SequenceMatcher(None, [line.tokens for line in before], [line.tokens for line in after])
    for group in matcher.get_grouped_opcodes(_LINES_BETWEEN_EDITS // 2):
        changed = [opcode for opcode in group if opcode[0] != "equal"]
        _, old_start, _, new_start, _ = changed[0]
        _, _, old_end, _, new_end = changed[-1]
        yield LineEdit(
            removed=before[old_start:old_end],
            added=after[new_start:new_end],
            above=before[max(old_start - _LINES_AROUND, 0) : old_start],
            below=before[old_end : old_end + _LINES_AROUND],
            line=after[min(new_start, len(after) - 1)].number if after else 0,
        )


class ReversalFinder:
    """Compares the change under review to one file with any number of fixes.

    `added_elsewhere` is the lines that the same change adds to other files, to which a fix may have moved.
    """

    def __init__(self, before: str, after: str, language: str | None, added_elsewhere: Sequence[str]) -> None:
        self._lines_added_elsewhere = added_elsewhere
        self._language = language
        self._old_lines = before.split("\n")
        self._new_lines = after.split("\n")
        self._before = TokenRun(code_lines(before, language))
        self._after = TokenRun(code_lines(after, language))
        self._edits = list(line_edits(self._before.lines, self._after.lines))
        self._runs = [(edit, TokenRun(edit.removed), TokenRun(edit.added)) for edit in self._edits]
        self._all_removed = TokenRun([line for edit in self._edits for line in edit.removed])
        self._all_added = TokenRun([line for edit in self._edits for line in edit.added])

    @cached_property
    def _added_elsewhere(self) -> TokenRun:
        return TokenRun(code_lines("\n".join(self._lines_added_elsewhere), self._language))

    def reversal_of(self, fix: Sequence[Replacement]) -> Takeback | None:
        """Say how the change undoes a fix's hunks in this file, if it undoes enough of them."""
        parts: list[LineEdit] = []
        for hunk in fix:
            before = code_lines("\n".join(hunk.before), self._language)
            parts += line_edits(before, code_lines("\n".join(hunk.after), self._language))
        reversals = []
        for part in parts:
            reversal = self._reversal_of_part(part)
            if reversal:
                reversals.append(reversal)
        if reversals:
            first = min(reversals, key=lambda each: (each.how != "restores", each.line))
            least_share = _LEAST_SHARE_IF_RESTORED if first.how == "restores" else _LEAST_SHARE_OF_FIX
            if sum(each.weight for each in reversals) >= least_share * sum(map(_weight, parts)):
                return first
        return self._exact_reversal(parts)

    def removal_from(self, place: range) -> Takeback | None:
        """Say how the change takes code out of some of the old lines, and puts nothing in its place.

        That is all that can be told of a fix of which only the place is known.
        """
        for edit in self._edits:
            within = [line for line in edit.removed if line.number in place]
            lost = [line for line in _telling(within) if self._is_lost(line)]
            if lost and _only_cuts(edit) and _is_proof(lost, within) and self._drops_words(edit):
                return Takeback(how="removes", code=self._old_text(lost[0]), line=edit.line + 1, weight=len(lost))
        return None

    def _reversal_of_part(self, part: LineEdit) -> Takeback | None:
        """Say how the change undoes one part of a fix, if it does."""
        for undoing in self._undoings(part):
            reversal = self._restoration(undoing) or self._removal(undoing)
            if reversal:
                return reversal
        return None

    def _undoings(self, part: LineEdit) -> Iterator[_Undoing]:
        """Yield the edits that are where a part of a fix was made, and that take out at least half of what it added."""
        fixed = _fixed_lines(part)
        faulty = _faulty_lines(part)
        if not any(map(self._all_removed.count, fixed)) and not any(map(self._all_added.count, faulty)):
            return
        for edit, removed, added in self._runs:
            gone = [line for line in fixed if _has_more(removed, added, line)]
            back = [line for line in faulty if _has_more(added, removed, line)]
            if not (gone or back) or not _is_half_or_more(len(gone), len(fixed)):
                continue
            if not self._is_same_place(part, edit, gone):
                continue
            if _is_proof([*gone, *back], [*part.added, *part.removed]) and _takes_its_tokens(edit, part):
                yield _Undoing(part=part, edit=edit, gone=gone, back=back)

    def _restoration(self, undoing: _Undoing) -> Takeback | None:
        """Report an edit that brings back most of what a part of a fix removed. Half will do if the fix goes too."""
        is_enough = _is_half_or_more if undoing.gone else _is_most
        if not undoing.back or not is_enough(len(undoing.back), len(_faulty_lines(undoing.part))):
            return None
        if not self._is_restored(undoing.back, undoing.gone):
            return None
        line = _first_with(undoing.back[0], undoing.edit.added)
        return Takeback(how="restores", code=self._new_text(line), line=line.number + 1, weight=_weight(undoing.part))

    def _removal(self, undoing: _Undoing) -> Takeback | None:
        """Report an edit that takes out what a part of a fix added, and puts nothing new in its place."""
        if not undoing.gone or not self._is_removed(undoing.part, undoing.edit, undoing.gone):
            return None
        code = self._old_text(_first_with(undoing.gone[0], undoing.edit.removed))
        return Takeback(how="removes", code=code, line=undoing.edit.line + 1, weight=_weight(undoing.part))

    def _exact_reversal(self, parts: Sequence[LineEdit]) -> Takeback | None:
        """Find most of a fix put back just as it was, between the same lines.

        That shows even a fix which only put lines in another order, or added one that the file has many of.
        """
        undone = [part for part in parts if _weight(part) and self._is_exactly_undone(part)]
        weight = sum(map(_weight, undone))
        if not undone or weight < _LEAST_SHARE_OF_FIX * sum(map(_weight, parts)) or self._has_moved(undone):
            return None
        for part in undone:
            if _telling(part.removed):
                return self._exact_restoration(part, weight)
        return self._exact_removal(undone[0], weight)

    def _exact_restoration(self, part: LineEdit, weight: int) -> Takeback:
        """Point at the first line with words that a part of a fix removed, which is back."""
        line = _line_of_side(self._after, part, part.removed)
        return Takeback(how="restores", code=self._new_text(line), line=line.number + 1, weight=weight)

    def _exact_removal(self, part: LineEdit, weight: int) -> Takeback:
        """Quote the first line with words that a part of a fix added, and point at where it was."""
        code = self._old_text(_line_of_side(self._before, part, part.added))
        place = _line_of_side(self._after, part, part.removed)
        return Takeback(how="removes", code=code, line=place.number + 1, weight=weight)

    def _has_moved(self, parts: Sequence[LineEdit]) -> bool:
        """Say whether most of the tokens that some parts of a fix brought are still in this file or another."""
        brought = _tokens([line for part in parts for line in part.added])
        brought -= _tokens([line for part in parts for line in part.removed])
        taken = _tokens(self._all_removed.lines) - _tokens([*self._all_added.lines, *self._added_elsewhere.lines])
        return _is_most((brought - taken).total(), brought.total())

    def _is_exactly_undone(self, part: LineEdit) -> bool:
        faulty = _in_place(part, part.removed)
        fixed = _in_place(part, part.added)
        if not faulty.tokens or not fixed.tokens:
            return False
        is_back = self._after.count(faulty) > self._before.count(faulty)
        return is_back and self._after.count(fixed) < self._before.count(fixed)

    def _is_same_place(self, part: LineEdit, edit: LineEdit, gone: Sequence[CodeLine]) -> bool:
        """Say whether an edit is where a fix was made, and not where the same lines stand for another reason."""
        if any(len(line.words) >= _LEAST_PROOF and self._before.count(line) == 1 for line in gone):
            return True
        neighbours = _telling(part.around)
        nearby = TokenRun(sorted([*edit.around, *edit.removed]))
        still_near = [line for line in neighbours if nearby.count(line)]
        return _is_half_or_more(len(still_near), len(neighbours))

    def _is_restored(self, back: Sequence[CodeLine], gone: Sequence[CodeLine]) -> bool:
        """Say whether lines that a fix removed are new to the file, and have not just come from elsewhere in it."""
        if any(self._after.count(line) > self._before.count(line) for line in back):
            return True
        return any(self._after.count(line) < self._before.count(line) for line in gone)  # a fix that lengthened them

    def _is_removed(self, part: LineEdit, edit: LineEdit, gone: Sequence[CodeLine]) -> bool:
        """Say whether an edit takes out what a part of a fix added, while the code that needed it stays."""
        lost = [line for line in gone if self._is_lost(line)]
        if not _is_most(len(lost), len(gone)) or not self._drops_words(edit):
            return False
        others_removed = len(_telling(edit.removed)) - len(_telling(edit.added)) - len(gone)
        if not _only_cuts(edit) or others_removed > _MOST_OTHER_LINES:
            return False
        mended_words = _words(part.removed) & _words(part.added)
        if _is_most(len(mended_words - _words([*edit.added, *edit.around])), len(mended_words)):
            return False  # the line that it mended goes too
        neighbours = [line for line in _telling(part.around) if self._before.count(line)]
        return not any(self._after.count(line) < self._before.count(line) for line in neighbours)

    def _is_lost(self, line: CodeLine) -> bool:
        return self._after.count(line) < self._before.count(line) and not self._added_elsewhere.count(line)

    def _drops_words(self, edit: LineEdit) -> bool:
        """Say whether the words that an edit takes out stay out, as they would not if the code had been reworked."""
        dropped = _tokens(edit.removed) - _tokens(edit.added)
        dropped_words = _words(edit.removed) & dropped.keys()
        if not dropped_words:
            return any(token.isalpha() for token in dropped)  # such as a `not`
        gained = _tokens(self._added_elsewhere.lines)
        for other in self._edits:
            if other is not edit:
                gained += _tokens(other.added) - _tokens(other.removed)
        return not _is_most(len(dropped_words & gained.keys()), len(dropped_words))

    def _old_text(self, line: CodeLine) -> str:
        return self._old_lines[line.number].strip()

    def _new_text(self, line: CodeLine) -> str:
        return self._new_lines[line.number].strip()


def _is_most(part: int, whole: int) -> bool:
    """Say whether a count is more than half of another."""
    return 2 * part > whole


def _is_half_or_more(part: int, whole: int) -> bool:
    """Say whether a count is at least half of another, as none of none is."""
    return 2 * part >= whole


def _fixed_lines(part: LineEdit) -> list[CodeLine]:
    """List the lines with words that a part of a fix added."""
    return _telling(_without(part.added, part.removed))


def _faulty_lines(part: LineEdit) -> list[CodeLine]:
    """List the lines with words that a part of a fix removed."""
    return _telling(_without(part.removed, part.added))


def _first_with(wanted: CodeLine, lines: Sequence[CodeLine]) -> CodeLine:
    """Return the first of some lines on which another's tokens start."""
    return lines[TokenRun(lines).find(wanted)[0]]


def _line_of_side(text: TokenRun, part: LineEdit, side: Sequence[CodeLine]) -> CodeLine:
    """Find in a text one side of a part of a fix. Returns its first line with words, or else where it starts."""
    index = text.find(_in_place(part, side))[0] + len(part.lead_in)
    index += next((offset for offset, line in enumerate(side) if line.words), 0)
    return text.lines[min(index, len(text.lines) - 1)]


def _takes_its_tokens(edit: LineEdit, part: LineEdit) -> bool:
    """Say whether an edit takes away at least half of the tokens that a part of a fix brought, if it brought any."""
    brought = _tokens(part.added) - _tokens(part.removed)
    taken = _tokens(edit.removed) - _tokens(edit.added)
    return _is_half_or_more((brought & taken).total(), brought.total())


def _only_cuts(edit: LineEdit) -> bool:
    """Say whether an edit brings no word or operator that was not there."""
    new_tokens = _tokens(edit.added) - _tokens(edit.removed)
    return _BRACKETS.issuperset(new_tokens)


def _in_place(part: LineEdit, side: Sequence[CodeLine]) -> CodeLine:
    """Join one side of a part of a fix with the lines that lead in and out."""
    lines = [*part.lead_in, *side, *part.lead_out]
    return CodeLine(number=0, tokens=tuple(token for line in lines for token in line.tokens))


def _up_to_words(lines: Sequence[CodeLine]) -> list[CodeLine]:
    """List some lines as far as the first that has words."""
    taken = []
    for line in lines:
        taken.append(line)
        if line.words:
            break
    return taken


def _has_more(first: TokenRun, second: TokenRun, line: CodeLine) -> bool:
    """Say whether the first of two runs has a line more often, as tokens or as a line by itself."""
    count = first.count(line)
    return count > 0 and (count > second.count(line) or first.count_whole(line) > second.count_whole(line))


def _is_proof(telling: Sequence[CodeLine], all_lines: Sequence[CodeLine]) -> bool:
    """Say whether some lines are more than chance. One word is enough only in company, as in a guard and its return."""
    word_count = sum(len(line.words) for line in telling)
    statements = [line for line in all_lines if any(token.isalnum() for token in line.tokens)]
    return word_count >= _LEAST_PROOF or (word_count > 0 and len(statements) >= _LEAST_PROOF)


def _weight(part: LineEdit) -> int:
    return max(len(_telling(part.added)), len(_telling(part.removed)))


def _telling(lines: Sequence[CodeLine]) -> list[CodeLine]:
    return [line for line in lines if line.words]


def _without(lines: Sequence[CodeLine], others: Sequence[CodeLine]) -> list[CodeLine]:
    unwanted = {line.tokens for line in others}
    return [line for line in lines if line.tokens not in unwanted]


def _tokens(lines: Sequence[CodeLine]) -> Counter[str]:
    return Counter(token for line in lines for token in line.tokens)


def _words(lines: Sequence[CodeLine]) -> set[str]:
    return {word for line in lines for word in line.words}
