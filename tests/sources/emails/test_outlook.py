import struct

import compressed_rtf
import pytest

from lorewell.sources.document import UnreadableError
from tests.sources.emails.compound_files import compound_file
from tests.sources.pages.reading import document

SUBJECT, SENT, RECIPIENT_TYPE, SENDER_NAME, SENDER_ADDRESS = 0x0037, 0x0039, 0x0C15, 0x0C1A, 0x0C1F
BODY, RTF, HTML, NAME, ADDRESS, DATA, FILE_NAME, CODE_PAGE = (
    0x1000,
    0x1009,
    0x1013,
    0x3001,
    0x39FE,
    0x3701,
    0x3707,
    0x3FFD,
)
NEW_YEAR_2020 = 132223104000000000


def folder(properties, header_size=8):
    """The streams for some properties: texts, bytes, numbers, or an embedded message's folder."""
    streams = {}
    fields = bytes(header_size)
    for id, value in properties.items():
        if isinstance(value, int):
            fields += struct.pack("<HHIQ", 0x40 if id == SENT else 3, id, 0, value)
        elif isinstance(value, str):
            streams[f"__substg1.0_{id:04X}001F"] = value.encode("utf-16-le")
        else:
            streams[f"__substg1.0_{id:04X}{'000D' if isinstance(value, dict) else '0102'}"] = value
    return streams | {"__properties_version1.0": fields}


def message(properties, recipients=(), attachments=(), header_size=32):
    tree = folder(properties, header_size)
    for prefix, entries in (("recip", recipients), ("attach", attachments)):
        for number, entry in enumerate(entries):
            tree[f"__{prefix}_version1.0_#{number:08X}"] = folder(entry)
    return tree


def read_message(tree):
    return document("a.msg", compound_file(tree))


def test_a_message_gives_its_headers_and_body():
    properties = {SUBJECT: "Bøye", SENDER_NAME: "Pilot", SENDER_ADDRESS: "pilot@example.org", SENT: NEW_YEAR_2020}
    recipients = [{RECIPIENT_TYPE: 1, NAME: "Board", ADDRESS: "board@example.org"}, {RECIPIENT_TYPE: 2, NAME: "Clerk"}]
    read = read_message(message(properties | {BODY: "It drifted.\r\nAgain."}, recipients))
    assert (read.title, read.created, read.warnings) == ("Bøye", "2020-01-01T00:00:00.000000Z", [])
    assert read.content == (
        "From: Pilot <pilot@example.org>\nTo: Board <board@example.org>\nCc: Clerk\n"
        "Date: Wed, 01 Jan 2020 00:00:00 +0000\nSubject: Bøye\n\nIt drifted.\nAgain."
    )


def test_text_in_a_code_page_is_decoded():
    tree = message({CODE_PAGE: 1251}) | {"__substg1.0_1000001E": "Причал".encode("cp1251")}
    assert read_message(tree).content == "Причал"


WRAPPED_HTML = (
    rb"{\rtf1\ansi\ansicpg1252\fromhtml1 {\fonttbl{\f0\fswiss Arial;}{\f1\fswiss\fcharset204 Arial;}}"
    rb"{\*\htmltag64 <table><tr><td>}\htmlrtf {\b only RTF}\htmlrtf0 Caf\'e9{\*\htmltag64 <td>}\u8364?4 "
    rb"\htmlrtf {\f1 \htmlrtf0 \'e4\'e0\htmlrtf }\htmlrtf0 {\*\htmltag72 </table>}}"
)


@pytest.mark.parametrize(
    ("properties", "body"),
    [
        ({HTML: b"<p>10<sup>3</sup> litres</p>", BODY: "103 litres"}, "10³ litres"),
        ({RTF: compressed_rtf.compress(WRAPPED_HTML)}, "| Café | €4 да |\n| --- | --- |"),
        ({RTF: compressed_rtf.compress(rb"{\rtf1\ansi\fromhtml1 Tide \u-10180?\u-8438?}")}, "Tide 🌊"),
        ({RTF: compressed_rtf.compress(rb"{\rtf1\ansi Low tide.\par}")}, "Low tide."),
    ],
    ids=["HTML", "HTML in RTF", "emoji in wrapped HTML", "RTF"],
)
def test_a_formatted_body_is_read(properties, body):
    assert read_message(message(properties)).content == body


def test_a_damaged_formatted_body_is_reported():
    read = read_message(message({BODY: "Low tide.", RTF: b"scraps"}))
    assert read.content.startswith("Low tide.")
    assert read.warnings == ["its formatted body was not read: it is damaged"]


def test_attachments_and_embedded_messages_are_read():
    inner = message({SUBJECT: "Ropes"}, attachments=[{FILE_NAME: "a.txt", DATA: b"hemp"}], header_size=24)
    read = read_message(message({BODY: "See."}, attachments=[{DATA: inner}, {FILE_NAME: "plan.docx"}]))
    assert read.content.startswith("See.\n\n## Attachment: Ropes\n\nSubject: Ropes\n\n### Attachment: a.txt\n\nhemp")
    assert read.warnings == [
        "its attachment plan.docx was not read: it is empty, a link or an embedded object; save it from Outlook"
    ]


def test_other_files_with_the_suffix_are_read_as_what_they_are():
    assert document("a.msg", "Subject: Ropes\n\nCoil them.").title == "Ropes"
    assert document("Pose.msg", "float64 x\n").content == "float64 x\n"
    with pytest.raises(UnreadableError, match="not an Outlook message"):
        read_message({"WordDocument": b"words"})


def test_a_message_that_is_cut_short_is_refused():
    with pytest.raises(UnreadableError, match="cut short"):
        document("a.msg", compound_file(message({BODY: "Low tide."}))[:1100])
