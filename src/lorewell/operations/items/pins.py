"""The operations on pins, which keep a few items before every agent."""

from typing import Annotated

from lorewell.agents import system_prompt
from lorewell.core.errors import InputError, quote
from lorewell.core.grants import Access
from lorewell.core.types import PINNED, State
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, about
from lorewell.search.listing import Listing, Result
from lorewell.write.tagging import Mode, retag
from lorewell.write.writer import Writer


@operation(Effect.WRITE)
def pin(context: Context, id: ItemId, pinned: Annotated[bool, about("False unpins it.")] = True) -> Listing:
    """Keep an item in every agent's context, and list your pins. You can have ten."""
    writer = Writer(context)
    with writer.transaction():
        old = context.store.items.require(id)
        is_live = context.store.items.as_seen([old])[0].state is State.LIVE
        if pinned and (not is_live or old.hidden or old.parent_key):
            raise InputError(f"{quote(id)} is a stub, a part or a dot-prefixed item. Pin an ordinary one.")
        mode: Mode = "add" if pinned else "remove"
        new = retag(context, old, {PINNED: [context.caller.actor]}, mode)
        writer.save(old, new, Access.DERIVE)  # a pin is not an edit, so it makes no version
        return list_pins(context)


@operation(Effect.READ)
def list_pins(context: Context) -> Listing:
    """List the items that you have pinned."""
    found = [Result.listed(item) for item in system_prompt.pinned(context)]
    return Listing(results=found, count=len(found))
