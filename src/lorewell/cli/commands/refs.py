"""`lorewell refs`: finding where a name is defined and used."""

from typing import Annotated

from typer import Argument, Option

from lorewell.cli import options, reports, terminal, views
from lorewell.cli.session import open_session


def refs(
    name: Annotated[str, Argument(metavar="NAME", help="Such as send or Client.send.")],
    roles: Annotated[
        list[str] | None,
        Option("--role", metavar="ROLE", help="Only definition, call, import or use. May be repeated."),
    ] = None,
    paths: options.Paths = None,
    languages: options.CodeLanguages = None,
    file_types: options.FileTypes = None,
    project: options.Project = None,
    limit: options.Limit = 100,
    offset: options.Offset = 0,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """List where a name is defined and used in code."""
    with open_session(store, reads=True) as session:
        reply = session.call(
            "find_references",
            name=name,
            roles=roles,
            paths=paths,
            languages=languages,
            file_types=file_types,
            project=project,
            limit=limit,
            offset=offset,
        )
        if as_json:
            terminal.print_json(reply)
        else:
            views.print_references(reply)
        terminal.warn(map(views.with_flags, reply["warnings"]))
        if not reply["results"]:
            reports.note_no_results(session, as_json=as_json)
