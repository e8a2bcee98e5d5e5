"""`lorewell export`: writing the whole store out."""

import os
import sys
from contextlib import closing
from typing import Annotated

from typer import Argument, Option

from lorewell.cli import inputs, options, reports, terminal
from lorewell.cli.session import Session, open_session
from lorewell.core.errors import InputError


def export(
    path: Annotated[str, Argument(metavar="FILE", help="Left out or -, standard output. For a vault, a folder.")] = "-",
    format: Annotated[str, Option(metavar="NAME", help="jsonl for everything, or vault for Obsidian.")] = "jsonl",
    force: options.ReplaceFile = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Write the store out."""
    with open_session(store, reads=True) as session:
        to_stdout = path == inputs.STANDARD_STREAM
        if to_stdout and format != "jsonl":
            raise InputError("Only jsonl goes to standard output. Write `lorewell export --format vault FOLDER`.")
        session.require_store()
        if to_stdout:
            _export_to_stdout(session)
        else:
            reply = session.call_with_progress("export_store", path=path, format=format, force=force)
            reports.print_written_file(reply, as_json=as_json)


def _export_to_stdout(session: Session) -> None:
    """Write an export to standard output, which may be a file on a disk that fills up."""
    from lorewell.store.backends.side_stores import cannot_write
    from lorewell.transfer import backups, exports

    terminal.warn(backups.warnings_about_source(session.context))
    try:
        with closing(exports.export_lines(session.context)) as lines:
            sys.stdout.writelines(lines)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush would fail too
        raise cannot_write("the export to standard output", error) from error
