"""Dimensions, which sort items, and pins, which keep a few before every agent."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from lorewell.agents import briefing
from lorewell.errors import InputError, quote
from lorewell.grants import Access, Grant
from lorewell.ops import items
from lorewell.ops.arguments import ItemId, Name, about
from lorewell.ops.retrieval import build_filter
from lorewell.ops.search import Listing, Result
from lorewell.ops.tagging import retag
from lorewell.ops.writing import Writer
from lorewell.registry import Context, Effect, operation
from lorewell.types import DIMENSIONS, PINNED, State, fold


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
    items.put(context, description, id, name, None if priority is None else {"priority": ["true"] * priority})
    return next(each for each in list_dimensions(context).results if fold(each.name) == fold(name))


@operation(Effect.WRITE)
def pin(context: Context, id: ItemId, pinned: Annotated[bool, about("False unpins it.")] = True) -> Listing:
    """Keep an item in every agent's context, and list your pins. You can have ten."""
    writer = Writer(context)
    with writer.transaction():
        old = context.store.items.require(id)
        if pinned and (old.state is not State.LIVE or old.hidden or old.parent_key):
            raise InputError(f"{quote(id)} is a stub, a part or a dot-prefixed item. Pin an ordinary one.")
        new = retag(context, old, {PINNED: [context.caller.actor]}, "add" if pinned else "remove")
        writer.save(old, new, Access.DERIVE)  # a pin is no edit
        return list_pins(context)


@operation(Effect.READ)
def list_pins(context: Context) -> Listing:
    """List the items that you have pinned."""
    found = [Result.listed(item) for item in briefing.pinned(context)]
    return Listing(found, len(found))
