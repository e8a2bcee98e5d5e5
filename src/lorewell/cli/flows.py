"""Commands that run flows."""

import json
from contextlib import suppress
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from lorewell.cli import options, terminal
from lorewell.cli.session import Session, session
from lorewell.core.errors import InputError, quote
from lorewell.core.types import Data

app = Typer()

_COLOURS = {"ran": "green", "skipped": None, "failed": "red", "would": "yellow"}


@app.command()
def flow(
    name: Annotated[str | None, Argument(metavar="NAME", help="The flow at .state/NAME. Left out, list them.")] = None,
    file: Annotated[
        str | None, Option("--file", "-f", metavar="FILE", help="Run this state doc; - is standard input.")
    ] = None,
    params: Annotated[
        list[str] | None, Option("--param", "-p", metavar="KEY=VALUE", help="A param, as text or JSON.")
    ] = None,
    target: Annotated[str | None, Option(metavar="ID", help="The item to work on.")] = None,
    budget: Annotated[int, Option(metavar="N", help="How many states it may enter.")] = 5,
    cursor: Annotated[str | None, Option(metavar="TEXT", help="Resume a stopped flow.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Write nothing, and report what would be done.")] = False,
    trace: Annotated[bool, Option("--trace", help="Show each rule: why it ran or not, its output and time.")] = False,
    diagram: Annotated[bool, Option("--diagram", help="Print the flow, or all flows, as Mermaid.")] = False,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Run a flow, and print its data."""
    given = dict(map(_param, params or []))
    if (target or given or trace or dry_run) and not (name or file or cursor):
        raise InputError("There is no flow to run. Give its name, --file or --cursor; `lorewell flow` lists the names.")
    with session(store, reads=diagram or dry_run or not (name or file or cursor)) as kb:
        text = None if file is None else options.file_text(file, kb.settings)
        if diagram or not (name or file or cursor):
            _describe(kb, name, text, diagram, as_json)
            return
        how = {"budget": budget, "cursor": cursor, "dry_run": dry_run, "trace": trace}
        reply = kb.call_with_progress(
            "run_flow", state=name, yaml=text, params=given, target=target and kb.resolve(target), **how
        )
        if not no_wait:
            kb.finish()
    for step in [] if as_json else reply["trace"] or [step | {"outcome": "would"} for step in reply["rehearsed"]]:
        _print_step(step)
    terminal.print_json(reply if as_json else reply["data"])
    terminal.warn(reply["warnings"])
    if reply["status"] == "error":
        terminal.error(reply["error"])
        raise Exit(1)
    resume = f" Go on with: lorewell flow --cursor {reply['cursor']}" if reply["cursor"] else ""
    rehearsed = " It was a dry run: nothing was written." if dry_run else f" Its run is {reply['run']}."
    terminal.note(
        f"{reply['status'].capitalize()} after {terminal.counted(reply['ticks'], 'state')}.{rehearsed}{resume}"
    )


def _param(pair: str) -> tuple[str, object]:
    from lorewell.text.user_yaml import typed

    key, equals, text = pair.partition("=")
    if not (key and equals):
        raise InputError(f"The param {quote(pair)} has no value. Write it as key=value.")
    if text.startswith(("[", "{", '"')):
        with suppress(ValueError, RecursionError):
            return key, json.loads(text)
    return key, typed(text) if text else text


def _describe(kb: Session, name: str | None, text: str | None, as_diagram: bool, as_json: bool) -> None:
    from lorewell.flows import diagram, library

    known = library.docs_by_name(kb.context)
    if as_diagram:
        docs = {
            each: library.load(kb.context, each) for each in ([name] if name else [] if text is not None else known)
        }
        drawn = diagram.mermaid(kb.context, docs if text is None else {"inline": library.inline(kb.context, text)})
        print(json.dumps({"mermaid": drawn}) if as_json else terminal.clean(drawn))
        return
    lines = {name: item.content.partition("\n")[0] for name, item in known.items()}
    about = {name: line.lstrip("# ") if line.startswith("#") else "-" for name, line in lines.items()}
    if as_json:
        terminal.print_json({"flows": [{"name": name, "about": text} for name, text in about.items()]})
    else:
        terminal.table(about.items())


def _print_step(step: Data) -> None:
    what = f"{step['state']}:{step['line']} {step['rule']}  {step['ms']:g} ms  ({step['why']})"
    terminal.aside(f"{step['outcome']:<7}", what, _COLOURS[step["outcome"]])
    if step["output"] is not None:
        shown = json.dumps(step["output"], ensure_ascii=False)
        terminal.note(" " * 8 + (shown if len(shown) <= 300 else shown[:300] + "…"))
