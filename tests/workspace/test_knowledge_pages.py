"""Recording and editing decisions and errors on their pages, in real Chromium."""

from playwright.sync_api import expect

from tests.support.browser import Held, button, expect_faults, field

ADR = "# 1. Queue in Redis\n\n## Status\n\nAccepted\n\n## Context\n\nSlow.\n\n## Decision\n\nUse streams.\n"
TRACEBACK = "Traceback (most recent call last):\n  File \"a.py\", line 2, in pay\n    rates[code]\nKeyError: 'eur'"


def test_a_decision_is_recorded_edited_against_another_edit_and_superseded(page, visit, kb, write):
    kb.add(write({"adr/0001-queue.md": ADR}))
    visit("decisions")
    expect(button(page, "Edit it in adr/0001-queue.md")).to_be_visible()
    page.keyboard.press("c")
    expect(field(page, "Topic")).to_be_focused()
    page.keyboard.type("Sessions")
    field(page, "Decision").fill("Use Redis")
    page.get_by_text("Evidence, Check").click()
    field(page, "Evidence").fill("absent.py::nothing")
    button(page, "Save").click()
    expect(page.locator("form [role=alert]")).to_contain_text("absent.py")
    expect_faults(page, "404")
    page.get_by_role("link", name="Errors").click()
    page.go_back()
    page.reload()
    expect(field(page, "Decision")).to_have_value("Use Redis")
    field(page, "Evidence").fill("adr/0001-queue.md")
    page.keyboard.press("Control+Enter")
    card = page.locator("article", has_text="Sessions")
    expect(card).to_be_focused()
    id = card.get_attribute("data-entry")

    page.keyboard.press("e")
    field(page, "Decision").fill("Use Redis 8")
    kb.call("record_decision", id=id, topic="Sessions", decision="Use Redis 7", rationale="Fast reads")
    expect(page.locator(".contested ins")).to_have_text("Use Redis 7")
    button(page, "Save").click()
    expect(page.locator("form [role=alert]")).to_contain_text("Choose which text to keep")
    button(page, "Keep mine").click()
    button(page, "Save").click()
    expect(card).to_be_focused()
    assert kb.get(id)["content"] == "Use Redis 8\n\n## Rationale\n\nFast reads"
    assert kb.call("list_evidence", id=id)["results"][0]["evidence"] == "adr/0001-queue.md"

    page.keyboard.press("s")
    field(page, "Decision").fill("Use a table")
    button(page, "Save").click()
    expect(page.locator("article")).to_have_count(3)
    field(page, "Look for a precedent").fill("sessions")
    button(page, "Superseded").click()
    page.wait_for_url(lambda url: "match=sessions" in url and "show=superseded" in url)
    page.reload()
    expect(page.locator("article h2")).to_have_text(["Sessions"])
    page.get_by_role("link", name="Sessions: Use a table").click()
    expect(field(page, "Content")).to_have_text("Use a table")


def test_solutions_are_recorded_once_marked_edited_and_added_by_keyboard(page, visit, kb):
    visit("errors")
    button(page, "New error").click()
    field(page, "Error").fill(TRACEBACK)
    field(page, "Solution").fill("Upper-case teh code")
    held = Held(page, "record_error_solution")
    button(page, "Save").dblclick()
    page.keyboard.press("Control+Enter")
    held.release()
    first = page.locator(".solution", has_text="Upper-case")
    expect(first).to_be_focused()
    expect(first.locator(".chip")).to_have_text(["worked 1 time"])

    page.keyboard.press("e")
    field(page, "Solution").fill("Upper-case the code")
    page.keyboard.press("Control+Enter")
    expect(first).to_be_focused()
    page.keyboard.press("a")
    field(page, "Solution").fill("Restart")
    field(page, "Outcome").select_option("It failed")
    button(page, "Save").click()
    expect(page.locator(".solution", has_text="Restart")).to_be_focused()
    page.keyboard.press("w")
    page.keyboard.press("k")
    page.keyboard.press("x")
    expect(page.locator("article .chip")).to_have_text(["worked 1 time", "failed 1 time"] * 2)
    found = kb.call("search_error", error_message=TRACEBACK)["results"]
    assert {(each["solution"], each["same_error"]) for each in found} == {
        ("Upper-case the code", True),
        ("Restart", True),
    }


def test_a_member_is_told_what_their_role_may_not_do_and_keeps_their_text(page, visit, kb, server):
    token = kb.call("create_token", name="visitor", role="reader")["token"]
    page.goto(f"{server.url}/decisions#token={token}")
    button(page, "New decision").click()
    expect(page.get_by_text("Your account, with the role reader, may not record a decision.")).to_be_visible()
    field(page, "Topic").fill("Sessions")
    field(page, "Decision").fill("Use Redis")
    button(page, "Save").click()
    expect(page.locator("form [role=alert]")).to_contain_text("You may not record a decision. The role reader")
    expect(field(page, "Decision")).to_have_value("Use Redis")
    page.get_by_role("link", name="Standards").click()
    page.get_by_role("switch", name="Enforce SEC-005").click()
    expect(page.get_by_text("You may not switch a rule on or off.")).to_be_visible()
    expect(page.get_by_role("switch", name="Enforce SEC-005")).to_be_checked()
    expect_faults(page, "403")
