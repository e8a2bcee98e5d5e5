"""Preferring the items of a period that a query names. Turns of conversations have their own rule for it."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, timedelta

from lorewell.index.bm25 import as_keys
from lorewell.search.candidates import Candidates
from lorewell.search.dates import Period
from lorewell.search.query import Query
from lorewell.store.index.passages import Owner

_BOOST = 0.8
_BEING_RECENT = 1.0
_BEING_IN_PERIOD = 0.3
_MOST_PASSAGES = 20_000
_MOST_UNASKED = 1_000
_DAY_IN_NAME = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")


def gather(candidates: Candidates, today: date) -> None:
    """Add the best passages of the periods that the query names, which those of other times may have crowded out.

    If the query asks for nothing but a period, they are those of its newest items.
    """
    query = candidates.prepared.query
    for period in query.periods:
        first, last = period.latest(today)
        end = last + timedelta(days=1)
        keys = candidates.store.passages.dated(first.isoformat(), end.isoformat(), candidates.where, _MOST_PASSAGES)
        candidates.gather_among(keys)
        if query.is_only_dates:
            newest = keys[:_MOST_UNASKED]
            candidates.admit(newest)
            # A file that was changed in the period may be named for another day.
            candidates.unasked.update(key for key in newest if is_of_period(candidates.owners[key], query))


def part_for_period(query: Query) -> float:
    """Return what it adds to a score to be from the period, when the query asks for nothing else.

    A text that has the words "last week" is about some other week, but one that has "2024" is a good hit for 2024.
    """
    return _BEING_RECENT if query.is_only_recent_dates else _BEING_IN_PERIOD


def is_of_period(owner: Owner, query: Query) -> bool:
    """Say whether an item is from one of the periods that a query names."""
    return _nearness(owner, query.periods) == 1


def boosts(candidates: Candidates, keys: Collection[int]) -> dict[int, float]:
    """Return the factor for each of these passages that is from a period that the query names, or that names it too."""
    query = candidates.prepared.query
    if not query.periods:
        return {}
    date_weights = candidates.keywords.weights(query.date_terms, as_keys(keys))
    factors = {}
    for key, weights in zip(keys, date_weights.T.tolist(), strict=True):
        has_the_words = bool(weights) and all(weights) and not query.is_only_recent_dates
        nearness = 1 if has_the_words else _nearness(candidates.owners[key], query.periods)
        if nearness:
            factors[key] = 1 + _BOOST * nearness
    return factors


def _nearness(owner: Owner, periods: Collection[Period]) -> float:
    """Say how near an item is to any of some periods, from 0 to 1."""
    return max((period.nearness(day) for period in periods for day in _days_of(owner)), default=0)


def _days_of(owner: Owner) -> list[date]:
    """List the days that an item is from: the one in its name, as a daily note has, or when it was made and changed."""
    in_name = _DAY_IN_NAME.search(f"{owner.path.rpartition('/')[2]} {owner.title}")
    if in_name:
        with suppress(ValueError):  # there is no such day
            return [date.fromisoformat(in_name[0])]
    return [date.fromisoformat(moment[:10]) for moment in (owner.created, owner.updated) if moment]
