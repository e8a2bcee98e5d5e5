"""`lorewell import`: taking in another knowledge base, or coding agents' session logs."""

import sys
from dataclasses import asdict, replace
from typing import Annotated, Any

from typer import Argument, Option

from lorewell.cli import inputs, options, reports, terminal
from lorewell.cli.session import Session, open_session
from lorewell.core.errors import InputError
from lorewell.core.types import Data


def import_store(
    path: Annotated[
        str,
        Argument(
            metavar="FILE",
            help="An export, backup or vault, keep's or RA-H's file, or agents' session logs; - for standard input.",
        ),
    ] = "-",
    sessions: Annotated[bool, Option("--sessions", help="Read all the logs that your coding agents keep.")] = False,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Take in another base, or coding agents' session logs. Doing it again adds nothing twice."""
    if sessions and path != inputs.STANDARD_STREAM:
        raise InputError("--sessions finds the logs itself. Leave out either it or the path.")
    from_stdin = path == inputs.STANDARD_STREAM and not sessions
    if from_stdin and sys.stdin.isatty():
        raise InputError("import needs a file, or an export on standard input. Name one.")
    with open_session(store) as session:
        if sessions:
            report = session.call_with_progress("import_sessions")
        elif from_stdin:
            report = _import_stdin(session)
        else:
            report = session.call_with_progress("import_store", path=path)
        reports.note_skipped(report, are_paths=False)
        if not no_wait:
            session.finish_jobs(everything=True)
    if as_json:
        terminal.print_json(report)
    else:
        print(reports.indexing_summary(report, if_nothing="Nothing to import"))


def _import_stdin(session: Session) -> Data:
    """Import an export from standard input, and return the report that `import_store` would give."""
    from lorewell.transfer.files import import_stream

    stream: Any = sys.stdin.buffer  # it is buffered, which its declared type does not say
    with terminal.progress() as progress:
        context = replace(session.context, operation="import_store", progress=progress)
        return asdict(import_stream(context, stream))
