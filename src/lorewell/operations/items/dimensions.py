"""The operations on dimensions: the broad subjects into which items are sorted."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from lorewell.core.grants import Grant
from lorewell.core.types import DIMENSION_PREFIX, fold
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Name, about, writable_id
from lorewell.search.filters import build_filter
from lorewell.write.editing import NoteEdit, save_note


@dataclass(frozen=True, kw_only=True)
class Dimension:
    """A dimension, and the number of items in it."""

    name: str
    description: str
    priority: bool
    count: int


@dataclass(frozen=True, kw_only=True)
class DimensionList:
    """The dimensions that are in use or have a description."""

    results: list[Dimension]
    count: int


@operation(Effect.READ)
def list_dimensions(context: Context) -> DimensionList:
    """List the dimensions with their numbers of items: priority ones first, then the most used."""
    store = context.store
    counts = store.counts.values("dimension", build_filter(context), context.settings.max_results)
    dimensions = {}
    for name, count in counts.items():
        dimensions[fold(name)] = Dimension(name=name, description="", priority=False, count=count)

    for id, item in store.items.system(DIMENSION_PREFIX).items():
        name = id.removeprefix(DIMENSION_PREFIX)
        in_use = dimensions.get(fold(name))
        dimensions[fold(name)] = Dimension(
            name=name,
            description=item.content,
            priority=bool(item.flag("priority")),
            count=in_use.count if in_use else 0,
        )
    ordered = sorted(dimensions.values(), key=lambda each: (not each.priority, -each.count, fold(each.name)))
    return DimensionList(results=ordered, count=len(ordered))


@operation(Effect.WRITE, needs=[Grant.SYSTEM])
def set_dimension(
    context: Context,
    name: Annotated[Name, Field(max_length=200)],
    description: Annotated[str | None, about("What belongs in it.")] = None,
    priority: Annotated[bool | None, about("List it first, tell agents of it, and offer it to auto_tag.")] = None,
) -> Dimension:
    """Describe a dimension, or set its priority. Items join one through the tag dimension."""
    id = DIMENSION_PREFIX + name
    for described_id in context.store.items.system(DIMENSION_PREFIX):
        if fold(described_id) == fold(id):  # the same dimension, perhaps in another case
            id = described_id
    tags = {}
    if priority is not None:
        tags["priority"] = ["true"] if priority else []
    save_note(context, NoteEdit(id=writable_id(id), content=description, title=name, tags=tags))

    dimensions = list_dimensions(context).results
    return next(dimension for dimension in dimensions if fold(dimension.name) == fold(name))
