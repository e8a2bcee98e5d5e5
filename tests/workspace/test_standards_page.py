"""The page of standards, in real Chromium."""

from playwright.sync_api import expect

from tests.standards.forbidding import DOCUMENT

GO_EXAMPLE = "\n```go bad\nfunc f() { banned(1) }\n```\n"


def test_a_rule_is_switched_off_and_on_and_shows_its_weakness_and_example(page, visit, kb):
    kb.put(DOCUMENT + GO_EXAMPLE, tags={"kind": "standards"})
    visit("standards")
    first = page.get_by_role("switch", name="Enforce NO-1")
    row = page.locator(".switched", has=first)
    expect(row).to_contain_text("CWE-78")

    first.uncheck()
    expect(row.locator(".chip")).to_have_text("off")
    expect(page.get_by_role("switch", name="Enforce NO-2")).to_be_checked()
    assert [rule["rule_id"] for rule in kb.call("get_standards")["switched_off"]] == ["NO-1"]
    first.check()
    expect(row.locator(".chip")).to_have_text("error")

    page.get_by_text("Never call banned").click()
    expect(page.locator("details[open] .tok-keyword")).to_have_text("func")
