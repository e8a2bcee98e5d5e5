import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from lorewell import Lorewell, StoreError
from lorewell.store import migrations
from lorewell.store.index.passages import Passages
from tests.support import processes
from tests.support.replies import ids

pytestmark = pytest.mark.databases

WRITER = """
import sys
from lorewell import Lorewell
with Lorewell(embedder="words-64", embedder_url=sys.argv[2]) as kb:
    for n in range(25):
        kb.put(f"parcel {sys.argv[1]}{n}")
        if kb.get("log"):
            kb.call("append", id="log", text=f"{sys.argv[1]}{n}")
"""


def start_writers(embeddings):
    script = Path("writer.py")
    script.write_text(WRITER)
    return [processes.start(script, name, embeddings.url) for name in "abcd"]


def run_sql(path, *statements):
    with closing(sqlite3.connect(path)) as connection, connection:
        for statement in statements:
            connection.execute(statement)


def test_processes_write_at_once_and_each_write_is_seen(connect, embeddings, inside):
    kb = connect(**embeddings.settings())
    kb.put("parcel log", id="log")
    assert ids(kb.find("parcel")) == ["log"]
    writers = start_writers(embeddings)
    assert [writer.wait(120) for writer in writers] == [0] * 4
    assert sorted(kb.get("log")["content"].split("\n")[1:]) == sorted(f"{w}{n}" for w in "abcd" for n in range(25))
    kb.wait()
    reply = kb.find("parcel", limit=200)
    assert (reply["count"], reply["partial"], inside(kb).store.integrity.problems()) == (101, False, [])


def test_processes_may_create_the_store_at_once(connect, embeddings):
    writers = start_writers(embeddings)
    assert [writer.wait(120) for writer in writers] == [0] * 4
    assert connect().call("kb_stats")["items"] == 100


def test_threads_share_one_instance(hybrid):
    hybrid.put("start", id="log")

    def work(n):
        hybrid.put(f"parcel number{n}", id=f"n{n}")
        hybrid.call("append", id="log", text=str(n))
        return ids(hybrid.find(f"number{n}"))[0]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(40))) == [f"n{n}" for n in range(40)]
    assert sorted(map(int, hybrid.get("log")["content"].split()[1:])) == list(range(40))


def test_a_write_that_fails_part_way_leaves_nothing(kb, monkeypatch, inside):
    kb.put("before", id="n")
    monkeypatch.setattr(Passages, "replace", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        kb.put("after", id="n", tags={"a": "1"})
    assert (kb.get("n")["content"], kb.get("n@V{1}"), len(inside(kb).store.changes.after(0, 9))) == ("before", {}, 1)


def test_a_held_lock_stops_writes_with_advice_but_not_reads(connect, inside):
    kb = connect(lock_timeout=0.05)
    kb.put("text", id="n")
    with inside(connect()).store.transaction():
        assert (kb.get("n")["content"], ids(kb.find("text"))) == ("text", ["n"])
        with pytest.raises(StoreError, match="lock_timeout"):
            kb.put("more")
    assert kb.put("more")["status"] == "created"


@pytest.mark.parametrize("content", [b"x", b"Dear diary,\n" * 1000, None])
@pytest.mark.sqlite
def test_a_file_that_is_not_a_store_is_refused_and_untouched(content):
    path = Path("other.db")
    path.write_bytes(content) if content else run_sql(path, "CREATE TABLE items (x)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="is not a Lorewell store"):
        Lorewell(path)
    assert (path.read_bytes(), list(Path().glob("other.db?*"))) == (before, [])


@pytest.mark.sqlite
def test_a_newer_store_is_refused_and_untouched():
    Lorewell("new.db").close()
    run_sql("new.db", "PRAGMA user_version=99")
    before = Path("new.db").read_bytes()
    with pytest.raises(StoreError, match=r"newer Lorewell \(format 99.*Upgrade"):
        Lorewell("new.db")
    assert Path("new.db").read_bytes() == before


@pytest.mark.parametrize(
    ("store", "message"),
    [(".", "is a folder"), ("file/kb.db", "Check the path"), ("mysql://u:secret@h/d", "A mysql store is not supp")],
)
@pytest.mark.sqlite
def test_a_store_that_cannot_be_opened_is_explained(store, message):
    Path("file").touch()
    with pytest.raises(StoreError, match=message):
        Lorewell(store)


def test_a_closed_store_says_so(kb):
    kb.close()
    with pytest.raises(StoreError, match="has been closed"):
        kb.get("n")


def test_doctor_notices_an_index_that_disagrees(kb, cli, inside):
    kb.put("text")
    assert "is sound" in cli("doctor").stdout
    with (db := inside(kb).db).write():
        db.writer.exec_driver_sql("DELETE FROM keywords")
    assert "1 passages are not in the keyword index" in cli("doctor", status=1).stdout


def test_a_migration_runs_once_and_whole_however_many_open_the_store(kb, connect, inside, monkeypatch):
    def step(connection):
        connection.exec_driver_sql("UPDATE items SET title = title || '!'")

    kb.put("text", id="n", title="Old")
    released = migrations.STEPS
    failing = [*released, step, lambda connection: connection.exec_driver_sql("SELECT nonsense")]
    monkeypatch.setattr(migrations, "STEPS", failing)
    with pytest.raises(StoreError):
        connect()
    monkeypatch.setattr(migrations, "STEPS", [*released, step])
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: connect().get("n")["title"], range(6))) == {"Old!"}
    monkeypatch.setattr(migrations, "STEPS", released)
    with pytest.raises(StoreError, match="newer Lorewell"):
        connect()


def test_a_follower_of_the_change_log_misses_none_of_many_writers(kb, connect, inside):
    def write(name):
        own = connect()
        for n in range(20):
            own.put(f"{name} {n}", id=f"{name}{n}")

    seen = []
    changes = inside(kb).store.changes
    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(write, name) for name in "abcd"]
        while True:
            ended = all(writer.done() for writer in writers)
            seen += changes.after(seen[-1].seq if seen else 0, 100)
            if ended:
                break
    assert sorted(change.item_id for change in seen) == sorted(f"{name}{n}" for name in "abcd" for n in range(20))
