"""Each action, called from a flow with the parameters that its specification shows."""

import json

import pytest

from lorewell import InputError, NotFoundError, ProviderError, SettingsError
from lorewell.text import times
from tests.support.replies import edges, ids

pytestmark = pytest.mark.databases

GUIDE = """# Kiln guide

## Loading

Stack the shelves evenly. The kiln fires best when the kiln is full.

## Firing

### Bisque

Raise the kiln heat slowly.

## Cooling

Wait a day. Biscuits help.
"""


def pick(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_find(kb, flow):
    for id in ("now", "plain", "favourite"):
        kb.put("session cookies", id=id, tags={"topic": "auth"})
    kb.put("session cookies", id="old", tags={"topic": "auth"}, created="2020-01-01")
    kb.put("session cookies", id="off-topic")
    found = flow("""
        - id: hits
          do: find
          with: {query: session cookies, tags: {topic: auth}, bias: {now: 0, favourite: 2.0},
                 limit: 10, since: P7D, offset: 0}
    """)["hits"]
    tags = {"kind": "note", "topic": "auth"}
    assert pick(found["results"], "id", "summary", "tags") == [
        (id, "session cookies", tags) for id in ("favourite", "plain")
    ]
    assert (found["count"], found["margin"], found["entropy"]) == (2, 0.5, pytest.approx(0.918, abs=0.001))
    assert pick([found], "lineage_strong", "dominant_lineage_tags", "top_facet_tags") == [
        (0, None, [{"topic": "auth"}])
    ]


def test_traverse_goes_both_ways_and_falls_back_to_rarer_tags(kb, flow):
    kb.put("before", id="before", tags={"colour": "red"})
    kb.put("heron", id="linked", tags={"references": ["before", "only a stub"]})
    kb.put("after", id="after", tags={"inspired_by": "linked", "colour": "red"})
    kb.put("heron", id="alone", tags={"colour": "red", "shape": "round"})
    kb.put("twin", id="twin", tags={"shape": "round"})
    related = flow("""
        - {id: hits, do: find, with: {query: heron}}
        - {id: near, do: traverse, with: {items: "{hits.results}", limit: 5}}
    """)["near"]
    groups = {id: [item["id"] for item in group] for id, group in related["groups"].items()}
    assert (groups["linked"], groups["alone"][0], related["count"]) == (["before", "after"], "twin", 5)
    assert pick(related["groups"]["linked"][:1], "summary", "tags") == [("before", {"kind": "note", "colour": "red"})]


def test_get(kb, flow):
    kb.put("A note", id="mine")
    data = flow("- {id: there, do: get, with: {id: mine}}\n- {id: absent, do: get, with: {id: other}}")
    assert (pick([data["there"]], "id", "summary", "tags"), data["absent"]) == (
        [("mine", "A note", {"kind": "note"})],
        {},
    )


def test_analyze_and_list_parts(kb, flow):
    kb.put(GUIDE, id="guide", tags={"project": "pots"})
    doc = """
        - {id: cut, do: analyze, with: {item_id: "{params.item_id}"}}
        - {id: parts, do: list_parts, with: {id: "{params.item_id}", limit: 5}}
    """
    data = flow(doc, target="guide")
    tags = {"kind": "note", "project": "pots"}
    assert pick(data["cut"]["parts"][1:], "part_num", "summary", "content", "tags") == [
        (2, "Firing: Raise the kiln heat slowly.", "## Firing\n\n### Bisque\n\nRaise the kiln heat slowly.", tags),
        (3, "Cooling: Wait a day. Biscuits help.", "## Cooling\n\nWait a day. Biscuits help.", tags),
    ]
    assert pick(data["cut"]["mutations"], "op", "id") == [("put_item", f"guide@p{n}") for n in (1, 2, 3)]
    assert pick(data["parts"]["results"], "id", "score") == [(f"guide@p{n}", None) for n in (1, 2, 3)]
    assert (data["cut"]["method"], data["parts"]["count"]) == ("structure", 3)
    assert kb.get("guide@P1")["content"].startswith("# Kiln guide\n\n## Loading")
    assert (kb.get("guide")["version"], ids(kb.call("list_items")), ids(kb.find("biscuits"))) == (
        1,
        ["guide"],
        ["guide"],
    )
    assert (kb.find(prefix="guide@P")["count"], ids(kb.find("biscuits", prefix="guide@P"))) == (3, ["guide@p3"])
    with pytest.raises(InputError, match="is a part"):
        kb.put("edited", id="guide@p1")
    kb.put("# One\na\n# Two\nb", id="guide")
    flow(doc, target="guide")
    assert ids(kb.call("list_parts", id="guide")) == ["guide@p1", "guide@p2"]
    kb.call("delete", id="guide")
    assert kb.get("guide@p1") == {}


def test_analyze_lets_a_model_choose_the_cuts_but_not_the_text(connect, model):
    kb = connect(**model.settings())
    kb.put("Clay one.\n\nClay two.\n\nGlaze.", id="n")
    model.reply = json.dumps(
        {"parts": [{"start": 3, "summary": "Glaze"}, {"start": 1, "summary": "Clay"}, {"start": 9}]}
    )
    reply = kb.call("analyze", item_id="n")
    assert pick(reply["parts"], "summary", "content") == [("Clay", "Clay one.\n\nClay two."), ("Glaze", "Glaze.")]
    model.reply = "I would rather not."
    assert (reply["method"], kb.call("analyze", item_id="n")["method"]) == ("llm", "structure")


def test_list_versions(kb, flow):
    kb.put("first", id="n", created="2026-03-15")
    kb.put("second", id="n")
    found = flow('- {id: past, do: list_versions, with: {id: "{params.item_id}", limit: 3}}', target="n")["past"]
    assert (pick(found["versions"], "offset", "summary", "date"), found["count"]) == ([(1, "first", "2026-03-15")], 1)


def test_resolve_meta(kb, flow):
    kb.put("Plan", id="plan", tags={"project": "shop", "owner": "ops", "status": "open"})
    kb.put("Send the quote", id="task", tags={"project": "shop", "act": "commitment", "status": "open"})
    kb.put("Elsewhere", id="other", tags={"project": "blog", "status": "open", "owner": "ops"})
    kb.put("Quote early", id="lesson", tags={"project": "shop", "type": "learning"})
    kb.put('- {id: same, do: find, with: {tags: {owner: "{params.owner}"}}}', id=".meta/same-owner")
    doc = '- {id: context, do: resolve_meta, with: {item_id: "{params.item_id}", limit: 3}}'
    found = flow(doc, target="plan")["context"]
    assert {name: pick(items, "id", "summary") for name, items in found["sections"].items()} == {
        "learnings": [("lesson", "Quote early")],
        "same-owner": [("other", "Elsewhere")],
        "todo": [("task", "Send the quote")],
    }
    assert (found["count"], flow(doc, target="task")["context"]["warnings"]) == (3, [])


def test_a_meta_doc_cannot_write_even_through_another_flow(kb):
    kb.put("text", id="n")
    with pytest.raises(InputError, match="may only read"):
        kb.put("- {do: delete, with: {id: n}}", id=".meta/bad")
    kb.put("- {do: delete, with: {id: n}}", id=".state/purge")
    kb.put("- then: purge", id=".meta/sly")
    assert ("may not delete" in kb.call("resolve_meta", item_id="n")["warnings"][0], kb.get("n")["id"]) == (True, "n")


def test_resolve_edges(kb, flow):
    kb.put("The paper", id="paper")
    kb.put("My notes", id="notes", tags={"references": "paper"})
    doc = '- {id: near, do: resolve_edges, with: {id: "{params.item_id}", limit: 5}}'
    for target, name, other in (
        ("notes", "references", ("paper", "The paper")),
        ("paper", "referenced_by", ("notes", "My notes")),
    ):
        found = flow(doc, target=target)["near"]
        assert pick(found["edges"][name], "id", "summary", "predicate", "date") == [(*other, name, times.now()[:10])]
        assert found["count"] == 1


def history(kb, id):
    earlier = kb.call("list_versions", id=id, limit=99)["versions"]
    return [kb.get(version["id"])["content"] for version in reversed(earlier)] + [kb.get(id).get("content")]


@pytest.fixture
def _now(kb):
    for text, project in (("a", "myapp"), ("a b", "other"), ("a b c", "other"), ("a b c d", "myapp")):
        kb.put(text, id="now", tags={"project": project})


@pytest.mark.usefixtures("_now")
def test_move_takes_the_matching_versions(kb, flow):
    doc = "- {id: out, do: move, with: {name: app-log, source: now, tags: {project: myapp}, only_current: false}}"
    assert flow(doc)["out"] == {"id": "app-log", "summary": "a b c d", "moved": 2}
    assert (history(kb, "app-log"), history(kb, "now")) == (["a", "a b c d"], ["a b", "a b c"])
    assert (kb.get("now")["tags"]["project"], ids(kb.find("d"))) == ("other", ["app-log"])
    with pytest.raises(NotFoundError, match=r"No version of 'now.*' matches"):
        kb.call("move", name="app-log", tags={"project": "myapp"})


@pytest.mark.usefixtures("_now")
def test_move_adds_to_a_target_and_can_empty_its_source(kb):
    kb.put("earlier", id="log")
    kb.call("move", name="log", only_current=True)
    assert (history(kb, "log"), history(kb, "now")) == (["earlier", "a b c d"], ["a", "a b", "a b c"])
    kb.call("move", name="log")
    assert (history(kb, "log"), kb.get("now")) == (["earlier", "a b c d", "a", "a b", "a b c"], {})
    assert kb.call("kb_stats")["passages"] == 1


def test_delete(kb, flow):
    kb.put("text", id="stale")
    assert (flow("- {id: out, do: delete, with: {id: stale}}"), kb.get("stale")) == (
        {"out": {"deleted": "stale", "entries": 0}},
        {},
    )


def test_tag_one_item_or_all_results(kb, flow):
    kb.put("audit", id="a")
    kb.put("audit trail", id="b")
    data = flow("""
        - {id: one, do: tag, with: {id: a, tags: {project: review}}}
        - {id: hits, do: find, with: {query: audit}}
        - {id: many, do: tag, with: {items: "{hits.results}", tags: {reviewed: "true"}}}
    """)
    assert data["one"] == {
        "count": 1,
        "ids": ["a"],
        "mutations": [{"op": "set_tags", "target": "a", "tags": {"project": "review"}}],
        "warnings": [],
    }
    assert (sorted(data["many"]["ids"]), kb.get("b")["tags"]["reviewed"]) == (["a", "b"], "true")


def test_summarize_with_and_without_a_model(kb, connect, model, flow):
    kb.put(GUIDE, id="guide")
    doc = '- {id: gist, do: summarize, with: {item_id: "{params.item_id}"}}'
    gist = flow(doc, target="guide")["gist"]
    assert gist["method"] == "extractive"
    assert (
        gist["summary"]
        == "Stack the shelves evenly. The kiln fires best when the kiln is full. Raise the kiln heat slowly."
    )
    model.reply = "How to fire a kiln."
    gist = flow(doc, on=connect(**model.settings()), target="guide")["gist"]
    assert (gist["method"], gist["mutations"]) == ("llm", [{"op": "set_summary", "summary": "How to fire a kiln."}])
    assert (kb.get("guide")["summary"], kb.get("guide")["version"]) == ("How to fire a kiln.", 1)
    assert "Biscuits help" in model.prompts[0]


def test_a_result_is_dropped_if_the_item_changed_meanwhile(kb, connect, model):
    kb.put("old text", id="n")
    model.reply = lambda prompt: kb.put("new text", id="n") and "About the old text"
    assert connect(**model.settings()).call("summarize", item_id="n")["applied"] is False
    assert kb.get("n")["summary"] == "new text"


def test_auto_tag(kb, connect, model, flow):
    kb.put("I will send it tomorrow.", id="n", tags={"type": "mine"})
    doc = '- {id: sorted, do: auto_tag, with: {item_id: "{params.item_id}"}}'
    assert pick([flow(doc, target="n")["sorted"]], "skipped", "method") == [(True, "none")]
    model.reply = '```json\n{"act": "Commitment", "status": ["open", "done"], "type": "idea"}\n```'
    found = flow(doc, on=connect(**model.settings()), target="n")["sorted"]
    tags = {"act": "commitment", "status": "open"}
    assert (found["tags"], found["mutations"]) == (tags, [{"op": "set_tags", "tags": tags}])
    assert kb.get("n")["tags"] == {"kind": "note", "type": "mine", **tags}


def test_a_new_vocabulary_changes_auto_tag_and_nothing_outside_it_is_stored(connect, model):
    kb = connect(**model.settings())
    kb.put("The roof leaks.", id="n")
    said = {
        "urgency": ["apocalyptic", "HIGH"],
        "act": "gossip",
        "kind": "docs",
        "project": "x",
        "team": "x",
        "pinned": "x",
    }
    model.reply = json.dumps(said | {"references": "y", "_inverse": "z", "status": {"nested": 1}})
    assert kb.call("auto_tag", item_id="n")["tags"] == {}
    kb.put("How soon someone must act.", id=".tag/Urgency", tags={"_constrained": True})
    kb.put("Today.", id=".tag/urgency/high")
    kb.put("Who it is for.", id=".tag/team")
    kb.call("auto_tag", item_id="n")
    assert kb.get("n")["tags"] == {"kind": "note", "urgency": "high"}
    assert ["How soon someone must act" in prompt for prompt in model.prompts] == [False, True]


def test_resolve_duplicates(kb, flow):
    for id, text in {"a": "same", "b": "same", "c": "same", "d": "Same"}.items():
        kb.put(text, id=id)
    kb.put(title="No text", id="empty")
    doc = "- {id: resolve-duplicates, do: resolve_duplicates, with: {tag: duplicates}}"
    found = flow(doc, target="c")["resolve-duplicates"]
    assert (found["duplicates"], found["mutations"]) == (
        ["a", "b"],
        [{"op": "set_tags", "tags": {"duplicates": ["a", "b"]}}],
    )
    assert edges(kb, "a") == {"duplicates": ["c"]}
    assert pick(flow(doc, target="empty").values(), "skipped", "reason") == [(True, "It has no text.")]
    kb.put("changed", id="a")
    flow(doc, target="a")
    assert (edges(kb, "a"), edges(kb, "c")) == ({}, {"duplicates": ["b"]})


def test_extract_links(kb, flow):
    kb.put("text", id="known")
    kb.put("[a](known), [b](https://example.org/p#top), [[Later|c]], [d](mailto:x@example.org), [e](#top)", id="n")
    doc = '- {id: found, do: extract_links, with: {tag: references, create_targets: "%s"}}'
    assert flow(doc % "false", target="n")["found"]["links"] == ["known"]
    found = flow(doc % "true", target="n")["found"]
    assert found["mutations"] == [
        {"op": "set_tags", "tags": {"references": ["Later", "known", "https://example.org/p"]}}
    ]
    assert (found["unresolved"], kb.get("Later")["state"]) == (["Later", "https://example.org/p"], "stub")
    kb.put("No links now", id="n")
    flow(doc % "true", target="n")
    assert (edges(kb, "n"), kb.get("Later")) == ({}, {})


def test_generate(kb, connect, model, flow):
    kb.put("The roof {leaks}.", id="n")
    doc = (
        '- {id: said, do: generate, with: {system: Sort this., user: "{item.content}", max_tokens: 4096, format: json}}'
    )
    model.reply = 'Here: {"label": "repair", "score": 2}'
    writer = connect(**model.settings())
    assert flow(doc, on=writer, target="n")["said"] == {
        "text": model.reply,
        "method": "llm",
        "label": "repair",
        "score": 2,
    }
    body = model.requests[0]["body"]
    assert (body["messages"][0]["content"][:10], body["messages"][1]["content"]) == ("Sort this.", "The roof {leaks}.")
    assert body["max_completion_tokens"] == 4096
    model.reply = "No JSON here."
    with pytest.raises(ProviderError, match="is not JSON"):
        writer.call("generate", user="x", format="json")
    with pytest.raises(SettingsError, match="needs a language model"):
        kb.call("generate", user="x")


def test_stats(kb, flow, write):
    kb.put(GUIDE, id="a", tags={"topic": ["x", "y"]}, created="2025-01-02")
    kb.put("b", id="b", tags={"topic": "X", "references": "a"}, created="2025-01-03")
    kb.put("c", id="c", tags={"references": "a", "rare": "1"}, created="2025-02-01")
    kb.put("c again", id="c")
    kb.call("analyze", item_id="a")
    kb.add(write({"d.md": "d"}))
    profile = flow("- {id: shape, do: stats, with: {top_k: 2}}")["shape"]
    assert profile["tags"] == {
        "references": {"count": 2, "distinct": 1, "coverage": 0.5, "top": {"a": 2}, "fan_in": 2, "fan_out": 1},
        "topic": {"count": 2, "distinct": 2, "coverage": 0.5, "top": {"X": 2, "y": 1}, "fan_in": None, "fan_out": None},
    }
    assert (profile["total"], profile["structure"]) == (4, {"sources": 1, "versions": 1, "parts": 3, "edges": 2})
    assert profile["dates"]["created"] == {"2025-01": 2, "2025-02": 1, times.now()[:7]: 1}
    assert list(profile["dates"]) == ["updated", "accessed", "created"]


def test_no_reply_may_outgrow_a_small_window(connect, model):
    kb = connect(**model.settings(), model_window=2000)
    kb.put(GUIDE, id="guide")
    kb.call("summarize", item_id="guide")
    kb.ask("How long should the kiln cool?")
    kb.call("generate", user="Hello", max_tokens=20)
    assert [request["body"]["max_completion_tokens"] for request in model.requests] == [500, 500, 20]


@pytest.mark.filterwarnings("ignore:Model .* is deprecated")
def test_a_known_window_limits_the_reply_too(connect, vendors):
    connect(model="openai:gpt-4").call("generate", user="Hello")
    assert [request["body"]["max_output_tokens"] for request in vendors.requests] == [2048]


def test_a_miscopied_key_in_the_environment_is_explained(kb, vendors, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-abc…")
    with pytest.raises(ProviderError, match="a character that no key has"):
        kb.call("generate", user="Hello")
    assert "a character that no key has" in kb.call("chat", message="Hello")["error"]


@pytest.mark.sqlite
def test_every_model_backed_action_works_on_a_real_model(connect, small_model):
    kb = connect(**small_model)
    kb.put(GUIDE, id="guide")
    summary = kb.call("summarize", item_id="guide")
    assert (summary["method"], "kiln" in kb.get("guide")["summary"].lower()) == ("llm", True)
    cut = kb.call("analyze", item_id="guide")
    assert (cut["method"], " ".join(part["content"] for part in cut["parts"]).split()) == ("llm", GUIDE.split())
    tagged = kb.call("auto_tag", item_id="guide")["tags"]
    assert tagged
    for key, values in tagged.items():
        assert all(kb.get(f".tag/{key}/{value}") for value in ([values] if isinstance(values, str) else values))
    assert "paris" in kb.call("generate", user="What is the capital of France?", max_tokens=20)["text"].lower()
    assert kb.ask("How long should the kiln cool?")["method"] == "llm"
    spent = kb.call("kb_stats")["spent_today"]
    assert (spent["calls"], spent["output_tokens"] > 20) == (5, True)
