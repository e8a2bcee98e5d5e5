"""What is typed in the workspace is not lost."""

import re

from playwright.sync_api import expect

from tests.support.browser import button, content, enter, expect_faults, field, wait_for_fault, write_at_end, write_over
from tests.support.waiting import eventually


def test_an_edit_over_a_newer_version_loses_neither_text(page, visit, kb):
    kb.put("base", id="a")
    page.clock.install(time=0)
    visit("item?id=a")
    expect(field(page, "Content")).to_have_text("base")
    page.clock.pause_at(3600)  # nothing is saved until the other write has landed
    write_at_end(page, " mine")
    field(page, "Title").fill("My title")
    kb.put("theirs", id="a", title="Their title")
    page.keyboard.press("Enter")
    page.clock.resume()
    of_title = page.locator("header .alert")
    of_text = page.locator(".text .alert")
    expect(of_title).to_contain_text(re.compile("Conflict.*Their title.*My title", re.DOTALL))
    expect(of_text).to_contain_text(re.compile("Conflict.*theirs.*base mine", re.DOTALL))
    assert (kb.get("a")["title"], content(kb, "a")) == ("Their title", "theirs")
    button(of_title, "Keep both").click()
    eventually(lambda: kb.get("a")["title"] == "Their title / My title")
    button(of_text, "Keep both").click()
    eventually(lambda: content(kb, "a") == "theirs\n\n---\n\nbase mine")


def test_integrate_sees_the_last_keys_and_an_append_is_kept_without_doubling_the_text(page, visit, kb):
    kb.put("Feed it.", id="a")
    kb.put("A rye starter ferments fast.", id="b", title="Ferments")
    page.clock.install(time=0)
    visit("item?id=a")
    expect(field(page, "Content")).to_have_text("Feed it.")
    page.clock.pause_at(3600)  # no autosave
    write_at_end(page, " The rye starter ferments.")
    button(page, "Integrate").click()
    page.clock.resume()
    eventually(lambda: content(kb, "a").startswith("Feed it. The rye starter ferments.\n\n"))
    expect(field(page, "Content")).to_contain_text("Connections")
    page.clock.pause_at(7200)
    write_over(page, "mine", "Content")
    kb.call("append", id="a", text="theirs")
    page.clock.resume()
    button(page, "Keep both").click()
    eventually(lambda: content(kb, "a").split() == ["mine", "theirs"])


def test_text_typed_while_the_server_is_down_is_kept(page, visit, server, kb):
    kb.put("before", id="a")
    visit("item?id=a")
    expect(field(page, "Content")).to_have_text("before")
    server.stop()
    write_at_end(page, " and during")
    enter(page, "Title", "Named meanwhile")
    enter(page, "Message", "A question")
    expect(page.locator("main")).to_contain_text("Not saved yet")
    page.goto("about:blank")
    server.start()
    visit()
    expect(field(page, "Message")).to_have_value("A question")
    eventually(lambda: content(kb, "a") == "before and during")
    eventually(lambda: kb.get("a")["title"] == "Named meanwhile")
    expect_faults(page, "net::ERR_")


def test_a_message_is_kept_when_the_page_is_left_before_its_turn_starts(page, visit):
    # The request to chat never gets an answer.
    page.add_init_script(
        "const send = fetch; fetch = (url, options) => /chat$/.test(url) ? new Promise(() => {}) : send(url, options)"
    )
    visit()
    enter(page, "Message", "A question")
    expect(field(page, "Message")).to_have_value("")
    for _ in range(2):
        page.goto("about:blank")
        visit()
        expect(field(page, "Message")).to_have_value("A question")


def test_a_message_whose_turn_started_does_not_return_to_the_box(page, visit):
    visit()
    enter(page, "Message", "A question")
    eventually(lambda: page.evaluate("localStorage.getItem('lorewell.conversation')"))
    page.goto("about:blank")
    visit()
    expect(field(page, "Message")).to_have_value("")


def test_two_tabs_keep_their_own_unsaved_text(page, visit, server, kb):
    kb.put("base", id="a")
    other = page.context.new_page()
    for tab in (page, other):
        visit("item?id=a", tab)
        expect(field(tab, "Content")).to_have_text("base")
    server.stop()
    write_at_end(page, " one")
    write_at_end(other, " two")
    wait_for_fault(page, "net::ERR_")
    page.goto("about:blank")
    server.start()
    eventually(lambda: content(kb, "a") == "base two")
    visit("item?id=a")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Conflict.*base two.*base one", re.DOTALL))
    expect_faults(page, "net::ERR_")


def test_an_upload_or_emptied_notes_leave_the_cursor_in_the_text(page, visit, kb, write):
    kb.call("put", content="Rye ferments fast.", id="a", notes="Old")
    visit("item?id=a")
    field(page, "Your notes").press("Control+a")
    page.keyboard.press("Backspace")
    eventually(lambda: kb.get("a")["notes"] == "")
    page.locator("input[type=file]").set_input_files(write({"b.md": "Spelt"}) / "b.md")
    expect(page.locator(".notice")).to_have_text("Added b.md.")
    page.keyboard.type("New")
    eventually(lambda: kb.get("a")["notes"] == "New")


def test_a_flow_that_changed_meanwhile_is_shown_before_it_is_saved_over(page, visit, kb):
    visit("flows?name=mine")
    write_over(page, "- return: done", "State doc")
    kb.put("- return: stopped", id=".state/mine")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Conflict.*stopped.*done", re.DOTALL))
    expect(button(page, "Save")).to_be_disabled()
    page.get_by_role("button", name="Go on with mine").click()
    button(page, "Save").click()
    eventually(lambda: content(kb, ".state/mine") == "- return: done")
