"""Dimensions, which sort items, and pins, which keep a few before every agent."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from lorewell.core.grants import Grant
from lorewell.core.types import DIMENSIONS, fold
from lorewell.operations.items import editing
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Name, about
from lorewell.search.filters import build_filter


@dataclass(frozen=True)
class Dimension:
    name: str
    description: str
    priority: bool
    count: int


@dataclass(frozen=True)
class DimensionList:
    results: list[Dimension]
    count: int


@operation(Effect.READ)
def list_dimensions(context: Context) -> DimensionList:
    """List the dimensions with their numbers of items: priority ones first, then the most used."""
    store = context.store
    used = store.census.values("dimension", build_filter(context), context.settings.max_results)
    found = {fold(name): Dimension(name, "", False, count) for name, count in used.items()}
    for id, item in store.items.system(DIMENSIONS).items():
        name = id.removeprefix(DIMENSIONS)
        count = found[fold(name)].count if fold(name) in found else 0
        found[fold(name)] = Dimension(name, item.content, bool(item.flag("priority")), count)
    ordered = sorted(found.values(), key=lambda each: (not each.priority, -each.count, fold(each.name)))
    return DimensionList(ordered, len(ordered))


@operation(Effect.WRITE, needs=[Grant.SYSTEM])
def set_dimension(
    context: Context,
    name: Annotated[Name, Field(max_length=200)],
    description: Annotated[str | None, about("What belongs in it.")] = None,
    priority: Annotated[bool | None, about("List it first, tell agents of it, and offer it to auto_tag.")] = None,
) -> Dimension:
    """Describe a dimension, or set its priority. Items join one through the tag dimension."""
    known = {fold(id): id for id in context.store.items.system(DIMENSIONS)}
    id = known.get(fold(DIMENSIONS + name), DIMENSIONS + name)
    editing.put(context, description, id, name, None if priority is None else {"priority": ["true"] * priority})
    return next(each for each in list_dimensions(context).results if fold(each.name) == fold(name))
