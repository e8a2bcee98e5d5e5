"""The words for things that many commands print: where a hit is, tags, times and spending."""

from pathlib import Path

from lorewell.core.addresses import is_web
from lorewell.core.errors import counted
from lorewell.core.types import Data
from lorewell.text import formats, page_labels

LABEL_WIDTH = 80
"""How much of a summary stands in for a title."""

_SMALLEST_COST = 0.0001


def label(item: Data) -> str:
    """Return an item's title, or else the start of its summary."""
    return str(item["title"] or item["summary"][:LABEL_WIDTH])


def item_name(item: Data) -> str:
    """Return the path of a file as seen from here, or else the item's id."""
    id: str = item["id"]
    if not id.startswith("file:"):
        return id
    if "#" in id:  # its path was too long for an id
        return str(item.get("path") or item.get("source") or id)
    from lorewell.sources.locations import path_of

    return short_path(path_of(id))


def place(hit: Data) -> str:
    """Return the name of a hit's item, with the field, time, page or lines at which it was found."""
    name = item_name(hit)
    location = hit.get("location")
    if not location:
        return name
    if location["field"] != "content":
        return f"{name} ({location['field']})"
    content_type = hit["content_type"]
    seconds = location["seconds"]
    if seconds is not None:
        if content_type == formats.YOUTUBE:
            return f"{name}&t={seconds}s"
        return f"{name} at {formats.clock(seconds)}"
    if location["page"]:
        if formats.is_slides(content_type):
            return f"{name}, slide {location['page']}"
        return f"{name}, {page_labels.page_in_words(location['page'], location.get('page_label'))}"
    if formats.is_extracted(content_type) or is_web(name):  # its lines are not those of the original
        return name
    if location["start_line"] == location["end_line"]:
        return f"{name}:{location['start_line']}"
    return f"{name}:{location['start_line']}-{location['end_line']}"


def short_path(path: Path) -> str:
    """Write a path relative to the working directory if it is under it, and otherwise in full."""
    here = Path.cwd()
    if path.is_relative_to(here):
        return str(path.relative_to(here))
    return str(path)


def tag_pairs(tags: Data) -> str:
    """Write tags as `key=value`, once for each value, with commas between them."""
    pairs = []
    for key, values in tags.items():
        if isinstance(values, str):
            values = [values]
        for value in values:
            pairs.append(f"{key}={value}")
    return ", ".join(pairs)


def nonzero_counts(counts: dict[str, int]) -> str:
    """Write the counts that are not zero, as in `3 added, 1 removed`."""
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)


def spending(spent: Data) -> str:
    """Write what some model calls cost, in dollars and tokens."""
    tokens = counted(spent["input_tokens"] + spent["output_tokens"], "token")
    calls = counted(spent["calls"], "model call")
    usage = f"{tokens} ({spent['cached_tokens']:,} cached) in {calls}"
    if not spent["unpriced"]:
        return f"{_dollars(spent['cost'])} for {usage}"
    if spent["unpriced"] == spent["calls"]:
        return f"cost unknown for {usage}"
    return f"{_dollars(spent['cost'])} + unknown for {usage}, {spent['unpriced']:,} without a known price"


def _dollars(cost: float) -> str:
    """Write a cost to a hundredth of a cent. One that is smaller does not pass for nothing."""
    if 0 < cost < _SMALLEST_COST:
        return f"under ${_SMALLEST_COST}"
    return f"${cost:.4f}"


def moment(timestamp: str) -> str:
    """Write a stored timestamp to the minute, as in `2026-03-15 09:30 UTC`."""
    return f"{day(timestamp)} {timestamp[11:16]} UTC"


def day(timestamp: str) -> str:
    """Return the date of a stored timestamp."""
    return timestamp[:10]
