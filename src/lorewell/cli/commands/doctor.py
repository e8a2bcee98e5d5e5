"""`lorewell doctor`: checking an installation."""

import os
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from typer import Exit, Option

from lorewell.cli import options, terminal
from lorewell.cli.session import Session, open_session
from lorewell.cli.terminal import style
from lorewell.core.errors import LorewellError, counted, some_of, suggest
from lorewell.core.settings import Settings, config_path
from lorewell.core.types import Data

if TYPE_CHECKING:
    from lorewell.cli.clients.known import Installation
    from lorewell.registry import Context

_MOST_LOST_IDS_SHOWN = 20
_MOST_HOOK_FAILURES_SHOWN = 3
_IF_TRUNCATED = "If it held a store before, that was truncated: run `lorewell restore BACKUP`."
_STATUS_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


class _Diagnosis(NamedTuple):
    """The result of one check."""

    status: Literal["ok", "warning", "failed"]
    detail: str


def doctor(
    repair: Annotated[bool, Option("--repair", help="First rebuild the indexes, and rescue a damaged file.")] = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Check the settings, the store, the embedder and the coding agents that Lorewell is installed in."""
    with open_session(store) as session:
        diagnoses = _run_checks(session, repair=repair)
    healthy = all(diagnosis.status != "failed" for diagnosis in diagnoses.values())
    if as_json:
        rows = [{"name": name, "status": status, "detail": detail} for name, (status, detail) in diagnoses.items()]
        terminal.print_json({"ok": healthy, "checks": rows})
    else:
        name_width = max(map(len, diagnoses))
        for name, (status, detail) in diagnoses.items():
            print(style(f"{status:<7}", _STATUS_COLOURS[status]), name.ljust(name_width), style(detail), sep="  ")
    if not healthy:
        raise Exit(1)


def _run_checks(session: Session, *, repair: bool) -> dict[str, _Diagnosis]:
    """Run every check, after a repair if one is asked for. The jobs of a damaged store are not looked at."""
    context = session.context
    diagnoses = {}
    if repair and context.db.exists() and not _is_empty_file(context):
        diagnoses["repair"] = _attempt(lambda: _repair(session))
    diagnoses["settings"] = _attempt(_check_settings)
    diagnoses["store"] = _attempt(lambda: _check_store(context))
    diagnoses["embedder"] = _attempt(lambda: _check_embedder(context))
    diagnoses["model"] = _attempt(lambda: _check_model(context.settings))
    diagnoses["media"] = _attempt(lambda: _check_media(context.settings))
    diagnoses.update(_check_plugins())
    if diagnoses["store"].status != "failed":
        diagnoses["jobs"] = _attempt(lambda: _check_jobs(context))
        diagnoses.update(_check_language(context))
    diagnoses.update(_check_clients(session.settings))
    diagnoses.update(_check_hook_failures())
    return diagnoses


def _attempt(check: Callable[[], _Diagnosis]) -> _Diagnosis:
    """Run a check. An error that it raises is its failure."""
    try:
        return check()
    except LorewellError as error:
        return _Diagnosis("failed", str(error))


def _repair(session: Session) -> _Diagnosis:
    """Build the indexes again, and say what was wrong with them and what could not be saved."""
    reply = session.call_with_progress("repair")
    session.finish_jobs(everything=True)
    detail = "the indexes were built again"
    if reply["found"]:
        detail += f"; before, {', '.join(reply['found'])}"
    if not reply["lost"]:
        return _Diagnosis("ok", detail)
    advice = "All are listed in the .txt file beside it. `lorewell add` reads files again; a backup has the rest."
    return _Diagnosis("warning", f"{detail}. Lost: {_summary_of_losses(reply['lost'])}. {advice}")


def _summary_of_losses(losses: list[Data]) -> str:
    """Say what a repair lost, with the first few ids for each kind of loss."""
    ids_by_loss: dict[str, list[str]] = {}
    for loss in losses:
        ids = ids_by_loss.setdefault(loss["what"], [])
        if loss["id"]:
            ids.append(loss["id"])
    phrases = []
    for what, ids in ids_by_loss.items():
        phrases.append(f"{what}: {some_of(ids, _MOST_LOST_IDS_SHOWN)}" if ids else what)
    return "; ".join(phrases)


def _check_settings() -> _Diagnosis:
    """Warn of a `LOREWELL_` variable that is no setting, and otherwise say where the config file is."""
    known = {f"LOREWELL_{setting.name.upper()}" for setting in fields(Settings)} | {"LOREWELL_CONFIG"}
    for name in sorted(os.environ):
        if name.startswith("LOREWELL_") and name not in known:
            return _Diagnosis("warning", f"{name} is not a setting. {suggest(name, known)}")
    path = config_path()
    if path.exists():
        return _Diagnosis("ok", str(path))
    return _Diagnosis("ok", f"{path} is absent, which is fine")


def _check_store(context: "Context") -> _Diagnosis:
    """Check the database itself, and then that the indexes agree with the items."""
    from lorewell.store import whole_store
    from lorewell.store.backends.sqlite import Sqlite

    db = context.db
    if not db.exists():
        return _Diagnosis("ok", f"{db.name} will be made on first use")
    if _is_empty_file(context):
        return _Diagnosis("failed", f"{db.name} is an empty file. {_IF_TRUNCATED}")
    problems = db.problems() or context.store.integrity.problems()
    if problems:
        advice = "Run `lorewell doctor --repair`, or `lorewell restore BACKUP`."
        return _Diagnosis("failed", f"{db.name} is damaged: {'; '.join(problems)}. {advice}")
    if isinstance(db, Sqlite) and db.began_in_empty_file():
        if not whole_store.item_count(db):
            return _Diagnosis("failed", f"{db.name} was an empty file, and has no items. {_IF_TRUNCATED}")
        advice = "If not, `lorewell doctor --repair` ends this warning."
        return _Diagnosis("warning", f"{db.name} was begun in an empty file. {_IF_TRUNCATED} {advice}")
    return _Diagnosis("ok", f"{db.name} is sound, and its indexes agree")


def _is_empty_file(context: "Context") -> bool:
    """Say whether the store is a file of no bytes, without making a store in it."""
    return context.db.is_file and context.db.size() == 0


def _check_embedder(context: "Context") -> _Diagnosis:
    """Ask the embedder for the size of its vectors, which fails if it cannot be used."""
    embedder = context.embedder
    if embedder is None:
        return _Diagnosis("ok", "none, so search is by keyword")
    return _Diagnosis("ok", f"{embedder.name} gives vectors of {embedder.dimensions()} dimensions")


def _check_language(context: "Context") -> dict[str, _Diagnosis]:
    """Suggest the multilingual embedder if the store's prose calls for it. Otherwise there is nothing to report."""
    from lorewell.providers.embedders.advice import multilingual_advice

    if not context.db.exists():
        return {}
    try:
        advice = multilingual_advice(context.settings, context.store)
    except LorewellError as error:
        return {"language": _Diagnosis("failed", str(error))}
    if advice:
        return {"language": _Diagnosis("warning", advice)}
    return {}


def _check_model(settings: Settings) -> _Diagnosis:
    """Say which language model is configured, without calling it."""
    from lorewell.providers.llm import HOW_TO_CONFIGURE, LanguageModel

    model = LanguageModel.configured(settings)
    if model:
        return _Diagnosis("ok", f"{model} is configured; this check does not call it")
    return _Diagnosis("ok", f"none, so answers are cited excerpts. {HOW_TO_CONFIGURE}")


def _check_media(settings: Settings) -> _Diagnosis:
    """Say whether recordings can be transcribed, and whether text can be read from images."""
    from lorewell.providers import ocr, speech

    transcriber = speech.Transcriber.configured(settings)
    transcriber_name = transcriber.name if transcriber else "nothing"
    ocr_state = "OCR is ready" if ocr.available(settings.ocr) else f"no OCR. {ocr.HOW_TO_INSTALL}"
    return _Diagnosis("ok", f"{transcriber_name} transcribes recordings; {ocr_state}")


def _check_plugins() -> dict[str, _Diagnosis]:
    """Load each operation and reader that another package adds. With none installed, there is nothing to report."""
    from lorewell.core import entry_points
    from lorewell.registry import plugin_operations
    from lorewell.sources import reader_plugins

    names = []
    faults = []
    for kind in (plugin_operations, reader_plugins):
        for entry in entry_points.installed(kind.ENTRY_POINTS):
            try:
                kind.load(entry)
                names.append(entry.name)
            except LorewellError as error:
                faults.append(str(error))
    if faults:
        return {"plugins": _Diagnosis("warning", " ".join(faults))}
    if names:
        return {"plugins": _Diagnosis("ok", ", ".join(sorted(names)))}
    return {}


def _check_jobs(context: "Context") -> _Diagnosis:
    """Warn of jobs that have failed or are queued, or else of items or passages that wait to be indexed."""
    if not context.db.exists():
        return _Diagnosis("ok", "none")
    stats = context.call("kb_stats", {})
    jobs = stats["jobs"]
    if jobs["failed"]:
        return _Diagnosis("warning", f"{jobs['failed']:,} failed. See why with `lorewell jobs`.")
    if jobs["queued"]:
        return _Diagnosis("warning", f"{jobs['queued']:,} queued. Run `lorewell worker --once`.")
    outdated = context.store.jobs.outdated_items(None)
    if outdated:
        items = counted(len(outdated), "item")
        return _Diagnosis("warning", f"{items} to index again after an upgrade. Run `lorewell worker --once`.")
    unembedded = stats["passages"] - stats["embedded"]
    if context.embedder and unembedded:
        return _Diagnosis("warning", f"{counted(unembedded, 'passage')} not embedded. Run `lorewell worker --once`.")
    return _Diagnosis("ok", "none is waiting")


def _check_clients(settings: Settings) -> dict[str, _Diagnosis]:
    """Check each client that Lorewell is installed in. With none, there is nothing to report."""
    from lorewell.cli.clients import checking

    diagnoses = {}
    installations = checking.installed()
    clients = [installation.client.name for installation in installations]
    for installation in installations:
        name = installation.client.name
        is_second = installation.project_root is not None and clients.count(name) > 1
        if installation.project_root:
            name += " (project)"
        diagnoses[name] = _attempt(partial(_check_client, installation, settings, is_second=is_second))
    return diagnoses


def _check_client(installation: "Installation", settings: Settings, *, is_second: bool) -> _Diagnosis:
    """Check one client's settings. They are its `second` if they are a project's, and the user's have Lorewell too."""
    from lorewell.cli.clients import checking

    findings = checking.check(installation, settings)
    if is_second:
        findings.warnings.append(
            "Lorewell is in your own settings too, so a hook may run twice. "
            f"`lorewell uninstall {installation.client.name}` removes it from those."
        )
    if findings.faults:
        return _Diagnosis("failed", " ".join(findings.faults + findings.warnings))
    if findings.warnings:
        return _Diagnosis("warning", " ".join(findings.warnings))
    return _Diagnosis("ok", "the MCP server and the hooks are current, and both answer")


def _check_hook_failures() -> dict[str, _Diagnosis]:
    """Show why hooks have lately given up, as they do not tell the agent. If none has, there is nothing to report."""
    from lorewell.hooks import failures

    recent = failures.recent()
    if not recent:
        return {}
    latest_by_cause: dict[str, str] = {}
    for line in reversed(recent):
        cause = line.partition(": ")[2]  # after the time, the client and the event
        latest_by_cause.setdefault(cause, line)
    latest = " | ".join(list(latest_by_cause.values())[:_MOST_HOOK_FAILURES_SHOWN])
    summary = f"{counted(len(recent), 'failure')} in the last week, listed in {failures.log_path()}"
    return {"hooks": _Diagnosis("warning", f"{summary}. The latest: {latest}")}
