"""Rendered Markdown, in real Chromium."""

from playwright.sync_api import expect

from tests.support.browser import button, enter, field

EASY = "gpt-6-luna"
LIVE_MARKUP = "#app :is(script, img[src]:not([src^=blob]), b, [onerror], [onclick], [href^=javascript])"
NOTE = r"""---
MARKUP: MARKUP [one](javascript:alert(1))
tags: a"onclick=x
---
TEXT

> [!a"onclick="x] MARKUP
> A note[^a"onclick=x] and^[MARKUP].

| MARKUP |
|---|
| ![[gone|"onclick=x]] |

$\href{javascript:alert(1)}{x}$ $\includegraphics{SITE/c.png}$

```mermaid
flowchart LR
  A["<img src='SITE/d.png' onerror='alert(1)'>"]
```

[^a"onclick=x]: MARKUP
"""


def expect_all_drawn_as_text(page, note):
    for part in (".properties dd", ".callout-title", "th"):
        expect(note.locator(part).first).to_contain_text("<script>")
    expect(note.locator(".unshown")).to_have_text("“gone” was not found.")
    expect(note.locator(".katex")).to_have_count(2)
    expect(note.locator(".diagram img")).to_be_visible()
    assert page.locator(LIVE_MARKUP).count() == 0


def test_markup_stays_text_and_no_image_is_loaded(vendors, page, visit, kb, site):
    markup = f'<script>document.title="ran"</script><img src="{site.url}/a.png" onerror="document.title=1">'
    text = f'{markup}\n\n[one](javascript:alert(1)) <javascript:alert(1)> ![x]({site.url}/b.png) [[a"onclick=x|y]]'
    note = NOTE.replace("MARKUP", markup).replace("TEXT", text).replace("SITE", site.url)
    kb.put(note, id="a", title=markup, link="javascript:alert(1)", tags={"dimension": "<b>d</b>", "topic": markup})
    vendors.script[EASY] = [text]
    page.set_viewport_size({"width": 1400, "height": 1500})
    policy = visit("item?id=a").headers["content-security-policy"]
    assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)
    expect_all_drawn_as_text(page, field(page, "Content"))
    button(page, "Read").click()
    expect_all_drawn_as_text(page, page.locator("main .text > .markdown"))
    enter(page, "Message", markup)
    for shown in ("main .markdown:visible", ".assistant", ".said", ".results", "main footer"):
        expect(page.locator(shown)).to_contain_text("<script>")
    expect(page.locator(".outcome")).to_contain_text("easy")
    assert page.locator(LIVE_MARKUP).count() == 0
    assert site.visits == []
