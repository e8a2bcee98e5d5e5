import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lorewell import InputError
from tests.support.replies import counts, edges, ids

EARLY = "2025-01-01T10:00:00"
LATE = "2025-06-01T10:00:00"


def document(id, summary, **more):
    return {"id": id, "summary": summary, "tags": {}, "created_at": EARLY, "updated_at": LATE} | more


def keep(kb, documents, version=3):
    Path("keep.json").write_text(
        json.dumps({"format": "keep-export", "version": version, "documents": documents}, indent=1)
    )
    return kb.call("import_store", path="keep.json")


def losses(report):
    return [skip["source"] for skip in report["skipped"]]


@pytest.mark.databases
def test_keeps_documents_come_with_their_versions_parts_and_edges(kb):
    versions = [
        {"version": n, "summary": f"{n}00 a minute", "tags": {"draft": "yes"}, "created_at": f"2025-0{n}-01T00:00:00"}
        for n in (2, 1)
    ]
    tags = {"topic": ["api", "ops"], "project": "Shop", "status": "renegotiated", "kind": "paper", "_source": "inline"}
    documents = [
        document(
            "%abc",
            "See the limits",
            tags={"references": "[[limits|The limits]]", "speaker": "assistant", "cites": "%abc"},
        ),
        document(
            "limits", "300 a minute", tags=tags, versions=versions, parts=[{"part_num": 1, "summary": "Bursts pass"}]
        ),
        document("assistant", "", tags={"_source": "auto-vivify"}),
        document(".state/put", "rules: []", tags={"bundled_hash": "1"}),
        document(".prompt/mine", "Be brief"),
        document("now", "Importing"),
        document("", "No id"),
    ]
    report = keep(kb, documents)
    assert (counts(report), losses(report)) == (
        {"added": 3},
        ["the edge from %abc to '%abc'", ".prompt/mine", "a document without an id", "1 system document"],
    )
    item = kb.get("limits")
    assert item["tags"] == {
        "kind": "note",
        "project": "Shop",
        "topic": ["api", "ops"],
        "status": "renegotiated",
        "imported_kind": "paper",
    }
    assert (item["created"], item["updated"]) == (f"{EARLY}.000000Z", f"{LATE}.000000Z")
    assert [kb.get(f"limits@V{{{n}}}")["content"] for n in (1, 2)] == ["200 a minute", "100 a minute"]
    assert (kb.get("limits@p1")["content"], ids(kb.find("bursts"))) == ("Bursts pass", ["limits"])
    assert (edges(kb, "%abc"), kb.get("now")["content"]) == ({"references": ["limits"]}, "Importing")
    kb.put("Edited here", id="limits")
    documents[0] |= {"summary": "See the new limits", "updated_at": "2025-07-01T00:00:00"}
    assert counts(keep(kb, documents)) == {"updated": 1, "unchanged": 2}
    assert (kb.get("limits")["content"], kb.call("list_versions", id="limits", limit=9)["count"]) == ("Edited here", 3)


def test_an_item_of_the_stores_own_is_not_written_over(kb):
    kb.put("Mine", id="a", created="2020-01-01")
    assert (losses(keep(kb, [document("a", "Theirs")], version=1)), kb.get("a")["content"]) == (["a"], "Mine")
    with pytest.raises(InputError, match="version 4"):
        keep(kb, [], version=4)


@pytest.mark.parametrize("optional", [True, False], ids=["with every column", "without the optional ones"])
def test_rah_nodes_come_with_their_dimensions_pins_and_edges(kb, optional):
    with closing(sqlite3.connect("rah.sqlite")) as db, db:
        db.executescript("""
            CREATE TABLE nodes (id INTEGER PRIMARY KEY, title, content, link, metadata, chunk, created_at, updated_at,
                description, type, is_pinned);
            INSERT INTO nodes VALUES
                (1, 'Paper', 'My notes', 'https://example.org', '{"year": 2017}', 'Attention is enough',
                    '2025-01-01 10:00:00', '2025-06-01T12:00:00.000+02:00', 'A paper', 'article', 1),
                (2, 'Idea', 'Only notes', NULL, 'not JSON', NULL, '2025-01-02 10:00:00', NULL, NULL, NULL, 0);
            CREATE TABLE node_dimensions (node_id, dimension);
            INSERT INTO node_dimensions VALUES (1, 'research'), (1, 'ML');
            CREATE TABLE dimensions (name, is_priority, description);
            INSERT INTO dimensions VALUES ('research', 1, 'To read');
            CREATE TABLE edges (from_node_id, to_node_id, source, context, created_at);
            INSERT INTO edges VALUES (1, 2, 'user', '{"explanation": "Led to it"}', NULL),
                (1, 2, 'user', '{"explanation": "And more"}', NULL), (2, 9, 'user', NULL, NULL);
        """)
        for table, column in (
            []
            if optional
            else [("nodes", "description"), ("nodes", "type"), ("nodes", "is_pinned"), ("dimensions", "description")]
        ):
            db.execute(f"ALTER TABLE {table} DROP COLUMN {column}")
    before = Path("rah.sqlite").read_bytes()
    report = kb.call("import_store", path="rah.sqlite")
    assert (counts(report), losses(report)[0]) == ({"added": 3}, "the edge from node 2 to node 9")
    paper, idea = (kb.get(ids(kb.find(word))[0]) for word in ("attention", "idea"))
    assert [paper[name] for name in ("title", "notes", "link", "metadata", "updated")] == [
        "Paper",
        "My notes",
        "https://example.org",
        {"year": 2017},
        f"{LATE}.000000Z",
    ]
    assert (idea["content"], idea["metadata"], paper["tags"]["dimension"]) == (
        "Only notes",
        {"text": "not JSON"},
        ["research", "ML"],
    )
    assert [edge["explanation"] for edge in kb.call("query_edge")["results"]] == ["Led to it\nAnd more"]
    assert (kb.call("list_dimensions")["results"][0]["priority"], ids(kb.call("list_pins"))) == (
        True,
        [paper["id"]] * optional,
    )
    kb.call("tag", id=paper["id"], tags={"relates_to": ""})
    assert counts(kb.call("import_store", path="rah.sqlite")) == {"unchanged": 3}
    assert (Path("rah.sqlite").read_bytes(), list(Path().glob("rah.sqlite?*"))) == (before, [])


def test_only_what_changed_in_the_source_changes_here(kb):
    keep(kb, [document("a", "Text", tags={"topic": ["old", "kept", "dropped here"]})])
    kb.put("Edited here", id="a", tags={"topic": ["old", "kept", "mine"]})
    report = keep(kb, [document("a", "Text", tags={"topic": ["kept", "dropped here", "new"]}, created_at="1/2/25")])
    assert (kb.get("a")["content"], kb.get("a")["tags"]["topic"]) == ("Edited here", ["kept", "mine", "new"])
    assert losses(report) == ["the created_at of a"]


def test_another_database_is_refused(kb):
    with closing(sqlite3.connect("other.db")) as db:
        db.execute("CREATE TABLE things (x)")
    with pytest.raises(InputError, match="RA-H"):
        kb.call("import_store", path="other.db")


def test_an_import_fetches_no_page_that_it_points_at(kb, connect, site):
    keep(kb, [document("a", "Read later", tags={"references": f"{site.origin}/page"})])
    assert connect(fetch_allow="127.0.0.1").wait()["failed"] == 0
    assert (edges(kb, "a"), site.visits) == ({"references": [f"{site.origin}/page"]}, [])
