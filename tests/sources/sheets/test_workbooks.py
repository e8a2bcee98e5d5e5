import io
from datetime import date

import xlsxwriter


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


def test_a_stray_cell_far_away_is_refused_with_its_cause(kb, write):
    far = workbook(lambda book, sheet: (sheet.write("A1", "x"), sheet.write("XFD1000000", "stray")))
    [skipped] = kb.add(write({"far.xlsx": far}))["skipped"]
    assert "stray cells" in skipped["reason"]
