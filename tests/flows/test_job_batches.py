"""The jobs of a batch share transactions. None is lost by that, and other writers get their turn."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from lorewell import StoreError
from lorewell.enrich import duplicates
from lorewell.store.backends.shared_transaction import SharedTransaction
from tests.support.replies import edges

IDS = ["a", "b", "c", "d"]


def put_notes_with_a_link(kb):
    for id in IDS:
        kb.put(f"Note {id} is about [[Glazes]].", id=id)


def before_duplicates_of(monkeypatch, id, act):
    """Call `act` with the context, once, when an item's job has made its links."""
    resolve = duplicates.resolve_duplicates

    def act_and_resolve(context, item_id, predicate):
        if item_id == id:
            monkeypatch.setattr(duplicates, "resolve_duplicates", resolve)
            act(context)
        return resolve(context, item_id, predicate)

    monkeypatch.setattr(duplicates, "resolve_duplicates", act_and_resolve)


def assert_all_linked_once(kb, inside):
    assert [edges(kb, id) for id in IDS] == [{"references": ["Glazes"]}] * 4
    changes = inside(kb).store.changes.after(0, 100)
    assert sorted(change.item_id for change in changes if change.operation == "extract_links") == IDS
    assert kb.call("list_jobs")["count"] == 0


@pytest.mark.databases
def test_an_interrupt_leaves_queued_every_job_whose_writes_it_undid(kb, inside, monkeypatch):
    def interrupt(context):
        raise KeyboardInterrupt

    put_notes_with_a_link(kb)
    before_duplicates_of(monkeypatch, "c", interrupt)
    with pytest.raises(KeyboardInterrupt):
        kb.wait()
    assert kb.wait()["failed"] == 0
    assert_all_linked_once(kb, inside)


def test_jobs_whose_transaction_is_lost_are_not_taken_as_done(connect, inside, monkeypatch):
    def lose_transaction(context):
        context.db.writer.exec_driver_sql("ROLLBACK")  # as SQLite does when the disk is full
        raise StoreError("The disk is full.")

    kb = connect(job_lease=0.2)
    put_notes_with_a_link(kb)
    before_duplicates_of(monkeypatch, "c", lose_transaction)
    kb.wait()
    kb.wait()
    assert_all_linked_once(kb, inside)


@pytest.mark.databases
def test_a_job_that_fails_undoes_no_other(kb, inside, monkeypatch):
    def crash(context):
        raise RuntimeError("boom")

    put_notes_with_a_link(kb)
    before_duplicates_of(monkeypatch, "c", crash)
    outcome = kb.wait()
    assert (outcome["done"], outcome["waiting"], kb.wait()["done"]) == (3, 1, 1)
    assert_all_linked_once(kb, inside)


def test_the_lock_is_not_held_for_work_on_a_large_item(kb, monkeypatch):
    was_writing = []
    kb.put("A word. " * 5_000, id="large")
    before_duplicates_of(monkeypatch, "large", lambda context: was_writing.append(context.db.writing))
    kb.call("put", id=".state/after-write", content="rules: [{do: resolve_duplicates}]")
    kb.wait()
    assert was_writing == [False]


def test_another_writer_gets_in_while_a_transaction_is_shared_without_end(kb, connect, inside):
    kb.put("first", id="n")
    shared = SharedTransaction(inside(kb).db)
    with ThreadPoolExecutor(1) as pool, shared:
        shared.join()
        put = pool.submit(connect().put, "second", id="n")
        while not put.done():
            shared.join()
    assert put.result()["version"] == 2
