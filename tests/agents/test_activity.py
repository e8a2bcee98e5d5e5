"""The activity log, and the wording of what was spent."""

import pytest

from lorewell.cli import wording
from lorewell.core.errors import ConflictError
from lorewell.store import activity


def write(kb, *ids):
    """Write some notes in a run of their own, and return its id."""
    rules = [f"- {{do: put, with: {{id: {id}, title: {id.title()}, content: Text}}}}" for id in ids]
    return kb.call("run_flow", yaml="\n".join(rules))["run"]


def all_titles(kb, limit):
    titles = []
    before = None
    while True:
        page = kb.call("list_runs", limit=limit, before=before)
        titles += [row["item_title"] for row in page["results"]]
        before = page["next_before"]
        if before is None:
            return titles


@pytest.mark.databases
def test_the_log_is_read_page_by_page_to_its_beginning(kb, monkeypatch):
    write(kb, "a")
    write(kb, "b", "c", "d", "e")
    write(kb, "f")
    assert all_titles(kb, limit=1) == ["F", "E", "A"]
    monkeypatch.setattr(activity, "_CHANGES_PER_PAGE", 2)
    assert all_titles(kb, limit=10) == ["F", "E", "A"]


@pytest.mark.databases
def test_a_partial_undo_names_what_it_left_and_shows_in_the_log(kb):
    run = write(kb, "rye", "spelt")
    kb.put("Edited since", id="spelt")
    assert kb.call("undo", run=run)["not_reversed"] == [
        {"id": "spelt", "title": "Spelt", "reason": "Someone else has edited, linked or pinned it since, so it stays."}
    ]
    [row] = [row for row in kb.call("list_runs")["results"] if row["run"] == run]
    assert (row["undone"], row["partly_undone"]) == (False, True)


def test_a_member_sees_no_title_from_another_project(kb, server):
    token = kb.call("create_token", name="writer", role="pm", projects=["shop"])["token"]
    server.call("put", id="plan", title="Open plan", content="Text", tags={"project": "shop"})
    server.call("put", id="plan", title="Hidden plan", content="Text", tags={"project": "board"})
    rows = server.call("list_runs", token)["results"]
    assert [(row["item_title"], row["item_exists"]) for row in rows] == [("", False)]


def test_a_workflow_that_is_under_way_is_not_queued_again(kb):
    kb.put("Rye.", id="rye")
    first = kb.call("execute_workflow", workflow="integrate", id="rye")
    assert kb.call("execute_workflow", workflow="integrate", id="rye") == first
    assert kb.call("execute_workflow", workflow="integrate", id="rye", context="Only flours") != first
    kb.wait()
    assert kb.call("execute_workflow", workflow="integrate", id="rye") != first


@pytest.mark.databases
def test_a_workflow_that_someone_else_has_under_way_is_refused(kb, connect):
    kb.put("Rye.", id="rye")
    kb.put("Spelt.", id="spelt")
    kb.call("execute_workflow", workflow="integrate", id="rye")
    colleague = connect(actor="baker", role="developer")
    with pytest.raises(ConflictError, match="The workflow integrate is already under way on this item"):
        colleague.call("execute_workflow", workflow="integrate", id="rye")
    assert colleague.call("execute_workflow", workflow="integrate", id="spelt")["status"] == "queued"


@pytest.mark.databases
def test_a_run_that_makes_a_note_and_edits_it_has_created_it(kb):
    for texts in (["Rye", "Rye flour"], ["Rye meal"]):
        kb.call("run_flow", yaml="\n".join(f"- {{do: put, with: {{id: rye, content: {text}}}}}" for text in texts))
    assert [row["action"] for row in kb.call("list_runs")["results"]] == ["update", "create"]


@pytest.mark.databases
def test_a_confirmation_shows_in_the_log_and_is_never_undone(kb):
    kb.put("Ten a minute.", id="limits")
    kb.put("Slow.", id="n", evidence=["limits"])
    kb.put("Twenty a minute.", id="limits")
    kb.call("confirm", id="n")
    row = kb.call("list_runs")["results"][0]
    assert (row["operation"], row["action"], row["item_id"], row["undone"]) == ("confirm", "derive", "n", False)


@pytest.mark.parametrize(
    ("cost", "unpriced", "text"),
    [
        (0.0123, 0, "$0.0123 for 30 tokens (0 cached) in 2 model calls"),
        (0.00001, 0, "under $0.0001 for 30 tokens (0 cached) in 2 model calls"),
        (0.0123, 1, "$0.0123 + unknown for 30 tokens (0 cached) in 2 model calls, 1 without a known price"),
        (0, 2, "cost unknown for 30 tokens (0 cached) in 2 model calls"),
    ],
)
def test_a_call_without_a_price_does_not_pass_as_free(cost, unpriced, text):
    tokens = {"input_tokens": 20, "cached_tokens": 0, "output_tokens": 10}
    assert wording.spending({"calls": 2, "cost": cost, "unpriced": unpriced, **tokens}) == text
