"""Putting a backup back, and never losing a good one."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from lorewell import ConflictError, InputError, Lorewell, StoreError
from tests.support.replies import ids
from tests.support.sample_store import fill, reading

CRASH = """
import os
from lorewell import Lorewell
kb = Lorewell()
kb.put("Written before the crash", id="n")
os._exit(0)
"""


@pytest.fixture
def backup(database):
    """A backup of the test's store, which has one note and is closed."""
    with Lorewell() as kb:
        kb.put("Quinces ripen late", id="n")
        kb.call("backup", path="good.db")
    return Path("good.db")


def crash():
    """Leave a write in the log, as a process that is killed does."""
    subprocess.run([sys.executable, "-c", CRASH], check=True)
    assert Path("store/kb.db-wal").stat().st_size > 0


def content(store=None):
    with Lorewell(store) as kb:
        return kb.get("n")["content"]


def store_check(cli, status):
    checks = json.loads(cli("doctor", "--json", status=status).stdout)["checks"]
    return next(check for check in checks if check["name"] == "store")


@pytest.mark.databases
@pytest.mark.parametrize("operation", ["backup", "export_store"])
def test_a_restore_brings_back_everything_and_keeps_what_it_replaces(connect, embeddings, tmp_path, inside, operation):
    kb = connect(**embeddings.settings())
    fill(kb, tmp_path / "studio")
    before = [each for each in reading(kb) if each[0] != "list_runs"]
    kb.call(operation, path="saved")
    saved = Path("saved").read_bytes()
    kb.put("Written later", id="n")
    kb.call("delete", id="manual")

    reply = kb.call("restore", path="saved")

    assert [each for each in reading(kb) if each[0] != "list_runs"] == before
    assert (reply["items"], kb.get("n"), "manual" in ids(kb.find("cools"))) == (12, {}, True)
    assert (inside(kb).store.integrity.problems(), Path("saved").read_bytes() == saved) == ([], True)
    assert content(reply["replaced"]) == "Written later"


@pytest.mark.databases
def test_a_restore_is_refused_while_the_store_is_open_elsewhere(backup, connect, cli):
    other = connect()
    other.put("Still at work", id="n")
    assert "Another process has" in cli("restore", backup, status=1).stderr
    with Lorewell() as kb, pytest.raises(StoreError, match="Another process has"):
        kb.call("restore", path=backup)
    other.close()
    assert content() == "Still at work"
    assert cli("restore", backup).stdout.startswith("Restored 1 item to ")
    assert content() == "Quinces ripen late"


@pytest.mark.databases
def test_a_bad_backup_restores_nothing(backup, kb):
    kb.call("export_store", path="good.jsonl")
    kb.put("Newer", id="n")
    sound = backup.read_bytes()
    bad_files = {
        sound[:-4096]: "is damaged, so nothing was restored",
        sound[:-10]: "is damaged, so nothing was restored",
        sound[:4096] + b"\xff" * 4096 + sound[8192:]: "is damaged, so nothing was restored",
        Path("good.jsonl").read_bytes()[:-20]: "export is damaged",
        b"": "not a backup or an export",
        b"Dear diary": "not a backup or an export",
    }
    for data, message in bad_files.items():
        Path("bad").write_bytes(data)
        with pytest.raises((StoreError, InputError), match=message):
            kb.call("restore", path="bad")
    assert (kb.get("n")["content"], list(Path().rglob("*replaced*"))) == ("Newer", [])


def test_a_restore_is_safe_from_the_log_of_a_crash_and_keeps_its_writes(backup, cli):
    crash()
    reply = json.loads(cli("restore", backup, "--json").stdout)
    assert (content(), content(reply["replaced"])) == ("Quinces ripen late", "Written before the crash")


def test_a_backup_that_was_copied_over_a_crashed_store_is_not_written_over(backup, cli, database):
    cli("import", backup, store="other.db")  # reading it must not make it look like a store in use
    crash()
    shutil.copyfile(backup, database)
    assert "Run `lorewell restore BACKUP`" in cli("get", "n", status=1).stderr
    assert Path(database).read_bytes() == backup.read_bytes()
    cli("restore", backup)
    assert content() == "Quinces ripen late"


def test_a_crashed_store_and_a_backup_used_as_one_keep_their_own_logs(backup, database):
    shutil.copyfile(backup, database)
    crash()
    assert content() == "Written before the crash"
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.parametrize("wreck", [b"", b"x", b"\xff" * 20_000, None])
def test_a_store_that_cannot_be_opened_is_restored(backup, cli, database, wreck):
    if wreck is None:
        shutil.rmtree("store")
    else:
        Path(database).write_bytes(wreck)
    replaced = json.loads(cli("restore", backup, "--json").stdout)["replaced"]
    assert (Path(replaced).read_bytes() if replaced else None) == wreck
    assert (content(), store_check(cli, 0)["status"]) == ("Quinces ripen late", "ok")


@pytest.mark.parametrize("command", ["backup", "export"])
@pytest.mark.parametrize("is_used_meanwhile", [False, True])
def test_a_truncated_store_replaces_no_good_copy_and_is_not_sound(backup, cli, database, command, is_used_meanwhile):
    cli(command, "copy")
    good = Path("copy").read_bytes()
    os.truncate(database, 0)
    if is_used_meanwhile:
        cli("status")
    check = store_check(cli, 1)
    assert (check["status"], "lorewell restore" in check["detail"]) == ("failed", True)
    assert "has no items" in cli(command, "copy", "--force", status=1).stderr
    assert "sound" not in cli("doctor", "--repair", status=1).stdout
    assert "has no items" in cli(command, "new").stderr
    assert Path("copy").read_bytes() == good


@pytest.mark.parametrize("command", ["backup", "export"])
def test_a_truncated_store_that_was_written_to_keeps_the_earlier_copy(backup, cli, database, command):
    cli("put", "A second note")
    cli(command, "copy")
    good = Path("copy").read_bytes()
    os.truncate(database, 0)
    cli("put", "Unaware")
    assert "is kept as" in cli(command, "copy", "--force").stderr
    assert cli(command, "copy", "--force").stderr == ""
    assert [path.read_bytes() for path in Path().glob("copy.replaced-*")] == [good]
    assert store_check(cli, 0)["status"] == "warning"
    cli("doctor", "--repair")
    assert store_check(cli, 0)["status"] == "ok"


@pytest.mark.databases
def test_an_empty_store_replaces_only_a_copy_without_items(kb):
    kb.call("backup", path="copy")
    kb.call("backup", path="copy", force=True)
    for id in ("a", "b"):
        kb.put("text", id=id)
    kb.call("backup", path="copy", force=True)
    kb.call("delete", id="a")
    assert kb.call("backup", path="copy", force=True)["warnings"] == []
    kb.call("delete", id="b")
    with pytest.raises(ConflictError, match="has no items"):
        kb.call("backup", path="copy", force=True)


def test_a_fresh_file_of_no_bytes_is_a_new_store():
    Path("fresh.db").touch()
    with Lorewell("fresh.db") as kb:
        kb.put("Quinces", id="n")
        assert kb.call("backup", path="copy.db")["warnings"] == []
    assert content("copy.db") == "Quinces"
