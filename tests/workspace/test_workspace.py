"""The workspace, in real Chromium. Any error in its console fails a test."""

import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import Held, button, content, enter, expect_faults, field, write_at_end, write_over
from tests.support.replies import edges, ids
from tests.support.vendors import Say, use
from tests.support.waiting import eventually

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
EASY = "gpt-6-luna"
HARD = "claude-sonnet-5-5"
PAGES = ["library", "graph", "decisions", "errors", "standards", "docs", "stale", "flows", "activity", "settings"]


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


def test_a_write_made_while_an_item_first_loads_is_shown(page, visit, kb):
    visit()
    expect(page.get_by_text("Nothing here yet")).to_be_visible()
    kb.put("old", id="a")
    held = Held(page, "get")
    results = page.get_by_role("list", name="Results")
    results.get_by_role("link").click()
    held.wait()
    kb.put("new", id="a")
    expect(results).to_contain_text("new")
    held.release()
    expect(field(page, "Content")).to_have_text("new")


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


def test_hidden_tabs_leave_connections_free_and_catch_up_when_shown(page, visit, kb):
    def hide(tab, hidden):  # without a screen, every tab counts as visible
        script = "value => Object.defineProperty(document, 'hidden', {value, configurable: true})"
        tab.evaluate(f"value => ({script})(value).dispatchEvent(new Event('visibilitychange'))", hidden)

    for tab in [page, *(page.context.new_page() for _ in range(6))]:  # Chromium allows six connections
        visit("", tab)
        expect(tab.get_by_text("Nothing here yet")).to_be_visible()
        hide(tab, True)
    kb.put("See the ovens.", title="S")
    hide(page, False)
    expect(page.locator(".excerpt")).to_have_text("See the ovens.")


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
    with page.expect_file_chooser() as asked:
        button(page, "Choose files").click()
    asked.value.set_files(write({"b.py": "def pick():\n    return 1"}, "more") / "b.py")
    expect(page.locator("main .tok-keyword").first).to_have_text("def")


def test_a_write_from_elsewhere_appears_without_a_reload(page, visit, kb, cli):
    kb.put("one", id="a", title="First")
    visit("item?id=a")
    expect(field(page, "Content")).to_have_text("one")
    cli("put", "From the terminal")
    cli("append", "a", "two")
    expect(page.get_by_role("list", name="Results")).to_contain_text("From the terminal")
    expect(field(page, "Content")).to_have_text("onetwo")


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
    assert page.locator("#app :is(script, img[src], b, [onerror], [onclick], [href^=javascript])").count() == 0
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
    expect(button(page, "Discard changes")).to_have_count(0)
    write_over(page, "- {do: put, with: {id: a, content: '{params.a}|{params.b}|{params.c}'}}", "State doc")
    field(page, "Params").fill("""a=rye flour b='x y=1' c="oats" """)
    button(page, "Run").click()
    eventually(lambda: kb.get("a").get("content") == "rye flour|x y=1|oats")
    expect(button(page, "History and deletion")).to_be_visible()
    field(page, "Flow").select_option("after-write")
    expect(field(page, "State doc")).to_contain_text("Enriches")
    button(page, "Dry run").click()
    expect(page.locator(".alert")).to_contain_text("has no target")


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


def test_every_file_that_cannot_be_added_is_named(page, visit):
    visit()
    files = {f"bad{n}.pdf": b"%PDF-1.7 broken" for n in range(4)} | {"good.txt": b"Rye"}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    )
    expect(page.locator(".notice.failed")).to_contain_text(re.compile("bad0.*bad1.*bad2.*bad3", re.DOTALL))
    expect_faults(page, "status of 4")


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


@pytest.mark.parametrize(("theme", "width"), [("light", 1400), ("dark", 400)])
def test_axe_finds_nothing_serious_in_any_view(page, visit, kb, write, theme, width):
    if not AXE.exists():
        pytest.skip("axe-core is absent. Install Node 20.19 or later, and run scripts/web.")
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
        if not page.evaluate("'axe' in window"):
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
