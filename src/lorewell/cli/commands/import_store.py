"""`lorewell import`: taking in another knowledge base."""

import sys
from dataclasses import asdict, replace
from typing import Annotated, Any

from typer import Argument

from lorewell.cli import inputs, options, reports, terminal
from lorewell.cli.session import Session, open_session
from lorewell.core.errors import InputError
from lorewell.core.types import Data


def import_store(
    path: Annotated[
        str,
        Argument(metavar="FILE", help="An export, backup or vault, or keep's or RA-H's file; - for standard input."),
    ] = "-",
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Take in another base. Doing it again adds nothing twice."""
    from_stdin = path == inputs.STANDARD_STREAM
    if from_stdin and sys.stdin.isatty():
        raise InputError("import needs a file, or an export on standard input. Name one.")
    with open_session(store) as session:
        report = _import_stdin(session) if from_stdin else session.call_with_progress("import_store", path=path)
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
