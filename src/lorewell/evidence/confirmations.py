"""Noting on a citation that someone has confirmed it as one checkout has it, without changing it for the others."""

import hashlib
from dataclasses import replace

from lorewell.core.types import Header, Mirror
from lorewell.evidence import diffs
from lorewell.store.citations import Citation, CitationSummary

_MOST_CONFIRMED = 20
_STATE_NAME_LENGTH = 16


def with_confirmation(stored: Citation, seen: Citation, target: Header) -> Citation:
    """Return a stored citation that also holds wherever its evidence is as the caller's checkout has it now."""
    if not seen.trouble:
        return stored
    states = [*stored.confirmed.split(), _state_name(CitationSummary.of(seen), target)]
    distinct_states = list(dict.fromkeys(states))
    return replace(stored, confirmed=" ".join(distinct_states[-_MOST_CONFIRMED:]))


def without_confirmed_removal(citation: Citation, target: Header) -> Citation:
    """Return a citation whose evidence has come into a checkout, so that a later removal there is reported."""
    if not citation.confirmed or target.mirror is None:
        return citation
    states = [state for state in citation.confirmed.split() if state != _removal_name(target.mirror)]
    return replace(citation, confirmed=" ".join(states))


def is_confirmed(citation: CitationSummary, target: Header | None) -> bool:
    """Say whether someone has confirmed, in any checkout, the very state that a citation is in."""
    if not citation.confirmed or target is None:
        return False
    return _state_name(citation, target) in citation.confirmed.split()


def _state_name(citation: CitationSummary, target: Header) -> str:
    """Name what has become of some evidence. A change is the same anywhere, but a removal is one checkout's own."""
    if citation.trouble == "removed" and target.mirror:
        return _removal_name(target.mirror)
    return _hashed(f"{citation.trouble} {citation.end_line - citation.start_line} {diffs.hunks(citation.diff)}")


def _removal_name(mirror: Mirror) -> str:
    return _hashed(f"removed from {mirror.checkout}")


def _hashed(state: str) -> str:
    return hashlib.sha256(state.encode()).hexdigest()[:_STATE_NAME_LENGTH]
