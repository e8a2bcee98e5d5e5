"""`lorewell sources`: the repositories and folders that files have been added from."""

from typing import Annotated

from typer import Option

from lorewell.cli import options, terminal, wording
from lorewell.cli.session import open_session
from lorewell.cli.terminal import note, style
from lorewell.core.errors import counted
from lorewell.core.types import Data


def sources(
    forget: Annotated[str | None, Option(metavar="FOLDER", help="Forget this checkout. Its notes stay.")] = None,
    machine: Annotated[str | None, Option(metavar="NAME", help="With --forget, the machine that it is on.")] = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """List the repositories and folders that have been added, and their checkouts."""
    with open_session(store, reads=True) as session:
        if forget:
            reply = session.call("forget_checkout", path=forget, machine=machine)
            session.finish_jobs()
        else:
            reply = session.call("list_sources")
    if as_json:
        terminal.print_json(reply)
    elif reply["results"]:
        print_sources(reply)
    else:
        note("No files have been added. Start with `lorewell add FOLDER`.")


def print_sources(reply: Data) -> None:
    """Print each source's name, and under it a line for each of its checkouts."""
    for source in reply["results"]:
        print(style(source["name"], bold=True), style("repository" if source["repository"] else "folder", dim=True))
        for checkout in source["checkouts"]:
            facts = [counted(checkout["files"], "file")]
            if checkout["synced"]:
                facts.append(f"updated {wording.moment(checkout['synced'])}")
            if not checkout["here"]:
                facts.append(f"not here; last seen on {checkout['machine'] or 'another machine'}")
            if checkout["resembles"]:
                facts.append(f"may be {checkout['resembles']}")
            print(" ", style(checkout["path"], "cyan"), style(f"({', '.join(facts)})"))
