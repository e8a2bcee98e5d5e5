"""`lorewell undo`: taking back what a run wrote."""

import sys
from typing import Annotated

from typer import Argument, Option

from lorewell.cli import options, terminal, wording
from lorewell.cli.session import Session, open_session
from lorewell.cli.terminal import counted, note, style
from lorewell.core.errors import InputError
from lorewell.core.types import Data

_TASK_WIDTH = 70


def undo(
    run: Annotated[str | None, Argument(metavar="RUN", help="Left out, list the latest runs.")] = None,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask first.")] = False,
    preview: Annotated[bool, Option("--preview", help="Only show what would be done.")] = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Reverse all that a chat turn, workflow, flow, MCP connection or command wrote."""
    with open_session(store, reads=True) as session:
        if run is None:
            _print_runs(session.call("list_runs"), as_json=as_json)
        elif as_json and (yes or preview):
            terminal.print_json(session.call("undo", run=run, preview=preview))
        elif preview:
            _print_reversal(session.call("undo", run=run, preview=True))
        elif yes or sys.stdin.isatty():
            undo_run(session, run, ask=not yes)
        else:
            raise InputError("undo asks before it acts, and there is no terminal to ask. Give --yes, or --preview.")
        session.finish_jobs()


def undo_run(session: Session, run: str, *, ask: bool) -> None:
    """Undo a run, and show what that changes. With `ask`, show it first, and go on only if the user agrees."""
    if ask:
        planned = session.call("undo", run=run, preview=True)
        _print_reversal(planned)
        if not planned["reversed"]:
            return
        answer = input("Undo this? [y/N] ").strip().lower()
        if answer not in ("y", "yes"):
            return
    done = session.call("undo", run=run)
    if not ask:
        _print_reversal(done)
    note(f"Undid the changes to {counted(len(done['reversed']), 'item')}.")


def _print_reversal(reply: Data) -> None:
    """Print a line for each item that an undo removes, restores, or has to keep as it is."""
    for item in reply["reversed"]:
        verb = "remove " if item["action"] == "removed" else "restore"
        changed_fields = ", ".join(item["fields"])
        print(style(verb, "yellow"), style(item["id"], "cyan"), style(item["title"]), style(changed_fields, dim=True))
    for item in reply["not_reversed"]:
        print(style("keep   ", "red"), style(item["id"], "cyan"), style(item["reason"]))
    if not reply["reversed"] and not reply["not_reversed"]:
        note("There is nothing left to undo in that run.")


def _print_runs(reply: Data, *, as_json: bool) -> None:
    """Print a line for each run that wrote something: its id, its time, and who did what."""
    if as_json:
        terminal.print_json(reply)
        return
    for run in reply["results"]:
        who = " via ".join(filter(None, (run["actor"], run["agent"])))
        what = run["task"] or f"{run['operation']} {run['item_id']}"
        state = "undone" if run["undone"] else counted(run["items"], "item")
        description = style(f"{who}: {what[:_TASK_WIDTH]} ({state})")
        print(style(run["run"], "cyan"), style(wording.moment(run["at"]), dim=True), description, sep="  ")
    if not reply["results"]:
        note("Nothing has been written yet.")
