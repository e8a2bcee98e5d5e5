import json

import pytest

from lorewell import DeniedError, NotFoundError
from lorewell.text.merging import reverted
from tests.support.replies import edges, ids

pytestmark = pytest.mark.databases


def run(kb, *steps):
    reply = kb.call("run_flow", yaml=json.dumps([{"do": name, "with": arguments} for name, arguments in steps]))
    assert reply["error"] is None
    return reply["run"]


def undo(kb, id, **more):
    reply = kb.call("undo", run=id, **more)
    return {each["id"]: each["action"] for each in reply["reversed"]}, {
        each["id"]: each["reason"] for each in reply["not_reversed"]
    }


def state(kb, id):
    return {key: value for key, value in kb.get(id).items() if key not in ("version", "updated")}


def test_all_that_a_run_wrote_is_previewed_and_reversed(kb):
    kb.put("one\ntwo", id="a", title="A", tags={"topic": "x", "relates_to": "later"}, metadata={"n": 1}, summary="Mine")
    before = state(kb, "a")
    id = run(
        kb,
        (
            "put",
            {
                "id": "a",
                "content": "new",
                "title": "B",
                "tags": {"topic": "y", "kind": "docs"},
                "metadata": {},
                "summary": "S",
            },
        ),
        ("append", {"id": "a", "text": "more [[Stub]]"}),
        ("put", {"id": "b", "content": "fresh"}),
        ("put", {"id": "later", "content": "was a stub"}),
        ("create_edge", {"from_id": "a", "to_id": "b"}),
    )
    kb.wait()
    expected = {"a": "restored", "b": "removed", "later": "restored"}, {}
    assert (undo(kb, id, preview=True), kb.get("b")["content"]) == (expected, "fresh")
    assert undo(kb, id) == expected
    kb.wait()
    assert (state(kb, "a"), kb.get("b"), kb.get("later")["state"], kb.get("Stub")) == (before, {}, "stub", {})
    assert (ids(kb.find("fresh new more stub")), undo(kb, id)) == ([], ({}, {}))


def test_later_edits_by_others_stay(kb):
    kb.put("one\ntwo\nthree", id="a", title="A", tags={"topic": "x"})
    id = run(
        kb,
        ("put", {"id": "a", "content": "one\n2\nthree", "title": "Theirs", "tags": {"topic": "y", "mood": "calm"}}),
        ("append", {"id": "a", "text": "appended"}),
        *(("put", {"id": name, "content": name}) for name in ("edited", "linked")),
    )
    kb.put("ONE\n2\nthree\nappended\nmine", id="a", title="Mine", tags={"topic": "z"})
    kb.call("append", id="edited", text="by me")
    kb.put("see", id="c", tags={"relates_to": "linked"})
    done, left = undo(kb, id)
    item = kb.get("a")
    assert (item["content"], item["title"], item["tags"]) == (
        "ONE\ntwo\nthree\nmine",
        "Mine",
        {"kind": "note", "topic": "z"},
    )
    assert (done, sorted(left), edges(kb, "c")) == (
        {"a": "restored"},
        ["a", "edited", "linked"],
        {"relates_to": ["linked"]},
    )


def test_what_cannot_be_reversed_is_listed(kb, read):
    file = read("a.md", "first")["id"]
    for name in ("gone", "now", "text"):
        kb.put(name, id=name)
    steps = [("delete", {"id": "gone"}), ("move", {"name": "filed"}), ("put", {"id": "text", "content": "theirs"})]
    id = run(kb, *steps, ("append", {"id": file, "text": "a note"}))
    kb.put("theirs, improved", id="text")
    done, left = undo(kb, id)
    assert (done, kb.get(file)["notes"], kb.get("filed")["content"]) == ({file: "restored"}, "", "now")
    assert [
        word in left[name] for name, word in {"gone": "permanent", "filed": "moved", "text": "edited since"}.items()
    ] == [True] * 3


def test_runs_are_undone_one_after_another_in_any_order(kb):
    first = run(kb, ("put", {"id": "a", "content": "start"}))
    second, third = (run(kb, ("append", {"id": "a", "text": text})) for text in ("second", "third"))
    undo(kb, second)
    assert kb.get("a")["content"] == "start\nthird"
    assert [undo(kb, id)[0] for id in (third, first)] == [{"a": "restored"}, {"a": "removed"}]


def test_only_the_owner_undoes_anothers_run(kb, connect):
    id = run(kb, ("put", {"content": "mine"}))
    with pytest.raises(DeniedError):
        undo(connect(role="pm"), id)
    with pytest.raises(NotFoundError):
        undo(kb, "nothing")


def test_the_command_lists_previews_and_needs_a_yes(kb, cli):
    cli("put", "A note", "--id", "a")
    id, *rest = cli("undo").stdout.split()
    assert rest[-4:] == ["put", "a", "(1", "item)"]
    assert cli("undo", id, "--preview").stdout.startswith("remove  a A note")
    assert "--yes" in cli("undo", id, status=2).stderr
    cli("undo", id, "--yes")
    assert kb.get("a") == {}


@pytest.mark.parametrize(
    ("before", "after", "now", "expected"),
    [
        ("a", "a b", "a b c", "a c"),
        ("a b c", "a c", "x a c y", "x a b c y"),
        ("", "a", "a b", "b"),
        ("a b", "a B", "a BB", None),
        ("a", "a b c", "a b x c", None),
    ],
)
def test_one_edit_is_taken_out_of_a_later_text(before, after, now, expected):
    lines = [text and text.replace(" ", "\n") for text in (before, after, now, expected)]
    assert reverted(*lines[:3]) == lines[3]


def test_undoing_twice_takes_nothing_more(kb):
    kb.put("same\nsame", id="a", title="A")
    id = run(kb, ("append", {"id": "a", "text": "same"}), ("put", {"id": "a", "title": "B"}))
    kb.put(id="a", title="C")
    assert undo(kb, id) == ({"a": "restored"}, {"a": "Its title was changed again, and stays."})
    kb.call("append", id="a", text="same")
    assert (undo(kb, id), kb.get("a")["content"]) == (({}, {}), "same\nsame\nsame")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_appended_blocks_that_start_alike_are_undone_in_either_order(kb, order):
    kb.put("text", id="a")
    made = [run(kb, ("append", {"id": "a", "text": f"\n## Connections\n\n- {word}"})) for word in ("x", "y")]
    assert [undo(kb, made[n]) for n in order] == [({"a": "restored"}, {})] * 2
    assert kb.get("a")["content"] == "text"


def test_lines_that_were_put_back_are_not_doubled():
    assert reverted("a\nb\nc", "a\nc", "a\nb\nc\nd") == "a\nb\nc\nd"


def test_a_new_item_that_another_text_links_to_stays(kb):
    id = run(kb, ("put", {"id": "b", "title": "Rye", "content": "fresh"}))
    kb.put("See [[Rye]].", id="a")
    kb.wait()
    assert undo(kb, id) == ({}, {"b": "Someone else has edited, linked or pinned it since, so it stays."})
