"""The workspace from the keyboard: every key goes where it was meant to."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Held, button, content, expect_faults, field, write_at_end
from tests.support.replies import edges, ids
from tests.support.waiting import eventually


@pytest.mark.parametrize("width", [1400, 400])
def test_no_key_is_lost_after_a_shortcut(page, visit, width):
    page.set_viewport_size({"width": width, "height": 900})
    page.clock.install(time=0)
    visit("docs")
    expect(page.get_by_role("heading", name="Docs")).to_be_visible()
    page.clock.pause_at(3600)  # on a busy machine, keys arrive before timers fire
    page.keyboard.type("/rye")
    page.keyboard.press("Control+j")
    page.keyboard.type("one ")
    page.keyboard.press("Control+k")
    page.keyboard.type("write to\ntwo ")
    page.keyboard.press("Control+k")
    page.keyboard.press("Control+j")
    page.keyboard.type("three")
    assert (page.input_value("#search"), page.input_value("#message")) == ("rye", "one two three")


def test_enter_opens_what_was_typed_unless_the_user_has_gone_on_typing(page, visit, kb):
    kb.put("Bake it hot.", id="oven", title="Ovens")
    kb.put("Rye ferments fast.", id="rye", title="Rye flour")
    visit()
    expect(field(page, "Search")).to_be_visible()
    page.keyboard.press("Control+k")
    expect(page.get_by_role("option", name="Rye flour")).to_be_visible()
    held = Held(page, "find_titles")
    page.keyboard.type("Ovens\n")
    held.release()
    expect(field(page, "Title")).to_have_value("Ovens")
    expect(field(page, "Content")).to_be_focused()

    page.keyboard.press("Control+Alt+o")
    expect(page.get_by_role("navigation", name="Outline")).to_be_visible()
    page.keyboard.press("Control+j")
    page.keyboard.press("Control+Alt+c")
    expect(button(page, "Show the chat")).to_be_visible()
    expect(field(page, "Content")).to_be_focused()
    page.keyboard.press("Control+j")
    expect(field(page, "Message")).to_be_focused()
    expect(field(page, "Message")).to_be_in_viewport(ratio=1)

    button(page, "Hide the list").click()
    expect(field(page, "Search")).not_to_be_in_viewport()
    page.keyboard.type("/rye")
    expect(field(page, "Search")).to_be_in_viewport(ratio=1)
    marks = page.get_by_role("list", name="Results").locator("mark")
    expect(marks.first).to_have_text("Rye")
    held = Held(page, "find")
    page.keyboard.type("\n ferm")
    held.release()
    page.keyboard.type("ents")
    expect(marks.last).to_have_text("ferments")
    expect(field(page, "Search")).to_have_value("rye ferments")
    expect(field(page, "Title")).to_have_value("Ovens")
    page.keyboard.press("Control+Alt+w")
    expect(page.get_by_text("Nothing is open")).to_be_visible()


def test_a_new_note_takes_keys_at_once_and_is_not_saved_blank(page, visit, kb):
    visit()
    button(page.get_by_role("search"), "New note").click()
    held = Held(page, "get")
    page.keyboard.press("Control+k")
    page.keyboard.type("new note\nSpelt\nFalse start")
    held.release()
    eventually(lambda: ids(kb.find("false")))
    (id,) = ids(kb.call("list_items"))
    page.keyboard.press("Control+a")
    page.keyboard.press("Backspace")
    eventually(lambda: content(kb, id) == "")
    expect(page.locator(".saved")).to_be_empty()
    page.keyboard.type("Older than wheat.")
    eventually(lambda: content(kb, id) == "Older than wheat.")
    assert kb.get(id)["title"] == "Spelt"


def test_links_are_completed_and_followed_to_a_new_note_at_any_speed(page, visit, kb):
    kb.put("Rye ferments fast.", id="rye", title="Rye flour")
    kb.put("See [[Spelt]] and ", id="a")
    visit("item?id=a")
    write_at_end(page, "[[Rye\n too.")
    eventually(lambda: content(kb, "a") == "See [[Spelt]] and [[Rye flour]] too.")
    page.locator(".wiki", has_text="Spelt").click()
    expect(field(page, "Title")).to_have_value("Spelt")
    page.keyboard.type("Older than wheat.")
    eventually(lambda: ids(kb.find("wheat")))
    (id,) = ids(kb.find("wheat"))
    eventually(lambda: set(edges(kb, "a").get("references", ())) == {id, "rye"})
    assert kb.get(id)["title"] == "Spelt"


def test_a_field_takes_several_values_keeps_a_refused_one_and_drops_one_on_escape(page, visit, kb):
    kb.put("Rye ferments fast.", id="rye")
    visit("item?id=rye")
    field(page, "Add a dimension").press_sequentially("Abandoned")
    page.keyboard.press("Escape")
    field(page, "Add a tag").press_sequentially("one\ntwo\n_own=x\n")
    expect(page.locator(".notice.failed")).to_be_visible()
    expect(field(page, "Add a tag")).to_have_value("_own=x")
    eventually(lambda: sorted(kb.get("rye")["tags"].get("tag", "")) == ["one", "two"])
    assert "dimension" not in kb.get("rye")["tags"]
    page.keyboard.press("Escape")
    expect_faults(page, "400")


def test_the_palette_gives_the_focus_back_and_reading_keeps_what_can_be_undone(page, visit, kb):
    kb.put("Rye ferments fast.", id="rye")
    visit("item?id=rye")
    field(page, "Message").press_sequentially("one")
    page.keyboard.press("Control+k")
    page.keyboard.press("Escape")
    page.keyboard.type(" two")
    expect(field(page, "Message")).to_have_value("one two")

    write_at_end(page, " One")
    page.keyboard.press("Control+k")
    page.keyboard.press("Control+k")
    page.keyboard.type(" two")
    button(page, "Read").click()
    expect(page.locator("main .markdown")).to_have_text("Rye ferments fast. One two")
    button(page, "Edit").first.click()
    for _ in " One two":
        field(page, "Content").press("Control+z")
    expect(field(page, "Content")).to_have_text("Rye ferments fast.")


def test_the_cursor_stays_where_it_is_through_an_autosave_and_an_edit_elsewhere(page, visit, kb):
    kb.put("Start. End.", id="note")
    visit("item?id=note")
    field(page, "Content").press("Control+Home")
    page.keyboard.type("One ")
    eventually(lambda: content(kb, "note") == "One Start. End.")
    expect(page.locator(".saved")).to_have_text("Saved")
    page.keyboard.type("two ")
    eventually(lambda: content(kb, "note").count(" ") == 3)
    assert content(kb, "note") == "One two Start. End."
    expect(page.locator(".saved")).to_have_text("Saved")
    kb.put("Only one two Start. End.", id="note")
    expect(field(page, "Content")).to_contain_text("Only")
    page.keyboard.type("three ")
    expect(field(page, "Content")).to_have_text("Only one two three Start. End.")
