"""A small project, and a way to add something of every kind to one of its files and to read that back."""

from tests.support.replies import edges, ids

AUTH = """def lifetime(user):
    return 30


def refresh(token, clock):
    expires = clock.now() + token.window
    return token.renewed(expires, reason="sliding session")
"""
FILES = {
    "README.md": "# Shop\n\nSells quinces and medlars by post. See [the guide](docs/guide.md).\n",
    "docs/guide.md": "# Guide\n\nOrders are packed on Mondays, in straw, and leave the same day.\n",
    "src/auth.py": AUTH,
    "src/cart.py": "def total(lines):\n    return sum(line.price * line.count for line in lines)\n",
}
ANNOTATED = {
    "notes": "Ask about the gazebo",
    "topic": "sessions",
    "pinned": True,
    "edges": {"inspired_by": ["paper"], "relates_to": ["todo"]},
}


def annotate(kb, id):
    """Give a file notes, a tag, a pin, an edge each way and a decision that cites it."""
    kb.put("A paper", id="paper")
    kb.call("append", id=id, text="Ask about the gazebo")
    kb.call("tag", id=id, tags={"topic": "sessions", "inspired_by": "paper"})
    kb.call("pin", id=id)
    kb.put("Check it", id="todo", tags={"relates_to": id})
    return kb.call("record_decision", topic="Tokens", decision="They last 30 days", evidence=f"{id}::lifetime")["id"]


def annotations(kb, id):
    """What `annotate` added, as it is now, in the form of `ANNOTATED`."""
    item = kb.get(id)
    return {
        "notes": item["notes"],
        "topic": item["tags"].get("topic"),
        "pinned": item["id"] in ids(kb.call("list_pins")),
        "edges": edges(kb, id),
    }


def evidence(kb, id):
    return [(each["evidence"], each["state"]) for each in kb.call("list_evidence", id=id)["results"]]


def checkouts(kb):
    """The names of the checkouts' folders, for each source."""
    sources = kb.call("list_sources")["results"]
    return [[each["path"].rpartition("/")[2] for each in source["checkouts"]] for source in sources]
