"""Writing a note: its live preview, its keys, its links and its images."""

import base64
import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import Held, content, expect_faults, field, write_at_end
from tests.support.waiting import eventually

NOTE = """\
---
flour: rye
---
# Rye loaf

A **dense**, ==dark== loaf[^1] for #winter, as in [[Ovens#Steam]] and [[Spelt]]. It costs $a*b + c*d$. ^intro

- [ ] Feed the starter
- [x] Buy flour

> [!tip] Wait
> - [ ] Cut it tomorrow

| Grain | Grams |
|:--|--:|
| Rye meal | 500 |
| [Malt][mill][^1] | 5 |

$$
x^2
$$

```python
return 1
```

```mermaid
graph LR
  Mix --> Bake
```

![[crumb.png]]

---

[^1]: Sour.

[mill]: oven"""

SEND_FILE = """(target, [kind, name, encoded]) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))], name, {type: "image/png"}));
    const {left, top} = target.getBoundingClientRect();
    const init = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
    const drop = new DragEvent("drop", {...init, clientX: left + 1, clientY: top + 5});
    target.dispatchEvent(kind === "paste" ? new ClipboardEvent("paste", init) : drop);
}"""
PASTE_TEXT = """(target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(new ClipboardEvent("paste", {bubbles: true, cancelable: true, clipboardData}));
}"""


def png(width):
    """A picture of this width, in base64."""
    data = io.BytesIO()
    Image.new("RGB", (width, 20), "tan").save(data, "PNG")
    return base64.b64encode(data.getvalue()).decode()


def line(page, text):
    return field(page, "Content").locator(".cm-line", has_text=text)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_note_is_rendered_except_where_the_cursor_is(page, visit, kb):
    kb.call("upload_file", name="crumb.png", content=png(30))
    kb.put("# Heat\n\n## Steam\n\nUse a tray.", id="oven", title="Ovens")
    kb.put(NOTE, id="loaf")
    page.set_viewport_size({"width": 1400, "height": 1500})
    visit("item?id=loaf")
    text = field(page, "Content")
    expect(text.locator(".cm-h1")).to_have_text("Rye loaf")
    expect(line(page, "dense")).to_contain_text("A dense, dark loaf1 for #winter, as in Ovens › Steam and Spelt.")
    expect(text.locator(".cm-missing")).to_have_text("Spelt")
    expect(text.locator(".katex annotation")).to_have_text(["a*b + c*d", "x^2"])
    expect(text.get_by_role("cell", name="500")).to_have_css("text-align", "right")
    expect(text.locator(".tok-keyword")).to_have_text("return")
    expect(text.locator("[data-placing=frontMatter]")).to_contain_text("rye")
    expect(text.locator("[data-placing=block] :is(svg[aria-roledescription], img)")).to_be_visible()
    expect(text.locator("[data-placing=under] img")).to_have_js_property("naturalWidth", 30)
    expect(text).not_to_contain_text(re.compile(r"---|```|\$|\^intro|\[!tip|-->"))

    line(page, "Rye loaf").click()
    expect(text.locator(".cm-h1")).to_have_text("# Rye loaf")
    text.get_by_role("cell", name="Rye meal").click()
    expect(line(page, "Rye meal")).to_have_text("| Rye meal | 500 |")
    press(page, *["ArrowDown"] * 4)
    expect(line(page, "x^2").last).to_have_text("x^2")
    expect(text.get_by_role("table")).to_be_visible()
    press(page, *["ArrowUp"] * 4, "End")
    page.keyboard.type("\n| Salt | 9 |")
    eventually(lambda: content(kb, "loaf") == NOTE.replace("500 |", "500 |\n| Salt | 9 |"))

    text.get_by_role("checkbox", name="Cut it tomorrow").click()
    text.get_by_role("checkbox", name="Feed the starter").click()
    line(page, "Buy flour").click()
    press(page, "Control+Enter")
    edited = NOTE.replace("[ ]", "[x]").replace("[x] Buy", "[ ] Buy").replace("500 |", "500 |\n| Salt | 9 |")
    eventually(lambda: content(kb, "loaf") == edited)

    for mark in (text.get_by_role("link", name="Footnote 1"), text.locator(".cm-footnote").first):
        line(page, "Rye loaf").click()
        mark.click()
        expect(line(page, "Sour")).to_have_text("[^1]: Sour.")
    expect(text.get_by_role("link", name="Malt")).to_have_attribute("href", "/item?id=oven")
    text.locator(".wiki", has_text="Ovens").click()
    expect(page).to_have_url(re.compile("id=oven.*Steam"))


def test_the_keys_of_a_writer_and_finding_in_a_long_note(page, visit, kb):
    start = "| Grain |\n|---|\n| Emmer |\n\n" + "Knead.\n\n" * 2000 + ">" * 5000 + " Deep\n\n# Steps\n"
    kb.put(start, id="a")
    visit("item?id=a")
    field(page, "Content").press("Control+End")
    expect(page.locator(".cm-h1")).to_have_text("Steps")
    page.keyboard.type("1. Mix\nRest")
    press(page, "Tab", "Enter", "Control+b")
    page.keyboard.type("Fold")
    press(page, "Control+b", "Enter", "Shift+Tab")
    page.keyboard.type("Bake hot")
    press(page, "Control+Shift+ArrowLeft", "Control+i")
    field(page, "Content").evaluate(PASTE_TEXT, "https://example.org/heat")
    press(page, "End", "Enter", "Enter")
    page.keyboard.type("Cool.\n```py\nif x:\ny\n```\n- Slice\nEat")
    written = "1. Mix\n   1. Rest\n   2. **Fold**\n2. Bake *[hot](https://example.org/heat)*\n\nCool.\n"
    written += "```py\nif x:\n  y\n```\n- Slice\n- Eat"
    eventually(lambda: content(kb, "a") == start + written)
    assert line(page, "Eat").bounding_box()["y"] < page.viewport_size["height"] - 60

    kb.put("Wait.\n\n" * 40, id="tall")
    loading = Held(page, "resolve_link")
    page.keyboard.insert_text("\n\n![[tall]]\n\nLast")
    written += "\n\n![[tall]]\n\nLast"
    loading.wait()
    loading.release()
    expect(page.locator("main .framed p")).to_have_count(40)
    expect(line(page, "Last")).to_be_in_viewport()

    press(page, "Escape", "Tab")
    expect(field(page, "Content")).not_to_be_focused()
    field(page, "Content").press("Control+f")
    page.keyboard.type("emmer\n")
    expect(page.locator(".cm-searchMatch-selected")).to_be_in_viewport()
    expect(line(page, "Emmer")).to_have_text("| Emmer |")
    press(page, "Escape", "ArrowRight", "Shift+Tab")
    page.keyboard.type("Wheat")
    eventually(lambda: content(kb, "a") == start.replace("Grain", "Wheat") + written)


def test_a_link_is_completed_by_a_name_that_leads_to_its_item(page, visit, kb):
    kb.put("# Milling | sifting\n\nSlowly. ^slow", id="note-1", title="Rye flour")
    kb.put("Its id is the title of the next.", id="Spelt grain", title="Wheat")
    kb.put("The second.", id="note-3", title="Spelt grain")
    kb.put("Either.", id="note-4", title="Salt | sugar [draft]")
    kb.put("| Links |\n|---|\n", id="a")
    visit("item?id=a")
    write_at_end(page, "| [[Spel")
    page.get_by_role("option", name="Spelt grain").click()
    page.keyboard.type(" [[Salt\n |\n\n[[Rye\n ")
    expect(line(page, "Rye flour")).to_have_text("Rye flour ")
    page.keyboard.type("[[Rye flour#")
    page.get_by_role("option", name="Milling").click()
    page.keyboard.type(" [[Rye flour#^\n.")
    table = "| Links |\n|---|\n| [[note-3\\|Spelt grain]] [[note-4\\|Salt sugar draft]] |\n\n"
    page.keyboard.type(" [[Ry#^slow|slowly]]")
    press(page, *["ArrowLeft"] * len("#^slow|slowly]]"), "e")
    page.get_by_role("option", name="Rye flour").click()
    links = "[[Rye flour]] [[Rye flour#Milling sifting]] [[Rye flour#^slow]]. [[Rye flour#^slow|slowly]]"
    eventually(lambda: content(kb, "a") == table + links)
    expect(field(page, "Content").get_by_role("cell")).to_have_text("Spelt grain Salt sugar draft")

    page.keyboard.type(" [[C#]]")
    asking = Held(page, "resolve_link")
    press(page, "Alt+Enter")
    asking.wait()
    page.keyboard.type("!")
    asking.release()
    eventually(lambda: content(kb, "a") == f"{table}{links} [[C#]]!")
    field(page, "Content").get_by_role("link", name="Spelt").click()
    expect(field(page, "Content")).to_have_text("The second.")


def test_a_pasted_or_dropped_image_is_embedded_at_its_place(page, visit, kb):
    kb.put("Crumb: ", id="a", tags={"project": "bakery"})
    visit("item?id=a")
    text = field(page, "Content")
    text.press("Control+End")
    naming = Held(page, "resolve_link")
    text.evaluate(SEND_FILE, ["paste", "image.png", png(30)])
    naming.wait()
    expect(text.get_by_role("status")).to_have_text("Uploading…")
    page.keyboard.type(" open.")
    press(page, "Control+Home")
    page.keyboard.type("My ")
    naming.release()
    expect(text.locator("img[src]")).to_have_js_property("naturalWidth", 30)

    naming = Held(page, "resolve_link")
    text.evaluate(SEND_FILE, ["drop", "image.png", png(40)])
    naming.wait()
    page.get_by_role("link", name="Settings").click()
    expect(text).to_have_count(0)
    naming.release()
    page.go_back()
    expect(text.locator("img[src]").first).to_have_js_property("naturalWidth", 40)
    text.evaluate(SEND_FILE, ["paste", "torn.png", base64.b64encode(b"\x89PNG\0").decode()])
    expect(page.get_by_text("“torn.png” was not added.")).to_be_visible()
    expect_faults(page, "400")
    expect(text.get_by_role("status")).to_have_count(0)

    embed = r"!\[\[(Pasted image [0-9a-f]{8}\.png)\]\]"
    written = re.compile(rf"{embed}My Crumb: {embed} open\.")
    eventually(lambda: written.fullmatch(content(kb, "a")))
    ids = {kb.call("resolve_link", target=name)["id"] for name in re.findall(embed, content(kb, "a"))}
    assert [kb.get(id)["tags"]["project"] for id in ids] == ["bakery", "bakery"]
