"""`lorewell worker`: running background jobs."""

from typing import Annotated

from typer import Exit, Option

from lorewell.cli import options
from lorewell.cli.session import open_session
from lorewell.core.errors import counted


def worker(
    once: Annotated[bool, Option("--once", help="Stop when the queue is empty.")] = False, store: options.Store = None
) -> None:
    """Run background jobs as they are queued, and keep watched folders current."""
    with open_session(store) as session:
        if not once:
            session.work_until_interrupted(f"Running the jobs of {session.context.db.name}")
            return
        report = session.finish_jobs(everything=True)
        print(f"{counted(report.done, 'job')} done, {report.failed:,} failed, {report.waiting:,} waiting")
    if report.failed or report.waiting:
        raise Exit(1)
