import io
import os
import zipfile

import docx
import pptx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from lorewell.core.errors import LimitError
from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.document import Original, UnreadableError
from lorewell.sources.readers.office import libreoffice
from lorewell.text import formats
from tests.sources.emails.compound_files import compound_file
from tests.support.office_files import THREE_QUARTERS, opendocument_part, paragraph, read_file, word_parts
from tests.support.samples import picture, saved, zipped

SENTENCE = "The weir was inspected."
OLD_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
STRICT_NAMES = {
    b"schemas.openxmlformats.org/wordprocessingml/2006": b"purl.oclc.org/ooxml/wordprocessingml",
    b"schemas.openxmlformats.org/presentationml/2006": b"purl.oclc.org/ooxml/presentationml",
    b"schemas.openxmlformats.org/drawingml/2006": b"purl.oclc.org/ooxml/drawingml",
    b"schemas.openxmlformats.org/officeDocument/2006": b"purl.oclc.org/ooxml/officeDocument",
}

needs_libreoffice = pytest.mark.skipif(
    libreoffice.find_program() is None, reason="needs LibreOffice Writer and Impress; install them to run this"
)


def word_file():
    return zipped(word_parts(paragraph(SENTENCE)))


def deck_file():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[1]).shapes.title.text = SENTENCE
    return saved(deck)


def in_strict_form(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = {name: archive.read(name) for name in archive.namelist()}
    for usual, strict in STRICT_NAMES.items():
        parts = {name: content.replace(usual, strict) for name, content in parts.items()}
    return zipped(parts)


def in_old_format(data, suffix, old_suffix):
    conversion = libreoffice.Conversion(name="Office", old_suffix=suffix, new_suffix=old_suffix)
    return libreoffice.convert(Original(data, f"new.{suffix}", Settings()), conversion)


def test_strict_files_are_read_like_any_other():
    with_equation = zipped(word_parts(paragraph(SENTENCE, THREE_QUARTERS)))
    assert read_file("weir.docx", in_strict_form(with_equation)).content == SENTENCE + r"$\frac{3}{4}$"
    assert read_file("weir.pptx", in_strict_form(deck_file())).content == f"[Slide 1]\n# {SENTENCE}"


@pytest.mark.parametrize("suffix", ["docm", "dotx", "dotm", "doc", "rtf", "pptx"])
def test_a_word_file_is_read_under_any_office_suffix(suffix):
    document = read_file(f"weir.{suffix}", word_file())
    assert (document.content, document.content_type) == (SENTENCE, formats.DOCX)


@pytest.mark.parametrize("suffix", ["pptm", "ppsx", "ppsm", "potx", "ppt"])
def test_a_deck_is_read_under_any_office_suffix(suffix):
    assert read_file(f"weir.{suffix}", deck_file()).content == f"[Slide 1]\n# {SENTENCE}"


@pytest.mark.parametrize("text", [rf"{{\rtf1 {SENTENCE}}}", f"<html><body><p>{SENTENCE}</p></body></html>", SENTENCE])
def test_other_formats_named_doc_are_read_as_what_they_are(text):
    assert read_file("weir.doc", text.encode()).content.strip() == SENTENCE


def test_a_graphviz_file_is_not_taken_for_a_word_template():
    graph = "digraph { a [label=<<table><tr><td>Weir</td></tr></table>>] }\n"
    assert read_file("flow.dot", graph.encode()).content == graph


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (word_file()[:200], "it is damaged"),
        (zipped({"notes.txt": "words"}), "it is damaged, or not a valid docx file"),
        (zipped({"word/document.xml": "<document>"}), "its part word/document.xml cannot be read"),
        (zipped({"word/document.xml": '<!DOCTYPE d [<!ENTITY e "x">]><d>&e;</d>'}), "declares XML entities"),
        (OLD_FILE + "EncryptedPackage".encode("utf-16-le"), "protected by a password"),
    ],
    ids=["cut short", "another zip", "broken XML", "entities", "password"],
)
def test_a_file_that_cannot_be_read_gives_the_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_file("weir.docx", data)


def test_a_part_that_is_shown_many_times_counts_against_the_limit():
    parts = word_parts('<w:altChunk r:id="aFChunk"/>' * 50, {"aFChunk": ("chunk.txt", "words " * 10_000)})
    with pytest.raises(LimitError, match="max_unpacked_mb"):
        reading.read(Original(zipped(parts), "weir.docx", Settings(max_unpacked_mb=1)))


@pytest.mark.parametrize(("name", "newer"), [("weir.doc", "docx"), ("weir.docx", "docx"), ("weir.pps", "pptx")])
def test_without_libreoffice_an_old_file_is_skipped_with_both_ways_out(monkeypatch, name, newer):
    monkeypatch.setattr(libreoffice, "find_program", lambda: None)
    with pytest.raises(UnreadableError, match=f"install LibreOffice, or save it as {newer}"):
        read_file(name, OLD_FILE)


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for LibreOffice is a shell script")
def test_a_libreoffice_that_does_not_finish_is_stopped(monkeypatch, tmp_path):
    program = tmp_path / "soffice"
    program.write_text("#!/bin/sh\nsleep 600\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(libreoffice, "TIME_LIMIT", 0.1)
    with pytest.raises(UnreadableError, match="LibreOffice did not convert it in"):
        read_file("weir.doc", OLD_FILE)


@needs_libreoffice
def test_an_old_word_file_is_read_under_a_new_name_and_its_linked_picture_is_not_fetched(site):
    document = docx.Document()
    item = document.add_paragraph("Pour 10", "List Number")
    item.add_run("3").font.superscript = True
    document.add_picture(io.BytesIO(picture()))
    link = document.part.relate_to(f"{site.url}/weir.png", RELATIONSHIP_TYPE.IMAGE, is_external=True)
    image = document.element.find(".//{*}blip")
    image.attrib.clear()
    image.set(qn("r:link"), link)
    found = read_file("weir.docx", in_old_format(saved(document), "docx", "doc"))
    assert (found.content, found.content_type) == ("1. Pour 10³", formats.DOC)
    assert site.visits == []


@needs_libreoffice
def test_an_old_deck_is_read_slide_by_slide():
    found = read_file("weir.ppt", in_old_format(deck_file(), "pptx", "ppt"))
    assert (found.content, found.content_type) == (f"[Slide 1]\n# {SENTENCE}", formats.PPT)


def test_the_day_of_reading_does_not_get_into_an_old_deck(monkeypatch):
    deck = pptx.Presentation(io.BytesIO(deck_file()))
    box = deck.slides[0].shapes.add_textbox(0, 0, 9, 9)
    box.text = "01/03/2031"
    field = box.element.find(".//{*}r")
    field.tag = field.tag.removesuffix("r") + "fld"
    field.set("type", "datetime1")
    monkeypatch.setattr(libreoffice, "convert", lambda original, conversion: saved(deck))
    assert read_file("weir.ppt", OLD_FILE).content == f"[Slide 1]\n# {SENTENCE}"


def test_an_old_deck_is_converted_another_way_if_one_object_was_saved_over_another(monkeypatch):
    deck = pptx.Presentation()
    for _ in range(2):
        shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
        shapes.add_ole_object(io.BytesIO(b"equation"), "Equation.3", 0, 0)
    with zipfile.ZipFile(io.BytesIO(saved(deck))) as archive:
        parts = {name: archive.read(name).replace(b"oleObject2", b"oleObject1") for name in archive.namelist()}
    del parts["ppt/embeddings/oleObject2.bin"]
    text = f"<text:p>{SENTENCE}<text:date>01/03/2031</text:date></text:p>"
    slides = f"<office:presentation><draw:page><draw:rect>{text}</draw:rect></draw:page></office:presentation>"
    content = opendocument_part("office:document-content", f"<office:body>{slides}</office:body>")
    results = {"pptx": zipped(parts), "odp": zipped({"content.xml": content})}
    monkeypatch.setattr(libreoffice, "convert", lambda original, conversion: results[conversion.new_suffix])
    assert read_file("weir.ppt", OLD_FILE).content == f"[Slide 1]\n{SENTENCE}"


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for LibreOffice is a shell script")
def test_libreoffice_is_given_no_keys(monkeypatch, tmp_path):
    program = tmp_path / "soffice"
    program.write_text('#!/bin/sh\necho "$OPENAI_API_KEY/$LANGUAGE" > document.docx\n')
    program.chmod(0o755)
    monkeypatch.setattr(libreoffice, "find_program", lambda: str(program))
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    monkeypatch.setenv("LANGUAGE", "en")
    assert libreoffice.convert(Original(OLD_FILE, "weir.doc", Settings()), libreoffice.WORD) == b"/en\n"


def test_an_old_word_file_with_a_password_says_so():
    with pytest.raises(UnreadableError, match="protected by a password"):
        read_file("weir.doc", compound_file({"WordDocument": b"\xec\xa5" + bytes(9) + b"\x13" + bytes(60)}))


def test_a_download_with_macros_is_known_by_its_media_type():
    media_type = "application/vnd.ms-word.document.macroenabled.12"
    assert reading.read(Original(word_file(), "download", Settings(), media_type)).content == SENTENCE


@needs_libreoffice
def test_the_day_of_reading_does_not_get_into_an_old_letter():
    letter = rb'{\rtf1 Signed {\field{\*\fldinst DATE \\@ "yyyy"}{\fldrslt 2003}} here}'
    found = read_file("weir.doc", in_old_format(letter, "rtf", "doc"))
    assert found.content == "Signed  here"
    assert found.warnings == ["a date or a time in it that always shows the present was left out"]
