import pytest

from lorewell import DeniedError, InputError, NotFoundError
from tests.support.replies import edges, ids

pytestmark = pytest.mark.databases


def test_a_constrained_tag_lists_its_values_and_can_be_extended(kb):
    with pytest.raises(InputError, match="Use one of: assertion, assessment, commitment, declaration, offer, request;"):
        kb.put("text", id="n", tags={"act": "gossip"})
    assert kb.get("n") == {}
    kb.put("Idle talk.", id=".tag/act/gossip")
    kb.put("text", id="n", tags={"act": "GOSSIP"})
    assert kb.get("n")["tags"]["act"] == "gossip"
    kb.call("tag", id=".tag/act", tags={"_constrained": False})
    assert kb.call("tag", id="n", tags={"act": "anything"})["count"] == 1


def test_a_singular_tag_replaces_its_value(kb):
    kb.put("text", id="n", tags={"status": "open"})
    kb.call("tag", id="n", tags={"status": "done"}, mode="add")
    assert kb.get("n")["tags"]["status"] == "done"
    with pytest.raises(InputError, match="takes one value"):
        kb.call("tag", id="n", tags={"status": ["open", "done"]})


def test_an_inverse_makes_edges_of_old_values_and_new(kb):
    kb.put("Earlier", id="a", tags={"venue": "Hall"})
    with pytest.raises(InputError, match="Did you mean '_inverse'"):
        kb.put("Where it happens.", id=".tag/venue", tags={"_invers": "hosts"})
    kb.put("Where it happens.", id=".tag/venue", tags={"_inverse": "hosts"})
    kb.put("Later", id="b", tags={"venue": "Hall"})
    assert (edges(kb, "Hall"), edges(kb, "a")) == ({"hosts": ["a", "b"]}, {"venue": ["Hall"]})


def test_a_stub_is_no_result_and_a_later_item_takes_over_its_edges(kb):
    kb.put("Notes", id="n", tags={"references": ["paper", "Rye Starter"]})
    assert (kb.get("paper")["state"], ids(kb.find("paper")), ids(kb.call("list_items"))) == ("stub", [], ["n"])
    assert kb.put("The text", id="paper", if_version=0)["status"] == "created"
    titled = kb.put("Feed daily", title="rye starter")["id"]
    assert (edges(kb, "n"), kb.get("Rye Starter")) == ({"references": ["paper", titled]}, {})
    assert (ids(kb.find("paper")), kb.call("list_versions", id="paper")["count"]) == (["paper"], 0)


def test_a_stub_goes_with_its_last_edge(kb):
    kb.put("a", id="a", tags={"references": "ghost"})
    kb.put("b", id="b", tags={"references": "ghost"})
    kb.call("tag", id="a", tags={"references": ""})
    assert kb.get("ghost")["state"] == "stub"
    kb.call("delete", id="b")
    assert kb.get("ghost") == {}


def test_create_edge_takes_any_predicate_and_makes_each_edge_once(kb):
    kb.put("a", id="a")
    kb.put("b", id="b")
    made = kb.call("create_edge", from_id="a", to_id="b", predicate="Argues against", explanation="first")
    again = kb.call("create_edge", from_id="a", to_id="b", predicate="argues_against", explanation="second")
    assert (made["status"], again["status"], again["edge_id"]) == ("created", "updated", made["edge_id"])
    (edge,) = kb.call("resolve_edges", id="b")["edges"]["inverse_argues_against"]
    assert (edge["id"], edge["explanation"], edge["direction"]) == ("a", "second", "in")
    kb.put("edited", id="a", tags={"argues_against": "b"})
    assert edges(kb, "a") == {"argues_against": ["b"]}


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"to_id": "absent"}, NotFoundError),
        ({"from_id": "absent"}, NotFoundError),
        ({"to_id": "a"}, InputError),
        ({"predicate": "project"}, InputError),
        ({"predicate": "status"}, InputError),
    ],
)
def test_create_edge_refuses_what_cannot_be_an_edge(kb, arguments, error):
    kb.put("a", id="a")
    kb.put("b", id="b")
    with pytest.raises(error):
        kb.call("create_edge", **{"from_id": "a", "to_id": "b"} | arguments)
    assert edges(kb, "a") == {}


def test_anyone_who_writes_notes_may_link_docs(kb, connect):
    for id in "ab":
        kb.put(id, id=id, tags={"kind": "docs"})
    assert connect(role="qa").call("create_edge", from_id="a", to_id="b")["status"] == "created"
    with pytest.raises(DeniedError):
        connect(role="reader").call("create_edge", from_id="b", to_id="a")


def test_a_superseded_item_is_marked_and_ranks_below_its_successor(either):
    either.put("Staging port", id="first")
    either.put("The staging database listens on port 6410.", id="second", tags={"supersedes": "first"})
    either.put("After the move, and much debate, staging is now on port 6420.", id="third")
    either.call("tag", id="second", tags={"superseded_by": "third"})
    hits = either.find("staging port")["results"][:3]
    assert [(hit["id"], hit["superseded_by"]) for hit in hits] == [
        ("third", None),
        ("second", "third"),
        ("first", "second"),
    ]


def test_edges_into_an_unseen_project_are_unseen(kb, connect):
    kb.put("same", id="secret", tags={"project": "hr"})
    kb.put("other", id="open", tags={"references": "secret"})
    kb.call("tag", id="secret", tags={"supersedes": "open"})
    kb.wait()
    limited = connect(projects=["shop"])
    assert (edges(limited, "open"), limited.get("open")["tags"]) == ({}, {"kind": "note"})
    assert (limited.find("other")["results"][0]["superseded_by"], limited.call("stats")["tags"]) == (None, {})
    limited.put("same", id="copy")
    limited.put("See [[secret]]", id="link")
    assert (limited.wait()["failed"], edges(kb, "copy"), edges(kb, "link")) == (0, {}, {})


def test_a_link_finds_what_replaces_a_deleted_target_and_keeps_a_renamed_one(kb):
    kb.put("first", id="t")
    kb.put("first", id="m1", title="Alpha")
    kb.put("see [[t@p2]] and [[Alpha]]", id="l")
    kb.wait()
    kb.call("delete", id="t")
    kb.put(id="m1", title="Beta")
    kb.wait()
    kb.put("second", id="t")
    kb.put("other", id="m2", title="Alpha")
    kb.wait()
    assert sorted(edges(kb, "l")["references"]) == ["m1", "t"]


def test_a_meta_section_needs_only_one_shared_value(kb):
    kb.put("Fix the gate", id="task", tags={"topic": "garden", "status": "open"})
    kb.put("Plans", id="plans", tags={"topic": ["house", "garden"]})
    assert [hit["id"] for hit in kb.call("resolve_meta", item_id="plans")["sections"]["todo"]] == ["task"]


def test_a_part_cannot_be_a_stub_nor_an_inverse_an_essay(kb):
    with pytest.raises(NotFoundError):
        kb.put("a", tags={"references": "later@p1"})
    with pytest.raises(InputError, match="Shorten it"):
        kb.put("a", id=".tag/own", tags={"_inverse": "x" * 300})
