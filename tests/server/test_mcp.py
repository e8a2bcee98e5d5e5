"""The official client against real server processes."""

import asyncio
import json
import os
import subprocess
import sys
import tomllib
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from tests.support.replies import counts, ids, indexed_paths
from tests.support.waiting import eventually

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


class Agent:
    def __init__(self, client):
        self.client = client

    async def __call__(self, tool, /, **arguments):
        reply = await self.client.call_tool(tool, arguments)
        assert not reply.is_error, reply.content[0].text
        assert json.loads(reply.content[0].text) == reply.structured_content
        return reply.structured_content

    async def refused(self, tool, /, **arguments):
        reply = await self.client.call_tool(tool, arguments)
        assert reply.is_error
        return reply.content[0].text

    async def tools(self):
        return {tool.name: tool for tool in (await self.client.list_tools()).tools}


@asynccontextmanager
async def server(*flags, cwd=".", mode="auto", **variables):
    command = ["-m", "lorewell", "mcp", *flags]
    started = StdioServerParameters(command=sys.executable, args=command, cwd=cwd, env=os.environ | variables)
    async with Client(started, mode=mode) as client:
        yield Agent(client)


async def test_each_of_the_sixteen_tools(write, real_embedder):
    limiter = (
        'def allow(client):\n    """Rate limiting: count requests in redis."""\n    return redis.incr(client) < 100\n'
    )
    auth = "# Authentication\n\nAuthentication works by tokens.\n\n## Refresh tokens\n\nRefresh tokens last a week.\n"
    write({"src/limits.py": limiter, "docs/auth.md": auth}, ".")
    async with server("--project", "shop-api", "--team", "backend", LOREWELL_EMBEDDER=real_embedder) as call:
        assert counts(await call("kb_index_code", sources=["src/**/*.py"], project="shop-api")) == {"added": 1}
        assert counts(await call("kb_index_docs", sources=["docs/**/*.md"], project="shop-api")) == {"added": 1}
        found = await call(
            "kb_search", query="rate limiting redis", top_k=5, project="shop-api", index_types=["code", "docs"]
        )
        assert [found["results"][0][key] for key in ("source", "index_type")] == ["limits.py", "code"]
        assert (await call("kb_search", query="rate limiting redis", project="other"))["results"] == []
        assert (await call("rag_query", query="How does authentication work?", top_k=5))["citations"][0][
            "source"
        ] == "auth.md"
        first = await call("ask_mentor", question="How do I handle auth?", domain="coding")
        second = await call(
            "ask_mentor", question="What about refresh tokens?", conversation_id=first["conversation_id"]
        )
        assert "last a week" in second["answer"]
        assert (await call("kb_stats"))["by_kind"] == {"code": 1, "docs": 1}

        doc = {"task_id": "task-1", "filename": "endpoints.md", "doc_type": "api", "title": "Endpoints"}
        assert (await call("docs_write", **doc, content="# Endpoints\n\n..."))["path"] == "backend/api/endpoints.md"
        assert [doc["title"] for doc in (await call("docs_list", task_id="task-1"))["results"]] == ["Endpoints"]
        assert (await call("docs_read", path="backend/api/endpoints.md"))["content"] == "# Endpoints\n\n..."

        error = {"error_message": "Redis connection timed out"}
        assert not (await call("search_error", **error, context="startup"))["seen_before"]
        await call("record_error_solution", **error, solution="Retry with backoff", worked=True)
        assert (await call("search_error", **error, context="startup"))["results"][0][
            "solution"
        ] == "Retry with backoff"

        assert not (await call("check_decision", topic="session storage"))["has_precedent"]
        await call("record_decision", params={"topic": "Session storage", "decision": "Use Redis", "rationale": "Fast"})
        assert (await call("check_decision", topic="session storage"))["decisions"][0]["rationale"] == "Fast"

        assert (await call("get_standards", domain="coding", language="python"))["count"] == 3
        code = "def add(email, password):\n    db.add(User(email=email, password=password))\n"
        assert not (await call("validate_action", action_type="create_endpoint", context=code))["allowed"]
        reviewed = await call("review_code", code="def handle(...):", file_path="src/api/auth.py", change_type="modify")
        assert (reviewed["verdict"], reviewed["score"], reviewed["approved"]) == ("unchecked", 0, False)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_list_of_tools_is_short_plain_and_annotated(mode):
    def faults(schema):
        inner = [
            *schema.get("properties", {}).values(),
            *(schema[k] for k in ("items", "additionalProperties") if k in schema),
        ]
        own = (
            []
            if isinstance(schema["type"], str) and not {"anyOf", "oneOf", "allOf", "$ref"} & schema.keys()
            else [schema]
        )
        return own + [fault for each in inner for fault in ([each] if isinstance(each, bool) else faults(each))]

    async with server(mode=mode) as call:
        tools = await call.tools()
        listed = await call.client.list_tools()
        assert "search_error first" in call.client.instructions
    assert (len(tools), [fault for tool in tools.values() for fault in faults(tool.input_schema)]) == (25, [])
    assert len(listed.model_dump_json(by_alias=True, exclude_none=True)) <= 18_000  # as it is sent
    assert len(json.dumps(listed.model_dump(by_alias=True, exclude_none=True))) <= 20_000
    assert [name for name, tool in tools.items() if tool.annotations.destructive_hint] == ["run_flow"]
    assert [tools[name].annotations.read_only_hint for name in ("kb_search", "docs_write")] == [True, False]


async def test_a_default_search_reply_is_small(kb, write):
    links = " ".join(f"[[Some other note {n}]]" for n in range(60))
    kb.add(write({f"{'long folder name/' * 4}{n}.md": f'The "harbour" is {n} m.\n' * 47 + links for n in range(12)}))
    kb.wait()
    async with server() as call:
        replies = [await call.client.call_tool(name, {"query": "harbour"}) for name in ("kb_search", "find")]
    assert [reply.structured_content["count"] for reply in replies] == [5, 10]
    assert max(len(reply.content[0].text) for reply in replies) <= 8_000


async def test_arguments_sent_as_strings_and_wrong_ones():
    async with server() as call:
        for number, tags in enumerate((["tea", "oolong"], '["tea","oolong"]', "tea, oolong")):
            await call("put", id=f"n{number}", content='["x"]', tags=tags, metadata='{"shelf":2}')
            item = await call("get", id=f"n{number}")
            assert (item["tags"]["tag"], item["metadata"], item["content"]) == (
                ["tea", "oolong"],
                {"shelf": 2},
                '["x"]',
            )
        assert (await call("find", tags="tea", limit="2"))["count"] == 2
        assert "Did you mean 'top_k'?" in await call.refused("kb_search", query="x", topk=3)
        assert "'api', 'qa', 'guide'" in await call.refused(
            "docs_write", filename="a", doc_type="x", title="t", content="c"
        )
        assert "Did you mean 'auth_change'?" in await call.refused(
            "validate_action", action_type="auth_chnge", context="x"
        )
        assert "Did you mean 'kb_search'?" in await call.refused("roboco_kb_search", query="x")
        assert "There is no tool" in await call.refused("delete", id="n0")


async def test_a_role_sees_only_its_tools_and_a_flow_reaches_no_further(kb):
    kb.put("keep me", id="n")
    async with server("--role", "developer") as call:
        tools = await call.tools()
        assert [name in tools for name in ("kb_index_code", "docs_write", "kb_index_docs")] == [True, False, False]
        doc = {"filename": "a", "doc_type": "api", "title": "t", "content": "c"}
        assert "may not write docs" in await call.refused("docs_write", **doc)
        for name, arguments in {
            "docs_write": doc,
            "delete": {"id": "n"},
            "put": {"content": "x", "id": ".state/a"},
        }.items():
            assert "may not" in await call.refused("run_flow", yaml=json.dumps([{"do": name, "with": arguments}]))
    async with server("--role", "reader") as call:
        writers = [name for name, tool in (await call.tools()).items() if not tool.annotations.read_only_hint]
    assert (writers, kb.call("kb_stats")["items"]) == (["ask_mentor", "run_flow"], 1)


async def test_indexing_stays_under_the_working_directory_and_the_roots(kb, write):
    work, outside, allowed = (write({f"{name}.md": name}, name) for name in ("work", "outside", "allowed"))
    (work / "link").symlink_to(outside)
    async with server(cwd=work, LOREWELL_ROOTS=str(allowed)) as call:
        for source in (
            "../outside",
            str(outside / "outside.md"),
            "link",
            "link/*.md",
            "../*/*.md",
            outside.as_uri(),
            "../absent",
        ):
            assert "outside the folders" in await call.refused("kb_index_docs", sources=[source])
        for rule in ("add, with: {sources: ../outside}", "paper_extract, with: {url: ../outside/a.pdf}"):
            assert "outside the folders" in await call.refused("run_flow", yaml=f"- {{do: {rule}}}")
        await call("kb_index_docs", sources=[".", "../allowed"])
    assert indexed_paths(kb) == ["allowed.md", "work.md"]


async def test_long_indexing_reports_progress_and_can_be_cancelled(kb, write):
    write({f"{n}.md": f"note {n}" for n in range(5000)})
    started = asyncio.Event()
    reports = []

    async def note(done, total, message):
        reports.append((done, total, message))
        started.set()

    async with server() as call:
        indexing = asyncio.create_task(
            call.client.call_tool("kb_index_docs", {"sources": ["notes"]}, progress_callback=note)
        )
        await started.wait()
        indexing.cancel()
        sizes = [-1]
        while (size := (await call("kb_stats"))["items"]) != sizes[-1]:
            sizes.append(size)
            await asyncio.sleep(1.5)
    first_done, total, message = reports[0]
    assert (total, message) == (5000, "Reading files")
    assert 0 < first_done <= size < 5000


async def test_three_servers_share_one_store(kb):
    kb.put("start", id="log")
    add_line = "- {do: append, with: {id: log, text: '{params.line}'}}"
    done = asyncio.Barrier(3)

    async def work(name):
        async with server() as call:
            for number in range(50):
                await call("put", content=f"{name} {number}", tags="own")
            for number in range(20):
                await call("run_flow", yaml=add_line, params={"line": f"{name} {number}"})
            await done.wait()
            return (await call("find", tags="own", limit=200))["count"]

    assert await asyncio.gather(*map(work, "abc")) == [150] * 3
    lines = kb.get("log")["content"].split("\n")[1:]
    assert sorted(lines) == sorted(f"{name} {number}" for name in "abc" for number in range(20))


async def test_worktrees_are_one_project_and_a_namesake_is_another(git, kb):
    for folder in ("shop", "elsewhere/shop"):
        git("init", folder)
        git("-C", folder, "commit", "--allow-empty", "-m", "Start")
    git("-C", "shop", "worktree", "add", "../shop-fix")
    async with server(cwd="shop") as call:
        decided = await call("record_decision", topic="Session storage", decision="Use Redis")
    for folder, expected in (("shop-fix", True), ("elsewhere/shop", False)):
        async with server("--directory", folder) as call:
            assert (await call("check_decision", topic="session storage"))["has_precedent"] is expected
    assert kb.get(decided["id"])["tags"]["project"] == "shop"


def test_clones_of_one_remote_are_one_project(git, kb, inside):
    from lorewell.ingest.projects import project_at

    remotes = {
        "a/shop": "git@example.org:us/shop.git",
        "b/copy": "https://me:pw@example.org/us/shop",
        "c/shop": "ssh://example.org:22/them/shop",
    }
    for folder, url in remotes.items():
        git("init", folder)
        git("-C", folder, "remote", "add", "origin", url)
    first, second, third = (project_at(inside(kb).store, Path(folder)) for folder in remotes)
    assert (first, second, third.startswith("shop-")) == ("shop", "shop", True)
    git("-C", "b/copy", "remote", "set-url", "origin", "https://example.org/us/payroll")
    assert project_at(inside(kb).store, Path("b/copy")) == "copy"


async def test_a_server_keeps_watched_folders_current(kb, write):
    kb.add(write({"a.md": "apricot"}), watch=True)
    async with server() as call:
        write({"b.md": "blackberry"})
        await asyncio.to_thread(eventually, lambda: len(indexed_paths(kb)) == 2)
        assert len(ids(await call("find", query="blackberry"))) == 1


def test_output_is_only_protocol_in_utf8_on_any_locale_and_the_server_ends_with_its_input():
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    steps = [
        ("initialize", hello),
        ("tools/call", {"name": "put", "arguments": {"id": "é", "content": "在庫 ✓"}}),
        ("tools/call", {"name": "get", "arguments": {"id": "é"}}),
    ]
    variables = os.environ | {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": "cp1252",
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-m", "lorewell", "mcp"], env=variables, **pipes) as process:
        for number, (method, params) in enumerate(steps):
            message = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            process.stdin.write(json.dumps(message, ensure_ascii=False).encode() + b"\n")
            reply = json.loads(process.stdout.readline().decode())
            if number == 0:
                process.stdin.write(b'{"jsonrpc": "2.0", "method": "notifications/initialized"}\n')
        assert (process.communicate(timeout=60)[0], process.returncode) == (b"", 0)
    assert reply["result"]["structuredContent"]["content"] == "在庫 ✓"


async def test_a_printed_configuration_starts_a_working_server(cli, write):
    write({"json.py": "raise SystemExit('a repository module shadowed ours')"}, "repo")
    clients = ("claude-code", "claude-desktop", "cursor", "vscode", "codex")
    texts = {name: cli("mcp", "--print-config", name, "--role", "qa").stdout for name in clients}
    for_codex = tomllib.loads(texts.pop("codex"))["mcp_servers"]["lorewell"]
    assert {"LOREWELL_EMBEDDER", "LOREWELL_CONFIG", "XDG_DATA_HOME", "HF_HOME"} <= set(for_codex["env_vars"])
    entry = {"command": for_codex["command"], "args": for_codex["args"]}
    in_editor = entry | {"args": [*entry["args"], "--directory", "${workspaceFolder}"]}
    assert [json.loads(text) for text in texts.values()] == [
        *[{"mcpServers": {"lorewell": entry}}] * 2,
        {"mcpServers": {"lorewell": in_editor}},
        {"servers": {"lorewell": {"type": "stdio", **in_editor}}},
    ]
    assert list(Path().iterdir()) == [Path("repo")]
    async with Client(StdioServerParameters(**entry, cwd="repo", env=dict(os.environ))) as client:
        assert "docs_write" not in await Agent(client).tools()


async def test_a_connection_is_one_run_that_can_be_undone(kb):
    async with server("--project", "shop") as call:
        await call("put", content="A note")
        await call("record_decision", topic="Storage", decision="Use files")
    (run,) = kb.call("list_runs")["results"]
    assert (run["task"], len(kb.call("undo", run=run["run"])["reversed"])) == ("MCP connection in shop", 2)
