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
