import docx
from docx.oxml import parse_xml

from tests.support.replies import place
from tests.support.samples import saved

TABLE = "| Item | Price |\n| --- | --- |\n| Café, large | 3,50 |\n| Tea | 2 |"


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
