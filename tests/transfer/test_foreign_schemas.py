import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.replies import counts, ids
from tests.transfer.test_importers import document, keep

WRITTEN = "'2026-03-01 10:00:00', '2026-03-02 10:00:00'"
RAH_TODAY = f"""
    CREATE TABLE nodes (id INTEGER PRIMARY KEY, title, source, event_date, context_id, metadata, embedding,
        chunk_status, created_at, updated_at);
    INSERT INTO nodes VALUES (1, 'Weir', 'The sluice sticks.', '2025-11-04', 1, NULL, x'00ff', 'chunked', {WRITTEN}),
        (2, 'Grease', 'Use lanolin.', NULL, NULL, NULL, NULL, 'not_chunked', {WRITTEN});
    CREATE TABLE edges (id, from_node_id, to_node_id, source, created_at, context, explanation);
    INSERT INTO edges VALUES (1, 2, 1, 'user', NULL, '{{"type": "part_of"}}', 'Frees the gate');
    CREATE TABLE contexts (id, name, description, icon);
    INSERT INTO contexts VALUES (1, 'River', 'All about the river', 'waves');
    CREATE TABLE dimension_migration_snapshots (id, payload);
    INSERT INTO dimension_migration_snapshots VALUES (1, '[{{"node_id": 1, "dimension": "repairs"}}]');
    CREATE TABLE chunks (node_id, chunk_idx, text);
    INSERT INTO chunks VALUES (1, 0, 'The sluice sticks.');
    CREATE VIRTUAL TABLE nodes_fts USING fts5(title, source);
    CREATE TABLE chats (id);
"""


def rah(kb, script):
    with closing(sqlite3.connect("rah.sqlite")) as db:
        db.executescript(script)
    return kb.call("import_store", path="rah.sqlite")


def found(kb, word):
    return kb.get(ids(kb.find(word))[0])


def reasons(report):
    return {skip["source"]: skip["reason"] for skip in report["skipped"]}


def test_rahs_present_schema_comes_whole(kb):
    report = rah(kb, RAH_TODAY)
    assert (report["skipped"], report["warnings"]) == ([], ["The edges came without their time and source."])
    weir = found(kb, "sluice")
    assert (weir["content"], weir["metadata"]) == ("The sluice sticks.", {"event_date": "2025-11-04"})
    assert weir["tags"] == {"kind": "note", "context": "River", "dimension": "repairs"}
    assert kb.get(".tag/context/River")["content"] == "All about the river"
    assert [edge["explanation"] for edge in kb.call("query_edge")["results"]] == ["Frees the gate"]
    assert found(kb, "lanolin")["metadata"] == {"edges": [{"type": "part_of", "to": weir["id"]}]}
    assert counts(rah(kb, "")) == {"unchanged": 4}


@pytest.mark.parametrize(
    ("source", "chunk", "notes", "expected"),
    [
        (None, "Text", "Mine", ("Text", "Mine", {})),
        ("Mine", "Text", "Mine", ("Text", "Mine", {})),
        ("Edited", "Text", None, ("Edited", "", {"chunk": "Text"})),
        (" ", None, "Mine", ("Mine", "", {})),
        (None, None, None, ("First\n\nSecond", "", {})),
    ],
    ids=["before source", "source filled from the notes", "source edited", "only notes", "only chunks"],
)
def test_no_text_of_a_migrated_node_is_lost(kb, source, chunk, notes, expected):
    values = ", ".join("NULL" if text is None else f"'{text}'" for text in (source, chunk, notes))
    script = f"""
        CREATE TABLE nodes (id, title, source, chunk, notes, created_at, updated_at);
        INSERT INTO nodes VALUES (1, 'Weir', {values}, {WRITTEN});
        CREATE TABLE chunks (node_id, chunk_idx, text);
        INSERT INTO chunks VALUES (1, 1, 'Second'), (1, 0, 'First');
    """
    rah(kb, script)
    weir = found(kb, "weir")
    assert (weir["content"], weir["notes"], weir["metadata"]) == expected


def test_unknown_columns_and_tables_are_named_with_their_rows(kb):
    additions = """
        ALTER TABLE nodes ADD mood; ALTER TABLE nodes ADD sketch; ALTER TABLE nodes ADD unused;
        UPDATE nodes SET mood = 'calm', metadata = '{"mood": "own"}';
        UPDATE nodes SET sketch = x'01' WHERE id = 1;
        ALTER TABLE edges ADD weight; UPDATE edges SET weight = 0;
        CREATE TABLE "my ""lists" (text); INSERT INTO "my ""lists" VALUES ('a'), ('b'), ('c');
    """
    report = rah(kb, RAH_TODAY + additions)
    assert report["warnings"][1:] == [
        "The column edges.weight is not known. Its data, in 1 row, is kept in the items' metadata.",
        "The column nodes.mood is not known. Its data, in 2 rows, is kept in the items' metadata.",
    ]
    assert reasons(report) == {
        "the column nodes.sketch": "it has data in 1 row, and no place here",
        'the table my "lists': "it has 3 rows, and only nodes, edges, dimensions and contexts are read",
    }
    assert found(kb, "sluice")["metadata"] == {"mood": "own", "imported_mood": "calm", "event_date": "2025-11-04"}


def test_importing_again_fills_in_what_was_not_read_and_keeps_what_was_added(kb):
    rah(
        kb,
        f"""CREATE TABLE nodes (id, title, chunk, created_at, updated_at);
        INSERT INTO nodes VALUES (1, 'Weir', NULL, {WRITTEN}), (2, 'Grease', 'Use lanolin.', {WRITTEN});
        CREATE TABLE edges (from_node_id, to_node_id); INSERT INTO edges VALUES (2, 1);""",
    )
    weir = found(kb, "weir")["id"]
    grease = found(kb, "grease")["id"]
    kb.call("append", id=weir, text="Seen in May")
    kb.put("Use tallow.", id=grease)
    rah(
        kb,
        """ALTER TABLE nodes ADD source; ALTER TABLE nodes ADD notes; ALTER TABLE nodes ADD event_date;
        UPDATE nodes SET source = 'The sluice sticks.', notes = 'Ask the keeper' WHERE id = 1;
        UPDATE nodes SET event_date = '2025-11-04', notes = 'Warm it' WHERE id = 2;
        ALTER TABLE edges ADD explanation; UPDATE edges SET explanation = 'Frees the gate';""",
    )
    assert (kb.get(weir)["content"], kb.get(weir)["notes"]) == ("The sluice sticks.\n\nSeen in May", "Ask the keeper")
    assert (kb.get(grease)["content"], kb.get(grease)["notes"]) == ("Use tallow.", "Warm it")
    assert kb.get(grease)["metadata"] == {"event_date": "2025-11-04"}
    assert [edge["explanation"] for edge in kb.call("query_edge")["results"]] == ["Frees the gate"]


def test_keeps_learnings_and_open_loops_reach_their_sections(kb):
    documents = [document(kind, f"A {kind}", tags={"kind": kind}) for kind in ("learning", "gotcha")]
    documents.append(document("breakdown", "A breakdown", tags={"type": "breakdown"}))
    documents += [document(status, "Work", tags={"status": status}) for status in ("open", "blocked", "fulfilled")]
    keep(kb, [*documents, document("minutes", "Met", tags={"kind": "meeting", "type": "conversation"})])
    sections = kb.call("resolve_meta", item_id="minutes")["sections"]
    assert {name: [hit["id"] for hit in hits] for name, hits in sections.items()} == {
        "learnings": ["breakdown", "gotcha", "learning"],
        "todo": ["open", "blocked"],
    }
    assert kb.get("minutes")["tags"]["type"] == ["conversation", "meeting"]


def test_keeps_unknown_fields_are_named(kb):
    parts = [{"part_num": 1, "summary": "Short", "content": "In full", "tags": {"topic": "x", "_part_num": "1"}}]
    report = keep(kb, [document("a", "Text", rating=4, parts=parts), document("b", "More", rating=None)])
    assert report["warnings"] == [
        "The field documents.rating is not known. Its data, in 1 record, is kept in the items' metadata."
    ]
    assert reasons(report) == {"the field parts.tags": "it has data in 1 record, and no place here"}
    assert (kb.get("a")["metadata"], kb.get("a@p1")["content"]) == ({"rating": 4}, "In full")


def bundled(id, text, as_it_came=None):
    digest = hashlib.sha256((as_it_came or text).encode()).hexdigest()[-10:]
    return document(id, text, tags={"category": "system", "bundled_hash": digest})


def test_each_of_keeps_flows_that_does_not_load_has_its_own_reason(kb):
    documents = [
        bundled(".state/put", "- do: .state/assess"),
        bundled(".state/list", "- do: find\n  with:\n    list_all: true"),
        bundled(".meta/learnings", "- do: find\n  with: {tags: {kind: learning}}"),
        bundled(".state/assess", "- {id: default, return: done}"),
        bundled(".state/assess/scan", "order: before:default\nrules: [{do: scan}]"),
        bundled(".state/after-write/ocr", "- {when: \"item.uri != ''\", do: ocr}"),
        bundled(".prompt/agent/reflect", "Reflect."),
    ]
    report = keep(kb, documents)
    causes = {id: reason.removeprefix("it does not load as a flow: ") for id, reason in reasons(report).items()}
    assert causes.pop(".meta/learnings").endswith("is not a kind. keep's kinds are values of the tag type here.")
    assert causes == {
        ".state/put": "line 1: .state/assess is a flow, and do takes an operation. Run it with run_flow.",
        ".state/list": "line 3: find has no argument 'list_all'.",
        ".state/assess/scan": "line 2: There is no operation 'scan'.",
        "3 system documents": "they come with keep, and Lorewell has its own. "
        "These load as flows, if you save them with put: .state/after-write/ocr, .state/assess",
    }
    assert counts(report) == {}


def test_your_own_flows_come_from_keep_without_changing_a_built_in_one(kb):
    documents = [
        document(".state/mine/first", "order: before\nrules: [{return: {with: {from: fragment}}}]"),
        document(".state/mine", "- return: done"),
        document(".state/after-write/stamp", "- {do: tag, with: {id: '{item.id}', tags: {seen: 'yes'}}}"),
        bundled(".state/get", "- return: done", as_it_came="- do: get"),
    ]
    report = keep(kb, documents)
    assert kb.call("run_flow", state="mine")["data"] == {"from": "fragment"}
    assert (kb.get(".state/after-write/stamp")["tags"]["active"], list(reasons(report))) == ("false", [".state/get"])
    assert "came turned off" in json.dumps(report["warnings"])
