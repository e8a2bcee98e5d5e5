"""Tags that are typed in a note's text."""

from tests.support.replies import ids


def tags_after(kb, content, id="trip", **more):
    kb.put(content, id=id, **more)
    kb.wait()
    return kb.get(id)["tags"].get("tag")


def test_a_hashtag_is_a_tag_while_the_text_has_it(kb):
    text = "# Kyoto\n\nGo in #spring, see #travel/asia and #Spring. Not #12, `#code` or [[Plan#Budget]]."
    assert tags_after(kb, text, tags={"tag": "mine"}) == ["mine", "spring", "travel/asia"]
    assert ids(kb.call("list_items", tags={"tag": "travel/asia"})) == ["trip"]
    assert tags_after(kb, "Only #mine and #autumn.") == ["mine", "autumn"]
    assert tags_after(kb, "No tags.") == "mine"
    assert kb.get("trip")["version"] == 3


def test_only_a_note_gets_tags_from_its_text(kb):
    assert tags_after(kb, "x = 1 #counter", id="code", tags={"kind": "code"}) is None
    assert tags_after(kb, "Say #hello.", id=".notes/own") is None
