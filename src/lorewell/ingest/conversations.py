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

_KEY = "turn_of"
_ORIGIN = "conversation"
_NAMELESS = "chat:"
_BATCH = 200


def sync(
    context: Context, source: Header, threads: Sequence["Thread"], tags: Mapping[str, list[str]], *, enrich: bool
) -> None:
    """Make the source's turns these. One that no source holds any longer is marked missing."""
    store = context.store
    earlier = {turn.id for turn in _turns(store, source)}
    # Threads without ids of their own are named after their source once, so that renaming it changes nothing.
    prefix = next((id.partition("/")[0] for id in earlier if id.startswith(_NAMELESS)), "")
    prefix = prefix or _NAMELESS + hashlib.sha256(f"{source.id} {source.key}".encode()).hexdigest()[:12]
    wanted = _wanted(source, threads, prefix)
    while batch := list(islice(wanted, _BATCH)):
        writer = Writer(context, bulk=True, enrich=enrich)
        for turn in batch:
            writer.prepare(turn.content, MARKDOWN)
        with writer.transaction():
            for turn in batch:
                earlier.discard(turn.id)
                old = store.items.get(turn.id)
                new = retag(context, _merged(old, turn, source), tags)
                saved = writer.save(old, new, Access.MIRROR, at="" if old else turn.created or source.updated)
                if enrich:
                    writer.enrich(saved)
    dropped = iter(earlier)
    while ids := list(islice(dropped, _BATCH)):
        writer = Writer(context, bulk=True)
        with writer.transaction():
            for old in filter(None, map(store.items.get, ids)):
                if len(old.values(_KEY)) > 1:
                    new = replace(old, tags=tuple(tag for tag in old.tags if (tag.key, tag.value) != (_KEY, source.id)))
                else:
                    new = replace(old, state=State.MISSING)
                writer.save(old, new, Access.MIRROR, at=old.updated)


def only_from(store: Store, source: Header) -> list[Header]:
    """The turns that no other source holds."""
    turns = _turns(store, source) if source.content_type == formats.CHAT else []
    return [turn for turn in turns if turn.values(_KEY) == [source.id]]


def _turns(store: Store, source: Header) -> list[Header]:
    return list(store.items.by_key([found.source_key for found in store.edges.incoming(source, _ORIGIN)]).values())


def _wanted(source: Header, threads: Sequence["Thread"], prefix: str) -> Iterator[Item]:
    for number, thread in enumerate(threads, start=1):
        name, created = shortened_id(" ".join(thread.id.split())) or f"{prefix}/{number}", ""
        repeats = Counter[str]()
        for turn in thread.turns:
            created = turn.created or created
            # Named for its words and not its position, so that what people add stays with it when lines are removed.
            said = hashlib.sha256(f"{turn.speaker}\0{turn.text}".encode()).hexdigest()[:10]
            repeats[said] += 1
            yield Item(
                id=shortened_id(f"{name}/{' '.join(turn.id.split()) or f'{said}-{repeats[said]}'}"),
                kind="conversation",
                project=source.project,
                title=thread.title,
                content=turn.text,
                link=thread.link,
                created=created,
                tags=(Tag("thread", name, _ORIGIN), Tag("speaker", turn.speaker or "unknown", _ORIGIN)),
            )


def _merged(old: Item | None, turn: Item, source: Header) -> Item:
    if old is None:
        return with_derived(turn, _ORIGIN, [*turn.tags, new_edge(_KEY, source.id, _ORIGIN)])
    others = [tag for tag in old.tags if tag.key == _KEY and old.state is State.LIVE]
    new = replace(old, kind=turn.kind, title=turn.title, content=turn.content, link=turn.link, state=State.LIVE)
    return with_derived(new, _ORIGIN, [*turn.tags, *others, new_edge(_KEY, source.id, _ORIGIN)])
