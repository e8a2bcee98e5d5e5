"""The page of flows, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.support.browser import button, content, enter, field, write_over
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
    expect(page.locator(".ending")).to_have_text("Every rule that ran failed; nothing was written.")


def test_an_unsaved_flow_outlasts_a_reload_and_meets_others_changes(page, visit, kb):
    doc = "# {}\n- {{id: first, do: list_items}}\n- {{id: {}, do: append, with: {{id: log, text: '{{params.a}}'}}}}\n"
    kb.put("start", id="log")
    kb.put(doc.format("Old", "second"), id=".state/mine")
    visit("flows?name=mine")
    write_over(page, doc.format("Old", "renamed"), "State doc")
    field(page, "Params").fill("a=rye")
    enter(page, "New flow", "other")
    expect(field(page, "State doc")).to_contain_text("Say here what it does")
    write_over(page, "- return: done", "State doc")
    page.get_by_role("link", name="Activity").click()
    kb.put(doc.format("Theirs", "second"), id=".state/mine")
    page.reload()
    page.get_by_role("link", name="Flows").click()
    expect(field(page, "State doc")).to_have_text("- return: done")
    expect(page.locator("option", has_text="(unsaved)")).to_have_text(["mine (unsaved)", "other (unsaved)"])

    field(page, "Flow").select_option("mine")
    expect(field(page, "State doc")).to_contain_text(re.compile("Theirs.*renamed"))
    button(page, "Run").dblclick()
    expect(page.locator(".ending")).to_have_text("Done.")
    assert content(kb, "log") == "start\nrye"

    kb.put(doc.format("Theirs", "last"), id=".state/mine")
    expect(page.get_by_role("alert")).to_contain_text("Conflict.")
    button(page, "Go on with mine; theirs stays in history").click()
    button(page, "Save").dblclick()
    expect(page.locator("option", has_text="(unsaved)")).to_have_text(["other (unsaved)"])
    assert content(kb, ".state/mine") == doc.format("Theirs", "renamed")


def test_a_built_in_flow_is_tried_with_its_fragments_saved_and_reset(page, visit, kb):
    default = content(kb, ".state/find-deep")
    kb.put("order: before\nrules: [{id: extra, do: list_items}]", id=".state/find-deep/more")
    page.set_viewport_size({"width": 1280, "height": 600})
    visit("flows?name=find-deep")
    write_over(page, "- {when: has(params.x), then: nowhere}\n- return: {with: {flour: rye}}" + "\n" * 60, "State doc")
    expect(page.get_by_role("alert")).to_contain_text("line 1: There is no flow 'nowhere'")
    button(page, "Dry run").click()
    expect(page.locator(".rule", has_text="extra")).to_be_in_viewport(ratio=1)
    returned = page.get_by_role("region", name="Returned data")
    expect(returned).to_contain_text('"flour": "rye"')
    expect(returned).to_be_in_viewport(ratio=1)

    button(page, "Save anyway").click()
    button(page, "Reset to default").click()
    expect(page.get_by_role("dialog").locator("del").first).to_contain_text("nowhere")
    button(page, "Reset").click()
    expect(field(page, "State doc")).to_contain_text(default.splitlines()[0])
    assert (kb.get(".state/find-deep")["version"], content(kb, ".state/find-deep")) == (0, default)
