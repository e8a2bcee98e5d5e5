"""How results look."""

from collections import defaultdict
from pathlib import Path

from lorewell.cli.terminal import clean, counted, note, print_markdown, style, table, warn, wrapped
from lorewell.types import Data

_SKIPS_NAMED = 3


def results(reply: Data) -> None:
    for number, hit in enumerate(reply["results"]):
        score = "" if hit["score"] is None else f"{hit['score']:.2f}"
        heading = (hit["location"] or {}).get("heading") or hit["title"]
        parts = [style(place(hit), "cyan"), style(heading, bold=True), style(score, dim=True), _outdated(hit)]
        print("\n" * bool(number) + "  ".join(filter(None, parts)))
        if hit["excerpt"]:
            print(wrapped(hit["excerpt"], "    "))


def listing(reply: Data) -> None:
    for item in reply["results"]:
        label = item["title"] or item["summary"][:80]
        print(style(item["updated"][:10], dim=True), style(place(item), "cyan"), style(label), sep="  ")


def answer(reply: Data) -> None:
    if reply["method"] == "llm":
        print_markdown(reply["answer"])
    else:
        print(clean(reply["answer"]))
    if reply["citations"]:
        print("\n" + style("Sources", bold=True))
    for cited in reply["citations"]:
        heading = style(cited["location"]["heading"] or cited["title"])
        print(
            "  ".join(filter(None, [f"[{cited['number']}] {style(place(cited), 'cyan')}", heading, _outdated(cited)]))
        )


def item(found: Data) -> None:
    tags = [
        f"{key}={value}"
        for key, values in found["tags"].items()
        for value in ([values] if isinstance(values, str) else values)
    ]
    state = {"missing": "its file has vanished", "stub": "only the target of an edge"}.get(found["state"], "")
    rows = {"id": found["id"], "title": found["title"], "link": "" if found["link"] == found["id"] else found["link"]}
    rows |= {"tags": ", ".join(tags), "state": state}
    table({**rows, "version": f"{found['version']}, {moment(found['updated'])}, by {found['author']}"}.items())
    if found["content"]:
        print("\n" + clean(found["content"]).rstrip("\n"))
    if found["notes"]:
        print(f"\n{style('Notes', bold=True)}\n{clean(found['notes']).rstrip()}")


def added(report: Data) -> str:
    counts = {name: report[name] for name in ("added", "updated", "unchanged", "removed")}
    counts["skipped"] = len(report["skipped"])
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or "No files to index"


def skipped(report: Data) -> None:
    """Many files with one reason take one line."""
    by_reason = defaultdict(list)
    for skip in report["skipped"]:
        if f"{skip['source']}: {skip['reason']}" not in report["warnings"]:
            by_reason[skip["reason"]].append(short_path(Path(skip["source"])))
    for reason, paths in by_reason.items():
        more = f" and {counted(len(paths) - _SKIPS_NAMED, 'other')}" if len(paths) > _SKIPS_NAMED else ""
        note(f"Skipped {', '.join(paths[:_SKIPS_NAMED])}{more}: {reason.rstrip('.')}.")
    warn(report["warnings"])


def place(hit: Data) -> str:
    """A file and lines that an editor can open from here, or else the item's id."""
    name, location = hit["id"], hit.get("location")
    if name.startswith("file:"):
        from lorewell.sources.folders import path_of

        name = short_path(path_of(name))
    if not location:
        return str(name)
    if location["field"] != "content":
        return f"{name} ({location['field']})"
    first, last = location["start_line"], location["end_line"]
    return f"{name}:{first}" if first == last else f"{name}:{first}-{last}"


def short_path(path: Path) -> str:
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def moment(stamp: str) -> str:
    return f"{stamp[:10]} {stamp[11:16]} UTC"


def _outdated(hit: Data) -> str:
    return style(f"({hit['outdated']} since indexing)", "yellow") if hit["outdated"] else ""
