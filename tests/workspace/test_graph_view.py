"""Seeing and walking the graph in the workspace."""

from itertools import combinations

from playwright.sync_api import expect

from tests.support.browser import button, expect_faults, field
from tests.support.waiting import eventually

NOTES = {
    "Loaf.md": "Made of [[Rye]] and [[Salt]]. ![[Recipes.base]]",
    "Rye.md": "Ground at the [[Mill]].",
    "Salt.md": "From the sea.",
    "Mill.md": "By the river.",
    "Recipes.base": "views:\n  - type: table\n    name: All\n",
}
BOXES = """labels => labels.map(label => {
  const { left, top, right, bottom } = label.getBoundingClientRect();
  return [label.textContent, [left, top, right, bottom]];
})"""


def graph(page):
    return page.get_by_role("group", name="Graph", exact=True)


def expect_labels(page, *titles):
    eventually(lambda: sorted(graph(page).get_by_role("link").all_inner_texts()) == sorted(titles))


def label_boxes(page):
    """Each label's left, top, right and bottom, once the picture is still."""
    expect(graph(page)).to_have_attribute("aria-busy", "false")
    return dict(graph(page).get_by_role("link").evaluate_all(BOXES))


def test_an_items_graph_is_walked_by_pointer_and_by_key_and_back(page, visit, kb, write):
    folder = write(NOTES)
    kb.add(folder)
    kb.wait()
    scripts = []
    page.on("request", lambda request: scripts.append(request.url))
    visit(f"item?id={(folder / 'Loaf.md').as_uri()}")
    expect(page.get_by_role("heading", name="Loaf")).to_be_visible()
    assert [url for url in scripts if "/GraphView" in url or ".worker" in url] == []

    button(page, "Graph").click()
    for script in ("GraphView", "layout.worker", "picture.worker"):  # an upgrade takes the old files away
        page.route(f"**/{script}-*.js", lambda route: route.fulfill(status=404))
        page.reload()
        expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("could not be loaded")
        page.unroute_all()
    expect_faults(page, "404")
    expect_faults(page, "could not be loaded")
    button(page, "Reload").click()
    centre = graph(page).locator("[aria-current]")
    expect_labels(page, "Loaf", "Rye", "Salt")
    expect(centre).to_have_text("Loaf")
    button(page, "2").click()
    expect_labels(page, "Loaf", "Rye", "Salt", "Mill")
    button(page, "1 step").click()
    button(page, "Attachments").click()
    expect_labels(page, "Loaf", "Rye", "Salt", "Recipes.base")

    graph(page).get_by_role("link", name="Rye").click()
    expect_labels(page, "Rye", "Loaf", "Mill")
    expect(page.get_by_text("On a walk from Loaf")).to_be_visible()
    expect(button(page, "Delete")).to_have_count(0)
    page.get_by_role("combobox", name="Find in the graph").press("ArrowDown")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(["Loaf1 link", "Mill1 link"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(centre).to_have_text("Mill")
    page.reload()
    expect_labels(page, "Mill", "Rye")
    page.go_back()
    expect(centre).to_have_text("Rye")
    page.go_back()
    expect_labels(page, "Loaf", "Rye", "Salt", "Recipes.base")

    page.go_forward()
    expect(centre).to_have_text("Rye")
    graph(page).locator("circle.ring").click(force=True)  # the dot itself is part of a picture
    expect(page.get_by_role("article")).to_contain_text("Ground at the Mill.")


def test_labels_keep_apart_and_the_view_outlasts_a_write(page, visit, kb, write):
    notes = {f"A rather long name for field {number}.md": f"Part {number} of the [[Farm]]." for number in range(70)}
    kb.add(write(notes | {"Farm.md": "Seventy fields.", "Alone.md": "No links."}))
    kb.wait()
    page.set_viewport_size({"width": 390, "height": 800})
    visit("graph")
    size = page.get_by_role("main").get_by_role("status")
    expect(size).to_have_text("72 items, 70 edges")
    boxes = graph(page).get_by_role("link")
    expect(graph(page)).to_have_attribute("aria-busy", "false")
    spots = [box for _, box in boxes.evaluate_all(BOXES)]
    assert len(spots) > 4
    assert all(left >= 0 and right <= 390 for left, _, right, _ in spots)
    for one, other in combinations(spots, 2):
        assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]

    button(page, "Linked only").click()
    expect(size).to_have_text("71 items, 70 edges")
    fitted = label_boxes(page)["Farm"]
    button(page, "Zoom in").click()
    graph(page).press("ArrowLeft")
    eventually(lambda: label_boxes(page)["Farm"][0] > fitted[0] + 30)
    left, top, _, _ = label_boxes(page)["Farm"]
    page.mouse.move(left + 5, top + 5)  # dragging from a label does not follow it
    page.mouse.down()
    page.mouse.move(left + 5, top + 45, steps=4)
    page.mouse.up()
    eventually(lambda: abs(label_boxes(page)["Farm"][1] - (top + 40)) <= 1)
    moved = label_boxes(page)["Farm"]
    kb.put("Beside [[A rather long name for field 3]].", id="barn", title="Bärn")
    kb.wait()
    expect(size).to_have_text("72 items, 71 edges")
    assert label_boxes(page)["Farm"] == moved

    page.get_by_role("combobox", name="Find in the graph").fill("barn")
    expect(graph(page).locator(".marked")).to_have_text("Bärn")
    page.keyboard.press("Shift+Enter")
    expect(field(page, "Content")).to_contain_text("Beside")
