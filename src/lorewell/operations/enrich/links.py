"""Processing actions that derive edges from an item's text."""

from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from lorewell.core.grants import Access
from lorewell.core.types import Item, fold
from lorewell.enrich import mutations
from lorewell.enrich.mutations import Processed, SkippedAction
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import TargetId, about
from lorewell.text import formats
from lorewell.text.links import links
from lorewell.write import linking, tag_specs
from lorewell.write.tag_specs import Predicate
from lorewell.write.tagging import new_edge, with_derived

_MOST_LINKS = 2_000
_MOST_DUPLICATES = 20


@dataclass(frozen=True)
class Links(Processed):
    links: list[str]
    unresolved: list[str]


@dataclass(frozen=True)
class Duplicates(Processed):
    duplicates: list[str]


@operation(Effect.WRITE, slow=True)
def extract_links(
    context: Context,
    item_id: TargetId,
    tag: Predicate = "references",
    create_targets: Annotated[bool, about("Make a stub for each target that does not exist.")] = True,
) -> Links:
    """Turn an item's Markdown links, wiki-links and embeds into edges, in place of those found before.

    A link under a front matter key that takes edges, such as `supersedes`, makes an edge of that key.
    """
    item, origin = mutations.target(context, item_id), f"links:{tag}"
    texts = [item.content if formats.is_markdown(item.content_type) else "", item.notes]
    found = list(islice(dict.fromkeys(link for text in texts for link in links(text)), _MOST_LINKS))
    specs = tag_specs.specs(context.store, list({fold(link.property) for link in found if link.property}))
    keys = {link: fold(link.property) for link in found if link.property and specs[fold(link.property)].inverse}
    targets: dict[str, bool] = {}

    def linked(item: Item) -> Item:
        """Run again inside the write, where no target can arrive between being sought and being stubbed."""
        resolved = linking.resolve(context.store, item, found)
        taken = context.store.items.invisible_ids([id for id, there in resolved.values() if not there])
        wanted = {link: pair for link, pair in resolved.items() if pair[1] or (create_targets and pair[0] not in taken)}
        targets.clear()
        targets.update(wanted.values())
        edges = [new_edge(keys.get(link, tag), id, origin, link.property) for link, (id, _) in wanted.items()]
        return with_derived(item, origin, edges)

    applied = mutations.apply(context, item, linked)
    changes = [{"op": "set_tags", "tags": {tag: list(targets)}}]
    unresolved = [id for id, there in targets.items() if not there]
    return Links(list(targets), unresolved, method="markdown", mutations=changes, applied=applied)


@operation(Effect.WRITE, slow=True)
def resolve_duplicates(
    context: Context, item_id: TargetId, tag: Predicate = "duplicates"
) -> Duplicates | SkippedAction:
    """Link an item to those with exactly the same content."""
    store, item, origin = context.store, mutations.target(context, item_id), f"duplicates:{tag}"
    comparable = bool(formats.unmarked(item.content).strip()) and not item.parent_key
    copies = store.items.copies(item, _MOST_DUPLICATES) if comparable else []
    tags = [new_edge(tag, id, origin) for id in copies]
    applied = mutations.apply(context, item, lambda item: with_derived(item, origin, tags))
    if item.version > 1:  # items that were its copies may be so no longer
        for header in store.items.by_key([found.source_key for found in store.edges.incoming(item, origin)]).values():
            other = store.items.require(header.id)
            if other.content != item.content and context.caller.may(other, Access.DERIVE):
                kept = [each for each in other.tags if each.origin == origin and each.value != item.id]
                mutations.apply(context, other, lambda other, kept=kept: with_derived(other, origin, kept))  # type: ignore[misc]
    if not comparable:
        return SkippedAction("It is a part." if item.parent_key else "It has no text.")
    changes = [{"op": "set_tags", "tags": {tag: copies}}] if copies else []
    return Duplicates(copies, method="hash", mutations=changes, applied=applied)
