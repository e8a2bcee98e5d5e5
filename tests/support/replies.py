"""Short views of replies, for comparing with literal values."""


def ids(reply):
    return [hit["id"] for hit in reply["results"]]


def paths(reply):
    return [hit["path"] for hit in reply["results"] if hit["path"]]


def counts(report):
    return {name: report[name] for name in ("added", "updated", "unchanged", "removed") if report[name]}


def reasons(report, root):
    return {skip["source"].removeprefix(f"{root}/"): skip["reason"] for skip in report["skipped"]}


def indexed_paths(kb):
    """The paths of all indexed files."""
    return sorted(paths(kb.call("list_items", limit=1000)))


def edges(kb, id):
    """An item's edges, as ids by predicate, without those from its commits."""
    found = kb.call("resolve_edges", id=id, limit=100)["edges"]
    found.pop("touched_by", None)
    return {predicate: [edge["id"] for edge in group] for predicate, group in found.items()}


def place(reply, *fields):
    """Where the first hit is."""
    return tuple(reply["results"][0]["location"][field] for field in fields)
