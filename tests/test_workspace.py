"""The workspace, in real Chromium. Any error in its console fails a test."""

import re
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from replies import edges, eventually, ids
from vendors import Say, use

AXE = Path(__file__).parents[1] / "web/node_modules/axe-core/axe.min.js"
EASY, HARD = "gpt-6-luna", "claude-sonnet-5-5"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PAGES = ["graph", "decisions", "errors", "standards", "docs", "stale", "flows", "activity", "settings"]

expect.set_options(timeout=30_000)


@pytest.fixture
def page():
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=QUIET) as browser:
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.faults = []
        page.on("console", lambda message: message.type == "error" and page.faults.append(message.text))
        page.on("pageerror", lambda error: page.faults.append(str(error)))
        yield page
        assert page.faults == []


@pytest.fixture
def visit(page, server):
    """Opens a page, and leaves it before the server stops."""
    yield lambda path="": page.goto(server.link.replace("/#", f"/{path}#"))
    page.goto("about:blank")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def field(page, name):
    return page.get_by_label(name, exact=True).and_(page.locator("input, textarea, select, [contenteditable]"))


def enter(page, name, text):
    field(page, name).fill(text)
    field(page, name).press("Enter")


def write_at_end(page, text, name="Content"):
    field(page, name).press("Control+End")
    page.keyboard.type(text)


def write_over(page, text, name):
    """`fill` would select behind the editor's back, and race with it."""
    field(page, name).press("Control+a")
    page.keyboard.insert_text(text)


def content(kb, id):
    return kb.get(id)["content"]


def test_adding_searching_editing_linking_and_pinning(page, visit, kb):
    kb.put("Rye ferments fast.", id="rye", title="Rye flour")
    kb.put("Bake it hot.", id="oven", title="Ovens")
    visit()
    enter(page, "Add text, a URL or files", "Feed the starter daily.")
    expect(field(page, "Content")).to_have_text("Feed the starter daily.")
    (id,) = ids(kb.find("starter"))

    write_at_end(page, " Use [[Ry")
    page.get_by_role("option", name="Rye flour").click()
    eventually(lambda: content(kb, id) == "Feed the starter daily. Use [[rye|Rye flour]]")
    enter(page, "Add a dimension", "Baking")

    button(page, "Add edge").click()
    page.keyboard.type("Ovens")
    page.get_by_role("option", name="Ovens").click()
    enter(page, "Explanation", "where it ends up")
    expect(field(page, "Explanation for Ovens")).to_have_value("where it ends up")
    eventually(lambda: edges(kb, id) == {"references": ["rye"], "relates_to": ["oven"]})
    button(page, "Remove the edge with Ovens").click()
    eventually(lambda: edges(kb, id) == {"references": ["rye"]})

    button(page, "Pin").click()
    expect(page.get_by_role("list", name="Pins")).to_contain_text("Feed the starter")
    results = page.get_by_role("list", name="Results")
    page.get_by_role("button", name="Baking 1").click()
    expect(results.get_by_role("link")).to_have_count(1)
    page.get_by_role("button", name="Baking 1").click()
    page.keyboard.press("/")
    page.keyboard.type("ferment")
    expect(results.locator("mark")).to_have_text("ferments")
    page.keyboard.press("Enter")
    expect(field(page, "Title")).to_have_value("Rye flour")


def hold(page, operation):
    """Keep the server's next reply to an operation from the page, until the returned function is called."""
    held = []
    page.route(f"**/api/ops/{operation}", lambda route: held.append((route, route.fetch())), times=1)

    def wait():
        eventually(lambda: page.wait_for_timeout(10) or held)
        return lambda: held[0][0].fulfill(response=held[0][1])

    return wait


@pytest.mark.parametrize("width", [1400, 400])
def test_no_key_is_lost_after_a_shortcut(page, visit, width):
    page.set_viewport_size({"width": width, "height": 900})
    page.clock.install(time=0)
    visit("docs")
    expect(page.get_by_role("heading", name="Docs")).to_be_visible()
    page.clock.pause_at(3600)  # on a busy machine, keys arrive before timers fire
    page.keyboard.type("/rye")
    page.keyboard.press("Control+j")
    page.keyboard.type("one ")
    page.keyboard.press("Control+k")
    page.keyboard.type("write to\ntwo ")
    page.keyboard.press("Control+k")
    page.keyboard.press("Control+j")
    page.keyboard.type("three")
    assert (page.input_value("#search"), page.input_value("#message")) == ("rye", "one two three")


def test_a_shortcut_opens_a_collapsed_panel(page, visit):
    visit()
    page.get_by_role("separator", name="Resize the list").press("Enter")
    expect(field(page, "Search")).not_to_be_in_viewport()
    page.keyboard.type("/rye")
    expect(field(page, "Search")).to_be_in_viewport(ratio=1)
    expect(field(page, "Search")).to_have_value("rye")


def test_enter_in_the_palette_opens_what_was_typed_and_not_what_was_on_show(page, visit, kb):
    kb.put("Bake it hot.", id="oven", title="Ovens")
    kb.put("Rye ferments fast.", id="rye", title="Rye flour")
    visit()
    expect(field(page, "Search")).to_be_visible()
    page.keyboard.press("Control+k")
    expect(page.get_by_role("option", name="Rye flour")).to_be_visible()
    asked = hold(page, "find_titles")
    page.keyboard.type("Ovens\n")
    asked()()
    expect(field(page, "Title")).to_have_value("Ovens")


def test_a_new_note_is_written_without_the_mouse(page, visit, kb):
    visit()
    button(page.get_by_role("search"), "New note").click()
    expect(field(page, "Title")).to_be_focused()
    spelt = ("Spelt", "Older than wheat.")
    page.keyboard.type("\n".join(spelt))
    eventually(lambda: [(hit["title"], hit["excerpt"]) for hit in kb.find("spelt")["results"]] == [spelt])


def test_a_write_from_elsewhere_leaves_the_cursor_in_its_field(page, visit, kb):
    kb.put("Bake it hot.", id="oven", title="Ovens")
    kb.put("Rye ferments fast.", id="rye")
    visit("item?id=rye")
    button(page, "Add edge").click()
    page.get_by_role("option", name="Ovens").click()
    field(page, "Predicate").focus()
    kb.call("append", id="rye", text="Very fast.")
    expect(field(page, "Content")).to_contain_text("Very fast.")
    expect(field(page, "Predicate")).to_be_focused()


def test_a_write_made_while_an_item_first_loads_is_shown(page, visit, kb):
    visit()
    expect(page.get_by_text("Nothing here yet")).to_be_visible()
    kb.put("old", id="a")
    asked, results = hold(page, "get"), page.get_by_role("list", name="Results")
    results.get_by_role("link").click()
    release = asked()
    kb.put("new", id="a")
    expect(results).to_contain_text("new")
    release()
    expect(field(page, "Content")).to_have_text("new")


def test_the_cursor_stays_where_it_is_through_an_autosave_and_an_edit_elsewhere(page, visit, kb):
    kb.put("Start. End.", id="note")
    visit("item?id=note")
    field(page, "Content").press("Control+Home")
    page.keyboard.type("One ")
    eventually(lambda: content(kb, "note") == "One Start. End.")
    page.wait_for_function("() => localStorage.getItem('lorewell.draft.content.note') === null")
    page.keyboard.type("two ")
    eventually(lambda: content(kb, "note").count(" ") == 3)
    assert content(kb, "note") == "One two Start. End."
    page.wait_for_function("() => localStorage.getItem('lorewell.draft.content.note') === null")
    kb.put("Only one two Start. End.", id="note")
    expect(field(page, "Content")).to_contain_text("Only")
    page.keyboard.type("three ")
    expect(field(page, "Content")).to_have_text("Only one two three Start. End.")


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


def test_a_file_is_read_at_the_cited_passage_with_notes_beside_it(page, visit, kb, write):
    sections = [f"## Part {n}\n\n{'Filler words. ' * 70}" for n in range(9)]
    path = write({"a.md": "\n\n".join([*sections, "## Quince\n\nQuince ripens in October."])}) / "a.md"
    kb.add(path)
    visit()
    expect(field(page, "Message")).to_be_visible()
    page.route("**/api/ops/get_conversation", lambda route: None)  # the turn stays as it was streamed
    enter(page, "Message", "When does quince ripen?")
    page.get_by_role("log").get_by_role("link").click()
    expect(page.locator("main p.cited").last).to_have_text("Quince ripens in October.")
    expect(page.locator("main p.cited").last).to_be_in_viewport()
    page.unroute("**/api/ops/get_conversation")
    page.go_back()
    page.reload()
    page.get_by_role("log").get_by_role("link").click()
    expect(page.locator("main p.cited").last).to_have_text("Quince ripens in October.")
    write_at_end(page, "Buy some.", "Your notes")
    eventually(lambda: kb.get(path.as_uri())["notes"] == "Buy some.")
    page.locator("input[type=file]").set_input_files(write({"b.py": "def pick():\n    return 1"}, "more") / "b.py")
    expect(page.locator("main .tok-keyword").first).to_have_text("def")


def test_a_write_from_elsewhere_appears_without_a_reload(page, visit, kb, cli):
    kb.put("one", id="a", title="First")
    visit("item?id=a")
    expect(field(page, "Content")).to_have_text("one")
    cli("put", "From the terminal")
    cli("append", "a", "two")
    expect(page.get_by_role("list", name="Results")).to_contain_text("From the terminal")
    expect(field(page, "Content")).to_have_text("onetwo")


def test_an_edit_over_a_newer_version_loses_neither_text(page, visit, kb):
    kb.put("base", id="a")
    visit("item?id=a")
    expect(field(page, "Content")).to_have_text("base")
    held = []
    page.route("**/api/ops/get", lambda route: held.append(route))
    write_at_end(page, " mine")
    kb.put("theirs", id="a")
    page.unroute("**/api/ops/get")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Conflict.*theirs.*base mine", re.DOTALL))
    assert content(kb, "a") == "theirs"
    button(page, "Keep both").click()
    eventually(lambda: content(kb, "a") == "theirs\n\n---\n\nbase mine")


def test_text_typed_while_the_server_is_down_is_kept(page, visit, server, kb):
    kb.put("before", id="a")
    visit("item?id=a")
    expect(field(page, "Content")).to_have_text("before")
    server.stop()
    write_at_end(page, " and during")
    enter(page, "Message", "A question")
    expect(page.locator("main")).to_contain_text("Not saved yet")
    page.goto("about:blank")
    server.start()
    visit()
    expect(field(page, "Message")).to_have_value("A question")
    eventually(lambda: content(kb, "a") == "before and during")
    page.faults[:] = [fault for fault in page.faults if "net::ERR_" not in fault]


def test_markup_stays_text_and_no_image_is_loaded(vendors, page, visit, kb, site):
    markup = f'<script>document.title="ran"</script><img src="{site.url}/a.png" onerror="document.title=1">'
    text = f'{markup}\n\n[one](javascript:alert(1)) <javascript:alert(1)> ![x]({site.url}/b.png) [[a"onclick=x|y]]'
    kb.put(text, id="a", title=markup, link="javascript:alert(1)", tags={"dimension": "<b>d</b>", "topic": markup})
    vendors.script[EASY] = [text]
    policy = visit("item?id=a").headers["content-security-policy"]
    assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)
    button(page, "Read").click()
    enter(page, "Message", markup)
    for shown in ("main .markdown", ".assistant", ".said", ".results", "main footer"):
        expect(page.locator(shown)).to_contain_text("<script>")
    expect(page.locator(".outcome")).to_contain_text("easy")
    assert page.locator("#app :is(script, img, b, [onerror], [onclick], [href^=javascript])").count() == 0
    assert site.visits == []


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


def test_a_long_list_draws_only_the_rows_in_view(page, visit, kb, write):
    kb.add(write({f"{n}.txt": f"note {n}" for n in range(450)}))
    visit()
    rows = page.get_by_role("list", name="Results")
    expect(rows).to_be_visible()
    for _ in range(300):
        if rows.evaluate("list => { list.parentElement.scrollTop = 1e6; return list.offsetHeight }") == 450 * 72:
            break
        page.wait_for_timeout(100)
    assert (rows.evaluate("list => list.offsetHeight"), rows.get_by_role("link").count() < 40) == (450 * 72, True)


@pytest.mark.parametrize(("theme", "width"), [("light", 1400), ("dark", 1400), ("light", 400)])
def test_axe_finds_nothing_serious_in_any_view(page, visit, kb, write, theme, width):
    if not AXE.exists():
        pytest.skip("axe-core is not installed; run scripts/web")
    kb.put("# Rye\n\nSee [[Spelt]].\n\n```python\nx = 1  # one\n```", id="a", title="Rye", tags={"dimension": "Baking"})
    kb.add(file := write({"b.py": "def rye():\n    return 'x'"}) / "b.py")
    kb.call("pin", id="a")
    kb.call("record_decision", topic="Flour", decision="Rye", rationale="Taste")
    kb.call("record_error_solution", error_message="OSError: too wet", solution="Add flour")
    kb.call("docs_write", filename="a.md", doc_type="guide", title="Baking", content="Knead.")
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size({"width": width, "height": 900})

    def faults():
        expect(page.locator(".rail")).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)
        page.evaluate(AXE.read_text("utf-8"))
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]

    for path in ["", *PAGES, f"item?id={file.as_uri()}", "item?id=a"]:
        visit(path)
        assert faults() == [], path
    page.keyboard.press("Control+j")
    enter(page, "Message", "Rye?")
    expect(page.locator(".assistant")).to_be_visible()
    assert faults() == []
    page.keyboard.press("Control+k")
    page.keyboard.type("go to sett")
    assert faults() == []
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Settings")).to_be_visible()


def test_a_stale_note_shows_its_diff_until_it_is_confirmed(page, visit, kb, write):
    kb.add(write({"a.py": "def lifetime():\n    return 30\n"}))
    kb.put("A month, by `lifetime`.", id="n", title="Tokens")
    visit("item?id=n")
    expect(page.get_by_role("link", name="a.py::lifetime")).to_be_visible()
    kb.add(write({"a.py": "def lifetime():\n    return 7\n"}))
    expect(page.locator(".doubts ins")).to_have_text("+    return 7")
    expect(page.get_by_label("Results").get_by_text("stale")).to_be_visible()
    page.get_by_role("link", name="Stale", exact=True).click()
    button(page, "It still holds").click()
    expect(page.get_by_text("Nothing is stale")).to_be_visible()
