from lorewell.sources.document import Highlight
from tests.support.marked_files import READWISE_HEADER
from tests.support.samples import document_of


def read(text):
    return document_of("readwise-data.csv", text.encode("utf-8-sig"))


def test_an_export_gives_each_row_with_its_book_and_place():
    row = '"Slack, ""dead""\nwater.",Tides,Ada Marsh,B0,Why?,yellow,"sea,boats",page,9,2024-05-07 23:30:00+02:00\n'
    assert read(READWISE_HEADER + row).highlights == [
        Highlight(
            text='Slack, "dead"\nwater.',
            comment="Why?",
            created="2024-05-07T21:30:00.000000Z",
            colour="yellow",
            tags=["sea", "boats"],
            book="Tides",
            authors=["Ada Marsh"],
            printed_page="9",
        )
    ]


def test_an_order_sorts_the_rows_and_is_no_place():
    document = read(READWISE_HEADER + "Tenth,Tides,,,,,,order,10,\nNinth,Tides,,,,,,order,9,\n")
    assert [(found.text, found.location) for found in document.highlights] == [("Ninth", ""), ("Tenth", "")]


def test_the_import_template_is_read_and_a_doubtful_date_is_reported():
    document = read("Highlight;Title;URL;Location;Date\nSlack water;Tides;https://example.org/t;12;01/02/2024\n")
    [found] = document.highlights
    assert (found.book, found.link, found.location, found.created) == ("Tides", "https://example.org/t", "12", "")
    assert 'such as "01/02/2024"' in document.warnings[0]


def test_a_location_that_a_spreadsheet_formatted_is_its_number():
    document = read("Highlight;Title;Location\nEbb;Tides;1,200\nFlood;Tides;12.0\n")
    assert [found.location for found in document.highlights] == ["12", "1200"]


def test_another_table_with_such_columns_stays_a_table():
    assert read("Title,Highlight,Price\nLamp,Bright,12\n").content_type == "text/csv"
