import pytest

from lorewell.sources.document import UnreadableError
from tests.sources.pages.reading import book, document
from tests.support.samples import zipped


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


def test_a_chapter_that_is_missing_or_unreadable_is_reported():
    files = {"One.xhtml": "<p>Flood</p>", "three.xhtml": bytes(range(9)) * 9}
    read = document("a.epub", book(files, spine=["one.xhtml", "two.xhtml", "three.xhtml"]))
    assert read.content == "Flood"
    assert read.warnings == [
        "its chapter two.xhtml was not read: it is missing from the book",
        "its chapter three.xhtml was not read: it is not text",
    ]


def test_a_books_style_sheet_raises_and_hides_text():
    chapter = '<link rel="stylesheet" href="../book.css"/><p>10<span class="c1">3</span><span class="c2">x</span></p>'
    files = {"text/one.xhtml": chapter, "book.css": "span.c1 { vertical-align: super } .c2 { display: none }"}
    assert document("a.epub", book(files)).content == "10³"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(zipped({"a.txt": "words"}), "not an EPUB book"), (book({}, spine=["one.xhtml"]), "no chapter that can be read")],
    ids=["no container", "no chapter"],
)
def test_a_book_with_nothing_to_read_is_refused(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        document("a.epub", data)
