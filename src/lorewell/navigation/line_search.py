"""Searching items for the lines that have an exact text or match a regular expression, as grep does.

It reads each item's whole text and not the index, so it finds text inside words and across the edges of passages.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from lorewell.core.errors import InputError
from lorewell.core.types import MARKDOWN, Filter, Item, Location
from lorewell.evidence.staleness import stale_evidence
from lorewell.navigation import scanning
from lorewell.navigation.landmarks import Landmark, innermost_at, landmarks_of
from lorewell.navigation.patterns import LineMatch, LinePattern
from lorewell.navigation.scanning import TextScan
from lorewell.registry import Context
from lorewell.search.changed_files import change_to_file
from lorewell.search.listing import PassageHit, Result, listed_results
from lorewell.text import formats, page_labels
from lorewell.works import pagination

_MOST_LINES_SHOWN = 20
"""Of one match that spans lines."""


@dataclass(frozen=True, kw_only=True)
class MatchingLines:
    """One page of the lines that a search found, in order of item and line. Each line is a result."""

    results: list[Result]
    passages: list[PassageHit]
    """The same, in the form that a search for passages gives."""
    total: int
    """How many were found in all."""
    warnings: list[str]
    """Why there may be more than these."""


class _ItemMatches(NamedTuple):
    """The matches in one field of an item."""

    item: Item
    field: str
    matches: list[LineMatch]


def search_lines(
    context: Context, where: Filter, query: str, mode: Literal["exact", "regex"], limit: int, offset: int | None
) -> MatchingLines:
    """Find the lines that match a query, in the content and the notes of the items that pass a filter.

    `offset` is None for an operation that has no such argument.
    """
    context.settings.enforce("max_query_chars", len(query), "The query")
    context.settings.enforce_page(limit)
    pattern = LinePattern.exact(query) if mode == "exact" else LinePattern.from_regex(query)
    wanted = range(offset or 0, (offset or 0) + limit)

    scan = TextScan(context, where, pattern.needles)
    page: list[_ItemMatches] = []
    total = 0
    warnings = []
    try:
        for item, field, match in _all_matches(scan, pattern):
            if total in wanted:
                if not page or (page[-1].item.key, page[-1].field) != (item.key, field):
                    page.append(_ItemMatches(item=item, field=field, matches=[]))
                page[-1].matches.append(match)
            total += 1
    except TimeoutError:
        warnings.append(scan.timeout_warning("Simplify the pattern, or narrow the search with paths."))
    except MemoryError:  # the library's own limit on backtracking
        raise InputError("The regular expression takes too much memory on this text. Simplify it.") from None

    results, passages = _shown(context, page)
    warnings += scanning.paging_warnings("lines", wanted.start, len(results), total, can_skip=offset is not None)
    warnings += scan.stale_index_warnings()
    return MatchingLines(results=results, passages=passages, total=total, warnings=warnings)


def _all_matches(scan: TextScan, pattern: LinePattern) -> Iterator[tuple[Item, str, LineMatch]]:
    """Yield each match, after its item and the name of the field that it is in."""
    for item in scan.items():
        for field, text in (("content", item.content), ("notes", item.notes)):
            for match in pattern.matches(text, scan.seconds_left):
                yield item, field, match


def _shown(context: Context, page: list[_ItemMatches]) -> tuple[list[Result], list[PassageHit]]:
    """Show each match as a result and as a passage, with what has become of its item's file and evidence."""
    keys = {each.item.key for each in page}
    stale = stale_evidence(context.store, keys)
    successors = context.store.edges.successors(keys)
    shown_by_id = {result.id: result for result in listed_results(context.store, [each.item for each in page])}
    results = []
    passages = []
    for each in page:
        item = pagination.with_printed_pages(context.store, each.item)
        listed = replace(
            shown_by_id[item.id],
            outdated=change_to_file(context, item.mirror),
            superseded_by=successors[item.key].id if item.key in successors else None,
            stale=stale[item.key],
        )
        for text, location in _texts_and_locations(_ItemMatches(item=item, field=each.field, matches=each.matches)):
            results.append(replace(listed, excerpt=text, location=location))
            passages.append(_as_passage(item, listed, text, location))
    return results, passages


def _texts_and_locations(found: _ItemMatches) -> Iterator[tuple[str, Location]]:
    """Yield the text and the location of each match in one field."""
    source = found.item
    if found.field == "notes":
        source = replace(source, content=source.notes, content_type=MARKDOWN)
    lines = source.content.split("\n")
    landmarks = landmarks_of(source)
    for match in found.matches:
        first, *others = lines[match.start_line - 1 : match.end_line]
        shown = [scanning.shown_line(first, match.column)]
        shown += [scanning.shown_line(line, 0) for line in others[: _MOST_LINES_SHOWN - 1]]
        if len(others) >= _MOST_LINES_SHOWN:
            shown.append("…")
        yield "\n".join(shown), _location(match, found.field, innermost_at(landmarks, match.start_line), source)


def _location(match: LineMatch, field: str, around: Landmark | None, source: Item) -> Location:
    """Locate a match by its lines, and by the symbol, section, page or time that is `around` it."""
    location = Location(start_line=match.start_line, end_line=match.end_line, field=field)
    if around is None:
        return location
    if around.kind == "page":
        page = formats.page_of(around.name)
        return replace(location, page=page, page_label=page_labels.label_of(source.metadata, page or 0))
    if around.kind == "time":
        return replace(location, seconds=formats.seconds_of(f"[{around.name}] "))
    return replace(location, heading=around.full_name)


def _as_passage(item: Item, listed: Result, text: str, location: Location) -> PassageHit:
    """Show a match as a passage. All matches are equally good, so each has the highest score."""
    return PassageHit(
        id=item.id,
        content=text,
        source=item.path or item.link or item.id,
        location=location,
        score=1.0,
        index_type=item.kind,
        title=listed.title,
        work=listed.work,
        content_type=item.content_type,
        outdated=listed.outdated,
        superseded_by=listed.superseded_by,
        stale=listed.stale,
    )
