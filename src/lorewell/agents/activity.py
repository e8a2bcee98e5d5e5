"""The activity log: who changed what lately, a row for each run."""

from dataclasses import dataclass

from lorewell.registry import Context
from lorewell.store.changes import Action
from lorewell.store.runs import RunKind


@dataclass(frozen=True, kw_only=True)
class Activity:
    """A run that wrote something, as its last change shows it."""

    run: str
    at: str
    actor: str
    agent: str
    operation: str
    action: Action
    """`create` if the run created that item, even if it then edited it. `derive` if it only confirmed items."""
    kind: RunKind | None
    task: str
    """Empty for a run that is known only by its changes, such as a command."""
    items: int
    """How many it changed."""
    item_id: str
    item_title: str
    """The last of them."""
    item_exists: bool
    """False if that has been deleted, or the caller may no longer see it."""
    undone: bool
    partly_undone: bool
    """Whether an undo reversed some of its changes, and had to leave others."""


@dataclass(frozen=True, kw_only=True)
class Activities:
    """The runs that last wrote something, the latest first."""

    results: list[Activity]
    count: int
    next_before: int | None
    """Give it as `before` for the runs before these. None if there are none."""


def recent_activity(context: Context, limit: int, before: int | None) -> Activities:
    """List the runs that last wrote something, or those whose last change has a number below `before`."""
    store = context.store
    page = store.activity.page(before or store.changes.latest() + 1, limit)
    last_changes = [store.changes.after(writes.last_seq - 1, limit=1)[0] for writes in page.runs]
    runs = store.runs.among([change.run for change in last_changes])
    item_keys = {change.item_key for change in last_changes}
    items = store.items.by_key(item_keys)
    creators = store.activity.creators(item_keys)

    rows = []
    for writes, change in zip(page.runs, last_changes, strict=True):
        run = runs.get(change.run)
        item = items.get(change.item_key)
        action = change.action
        if action == "update" and creators.get(change.item_key) == change.run:
            action = "create"
        row = Activity(
            run=change.run,
            at=change.at,
            actor=change.actor,
            agent=change.agent,
            operation=change.operation,
            action=action,
            kind=run.kind if run else None,
            task=run.task if run else "",
            items=writes.items,
            item_id=item.id if item else change.item_id,
            item_title=item.label if item else "",
            item_exists=item is not None,
            undone=0 < writes.undone == writes.changes,
            partly_undone=0 < writes.undone < writes.changes,
        )
        rows.append(row)
    return Activities(results=rows, count=len(rows), next_before=page.next_before)
