"""The `lorewell` command. Its modules import the rest of the package only when a command runs."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from lorewell import __version__
from lorewell.cli import (
    admin,
    chat,
    doctor,
    evidence,
    flows,
    items,
    mcp,
    review,
    search,
    serve,
    terminal,
    tokens,
    transfer,
)
from lorewell.cli.options import Store
from lorewell.core.errors import InputError, LorewellError, one_line

app = typer.Typer(
    name="lorewell",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for commands in (serve, search, chat, items, flows, review, evidence, mcp, tokens, admin, transfer, doctor):
    app.add_typer(commands.app)


@app.callback(invoke_without_command=True)
def lorewell(
    context: typer.Context,
    store: Store = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A knowledge base shared by people and their AI agents.

    Start with: lorewell serve --add FOLDER
    """
    if store:
        os.environ["LOREWELL_STORE"] = store
    if version or context.invoked_subcommand is None:
        print(f"lorewell {__version__}" if version else context.get_help())
        raise typer.Exit


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # Loading libraries makes many objects and no garbage. A session turns the collector on again.
    gc.disable()
    status = _run()
    gc.freeze()  # which spares a last collection on the way out
    sys.exit(status)


def _run() -> int:
    try:
        status = app(prog_name="lorewell", standalone_mode=False)
        sys.stdout.flush()
        return int(status or 0)
    except LorewellError as error:
        terminal.error(str(error))
        return 2 if isinstance(error, InputError) else 1
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "lorewell")
        cause = one_line(error.format_message(), 400)
        dash = " Put -- before text that starts with a dash." if cause.startswith("No such option") else ""
        terminal.error(f"{cause}{'' if cause.endswith('?') else '.'}{dash} See `{command} --help`.")
        return error.exit_code
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (typer.Abort, KeyboardInterrupt):
        return 130
