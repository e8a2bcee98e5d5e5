"""The page of activity, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.support.browser import button


def test_spend_is_live_and_an_unpriced_call_is_unknown(vendors, page, visit, connect):
    visit("activity")
    spent = page.locator(".figures div", has_text="Spent today").locator("dd")
    expect(spent).to_have_text("$0.00")
    connect(model="homemade", model_url=vendors.url).call("run_agent", task="Say hello")
    expect(spent).to_have_text("unknown")
    connect().call("run_agent", task="Say hello", agent="wise")
    expect(spent).to_have_text(re.compile(r"^\$0\.\d{4} \+ unknown$"))


def test_changes_go_by_title_and_a_partial_undo_says_what_it_left(page, visit, kb, server):
    rules = [f"- {{do: put, with: {{id: n{title}, title: {title}, content: Text}}}}" for title in ("Rye", "Spelt")]
    server.call("run_flow", yaml="\n".join(rules))
    server.call("put", id="nSpelt", content="Edited since")
    for number in range(50):
        server.call("put", id=f"n{number}", title=f"Loaf {number}", content="Text")
    visit("activity")
    expect(page.locator(".change").first).to_contain_text("added Loaf 49")
    button(page, "Show earlier").click()
    row = page.locator(".change", has_text="added Spelt and 1 other")
    button(row, "Undo").dblclick()
    button(page, "Undo 1 item").dblclick()

    report = page.get_by_role("dialog", name="Partly undone")
    expect(report).to_contain_text("Undid changes to 1 item.")
    expect(report).to_contain_text("Spelt: Someone else has edited, linked or pinned it since, so it stays.")
    button(report, "Close").click()
    expect(row).to_contain_text("partly undone")
    expect(page.locator(".change").first).to_contain_text("undid a change to an item that is now gone")
    assert (kb.get("nRye"), kb.get("nSpelt")["content"]) == ({}, "Edited since")
