import json

import pytest

from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.document import Original, UnreadableError
from tests.support.replies import ids
from tests.support.samples import zipped

ROOT = "00000000-0000-4000-8000-000000000000"
ABSENT = object()


def claude(parents, **more):
    """A conversation whose messages say their own ids, in the order given. Those that start with q are the user's."""
    messages = []
    for second, (id, parent) in enumerate(parents.items()):
        sender = "human" if id.startswith("q") else "assistant"
        message = {"uuid": id, "sender": sender, "text": id, "created_at": f"2026-03-04T10:00:{second:02}Z"}
        messages.append(message if parent is ABSENT else message | {"parent_message_uuid": parent})
    return {"uuid": "c", "name": "Oven", "chat_messages": messages} | more


def read(conversation):
    data = json.dumps([conversation]).encode()
    document = reading.read(Original(data, "conversations.json", Settings()))
    return [turn.text for turn in document.threads[0].turns], document.warnings


RETRIED = {"q1": ROOT, "a1": "q1", "q2": "a1", "a2": "q2", "a1b": "q1", "q3": "a1b"}


@pytest.mark.parametrize(
    ("parents", "standing"),
    [
        (RETRIED, "q1 a1b q3"),
        ({"q1": ROOT, "a1": "q1", "a1b": "q1", "q2": "a1"}, "q1 a1 q2"),
        ({"q1": ROOT, "a1": "q1", "q1b": ROOT, "a2": "q1b"}, "q1b a2"),
        ({"q1": None, "a1": "q1", "q1b": None, "a2": "q1b"}, "q1b a2"),
        (dict.fromkeys(["q1", "a1", "q2"], ABSENT), "q1 a1 q2"),
        (dict.fromkeys(["q1", "a1", "q2"], ROOT), "q1 a1 q2"),
        ({"q1": None, "a1": None, "q2": None, "a2": "q2"}, "q1 a1 q2 a2"),
        ({"q1": ROOT, "a1": "q1", "q2": "deleted", "a2": "q2"}, "q1 a1 q2 a2"),
        ({"q1": "a1", "a1": "q1"}, "q1 a1"),
    ],
    ids=["retry", "went back", "first edited", "null roots", "no parents", "all roots", "begun without", "gap", "loop"],
)
def test_only_the_branch_that_stands_is_read_from_claude(parents, standing):
    texts, warnings = read(claude(parents))
    assert (" ".join(texts), bool(warnings)) == (standing, len(texts) < len(parents))


def test_the_leaf_that_claude_names_stands_in_any_order_of_messages():
    conversation = claude(RETRIED)
    conversation["chat_messages"].reverse()
    assert read(conversation)[0] == ["q1", "a1b", "q3"]
    assert read(conversation | {"current_leaf_message_uuid": "a2"}) == (
        ["q1", "a1", "q2", "a2"],
        ["left out 2 turns on abandoned branches, which an edit or a retry replaced"],
    )


def test_turns_that_were_imported_from_an_abandoned_branch_leave_the_results(kb, write):
    kb.add(write({"conversations.json": json.dumps([claude(dict.fromkeys(RETRIED, ABSENT))])}))
    assert ids(kb.find("a2"))[0] == "claude:c/a2"
    report = kb.add(write({"conversations.json": json.dumps([claude(RETRIED)])}))
    assert sorted(ids(kb.find("q1 a2 a1b q3"))) == ["claude:c/a1b", "claude:c/q1", "claude:c/q3"]
    assert "left out 3 turns on abandoned branches" in report["warnings"][0]


def test_claudes_artifacts_and_files_are_read_and_what_is_not_known_is_named():
    conversation = claude({"q1": ROOT, "a1": "q1"})
    question, answer = conversation["chat_messages"]
    question["attachments"] = [{"file_name": "log.txt", "extracted_content": "E42"}]
    question["files"] = [{"file_name": "log.txt"}, {"file_name": "dial.png"}]
    artifact = {"type": "tool_use", "name": "artifacts", "input": {"title": "Steps", "content": "Unplug it."}}
    answer |= {"content": [{"type": "thinking", "thinking": "a1"}, artifact, {"type": "hologram"}], "aside": "Hm"}
    assert read(conversation) == (
        ["q1\n\nAttachment: log.txt\n\nE42\n\nAttachment: dial.png", "Artifact: Steps\n\nUnplug it."],
        [
            "it has only the name of 1 attached file",
            "left out the field 'aside' of 1 message, as it is not known",
            "left out content of the type 'hologram' of 1 message, as it is not known",
        ],
    )


@pytest.mark.parametrize(
    ("before", "after", "cause"), [("```json\n", "\n```", "code fence"), ("\n\n// Mine\n", "", "at line 3")]
)
def test_an_export_that_is_not_json_is_refused_with_the_cause(before, after, cause):
    text = before + json.dumps([claude(RETRIED)], indent=1) + after
    with pytest.raises(UnreadableError, match=cause):
        reading.read(Original(text.encode(), "conversations.json", Settings()))


def test_chatgpts_uploads_canvases_and_named_things_are_read():
    def node(parent, role, content, **more):
        return {"parent": parent, "message": {"author": {"role": role}, "content": content} | more}

    uploads = {"attachments": [{"id": "file-1", "name": "tides.pdf"}]}
    canvas = json.dumps({"name": "Plan", "content": "Sail at six."})
    mapping = {
        "ask": node(None, "user", {"parts": ["When?"]}, metadata=uploads),
        "retried": node("ask", "assistant", {"parts": ["Never."]}),
        "quote": node("ask", "tool", {"content_type": "tether_quote", "url": "file-1", "text": "High at 06:10"}),
        "canvas": node("quote", "assistant", {"parts": [canvas]}, recipient="canmore.create_textdoc"),
        "answer": node(
            "canvas", "assistant", {"parts": ['From \ue200entity\ue202["city","Oslo"]\ue201.【4:0†source】']}
        ),
    }
    assert read({"id": "c", "title": "Tides", "mapping": mapping, "current_node": "answer"}) == (
        ["When?\n\nAttachment: tides.pdf\n\nHigh at 06:10", "Canvas: Plan\n\nSail at six.", "From Oslo."],
        ["left out 1 turn on abandoned branches, which an edit or a retry replaced"],
    )


def test_a_retry_that_failed_does_not_replace_the_conversation():
    conversation = claude({"q1": ROOT, "a1": "q1", "q2": "a1", "a2": "q2", "failed": "q1"})
    conversation["chat_messages"][-1]["text"] = ""
    assert read(conversation) == (["q1", "a1", "q2", "a2"], [])


def test_the_other_texts_in_claudes_archive_are_named():
    archive = zipped({"conversations.json": json.dumps([claude({"q1": ROOT})]), "projects.json": "[]"})
    document = reading.read(Original(archive, "export.zip", Settings()))
    assert document.warnings == ["its projects.json is not read; unpack it and add it by name"]
