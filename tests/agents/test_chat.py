import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from lorewell import InputError, NotFoundError
from tests.support.vendors import Say, use
from tests.support.waiting import eventually

EASY = "gpt-6-luna"
HARD = "claude-sonnet-5-5"
BOTH = pytest.mark.parametrize(("agent", "name"), [("easy", EASY), ("hard", HARD)])


class Talk:
    def __init__(self, kb):
        self.kb = kb
        self.id = None

    def __call__(self, message, agent=None, status="completed", **more):
        turn = self.kb.call("chat", message=message, conversation_id=self.id, agent=agent, **more)
        assert turn["status"] == status, turn["error"]
        self.id = turn["conversation_id"]
        return turn

    def rows(self):
        return [(row["role"], row["text"]) for row in self.kb.call("get_conversation", id=self.id)["messages"]]


@pytest.fixture
def talk(kb):
    return Talk(kb)


def unmarked(value):
    """Without the breakpoints, which move on with the conversation and are no part of what is cached."""
    if isinstance(value, dict):
        return {key: unmarked(inner) for key, inner in value.items() if key != "cache_control"}
    return [*map(unmarked, value)] if isinstance(value, list) else value


@BOTH
def test_a_turn_uses_a_tool_and_records_its_cost(kb, talk, vendors, agent, name):
    kb.put("The kiln reached cone six.", id="kiln")
    vendors.script[name] = [use("query_nodes", query="kiln"), "It reached cone six: [[kiln|Kiln]]."]
    turn = talk("How hot was it?", agent)
    assert (turn["answer"], turn["method"]) == ("It reached cone six: [[kiln|Kiln]].", "llm")
    assert "reached cone six" in json.dumps(vendors.sent(name)[1])
    assert [role for role, _ in talk.rows()] == ["user", "tool", "assistant"]
    spend = turn["spend"]
    assert [spend[key] for key in ("calls", "input_tokens", "cached_tokens", "output_tokens")] == [2, 2000, 1200, 200]
    assert 0 < spend["cost"] == kb.call("kb_stats")["spent_today"]["cost"]


def test_the_prefix_survives_turns_changes_of_focus_and_switches(kb, talk, vendors):
    for id in "abc":
        kb.put(f"All about {id}", id=id)
    vendors.script = {EASY: [use("think", thought="x")], HARD: [use("think", thought="y")]}
    for number, (agent, focus) in enumerate(
        [("easy", "a"), ("hard", "a"), ("hard", "b"), ("easy", "c"), ("hard", None), ("easy", "a")]
    ):
        kb.call("pin", id="abc"[number % 3])
        talk(f"Message {number}", agent, focus=focus)
    for name, fixed, growing in ((EASY, "instructions", "input"), (HARD, "system", "messages")):
        requests = vendors.sent(name)
        assert len(requests) == 4
        for earlier, later in pairwise(requests):
            assert json.dumps([earlier["tools"], earlier.get(fixed)]) == json.dumps([later["tools"], later.get(fixed)])
            assert json.dumps(unmarked(later[growing])).startswith(json.dumps(unmarked(earlier[growing]))[:-1])
    for request in vendors.sent(HARD):
        cached = "".join(
            block["text"]
            for block in request["system"][
                : 1 + max(n for n, b in enumerate(request["system"]) if "cache_control" in b)
            ]
        )
        assert 2 <= json.dumps(request).count('"cache_control"') <= 4
        assert ("cache_control" in request["tools"][-1], "- integrate:" in cached, "knowledge base" in cached) == (
            True,
        ) * 3
    assert {(request["reasoning"]["effort"], request["store"]) for request in vendors.sent(EASY)} == {("low", False)}
    assert len({request["prompt_cache_key"] for request in vendors.sent(EASY)}) == 1


def test_a_switch_brings_the_whole_conversation_and_no_thinking(talk, vendors, connect):
    vendors.script[EASY] = [Say(calls=[("think", {"thought": "a plan"})], thinking="EASY MUSING"), "First answer"]
    vendors.script[HARD] = [Say("Second answer", thinking="HARD MUSING")]
    talk("First question")
    talk.kb = connect()  # as after a restart
    talk("Second question", "hard")
    assert talk("Third question")["agent"] == "hard"
    talk("Fourth question", "easy")
    to_hard = json.dumps(vendors.sent(HARD)[-1])
    to_easy = json.dumps(vendors.sent(EASY)[-1])
    for text in ("First question", "a plan", "First answer", "Second question", "Second answer", "Third question"):
        assert (text in to_hard, text in to_easy) == (True, True), text
    assert ["EASY MUSING" in to_hard, "sealed" in to_hard, "HARD MUSING" in to_easy] == [False] * 3
    assert "HARD MUSING" in to_hard


def test_which_model_each_agent_gets(connect, monkeypatch):
    def models(**settings):
        return [agent["model"] for agent in connect(**settings).call("list_agents")["agents"]]

    luna = "openai:gpt-6-luna"
    sol = "openai:gpt-6.1-sol"
    sonnet = "anthropic:claude-sonnet-5-5"
    assert models() == [None] * 4
    assert models(anthropic_key="k") == [sonnet] * 4
    assert models(openai_key="k") == [luna, luna, luna, sol]
    assert models(openai_key="k", anthropic_key="k", mini_model="anthropic:small") == [
        luna,
        sonnet,
        "anthropic:small",
        sol,
    ]
    assert models(openai_key="k", model="local", model_url="http://model.test/v1") == ["local"] * 4


def test_a_user_adds_an_agent_and_a_bad_one_is_refused(kb, talk, vendors):
    kb.put("extends: easy\nprompt: Speak in haiku.\ntools: [query_nodes]\neffort: high", id=".agent/poet")
    talk("Hello", "poet")
    (request,) = vendors.sent(EASY)
    assert ([tool["name"] for tool in request["tools"]], request["reasoning"]["effort"]) == (["query_nodes"], "high")
    assert "Speak in haiku." in json.dumps(request)
    for text, cause in {
        "grants: [delete]": "bad grants",
        "effort: light": "bad effort",
        "tools: [query_node]": "query_nodes",
        "tool: []": "'tools'",
    }.items():
        with pytest.raises(InputError, match=cause):
            kb.put(f"extends: easy\n{text}", id=".agent/poet")
    with pytest.raises(InputError, match="only delegated tasks"):
        talk("Hello", "wise")


@BOTH
@pytest.mark.parametrize("status", [429, 500])
def test_an_error_is_retried_a_few_times_and_the_conversation_goes_on(talk, vendors, agent, name, status):
    vendors.script[name] = [status, "Recovered", *[status] * 3]
    assert talk("One", agent)["answer"] == "Recovered"
    assert str(status) in talk("Two", status="failed")["error"]
    assert (len(vendors.sent(name)), talk("Three")["answer"]) == (5, "Done.")
    assert json.dumps(vendors.sent(name)[-1]).count("Two") == 1


@BOTH
def test_a_timeout_ends_in_a_clear_message(connect, vendors, agent, name):
    talk = Talk(connect(model_timeout=1))
    vendors.script[name] = [Say("Half of this", pause=lambda: time.sleep(3))]
    assert "failed" in talk("One", agent, "failed")["error"]
    assert talk("Two")["answer"] == "Done."


@pytest.mark.parametrize(("agent", "name"), [("easy", EASY), ("hard", HARD), ("easy", "local")])
@pytest.mark.parametrize(
    "say", [Say("Half of this", ending="cut"), Say(calls=[("create_node", {"title": "Half"})], ending="cut")]
)
def test_a_stream_that_is_cut_short_is_not_taken_for_a_reply(connect, vendors, agent, name, say):
    talk = Talk(connect(**vendors.settings("local") if name == "local" else {}))
    vendors.script[name] = [say]
    assert "broke off" in talk("One", agent, "failed")["error"]
    assert (talk("Two")["answer"], talk.kb.call("kb_stats")["items"]) == ("Done.", 0)


@BOTH
def test_malformed_arguments_go_back_to_the_model_a_few_times(talk, vendors, agent, name):
    broken = Say(calls=[("query_nodes", '{"query": ')])
    vendors.script[name] = [broken, use("query_nodes", querry="x"), use("no_such_tool"), "Mended", *[broken] * 3]
    assert talk("One", agent)["answer"] == "Mended"
    assert "Did you mean 'query'?" in json.dumps(vendors.sent(name)[2])
    talk("Two", status="failed")
    assert talk("Three")["answer"] == "Done."


def test_a_conversation_goes_on_after_a_crash_in_mid_turn(kb, talk, vendors):
    reached = threading.Event()
    release = threading.Event()
    vendors.script[EASY] = [
        use("create_node", title="Made before the crash"),
        Say("Never ends", pause=lambda: reached.set() or release.wait(60)),
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "lorewell", "chat", "Make a note"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        assert reached.wait(60)
        process.kill()
    release.set()
    talk.id = kb.call("list_conversations")["results"][0]["id"]
    assert talk("Are you there?")["answer"] == "Done."
    assert all(text in json.dumps(vendors.sent(EASY)[-1]) for text in ("Make a note", "Made before the crash"))
    first = kb.call("get_conversation", id=talk.id)["runs"][0]
    assert (first["status"], len(kb.call("undo", run=first["run"])["reversed"])) == ("cancelled", 1)


def test_a_turn_can_be_stopped_from_elsewhere(kb, connect, talk, vendors):
    talk("One")
    release = threading.Event()
    vendors.script[EASY] = [Say("Half of this", pause=lambda: release.wait(60))]
    with ThreadPoolExecutor() as pool:
        turn = pool.submit(talk, "Two", status="cancelled")
        eventually(lambda: len(vendors.sent(EASY)) == 2)
        connect().call("cancel_run", run=kb.call("get_conversation", id=talk.id)["runs"][-1]["run"])
        turn.result()
    release.set()
    assert talk("Three")["answer"] == "Done."


@pytest.mark.parametrize(("limit", "value"), [("agent_requests", 3), ("agent_tokens", 3000), ("agent_spend", 0.005)])
def test_a_turn_stops_at_each_limit(connect, vendors, limit, value):
    talk = Talk(connect(**{limit: value}))
    vendors.script[HARD] = [use("think", thought=f"step {n}") for n in range(3)]
    assert limit in talk("Go on for ever", "hard", "failed")["error"]
    assert (len(vendors.sent(HARD)), talk("Stop")["answer"]) == (3, "Done.")


def test_a_long_conversation_is_compacted_and_kept_whole(connect, vendors):
    talk = Talk(connect(model_window=8000))
    vendors.reply = "NOTES ON THE START"
    for number in range(8):
        talk(f"Message {number}: " + "words " * 300)
    last = json.dumps(vendors.sent(EASY)[-1])
    assert ["NOTES ON THE START" in last, "Message 0" in last, "Message 7" in last] == [True, False, True]
    assert max(len(json.dumps(request)) for request in vendors.sent(EASY)) < 8000 * 3.5
    assert [text[:9] for role, text in talk.rows() if role == "user"] == [f"Message {n}" for n in range(8)]


def test_a_window_that_the_server_refuses_leads_to_compaction(talk, vendors):
    vendors.reply = "NOTES"
    vendors.script[HARD] = ["First", (400, "prompt is too long: 250000 tokens > 200000 maximum")]
    talk("One", "hard")
    assert talk("Two")["answer"] == "Done."
    talk("Three")
    last = json.dumps(vendors.sent(HARD)[-1]["messages"])
    assert [last.count(text) for text in ("NOTES", "One", "Two", "Three")] == [1, 0, 1, 1]


def test_without_a_model_the_answer_is_cited_excerpts(kb, talk, connect):
    kb.put("The kiln reached cone six.", id="kiln", title="Kiln log")
    turn = talk("kiln cone")
    assert (turn["method"], turn["answer"]) == ("extractive", "[1] The kiln reached cone six.\n\n[1] [[kiln|Kiln log]]")
    assert "OPENAI_API_KEY" in turn["warnings"][0]
    with pytest.raises(NotFoundError):
        connect(actor="another").call("get_conversation", id=talk.id)
    kb.call("delete_conversation", id=talk.id)
    assert (kb.call("list_conversations")["count"], kb.call("get_run", run=turn["run"])["messages"]) == (0, [])


def test_the_command_streams_shows_tools_and_takes_commands(kb, cli, vendors):
    kb.put("The kiln reached cone six.", id="kiln", title="Kiln log")
    vendors.script = {HARD: [use("create_node", title="Glazes"), "Made **it**."], EASY: ["Easy now."]}
    lines = ["/focus kiln", "/pin", "/hard", "Make a note", "/undo", "/easy", "Thanks", "/nope", "/quit"]
    done = cli("chat", input="\n".join(lines).encode())
    assert [line.split()[0] for line in done.stdout.splitlines()[1:]] == ["Made", "remove", "Easy"]
    for text in (
        '→ create_node {"title": "Glazes"}',
        "1 item pinned",
        "1,200 cached",
        "no command '/nope'",
        "--resume",
    ):
        assert text in done.stderr
    assert (kb.call("kb_stats")["items"], "undone by the user" in json.dumps(vendors.sent(EASY))) == (1, True)
    assert json.loads(cli("chat", "More", "--resume", "last", "--json").stdout)["agent"] == "easy"
    assert "model calls" in cli("status").stdout


@pytest.mark.parametrize("protocol", ["", "anthropic:"])
def test_a_tool_using_turn_on_a_real_model(connect, small_model, protocol):
    """It follows only a short prompt, and a small window keeps its replies short."""
    kb = connect(**small_model | {"model": f"{protocol}small", "model_window": 400})
    kb.put("The code for the shed is 7391.", id="shed")
    kb.put("Be brief.", id=".prompt/agent")
    kb.put("prompt: You are a helpful assistant.\ntools: [get]", id=".agent/small")
    talk = Talk(kb)
    assert "7391" in talk("Get the item with the id shed.", "small")["answer"]
    assert talk.rows()[1] == ("tool", 'get {"id": "shed"}')


@BOTH
def test_arguments_that_are_no_object_and_half_a_character_do_not_end_a_conversation(talk, vendors, agent, name):
    vendors.script[name] = [Say(calls=[("think", "[1]")]), "Half \ud83d of it.", "Still here."]
    assert talk("One", agent)["answer"] == "Half ? of it."
    assert talk("Two", agent)["answer"] == "Still here."


def test_a_long_item_is_read_whole_through_a_small_window(connect, vendors):
    kb = connect(model_window=9000)
    read = []
    kb.put(text := " ".join(f"word{n}" for n in range(700)), id="long")

    def go_on(body):
        read.append(json.loads(body["input"][-1]["output"])["results"][0])
        offset = read[-1].get("next_offset")
        return use("get_nodes_by_id", ids=["long"], offset=offset) if offset else "Read."

    vendors.script[EASY] = [use("get_nodes_by_id", ids=["long"]), go_on, go_on]
    assert (Talk(kb)("Read it")["answer"], "".join(each["content"] for each in read)) == ("Read.", text)
