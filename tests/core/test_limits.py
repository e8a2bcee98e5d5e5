"""Each limit, in a process that has little memory and little processor time."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

MEMORY = 600_000_000
SECONDS = 20
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 29))
DEEP = "a: " + "[" * 50_000 + "]" * 50_000


@pytest.fixture
def capped(monkeypatch):
    resource = pytest.importorskip("resource")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread reserves memory

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    def call(operation, **arguments):
        command = [sys.executable, "-m", "lorewell", "call", operation, "-"]
        done = subprocess.run(command, input=json.dumps(arguments), capture_output=True, text=True, preexec_fn=cap)
        assert (done.returncode in (0, 1, 2), "Traceback" in done.stderr) == (True, False), done.stderr[-500:]
        return done.stdout + done.stderr

    return call


def sparse():
    with Path("a.txt").open("wb") as file:
        file.write(b"words " * 2000)
        file.truncate(5_000_000_000)
    return {"sources": "a.txt"}


def packed():
    with (
        zipfile.ZipFile("a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as member,
    ):
        for _ in range(700):
            member.write(bytes(1_000_000))
    return {"sources": "a.docx"}


def note(front):
    Path("a.md").write_text(f"---\n{front}\n---\nBody")
    return {"sources": "a.md"}


@pytest.mark.parametrize(
    ("setting", "operation", "arguments"),
    [
        ("max_file_mb", "add", sparse),
        ("max_unpacked_mb", "add", packed),
        ("max_text_mb", "put", lambda: {"content": "word " * 4_000_001}),
        ("max_query_chars", "find", lambda: {"query": "a " * 500_000}),
        ("max_results", "list_items", lambda: {"limit": 1001}),
        ("max_yaml_kb", "put", lambda: {"id": ".state/a", "content": BOMB}),
        ("max_yaml_kb", "add", lambda: note(BOMB)),
        ("max_yaml_depth", "run_flow", lambda: {"yaml": DEEP}),
        ("max_yaml_depth", "add", lambda: note(DEEP)),
        ("max_ticks", "run_flow", lambda: {"state": "again", "budget": 1001}),
        ("max_run_depth", "run_flow", lambda: {"state": "again"}),
    ],
)
def test_past_a_limit_the_refusal_names_it_and_nothing_is_stored(capped, kb, setting, operation, arguments):
    kb.put("- {do: run_flow, with: {state: again}}", id=".state/again")
    assert f"raise the setting {setting}" in capped(operation, **arguments())
    assert kb.call("list_items", include_hidden=True)["count"] == 1


def test_a_download_without_end_is_cut_off(capped, site, kb):
    site.pages["/endless"] = 200, iter(lambda: b"words " * 20_000, None), {"Content-Type": "application/pdf"}
    assert "raise the setting max_file_mb" in capped("add", sources=f"{site.origin}/endless")
    assert kb.call("kb_stats")["items"] == 0


def test_a_flow_without_end_stops_at_its_ticks(capped, kb):
    kb.put("- then: round", id=".state/round")
    reply = json.loads(capped("run_flow", state="round", budget=1000))
    assert (reply["status"], reply["ticks"]) == ("stopped", 1000)
