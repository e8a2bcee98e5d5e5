"""`lorewell brief`: what to know before starting a task."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lorewell.cli import options, terminal
from lorewell.cli.session import open_session
from lorewell.cli.terminal import note


def brief(
    task: Annotated[str, Argument(metavar="TASK", help="What you are about to do, in quotes.")],
    files: Annotated[list[str] | None, Argument(metavar="FILE", help="The paths that it will touch.")] = None,
    token_budget: Annotated[int, Option(metavar="N", help="The most tokens of text.")] = 1500,
    project: options.RepositoryProject = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Show a task's likely files, their past fixes, and the decisions, rules and errors for it."""
    from lorewell.cli.changed_files import path_from, repository_top
    from lorewell.ingest.projects import project_at

    top = repository_top()
    paths = [path_from(top, Path(name).resolve()) for name in files or ()]
    with open_session(store, embeds=True, reads=True) as session:
        if project is None:
            project = project_at(session.context.store, Path.cwd())
        reply = session.call("brief", task=task, files=paths, token_budget=token_budget, project=project)
    if as_json:
        terminal.print_json(reply)
    else:
        print(terminal.clean(reply["text"]))
    terminal.warn(reply["warnings"])
    if reply["omitted"]:
        note(f"{reply['omitted']:,} more did not fit. Raise --token-budget.")
