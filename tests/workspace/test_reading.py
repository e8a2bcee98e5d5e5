"""Reading an Obsidian note in the workspace, in real Chromium."""

import io
import re
from urllib.parse import quote

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import button, content, eventually_on, expect_faults
from tests.support.samples import pdf
from tests.support.waiting import eventually

LAZY_CHUNKS = {"maths": "katex", "diagrams": "mermaid", "graph": "/(libraries~)?GraphView-", "PDFs": "pdfjs"}
FILLER = "".join(f"Row {number} of the bed is weeded.\n\n" for number in range(60))

GARDEN = """\
---
tags: [spring]
soil:
  - "[[Loam]]"
sown: {{date}}
---
One line
and ==the *next*==, %%a secret%% H<sub>2</sub>O <span>raw</span> #beds [[Weeds]] ^opening

It costs $5 and $10, so $a*b + c*d$ but $\\frac{1$.[^tide] Also^[- [ ] In place.]

$$
x^2
$$

- [x] Dig

> [!tip] Outer
> > [!warning]- Inner
> > Folded words

| Crop | Kilos |
|:-:|--:|
| [[Loam\\|Beans]] | 4 |

```css
a { color: red }
```

```mermaid
flowchart LR
  Sow --> Reap
```

```mermaid
flowchart LR
  Sow --> --> (
```

![[bed.png|30]] ![A bed](pictures/bed.png) ![Far](FAR/far.png) ![[gone.png]]

![[Loam#Care]]

![[Loam#^rule]]

![[Loam]]

![[Crops.base]]

![[guide.pdf#page=2]]

[^tide]: Almanac
"""
LOAM = "Dark earth.\n\n![[Garden]]\n\n## Care\nMulch it.\n\n## Rules\n- Dig once\n- Never tread ^rule\n"


def png():
    data = io.BytesIO()
    Image.new("RGB", (60, 40), "green").save(data, "PNG")
    return data.getvalue()


def address(file):
    return f"item?id={quote(file.as_uri())}"


def test_a_watched_note_shows_as_in_obsidian(page, visit, kb, write, site):
    files = {"Garden.md": GARDEN.replace("FAR", site.url), "Loam.md": LOAM, "Crops.base": "views:\n  - name: All\n"}
    root = write(files | {"pictures/bed.png": png(), "guide.pdf": pdf("On sowing beans", "On reaping beans")})
    kb.add(root)
    visit(address(root / "Garden.md"))
    note = page.locator("main .text .markdown").first

    expect(note.locator("dt, dd")).to_have_text(["tags", "#spring", "soil", "Loam", "sown", "{{date}}"])
    opening = note.locator("> p").first
    expect(opening).to_have_text("One line and the next, H2O <span>raw</span> #beds Weeds")
    expect(opening.locator("br, mark, sub")).to_have_text(["", "the next", "2"])
    expect(note.locator("a.missing")).to_have_text(["Weeds"])
    expect(note.locator("annotation")).to_have_text(["a*b + c*d", "x^2"])
    expect(note).to_contain_text("It costs $5 and $10, so")
    expect(note.locator(".maths.failed")).to_have_text(re.compile(r"^\\frac\{1.*expected '\}'"))
    expect(note.locator("td").first).to_have_css("text-align", "center")
    expect(note.locator("td").last).to_have_css("text-align", "right")
    expect(note.locator("td a")).to_have_text("Beans")
    expect(note.locator("pre .tok-propertyName")).to_have_text("color")

    diagram = note.get_by_role("img", name="Diagram: flowchart LR Sow --> Reap")
    expect(diagram).not_to_have_js_property("naturalWidth", 0)
    expect(note.locator(".diagram.failed")).to_have_text(re.compile(r"Sow --> --> \(\s*Error at line 2"))
    light_picture = diagram.get_attribute("src")
    page.emulate_media(color_scheme="dark")
    expect(diagram).not_to_have_attribute("src", light_picture)

    expect(note.locator(".embed > img").first).to_have_css("height", "20px")
    expect(note.get_by_role("img", name="A bed")).to_have_js_property("naturalWidth", 60)
    expect(note.get_by_role("link", name="Image: Far")).to_have_attribute("href", f"{site.url}/far.png")
    assert site.visits == []
    expect(note.locator(".framed .markdown").nth(0)).to_have_text("CareMulch it.")
    expect(note.locator(".framed .markdown").nth(1)).to_have_text("Never tread")
    expect(note.locator(".unshown")).to_have_text(
        [
            "“gone.png” was not found.",
            "“Garden” is embedded in itself, so it is not shown again.",
            "“Crops.base” is a view that only Obsidian can show.",
        ]
    )
    expect(note.get_by_role("status")).to_have_text("Page 2 of 2")
    button(note, "Previous page").click()
    expect(note.get_by_role("img", name="Page 1")).to_be_visible()

    expect(note.get_by_text("Folded words")).to_be_hidden()
    note.locator(".callout .callout").get_by_text("Inner").click()
    expect(note.get_by_text("Folded words")).to_be_visible()

    task = note.get_by_role("checkbox", name="Dig")
    task.press("Space")
    expect(page.get_by_text("Lorewell never changes the source of this text.")).to_be_visible()
    expect(task).to_be_checked()

    expect(note.locator(".footnote p")).to_have_text(["Almanac", "- [ ] In place."])
    note.get_by_role("link", name="Footnote 1", exact=True).click()
    expect(note.get_by_text("Almanac")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(note.get_by_role("link", name="Footnote 1", exact=True)).to_be_focused()

    note.get_by_role("link", name="#beds").click()
    expect(page.locator(".results")).not_to_contain_text("Dark earth")
    expect(page.locator(".results")).to_contain_text("Garden")
    note.locator("dd").get_by_role("link", name="Loam").click()
    expect(page.get_by_role("heading", name="Loam", level=1)).to_be_visible()


def test_links_open_at_their_heading_block_lines_or_symbol(page, visit, kb, write):
    links = "[[#Late|own]] [[Loam#Rules|heading]] [[Loam#^rule|block]] [slug](Loam.md#care) [[Loam#L3|lines]]"
    root = write(
        {
            "Garden.md": f"{links} [[plan.py::reap|symbol]]\n\n{FILLER}## Late\n",
            "Loam.md": FILLER + LOAM.replace("![[Garden]]", ""),
            "plan.py": "def sow():\n    pass\n\n\ndef reap():\n    pass\n",
        }
    )
    kb.add(root)
    visit(address(root / "Garden.md"))
    places = {"own": "Late", "heading": "Rules", "block": "Never tread", "slug": "Care"}
    for label, cited in (places | {"lines": "Row 1 of the bed is weeded.", "symbol": "def reap():"}).items():
        page.locator("main .text").get_by_role("link", name=label, exact=True).click()
        expect(page.locator("main .cited").first).to_have_text(cited)
        expect(page.locator("main .cited").first).to_be_in_viewport()
        page.go_back()

    page.route("**/api/ops/resolve_link", lambda route: route.fulfill(status=500, json={}))
    kb.put("![[Loam]]", id="bed")
    visit("item?id=bed&view=read")
    expect(page.locator("main .unshown:visible")).to_contain_text("“Loam” cannot be shown.")
    expect_faults(page, "500")


def test_a_tick_or_a_write_leaves_the_reader_of_a_long_note_in_place(page, visit, kb):
    half = "".join(f"Row {number} of the bed is **weeded** and watered.\n\n" for number in range(1500))
    text = f"{half}## Jobs\n- [ ] Sow $x$\n- [ ] Reap\n\n{half}The end."
    kb.put(text, id="beds", title="Beds")
    visit("item?id=beds&view=read&anchor=Jobs")
    note = page.locator("main .text > .markdown")
    expect(note.locator(".katex")).to_be_in_viewport()
    assert note.locator("strong").count() < 1000
    page.mouse.move(700, 400)
    page.mouse.wheel(0, -200)
    eventually(lambda: note.locator(".katex").bounding_box()["y"] > 300)
    formula = note.locator(".katex").element_handle()

    task = note.get_by_role("checkbox", name="Reap")
    task.press("Space")
    ticked = text.replace("[ ] Reap", "[x] Reap")
    eventually_on(page, lambda: content(kb, "beds") == ticked)
    height = formula.bounding_box()["y"]
    kb.put("A new opening.\n\n" * 20 + ticked.replace("[ ] Sow", "[x] Sow"), id="beds", title="Beds")
    expect(note.get_by_role("checkbox", name="Sow")).to_be_checked()
    expect(task).to_be_focused()
    assert abs(formula.bounding_box()["y"] - height) < 2

    page.locator("main .scroll").first.evaluate("scroller => scroller.scrollTo(0, 0)")
    expect(note.locator("p").first).to_have_text("A new opening.")


def test_maths_diagrams_and_the_graph_are_loaded_only_when_needed(page, visit, kb):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))

    def loaded():
        return [name for name, chunk in LAZY_CHUNKS.items() if any(re.search(chunk, url) for url in fetched)]

    kb.put("Seeds cost $5.", id="note", title="Note")
    visit("item?id=note&view=read")
    expect(page.locator("main .text > .markdown")).to_have_text("Seeds cost $5.")
    assert loaded() == []
    kb.put("$x$", id="note")
    expect(page.locator("main .text > .markdown .katex")).to_be_visible()
    assert loaded() == ["maths"]
    kb.put('```mermaid\npie\n"Beans": 1\n```', id="note")
    expect(page.locator("main .text > .markdown .diagram img")).to_be_visible()
    assert loaded() == ["maths", "diagrams"]
    button(page.locator("main"), "Graph").click()
    expect(page.locator("main canvas").first).to_be_visible()
    assert loaded() == ["maths", "diagrams", "graph"]
