import gzip
import json

import docx
import pytest

from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.document import Original
from tests.support.replies import counts, place, reasons
from tests.support.samples import article, pdf, saved, zipped

TEXTS = {
    "note.md": "---\ntags: [café]\n---\n# Menü\n\nCrème brûlée, naïve.\n",
    "prices.csv": 'Item,Price\n"Café, large","3,50"\nTea,2\n',
    "page.html": article(),
    "talk.srt": "1\n00:00:01,000 --> 00:00:03,000\nUn café, señor.\n",
    "data.json": '{\n"drink": "café crème"\n}\n',
    "chat.jsonl": '{"role": "user", "content": "Un café"}\n',
    "book.ipynb": '{"cells": [{"cell_type": "markdown", "source": ["Un café"]}]}',
    "mail.eml": "From: kitchen@example.org\nSubject: Café\n\nLa crème est prête.\n",
}
WAYS = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_a_file_saved_another_way_reads_the_same(read, name):
    def result(folder, name, data):
        item = read(f"{folder}/{name}", data)
        return item["content"], item["content_type"], item["tags"], item["metadata"]

    clean = result("clean", name, TEXTS[name])
    (stem, suffix) = name.split(".")
    assert "é" in clean[0] or name == "chat.jsonl"
    for way, save in WAYS.items():
        assert result(way, name, save(TEXTS[name])) == clean, way
    assert result("upper", f"{stem}.{suffix.upper()}", TEXTS[name]) == clean
    assert result("packed", f"{name}.gz", gzip.compress(TEXTS[name].encode())) == clean


def test_a_notebook_keeps_code_and_text_outputs_but_no_images(read):
    outputs = [{"data": {"image/png": "AAAA", "text/plain": ["42"]}}, {"ename": "KeyError", "evalue": "'x'"}]
    cells = [
        {"cell_type": "markdown", "source": ["# Sums"]},
        {"cell_type": "code", "source": "# ```\n6 * 7", "outputs": outputs},
    ]
    item = read("n.ipynb", json.dumps({"metadata": {"language_info": {"name": "python"}}, "cells": cells}))
    assert (
        item["content"] == "# Sums\n\n````python\n# ```\n6 * 7\n````\n\n```text\n42\n```\n\n```text\nKeyError: 'x'\n```"
    )


def test_escaped_json_is_found_by_its_words(kb, read):
    item = read("menu.json", json.dumps({"dish": "crème 🍮", "path": "c:\\u00e9", "tab": "\x01"}, indent=1))
    assert json.loads(item["content"]) == {"dish": "crème 🍮", "path": "c:\\u00e9", "tab": "\x01"}
    assert place(kb.find("crème"), "start_line", "end_line") == (1, 5)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.srt",
            "1\n00:00:02,000 --> 00:00:04,000\n<i>Good</i>\nmorning.\n\n"
            "2\n01:02:03,500 --> 01:02:05,000\n3 < 4 valves\n",
        ),
        (
            "a.vtt",
            "WEBVTT\n\n00:02.000 --> 00:04.000 align:start\nGood morning.\n\nNOTE x\n\n"
            "end\n1:02:03.500 --> 1:02:05.000\n3 &lt; 4 valves",
        ),
        ("a.sbv", "0:00:02.000,0:00:04.000\nGood morning.\n\n1:02:03.500,1:02:05.000\n3 < 4 valves"),
    ],
)
def test_a_hit_in_subtitles_gives_its_time(kb, read, name, text):
    assert read(name, text)["content"] == "[00:02] Good morning.\n\n[1:02:03] 3 < 4 valves"
    assert place(kb.find("valves"), "seconds") == (3723,)


def test_rolling_captions_are_not_repeated(read):
    cues = ["so<00:00:01.000><c> today</c>", "so today\nwe<c> plant</c>", "we plant\nbeans"]
    text = "WEBVTT\n\n" + "\n\n".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{cue}" for n, cue in enumerate(cues))
    assert read("auto.vtt", text)["content"] == "[00:00] so today we plant beans"


def test_bad_files_are_refused_with_their_cause_and_stop_nothing(connect, write):
    bad = {
        "locked.pdf": (pdf("secret", locked=True), "protected by a password"),
        "short.pdf": (pdf("one", "two")[:-200], "cut short"),
        "fake.pdf": (b"<html>Please log in</html>", "not a PDF"),
        "empty.docx": (b"", "it is empty"),
        "short.docx": (saved(docx.Document())[:500], "damaged"),
        "locked.xlsx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "protected by a password"),
        "bomb.epub": (zipped({"a": bytes(3_000_000)}), "max_unpacked_mb"),
        "bomb.txt.gz": (gzip.compress(b"a" * 3_000_000), "max_unpacked_mb"),
        "short.txt.gz": (gzip.compress(b"words" * 99)[:-9], "damaged"),
        "app.html": (b"<html><body><div id=root></div><script>draw()</script></body></html>", "scripts draw it"),
        "broken.ipynb": (b"{", "damaged"),
        "plain.srt": (b"no times here", "no captions"),
        "fake.png": (b"words", "not an image"),
        "fake.mp3": (b"words", "not a recording"),
    }
    root = write({name: data for name, (data, _) in bad.items()} | {"good.md": "fine"})
    report = connect(max_unpacked_mb=2).add(root)
    assert counts(report) == {"added": 1}
    assert {name: bad[name][1] in reason for name, reason in reasons(report, root).items()} == dict.fromkeys(bad, True)


def test_a_file_that_is_damaged_later_keeps_its_earlier_text(kb, read, write):
    item = read("a.pdf", pdf("first edition"))
    assert counts(kb.add(write({"a.pdf": pdf("second edition")[:400]}))) == {}
    kept = kb.get(item["id"])
    assert kept | {"warnings": []} == item
    assert kept["warnings"][0].startswith("a.pdf has been edited since it was indexed")


DRAWING = """<?xml version="1.0"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <title>Harbour plan</title>
  <metadata><dc:title>Harbour plan</dc:title></metadata>
  <desc>Berths &amp; cranes</desc>
  <style>.quay { fill: teal }</style>
  <g class="quay"><path d="M0 0h24v24"/>
    <text><tspan x="0">North</tspan><tspan x="0">qu<tspan font-weight="bold">ay</tspan></tspan><!-- old --></text>
    <text>Café<title>Open daily</title></text>
  </g>
</svg>"""


def test_an_svg_gives_its_words_without_its_markup(read):
    item = read("plan.svg", DRAWING)
    assert item["content"] == "Harbour plan\n\nBerths & cranes\n\nNorth quay\n\nCafé\n\nOpen daily"
    assert item["content_type"] == "image/svg+xml"


def test_an_icon_is_found_by_its_name_and_not_by_its_markup(kb, write):
    added = kb.add(write({"anchor.svg": '<svg viewBox="0 0 24 24"><path stroke="teal" d="M0 0h24v24"/></svg>'}))
    assert (added["added"], added["warnings"]) == (1, [])
    assert kb.wait() == {"done": 1, "failed": 0, "waiting": 0, "warnings": []}
    (hit,) = kb.find("anchor")["results"]
    assert kb.get(hit["id"])["content"] == ""
    assert kb.find("stroke teal")["results"] == []


def test_an_svg_that_is_no_markup_is_skipped(kb, write):
    (skipped,) = kb.add(write({"broken.svg": "not a drawing"}))["skipped"]
    assert "not an SVG drawing" in skipped["reason"]


def test_a_message_in_a_maildir_is_known_by_its_headers(read):
    headers = "From: kitchen@example.org\nMessage-ID: <1@example.org>\nMIME-Version: 1.0\nSubject: Jam\n"
    item = read("cur/1935482400.M1P2.host", headers + "Content-Transfer-Encoding: base64\n\nUXVpbmNlcyBrZWVwLg==\n")
    assert (item["title"], item["content"].split("\n")[-1]) == ("Jam", "Quinces keep.")


@pytest.mark.parametrize("media_type", ["application/octet-stream", "text/html", ""])
def test_a_download_is_known_for_a_document_by_its_bytes(media_type):
    document = docx.Document()
    document.add_paragraph("The weir was inspected.")
    download = Original(saved(document), "download", Settings(), media_type, url="https://example.org/download")
    assert reading.read(download).content == "The weir was inspected."


def test_a_footnote_of_one_word_is_no_link(kb, read):
    item = read("pay.md", "It is 30[^1] a day[^2].\n\n[^1]: gross\n[^2]: See [[Rota]].\n")
    kb.wait()
    assert kb.get(item["id"])["tags"]["references"] == "Rota"


@pytest.mark.parametrize("name", ["pool.py", "pool.md", "pool.yaml"])
@pytest.mark.parametrize("start", ["class Pool:", "pool:"])
def test_many_indented_lines_after_a_colon_are_not_tried_as_headers_in_every_way(read, name, start):
    text = f"{start}\n" + "    def close(self): return None\n" * 200 + "end"
    item = read(name, text)
    assert (item["content"], item["metadata"]) == (text, {})


def test_many_indented_lines_of_yaml_are_not_tried_as_a_mails_headers_in_every_way(read):
    text = "services:\n" + "  web: image and its ports\n" * 200 + "# the end\n"
    assert read("compose.yaml", text)["content"] == text
