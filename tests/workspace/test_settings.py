"""The page of settings, in real Chromium."""

from playwright.sync_api import expect

from tests.support.browser import button, enter, field
from tests.support.waiting import eventually


def test_settings_say_what_cannot_work_and_only_clear_removes_a_key(page, visit, tmp_path):
    visit("settings")
    enter(page, "Search key", "made-up")
    expect(page.locator(".setting .alert")).to_contain_text("No web search is set up")
    expect(field(page, "Search key")).to_have_attribute("placeholder", "Saved")
    field(page, "Search key").press("x")
    field(page, "Search key").press("Backspace")
    enter(page, "Service", "brave")
    expect(page.get_by_text("Saved, and now in use.")).to_be_visible()
    assert "made-up" in (tmp_path / "config.toml").read_text()
    button(page, "Clear").click()
    button(page, "Save settings").click()
    eventually(lambda: "made-up" not in (tmp_path / "config.toml").read_text())
