"""How the workspace words what has become of evidence."""

from playwright.sync_api import expect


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
