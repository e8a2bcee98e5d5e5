"""Writing a fix as the solution to its error, and finding the code that it changed, to cite."""

import re
import shlex
from collections.abc import Iterator
from itertools import groupby

from lorewell.core.errors import InputError, NotFoundError
from lorewell.core.types import Item
from lorewell.evidence.regions import CitableText
from lorewell.evidence.targets import TargetFinder
from lorewell.sessions import shell
from lorewell.sessions.events import Event
from lorewell.sessions.fixes import Fix, is_run_differently
from lorewell.store import Store
from lorewell.text import shortening
from lorewell.text.markdown_writing import fenced

_MOST_STEPS_IN_FULL = 8
_LONGEST_COMMAND = 400
_MOST_CITATIONS = 8
_LONGEST_CITED_DEFINITION = 80  # lines


def solution_text(fix: Fix) -> str:
    """Say what was done, in order: each edit with its diff, each command, and the command that then passed.

    Of many steps only the last are given in full, since earlier ones are more often attempts that did not work.
    """
    paragraphs = []
    earlier = fix.steps[:-_MOST_STEPS_IN_FULL]
    if earlier:
        paths = edited_paths(earlier)
        edited = f", with edits to {', '.join(paths)}" if paths else ""
        paragraphs.append(f"Earlier steps are left out: {len(earlier)}{edited}.")
    for path, steps in groupby(fix.steps[-_MOST_STEPS_IN_FULL:], key=lambda step: step.path):
        if path:
            diff = "\n@@\n".join(step.text for step in steps if step.text)
            paragraphs.append(f"Edited {path}:\n{fenced(diff, 'diff')}" if diff else f"Edited {path}.")
        else:
            commands = dict.fromkeys(_short_command(step) for step in steps)
            paragraphs.append("Ran:\n" + fenced("\n".join(commands), "sh"))
    paragraphs.append("Then this passed:\n" + fenced(_passing_command(fix), "sh"))
    return "\n\n".join(paragraphs)


def summary_of(fix: Fix) -> str:
    """Say in one sentence what was done, without the diffs."""
    deeds = []
    paths = edited_paths(fix.steps)
    if paths:
        deeds.append(f"editing {', '.join(paths)}")
    commands = [step for step in fix.steps if step.kind == "command"]
    if commands or not paths:
        checks = dict.fromkeys(" ".join(shell.parse(step.text).check) for step in commands)
        deeds.append(f"running {'; '.join(checks) or fix.success.text}")
    return shortening.opening(f"Fixed by {' and '.join(deeds)}")


def edited_paths(steps: tuple[Event, ...]) -> list[str]:
    """List the files that some steps edited, each once."""
    return list(dict.fromkeys(step.path for step in steps if step.path))


def evidence_of(store: Store, fix: Fix, error_item: Item) -> list[str]:
    """List the definitions or lines that a fix changed. Code that is not indexed as the fix left it is not cited."""
    targets = TargetFinder(store, error_item)
    evidence: list[str] = []
    for step in reversed(fix.steps):
        if step.kind == "edit":
            evidence += _places_changed(targets, step)
    return list(dict.fromkeys(evidence))[:_MOST_CITATIONS]


def _places_changed(targets: TargetFinder, edit: Event) -> Iterator[str]:
    """Yield the evidence for each hunk of an edit whose new text stands once in its file."""
    try:
        source = targets.resolve(edit.path, explicit=True).source
    except (InputError, NotFoundError):
        return
    if source.item.path != edit.path:  # only the end of another file's path
        return
    content = source.item.content
    for hunk in re.split(r"(?m)^@@.*", edit.text):
        lines = [line for line in hunk.split("\n") if line.startswith((" ", "+"))]
        new_text = "\n".join(line[1:] for line in lines)
        if not new_text.strip() or content.count(new_text) != 1:
            continue
        start = content.count("\n", 0, content.index(new_text))
        added = [start + number for number, line in enumerate(lines) if line.startswith("+") and line[1:].strip()]
        changed = added or [start + number for number, line in enumerate(lines) if line.strip()]
        yield edit.path + _place_in(source, changed[0], changed[-1] + 1)


def _place_in(source: CitableText, start: int, end: int) -> str:
    """Name some lines, counted from 0, by the smallest definition around them. If that is long, by number."""
    around = [region for region in source.regions.values() if region.start <= start and end <= region.end]
    smallest = min(around, key=lambda region: region.end - region.start, default=None)
    if source.language and smallest and smallest.end - smallest.start <= _LONGEST_CITED_DEFINITION:
        return f"::{smallest.name}"
    return f":{start + 1}-{end}"


def _passing_command(fix: Fix) -> str:
    """Write the command that passed. Unless it was started in a new way, that is only its check.

    One fix then has one text, and so one item, however the agent has spelt the command.
    """
    if is_run_differently(fix.failure.text, fix.success.text) or "<<" in fix.success.text:
        return _short_command(fix.success)
    return shortening.shorten(shlex.join(shell.parse(fix.success.text).check), _LONGEST_COMMAND)


def _short_command(command: Event) -> str:
    return shortening.shorten(command.text, _LONGEST_COMMAND)
