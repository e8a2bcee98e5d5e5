from datetime import UTC, datetime

import docx
import pytest
from docx.oxml import parse_xml

from tests.support.office_files import THREE_QUARTERS, paragraph, part, read_file, read_word, run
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


RAISED = '<w:vertAlign w:val="superscript"/>'
MOVED = '<w:position w:val="6"/>'
COURIER = '<w:rFonts w:ascii="Courier New"/>'


def math(text, properties=""):
    return f"<m:r>{properties}<m:t>{text}</m:t></m:r>"


SLASHED_HALF = f'<m:f><m:fPr><m:type m:val="lin"/></m:fPr><m:num>{math("1")}</m:num><m:den>{math("2")}</m:den></m:f>'
TEN_CUBED = f"<m:sSup><m:e>{math('10')}</m:e><m:sup>{math('3')}</m:sup></m:sSup>"


def field(code, result=None, form=""):
    xml = f'<w:r><w:fldChar w:fldCharType="begin">{form}</w:fldChar></w:r><w:r><w:instrText>{code}</w:instrText></w:r>'
    if result is not None:
        xml += f'<w:r><w:fldChar w:fldCharType="separate"/></w:r>{run(result)}'
    return xml + '<w:r><w:fldChar w:fldCharType="end"/></w:r>'


def cell(text, properties=""):
    inner = text if text.startswith("<") else paragraph(text)
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{inner}</w:tc>"


def row(*cells, properties=""):
    return f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(cells)}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["Fill the tank to ", THREE_QUARTERS, " of its height."], r"Fill the tank to $\frac{3}{4}$ of its height."),
        ([f"<m:oMathPara>{THREE_QUARTERS}</m:oMathPara>"], r"$$\frac{3}{4}$$"),
        (["<m:oMath>", math("2"), SLASHED_HALF, "</m:oMath>"], r"$2\frac{1}{2}$"),
        (["<m:oMath>", math("5×"), TEN_CUBED, "</m:oMath>"], r"$5\times 10^{3}$"),
        (["<m:oMath>", math("x=5"), math("99", "<w:rPr><w:vanish/></w:rPr>"), "</m:oMath>"], "$x=5$"),
        ([field("LISTNUM"), " Rent"], "\ufffd Rent"),
        (["10", run("-", RAISED), run("3", RAISED), " m"], "10⁻³ m"),
        (["H", run("2", '<w:vertAlign w:val="subscript"/>'), "O"], "H₂O"),
        (["10", run("3", '<w:position w:val="6"/>')], "10³"),
        (["10", run("-3.", MOVED), run("25", MOVED)], "10^(-3.25)"),
        ([run(text, MOVED) for text in ("Price ", "120", " euros each")], "Price 120 euros each"),
        (["Tea: ", run("120", MOVED), run(" euros each", MOVED)], "Tea: 120 euros each"),
        ([run("120", MOVED)], "120"),
        (["4", run("th", RAISED), " V", run("i", RAISED), " x", run("th", RAISED)], "4th V^(i) x^(th)"),
        (["Total due", "<w:r><w:br/></w:r>", "-----"], "Total due\n\\-----"),
        (["&lt;!-- draft"], "\\<!-- draft"),
        ([field('HYPERLINK "https://example.org/a_(b"', "plan")], "[plan](https://example.org/a_%28b)"),
        (["Price ", run("30", "<w:strike/>"), "45"], "Price ~~30~~45"),
        (["ir", run("ri", "<w:b/>"), "ga", "<w:r><w:softHyphen/></w:r>", "ti\xadon"], "irrigation"),
        (["10", "<w:r><w:noBreakHyphen/></w:r>", "20"], "10-20"),
        (["5 ", run("m", '<w:rFonts w:ascii="Symbol"/>'), "g"], "5 μg"),
        (['<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>', " done"], "✓ done"),
        ([run("\uf033", '<w:rFonts w:ascii="Monotype Sorts"/>'), " \uf033"], "✓ \ufffd"),
        (["shown", run(" hidden", "<w:vanish/>"), run(" too", '<w:vanish w:val="0"/>')], "shown too"),
        ([f"<w:moveFrom>{run('old ')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>"], "new"),
        (["Due ", field("DOCPROPERTY due", "1 May")], "Due 1 May"),
        ([field('HYPERLINK "https://example.org/a"', "the plan")], "[the plan](https://example.org/a)"),
        ([field(r'SYMBOL 179 \f "Symbol"'), " 5"], "≥ 5"),
        ([field(r"EQ \f(1,2)")], r"$\frac{1}{2}$"),
        (
            [field("FORMCHECKBOX", form="<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"), " paid"],
            "[x] paid",
        ),
        (
            [f"<w:sdt><w:sdtPr><w:checkbox/></w:sdtPr><w:sdtContent>{run('☐')}</w:sdtContent></w:sdt>", " sent ☐"],
            "[ ] sent ☐",
        ),
        (
            ["To:", f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Type')}</w:sdtContent></w:sdt>"],
            "To:",
        ),
        (
            [f"<w:r><w:ruby><w:rt>{run('とう')}</w:rt><w:rubyBase>{run('東')}</w:rubyBase></w:ruby></w:r>", "京"],
            "東京 (とう)",
        ),
        (["# of plots * 2_000"], r"\# of plots * 2_000"),
    ],
)
def test_a_paragraph_reads_as_it_is_shown(pieces, expected):
    assert read_word(paragraph(*pieces)).content == expected


def test_styles_raise_and_hide_text():
    styles = (
        f'<w:style w:styleId="Up"><w:rPr>{RAISED}</w:rPr></w:style>'
        '<w:style w:styleId="Power"><w:basedOn w:val="Up"/></w:style>'
        '<w:style w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>'
    )
    body = paragraph("10", run("3", '<w:rStyle w:val="Power"/>'))
    body += paragraph("The answer is 4", properties='<w:pStyle w:val="Aside"/>')
    assert read_word(body, styles=styles).content == "10³"


def test_a_large_initial_and_a_deleted_paragraph_end_split_no_word():
    body = paragraph(run("W", '<w:position w:val="-9"/>'), properties='<w:framePr w:dropCap="drop"/>')
    body += paragraph("ater the to", properties="<w:rPr><w:del/></w:rPr>") + paragraph("matoes")
    assert read_word(body).content == "Water the tomatoes"


def test_code_keeps_its_indentation():
    lines = ["def water(bed):", "    # twice", "", "    return bed"]
    in_courier = "".join(paragraph(run(line, COURIER)) for line in lines)
    assert read_word(in_courier).content == "```\ndef water(bed):\n    # twice\n\n    return bed\n```"
    plain = paragraph("if dry:") + paragraph("<w:r><w:tab/></w:r>", "water()")
    assert read_word(plain).content == "if dry:\n\twater()"
    assert read_word(table(row(cell("Rule"), cell(plain)))).content.endswith("```\nif dry:\n\twater()\n```")


def test_each_value_stays_in_its_column():
    unfilled = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{cell('Choose')}</w:sdtContent></w:sdt>"
    total = row(cell("Total", '<w:gridSpan w:val="2"/>'), cell("15"))
    body = table(
        row(cell("Bed"), cell("Crop"), cell("Kilos")),
        row(cell("North", '<w:vMerge w:val="restart"/>'), cell("Leek"), cell("4")),
        row(cell("", "<w:vMerge/>"), cell("Kale"), cell("5")),
        row(cell("Bean"), cell("6"), properties='<w:gridBefore w:val="1"/>'),
        row(cell("East"), unfilled, cell("7")),
        row(cell("Gone"), cell("Gone"), cell("0"), properties="<w:del/>"),
        f"<w:sdt><w:sdtContent>{total}</w:sdtContent></w:sdt>",
    )
    assert read_word(body).content.splitlines()[2:] == [
        "| North | Leek | 4 |",
        "| North | Kale | 5 |",
        "|  | Bean | 6 |",
        "| East |  | 7 |",
        "| Total |  | 15 |",
    ]


def test_a_table_within_a_cell_keeps_its_rows_apart():
    inner = table(row(cell("May"), cell("1")), row(cell("June"), cell("2")))
    body = table(row(cell("Bed"), cell("Sown")), row(cell("North"), cell(inner)))
    assert read_word(body).content.endswith("| North | May, 1; June, 2 |")


def test_a_text_box_is_read_once_and_after_its_paragraph():
    box = f"<w:txbxContent>{paragraph('Mind the frost')}</w:txbxContent>"
    both = f'<mc:Choice Requires="wps"><w:drawing>{box}</w:drawing></mc:Choice>'
    both += f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    body = paragraph("Sow in ", f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>", "May")
    assert read_word(body).content == "Sow in May\n\nMind the frost"


@pytest.mark.parametrize(
    ("saved_description", "expected"),
    [("A leek&#10;Description automatically generated", "Crop\n\nA leek"), (r"C:\Photos\IMG_1.JPG", "Crop")],
)
def test_a_picture_gives_its_description_unless_that_is_a_file_name(saved_description, expected):
    picture = f'<w:r><w:drawing><wp:docPr descr="{saved_description}"/></w:drawing></w:r>'
    assert read_word(paragraph("Crop", picture)).content == expected


def test_a_diagram_is_a_list_in_the_order_of_its_branches():
    def point(id, text):
        return f'<dgm:pt modelId="{id}"><dgm:t><a:p><a:r><a:t>{text}</a:t></a:r></a:p></dgm:t></dgm:pt>'

    points = '<dgm:pt modelId="0" type="doc"/>' + point(3, "Sales") + point(2, "Works") + point(1, "Board")
    links = '<dgm:cxn srcId="0" destId="1"/><dgm:cxn srcId="1" destId="3" srcOrd="1"/><dgm:cxn srcId="1" destId="2"/>'
    data = part("dgm:dataModel", f"<dgm:ptLst>{points}</dgm:ptLst><dgm:cxnLst>{links}</dgm:cxnLst>")
    body = paragraph('<w:r><w:drawing><dgm:relIds r:dm="diagramData"/></w:drawing></w:r>')
    assert read_word(body, {"diagramData": ("data.xml", data)}).content == "- Board\n  - Works\n  - Sales"


def test_notes_and_comments_are_tied_to_their_place():
    def reference(id):
        return f'<w:r><w:rPr>{RAISED}</w:rPr><w:footnoteReference w:id="{id}"/></w:r>'

    notes = f'<w:footnote w:id="8">{paragraph("Old")}</w:footnote>'
    notes += f'<w:footnote w:id="7">{paragraph("A day")}</w:footnote>'
    commented = f'<w:commentRangeStart w:id="0"/>{run("40 litres")}<w:commentRangeEnd w:id="0"/>'
    document = read_word(
        paragraph("Use ", commented, reference(7), f"<w:del>{reference(8)}</w:del>"),
        footnotes=notes,
        comments=f'<w:comment w:id="0" w:author="Editor">{paragraph("Too much?")}</w:comment>',
    )
    assert document.content.split("\n\n") == [
        "Use 40 litres[^1]",
        "## Footnotes",
        "[^1]: A day",
        "## Comments",
        'Comment by Editor on "40 litres": Too much?',
    ]


def test_headers_and_footers_are_read_if_they_are_shown():
    references = '<w:headerReference r:id="header1"/><w:headerReference w:type="first" r:id="header2"/>'
    related = {
        "header1": ("header1.xml", part("w:hdr", paragraph("Garden rules") + paragraph("Page 1 of 3"))),
        "header2": ("header2.xml", part("w:hdr", paragraph("Switched off"))),
    }
    document = read_word(paragraph("Body") + f"<w:sectPr>{references}</w:sectPr>", related)
    assert document.content == "Body\n\n## Headers and footers\n\nGarden rules"


def test_a_file_that_was_inserted_whole_is_read_in_its_place():
    body = paragraph("Before") + '<w:altChunk r:id="aFChunk"/>' + paragraph("After")
    document = read_word(body, {"aFChunk": ("chunk.rtf", r"{\rtf1 Inserted\par}")})
    assert document.content == "Before\n\nInserted\n\nAfter"


def test_what_could_not_be_read_is_reported():
    sheet = '<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>'
    assert read_word(paragraph("Costs", sheet, '<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>')).warnings == [
        "it has embedded objects that were not read (spreadsheet: 1); add them as files of their own",
        "some of its symbols could not be read, and stand as \ufffd",
    ]


@pytest.mark.parametrize(("saved_title", "title"), [("Water plan", "Water plan"), ("Microsoft Word - draft3", "plan")])
def test_the_title_authors_and_date_are_kept_but_not_a_junk_title(saved_title, title):
    document = docx.Document()
    document.core_properties.title = saved_title
    document.core_properties.author = "Gardener; Treasurer"
    document.core_properties.created = datetime(2031, 3, 1, tzinfo=UTC)
    found = read_file("plan.docx", saved(document))
    assert (found.title, found.metadata) == (title, {"authors": ["Gardener", "Treasurer"], "date": "2031-03-01"})


def test_a_date_that_was_never_set_is_none():
    document = docx.Document()
    document.core_properties.created = datetime(1601, 1, 1, tzinfo=UTC)
    assert "date" not in read_file("plan.docx", saved(document)).metadata


def test_code_that_is_indented_by_its_margins_keeps_its_steps():
    body = ""
    for text, margin in (("for bed in beds:", 360), ("if dry:", 720), ("water()", 1440), ("rest()", 360)):
        body += paragraph(run(text, COURIER), properties=f'<w:ind w:left="{margin}"/>')
    assert read_word(body).content == "```\nfor bed in beds:\n    if dry:\n        water()\nrest()\n```"


def test_a_footer_keeps_its_numbers_but_not_that_of_the_page():
    page_count = f'<w:fldSimple w:instr="NUMPAGES">{run("9")}</w:fldSimple>'
    footer = paragraph("12/2031") + paragraph("Page ", field(" PAGE ", "2"), " of ", page_count)
    body = '<w:sectPr><w:footerReference r:id="footer"/></w:sectPr>'
    document = read_word(body, {"footer": ("footer1.xml", part("w:ftr", footer))})
    assert document.content == "## Headers and footers\n\n12/2031"


def test_numbers_in_two_paragraphs_of_a_comment_stay_two():
    comment = f'<w:comment w:id="1">{paragraph("12")}{paragraph("500")}</w:comment>'
    assert read_word("", comments=comment).content == "## Comments\n\nComment: 12; 500"
