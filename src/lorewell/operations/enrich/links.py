"""Processing actions that derive edges from an item's text."""

from typing import Annotated

from lorewell.enrich import duplicates, links
from lorewell.enrich.duplicates import Duplicates
from lorewell.enrich.links import Links
from lorewell.enrich.mutations import SkippedAction
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import TargetId, about
from lorewell.write.tag_specs import Predicate


@operation(Effect.WRITE, slow=True)
def extract_links(
    context: Context,
    item_id: TargetId,
    tag: Predicate = "references",
    create_targets: Annotated[bool, about("Make a stub for each target that does not exist.")] = True,
) -> Links:
    """Turn an item's Markdown links, wiki-links and embeds into edges, in place of those found before.

    A link under a front matter key that takes edges, such as `supersedes`, makes an edge of that key. A #tag in a
    note becomes a tag.
    """
    return links.extract_links(context, item_id, tag, create_targets=create_targets)


@operation(Effect.WRITE, slow=True)
def resolve_duplicates(
    context: Context, item_id: TargetId, tag: Predicate = "duplicates"
) -> Duplicates | SkippedAction:
    """Link an item to those with exactly the same content."""
    return duplicates.resolve_duplicates(context, item_id, tag)
