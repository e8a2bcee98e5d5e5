"""The texts that a recheck reads besides the one that changed: other files, and earlier versions."""

from lorewell.core.types import Filter, Item, State
from lorewell.evidence.regions import CitableText, own_name
from lorewell.evidence.resemblance import CodeDefinition, definitions_in
from lorewell.index import terms
from lorewell.index.bm25 import KeywordScorer
from lorewell.index.entries import name_term
from lorewell.store import Store
from lorewell.store.citations import Citation

_PASSAGES_TRIED = 20


class TextShelf:
    """Loads texts for one recheck, and parses each of them once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._texts: dict[tuple[int, str, str], CitableText] = {}
        self._definitions: dict[CitableText, dict[str, CodeDefinition]] = {}

    def text(self, item: Item) -> CitableText:
        """Return an item's text."""
        key = (item.key, item.content_type, item.content)
        if key not in self._texts:
            self._texts[key] = CitableText(item)
        return self._texts[key]

    def definitions(self, source: CitableText | None) -> dict[str, CodeDefinition]:
        """Return the definitions in a text, by name. Without a text there are none."""
        if source is None:
            return {}
        if source not in self._definitions:
            self._definitions[source] = definitions_in(source)
        return self._definitions[source]

    def target(self, citation: Citation) -> Item | None:
        """Load the item that a citation points at. None if it was deleted, or the caller may not see it."""
        if citation.target_key is None:
            return None
        header = self._store.items.by_key([citation.target_key]).get(citation.target_key)
        return self._store.items.get(header.id) if header else None

    def as_of(self, item: Item, time: str) -> CitableText | None:
        """Return the text that a stored item had at a time. None if its file was not there."""
        earlier = self._store.versions.as_of(item, time)
        if earlier is None or self._state_as_of(item, time) is not State.LIVE:
            return None
        return self.text(earlier)

    def _state_as_of(self, item: Item, time: str) -> State:
        """Return an item's state at a time. Versions do not have it, and a missing file keeps its text."""
        for change in self._store.changes.of_item(item.key):
            if change.at > time and change.reversal and "state" in change.reversal.before:
                return State(change.reversal.before["state"])
        return item.state

    def likely_homes(self, citation: Citation, left: Item) -> list[CitableText]:
        """List the files, in the project of the item that some evidence has `left`, that have its words or its name."""
        wanted = [*citation.hook.split(), *terms.commonest(citation.text)]
        keys = KeywordScorer(self._store, wanted).best(wanted, _PASSAGES_TRIED, None)
        if citation.name:  # with its class too, as many files may have a `close`
            defining = [name_term(citation.name), name_term(own_name(citation.name))]
            keys += KeywordScorer(self._store, defining).best(defining, _PASSAGES_TRIED, None)
        owners = self._store.passages.owners(keys, Filter(project=left.project, exclude=(left.id,)))

        homes = []
        for id in dict.fromkeys(owners[key].id for key in keys if key in owners):
            item = self._store.items.require(id)
            if item.is_source and item.state is State.LIVE:
                homes.append(self.text(item))
        return homes
