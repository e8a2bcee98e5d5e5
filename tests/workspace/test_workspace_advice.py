"""The workspace's suggestion of a multilingual embedder."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, field


@pytest.fixture
def server(serve, kb, real_embedder):
    """A server with the default embedder, on a store of German notes."""
    for place in ("Garten", "Wald", "Hof"):
        kb.put(f"Die Kinder spielen im {place}, und die Eltern sind nicht da.")
    return serve(embedder=real_embedder)


def test_the_advice_says_what_to_set_and_stays_dismissed(page, visit):
    visit()
    advice = page.get_by_role("complementary", name="Search in other languages")
    expect(advice.locator("code").first).to_have_text('embedder = "multilingual"')
    button(page, "Dismiss this advice").click()
    expect(advice).to_be_hidden()
    page.reload()
    expect(field(page, "Search")).to_be_visible()
    page.get_by_text("Die Kinder spielen im Wald").first.wait_for()
    expect(advice).to_be_hidden()
