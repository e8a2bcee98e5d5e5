import pytest

from lorewell.sources.document import UnreadableError
from lorewell.sources.readers import emails
from tests.sources.pages.reading import document
from tests.support.replies import paths, place

SEPARATOR = "From pilot@example.org Fri May  2 09:00:00 2031\n"
HEADERS = "From: Pilot <pilot@example.org>\nDate: Fri, 02 May 2031 09:00:00 +0000\n"


def mailbox(*messages):
    return "".join(f"{SEPARATOR}{message}\n\n" for message in messages)


def test_a_hit_names_its_message(kb, read):
    first = HEADERS + "Subject: Ropes\n\n```\nnever closed"
    second = HEADERS + "Subject: Buoys\nContent-Transfer-Encoding: base64\n\nUmVwYWludGVkLgotLQpQaWxvdA=="
    item = read("inbox.mbox", mailbox(first, second))
    assert (item["content_type"], item["metadata"]["messages"]) == ("application/mbox", 2)
    assert place(kb.find("repainted"), "heading") == ("Buoys (Pilot pilot@example.org, 2031-05-02)",)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_sentence_that_opens_with_from_starts_no_message(line_end):
    saved = mailbox("Subject: Ropes\n\n>From the quay.\n\nFrom 9:30 on.").replace("\n", line_end)
    assert document("a.mbx", saved).content == "# Ropes\n\nSubject: Ropes\n\nFrom the quay.\n\nFrom 9:30 on."


def test_a_damaged_or_secret_message_is_reported_and_a_deleted_one_is_left_out():
    key = "Subject: Key\n\n-----BEGIN " + "PRIVATE KEY-----\n" + "aB" * 40
    read = document("a.mbox", mailbox("scraps", key, "X-Mozilla-Status: 0009\nSubject: Old\n", "Subject: Kept\n"))
    assert read.content == "# Kept\n\nSubject: Kept"
    assert read.warnings == [
        "its message 1 was not read: it is damaged: it has no From, To, Subject or Date",
        "its message 2 was not read: it looks like a secret: it holds a private key",
    ]


def test_other_text_is_no_mailbox():
    assert emails.is_mailbox(mailbox(HEADERS).encode())
    assert not emails.is_mailbox(b"From the quay, turn left.\nNote: it is steep.")
    with pytest.raises(UnreadableError, match="not a mailbox"):
        document("a.mbox", "Only words.")


def test_a_mail_programs_folder_gives_its_mailboxes_and_not_their_indexes(kb, write):
    saved = mailbox(HEADERS + "Subject: Buoys\nContent-Transfer-Encoding: base64\n\nUmVwYWludGVkLg==")
    indexes = {"Inbox.msf": "// <!-- <mdb:mork:z v='1.4'/> -->", "Sent.mbox/table_of_contents": "\0\0\0"}
    report = kb.add(write({"Inbox": saved, "Sent.mbox/mbox": saved, **indexes}))
    assert (report["added"], report.get("skipped", [])) == (2, [])
    assert sorted(paths(kb.call("list_items"))) == ["Inbox", "Sent.mbox/mbox"]
    assert place(kb.find("repainted"), "heading") == ("Buoys (Pilot pilot@example.org, 2031-05-02)",)


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        (mailbox(HEADERS), ".mbox"),
        (f"Received: by mail.example.org\r\n\tfor the pilot\r\n{HEADERS}\r\nRepainted.", ".eml"),
        (f"{HEADERS}\nA letter that was typed into a text file.", ""),
        (f"From {'5e' * 20} Mon Sep 17 00:00:00 2001\n{HEADERS}MIME-Version: 1.0\n\ndiff --git a/a b/a", ""),
    ],
)
def test_mail_is_told_from_other_text_by_its_first_lines(text, suffix):
    assert emails.suffix_by_content(text.encode()) == suffix
