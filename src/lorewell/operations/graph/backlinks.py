"""The operation that lists what links to an item, with the words around each link."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal

from lorewell.core.types import Header, Item
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, ItemId, Limit, about
from lorewell.store import Store
from lorewell.text.links import as_markdown
from lorewell.text.mentions import WrittenLink, written_links
from lorewell.works.tag_keys import CITES
from lorewell.write import linking

_MOST_MENTIONS = 10
_MOST_LINKS_RESOLVED = 2_000
"""As many as can make edges."""
_MOST_TEXTS_REMEMBERED = 100

_TextField = Literal["content", "notes"]


@dataclass(frozen=True, kw_only=True)
class LinkMention:
    """One link, in its sentence or its property, as plain text."""

    field: _TextField
    line: int
    property: str
    """The front matter key that it stands under, if any."""
    before: str
    label: str
    after: str

    @classmethod
    def of(cls, written: WrittenLink, field: _TextField) -> "LinkMention":
        """Quote a link with the words around it."""
        before, after = written.surroundings()
        return cls(
            field=field, line=written.line, property=written.property, before=before, label=written.label, after=after
        )


@dataclass(frozen=True, kw_only=True)
class Backlink:
    """An item that links to another."""

    id: str
    title: str
    summary: str
    path: str | None
    mentions: list[LinkMention]
    """The first ten of its links to that item."""
    mention_count: int


@dataclass(frozen=True, kw_only=True)
class Backlinks:
    """A page of the items that link to an item, the last changed first."""

    results: list[Backlink]
    count: int
    total: int


@operation(Effect.READ)
def list_backlinks(
    context: Context,
    id: ItemId,
    limit: Limit = 20,
    offset: Annotated[Count, about("How many linking items to skip.")] = 0,
) -> Backlinks:
    """List the items that link to an item, each with the sentence or property around its links."""
    context.settings.enforce_page(limit)
    store = context.store
    with store.snapshot():
        target = store.items.headers([id]).get(id)
        if target is None:
            return Backlinks(results=[], count=0, total=0)
        keys = store.edges.linking_keys(target, except_predicate=CITES)
        page = keys[offset : offset + limit]
        by_key = {source.key: _backlink(store, source, target) for source in store.items.iter_by_key(page)}
    return Backlinks(results=[by_key[key] for key in page], count=len(page), total=len(keys))


def _backlink(store: Store, source: Item, target: Header) -> Backlink:
    """Find the links to a target in an item's content and notes. They are resolved as they were for its edges."""
    texts: dict[_TextField, str] = {"content": as_markdown(source.content, source.content_type), "notes": source.notes}
    found: list[tuple[WrittenLink, _TextField]] = []
    for field, text in texts.items():
        found += [(written, field) for written in _links_written_in(text)]

    distinct = list(dict.fromkeys(written.link for written, _ in found))
    resolved = linking.resolve(store, source, distinct[:_MOST_LINKS_RESOLVED])
    to_target = {link for link, (id, _) in resolved.items() if id == target.id}
    mentions = [(written, field) for written, field in found if written.link in to_target]
    return Backlink(
        id=source.id,
        title=source.title,
        summary=source.summary,
        path=source.path,
        mentions=[LinkMention.of(written, field) for written, field in mentions[:_MOST_MENTIONS]],
        mention_count=len(mentions),
    )


@lru_cache(_MOST_TEXTS_REMEMBERED)
def _links_written_in(text: str) -> tuple[WrittenLink, ...]:
    """Find a text's links, only once: an open workspace asks for the backlinks again after every write to the store."""
    return tuple(written_links(text))
