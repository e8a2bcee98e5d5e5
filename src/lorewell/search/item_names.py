"""How well an item's name and folder match a query. People name a file for what it is about."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from lorewell.index import terms
from lorewell.store.index.passages import Owner
from lorewell.text.languages import language_of

# What each adds to a score, which is about 1 for a good hit.
_WHOLE_NAME_IN_QUERY = 0.15
_WHOLE_QUERY_IN_NAME = 0.07
_WHOLE_QUERY_IN_FOLDERS = 0.08

_SHORTEST_ABBREVIATION = 3
_LONGEST_NAME = 6  # in terms. A longer title is a sentence, whose words count in each passage already.
_NAMELESS_FILES = {"index", "mod", "lib", "main", "__init__", "init", "readme"}  # they are known by their folder
_NAMELESS_FOLDERS = {"src", "lib", "source", "sources", "main", "pkg", "packages", "crates", "internal"}


class _Naming(NamedTuple):
    """The terms by which an item is known."""

    names: tuple[tuple[str, ...], ...]
    """Those of its file's name, and those of its title."""
    folders: tuple[str, ...]


class NameMatcher:
    """Scores names for one query, given each of its terms' share of their rarity."""

    def __init__(self, rarity_shares: Mapping[str, float]) -> None:
        self._shares = rarity_shares
        self._asked_by_term: dict[str, list[str]] = {}

    def score(self, owner: Owner) -> float:
        """Return what an item's name and folders add to its score."""
        if not owner.path and not owner.title:
            return 0.0
        naming = _naming_of(owner.path, owner.title, owner.content_type)
        best = 0.0
        in_names: set[str] = set()
        for name in naming.names:
            matched = [term for term in name if self._asked_for(term)]
            if matched:
                asked = self._all_asked_for(matched)
                in_names |= asked
                score = _WHOLE_NAME_IN_QUERY * len(matched) / len(name) + _WHOLE_QUERY_IN_NAME * self._share(asked)
                best = max(best, score)
        in_folders = self._all_asked_for(list(naming.folders)) - in_names
        return best + _WHOLE_QUERY_IN_FOLDERS * self._share(in_folders)

    def _asked_for(self, term: str) -> list[str]:
        """List the query's terms that are this one, or of which one is the start of the other, as `auth` may be."""
        if term not in self._asked_by_term:
            self._asked_by_term[term] = [asked for asked in self._shares if _are_alike(term, asked)]
        return self._asked_by_term[term]

    def _all_asked_for(self, name_terms: list[str]) -> set[str]:
        asked: set[str] = set()
        for term in name_terms:
            asked.update(self._asked_for(term))
        return asked

    def _share(self, asked: set[str]) -> float:
        return sum(self._shares[term] for term in sorted(asked))


def _are_alike(one: str, other: str) -> bool:
    shorter, longer = sorted([one, other], key=len)
    if len(shorter) < _SHORTEST_ABBREVIATION or not shorter.isalpha():
        return one == other
    return longer.startswith(shorter)


@lru_cache(maxsize=20_000)
def _naming_of(path: str, title: str, content_type: str) -> _Naming:
    """Find the terms of an item's names and folders. The title of a code file only repeats its name."""
    *all_folders, file_name = path.split("/")
    folders = [folder for folder in all_folders if folder.casefold() not in _NAMELESS_FOLDERS]
    name = file_name.lstrip(".").rsplit(".", 1)[0]
    if folders and name.casefold() in _NAMELESS_FILES:
        name = folders.pop()

    names = [_terms_of(name)]
    title_terms = _terms_of(title)
    is_code_file = bool(path and language_of(content_type))
    if not is_code_file and len(title_terms) <= _LONGEST_NAME:
        names.append(title_terms)
    return _Naming(names=tuple(names), folders=_terms_of(" ".join(folders)))


def _terms_of(name: str) -> tuple[str, ...]:
    """List the content terms of a name, with one for each part of an identifier and none for the whole of it."""
    found: list[str] = []
    for word in terms.words(name):
        for part in terms.parts(word):
            found += terms.cut(part).asked
    return tuple(found)
