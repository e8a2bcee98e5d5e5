"""What is typed in the workspace is not lost."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.support.browser import (
    Held,
    button,
    content,
    enter,
    eventually_on,
    expect_faults,
    field,
    wait_for_fault,
    write_at_end,
    write_over,
)
from tests.support.waiting import eventually

WATCH_FOR_DELETED = """new MutationObserver(() => {
    if (/Deleted|no such item/.test(document.querySelector("main").textContent)) window.saidDeleted = true;
}).observe(document.body, {childList: true, characterData: true, subtree: true})"""
FILL_STORAGE = """for (let size = 1 << 23; size >= 1; size /= 2) {
    try { localStorage.setItem(`filler ${size}`, "x".repeat(size)) } catch {}
}"""


def alert(page):
    return page.locator(".unsaved-alerts")


def test_edits_are_merged_and_only_an_overlap_asks(page, visit, kb):
    filler = "".join(f"Line {number}.\r\n" for number in range(200))
    kb.put(f"{filler}The quick fox meets us on Monday in Rome", id="a", title="Plan")
    page.clock.install(time=0)
    visit("item?id=a")
    expect(field(page, "Content")).to_contain_text("Line 0.")
    page.clock.pause_at(3600)  # nothing is saved until the other write has landed
    field(page, "Content").press("Control+End")
    page.keyboard.press("Control+Backspace")
    page.keyboard.type("Oslo")
    for _ in " in Oslo":
        page.keyboard.press("ArrowLeft")
    page.keyboard.type(" night")
    kb.put(f"New.\r\n{filler}The slow fox meets us on Monday in Bern", id="a")
    page.clock.resume()

    expect(alert(page)).to_be_in_viewport(ratio=1)
    expect(alert(page).locator("mark")).to_have_text(["Oslo", "Bern"])
    expect(alert(page)).not_to_contain_text("Line")
    expect(field(page, "Content").get_by_text("The slow fox")).to_be_in_viewport()
    page.keyboard.type("s")
    button(page, "Keep both").click()
    eventually(lambda: content(kb, "a") == f"New.\r\n{filler}The slow fox meets us on Monday nights in Oslo / Bern")
    for _ in range(8):
        page.keyboard.press("Control+z")
    eventually(lambda: content(kb, "a") == f"New.\r\n{filler}The slow fox meets us on Monday in Rome")

    field(page, "Title").fill("Plan A")
    kb.call("put", id="a", title="Plan B")
    page.keyboard.press("Enter")
    expect(alert(page).locator("mark")).to_have_text(["Plan A", "Plan B"])
    button(page, "Use theirs").click()
    expect(field(page, "Title")).to_have_value("Plan B")

    kb.put("Other", id="b", title="Ovens")
    edge_id = kb.call("create_edge", from_id="a", to_id="b", explanation="Old")["edge_id"]
    field(page, "Explanation for Ovens").fill("Mine")
    kb.call("update_edge", edge_id=edge_id, explanation="Theirs")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Edges").get_by_role("alert")).to_contain_text("elsewhere to “Theirs”")
    button(page, "Keep mine").click()
    eventually(lambda: kb.call("query_edge", edge_id=edge_id)["results"][0]["explanation"] == "Mine")


def test_typing_goes_on_through_integrate_a_slow_save_and_a_lost_reply(page, visit, kb):
    kb.put("Feed it.", id="a")
    kb.put("A rye starter ferments fast.", id="b", title="Ferments")
    page.clock.install(time=0)
    visit("item?id=a")
    expect(field(page, "Content")).to_have_text("Feed it.")
    page.clock.pause_at(3600)  # no autosave
    write_at_end(page, " The rye starter ferments, da")
    button(page, "Integrate").click()
    page.clock.resume()
    eventually_on(page, lambda: "Connections" in content(kb, "a"))
    field(page, "Content").focus()
    page.keyboard.type("y by")
    connections = content(kb, "a").partition("\n")[2]
    eventually(lambda: content(kb, "a") == f"Feed it. The rye starter ferments, day by\n{connections}")

    slow_save = Held(page, "put")
    page.keyboard.type(" d")
    slow_save.wait()
    kb.call("append", id="a", text="Theirs")
    page.keyboard.type("ay")
    slow_save.release()
    eventually(lambda: content(kb, "a") == f"Feed it. The rye starter ferments, day by day\n{connections}\nTheirs")

    page.route("**/api/ops/put", lambda route: route.fetch() and route.abort(), times=1)
    page.keyboard.type(" an")
    wait_for_fault(page, "net::ERR_")
    page.unroute_all()
    page.keyboard.type("d night")
    eventually(lambda: content(kb, "a").startswith("Feed it. The rye starter ferments, day by day and night\n"))
    expect(alert(page)).to_have_count(0)
    expect_faults(page, "net::ERR_")


def test_the_editor_and_the_tabs_follow_renamed_files(page, visit, kb, write):
    folder = write({"rye.md": "Rye ferments fast.", "grains/oats.md": "Oats are sweet and soft."})
    kb.add(folder, watch=True, project="mill")
    visit("item?id=grains/oats.md")
    expect(field(page, "Your notes")).to_be_visible()
    expect(page).to_have_url(re.compile("id=file.*oats.md"))
    visit("item?id=rye.md")
    tabs = page.get_by_role("navigation", name="Open items").get_by_role("link")
    expect(tabs).to_have_text(["oats", "rye"])
    page.evaluate(WATCH_FOR_DELETED)

    slow_save = Held(page, "put")
    write_at_end(page, "Be", "Your notes")
    slow_save.wait()
    page.keyboard.type("fore")
    (folder / "rye.md").rename(folder / "secale.md")
    (folder / "grains").rename(folder / "cereals")
    expect(page).to_have_url(re.compile("secale.md"))
    expect(tabs).to_have_text(["oats", "secale"])
    expect(tabs.first).to_have_attribute("href", re.compile("cereals"))
    page.keyboard.type(" and after")
    slow_save.release()
    eventually(lambda: kb.get("secale.md")["notes"] == "Before and after")
    assert page.evaluate("window.saidDeleted") is None
    assert page.faults == []

    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.type(", unsaved")
    kb.call("delete", id=kb.get("secale.md")["id"])
    page.clock.resume()
    button(page, "Save as a new note").click()
    expect(field(page, "Content")).to_have_text("Before and after, unsaved")
    expect(field(page, "Title")).to_have_value("secale")
    [note] = kb.call("list_items", tags={"kind": "note"})["results"]
    assert note["tags"]["project"] == "mill"
    page.faults[:] = [fault for fault in page.faults if "404" not in fault]  # of a refresh that the deletion overtook


def test_undo_outlasts_tabs_views_and_pages_and_the_typing_is_one_version(page, visit, kb):
    kb.put("Other", id="b", title="Spelt")
    for number in range(60):
        kb.put(f"Draft {number}", id="a", title="Rye")
    visit("item?id=a")
    expect(field(page, "Content")).to_have_text("Draft 59")
    visit("item?id=b")
    hung_save = Held(page, "put")
    write_at_end(page, "s")
    hung_save.wait()
    tabs = page.get_by_role("navigation", name="Open items")
    tabs.get_by_role("link", name="Rye").click()
    expect(field(page, "Content")).to_have_text("Draft 59")
    write_at_end(page, " is")
    eventually_on(page, lambda: content(kb, "a") == "Draft 59 is")
    hung_save.release()
    page.keyboard.press("Home")
    page.keyboard.type("My ")
    eventually(lambda: content(kb, "a") == "My Draft 59 is")
    assert [row["item_id"] for row in kb.call("list_runs", limit=100)["results"]].count("a") == 61

    page.get_by_role("link", name="Activity").click()
    page.go_back()
    tabs.get_by_role("link", name="Spelt").click()
    tabs.get_by_role("link", name="Rye").click()
    button(page, "History").click()
    expect(page.locator(".diff ins")).to_have_text("My Draft 59 is")
    expect(page.locator(".diff del")).to_have_text("Draft 59")
    button(page, "Edit").click()
    field(page, "Content").focus()
    page.keyboard.type("own ")
    expect(field(page, "Content")).to_have_text("My own Draft 59 is")
    for _ in range(4):
        page.keyboard.press("Control+z")
    eventually(lambda: content(kb, "a") == "Draft 59")

    button(page, "History").click()
    button(page, "Show older").click()
    expect(page.get_by_role("radio")).to_have_count(60)
    page.get_by_role("radio").last.check()
    expect(page.locator(".diff del")).to_have_text("Draft 0")
    button(page, "Restore").click()
    eventually(lambda: content(kb, "a") == "Draft 0")


def test_the_current_tab_is_in_view_on_a_phone(page, visit, kb):
    ids = [kb.put(f"Text {number}", title=f"A note about grain {number}")["id"] for number in range(10)]
    visit()
    expect(field(page, "Message")).to_be_visible()
    page.evaluate(f"localStorage.setItem('lorewell.user/owner/tabs', JSON.stringify({ids}))")
    page.set_viewport_size({"width": 390, "height": 800})
    visit(f"item?id={quote(ids[7])}")
    tabs = page.get_by_role("navigation", name="Open items")
    expect(tabs).not_to_contain_text("…")
    current = tabs.locator("[aria-current]")
    expect(current).to_have_text("A note about grain 7")
    expect(current).to_be_in_viewport(ratio=1)
    assert current.evaluate("link => link.scrollWidth <= link.clientWidth")


def test_a_long_draft_outlasts_its_tab_and_a_full_storage_is_reported(page, visit, kb):
    long_text = ("Rye ferments fast. " * 30 + "\n\n") * 1800
    kb.put("Short", id="a")
    visit("item?id=a")
    expect(field(page, "Content")).to_have_text("Short")
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # no autosave
    write_over(page, long_text, "Content")
    page.keyboard.type("End")
    page.goto("about:blank")
    page.clock.resume()
    visit()
    eventually(lambda: content(kb, "a") == f"{long_text}End")

    kb.put("Short", id="b")
    visit("item?id=b")
    expect(field(page, "Content")).to_have_text("Short")
    page.evaluate(FILL_STORAGE)
    page.route("**/api/ops/put", lambda route: route.abort())
    write_at_end(page, " and unsaved", "Content")
    expect(alert(page)).to_contain_text("This browser has no room to keep your text")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()
    page.unroute_all()
    page.keyboard.type("!")
    eventually(lambda: content(kb, "b") == "Short and unsaved!")
    expect(alert(page)).to_have_count(0)
    expect_faults(page, "net::ERR_")


def test_text_typed_while_the_server_is_down_is_kept_and_refused_text_can_be_dropped(page, visit, server, kb):
    kb.put("before", id="a")
    visit("item?id=a")
    expect(field(page, "Content")).to_have_text("before")
    server.stop()
    write_at_end(page, " and during")
    enter(page, "Title", "Named meanwhile")
    enter(page, "Message", "A question")
    expect(page.locator(".saved")).to_have_text("Not saved")
    page.goto("about:blank")
    server.start()
    visit()
    expect(field(page, "Message")).to_have_value("A question")
    eventually(lambda: content(kb, "a") == "before and during")
    eventually(lambda: kb.get("a")["title"] == "Named meanwhile")
    expect_faults(page, "net::ERR_")

    visit("item?id=a")
    page.route("**/api/ops/put", lambda route: route.fulfill(status=413, json={"error": "It is too long."}))
    write_at_end(page, "!")
    button(page, "Integrate").click()
    expect(page.locator(".notice")).to_contain_text("Nothing was done, as your edit of “Named meanwhile” is not saved.")
    expect(alert(page)).to_contain_text("The server refused your text. It is too long.")
    button(page, "Discard").click()
    expect(field(page, "Content")).to_have_text("before and during")
    page.unroute_all()
    expect_faults(page, "413")

    token = kb.call("create_token", name="visitor", role="reader")["token"]
    page.goto("about:blank")
    page.goto(f"{server.url.rstrip('/')}/item?id=a#token={token}")
    write_at_end(page, "stray")
    expect(field(page, "Content")).to_have_text("before and during")
    expect(field(page, "Title")).not_to_be_editable()
    page.get_by_role("link", name="Flows").click()
    expect(page.get_by_text("Only an owner can change flows.")).to_be_visible()
    expect(button(page, "Save")).to_have_count(0)


def test_a_message_returns_to_the_box_until_its_turn_has_started(page, visit):
    page.route("**/api/chat", lambda route: None)  # no answer
    visit()
    enter(page, "Message", "A question")
    expect(field(page, "Message")).to_have_value("")
    for _ in range(2):
        page.goto("about:blank")
        visit()
        expect(field(page, "Message")).to_have_value("A question")

    page.unroute_all()
    field(page, "Message").press("Enter")
    eventually(lambda: page.evaluate("localStorage.getItem('lorewell.user/owner/conversation')"))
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
    field(other, "Content").press("Control+Home")
    other.keyboard.type("two ")
    wait_for_fault(page, "net::ERR_")
    page.goto("about:blank")
    server.start()
    eventually(lambda: content(kb, "a") == "two base")
    visit("item?id=a")
    eventually(lambda: content(kb, "a") == "two base one")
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
