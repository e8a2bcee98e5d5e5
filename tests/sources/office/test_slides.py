import pptx
import pytest
from lxml import etree
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE

from tests.support.office_files import THREE_QUARTERS, part, read_file, relationships
from tests.support.replies import place
from tests.support.samples import saved, zipped


def test_a_hit_in_a_deck_names_its_slide(kb, read, cli):
    deck = pptx.Presentation()
    for title, body in (("Review", "Third quarter"), ("Risks", "The supplier is late")):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = body
    slide.notes_slide.notes_text_frame.text = "Mention the penalty"
    item = read("review.pptx", saved(deck))
    assert item["content"].endswith("[Slide 2]\n# Risks\n\nThe supplier is late\n\nNotes: Mention the penalty")
    assert (item["title"], place(kb.find("penalty"), "page", "heading")) == ("Review", (2, "Risks"))
    assert cli("find", "penalty").stdout.startswith("notes/review.pptx, slide 2  Risks")


def new_slide(layout=1):
    deck = pptx.Presentation()
    return deck, deck.slides.add_slide(deck.slide_layouts[layout])


def set_paragraphs(shape, xml):
    body = shape.text_frame._txBody
    for old in body.findall("{*}p"):
        body.remove(old)
    body.extend(etree.fromstring(part("a:txBody", xml)))


def line(text, properties="<a:pPr/>"):
    return f"<a:p>{properties}<a:r><a:t>{text}</a:t></a:r></a:p>"


def content_of(deck):
    return read_file("talk.pptx", saved(deck)).content.removeprefix("[Slide 1]\n")


def test_raised_text_symbols_and_equations_keep_their_meaning():
    deck, slide = new_slide()
    power = '<a:r><a:t>10</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>3</a:t></a:r>'
    arrow = '<a:r><a:rPr><a:sym typeface="Wingdings"/></a:rPr><a:t> \uf0e0 </a:t></a:r>'
    set_paragraphs(slide.placeholders[1], f"<a:p>{power}{arrow}<a14:m>{THREE_QUARTERS}</a14:m></a:p>")
    assert content_of(deck) == r"10³ → $\frac{3}{4}$"


def test_items_have_their_automatic_numbers_and_bullets():
    deck, slide = new_slide()
    from_seven = '<a:pPr><a:buAutoNum type="arabicPeriod" startAt="7"/></a:pPr>'
    lettered = '<a:pPr lvl="1"><a:buAutoNum type="alphaLcParenR"/></a:pPr>'
    lines = [line("Dig", from_seven), line("deep", lettered), line("Sow", from_seven), line("thin", lettered)]
    set_paragraphs(slide.placeholders[1], "".join(lines) + line("Rest"))
    assert content_of(deck) == "7. Dig\n  a) deep\n8. Sow\n  a) thin\n- Rest"


def test_shapes_are_read_from_the_top_and_within_groups_unless_hidden():
    deck, slide = new_slide(layout=6)
    slide.shapes.add_textbox(0, 900, 9, 9).text = "if dry:\n    water()"
    slide.shapes.add_group_shape().shapes.add_textbox(0, 100, 9, 9).text = "In a group"
    hidden = slide.shapes.add_textbox(0, 0, 9, 9)
    hidden.text = "Not shown"
    hidden.element.find(".//{*}cNvPr").set("hidden", "1")
    assert content_of(deck) == "In a group\n\nif dry:\n    water()"


def test_a_merged_cell_stands_in_each_of_its_rows():
    deck, slide = new_slide(layout=6)
    table = slide.shapes.add_table(3, 2, 0, 0, 900, 900).table
    for cell, text in zip(table.iter_cells(), ("Bed", "Kilos", "North", "4", "", "5"), strict=True):
        cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    assert content_of(deck) == "| Bed | Kilos |\n| --- | --- |\n| North | 4 |\n| North | 5 |"


def test_a_chart_gives_its_values_as_displayed_and_keeps_its_gaps():
    deck, slide = new_slide(layout=6)
    data = CategoryChartData(number_format="0.0%")
    data.categories = ["May", "June", "July"]
    data.add_series("Loss", (0.125, None, 0.5))
    chart = slide.shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, 900, 900, data).chart
    chart.chart_title.text_frame.text = "Seedlings"
    assert content_of(deck) == (
        "Seedlings\n\n| Category | Loss |\n| --- | --- |\n| May | 12.5% |\n| June |  |\n| July | 50.0% |"
    )


def test_a_scatter_chart_pairs_its_values():
    deck, slide = new_slide(layout=6)
    data = XyChartData()
    data.add_series("Height").add_data_point(1.5, 20)
    slide.shapes.add_chart(XL_CHART_TYPE.XY_SCATTER, 0, 0, 900, 900, data)
    assert content_of(deck) == "| X | Height |\n| --- | --- |\n| 1.5 | 20 |"


def chart_of(kind, data):
    deck, slide = new_slide(layout=6)
    return deck, slide.shapes.add_chart(kind, 0, 0, 900, 900, data).chart


def test_each_category_has_its_group_and_a_typed_label_stands_beside_its_value():
    data = CategoryChartData()
    north = data.add_category("North")
    north.add_sub_category("Holm")
    north.add_sub_category("Ness")
    data.add_series("Kilos", (1, 2))
    deck, chart = chart_of(XL_CHART_TYPE.COLUMN_CLUSTERED, data)
    chart.series[0].points[1].data_label.text_frame.text = "Record"
    assert content_of(deck).splitlines()[2:] == ["| North Holm | 1 |  |", "| North Ness | 2 | Record |"]


@pytest.mark.parametrize(("shows_shares", "row"), [(True, "| May | 0.3 | 75.0% |"), (False, "| May | 30.0% |")])
def test_a_chart_has_the_numbers_that_its_labels_show(shows_shares, row):
    data = CategoryChartData()
    data.categories = ["May", "June"]
    data.add_series("Loss", (0.3, 0.1))
    deck, chart = chart_of(XL_CHART_TYPE.PIE, data)
    labels = chart.series[0].data_labels
    labels.show_percentage = shows_shares
    labels.show_value = not shows_shares
    labels.number_format = "0.0%"
    assert content_of(deck).splitlines()[2] == row


def test_a_hidden_slide_is_left_out_and_reported_and_the_next_keeps_its_number():
    deck = pptx.Presentation()
    for title in ("Review", "Spare", "Risks"):
        deck.slides.add_slide(deck.slide_layouts[1]).shapes.title.text = title
    deck.slides[1].element.set("show", "0")
    document = read_file("talk.pptx", saved(deck))
    assert document.content == "[Slide 1]\n# Review\n\n[Slide 2]\n\n[Slide 3]\n# Risks"
    assert document.warnings == ["its slide 2 is hidden and was left out; unhide it to have it read"]


def test_comments_stand_on_their_slide_with_their_authors():
    reply = f'<p:replyLst><p:reply authorId="b"><p:txBody>{line("Yes")}</p:txBody></p:reply></p:replyLst>'
    comment = f'<p:cm authorId="a">{reply}<p:txBody>{line("Is it late?")}</p:txBody></p:cm>'
    parts = {
        "ppt/presentation.xml": part("p:presentation", '<p:sldIdLst><p:sldId id="256" r:id="slide"/></p:sldIdLst>'),
        "ppt/_rels/presentation.xml.rels": relationships(slide="slides/one.xml", authors="authors.xml"),
        "ppt/authors.xml": part("p:authorLst", '<p:author id="a" name="Editor"/><p:author id="b" name="Buyer"/>'),
        "ppt/slides/one.xml": part("p:sld", ""),
        "ppt/slides/_rels/one.xml.rels": relationships(comments="../comments.xml"),
        "ppt/comments.xml": part("p:cmLst", comment),
    }
    expected = "[Slide 1]\nComment by Editor: Is it late?\n\nComment by Buyer: Yes"
    assert read_file("talk.pptx", zipped(parts)).content == expected
