"""Confirming only what was seen, and saying which citations that drops."""

import pytest

from lorewell.core.errors import ConflictError, NotFoundError

pytestmark = pytest.mark.databases

CODE = "def lifetime():\n    return 30\n\n\ndef renew(token):\n    return token.copy()\n"


@pytest.fixture
def change(kb, write):
    """A function that replaces the code which the note `n` cites."""
    kb.add(write({"a.py": CODE}))
    kb.put("A month.", id="n", evidence=["a.py::lifetime", "a.py::renew"])
    return lambda code: kb.add(write({"a.py": code}))


def test_a_later_change_is_not_confirmed_but_a_shift_of_lines_is_no_change(kb, change):
    change(CODE.replace("30", "7"))
    seen = kb.call("list_evidence", id="n")["digest"]
    change(CODE.replace("30", "1"))
    with pytest.raises(ConflictError, match="no longer as you saw it"):
        kb.call("confirm", id="n", if_digest=seen)
    assert kb.call("stale")["count"] == 1
    change("import os\n\n\n" + CODE.replace("30", "7"))
    confirmed = kb.call("confirm", id="n", if_digest=seen)
    assert (confirmed["dropped"], confirmed["warnings"], kb.call("stale")["count"]) == ([], [], 0)


@pytest.mark.parametrize("separator", ["\n", " "], ids=["long", "wide"])
def test_a_later_change_in_what_a_diff_leaves_out_is_not_confirmed(kb, separator):
    def rewrite(word, last):
        kb.put(separator.join([*[f"{word} {number}" for number in range(150)], last]), id="limits")

    rewrite("Limit", "Ten")
    kb.put("Ten at most.", id="n", evidence=["limits"])
    rewrite("Bound", "Ten")
    seen = kb.call("list_evidence", id="n")
    assert "… (cut, " in seen["results"][0]["diff"]
    rewrite("Bound", "Two")
    with pytest.raises(ConflictError, match="no longer as you saw it"):
        kb.call("confirm", id="n", if_digest=seen["digest"])


def test_a_citation_that_goes_is_named_before_and_after_and_can_be_replaced(kb, change):
    change("def lifetime():\n    return 30\n\n\nclass Store:\n    size = 1\n")
    assert kb.call("list_evidence", id="n")["gone"] == ["a.py::renew"]
    with pytest.raises(NotFoundError):
        kb.call("confirm", id="n", evidence="a.py::Absent")
    assert kb.call("stale")["count"] == 1
    confirmed = kb.call("confirm", id="n", evidence="a.py::Store")
    assert confirmed["dropped"] == ["a.py::renew"]
    assert confirmed["warnings"] == ["a.py::renew has gone, and is no longer cited."]
    assert {each["evidence"] for each in confirmed["evidence"]} == {"a.py::Store", "a.py::lifetime"}


def test_the_command_says_what_was_dropped_and_that_nothing_is_left(change, cli):
    change("import os\n")
    said = cli("confirm", "n").stderr
    assert "a.py::lifetime has gone, and is no longer cited." in said
    assert "a.py::renew has gone" in said
    assert "It now cites nothing" in said
