"""Which workplace a session's events belong to, when its working directory moves about."""

import os
from pathlib import Path

from lorewell.hooks.payloads import Moment
from lorewell.hooks.session_files import SessionFiles, SessionOrigin, checksum
from lorewell.sessions.workplaces import Workplace


def place_of_session(
    moment: Moment, place: Workplace, files: SessionFiles, store_flag: str | None
) -> tuple[Workplace, SessionOrigin]:
    """Return the workplace for an event that happened in `place`, and the session's origin, which it may note.

    A session belongs to the repository that it began in, with all its worktrees. What it does in another is not
    captured, since that would show one project's work in another's.
    """
    origin = files.origin()
    if origin is None or _moves_origin(place, origin):
        choice = [store_flag, os.environ.get("LOREWELL_STORE"), os.environ.get("LOREWELL_CONFIG")]
        origin = SessionOrigin(
            client=moment.client,
            session_id=moment.session_id,
            top=str(place.top),
            main_top=str(place.main_top or ""),
            store_choice=checksum(str(choice)),
        )
        files.note_origin(origin)

    first_top = Path(origin.top)
    if place.top == first_top:
        return place, origin
    if place.top.is_relative_to(first_top):  # a submodule, or a folder below one that is in no repository
        first = Workplace.at(first_top)
        return place._replace(top=first.top, main_top=first.main_top), origin
    return place._replace(capture=False), origin


def _moves_origin(place: Workplace, origin: SessionOrigin) -> bool:
    """Say whether a session has gone to another worktree of its repository, or from a plain folder into one."""
    if place.main_top is None or str(place.top) == origin.top:
        return False
    if origin.main_top:
        return str(place.main_top) == origin.main_top
    return place.top.is_relative_to(origin.top)
