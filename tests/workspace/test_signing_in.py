"""Signing in and out, and what one user leaves for the next, in real Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, content, enter, eventually_on, expect_faults, field, write_at_end
from tests.support.waiting import eventually


@pytest.fixture
def token(kb):
    return lambda name, **more: kb.call("create_token", name=name, **more)["token"]


def sign_out(page, name):
    button(page, f"Signed in as {name}").click()
    button(page, "Sign out").click()
    expect(field(page, "Link or token")).to_be_visible()


def test_a_token_is_refused_with_its_reason_and_a_member_has_settings_without_an_error(page, server, token):
    member = token("baker", role="qa", projects=["shop"])
    page.goto(f"{server.url}/settings#token=wrong")
    expect(page.get_by_role("alert")).to_contain_text("does not know this token")
    expect_faults(page, "401")
    enter(page, "Link or token", f"{member[:8]}\u2019{member[8:]}")
    expect(page.get_by_role("alert")).to_contain_text("cannot hold the character (\u2019)")

    enter(page, "Link or token", f" \u201c{member}\u201d\u200b")
    expect(page.get_by_role("main")).to_contain_text("set by whoever runs this server")
    expect(button(page, "Dark")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    button(page, "Signed in as baker").click()
    expect(page.get_by_role("dialog")).to_contain_text("Your role is qa. You see shop, and what is in no project.")


def test_the_next_user_gets_nothing_of_the_last_whose_text_waits_for_them(page, server, kb, token):
    kb.put("Shared.", id="n", title="Rota")
    kb.put("Forty loaves.", id="order", title="Secret order", tags={"project": "shop"})
    first = token("first", projects=["shop"])
    page.goto(f"{server.url}/item?id=order#token={first}")
    enter(page, "Message", "How many loaves?")
    expect(page.get_by_role("log")).to_contain_text("Forty loaves.")
    field(page, "Message").fill("half a question")
    page.goto(f"{server.url}/item?id=n")
    page.route("**/api/ops/put", lambda route: route.abort())
    write_at_end(page, " Mine.")
    expect(page.get_by_text("Not saved").first).to_be_visible()

    kb.call("revoke_token", name="first")
    expect(page.get_by_text("The token of first no longer works.")).to_be_visible()
    page.unroute_all()
    expect_faults(page, "ERR_FAILED")
    expect_faults(page, "401")

    enter(page, "Link or token", token("second", projects=["mill"]))
    expect(field(page, "Content")).to_have_text("Shared.")
    expect(field(page, "Message")).to_have_value("")
    expect(page.locator("body")).not_to_contain_text("loaves")
    expect(page.get_by_role("navigation", name="Open items").get_by_role("link")).to_have_text(["Rota"])
    other_tab = page.context.new_page()
    other_tab.goto(server.url)
    expect(button(other_tab, "Signed in as second")).to_be_visible()
    sign_out(page, "second")
    expect(field(other_tab, "Link or token")).to_be_visible()
    other_tab.close()
    assert content(kb, "n") == "Shared."

    page.goto(f"{server.url}/#token={token('first', projects=['shop'])}")
    expect(field(page, "Message")).to_have_value("half a question")
    eventually_on(page, lambda: content(kb, "n") == "Shared. Mine.")
    assert kb.get("n")["author"] == "first"
    page.goto("about:blank")


def test_what_the_first_release_left_in_the_browser_goes_to_the_user_of_its_token(page, server, kb, token):
    kb.put("Shared.", id="n")
    left = {
        "lorewell.token": token("first"),
        "lorewell.unsent": "half a question",
        "lorewell.draft.x1.content.n": {"id": "n", "part": "content", "text": "Shared. Mine.", "base": "Shared."},
    }
    page.goto(server.url)
    expect(field(page, "Link or token")).to_be_visible()
    page.evaluate("left => Object.assign(localStorage, left)", {key: json.dumps(value) for key, value in left.items()})
    page.reload()
    expect(field(page, "Message")).to_have_value("half a question")
    eventually(lambda: content(kb, "n") == "Shared. Mine.")
    assert kb.get("n")["author"] == "first"
    page.goto("about:blank")
