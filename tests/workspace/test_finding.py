"""Searching, filtering and opening hits, at a desk and on a phone, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.support.browser import Held, button, enter, expect_faults, field
from tests.support.replies import ids
from tests.support.samples import pdf
from tests.support.waiting import eventually

ADD_BOX = "Add text, a URL or files"
PHONE = {"width": 390, "height": 700}
FILLER = "".join(f"Line {n} says little.\n\n" for n in range(60))
LONG_TEXT = f"{FILLER}A quince ripens late.\n\n{FILLER}"

# Returns the marked words of the open item that are on the screen and not covered.
MARKS_IN_VIEW = """() => {
    const marks = [...document.querySelectorAll("main .cm-content mark"), ...CSS.highlights.get("matched-words") ?? []];
    const shown = marks.filter(mark => {
        const box = mark.getBoundingClientRect();
        return box.width > 0 && document.elementFromPoint(box.x + 2, box.y + 2)?.closest("main .item");
    });
    return shown.map(mark => mark.textContent ?? mark.toString()).join(" ");
}"""
PASTE_FROM_WORD = """box => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "Rye");
    clipboardData.setData("text/html", "<p>Rye</p>");
    clipboardData.items.add(new File(["a picture of the text"], "image.png", {type: "image/png"}));
    box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def rows(page):
    return page.get_by_role("list", name="Results").get_by_role("link")


def expect_titles(page, *titles):
    expect(rows(page).locator("strong")).to_have_text(list(titles))


def expect_marks(page, words):
    page.wait_for_function(f"words => ({MARKS_IN_VIEW})() === words", arg=words)


def add_filter(page, words):
    button(page.get_by_role("search"), "Filter").click()
    page.keyboard.type(f"{words}\n")
    expect(page.get_by_role("dialog")).to_have_count(0)


def scroll_top(page):
    return page.locator(".result-list").evaluate("list => list.scrollTop")


def test_each_kind_of_hit_opens_with_its_words_marked_in_view_and_takes_the_focus(page, visit, kb, write):
    code = "".join(f"def step_{n}():\n    return {n}\n\n\n" for n in range(60))
    files = {"page.md": LONG_TEXT, "plain.txt": f"Plain.\n\n{LONG_TEXT}", "other.md": "Nothing of the sort."}
    files["Medlar jelly.md"] = "Boil them.\n\n## Jars\n\nWarm them first."
    files["fruit.pdf"] = pdf("Of quince trees." + "\nLittle." * 45 + "\nA quince ripens late.")
    folder = write(files | {"tool.py": f"{code}def pick():\n    return 'quince ripens'\n"})
    kb.add(folder)
    kb.call("put", id=(folder / "other.md").as_uri(), notes=f"Mine.\n\n{LONG_TEXT}")
    kb.put(f"Typed.\n\n{LONG_TEXT}", id="typed", title="Typed")
    visit()
    field(page, "Search").fill("quince ripens")
    rows(page).filter(has=page.locator("mark")).filter(has_text="fruit.pdf").click()
    expect(page.locator(".pdf-pages")).to_be_focused()
    expect(page.locator("[data-mark=hit]").first).to_be_attached()
    expect(page.locator(".textLayer span", has_text="ripens")).to_be_in_viewport()
    focused_for = {
        "page.md": page.locator("main .scroll:has(.item)"),
        "plain.txt": page.locator("main .scroll:has(.item)"),
        "tool.py": field(page, "Code"),
        "other.md": field(page, "Your notes"),
        "Typed": field(page, "Content"),
    }
    for name, focused in focused_for.items():
        rows(page).filter(has=page.locator("mark")).filter(has_text=name).click()
        expect(focused).to_be_focused()
        expect_marks(page, "quince ripens")

    page.reload()
    expect_marks(page, "quince ripens")
    page.keyboard.press("Control+e")
    expect(button(page, "Read")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Control+e")
    page.keyboard.type("ripe ")
    eventually(lambda: "A ripe quince ripens late." in kb.get("typed")["content"])
    expect_marks(page, "")

    enter(page, "Search", "medlar jel")
    expect(page.get_by_role("heading", level=1).locator("mark")).to_have_text(["Medlar", "jelly"])
    expect(page.locator("main .cited")).to_have_count(0)


def test_filters_the_search_and_the_view_are_kept_in_the_address_and_always_on_show(page, visit, kb, write):
    files = {
        "Trips/Japan/Kyoto.md": '---\ntags: [travel/asia]\nnear:\n  - "[[Nara]]"\n---\n',
        "Trips/Kit.md": "> [!tip] Pack\n> **light**, see [[Kyoto|the city]]\n\n| a | b |\n|---|---|\n| $x^2$ | `**k` |",
        "Trips/fares.py": "# fares\nprint(rows[[0]], a**b**c)",
        "Kitchen.md": "Knives.",
    }
    kb.add(write(files))
    kb.put("Rye ferments fast.", id="rye", tags={"tag": "flour"})
    visit("item?id=rye")
    button(page, "Read").click()
    steps = page.evaluate("history.length")
    add_filter(page, "folder trips")
    expect(rows(page)).to_have_count(3)
    excerpts = {
        "Trips/Kit.md": "Pack light, see the city · a · b · x^2 · **k",
        "Trips/fares.py": "# fares print(rows[[0]], a**b**c)",
    }
    for path, excerpt in excerpts.items():
        expect(rows(page).filter(has_text=path).locator(".excerpt")).to_have_text(excerpt)
    add_filter(page, ".md")
    add_filter(page, "#travel")
    field(page, "Search").press_sequentially("kyo")
    expect(rows(page).locator("mark")).to_have_text("Kyoto")
    field(page, "Search").fill("nara")
    expect(rows(page).locator("mark")).to_have_text("Nara")
    expect(rows(page).locator(".excerpt")).to_have_text("tags: travel/asia · near: Nara")
    assert page.evaluate("history.length") == steps

    page.get_by_role("link", name="Settings").click()
    page.reload()
    page.go_back()
    chips = page.get_by_role("group", name="Filters").get_by_role("button")
    expect(chips).to_have_text(["Trips/", ".md", "#travel"])
    expect(field(page, "Search")).to_have_value("nara")
    expect(button(page, "Read")).to_have_attribute("aria-pressed", "true")
    expect_titles(page, "Kyoto")

    page.get_by_role("main").get_by_role("link", name="flour").click()
    expect_titles(page, "Rye ferments fast.")
    expect(rows(page).get_by_text("Rye ferments fast.")).to_have_count(1)
    page.get_by_role("link", name="Items", exact=True).click()
    expect(page.get_by_text("Nothing is open")).to_be_visible()
    kb.call("delete", id="rye")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    expect(page.get_by_text("Adds with #flour")).to_be_visible()
    page.locator("input[type=file]").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"Spelt"})
    expect(rows(page)).to_contain_text(["Spelt"])
    button(page, "Remove the filter #flour").click()
    expect(rows(page)).to_have_count(5)


def test_a_long_list_is_walked_by_keyboard_and_holds_still_through_a_write(page, visit, kb, write):
    kb.add(write({f"{n}.txt": f"note {n}" for n in range(450)}))
    names = [found["title"] for found in kb.call("list_items", limit=450)["results"]]
    focused = page.locator(".result:focus strong")
    visit()
    expect(rows(page).first).to_be_visible()
    for key in ("/", "ArrowDown", "j", "j", "k", " "):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text(names[1])
    expect(focused).to_have_text(names[1])
    for key in ("Enter", "Control+Alt+j"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text(names[2])
    page.keyboard.press("Control+Alt+,")
    expect(page.get_by_role("heading", level=1)).to_have_text(names[1])
    page.keyboard.press("Escape")

    def end_reaches_last_row():
        page.keyboard.press("End")  # it goes as far as the pages that have been fetched
        return focused.inner_text() == names[-1]

    eventually(end_reaches_last_row)
    assert rows(page).count() < 40

    offsets = []
    page.on("request", lambda sent: "list_items" in sent.url and offsets.append(sent.post_data_json["offset"]))
    top = focused.bounding_box()["y"]
    row_height = page.locator(".results > li").first.bounding_box()["height"]
    with page.expect_response("**/list_items"):
        kb.put("The newest.", id="new", title="New")
    kb.call("delete", id=kb.call("list_items", offset=420)["results"][0]["id"])
    expect(page.get_by_role("list", name="Results")).to_have_css("height", f"{449 * row_height:.0f}px")
    assert (focused.inner_text(), focused.bounding_box()["y"]) == (names[-1], top)
    assert len(set(offsets)) == 1

    field(page, "Search").fill("note")
    expect(rows(page).locator("mark").first).to_be_visible()
    assert scroll_top(page) == 0
    field(page, "Search").fill("")
    expect(rows(page).first).to_contain_text("The newest.")


def test_text_in_the_add_box_is_added_once_whatever_the_server_is_doing(page, serve, kb, site):
    site.pages["/rye"] = "<title>Rye</title><p>Rye ferments fast, and makes a dense loaf.</p>"
    server = serve(fetch_allow="127.0.0.1")
    page.goto(server.link)
    held = Held(page, "website_extract")
    enter(page, ADD_BOX, f"{site.origin}/rye")
    page.keyboard.type("Feed the starter.\n\n")
    held.release()
    expect(rows(page)).to_have_count(2)
    expect(field(page, ADD_BOX)).to_have_value("")

    def fail(route):
        if "Buy rye." in route.request.post_data:  # it arrives, and only the reply is lost
            route.fetch()
        route.abort()

    page.route("**/api/ops/put", fail)
    enter(page, ADD_BOX, "Buy rye.")
    expect(rows(page)).to_have_count(3)
    (edited,) = ids(kb.find("buy"))
    kb.put("Buy barley.", id=edited)
    enter(page, ADD_BOX, "Never mind.")
    enter(page, ADD_BOX, "Buy spelt.")
    page.keyboard.type("Half a th")
    unsent = page.get_by_role("list", name="Not yet added")
    expect(unsent).to_have_text("WaitingBuy rye.WaitingNever mind.WaitingBuy spelt.")
    other_tab = page.context.new_page()
    other_tab.route("**/api/ops/put", lambda route: route.abort())
    other_tab.goto(server.link)
    button(other_tab.get_by_role("listitem").filter(has_text="Never mind."), "Discard it").click()
    expect(unsent).to_have_text("WaitingBuy rye.WaitingBuy spelt.")
    other_tab.close()
    page.goto("about:blank")
    page.unroute_all()
    page.goto(server.link)
    expect(rows(page)).to_have_count(4)
    expect(unsent).to_have_count(0)
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert (kb.call("list_items")["count"], kb.get(edited)["content"]) == (4, "Buy barley.")
    expect(field(page, ADD_BOX)).to_have_value("Half a th")
    for words in ("Feed the starter.", "Buy spelt."):
        (id,) = ids(kb.find(words.split()[-1]))
        assert (kb.get(id)["content"], kb.get(id)["version"]) == (words, 1)

    uploads = []
    page.on("request", lambda sent: "/uploads" in sent.url and uploads.append(sent.url))
    field(page, ADD_BOX).evaluate(PASTE_FROM_WORD)
    enter(page, ADD_BOX, f"{site.origin}/gone")
    expect(page.locator(".notice.failed")).to_be_visible()
    expect(field(page, ADD_BOX)).to_have_value(f"{site.origin}/gone")
    assert uploads == []
    page.goto("about:blank")
    expect_faults(page, "Failed to load resource")


def test_a_phone_goes_between_the_list_and_an_item_and_can_be_turned(page, visit, kb):
    for n in range(20):
        kb.put(f"Loaf number {n}.", id=f"loaf{n}", title=f"Loaf {n}")
    kb.call("pin", id="loaf3")
    page.set_viewport_size(PHONE)
    visit("item?id=loaf3")
    expect(field(page, "Content")).to_be_visible()
    assert page.locator(".toolbar").evaluate("bar => bar.scrollWidth") <= PHONE["width"]
    expect(page.locator(".rail").get_by_text("Inbox")).to_be_in_viewport()
    page.get_by_role("link", name="Items", exact=True).click()
    pins = page.get_by_role("list", name="Pins")
    expect(pins).to_be_in_viewport()
    expect(rows(page).first).to_be_visible()
    page.locator(".result-list").evaluate("list => list.scrollTo(0, 700)")
    expect(pins).not_to_be_in_viewport()

    rows(page).filter(has_text="Loaf 9").click()
    expect(field(page, "Title")).to_have_value("Loaf 9")
    field(page, "Add a tag").press_sequentially("half")
    for size in ({"width": 1000, "height": 390}, PHONE):
        page.set_viewport_size(size)
        expect(page.get_by_role("group", name="Panel")).to_have_count(1 if size == PHONE else 0)
        expect(field(page, "Add a tag")).to_be_focused()
        expect(field(page, "Add a tag")).to_have_value("half")
    page.keyboard.press("Escape")
    page.go_back()
    expect(rows(page).filter(has_text="Loaf 9")).to_be_in_viewport()
    assert scroll_top(page) == 700

    pins.get_by_role("link").click()
    page.keyboard.press("Control+k")
    expect(page.get_by_role("option", name="New note")).to_have_text(re.compile("Ctrl Alt N$"))
    page.keyboard.type("unpin\n")
    eventually(lambda: kb.call("list_pins")["results"] == [])
    page.keyboard.press("Control+Alt+n")
    expect(field(page, "Title")).to_be_focused()
