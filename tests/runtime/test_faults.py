"""What goes wrong on real machines. For the long run: KILLS=200 scripts/test tests/runtime/test_faults.py"""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from sqlalchemy import event

from lorewell import Lorewell, StoreError
from tests.support import processes
from tests.support.sample_store import fill, indexes
from tests.support.waiting import eventually

KILLS = int(os.getenv("KILLS", "8"))
VICTIM = Path(__file__).parents[1] / "support" / "victim.py"
WRITER = """
import sys
from lorewell import Lorewell
with Lorewell() as kb:
    for n in range(20):
        kb.put(f"parcel {sys.argv[1]} {n}")
        kb.call("append", id="log", text=f"{sys.argv[1]}-{n}")
    assert kb.wait()["failed"] == 0
"""


def write_until_killed(name, seconds):
    """Kill a writer some time after it has opened the store, and return the writes that it had acknowledged."""
    output = Path(f"{name}.out")
    output.touch()
    victim = processes.start(VICTIM, name, stdout=output)
    try:
        eventually(lambda: output.read_bytes() or victim.poll() is not None)
        time.sleep(seconds)
        assert victim.poll() is None
    finally:
        victim.kill()
        victim.wait()
    _opened, *lines, _unfinished = output.read_bytes().split(b"\n")
    return [json.loads(line) for line in lines]


@pytest.mark.databases
def test_no_kill_loses_an_acknowledged_write_or_leaves_an_index_wrong(connect, embeddings, inside, monkeypatch):
    for name, value in (embeddings.settings() | {"job_lease": 0.2, "job_attempts": 1000}).items():
        monkeypatch.setenv(f"LOREWELL_{name.upper()}", str(value))
    Path("folder").mkdir()
    kb = connect()
    rng = random.Random(1)
    acknowledged = []
    kb.put("start", id="log")
    for kill in range(KILLS):
        acknowledged += write_until_killed(f"v{kill}", rng.uniform(0.05, 0.9))
        assert inside(kb).store.integrity.problems() == []
    log = kb.get("log")["content"].split()
    assert len(acknowledged) > KILLS
    assert [
        id for id, text in acknowledged if (log.count(text) != 1 if id == "log" else kb.get(id).get("content") != text)
    ] == []
    assert (kb.wait()["failed"], kb.call("list_jobs")["count"]) == (0, 0)
    stats = kb.call("kb_stats")
    before = indexes(inside(kb))
    kb.call("repair")
    assert (stats["embedded"], indexes(inside(kb)), inside(kb).db.problems()) == (stats["passages"], before, [])


@pytest.mark.databases
def test_eight_processes_write_with_no_lock_error(kb):
    kb.put("start", id="log")
    script = Path("writer.py")
    script.write_text(WRITER)
    writers = [processes.start(script, n) for n in range(8)]
    assert [writer.wait(300) for writer in writers] == [0] * 8
    assert (kb.call("kb_stats")["items"], len(set(kb.get("log")["content"].split()))) == (161, 161)


def test_a_full_disk_refuses_the_write_and_keeps_the_rest(kb, inside, write):
    """SQLite's cap on pages gives the error that a full disk does."""

    def cap(driver, *_):
        driver.execute(f"PRAGMA max_page_count={pages}")

    kb.put("before", id="n")
    event.listen(inside(kb).db._engine, "checkout", cap)
    pages = 1
    text = " ".join(map(str, range(50_000)))
    for attempt in (lambda: kb.put(text, id="n"), lambda: kb.add(write({"a.md": text}))):
        with pytest.raises(StoreError, match="is full"):
            attempt()
    assert (kb.get("n")["content"], kb.call("kb_stats")["items"], inside(kb).store.integrity.problems()) == (
        "before",
        1,
        [],
    )
    pages = 10**6
    assert kb.put(text, id="n")["version"] == 2


def test_a_file_that_cannot_grow_leaves_no_half_of_a_write_or_a_copy(kb):
    resource = pytest.importorskip("resource")
    kb.put("before " * 30_000, id="n")
    kb.close()
    for arguments in (["put", "-", "--id", "n"], ["backup", "copy"], ["export", "copy"]):
        done = subprocess.run(
            [sys.executable, "-m", "lorewell", *arguments],
            input=b"after " * 50_000,
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        )
        assert (done.returncode, done.stderr.count(b"\n"), b"space" in done.stderr) == (1, 1, True), done.stderr
    with Lorewell() as again:
        assert (again.get("n")["version"], sorted(path.name for path in Path().iterdir())) == (1, ["store"])


@pytest.mark.parametrize("locked", ["store/kb.db", "store"])
def test_a_read_only_store_is_read_and_refuses_writes(kb, locked):
    kb.put("quinces", id="n")
    kb.close()
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if as_root and not shutil.which("setpriv"):
        pytest.skip("root ignores permissions, and setpriv is absent")
    command = [*["setpriv", "--bounding-set=-dac_override"] * as_root, sys.executable, "-m", "lorewell"]
    Path(locked).chmod(0o555)
    found, got, put = (
        subprocess.run([*command, *words], capture_output=True, text=True)
        for words in (["find", "quinces"], ["get", "n"], ["put", "more"])
    )
    Path(locked).chmod(0o755)
    assert ("quinces" in found.stdout, got.returncode, put.returncode, "is read-only" in put.stderr) == (
        True,
        0,
        1,
        True,
    )
    assert [path.name for path in Path("store").iterdir()] == ["kb.db"]


def test_a_damaged_store_gives_only_our_errors_and_doctor_says_so(kb, tmp_path, inside):
    fill(kb, tmp_path / "studio")
    kb.close()
    sound = Path("store/kb.db").read_bytes()
    rng = random.Random(1)
    cuts = [
        sound[: len(sound) // 2],
        *(sound[:at] + rng.randbytes(4096) + sound[at + 4096 :] for at in range(0, len(sound), 5 * 4096)),
    ]
    for number, damaged in enumerate(cuts):
        Path(path := f"{number}.db").write_bytes(damaged)
        problems = ["it does not open"]
        with suppress(StoreError), Lorewell(path) as other:
            for call in (lambda: other.find("kiln"), lambda: other.get("log"), lambda: other.put("more", id="log")):
                with suppress(StoreError):
                    call()
            problems = inside(other).db.problems()
        assert problems, number
