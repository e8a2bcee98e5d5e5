"""The output that several commands have in common: what was found, saved, indexed or written to a file."""

from collections import defaultdict
from pathlib import Path

from lorewell.cli import terminal, views, wording
from lorewell.cli.session import Session
from lorewell.core.addresses import is_web
from lorewell.core.errors import LorewellError, counted, some_of
from lorewell.core.types import STANDARD_PREFIX, Data

INDEXING_OUTCOMES = ("added", "updated", "unchanged", "removed")
"""The counts in the report of `add` or `import`."""


def show_item(session: Session, item: Data, *, as_json: bool) -> None:
    """Print an item with its surroundings, which the flow `get` supplies. An earlier version has none.

    If someone has broken that flow, the item is still shown.
    """
    surroundings: Data = {}
    is_unstored_rule = item["id"].startswith(STANDARD_PREFIX) and not item["version"]
    if "@V{" not in item["id"] and not is_unstored_rule:
        try:
            surroundings = session.run_flow("get", item_id=item["id"])
        except LorewellError as error:
            terminal.warn([f"The flow get failed. {error}"])
    surroundings.pop("target", None)
    if as_json:
        terminal.print_json(surroundings | item)
    else:
        views.print_item(item)
        views.print_surroundings(surroundings)


def note_no_results(session: Session, *, as_json: bool) -> None:
    """Say why a search or a list gave nothing: the store is empty, or else nothing matches."""
    is_empty = session.note_if_empty()
    if not is_empty and not as_json:
        terminal.note("Nothing matches.")


def finish_save(session: Session, reply: Data, *, as_json: bool, no_wait: bool) -> None:
    """Show a write's warnings, run the jobs that it queued unless told not to wait, and print the item's id."""
    terminal.warn(reply["warnings"])
    if not no_wait:
        session.finish_jobs(already_warned=reply["warnings"])
    if as_json:
        terminal.print_json(reply)
    else:
        print(terminal.style(reply["id"]))


def print_written_file(reply: Data, *, as_json: bool) -> None:
    """Show the warnings of a backup or an export, and print its path."""
    terminal.warn(reply["warnings"])
    if as_json:
        terminal.print_json(reply)
    else:
        print(terminal.style(reply["path"]))


def indexing_summary(report: Data, if_nothing: str = "No files to index") -> str:
    """Sum up the report of `add` or `import`, as in `3 added, 1 skipped, 30 references`."""
    counts = {outcome: report[outcome] for outcome in INDEXING_OUTCOMES}
    counts["skipped"] = len(report["skipped"])
    commits = report.get("commits", 0)
    counts["commit" if commits == 1 else "commits"] = commits
    phrases = [wording.nonzero_counts(counts), *_entry_phrases(report)]
    return ", ".join(filter(None, phrases)) or if_nothing


def _entry_phrases(report: Data) -> list[str]:
    """Say what became of references and highlights, as in `2 references removed`. A first run only counts them."""
    is_all_new = not (report["updated"] or report["unchanged"] or report["removed"])
    phrases = []
    for noun in ("reference", "highlight"):
        for outcome, count in report.get(f"{noun}s", {}).items():
            if count and outcome == "added" and is_all_new:
                phrases.append(counted(count, noun))
            elif count:
                phrases.append(f"{counted(count, noun)} {outcome}")
    return phrases


def note_skipped(report: Data, *, are_paths: bool = True) -> None:
    """Show what `add` or `import` skipped, with one line for all that have the same reason, and then its warnings."""
    names_by_reason = defaultdict(list)
    for skipped in report["skipped"]:
        name = skipped["source"]
        if f"{name}: {skipped['reason']}" in report["warnings"]:
            continue
        if are_paths and not is_web(name):
            name = wording.short_path(Path(name))
        names_by_reason[skipped["reason"]].append(name)
    for reason, names in names_by_reason.items():
        terminal.note(f"Skipped {some_of(names)}: {reason.rstrip('.')}.")
    terminal.warn(report["warnings"])
