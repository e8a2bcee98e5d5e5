import os
import subprocess
import sys
import threading
import time

import pytest

from lorewell import InputError, NotFoundError
from lorewell.runtime.job_handlers import JobHandler
from lorewell.runtime.worker import Worker
from lorewell.text import times

pytestmark = pytest.mark.databases


@pytest.fixture
def context(kb, inside):
    """With one job of the kind `work` queued for the item `n`."""
    kb.put("text", id="n")
    kb.wait()
    context = inside(kb)
    enqueue(context)
    return context


def enqueue(context):
    with context.store.transaction():
        context.store.jobs.enqueue("work", [context.store.items.require("n").key])


def drain(context, run):
    return Worker(context, {"work": JobHandler(run)}).drain()


def crash(context, jobs):
    raise RuntimeError("boom")


def test_a_job_goes_to_one_worker_until_its_lease_runs_out(context):
    jobs = context.store.jobs
    (first,) = jobs.claim("work", 5, seconds=60)
    assert jobs.claim("work", 5, seconds=60) == []
    jobs.renew([first], seconds=-1)
    (second,) = jobs.claim("work", 5, seconds=60)
    jobs.finish([first])
    assert (jobs.holds(first), jobs.holds(second), second.attempts) == (False, True, 2)


def test_a_newer_job_replaces_an_older_one_even_while_it_runs(context):
    jobs = context.store.jobs
    (older,) = jobs.claim("work", 5, seconds=60)
    enqueue(context)
    enqueue(context)
    jobs.finish([older])
    assert jobs.counts("work") == {"queued": 1, "running": 0, "failed": 0}


def test_a_failing_job_backs_off_then_stays_visible_and_can_be_retried(context, kb):
    for attempt, delay in enumerate((1, 2, 4, 8), start=1):
        earliest = times.now(delay)
        assert drain(context, crash).waiting == 1
        (job,) = context.store.jobs.list()
        assert (job.attempts, earliest <= job.due <= times.now(delay)) == (attempt, True)
    assert context.store.jobs.claim("work", 1, seconds=60) == []
    assert drain(context, crash).failed == 1
    (job,) = kb.call("list_jobs", state="failed")["jobs"]
    assert (job["item_id"], job["error"]) == ("n", "RuntimeError: boom.")
    assert drain(context, lambda context, jobs: None).done == 0
    assert kb.call("retry_jobs")["count"] == 1
    assert drain(context, lambda context, jobs: None).done == 1
    assert kb.call("list_jobs")["jobs"] == []


def test_a_job_that_cannot_succeed_fails_at_once_and_can_be_cancelled(context, kb):
    def refuse(context, jobs):
        raise InputError("No. Never.")

    assert drain(context, refuse).warnings == ["The work job for n failed. No. Never."]
    number = kb.call("list_jobs")["jobs"][0]["id"]
    assert kb.call("cancel_jobs", ids=[number])["count"] == 1
    with pytest.raises(NotFoundError):
        kb.call("retry_jobs", ids=[number])


def test_a_job_that_keeps_killing_its_worker_is_given_up(context):
    for _ in range(5):
        context.store.jobs.claim("work", 1, seconds=-1)
    assert "stopped in the middle of it 5 times" in drain(context, crash).warnings[0]


def test_a_slow_job_keeps_its_lease(context, connect, inside):
    def slow(context, jobs):
        (first,) = context.store.jobs.list()
        deadline = time.monotonic() + 30
        while context.store.jobs.list()[0].due == first.due:
            assert time.monotonic() < deadline
            time.sleep(0.01)

    assert drain(inside(connect(job_lease=0.2)), slow).done == 1


def test_a_job_has_the_grants_of_its_writer(context, connect, inside):
    writer = inside(connect(role="qa", projects=["shop"], actor="tester"), run="r1")
    enqueue(writer)
    assert context.store.jobs.list()[0].caller == writer.caller


def test_a_killed_workers_jobs_are_finished_by_another(connect, embeddings, write, inside):
    kb = connect(**embeddings.settings())
    kb.add(write({f"{n}.md": f"parcel {n}" for n in range(150)}))
    reached = threading.Event()
    release = threading.Event()

    def stall(texts):
        if sum("parcel" in text for text in embeddings.texts) > 100:
            reached.set()
            release.wait(60)

    embeddings.before_reply = stall
    variables = {f"LOREWELL_{name.upper()}": value for name, value in embeddings.settings().items()}
    command = [sys.executable, "-m", "lorewell", "worker"]
    with subprocess.Popen(command, env=os.environ | variables | {"LOREWELL_JOB_LEASE": "1"}) as worker:
        assert reached.wait(60)
        worker.kill()
    release.set()
    assert 0 < kb.call("kb_stats")["embedded"] < 150
    assert kb.wait()["failed"] == 0
    stats = kb.call("kb_stats")
    assert (stats["embedded"], stats["jobs"]) == (150, {"queued": 0, "running": 0, "failed": 0})
    assert inside(kb).store.integrity.problems() == []
