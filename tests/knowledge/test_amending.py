"""Editing decisions and solutions in place."""

import pytest

from lorewell.core.errors import ConflictError, DeniedError, InputError

pytestmark = pytest.mark.databases

CHECK = "```check python\npattern: import requests\n```"
ADR = "# 1. Use Redis\n\n## Status\n\nAccepted\n\n## Context\n\nSlow.\n\n## Decision\n\nUse Redis.\n"
TRACEBACK = "Traceback (most recent call last):\n  File \"a.py\", line 2, in pay\n    rates[code]\nKeyError: 'eur'"


def decide(kb, decision, **more):
    return kb.call("record_decision", topic="HTTP", decision=decision, **more)


def solve(kb, solution, error=TRACEBACK, **more):
    return kb.call("record_error_solution", error_message=error, solution=solution, **more)


def test_an_edited_decision_keeps_its_id_edges_evidence_and_history(kb):
    kb.put("Ten a minute.", id="limits")
    old = decide(kb, "Use urllib")["id"]
    more = {"rationale": "Async", "alternatives": ["aiohttp"], "check": CHECK, "project": "shop"}
    id = decide(kb, "Use htpx", supersedes=old, evidence="limits", **more)["id"]
    kb.put("Twenty a minute.", id="limits")

    assert decide(kb, "Use httpx", id=id, if_version=1, rationale="Async")["status"] == "updated"
    edited, replaced = kb.call("list_decisions", ids=[id, "absent", old])["results"]
    assert kb.get(id)["content"] == "Use httpx\n\n## Rationale\n\nAsync"
    assert (edited["project"], edited["version"], edited["stale"][0]["evidence"]) == ("shop", 2, "limits")
    assert (replaced["replacement"]["id"], replaced["replacement"]["title"]) == (id, "HTTP")
    assert kb.get(id + "@V{1}")["content"].startswith("Use htpx")

    assert decide(kb, "Use httpx", project="shop")["id"] == id
    assert decide(kb, "Use htpx", project="shop")["status"] == "created"
    assert kb.get(id)["content"].startswith("Use httpx")


def test_an_edit_is_refused_if_it_is_late_misplaced_or_not_allowed(kb, connect, write):
    kb.add(write({"adr/0001-redis.md": ADR}))
    [adr] = kb.call("list_decisions")["results"]
    first = decide(kb, "Use urllib")["id"]
    second = decide(kb, "Use httpx", supersedes=first)["id"]
    assert adr["file"] == "adr/0001-redis.md"
    with pytest.raises(InputError, match=r"written in adr/0001-redis\.md"):
        decide(kb, "Use a table", id=adr["id"])
    with pytest.raises(ConflictError, match="is at version 1, not at version 7"):
        decide(kb, "Use curl", id=second, if_version=7)
    with pytest.raises(InputError, match="Give its id too"):
        decide(kb, "Use curl", if_version=1)
    with pytest.raises(InputError, match="cannot supersede itself, or what has replaced it"):
        decide(kb, "Use urllib", id=first, supersedes=second)
    with pytest.raises(InputError, match="is not one of the errors"):
        solve(kb, "Retry", id=first)
    with pytest.raises(InputError, match="Give its id too"):
        solve(kb, "Retry", tried=False)
    with pytest.raises(DeniedError, match="The role reader may not write notes"):
        decide(connect(role="reader"), "Use curl", id=second)


def test_an_edited_solution_keeps_its_record_and_is_known_by_its_new_text(kb):
    id = solve(kb, "Upper-case teh code")["id"]
    edited = solve(kb, "Upper-case the code", id=id, tried=False)
    assert (edited["id"], edited["worked"], edited["failed"]) == (id, 1, 0)
    assert solve(kb, "upper-case the code.")["id"] == id
    assert solve(kb, "Upper-case the code", id=id, worked=False)["failed"] == 1
    assert [solve(kb, "Upper-case teh code")["id"] for _ in range(2)] == [f"{id}-2", f"{id}-2"]

    listed = kb.call("list_errors")["results"]
    assert {(each["whole_error"], each["error_message"]) for each in listed} == {(TRACEBACK, "KeyError: 'eur'")}
    assert listed[0]["fingerprint"] == listed[1]["fingerprint"]

    warnings = solve(kb, "Set PGPASSWORD=hunter2", "Login refused", id=id, tried=False)["warnings"]
    assert (len(warnings), kb.get(id)["content"]) == (1, "```text\nLogin refused\n```\n\nSet PGPASSWORD=[masked]")
    assert kb.call("search_error", error_message="Login refused")["seen_before"]
    assert solve(kb, "Set PGPASSWORD=other", "Login refused")["id"] == id


def test_a_decision_cannot_supersede_any_that_came_after_it(kb):
    first = decide(kb, "Use urllib")["id"]
    second = decide(kb, "Use requests", supersedes=first)["id"]
    third = decide(kb, "Use httpx", supersedes=second)["id"]
    for later in (first, second, third):
        with pytest.raises(InputError, match="cannot supersede itself, or what has replaced it"):
            decide(kb, "Use urllib", id=first, supersedes=later)
    assert kb.call("check_decision", topic="HTTP")["decisions"][0]["id"] == third


def test_a_long_text_is_recorded_edited_and_known_again(kb):
    long = "Some words. " * 5_000
    for record in (decide, solve):
        id = record(kb, "Short")["id"]
        assert record(kb, long + "One")["status"] == "created"
        record(kb, long + "Two", id=id)
        assert record(kb, long + "Two")["id"] == id


def test_an_edited_decision_is_known_again_in_any_case_and_spacing(kb):
    id = decide(kb, "Use htpx")["id"]
    decide(kb, "Use httpx", id=id)
    assert decide(kb, "use  HTTPX")["id"] == id


def test_an_edit_keeps_the_sections_that_a_decisions_text_brought(kb):
    text = "Use httpx\n\n## Rationale\n\nAsync\n\n## Alternatives\n\nWe tried urllib,\nand gave up.\n\nThen curl."
    id = decide(kb, text, rationale="Typed")["id"]
    assert decide(kb, text)["status"] == "unchanged"
    [shown] = kb.call("list_decisions")["results"]
    assert shown["rationale"] == "Async\n\nTyped"

    unchanged = {"id": id, "rationale": shown["rationale"], "alternatives": shown["alternatives"]}
    kb.call("record_decision", topic="Clients", decision="Use httpx", **unchanged)
    assert kb.get(id)["content"] == text + "\n\n## Rationale\n\nTyped"
    decide(kb, "Use httpx 1", **unchanged)
    assert kb.get(id)["content"] == text.replace("httpx", "httpx 1").replace("Async", "Async\n\nTyped")


def test_a_solutions_title_follows_its_error_unless_someone_gave_it_another(kb):
    id = solve(kb, "Retry")["id"]
    solve(kb, "Retry", "OSError: busy", id=id, tried=False)
    assert kb.get(id)["title"] == "OSError: busy"
    kb.put(id=id, title="The nightly job")
    solve(kb, "Retry twice", "OSError: full", id=id, tried=False)
    assert kb.get(id)["title"] == "The nightly job"
