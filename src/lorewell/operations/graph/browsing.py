"""The operation behind following a link in the workspace."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from lorewell.core.types import Header
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, Name, about
from lorewell.write import link_names

_MOST_LINKS = 500


@dataclass(frozen=True, kw_only=True)
class LinkTarget:
    """The item that a link means, if there is one."""

    id: str | None
    page: int | None = None
    """The page of a PDF that a citation names, by the PDF's own count."""
    name: str | None = None
    """With `with_name`, the shortest name for it in a wiki-link, if it has one that can be written there."""
    more_ids: list[str | None] = field(default_factory=list)
    """The item that each of `more` means."""


@operation(Effect.READ)
def resolve_link(
    context: Context,
    target: Annotated[Name, about("A wiki-link's name, a relative path, or a citation: `[@key, p. 3]`.")],
    from_id: Annotated[ItemId | None, about("The item that the link is in.")] = None,
    with_name: Annotated[bool, about("Also give the shortest name that means the item there.")] = False,
    more: Annotated[
        list[str] | None, Field(max_length=_MOST_LINKS), about("More names or paths in that item, to resolve at once.")
    ] = None,
) -> LinkTarget:
    """Say which item a link means, if any. A citation means its work's PDF, or else its record."""
    source = Header(id="", project=context.caller.project or "")
    if from_id:
        source = context.store.items.headers([from_id]).get(from_id, source)
    id, *more_ids = link_names.ids_meant(context.store, source, [target, *(more or [])])
    if target.startswith("[@") and target.endswith("]"):
        return replace(_cited_target(context, target, source.project or context.caller.project), more_ids=more_ids)
    name = None
    if id and with_name:
        name = link_names.shortest_name(context.store, source, context.store.items.require(id))
    return LinkTarget(id=id, name=name, more_ids=more_ids)


def _cited_target(context: Context, citation: str, project: str | None) -> LinkTarget:
    from lorewell.manuscripts import cited_places

    with context.store.snapshot():
        place = cited_places.place_of(context.store, citation, project or "")
    if place is None:
        return LinkTarget(id=None)
    return LinkTarget(id=place.id, page=place.page)
