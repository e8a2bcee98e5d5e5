import pytest

from lorewell.sources.document import UnreadableError
from tests.support.office_files import opendocument_part, read_file, read_opendocument


def text_style(name, properties):
    return f'<style:style style:name="{name}" style:family="text"><style:text-properties {properties}/></style:style>'


def read_text(body, **parts):
    return read_opendocument(f"<office:text>{body}</office:text>", **parts)


def items(*texts):
    return "".join(f"<text:list-item><text:p>{text}</text:p></text:list-item>" for text in texts)


def test_raised_text_is_marked_and_what_is_not_shown_is_left_out():
    automatic = text_style("Up", 'style:text-position="super 58%"') + text_style("Off", 'text:display="none"')
    automatic += text_style("Down", 'style:text-position="-25% 58%"')
    body = (
        "<text:tracked-changes><text:deletion><text:p>Deleted</text:p></text:deletion></text:tracked-changes>"
        '<text:p>10<text:span text:style-name="Up">3</text:span> l of H<text:span text:style-name="Down">2</text:span>O'
        '<text:span text:style-name="Off"> hidden</text:span><text:placeholder>Type here</text:placeholder></text:p>'
        '<text:section text:display="none"><text:p>A hidden section</text:p></text:section>'
    )
    assert read_text(body, automatic=automatic).content == "10³ l of H₂O"


def test_headings_and_lists_have_their_numbers():
    outline = (
        '<text:outline-level-style text:level="1" style:num-format="1"/>'
        '<text:outline-level-style text:level="2" style:num-format="1" text:display-levels="2"/>'
    )
    letters = (
        '<text:list-level-style-number text:level="1" style:num-format="a" style:num-suffix=")" text:start-value="3"/>'
    )
    body = (
        '<text:h text:outline-level="1">Duties</text:h><text:h text:outline-level="2">Watering</text:h>'
        f'<text:list xml:id="first" text:style-name="L">{items("Open", "Wait")}</text:list><text:p>Then</text:p>'
        f'<text:list text:continue-list="first" text:style-name="L">{items("Close")}</text:list>'
    )
    document = read_text(
        body,
        automatic=f'<text:list-style style:name="L">{letters}</text:list-style>',
        styles=f"<office:styles><text:outline-style>{outline}</text:outline-style></office:styles>",
    )
    assert document.content == "# 1 Duties\n\n## 1.1 Watering\n\nc) Open\nd) Wait\n\nThen\n\ne) Close"


def test_a_form_gives_its_values():
    form = '<office:forms><form><checkbox id="c" current-state="checked" label="Paid"/></form></office:forms>'
    mark = '<fieldmark type="vnd.oasis.opendocument.field.FORMCHECKBOX"/>'
    assert (
        read_text(f'{form}<text:p><draw:control draw:control="c"/> {mark} Sent</text:p>').content == "[x] Paid [ ] Sent"
    )


def test_code_keeps_its_indentation():
    lines = ("if dry:", '<text:s text:c="4"/>water()')
    body = "".join(f'<text:p text:style-name="Preformatted_20_Text">{line}</text:p>' for line in lines)
    assert read_text(body).content == "```\nif dry:\n    water()\n```"


def test_merged_and_repeated_cells_keep_their_columns():
    def cell(text, attributes=""):
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    rows = [
        cell("Bed") + cell("May") + cell("June"),
        cell("North", 'table:number-rows-spanned="2"') + cell("4", 'table:number-columns-repeated="2"'),
        "<table:covered-table-cell/>" + cell("5") + cell("6"),
    ]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    assert read_text(f"<table:table>{table}</table:table>").content.endswith("| North | 4 | 4 |\n| North | 5 | 6 |")


def test_equations_frames_notes_comments_and_footers_are_read():
    formula = '<math xmlns="http://www.w3.org/1998/Math/MathML"><mfrac><mn>3</mn><mn>4</mn></mfrac></math>'
    body = (
        '<text:p>Fill to <draw:frame><draw:object xlink:href="./Object 1"/></draw:frame>'
        "<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Daily</text:p></text:note-body>"
        "</text:note><office:annotation><dc:creator>Editor</dc:creator><text:p>Why?</text:p></office:annotation>"
        "<draw:frame><draw:text-box><text:p>In a frame</text:p></draw:text-box></draw:frame></text:p>"
    )
    master = "<style:master-page><style:footer><text:p>Garden rules</text:p></style:footer></style:master-page>"
    document = read_text(
        body, styles=f"<office:master-styles>{master}</office:master-styles>", others={"Object 1/content.xml": formula}
    )
    assert document.content.split("\n\n") == [
        r"Fill to $\frac{3}{4}$[^1]",
        "In a frame",
        "## Footnotes",
        "[^1]: Daily",
        "## Comments",
        "Comment by Editor: Why?",
        "## Headers and footers",
        "Garden rules",
    ]


def test_a_presentation_is_read_slide_by_slide():
    def frame(role, text):
        box = f"<draw:text-box><text:p>{text}</text:p></draw:text-box>"
        return f'<draw:frame presentation:class="{role}">{box}</draw:frame>'

    hidden = '<style:drawing-page-properties presentation:visibility="hidden"/>'
    notes = f"<presentation:notes>{frame('notes', 'Mention the penalty')}</presentation:notes>"
    pages = (
        f'<draw:page draw:style-name="Off">{frame("title", "Spare")}</draw:page>'
        f"<draw:page>{frame('outline', 'The supplier is late')}{frame('title', 'Risks')}{notes}</draw:page>"
    )
    document = read_opendocument(
        f"<office:presentation>{pages}</office:presentation>",
        automatic=f'<style:style style:name="Off" style:family="drawing-page">{hidden}</style:style>',
        name="talk.odp",
    )
    assert document.content == "[Slide 1]\n\n[Slide 2]\n# Risks\n\nThe supplier is late\n\nNotes: Mention the penalty"
    assert document.warnings == ["its slide 1 is hidden and was left out; unhide it to have it read"]


def test_a_file_with_a_password_says_so():
    manifest = opendocument_part("manifest", "<file-entry><encryption-data/></file-entry>")
    with pytest.raises(UnreadableError, match="protected by a password"):
        read_text("", others={"META-INF/manifest.xml": manifest, "content.xml": "\x01scrambled"})


def test_a_chart_has_its_dates_and_its_gaps():
    rows = ""
    for row in (("47908", "4"), ("47939", "NaN")):
        cells = [f'<table:table-cell office:value="{text}"><text:p>{text}</text:p></table:table-cell>' for text in row]
        rows += f"<table:table-row>{''.join(cells)}</table:table-row>"
    table = f"<table:table><table:table-rows>{rows}</table:table-rows></table:table>"
    chart = f'<office:body><office:chart><chart:axis chart:axis-type="date"/>{table}</office:chart></office:body>'
    body = '<office:text><text:p><draw:frame><draw:object xlink:href="./Chart"/></draw:frame></text:p></office:text>'
    document = read_opendocument(
        body, others={"Chart/content.xml": opendocument_part("office:document-content", chart)}
    )
    assert document.content == "| 2031-03-01 | 4 |\n| --- | --- |\n| 2031-04-01 |  |"


def test_a_number_that_an_equation_holds_in_pieces_is_whole():
    formula = "<math><mrow><mi>k</mi><mo>=</mo><mn>1</mn><mtext>.</mtext><mtext>38</mtext></mrow></math>"
    frame = f"<draw:frame><draw:object>{formula}</draw:object></draw:frame>"
    assert read_opendocument(f"<office:text><text:p>{frame}</text:p></office:text>").content == "$k=1.38$"


def test_a_row_is_repeated_as_often_as_it_says():
    cells = "".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in ("Bed", "4"))
    table = f'<table:table><table:table-row table:number-rows-repeated="150">{cells}</table:table-row></table:table>'
    assert read_opendocument(f"<office:text>{table}</office:text>").content.count("| Bed | 4 |") == 150


def test_a_flat_file_is_read_with_its_title_its_styles_and_its_footer():
    moved = (
        '<style:style style:name="up" style:family="paragraph"><style:text-properties style:text-position="25% 100%"/>'
    )
    footer = (
        "<style:footer><text:p>2031</text:p><text:p>- <text:page-number>2</text:page-number> -</text:p></style:footer>"
    )
    inner = (
        "<office:meta><dc:title>Prices</dc:title></office:meta>"
        f"<office:styles>{moved}</style:style></office:styles>"
        f"<office:master-styles><style:master-page>{footer}</style:master-page></office:master-styles>"
        '<office:body><office:text><text:p text:style-name="up">120</text:p></office:text></office:body>'
    )
    document = read_file("plan.fodt", opendocument_part("office:document", inner).encode())
    assert (document.title, document.content) == ("Prices", "120\n\n## Headers and footers\n\n2031")


def test_a_check_box_that_is_a_content_control_is_written_as_any_other():
    box = '<text:content-control text:checkbox="true" text:checked="true">☒</text:content-control>'
    assert read_text(f"<text:p>{box} Paid</text:p>").content == "[x] Paid"


def test_a_span_that_has_only_the_type_of_its_line_is_struck_out():
    automatic = text_style("Old", 'style:text-line-through-type="single"')
    body = '<text:p><text:span text:style-name="Old">5</text:span>6</text:p>'
    assert read_text(body, automatic=automatic).content == "~~5~~6"
