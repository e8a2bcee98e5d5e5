"""What stands around an item's text in the workspace: its outline, notes, backlinks, edges and tags."""

from playwright.sync_api import expect

from tests.support.browser import button, enter, eventually_on, expect_faults, field, wait_for_fault
from tests.support.waiting import eventually

FILLER = "Words that take up room.\n\n" * 30
SECTIONS = ["## Sowing", "## Care", "### Watering\n\nLittle and often. ^often", "## Care\n\nAgain."]
GUIDE = "".join(f"{section}\n\n{FILLER}" for section in SECTIONS)


def test_the_outline_and_anchors_lead_to_their_places_in_editing_and_reading(page, visit, kb):
    kb.put(GUIDE, id="guide", title="Guide")
    visit("item?id=guide&anchor=^often")
    text = page.locator(".text")
    expect(text.get_by_text("Little and often")).to_be_in_viewport()
    button(page, "Outline").click()
    outline = page.get_by_role("navigation", name="Outline")
    expect(outline.get_by_role("link")).to_have_text(["Sowing", "Care", "Watering", "Care"])
    current = outline.locator("[aria-current]")

    for view in ("Edit", "Read"):
        button(page, view).click()
        for _ in range(2):  # the second time, the address is the same
            outline.get_by_role("link", name="Care").last.click()
            expect(text.get_by_text("Again.").locator("visible=true")).to_be_in_viewport()
            expect(outline.get_by_role("link").last).to_have_attribute("aria-current", "location")
            page.locator("main .scroll").evaluate("scroller => scroller.scrollTo(0, 400)")
            expect(current).to_have_text("Sowing")

    kb.call("append", id="guide", text="## Harvest")
    expect(outline.get_by_role("link").last).to_have_text("Harvest")


def test_a_file_shows_its_backlinks_and_tags_once_and_keeps_notes_in_view(page, visit, kb, write):
    files = {f"Day {number}.md": f'---\ncrop: "[[Rye]]"\n---\nDay {number}.' for number in range(21)}
    files["Rye.md"] = f"---\nseason: winter\n---\n{FILLER}"
    files["Loaf.md"] = f"{FILLER}Start early. Sift **the [[Rye|dark flour]]** twice. Then wait."
    folder = write(files)
    kb.add(folder)
    kb.wait()
    kb.call("tag", id=str(folder / "Rye.md"), tags={"dimension": "Farming"})
    kb.call("create_edge", from_id=str(folder / "Rye.md"), to_id=str(folder / "Day 0.md"), predicate="sown_on")
    page.set_viewport_size({"width": 1280, "height": 800})
    visit(f"item?id={(folder / 'Rye.md').as_uri()}")

    notes = field(page, "Your notes")
    expect(notes).not_to_be_in_viewport()
    button(page, "Keep notes in view").click()
    expect(notes).to_be_in_viewport()
    assert notes.bounding_box()["width"] > 500
    page.set_viewport_size({"width": 1900, "height": 800})
    expect(button(page, "Keep notes in view")).to_be_hidden()
    assert notes.bounding_box()["width"] > 260

    results = page.get_by_role("list", name="Results").get_by_role("listitem")
    page.get_by_role("article").get_by_role("link", name="Farming").click()
    expect(results).to_have_count(1)
    button(page, "Show 1 from its properties").click()
    page.get_by_role("region", name="Tags").get_by_role("link", name="season winter").click()
    eventually(lambda: "list.tag=season%3Dwinter" in page.evaluate("location.search"))

    edges = page.get_by_role("region", name="Edges").get_by_role("listitem")
    expect(edges).to_have_text(["Day 0"])
    button(page, "With links").click()
    expect(edges).to_have_count(23)
    backlinks = page.get_by_role("region", name="Backlinks")
    button(backlinks, "Show 2 more").click()
    expect(backlinks.get_by_role("link", name="crop")).to_have_count(21)
    backlinks.get_by_role("link", name="Sift the dark flour twice.", exact=True).click()
    expect(page.locator(".text .cited")).to_have_text("Start early. Sift the dark flour twice. Then wait.")
    expect(page.locator(".text .cited")).to_be_in_viewport()


def test_an_explanation_shows_whole_and_outlasts_a_failure_and_leaving_the_page(page, visit, kb):
    kb.put("Rye ferments fast.", id="rye", title="Rye")
    kb.put("Bake it hot.", id="oven", title="Ovens")
    long = "It is where the dough ends up, and so on. " * 12 + "\nA second line."

    def saved():
        return kb.call("query_edge", from_id="rye")["results"][0]["explanation"]

    visit("item?id=rye")
    button(page, "Add edge").click()
    page.get_by_role("option", name="Ovens").click()
    page.route("**/api/ops/create_edge", lambda route: route.abort())
    enter(page, "Explanation", long)
    expect(page.locator(".notice.failed")).to_be_visible()
    page.unroute_all()
    expect_faults(page, "ERR_FAILED")
    field(page, "Predicate").focus()
    kb.call("append", id="rye", text="Very fast.")
    expect(field(page, "Content")).to_contain_text("Very fast.")
    expect(field(page, "Predicate")).to_be_focused()
    button(page, "Link").click()
    why = field(page, "Explanation for Ovens")
    expect(why).to_have_value(long)
    assert why.evaluate("field => field.scrollHeight <= field.clientHeight + 1")
    why.fill("Dropped")
    why.press("Escape")
    expect(why).to_have_value(long)

    page.route("**/api/ops/update_edge", lambda route: route.abort())
    why.fill("Typed while the server is away")
    why.press("Enter")
    wait_for_fault(page, "ERR_FAILED")
    expect_faults(page, "ERR_FAILED")
    page.unroute_all()
    page.reload()
    eventually_on(page, lambda: saved() == "Typed while the server is away")

    page.get_by_role("region", name="Edges").get_by_role("link", name="Ovens").click()
    field(page, "Explanation for Rye").fill("Typed just before Back")
    page.go_back()
    eventually(lambda: saved() == "Typed just before Back")
