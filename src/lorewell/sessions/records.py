"""The record of a session: for each turn, what was asked, the files edited, the commits, and the outcome.

A record only grows at its end, so its earlier versions cost nothing to keep, and its passages keep their vectors.
"""

import hashlib
import re
from dataclasses import dataclass, field

from lorewell.core.clients import Client
from lorewell.core.errors import some_of
from lorewell.core.types import SESSION_PREFIX
from lorewell.knowledge.fingerprints import fingerprint
from lorewell.sessions.events import Event
from lorewell.sessions.fixes import FixFinder
from lorewell.text import shortening

_PLAIN_ID = re.compile(r"[\w.-]{1,100}", re.ASCII)
_MOST_FILES_NAMED = 30
_MOST_FAILURES_NAMED = 3
_LONGEST_FAILURE = 160


@dataclass(frozen=True, kw_only=True)
class AgentSession:
    """Some or all of one session, as cleaned events."""

    client: Client
    id: str
    """The client's own."""
    branch: str
    events: list[Event]
    is_whole: bool = False
    """Whether they go back to its first prompt, as a log's do."""

    @property
    def record_id(self) -> str:
        return record_id(self.client, self.id)


@dataclass(kw_only=True)
class SessionTurn:
    """What followed one prompt."""

    asked: str = ""
    """Empty if the agent went on from a turn that has been recorded."""
    files: list[str] = field(default_factory=list)
    commits: list[str] = field(default_factory=list)
    fixed: list[str] = field(default_factory=list)
    still_failing: list[str] = field(default_factory=list)
    outcome: str = ""

    def as_markdown(self) -> str:
        """Write the turn as paragraphs. It is empty if nothing happened."""
        paragraphs = {
            "Asked": self.asked,
            "Edited": some_of(self.files, _MOST_FILES_NAMED),
            "Committed": "; ".join(self.commits),
            "Fixed": "; ".join(self.fixed[:_MOST_FAILURES_NAMED]),
            "Still failing": "; ".join(self.still_failing[-_MOST_FAILURES_NAMED:]),
            "Outcome": self.outcome,
        }
        return "".join(f"{label}: {' '.join(text.split())}\n\n" for label, text in paragraphs.items() if text)


def record_id(client: Client, session_id: str) -> str:
    """Return the id of a session's record, which is the same whether a hook or a log tells of it."""
    if not _PLAIN_ID.fullmatch(session_id):
        session_id = hashlib.sha256(ascii(session_id).encode()).hexdigest()[:16]
    return f"{SESSION_PREFIX}{client}/{session_id}"


def turns_from(events: list[Event], first_new: int) -> list[SessionTurn]:
    """Sum up the events from a position on, with a turn for each prompt. The earlier ones may hold open failures."""
    finder = FixFinder(events[:first_new])
    turns = []
    for turn_events in _split_at_prompts(events[first_new:]):
        fixed_before = len(finder.fixes)
        turn = SessionTurn()
        for event in turn_events:
            finder.follow(event)
            _enter(turn, event)
        turn.fixed = [_in_brief(fix.failure) for fix in finder.fixes[fixed_before:]]
        turn.still_failing = [_in_brief(each.failure) for each in finder.open if each.failure in turn_events]
        turns.append(turn)
    return turns


def _split_at_prompts(events: list[Event]) -> list[list[Event]]:
    groups: list[list[Event]] = []
    for event in events:
        if event.kind == "prompt" or not groups:
            groups.append([])
        groups[-1].append(event)
    return groups


def _enter(turn: SessionTurn, event: Event) -> None:
    """Enter an event in its turn. Of the agent's messages, the last is the outcome."""
    if event.kind == "prompt":
        turn.asked = event.text
    elif event.kind == "reply":
        turn.outcome = event.text
    elif event.kind == "edit" and event.path not in turn.files:
        turn.files.append(event.path)
    elif event.kind == "command" and event.exit != "failed":
        turn.commits += event.output.splitlines()


def _in_brief(failure: Event) -> str:
    return shortening.opening(fingerprint(failure.output).headline, _LONGEST_FAILURE)
