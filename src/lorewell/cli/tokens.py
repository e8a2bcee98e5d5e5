"""The commands that manage accounts."""

from typing import Annotated

from typer import Argument, Option, Typer

from lorewell.cli import options, terminal
from lorewell.cli.session import session

app = Typer()
token = Typer(help="Create, list and revoke the tokens of a team's accounts.")
app.add_typer(token, name="token")

Name = Annotated[str, Argument(metavar="NAME", help="Whose token it is.")]


@token.command()
def create(
    name: Name,
    role: Annotated[str, Option(metavar="NAME", help="owner, pm, developer, documenter, qa or reader.")] = "developer",
    team: Annotated[str, Option(metavar="NAME", help="The team whose docs it writes.")] = "",
    projects: Annotated[
        list[str] | None, Option("--project", metavar="NAME", help="Limit it to this project. May be repeated.")
    ] = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Make a token, and print it."""
    with session(store) as kb:
        reply = kb.call("create_token", name=name, role=role, team=team, projects=projects)
    terminal.print_json(reply) if as_json else print(reply["token"])
    terminal.note("Keep this token: only its hash is stored.")


@token.command("list")
def list_tokens(store: options.Store = None, as_json: options.Json = False) -> None:
    """List the accounts."""
    with session(store, reads=True) as kb:
        reply = kb.call("list_tokens")
    if as_json:
        terminal.print_json(reply)
    elif not reply["results"]:
        terminal.note("There are no tokens. Make one with `lorewell token create NAME`.")
    else:
        rows = [
            (each, "all projects" if each["projects"] is None else ", ".join(each["projects"]))
            for each in reply["results"]
        ]
        terminal.table(
            (each["name"], "  ".join(filter(None, (each["created"][:10], each["role"], each["team"], projects))))
            for each, projects in rows
        )


@token.command()
def revoke(
    name: Name,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Stop a token from working."""
    with session(store, reads=True) as kb:
        reply = kb.call("revoke_token", name=name)
    terminal.print_json(reply) if as_json else print(terminal.style(f"Revoked the token of {reply['name']}"))
