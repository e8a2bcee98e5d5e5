import pytest

from lorewell.core.errors import LorewellError
from tests.support.samples import document_of, zipped

PREFIXES = ("office", "table", "text", "style", "draw", "dc", "xlink")
STYLES = """<style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>
    <style:style style:name="out"><style:text-properties style:text-line-through-style="solid"/></style:style>
    <style:style style:name="cut"><style:text-properties style:text-line-through-type="single"/></style:style>
    <style:style style:name="unseen"><style:table-properties table:display="false"/></style:style>"""


def content(tables):
    namespaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in PREFIXES)
    return f"""<office:document {namespaces}><office:automatic-styles>{STYLES}</office:automatic-styles>
        <office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document>"""


def table(*rows, attributes='table:name="Stock"'):
    return f"<table:table {attributes}>{''.join(rows)}</table:table>"


def row(*cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def cell(text="", attributes="", before=""):
    paragraph = f"<text:p>{text}</text:p>" if text else ""
    return f"<table:table-cell {attributes}>{before}{paragraph}</table:table-cell>"


def ods(*tables):
    return zipped({"content.xml": content("".join(tables))})


def test_cells_are_read_as_they_were_shown_zipped_or_flat():
    note = "<office:annotation><dc:date>2031-03-01</dc:date><text:p>Counted twice.</text:p></office:annotation>"
    box = "<draw:frame><draw:text-box><text:p>Provisional.</text:p></draw:text-box></draw:frame>"
    sheet = table(
        row(cell("Share", before=note), cell("Count", before=box), cell("Rate")),
        row(
            cell("12,5 %", 'office:value="0.125"'),
            cell('10<text:span text:style-name="up">3</text:span><text:s/>each'),
            cell("", 'office:value-type="percentage" office:value="0.07"'),
            attributes='table:number-rows-repeated="2"',
        ),
        row(cell("", 'table:number-columns-repeated="16384"'), attributes='table:number-rows-repeated="1048573"'),
    )
    expected = (
        "## Stock\n\n| Share | Count | Rate |\n| --- | --- | --- |\n| 12,5 % | 10³ each | 7% |\n"
        "| 12,5 % | 10³ each | 7% |\n\nProvisional.\n\nComment on A1 (Share): Counted twice."
    )
    assert document_of("stock.ods", ods(sheet)).content == expected
    assert document_of("stock.fods", content(sheet).encode()).content == expected


def test_a_cell_is_struck_out_by_its_style_its_column_or_a_span():
    sheet = table(
        '<table:table-column/><table:table-column table:default-cell-style-name="out"/>',
        row(cell("Part"), cell("Cost", 'table:style-name="Default"')),
        row(cell("Valve", 'table:style-name="out"'), cell("3")),
        row(cell('<text:span text:style-name="cut">5</text:span> 12<text:line-break/>500')),
    )
    assert document_of("stock.ods", ods(sheet)).content.endswith(
        "| Part | Cost |\n| --- | --- |\n| ~~Valve~~ | ~~3~~ |\n| ~~5~~ 12; 500 |  |"
    )


def test_hidden_rows_and_sheets_are_left_out_but_filtered_rows_stay():
    shown = table(
        row(cell("Part")),
        row(cell("Valve"), attributes='table:visibility="filter"'),
        row(cell("Old pump"), attributes='table:visibility="collapse"'),
        row(cell("", 'table:formula="of:=1+1"')),
    )
    hidden = table(row(cell("scratch")), attributes='table:name="Lookups" table:style-name="unseen"')
    document = document_of("stock.ods", ods(shown, hidden))
    assert document.content == "## Stock\n\n| Part |\n| --- |\n| Valve |"
    assert [warning.partition(" of its")[0] for warning in document.warnings] == [
        "1 hidden row",
        "no value is saved for the formula in A4",
        'its hidden sheet "Lookups" is left out',
    ]


def test_a_cell_repeated_over_the_whole_sheet_is_over_the_limit():
    everywhere = row(
        cell("x", 'table:number-columns-repeated="16384"'), attributes='table:number-rows-repeated="99999"'
    )
    with pytest.raises(LorewellError, match="max_text_mb"):
        document_of("stock.ods", ods(table(everywhere)))


def test_a_password_is_named_as_the_cause():
    locked = zipped({"content.xml": "cipher", "META-INF/manifest.xml": "<manifest><encryption-data/></manifest>"})
    with pytest.raises(LorewellError, match="protected by a password"):
        document_of("stock.ods", locked)
