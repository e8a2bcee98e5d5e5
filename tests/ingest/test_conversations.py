import json

from tests.support.replies import counts, ids, reasons
from tests.support.samples import zipped


def node(parent, role, parts, time=None, **more):
    return {
        "parent": parent,
        "message": {"author": {"role": role}, "create_time": time, "content": {"parts": parts}} | more,
    }


def chatgpt(last="answer"):
    mapping = {
        "root": {"parent": None, "message": None},
        "system": node("root", "system", ["Be brief"]),
        "question": node(
            "system", "user", [{"content_type": "image_asset_pointer"}, "Why is my loaf flat?"], 1772618400.5
        ),
        "discarded": node("question", "assistant", ["No idea."], 1772618401),
        "search": node("question", "assistant", ["search('loaf')"], recipient="web"),
        "answer": node("search", "assistant", ["It overproofed.\ue200cite\ue202turn0\ue201"], 1772618460),
        "thanks": node("answer", "user", ["Shorter rise, then."]),
    }
    return json.dumps([{"id": "c1", "title": "Bread", "mapping": mapping, "current_node": last}])


def turns(kb, **tags):
    found = kb.call("list_items", tags={"kind": "conversation", **tags}, order_by="created", limit=99)["results"]
    items = [kb.get(hit["id"]) for hit in reversed(found) if "speaker" in hit["tags"]]
    return [(item["tags"]["speaker"], item["content"], item["created"][:19]) for item in items]


def test_a_chatgpt_export_becomes_the_turns_of_its_current_branch(kb, write):
    kb.add(write({"conversations.json": chatgpt()}))
    assert turns(kb, thread="chatgpt:c1") == [
        ("user", "Why is my loaf flat?", "2026-03-04T10:00:00"),
        ("assistant", "It overproofed.", "2026-03-04T10:01:00"),
    ]
    turn = kb.get(ids(kb.find("overproofed"))[0])
    assert (turn["id"], turn["title"], turn["link"]) == ("chatgpt:c1/answer", "Bread", "https://chatgpt.com/c/c1")


def test_a_later_export_adds_only_new_turns_and_each_lasts_while_an_export_holds_it(kb, write):
    root = write({"conversations.json": chatgpt(), "june.zip": zipped({"conversations-000.json": chatgpt("thanks")})})
    assert "add it by name" in reasons(kb.add(root), root)["june.zip"]
    kb.call("tag", id="chatgpt:c1/answer", tags={"type": "learning"})
    kb.add(root / "june.zip")
    assert (len(turns(kb)), kb.get("chatgpt:c1/answer")["tags"]["type"]) == (3, "learning")
    (root / "june.zip").unlink()
    kb.add(root)
    assert len(turns(kb)) == 2
    kb.call("delete", id=(root / "conversations.json").as_uri())
    assert kb.get("chatgpt:c1/answer") == {}


def test_a_claude_export_keeps_what_was_said_and_attached(kb, write):
    attachment = {"file_name": "log.txt", "extracted_content": "E42"}
    said = [{"type": "thinking", "thinking": "hmm"}, {"type": "text", "text": "Replace the fuse."}]
    messages = [
        {
            "uuid": "m1",
            "sender": "human",
            "text": "Why?",
            "created_at": "2026-03-04T10:00:00Z",
            "attachments": [attachment],
        },
        {"uuid": "m2", "sender": "assistant", "text": "", "content": said, "created_at": "2026-03-04T11:00:05+01:00"},
    ]
    export = [
        {"uuid": "u1", "name": "Oven", "chat_messages": messages},
        {"uuid": "u2", "name": "", "chat_messages": []},
    ]
    kb.add(write({"conversations.json": json.dumps(export)}), project="home")
    assert turns(kb, thread="claude:u1", project="home") == [
        ("user", "Why?\n\nAttachment: log.txt\n\nE42", "2026-03-04T10:00:00"),
        ("assistant", "Replace the fuse.", "2026-03-04T10:00:05"),
    ]


def test_json_lines_are_a_thread_that_follows_its_file(kb, write):
    lines = [
        '{"role": "system", "content": "Be brief"}',
        '{"role": "user", "name": "ops", "content": "Is it down?", "timestamp": 1772618400000}',
        '{"role": "assistant", "content": [{"type": "text", "text": "Yes \\ud83d"}]}',
        '{"role": "user", "content": "Still wri',
    ]
    root = write({"chat.jsonl": "\n".join(lines), "other.md": "x"})
    assert kb.add(root)["warnings"] == ["chat.jsonl: line 4 is not JSON, and was passed over."]
    both = [("ops", "Is it down?", "2026-03-04T10:00:00"), ("assistant", "Yes ?", "2026-03-04T10:00:00")]
    assert (turns(kb), counts(kb.add(root))) == (both, {"unchanged": 2})
    first = ids(kb.find("down"))
    (root / "chat.jsonl").rename(root / "moved.jsonl")
    kb.add(root)
    assert ids(kb.find("down")) == first
    (root / "moved.jsonl").unlink()
    kb.add(root)
    assert turns(kb) == []
    kb.add(write({"moved.jsonl": "\n".join(lines[:2])}))
    assert turns(kb) == both[:1]


def test_other_json_is_not_taken_for_a_conversation(kb, read, write):
    assert read("users.jsonl", '{"role": "admin", "name": "x"}\n')["tags"]["kind"] == "code"
    assert (
        read("request.json", '{"model": "m", "messages": [{"role": "user", "content": "x"}]}')["tags"]["kind"] == "code"
    )
    assert "cut short" in kb.add(write({"conversations.json": chatgpt()[:-40]}, "export"))["skipped"][0]["reason"]
    staff = '[{"role": "admin", "email": "a@example.org", "content": "x"}, {"role": "developer", "content": "y"}]'
    assert read("staff.json", staff)["content"] == staff


def test_what_people_add_stays_with_its_turn_and_a_key_is_left_out(kb, write):
    key = "-----BEGIN PRIVATE KEY-----\n" + "aB3" * 30
    lines = [json.dumps({"role": "user", "content": text}) for text in ("first", "second", key)]
    assert "private key" in kb.add(write({"chat.jsonl": "\n".join(lines)}))["warnings"][0]
    kb.call("tag", items=kb.find("second", limit=1)["results"], tags="wrong")
    kb.add(write({"chat.jsonl": "\n".join(lines[1:])}))
    assert [hit["summary"] for hit in kb.find(tags="wrong")["results"]] == ["second"]
    assert [text for _, text, _ in turns(kb)] == ["second", "(Left out: it holds a private key.)"]
