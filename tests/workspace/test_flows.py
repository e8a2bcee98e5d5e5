"""The page of flows, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.support.browser import button, field, write_over
from tests.support.waiting import eventually


def test_a_flow_shows_its_errors_and_its_trace(page, visit, kb):
    visit("flows?name=mine")
    write_over(page, "- do: putt", "State doc")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean 'put'?")
    expect(button(page, "Save")).to_be_disabled()
    write_over(page, "- {id: write, do: put, with: {id: a, content: x}}", "State doc")
    button(page, "Dry run").click()
    expect(page.get_by_role("region", name="Trace")).to_contain_text(re.compile("nothing was written.*write"))
    button(page, "Save").click()
    eventually(lambda: kb.get(".state/mine"))
    assert kb.get("a") == {}
    expect(button(page, "Discard changes")).to_have_count(0)
    write_over(page, "- {do: put, with: {id: a, content: '{params.a}|{params.b}|{params.c}'}}", "State doc")
    field(page, "Params").fill("""a=rye flour b='x y=1' c="oats" """)
    button(page, "Run").click()
    eventually(lambda: kb.get("a").get("content") == "rye flour|x y=1|oats")
    expect(button(page, "History and deletion")).to_be_visible()
    field(page, "Flow").select_option("after-write")
    expect(field(page, "State doc")).to_contain_text("Enriches")
    button(page, "Dry run").click()
    expect(page.locator(".alert")).to_contain_text("has no target")
