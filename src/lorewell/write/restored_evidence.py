"""Bringing citations up to date with an import. The modules that parse code are imported only when one needs them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from lorewell.core.errors import InputError, NotFoundError
from lorewell.core.types import Header, Item
from lorewell.store import Store
from lorewell.store.citations import Citation


def put_back(store: Store, item: Header, exported: Sequence[Citation], *, only_deleted: bool) -> list[str]:
    """Give an item exported citations in place of those whose target was deleted, and return them as written.

    Unless `only_deleted`, it also gets those that it lacks.
    """
    if not exported:
        return []
    ours = {citation.given: citation for citation in store.citations.of(item)}
    replaced = []
    restored = []
    for citation in exported:
        present = ours.get(citation.given)
        if present is None and not only_deleted:
            restored.append(citation)
        elif present and present.trouble == "deleted" and citation.target_key is not None:
            replaced.append(present)
            restored.append(replace(citation, mentioned=present.mentioned))
    if store.citations.exchange(replaced, restored):
        store.changes.record("derive", item)  # so that other processes hear of it
    return [citation.given for citation in restored]


def recheck(store: Store, citations: Sequence[Citation], *, exported: Item, ours: Item) -> None:
    """Judge citations that were true of an exported item against our item, as if that had been an edit."""
    if (exported.content, exported.state, exported.project) == (ours.content, ours.state, ours.project):
        return

    from lorewell.evidence.recheck import EvidenceRecheck

    EvidenceRecheck(store, exported, ours).recheck(citations)


def cite_again(store: Store, item_key: int, restored_keys: Collection[int]) -> None:
    """Point an item's citations of something deleted at the restored items that they name, as those are now.

    This is for citations that the export does not have. What they quoted was erased with their target.
    """
    item = next(store.items.iter_by_key([item_key]))
    for citation in store.citations.of(item):
        if citation.trouble != "deleted":
            continue
        renewed = _new_citation(store, item, citation.given)
        if renewed and renewed.target_key in restored_keys:
            store.citations.exchange([citation], [replace(renewed, mentioned=citation.mentioned)])
            store.changes.record("derive", item)


def _new_citation(store: Store, item: Item, evidence: str) -> Citation | None:
    """Return the citation that some evidence would now give an item, if any. The item's own stay as they are."""
    from lorewell.evidence.citing import Citer

    before = store.citations.of(item)
    try:
        Citer(store, item).update([evidence])
    except (InputError, NotFoundError):
        return None
    after = store.citations.of(item)
    store.citations.exchange(after, before)
    return next((citation for citation in after if citation.given == evidence), None)
