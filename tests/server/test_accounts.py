import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.support.replies import counts, edges, ids, paths
from tests.support.serving import bearer, events
from tests.support.vendors import Say
from tests.support.waiting import eventually

PUBLIC = "https://kb.example.test"


@pytest.fixture
def token(kb):
    return lambda name, **more: kb.call("create_token", name=name, **more)["token"]


@pytest.mark.databases
def test_a_token_is_made_listed_used_and_revoked(cli, server, inside, kb):
    token = cli("token", "create", "writer", "--role", "pm", "--team", "web", "--project", "shop").stdout.strip()
    assert cli("token", "list").stdout.split()[2:] == ["pm", "web", "shop"]
    assert "Revoke it first" in cli("token", "create", "Writer", status=1).stderr
    with inside(kb).db.read() as connection:
        assert token not in str(connection.exec_driver_sql("SELECT * FROM accounts").all())
    doc = server.call("docs_write", token, filename="a.md", doc_type="api", title="A", content="text")
    stored = kb.get(doc["id"])
    assert (doc["path"], stored["author"], stored["tags"]["project"]) == ("web/api/a.md", "writer", "shop")
    assert server.post("delete", token, id=doc["id"]).status_code == 403
    with server.http.stream("GET", "/api/changes", headers=bearer(token)) as response:
        next(feed := events(response))
        cli("token", "revoke", "writer")
        assert all("seq" in event for event in feed)  # and it ends
    assert server.post("kb_stats", token).status_code == 401


def test_pins_conversations_and_now_are_each_users_own(server, token, kb):
    first = token("first@example.org")
    second = token("first")
    kb.put("shared", id="n")
    server.call("put", first, id="now", content="mending the roof")
    server.call("put", second, id="now", content="painting the fence")
    server.call("pin", first, id="n")
    talk = server.call("chat", first, message="What is shared?")["conversation_id"]
    assert [server.call("get", each, id="now")["content"][:4] for each in (first, second)] == ["mend", "pain"]
    assert [ids(server.call("find", each, query="roof")) for each in (first, second)] == [
        ["now:first%40example.org"],
        [],
    ]
    assert [ids(server.call("list_pins", each)) for each in (first, second)] == [["n"], []]
    assert server.call("get", second, id="n")["tags"] == {"kind": "note"}
    assert [ids(server.call("list_conversations", each)) for each in (first, second)] == [[talk], []]
    assert server.post("get_conversation", second, id=talk).status_code == 404
    assert server.post("tag", second, id="n", tags={"pinned": "third"}).status_code == 403
    assert server.post("put", second, id="now:third", content="planted").status_code == 403
    server.call("put", second, id="n", content="edited", tags={"pinned": ""})
    assert (ids(server.call("list_pins", first)), server.call("move", second, name="done")["moved"]) == (["n"], 1)


def test_an_account_cannot_reach_the_servers_files_settings_or_tokens(server, token, write):
    owner = token("lead", role="owner")
    here = str(write({"a.pdf": "text"}) / "a.pdf")
    for operation, name in {"add": "sources", "paper_extract": "url", "unwatch": "source"}.items():
        there, absent = (server.post(operation, owner, **{name: path}) for path in (here, here + ".gone"))
        assert (there.status_code, there.text) == (403, absent.text)
    flow = server.call("run_flow", owner, yaml="- {do: add, with: {sources: notes}}")
    assert "may not read the files" in flow["error"]
    assert server.http.get("/api/settings", headers=bearer(owner)).status_code == 403
    assert server.http.put("/api/settings", json={"model": "m"}, headers=bearer(owner)).status_code == 403
    assert server.post("create_token", owner, name="another").status_code == 403


def test_serving_others_takes_accounts(cli, serve, token):
    assert "lorewell token create" in cli("serve", "--host", "192.0.2.1", status=1).stderr
    assert "lorewell token create" in cli("serve", server_url=PUBLIC, status=1).stderr
    own = token("reader")
    server = serve(server_url=PUBLIC)
    assert "token" not in server.link
    for host, origin, status in [
        ("kb.example.test", PUBLIC, 200),
        ("other.test", "", 403),
        ("kb.example.test", "https://other.test", 403),
    ]:
        headers = bearer(own) | {"Host": host} | ({"Origin": origin} if origin else {})
        assert server.http.post("/api/ops/kb_stats", headers=headers).status_code == status
    assert server.http.get("/api/ready", headers={"Host": "10.0.0.7", "Authorization": ""}).status_code == 200
    assert server.post("add", sources=".").status_code == 403  # even with the owner's token


def test_mcp_offers_a_tokens_tools_and_keeps_to_its_projects(server, token, kb):
    kb.put("hidden", id="n", tags={"project": "other"})

    async def use_it(own):
        async with (
            httpx2.AsyncClient(headers=bearer(own), trust_env=False) as http,
            Client(streamable_http_client(f"{server.url}/mcp", http_client=http)) as client,
        ):
            names = [tool.name for tool in (await client.list_tools()).tools]
            return "put" in names, (await client.call_tool("get", {"id": "n"})).structured_content.get("content")

    assert asyncio.run(use_it(token("guest", role="reader", projects=["shop"]))) == (False, None)
    assert asyncio.run(use_it(token("builder"))) == (True, "hidden")


def test_a_folder_is_sent_and_kept_current(cli, server, token, write, kb):
    key = "-----BEGIN RSA PRIVATE KEY-----\n" + "aB" * 40
    folder = write(
        {"a.md": "See [b](deep/b.md).", "deep/b.md": "pears", "c.py": "plums = 1", ".env": "A=1", "k.txt": key}
    )
    own = token("sender", role="pm")

    def send(*more, status=0, token=own):
        return cli(
            "add", folder, "--server", server.url, "--project", "shop", "--json", *more, token=token, status=status
        )

    report = json.loads(send("-t", "topic=fruit").stdout)
    assert (counts(report), [Path(skip["source"]).name for skip in report["skipped"]]) == (
        {"added": 3},
        [".env", "k.txt"],
    )
    assert paths(kb.find("pears", tags={"project": "shop", "topic": "fruit"})) == ["deep/b.md"]
    (linking,), (linked,) = (ids(kb.find(word)) for word in ("see", "pears"))
    eventually(lambda: edges(kb, linking) == {"references": [linked]})
    write({"deep/b.md": "quinces"})
    (folder / "c.py").unlink()
    assert counts(json.loads(send().stdout)) == {"updated": 1, "unchanged": 1, "removed": 1}
    assert [paths(kb.find(word)) for word in ("quinces", "pears", "plums")] == [["deep/b.md"], [], []]
    assert "wrong or revoked" in send(token="lw_other", status=1).stderr
    assert server.http.post("/api/uploads?folder=a&name=../b.md", content="text").status_code == 400


def test_each_token_has_its_own_allowance(serve, token):
    busy = token("busy")
    quiet = token("quiet")
    server = serve(rate_limit=3)
    replies = [server.post("kb_stats", busy) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 20
    assert server.post("kb_stats", quiet).status_code == 200


def test_the_log_is_json_without_tokens_or_text(serve, token, kb):
    own = token("writer")
    kb.put("- {return: {status: error, with: {reason: '{item.content}'}}}", id=".state/after-write")
    with serve(log=Path("log"), log_format="json") as server:
        server.call("put", own, id="zyzzyva", content="zyzzyva")
        for path in ("/api/ops/zyzzyva", "/api/zyzzyva", "/api/uploads?name=zyzzyva"):
            server.http.post(path, headers=bearer(own))
        eventually(lambda: "failed" in Path("log").read_text())
    text = Path("log").read_text()
    lines = [json.loads(line) for line in text.splitlines()]
    assert "zyzzyva" not in text
    assert own not in text
    assert {line["event"] for line in lines} == {"started", "request", "job", "stopped"}
    assert ("/api/ops/put", 200, "writer") in [
        (line.get("route"), line.get("status"), line.get("actor")) for line in lines
    ]


def test_a_request_in_hand_is_finished_when_the_server_is_told_to_stop(vendors, serve, token):
    own = token("asker")
    asked = Event()
    stopping = Event()
    vendors.script["gpt-6-luna"] = [Say("All done.", pause=lambda: (asked.set(), stopping.wait(30)))]
    server = serve(server_url=PUBLIC)
    with ThreadPoolExecutor() as pool:
        turn = pool.submit(server.call, "chat", own, message="Hello")
        assert asked.wait(60)
        server.process.terminate()

        def refuses():
            try:
                return server.http.get("/api/ready").status_code == 503
            except httpx2.TransportError:
                return True

        eventually(refuses)
        stopping.set()
        assert turn.result()["answer"] == "All done."
    assert server.process.wait(30) == 0


def test_a_sent_file_is_known_by_its_place_in_its_repository(cli, server, token, write, kb, git):
    git("init", write({"web/src/a.md": "pears", "api/src/a.md": "plums", "api/src/b.md": "figs"}, "repo"))
    write({"a.md": "dates"}, "one/docs")
    write({"a.md": "limes"}, "two/docs")
    own = token("sender", role="pm")
    assert (
        cli("add", "repo/web/src", "repo/api/src", "one/docs", "two/docs", "--server", server.url, token=own).stdout
        == "5 added\n"
    )
    write({"api/src/a.md": "quinces"}, "repo")
    assert (
        cli("add", "repo/api/src/a.md", "repo", "--server", server.url, token=own).stdout == "1 updated, 3 unchanged\n"
    )


def test_neither_an_accounts_token_nor_a_saved_one_becomes_a_teams_owner(serve, token, tmp_path):
    own = token("guest", role="reader")
    assert serve(token=own, server_url=PUBLIC).post("put", own, content="text").status_code == 403
    (tmp_path / "config.toml").write_text('token = "saved"')
    assert serve(token="", server_url=PUBLIC).post("kb_stats", "saved").status_code == 401
