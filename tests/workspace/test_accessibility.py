"""What axe finds in the workspace, in real Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, enter, eventually_on

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
NOTE = """\
---
tags: [bread]
---
# Rye

See [[Spelt]] and [[Oats]], ==marked== #flour $a*b$.[^1]

## Steps

- [ ] Feed the starter

> [!tip]+ Warmth
> Keep it at 26 degrees.

| Flour | Hours |
|---|--:|
| rye | 3 |

```python
x = 1  # one
```

![[Oats]]

[^1]: Almanac
"""


class Auditor:
    """Runs axe in a page, once the page has what it has asked the server for."""

    def __init__(self, page):
        self._page = page
        self._unanswered = set()
        page.on("request", lambda request: "/api/ops/" in request.url and self._unanswered.add(request))
        page.on("requestfinished", lambda request: self._unanswered.discard(request))
        page.on("requestfailed", lambda request: self._unanswered.discard(request))

    def faults(self, within="body"):
        expect(self._page.locator(".loading")).to_have_count(0)
        eventually_on(self._page, lambda: not self._unanswered)
        if not self._page.evaluate("'axe' in window"):
            self._page.evaluate(AXE.read_text("utf-8"))
        run = "async within => (await axe.run(within, {resultTypes: ['violations']})).violations"
        found = self._page.evaluate(run, within)
        return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]


@pytest.fixture
def _something_on_each_page(kb, write):
    kb.add(write({"b.py": "def ferment():\n    return 'x'"}))
    kb.put("Good with [[Rye]], by `ferment`.", id="oats", title="Oats")
    kb.put(NOTE, id="rye", title="Rye", tags={"dimension": "Baking"})
    kb.call("pin", id="rye")
    kb.call("record_decision", topic="Flour", decision="Rye", rationale="Taste")
    kb.call("record_error_solution", error_message="OSError: too wet", solution="Add flour")
    kb.call("docs_write", filename="a.md", doc_type="guide", title="Baking", content="Knead.")
    kb.add(write({"b.py": "def ferment():\n    return 'y'"}))
    kb.wait()


@pytest.mark.usefixtures("_something_on_each_page")
@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 390)])
def test_axe_finds_nothing_serious_in_any_view(page, visit, theme, width):
    if not AXE.exists():
        pytest.skip("axe-core is absent. Install Node 20.19 or later, and run scripts/web.")
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size({"width": width, "height": 900})
    auditor = Auditor(page)
    visit()
    expect(page.get_by_role("link", name="Inbox, 1 waiting")).to_be_visible()
    assert auditor.faults() == []
    page.keyboard.press("Control+Alt+f")
    assert auditor.faults("dialog") == []
    page.keyboard.press("Escape")

    page.get_by_role("list", name="Results").get_by_role("link").filter(has_text="b.py").first.click()
    expect(page.locator("main .editor.code")).to_be_visible()
    assert auditor.faults("main") == []

    page.get_by_role("link", name="Items", exact=True).click()
    page.get_by_role("list", name="Pins").get_by_role("link").click()
    button(page, "Outline").click()
    for view, shown in {"Edit": ".cm-editor .katex", "Read": ".text > .markdown .katex", "Graph": "canvas"}.items():
        button(page.locator("main .toolbar"), view).click()
        expect(page.locator(f"main {shown}").first).to_be_visible()
        assert auditor.faults("main") == [], view
    button(page, "History").click()
    assert auditor.faults("main") == []

    for link in page.get_by_role("navigation", name="Pages").get_by_role("link").all()[1:]:
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        assert auditor.faults("main") == [], link.get_attribute("href")

    page.keyboard.press("Control+j")
    enter(page, "Message", "Rye?")
    expect(page.locator(".assistant")).to_be_visible()
    assert auditor.faults() == []
    page.keyboard.press("Control+k")
    page.keyboard.type("sign out")
    assert auditor.faults("dialog") == []
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Sign in to Lorewell")).to_be_visible()
    assert Auditor(page).faults() == []
