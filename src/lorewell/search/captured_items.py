"""Ranking what was captured from agents' sessions below what someone recorded on purpose."""

from lorewell.core.types import SESSION_PREFIX
from lorewell.search.scoring import Match
from lorewell.store import Store
from lorewell.store.index.passages import Owner

_FACTOR = 0.6
_BELOW_DELIBERATE = 0.9
_LEAST_SHARE_TO_COMPETE = 0.35


def with_captured_lower(store: Store, matches: list[Match]) -> list[Match]:
    """Scale down the matches of captured items, and list all of them best first again."""
    owners = [match.owner for match in matches]
    possible = {
        each.key for each in owners if each.kind in ("errors", "decisions") or each.id.startswith(SESSION_PREFIX)
    }
    captured_keys = store.tags.captured_among(possible)
    if not captured_keys:
        return matches
    factor = _factor(matches, captured_keys)
    scaled = [match.scaled("captured", factor) if match.owner.key in captured_keys else match for match in matches]
    return sorted(scaled, key=lambda match: -match.score)


def _factor(matches: list[Match], captured_keys: set[int]) -> float:
    """Return the usual factor, or one that puts the best captured item below a deliberate entry that matches too."""
    best_captured = max(match.score for match in matches if match.owner.key in captured_keys)
    deliberate = [match for match in matches if match.owner.key not in captured_keys and _is_entry(match.owner)]
    best_deliberate = max((match.score for match in deliberate), default=0)
    if best_deliberate <= _LEAST_SHARE_TO_COMPETE * best_captured or not best_captured:
        return _FACTOR
    return min(_FACTOR, _BELOW_DELIBERATE * best_deliberate / best_captured)


def _is_entry(owner: Owner) -> bool:
    """Say whether a passage is of something that was written down to be remembered, and not of just any file."""
    return owner.kind in ("errors", "decisions") or (owner.kind in ("note", "docs") and not owner.path)
