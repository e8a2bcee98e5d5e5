"""The activity log: who changed what lately, a row for each run."""

from dataclasses import dataclass

from lorewell.registry import Context

_TITLE_WIDTH = 80


@dataclass(frozen=True, kw_only=True)
class Activity:
    """A run that wrote something, as its last change shows it."""

    run: str
    at: str
    actor: str
    agent: str
    operation: str
    task: str
    """Empty for a run that is known only by its changes, such as a command."""
    items: int
    """How many it changed."""
    item_id: str
    item_title: str
    """The last of them."""
    undone: bool


def recent_activity(context: Context, limit: int) -> list[Activity]:
    """List the runs that last wrote something, the latest first."""
    store = context.store
    recent = store.changes.recent_runs(limit)
    runs = store.runs.among([change.run for change, _ in recent])
    items = store.items.by_key({change.item_key for change, _ in recent})

    rows = []
    for change, item_count in recent:
        run = runs.get(change.run)
        item = items.get(change.item_key)
        title = ""
        if item:
            title = item.title or item.summary[:_TITLE_WIDTH]
        row = Activity(
            run=change.run,
            at=change.at,
            actor=change.actor,
            agent=change.agent,
            operation=change.operation,
            task=run.task if run else "",
            items=item_count,
            item_id=change.item_id,
            item_title=title,
            undone=change.undone,
        )
        rows.append(row)
    return rows
