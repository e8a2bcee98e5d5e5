from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import docx
from lxml import etree, html

from tests.manuscripts.test_styles import OWN_STYLE
from tests.support.libraries import save_work

NOTE = """---
title: Silt & <sand>
---
# Findings

It *moves* [@smith2004].[^why] See [[Tides|the tides]] and [a map](https://example.org/map). %% not yet %%

1. First
   - inner `code`

> Quoted H~2~O and $a_1 * b_2 * c$.

1. Anew

| Site | Depth |
|---|---|
| North | 3 |

```
@decorator
```

[^why]: In **storms**.
"""


def export(kb, text, **arguments):
    kb.put(text, id="review")
    return kb.call("export_note", id="review", **arguments)


def test_a_word_file_has_real_structure_footnotes_and_a_hanging_bibliography(kb):
    save_work(kb)
    reply = export(kb, NOTE, format="docx")
    assert (reply["filename"], reply["encoding"], reply["warnings"]) == ("Silt-sand.docx", "base64", [])
    file = BytesIO(b64decode(reply["content"]))
    document = docx.Document(file)
    assert [(paragraph.style.name, paragraph.text) for paragraph in document.paragraphs if paragraph.text] == [
        ("Title", "Silt & <sand>"),
        ("Heading 1", "Findings"),
        ("Normal", "It moves (Smith & Chen, 2004). See the tides and a map."),
        ("List Number", "First"),
        ("List Bullet 2", "inner code"),
        ("Quote", "Quoted H2O and $a_1 * b_2 * c$."),
        ("List Number", "Anew"),
        ("HTML Preformatted", "@decorator"),
        ("Heading 2", "References"),
        ("Bibliography", "Smith, A., & Chen, W. (2004). Sediment transport in tidal channels."),
    ]
    body = document.paragraphs[2]
    assert [run.text for run in body.runs if run.italic] == ["moves"]
    assert [link.url for link in body.hyperlinks] == ["https://example.org/map"]
    assert [cell.text for row in document.tables[0].rows for cell in row.cells] == ["Site", "Depth", "North", "3"]
    assert len(set(document.element.xpath("//w:numId/@w:val"))) == 2
    assert document.styles["Bibliography"].paragraph_format.first_line_indent < 0
    assert document.element.xpath("//w:footnoteReference/@w:id") == ["1"]
    assert "".join(etree.fromstring(ZipFile(file).read("word/footnotes.xml")).itertext()) == " In storms."


def test_in_a_page_the_text_of_the_note_and_of_records_stays_text(kb):
    save_work(kb, title="<script>one()</script> & <i>more</i>", authors=['<img src="x">, Al'], URL="javascript:two()")
    text = "---\ntitle: </title><b>\n---\n<iframe> [x](javascript:three()) ![a [@smith2004] b](p.png) [@img2004]"
    key = kb.call("list_works")["results"][0]["id"]
    page = html.fromstring(export(kb, f"{text} [<u> {key}]", format="html")["content"])
    assert page.findtext(".//title") == "</title><b>"
    assert page.xpath("//script | //iframe | //u | //a | //img[@src='x']") == []
    assert "<script>one()</script> & more" in page.text_content()


def test_an_unknown_key_shows_and_is_warned_of_but_a_mention_stays(kb):
    reply = export(kb, "Ask @alice [@smith2004, p. 3].")
    assert reply["content"] == "Ask @alice (**smith2004?**, p. 3).\n"
    assert reply["unknown_keys"] == ["smith2004"]
    assert reply["warnings"] == ["No work has these keys, so each is shown with a question mark: smith2004."]


def test_the_bibliography_goes_under_a_last_heading_or_in_its_marked_place(kb):
    save_work(kb, title="Silt", authors=["Smith, Anna"], type="book")
    entry = "Smith, A. (2004). *Silt*."
    assert export(kb, "@smith2004\n\n## Sources\n")["content"] == f"Smith (2004)\n\n## Sources\n\n{entry}\n"
    placed = export(kb, "@smith2004\n\n::: {#refs}\n:::\n\nAn appendix.")["content"]
    assert [line for line in placed.split("\n") if line] == ["Smith (2004)", entry, "An appendix."]


def test_what_an_export_leaves_out_is_said(kb):
    save_work(kb)
    reply = export(kb, "[@smith2004, p. 3] ![[map.png]] ![Plot](a.png)\n\n[^x]: Lost.", format="docx", style="nature")
    assert reply["warnings"] == [
        "Nothing refers to these footnotes, so they are left out: x.",
        "Embedded files are not taken in. Their names stand for them: map.png.",
        "This style shows no pages in citations, so those that the note gives are left out.",
        "Pictures are not put into a Word file. Their places are marked: Plot.",
    ]


def test_the_command_reads_the_note_as_it_is_now_with_its_style_and_replaces_only_by_force(kb, cli, write):
    save_work(kb, title="Silt")
    folder = write({"review.md": "---\ncsl: own.csl\n---\n[@smith2004]", "own.csl": OWN_STYLE, "out.md": "Mine."})
    note = folder / "review.md"
    kb.add(note)
    assert "replace it with --force" in cli("render", note, "-o", folder / "out.md", status=1).stderr
    assert (folder / "out.md").read_text() == "Mine."
    assert "is the note itself" in cli("render", note, "-o", note, "--force", status=1).stderr
    write({"review.md": "---\ncsl: own.csl\n---\nEdited since [@smith2004]"})
    cli("render", note, "-o", folder / "out.md", "--force")
    assert (folder / "out.md").read_text() == "Edited since (SILT)\n"
