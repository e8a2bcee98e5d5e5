"""The chat panel and Integrate, in real Chromium."""

import re
import threading

from playwright.sync_api import expect

from tests.support.browser import button, content, enter, field
from tests.support.replies import ids
from tests.support.vendors import Say, use
from tests.support.waiting import eventually

EASY = "gpt-6-luna"
HARD = "claude-sonnet-5-5"


def test_chat_in_both_modes_outlasts_a_reload_and_can_be_undone(vendors, page, visit, kb):
    kb.put("Rye ferments fast.", id="rye", title="Rye flour")
    vendors.script[EASY] = [use("create_node", title="Spelt", content="Older than wheat."), "Saved, near [[rye|Rye]]."]
    vendors.script[HARD] = ["Second thoughts."]
    visit("item?id=rye")
    chat = page.get_by_role("complementary")
    expect(chat.get_by_role("list", name="What the agent sees")).to_have_text("Rye flour")
    enter(page, "Message", "Note spelt")
    expect(chat).to_contain_text(re.compile(r"create node.*Saved, near Rye\..*\$0\.\d+", re.DOTALL))
    assert "Rye ferments fast." in str(vendors.sent(EASY)[0])

    button(page, "Hard").click()
    page.reload()
    expect(button(page, "Hard")).to_have_attribute("aria-pressed", "true")
    enter(page, "Message", "Are you sure?")
    expect(chat).to_contain_text("Second thoughts.")
    assert "Note spelt" in str(vendors.sent(HARD)[0])

    button(chat, "Undo").click()
    button(page, "Undo 1 item").click()
    eventually(lambda: ids(kb.find("wheat")) == [])


def test_a_turn_can_be_stopped_and_a_worker_has_a_tab(vendors, page, visit):
    release = threading.Event()

    def reply(body):
        if "Count sheep" in str(body["input"][0]) or "delegate" not in str([tool["name"] for tool in body["tools"]]):
            return "Forty sheep."
        if "Slowly" in str(body["input"]):
            return Say("Once upon a time", pause=lambda: release.wait(60))
        return "Started." if "function_call_output" in str(body) else use("delegate", task="Count sheep")

    vendors.script[EASY] = reply
    visit()
    enter(page, "Message", "Hand it over")
    expect(page.locator(".worker")).to_contain_text("Worker completed: Count sheep")
    page.get_by_role("button", name="completed Count sheep").click()
    expect(page.get_by_role("log")).to_contain_text("Forty sheep.")
    enter(page, "Message", "Slowly")
    expect(page.get_by_role("log")).to_contain_text("Once upo")
    button(page, "Stop").click()
    expect(page.get_by_role("log")).to_contain_text("Stopped")
    release.set()


def test_a_tool_call_opened_during_a_turn_stays_open_after_it(vendors, page, visit):
    release = threading.Event()
    vendors.script[EASY] = [use("query_nodes", query="rye"), Say("Nothing on rye.", pause=lambda: release.wait(60))]
    visit()
    enter(page, "Message", "Look for rye")
    page.locator(".tool summary").click()
    release.set()
    expect(page.locator(".outcome")).to_contain_text("easy")
    expect(page.locator(".tool")).to_have_attribute("open", "")


def test_a_new_conversation_can_start_while_a_turn_goes_on(vendors, page, visit):
    release = threading.Event()
    vendors.script[EASY] = [Say("Once upon a time", pause=lambda: release.wait(60)), "Quickly."]
    visit()
    enter(page, "Message", "Slowly")
    expect(page.get_by_role("log")).to_contain_text("Once upo")
    button(page, "New conversation").click()
    enter(page, "Message", "Again")
    expect(page.locator(".assistant")).to_have_text("Quickly.")
    release.set()
    button(page, "Earlier conversations").click()
    button(page, "Slowly").click()
    expect(page.locator(".assistant")).to_have_text("Once upon a time")


def test_integrating_undoing_and_restoring(page, visit, kb):
    kb.put("Feed the rye starter.", id="a", title="Rye starter")
    kb.put("Feed the rye starter daily.", id="a")
    kb.put("A rye starter ferments fast.", id="b", title="Ferments")
    visit("item?id=a")
    button(page, "Integrate").click()
    expect(field(page, "Content")).to_contain_text("Connections")
    button(page, "Undo").click()
    button(page, "Undo 1 item").click()
    expect(field(page, "Content")).to_have_text("Feed the rye starter daily.")
    button(page, "History").click()
    field(page, "Version").select_option("1")
    expect(page.locator("del")).to_have_text("Feed the rye starter.")
    button(page, "Restore").click()
    eventually(lambda: content(kb, "a") == "Feed the rye starter.")
