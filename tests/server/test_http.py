import asyncio
import json
import stat
from pathlib import Path

import httpx2
import jsonschema
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.support.replies import ids, paths
from tests.support.serving import TOKEN, bearer, events
from tests.support.vendors import use
from tests.support.waiting import eventually

DOCS = Path(__file__).parents[2] / "docs"
ODD = [
    None,
    True,
    -1,
    10**30,
    1.5,
    "",
    " ",
    "x",
    "\0",
    "../..",
    "[",
    "9999-99-99",
    [],
    [[]],
    ["x"],
    {},
    {"": {"a": []}},
]


def test_the_readmes_first_command_and_its_question(serve, cli, real_embedder, tmp_path):
    server = serve("--add", DOCS, token="", embedder=real_embedder)
    assert '<div id="app">' in server.http.get("/").text
    eventually(lambda: not server.call("find", query="index")["partial"])
    assert paths(server.call("find", query="How do I index a folder?"))[0].endswith("indexing.md")
    assert server.link.partition("#token=")[2] in (tmp_path / "config.toml").read_text()
    answer, sources = cli("ask", "How do I index a folder?", embedder=real_embedder).stdout.rsplit("\nSources\n", 1)
    assert "lorewell add" in answer
    assert "indexing.md:" in sources.splitlines()[0]


def test_a_folder_stays_current(serve, write):
    server = serve("--add", write({"a.md": "apples"}))
    write({"b.md": "pears"})
    eventually(lambda: paths(server.call("find", query="pears")) == ["b.md"])


def test_no_token_a_foreign_host_and_a_foreign_origin_are_refused(server):
    private = [
        "/api/ops/kb_stats",
        "/api/chat",
        "/api/changes",
        "/api/uploads",
        "/api/settings",
        "/api/advice",
        "/api/me",
        "/api/original",
        "/mcp",
    ]
    for headers, status in [
        ({"Authorization": ""}, 401),
        (bearer("wrong"), 401),
        ({"Host": f"example.test:{server.port}"}, 403),
        ({"Host": "127.0.0.1.example.test"}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": f"http://127.0.0.1:{server.port + 1}"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        assert {server.http.post(path, headers=headers).status_code for path in private} == {status}, headers
    assert server.http.post(private[0], headers={"Origin": server.url}).status_code == 200
    assert server.http.get("/api/health", headers={"Authorization": ""}).json()["status"] == "ok"


def test_a_bad_request_gets_its_cause(serve, tmp_path):
    server = serve(max_file_mb=0.01)
    server.call("put", id="a", content="one")
    for path, body, status, cause in [
        ("ops/fnd", "{}", 404, "Did you mean 'find'?"),
        ("ops/find", "{", 400, "not JSON"),
        ("ops/find", b"\xff\xfe\xfd", 400, "not JSON"),
        ("ops/find", "[" * 5000, 400, "not JSON"),
        ("ops/find", "[]", 400, "not a JSON object"),
        ("ops/find", '{"qery": "x"}', 400, "Did you mean 'query'?"),
        ("ops/find", '{"\\ud800": "x"}', 400, "has no argument"),
        ("ops/find", '{"query": "x", "limit": NaN}', 400, "finite"),
        ("ops/find?dry_run=perhaps", "{}", 400, "dry_run"),
        ("ops/append", '{"id": "b", "text": "x"}', 404, "'b'"),
        ("ops/put", '{"id": "a", "content": "x", "if_version": 7}', 409, "version"),
        ("ops/add", json.dumps({"sources": str(DOCS)}), 403, "outside the folders"),
        ("ops/generate", '{"user": "x"}', 424, "model"),
        ("chat", "{}", 400, "message"),
        ("uploads", "x", 400, "name"),
        ("uploads?name=a.txt", "x" * 20_000, 413, "max_file_mb"),
        ("uploads?name=a.pdf", "x", 400, "a.pdf"),
        ("nowhere", "", 405, "openapi.json"),
    ]:
        response = server.http.post(f"/api/{path}", content=body)
        assert (response.status_code, cause in response.json()["error"]) == (status, True), (path, response.text)
    assert server.call("kb_stats")["items"] == 1


def test_every_operation_answers_as_its_schema_says_whatever_it_is_sent(serve):
    server = serve(model="none")
    document = server.http.get("/openapi.json").json()
    answered = set()
    operations = {path: route["post"] for path, route in document["paths"].items() if path.startswith("/api/ops/")}
    for path, operation in operations.items():
        server.call("put", id="x", content="x marks the spot")
        arguments = operation["requestBody"]["content"]["application/json"]["schema"]
        usual = dict.fromkeys(arguments.get("required", ()), "x")
        odd = [usual | {name: value} for name in arguments["properties"] for value in ODD]
        for body in [usual, *odd]:
            if "url" in body or "sources" in body:  # nothing is fetched
                body |= {"url": "", "sources": ""} if path.endswith("/add") else {"unknown": 1}
            response = server.http.post(path, json=body)
            assert response.status_code < 500, (path, body)
            if response.status_code == 200 and path not in answered:
                schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
                jsonschema.validate(response.json(), schema | {"components": document["components"]})
                answered.add(path)
    assert len(answered) > len(operations) * 0.6


def test_an_upload_is_read_and_a_dry_run_writes_nothing(server):
    made = server.http.post("/api/uploads?name=señor.csv&dimension=Food", content="fruit\nquince".encode("utf-16"))
    assert ids(server.call("find", query="quince", tags={"dimension": "Food"})) == [made.json()["id"]]
    assert server.http.post("/api/ops/put?dry_run=true", json={"id": "a", "content": "x"}).json()["dry_run"]
    assert server.call("get", id="a") == {}


def test_a_key_is_kept_private_used_at_once_and_never_sent_back(server, tmp_path, model):
    model.reply = "Hello."
    saved = server.http.put("/api/settings", json={"model": "m", "model_url": model.url, "model_key": "s3cret-key"})
    assert "s3cret" not in saved.text + server.http.get("/api/settings").text + json.dumps(server.call("kb_stats"))
    assert stat.S_IMODE((tmp_path / "config.toml").stat().st_mode) == 0o600
    assert server.call("generate", user="Hi")["text"] == "Hello."
    assert server.http.put("/api/settings", json={"store": "other.db"}).status_code == 400


def test_a_setting_that_cannot_work_is_saved_with_the_reason(server, model):
    def problems(**changes):
        saved = server.http.put("/api/settings", json=changes).json()
        return {each["name"]: each["problem"].partition(". ")[0] for each in saved if each["problem"]}

    assert problems(easy_model="nonsense", web_search="gogle") == {
        "easy_model": "The model 'nonsense' names no known vendor",
        "web_search": "The setting web_search is 'gogle'",
    }
    assert problems(model_url=model.url, web_search="") == {"model": "The setting model_url needs a model"}
    assert problems(model="m") == {}


def test_the_feed_tells_of_another_processs_write(server, kb):
    with server.http.stream("GET", "/api/changes") as response:
        feed = events(response)
        next(feed)
        kb.put("news", id="a")
        assert next(event["ids"] for event in feed if event["ids"]) == ["a"]


def test_a_turn_is_streamed(vendors, serve):
    vendors.script["gpt-6-luna"] = [use("think", thought="Hm."), "Hello there."]
    with serve().http.stream("POST", "/api/chat", json={"message": "Hi"}) as response:
        seen = list(events(response))
    assert [event["type"] for event in seen] == ["started", "tool_call", "tool_result", "text", "text", "ended"]
    assert seen[-1]["answer"] == "Hello there."


def test_mcp_is_served_over_http(server):
    async def use_it():
        async with (
            httpx2.AsyncClient(headers=bearer(TOKEN), trust_env=False) as http,
            Client(streamable_http_client(f"{server.url}/mcp", http_client=http)) as client,
        ):
            await client.call_tool("put", {"id": "a", "content": "over MCP"})
            return [tool.name for tool in (await client.list_tools()).tools]

    assert "kb_search" in asyncio.run(use_it())
    assert server.call("get", id="a")["content"] == "over MCP"


@pytest.mark.parametrize("port", ["taken", "-1"])
def test_a_port_that_cannot_be_used_is_explained(server, cli, port):
    done = cli("serve", "--no-open", "--port", server.port if port == "taken" else port, status=1 + (port == "-1"))
    assert "--port" in done.stderr
