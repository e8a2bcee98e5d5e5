import pytest

from tests.sources.pdfs.built import FIRST_EXTRA, document, text_at
from tests.support.marked_files import marked_pdf
from tests.support.samples import document_of, pdf_stream

PAGE = "The north channel silts up every\nspring, and is dredged in the sum-\nmer by two boats."
OVER_THE_LINE = "/Rect [45 695 300 712] /QuadPoints [45 712 300 712 45 695 300 695]"


def marked(*marks, **options):
    return document_of("tides.pdf", marked_pdf("Contents", PAGE, marks=marks, **options)).highlights


@pytest.mark.parametrize("rotate", [0, 90, 180])
def test_a_highlight_has_its_words_over_several_lines_however_the_page_is_turned(rotate):
    [found] = marked((2, "every\nspring, and is dredged in the sum-\nmer"), rotate=rotate)
    assert (found.text, found.page) == ("every spring, and is dredged in the summer", 2)


def test_a_highlight_has_its_comment_author_colour_and_time_in_utc():
    [found] = marked((2, "two boats", "/Contents (Which?) /T (Ada) /C [1 0.8 0] /M (D:20240131120000+01'30')"))
    assert (found.comment, found.marked_by, found.colour) == ("Which?", "Ada", "#ffcc00")
    assert found.created == "2024-01-31T10:30:00.000000Z"


def test_highlights_come_in_reading_order_and_in_whole_words():
    found = marked((2, "wo boat"), (2, "e north channel s"))
    assert [each.text for each in found] == ["north channel", "two boats"]


def test_a_copy_of_the_words_is_no_comment_and_a_bad_date_is_none():
    [found] = marked((2, "north channel", "/Contents (north\\rchannel) /M (D:20241340)"))
    assert (found.comment, found.created) == ("", "")


@pytest.mark.parametrize("subtype", ["Underline", "Squiggly", "StrikeOut"])
def test_other_marks_have_their_style_and_their_colour_beside_a_drawing(subtype):
    mark = f"/Subtype /{subtype} /Rect [45 695 300 712] /C [1 0 0] /AP << /N {FIRST_EXTRA} 0 R >>"
    drawing = pdf_stream(b"/Subtype /Form /BBox [0 0 9 9]", b"")
    [found] = document(text_at(50, 700, "Slack water"), annotations=[mark], extra=[drawing]).highlights
    assert (found.text, found.style, found.colour) == ("Slack water", subtype.lower(), "#ff0000")


def test_replies_follow_the_comment_and_marks_on_the_same_words_are_one():
    annotations = [
        f"/Subtype /Highlight {OVER_THE_LINE} /Contents (When?)",
        f"/Subtype /Text /IRT {FIRST_EXTRA} 0 R /T (Bo) /Contents (At noon.)",
        f"/Subtype /Text /IRT {FIRST_EXTRA + 1} 0 R /T (Ada) /Contents (Thanks.)",
        f"/Subtype /Text /IRT {FIRST_EXTRA} 0 R /State (Accepted) /Contents (Accepted set by Bo)",
        f"/Subtype /Underline {OVER_THE_LINE} /Contents (Check.)",
    ]
    [found] = document(text_at(50, 700, "Slack water"), annotations=annotations).highlights
    assert found.comment == "When?\n\nBo: At noon.\n\nAda: Thanks.\n\nCheck."


def test_a_highlight_from_one_column_to_the_next_shows_what_it_skips():
    drawing = text_at(50, 100, "The ebb runs") + text_at(50, 60, "A footnote") + text_at(320, 700, "for six hours")
    quads = "/QuadPoints [45 112 200 112 45 95 200 95 315 695 500 695 500 712 315 712]"
    [found] = document(drawing, annotations=[f"/Subtype /Highlight /Rect [45 95 500 712] {quads}"]).highlights
    assert found.text == "The ebb runs … for six hours"


def test_a_highlight_over_no_text_is_reported():
    read = document(text_at(50, 100, "Slack water"), annotations=[f"/Subtype /Highlight {OVER_THE_LINE}"])
    assert read.highlights == []
    assert read.warnings == ["highlights that lie over no text on page 1 are left out, but for their comments"]
