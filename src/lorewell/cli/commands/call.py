"""`lorewell call`: running any operation by its name."""

import json
from typing import Annotated

from typer import Argument, Option

from lorewell.cli import inputs, options, terminal
from lorewell.cli.session import open_session
from lorewell.core.errors import InputError, one_line
from lorewell.core.types import Data


def call(
    operation: Annotated[str, Argument(metavar="OPERATION", help="Its name, such as kb_search.")],
    arguments: Annotated[str, Argument(metavar="JSON", help="An object of arguments, or - for standard input.")] = "{}",
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: Annotated[bool, Option("--json", hidden=True)] = True,
) -> None:
    """Run any operation, and print its result as JSON."""
    with open_session(store) as session:
        given = _parse_arguments(inputs.text_or_stdin(arguments, session.settings))
        reply = session.call_with_progress(operation, **given)
        if not no_wait:
            session.finish_jobs()
    terminal.print_json(reply)


def _parse_arguments(text: str) -> Data:
    """Read an operation's arguments from a JSON object."""
    example = """Write them like '{"query": "rate limit"}'."""
    try:
        arguments = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The arguments are not JSON: {one_line(error)}. {example}") from error
    if not isinstance(arguments, dict):
        raise InputError(f"The arguments are not a JSON object. {example}")
    return arguments
