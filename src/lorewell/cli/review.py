"""The command that holds code to the standards."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from typer import Argument, Exit, Option, Typer

from lorewell.cli import options, terminal
from lorewell.cli.session import session
from lorewell.cli.terminal import counted, style
from lorewell.core.errors import InputError
from lorewell.core.types import Data, storable
from lorewell.core.version import __version__

app = Typer()

_COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}


@app.command()
def review(
    files: Annotated[list[str] | None, Argument(metavar="FILE", help="Files, folders and quoted globs.")] = None,
    staged: Annotated[bool, Option("--staged", help="The changes that are staged for commit.")] = False,
    diff: Annotated[str | None, Option(metavar="REF", help="The changes since branching from this revision.")] = None,
    sarif: Annotated[bool, Option("--sarif", help="Print SARIF 2.1.0, for code scanning.")] = False,
    no_model: Annotated[bool, Option("--no-model", help="Use only the machine checks.")] = False,
    project: Annotated[str | None, Option(metavar="NAME", help="Left out, the git repository's name.")] = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Review code against the standards. Fails unless every file is approved."""
    if (staged and diff is not None) or (sarif and as_json) or not (files or staged or diff is not None):
        raise InputError("review takes files, --staged or --diff REF, and at most one of --sarif and --json.")
    from lorewell.cli import changes
    from lorewell.ingest.projects import project_at
    from lorewell.sources import decoding
    from lorewell.standards import checker, rulebook
    from lorewell.text.languages import code_type

    reviews, unread = [], []
    with session(store, reads=True) as kb:
        project = project_at(kb.context.store, Path.cwd()) if project is None else project
        settings = replace(kb.context.settings, model="none") if no_model else kb.context.settings
        context = replace(kb.context, settings=settings, caller=replace(kb.context.caller, project=project or None))
        scoped = [rule for rule in rulebook.in_force(context) if rule.paths]
        in_git = staged or diff is not None
        for change in changes.in_git(diff, files or [], settings) if in_git else changes.on_disk(files or [], settings):
            path, code = storable(change.path), "" if decoding.is_binary(change.data) else decoding.decode(change.data)
            if not (code_type(path, code) or any(checker.applies_to(rule, path) for rule in scoped)):
                continue
            if change.unread:
                unread.append(f"{path} was not reviewed: {change.unread}.")
            elif code.strip():
                arguments = {"code": code, "file_path": path, "change_type": change.kind}
                arguments["previous"] = decoding.decode(change.previous)
                reviews.append({"path": path, "change_type": change.kind} | context.call("review_code", arguments))
    approved = not unread and all(each["approved"] for each in reviews)
    if sarif or as_json:
        terminal.print_json(_sarif(reviews) if sarif else {"approved": approved, "files": reviews})
    else:
        _show(reviews, changes.top())
    notices = [
        f"{each['path']}: {notice}"
        for each in reviews
        for notice in each["notices"]
        if not notice.startswith(checker.UNCOVERED)
    ]
    terminal.warn([*notices, *unread])
    failed = sum(not each["approved"] for each in reviews)
    methods = "the model and machine checks" if any(each["method"] == "llm" for each in reviews) else "machine checks"
    terminal.note(f"Reviewed {counted(len(reviews), 'file')} by {methods}: {failed or 'none'} refused.")
    raise Exit(0 if approved else 1)


def _show(reviews: list[Data], top: Path) -> None:
    from lorewell.cli.views import short_path

    for each in (each for each in reviews if each["comments"]):
        path = short_path(top / each["path"])
        for comment in sorted(each["comments"], key=lambda comment: comment["line"] or 0):
            place, severity = style(f"{path}:{comment['line'] or 1}:", "cyan"), comment["severity"]
            print(
                place, style(severity, _COLOURS[severity], bold=True), style(f"{comment['rule']} {comment['message']}")
            )
            if comment["suggestion"]:
                print(terminal.wrapped(comment["suggestion"], "    "))
        for decision in each["related_decisions"]:
            print(terminal.wrapped(f"Decided on {decision['topic']}: {decision['decision']}", "    "))
        print(style(f"{path}: {each['score']} of 100, {'approved' if each['approved'] else 'refused'}", dim=True))


def _sarif(reviews: list[Data]) -> Data:
    rules, results = {}, []
    for each in reviews:
        for comment in each["comments"]:
            rules[comment["rule"]] = {"id": comment["rule"], "shortDescription": {"text": comment["rule_title"]}}
            place = {"artifactLocation": {"uri": quote(each["path"])}, "region": {"startLine": comment["line"] or 1}}
            text = f"{comment['message'].rstrip('.')}. {comment['suggestion']}".strip()
            results.append(
                {
                    "ruleId": comment["rule"],
                    "level": "note" if comment["severity"] == "info" else comment["severity"],
                    "message": {"text": text},
                    "locations": [{"physicalLocation": place}],
                }
            )
    tool = {"driver": {"name": "Lorewell", "version": __version__, "rules": list(rules.values())}}
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [{"tool": tool, "results": results}]}
