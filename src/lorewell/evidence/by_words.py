"""Following cited pages and quotations through a change to their source. They have only their words to be found by."""

from dataclasses import replace

from lorewell.core.types import Item, State, fold
from lorewell.evidence import diffs, paged, quoted
from lorewell.evidence.texts import TextShelf
from lorewell.store.citations import Citation
from lorewell.text import times
from lorewell.works import lookup

FORMS_FOUND_BY_WORDS = ("pages", "quotation")

_SHORTEST_MOVED = 30  # characters; anything shorter turns up elsewhere by chance


class WordsRecheck:
    """Brings citations of pages and quotations up to date with an item as it is being saved."""

    def __init__(self, shelf: TextShelf, new: Item) -> None:
        self._shelf = shelf
        self._new = new

    def rechecked(self, citation: Citation) -> Citation:
        """Work out what has become of some evidence in the item, or in the file that has taken its place."""
        if self._new.state is State.LIVE:
            return _found_in(self._new, citation) or self._removed(citation)
        for home in self._shelf.likely_homes(citation, self._new):
            moved = self._moved(citation, self._new, home.item)
            if moved:
                return moved
        return self._removed(citation)

    def received(self, citation: Citation) -> Citation | None:
        """Point a lost citation at the item, if that has taken the place of a file which has gone."""
        left = self._shelf.target(citation)
        if left is None or left.state is State.LIVE:
            return None
        return self._moved(citation, left, self._new)

    def _moved(self, citation: Citation, left: Item, home: Item) -> Citation | None:
        """Point a citation at a version of the same work, or at a file of the same type that is newer than it is.

        An older file that has the words only quotes them.
        """
        is_same_work = lookup.work_id(home) == lookup.work_id(left)
        is_newer = (home.created or times.now()) >= citation.since  # one that is just being saved has no time yet
        is_replacement = is_newer and home.content_type == left.content_type
        if not is_same_work and not (is_replacement and len(citation.text) >= _SHORTEST_MOVED):
            return None
        found = _found_in(home, citation)
        if found is None or found.trouble:
            return None
        return replace(found, since=times.now())

    def _removed(self, citation: Citation) -> Citation:
        diff = diffs.between(citation.text, "")
        if citation.form == "quotation" and self._new.state is State.LIVE:
            diff = quoted.diff_to_nearest(self._new, citation)
        project = fold(self._new.project)
        return replace(citation, trouble="removed", start_line=0, end_line=0, project_folded=project, diff=diff)


def _found_in(source: Item, citation: Citation) -> Citation | None:
    here = replace(citation, target_key=source.key, project_folded=fold(source.project))
    if citation.form == "pages":
        return paged.found_again(source, here)
    return quoted.found_again(source, here)
