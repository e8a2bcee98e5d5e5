"""Giving a highlight and the passage of its source that has the same words a single place in a ranking."""

from collections import defaultdict

from lorewell.core.types import Item
from lorewell.search import coverage
from lorewell.search.query import Query
from lorewell.search.scoring import Match
from lorewell.store import Store
from lorewell.works import highlights, lookup
from lorewell.works.highlights import Marking, letters
from lorewell.works.tag_keys import HIGHLIGHT_OF

_LOOKED_AT_PER_HIT = 4
_LEAST_LOOKED_AT = 100
_LETTERS_COMPARED = 60


def without_repeats(store: Store, query: Query, matches: list[Match], count: int) -> list[Match]:
    """Drop, from about the first `count` matches, each passage that has nothing for the query but a highlight's words.

    The highlight takes its place, if that is better than its own.
    """
    looked_at = matches[: max(count * _LOOKED_AT_PER_HIT, _LEAST_LOOKED_AT)]
    keys = {match.owner.key for match in looked_at if match.owner.id.startswith(highlights.ID_PREFIX)}
    if not keys:
        return matches
    by_source = _by_source(store, list(store.items.iter_by_key(keys)), {match.owner.id for match in looked_at})
    of_sources = [match for match in looked_at if match.owner.id in by_source]
    passages = store.passages.load([match.passage_key for match in of_sources])

    dropped: set[int] = set()
    best_scores: dict[int, float] = {}
    for match in of_sources:
        text = passages[match.passage_key].text
        repeated = [item for item in by_source[match.owner.id] if _is_in(text, item)]
        marked_terms = coverage.measure(query, "\n".join(item.content for item in repeated)).terms
        if marked_terms and coverage.measure(query, text).terms <= marked_terms:
            dropped.add(match.passage_key)
            best = max(repeated, key=lambda item: len(coverage.measure(query, item.content).terms))
            best_scores.setdefault(best.key, match.score)
    if not dropped:
        return matches

    kept = []
    for match in matches:
        if 0 < match.score < best_scores.get(match.owner.key, 0):
            kept.append(match.scaled("highlight", best_scores.pop(match.owner.key) / match.score))
        elif match.passage_key not in dropped:
            kept.append(match)
    return sorted(kept, key=lambda match: -match.score)


def _by_source(store: Store, marked: list[Item], ids: set[str]) -> dict[str, list[Item]]:
    """Return, for each of some items that has any, the highlights that were made in any version of its work."""
    headers = store.items.headers(ids.union(*(item.values(HIGHLIGHT_OF) for item in marked)))
    by_work = defaultdict(list)
    for item in marked:
        source = headers.get(highlights.source_id(item) or "")
        if source:
            by_work[lookup.work_id(source)].append(item)
    work_ids = {id: lookup.work_id(header) for id, header in headers.items()}
    return {id: by_work[work_id] for id, work_id in work_ids.items() if work_id in by_work}


def _is_in(passage: str, highlight: Item) -> bool:
    """Say whether a passage has a highlight's start or end, or the comment that a PDF's text has too."""
    marking = Marking.of(highlight)
    words = letters(marking.text)
    pieces = [words[:_LETTERS_COMPARED], words[-_LETTERS_COMPARED:], letters(marking.comment.partition("\n")[0])]
    text = letters(passage)
    return any(piece in text for piece in pieces if piece)
