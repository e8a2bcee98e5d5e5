"""`lorewell install`: setting up coding agents' clients, and indexing the repository for them."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from lorewell.cli import options, reports, terminal
from lorewell.cli.session import open_session
from lorewell.core.errors import LorewellError, NotFoundError, some_of
from lorewell.core.settings import Settings, config_path

if TYPE_CHECKING:
    from lorewell.cli.clients.known import Installation
    from lorewell.cli.clients.launching import Launcher

_TRUST = {
    "claude-code": "Start a new session of Claude Code, and trust the folder if it asks.",
    "codex": "Start Codex, and trust Lorewell's hooks in /hooks. It skips them until then, and after each change.",
    "cursor": "Restart Cursor, and turn on the server lorewell in its MCP settings if it is off.",
    "gemini": "Start a new session of Gemini CLI, and trust the folder. In any other it runs no server and no hook.",
}
_TRUST_IN_A_PROJECT = {
    "claude-code": " Approve the project's server lorewell.",
    "codex": " It reads the project's settings only if you trust the folder.",
    "cursor": " It runs the project's hooks only in a trusted workspace.",
}


def install(
    client: options.AgentClientName = None,
    scope: options.Scope = "user",
    dry_run: options.OnlyShow = False,
    yes: options.Yes = False,
    no_index: Annotated[bool, Option("--no-index", help="Do not index the repository.")] = False,
    no_wait: options.NoWait = False,
    store: options.Store = None,
) -> None:
    """Give a coding agent Lorewell's MCP server and hooks, and index this repository."""
    from lorewell.cli.clients import asking, known, launching, planning
    from lorewell.cli.clients.store_argument import store_argument

    installations = asking.installations_named(client, scope)
    if client is None:
        installations = [installation for installation in installations if installation.is_on_this_machine()]
    if not installations:
        raise NotFoundError(f"No client was found on this machine. Name one of: {', '.join(known.CLIENTS_BY_NAME)}.")
    shared = scope == "project"
    settings = Settings.load(store=store)
    argument = store_argument(settings, shared=shared)
    launcher = launching.Launcher(store=argument.value, by_name=shared and launching.programs_are_on_path())
    repository = None if no_index else known.repository_root()

    plans = [(installation, planning.plan_install(installation, launcher)) for installation in installations]
    changed = []
    for installation, changes in plans:
        asking.show_changes(installation, changes, "up to date")
        if any(change.steps for change in changes):
            changed.append(installation)
    if repository:
        print(terminal.style(f"Index {repository} in {settings.store_name}"), flush=True)
    elif not no_index:
        terminal.note("This folder is in no git repository, so nothing is indexed. Run `lorewell add .` in one.")
    if dry_run or (changed and not asking.user_agrees(yes=yes)):
        terminal.note("Nothing was changed.")
        return

    if settings.store_is_file and not settings.store_path.exists():  # a hook makes none
        with open_session(store) as session:
            session.context.db.open()
    for installation in changed:
        # The plan is made again, as a running client may have written its file while the user was reading.
        planning.install(installation, planning.plan_install(installation, launcher))
    try:
        if repository:
            _index(repository, store, no_wait=no_wait)
    except LorewellError:
        terminal.note("The clients are set up, but indexing failed. Run this again once the cause is mended.")
        raise
    finally:
        _print_what_is_left(installations, changed, launcher, argument.advice)


def _index(repository: Path, store: str | None, *, no_wait: bool) -> None:
    """Index a repository as its MCP server would: new files go to its project, and the others stay where they are."""
    from lorewell.ingest.projects import project_at

    with open_session(store) as session:
        session.context.db.open()
        project = project_at(session.context.store, repository)
        session.context = replace(session.context, caller=replace(session.context.caller, project=project))
        report = session.call_with_progress("add", sources=[str(repository)])
        reports.note_skipped(report)
        if not no_wait:
            session.finish_jobs(everything=True)
    print(terminal.style(f"Indexed as the project {project}: {reports.indexing_summary(report)}"))


def _print_what_is_left(
    installations: list["Installation"], changed: list["Installation"], launcher: "Launcher", store_advice: str
) -> None:
    """List what the user must still do before the agents have their memory."""
    from lorewell.cli.clients import obstacles

    tasks = [store_advice] if store_advice else []
    for installation in installations:
        tasks += obstacles.in_the_way(installation)
    for installation in changed:
        name = installation.client.name
        tasks.append(_TRUST[name] + (_TRUST_IN_A_PROJECT.get(name, "") if installation.project_root else ""))
    if changed:
        tasks += _advice_on_starting(launcher, shared=changed[0].project_root is not None)
    if tasks:
        print(terminal.style("Still to do:", bold=True))
    for task in tasks:
        print(f"  - {terminal.style(task)}")


def _advice_on_starting(launcher: "Launcher", *, shared: bool) -> list[str]:
    """Say what the clients need in their environment, and what would not work on a teammate's machine."""
    advice = []
    variables = sorted(name for name in os.environ if name.startswith("LOREWELL_") and name != "LOREWELL_STORE")
    if not launcher.store and os.getenv("LOREWELL_STORE") and Settings.load().store_is_file:
        variables.insert(0, "LOREWELL_STORE")
    if variables:
        advice.append(f"Start the client with {some_of(variables)} set as here, or use {config_path()} instead.")
    if launcher.by_name:
        advice.append("See that whoever uses these files has lorewell and lorewell-hook on the client's PATH.")
    elif shared:
        advice.append(
            "Before committing these files, put lorewell on the PATH and run this again: they name your Python."
        )
    if shared and launcher.store and "://" not in launcher.store:
        advice.append("Before committing these files, run this again without --store: they name a path of yours.")
    return advice
