import base64
import binascii
import gzip
import io
from email.message import EmailMessage
from email.mime.application import MIMEApplication
from email.mime.image import MIMEImage
from email.mime.message import MIMEMessage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

import pytest
from PIL import Image

from tests.sources.pages.reading import document
from tests.support.replies import place
from tests.support.samples import zipped

TABLE = "| Item | Price |\n| --- | --- |\n| Café, large | 3,50 |\n| Tea | 2 |"


def test_an_email_is_read_with_its_attachments_except_secrets(kb, read):
    message = EmailMessage()
    message["From"] = "Küche <kitchen@example.org>"
    message["Subject"] = "Menü für März"
    message["Date"] = "Wed, 04 Mar 2026 10:00:00 +0100"
    message.set_content("<p>See the <b>prices</b>.</p><script>x()</script>", "html", "iso-8859-1")
    message.add_attachment('Item,Price\n"Café, large","3,50"\nTea,2\n'.encode(), "text", "csv", filename="prices.csv")
    message.add_attachment(b"TOKEN=hunter2", "text", "plain", filename=".env")
    item = read("menu.eml", message.as_bytes())
    assert (item["title"], item["created"]) == ("Menü für März", "2026-03-04T09:00:00.000000Z")
    assert item["metadata"]["from"] == "Küche <kitchen@example.org>"
    assert item["content"].endswith(
        f"See the **prices**.\n\n## Attachment: prices.csv\n\n{TABLE}\n\n## Attachment: .env"
    )


def mail(*parts, subtype="mixed", subject="Survey"):
    message = MIMEMultipart(subtype, _subparts=list(parts))
    if subject:
        message["Subject"] = subject
    return message


def nested(subtype, *parts):
    return mail(*parts, subtype=subtype, subject="")


def attached(name, data, subtype="octet-stream"):
    part = MIMEApplication(data, subtype)
    part.add_header("Content-Disposition", "attachment", filename=name)
    return part


def read_mail(message):
    return document("a.eml", message.as_bytes())


def paragraphs(message):
    return read_mail(message).content.split("\n\n")[1:]


def test_attachments_are_found_at_any_depth():
    formatted = nested("mixed", MIMEText("<p>Before</p>", "html"), attached("a.txt", b"one"), MIMEText("After", "html"))
    body = nested("alternative", MIMEText("Before"), nested("related", formatted, attached("b.txt", b"two")))
    signed = mail(body, attached("smime.p7s", b"\0\1", "pkcs7-signature"), subtype="signed")
    assert paragraphs(signed) == ["Before", "After", "## Attachment: a.txt", "one", "## Attachment: b.txt", "two"]
    assert read_mail(signed).warnings == []


def test_a_hit_in_a_message_inside_a_message_names_both(kb, read):
    first = mail(attached("depths.md", b"# Depths\n\nsounding"), subject="First")
    second = mail(attached("first.eml", first.as_bytes()), subject="Second")
    read("a.eml", mail(MIMEText("See below."), MIMEMessage(second)).as_bytes())
    heading = "Attachment: Second > Attachment: first.eml > Attachment: depths.md > Depths"
    assert place(kb.find("sounding"), "heading") == (heading,)


def test_the_messages_of_a_digest_are_read():
    digest = "Subject: Digest\nContent-Type: multipart/digest; boundary=x\n\n--x\n\nSubject: Ropes\n\nCoil them.\n--x--"
    assert (
        document("a.eml", digest).content == "Subject: Digest\n\n## Attachment: Ropes\n\nSubject: Ropes\n\nCoil them."
    )


def test_a_forwarded_message_in_base64_is_read():
    forwarded = "Subject: Fwd\nContent-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
    forwarded += base64.b64encode(b"Subject: Ropes\n\nCoil them.").decode()
    assert document("a.eml", forwarded).content.endswith("Subject: Ropes\n\nCoil them.")


@pytest.mark.parametrize("wrap", [MIMEMessage, lambda inner: attached("a.eml", inner.as_bytes())], ids=["part", "file"])
def test_messages_nested_too_deeply_are_reported(wrap):
    message = mail(MIMEText("innermost"))
    for _ in range(15):
        message = mail(wrap(message))
    read = read_mail(message)
    assert "innermost" not in read.content
    assert read.warnings[0].endswith("too many other messages or archives; save it by itself, and add that")


def test_each_attachment_that_is_not_read_is_reported():
    files = {"tool.exe": b"MZ", "winmail.dat": b"\x78\x9f\x3e\x22\0\0", "bad.zip": b"PK", ".env": b"TOKEN=hunter2"}
    read = read_mail(mail(*(attached(name, data) for name, data in files.items())))
    assert read.warnings == [
        "its attachment tool.exe was not read: it is not text",
        "its attachment winmail.dat was not read: it is packed in Outlook's own way (TNEF); save the message as .msg, "
        "and add that",
        "its attachment bad.zip was not read: it is damaged, or not a valid zip file; it may have been cut short",
        "its attachment .env was not read: it looks like a secret",
    ]
    assert "## Attachment: tool.exe\n\n(Not read: it is not text)" in read.content
    assert "hunter2" not in read.content


def test_a_zip_file_is_read_with_its_inner_archives_and_without_its_secrets():
    archive = zipped({"logs/a.txt": "calm", ".ssh/config": "hunter2", "b.zip": zipped({"c.txt": "gale"})})
    read = read_mail(mail(attached("all.zip", archive)))
    assert "## Attachment: all.zip\n\n### File: logs/a.txt\n\ncalm" in read.content
    assert ("hunter2" in read.content, "gale" in read.content, len(read.warnings)) == (False, True, 1)


@pytest.mark.parametrize("name", ["=?utf-8?q?M=C3=A4rz.txt?=", "März.txt", "C:\\\\Notes\\\\März.txt"])
def test_an_attachments_name_is_decoded(name):
    message = f'Subject: a\nContent-Disposition: attachment; filename="{name}"\n\nthaw'
    assert document("a.eml", message).content == "Subject: a\n\n## Attachment: März.txt\n\nthaw"


@pytest.mark.parametrize(
    ("plain", "html", "shown"),
    [
        ("Please view this message in a browser.", "<p>Sailing at 9</p>", "Sailing at 9"),
        ("Sailing at 9", "<p><b>Sailing</b> at 9</p>", "Sailing at 9"),
        ("Sailing at 9", '<img src="cid:1">', "Sailing at 9"),
        ("Sailing at 8 9", "Sailing at <s>8</s> 9", "Sailing at ~~8~~ 9"),
    ],
)
def test_the_plain_body_is_taken_only_if_it_says_as_much(plain, html, shown):
    assert paragraphs(mail(MIMEText(plain), MIMEText(html, "html"), subtype="alternative")) == [shown]


def test_a_long_plain_body_is_kept_beside_a_formatted_stub():
    plain = " ".join(f"berth{number}" for number in range(40))
    message = mail(MIMEText(plain), MIMEText("<p>See online</p>", "html"), subtype="alternative")
    assert paragraphs(message) == ["See online", plain]


def test_a_contacts_card_is_read_without_its_photograph():
    card = f"FN:Pilot\nPHOTO;ENCODING=b:{'aB' * 20}\n {'aB' * 35}\n aB==\nTEL:555"
    assert paragraphs(mail(attached("pilot.vcf", card.encode())))[1:] == ["FN:Pilot", "TEL:555"]


def test_spaces_after_a_soft_line_break_split_no_word():
    message = "Subject: a\nContent-Transfer-Encoding: Quoted-Printable \n\nbreak=  \nwater"
    assert document("a.eml", message).content == "Subject: a\n\nbreakwater"


def test_flowed_lines_are_joined():
    message = (
        "Subject: a\nContent-Type: text/plain; format=flowed; delsp=yes\n\n> The break \n> water  \n> held.\nGood."
    )
    assert document("a.eml", message).content == "Subject: a\n\n> The breakwater held.\nGood."


def test_an_invitation_gives_its_event():
    event = "BEGIN:VEVENT\nUID:77\nSUMMARY:Moor\n ing\\, north\nDTSTART;TZID=Europe/Oslo:20310502T090000\nEND:VEVENT"
    invitation = mail(MIMEText("Come."), MIMEText(event, "calendar"), subtype="alternative")
    assert paragraphs(invitation)[-1] == "Event: Mooring, north\nStart: 2031-05-02 09:00 Europe/Oslo"


@pytest.mark.parametrize(
    "message",
    [
        mail(attached("a.asc", b"hQEMA"), subtype="encrypted"),
        mail(attached("smime.p7m", b"hQEMA", "pkcs7-mime")),
        mail(MIMEText("-----BEGIN PGP MESSAGE-----\n\nhQEMA\n-----END PGP MESSAGE-----")),
    ],
    ids=["PGP", "S/MIME", "inline"],
)
def test_encrypted_mail_is_reported(message):
    read = read_mail(message)
    assert read.warnings == ["its content is encrypted; save a decrypted copy from the mail program, and add that"]
    assert "hQEMA" not in read.content


def test_apple_mails_wrapping_is_left_out():
    saved = '22   \nSubject: a\n\nLow tide.\n<?xml version="1.0"?>\n<plist><key>flags</key></plist>'
    assert document("1.emlx", saved).content == "Subject: a\n\nLow tide."


def test_files_that_are_uuencoded_in_the_body_are_attachments():
    notes = binascii.b2a_uu(b"Dredge in May.").decode().replace("\n", "X\n")  # with a checksum
    dump = binascii.b2a_uu(bytes([0, 0, 0, 200, 7] * 9), backtick=True).decode() * 3
    body = f"Two files.\nbegin 644 notes.txt\n{notes}`\nend\nbegin 600 /tmp/sonar.bin\n{dump}\nend\nRegards"
    read = document("a.eml", f"Subject: Survey\n\n{body}".replace("\n", "\r\n"))
    assert [line for line in read.content.split("\n")[1:] if line] == [
        "Two files.",
        "Regards",
        "## Attachment: notes.txt",
        "Dredge in May.",
        "## Attachment: sonar.bin",
        "(Not read: it is not text)",
    ]
    assert read.warnings == ["its attachment sonar.bin was not read: it is not text"]


@pytest.mark.parametrize(
    ("plain", "html", "stored"),
    [
        ("Owed: 50", "Owed: -50", "Owed: -50"),
        ("Pay 5.12", "Pay 12.5", "Pay 12.5"),
        ("5 adults, 3 dogs", "3 adults, 5 dogs", "3 adults, 5 dogs"),
        ("See fares", 'See <a href="https://ferry.test/">fares</a>', "See [fares](https://ferry.test/)"),
        ("Pay 12.5", "Pay <b>12.5</b>", "Pay 12.5"),
    ],
)
def test_the_plain_version_is_stored_only_if_it_has_the_same_numbers_and_links(plain, html, stored):
    assert paragraphs(mail(MIMEText(plain), MIMEText(html, "html"), subtype="alternative")) == [stored]


def test_the_limit_on_unpacking_holds_for_all_attachments_together():
    text = "calm " * 80_000
    forwarded = attached("c.eml", mail(attached("c.zip", zipped({"c.txt": text}))).as_bytes())
    message = mail(
        attached("a.zip", zipped({"a.txt": text})), attached("b.txt.gz", gzip.compress(text.encode())), forwarded
    )
    read = document("a.eml", message.as_bytes(), max_unpacked_mb=1)
    assert read.content.count("calm") == 160_000
    assert [("c.zip was not read" in warning, "max_unpacked_mb" in warning) for warning in read.warnings] == [
        (True, True)
    ]


def test_an_attached_conversation_gives_its_turns():
    chat = b'[{"role": "user", "content": "When is high water?"}, {"role": "assistant", "content": "At noon."}]'
    assert paragraphs(mail(attached("chat.json", chat)))[-2:] == ["user: When is high water?", "assistant: At noon."]


@pytest.mark.parametrize(("size", "warning_count"), [(2_000, 0), (200_000, 1)])
def test_a_logo_in_the_body_is_passed_over_and_a_screenshot_is_reported(size, warning_count):
    saved = io.BytesIO()
    Image.new("L", (8, 8)).save(saved, "png")
    picture = MIMEImage(saved.getvalue().ljust(size, b"\0"), "png")
    picture["Content-ID"] = "<picture>"
    read = read_mail(mail(MIMEText('Regards <img src="cid:picture">', "html"), picture, subtype="related"))
    assert (read.content.count("## Attachment"), len(read.warnings)) == (warning_count, warning_count)


def test_attachments_without_text_do_not_crowd_out_other_warnings():
    blanks = [attached(f"{number}.txt", b" ") for number in range(25)]
    warnings = read_mail(mail(*blanks, attached(".env", b"TOKEN=1"))).warnings
    assert warnings[0] == "its attachment .env was not read: it looks like a secret"


def test_a_calendar_is_read_by_itself_with_its_durations():
    event = "BEGIN:VEVENT\nUID:17\nSUMMARY:Dredg\n ing\nDTSTART:20310502T090000Z\nDURATION:PT1H30M\nEND:VEVENT"
    content = document("a.ics", f"BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR\n").content
    assert content == "Event: Dredging\nStart: 2031-05-02 09:00 UTC\nDuration: 1 h 30 min"
