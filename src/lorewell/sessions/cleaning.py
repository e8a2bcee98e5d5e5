"""Reducing an event to what may be kept: no credentials, no private text, no paths of this machine, and little bulk."""

import re
import shlex
from contextlib import suppress
from pathlib import Path, PurePosixPath

from lorewell.core.clients import RECALL_END, RECALL_START
from lorewell.sessions import outputs, shell
from lorewell.sessions.events import Event
from lorewell.sessions.workplaces import Workplace
from lorewell.sources import exclusions
from lorewell.text import credentials

_LONGEST_READ = 40_000  # characters
_LARGEST_FILE = 2_000_000  # bytes
_SURROUNDING_LINES = 30
_LONGEST_SAID = 1_200
_LONGEST_COMMAND = 2_000
_MOST_DIFF_LINES = 16
_LONGEST_DIFF_LINE = 200
_LEAST_WORDS_OF_ERROR = 3

_PRIVATE = r"(?i)(</?private>)"
_NOT_SAID = (
    rf"(?s){re.escape(RECALL_START)}.*?(?:{re.escape(RECALL_END)}|\Z)"
    r"|<(system-reminder|task-notification|local-command-\w+|ide_\w+|hook_context|session_context)>.*?(?:</\1>|\Z)"
)
"""What a hook or a client has put into a message."""
_BARE_EXIT = r"(?i)(?:command (?:failed|exited) with )?exit (?:code|status):? \d+\.?"


def cleaned(event: Event, place: Workplace) -> Event | None:
    """Return a message, an edit or a command as it may be kept. Returns None if nothing of it may."""
    if event.kind == "edit":
        return _cleaned_edit(event, place)
    if event.kind == "command":
        return _cleaned_command(event, place)
    return _cleaned_message(event, place)


def as_query(text: str) -> str:
    """Return a prompt or an output as it may be searched for. The embedder may be another party's server."""
    return credentials.mask(outputs.readable(_own_words(text)))


def _own_words(message: str) -> str:
    """Return a message without its private parts, and without what a hook or the client put into it."""
    return re.sub(_NOT_SAID, "", _without_private(message)).strip()


def errors_of(command: Event, place: Workplace) -> list[str]:
    """List the errors of a failed command, cleaned. Where it printed too little to know it by, the command is named."""
    line, output = _safe(place, command.text, outputs.readable(_without_private(command.output)))
    return _errors(line, output)


def _cleaned_message(event: Event, place: Workplace) -> Event | None:
    (text,) = _safe(place, _own_words(event.text))
    if not text:
        return None
    return Event(kind=event.kind, at=event.at, text=_cut(text, _LONGEST_SAID))


def _cleaned_edit(event: Event, place: Workplace) -> Event | None:
    """Turn an edit into a short diff. That of a file of secrets is left out, and so is any edit outside the top."""
    path = place.relative(event.path)
    if path is None:
        return None
    diff = ""
    texts = None if exclusions.is_secret_file(PurePosixPath(path)) else _with_surroundings(event, place.top / path)
    if texts:
        before, after = _safe(place, *texts)
        diff = _diff(before, after)
    return Event(kind="edit", at=event.at, path=path, text=diff)


def _with_surroundings(edit: Event, file: Path) -> tuple[str, str] | None:
    """Return an edit's two texts with the file's lines around them, which may show them to be secret or private.

    If the file does not show where the edit was, the texts come bare. Returns None if that is too much of a risk.
    """
    content = ""
    with suppress(OSError):
        if file.is_file() and file.stat().st_size <= _LARGEST_FILE:
            content = file.read_text("utf-8", errors="replace")
    if not edit.after.strip() or content.count(edit.after) != 1:
        is_lone_value = len(edit.before.split()) <= 1 and len(edit.after.split()) <= 1
        if "<private>" in content.lower() or (is_lone_value and not re.search(r"\w\(", edit.before + edit.after)):
            return None
        return edit.before, edit.after

    above, _, below = content.partition(edit.after)
    if not _without_private(f"{above}\0").endswith("\0"):  # it is inside private text
        return None
    above = "\n".join(_without_private(above).split("\n")[-_SURROUNDING_LINES:])
    below = "\n".join(below.split("\n")[:_SURROUNDING_LINES])
    return above + edit.before + below, above + edit.after + below


def _cleaned_command(event: Event, place: Workplace) -> Event:
    """Keep of a command its line, how it ended, and its first error or its commits."""
    exit = outputs.judged_exit(event)
    is_output_needed = exit == "failed" or shell.parse(event.text).commits
    output = outputs.readable(_without_private(event.output)) if is_output_needed else ""
    line, output = _safe(place, event.text, output)
    failed_tests = ""
    if exit == "failed":
        failed_tests = " ".join(outputs.failed_tests_in(output))
        output = _errors(line, output)[0]
    else:
        output = "\n".join(outputs.commits_in(output))
    line = _cut(_without_secret_files(line).strip().removeprefix("cd . && "), _LONGEST_COMMAND)
    return Event(kind="command", at=event.at, text=line, output=output, failed_tests=failed_tests, exit=exit)


def _without_secret_files(line: str) -> str:
    """Replace a command that writes to a file of secrets by a note that it did, and any check that came after."""
    script = shell.parse(line)
    names = [name for name in script.written_files if exclusions.is_secret_file(PurePosixPath(name))]
    if not names:
        return line
    note = f"(a command that wrote to {names[0]})"
    if script.does_more and names[0] not in script.check:
        return f"{note} && {shlex.join(script.check)}"
    return note


def _errors(line: str, output: str) -> list[str]:
    errors = outputs.errors_in(output)
    if errors and _says_enough(errors[0]):
        return errors
    return [" ".join([*shell.parse(line).check, "failed.", *errors[:1]])]


def _says_enough(error: str) -> bool:
    """Say whether an error could be known again by its own words."""
    if re.search(r"\w(?:Error|Exception): |^\w+ failed", error):
        return True
    return len(re.findall(r"[^\W\d]+", error)) >= _LEAST_WORDS_OF_ERROR and not re.fullmatch(_BARE_EXIT, error)


def _diff(before: str, after: str) -> str:
    """Write the first lines of the difference between two texts, with one line of context."""
    import difflib

    diff = difflib.unified_diff(before.splitlines(), after.splitlines(), n=1, lineterm="")
    after_header = list(diff)[3:]  # the two file names, and the first hunk's place
    if after_header and not after_header[-1].strip():
        after_header.pop()
    lines = []
    for line in after_header[:_MOST_DIFF_LINES]:
        lines.append("@@" if line.startswith("@@") else line[:_LONGEST_DIFF_LINE])
    if len(after_header) > _MOST_DIFF_LINES:
        lines.append(f"@@ and {len(after_header) - _MOST_DIFF_LINES} more lines")
    return "\n".join(lines)


def _safe(place: Workplace, *texts: str) -> list[str]:
    """Return the starts of some texts that belong together, without private parts and credentials."""
    starts = [_without_private(text)[:_LONGEST_READ] for text in texts]
    return credentials.mask_together([_from_top(start, place) for start in starts])


def _from_top(text: str, place: Workplace) -> str:
    """Return a text fit to be stored, with its paths as from the top, so that it reads the same in any checkout."""
    text = text.replace("\0", "").encode(errors="replace").decode()
    if not place.top.name or str(place.top) not in text:  # the top of a disk starts every path
        return text
    top = re.escape(str(place.top))
    text = re.sub(rf"(?<![\w/]){top}[/\\]", "", text)
    return re.sub(rf"(?<![\w/]){top}(?![\w.-])", ".", text)


def _without_private(text: str) -> str:
    """Leave out whatever is inside `<private>` tags, which may be nested. One that is never closed hides the rest."""
    kept = []
    depth = 0
    for piece in re.split(_PRIVATE, text):
        if piece.lower() == "<private>":
            depth += 1
        elif piece.lower() == "</private>":
            depth = max(depth - 1, 0)
        elif depth == 0:
            kept.append(piece)
    return "".join(kept)


def _cut(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    return text[: width - 1].rstrip() + "…"
