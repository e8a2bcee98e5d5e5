"""Rendered Markdown, in real Chromium."""

from playwright.sync_api import expect

from tests.support.browser import button, enter

EASY = "gpt-6-luna"


def test_markup_stays_text_and_no_image_is_loaded(vendors, page, visit, kb, site):
    markup = f'<script>document.title="ran"</script><img src="{site.url}/a.png" onerror="document.title=1">'
    text = f'{markup}\n\n[one](javascript:alert(1)) <javascript:alert(1)> ![x]({site.url}/b.png) [[a"onclick=x|y]]'
    kb.put(text, id="a", title=markup, link="javascript:alert(1)", tags={"dimension": "<b>d</b>", "topic": markup})
    vendors.script[EASY] = [text]
    policy = visit("item?id=a").headers["content-security-policy"]
    assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)
    button(page, "Read").click()
    enter(page, "Message", markup)
    for shown in ("main .markdown:visible", ".assistant", ".said", ".results", "main footer"):
        expect(page.locator(shown)).to_contain_text("<script>")
    expect(page.locator(".outcome")).to_contain_text("easy")
    assert page.locator("#app :is(script, img[src], b, [onerror], [onclick], [href^=javascript])").count() == 0
    assert site.visits == []
