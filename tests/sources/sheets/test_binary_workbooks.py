from struct import pack

from tests.support.samples import document_of, zipped

TABLE = "## Stock\n\n| Share | Due |\n| --- | --- |\n| 12.5% | March 2031 |"
HIDDEN_ROW = '1 hidden row of its sheet "Stock" is left out'


def xls_record(kind, body=b""):
    return pack("<HH", kind, len(body)) + body


def xls_string(text):
    return pack("<HB", len(text), 0) + text.encode("latin-1")


def xls_start(kind):
    return xls_record(0x809, pack("<HHHHII", 0x600, kind, 0, 1997, 0, 6))


def xls_stream(shared_strings=b"", font_flags=0):
    font = xls_record(0x31, pack("<HHHHHBBBBBB", 200, font_flags, 0x7FFF, 400, 0, 0, 0, 0, 0, 1, 0) + b"A")
    book = xls_start(5) + font
    for number, code in [(164, "0.0%"), (165, "mmmm yyyy")]:
        book += xls_record(0x41E, pack("<H", number) + xls_string(code))
    for number in (0, 164, 165):
        book += xls_record(0xE0, pack("<HHH", 0, number, 0xFFF5) + bytes(14))
    book += shared_strings
    entry = pack("<BBBB", 0, 0, 5, 0) + b"Stock"
    book += xls_record(0x85, pack("<I", len(book) + 8 + len(entry) + 4) + entry) + xls_record(0x0A)

    sheet = xls_start(0x10) + xls_record(0x208, pack("<HHHHHHI", 2, 0, 1, 255, 0, 0, 0x20))
    for row, column, text in [(0, 0, "Share"), (0, 1, "Due"), (2, 0, "scratch")]:
        sheet += xls_record(0x204, pack("<HHH", row, column, 0) + xls_string(text))
    sheet += xls_record(0x203, pack("<HHHd", 1, 0, 1, 0.125)) + xls_record(0x203, pack("<HHHd", 1, 1, 2, 47908))
    sheet += xls_record(0x5D, pack("<HHHHH", 0x15, 18, 6, 1, 0) + bytes(16))
    sheet += xls_record(0x1B6, bytes(10) + pack("<HH", 12, 16) + bytes(4))
    sheet += xls_record(0x3C, b"\0Provisional.") + xls_record(0x3C, bytes(8) + pack("<H", 12) + bytes(6))
    return book + sheet + xls_record(0x0A)


def compound_file(stream):
    """Wrap a workbook's stream as Excel does: sector 0 lists the sectors, 1 is the directory, and 2 to 9 the stream."""
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16) + pack("<5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    header += pack("<10i", 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0)
    sectors = pack("<10i", -3, -2, *range(3, 10), -2)
    directory = b""
    for name, kind, child, start, size in [("Root Entry", 5, 1, -2, 0), ("Workbook", 2, -1, 2, 4096)]:
        directory += pack(
            "<64sHBBiii36xiQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, -1, -1, child, start, size
        )
    directory += pack("<68xiii48x", -1, -1, -1) * 2
    return header.ljust(512, b"\xff") + sectors.ljust(512, b"\xff") + directory + stream.ljust(4096, b"\0")


def test_an_xls_file_shows_its_formats_and_text_boxes_but_no_hidden_row():
    document = document_of("stock.xls", compound_file(xls_stream()))
    assert (document.content, document.warnings) == (f"{TABLE}\n\nProvisional.", [HIDDEN_ROW])


def test_an_xls_file_marks_what_is_struck_out():
    assert "| ~~12.5%~~ | ~~March 2031~~ |" in document_of("a.xls", compound_file(xls_stream(font_flags=8))).content


def test_an_xls_file_with_a_fault_still_gives_its_cells_and_says_so():
    miscounted = xls_record(0xFC, pack("<II", 3, 3) + xls_string("only one"))
    document = document_of("stock.xls", compound_file(xls_stream(miscounted)))
    assert document.content.endswith("| 12.5% | 2031-03-01 |")
    assert document.warnings[0].startswith("it has faults")


def xlsb_record(kind, body=b""):
    start = bytes([kind]) if kind < 128 else bytes([kind % 128 + 128, kind // 128])
    return start + bytes([len(body)]) + body


def xlsb_string(text):
    return pack("<I", len(text)) + text.encode("utf-16-le")


def xlsb_row(number, flags=0):
    return xlsb_record(0, pack("<IIHBB", number, 0, 0, 0, flags))


def test_an_xlsb_file_shows_its_formats_and_strikes_but_no_hidden_row():
    styles = xlsb_record(44, pack("<H", 164) + xlsb_string("0.0%"))
    styles += xlsb_record(44, pack("<H", 165) + xlsb_string("mmmm yyyy")) + xlsb_record(617)
    styles += xlsb_record(43, bytes(8)) + xlsb_record(43, pack("<HHHH", 200, 8, 400, 0))
    for number, font in [(0, 0), (164, 0), (165, 1)]:
        styles += xlsb_record(47, pack("<HHH", 0, number, font))
    sheet = [
        xlsb_row(0),
        xlsb_record(7, pack("<III", 0, 0, 0)),
        xlsb_record(6, pack("<II", 1, 0) + xlsb_string("Due")),
        xlsb_row(1),
        xlsb_record(5, pack("<IId", 0, 1, 0.125)),
        xlsb_record(2, pack("<III", 1, 2, 47908 * 4 + 2)),
        xlsb_row(2, flags=0x10),
        xlsb_record(6, pack("<II", 0, 0) + xlsb_string("scratch")),
    ]
    parts = {
        "xl/workbook.bin": xlsb_record(156, bytes(8) + xlsb_string("r1") + xlsb_string("Stock")),
        "xl/_rels/workbook.bin.rels": '<Relationships><Relationship Id="r1" Target="sheet1.bin"/></Relationships>',
        "xl/styles.bin": styles,
        "xl/sharedStrings.bin": xlsb_record(19, b"\0" + xlsb_string("Share")),
        "xl/sheet1.bin": b"".join(sheet),
    }
    document = document_of("stock.xlsb", zipped(parts))
    assert (document.content, document.warnings) == (TABLE.replace("March 2031", "~~March 2031~~"), [HIDDEN_ROW])


def test_an_xlsb_file_has_its_links_and_comments_but_no_hidden_column():
    first_cell = pack("<IIII", 0, 0, 0, 0)
    sheet = xlsb_record(60, pack("<IIIIH", 1, 1, 0, 0, 1)) + xlsb_row(0)
    for column, text in enumerate(["Shop", "scratch", "Due"]):
        sheet += xlsb_record(6, pack("<II", column, 0) + xlsb_string(text))
    sheet += xlsb_record(494, first_cell + xlsb_string("r1"))
    parts = {
        "xl/workbook.bin": xlsb_record(156, bytes(8) + xlsb_string("r1") + xlsb_string("Stock")),
        "xl/_rels/workbook.bin.rels": '<Relationships><Relationship Id="r1" Target="sheet1.bin"/></Relationships>',
        "xl/sheet1.bin": sheet,
        "xl/_rels/sheet1.bin.rels": """<Relationships>
            <Relationship Id="r1" Type="/hyperlink" Target="https://example.org/seed" TargetMode="External"/>
            <Relationship Id="r2" Type="/comments" Target="comments1.bin"/></Relationships>""",
        "xl/comments1.bin": xlsb_record(635, bytes(4) + first_cell) + xlsb_record(637, b"\0" + xlsb_string("Closed.")),
    }
    document = document_of("stock.xlsb", zipped(parts))
    assert document.content.split("\n\n")[1:] == [
        "| [Shop](https://example.org/seed) | Due |\n| --- | --- |",
        "Comment on A1 (Shop): Closed.",
    ]
    assert document.warnings == ['1 hidden column of its sheet "Stock" is left out']
