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
    # Until it closes, the form in the first solution's entry has that word too.
    expect(page.locator(".solution:not(:has(form))", has_text="Restart")).to_be_focused()
    page.keyboard.press("w")
    page.keyboard.press("k")
    page.keyboard.press("x")
    expect(page.locator("article .chip")).to_have_text(["worked 1 time", "failed 1 time"] * 2)
    found = kb.call("search_error", error_message=TRACEBACK)["results"]
    assert {(each["solution"], each["same_error"]) for each in found} == {
        ("Upper-case the code", True),
        ("Restart", True),
    }


def test_a_member_is_offered_only_what_their_role_may_do(page, kb, server):
    def buttons_on(name, once_shown):
        page.get_by_role("link", name=name).click()
        expect(page.get_by_role("main")).to_contain_text(once_shown)
        return page.get_by_role("main").locator("button.button")

    kb.call("record_decision", topic="Sessions", decision="Use Redis")
    kb.call("record_error_solution", error_message=TRACEBACK, solution="Restart")
    kb.call("set_dimension", name="Bread")
    kb.put("- do: tag\n  with: {id: absent, tags: {a: b}}", id=".state/after-write")
    kb.put("Its job fails.", id="n")
    token = kb.call("create_token", name="visitor", role="reader")["token"]
    page.goto(f"{server.url}/#token={token}")
    expect(buttons_on("Decisions", "Use Redis")).to_have_count(0)
    expect(buttons_on("Errors", "Restart")).to_have_count(0)
    expect(buttons_on("Activity", "There is no item 'absent'")).to_have_count(0)
    expect(buttons_on("Standards", "SEC-005")).to_have_count(0)
    expect(page.get_by_role("switch", name="Enforce SEC-005")).to_be_disabled()
    expect(buttons_on("Settings", "Bread")).to_have_count(0)
    expect(button(page, "Priority for Bread")).to_be_disabled()
