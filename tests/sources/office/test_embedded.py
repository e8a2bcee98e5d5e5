import io

import pptx
import pytest
import xlsxwriter
from pptx.enum.shapes import PROG_ID

from tests.sources.emails.compound_files import compound_file
from tests.support.office_files import opendocument_part, paragraph, read_file, read_opendocument, read_word, word_parts
from tests.support.samples import saved, zipped

TABLE = "Harvest\n\n| Crop | Tonnes |\n| --- | --- |\n| Barley | 12 |"
END = b"\0"


def workbook():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet("Harvest")
        sheet.write_row(0, 0, ["Crop", "Tonnes"])
        sheet.write_row(1, 0, ["Barley", 12])
    return data.getvalue()


def word_object(program):
    return f'<w:r><w:object><o:OLEObject ProgID="{program}" r:id="package"/></w:object></w:r>'


def read_with_object(data, program="Equation.3"):
    return read_word(paragraph("Take ", word_object(program), " now."), {"package": ("embeddings/one.bin", data)})


def equation_object(records):
    return compound_file({"Equation Native": b"\x1c" + bytes(27) + records})


class Editor3:
    """Writes the records of Equation Editor 3.0."""

    def equation(self, *parts):
        return equation_object(b"\x03\x01\x01\x03\x0a\x0a" + self.line(*parts) + END)

    def line(self, *parts):
        if not parts:
            return b"\x11"
        return b"\x01" + b"".join(self.text(part) if isinstance(part, str) else part for part in parts) + END

    def text(self, text, style=3):
        return b"".join(bytes([2, 128 + style]) + character.encode("utf-16-le") for character in text)

    def template(self, number, variation, *parts):
        return bytes([3, number, variation, 0]) + b"".join(parts) + END


class MathType(Editor3):
    """Writes the records of MathType, after a font's definition and the preferences."""

    def equation(self, *parts):
        settings = b"\x11\x05Symbol\0" + b"\x12\0" + b"\x01\x21\x2f" + b"\x01\x41\x50\xf0" + b"\x02\x01\x00\x00"
        return equation_object(b"\x05\x01\x00\x07\x00DSMT7\0\0" + settings + self.line(*parts) + END)

    def line(self, *parts):
        return b"\x01\0" + super().line(*parts)[1:] if parts else b"\x01\x01"

    def text(self, text, style=3):
        return b"".join(bytes([2, 0, 128 + style]) + character.encode("utf-16-le") for character in text)

    def template(self, number, variation, *parts):
        return b"\x03\0" + super().template(number, variation, *parts)[1:]


OLD = Editor3()
NEW = MathType()
THREE_QUARTERS = OLD.equation(OLD.template(14, 0, OLD.line("3"), OLD.line("4")))


@pytest.mark.parametrize(
    ("data", "latex"),
    [
        (THREE_QUARTERS, r"\frac{3}{4}"),
        (OLD.equation("5×10", OLD.template(15, 0, OLD.line(), OLD.line("17"))), "5×10^{17}"),
        (OLD.equation(OLD.template(13, 0, OLD.line("2"), OLD.line()), OLD.text("cm", style=1)), r"\sqrt{2}\text{cm}"),
        (OLD.equation(b"\x22\x83x\0\x06\x11" + END, "=5%"), r"\bar{x}=5\%"),
        (NEW.equation(NEW.template(10, 1, NEW.line("27"), NEW.line("3"))), r"\sqrt[3]{27}"),
        (NEW.equation(NEW.text("sin", 2), NEW.template(1, 3, NEW.line("x"), NEW.text("()"))), r"\operatorname{sin}(x)"),
        (NEW.equation(NEW.template(16, 0x70, *map(NEW.line, ("i", "1", "9")), NEW.text("∑"))), "∑_{1}^{9} i"),
        (
            NEW.equation(b"\x05\0\0\0\0\x02\x02\0\0" + b"".join(map(NEW.line, "1234")) + END),
            r"\begin{matrix} 1 & 2 \\ 3 & 4 \end{matrix}",
        ),
    ],
    ids=["fraction", "power", "root", "accent", "cube root", "function", "sum", "matrix"],
)
def test_an_equation_of_an_old_editor_is_latex_in_its_line(data, latex):
    document = read_with_object(data)
    assert (document.content, document.warnings) == (f"Take ${latex}$ now.", [])


@pytest.mark.parametrize(
    "data",
    [NEW.equation(NEW.template(26, 0, NEW.line("12"))), equation_object(b"\x03\x01\x01\x03\x0a\x07"), b"junk"],
    ids=["long division", "damaged", "no object"],
)
def test_an_equation_that_cannot_be_read_in_full_is_reported(data):
    document = read_with_object(data)
    assert document.content.split() == ["Take", "now."]
    assert "(equation of the old editor: 1)" in document.warnings[0]


def test_an_old_equation_is_read_in_rtf_and_opendocument():
    digits = f"0105\n{THREE_QUARTERS.hex()}"
    embedded = rf"{{\dn8{{\object\objemb{{\*\objclass Equation.3}}{{\*\objdata {digits}}}}}}}"
    rtf = read_file("plan.rtf", rf"{{\rtf1 Take {embedded} now.}}".encode())
    frame = '<draw:frame><draw:object-ole xlink:href="./Object 1"/></draw:frame>'
    body = f"<office:text><text:p>Take {frame} now.</text:p></office:text>"
    odt = read_opendocument(body, others={"Object 1": THREE_QUARTERS})
    assert rtf.content == odt.content == r"Take $\frac{3}{4}$ now."
    assert rtf.warnings == odt.warnings == []


def test_an_embedded_workbook_is_read_and_its_sheet_is_no_heading():
    document = read_with_object(workbook(), "Excel.Sheet.12")
    assert (document.content, document.warnings) == (f"Take   now.\n\n{TABLE}", [])

    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_ole_object(io.BytesIO(workbook()), PROG_ID.XLSX, 0, 0)
    assert read_file("talk.pptx", saved(deck)).content == f"[Slide 1]\n{TABLE}"


def test_a_spreadsheet_within_an_opendocument_text_is_read():
    rows = ""
    for row in (("Crop", "Tonnes"), ("Barley", "12")):
        cells = "".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in row)
        rows += f"<table:table-row>{cells}</table:table-row>"
    sheet = f'<office:spreadsheet><table:table table:name="Harvest">{rows}</table:table></office:spreadsheet>'
    content = opendocument_part("office:document-content", f"<office:body>{sheet}</office:body>")
    body = '<office:text><text:p><draw:frame><draw:object xlink:href="./Object 1"/></draw:frame></text:p></office:text>'
    assert read_opendocument(body, others={"Object 1/content.xml": content}).content == TABLE


def test_what_an_embedded_document_embeds_is_only_reported():
    inner = word_parts(paragraph("Annex", word_object("Excel.Sheet.12")), {"package": ("one.xlsx", workbook())})
    document = read_with_object(zipped(inner), "Word.Document.12")
    assert document.content == "Take   now.\n\nAnnex"
    assert document.warnings[0].startswith("of a file within it: it has embedded objects that were not read")


def test_a_damaged_object_or_chart_does_not_cost_the_text_around_it():
    chart = '<w:r><w:drawing><c:chart r:id="chart"/></w:drawing></w:r>'
    related = {"chart": ("chart.xml", "<c:chartSpace"), "package": ("one.xlsx", workbook()[:500])}
    document = read_word(paragraph("Costs", chart, word_object("Excel.Sheet.12")), related)
    assert document.content == "Costs"
    assert "(chart: 1, spreadsheet: 1)" in document.warnings[0]
