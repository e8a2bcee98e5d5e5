import re

import pytest

TASK = "Add retries to the payment client"


@pytest.fixture
def known(either, write):
    kb = either
    kb.add(write({"src/pay.py": "def charge(): return 1", "src/tax.py": "def levy(): return 1"}, "repo"))
    old = kb.call("record_decision", topic="Payment retries", decision="Retry for ever")["id"]
    kb.call("record_decision", topic="Backoff", decision="Three tries", rationale="Banks block more", supersedes=old)
    kb.call("record_decision", topic="Rounding", decision="Whole cents", evidence="charge")
    kb.call("record_decision", topic="Office plants", decision="Ferns")
    kb.call("record_error_solution", error_message="ValueError in pay.py: no card", solution="Ask for a card")
    kb.put("I will add payment client retries by Friday", id="promise", tags={"status": "open"})
    kb.put("I added payment client retries", id="kept", tags={"status": "fulfilled"})
    kb.put("# PAY-001: No floats\n\n- Paths: src/pay.py\n\nUse integers.", tags={"kind": "standards"})
    kb.put("# TAX-001: No guesses\n\n- Paths: src/tax.py\n\nLook it up.", tags={"kind": "standards"})
    kb.add(write({"src/pay.py": "def charge(): return 2"}, "repo"))
    return kb


def test_a_brief_has_what_bears_on_the_task_with_current_things_first(known):
    text = re.sub(r" \[(decision|error):.*\]", "", known.call("brief", task=TASK, files="src/pay.py")["text"])
    assert text.startswith(
        "## Decisions\n- Backoff: Three tries. Why: Banks block more.\n"
        "- STALE, as src/pay.py::charge was changed. Rounding: Whole cents.\n\n"
        "## Standards\n- No floats (warning): Use integers. [.standard/PAY-001]\n"
    )
    assert text.endswith(
        "## Known errors\n- ValueError in pay.py: no card: Fix: Ask for a card\n\n"
        "## Open commitments\n- I will add payment client retries by Friday [promise]"
    )
    assert "TAX-001" not in text


def test_a_brief_keeps_to_its_budget(known):
    replies = [known.call("brief", task=TASK, files="src/pay.py", token_budget=n) for n in (50, 100, 2000)]
    assert [len(reply["text"].encode()) <= 3 * n for reply, n in zip(replies, (50, 100, 2000), strict=True)] == [
        True
    ] * 3
    assert replies[0]["omitted"] > replies[1]["omitted"] > replies[2]["omitted"] == 0
    assert ("Three tries" in replies[0]["text"], "STALE" in replies[1]["text"]) == (True, False)


def test_a_team_can_add_a_section(kb, cli):
    kb.put("Ring the bank first", id="r", tags={"type": "reference"})
    kb.put("- {id: run_books, do: find, with: {tags: {type: reference}}}", id=".state/brief/ours")
    assert cli("brief", "zebra", "a.txt").stdout == "## Run books\n- Ring the bank first [r]\n"
