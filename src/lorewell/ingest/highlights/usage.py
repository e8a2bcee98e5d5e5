"""Telling whether people have made anything of a highlight, so that it must outlast its file."""

from lorewell.core.types import Header, Item
from lorewell.ingest.usage import has_additions
from lorewell.store import Store
from lorewell.works import highlights
from lorewell.works.highlights import MARKING, Marking


class HighlightUsage:
    """What people have added to the highlights of one file."""

    def __init__(self, store: Store, holder: Header) -> None:
        self._store = store
        self._holder = holder
        self._evidence_by_source: dict[str, set[str]] = {}

    def is_used(self, item: Item) -> bool:
        """Say whether someone has edited, tagged, linked or cited a highlight. Its file's own tags do not count."""
        if highlights.comment_of(item) != Marking.of(item).comment.strip():
            return True
        if has_additions(self._store, item, self._holder, {MARKING}):
            return True
        edges = self._store.edges.touching(item, 1, stubs=False)
        if any(edge.target_key == item.key and edge.predicate != "duplicates" for edge in edges):
            return True
        return item.id in self._evidence_in(highlights.source_id(item))

    def _evidence_in(self, source_id: str | None) -> set[str]:
        """Return how the citations of a source were spelt. To cite a highlight is to cite its words there."""
        if source_id is None:
            return set()
        if source_id not in self._evidence_by_source:
            citations = self._store.citations.of_target(self._store.items.require(source_id))
            self._evidence_by_source[source_id] = {citation.given for citation in citations}
        return self._evidence_by_source[source_id]
