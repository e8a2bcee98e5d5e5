"""Telling apart the works whose citations would be the same: by more names, fuller names, a title or a letter."""

from collections import defaultdict

from lorewell.manuscripts.csl.marked_text import unmarked
from lorewell.manuscripts.csl.rendering import Rendering, StyledWork
from lorewell.manuscripts.csl.styles import CitationStyle
from lorewell.manuscripts.csl.variables import CitedName
from lorewell.text import numerals

_MOST_NAMES_ADDED = 30


def disambiguate(works: list[StyledWork], style: CitationStyle) -> None:
    """Take each of the steps that a style allows. The works must be in the bibliography's order."""
    citation = style.citation
    adds_given_names = citation.get("disambiguate-add-givenname") == "true"
    rule = citation.get("givenname-disambiguation-rule", "by-cite") if adds_given_names else ""
    if rule not in ("", "by-cite"):
        _tell_namesakes_apart(works, style, rule)
    for alike in _alike(works, style):
        if rule == "by-cite":
            _add_given_names(alike, style)
        if citation.get("disambiguate-add-names") == "true":
            for still_alike in _alike(alike, style):
                _add_names(still_alike, style, with_given_names=rule == "by-cite" or rule.startswith("all-names"))
        for still_alike in _alike(alike, style):
            for work in still_alike:
                work.is_ambiguous = True
        if citation.get("disambiguate-add-year-suffix") == "true":
            for still_alike in _alike(alike, style):
                for number, work in enumerate(still_alike, start=1):
                    work.year_suffix = numerals.column_letters(number).lower()


def _cited(work: StyledWork, style: CitationStyle) -> tuple[str, list[CitedName]]:
    """Return a work's shortest citation, and the names in it."""
    item = Rendering(work=work, section=style.citation, positions=frozenset({"subsequent"}))
    return unmarked(style.citation.layout.render_children(item)), item.shown_names


def _alike(works: list[StyledWork], style: CitationStyle) -> list[list[StyledWork]]:
    """Group the works that share their citation with another."""
    by_citation = defaultdict(list)
    for work in works:
        by_citation[_cited(work, style)[0]].append(work)
    return [group for group in by_citation.values() if len(group) > 1]


def _tell_namesakes_apart(works: list[StyledWork], style: CitationStyle, rule: str) -> None:
    """Give initials or given names to the different people who have one family name, in whichever work."""
    shown = {work: _cited(work, style)[1] for work in works}
    if rule.startswith("primary-name"):
        shown = {work: names[:1] for work, names in shown.items()}
    everyone = [name for names in shown.values() for name in names]
    fullness = _fullness_needed(everyone)
    most = 1 if rule.endswith("with-initials") else 2
    for work, names in shown.items():
        work.fuller_names |= {name: fullness[name] for name in names if 0 < fullness[name] <= most}


def _add_given_names(alike: list[StyledWork], style: CitationStyle) -> None:
    """Make fuller the first names in which some works differ."""
    shown = [_cited(work, style)[1] for work in alike]
    for names in zip(*shown, strict=False):
        fullness = _fullness_needed(list(names))
        if any(fullness.values()):
            for work, name in zip(alike, names, strict=True):
                work.fuller_names[name] = max(fullness[name], work.fuller_names.get(name, 0))
            for still_alike in _alike(alike, style):
                if len(still_alike) < len(alike):
                    _add_given_names(still_alike, style)
            return


def _add_names(alike: list[StyledWork], style: CitationStyle, *, with_given_names: bool) -> None:
    """Show the fewest more names that tell any of some works apart. If none do, no more are shown."""
    before = alike[0].least_names
    longest = max((len(names) for work in alike for names in work.variables.names.values()), default=0)
    for count in range(max(before + 1, 2), min(longest, _MOST_NAMES_ADDED) + 1):
        for work in alike:
            work.least_names = count
        if with_given_names:
            for still_alike in _alike(alike, style):
                _add_given_names(still_alike, style)
        groups = _alike(alike, style)
        if groups != [alike]:
            for still_alike in groups:
                _add_names(still_alike, style, with_given_names=with_given_names)
            return
    for work in alike:
        work.least_names = before


def _fullness_needed(names: list[CitedName]) -> dict[CitedName, int]:
    """Say of each name whether it needs nothing (0), its initials (1) or its given name (2) among the others."""
    families = defaultdict(set)
    for name in names:
        families[name.particle, name.family].add(name)
    needed = {}
    for family in families.values():
        for name in family:
            others = [other for other in family if not _may_be_one_person(name, other)]
            shares_initials = any(_initials(other) == _initials(name) for other in others)
            needed[name] = 2 if shares_initials else min(len(others), 1)
    return needed


def _given_words(name: CitedName) -> list[str]:
    return name.given.replace(".", " ").replace("-", " ").split()


def _initials(name: CitedName) -> list[str]:
    return [word[0] for word in _given_words(name)]


def _may_be_one_person(one: CitedName, other: CitedName) -> bool:
    """Say whether two names of one family differ only in that one has initials where the other has names."""
    if _initials(one) != _initials(other):
        return False
    pairs = zip(_given_words(one), _given_words(other), strict=True)
    return all(first == second or min(len(first), len(second)) == 1 for first, second in pairs)
