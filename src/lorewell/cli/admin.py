"""Commands that look after the store, and the one that calls any operation."""

import json
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from lorewell.cli import options, terminal, views
from lorewell.cli.session import session
from lorewell.cli.terminal import counted
from lorewell.core.errors import InputError, one_line
from lorewell.core.settings import MB

app = Typer()


@app.command()
def call(
    operation: Annotated[str, Argument(metavar="OPERATION", help="Its name, such as kb_search.")],
    arguments: Annotated[str, Argument(metavar="JSON", help="An object of arguments, or - for standard input.")] = "{}",
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: Annotated[bool, Option("--json", hidden=True)] = True,
) -> None:
    """Run any operation, and print its result as JSON."""
    example = """Write them like '{"query": "rate limit"}'."""
    with session(store) as kb:
        try:
            given = json.loads(options.text_or_stdin(arguments, kb.settings))
        except (ValueError, RecursionError) as error:
            raise InputError(f"The arguments are not JSON: {one_line(error)}. {example}") from error
        if not isinstance(given, dict):
            raise InputError(f"The arguments are not a JSON object. {example}")
        reply = kb.call_with_progress(operation, **given)
        if not no_wait:
            kb.finish()
    terminal.print_json(reply)


@app.command()
def status(store: options.Store = None, as_json: options.Json = False) -> None:
    """Show what the store holds, and the models in use."""
    from lorewell.providers.llm import LanguageModel

    with session(store, reads=True) as kb:
        stats, path = kb.call("kb_stats"), kb.settings.store_name
        model = LanguageModel.configured(kb.settings)
        size, spent = 0 if kb.absent else kb.context.db.size(), stats["spent_today"]
    if as_json:
        terminal.print_json({"store": path, "bytes": size, **stats, "model": model and str(model)})
        return
    kinds = _breakdown(stats["by_kind"])
    rows = {
        "Store": f"{path} ({size / MB:,.1f} MB)" if size else f"{path} (not made yet)",
        "Items": f"{stats['items']:,}" + f" ({kinds})" * bool(kinds),
        "Projects": ", ".join(f"{name} ({count:,})" for name, count in stats["by_project"].items()),
        "Missing": counted(stats["missing"], "file") if stats["missing"] else "",
        "Passages": f"{stats['passages']:,}, of which {stats['embedded']:,} embedded",
        "Embedder": stats["embedder"] or "none: search is by keyword",
        "Model": str(model or "none: answers are cited excerpts"),
        "Today": f"{views.spending(spent)}; background work stops at ${kb.settings.daily_spend_cap:g}"
        if spent["calls"]
        else "",
        "Jobs": _breakdown(stats["jobs"]) or "none",
    }
    terminal.table(rows.items())


@app.command()
def worker(
    once: Annotated[bool, Option("--once", help="Stop when the queue is empty.")] = False, store: options.Store = None
) -> None:
    """Run background jobs as they are queued, and keep watched folders current."""
    with session(store) as kb:
        if once:
            outcome = kb.finish(everything=True)
            print(f"{counted(outcome.done, 'job')} done, {outcome.failed:,} failed, {outcome.waiting:,} waiting")
            raise Exit(1 if outcome.failed or outcome.waiting else 0)
        kb.keep_current(f"Running the jobs of {kb.context.db.name}")


@app.command()
def watches(
    remove: Annotated[str | None, Option(metavar="SOURCE", help="Stop watching this. Its items stay.")] = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """List the folders that are kept current."""
    with session(store, reads=True) as kb:
        reply = kb.call("unwatch", source=remove) if remove else kb.call("list_watches")
    if as_json:
        terminal.print_json(reply)
    elif reply["sources"]:
        print(*map(terminal.style, reply["sources"]), sep="\n")
    else:
        terminal.note("Nothing is watched. Start with `lorewell add --watch FOLDER`.")


@app.command()
def jobs(
    action: Annotated[str, Argument(metavar="ACTION", help="list, retry or cancel.")] = "list",
    ids: Annotated[list[int] | None, Argument(metavar="JOB", help="Left out, retry takes all failed jobs.")] = None,
    state: Annotated[str | None, Option("--state", metavar="STATE", help="List queued, running or failed.")] = None,
    limit: options.Limit = 50,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """See, retry and cancel background jobs."""
    if action not in ("list", "retry", "cancel"):
        raise InputError(f"jobs cannot {action!r}. Write `lorewell jobs`, `jobs retry [JOB]` or `jobs cancel JOB`.")
    with session(store, reads=True) as kb:
        if action == "list":
            reply = kb.call("list_jobs", state=state, limit=limit)
        else:
            reply = kb.call(f"{action}_jobs", ids=ids or None)
        failed = action == "retry" and not no_wait and kb.finish(everything=True).failed
    if as_json:
        terminal.print_json(reply)
    elif action != "list":
        print(f"{'Retried' if action == 'retry' else 'Cancelled'} {counted(reply['count'], 'job')}")
    elif not reply["jobs"]:
        terminal.note("No jobs.")
    else:
        terminal.table(
            (str(job["id"]), f"{job['state']:<7}  {job['kind']}  {job['item_id']}  {job['error']}".rstrip())
            for job in reply["jobs"]
        )
    raise Exit(1 if failed else 0)


def _breakdown(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
