"""Whether a text bears on a query at all. Unlike a score, this does not depend on what else was found."""

from lorewell.index import terms
from lorewell.search import coverage, dated_items
from lorewell.search.query import Query
from lorewell.search.scoring import Match

_RELEVANT_COVERAGE = 0.5
_RELEVANT_SIMILARITY = 0.7
_COVERAGE_AS_SIMILARITY = 0.4
_SURE_SIMILARITY = 0.9


def bears_on(query: Query, match: Match, text: str, found: coverage.Coverage) -> bool:
    """Say whether a match is relevant to a query, given its text and what that has of the query."""
    if query.has_quotes and "quotation" in match.parts:  # a passage in which a phrase only starts has few of its words
        return True
    if query.is_only_dates and dated_items.is_of_period(match.owner, query):
        return True
    if query.is_only_recent_dates:
        return False
    if query.is_english:
        return is_relevant(match.similarity, found.share)
    # Other languages' lists of stop words lack many everyday verbs. So there, half of a query's words count only if the
    # text is about them: if it is named for one, or repeats one.
    is_about_them = bool(match.parts.get("name")) or len(terms.places(text, found.spellings)) > len(found.terms)
    return is_relevant(match.similarity, found.share, half_is_enough=is_about_them)


def is_doubtful(similarity: float | None, coverage: float) -> bool:
    """Say whether a text that is relevant is only just so. About half of those are on a neighbouring subject."""
    if similarity is None or coverage == 1:
        return False
    return similarity + _COVERAGE_AS_SIMILARITY * coverage < _SURE_SIMILARITY


def is_relevant(similarity: float | None, coverage: float, *, half_is_enough: bool = True) -> bool:
    """Say whether a text bears on a query at all, whatever else was found.

    `similarity` is calibrated, and `coverage` is the share of the query's terms that the text has.
    """
    if similarity is None:
        return coverage > _RELEVANT_COVERAGE or (half_is_enough and coverage == _RELEVANT_COVERAGE)
    return coverage == 1 or similarity + _COVERAGE_AS_SIMILARITY * coverage >= _RELEVANT_SIMILARITY
