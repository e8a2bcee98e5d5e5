"""No credential in an error reaches the store, by any route."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from lorewell import InputError
from lorewell.text import credentials
from lorewell.write.masking import MASKED_WARNING
from tests.support.credentials import PLANTED
from tests.support.vendors import use

ALL_LINES = "\n".join(planted.line for planted in PLANTED)
WEAK = "could not connect: host=db password=letmein dbname=shop"
WEAK_MASKED = "could not connect: host=db password=[masked] dbname=shop"
GITHUB_TOKEN = next(planted.secret for planted in PLANTED if planted.kind == "GitHub token")
ERRORS = {"kind": "errors"}
AGENT = "prompt: Keep track of errors.\ntools: [record_error_solution]\ngrants: [notes]\n"


@contextmanager
def as_the_first_release(monkeypatch):
    """Mask nothing for a while."""
    with monkeypatch.context() as patch:
        patch.setattr(credentials, "mask_together", list)
        yield


def leaked(database):
    """List the kinds of credential that are in the store's file or its WAL, in any case."""
    files = list(Path(database).parent.glob(f"{Path(database).name}*"))
    stored = b"".join(file.read_bytes() for file in files if not file.name.endswith("-shm")).lower()
    assert b"[masked]" in stored
    return [planted.kind for planted in PLANTED if planted.secret[-12:].lower().encode() in stored]


@pytest.mark.sqlite
def test_recorded_errors_are_masked_and_found_again_by_their_unmasked_messages(kb, database):
    for planted in PLANTED:
        line = planted.line
        reply = kb.call("record_error_solution", error_message=line, solution=f"Rotate it:\n{line}", context=line)
        assert reply["warnings"] == [MASKED_WARNING], planted.kind
        found = kb.call("search_error", error_message=line)
        assert (found["seen_before"], found["results"][0]["id"]) == (True, reply["id"]), planted.kind
    kb.wait()
    assert leaked(database) == []


@pytest.mark.sqlite
def test_every_field_of_a_note_that_is_filed_under_errors_is_masked(kb, database, flow):
    errors = {"kind": "errors"}
    first, second, third = PLANTED[:3]
    fields = {"title": first.line, "summary": ALL_LINES, "notes": ALL_LINES, "link": second.line}
    saved = kb.call("put", content=ALL_LINES, metadata={"log": [ALL_LINES]}, tags=errors, **fields)
    assert saved["warnings"] == [MASKED_WARNING]
    assert kb.call("put", content=ALL_LINES, tags=errors)["id"] == saved["id"]
    assert kb.call("append", id=saved["id"], text=ALL_LINES)["warnings"] == [MASKED_WARNING]
    tags = {"remote": third.line, "password": first.secret}
    assert kb.call("tag", id=saved["id"], tags=tags)["warnings"] == [MASKED_WARNING]
    kb.call("put", id="named", content=ALL_LINES, tags=errors)
    rule = '{do: record_error_solution, with: {error_message: "{params.log}", solution: Retry}}'
    flow(f"rules:\n  - {rule}\n", params={"log": ALL_LINES})
    with pytest.raises(InputError, match="id of this error"):
        kb.call("put", id=f"token={first.secret}", content="Refused", tags=errors)
    kb.wait()
    assert leaked(database) == []


@pytest.mark.sqlite
def test_an_agents_call_is_masked_in_its_transcript(kb, database, vendors):
    kb.call("put", id=".agent/keeper", content=AGENT + "model: openai:gpt-6-luna\n")
    vendors.script["gpt-6-luna"] = [use("record_error_solution", error_message=ALL_LINES, solution="Retry"), "Done."]
    assert kb.call("chat", message="Record the failure.", agent="keeper")["answer"] == "Done."
    assert kb.call("list_errors")["count"] == 1
    assert leaked(database) == []


@pytest.mark.sqlite
def test_a_note_that_becomes_an_error_is_masked_and_its_history_goes_only_when_it_is_deleted(connect, database):
    with connect() as kb:
        kb.call("put", id="outage", content=ALL_LINES, title=PLANTED[0].line)
        kb.wait()
        warnings = kb.call("tag", id="outage", tags={"kind": "errors"})["warnings"]
        assert (warnings[0], "delete the item" in warnings[1]) == (MASKED_WARNING, True)
        assert kb.get("outage@V{1}")["content"] == ALL_LINES

        masked = kb.get("outage")
        kb.call("delete", id="outage")
        kb.call("put", id="outage", content=masked["content"], title=masked["title"], tags=ERRORS)
    assert leaked(database) == []


@pytest.mark.sqlite
def test_deleting_removes_a_credential_that_only_an_earlier_version_has(connect, database, monkeypatch):
    with connect() as kb:
        with as_the_first_release(monkeypatch):
            kb.call("put", id="outage", content=ALL_LINES, tags=ERRORS)
            kb.call("put", id="outage", content="The database refused.")
        kb.wait()
        kb.call("delete", id="outage")
        kb.call("put", id="outage", content=WEAK, tags=ERRORS)
    assert leaked(database) == []


@pytest.mark.databases
def test_a_write_to_an_old_error_masks_only_what_it_changes(kb, monkeypatch):
    with as_the_first_release(monkeypatch):
        kb.call("put", id="old", content=f"First: {WEAK}", tags=ERRORS | {"dsn": WEAK}, metadata={"dsn": WEAK})
        kb.call("put", id="old", content=WEAK)

    assert kb.call("tag", id="old", tags={"team": "ops"})["warnings"] == []
    saved = kb.call("put", id="old", notes=WEAK, metadata={"dsn": WEAK, "again": WEAK})
    assert saved["warnings"] == [MASKED_WARNING]
    kb.wait()

    old = kb.get("old")
    assert (old["content"], old["tags"]["dsn"], old["notes"]) == (WEAK, WEAK, WEAK_MASKED)
    assert old["metadata"] == {"dsn": WEAK, "again": WEAK_MASKED}
    assert kb.get("old@V{2}")["content"] == f"First: {WEAK}"


def test_masking_a_note_by_making_it_an_error_can_be_undone(kb):
    kb.call("put", id="outage", content=WEAK)
    kb.call("tag", id="outage", tags=ERRORS)
    assert kb.get("outage")["content"] == WEAK_MASKED
    kb.call("undo", run=kb.call("list_runs")["results"][0]["run"])
    assert kb.get("outage")["content"] == WEAK


@pytest.mark.databases
def test_an_error_that_was_stored_unmasked_is_still_found_and_is_masked_in_replies(kb, monkeypatch):
    with as_the_first_release(monkeypatch):
        id = kb.call("record_error_solution", error_message=WEAK, solution="Start it")["id"]

    found = kb.call("search_error", error_message=WEAK)
    assert (found["seen_before"], found["results"][0]["id"]) == (True, id)
    assert "letmein" not in str([found, kb.call("list_errors")])

    again = kb.call("record_error_solution", error_message=WEAK, solution="Start it")
    assert (again["id"], again["worked"]) == (id, 2)
    assert WEAK in kb.get(id)["content"]


@pytest.mark.parametrize("id", ["auth:oauth2-timeout", "token:3f9a8b7c1d", "password:reset", "secret=missing-key"])
def test_ids_and_tags_that_only_speak_of_credentials_are_kept(kb, id):
    assert kb.call("put", id=id, content="Login loops", tags=ERRORS | {"auth": "oauth2-proxy"})["warnings"] == []
    assert kb.get(id)["tags"]["auth"] == "oauth2-proxy"


@pytest.mark.parametrize("id", ["db/password=letmein", "redis://:letmein@cache", f"refused-{GITHUB_TOKEN}"])
def test_an_id_that_plainly_holds_a_credential_is_refused(kb, id):
    with pytest.raises(InputError, match="id of this error"):
        kb.call("put", id=id, content="Refused", tags=ERRORS)


def test_brief_masks_errors_that_were_stored_unmasked(kb, monkeypatch):
    with as_the_first_release(monkeypatch):
        kb.call("record_error_solution", error_message=WEAK, solution="Start it")
        kb.call("put", id="note", content=WEAK, tags=ERRORS)
    text = kb.call("brief", task="could not connect to the shop db host")["text"]
    assert (text.count("password=[masked]"), "letmein" in text) == (2, False)


def test_other_notes_are_not_masked(kb):
    kb.call("put", id="howto", content=WEAK)
    assert kb.get("howto")["content"] == WEAK
