"""`lorewell jobs`: the queue of background jobs."""

from typing import Annotated

from typer import Argument, Exit, Option

from lorewell.cli import options, terminal
from lorewell.cli.session import open_session
from lorewell.cli.terminal import note
from lorewell.core.errors import InputError, counted
from lorewell.core.types import Data


def jobs(
    action: Annotated[str, Argument(metavar="ACTION", help="list, retry or cancel.")] = "list",
    ids: Annotated[list[int] | None, Argument(metavar="JOB", help="Left out, retry takes all failed jobs.")] = None,
    state: Annotated[str | None, Option("--state", metavar="STATE", help="List queued, running or failed.")] = None,
    limit: options.Limit = 50,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """See, retry and cancel background jobs."""
    if action not in ("list", "retry", "cancel"):
        raise InputError(f"jobs cannot {action!r}. Write `lorewell jobs`, `jobs retry [JOB]` or `jobs cancel JOB`.")
    failed_again = 0
    with open_session(store, reads=True) as session:
        if action == "list":
            reply = session.call("list_jobs", state=state, limit=limit)
        elif action == "cancel":
            reply = session.call("cancel_jobs", ids=ids or None)
        else:
            reply = session.call("retry_jobs", ids=ids or None)
            if not no_wait:
                failed_again = session.finish_jobs(everything=True).failed

    if as_json:
        terminal.print_json(reply)
    elif action == "list":
        _print_jobs(reply["jobs"])
    elif action == "cancel":
        print(f"Cancelled {counted(reply['count'], 'job')}")
    else:
        print(f"Retried {counted(reply['count'], 'job')}")
    if failed_again:
        raise Exit(1)


def _print_jobs(listed: list[Data]) -> None:
    """Print a line for each job: its id, state, kind, item and last error."""
    if not listed:
        note("No jobs.")
    rows = []
    for job in listed:
        description = f"{job['state']:<7}  {job['kind']}  {job['item_id']}  {job['error']}"
        rows.append((str(job["id"]), description.rstrip()))
    terminal.print_table(rows)
