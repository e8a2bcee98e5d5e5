"""Printing search results, answers and items for a person to read."""

import sys

from lorewell.cli import wording
from lorewell.cli.terminal import clean, columns, note, print_markdown, print_table, style, wrapped
from lorewell.core.types import Data
from lorewell.text.fates import fate_of
from lorewell.text.page_labels import page_in_words

_DIFF_COLOURS = {"+": "green", "-": "red"}
_ITEM_STATES = {"missing": "its file has vanished", "stub": "only the target of an edge"}


def print_hits(reply: Data) -> None:
    """Print a search's hits, and what else was tried if none stood out."""
    related_by_id = reply.get("groups", {})
    for number, hit in enumerate(reply["results"]):
        if number > 0:
            print()
        _print_hit(hit)
        for related in related_by_id.get(hit["id"], []):
            print(f"    {style('→', dim=True)} {_one_line(related)}")
    if reply.get("via") == "branch":
        note(f"No hit stood out, so the search was narrowed to {wording.tag_pairs(reply['facet'])}.")
    elif reply.get("via") == "explore":
        _print_item_section("Near the first hit", reply.get("nearby", []))
        note("No hit stands out. Add words or a filter.")


def print_listing(reply: Data) -> None:
    """Print a line for each item of a list: its date, its name and its title."""
    for item in reply["results"]:
        label = wording.label(item)
        if item.get("stale"):
            label += "  (stale)"
        line = [style(wording.day(item["updated"]), dim=True), style(wording.place(item), "cyan"), style(label)]
        if _key(item):
            line.append(_key(item))
        print(*line, sep="  ")


def print_lines(reply: Data) -> None:
    """Print each line that an exact text or a regular expression found, after its place and its symbol or heading."""
    for hit in reply["results"]:
        place = style(wording.place(hit), "cyan")
        heading = style(hit["location"]["heading"], bold=True)
        print(columns(place, heading, clean(hit["excerpt"]).strip(), _outdated_mark(hit)))


def print_references(reply: Data) -> None:
    """Print each reference to a name: its place, role, symbol and line. Then say how they were found."""
    for reference in reply["results"]:
        place = style(f"{wording.item_name(reference)}:{reference['line']}", "cyan")
        symbol = style(reference["symbol"], bold=True)
        print(columns(place, style(reference["role"], dim=True), symbol, clean(reference["text"]).strip()))
    note(reply["note"])
    for file in reply["unparsed"]:
        note(f"Not parsed: {file['path']}: {file['reason']}.")


def with_flags(message: str) -> str:
    """Reword a reply's advice on reading on for the command line, where `offset=20` is `--offset 20`."""
    return message.replace("with offset=", "with --offset ")


def print_outline(item: Data) -> None:
    """Print a line for each entry of an item's outline, indented by its depth."""
    entries = item["outline"]
    spans = [f"{entry['start_line']}-{entry['end_line']}" for entry in entries]
    width = max(map(len, spans), default=0)
    for entry, span in zip(entries, spans, strict=True):
        name = "  " * entry["depth"] + style(entry["name"])
        print(columns(style(span.ljust(width), "cyan"), name, style(entry["kind"], dim=True)))


def print_numbered_content(item: Data) -> None:
    """Print the piece of an item's content that was read, with the number of each line."""
    if not item["content"]:
        return
    extent = item["extent"]
    width = len(str(extent["end_line"]))
    lines = item["content"].removesuffix("\n").split("\n")
    for number, line in enumerate(lines, start=extent["start_line"]):
        print(f"{style(str(number).rjust(width), dim=True)}  {clean(line)}".rstrip())


def print_answer(reply: Data) -> None:
    """Print an answer, whether a model wrote it or it is made of excerpts, and then its sources."""
    citations = reply["citations"]
    if reply["method"] == "llm":
        print_markdown(reply["answer"])
    elif citations and sys.stdout.isatty():
        _print_excerpts(reply["answer"], citations)
    else:
        print(clean(reply["answer"]))
    if citations:
        print("\n" + style("Sources", bold=True))
    for cited in citations:
        source = f"[{cited['number']}] {style(wording.place(cited), 'cyan')}"
        heading = style(cited["location"]["heading"] or cited["title"])
        work = cited.get("work")
        if work and work["key"]:
            heading = columns(style(f"@{work['key']}"), style(work["label"]))
        print(columns(source, heading, _outdated_mark(cited)))
        _print_copies(cited)
        print_stale_evidence(cited)


def print_stale_evidence(item: Data) -> None:
    """Print each piece of an item's evidence that has changed, with its diff."""
    for stale in item.get("stale") or ():
        print(style(f"    Stale: {fate_of(stale)}.", "yellow"))
        for line in stale["diff"].splitlines():
            print("      " + style(line, _DIFF_COLOURS.get(line[:1])))


def print_item(item: Data) -> None:
    """Print an item: a table of its fields, then its content and its notes."""
    version = "as in its document" if item["link"] else "built in"
    if item["version"]:
        version = f"{item['version']}, {wording.moment(item['updated'])}, by {item['author']}"
    rows = {
        "id": item["id"],
        "title": item["title"],
        "link": "" if item["link"] == item["id"] else item["link"],
        "tags": wording.tag_pairs(item["tags"]),
        "state": _ITEM_STATES.get(item["state"], ""),
        "version": version,
    }
    print_table(rows.items())
    print_stale_evidence(item)
    if item["content"]:
        print("\n" + clean(item["content"]).rstrip("\n"))
    if item["notes"]:
        print(f"\n{style('Notes', bold=True)}\n{clean(item['notes']).rstrip()}")
    _print_section("Evidence for", [_citing_line(citing) for citing in item.get("cited_by", [])])


def print_surroundings(outputs: Data) -> None:
    """Print the outputs of the flow `get`. They are told apart by shape, so that a rule which a user adds shows too."""
    for rule_id, output in outputs.items():
        if not isinstance(output, dict):
            continue
        groups = {**output.get("edges", {}), **output.get("sections", {})}
        if not groups:
            groups = {rule_id: output.get("results", [])}
        for name, items in groups.items():
            _print_item_section(name.replace("_", " ").capitalize(), items)
        _print_section("Versions", [_version_line(version) for version in output.get("versions", [])])


def _print_hit(hit: Data) -> None:
    """Print one hit: its place, heading and score, and under that its excerpt and whatever explains it."""
    score = "" if hit["score"] is None else f"{hit['score']:.2f}"
    location = hit["location"] or {}
    heading = location.get("heading") or hit["title"]
    place = style(wording.place(hit), "cyan")
    print(columns(place, style(heading, bold=True), _key(hit), style(score, dim=True), _outdated_mark(hit)))
    if hit["excerpt"]:
        print(wrapped(hit["excerpt"], "    "))
    _print_copies(hit)
    print_stale_evidence(hit)
    if hit.get("explanation"):
        print(style(f"    {_score_explanation(hit['explanation'])}", dim=True))


def _print_excerpts(answer: str, citations: list[Data]) -> None:
    """Print an answer of the form `[1] excerpt [2] excerpt`, with code as it is and the rest as Markdown."""
    rest = answer
    for cited in citations:
        number = cited["number"]
        excerpt, _, rest = rest.removeprefix("[1] ").partition(f"\n\n[{number + 1}] ")
        if number > 1:
            print()
        print(style(f"[{number}]", "cyan", bold=True))
        if cited["index_type"] == "code":
            print(clean(excerpt))
        else:
            print_markdown(excerpt)


def _print_item_section(title: str, items: list[Data]) -> None:
    _print_section(title, [_one_line(item) for item in items])


def _print_section(title: str, lines: list[str]) -> None:
    """Print some lines indented under a title, or nothing if there are none."""
    if not lines:
        return
    print("\n" + style(title, bold=True))
    for line in lines:
        print(f"  {line}")


def _one_line(item: Data) -> str:
    """Describe a related item in a line: its name, and why it is related or else what it is."""
    if item.get("stub"):
        about = "(no item yet)"
    else:
        about = item.get("explanation") or item.get("title") or item.get("summary", "")
    return f"{style(wording.item_name(item), 'cyan')}  {style(about[: wording.LABEL_WIDTH])}".rstrip()


def _citing_line(citing: Data) -> str:
    """Describe an item that rests on a source: its name, the page that it cites, and its title."""
    page = page_in_words(citing["page"], citing["page_label"]) if citing["page"] else ""
    mark = "" if citing["state"] == "fresh" else style("(stale)", "yellow")
    title = style(citing["title"][: wording.LABEL_WIDTH])
    return columns(style(wording.item_name(citing), "cyan"), style(page), title, mark)


def _key(hit: Data) -> str:
    """Return the citation key of a hit's work, unless the hit is that work's record, which is named by it."""
    work = hit.get("work")
    if not work or not work["key"] or work["id"] == hit["id"]:
        return ""
    return style(f"@{work['key']}")


def _print_copies(hit: Data) -> None:
    if hit.get("copies"):
        names = [wording.item_name({"id": id}) for id in hit["copies"]]
        print(style(f"    Also in {', '.join(names)}", dim=True))


def _version_line(version: Data) -> str:
    return style(f"@V{{{version['offset']}}}  {version['date']}  {version['summary'][: wording.LABEL_WIDTH]}")


def _outdated_mark(hit: Data) -> str:
    """Return a warning that a hit is superseded or that its file has changed, or "" if it is current."""
    if hit.get("superseded_by"):
        return style(f"(superseded by {hit['superseded_by']})", "yellow")
    if hit["outdated"]:
        return style(f"({hit['outdated']} since indexing)", "yellow")
    return ""


def _score_explanation(explanation: Data) -> str:
    """Write what a score is made of: the parts that are added, the factors that scale them, and the words matched."""
    text = " + ".join(f"{name} {value:.2f}" for name, value in explanation["parts"].items())
    factors = explanation["boosts"] | explanation["factors"]
    for name, value in factors.items():
        text += f", {name} ×{value:.2f}"
    matched = ", ".join(explanation["terms"]) or "no word"
    return f"{text}; matched: {matched}"
