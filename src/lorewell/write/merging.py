"""Making one item of two that turn out to be the same file. Nothing that people added to either is lost."""

from collections.abc import Mapping
from dataclasses import replace

from lorewell.core.file_texts import added_metadata
from lorewell.core.grants import Access
from lorewell.core.types import LINK_ORIGIN_PREFIX, SOURCE_ORIGIN, Item, shortened_id
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.store.item_writes import ItemWrites
from lorewell.write import additions, restored_evidence
from lorewell.write.additions import Annotations
from lorewell.write.copies import Copy, FileCopies
from lorewell.write.writer import Writer


def merge_items(context: Context, outer: Writer, kept_key: int, other_key: int, copies: Mapping[str, Copy]) -> Item:
    """Give one item these copies and all that belongs to another, which is deleted.

    It runs in the transaction of `outer`. Where only one value can hold, the other's is kept in the history.
    """
    outer.forget(other_key)
    context = context.unrestricted()
    store = context.store
    rows = ItemWrites(store.scope)
    writer = Writer(context, bulk=True)
    with writer.transaction():
        other = _load(context, other_key)
        history = store.versions.all(other)
        citations_of_other = store.citations.of_target(other)
        kept = _load(context, kept_key)
        own_citations = [replace(citation, item_key=kept_key) for citation in store.citations.of(other)]
        restored_evidence.put_back(store, kept, own_citations, only_deleted=False)
        _keep_names_of_lost_copies(store, kept_key, other_key, copies)
        rows.hand_over(other, kept)

        kept = _load(context, kept_key)
        joined = additions.join(store, kept, _additions_of(other))
        if history or joined.left_out or other.content != kept.content:
            kept = rows.add_history(kept, [*history, other])
        kept = writer.save(kept, replace(joined.item, version=kept.version), Access.ANNOTATE, at=kept.updated)
        kept = FileCopies(context, writer).save(kept, copies, at=other.updated)

        redirected = [replace(citation, target_key=kept.key) for citation in citations_of_other]
        redirected = [citation for citation in redirected if citation.item_key != other_key]
        store.citations.exchange([], redirected)
        restored_evidence.recheck(store, redirected, exported=replace(other, key=kept.key), ours=kept)
    return kept


def _keep_names_of_lost_copies(store: Store, kept_key: int, other_key: int, copies: Mapping[str, Copy]) -> None:
    """Make former ids of the URIs that two items have in other checkouts than their main ones, and are to lose."""
    uris = {mirror.uri for mirror in store.files.others(kept_key) + store.files.others(other_key)}
    lost_uris = uris - {copy.mirror.uri for copy in copies.values()}
    if lost_uris:
        store.former_ids.add(kept_key, [shortened_id(uri) for uri in lost_uris])


def _additions_of(item: Item) -> Annotations:
    """Collect what people, agents and their flows added to a file's item."""
    tags = []
    for tag in item.tags:
        is_from_its_text = tag.origin == SOURCE_ORIGIN or tag.origin.startswith(LINK_ORIGIN_PREFIX)
        if not is_from_its_text:
            tags.append(tag)
    return Annotations(
        notes=item.notes,
        summary=item.summary if item.summary_method == "given" else "",
        metadata=added_metadata(item),
        tags=tags,
        project=item.project,
        kind=item.kind,
    )


def _load(context: Context, key: int) -> Item:
    return next(context.store.items.iter_by_key([key]))
