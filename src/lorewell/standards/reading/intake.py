"""Turning work that is handed in, which is code, prose or a diff, into a record for each file that it changes."""

import re
from dataclasses import replace
from pathlib import Path

from lorewell.core.settings import MB, Settings
from lorewell.registry import Context, naming
from lorewell.sources import decoding, exclusions
from lorewell.sources.repositories import RepositoryTops
from lorewell.standards.reading.changes import FileChange, change_of_diff, change_of_text
from lorewell.standards.reading.diffs import ChangeKind, Diff, FileDiff, read_diff, starts_as_diff
from lorewell.standards.reading.pieces import is_prose
from lorewell.standards.rules.parsing import fenced_blocks
from lorewell.text.languages import code_type

_FENCE_LINE = re.compile(r"(?m)^(```|~~~)")
_BEFORE_DIFF = re.compile(r"(?ms)\A(.*?)^(?:diff |--- |@@|\*\*\* )")


def normalised(work: str, settings: Settings) -> str:
    """Return work without a byte order mark or Windows line ends. Refuses it if it is too large."""
    settings.enforce("max_text_mb", len(work) / MB, "The code")
    return work.removeprefix("\ufeff").replace("\r\n", "\n")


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

    Unless `whole_file` says, a text is a whole file if it adds one at a path, or is the text that the file has now.
    `with_remarks` keeps the prose around a diff, as one more change.
    """
    work = normalised(work, context.settings)
    path = path.replace("\\", "/")
    diff = None if whole_file else _diff_in(work)
    if diff is None:
        if previous:
            previous = normalised(previous, context.settings)
        if whole_file is None:
            is_new_file = bool(path) and kind == "add" and not _FENCE_LINE.match(work.lstrip())
            whole_file = is_new_file or any(text.strip() == work.strip() for text in _texts_of(context, path, project))
        return [change_of_text(work, path=path, kind=kind, previous=previous, is_whole=whole_file)]

    changes = []
    for file in diff.files:
        if not file.path or len(diff.files) == 1:
            file = _at_path(file, path)
        changes.append(_change_of(context, file, kind, project))
    if diff.remarks and (with_remarks or not is_prose(diff.remarks)) and re.search(r"\w", diff.remarks):
        changes.append(change_of_text(diff.remarks, path="", kind="modify", previous=None, is_whole=False))
    return changes


def _diff_in(work: str) -> Diff | None:
    """Read the diff that some work is, or those in its fenced blocks. Code that only quotes a diff has none."""
    if starts_as_diff(work):
        return read_diff(work)
    if _FENCE_LINE.search(work):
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
    texts = [_text_in_working_tree(context, path)]
    if context.db.exists():
        for id in naming.files_named(context.store, path, project or context.caller.project)[:1]:
            item = context.store.items.get(id)
            texts.append(item.content if item else "")
    return [text.removeprefix("\ufeff").replace("\r\n", "\n") for text in texts if text]


def _text_in_working_tree(context: Context, path: str) -> str:
    """Read a file in the repository that the caller works in, or return "". Nothing is read for a remote caller."""
    folder = context.view.folder
    is_local = folder is not None and context.caller.direct and context.caller.projects is None
    top = RepositoryTops().of(folder) if folder and is_local else None
    if top is None or exclusions.is_secret_file(Path(path)):
        return ""
    try:
        file = (top / path).resolve()
        if not file.is_relative_to(top.resolve()) or not file.is_file():
            return ""
        if file.stat().st_size > context.settings.max_text_mb * MB:
            return ""
        return decoding.decode(file.read_bytes())
    except (OSError, RuntimeError, ValueError):
        return ""
