import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from threading import Event

import pytest

from lorewell import LimitError, Lorewell, LorewellError, StoreError
from tests.support import processes
from tests.support.clusters import Cluster
from tests.support.replies import ids
from tests.support.waiting import eventually

pytestmark = pytest.mark.postgres

TALLY = """
- {when: "item.id.startsWith('n')", do: append, with: {id: tally, text: "{item.id}"}}
"""


@pytest.fixture
def worker():
    with ExitStack() as stack:

        def start():
            process = processes.start("lorewell", "worker", stderr=os.devnull)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        yield start


def test_two_servers_and_two_workers_lose_nothing_to_a_kill_or_a_crash(serve, worker, embeddings, monkeypatch, inside):
    with Cluster(durable=True) as cluster, ExitStack() as stack:
        for name, value in (embeddings.settings() | {"store": cluster.database(), "job_lease": 2}).items():
            monkeypatch.setenv(f"LOREWELL_{name.upper()}", str(value))
        kb = stack.enter_context(Lorewell())
        kb.put("tally", id="tally")
        kb.put(TALLY, id=".state/after-write")
        servers = [stack.enter_context(serve()) for _ in range(2)]
        workers = [worker(), worker()]
        servers[0].call("put", id="first", content="quinces")
        assert ids(servers[1].call("find", query="quinces"))[0] == "first"
        numbers = count()
        acknowledged = []
        stop = Event()

        def write(server):
            while not stop.is_set():
                id = f"n{next(numbers)}"
                status = server.post("put", id=id, content=f"parcel {id}").status_code
                assert status in (200, 503)
                acknowledged.extend([id] * (status == 200))

        def some_more():
            enough = len(acknowledged) + 30
            eventually(lambda: len(acknowledged) > enough)

        with ThreadPoolExecutor(4) as pool:
            writers = [pool.submit(write, server) for server in servers * 2]
            try:
                some_more()
                workers[0].kill()
                some_more()
                cluster.crash()
                cluster.start()
                some_more()
            finally:
                stop.set()
        assert [writer.result() for writer in writers] == [None] * 4
        eventually(lambda: kb.call("list_jobs")["count"] == 0)
        stored = ids(kb.call("list_items", prefix="n", limit=1000))
        assert set(acknowledged) <= set(stored)
        assert sorted(kb.get("tally")["content"].split()[1:]) == sorted(stored)
        assert (workers[1].poll(), inside(kb).store.integrity.problems()) == (None, [])


def test_a_claim_skips_the_jobs_that_another_is_claiming(kb, connect, inside):
    for id in "ab":
        kb.put("text", id=id)
    with (db := inside(connect()).db).write():
        db.writer.exec_driver_sql("SELECT * FROM jobs ORDER BY id LIMIT 1 FOR UPDATE")
        assert [job.item_id for job in inside(kb).store.jobs.claim("after-write", 5, 30)] == ["b"]


def test_many_may_make_the_store_at_once(cluster, connect):
    url = cluster.database("template0")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: connect(url).put(f"note {n}"), range(4)))
    assert connect(url).call("kb_stats")["items"] == 4


def test_another_programs_database_is_refused_and_untouched(cluster):
    cluster.sql("CREATE TABLE items (x int)", url := cluster.database("template0"))
    with pytest.raises(StoreError, match="not a Lorewell store"):
        Lorewell(url)
    assert cluster.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'", url) == [("items",)]


def test_no_message_shows_the_password(cluster, database, cli):
    for url in (
        cluster.url("absent"),
        database.replace("s3cret", "s3cret%zz"),
        f"{database}?password=s3cret&nonsense=1",
    ):
        with pytest.raises(LorewellError) as caught:
            Lorewell(url)
        assert "s3cret" not in str(caught.value)
    assert "s3cret" not in cli("status").stdout + cli("doctor").stdout


def test_an_id_that_its_index_cannot_hold_is_refused(kb):
    id = "".join(chr(0x20000 + 256 * n % 40_000 + byte) for n, byte in enumerate(os.urandom(1000)))
    with pytest.raises(LimitError, match="2,600 bytes"):
        kb.put("text", id=id)
    assert kb.call("kb_stats")["items"] == 0


def test_files_on_another_machine_do_not_count_as_deleted(kb, write):
    kb.add(folder := write({"a.md": "quinces"}))
    folder.rename("elsewhere")
    reply = kb.find("quinces")
    assert (reply["results"][0]["outdated"], reply["warnings"]) == (None, [])
