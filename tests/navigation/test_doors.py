"""Finding one's way in code from the command line, over MCP and as an agent."""

import json

import pytest

from tests.server.test_mcp import anyio_backend, server  # noqa: F401
from tests.support.vendors import use

FILES = {
    "dock.py": "class Dock:\n    def ship(self):\n        return 'Sailed'\n",
    "tests/test_dock.py": "def test_it(dock):\n    assert dock.ship()\n",
}


def test_the_command_line_reads_places_and_outlines(add, cli, monkeypatch):
    monkeypatch.chdir(add(FILES))
    symbol = cli("get", "dock.py::ship")
    assert symbol.stdout == "2      def ship(self):\n3          return 'Sailed'\n"
    assert symbol.stderr == "This is lines 2-3 of 3: Dock.ship. Left out: line 1.\n"
    assert cli("get", "dock.py", "--outline").stdout == "1-3  Dock  type\n2-3    Dock.ship  function\n"
    page = cli("get", "dock.py", "--raw", "--max-chars", "20")
    assert (page.stdout, "--offset 12" in page.stderr) == ("class Dock:\n", True)
    assert json.loads(cli("get", "dock.py:3", "--json").stdout)["extent"]["start_line"] == 3
    assert "The nearest: Dock.ship" in cli("get", "dock.py::shp", status=1).stderr


def test_the_command_line_greps_filters_and_lists_references(add, cli, monkeypatch):
    monkeypatch.chdir(add(FILES))
    assert cli("find", "--exact", "-i", "'sail").stdout == "dock.py:3  Dock.ship  return 'Sailed'\n"
    found = cli("find", "--regex", r"sh.p\(", "--path", "tests")
    assert found.stdout == "tests/test_dock.py:2  test_it  assert dock.ship()\n"
    for command in (["find", "ship"], ["find", "--deep", "ship"], ["find", "--resolve", "ship"], ["list"]):
        reply = json.loads(cli(*command, "--path", "!tests", "--language", "py", "--type", "py", "--json").stdout)
        assert [hit["path"] for hit in reply["results"]] == ["dock.py"], command
    answer = json.loads(cli("ask", "ship", "--path", "tests", "--json").stdout)
    assert [cited["source"] for cited in answer["citations"]] == ["tests/test_dock.py"]
    references = cli("refs", "ship")
    assert references.stdout.splitlines() == [
        "dock.py:2  definition  Dock.ship  def ship(self):",
        "tests/test_dock.py:2  call  test_it  assert dock.ship()",
    ]
    assert "by name, not by type" in references.stderr
    assert "not valid" in cli("find", "--regex", "(", status=2).stderr


@pytest.mark.anyio
async def test_over_mcp_a_long_item_comes_by_pages_and_lines_come_bare(kb, add):
    root = add(FILES)
    text = "".join(f"This is line {number}.\n" for number in range(3000))
    kb.put(text, id="long")
    async with server() as call:
        page = await call("get", id="long")
        assert f"ask again with offset={len(page['content'])}" in page["extent"]["note"]
        read = page["content"]
        while page["extent"]["next_offset"]:
            page = await call("get", id="long", offset=page["extent"]["next_offset"])
            read += page["content"]
        assert read == text
        assert (await call("get", params={"id": "long", "max_chars": 100_000}))["content"] == text

        assert (await call("find", query="Sail", match="exact"))["results"] == [
            {
                "id": (root / "dock.py").as_uri(),
                "path": "dock.py",
                "excerpt": "        return 'Sailed'",
                "location": {"start_line": 3, "end_line": 3, "heading": "Dock.ship", "field": "content"},
            }
        ]
        callers = await call("find_references", name="ship", roles=["call"])
        assert [each["symbol"] for each in callers["results"]] == ["test_it"]


def test_an_agent_can_ask_who_calls_a_function(kb, add, vendors):
    add(FILES)
    vendors.script["gpt-6-luna"] = [use("find_references", name="ship"), "Only a test does."]
    assert kb.call("chat", message="Who calls ship?")["answer"] == "Only a test does."
    assert "assert dock.ship()" in json.dumps(vendors.sent("gpt-6-luna")[1])


def test_an_agent_is_told_when_more_lines_were_found_than_fit(kb, vendors):
    kb.put("A line\n" * 500, id="n")
    vendors.script["gpt-6-luna"] = [use("query_nodes", query="line", match="exact", limit=500), "Many."]
    kb.call("chat", message="Where is it?")
    assert "of these 500 results fit" in json.dumps(vendors.sent("gpt-6-luna")[1])


@pytest.mark.anyio
async def test_a_reader_in_a_worktree_that_was_not_added_is_told(kb, two_checkouts, cli, monkeypatch):
    main, feature = two_checkouts(FILES)
    kb.add(main)
    (feature / "dock.py").write_text("def moor(): pass\n")
    (feature / "new.py").write_text("NEW = 1\n")
    monkeypatch.chdir(feature)
    warning = "This checkout has not been added"
    for arguments in (["dock.py:1"], ["dock.py"], ["dock.py", "--raw"], ["dock.py", "--outline"]):
        assert cli("get", *arguments).stderr.count(warning) == 1, arguments
    for name in ("dock.py::moor", "new.py"):
        assert cli("get", name, status=1).stderr.count(warning) == 1, name
    assert warning in json.loads(cli("get", "dock.py:1", "--json").stdout)["warnings"][0]
    assert warning in kb.call("get_nodes_by_id", ids="dock.py:1")["warnings"][0]
    async with server() as call:
        assert warning in (await call("get", id="dock.py:1"))["warnings"][0]
