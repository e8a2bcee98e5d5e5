"""Finding in a session's events the commands that failed and later passed, and what was done in between."""

from collections.abc import Iterable
from typing import NamedTuple

from lorewell.sessions import shell
from lorewell.sessions.events import Event

_MOST_STEPS = 25
"""A failure that is still open after this many edits and commands is given up: any of them may have been its fix."""
_MOST_FAILURES_OF_ONE_CHECK = 3
_SLIPS = ("SyntaxError: invalid syntax", "SyntaxError: unterminated", "IndentationError:")


class Fix(NamedTuple):
    """A failure, and what was done until its command passed."""

    failure: Event
    steps: tuple[Event, ...]
    """The edits and the successful commands in between."""
    success: Event


class OpenFailure(NamedTuple):
    """A command that has failed and not passed yet, with the steps since."""

    failure: Event
    steps: list[Event]


class FixFinder:
    """Follows the cleaned events of a session, in order."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.open: list[OpenFailure] = []
        """Oldest first."""
        self.fixes: list[Fix] = []
        for event in events:
            self.follow(event)

    def follow(self, event: Event) -> None:
        """Take in the next event."""
        if event.kind == "edit":
            self._add_step(event)
        elif event.kind == "command" and event.exit == "failed":
            self._open(event)
        elif event.kind == "command" and event.exit == "passed":
            self._close(event)
            self._add_step(event)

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
            self.open.append(OpenFailure(failure=failure, steps=[]))

    def _close(self, success: Event) -> None:
        """End the failures that a passing command settles. One that passed with nothing done was a matter of luck."""
        still_open = []
        for each in self.open:
            if not shell.covers(shell.parse(success.text), shell.parse(each.failure.text)):
                still_open.append(each)
            elif each.steps or is_run_differently(each.failure.text, success.text):
                self.fixes.append(Fix(failure=each.failure, steps=tuple(each.steps), success=success))
        self.open = still_open

    def _add_step(self, step: Event) -> None:
        for each in self.open:
            if not _is_part_of_check(step, each.failure):
                each.steps.append(step)
        self.open = [each for each in self.open if len(each.steps) <= _MOST_STEPS]


def _is_part_of_check(step: Event, failure: Event) -> bool:
    """Say whether a step only runs some of the tests that a failed command ran."""
    if step.kind != "command":
        return False
    script = shell.parse(step.text)
    return not script.does_more and shell.covers(shell.parse(failure.text), script)


def is_run_differently(failed: str, passed: str) -> bool:
    """Say whether a check passed because of how it was started: by another program, elsewhere, or with a variable."""
    return shell.parse(failed).start != shell.parse(passed).start
