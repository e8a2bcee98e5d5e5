"""The page of settings, in real Chromium."""

from playwright.sync_api import expect

from tests.support.browser import button, enter, field
from tests.support.waiting import eventually


def test_settings_wait_to_be_saved_say_what_cannot_work_and_only_clear_removes_a_key(page, visit, tmp_path):
    visit("settings")
    field(page, "Each turn").fill("3")
    page.reload()
    expect(field(page, "Each turn")).to_have_value("3")
    field(page, "Search key").fill("made-up")
    page.get_by_role("link", name="Activity").click()
    page.get_by_role("link", name="Settings").click()
    expect(field(page, "Search key")).to_have_value("made-up")
    assert "made-up" not in page.evaluate("JSON.stringify(localStorage)")

    saves = []
    page.on("request", lambda request: request.method == "PUT" and saves.append(request.post_data_json))
    button(page, "Save settings").dblclick()
    expect(page.locator(".setting .alert")).to_contain_text("No web search is set up")
    expect(field(page, "Search key")).to_have_attribute("placeholder", "Saved")
    assert saves == [{"agent_spend": "3", "web_search_key": "made-up"}]

    field(page, "Search key").press("x")
    field(page, "Search key").press("Backspace")
    enter(page, "Service", "brave")
    expect(page.get_by_text("Saved, and now in use.")).to_be_visible()
    assert "made-up" in (tmp_path / "config.toml").read_text()
    button(page, "Clear").click()
    button(page, "Save settings").click()
    eventually(lambda: "made-up" not in (tmp_path / "config.toml").read_text())
