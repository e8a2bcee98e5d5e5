"""Turning work that is handed in, which is code, prose or a diff, into a record for each file that it changes."""

import re
from dataclasses import replace

from lorewell.core.settings import MB, Settings
from lorewell.registry import Context, naming
from lorewell.standards.reading import parts, working_tree
from lorewell.standards.reading.brackets import is_quoted
from lorewell.standards.reading.changes import FileChange, change_of_diff, change_of_text
from lorewell.standards.reading.diffs import ChangeKind, Diff, FileDiff, read_diff, starts_as_diff
from lorewell.standards.reading.pieces import FENCE_LINE, has_added_code, is_prose
from lorewell.standards.reading.placing import FittedFile
from lorewell.standards.rules.parsing import fenced_blocks
from lorewell.text.languages import GRAMMARS, code_type, language_of

_BEFORE_DIFF = re.compile(r"(?ms)\A(.*?)^(?:diff |--- |@@|\*\*\* )")
_DIFF_OR_FENCE_LINE = re.compile(r"(?m)^(?:diff |--- |@@|\*\*\* |```|~~~).*")
_INSIDE_A_BLOCK = re.compile(r"\n*(?:[ \t]+\S|\})")
_WINDOWS_LINE_END = re.compile(r"\r?\r\n")


def normalised(work: str, settings: Settings) -> str:
    """Return work without a byte order mark, and with only line feeds for line ends. Refuses it if it is too large."""
    settings.enforce("max_text_mb", len(work) / MB, "The code")
    return _with_line_feeds(work)


def changes_in(
    context: Context,
    work: str,
    *,
    path: str,
    kind: ChangeKind = "modify",
    previous: str | None = None,
    whole_file: bool | None = None,
    project: str | None = None,
    with_remarks: bool = False,
) -> list[FileChange]:
    """List the changes in some work: one for each file of a diff, or else one for all of it.

    Unless `whole_file` says, a text is a whole file if it adds a new one at a path, or is what the file has now.
    `with_remarks` keeps the prose around a diff, as one more change.
    """
    text = normalised(work, context.settings)
    path = working_tree.from_top(context, path.replace("\\", "/"))
    if whole_file is None and any(known.strip() == text.strip() for known in _texts_of(context, path, project)):
        whole_file = True
    diff = None if whole_file else _diff_in(_as_diff_text(work))
    # A plan for a file may bring a diff of any other.
    if diff is None or (not with_remarks and _is_quoted_in_file(diff, text, path, kind)):
        if previous:
            previous = normalised(previous, context.settings)
        if whole_file is None:
            whole_file = bool(path) and kind == "add" and _is_new_file(context, text, path, project)
        return [change_of_text(text, path=path, kind=kind, previous=previous, is_whole=whole_file)]

    changes = []
    for file in diff.files:
        if not file.path or len(diff.files) == 1:
            file = _at_path(file, path)
        changes.append(_change_of(context, file, kind, project))
    remarks = _with_line_feeds(diff.remarks)
    if re.search(r"\w", remarks) and (with_remarks or _may_hold_code(remarks)):
        changes.append(change_of_text(remarks, path="", kind="modify", previous=None, is_whole=False))
    return changes


def _is_new_file(context: Context, text: str, path: str, project: str | None) -> bool:
    """Say whether a text that is added at a path is all of the file, and not a method or a function added to it."""
    content_type = code_type(path)
    if content_type is None:
        return True
    language = language_of(content_type)
    if FENCE_LINE.match(text.lstrip()) or (language in GRAMMARS and _INSIDE_A_BLOCK.match(text)):
        return False
    return all(parts.is_surely_whole(text, known, language) for known in _texts_of(context, path, project))


def with_known_text(context: Context, renamed: FileChange, project: str | None) -> FileChange:
    """Give a file that is only renamed the text that it has under either path, if that is known."""
    texts = _texts_of(context, renamed.path, project) or _texts_of(context, renamed.old_path, project)
    if not texts:
        return renamed
    change = change_of_text(texts[0], path=renamed.path, kind="modify", previous=texts[0], is_whole=True)
    return replace(change, old_path=renamed.old_path)


def placed_part(context: Context, change: FileChange, project: str | None) -> FittedFile | None:
    """Put a fragment that comes with its previous text into its file, if that is known and the place is sure."""
    if change.is_whole or change.hunks or not change.old_stretches:
        return None
    for text in _texts_of(context, change.path, project):
        placed = parts.place_part(change.after, change.before, text, change.language)
        if placed:
            return placed
    return None


def _with_line_feeds(text: str) -> str:
    return _WINDOWS_LINE_END.sub("\n", text.removeprefix("\ufeff")).replace("\r", "\n")


def _as_diff_text(work: str) -> str:
    """Tidy the line ends of what may be a diff. A lone carriage return stays, since what follows it has no marker."""
    if "\n" not in work.strip():
        return _with_line_feeds(work)
    return _WINDOWS_LINE_END.sub("\n", work.removeprefix("\ufeff"))


def _may_hold_code(remarks: str) -> bool:
    return not is_prose(remarks) or has_added_code(remarks) or FENCE_LINE.search(remarks) is not None


def _is_quoted_in_file(diff: Diff, text: str, path: str, kind: ChangeKind) -> bool:
    """Say whether a text that has a diff in it is that of the file at a path, and not a change to that file."""
    if not path or starts_as_diff(text):
        return False
    paths = [file.path for file in diff.files]
    names_file = any(f"/{path}".endswith(f"/{named}") for named in paths if named)
    if code_type(path) is None:
        is_only_marked_lines = text.lstrip().startswith("+") and not FENCE_LINE.search(text)
        return not names_file and not is_only_marked_lines and (kind == "add" or any(paths))
    return kind == "add" and all(paths) and not names_file and not FENCE_LINE.match(text.lstrip())


def _diff_in(work: str) -> Diff | None:
    """Read the diff that some work is, or those in its fenced blocks. Code that only quotes a diff has none."""
    if starts_as_diff(work):
        return read_diff(work)
    first_line = _DIFF_OR_FENCE_LINE.search(work)
    if first_line and is_quoted(work, first_line.start(), first_line.end()):
        return None
    if FENCE_LINE.search(work):
        return _fenced_diffs(work)
    before = _BEFORE_DIFF.match(work)
    is_introduced = before is not None and (is_prose(before[1]) or before[1].rstrip().endswith(":"))
    if before and not is_introduced:
        return None
    return read_diff(work)


def _fenced_diffs(work: str) -> Diff | None:
    """Gather the diffs in the fenced blocks of Markdown. The rest is the remarks, with each line in its place."""
    files = []
    rest = []
    for block in fenced_blocks(work):
        rest.append(block.prose_before)
        is_diff = block.words[:1] in (["diff"], ["patch"]) or starts_as_diff(block.code)
        diff = read_diff(block.code) if is_diff or not block.words else None
        if diff:
            files += diff.files
            rest.append(diff.remarks + "\n" * (block.code.count("\n") + 1 - diff.remarks.count("\n")))
        elif block.code:
            rest.append(f"```{' '.join(block.words)}\n{block.code}```")
    if not files:
        return None
    return Diff(files=files, remarks="".join(rest).rstrip())


def _at_path(file: FileDiff, path: str) -> FileDiff:
    """Give a file's diff the path that the caller names, unless the diff plainly names another file."""
    is_another_file = code_type(file.path) is not None and not f"/{path}".endswith(f"/{file.path}")
    if not path or is_another_file:
        return file
    old_path = path if file.old_path == file.path else file.old_path
    return replace(file, path=path, old_path=old_path)


def _change_of(context: Context, file: FileDiff, kind: ChangeKind, project: str | None) -> FileChange:
    """Make the change of one file in a diff. With the `kind` delete, what goes is the lines that the diff removes."""
    if kind == "delete" and file.kind != "delete":
        removed = [line[1:] for hunk in file.hunks for line in hunk.lines if line[0] == "-"]
        if removed and not any(line[0] == "+" for hunk in file.hunks for line in hunk.lines):
            return change_of_text("\n".join(removed), path=file.path, kind=kind, previous=None, is_whole=False)
    known_texts = []
    if file.kind == "modify" and file.hunks:
        for path in dict.fromkeys([file.path, file.old_path]):
            known_texts += _texts_of(context, path, project)
    return change_of_diff(file, known_texts)


def _texts_of(context: Context, path: str, project: str | None) -> list[str]:
    """List the texts that a file of code is known to have: in the caller's working tree, and in the index."""
    if not code_type(path):
        return []
    texts = [working_tree.saved_text(context, path)]
    if context.db.exists():
        for id in naming.files_named(context.store, path, project or context.caller.project)[:1]:
            item = context.store.items.get(id)
            texts.append(item.content if item else "")
    return [_with_line_feeds(text) for text in texts if text]
