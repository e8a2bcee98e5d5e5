"""Finding in a session's events the commands that failed and later passed, and what was done in between."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lorewell.sessions import shell
from lorewell.sessions.events import Event

_MOST_STEPS = 25
"""A failure that is still open after this many edits and commands is given up: any of them may have been its fix."""
_MOST_FAILURES_OF_ONE_CHECK = 3
_DISCARDS_WORK = r"\bgit (?:restore|reset --hard|checkout (?:\S+ )?-- |checkout \S*\.\S*(?: |$))"
_SLIPS = ("SyntaxError: invalid syntax", "SyntaxError: unterminated", "IndentationError:")


class Fix(NamedTuple):
    """A failure, and what was done until its command passed."""

    failure: Event
    steps: tuple[Event, ...]
    """The edits and the successful commands in between."""
    success: Event
    is_own_slip: bool
    """Whether it only edited files that the session had itself edited just before the failure."""


class OpenFailure(NamedTuple):
    """A command that has failed and not passed yet, with the steps since."""

    failure: Event
    steps: list[Event]
    edited_before: frozenset[str]


class FixFinder:
    """Follows the cleaned events of a session, in order."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.open: list[OpenFailure] = []
        """Oldest first."""
        self.fixes: list[Fix] = []
        self._edited: set[str] = set()
        """The paths that have been edited in this turn."""
        self._set_aside: list[OpenFailure] = []
        for event in events:
            self.follow(event)

    @property
    def is_debugging(self) -> bool:
        """Whether any failure is waiting for its fix."""
        return bool(self.open or self._set_aside)

    def follow(self, event: Event) -> None:
        """Take in the next event."""
        if event.kind == "edit":
            self._edited.add(event.path)
            self._add_step(event)
        elif event.kind == "prompt":
            self._edited = set()
            self._set_aside = []
        elif event.kind == "command" and re.search(_DISCARDS_WORK, event.text):
            self.open = []  # whatever passes now has been given up, and not fixed
        elif event.kind == "command" and "git stash" in event.text:
            self._follow_stash(event.text)
        elif event.kind == "command" and event.exit == "failed":
            self._open(event)
        elif event.kind == "command" and event.exit == "passed":
            self._close(event)
            self._add_step(event)

    def _follow_stash(self, command: str) -> None:
        """Set the open failures aside while work is stashed. That shows whose fault they are, and fixes nothing."""
        if "git stash pop" not in command and "git stash apply" not in command:
            self._set_aside += self.open
            self.open = []
        elif self._set_aside:
            self.open = self._set_aside
            self._set_aside = []

    def _open(self, failure: Event) -> None:
        """Note a failure, unless its command has failed in the same way before, or in too many ways.

        A slip in the syntax is not noted. Its message is the same wherever it is made, and its fix never is.
        """
        if failure.output.rpartition("\n")[2].startswith(_SLIPS):
            return
        check = shell.parse(failure.text).check
        of_same_check = [each.failure for each in self.open if shell.parse(each.failure.text).check == check]
        is_known = any(each.failure.output == failure.output for each in self.open)
        if not is_known and len(of_same_check) < _MOST_FAILURES_OF_ONE_CHECK:
            self.open.append(OpenFailure(failure=failure, steps=[], edited_before=frozenset(self._edited)))

    def _close(self, success: Event) -> None:
        """End the failures that a passing command settles. One that passed with nothing done was a matter of luck."""
        still_open = []
        for each in self.open:
            if not shell.covers(shell.parse(success.text), shell.parse(each.failure.text)):
                still_open.append(each)
            elif each.steps or is_run_differently(each.failure.text, success.text):
                is_own_slip = bool(each.steps) and all(step.path in each.edited_before for step in each.steps)
                fix = Fix(failure=each.failure, steps=tuple(each.steps), success=success, is_own_slip=is_own_slip)
                self.fixes.append(fix)
        self.open = still_open

    def _add_step(self, step: Event) -> None:
        for each in self.open:
            if not _changes_nothing(step, each.failure):
                each.steps.append(step)
        self.open = [each for each in self.open if len(each.steps) <= _MOST_STEPS]


def _changes_nothing(step: Event, failure: Event) -> bool:
    """Say whether a step only commits, or only runs some of the tests that a failed command ran."""
    if step.kind != "command":
        return False
    script = shell.parse(step.text)
    if script.check[:2] in (("git", "add"), ("git", "commit")):
        return True
    return not script.does_more and shell.covers(shell.parse(failure.text), script)


def is_run_differently(failed: str, passed: str) -> bool:
    """Say whether a check passed because of how it was started: by another program, elsewhere, or with a variable."""
    return shell.parse(failed).start != shell.parse(passed).start
