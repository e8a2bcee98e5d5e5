"""The record of one changed file, which is what a review judges, and making it from a text or from a diff."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

from lorewell.standards.reading.brackets import brackets_in, unpaired
from lorewell.standards.reading.diffs import ChangeKind, FileDiff, Hunk
from lorewell.standards.reading.placing import FittedFile, place_hunks
from lorewell.text.languages import code_type, language_of

_MOST_LINES_ON_ONE_SUBJECT = 200
_LINES_AROUND = 10
_MOST_LINES_COMPARED = 5_000  # comparing takes up to the square of this


@dataclass(frozen=True, kw_only=True)
class Stretch:
    """Some consecutive lines of a file."""

    first_line: int = 1
    text: str

    @property
    def numbered(self) -> dict[int, str]:
        """Its lines, by their numbers in the file."""
        return dict(enumerate(self.text.split("\n"), start=self.first_line))


@dataclass(frozen=True, kw_only=True)
class FileChange:
    """One file under review, as far as it is known. Work that names no file is one too, with an empty path."""

    path: str
    old_path: str
    """It differs from `path` if the file is renamed."""
    kind: ChangeKind
    is_whole: bool
    """Whether the texts are all of the file, and not a fragment or a diff's hunks."""
    old_stretches: tuple[Stretch, ...] = ()
    """The text before, in one stretch or one for each hunk. There is none if it is new, or is not known."""
    new_stretches: tuple[Stretch, ...] = ()
    """Likewise the text after. There is none if the file is deleted."""
    hunks: tuple[Hunk, ...] = ()
    """Those of the diff that it came from, if any, with the line numbers that they have in the texts."""
    why_unread: str = ""
    """Why there is no text, as for a binary file."""

    @cached_property
    def before(self) -> str:
        """The text before. Lines that a diff does not show are blank, so that each line has its number in the file."""
        return _padded(self.old_stretches)

    @cached_property
    def after(self) -> str:
        """The text after, likewise."""
        return _padded(self.new_stretches)

    @property
    def shown(self) -> str:
        """The text after, or of a deleted file the text before, with no blanks for the lines that are not known."""
        return "\n".join(stretch.text for stretch in self.new_stretches or self.old_stretches)

    @property
    def has_content(self) -> bool:
        """Whether there is more to it than a new name or an empty file."""
        return bool(self.why_unread or self.old_stretches or self.new_stretches)

    @cached_property
    def vicinity(self) -> str:
        """What it is about: the changed lines and those around them. Of a short or a new text, all that is shown."""
        if len(self.new_lines) <= _MOST_LINES_ON_ONE_SUBJECT or not self.old_stretches:
            return self.shown
        lines = _around(self.new_lines, self.added_lines) + _around(self.old_lines, self.removed_lines)
        return "\n".join(dict.fromkeys(lines)) or self.shown

    @cached_property
    def language(self) -> str | None:
        """The language that its path shows, or the first line of a script."""
        return language_of(code_type(self.path, self.shown) or "")

    @cached_property
    def old_lines(self) -> dict[int, str]:
        """The known lines of the text before, by number."""
        return _numbered(self.old_stretches)

    @cached_property
    def new_lines(self) -> dict[int, str]:
        """The known lines of the text after, by number."""
        return _numbered(self.new_stretches)

    @cached_property
    def added_lines(self) -> frozenset[int]:
        """The numbers, in the text after, of the lines that are new or changed. All, if there is no text before."""
        if not self.hunks:
            return _unmatched(self.new_lines, self.old_lines)
        return frozenset(number for hunk in self.hunks for number in _marked(hunk, "+"))

    @cached_property
    def removed_lines(self) -> frozenset[int]:
        """The numbers, in the text before, of the lines that are gone or changed."""
        if not self.hunks:
            return _unmatched(self.old_lines, self.new_lines)
        return frozenset(number for hunk in self.hunks for number in _marked(hunk, "-"))


def change_of_text(text: str, *, path: str, kind: ChangeKind, previous: str | None, is_whole: bool) -> FileChange:
    """Make the change that leaves a file or a fragment with this text, or with `delete`, that takes this text away."""
    change = FileChange(path=path, old_path=path, kind=kind, is_whole=is_whole)
    if kind == "delete":
        return replace(change, old_stretches=(Stretch(text=text),))
    if previous and kind == "modify":
        change = replace(change, old_stretches=(Stretch(text=previous),))
    return replace(change, new_stretches=(Stretch(text=text),))


def change_of_diff(diff: FileDiff, known_texts: Sequence[str] = ()) -> FileChange:
    """Make the change that a file's diff shows. It is of the whole file if the diff fits one of the `known_texts`."""
    change = FileChange(
        path=diff.path, old_path=diff.old_path, kind=diff.kind, is_whole=False, why_unread=diff.why_unread
    )
    if diff.why_unread or not diff.hunks:
        return change
    cautious_hunks = [_with_unmarked_as_added(hunk, change) for hunk in diff.hunks]
    for text in known_texts:
        placed = place_hunks(diff.hunks, text)
        if not placed.is_sure and any(hunk.unmarked for hunk in diff.hunks):
            placed = place_hunks(cautious_hunks, text)
        if placed.is_sure:
            return in_whole_file(change, placed)

    hunks = _in_order(cautious_hunks)
    old = tuple(Stretch(first_line=hunk.old_start, text="\n".join(hunk.old_lines)) for hunk in hunks)
    new = tuple(Stretch(first_line=hunk.new_start, text="\n".join(hunk.new_lines)) for hunk in hunks)
    if diff.kind == "delete":
        return replace(change, is_whole=len(hunks) == 1, old_stretches=old, hunks=hunks)
    if diff.kind == "add" and len(hunks) == 1 and not hunks[0].old_lines:
        return replace(change, is_whole=True, new_stretches=new, hunks=hunks)
    return replace(change, old_stretches=old, new_stretches=new, hunks=hunks)


def in_whole_file(change: FileChange, placed: FittedFile) -> FileChange:
    """Return a change with all of the file in which it has been placed."""
    old = (Stretch(text=placed.before),)
    new = (Stretch(text=placed.after),)
    return replace(change, is_whole=True, old_stretches=old, new_stretches=new, hunks=placed.hunks)


def old_side(change: FileChange) -> FileChange:
    """Return a change that makes a file's old text at its old path, so that all of that can be read as the new is."""
    hunks = tuple(_reversed(hunk) for hunk in change.hunks)
    return replace(change, path=change.old_path, old_stretches=(), new_stretches=change.old_stretches, hunks=hunks)


def _with_unmarked_as_added(hunk: Hunk, change: FileChange) -> Hunk:
    """Take the lines that came without a marker for added ones, so that no fault in them passes for an old one.

    One that only opens or closes a block stays context, or the change would seem to leave a bracket without a partner.
    """
    lines = list(hunk.lines)
    for index in hunk.unmarked:
        if change.kind == "add" or not unpaired(brackets_in(lines[index], None)):
            lines[index] = "+" + lines[index][1:]
    return replace(hunk, lines=lines, unmarked=[])


def _in_order(hunks: Sequence[Hunk]) -> tuple[Hunk, ...]:
    """Move each hunk down as far as it takes not to overlap the one before, as those without numbers would."""
    placed = []
    old_end = 1
    new_end = 1
    for hunk in hunks:
        moved = replace(hunk, old_start=max(hunk.old_start, old_end), new_start=max(hunk.new_start, new_end))
        placed.append(moved)
        old_end = moved.old_start + len(moved.old_lines)
        new_end = moved.new_start + len(moved.new_lines)
    return tuple(placed)


def _reversed(hunk: Hunk) -> Hunk:
    opposites = {"+": "-", "-": "+", " ": " "}
    lines = [opposites[line[0]] + line[1:] for line in hunk.lines]
    return Hunk(old_start=hunk.new_start, new_start=hunk.old_start, lines=lines)


def _marked(hunk: Hunk, marker: str) -> list[int]:
    """List the numbers of a hunk's added lines in the new text, or of its removed lines in the old."""
    start = hunk.new_start if marker == "+" else hunk.old_start
    side = [line for line in hunk.lines if line[0] in (marker, " ")]
    return [number for number, line in enumerate(side, start=start) if line[0] == marker]


def _unmatched(lines: dict[int, str], others: dict[int, str]) -> frozenset[int]:
    """Return the numbers of the lines of one text that have no counterpart in another."""
    if max(len(lines), len(others)) > _MOST_LINES_COMPARED:
        other_texts = set(others.values())
        return frozenset(number for number, text in lines.items() if text not in other_texts)
    numbers = list(lines)
    unmatched = set(numbers)
    for match in SequenceMatcher(a=list(lines.values()), b=list(others.values())).get_matching_blocks():
        unmatched.difference_update(numbers[match.a : match.a + match.size])
    return frozenset(unmatched)


def _around(lines: dict[int, str], numbers: frozenset[int]) -> list[str]:
    """List the lines that have some numbers, and those close to them."""
    near: set[int] = set()
    for number in numbers:
        near.update(range(number - _LINES_AROUND, number + _LINES_AROUND + 1))
    return [lines[number] for number in sorted(near) if number in lines]


def _numbered(stretches: Sequence[Stretch]) -> dict[int, str]:
    lines: dict[int, str] = {}
    for stretch in stretches:
        lines |= stretch.numbered
    return lines


def _padded(stretches: Sequence[Stretch]) -> str:
    lines: list[str] = []
    for stretch in stretches:
        lines += [""] * (stretch.first_line - 1 - len(lines))
        lines[stretch.first_line - 1 :] = stretch.text.split("\n")
    return "\n".join(lines)
