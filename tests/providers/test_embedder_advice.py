"""The multilingual embedder is suggested for a store that is largely not in English."""

import json
import sys

import pytest

from lorewell.core.settings import Settings
from lorewell.providers.embedders.advice import multilingual_advice
from tests.support.serving import bearer

GERMAN = "Die Kinder spielen im Garten."
ENGLISH = "The children are playing in the garden."


def put_notes(kb, text, count, **arguments):
    for number in range(count):
        kb.put(f"{text} {number}", **arguments)


@pytest.mark.databases
def test_it_says_what_to_set_and_install_and_code_does_not_count(kb, inside, write, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    put_notes(kb, GERMAN, 3)
    put_notes(kb, ENGLISH, 2)
    kb.add(write({f"module{number}.py": f"# {ENGLISH} {number}\n" for number in range(20)}))
    advice = multilingual_advice(Settings(), inside(kb).store)
    assert advice.startswith("Of 5 notes and documents that were sampled, 3 are not in English, but most often German.")
    assert f'Put `embedder = "multilingual"` in `{tmp_path / "config.toml"}`' in advice
    assert "`scripts/setup sentence-transformers`" in advice


@pytest.mark.parametrize(("german", "english"), [(0, 0), (1, 0), (3, 40)])
def test_a_few_notes_in_another_language_call_for_nothing(kb, inside, german, english):
    put_notes(kb, GERMAN, german)
    put_notes(kb, ENGLISH, english)
    assert multilingual_advice(Settings(), inside(kb).store) == ""


@pytest.mark.parametrize("embedder", ["none", "multilingual", "intfloat/e5-small-v2"])
def test_whoever_chose_an_embedder_is_left_alone(kb, inside, embedder):
    put_notes(kb, GERMAN, 5)
    assert multilingual_advice(Settings(embedder=embedder), inside(kb).store) == ""


def test_doctor_warns_without_failing(kb, cli, real_embedder):
    put_notes(kb, "孩子们在花园里玩。", 3)
    report = json.loads(cli("doctor", "--json", embedder=real_embedder).stdout)
    (check,) = [check for check in report["checks"] if check["name"] == "language"]
    assert (report["ok"], check["status"], "most often Chinese" in check["detail"]) == (True, "warning", True)


def test_the_server_tells_its_owner_and_no_account(kb, serve, real_embedder):
    put_notes(kb, GERMAN, 3)
    account = kb.call("create_token", name="writer")["token"]
    server = serve(embedder=real_embedder)
    assert "most often German" in server.http.get("/api/advice").json()["embedder"]
    assert server.http.get("/api/advice", headers=bearer(account)).json() == {"embedder": ""}
