"""Adding, listing and opening items, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.support.browser import Held, button, content, enter, expect_faults, field, write_at_end
from tests.support.replies import edges, ids
from tests.support.waiting import eventually


def test_adding_searching_editing_linking_and_pinning(page, visit, kb):
    kb.put("Rye ferments fast.", id="rye", title="Rye flour")
    kb.put("Bake it hot.", id="oven", title="Ovens")
    visit()
    enter(page, "Add text, a URL or files", "Feed the starter daily.")
    expect(field(page, "Content")).to_have_text("Feed the starter daily.")
    (id,) = ids(kb.find("starter"))

    write_at_end(page, " Use [[Ry")
    page.get_by_role("option", name="Rye flour").click()
    eventually(lambda: content(kb, id) == "Feed the starter daily. Use [[Rye flour]]")
    enter(page, "Add a dimension", "Baking")

    button(page, "Add edge").click()
    page.keyboard.type("Ovens")
    page.get_by_role("option", name="Ovens").click()
    enter(page, "Explanation", "where it ends up")
    expect(field(page, "Explanation for Ovens")).to_have_value("where it ends up")
    eventually(lambda: edges(kb, id) == {"references": ["rye"], "relates_to": ["oven"]})
    button(page, "Remove the edge with Ovens").click()
    eventually(lambda: edges(kb, id) == {"references": ["rye"]})

    button(page, "Pin").click()
    expect(page.get_by_role("list", name="Pins")).to_contain_text("Feed the starter")
    results = page.get_by_role("list", name="Results")
    page.get_by_role("button", name="Baking 1").click()
    expect(results.get_by_role("link")).to_have_count(1)
    page.get_by_role("button", name="Baking 1").click()
    page.keyboard.press("/")
    page.keyboard.type("ferment")
    expect(results.locator("mark")).to_have_text("ferments")
    page.keyboard.press("Enter")
    expect(field(page, "Title")).to_have_value("Rye flour")


def test_a_write_from_elsewhere_is_shown_even_while_an_item_first_loads(page, visit, kb, cli):
    visit()
    expect(page.get_by_text("Nothing here yet")).to_be_visible()
    kb.put("old", id="a")
    held = Held(page, "get")
    results = page.get_by_role("list", name="Results")
    results.get_by_role("link").click()
    held.wait()
    kb.put("new", id="a")
    expect(results).to_contain_text("new")
    held.release()
    expect(field(page, "Content")).to_have_text("new")

    cli("put", "From the terminal")
    cli("append", "a", "er")
    expect(results).to_contain_text("From the terminal")
    expect(field(page, "Content")).to_have_text("newer")


def test_hidden_tabs_leave_connections_free_and_catch_up_when_shown(page, visit, kb):
    def hide(tab, hidden):  # without a screen, every tab counts as visible
        script = "value => Object.defineProperty(document, 'hidden', {value, configurable: true})"
        tab.evaluate(f"value => ({script})(value).dispatchEvent(new Event('visibilitychange'))", hidden)

    for tab in [page, *(page.context.new_page() for _ in range(6))]:  # Chromium allows six connections
        visit("", tab)
        expect(tab.get_by_text("Nothing here yet")).to_be_visible()
        hide(tab, True)
    kb.put("See the ovens.", title="S")
    hide(page, False)
    expect(page.locator(".excerpt")).to_have_text("See the ovens.")


def test_a_file_is_read_at_the_cited_passage_with_notes_beside_it(page, visit, kb, write):
    sections = [f"## Part {n}\n\n{'Filler words. ' * 70}" for n in range(9)]
    path = write({"a.md": "\n\n".join([*sections, "## Quince\n\nQuince ripens in October."])}) / "a.md"
    kb.add(path)
    visit()
    expect(field(page, "Message")).to_be_visible()
    page.route("**/api/ops/get_conversation", lambda route: None)  # the turn stays as it was streamed
    enter(page, "Message", "When does quince ripen?")
    page.get_by_role("log").get_by_role("link").click()
    expect(page.locator("main p.cited").last).to_have_text("Quince ripens in October.")
    expect(page.locator("main p.cited").last).to_be_in_viewport()
    page.unroute("**/api/ops/get_conversation")
    page.go_back()
    page.reload()
    page.get_by_role("log").get_by_role("link").click()
    expect(page.locator("main p.cited").last).to_have_text("Quince ripens in October.")
    write_at_end(page, "Buy some.", "Your notes")
    eventually(lambda: kb.get(path.as_uri())["notes"] == "Buy some.")
    with page.expect_file_chooser() as asked:
        button(page, "Choose files").click()
    asked.value.set_files(write({"b.py": "def pick():\n    return 1"}, "more") / "b.py")
    expect(page.locator("main .tok-keyword").first).to_have_text("def")


def test_every_file_that_cannot_be_added_is_named(page, visit):
    visit()
    files = {f"bad{n}.pdf": b"%PDF-1.7 broken" for n in range(4)} | {"good.txt": b"Rye"}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    )
    expect(page.locator(".notice.failed")).to_contain_text(re.compile("bad0.*bad1.*bad2.*bad3", re.DOTALL))
    expect_faults(page, "status of 4")
