"""`lorewell put`: saving a note."""

from typing import Annotated

from typer import Option

from lorewell.cli import inputs, options, reports
from lorewell.cli.session import open_session


def put(
    text: options.Text,
    id: Annotated[str | None, Option("--id", metavar="ID", help="The item to create or update.")] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="A title.")] = None,
    tags: options.Tags = None,
    project: options.Project = None,
    summary: Annotated[str | None, Option(metavar="TEXT", help="A summary of your own.")] = None,
    link: Annotated[str | None, Option(metavar="URL", help="Where the text comes from.")] = None,
    created: Annotated[str | None, Option(metavar="TIME", help="When it was written, as an ISO time.")] = None,
    if_version: Annotated[int | None, Option(metavar="N", help="Refuse unless the item is at this version.")] = None,
    evidence: Annotated[
        list[str] | None, Option(metavar="PLACE", help="What it rests on, such as src/a.py::name. May be repeated.")
    ] = None,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Save a note, and print its id."""
    with open_session(store, embeds=True) as session:
        reply = session.call(
            "put",
            content=inputs.text_or_stdin(text, session.settings),
            tags=inputs.tag_map(tags, project=project),
            evidence=evidence,
            id=id,
            title=title,
            summary=summary,
            link=link,
            created=created,
            if_version=if_version,
        )
        reports.finish_save(session, reply, as_json=as_json, no_wait=no_wait)
