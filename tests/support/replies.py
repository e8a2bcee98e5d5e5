"""Short views of replies, for comparing with literal values."""

import time


def eventually(condition):
    """Wait for another process, asking ever less often so as to leave it the cores."""
    start = time.monotonic()
    while not condition():
        waited = time.monotonic() - start
        assert waited < 120, "it never happened"
        time.sleep(0.05 + waited / 10)


def ids(reply):
    return [hit["id"] for hit in reply["results"]]


def paths(reply):
    return [hit["path"] for hit in reply["results"] if hit["path"]]


def counts(report):
    return {name: report[name] for name in ("added", "updated", "unchanged", "removed") if report[name]}


def reasons(report, root):
    return {skip["source"].removeprefix(f"{root}/"): skip["reason"] for skip in report["skipped"]}


def everything(kb):
    """The paths of all indexed files."""
    return sorted(paths(kb.call("list_items", limit=1000)))


def edges(kb, id):
    """An item's edges, as ids by predicate."""
    found = kb.call("resolve_edges", id=id, limit=100)["edges"]
    return {predicate: [edge["id"] for edge in group] for predicate, group in found.items()}


def place(reply, *fields):
    """Where the first hit is."""
    return tuple(reply["results"][0]["location"][field] for field in fields)
