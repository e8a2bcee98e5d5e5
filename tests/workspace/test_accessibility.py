"""What axe finds in the workspace, in real Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import enter

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
PAGES = ["library", "graph", "decisions", "errors", "standards", "docs", "stale", "flows", "activity", "settings"]


@pytest.mark.parametrize(("theme", "width"), [("light", 1400), ("dark", 400)])
def test_axe_finds_nothing_serious_in_any_view(page, visit, kb, write, theme, width):
    if not AXE.exists():
        pytest.skip("axe-core is absent. Install Node 20.19 or later, and run scripts/web.")
    kb.put("# Rye\n\nSee [[Spelt]].\n\n```python\nx = 1  # one\n```", id="a", title="Rye", tags={"dimension": "Baking"})
    kb.add(file := write({"b.py": "def rye():\n    return 'x'"}) / "b.py")
    kb.call("pin", id="a")
    kb.call("record_decision", topic="Flour", decision="Rye", rationale="Taste")
    kb.call("record_error_solution", error_message="OSError: too wet", solution="Add flour")
    kb.call("docs_write", filename="a.md", doc_type="guide", title="Baking", content="Knead.")
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size({"width": width, "height": 900})

    def faults():
        expect(page.locator(".rail")).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text("utf-8"))
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]

    for path in ["", *PAGES, f"item?id={file.as_uri()}", "item?id=a"]:
        visit(path)
        assert faults() == [], path
    page.keyboard.press("Control+j")
    enter(page, "Message", "Rye?")
    expect(page.locator(".assistant")).to_be_visible()
    assert faults() == []
    page.keyboard.press("Control+k")
    page.keyboard.type("go to sett")
    assert faults() == []
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Settings")).to_be_visible()
