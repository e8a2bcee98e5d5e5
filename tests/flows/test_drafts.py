"""Trying and checking a flow that has not been saved."""

import pytest

from lorewell.core.errors import InputError

FAILING = "match: all\nrules:\n- {do: tag, with: {id: absent, tags: {a: b}}}\n"


def steps(reply):
    return [(step["source"], step["line"], step["rule"]) for step in reply["trace"]]


def test_a_draft_runs_with_the_fragments_of_its_flow(kb):
    kb.put("- {id: saved, do: list_items}", id=".state/mine")
    kb.put("\n- {id: added, do: list_items}", id=".state/mine/more")

    reply = kb.call("run_flow", state="mine", yaml="- {id: draft, do: list_items}", trace=True)
    assert steps(reply) == [(".state/mine", 1, "draft"), (".state/mine/more", 2, "added")]

    reply = kb.call("run_flow", state="mine/more", yaml="order: before\nrules: [{id: b, do: list_items}]", trace=True)
    assert steps(reply) == [(".state/mine/more", 2, "b"), (".state/mine", 1, "saved")]
    assert reply["states"] == ["mine"]


def test_a_draft_that_goes_on_to_itself_stays_the_draft(kb):
    draft = "- {when: has(params.again), return: {with: {text: draft}}}\n- then: {state: mine, with: {again: 1}}"
    kb.put("- return: {with: {text: saved}}", id=".state/mine")
    assert kb.call("run_flow", state="mine", yaml=draft)["data"] == {"text": "draft"}
    cursor = kb.call("run_flow", state="mine", yaml=draft, budget=1)["cursor"]
    assert kb.call("run_flow", cursor=cursor)["data"] == {"text": "draft"}


def test_a_then_to_a_missing_flow_is_reported_with_its_line(kb):
    doc = "- {when: has(params.a), then: '{params.a}'}\n- {when: has(params.b), then: ping}\n- then: pong"
    warning = ".state/ping, line 3: There is no flow 'pong', so this rule fails until one is saved. "
    warning += "Did you mean 'ping'?"
    assert kb.call("check_flow", id=".state/ping", yaml=doc) == {"error": None, "warnings": [warning], "default": None}
    assert kb.put(doc, id=".state/ping")["warnings"] == [warning]
    assert kb.put("- then: ping", id=".state/pong")["warnings"] == []
    assert kb.call("check_flow", id=".state/ping", yaml=doc)["warnings"] == []


def test_checking_gives_the_default_that_a_flow_replaces(kb):
    default = kb.get(".state/integrate")["content"]
    kb.put("- return: done", id=".state/integrate")
    assert kb.call("check_flow", id=".state/integrate", yaml="- nonsense")["default"] == default


def test_a_run_counts_what_was_done_and_what_failed(kb):
    reply = kb.call("run_flow", yaml=FAILING + "- do: list_items\n- {when: 'false', do: list_items}")
    assert (reply["actions_done"], reply["rules_failed"]) == (1, 1)
    with pytest.raises(InputError, match="needs a flow"):
        kb.call("run_flow")


def test_a_workflow_whose_rules_all_failed_has_failed(kb):
    kb.put("Rye.", id="rye")
    kb.put(FAILING + "- {when: 'false', do: integrate}", id=".state/integrate")
    run = kb.call("execute_workflow", workflow="integrate", id="rye")["run"]
    kb.wait()
    ended = kb.call("get_run", run=run)
    assert ended["status"] == "failed"
    assert ended["error"].startswith(".state/integrate, line 3: There is no item 'absent'.")


def test_a_workflow_reports_its_failed_rules_beside_its_result_but_not_an_error_that_it_expects(kb):
    def ending(flow):
        kb.put(flow, id=".state/integrate")
        run = kb.call("execute_workflow", workflow="integrate", id="rye")["run"]
        kb.wait()
        ended = kb.call("get_run", run=run)
        return ended["status"], ended["summary"]["result"]

    kb.put("Rye.", id="rye")
    expected = "match: all\nrules:\n- {do: tag, with: {id: gone, tags: {a: b}}, on_error: continue}\n"
    unexpected = "- {do: tag, with: {id: absent, tags: {a: b}}}\n- do: list_items\n"
    result = "- {when: 'false', do: integrate}\npost:\n- return: {with: {result: Tidied.}}"
    assert ending(expected + result) == ("completed", "Tidied.")
    _, reported = ending(expected + unexpected + result)
    assert reported.startswith(
        "Tidied.\n\nEnded, but 1 rule failed. .state/integrate, line 4: There is no item 'absent'."
    )


def test_the_command_does_not_call_a_failed_run_done(cli, tmp_path):
    file = tmp_path / "draft.yaml"
    file.write_text(FAILING)
    printed = cli("flow", "mine", "--file", file, "--dry-run").stderr
    assert printed.endswith("Every rule that ran failed, in 1 state. It was a dry run: nothing was written.\n")
