"""The operation that reverses what a run wrote."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from lorewell.agents import undoing
from lorewell.core.grants import Grant
from lorewell.ingest.history.history_sync import follow_removals
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import RunId, about
from lorewell.write.undo import OPERATION, Obstacle, ReversedItem, RunUndo
from lorewell.write.writer import Writer


@dataclass(frozen=True, kw_only=True)
class Undone:
    """What an undo reversed and what it left, or with `preview`, what it would."""

    run: str
    preview: bool
    reversed: list[ReversedItem] = field(default_factory=list)
    not_reversed: list[Obstacle] = field(default_factory=list)


@operation(Effect.DESTROY, needs=[Grant.NOTES])
def undo(
    context: Context, run: RunId, preview: Annotated[bool, about("Only say what would be done.")] = False
) -> Undone:
    """Reverse what a turn, workflow, flow, MCP connection or command wrote, with its workers. Others' edits stay."""
    context = replace(context, operation=OPERATION, dry_run=context.dry_run or preview)
    writer = Writer(context, bulk=True)
    with writer.transaction():
        run_ids = undoing.stop_run_and_workers(context, run)
        run_undo = RunUndo(context, writer, run, run_ids)
        run_undo.undo_all()
        undoing.tell_conversation(context, run, [item.id for item in run_undo.reversed])
    if not context.dry_run:
        follow_removals(context, [item.id for item in run_undo.reversed if item.action == "removed"])
    return Undone(run=run, preview=preview, reversed=run_undo.reversed, not_reversed=run_undo.obstacles)
