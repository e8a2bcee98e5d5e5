"""`lorewell export`: writing the whole store out."""

import sys
from contextlib import closing
from typing import Annotated

from typer import Argument, Option

from lorewell.cli import inputs, options, reports
from lorewell.cli.session import open_session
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
            from lorewell.transfer import exports

            with closing(exports.export_lines(session.context)) as lines:
                sys.stdout.writelines(lines)
        else:
            reply = session.call_with_progress("export_store", path=path, format=format, force=force)
            reports.print_written_file(reply, as_json=as_json)
