"""`lorewell undo`: taking back what a run wrote."""

import sys
from typing import Annotated

from typer import Argument, Option

from lorewell.cli import options, terminal, wording
from lorewell.cli.session import open_session
from lorewell.cli.terminal import note, style
from lorewell.cli.undoing import print_reversal, undo_run
from lorewell.core.errors import InputError, counted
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
            print_reversal(session.call("undo", run=run, preview=True))
        elif yes or sys.stdin.isatty():
            undo_run(session, run, ask=not yes)
        else:
            raise InputError("undo asks before it acts, and there is no terminal to ask. Give --yes, or --preview.")
        session.finish_jobs()


def _print_runs(reply: Data, *, as_json: bool) -> None:
    """Print a line for each run that wrote something: its id, its time, and who did what."""
    if as_json:
        terminal.print_json(reply)
        return
    for run in reply["results"]:
        who = " via ".join(filter(None, (run["actor"], run["agent"])))
        what = run["task"] or f"{run['operation']} {run['item_id']}"
        state = "undone" if run["undone"] else counted(run["items"], "item")
        if run["partly_undone"]:
            state += ", partly undone"
        description = style(f"{who}: {what[:_TASK_WIDTH]} ({state})")
        print(style(run["run"], "cyan"), style(wording.moment(run["at"]), dim=True), description, sep="  ")
    if not reply["results"]:
        note("Nothing has been written yet.")
