"""The inbox, in real Chromium."""

from playwright.sync_api import expect

from tests.support.browser import button, expect_faults, field
from tests.support.coding_agents import ClaudeCode


def constants(**values):
    return {"a.py": "".join(f"{name} = {value}\n" for name, value in values.items())}


def test_confirming_acts_once_on_what_was_seen_and_asks_before_it_drops_a_citation(page, visit, kb, write):
    kb.add(write(constants(GONE="'x y z'", LATE=1, KEY=2, MOUSE=3)))
    for name in ("GONE", "LATE", "KEY", "MOUSE"):
        kb.put("It is small.", id=name, title=name, evidence=f"a.py::{name}")
    kb.add(write(constants(LATE=10, KEY=20, MOUSE=30)))
    visit("stale")
    titles = page.locator("article h2")
    expect(page.get_by_role("link", name="Inbox, 4 waiting")).to_be_visible()
    expect(button(page, "It still holds")).to_have_count(3)

    spot = button(page, "It still holds").first.bounding_box()
    page.mouse.click(spot["x"] + 9, spot["y"] + 9)
    expect(titles).to_have_text(["KEY", "LATE", "GONE"])
    button(page, "It still holds").first.hover()  # which waits until the buttons take the pointer again
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.locator("article").first.focus()
    page.keyboard.down("y")
    expect(titles).to_have_text(["LATE", "GONE"])
    page.keyboard.down("y")
    page.keyboard.up("y")
    page.keyboard.press("y")
    page.keyboard.press("j")
    expect(page.locator("article").first).to_be_focused()

    kb.add(write(constants(LATE=99, KEY=20, MOUSE=30)))
    expect(page.locator(".doubts ins")).to_have_text("+LATE = 99")
    expect(button(page, "It still holds")).to_have_count(0)
    button(page, "I have read the new change").click()
    button(page, "It still holds").click()
    expect(titles).to_have_text(["GONE"])

    expect(page.locator(".lost-citations p")).to_have_text("Confirming drops the citation of a.py::GONE.")
    field(page, "Cite instead").fill("a.py::ABSENT")
    page.keyboard.press("Enter")
    expect(page.get_by_text("ABSENT")).to_be_visible()
    expect_faults(page, "404")
    field(page, "Cite instead").fill("a.py::KEY")
    button(page, "Cite this and confirm").click()
    expect(page.get_by_text("Confirmed. a.py::GONE has gone, and is no longer cited.")).to_be_visible()
    expect(page.get_by_text("Nothing is stale")).to_be_visible()
    assert [each["evidence"] for each in kb.call("list_evidence", id="GONE")["results"]] == ["a.py::KEY"]


def test_what_the_hooks_captured_is_edited_accepted_or_dismissed(page, visit, kb, write):
    shop = write({"prices.py": "RATE = 0\n"}, "shop")
    kb.add(shop)
    agent = ClaudeCode(write({}, "home"), shop)
    agent.prompt("Mend the rate")
    agent.ran("python check.py", "ZeroDivisionError: division by zero", 1)
    agent.edit("prices.py", "RATE = 0", "RATE = 1")
    agent.ran("python check.py", "", 0)
    agent.reply("Done.")
    other = ClaudeCode(agent.home, shop)
    other.prompt("Say hello")
    other.reply("Hello.")

    visit()
    page.get_by_role("link", name="Inbox, 3 waiting").click()
    fix = page.locator("article", has_text="From the session Mend the rate")
    expect(fix).to_contain_text("Claude Code")
    expect(fix).to_contain_text("+RATE = 1")
    button(fix, "Edit").click()
    field(page, "Solution").fill("Never let the rate be 0")
    button(page, "Save and accept").click()
    expect(page.locator("article h2")).to_have_text(["Say hello", "Mend the rate"])

    button(page, "Accept").first.dblclick()
    expect(page.locator("article h2")).to_have_text(["Mend the rate"])
    page.keyboard.press("j")
    page.keyboard.press("x")
    expect(button(page, "Cancel")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing needs you")).to_be_visible()
    [kept] = kb.call("list_errors")["results"]
    assert (kept["solution"], kept["worked"], kept["captured"]) == ("Never let the rate be 0", 1, False)
    assert (kb.call("get", id=agent.record_id), kb.get(other.record_id)["title"]) == ({}, "Say hello")
