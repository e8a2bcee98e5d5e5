"""A small store with something in every table, and a reading of all that it holds."""

import io
import shutil

from PIL import Image

from lorewell.ingest import uploads

LONG = "".join(f"# Part {n}\n\n{f'The kiln cools for {n} hours after a firing. ' * 30}\n\n" for n in range(3))
CHECK = "```check python\npattern: import requests\n```"


def fill(kb, folder):
    """Put something into every table of an empty store. Its files are written to `folder`."""
    _add_files(kb, folder)
    _add_notes(kb)
    _add_team_knowledge(kb)
    _add_the_rest(kb)
    _make_a_decision_stale(kb, folder)
    _add_a_copy_that_differs(kb, folder)
    _stop_a_flow_twice(kb)
    store = kb._context.store
    with store.transaction():
        store.repositories.assign("example.org/studio", "studio")
        store.deleted_ids.add("session:codex/0199")
        store.spending.record("scripted", 10, 0, 5, 0.25)


def _add_files(kb, folder):
    folder.mkdir(exist_ok=True)
    (folder / "kiln.py").write_text("def fire():\n    return 1200\n")
    (folder / "Glazes.md").write_text(
        "---\ntags: [clay]\naliases: [Finishes]\n---\nTenmoku, fired by [the kiln](kiln.py). 釉薬\n", "utf-8"
    )
    kb.add(folder, project="studio", watch=True)
    kb.call("append", id=(folder / "Glazes.md").as_uri(), text="Ours runs a little.")


def _add_notes(kb):
    kb.put(
        "Cone six", id="log", title="Log", tags={"topic": ["kiln", "Öfen"]}, metadata={"n": 1.5}, created="2020-01-02"
    )
    kb.call("append", id="log", text="Cone ten, with [[Finishes]] and [[Nowhere]].")
    kb.put(LONG, id="manual", summary="How to cool it")
    kb.put("Fire it on Friday", id="now")
    kb.call("create_edge", from_id="log", to_id="manual", predicate="inspired_by", explanation="We read it first")
    for speaker, text in {"user": "Which clay?", "assistant": "Stoneware."}.items():
        kb.put(text, tags={"kind": "conversation", "thread": "t", "speaker": speaker})


def _add_team_knowledge(kb):
    kb.call("record_decision", topic="Firing", decision="To 1200", evidence="kiln.py::fire", check=CHECK)
    kb.call("record_error_solution", error_message="Kiln error E2", solution="Replace the probe")
    kb.call("docs_write", filename="use.md", doc_type="guide", title="Use", content="Close the lid.")


def _add_the_rest(kb):
    kb.call("set_dimension", name="Work", description="Paid", priority=True)
    kb.call("pin", id="log")
    kb.call("delete", id=kb.put("A mistake")["id"])
    picture = io.BytesIO()
    Image.new("RGB", (2, 2)).save(picture, "PNG")
    uploads.save_upload(kb._context, "", "pot.png", picture.getvalue(), {}, enrich=False)
    kb.call("chat", message="How long does the kiln cool?")
    kb.call("create_token", name="potter", projects=["studio"])


def _make_a_decision_stale(kb, folder):
    (folder / "kiln.py").write_text("def fire():\n    return 1280\n")
    kb.add(folder)
    kb.wait()


def _add_a_copy_that_differs(kb, folder):
    copy = folder.with_name(f"{folder.name}-copy")
    shutil.copytree(folder, copy)
    kb.call("relocate", old=folder, new=copy)
    kb.add(copy)
    (copy / "kiln.py").rename(copy / "furnace.py")
    (copy / "probe").write_bytes(bytes(range(256)))
    kb.add(copy)
    kb.wait()


def _stop_a_flow_twice(kb):
    flow = "- {id: a, do: append, with: {id: log, text: Once.}}\n- return: stopped\n"
    flow += "- {do: append, with: {id: log, text: Twice.}}"
    kb.call("run_flow", cursor=kb.call("run_flow", yaml=flow)["cursor"])


def reading(kb):
    """Each call that shows something of it, with its reply."""
    ids = sorted(hit["id"] for hit in kb.call("list_items", limit=1000, include_hidden=True)["results"])
    calls = [
        (name, {"id": id})
        for id in ids
        for name in ("get", "list_versions", "list_parts", "resolve_edges", "list_evidence")
    ]
    calls += [("get", {"id": f"{id}@V{{{n}}}"}) for id in ids for n in (1, -1)]
    calls += [
        (name, {})
        for name in (
            "list_pins",
            "list_tokens",
            "list_dimensions",
            "list_decisions",
            "list_errors",
            "list_runs",
            "stale",
        )
    ]
    calls += [("get_conversation", {"id": each["id"]}) for each in kb.call("list_conversations")["results"]]
    return [[name, arguments, kb.call(name, arguments)] for name, arguments in calls]


def indexes(context):
    """What the indexes say of each passage, without the keys that a rebuilding may change."""
    query = """SELECT items.id, passages.text, passages.start_line, markers, head, body, thread FROM passages
        JOIN items ON items.key = passages.item_key JOIN keywords ON passage_key = passages.key
        LEFT JOIN turns ON turns.item_key = items.key"""
    with context.db.read() as connection:
        return sorted(map(str, connection.exec_driver_sql(query))), context.store.keywords.totals()[:2]
