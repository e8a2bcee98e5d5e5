"""Turning the links and citations in an item's text into edges, and a note's hashtags into tags."""

from dataclasses import dataclass
from typing import NamedTuple

from lorewell.core.types import LINK_ORIGIN_PREFIX, Item, Tag, fold
from lorewell.enrich import mutations
from lorewell.enrich.mutations import Processed, SetTags
from lorewell.registry import Context
from lorewell.registry.arguments import tag_key
from lorewell.text import citation_syntax, exported_notes
from lorewell.text.links import Link, as_markdown, links, whole_link
from lorewell.works import lookup
from lorewell.works.tag_keys import CITES
from lorewell.write import hashtags, linking, tag_specs
from lorewell.write.tagging import new_edge, with_derived

_MOST_LINKS = 2_000


@dataclass(frozen=True, kw_only=True)
class Links(Processed):
    """The ids that an item links to, and those of them that are only stubs."""

    links: list[str]
    unresolved: list[str]


class _Meaning(NamedTuple):
    """The edge that a link stands for."""

    predicate: str
    explanation: str


def extract_links(context: Context, item_id: str, predicate: str, *, create_targets: bool) -> Links:
    """Save an item's links as edges of one predicate, in place of those found before.

    A link to an item that does not exist makes a stub with `create_targets`, and is dropped without. A citation
    makes a `cites_work` edge once its work is there, and never a stub.
    """
    item = mutations.target(context, item_id)
    origin = LINK_ORIGIN_PREFIX + predicate
    meanings = _links_in(context, item, predicate)
    found = list(meanings)[:_MOST_LINKS]
    resolved: dict[Link, tuple[str, bool]] = {}
    target_exists: dict[str, bool] = {}
    citation_keys = citation_syntax.keys_cited_by(item)[:_MOST_LINKS]
    if citation_keys:
        linking.await_works(context.store, item, citation_keys)
    typed_tags = hashtags.typed_in(context.store, item)

    def with_edges(current: Item) -> Item:
        # This runs again inside the write if need be, so no target can arrive between being sought and being stubbed.
        resolved.clear()
        resolved.update(linking.resolve(context.store, current, found))
        missing_ids = [id for id, exists in resolved.values() if not exists]
        hidden_ids = context.store.items.invisible_ids(missing_ids)
        target_exists.clear()
        edges: list[Tag] = []
        for link, (id, exists) in resolved.items():
            if exists or (create_targets and id not in hidden_ids):
                target_exists[id] = exists
                edges.append(new_edge(meanings[link].predicate, id, origin, meanings[link].explanation))
        edges += _edges_to_works(context, current, citation_keys, origin)
        tagged = with_derived(current, hashtags.ORIGIN, typed_tags)
        return with_derived(tagged, origin, edges)

    def remember_meanings() -> None:
        linking.remember(context.store, item, resolved)

    applied = mutations.apply(context, item, with_edges, beside=remember_meanings)
    target_ids = list(target_exists)
    return Links(
        links=target_ids,
        unresolved=[id for id in target_ids if not target_exists[id]],
        method="markdown",
        mutations=[SetTags(tags={predicate: target_ids}).to_data()],
        applied=applied,
    )


def _edges_to_works(context: Context, item: Item, citation_keys: list[str], origin: str) -> list[Tag]:
    """Make an edge to the record of each of these keys that has one."""
    if not citation_keys:
        return []
    records = lookup.by_keys(context.store, citation_keys, item.project)
    return [new_edge(CITES, record.id, origin) for record in records.values() if record.id != item.id]


def _links_in(context: Context, item: Item, predicate: str) -> dict[Link, _Meaning]:
    """Find the distinct links in an item's notes and, if that is Markdown or Org, its content, each with what it means.

    A note of an exported vault states its edges. Its other additions, such as its links to evidence, make none.
    """
    meanings: dict[Link, _Meaning] = {}
    found: list[Link] = []
    content = as_markdown(item.content, item.content_type)
    if content:
        layers = exported_notes.layers(content, context.settings)
        found += links(layers[-1].inner if layers else content)
        for layer in layers:
            meanings = _stated_edges(layer) | meanings
            found += links(layer.notes)
    found += links(item.notes)

    found = list(dict.fromkeys(found))[:_MOST_LINKS]
    own_predicates = _predicates_from_front_matter(context, found)
    for link in found:
        meanings.setdefault(link, _Meaning(predicate=own_predicates.get(link, predicate), explanation=link.property))
    return meanings


def _stated_edges(layer: exported_notes.Layer) -> dict[Link, _Meaning]:
    """Return the edges that an exported note states, except under the keys that no file may set."""
    meanings = {}
    for edge in layer.edges:
        link = whole_link(edge.target, edge.key)
        try:
            key = tag_key(edge.key)
        except ValueError:
            continue
        if link and key not in (*tag_specs.NEVER_DERIVED, "tag") and not key.startswith("_"):
            meanings[link] = _Meaning(predicate=key, explanation=edge.explanation)
    return meanings


def _predicates_from_front_matter(context: Context, found: list[Link]) -> dict[Link, str]:
    """For each link under a front matter key that takes edges, such as `supersedes`, return that key."""
    key_by_link = {link: fold(link.property) for link in found if link.property}
    specs = tag_specs.specs(context.store, list(set(key_by_link.values())))
    return {link: key for link, key in key_by_link.items() if specs[key].inverse}
