"""The `lorewell` command: its entry point, and how errors become messages and exit statuses.

Each command, with its flags, is a module of `commands`. The modules beside that package are what commands share.
None of them imports the rest of Lorewell until a command runs, so that `--help` is quick.
"""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from lorewell import __version__
from lorewell.cli import commands, options, terminal
from lorewell.core.errors import InputError, LorewellError, one_line

_FAILED = 1
_WRONG_USAGE = 2
_INTERRUPTED = 130
_USAGE_ERROR_WIDTH = 400


def lorewell(
    context: typer.Context,
    store: options.Store = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A knowledge base shared by people and their AI agents.

    Start with: lorewell serve --add FOLDER
    """
    if store:
        os.environ["LOREWELL_STORE"] = store
    if version:
        print(f"lorewell {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())
        raise typer.Exit


def _make_app(first_argument: str = "") -> typer.Typer:
    """Make the application, with only the command that `first_argument` names, or else with all of them.

    Typer reads the signature of every command that it is given, which takes time that a search can do without.
    """
    made = typer.Typer(
        name="lorewell",
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    made.callback(invoke_without_command=True)(lorewell)
    if first_argument in commands.BY_NAME:
        made.command(first_argument)(commands.BY_NAME[first_argument])
    else:
        commands.add_all(made)
    return made


app = _make_app()
"""The application with all its commands, for whatever lists or documents them."""


def main() -> None:
    """Run the command line, and exit with its status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"  # a terminal keeps its own
            stream.reconfigure(encoding=encoding, errors="replace")
    # Loading libraries makes many objects and no garbage. A session turns the collector on again.
    gc.disable()
    status = _run()
    gc.freeze()  # which spares a last collection on the way out
    sys.exit(status)


def _run() -> int:
    """Run the command that was given, print any error as one line, and return the exit status."""
    first_argument = sys.argv[1] if len(sys.argv) > 1 else ""
    try:
        application = _make_app(first_argument)
        status = application(prog_name="lorewell", standalone_mode=False)
        sys.stdout.flush()
        return int(status or 0)
    except InputError as error:
        terminal.error(str(error))
        return _WRONG_USAGE
    except LorewellError as error:
        terminal.error(str(error))
        return _FAILED
    except typer.TyperException as error:
        terminal.error(_usage_message(error))
        return error.exit_code
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush would fail too
        return _FAILED
    except (typer.Abort, KeyboardInterrupt):
        return _INTERRUPTED


def _usage_message(error: typer.TyperException) -> str:
    """Word one of Typer's errors as one line that points to the command's help."""
    typer_context = getattr(error, "ctx", None)
    command = getattr(typer_context, "command_path", "lorewell")
    message = one_line(error.format_message(), _USAGE_ERROR_WIDTH)
    if not message.endswith("?"):
        message += "."
    if message.startswith("No such option"):
        message += " Put -- before text that starts with a dash."
    return f"{message} See `{command} --help`."
