"""How results look."""

import re
import sys
from collections import defaultdict
from pathlib import Path

from lorewell.cli.terminal import clean, counted, note, print_markdown, style, table, warn, wrapped
from lorewell.core.addresses import is_web
from lorewell.core.errors import some_of
from lorewell.core.types import Data
from lorewell.text import formats


def results(reply: Data) -> None:
    for number, hit in enumerate(reply["results"]):
        score = "" if hit["score"] is None else f"{hit['score']:.2f}"
        heading = (hit["location"] or {}).get("heading") or hit["title"]
        parts = [style(place(hit), "cyan"), style(heading, bold=True), style(score, dim=True), _outdated(hit)]
        print("\n" * bool(number) + "  ".join(filter(None, parts)))
        if hit["excerpt"]:
            print(wrapped(hit["excerpt"], "    "))
        doubts(hit)
        if hit.get("explanation"):
            print(style(f"    {_explanation(hit['explanation'])}", dim=True))
        for related in reply.get("groups", {}).get(hit["id"], []):
            print(f"    {style('→', dim=True)} {_brief(related)}")
    if reply.get("via") == "branch":
        note(f"No hit stood out, so the search was narrowed to {_pairs(reply['facet'])}.")
    elif reply.get("via") == "explore":
        _section("Near the first hit", [_brief(hit) for hit in reply.get("nearby", [])])
        note("No hit stands out. Add words or a filter.")


def listing(reply: Data) -> None:
    for item in reply["results"]:
        label = item["title"] or item["summary"][:80]
        print(
            style(item["updated"][:10], dim=True),
            style(place(item), "cyan"),
            style(label + "  (stale)" * bool(item.get("stale"))),
            sep="  ",
        )


def answer(reply: Data) -> None:
    if reply["method"] == "llm":
        print_markdown(reply["answer"])
    elif reply["citations"] and sys.stdout.isatty():
        rest = reply["answer"]
        for cited in reply["citations"]:
            text, _, rest = rest.removeprefix("[1] ").partition(f"\n\n[{cited['number'] + 1}] ")
            print("\n" * (cited["number"] > 1) + style(f"[{cited['number']}]", "cyan", bold=True))
            print(clean(text)) if cited["index_type"] == "code" else print_markdown(re.sub(r"(?m)^#+ ", "### ", text))
    else:
        print(clean(reply["answer"]))
    if reply["citations"]:
        print("\n" + style("Sources", bold=True))
    for cited in reply["citations"]:
        heading = style(cited["location"]["heading"] or cited["title"])
        print(
            "  ".join(filter(None, [f"[{cited['number']}] {style(place(cited), 'cyan')}", heading, _outdated(cited)]))
        )
        doubts(cited)


def doubts(hit: Data) -> None:
    for each in hit.get("stale") or ():
        fate = f"superseded by {each['superseded_by']}" if each["state"] == "superseded" else each["state"]
        print(style(f"    Stale: {each['evidence']} was {fate}.", "yellow"))
        for line in each["diff"].splitlines():
            print("      " + style(line, {"+": "green", "-": "red"}.get(line[:1])))


def item(found: Data) -> None:
    state = {"missing": "its file has vanished", "stub": "only the target of an edge"}.get(found["state"], "")
    rows = {"id": found["id"], "title": found["title"], "link": "" if found["link"] == found["id"] else found["link"]}
    rows |= {"tags": _pairs(found["tags"]), "state": state}
    version = (
        f"{found['version']}, {moment(found['updated'])}, by {found['author']}" if found["version"] else "built in"
    )
    table({**rows, "version": version}.items())
    doubts(found)
    if found["content"]:
        print("\n" + clean(found["content"]).rstrip("\n"))
    if found["notes"]:
        print(f"\n{style('Notes', bold=True)}\n{clean(found['notes']).rstrip()}")


def surroundings(data: Data) -> None:
    """The outputs of the flow `get`, by their shape, so that a rule which a user adds is shown too."""
    for name, output in data.items():
        output = output if isinstance(output, dict) else {}
        groups = {**output.get("edges", {}), **output.get("sections", {})} or {name: output.get("results", [])}
        for title, hits in groups.items():
            _section(title.replace("_", " ").capitalize(), [_brief(hit) for hit in hits])
        _section(
            "Versions",
            [style(f"@V{{{v['offset']}}}  {v['date']}  {v['summary'][:80]}") for v in output.get("versions", [])],
        )


def added(report: Data, nothing: str = "No files to index") -> str:
    counts = {name: report[name] for name in ("added", "updated", "unchanged", "removed")}
    counts["skipped"] = len(report["skipped"])
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or nothing


def skipped(report: Data, *, are_paths: bool = True) -> None:
    """Many files with one reason take one line."""
    by_reason = defaultdict(list)
    for skip in report["skipped"]:
        if f"{skip['source']}: {skip['reason']}" not in report["warnings"]:
            by_reason[skip["reason"]].append(skip["source"])
    for reason, sources in by_reason.items():
        names = [source if is_web(source) or not are_paths else short_path(Path(source)) for source in sources]
        note(f"Skipped {some_of(names)}: {reason.rstrip('.')}.")
    warn(report["warnings"])


def place(hit: Data) -> str:
    """A file as seen from here, or else the item's id, with the lines, page or time."""
    name, location = hit["id"], hit.get("location")
    if name.startswith("file:") and "#" in name:  # a path too long for an id
        name = hit.get("path") or hit.get("source") or name
    elif name.startswith("file:"):
        from lorewell.sources.locations import path_of

        name = short_path(path_of(name))
    if not location:
        return str(name)
    if location["field"] != "content":
        return f"{name} ({location['field']})"
    if (seconds := location["seconds"]) is not None:
        return (
            f"{name}&t={seconds}s" if hit["content_type"] == formats.YOUTUBE else f"{name} at {formats.clock(seconds)}"
        )
    if location["page"]:
        return f"{name}, {'slide' if hit['content_type'] == formats.PPTX else 'page'} {location['page']}"
    if formats.is_extracted(hit["content_type"]) or is_web(name):
        return str(name)
    first, last = location["start_line"], location["end_line"]
    return f"{name}:{first}" if first == last else f"{name}:{first}-{last}"


def short_path(path: Path) -> str:
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def spending(spent: Data) -> str:
    tokens = f"{counted(spent['input_tokens'] + spent['output_tokens'], 'token')} ({spent['cached_tokens']:,} cached)"
    unpriced = f", {spent['unpriced']:,} without a known price" if spent["unpriced"] else ""
    return f"${spent['cost']:.4f} for {tokens} in {counted(spent['calls'], 'model call')}{unpriced}"


def moment(stamp: str) -> str:
    return f"{stamp[:10]} {stamp[11:16]} UTC"


def _section(title: str, lines: list[str]) -> None:
    if lines:
        print("\n" + style(title, bold=True), *lines, sep="\n  ")


def _brief(hit: Data) -> str:
    about = "(no item yet)" if hit.get("stub") else hit.get("explanation") or hit.get("title") or hit.get("summary", "")
    return f"{style(place(hit | {'location': None}), 'cyan')}  {style(about[:80])}".rstrip()


def _pairs(tags: Data) -> str:
    listed = {key: [values] if isinstance(values, str) else values for key, values in tags.items()}
    return ", ".join(f"{key}={value}" for key, values in listed.items() for value in values)


def _outdated(hit: Data) -> str:
    if hit.get("superseded_by"):
        return style(f"(superseded by {hit['superseded_by']})", "yellow")
    return style(f"({hit['outdated']} since indexing)", "yellow") if hit["outdated"] else ""


def _explanation(why: Data) -> str:
    added = " + ".join(f"{name} {value:.2f}" for name, value in why["parts"].items())
    scaled = "".join(f", {name} ×{value:.2f}" for name, value in (why["boosts"] | why["factors"]).items())
    return f"{added}{scaled}; matched: {', '.join(why['terms']) or 'no word'}"
