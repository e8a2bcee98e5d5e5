"""Choosing which of a session's events to note. Most teach nothing, and are not worth the cost of cleaning."""

from collections.abc import Iterable

from lorewell.sessions import outputs, shell
from lorewell.sessions.events import Event
from lorewell.sessions.fixes import FixFinder
from lorewell.sessions.workplaces import Workplace


def noted(events: Iterable[Event], place: Workplace, finder: FixFinder) -> list[Event]:
    """List what is to be kept of some new events, cleaned. `finder` follows them, as it has the others."""
    kept = []
    for event in events:
        note = _note(event, place, is_debugging=finder.is_debugging)
        if note:
            kept.append(note)
            finder.follow(note)
    return kept


def _note(event: Event, place: Workplace, *, is_debugging: bool) -> Event | None:
    """Return what is to be kept of one event. Diffs and successful commands matter only while a failure is open."""
    if event.kind == "read":
        return None
    if event.kind == "edit" and not is_debugging:
        path = place.relative(event.path)
        return Event(kind="edit", at=event.at, path=path) if path else None
    if event.kind == "command":
        script = shell.parse(event.text)
        if not script.check:
            return None
        if not (is_debugging or script.commits or outputs.judged_exit(event) == "failed"):
            return None

    from lorewell.sessions import cleaning

    return cleaning.cleaned(event, place)
