"""The page of standards, in real Chromium."""

from playwright.sync_api import expect

from tests.standards.forbidding import DOCUMENT
from tests.support.browser import button, expect_faults, field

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

    page.get_by_role("main").get_by_text("Never call banned").click()
    expect(page.locator("details[open] .tok-keyword")).to_have_text("func")


def test_a_rule_is_written_a_built_in_one_edited_and_reset_and_a_file_left_alone(page, visit, kb, write):
    def score(code):
        return kb.call("review_code", code=code, file_path="a.py")["score"]

    kb.add(write({"standards/shop.md": "## SHOP-001: Be kind\n\nAlways.\n"}))
    visit("standards?show=ours")
    page.get_by_role("main").get_by_text("Be kind").click()
    expect(button(page, "Edit it in standards/shop.md")).to_be_visible()
    button(page, "New rule").click()
    field(page, "Id").fill("shop-001")
    field(page, "Title").fill("Use the logger")
    field(page, "Why, examples and check").fill("```check python\npattern: print($$$)\n```")
    button(page, "Save").click()
    expect(page.locator("form [role=alert]")).to_contain_text("SHOP-001 is the id of “Be kind”.")
    field(page, "Id").fill("SHOP-002")
    page.keyboard.press("Enter")
    expect(page.locator("[data-entry=SHOP-002]")).to_be_focused()
    assert score("print(1)") == 90

    source = kb.put("## SHOP-003: Log in\n\nAlways.\n", title="Shop", tags={"kind": "standards", "project": "shop"})[
        "id"
    ]
    page.locator("[data-entry=SHOP-003]").focus()
    page.keyboard.press("e")
    field(page, "Markdown").fill("## SHOP-003: Log in\n\nMostly.\n")
    kb.call("delete", id=source)
    expect(page.get_by_text("This has been deleted meanwhile.")).to_be_visible()
    button(page, "Save").click()
    expect(page.locator("[data-entry=SHOP-003]")).to_be_focused()
    assert (kb.get(source)["title"], kb.get(source)["tags"]["project"]) == ("Shop", "shop")

    button(page.get_by_role("main"), "All").click()
    row = page.locator("[data-entry=CODE-002]")
    row.focus()
    page.keyboard.press("e")
    expect(field(page, "Markdown")).to_be_focused()
    built_in = field(page, "Markdown").input_value()
    field(page, "Markdown").fill(built_in.replace("Severity: warning", "Severity: dire"))
    button(page, "Save").click()
    expect(page.locator("form [role=alert]")).to_contain_text("is not a severity")
    expect_faults(page, "400")
    field(page, "Markdown").fill(built_in.replace("Severity: warning", "Severity: error"))
    button(page, "Save").click()
    expect(row).to_be_focused()
    expect(row.locator("summary")).to_contain_text("editederror")
    page.keyboard.press("r")
    button(page, "Reset to the built-in rule").click()
    expect(row.locator(".chip")).to_have_text("warning")
    expect(row.locator(".edited")).to_have_count(0)
    assert kb.get(".standard/CODE-002")["content"] == built_in
