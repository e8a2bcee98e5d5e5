"""`lorewell check`: checking a note's citations."""

from typing import Annotated

from typer import Argument, Exit, Option

from lorewell.cli import options, terminal
from lorewell.cli.note_files import current_note
from lorewell.cli.session import open_session
from lorewell.cli.terminal import style
from lorewell.core.errors import counted
from lorewell.core.types import Data

_LABELS = {"other_page": ("wrong page", "red"), "absent": ("not found", "red"), "unchecked": ("unchecked", "yellow")}


def check(
    note: Annotated[str, Argument(metavar="NOTE", help="A note's id, or the path of an added Markdown file.")],
    strict: Annotated[bool, Option("--strict", help="Fail too if a quotation could not be checked.")] = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Check a note's citation keys and quotations."""
    with open_session(store, reads=True) as session, current_note(session, note) as named:
        reply = session.call("check_citations", id=named.id)
    if as_json:
        terminal.print_json(reply)
    else:
        terminal.warn(reply["warnings"])
        _print_findings(reply)
        _print_totals(reply)
    if reply["problems"] or (strict and reply["unchecked"]):
        raise Exit(1)


def _print_findings(reply: Data) -> None:
    """Print the unknown keys and the quotations that are not confirmed, in the note's order."""
    quotations = [found for found in reply["quotations"] if found["status"] != "confirmed" and found["work"]]
    for finding in sorted(reply["unknown_keys"] + quotations, key=lambda finding: finding["line"]):
        if "status" in finding:
            _print_quotation(finding)
        else:
            _print_unknown_key(finding)


def _print_unknown_key(unknown: Data) -> None:
    print(f"line {unknown['line']}", style("unknown key", "red"), style(f"@{unknown['key']}", "cyan"), sep="  ")
    if unknown["near"]:
        print(terminal.wrapped(f"Did you mean @{' or @'.join(unknown['near'])}?", "  "))


def _print_quotation(quotation: Data) -> None:
    label, colour = _LABELS[quotation["status"]]
    print(f"line {quotation['line']}", style(label, colour), style(f"@{quotation['key']}", "cyan"), sep="  ")
    print(terminal.wrapped(f"“{quotation['text']}”", "  "))
    print(terminal.wrapped(quotation["message"], "  "))
    if quotation["nearest"]:
        print(terminal.wrapped(f"Nearest: “{quotation['nearest']}”", "  "))


def _print_totals(reply: Data) -> None:
    quotations = f"{reply['confirmed']:,} of {counted(len(reply['quotations']), 'quotation')} confirmed"
    if reply["unchecked"]:
        quotations += f", {reply['unchecked']:,} could not be checked"
    if reply["uncited"]:
        quotations += f"; {reply['uncited']:,} more without a citation"
    print(f"{counted(reply['citations'], 'citation')}; {quotations}; {counted(reply['problems'], 'problem')}.")
