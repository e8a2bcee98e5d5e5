"""`lorewell flow`: running, listing and drawing flows."""

import json
from contextlib import suppress
from typing import Annotated

from typer import Argument, Exit, Option

from lorewell.cli import inputs, options, terminal
from lorewell.cli.session import Session, open_session
from lorewell.cli.terminal import note
from lorewell.core.errors import InputError, counted, quote
from lorewell.core.types import STATE_PREFIX, Data

_STEP_COLOURS = {"ran": "green", "skipped": None, "failed": "red", "would": "yellow"}
_OUTCOME_WIDTH = 7
_OUTPUT_WIDTH = 300


def flow(
    name: Annotated[str | None, Argument(metavar="NAME", help="The flow at .state/NAME. Left out, list them.")] = None,
    file: Annotated[
        str | None, Option("--file", "-f", metavar="FILE", help="Run this state doc, as NAME if given; - is stdin.")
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
    given_params = dict(map(_parse_param, params or []))
    names_a_flow = bool(name or file or cursor)
    if (target or given_params or trace or dry_run) and not names_a_flow:
        raise InputError("There is no flow to run. Give its name, --file or --cursor; `lorewell flow` lists the names.")
    with open_session(store, reads=diagram or dry_run or not names_a_flow) as session:
        yaml = None
        if file is not None:
            yaml = inputs.file_text(file, session.settings)
        if diagram:
            _print_diagram(session, name, yaml, as_json=as_json)
            return
        if not names_a_flow:
            _list_flows(session, as_json=as_json)
            return
        if target:
            target = session.resolve_id(target)
        reply = session.call_with_progress(
            "run_flow",
            state=name,
            yaml=yaml,
            params=given_params,
            target=target,
            budget=budget,
            cursor=cursor,
            dry_run=dry_run,
            trace=trace,
        )
        if not no_wait:
            session.finish_jobs()

    if as_json:
        terminal.print_json(reply)
    else:
        _print_steps(reply)
        terminal.print_json(reply["data"])
    terminal.warn(reply["warnings"])
    if reply["status"] == "error":
        terminal.error(reply["error"])
        raise Exit(1)
    note(_closing_line(reply, dry_run=dry_run))


def _parse_param(pair: str) -> tuple[str, object]:
    """Split `KEY=VALUE`. The value is read as JSON if it looks like it, and otherwise as a bare YAML scalar."""
    from lorewell.text.user_yaml import typed

    key, equals, text = pair.partition("=")
    if not key or not equals:
        raise InputError(f"The param {quote(pair)} has no value. Write it as key=value.")
    if not text:
        return key, ""
    if text.startswith(("[", "{", '"')):
        with suppress(ValueError, RecursionError):
            return key, json.loads(text)
    return key, typed(text)


def _print_diagram(session: Session, name: str | None, yaml: str | None, *, as_json: bool) -> None:
    """Print the Mermaid diagram of a flow that is given as YAML, or else of a named one, or else of all."""
    from lorewell.flows import diagram, library

    context = session.context
    if name and yaml is not None:
        docs = {name: library.load_draft(context, name, yaml)}
    elif name:
        docs = {name: library.load(context, name)}
    elif yaml is not None:
        docs = {"inline": library.inline(context, yaml)}
    else:
        docs = {saved: library.load(context, saved) for saved in library.docs_by_name(context)}
    mermaid = diagram.mermaid(context, docs)
    if as_json:
        print(json.dumps({"mermaid": mermaid}))
    else:
        print(terminal.clean(mermaid))


def _list_flows(session: Session, *, as_json: bool) -> None:
    """Print the name of each flow, with the comment on its first line."""
    from lorewell.flows import library

    descriptions = {}
    for name, item in library.docs_by_name(session.context).items():
        first_line = item.content.partition("\n")[0]
        descriptions[name] = first_line.lstrip("# ") if first_line.startswith("#") else "-"
    if as_json:
        terminal.print_json({"flows": [{"name": name, "about": about} for name, about in descriptions.items()]})
    else:
        terminal.print_table(descriptions.items())


def _print_steps(reply: Data) -> None:
    """Print a run's trace if it has one, and otherwise the writes that a dry run would have made."""
    if reply["trace"]:
        for step in reply["trace"]:
            _print_step(step, step["outcome"])
    else:
        for step in reply["rehearsed"]:
            _print_step(step, "would")


def _print_step(step: Data, outcome: str) -> None:
    """Print one rule's outcome on standard error, with the start of its output under it."""
    is_saved = step["source"].startswith(STATE_PREFIX)
    doc = step["source"].removeprefix(STATE_PREFIX) if is_saved else step["state"]
    description = f"{doc}:{step['line']} {step['rule']}  {step['ms']:g} ms  ({step['why']})"
    terminal.labelled_note(outcome.ljust(_OUTCOME_WIDTH), description, _STEP_COLOURS[outcome])
    if step["output"] is None:
        return
    output = json.dumps(step["output"], ensure_ascii=False)
    if len(output) > _OUTPUT_WIDTH:
        output = output[:_OUTPUT_WIDTH] + "…"
    indent = " " * (_OUTCOME_WIDTH + 1)
    note(indent + output)


def _ending(reply: Data) -> str:
    """Say how far a flow got. One in which a rule failed is not called done."""
    states = counted(reply["ticks"], "state")
    if reply["status"] != "done" or not reply["rules_failed"]:
        return f"{reply['status'].capitalize()} after {states}."
    if not reply["actions_done"]:
        return f"Every rule that ran failed, in {states}."
    return f"Ended after {states}, but {counted(reply['rules_failed'], 'rule')} failed."


def _closing_line(reply: Data, *, dry_run: bool) -> str:
    """Say how a flow ended, what `undo` knows it by, and how to resume it if it stopped."""
    sentences = [_ending(reply)]
    if dry_run:
        sentences.append("It was a dry run: nothing was written.")
    else:
        sentences.append(f"Its run is {reply['run']}.")
    if reply["cursor"]:
        sentences.append(f"Go on with: lorewell flow --cursor {reply['cursor']}")
    return " ".join(sentences)
