"""Which printed page each page of a work's PDF is, and which pages a citation names."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from lorewell.core.types import Data, Item
from lorewell.store import Store
from lorewell.text import formats, numerals, page_labels
from lorewell.works import lookup
from lorewell.works.tag_keys import FIRST_PAGE, VERSION_OF

_RANGE = re.compile(r"(\d{1,6})\s*[-–—]+\s*(\d{1,6})")
_PREFIXED_RANGE = re.compile(r"([^\W\d]{0,3})(\d{1,6})\s*[-–—]+\s*\1?(\d{1,6})")
_AND_FOLLOWING = re.compile(r"(\d{1,6})(ff?)\.?")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,6}")
_FRONT_PAGES = [numerals.numeral(number, "lowerRoman") for number in range(1, 200)]
_PAGES_IN_FF = 10
_MOST_PAGES = 5_000
_LONGEST_NUMBER = 6
_MOST_COVER_PAGES = 2
_LINES_IN_A_MARGIN = 3
_FEWEST_NUMBERED_PAGES = 3


@dataclass(frozen=True, kw_only=True)
class Pagination:
    """What is printed on each page of a PDF."""

    labels: dict[int, str]
    """By the PDF's own count. A cover has none."""
    basis: Literal["tag", "labels", "record", "margins", "count"]
    """Who says so: a person, the PDF, the record's page range or the numbers on its pages. Else they are counted."""
    is_guess: bool = False
    """Whether they are counted, with no numbers on the pages to bear that out."""

    def name(self, page: int) -> str:
        """Return what a page is cited as."""
        return self.labels.get(page) or f"{page} of the PDF"

    def prefix(self, page: int | None) -> str:
        """Return the word before a page's name. Only a printed number gets `p.`."""
        return "p." if self.basis != "count" and page in self.labels else "page"

    def pages_among(self, printed: set[str]) -> set[int]:
        """Return the pages on which any of these numbers, in lower case, is printed."""
        return {page for page, label in self.labels.items() if label.lower() in printed}


def of(version: Item, record: Data) -> Pagination | None:
    """Work out the printed pages of a version of a work; None if it has no pages."""
    texts = {}
    if formats.is_divided(version.content_type):
        divisions = formats.divisions(version.content)
        texts = {page: text for label, text in divisions.items() if (page := formats.page_of(label))}
    if not texts:
        return None
    first_page = _first_page_of(version)
    if first_page is not None:
        return Pagination(labels=_numbered_from(first_page, texts), basis="tag")
    counted = _numbered_from(1, texts)
    in_margins = _from_margins(texts)
    labels = {page: label for page in texts if (label := page_labels.label_of(version.metadata, page))}
    if labels and labels != counted and not _are_shifted(labels, in_margins, texts):
        return Pagination(labels=labels, basis="labels")
    inferred = _from_page_range(texts, str(record.get("page", "")))
    if inferred:
        return Pagination(labels=inferred, basis="record")
    if in_margins and in_margins != counted:
        return Pagination(labels=in_margins, basis="margins")
    return Pagination(labels=counted, basis="count", is_guess=2 * _agreeing_pages(counted, texts) <= len(texts))


def with_printed_pages(store: Store, item: Item) -> Item:
    """Return a PDF as if it labelled its pages as they are printed. It is for reading, and not to be saved.

    Any other item is returned as it is, and so is a PDF that has neither a record nor the tag `first_page`.
    """
    if item.content_type != formats.PDF:
        return item
    work = store.items.get(lookup.work_id(item)) if item.values(VERSION_OF) else None
    record = lookup.record_of(work) if work else None
    if record is None and _first_page_of(item) is None:
        return item
    pages = of(item, record or {})
    if pages is None or pages.basis == "labels":
        return item
    labels = [pages.labels.get(page, "") for page in range(1, max(pages.labels, default=0) + 2)]
    return replace(item, metadata=item.metadata | {page_labels.PAGE_LABELS: page_labels.as_runs(labels)})


def named_by(locator: str) -> set[str]:
    """List, in lower case, the pages that a locator such as `33-5, 40f.` or `iv-vi` names."""
    pages = set()
    for piece in re.split(r"[,&]", locator.lower()):
        piece = piece.strip()
        pages.add(piece)  # a page may be labelled 3-12
        if numbers := _PREFIXED_RANGE.fullmatch(piece):
            pages.update(f"{numbers[1]}{number}" for number in _expanded(numbers[2], numbers[3]))
        elif following := _AND_FOLLOWING.fullmatch(piece):
            more = 1 if following[2] == "f" else _PAGES_IN_FF
            pages.update(str(int(following[1]) + step) for step in range(more + 1))
        else:
            pages.update(_roman_range(piece))
    return pages


def _expanded(first: str, last: str) -> range:
    """Return the numbers of a range whose end may be shortened, as in 123-9."""
    whole_last = first[: max(len(first) - len(last), 0)] + last
    return range(int(first), min(int(whole_last), int(first) + _MOST_PAGES) + 1)


def _roman_range(piece: str) -> list[str]:
    ends = re.split(r"[-–—]", piece.replace(" ", ""))
    if len(ends) != 2 or not set(ends).issubset(_FRONT_PAGES):
        return []
    return _FRONT_PAGES[_FRONT_PAGES.index(ends[0]) : _FRONT_PAGES.index(ends[1]) + 1]


def _first_page_of(version: Item) -> int | None:
    """Return the number that someone has given to a PDF's first page, if it is one."""
    numbers = [int(value) for value in version.values(FIRST_PAGE) if _WHOLE_NUMBER.fullmatch(value)]
    return numbers[-1] if numbers else None


def _numbered_from(first: int, texts: dict[int, str]) -> dict[int, str]:
    """Number some pages from the first on. Those that come before number 1 are covers."""
    return {page: str(first + page - 1) for page in texts if first + page > 1}


def _from_margins(texts: dict[int, str]) -> dict[int, str]:
    """Number a PDF's pages as most of them do at their top or foot. Gives nothing if they do not."""
    votes: Counter[int] = Counter()
    for page, text in texts.items():
        votes.update({int(number) - page + 1 for number in _margin_numbers(text) if len(number) <= _LONGEST_NUMBER})
    for first, pages in votes.most_common(1):
        if pages >= _FEWEST_NUMBERED_PAGES and 2 * pages > len(texts):
            return _numbered_from(first, texts)
    return {}


def _are_shifted(labels: dict[int, str], in_margins: dict[int, str], texts: dict[int, str]) -> bool:
    """Say whether a PDF's labels are mostly the numbers that its pages have, but on other pages."""
    shared = set(labels.values()) & set(in_margins.values())
    return 2 * len(shared) > len(labels) and 2 * _agreeing_pages(labels, texts) < len(labels)


def _from_page_range(texts: dict[int, str], page_range: str) -> dict[int, str]:
    """Lay a record's page range over a PDF's pages. Gives nothing if it does not fit.

    The numbers in the margins tell a cover at the front from pages at the back. Without them, one page more is a cover.
    """
    if page_range.isdecimal() and len(page_range) <= _LONGEST_NUMBER:  # only the first page is recorded
        from_first = {page: str(int(page_range) + page - 1) for page in texts}
        return from_first if 2 * _agreeing_pages(from_first, texts) > len(texts) else {}
    match = _RANGE.fullmatch(page_range.strip())
    printed = _expanded(match[1], match[2]) if match else range(0)
    extra_pages = len(texts) - len(printed)
    if not printed or extra_pages < 0:
        return {}
    layouts = []
    for covers in range(min(extra_pages, _MOST_COVER_PAGES) + 1):
        layouts.append({page: str(number) for page, number in enumerate(printed, start=covers + 1)})
    best = max(reversed(layouts), key=lambda layout: _agreeing_pages(layout, texts))
    if 2 * _agreeing_pages(best, texts) >= len(printed):
        return best
    counted = {page: str(page) for page in texts}
    if 2 * _agreeing_pages(counted, texts) > len(texts):  # as in a preprint that happens to be as long
        return {}
    return layouts[-1] if extra_pages <= 1 else {}


def _agreeing_pages(labels: dict[int, str], texts: dict[int, str]) -> int:
    """Count the pages that have their label near their top or their foot."""
    return sum(label in _margin_numbers(texts.get(page, "")) for page, label in labels.items())


def _margin_numbers(page: str) -> list[str]:
    lines = formats.own_text(page).split("\n")
    return re.findall(r"\d+", " ".join(lines[:_LINES_IN_A_MARGIN] + lines[-_LINES_IN_A_MARGIN:]))
