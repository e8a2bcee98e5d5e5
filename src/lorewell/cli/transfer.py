"""The commands that get a whole store out, and other bases in."""

import sys
from contextlib import closing
from dataclasses import asdict, replace
from typing import Annotated, Any

from typer import Argument, Option, Typer

from lorewell.cli import options, terminal, views
from lorewell.cli.session import Session, session
from lorewell.core.errors import InputError, NotFoundError
from lorewell.core.types import Data

app = Typer()

Force = Annotated[bool, Option("--force", help="Replace the file if there is one.")]


@app.command()
def backup(
    path: Annotated[str, Argument(metavar="FILE", help="The copy to make, which opens with --store.")],
    force: Force = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Copy the store, even while others write."""
    with session(store, reads=True) as kb:
        _report(_existing(kb).call_with_progress("backup", path=path, force=force), as_json)


@app.command()
def export(
    path: Annotated[str, Argument(metavar="FILE", help="Left out or -, standard output. For a vault, a folder.")] = "-",
    format: Annotated[str, Option(metavar="NAME", help="jsonl for everything, or vault for Obsidian.")] = "jsonl",
    force: Force = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Write the store out."""
    with session(store, reads=True) as kb:
        if path != "-":
            _report(_existing(kb).call_with_progress("export_store", path=path, format=format, force=force), as_json)
        elif format != "jsonl":
            raise InputError("Only jsonl goes to standard output. Write `lorewell export --format vault FOLDER`.")
        else:
            from lorewell.transfer import exports

            with closing(exports.export_lines(_existing(kb).context)) as lines:
                sys.stdout.writelines(lines)


@app.command("import")
def import_store(
    path: Annotated[
        str, Argument(metavar="FILE", help="An export, a backup, or keep's or RA-H's file; - for standard input.")
    ] = "-",
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Take in another base. Doing it again adds nothing twice."""
    if path == "-" and sys.stdin.isatty():
        raise InputError("import needs a file, or an export on standard input. Name one.")
    with session(store) as kb:
        if path == "-":
            from lorewell.transfer.files import import_stream

            stream: Any = sys.stdin.buffer
            with terminal.progress() as progress:
                report = asdict(import_stream(replace(kb.context, operation="import_store", progress=progress), stream))
        else:
            report = kb.call_with_progress("import_store", path=path)
        views.skipped(report, are_paths=False)
        if not no_wait:
            kb.finish(everything=True)
    terminal.print_json(report) if as_json else print(views.added(report, "Nothing to import"))


def _existing(kb: Session) -> Session:
    if kb.absent:
        raise NotFoundError(f"There is no store at {kb.settings.store_name}. Name one with --store.")
    return kb


def _report(reply: Data, as_json: bool) -> None:
    terminal.warn(reply["warnings"])
    terminal.print_json(reply) if as_json else print(terminal.style(reply["path"]))
