"""The same content reads the same, whatever format it comes in."""

import base64
import io

import docx
import pytest

from tests.sources.pages.reading import document, in_book
from tests.support.office_files import read_opendocument
from tests.support.samples import zipped


def word_file(*, title="", author="", cell=""):
    built = docx.Document()
    built.core_properties.title = title
    built.core_properties.author = author
    table = built.add_table(rows=2, cols=2)
    for place, text in enumerate(["Item", "Count", "Tea", cell]):
        table.cell(*divmod(place, 2)).text = text
    stream = io.BytesIO()
    built.save(stream)
    return document("plan.docx", stream.getvalue())


def book_file(*, title, author):
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="content.opf"/></container>',
        "content.opf": f"<package><title>{title}</title><creator>{author}</creator></package>",
    }
    return document("plan.epub", zipped(files))


@pytest.mark.parametrize("build", [word_file, book_file])
def test_a_title_and_an_author_that_a_program_filled_in_are_left_out(build):
    found = build(title="Dokument1", author="Microsoft Office User")
    assert (found.title, found.metadata.get("authors")) == ("plan", None)
    found = build(title="1984", author="Harbour Board, North Side")
    assert (found.title, found.metadata["authors"]) == ("1984", ["Harbour Board, North Side"])


@pytest.mark.parametrize(("cell", "stored"), [("12\n.5", "12; .5"), ("har\xadbour", "harbour")])
def test_a_cell_is_put_on_one_line_without_what_is_not_shown(cell, stored):
    table = f"| Item | Count |\n| --- | --- |\n| Tea | {stored} |"
    html = "<table><tr><th>Item</th><th>Count</th></tr><tr><td>Tea</td><td>{}</td></tr></table>"
    assert word_file(cell=cell).content == table
    assert document("plan.csv", f'Item,Count\nTea,"{cell}"\n').content == table
    assert in_book(html.format(cell.replace("\n", "<br/>"))) == table


def test_a_title_above_a_table_opens_no_comment():
    assert document("plan.csv", "<!-- draft,\nItem,Count\nTea,3\n").content.startswith("\\<!-- draft\n\n| Item")


@pytest.mark.parametrize(
    ("mathml", "latex"),
    [
        ("<mi>sin</mi><mi>α</mi><mo>≤</mo><mn>1</mn>", r"\sin\alpha\le 1"),
        ("<mn>2</mn><mo>\u2062</mo><mn>3</mn>", r"2\ 3"),
        ("<mn>1</mn><mphantom><mn>0</mn></mphantom>", "1"),
        ("<mi>x</mi><mo>=</mo>five", r"x=\text{five}"),
    ],
)
def test_mathml_becomes_the_same_latex_in_a_book_and_in_a_text(mathml, latex):
    frame = f"<draw:frame><draw:object><math>{mathml}</math></draw:object></draw:frame>"
    assert read_opendocument(f"<office:text><text:p>{frame}</text:p></office:text>").content == f"${latex}$"
    assert in_book(f"<p><math>{mathml}</math></p>") == f"${latex}$"


def test_a_formula_that_is_nested_too_deeply_keeps_its_symbols():
    assert in_book(f"<p><math>{'<mrow>' * 300}<mn>7</mn>{'</mrow>' * 300}</math></p>") == "$7$"


def test_a_wrapped_data_uri_is_left_out_of_a_mail_whole():
    picture = base64.encodebytes(bytes(range(200))).decode()
    mail = f"Subject: Logo\n\nSee data:image/png;base64,{picture}for the logo.\n"
    assert document("logo.eml", mail).content == "Subject: Logo\n\nSee …\nfor the logo."
