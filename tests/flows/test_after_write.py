import os
import subprocess
import sys
import threading

import pytest

from tests.support.replies import edges, ids

SECTION = "The kiln must cool for a whole day before anyone opens its door. " * 12
LONG = "".join(f"## Step {n}\n\n{SECTION}See [[Glazes]].\n\n" for n in range(3))


def scripted(prompt):
    if "Classify" in prompt:
        return '{"type": ["reference"]}'
    return (
        '{"parts": [{"start": 1, "summary": "A"}, {"start": 3, "summary": "B"}]}' if "Divide" in prompt else "The gist."
    )


def test_a_write_is_enriched_without_a_new_version_or_more_embedding(connect, embeddings):
    kb = connect(**embeddings.settings())
    for id, text in {"long": LONG, "short": "# A\none\n# B\ntwo", "copy": "# A\none\n# B\ntwo"}.items():
        kb.put(text, id=id)
    embeddings.requests.clear()
    assert kb.wait() == {"done": 3, "failed": 0, "waiting": 0, "warnings": []}
    assert (embeddings.texts, kb.wait()["done"]) == ([], 0)
    assert kb.get("long")["summary"] == "The kiln must cool for a whole day before anyone opens its door."
    assert [kb.call("list_parts", id=id)["count"] for id in ("long", "short")] == [3, 0]
    assert (edges(kb, "long"), edges(kb, "copy")) == ({"references": ["Glazes"]}, {"duplicates": ["short"]})
    assert (kb.get("long")["version"], kb.call("kb_stats")["versions"]) == (1, 0)
    assert [id for id in ids(kb.find("kiln door")) if id.startswith("long")] == ["long"]


def test_what_was_derived_follows_the_text_and_a_given_summary_stays(kb):
    kb.put(LONG, id="n", summary="Mine")
    kb.wait()
    kb.put("Short now.", id="n")
    kb.wait()
    assert (kb.get("n")["summary"], kb.call("list_parts", id="n")["count"], edges(kb, "n")) == ("Mine", 0, {})


def test_with_a_model_each_text_is_paid_for_once_and_the_cost_recorded(connect, model):
    kb = connect(**model.settings("anthropic:claude-sonnet-5-5"))
    model.reply = scripted
    kb.put(LONG, id="n")
    kb.wait()
    assert (kb.get("n")["summary"], kb.get("n")["tags"]["type"]) == ("The gist.", "reference")
    assert [part["summary"] for part in kb.call("list_parts", id="n")["results"]] == ["A", "B"]
    kb.call("tag", id="n", tags={"type": ""})
    assert (kb.wait()["done"], "type" in kb.get("n")["tags"]) == (1, False)
    spent = kb.call("kb_stats")["spent_today"]
    assert (spent["calls"], spent["input_tokens"], spent["output_tokens"]) == (3, 3000, 300)
    assert spent["cost"] == pytest.approx(3 * (1000 * 2 + 100 * 10) / 1e6)


def test_a_key_in_the_environment_serves_requests_but_not_background_work(kb, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    kb.put(LONG, id="n")
    assert (kb.wait()["done"], model.requests) == (1, [])
    assert kb.call("summarize", item_id="n")["method"] == "llm"


def test_files_reach_the_model_only_with_enrich(connect, model, write):
    kb = connect(**model.settings())
    root = write({"a.md": LONG})
    model.reply = scripted
    kb.add(root)
    assert (kb.wait()["done"], model.requests) == (1, [])
    kb.add(root, enrich=True)
    kb.wait()
    assert kb.get((root / "a.md").as_uri())["summary"] == "The gist."
    assert "enrich had no effect" in connect().add(root, enrich=True)["warnings"][0]


def test_the_daily_cap_pauses_background_model_work_only(connect, model):
    settings = model.settings("anthropic:claude-sonnet-5-5")
    model.reply = scripted
    kb = connect(**settings, daily_spend_cap=0.002)
    kb.put(LONG, id="n")
    outcome = kb.wait()
    assert (outcome["waiting"], outcome["failed"], len(model.requests)) == (1, 0, 1)
    assert "daily_spend_cap" in outcome["warnings"][0]
    assert (edges(kb, "n"), kb.call("generate", user="hello")["text"]) == ({"references": ["Glazes"]}, "The gist.")
    assert connect(**settings, daily_spend_cap=1).wait()["done"] == 1
    assert (kb.get("n")["tags"]["type"], len(model.requests)) == ("reference", 4)


def test_a_model_that_is_down_is_asked_once_and_the_jobs_wait(connect, model):
    kb = connect(**model.settings())
    model.status = 401
    model.reply = scripted
    for n in range(5):
        kb.put(f"Note {n}", id=f"n{n}")
    assert (kb.wait()["waiting"], len(model.requests)) == (5, 1)
    model.status = 200
    assert (kb.wait()["done"], kb.get("n4")["tags"]["type"]) == (5, "reference")


def fragment(kb, text):
    kb.put(text, id=".state/after-write/mine")
    kb.wait()


def test_a_fragment_changes_it_and_its_writes_do_not_trigger_it(kb):
    fragment(
        kb,
        """
        - when: "item.content.contains('TODO') && !item.is_system_note"
          do: tag
          with: {id: "{item.id}", tags: {status: open}}
        - when: "!item.is_system_note"
          do: put
          with: {id: "about {item.id}", content: "TODO: read {item.id}"}
        """,
    )
    kb.put("TODO: oil the gate", id="n")
    assert kb.wait()["done"] == 1
    assert (kb.get("n")["tags"]["status"], kb.get("n")["version"]) == ("open", 1)
    assert ids(kb.call("list_items")) == ["about n", "n"]


def test_it_has_only_the_writers_grants_and_a_retry_repeats_no_write(kb, connect):
    kb.put("log", id="log")
    kb.put("spare", id="spare")
    fragment(
        kb,
        """
        - {when: "item.id == 'n'", do: append, with: {id: log, text: seen}}
        - {when: "item.id == 'n'", do: delete, with: {id: spare}}
        """,
    )
    connect(role="qa").put("text", id="n")
    assert ".state/after-write/mine, line 3: The role qa may not delete" in kb.wait()["warnings"][0]
    kb.call("retry_jobs")
    assert (kb.wait()["failed"], kb.get("log")["content"], kb.get("spare")["id"]) == (1, "log\nseen", "spare")


def test_a_worker_killed_in_the_middle_loses_nothing_and_repeats_no_write(kb, connect, model):
    kb.put("log", id="log")
    fragment(
        kb,
        """
        - {id: before, when: "item.kind == 'docs'", do: append, with: {id: log, text: "start {item.id}"}}
        - {id: said, when: "item.kind == 'docs'", do: generate, with: {user: "STALL {item.id}"}}
        - {when: "item.kind == 'docs'", do: append, with: {id: log, text: "{said.text} {item.id} {before.version}"}}
        """,
    )
    for id in "ab":
        kb.put(f"text {id}", id=id, tags={"kind": "docs"})
    reached = threading.Event()
    release = threading.Event()

    def reply(prompt):
        if "STALL b" in prompt:
            reached.set()
            release.wait(60)
        return "end" if "STALL" in prompt else "{}"

    model.reply = reply
    variables = {f"LOREWELL_{name.upper()}": value for name, value in (model.settings() | {"job_lease": "1"}).items()}
    with subprocess.Popen([sys.executable, "-m", "lorewell", "worker"], env=os.environ | variables) as worker:
        assert reached.wait(60)
        worker.kill()
    release.set()
    assert kb.get("log")["content"].split("\n") == ["log", "start a", "end a 2", "start b"]
    assert connect(**model.settings()).wait() == {"done": 2, "failed": 0, "waiting": 0, "warnings": []}
    assert kb.get("log")["content"].split("\n") == ["log", "start a", "end a 2", "start b", "end b 4"]


def test_an_edge_made_during_enrichment_does_not_void_it(connect, model):
    kb = connect(**model.settings())
    kb.put("Other", id="other")
    kb.wait()

    def summary(*request):
        if not kb.get("long")["tags"].get("relates_to"):
            kb.call("create_edge", from_id="long", to_id="other")
        return "The gist."

    model.reply = summary
    kb.put("Many words. " * 60, id="long")
    kb.wait()
    assert kb.get("long")["summary"] == "The gist."
