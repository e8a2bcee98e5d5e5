"""Cutting JSON data down until it fits a model's context. The results of agents' tools and of MCP tools both use it."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lorewell.core.types import Data
from lorewell.text.shortening import shorten

_NARROWEST = 100
_WIDTH_PER_ENTRY = 5
_FEWEST_ENTRIES = 10


@dataclass(frozen=True, kw_only=True)
class TrimRules:
    """Which fields of an object are left out, and which are cut."""

    empty: tuple[object, ...]
    """A field with one of these values is left out."""
    special: Mapping[str, Callable[[Any, int], object]]
    """For a field that is cut in a way of its own, the function that takes its value and the width."""
    only: Collection[str] | None = None
    """The fields whose texts and lists are cut. None means all of them."""


_ALL_BUT_IDS = TrimRules(empty=(None, "", {}), special={"id": lambda id, width: id})


def fit_json(result: Data, room: int) -> str:
    """Write a result as JSON of at most `room` characters: without its empty fields, and with its longest texts cut.

    If cutting them is not enough, the JSON itself is cut off.
    """
    versions = (_trim_result(result, width) for width in _narrowing_widths(room))
    return shorten(compact_json(first_that_fits(versions, room)), room)


def first_that_fits(versions: Iterable[Data], room: float) -> Data:
    """Return the first of some ever shorter versions whose JSON has at most `room` characters, or else the last."""
    version: Data = {}
    for version in versions:
        if len(compact_json(version)) <= room:
            break
    return version


def trim(data: Data, width: int, rules: TrimRules) -> Data:
    """Copy an object, and those inside it, with texts cut to `width` characters and lists cut in proportion."""
    trimmed = {}
    for key, value in data.items():
        if value in rules.empty:
            continue
        if key in rules.special:
            trimmed[key] = rules.special[key](value, width)
        elif rules.only is None or key in rules.only or isinstance(value, dict):
            trimmed[key] = _trim_value(value, width, rules)
        else:
            trimmed[key] = value
    return trimmed


def compact_json(data: Data) -> str:
    """Write JSON without spaces or needless escapes."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _trim_result(result: Data, width: int) -> Data:
    """Trim an operation's result. If that drops some of its `results`, it starts by saying so."""
    trimmed = trim(result, width, _ALL_BUT_IDS)
    hits = result.get("results")
    if not isinstance(hits, list) or len(trimmed["results"]) == len(hits):
        return trimmed
    notice = f"Only the first {len(trimmed['results'])} of these {len(hits)} results fit. Ask for fewer at a time."
    return {"cut": notice} | trimmed


def _trim_value(value: object, width: int, rules: TrimRules) -> object:
    """Cut an object, a list or a text. Any other value stays as it is."""
    if isinstance(value, dict):
        return trim(value, width, rules)
    if isinstance(value, list):
        most_entries = max(width // _WIDTH_PER_ENTRY, _FEWEST_ENTRIES)
        return [_trim_value(entry, width, rules) for entry in value[:most_entries]]
    if isinstance(value, str):
        return shorten(value, width)
    return value


def _narrowing_widths(width: int) -> Iterator[int]:
    """Yield a width, and then two thirds of the last one until it is narrow."""
    yield width
    while width > _NARROWEST:
        width = width * 2 // 3
        yield width
