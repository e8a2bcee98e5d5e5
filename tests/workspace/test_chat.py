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
    page.get_by_role("radiogroup", name="Version").get_by_role("radio").last.check()
    expect(page.locator("del")).to_have_text("Feed the rye starter.")
    button(page, "Restore").click()
    eventually(lambda: content(kb, "a") == "Feed the rye starter.")


def test_the_log_follows_an_answer_until_the_reader_scrolls_back(vendors, page, visit):
    release = threading.Event()
    story = "\n\n".join(f"Line {number}." for number in range(60))
    vendors.script[EASY] = [
        f"---\nname: rye\n---\n\n{story}\n\nFirst end.",
        Say(f"Second start.\n\n{story}\n\nSecond end.", pause=lambda: release.wait(60)),
    ]
    visit()
    log = page.get_by_role("log")
    field(page, "Message").fill("One")
    button(page, "Send").dblclick()
    expect(page.get_by_text("First end.")).to_be_in_viewport()
    expect(log).to_contain_text("name: rye")
    expect(button(page, "Stop")).to_have_count(0)

    log.evaluate("log => log.scrollTo(0, 0)")
    expect(button(page, "Latest")).to_be_visible()
    enter(page, "Message", "Two")
    expect(log).to_contain_text("Second start.")
    expect(page.locator(".working")).to_be_in_viewport()

    top = log.evaluate("log => { log.scrollBy(0, -20); return log.scrollTop; }")
    expect(button(page, "Latest")).to_be_visible()
    release.set()
    expect(page.locator(".outcome").last).to_contain_text("1,100 tokens")
    assert log.evaluate("log => log.scrollTop") == top
    button(page, "Latest").click()
    expect(page.get_by_text("Second end.")).to_be_in_viewport()
    expect(page.locator(".said")).to_have_text(["One", "Two"])


def put_two_passages(kb):
    speed = "# Speed\n\nRye ferments fast. " + "Lorem ipsum. " * 200
    colour = "# Colour\n\nRye bakes dark. " + "Dolor sit. " * 200
    kb.put(f"{speed}\n\n{colour}", id="rye", title="Flour")


def test_a_models_two_citations_of_one_item_open_their_own_passages(vendors, page, visit, kb):
    put_two_passages(kb)
    answer = "It bakes dark ([[rye|Rye]]), and it ferments fast ([[rye|Rye]]). Loaves are dark. [[rye|Rye]] Be fast."
    vendors.script[EASY] = [use("search_content_embeddings", query="rye"), answer, (401, "Wrong key")]
    visit()
    enter(page, "Message", "What is rye like?")
    expect(page.locator(".outcome")).to_contain_text("2,200 tokens")
    for position, lines in enumerate(["5-7", "1-3", "5-7"]):
        page.locator(".assistant a").nth(position).click()
        expect(page).to_have_url(re.compile(f"id=rye&lines={lines}"))

    enter(page, "Message", "And spelt?")
    expect(page.get_by_role("log").locator(".alert")).to_have_text(
        f"The model openai:{EASY} did not accept the key (401): Wrong key. "
        "Check the setting openai_key, or OPENAI_API_KEY."
    )


def test_two_excerpts_of_one_item_open_their_own_passages(page, visit, kb):
    put_two_passages(kb)
    visit()
    enter(page, "Message", "rye")
    expect(page.locator(".assistant")).to_contain_text(re.compile("ferments fast.*bakes dark", re.DOTALL))
    expect(page.locator(".assistant blockquote")).to_have_count(2)
    for position, lines in enumerate(["1-3", "5-7"]):
        page.locator(".assistant a").nth(position).click()
        expect(page).to_have_url(re.compile(f"id=rye&lines={lines}"))


def test_integrate_runs_once_and_its_failure_stays_until_dismissed(vendors, page, visit, kb):
    release = threading.Event()
    vendors.reply = lambda request: release.wait(60) and "No plan."
    kb.put("Feed the rye starter.", id="a", title="Rye starter")
    visit("item?id=a")
    button(page, "Integrate").dblclick()
    expect(page.locator(".integration")).to_contain_text("Looking for connections")
    page.reload()
    expect(button(page, "Integrate")).to_be_disabled()
    page.get_by_role("link", name="Activity").click()
    release.set()
    page.go_back()
    failure = page.get_by_role("alert").filter(has_text="Integrate failed.")
    expect(failure).to_have_text(
        "Integrate failed. The reply of the model openai:gpt-6.1-sol is not JSON. Try again, or choose another model."
    )
    page.reload()
    assert failure.locator("p").evaluate("text => text.scrollWidth <= text.clientWidth")
    assert len(vendors.requests) == 1
    button(failure, "Dismiss").click()
    expect(page.locator(".integration")).to_have_count(0)
    expect(button(page, "Integrate")).to_be_enabled()
