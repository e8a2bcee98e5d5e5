"""Which parts of an MCP tool's reply are cut, so that it fits a model's context. `get` gives any item, by pages."""

from collections.abc import Iterator

from lorewell.core.types import Data
from lorewell.text.json_trimming import TrimRules, compact_json, first_that_fits, trim

_USUAL_HIT_COUNTS = {"kb_search": 5, "find": 10, "search_error": 5, "check_decision": 5}
"""The tools that search, each with the number of hits that it gives by default."""
_ROOM_FOR_USUAL_HITS = 7_800  # characters
_TEXT_WIDTHS = (1100, 800, 500, 300, 200, 120, 60)
_TEXT_FIELDS = (
    "content",
    "excerpt",
    "summary",
    "title",
    "heading",
    "diff",
    "error_message",
    "solution",
    "decision",
    "rationale",
    "check",
)
_MOST_TAG_CHARACTERS = 300
_WIDTH_PER_STALE_CITATION = 500
_MOST_SKIPPED_FILES = 20
_PAGE_OF_AN_ITEM = 20_000  # characters
_COMPACT_PAGE = 6_000  # characters; some clients cut the middle out of a reply of 10,000
_FIELDS_OF_A_LINE = ("id", "path", "source", "excerpt", "content", "outdated", "superseded_by")


def with_page_size(tool: str, arguments: Data, *, compact: bool) -> Data:
    """Have `get` give a long item a page at a time, unless the caller has set a size. Its reply says how to read on."""
    if tool != "get":
        return arguments
    from lorewell.registry.validation import without_params_wrapper  # listing the tools must not load the registry

    if "params" in arguments:
        arguments = without_params_wrapper(tool, arguments)
    if arguments.get("max_chars") is not None:
        return arguments
    # An outline's page is reckoned for full entries, of which a compact one is about a third.
    is_compact_text = compact and not arguments.get("outline")
    return arguments | {"max_chars": _COMPACT_PAGE if is_compact_text else _PAGE_OF_AN_ITEM}


def fit_reply(tool: str, reply: Data) -> Data:
    """Cut down the reply of a tool that searches or indexes. Any other is returned as it is."""
    if tool.startswith("kb_index"):
        return _with_few_skipped_files(reply)
    if reply.get("method") in ("exact", "regex"):  # none is dropped, as the reply says at which offset to go on
        return reply | {"results": [_bare_line(hit) for hit in reply["results"]]}
    if tool in _USUAL_HIT_COUNTS:
        return _fit_search_reply(reply, _USUAL_HIT_COUNTS[tool])
    return reply


def _with_few_skipped_files(report: Data) -> Data:
    """Name only the first of the files that indexing skipped, and count the rest."""
    more = len(report["skipped"]) - _MOST_SKIPPED_FILES
    if more <= 0:
        return report
    return report | {"skipped": report["skipped"][:_MOST_SKIPPED_FILES], "more_skipped": more}


def _bare_line(hit: Data) -> Data:
    """Keep of a matching line its text, its place and any sign that it is out of date, but not its item's fields."""
    bare = {key: hit[key] for key in _FIELDS_OF_A_LINE if hit.get(key) is not None}
    bare["location"] = {key: value for key, value in hit["location"].items() if value not in (None, "")}
    if hit["stale"]:
        bare["stale"] = _first_stale_citations(hit["stale"], _TEXT_WIDTHS[-1])
    return bare


def _fit_search_reply(reply: Data, usual_hit_count: int) -> Data:
    """Cut the texts of a search's hits until its reply fits, and if that is not enough, drop its last hits.

    A reply with more hits than usual gets more room in proportion.
    """
    hits_key = "decisions" if "decisions" in reply else "results"
    room = _ROOM_FOR_USUAL_HITS * max(len(reply[hits_key]) / usual_hit_count, 1)
    fitted = first_that_fits(_ever_shorter(reply, hits_key), room)
    hits = fitted[hits_key]
    while len(hits) > 1 and len(compact_json(fitted)) > room:
        hits.pop()
        if "count" in fitted:
            fitted["count"] = len(hits)
    return fitted


def _ever_shorter(reply: Data, hits_key: str) -> Iterator[Data]:
    """Yield a search's reply as it is, and then copies whose hits are cut to ever smaller widths."""
    yield reply
    for width in _TEXT_WIDTHS:
        hits = [trim(hit, width, _HIT_RULES) for hit in reply[hits_key]]
        shorter = reply | {hits_key: hits, "trimmed": True}
        if reply.get("dominant_lineage_tags"):
            shorter["dominant_lineage_tags"] = _shortest_tags(reply["dominant_lineage_tags"], width)
        yield shorter


def _shortest_tags(tags: Data, width: int) -> Data:
    """Keep as many of the shortest tags as fit in a width."""
    room = min(width, _MOST_TAG_CHARACTERS)
    kept: Data = {}
    for key, value in sorted(tags.items(), key=lambda tag: len(str(tag))):
        if len(compact_json(kept | {key: value})) <= room:
            kept[key] = value
    return kept


def _first_stale_citations(citations: list[Data], width: int) -> list[Data]:
    """Keep the first of a hit's stale citations, and more if the width is large, with their diffs cut."""
    most = 1 + width // _WIDTH_PER_STALE_CITATION
    return [trim(citation, width, _HIT_RULES) for citation in citations[:most]]


_HIT_RULES: TrimRules = TrimRules(
    empty=(None, []), special={"tags": _shortest_tags, "stale": _first_stale_citations}, only=_TEXT_FIELDS
)
