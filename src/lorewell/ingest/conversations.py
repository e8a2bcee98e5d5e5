"""The turns of the conversations that a source holds. Each is an item with an edge to that source."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from lorewell.core.grants import Access
from lorewell.core.types import MARKDOWN, Header, Item, State, Tag, shortened_id
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.text import formats
from lorewell.write.tagging import new_edge, retag, with_derived
from lorewell.write.writer import Writer

if TYPE_CHECKING:
    from lorewell.sources.document import Thread

_TURN_OF = "turn_of"  # the key of the edge from a turn to each source that holds it
_ORIGIN = "conversation"
_UNNAMED_THREADS = "chat:"
_TURNS_PER_TRANSACTION = 200


def is_or_was_chat(old: Header | None, saved: Header) -> bool:
    """Tell whether a source holds conversations now or did before this save, so that its turns must be synced."""
    if saved.content_type == formats.CHAT:
        return True
    return old is not None and old.content_type == formats.CHAT


def sync_turns(
    context: Context, source: Header, threads: Sequence["Thread"], tags: Mapping[str, list[str]], *, enrich: bool
) -> None:
    """Make the turns of these threads the source's only ones. A turn that no source holds now is marked missing."""
    leftover_ids = {turn.id for turn in _stored_turns(context.store, source)}
    turns = _turn_items(source, threads, _unnamed_prefix(source, leftover_ids))
    while batch := list(islice(turns, _TURNS_PER_TRANSACTION)):
        _save_turns(context, source, batch, tags, enrich=enrich)
        for turn in batch:
            leftover_ids.discard(turn.id)
    remaining = iter(leftover_ids)
    while ids := list(islice(remaining, _TURNS_PER_TRANSACTION)):
        _detach_turns(context, source, ids)


def only_from(store: Store, source: Header) -> list[Header]:
    """List the turns of a source that no other source holds."""
    if source.content_type != formats.CHAT:
        return []
    return [turn for turn in _stored_turns(store, source) if turn.values(_TURN_OF) == [source.id]]


def _stored_turns(store: Store, source: Header) -> list[Header]:
    """List the turns that have an edge to a source."""
    keys = [edge.source_key for edge in store.edges.incoming(source, _ORIGIN)]
    return list(store.items.by_key(keys).values())


def _unnamed_prefix(source: Header, turn_ids: set[str]) -> str:
    """Return how the ids start of a source's threads that have no id of their own.

    It is made from the source once, and afterwards read from its turns, so that renaming the source changes nothing.
    """
    for id in turn_ids:
        if id.startswith(_UNNAMED_THREADS):
            return id.partition("/")[0]
    return _UNNAMED_THREADS + _digest(f"{source.id} {source.key}")[:12]


def _turn_items(source: Header, threads: Sequence["Thread"], unnamed_prefix: str) -> Iterator[Item]:
    """Yield an unsaved item for each turn of each thread. A thread without an id is numbered after the prefix."""
    for number, thread in enumerate(threads, start=1):
        thread_id = shortened_id(" ".join(thread.id.split())) or f"{unnamed_prefix}/{number}"
        yield from _thread_items(thread, thread_id, source.project)


def _thread_items(thread: "Thread", thread_id: str, project: str) -> Iterator[Item]:
    """Yield an unsaved item for each turn of a thread. One without a time takes that of the turn before it.

    A turn without an id is named for its words and not its position, so that what people add to it stays with it
    when earlier lines are removed.
    """
    created = ""
    times_said = Counter[str]()
    for turn in thread.turns:
        created = turn.created or created
        words_digest = _digest(f"{turn.speaker}\0{turn.text}")[:10]
        times_said[words_digest] += 1
        turn_id = " ".join(turn.id.split()) or f"{words_digest}-{times_said[words_digest]}"
        yield Item(
            id=shortened_id(f"{thread_id}/{turn_id}"),
            kind="conversation",
            project=project,
            title=thread.title,
            content=turn.text,
            link=thread.link,
            created=created,
            tags=(
                Tag(key="thread", value=thread_id, origin=_ORIGIN),
                Tag(key="speaker", value=turn.speaker or "unknown", origin=_ORIGIN),
            ),
        )


def _save_turns(
    context: Context, source: Header, turns: list[Item], tags: Mapping[str, list[str]], *, enrich: bool
) -> None:
    """Save some of a source's turns in one transaction. A new one is dated to when it was said."""
    store = context.store
    writer = Writer(context, bulk=True, enrich=enrich)
    for turn in turns:
        writer.prepare(turn.content, MARKDOWN)
    with writer.transaction():
        for turn in turns:
            old = store.items.get(turn.id)
            new = retag(context, _merged(old, turn, source), tags)
            said_at = turn.created or source.updated
            saved = writer.save(old, new, Access.MIRROR, at="" if old else said_at)
            if enrich:
                writer.queue_enrichment(saved)


def _merged(old: Item | None, turn: Item, source: Header) -> Item:
    """Return the item to save for a turn: `old`, if it was stored before, with the turn's text and tags.

    It gets an edge to `source`. One turn can be in several exports, so its edges to the others stay.
    """
    edge = new_edge(_TURN_OF, source.id, _ORIGIN)
    if old is None:
        return with_derived(turn, _ORIGIN, [*turn.tags, edge])
    earlier_edges = []
    if old.state is State.LIVE:
        earlier_edges = [tag for tag in old.tags if tag.key == _TURN_OF]
    new = replace(old, kind=turn.kind, title=turn.title, content=turn.content, link=turn.link, state=State.LIVE)
    return with_derived(new, _ORIGIN, [*turn.tags, *earlier_edges, edge])


def _detach_turns(context: Context, source: Header, ids: list[str]) -> None:
    """Take turns from a source in one transaction. One that another source holds loses an edge; others go missing."""
    store = context.store
    writer = Writer(context, bulk=True)
    with writer.transaction():
        for id in ids:
            old = store.items.get(id)
            if old is None:
                continue
            if len(old.values(_TURN_OF)) > 1:
                other_tags = tuple(tag for tag in old.tags if not (tag.key == _TURN_OF and tag.value == source.id))
                new = replace(old, tags=other_tags)
            else:
                new = replace(old, state=State.MISSING)
            writer.save(old, new, Access.MIRROR, at=old.updated)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
