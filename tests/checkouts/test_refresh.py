"""Changes that are taken in without an `add`."""

import json
import shutil

import pytest

from lorewell.sources import changes
from tests.server.test_mcp import server as mcp_server
from tests.support.replies import ids, indexed_paths, paths
from tests.support.shop import AUTH, FILES, annotate, evidence
from tests.support.waiting import eventually

pytestmark = pytest.mark.databases

EDITED = AUTH.replace("30", "7")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.mark.parametrize("inside", [True, False])
@pytest.mark.parametrize("operation", ["stale", "brief", "find"])
def test_an_edit_to_cited_code_shows_at_once(kb, repo, monkeypatch, operation, inside):
    kb.add(repo)
    annotate(kb, "src/auth.py")
    if inside:
        monkeypatch.chdir(repo)
    arguments = {"stale": {}, "brief": {"task": "Tokens"}, "find": {"query": "Tokens last"}}[operation]
    mark = "STALE" if operation == "brief" else "+    return 7"
    for text, is_stale in ((AUTH, False), (EDITED, True), (AUTH, False)):
        (repo / "src/auth.py").write_text(text)
        assert (mark in json.dumps(kb.call(operation, arguments))) == is_stale


def test_the_command_line_refreshes_and_embeds(connect, embeddings, repo, cli, monkeypatch):
    kb = connect(**embeddings.settings())
    kb.add(repo)
    kb.wait()
    annotate(kb, "src/auth.py")
    (repo / "src/auth.py").write_text(EDITED)
    (repo / "new.md").write_text("Quokkas are welcome.")
    monkeypatch.chdir(repo)
    found = cli("find", "quokkas", **embeddings.settings())
    assert ("new.md" in found.stdout, found.stderr) == (True, "")
    assert "+    return 7" in cli("stale").stdout


@pytest.mark.parametrize("inside", [True, False])
@pytest.mark.parametrize("cited", [{"evidence": ["auth.py::lifetime", "tax.py::rate"]}, {}])
def test_a_decision_cites_the_code_as_it_is_now(kb, repo, monkeypatch, inside, cited):
    kb.add(repo)
    if inside:
        monkeypatch.chdir(repo)
    (repo / "src/auth.py").write_text(EDITED)
    (repo / "src/tax.py").write_text("def rate(country):\n    return 0.2\n")
    text = "Both" if cited else "See `lifetime` and `rate`"
    decision = kb.call("record_decision", topic="Tokens", decision=text, **cited)["id"]
    kb.add(repo)
    assert evidence(kb, decision) == [("src/auth.py::lifetime", "fresh"), ("src/tax.py::rate", "fresh")]


def test_only_what_was_added_is_refreshed_under_its_ignore_rules(kb, repo, write, monkeypatch):
    kb.add([repo / "src/**/*.py", repo / "README.md"], project="shop", tags="ours")
    monkeypatch.chdir(repo)
    kb.call("tag", id="src/cart.py", tags={"tag": "mine"})
    new = {"src/deep/new.py": "a = 1", "src/notes.md": "b", "src/secret.py": "c = 3", "top.py": "d = 4", ".env": "E=5"}
    write(new | {".gitignore": "secret.py\n", "README.md": "Rewritten", "src/cart.py": "total = 0"}, "shop")
    assert indexed_paths(kb) == ["README.md", "src/auth.py", "src/cart.py", "src/deep/new.py"]
    assert kb.get("src/deep/new.py")["tags"] == {"kind": "code", "project": "shop", "tag": "ours"}
    assert (kb.get("README.md")["content"], kb.get("src/cart.py")["tags"]["tag"]) == ("Rewritten", "mine")
    write({".gitignore": "cart.py\n"}, "shop")
    assert indexed_paths(kb) == ["README.md", "src/auth.py", "src/deep/new.py", "src/secret.py"]


def test_a_refresh_has_the_grants_of_whoever_added_the_folder(connect, repo, write, monkeypatch):
    connect(role="developer").add(repo)
    monkeypatch.chdir(repo)
    write({"new.py": "a = 1", "new.md": "b"}, "shop")
    assert indexed_paths(connect(role="reader")) == ["new.py", "src/auth.py", "src/cart.py"]


def test_a_deleted_item_stays_deleted_until_its_file_changes(kb, repo, monkeypatch):
    kb.add(repo)
    monkeypatch.chdir(repo)
    kb.call("delete", id="src/cart.py")
    (repo / "README.md").write_text("Edited")
    assert "src/cart.py" not in indexed_paths(kb)
    (repo / "src/cart.py").write_text("total = 0\n")
    assert "src/cart.py" in indexed_paths(kb)


def test_a_call_with_nothing_changed_writes_nothing(kb, connect, repo, write, inside, monkeypatch):
    write({"blob": bytes(range(256)), "broken.pdf": b"%PDF-1.4 no more"}, "shop")
    kb.add(repo)
    monkeypatch.chdir(repo)
    impatient = connect(lock_timeout=0.05)
    with inside(kb).store.transaction():
        assert impatient.find("quinces")["warnings"] == []
        (repo / "README.md").write_text("Pears")
        found = impatient.find("quinces")
    assert (found["results"][0]["outdated"], "were not taken in" in found["warnings"][-1]) == ("edited", True)
    assert paths(impatient.find("pears")) == ["README.md"]


def test_refreshing_can_be_turned_off(connect, repo, monkeypatch):
    kb = connect(refresh="none")
    kb.add(repo)
    annotate(kb, "src/auth.py")
    monkeypatch.chdir(repo)
    (repo / "src/auth.py").write_text(EDITED)
    assert kb.call("stale")["count"] == 0


def test_a_large_checkout_goes_by_the_systems_reports(kb, repo, write, monkeypatch):
    monkeypatch.setattr(changes, "_FEW_PATHS", 0)
    kb.add(repo)
    monkeypatch.chdir(repo)
    looked_at = []
    real = changes.signature_at
    for _ in range(2):
        kb.find("quinces")
    monkeypatch.setattr(changes, "signature_at", lambda path: looked_at.append(path) or real(path))
    assert (paths(kb.find("quinces")), looked_at) == (["README.md"], [])
    for path in ("README.md", "docs/new.md", "deep/er/still.md", "deep/er/more.md"):
        write({path: f"Quokka {len(path)}"}, "shop")
        eventually(lambda: path in paths(kb.find("quokka")))  # noqa: B023 (it is called at once)
        kb.find("quokka")


@pytest.mark.anyio
async def test_an_mcp_server_follows_a_switch_of_branch(repo, git, write):
    git("-C", repo, "switch", "-c", "feature")
    git("-C", repo, "rm", "-r", "README.md", "docs", "src/cart.py")
    write({"src/auth.py": EDITED}, "shop")
    git("-C", repo, "commit", "-am", "Shorten")
    git("-C", repo, "switch", "main")
    async with mcp_server(cwd=repo) as agent:
        await agent("kb_index_code", sources=["."])
        decision = await agent("record_decision", topic="Tokens", decision="30 days", evidence=["auth.py::lifetime"])
        for branch, stale, count in (("feature", [decision["id"]], 1), ("main", [], len(FILES))):
            git("-C", repo, "switch", branch)
            assert ids(await agent("stale")) == stale
            assert (await agent("find", prefix="file:"))["count"] == count


def test_a_remote_caller_gets_what_was_last_sent_and_is_told_so(kb, repo, server, cli):
    token = kb.call("create_token", name="remote", role="pm")["token"]
    cli("add", repo, "--server", server.url, token=token)
    decision = server.call("record_decision", token, topic="Tokens", decision="30 days", evidence="auth.py::lifetime")
    (repo / "src/auth.py").write_text(EDITED)
    replies = [
        server.call("stale", token),
        server.call("find", token, query="Tokens days"),
        server.call("brief", token, task="Tokens"),
    ]
    assert [reply["warnings"][0][:32] for reply in replies] == ["Files are as they were last sent"] * 3
    assert (replies[0]["count"], replies[1]["partial"]) == (0, False)
    cli("add", repo, "--server", server.url, token=token)
    assert ids(server.call("stale", token)) == [decision["id"]]
    assert server.call("get", token, id=str(repo / "src/auth.py"))["content"] == EDITED


def test_a_file_that_was_added_by_name_goes_and_comes_back(kb, repo, monkeypatch):
    kb.add(repo / "src/auth.py")
    decision = annotate(kb, "src/auth.py")
    shutil.rmtree(repo / "src")
    assert evidence(kb, decision)[0][1] == "removed"
    (repo / "src").mkdir()
    (repo / "src/auth.py").write_text(AUTH)
    assert (evidence(kb, decision)[0][1], indexed_paths(kb)) == ("fresh", ["src/auth.py"])


def test_a_cited_file_that_cannot_be_read_is_not_passed_off_as_fresh(connect, repo):
    kb = connect(max_file_mb=0.001)
    kb.add(repo)
    annotate(kb, "src/auth.py")
    (repo / "src/auth.py").write_text(EDITED * 20)
    for _ in range(2):
        assert "Changes to src/auth.py could not be read" in connect(max_file_mb=0.001).call("stale")["warnings"][0]


def test_a_folder_that_seems_unmounted_keeps_its_files(kb, write, monkeypatch):
    kb.add(root := write(FILES))
    monkeypatch.chdir(root)
    for name in FILES:
        (root / name).unlink()
    assert "their removal was held back" in kb.call("stale")["warnings"][0]
    assert indexed_paths(kb) == sorted(FILES)


def test_a_dry_run_does_not_keep_a_change_from_the_next_call(kb, repo, server):
    kb.add(repo)
    annotate(kb, "src/auth.py")
    assert server.http.post("/api/ops/stale", json={}).json()["count"] == 0
    (repo / "src/auth.py").write_text(EDITED)
    assert server.http.post("/api/ops/put?dry_run=true", json={"content": "Only tried"}).json()["dry_run"]
    assert server.http.post("/api/ops/stale", json={}).json()["count"] == 1
