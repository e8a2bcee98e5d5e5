"""How the workspace words what has become of evidence."""

from playwright.sync_api import expect

from tests.support.browser import button


def test_renamed_evidence_shows_both_names(page, visit, kb, write):
    kb.add(write({"a.py": "def lifetime():\n    return 30\n"}))
    kb.put("A month, by `lifetime`.", id="n")
    kb.add(write({"a.py": "def token_lifetime():\n    return 30\n"}))
    visit("item?id=n")
    expect(page.locator(".doubts p")).to_have_text("Stale: a.py::token_lifetime was renamed from lifetime.")
    kb.add(write({"a.py": "def token_lifetime():\n    return 7\n"}))
    expect(page.locator(".doubts p")).to_have_text(
        "Stale: a.py::token_lifetime was changed, and renamed from lifetime."
    )


def test_a_stale_note_shows_its_diff_until_it_is_confirmed(page, visit, kb, write):
    kb.add(write({"a.py": "def lifetime():\n    return 30\n"}))
    kb.put("A month, by `lifetime`.", id="n", title="Tokens")
    visit("item?id=n")
    expect(page.get_by_role("link", name="a.py::lifetime")).to_be_visible()
    kb.add(write({"a.py": "def lifetime():\n    return 7\n"}))
    expect(page.locator(".doubts ins")).to_have_text("+    return 7")
    expect(page.get_by_label("Results").get_by_text("stale")).to_be_visible()
    page.get_by_role("link", name="Inbox").click()
    button(page, "It still holds").click()
    expect(page.get_by_text("Nothing needs you")).to_be_visible()
