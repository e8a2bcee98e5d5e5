"""Joining the works of one citation, as in `[1-3]` or `(Smith, 2004a, 2004b; Chen, 2010)`."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from lorewell.manuscripts.csl.marked_text import glued, joined
from lorewell.manuscripts.csl.rendering import StyledWork

_SHORTEST_RANGE = 3


@dataclass(frozen=True, kw_only=True)
class ShownCite:
    """One work of a citation, as marked text."""

    text: str
    without_author: str = ""
    author: str = ""
    work: StyledWork | None = None
    """None if its key is unknown."""
    has_locator: bool = False
    prefix: str = ""
    suffix: str = ""

    @property
    def is_plain(self) -> bool:
        """Whether it says no more than which work is meant."""
        return self.work is not None and not (self.has_locator or self.prefix or self.suffix)

    def with_affixes(self, text: str) -> str:
        return glued(self.prefix, text, self.suffix)


def collapsed(cites: list[ShownCite], citation: Any) -> str:
    """Join cites as a style's `citation` element asks."""
    delimiter = citation.layout.get("delimiter", "")
    collapse = citation.get("collapse", "")
    if collapse == "citation-number":
        return joined(_number_ranges(cites), delimiter)
    if not collapse:
        return joined([cite.with_affixes(cite.text) for cite in cites], delimiter)

    text = ""
    gap = ""
    for group in _by_author(cites):
        text = joined([text, _one_author(group, citation)], gap)
        gap = citation.get("after-collapse-delimiter", delimiter) if len(group) > 1 else delimiter
    return text


def _number_ranges(cites: list[ShownCite]) -> list[str]:
    runs: list[list[ShownCite]] = []
    for cite in cites:
        if runs and _is_next_number(runs[-1][-1], cite):
            runs[-1].append(cite)
        else:
            runs.append([cite])
    texts = []
    for run in runs:
        if len(run) >= _SHORTEST_RANGE:
            texts.append(f"{run[0].text}–{run[-1].text}")
        else:
            texts += [cite.with_affixes(cite.text) for cite in run]
    return texts


def _is_next_number(one: ShownCite, other: ShownCite) -> bool:
    if one.work is None or other.work is None:
        return False
    return one.is_plain and other.is_plain and other.work.number == one.work.number + 1


def _by_author(cites: list[ShownCite]) -> list[list[ShownCite]]:
    """Gather the cites of each author where the first of them stands. One with a prefix starts afresh."""
    groups: list[list[ShownCite]] = []
    open_groups: dict[str, list[ShownCite]] = {}
    for cite in cites:
        if cite.prefix:
            open_groups.clear()
        if cite.author and cite.author in open_groups:
            open_groups[cite.author].append(cite)
        else:
            groups.append([cite])
            open_groups[cite.author] = groups[-1]
    return groups


def _one_author(group: list[ShownCite], citation: Any) -> str:
    """Name an author once. After a locator comes the stronger delimiter, or the next year would look like a page."""
    delimiter = citation.layout.get("delimiter", "")
    in_group = citation.get("cite-group-delimiter", ", ")
    text = group[0].with_affixes(group[0].text)
    for before, cite in pairwise(group):
        if citation.get("collapse") != "year" and cite.work and _differ_by_letter(before, cite):
            text = glued(text, citation.get("year-suffix-delimiter", delimiter), cite.work.year_suffix)
        else:
            gap = citation.get("after-collapse-delimiter", delimiter) if before.has_locator else in_group
            text = joined([text, cite.with_affixes(cite.without_author)], gap)
    return text


def _differ_by_letter(one: ShownCite, other: ShownCite) -> bool:
    """Say whether two cites are of one year, such as 2004a and 2004b."""
    if not (one.work and other.work and one.is_plain and other.is_plain):
        return False
    if not (one.work.year_suffix and other.work.year_suffix):
        return False
    year = one.without_author.removesuffix(one.work.year_suffix)
    return year == other.without_author.removesuffix(other.work.year_suffix)
