"""What a hook has come to the store for."""

from collections.abc import Callable
from typing import NamedTuple

from lorewell.hooks.payloads import Moment
from lorewell.hooks.session_files import SessionFiles, SessionOrigin
from lorewell.sessions.events import Event
from lorewell.sessions.workplaces import Workplace


class HookRequest(NamedTuple):
    """One event of one session, with what has been worked out without the store."""

    moment: Moment
    place: Workplace
    files: SessionFiles
    origin: SessionOrigin
    say: Callable[[str], None]
    """Puts a text into the hook's reply."""
    paths_read: list[str]
    failure: Event | None
    """A command that has failed, or may have."""
    has_new_fix: bool

    @property
    def saves(self) -> bool:
        """Whether something that was captured is to be stored now."""
        is_turn_over = self.moment.stage in ("reply", "end")
        return self.has_new_fix or (is_turn_over and self.place.capture and self.files.journal.exists())

    def tell(self, text: str) -> None:
        """Give the agent a text now or, if the client takes none at this event, at the next one where it does."""
        if not text:
            return
        if self.moment.takes_context:
            self.say(text)
        else:
            self.files.hold(text)
