"""Undoing a run in a terminal, for `lorewell undo` and for `/undo` in a chat."""

from lorewell.cli.session import Session
from lorewell.cli.terminal import note, style
from lorewell.core.errors import counted
from lorewell.core.types import Data


def undo_run(session: Session, run: str, *, ask: bool) -> None:
    """Undo a run, and show what that changes. With `ask`, show it first, and go on only if the user agrees."""
    if ask:
        planned = session.call("undo", run=run, preview=True)
        print_reversal(planned)
        if not planned["reversed"]:
            return
        answer = input("Undo this? [y/N] ").strip().lower()
        if answer not in ("y", "yes"):
            return
    done = session.call("undo", run=run)
    if not ask:
        print_reversal(done)
    summary = f"Undid the changes to {counted(len(done['reversed']), 'item')}."
    kept_ids = {item["id"] for item in done["not_reversed"]}
    if kept_ids:
        summary += f" Changes to {counted(len(kept_ids), 'item')} stay."
    note(summary)


def print_reversal(reply: Data) -> None:
    """Print a line for each item that an undo removes, restores, or has to keep as it is."""
    for item in reply["reversed"]:
        verb = "remove " if item["action"] == "removed" else "restore"
        changed_fields = ", ".join(item["fields"])
        print(style(verb, "yellow"), style(item["id"], "cyan"), style(item["title"]), style(changed_fields, dim=True))
    for item in reply["not_reversed"]:
        print(style("keep   ", "red"), style(item["id"], "cyan"), style(item["reason"]))
    if not reply["reversed"] and not reply["not_reversed"]:
        note("There is nothing left to undo in that run.")
