"""No credential in an error reaches the store, by any route."""

from pathlib import Path

import pytest

from lorewell import InputError
from lorewell.text import credentials
from lorewell.write.masking import MASKED_WARNING
from tests.support.credentials import PLANTED
from tests.support.vendors import use

ALL_LINES = "\n".join(planted.line for planted in PLANTED)
WEAK = "could not connect: host=db password=letmein dbname=shop"
AGENT = "prompt: Keep track of errors.\ntools: [record_error_solution]\ngrants: [notes]\n"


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
def test_a_note_that_becomes_an_error_leaves_no_credential_in_its_history(connect, database):
    with connect() as kb:
        kb.call("put", id="outage", content="The shop is down.")
        kb.call("put", id="outage", content=ALL_LINES, title=PLANTED[0].line)
        kb.call("append", id="outage", text="It is up again.")
        kb.wait()
        warnings = kb.call("tag", id="outage", tags={"kind": "errors"})["warnings"]
        assert (warnings[0], "were deleted" in warnings[1]) == (MASKED_WARNING, True)
        assert kb.get("outage@V{1}")["content"] == "The shop is down."
    assert leaked(database) == []


@pytest.mark.databases
def test_an_error_that_was_stored_unmasked_is_still_found_and_is_masked_when_next_saved(kb, monkeypatch):
    with monkeypatch.context() as as_the_first_release:
        as_the_first_release.setattr(credentials, "mask_together", list)
        id = kb.call("record_error_solution", error_message=WEAK, solution="Start it")["id"]
    assert "letmein" in kb.get(id)["content"]

    found = kb.call("search_error", error_message=WEAK)
    assert (found["seen_before"], found["results"][0]["id"]) == (True, id)
    assert "letmein" not in str(found)

    again = kb.call("record_error_solution", error_message=WEAK, solution="Start it")
    assert (again["id"], again["worked"]) == (id, 2)
    assert "letmein" not in str([kb.get(id), kb.call("list_versions", id=id)])
    assert kb.call("record_error_solution", error_message=WEAK, solution="Start it")["worked"] == 3


def test_other_notes_are_not_masked(kb):
    kb.call("put", id="howto", content=WEAK)
    assert kb.get("howto")["content"] == WEAK
