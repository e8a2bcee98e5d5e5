"""The numbers that are printed on a PDF's pages, which need not count from 1.

A PDF's metadata has them as runs. `{"1": "i", "5": "1"}` says that pages 1 to 4 are i to iv, and that page 5 is 1.
"""

import re
from collections.abc import Sequence

from lorewell.core.types import Data

PAGE_LABELS = "page_labels"
"""The key in a PDF's metadata under which it has its labels, if they say more than its pages' numbers."""

_LAST_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,9}\Z")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")
_ROMAN = [tens + units for tens in _ROMAN_TENS for units in _ROMAN_UNITS][1:]


def as_runs(labels: Sequence[str]) -> dict[str, str]:
    """Reduce the labels of all pages to the first of each run. There are none if the pages just count from 1."""
    if all(label in ("", str(page)) for page, label in enumerate(labels, start=1)):
        return {}
    runs = {"1": labels[0]}
    start = 1
    for page, label in enumerate(labels, start=1):
        if label != _counted_on(runs[str(start)], page - start):
            runs[str(page)] = label
            start = page
    return runs


def label_of(metadata: Data, page: int) -> str | None:
    """Return what is printed on a page; None if the PDF does not say."""
    runs = _runs_in(metadata)
    start = max((start for start in runs if start <= page), default=None)
    if start is None or page > _page_count(metadata):
        return None
    return _counted_on(runs[start], page - start) or None


def pages_labelled(metadata: Data, label: str) -> list[int]:
    """List the pages, counted from 1, on which a label is printed."""
    runs = _runs_in(metadata)
    start = 0
    pages = []
    for page in range(1, _page_count(metadata) + 1):
        if page in runs:
            start = page
        if start and label and _counted_on(runs[start], page - start).casefold() == label.casefold():
            pages.append(page)
    return pages


def page_in_words(page: int, label: str | None) -> str:
    """Name a page for a person, as `page 3` or `p. 213 (page 3)`."""
    if label in (None, str(page)):
        return f"page {page}"
    return f"p. {label} (page {page})"


def page_to_cite(page: int | None, label: str | None) -> str:
    """Name a page briefly: `p. 213` if that is printed on it, or else `page 3`. Gives nothing if neither is known."""
    if label:
        return f"p. {label}"
    return f"page {page}" if page else ""


def _counted_on(label: str, steps: int) -> str:
    """Return the label that comes some pages after one. A label that is no number stays as it is."""
    if not steps:
        return label
    number = _LAST_NUMBER.search(label)
    if number:
        return label[: number.start()] + str(int(number[0]) + steps).zfill(len(number[0]))
    if label.lower() not in _ROMAN[:-steps]:
        return label
    later = _ROMAN[_ROMAN.index(label.lower()) + steps]
    return later.upper() if label.isupper() else later


def _runs_in(metadata: Data) -> dict[int, str]:
    """Return the label of each page that starts a run. Anyone may write metadata, so other values are passed over."""
    runs = metadata.get(PAGE_LABELS)
    if not isinstance(runs, dict):
        return {}
    return {int(start): str(label) for start, label in runs.items() if _LAST_NUMBER.fullmatch(start)}


def _page_count(metadata: Data) -> int:
    count = metadata.get("pages")
    return count if isinstance(count, int) else 0
