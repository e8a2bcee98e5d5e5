"""Reading a unified diff, as git prints it or as an agent writes it by hand.

Libraries for this refuse a hunk whose header is missing or miscounts its lines, and an agent's often does. Here the
counts only settle what a line means where that is in doubt.
"""

import bisect
import codecs
import re
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

ChangeKind: TypeAlias = Literal["add", "modify", "delete"]

_HUNK_HEADER = re.compile(
    r"@@ *(?:-(?P<old_start>\d{1,6})(?:,(?P<old_count>\d{1,9}))? "
    r"\+(?P<new_start>\d{1,6})(?:,(?P<new_count>\d{1,9}))?(?!\d))?"
)
_FIRST_HEADER = re.compile(
    r"(?m)^(?:diff --(?:git|cc|combined) |--- .*\n\+\+\+ |@@(?: |$)|\*\*\* (?:Add|Update|Delete) File: )"
)
_COMMIT_START = re.compile(r"(?:commit|From) [0-9a-f]{7,64}\b|[0-9a-f]{7,64} \S")
_MAIL_START = re.compile(r"From [0-9a-f]{40,64} Mon Sep 17 ")  # git gives every patch this date
_OPENING_COMMIT = re.compile(
    r"(?:commit|From) [0-9a-f]{7,64}\b|[0-9a-f]{7,64} \S.*\n(?:diff -| \S.* \| |[0-9a-f]{7,64} )"
)
_FILE_STARTS = ("diff --git ", "diff --cc ", "diff --combined ", "*** Add File: ", "*** Update File: ")
_PATCH_TOOL_MOVE = "*** Move to: "
_TOOL_LINE = re.compile(r"diff -|Index: |={20}|Only in |\*\*\* (?:Begin Patch|End Patch|End of File)")
_PATCH_TOOL_HEADER = re.compile(r"\*\*\* (?P<verb>Add|Update|Delete) File: (?P<path>.+)")
_PATCH_TOOL_KINDS: dict[str, ChangeKind] = {"Add": "add", "Update": "modify", "Delete": "delete"}
_QUOTED_PATH = r'"(?:[^"\\]|\\.)*"'
_TWO_PATHS = re.compile(rf"({_QUOTED_PATH}|.+?) ({_QUOTED_PATH}|[bwi2]/.+|\S+)")
_PREFIX = re.compile(r"[abciow12]/")  # all but a and b come from git's diff.mnemonicPrefix
_NO_FILE = "/dev/null"
_MARKERS = ("+", "-", " ", "")
_MAIL_SIGNATURE = "-- "


@dataclass(kw_only=True)
class Hunk:
    """A run of lines in a diff, each of which starts with its marker: a plus, a minus or a space."""

    old_start: int = 1
    new_start: int = 1
    lines: list[str] = field(default_factory=list)
    unmarked: list[int] = field(default_factory=list)
    """The indexes of the lines that came without a marker. They have been given a space, but may have lost a plus."""

    @property
    def old_lines(self) -> list[str]:
        """Its lines as they were, without markers."""
        return [line[1:] for line in self.lines if line[0] != "+"]

    @property
    def new_lines(self) -> list[str]:
        """Its lines as they become, without markers."""
        return [line[1:] for line in self.lines if line[0] != "-"]


@dataclass(kw_only=True)
class FileDiff:
    """What a diff does to one file. The paths are empty if it names none."""

    path: str = ""
    old_path: str = ""
    kind: ChangeKind = "modify"
    hunks: list[Hunk] = field(default_factory=list)
    why_unread: str = ""
    """Why the diff does not show the change as lines, if it does not."""


@dataclass(frozen=True, kw_only=True)
class Diff:
    """A diff of any number of files."""

    files: list[FileDiff]
    remarks: str
    """Any text around it that git did not write. A commit's message is left out."""


def read_diff(text: str) -> Diff | None:
    """Read a unified diff, or mere lines that are marked as in one. Returns None if the text has neither."""
    lines = _lines_of(text)
    if _FIRST_HEADER.search("\n".join(lines)):
        diff = _DiffReader(lines).read()
        return diff if diff.files else None
    markers = {line[:1] for line in lines}
    if "+" in markers and markers.issubset(_MARKERS):
        hunk = Hunk(lines=[part for line in lines for part in _hunk_lines(line or " ")])
        return Diff(files=[FileDiff(hunks=[hunk])], remarks="")
    added = [line for line in lines if line.startswith("+")]
    is_mostly_added = lines[0].startswith("+") and len(added) > len(lines) - len(added)
    if is_mostly_added:  # the others have lost their markers
        return _DiffReader(lines).read()
    return None


def starts_as_diff(text: str) -> bool:
    """Say whether a text opens with a diff's header, or with the commit that `git show` puts before one."""
    start = text.lstrip()
    return any(pattern.match(start) for pattern in (_FIRST_HEADER, _OPENING_COMMIT, _TOOL_LINE))


def _lines_of(text: str) -> list[str]:
    """Cut a diff into lines. A lone carriage return ends one too, except in a hunk, where it is the file's own."""
    lines = []
    for line in text.strip("\r\n").split("\n"):
        is_marked = line.startswith(("+", "-", " ")) and not line.startswith(("+++ ", "--- "))
        lines += [line] if is_marked else line.split("\r")
    return lines


def _hunk_lines(line: str) -> list[str]:
    """Cut a marked line where the file has a lone carriage return, and give each part the marker."""
    return [line[0] + part for part in line[1:].split("\r")]


class _DiffReader:
    """One pass over the lines of a diff."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._position = 0
        self._files: list[FileDiff] = []
        self._remarks: list[str] = []
        self._is_in_message = False
        self._is_in_git_header = False
        self._file_starts = [position for position in range(len(lines)) if self._starts_file(position)]
        self._landmarks = [position for position in range(len(lines)) if self._is_landmark(position)]

    def read(self) -> Diff:
        while self._position < len(self._lines):
            line = self._lines[self._position]
            self._position += 1
            self._take(line)
        for file in self._files:
            if file.kind == "delete" and any(line[0] == "+" for hunk in file.hunks for line in hunk.lines):
                file.kind = "modify"
        return Diff(files=self._files, remarks="\n".join(self._remarks).strip())

    def _take(self, line: str) -> None:
        """Act on a line that is in no hunk."""
        patch_tool_header = _PATCH_TOOL_HEADER.fullmatch(line)
        if line.startswith("diff --git "):
            self._start_file(_file_in_git_header(line))
            self._is_in_git_header = True
        elif line.startswith(("diff --cc ", "diff --combined ")):
            path = _unquoted(line.split(" ", 2)[2])
            self._start_file(FileDiff(path=path, old_path=path, why_unread="it is the combined diff of a merge"))
            self._is_in_git_header = True
        elif patch_tool_header:
            path = patch_tool_header["path"].strip()
            self._start_file(FileDiff(path=path, old_path=path, kind=_PATCH_TOOL_KINDS[patch_tool_header["verb"]]))
            self._read_hunk("@@")
        elif self._has_paths_at(self._position - 1):
            self._read_paths(line)
        elif line.startswith("@@") and not self._is_in_message:
            self._read_hunk(line)
        elif line.startswith(_PATCH_TOOL_MOVE) and self._files:
            self._files[-1].path = line.removeprefix(_PATCH_TOOL_MOVE).strip()
        elif self._starts_message(self._position - 1):
            self._is_in_message = True
            self._is_in_git_header = False
        elif _MAIL_START.match(line):
            self._is_in_message = False
        elif line.startswith("Binary files ") and not self._is_in_git_header:
            path = line.removesuffix(" differ").rpartition(" and ")[2]
            self._start_file(FileDiff(path=path, old_path=path, why_unread="it is binary"))
        elif self._is_in_git_header and line.startswith(("--- a/", "+++ b/")):
            pass  # without its partner, it only repeats a path
        elif self._starts_bare_hunk(line):
            self._position -= 1
            self._read_hunk("@@")
        elif self._is_in_git_header:
            _apply_git_header(self._files[-1], line)
        elif not self._is_in_message and not _TOOL_LINE.match(line):
            self._remarks.append(line)

    def _start_file(self, file: FileDiff) -> None:
        self._files.append(file)
        self._is_in_message = False
        self._is_in_git_header = False

    def _line_at(self, position: int) -> str:
        return self._lines[position] if position < len(self._lines) else ""

    def _has_paths_at(self, position: int) -> bool:
        return self._line_at(position).startswith("--- ") and self._line_at(position + 1).startswith("+++ ")

    def _starts_file(self, position: int) -> bool:
        return self._lines[position].startswith(_FILE_STARTS) or self._has_paths_at(position)

    def _is_landmark(self, position: int) -> bool:
        """Say whether a line starts a file, a mail or a hunk, or is added."""
        line = self._lines[position]
        return self._starts_file(position) or line.startswith(("+", "@@")) or _MAIL_START.match(line) is not None

    def _starts_message(self, position: int) -> bool:
        """Say whether a line starts a commit's message or a mail's signature, and does not merely look so.

        A mail's message may have anything, but a file comes after it. No other has a line that starts as an added one
        or a hunk does.
        """
        line = self._lines[position]
        if _MAIL_START.match(line) and self._file_starts and self._file_starts[-1] > position:
            return True
        if not _COMMIT_START.match(line) and line != _MAIL_SIGNATURE:
            return False
        index = bisect.bisect_right(self._landmarks, position)
        return index == len(self._landmarks) or not self._lines[self._landmarks[index]].startswith(("+", "@@"))

    def _starts_bare_hunk(self, line: str) -> bool:
        """Say whether a line that is in no hunk starts one which has lost its header. No added line may be dropped."""
        if self._is_in_message:
            return False
        if self._is_in_git_header and line != _MAIL_SIGNATURE:
            return line.startswith(("+", "-", " "))
        return line.startswith("+")

    def _read_paths(self, line: str) -> None:
        """Read the `---` line and the `+++` line after it, and any marked lines that follow without a hunk's header."""
        old_path = _path_in_header(line)
        path = _path_in_header(self._lines[self._position])
        self._position += 1
        if not self._is_in_git_header:
            self._start_file(FileDiff())
        file = self._files[-1]
        if old_path == _NO_FILE:
            file.kind = "add"
        elif path == _NO_FILE:
            file.kind = "delete"
        if not file.path or file.kind == "modify":
            file.old_path, file.path = _without_prefixes(old_path, path)
        is_backup_or_label = file.old_path.startswith(file.path) or "." not in file.old_path
        if is_backup_or_label and not self._is_in_git_header:  # as "a.py.orig" and "before" are, which show no rename
            file.old_path = file.path
        self._read_hunk("@@")

    def _read_hunk(self, header_line: str) -> None:
        """Read the lines after a hunk's header, up to the next header or the text after the diff."""
        header = _HUNK_HEADER.match(header_line)
        assert header is not None
        old_left = _stated_count(header, "old")
        new_left = _stated_count(header, "new")
        hunk = Hunk(old_start=_stated_start(header, "old"), new_start=_stated_start(header, "new"))
        last_marked = self._position
        marked_count = 0
        while self._position < len(self._lines) and not self._ends_hunk(old_left, new_left):
            line = self._lines[self._position]
            self._position += 1
            if line.startswith("\\"):  # "\ No newline at end of file"
                last_marked = self._position
                continue
            is_marked = line.startswith(("+", "-", " "))
            if line.strip() and not is_marked:
                hunk.unmarked.append(len(hunk.lines))
            hunk.lines += _hunk_lines(line if is_marked else " " + line)
            if is_marked or (not line and old_left > 0 and new_left > 0):
                last_marked = self._position
                marked_count = len(hunk.lines)
            if not line.startswith("+"):
                old_left -= 1
            if not line.startswith("-"):
                new_left -= 1

        # A line without a marker has lost it, unless no marked line follows it.
        del hunk.lines[marked_count:]
        hunk.unmarked = [index for index in hunk.unmarked if index < marked_count]
        self._position = last_marked
        self._is_in_git_header = False
        if not self._files:
            self._start_file(FileDiff())
        if hunk.lines:
            self._files[-1].hunks.append(hunk)

    def _ends_hunk(self, old_left: int, new_left: int) -> bool:
        """Say whether the next line is past the end of a hunk whose header leaves so many lines on each side."""
        line = self._lines[self._position]
        if line.startswith(("@@", "diff -", "*** ", "Binary files ")) or _TOOL_LINE.match(line):
            return True
        is_used_up = old_left <= 0 and new_left <= 0
        if self._has_paths_at(self._position):
            # These may also be a removed line that starts with "--", and an added one that starts with "++".
            are_last_lines = old_left == 1 and new_left == 1
            return is_used_up or (self._line_at(self._position + 2).startswith("@@") and not are_last_lines)
        if line == _MAIL_SIGNATURE:
            return is_used_up and self._line_at(self._position + 1)[:1] not in _MARKERS
        is_counted = old_left > 0 and new_left > 0 and not _OPENING_COMMIT.match(line)
        return not is_counted and self._starts_message(self._position)


def _stated_count(header: re.Match[str], side: str) -> int:
    """Return how many lines a hunk's header gives one side: 1 if it has only a start, and 0 if it has no numbers."""
    if header[f"{side}_start"] is None:
        return 0
    return int(header[f"{side}_count"] or 1)


def _stated_start(header: re.Match[str], side: str) -> int:
    """Return the number of a side's first line. The header of an empty side has that of the line before it."""
    start = int(header[f"{side}_start"] or 1)
    if header[f"{side}_count"] == "0":
        start += 1
    return max(start, 1)


def _file_in_git_header(line: str) -> FileDiff:
    """Read the paths in a `diff --git` line. Spaces make them doubtful, but then later lines name any that differ."""
    both = line.removeprefix("diff --git ")
    middle = len(both) // 2
    old_path = both[:middle]
    path = both[middle + 1 :]
    two_paths = _TWO_PATHS.fullmatch(both)
    if old_path[3:] != path[3:] and two_paths:
        old_path, path = two_paths.groups()
    old_path, path = _without_prefixes(_unquoted(old_path), _unquoted(path))
    return FileDiff(path=path, old_path=old_path)


def _apply_git_header(file: FileDiff, line: str) -> None:
    """Note what one of the lines under `diff --git` says of a file."""
    if line.startswith("new file"):
        file.kind = "add"
    elif line.startswith("deleted file"):
        file.kind = "delete"
    elif line.startswith(("rename from ", "copy from ")):
        file.old_path = _unquoted(line.split(" ", 2)[2])
    elif line.startswith(("rename to ", "copy to ")):
        file.path = _unquoted(line.split(" ", 2)[2])
    elif line.startswith(("Binary files ", "GIT binary patch")):
        file.why_unread = "it is binary"
    if line.startswith(("new file", "deleted file", "index ")) and line.endswith((" 120000", " 160000")):
        file.why_unread = "it is a link or a submodule"


def _path_in_header(line: str) -> str:
    """Return the path in a `---` or `+++` line, without the time that may follow it after a tab."""
    return _unquoted(line[4:].partition("\t")[0].strip())


def _unquoted(path: str) -> str:
    """Undo git's quoting of a path, which is that of C with the bytes of UTF-8 in octal."""
    if not re.fullmatch(r'"(?:[^"\\]|\\[abfnrtv"\\]|\\[0-3][0-7]{2})*"', path):
        return path
    escaped = path[1:-1].encode(errors="replace")
    return codecs.decode(escaped, "unicode_escape").encode("latin-1").decode(errors="replace")


def _without_prefixes(old_path: str, path: str) -> tuple[str, str]:
    """Take git's `a/` and `b/` off a file's two paths. A side without a file gets the other's path."""
    if _NO_FILE in (old_path, path):
        only_path = path if old_path == _NO_FILE else old_path
        if only_path.startswith(("a/", "b/")):
            only_path = only_path[2:]
        return only_path, only_path
    if _PREFIX.match(old_path) and _PREFIX.match(path) and old_path[0] != path[0]:
        return old_path[2:], path[2:]
    return old_path, path
