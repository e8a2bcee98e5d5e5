"""Exporting a vault, and taking it in again."""

import re
from pathlib import Path

import pytest
import yaml

from tests.support.replies import counts, edges, ids
from tests.support.sample_store import fill

pytestmark = pytest.mark.databases

GRAPH = {
    ("Plan", "inspired_by", "Log", "We read it first.\nTwice: see [[Nothing]]"),
    ("Plan", "relates_to", "Log", ""),
    ("Plan", "supersedes", "Draft", ""),
    ("Plan", "relates_to", "ticket/7", ""),
    ("Plan", "references", "Glazes", ""),
    ("Log", "references", "https://example.org/kilns", ""),
    ("Log", "references", "Draft", ""),
    ("Glazes", "references", "Log", "see"),
    ("Glazes", "summary", "Plan", "A key that is also a field"),
}


@pytest.fixture
def source(connect, write, inside):
    """A store whose graph is `GRAPH`, exported to the folder `vault`."""
    kb = connect("source.db")
    glazes = write({"Glazes.md": "---\ntags: [clay]\nsee: '[[log]]'\n---\n# Glazes\n\n## Tenmoku\n\nIt runs.\n"})
    kb.add(glazes)
    glazes_id = (glazes / "Glazes.md").as_uri()
    kb.put("Cone six", id="log", title="Log", tags={"references": "https://example.org/kilns"})
    kb.call("put", id="log", notes="Copied from the [[draft|first try]].")
    kb.put("Too hot", id="draft", title="Draft")
    tags = {
        "tag": ["slow firing"],
        "title": "x",
        "tag_a": "b",
        "relates_to": ["log", "ticket/7"],
        "supersedes": "draft",
    }
    kb.put("Use [[Glazes]].", id="plan", title="Plan", tags=tags, evidence=["Glazes.md#Tenmoku", "log"])
    kb.put("Cone ten", id="log")
    explanation = "We read it first.\nTwice: see [[Nothing]]"
    kb.call("create_edge", from_id="plan", to_id="log", predicate="inspired_by", explanation=explanation)
    explanation = "A key that is also a field"
    kb.call("create_edge", from_id=glazes_id, to_id="plan", predicate="summary", explanation=explanation)
    kb.call("tag", id=glazes_id, tags={"tag": "ours"}, mode="add")
    kb.wait()
    kb.call("export_store", path="vault", format="vault")
    assert graph(inside(kb)) == GRAPH
    return kb


def stored_items(context):
    return [item for item in context.store.items.iter_by_key(context.store.integrity.item_keys()) if not item.hidden]


def graph(context):
    """Every edge, with its ends by title."""
    items = stored_items(context)
    names = {item.id: item.title or item.id for item in items}
    return {
        (names[item.id], tag.key, names[tag.value], tag.explanation)
        for item in items
        for tag in item.tags
        if tag.edge_id
    }


def plain_tags(context):
    return {(item.title, tag.key, tag.value) for item in stored_items(context) for tag in item.tags if not tag.edge_id}


def properties(path):
    return yaml.safe_load(Path(path).read_text("utf-8").split("---\n")[1])


def test_an_added_vault_has_the_same_graph_and_tags_also_when_exported_again(source, kb, connect, inside):
    kb.add("vault")
    kb.wait()
    assert (graph(inside(kb)), plain_tags(inside(kb))) == (GRAPH, plain_tags(inside(source)))
    assert kb.find("Copied")["results"][0]["title"] == "Log"

    kb.call("export_store", path="again", format="vault")
    for way in ("add", "import"):
        other = connect(f"{way}.db")
        other.add("again") if way == "add" else other.call("import_store", path="again")
        other.wait()
        assert (graph(inside(other)), plain_tags(inside(other))) == (GRAPH, plain_tags(inside(source)))


def test_evidence_is_written_as_links(source):
    plan = properties("vault/note/Plan.md")
    assert plan["evidence"] == ["[[notes/Glazes#Tenmoku|Glazes.md#Tenmoku]]"]
    assert plan["stale_evidence"] == ["[[note/Log|log]]"]


def test_an_imported_vault_has_the_same_items(source, kb, inside):
    assert counts(kb.call("import_store", path="vault")) == {"added": 4}
    kb.wait()
    assert (graph(inside(kb)), plain_tags(inside(kb))) == (GRAPH, plain_tags(inside(source)))
    assert (kb.get("log")["notes"], ids(kb.find("Copied"))) == ("Copied from the [[draft|first try]].", ["log"])
    assert [each["state"] for each in kb.call("list_evidence", id="plan")["results"]] == ["fresh", "changed"]
    for store in (kb, source):
        report = store.call("import_store", path="vault")
        assert (counts(report), report["skipped"]) == ({"unchanged": 4}, [])


def test_every_kind_of_item_comes_back_and_the_rest_is_named(kb, connect, tmp_path, inside):
    fill(kb, tmp_path / "studio")
    kb.call("tag", id="Nowhere", tags={"todo": "write"})
    (tmp_path / "studio/Glazes.md").unlink()
    kb.add(tmp_path / "studio")
    left_out, missing = kb.call("export_store", path="vault", format="vault")["warnings"]
    named = {"3 parts", "1 dot-prefixed item", "1 tagged stub", "1 chat", "1 account", "1 watched source"}
    assert named <= set(re.findall(r"\d[^,.]*", left_out))
    assert ("earlier versions" in left_out, missing) == (
        True,
        "The vault has 1 missing file as last read, with what people added.",
    )

    other = connect("other.db")
    assert other.call("import_store", path="vault")["skipped"] == []
    fields = ("kind", "project", "state", "title", "summary", "link", "content", "notes", "metadata", "created", "path")
    before, after = (
        {
            item.id.partition(":")[0] if item.id.startswith("now") else item.id: [
                *(getattr(item, name) for name in fields),
                item.tags,
            ]
            for item in stored_items(inside(store))
            if not item.parent_key and item.state != "stub"
        }
        for store in (kb, other)
    )
    assert after == before
    assert (other.call("stale")["count"], inside(other).store.integrity.problems()) == (1, [])
    picture = next(item for item in stored_items(inside(other)) if item.content_type == "image/png")
    assert inside(other).store.files.blob(picture) == Path("vault/docs/pot.png").read_bytes()


def test_what_was_edited_in_the_vault_is_imported(source, connect):
    kb = connect(refresh="none")  # or the file that Glazes.md was made from would be read again
    for name, old, new in (
        ("notes/Glazes.md", "It runs.", "It stays put."),
        ("note/Plan.md", "supersedes: '[[note/Draft]]'", "follows: '[[Idea]]'\nmood: calm"),
        ("note/Log.md", "Copied", "Taken"),
    ):
        file = Path("vault", name)
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    Path("vault/Idea.md").write_text("Try salt, as in [[Log]]. #later")
    Path("vault/photo.jpg").write_bytes(b"x")

    report = kb.call("import_store", path="vault")
    kb.wait()

    assert [skip["source"] for skip in report["skipped"]] == ["photo.jpg"]
    plan = kb.get("plan")["tags"]
    assert (plan["follows"], plan["mood"], "supersedes" in plan) == ("Idea", "calm", False)
    assert (kb.get("Idea")["tags"]["tag"], edges(kb, "Idea")["references"]) == ("later", ["log"])
    assert kb.get("log")["notes"] == "Taken from the [[draft|first try]]."
    assert [each["state"] for each in kb.call("list_evidence", id="plan")["results"]] == ["changed", "changed"]


@pytest.mark.sqlite
def test_front_matter_that_a_vault_cannot_keep_as_it_is_comes_back(kb, connect, write):
    texts = {
        "template.md": "---\nsee: '[[b]]'\nlast: {{date}}\n---\nText",
        "flow.md": "---\n{done: yes}\n---\n",
        "windows.md": "---\r\ndone: yes\r\n---\r\nText\r\n",
    }
    root = write(texts)
    kb.add(root)
    kb.call("export_store", path="vault", format="vault")
    other = connect("other.db")
    other.call("import_store", path="vault")
    assert {name: other.get((root / name).as_uri())["content"] for name in texts} == {
        name: kb.get((root / name).as_uri())["content"] for name in texts
    }


def test_a_folder_that_is_no_export_is_indexed(kb, write):
    report = kb.call("import_store", path=write({"a.md": "Quinces"}))
    assert (counts(report), "as by `lorewell add`" in report["warnings"][0]) == ({"added": 1}, True)


def test_a_file_cannot_pin_or_file_itself_by_stating_an_edge(kb, read):
    item = read("a.md", "---\nlorewell_edges: [pinned, team]\npinned: '[[me]]'\nteam: '[[x]]'\n---\nText")
    kb.wait()
    assert kb.get(item["id"])["tags"] == {"kind": "docs"}


@pytest.mark.parametrize("link", ["[[Buy wisely]]", "[[Clippings/Buy wisely|it]]", "[it](Clippings/Buy%20wisely.md)"])
def test_a_link_by_a_former_name_leads_to_the_same_file_after_an_import(kb, connect, write, link):
    root = write({"Clippings/Buy wisely.md": "Cost per use.", "Shopping.md": f"See {link}."})
    kb.add(root)
    kb.wait()
    renamed = (root / "Clippings/Buy wisely.md").rename(root / "Clippings/Buy.md")
    kb.add(root)
    kb.wait()
    kb.call("export_store", path="vault", format="vault")

    other = connect("other.db")
    other.call("import_store", path="vault")
    other.add(root)
    other.wait()
    assert edges(other, "Shopping.md") == edges(kb, "Shopping.md") == {"references": [renamed.as_uri()]}


@pytest.mark.parametrize("format", ["vault", "jsonl"])
def test_a_link_by_a_former_name_leads_to_a_file_that_was_added_before_the_import(kb, connect, write, format):
    root = write({"Buy wisely.md": "Cost per use.", "Shopping.md": "See [[Buy wisely]]."})
    kb.add(root)
    kb.wait()
    renamed = (root / "Buy wisely.md").rename(root / "Buy.md")
    kb.add(root)
    kb.call("export_store", path="saved", format=format)

    other = connect("other.db")
    other.add(root)
    other.wait()
    other.call("import_store", path="saved")
    other.wait()
    assert (edges(other, "Shopping.md"), other.get("Buy wisely")) == ({"references": [renamed.as_uri()]}, {})
