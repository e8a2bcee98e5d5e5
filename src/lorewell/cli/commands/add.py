"""`lorewell add`: indexing files and URLs, here or on a server."""

import sys
from typing import Annotated

from typer import Argument, Exit, Option, confirm

from lorewell.cli import inputs, options, reports, terminal
from lorewell.cli.session import Session, open_session
from lorewell.core.errors import InputError
from lorewell.core.settings import Settings
from lorewell.core.types import Data


def add(
    sources: Annotated[list[str], Argument(metavar="SOURCE", help="Files, folders, globs, URLs, DOIs and arXiv ids.")],
    tags: options.Tags = None,
    project: options.Project = None,
    enrich: Annotated[bool, Option("--enrich", help="Let models summarise, tag, describe and transcribe.")] = False,
    force: Annotated[bool, Option("--force", help="Read unchanged files too, and accept a mass removal.")] = False,
    watch: Annotated[bool, Option("--watch", help="Keep them current, now and whenever a worker runs.")] = False,
    separate: Annotated[bool, Option("--separate", help="Keep it apart from any other copy or clone.")] = False,
    server: Annotated[str | None, Option(metavar="URL", help="Send them to a team's server, with your token.")] = None,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Index files, pages, papers and video, or bring their index up to date."""
    wanted_tags = inputs.tag_map(tags)
    if server:
        from lorewell.cli import uploading

        if watch:
            raise InputError("--watch and --server exclude each other. Send the folder again when it has changed.")
        add_options = uploading.AddOptions(tags=wanted_tags, project=project, enrich=enrich, force=force)
        with terminal.progress() as progress:
            report = uploading.send(server, sources, Settings.load(), progress, add_options)
        reports.note_skipped(report)
        _print_report(report, as_json=as_json)
    else:
        with open_session(store) as session:
            report = session.call_with_progress(
                "add",
                sources=sources,
                watch=watch,
                tags=wanted_tags,
                project=project,
                enrich=enrich,
                force=force,
                separate=separate,
            )
            reports.note_skipped(report)
            if sys.stdin.isatty() and not as_json:
                _ask_about_unclear_sources(session, report)
            if not no_wait:
                session.finish_jobs(everything=True)
            _print_report(report, as_json=as_json)
            if watch and not no_wait:
                session.work_until_interrupted("Watching for changes")
                return
    if _skipped_everything(report):
        raise Exit(1)


def _ask_about_unclear_sources(session: Session, report: Data) -> None:
    """For each folder that this command could not tell from a known source, ask, and join the two if they are one."""
    if not report["warnings"]:
        return
    for source in session.call("list_sources")["results"]:
        for checkout in source["checkouts"]:
            known = checkout["resembles"]
            was_just_met = known and any(checkout["path"] in warning for warning in report["warnings"])
            if was_just_met and confirm(f"Join {checkout['path']} to {known}?", err=True):
                session.call_with_progress("relocate", old=known, new=checkout["path"])


def _print_report(report: Data, *, as_json: bool) -> None:
    if as_json:
        terminal.print_json(report)
        return
    for id in report["works"]:
        print(terminal.style(id))
    print(reports.indexing_summary(report), flush=True)


def _skipped_everything(report: Data) -> bool:
    indexed_any = any(report[outcome] for outcome in reports.INDEXING_OUTCOMES)
    return bool(report["skipped"]) and not indexed_any
