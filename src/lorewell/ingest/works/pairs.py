"""Finding the pairs of papers that are worth comparing, by the clues that they share."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from lorewell.ingest.works.versions import WorkVersion
from lorewell.store import Store
from lorewell.works.tag_keys import ARXIV, DOI, SURNAME

_MOST_SHARING_A_CLUE = 30
"""More than these share only such lines as a journal's name."""


class ProjectClues:
    """The clues of all the live papers of a project. Those of the ones that have changed are worked out anew."""

    def __init__(self, store: Store, project: str) -> None:
        stored = store.papers.clues(project, [DOI, ARXIV, SURNAME])
        self._known = stored.compared
        self.fresh = stored.not_compared
        """By key, the clues of the papers that have not been compared with the others as they are now."""
        for item in store.items.iter_by_key(stored.unread_keys):
            self.fresh[item.key] = WorkVersion(item).clues()

    def pairs(self) -> list[tuple[int, int]]:
        """List the keys of each two papers that share a rare clue, of which one is fresh. The newer comes first."""
        found: set[tuple[int, int]] = set()
        for keys in self._sharers_of_fresh_clues():
            for key in keys:
                if key in self.fresh:
                    found.update((max(key, other), min(key, other)) for other in keys if other != key)
        return sorted(found)

    def _sharers_of_fresh_clues(self) -> Iterator[list[int]]:
        if not self.fresh:
            return
        keys_by_clue = _keys_by_clue(self.fresh)
        for key, clues in self._known.items():
            for clue in filter(keys_by_clue.__contains__, clues.split()):
                keys_by_clue[clue].append(key)
        for keys in keys_by_clue.values():
            if 1 < len(keys) <= _MOST_SHARING_A_CLUE:
                yield keys


def _keys_by_clue(clues_by_key: Mapping[int, str]) -> dict[str, list[int]]:
    keys_by_clue = defaultdict(list)
    for key, clues in clues_by_key.items():
        for clue in clues.split():
            keys_by_clue[clue].append(key)
    return keys_by_clue
