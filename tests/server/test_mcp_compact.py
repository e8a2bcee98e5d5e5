"""Compact mode, prompts and resources, through the official client and real server processes."""

import json
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import MCPError

from lorewell.server import mcp_tools
from lorewell.server.mcp_compacting import compact_reply
from tests.server.test_mcp import Agent, server
from tests.support.serving import bearer

pytestmark = pytest.mark.anyio

REFUND = 'def refund(order):\n    """Give the money back."""\n    return -order.total\n'
LONG_TEXT = "".join(f"Entry {number} of the ledger, which is kept for the auditors.\n\n" for number in range(400))


@pytest.fixture
def anyio_backend():
    return "asyncio"


@asynccontextmanager
async def over_http(url, token):
    async with (
        httpx2.AsyncClient(headers=bearer(token), trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http)) as client,
    ):
        yield client


async def text_of(client, uri):
    return (await client.read_resource(uri)).contents[0].text


def test_the_compact_list_is_at_most_half_as_long_and_lacks_nothing_that_is_required():
    usual = {tool["name"]: tool for tool in mcp_tools.offered_to("owner")}
    compact = {tool["name"]: tool for tool in mcp_tools.compactly_offered_to("owner")}
    lengths = [len(json.dumps(list(tools.values()), separators=(",", ":"))) for tools in (usual, compact)]
    assert lengths[1] <= min(lengths[0] / 2, 9_000)
    assert usual.keys() - compact.keys() == {"docs_read"}
    for tool in compact.values():
        assert set(tool["inputSchema"].get("required", [])) <= tool["inputSchema"]["properties"].keys()
    assert "put" not in [tool["name"] for tool in mcp_tools.compactly_offered_to("reader")]


async def test_a_search_is_an_index_whose_ids_get_reads_in_any_worktree(kb, write, git, tmp_path):
    shop = write({"src/orders.py": REFUND, "odd #1.md": "# Refund policy\n\nRefund in a week.\n"}, "shop")
    git("init", shop)
    git("-C", shop, "add", ".")
    git("-C", shop, "commit", "-m", "Start")
    git("-C", shop, "worktree", "add", tmp_path / "branch")
    other = write({"src/orders.py": "def refund(ticket):\n    return ticket.price\n"}, "theatre")
    kb.call("add", sources=[str(shop), str(tmp_path / "branch")], project="shop")
    kb.call("add", sources=[str(other)], project="theatre")
    kb.call("put", id="ledger", content=f"{LONG_TEXT}\n# Zebras\n\nA refund for zebras.\n")

    async with server("--compact", cwd=tmp_path / "branch") as call:
        (hit,) = (await call("kb_search", query="money back", index_types=["code"]))["results"]
        assert hit.pop("score") > 0
        assert hit == {"id": "src/orders.py:1-3", "in": "refund", "text": " ".join(REFUND.split())}

        texts = {}
        for hit in (await call("find", query="refund", project="*"))["results"]:
            texts[hit["id"].partition("#L")[0]] = (await call("get", id=hit["id"]))["content"]
        assert texts["src/orders.py:1-3"] == REFUND
        assert "ticket.price" in texts[f"{other.as_uri()}/src/orders.py:1-2"]
        assert "Refund in a week." in texts["odd #1.md:1-3"]
        assert ("for zebras" in texts["ledger"], "Entry 1 " in texts["ledger"]) == (True, False)

        assert (await call("find_references", name="refund"))["results"] == [
            {"id": "src/orders.py:1", "role": "definition", "symbol": "refund", "text": "def refund(order):"}
        ]
        assert (await call("get", id="src/orders.py", outline=True))["outline"] == ["refund :1-3"]
        assert await call("get", id="src/orders.py") == {"id": "src/orders.py", "content": REFUND}
        assert (await call("find", query="nothing like it"))["results"] == []
        assert "offset=1" in (await call("find", query="efund", match="exact", limit=1))["warnings"][0]

        pages = [await call("get", id="ledger")]
        while "next_offset" in pages[-1]["extent"]:
            pages.append(await call("get", id="ledger", offset=pages[-1]["extent"]["next_offset"]))
        assert len(pages) > 2
        assert "".join(page["content"] for page in pages) == kb.get("ledger")["content"]


async def test_marks_survive_in_compact_replies_and_in_resources(kb, write):
    shop = write({"orders.py": REFUND}, "shop")
    kb.add(shop)
    old = kb.call("record_decision", topic="Refunds", decision="Refund by cheque")["id"]
    evidence = ["orders.py::refund"]
    new = kb.call("record_decision", topic="Refunds", decision="Refund to the card", supersedes=old, evidence=evidence)[
        "id"
    ]
    kb.call("put", id="seen", content="A refund timed out.", tags={"captured": "codex"})
    kb.call("put", id="pinned one", content="Read this first.", tags={"kind": "docs"})
    kb.call("pin", id="pinned one")
    solution = "Try the card again. " * 60 + "Then store it."
    kb.call("record_error_solution", error_message="KeyError: 'card'", solution=solution)
    write({"orders.py": REFUND.replace("-order.total", "0")}, "shop")

    async with server("--compact", cwd=shop) as call:
        for tool in ("kb_search", "find"):
            hits = {hit["id"]: hit for hit in (await call(tool, query="refund"))["results"]}
            assert (hits[old]["superseded_by"], hits["seen"]["captured"]) == (new, True)
            assert hits[new]["stale"] == ["orders.py::refund was changed"]
        listed = (await call("find", tags={"kind": "decisions"}))["results"]
        assert {hit["id"]: hit.get("superseded_by") for hit in listed} == {old: new, new: None}
        assert (await call("check_decision", topic="refunds"))["decisions"][0]["stale"] == hits[new]["stale"]
        assert "+    return 0" in (await call("get", id=new))["stale"][0]["diff"]
        assert (await call("get", id=old))["superseded_by"] == new
        assert "captured" in (await call("get", id="seen"))["tags"]
        known = await call("search_error", error_message="KeyError: 'card'")
        assert known["results"][0]["solution"].endswith("Then store it.")
        assert "get with its id" in known["more"]
        assert solution in (await call("get", id=known["results"][0]["id"]))["content"]
        rule = (await call("get_standards", domain="security"))["standards"][0]
        assert "hasher.hash" in (await call("get", id=f".standard/{rule['rule_id']}"))["content"]
        unchecked = await call("review_code", code="puts name", file_path="a.rb")
        assert (unchecked["verdict"], unchecked["approved"], "score" in unchecked) == ("unchecked", False, False)

        resources = (await call.client.list_resources()).resources
        assert [resource.name for resource in resources] == ["Read this first.", "Refunds"]
        assert "[Stale, as orders.py::refund was changed.]" in await text_of(call.client, resources[1].uri)
        assert f"[Superseded by {new}.]" in await text_of(call.client, f"lorewell://item/{old}")
        assert "[Captured from a session" in await text_of(call.client, "lorewell://item/seen")
        assert (await text_of(call.client, "lorewell://item/orders.py::refund")).endswith("return 0\n")


def test_fields_that_compacting_does_not_know_pass_through(kb, inside):
    kb.call("record_decision", topic="Refunds", decision="Refund to the card")
    kb.call("record_error_solution", error_message="Refunds failed", solution="Retry")
    news = {"novel": {"count": 0, "sure": False, "words": ["x" * 2000]}}
    for tool, arguments, key in [
        ("brief", {"task": "refunds"}, None),
        ("check_decision", {"topic": "refunds"}, "decisions"),
        ("search_error", {"error_message": "Refunds failed"}, "results"),
        ("kb_search", {"query": "refunds"}, "results"),
    ]:
        reply = kb.call(tool, **arguments) | news
        if key:
            reply[key][0] |= news
        compact = compact_reply(inside(kb), tool, arguments, reply)
        assert compact["novel"] == news["novel"]
        assert not key or compact[key][0]["novel"] == news["novel"]


async def test_prompts_take_arguments_and_follow_the_role(kb):
    note = kb.put(LONG_TEXT)["id"]
    async with server() as call:
        client = call.client
        assert [prompt.name for prompt in (await client.list_prompts()).prompts] == ["brief", "review", "record"]
        filled = await client.get_prompt("brief", {"task": "Charge $task a fee"})
        assert "\n\nThe task: Charge $task a fee\n\n" in filled.messages[0].content.text
        for name in ("brief", "review", "record"):
            assert "$" not in (await client.get_prompt(name)).messages[0].content.text
        with pytest.raises(MCPError, match="Did you mean 'task'"):
            await client.get_prompt("brief", {"tusk": "x"})

        (template,) = (await client.list_resource_templates()).resource_templates
        pages = [await text_of(client, template.uri_template.replace("{id}", note))]
        while "[The next page is " in pages[-1]:
            pages.append(await text_of(client, pages[-1].rpartition("[The next page is ")[2].removesuffix("]")))
        assert (len(pages) > 2, "".join(pages).count("of the ledger")) == (True, 400)
        for uri, complaint in [("lorewell://item/absent", "There is no item"), ("file:///notes.md", "not a resource")]:
            with pytest.raises(MCPError, match=complaint):
                await client.read_resource(uri)


@pytest.mark.databases
async def test_over_http_a_token_reads_only_its_projects_and_may_ask_for_compact_replies(kb, serve, write):
    kb.call("add", sources=[str(write({"orders.py": REFUND}, "shop"))], project="shop")
    kb.call("put", id="ours", content="Refunds take a week.", tags={"project": "shop"})
    kb.call("put", id="theirs", content="Refunds are never given.", tags={"project": "theatre"})
    token = kb.call("create_token", name="guest", role="reader", projects=["shop"])["token"]
    url = f"{serve().url}/mcp"

    async with over_http(f"{url}?compact=true", token) as client:
        assert [prompt.name for prompt in (await client.list_prompts()).prompts] == ["brief", "review"]
        with pytest.raises(MCPError, match="no prompt 'record' for the role reader"):
            await client.get_prompt("record")
        assert [resource.uri for resource in (await client.list_resources()).resources] == ["lorewell://item/ours"]
        assert (await text_of(client, "lorewell://item/ours")).endswith("Refunds take a week.")
        with pytest.raises(MCPError, match="There is no item"):
            await client.read_resource("lorewell://item/theirs")
        hits = (await Agent(client)("find", query="refund"))["results"]
        assert {hit["id"] for hit in hits} == {"ours", "orders.py:1-3"}
    async with over_http(url, token) as client:
        assert "location" in (await Agent(client)("find", query="refund"))["results"][0]
