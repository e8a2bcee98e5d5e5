"""The command that checks an installation."""

import os
from collections.abc import Callable
from dataclasses import fields
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Exit, Option, Typer

from lorewell.cli import options, terminal
from lorewell.cli.session import Session, session
from lorewell.core.errors import LorewellError, suggest
from lorewell.core.settings import Settings, config_path

if TYPE_CHECKING:
    from lorewell.registry import Context

app = Typer()

Finding = tuple[Literal["ok", "warning", "failed"], str]
_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


@app.command()
def doctor(
    repair: Annotated[bool, Option("--repair", help="First build every index again from the items.")] = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Check the settings, the store and the embedder."""
    checks = {"settings": _settings, "store": _store, "embedder": _embedder, "model": _model}
    checks |= {"media": _media, "jobs": _jobs}
    findings: dict[str, Finding] = {}
    with session(store) as kb:
        if repair and kb.context.db.exists():
            findings["repair"] = _attempt(lambda context: _repair(kb), kb.context)
        for name, check in checks.items():
            if name != "jobs" or findings["store"][0] != "failed":
                findings[name] = _attempt(check, kb.context)
    healthy = all(status != "failed" for status, _ in findings.values())
    if as_json:
        rows = [{"name": name, "status": status, "detail": detail} for name, (status, detail) in findings.items()]
        terminal.print_json({"ok": healthy, "checks": rows})
    else:
        for name, (status, detail) in findings.items():
            print(terminal.style(f"{status:<7}", _COLOURS[status]), f"{name:<8}", terminal.style(detail), sep="  ")
    raise Exit(0 if healthy else 1)


def _attempt(check: Callable[["Context"], Finding], context: "Context") -> Finding:
    try:
        return check(context)
    except LorewellError as error:
        return "failed", str(error)


def _repair(kb: Session) -> Finding:
    found = kb.call_with_progress("repair")["found"]
    kb.finish(everything=True)
    return "ok", "the indexes were built again" + f"; before, {', '.join(found)}" * bool(found)


def _settings(context: "Context") -> Finding:
    known = {f"LOREWELL_{setting.name.upper()}" for setting in fields(Settings)} | {"LOREWELL_CONFIG"}
    if unknown := sorted(name for name in os.environ if name.startswith("LOREWELL_") and name not in known):
        return "warning", f"{unknown[0]} is not a setting. {suggest(unknown[0], known)}"
    return "ok", f"{config_path()}{'' if config_path().exists() else ' is absent, which is fine'}"


def _store(context: "Context") -> Finding:
    if not context.db.exists():
        return "ok", f"{context.db.name} will be made on first use"
    if problems := context.db.problems() or context.store.integrity.problems():
        return (
            "failed",
            f"{context.db.name} is damaged: {'; '.join(problems)}. Run `lorewell doctor --repair`, or use a backup.",
        )
    return "ok", f"{context.db.name} is sound, and its indexes agree"


def _embedder(context: "Context") -> Finding:
    if context.embedder is None:
        return "ok", "none, so search is by keyword"
    return "ok", f"{context.embedder.name} gives vectors of {context.embedder.dimensions()} dimensions"


def _model(context: "Context") -> Finding:
    from lorewell.providers.llm import HOW_TO_CONFIGURE, LanguageModel

    if model := LanguageModel.configured(context.settings):
        return "ok", f"{model} is configured; this check does not call it"
    return "ok", f"none, so answers are cited excerpts. {HOW_TO_CONFIGURE}"


def _media(context: "Context") -> Finding:
    from lorewell.providers import ocr, speech

    transcriber = speech.Transcriber.configured(context.settings)
    heard = f"{transcriber.name} transcribes recordings" if transcriber else "nothing transcribes recordings"
    return "ok", f"{heard}; " + (
        "OCR is ready" if ocr.available(context.settings.ocr) else f"no OCR. {ocr.HOW_TO_INSTALL}"
    )


def _jobs(context: "Context") -> Finding:
    if not context.db.exists():
        return "ok", "none"
    stats = context.call("kb_stats", {})
    if failed := stats["jobs"]["failed"]:
        return "warning", f"{failed:,} failed. See why with `lorewell jobs`."
    if queued := stats["jobs"]["queued"]:
        return "warning", f"{queued:,} queued. Run `lorewell worker --once`."
    if context.embedder and (waiting := stats["passages"] - stats["embedded"]):
        return "warning", f"{terminal.counted(waiting, 'passage')} not embedded. Run `lorewell worker --once`."
    return "ok", "none is waiting"
