import gzip
import io
import json
from datetime import date
from email.message import EmailMessage

import docx
import pptx
import pytest
import xlsxwriter
from docx.oxml import parse_xml

from tests.support.replies import counts, paths, place, reasons
from tests.support.samples import article, pdf, saved, zipped

TABLE = "| Item | Price |\n| --- | --- |\n| Café, large | 3,50 |\n| Tea | 2 |"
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


@pytest.mark.parametrize(
    "text",
    [
        TEXTS["prices.csv"],
        "Item;Price\nCafé, large;3,50\nTea;2\n",
        "Item\tPrice\nCafé, large\t3,50\nTea\t2",
        "sep=|\nItem|Price\nCafé, large|3,50\nTea|2\n",
        ';Item;Price;;\n;;;;\n\n;"Café,\nlarge";3,50;;\n;Tea; 2;;\n',
    ],
)
def test_delimited_text_is_one_table(read, text):
    assert read("prices.csv", text)["content"] == TABLE


def test_a_title_above_the_header_is_not_the_header(read):
    assert (
        read("a.csv", "Prices, spring;\n\nItem;Price\nCafé, large;3,50\nTea;2\n")["content"]
        == f"Prices, spring\n\n{TABLE}"
    )


def test_a_row_deep_in_a_table_comes_with_its_column_names(kb, read):
    read("stock.csv", "Part,Shelf\n" + "".join(f"widget{n},{n}\n" for n in range(500)))
    assert place(kb.find("widget400"), "heading") == ("Part, Shelf",)


def workbook(fill):
    with xlsxwriter.Workbook(stream := io.BytesIO()) as book:
        fill(book, book.add_worksheet("Stock"))
    return stream.getvalue()


def test_a_workbook_shows_numbers_and_dates_as_its_sheet_does(kb, read):
    def fill(book, sheet):
        sheet.write_row("B2", ["Code", "Count", "Share", "Checked", "Due"])
        sheet.write_row("B3", ["007|a", 12, 0.1 + 0.2, True])
        sheet.write_datetime("F3", date(2026, 3, 4), book.add_format({"num_format": "dd/mm/yy"}))
        book.add_worksheet("Empty")

    assert read("stock.xlsx", workbook(fill))["content"].split("\n") == [
        "## Stock",
        "",
        "| Code | Count | Share | Checked | Due |",
        "| --- | --- | --- | --- | --- |",
        "| 007\\|a | 12 | 0.3 | TRUE | 2026-03-04 |",
    ]


def test_a_word_document_keeps_headings_lists_tables_and_tracked_insertions(kb, read):
    document = docx.Document()
    document.add_heading("Canteen", 0)
    document.add_heading("Drinks", 2)
    for text in ("hot", "cold"):
        document.add_paragraph(text, "List Bullet")
    table = document.add_table(0, 2)
    for row in (("Item", "Price"), ("Café, large", "3,50"), ("Tea", "2")):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    tracked = "<w:del><w:r><w:delText>Monday</w:delText></w:r></w:del><w:ins><w:r><w:t>Friday</w:t></w:r></w:ins>"
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    document.element.body.append(
        parse_xml(f"<w:sdt {namespace}><w:sdtContent><w:p>{tracked}</w:p></w:sdtContent></w:sdt>")
    )
    item = read("menu.docx", saved(document))
    assert (item["title"], item["content"]) == (
        "Canteen",
        f"# Canteen\n\n## Drinks\n\n- hot\n- cold\n\n{TABLE}\n\nFriday",
    )
    assert place(kb.find("tea price"), "heading") == ("Canteen > Drinks",)


def test_a_hit_in_a_deck_names_its_slide(kb, read, cli):
    deck = pptx.Presentation()
    for title, body in (("Review", "Third quarter"), ("Risks", "The supplier is late")):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = body
    slide.notes_slide.notes_text_frame.text = "Mention the penalty"
    item = read("review.pptx", saved(deck))
    assert item["content"].endswith("[Slide 2]\n# Risks\n\nThe supplier is late\n\nNotes: Mention the penalty")
    assert (item["title"], place(kb.find("penalty"), "page", "heading")) == ("Review", (2, "Risks"))
    assert cli("find", "penalty").stdout.startswith("notes/review.pptx, slide 2  Risks")


def test_a_book_is_read_in_the_order_of_its_spine(read):
    entries = '<item id="a" href="a%20b.xhtml" media-type="application/xhtml+xml"/>'
    entries += '<item id="z" href="z.xhtml" media-type="application/xhtml+xml"/>'
    package = f"""<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
        <metadata><dc:title>Tides</dc:title><dc:creator>Harbour Board</dc:creator></metadata>
        <manifest>{entries}</manifest><spine><itemref idref="z"/><itemref idref="a"/></spine></package>"""
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="book/content.opf"/></container>',
        "book/content.opf": package,
        "book/a b.xhtml": "<html><body><h1>Ebb</h1><table><tr><td>a</td><td>b</td></tr></table></body></html>",
        "book/z.xhtml": '<?xml version="1.0"?><html><head><title>x</title></head><body><h1>Flood</h1></body></html>',
    }
    item = read("tides.epub", zipped(files))
    assert (item["title"], item["tags"]["author"]) == ("Tides", "Harbour Board")
    assert item["content"] == "# Flood\n\n# Ebb\n\n| a | b |\n| --- | --- |"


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


def test_an_email_is_read_with_its_attachments_except_secrets(kb, read):
    message = EmailMessage()
    message["From"] = "Küche <kitchen@example.org>"
    message["Subject"] = "Menü für März"
    message["Date"] = "Wed, 04 Mar 2026 10:00:00 +0100"
    message.set_content("<p>See the <b>prices</b>.</p><script>x()</script>", "html", "iso-8859-1")
    message.add_attachment(TEXTS["prices.csv"].encode(), "text", "csv", filename="prices.csv")
    message.add_attachment(b"TOKEN=hunter2", "text", "plain", filename=".env")
    item = read("menu.eml", message.as_bytes())
    assert (item["title"], item["created"]) == ("Menü für März", "2026-03-04T09:00:00.000000Z")
    assert item["metadata"]["from"] == "Küche <kitchen@example.org>"
    assert item["content"].endswith(
        f"See the **prices**.\n\n## Attachment: prices.csv\n\n{TABLE}\n\n## Attachment: .env"
    )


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


def test_a_saved_page_gives_its_main_text_and_a_template_stays_code(kb, read):
    item = read("page.html", article())
    assert (item["title"], item["metadata"]["date"]) == ("Dredging the harbour", "2026-03-04")
    assert [word in item["content"] for word in ("silts", "Subscribe", "visitor")] == [True, False, False]
    assert place(kb.find("north channel"), "heading")[0].endswith("Findings")
    assert read("base.html", "<h1>{% block title %}{% endblock %}</h1>")["tags"]["kind"] == "code"
    assert read("short.html", "<h1>Rota</h1><ul><li>Monday: bins</li></ul>")["content"] == "# Rota\n\n- Monday: bins"


def test_a_hit_in_a_pdf_names_its_page(either, write, cli):
    info = "/Title (Tide survey) /Author (Harbour Board and River Trust) /CreationDate (D:20260304120000Z)"
    either.add(write({"s.pdf": pdf("Introduction\n[Page 9]", "The estuary silts up in spring.", info=info)}))
    reply = either.find("estuary")
    assert (place(reply, "page"), reply["results"][0]["title"]) == ((2,), "Tide survey")
    about = {"pages": 2, "authors": ["Harbour Board", "River Trust"], "date": "2026-03-04"}
    assert either.get(reply["results"][0]["id"])["metadata"] == about
    assert "\n[1] notes/s.pdf, page 2  Tide survey" in cli("ask", "estuary silts").stdout


def test_ligatures_and_broken_words_in_a_pdf(either, write):
    either.add(root := write({"a.pdf": pdf("o¹ce work²ow of the depart-\nment for COVID-\n19"), "b.pdf": pdf("³")}))
    assert paths(either.find("office workflow"))[0] == "a.pdf"
    assert (
        either.get((root / "a.pdf").as_uri())["content"] == "[Page 1]\noffice workflow of the department for COVID-19"
    )
    assert either.get((root / "b.pdf").as_uri())["content"] == "[Page 1]\nلا"


def test_bad_files_are_refused_with_their_cause_and_stop_nothing(connect, write):
    far = workbook(lambda book, sheet: (sheet.write("A1", "x"), sheet.write("XFD1000000", "stray")))
    bad = {
        "locked.pdf": (pdf("secret", locked=True), "protected by a password"),
        "short.pdf": (pdf("one", "two")[:-200], "cut short"),
        "fake.pdf": (b"<html>Please log in</html>", "not a PDF"),
        "empty.docx": (b"", "it is empty"),
        "short.docx": (saved(docx.Document())[:500], "damaged"),
        "locked.xlsx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "protected by a password"),
        "far.xlsx": (far, "stray cells"),
        "bomb.epub": (zipped({"a": bytes(3_000_000)}), "max_unpacked_mb"),
        "bomb.txt.gz": (gzip.compress(b"a" * 3_000_000), "max_unpacked_mb"),
        "short.txt.gz": (gzip.compress(b"words" * 99)[:-9], "damaged"),
        "old.doc": (b"\xd0\xcf\x11\xe0", "save it as docx"),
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


def test_a_stray_quote_or_comma_does_not_reshape_a_table(read):
    assert read("a.csv", 'Part,Size\n"pipe,3\nvalve,4')["content"].endswith('| "pipe | 3 |\n| valve | 4 |')
    assert read("b.csv", "note\nBuy milk, eggs\nCall\nFix tap")["content"].startswith(
        "| note |\n| --- |\n| Buy milk, eggs |"
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Děkuji za večer, příští týden přijdu.", "cp1250"),
        ("Yarın akşam için teşekkürler, çok güzeldi.", "cp1254"),
        ("A tűzoltó előtt állt a kőműves.", "cp1250"),
        ("Það er gott veður í dag, þú veist.", "cp1252"),
        ("Bien sûr, la crème brûlée à côté.", "cp1252"),
        ("As informações estão lá, não há dúvida.", "cp1252"),
    ],
)
def test_european_code_pages_are_told_apart(read, text, encoding):
    assert read("a.txt", text.encode(encoding))["content"] == text


def test_a_page_that_only_quotes_a_template_is_a_page(read):
    assert read("a.html", article("Write <code>{% if x %}</code>."))["title"] == "Dredging the harbour"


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
