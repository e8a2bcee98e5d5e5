"""Commits are found when they are asked for, and keep out of the way otherwise."""

import pytest

from tests.support.histories import RETRY, commits_of, subjects

ALL = ["Explain the ports", "Wait between tries", "Start"]


@pytest.mark.parametrize(
    "question", ["why does `send` wait?", "why does Client.send wait", "why does the bank ban callers"]
)
def test_a_question_about_a_function_or_a_behaviour_finds_the_commit(either, repo, question):
    either.add(repo.root)
    either.wait()
    assert either.find(question)["results"][0]["title"] == "Wait between tries"
    assert either.call("kb_search", query=question)["results"][0]["title"] == "Wait between tries"
    assert "The bank bans callers who hurry." in either.call("rag_query", query=question)["answer"]


def test_any_other_search_has_code_and_docs_first(either, repo):
    repo.commit("Send to the client", {"src/client.py": RETRY.format(3)})
    either.add(repo.root)
    either.wait()
    assert [either.find(query)["results"][0]["path"] for query in ("send", "client send")] == ["src/client.py"] * 2
    assert either.find("Send to", match="exact")["count"] == 0


@pytest.mark.databases
def test_lists_the_graph_the_log_and_the_queue_have_no_commits(kb, repo, inside):
    kb.add(repo.root)
    file = str(repo.root / "src/client.py")
    assert kb.call("kb_stats")["by_kind"] == {"code": 1, "docs": 1, "commits": 3}
    assert (kb.call("kb_stats")["jobs"]["queued"], kb.call("stats")["total"]) == (2, 2)
    assert (kb.call("list_items")["count"], kb.call("find_titles", text="Start")["count"]) == (2, 0)
    assert [len(kb.call("get_graph", **centre)["nodes"]) for centre in ({}, {"id": file})] == [2, 1]
    assert kb.call("query_edge")["count"] == 0
    assert [hit["path"] for hit in kb.call("find", similar_to=file)["results"]] == ["docs/guide.md"]
    assert len(inside(kb).store.changes.after(0, 100)) == 2


def test_undoing_an_add_takes_its_commits_too(kb, repo, inside):
    kb.add(repo.root)
    undone = kb.call("undo", run=inside(kb).store.changes.after(0, 1)[0].run)
    assert (len(undone["reversed"]), kb.call("kb_stats")["items"]) == (2, 0)
    assert kb.add(repo.root)["commits"] == 3


@pytest.mark.parametrize("is_empty", [True, False])
def test_an_export_carries_commits_and_their_deletions(kb, connect, repo, tmp_path, monkeypatch, is_empty):
    kb.add(repo.root)
    kb.call("delete", id=kb.find("ports", tags={"kind": "commits"})["results"][0]["id"])
    kb.call("export_store", path=str(tmp_path / "all.jsonl"))
    other = connect(store=tmp_path / "other.db")
    if not is_empty:
        other.put("A note")
    other.call("import_store", path=str(tmp_path / "all.jsonl"))
    assert other.find("why wait in send")["results"][0]["location"]["heading"] == "send"
    assert other.add(repo.root)["commits"] == 0
    monkeypatch.chdir(repo.root)
    repo.commit("More", {"src/client.py": RETRY.format(3)})
    assert subjects(other) == ["More", *ALL[1:]]
    assert commits_of(other, "src/client.py") == ["More", *ALL[1:]]


def test_a_vault_has_only_the_commits_that_someone_added_to(kb, repo, tmp_path):
    kb.add(repo.root)
    kb.call("append", id=kb.find("bans")["results"][0]["id"], text="Still so")
    reply = kb.call("export_store", path=str(tmp_path / "vault"), format="vault")
    assert "2 commits" in reply["warnings"][0]
    assert len(list((tmp_path / "vault").rglob("*.md"))) == 3
