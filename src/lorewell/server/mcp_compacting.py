"""The replies of compact mode: a search is an index whose ids `get` takes, and nothing empty or repeated is sent.

Only fields that are named here are dropped or reworded. Any other passes through, unless it is empty.
"""

import re
from typing import Any

from lorewell.core.types import CAPTURED, Data
from lorewell.index import terms
from lorewell.registry import Context
from lorewell.search.excerpts import excerpt
from lorewell.server.mcp_lookups import ItemLookup
from lorewell.text import shortening
from lorewell.text.fates import fate_of

_LINE_WIDTH = 110
_MATCHING_LINE_WIDTH = 200
_LAST_LINE_OF_A_SHORT_ITEM = 40
_TEXT_WIDTHS = {"error_message": 240, "solution": 700, "decision": 500, "rationale": 400, "check": 100}
"""Of a known error or a decision."""
_FILE_URI = re.compile(r"file://[^\s:#]+")
"""Without a place in the file, which shortening it would lose."""
_URI_IN_BRACKETS = re.compile(r"(?<=\[)file://[^\]\s:#]+(?=\])")

_RANKING_SIGNALS = ("count", "margin", "entropy", "lineage_strong", "dominant_lineage_tags", "top_facet_tags")
_REWORDED_IN_A_HIT = ("id", "content", "excerpt", "summary", "location", "title", "score", "tags", "index_type")
_DROPPED_FROM_A_HIT = ("source", "path", "content_type", "updated")
_DROPPED_FROM_AN_ITEM = ("path", "content_type", "mirrored", "created")
_DROPPED_FROM_A_FILE = ("summary", "version", "author", "updated")
_SCOPE_OF_A_RULE = ("domain", "languages", "action_types", "cwe", "machine_checked", "source", "active")
_DROPPED_FROM_A_RULE = (*_SCOPE_OF_A_RULE, "rationale", "good", "good_language", "bad", "bad_language", "origin")
_EFFECTS_OF_A_CHANGE = ("changed_evidence", "fixes_taken_back")
_KEPT_OF_AN_EFFECT = ("id", "path", "line", "message")
"""Its message says all that its other fields do."""
_KINDS_PLAIN_FROM_A_PATH = ("code", "docs")

_FALSE_BY_DEFAULT = ("partial", CAPTURED)
_KEPT_WHEN_EMPTY = ("results", "decisions", "standards", "content")
_AS_WRITTEN = ("content", "notes", "text", "answer", "diff", "metadata", "title", "summary")
"""These hold what people wrote, in which a URI is only text."""


def compact_reply(context: Context, tool: str, arguments: Data, reply: Data) -> Data:
    """Shorten a tool's reply to the call that had these arguments."""
    if tool == "run_flow" or not reply:  # a flow's data is its author's
        return reply
    lookup = ItemLookup(context)
    if tool in ("kb_search", "find"):
        reply = _search(lookup, reply, str(arguments.get("query") or ""))
    elif tool in ("rag_query", "ask_mentor"):
        reply = _answer(lookup, reply)
    elif tool == "find_references":
        reply = _references(lookup, reply)
    elif tool == "get":
        reply = _item(lookup, reply, context.caller.project)
    elif tool in ("search_error", "check_decision"):
        reply = _entries(reply, "results" if tool == "search_error" else "decisions")
    elif tool == "get_standards":
        rules = [_without(rule, _DROPPED_FROM_A_RULE) for rule in reply["standards"]]
        reply = reply | {"standards": rules, "switched_off": [rule["rule_id"] for rule in reply["switched_off"]]}
        reply["more"] = "get .standard/RULE_ID has a rule's reasons and examples."
    elif tool in ("review_code", "validate_action"):
        reply = _judgement(reply)
    elif tool == "brief":
        reply = reply | {"text": _URI_IN_BRACKETS.sub(lambda uri: lookup.short_id(uri[0]), reply["text"])}
    return dict(_tidied(lookup, reply))


def _search(lookup: ItemLookup, reply: Data, query: str) -> Data:
    """Make an index of a search's hits."""
    wanted = terms.content_terms(query)
    hits = reply["results"]
    is_lines = reply["method"] in ("exact", "regex")
    is_list = reply["method"] == "list"
    # Unlike a search, a list does not say what is superseded.
    successors = lookup.successors([hit["id"] for hit in hits]) if is_list else {}
    entries = _index(lookup, hits)
    for hit, entry in zip(hits, entries, strict=True):
        text = hit.get("content") or hit.get("excerpt") or hit.get("summary") or ""
        entry["text"] = excerpt(" ".join(text.split()), wanted, _MATCHING_LINE_WIDTH if is_lines else _LINE_WIDTH)
        if is_lines:
            del entry["score"]
        if is_list:
            entry["updated"] = _date(hit["updated"])
            entry["superseded_by"] = successors.get(hit["id"])
    return _without(reply, _RANKING_SIGNALS) | {"results": entries}


def _answer(lookup: ItemLookup, reply: Data) -> Data:
    """Keep an answer, with only the places of the passages that it cites."""
    return reply | {"citations": _index(lookup, reply["citations"])}


def _index(lookup: ItemLookup, hits: list[Data]) -> list[Data]:
    """Reduce each hit to what reads it, what it is, and its marks."""
    captured = lookup.captured([hit["id"] for hit in hits])
    entries = []
    for hit in hits:
        location = hit.get("location") or {}
        tags = hit.get("tags") or {}
        is_file = hit["id"].startswith(("file:", "upload:"))
        entry: Data = {"id": lookup.short_id(hit["id"]) + _place_mark(location, is_file=is_file)}
        kind = hit.get("index_type") or tags.get("kind")
        if not (is_file and kind in _KINDS_PLAIN_FROM_A_PATH):
            entry["kind"] = kind
            entry["title"] = shortening.shorten(hit.get("title") or "", _LINE_WIDTH)
        entry["in"] = shortening.shorten(location.get("heading", "").rpartition(" > ")[2], _LINE_WIDTH)
        entry["page"] = location.get("page")
        entry["page_label"] = location.get("page_label")
        entry["seconds"] = location.get("seconds")
        if location.get("field", "content") != "content":
            entry["field"] = location["field"]
        entry["score"] = round(hit["score"], 2) if hit.get("score") else None
        entry["status"] = tags.get("status")
        entry |= _with_stale_in_words(_without(hit, _REWORDED_IN_A_HIT + _DROPPED_FROM_A_HIT))
        if hit["id"] in captured:
            entry[CAPTURED] = True
        entries.append(entry)
    return entries


def _place_mark(location: Data, *, is_file: bool) -> str:
    """Write a hit's lines as `get` takes them after an id. A short item that is no file is best read whole."""
    if location.get("field") != "content":
        return ""
    first = location["start_line"]
    last = location["end_line"]
    if is_file:
        return f":{first}" if first == last else f":{first}-{last}"
    return f"#L{first}-L{last}" if last > _LAST_LINE_OF_A_SHORT_ITEM else ""


def _references(lookup: ItemLookup, reply: Data) -> Data:
    """Put each reference's line in its id, and its text without the indentation."""
    references = []
    for reference in reply["results"]:
        line = {"field": "content", "start_line": reference["line"], "end_line": reference["line"]}
        place = lookup.short_id(reference["id"]) + _place_mark(line, is_file=reference["path"] is not None)
        text = shortening.shorten(reference["text"].strip(), _LINE_WIDTH)
        references.append(_without(reference, ("path", "line")) | {"id": place, "text": text})
    return _without(reply, ("count",)) | {"results": references}


def _item(lookup: ItemLookup, item: Data, own_project: str | None) -> Data:
    """Keep of an item its text, its marks, how to read on, and the fields that say more than its id and text do."""
    short = _without(item, _DROPPED_FROM_AN_ITEM)
    tags = dict(item["tags"])
    if tags.get("project") == own_project:
        tags.pop("project", None)
    if item["path"]:
        short = _without(short, _DROPPED_FROM_A_FILE)
        if item["path"].rpartition("/")[2].startswith(item["title"]):
            del short["title"]
        if tags.get("kind") in _KINDS_PLAIN_FROM_A_PATH:
            del tags["kind"]
    else:
        short["updated"] = _date(item["updated"])
        if item["extent"] or item["summary"] == shortening.opening(item["content"]):
            del short["summary"]
    short["tags"] = tags
    if item["link"] == item["id"] or item["link"].startswith("file:"):
        del short["link"]
    if item["state"] == "live":
        del short["state"]
    if item["extent"]:  # its note says the rest
        short["extent"] = _without(item["extent"], ("start_line", "end_line", "total_lines", "name"))
    if item["outline"] is not None:
        short["outline"] = [f"{entry['name']} :{entry['start_line']}-{entry['end_line']}" for entry in item["outline"]]
        del short["content"]
    return {"id": item["id"], "superseded_by": lookup.successors([item["id"]]).get(item["id"])} | short


def _judgement(reply: Data) -> Data:
    """Drop from a review or a validation the score of what is unchecked, and the list of its one file."""
    if reply["verdict"] == "unchecked":
        reply = _without(reply, ("score",))
    if len(reply["files"]) == 1:
        reply = _without(reply, ("files",))
    for name in reply.keys() & _EFFECTS_OF_A_CHANGE:
        reply = reply | {name: [_only(effect, _KEPT_OF_AN_EFFECT) for effect in reply[name]]}
    return _entries(reply, "related_decisions")


def _entries(reply: Data, key: str) -> Data:
    """Cut the long texts of known errors or of decisions, and say so if any was cut."""
    entries = []
    was_cut = False
    for entry in reply[key]:
        short = _with_stale_in_words(entry)
        for name, width in _TEXT_WIDTHS.items():
            if len(entry.get(name) or "") > width:
                short[name] = _start_and_end(entry[name], width)
                was_cut = True
        if "updated" in entry:
            short["updated"] = _date(entry["updated"])
        entries.append(short)
    more = "A text with … in it is cut. get with its id has all of it." if was_cut else None
    return reply | {key: entries, "more": more}


def _start_and_end(text: str, width: int) -> str:
    """Cut the middle out of a text. A traceback's last line is its most telling."""
    return f"{text[: width // 2].rstrip()} … {text[-(width // 2) :].lstrip()}"


def _with_stale_in_words(hit: Data) -> Data:
    """Say in a clause what has become of each piece of a hit's stale evidence. `get` has the diffs."""
    return hit | {"stale": [fate_of(evidence) for evidence in hit.get("stale") or []]}


def _tidied(lookup: ItemLookup, value: Any) -> Any:
    """Copy a reply, or a part of one, with short ids and without the fields that say nothing."""
    if isinstance(value, str):
        return lookup.short_id(value) if _FILE_URI.fullmatch(value) else value
    if isinstance(value, list):
        return [_tidied(lookup, each) for each in value]
    if not isinstance(value, dict):
        return value
    tidy = {}
    for name, field in value.items():
        says_nothing = field in (None, "", [], {}) or (field is False and name in _FALSE_BY_DEFAULT)
        if name in _KEPT_WHEN_EMPTY or not says_nothing:
            tidy[name] = field if name in _AS_WRITTEN else _tidied(lookup, field)
    return tidy


def _without(data: Data, names: tuple[str, ...]) -> Data:
    return {name: value for name, value in data.items() if name not in names}


def _only(data: Data, names: tuple[str, ...]) -> Data:
    return {name: data[name] for name in names}


def _date(time: str) -> str:
    return time.partition("T")[0]
