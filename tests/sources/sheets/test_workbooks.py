import io
import re
import tracemalloc
import zipfile
from datetime import date

import pytest
import xlsxwriter

from lorewell.core.errors import LorewellError
from tests.support.samples import document_of, zipped


def workbook(fill, **options):
    with xlsxwriter.Workbook(stream := io.BytesIO(), options) as book:
        fill(book, book.add_worksheet("Stock"))
    return stream.getvalue()


def edited(data, pattern, replacement):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return zipped({name: re.sub(pattern, replacement, archive.read(name).decode()) for name in archive.namelist()})


def body(data, name="stock.xlsx"):
    return [line for line in document_of(name, data).content.split("\n")[2:] if line and "---" not in line]


def shares(book, sheet):
    sheet.write_row("A1", ["Share", "Due"])
    sheet.write("A2", 0.125, book.add_format({"num_format": "0.0%"}))
    sheet.write_datetime("B2", date(2031, 3, 1), book.add_format({"num_format": "mmmm yyyy"}))


def test_a_workbook_shows_numbers_and_dates_as_its_sheet_does(kb, read):
    def fill(book, sheet):
        sheet.write_row("B2", ["Code", "Count", "Share", "Checked", "Due", "Rate"])
        sheet.write_row("B3", ["007|a", 12, 0.1 + 0.2, True])
        sheet.write_datetime("F3", date(2026, 3, 4), book.add_format({"num_format": 14}))
        sheet.write_formula("G3", "=1/0", None, "#DIV/0!")
        book.add_worksheet("Empty")

    assert read("stock.xlsx", workbook(fill))["content"].split("\n") == [
        "## Stock",
        "",
        "| Code | Count | Share | Checked | Due | Rate |",
        "| --- | --- | --- | --- | --- | --- |",
        "| 007\\|a | 12 | 0.3 | TRUE | 2026-03-04 | #DIV/0! |",
    ]


@pytest.mark.parametrize("name", ["a.xlsx", "a.xlsm", "a.xltx", "a.xls"])
@pytest.mark.parametrize("options", [{}, {"date_1904": True}, {"constant_memory": True}])
def test_cells_read_the_same_however_the_workbook_was_saved(name, options):
    assert body(workbook(shares, **options), name) == ["| Share | Due |", "| 12.5% | March 2031 |"]


def test_a_strict_workbook_is_read_like_any_other():
    strict = edited(
        workbook(shares), r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006", r"purl.oclc.org/ooxml/\1"
    )
    strict = edited(strict, "><v>47908<", ' t="d"><v>2031-03-01T00:00:00<')
    assert body(strict) == ["| Share | Due |", "| 12.5% | March 2031 |"]


def test_cells_need_not_say_where_they_are():
    assert body(edited(workbook(shares), r' r="\w+"', "")) == ["| Share | Due |", "| 12.5% | March 2031 |"]


def test_merged_cells_make_a_title_a_header_and_a_repeated_label():
    def fill(book, sheet):
        sheet.merge_range("A1:C1", "Harvest")
        sheet.merge_range("A2:A3", "Plot")
        sheet.merge_range("B2:C2", "Yield")
        sheet.write_row("B3", [2030, 2031])
        sheet.merge_range("A4:A5", "North")
        sheet.write_row("B4", [4, 5])
        sheet.write_row("B5", [6, 7])

    assert body(workbook(fill)) == [
        "Harvest",
        "| Plot | Yield 2030 | Yield 2031 |",
        "| North | 4 | 5 |",
        "| North | 6 | 7 |",
    ]


def test_raised_text_links_text_boxes_and_comments_are_kept():
    def fill(book, sheet):
        sheet.write_row("A1", ["Count", "Source"])
        sheet.write_rich_string("A2", "10", book.add_format({"font_script": 1}), "3", " per litre")
        sheet.write_url("B2", "https://example.org/survey", string="Survey")
        sheet.write_comment("A1", "Counted\r\ntwice.")
        sheet.insert_textbox("D4", "Figures are provisional.")

    assert body(workbook(fill)) == [
        "| Count | Source |",
        "| 10³ per litre | [Survey](https://example.org/survey) |",
        "Figures are provisional.",
        "Comment on A1 (Count): Counted twice.",
    ]


def test_what_is_hidden_is_left_out_and_reported():
    def fill(book, sheet):
        for row, cells in enumerate([["Part", "Cost", "Price"], ["Valve", 3, 5], ["Old pump", 7, 9]]):
            sheet.write_row(row, 0, cells)
        sheet.write_comment("B2", "Haggled down.")
        sheet.set_column("B:B", None, None, {"hidden": True})
        sheet.set_row(2, None, None, {"hidden": True})
        lookups = book.add_worksheet("Lookups")
        lookups.write("A1", "scratch")
        lookups.hide()

    document = document_of("stock.xlsx", workbook(fill))
    assert document.content == "## Stock\n\n| Part | Price |\n| --- | --- |\n| Valve | 5 |"
    assert document.warnings == [
        '1 hidden row and 1 hidden column of its sheet "Stock" are left out',
        'its hidden sheet "Lookups" is left out',
    ]


def test_a_merged_cell_is_seen_though_its_first_row_is_hidden():
    def fill(book, sheet):
        sheet.write_row("A1", ["Plot", "Yield"])
        sheet.merge_range("A2:A4", "North")
        sheet.write_column("B2", [4, 5, 6])
        sheet.set_row(1, None, None, {"hidden": True})

    assert body(workbook(fill)) == ["| Plot | Yield |", "| North | 5 |", "| North | 6 |"]


def test_rows_that_a_filter_or_a_folded_group_hides_are_data():
    def fill(book, sheet):
        sheet.write_column("A1", ["Part", "Valve", "Pump", "Hose"])
        sheet.autofilter("A1:A3")
        sheet.filter_column("A", "x == Pump")
        sheet.set_row(1, None, None, {"hidden": True})
        sheet.set_row(3, None, None, {"hidden": True, "level": 1})

    assert body(workbook(fill)) == ["| Part |", "| Valve |", "| Pump |", "| Hose |"]


@pytest.mark.parametrize("saved", ["<v>0</v>", "<v></v>", ""])
def test_a_formula_that_was_never_worked_out_is_reported_and_not_taken_for_zero(saved):
    data = workbook(lambda book, sheet: sheet.write_column("A1", ["Cost", 3, "=A2*2"]))
    document = document_of(
        "stock.xlsx", edited(data, "<v>0</v></c></row></sheetData>", f"{saved}</c></row></sheetData>")
    )
    assert document.content.endswith("| 3 |")
    assert document.warnings[0].startswith('no value is saved for the formula in A3 of its sheet "Stock"')


def test_a_zero_beside_formulas_with_values_stays_but_is_doubted():
    def fill(book, sheet):
        sheet.write_column("A1", ["Cost", 3, "=A2*2"])
        sheet.write_formula("A4", "=A2*3", None, 9)

    document = document_of("stock.xlsx", workbook(fill))
    assert document.content.endswith("| 3 |\n| 0 |\n| 9 |")
    assert document.warnings[0].startswith('the 0 that is saved for the formula in A3 of its sheet "Stock" may never')
    assert document_of("stock.xlsx", edited(workbook(fill), ' fullCalcOnLoad="1"', "")).warnings == []


@pytest.mark.parametrize("options", [{}, {"constant_memory": True}])
def test_what_is_struck_out_is_marked(options):
    def fill(book, sheet):
        struck = book.add_format({"font_strikeout": True})
        sheet.write_row("A1", ["Part", "Cost"])
        sheet.write_row("A2", ["Valve", 3], struck)
        sheet.write_rich_string("A3", "Pump ", book.add_format({"bold": True}), "Hose", struck)
        sheet.write_rich_string("B3", struck, "5", "6")

    assert body(workbook(fill, **options))[1:] == ["| ~~Valve~~ | ~~3~~ |", "| ~~Pump~~ Hose | ~~5~~6 |"]


def test_a_format_that_repeats_a_text_is_refused_before_it_fills_memory():
    def fill(book, sheet):
        sheet.write_column("A1", ["word " * 2000] * 100, book.add_format({"num_format": "@" * 200}))

    data = workbook(fill)
    tracemalloc.start()
    try:
        with pytest.raises(LorewellError, match="max_text_mb"):
            document_of("stock.xlsx", data, max_text_mb=1)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 50_000_000  # all of its text is 200 MB


def test_a_stray_cell_far_away_costs_nothing():
    far = workbook(lambda book, sheet: (sheet.write_row("A1", ["Part", "Cost"]), sheet.write("XFD1000000", "stray")))
    assert body(far) == ["| Part | Cost |  |", "|  |  | stray |"]


def test_a_text_that_many_cells_share_counts_towards_the_limit():
    data = workbook(lambda book, sheet: sheet.write_column("A1", ["word " * 6000] * 100))
    with pytest.raises(LorewellError, match="max_text_mb"):
        document_of("stock.xlsx", data, max_text_mb=1)


@pytest.mark.parametrize("data", [b"plain words", zipped({"word/document.xml": "<document/>"})])
def test_a_file_that_is_no_workbook_is_refused(data):
    with pytest.raises(LorewellError, match="not a workbook"):
        document_of("stock.xlsx", data)


def test_an_xml_export_named_xls_is_read_as_a_workbook():
    export = """<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
      xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Styles>
      <Style ss:ID="p"><NumberFormat ss:Format="Percent"/></Style>
      <Style ss:ID="d"><NumberFormat ss:Format="mmmm yyyy"/></Style></Styles><Worksheet ss:Name="Stock"><Table>
      <Row><Cell><Data ss:Type="String">Share</Data></Cell>
      <Cell ss:Index="3"><Data ss:Type="String">Due</Data></Cell></Row>
      <Row><Cell ss:StyleID="p" ss:MergeAcross="1"><Data ss:Type="Number">0.125</Data></Cell>
      <Cell ss:StyleID="d"><Data ss:Type="DateTime">2031-03-01T00:00:00.000</Data></Cell></Row>
      </Table></Worksheet></Workbook>"""
    assert body(export.encode(), "stock.xls") == ["| Share | Due |", "| 12.50% | March 2031 |"]


def test_an_xml_export_keeps_raised_and_struck_out_text():
    export = """<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">
      <Styles><Style ID="s"><Font StrikeThrough="1"/></Style></Styles><Worksheet Name="Stock"><Table><Row>
      <Cell StyleID="s"><Data Type="Number">3</Data></Cell>
      <Cell><Data Type="String"><S>5</S> 10<Sup>3</Sup></Data></Cell></Row></Table></Worksheet></Workbook>"""
    assert body(export.encode(), "stock.xls") == ["| ~~3~~ | ~~5~~ 10³ |"]
