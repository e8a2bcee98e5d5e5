"""`lorewell token`: managing a team's accounts."""

from typing import Annotated, TypeAlias

from typer import Argument, Option, Typer

from lorewell.cli import options, terminal, wording
from lorewell.cli.session import open_session
from lorewell.cli.terminal import note, style
from lorewell.core.types import Data

group = Typer(help="Create, list and revoke the tokens of a team's accounts.")

_AccountName: TypeAlias = Annotated[str, Argument(metavar="NAME", help="Whose token it is.")]


@group.command()
def create(
    name: _AccountName,
    role: options.Role = "developer",
    team: Annotated[str, Option(metavar="NAME", help="The team whose docs it writes.")] = "",
    projects: Annotated[
        list[str] | None, Option("--project", metavar="NAME", help="Limit it to this project. May be repeated.")
    ] = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Make a token, and print it."""
    with open_session(store) as session:
        reply = session.call("create_token", name=name, role=role, team=team, projects=projects)
    if as_json:
        terminal.print_json(reply)
    else:
        print(reply["token"])
    note("Keep this token: only its hash is stored.")


@group.command("list")
def list_tokens(store: options.Store = None, as_json: options.Json = False) -> None:
    """List the accounts."""
    with open_session(store, reads=True) as session:
        reply = session.call("list_tokens")
    if as_json:
        terminal.print_json(reply)
    elif reply["results"]:
        terminal.print_table((account["name"], _describe(account)) for account in reply["results"])
    else:
        note("There are no tokens. Make one with `lorewell token create NAME`.")


@group.command()
def revoke(
    name: _AccountName,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Stop a token from working."""
    with open_session(store, reads=True) as session:
        reply = session.call("revoke_token", name=name)
    if as_json:
        terminal.print_json(reply)
    else:
        print(style(f"Revoked the token of {reply['name']}"))


def _describe(account: Data) -> str:
    """Describe an account in a line: when it was made, its role, its team and its projects."""
    projects = "all projects" if account["projects"] is None else ", ".join(account["projects"])
    return terminal.columns(wording.day(account["created"]), account["role"], account["team"], projects)
