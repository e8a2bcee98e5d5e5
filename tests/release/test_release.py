"""The two promises: what was public stays so, and what was stored opens whole.

`release/format-N` holds what `sample_store.fill` made in the first release of each format. Those files never change.
"""

import gzip
import json
import runpy
from pathlib import Path

import pytest
from sqlalchemy import inspect

from lorewell.store import migrations
from tests.support.replies import ids
from tests.support.sample_store import indexes

ROOT = Path(__file__).parents[2]
FORMATS = range(1, migrations.latest() + 1)
AUDIT = """
import sys
def hook(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto") and "127.0.0.1" not in str(arguments):
        print(event, arguments, file=open({log!r}, "a"))
        raise OSError("no connection may leave")
sys.addaudithook(hook)
print("watching", file=open({log!r}, "a"))
"""


def unpacked(format, name):
    Path(name).write_bytes(gzip.decompress((ROOT / f"tests/release/format-{format}/{name}.gz").read_bytes()))
    return name


def within(old, new):
    """A later release may add fields to a reply."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return isinstance(new, list) and len(old) == len(new) and all(map(within, old, new))
    return old == new


def test_the_public_interface_is_as_recorded():
    script = runpy.run_path(str(ROOT / "scripts/interface.py"))
    recorded = set(script["RECORD"].read_text("utf-8").splitlines())
    present = script["facts"]()
    assert recorded - present == set(), "These were released, and must stay true."
    assert present - recorded == set(), "If these are to be kept for good, record them with scripts/interface.py."


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("way", ["opened", "imported"])
def test_a_released_store_opens_whole(format, way, connect, inside, monkeypatch):
    monkeypatch.setenv("LOGNAME", "owner")
    kb = connect(unpacked(format, "store.db") if way == "opened" else "new.db")
    if way == "imported":
        kb.call("import_store", path=unpacked(format, "export.jsonl"))
    replies = json.loads(Path(unpacked(format, "replies.json")).read_text())
    assert [(name, arguments) for name, arguments, old in replies if not within(old, kb.call(name, arguments))] == []
    store = inside(kb).store
    before = indexes(inside(kb))
    assert [space.size for space in store.vectors.spaces()] == [store.passages.total()]
    assert ids(kb.find("cone ten"))[0] == "log"
    assert (kb.call("repair")["found"], indexes(inside(kb))) == ([], before), (
        "Text is now cut in another way, which takes a migration."
    )
    assert (kb.call("append", id="log", text="More")["status"], kb.wait()["failed"]) == ("updated", 0)


@pytest.mark.parametrize("format", FORMATS)
def test_a_released_store_has_the_present_tables_once_it_is_opened(format, connect, inside):
    def tables(kb):
        with inside(kb).db.read() as connection:
            found = inspect(connection)
            return {
                name: (
                    {(each["name"], str(each["type"])) for each in found.get_columns(name)},
                    {each["name"] for each in found.get_indexes(name)},
                )
                for name in found.get_table_names()
            }

    assert tables(connect(unpacked(format, "store.db"))) == tables(connect()), "A change of schema takes a migration."


def test_indexing_searching_and_serving_open_no_connection(real_embedder, cli, serve, write, tmp_path, monkeypatch):
    hooks = write({"sitecustomize.py": AUDIT.format(log=str(log := tmp_path / "log"))}, "hooks")
    monkeypatch.setenv("PYTHONPATH", str(hooks))
    folder = write(
        {"a.md": "Quinces keep. [More](https://example.test)", "b.html": "<img src='https://example.test/a.png'>Pears"}
    )
    assert "Quinces" in cli("ask", "--add", folder, "Do quinces keep?", embedder=real_embedder).stdout
    with serve(embedder=real_embedder) as server:
        assert server.call("find", query="fruit")["method"] == "hybrid"
        assert "Quinces" in server.call("chat", message="Do quinces keep?")["answer"]
    assert log.read_text() == "watching\n" * 2
