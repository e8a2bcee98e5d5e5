"""What an undo means for runs and conversations. `write/undo.py` reverses the writes themselves."""

from lorewell.agents import runs
from lorewell.core.errors import ConflictError, DeniedError
from lorewell.core.grants import Grant
from lorewell.registry import Context
from lorewell.text import times

_MOST_ITEMS_TOLD = 50


def stop_run_and_workers(context: Context, run_id: str) -> set[str]:
    """Make sure that a run and its workers can write no more, and return the ids of them all.

    Refuses if the caller may not undo the run, or if one of them is working just now. A command or an MCP connection
    has an id in the change log but no record of a run, and only a caller who may delete can undo it.
    """
    caller = context.caller
    run = context.store.runs.get(run_id)
    has_same_role = run is not None and run.caller.role == caller.role
    if caller.agent or not (has_same_role or Grant.DELETE in caller.grants):
        raise DeniedError("Only the owner may undo another's run, and an agent may undo none. Ask the owner.")

    members = context.store.runs.below(run_id)
    if run:
        members = [run, *members]
    for member in members:
        if member.status == "running" and member.due > times.now():
            raise ConflictError(f"The run {member.id} is still working. Wait for it, or stop it with cancel_run.")

    run_ids = {run_id}
    for member in members:
        runs.cancel(context, member)
        run_ids.add(member.id)
    return run_ids


def tell_conversation(context: Context, run_id: str, item_ids: list[str]) -> None:
    """If an undone run belongs to a conversation, add a message there, so that its agent knows of the undo."""
    run = context.store.runs.get(run_id)
    if run is None or not run.conversation_id or not item_ids:
        return
    details = {"undone by the user": run.task, "items": item_ids[:_MOST_ITEMS_TOLD]}
    context.store.conversations.add(run.conversation_id, "undo", f"Undid: {run.task}", details)
