import pytest

from tests.support.marked_files import READWISE_HEADER, clipping, marked_pdf

SILT = "The north channel silts up every spring."
BOOK = "@book{marsh2020, title={Tides of the Sound: A Survey}, author={Marsh, Ada}, year={2020}}"


def listed(kb, *fields, **arguments):
    return [tuple(found[field] for field in fields) for found in kb.call("list_highlights", **arguments)["results"]]


def test_a_book_that_the_store_lacks_is_named_and_can_be_filtered_by(kb, write):
    late = clipping("Later words.", "Highlight on page 30 | Location 1000-1001")
    kb.add(write({"My Clippings.txt": late + clipping("Knead well.", book="Bread (Bo Reed)") + clipping(SILT)}))
    assert listed(kb, "text", "source_id", "source_title", "page", "location", "found", book="marsh tides") == [
        (SILT, None, "Tides of the Sound", 9, "140-142", None),
        ("Later words.", None, "Tides of the Sound", 30, "1000-1001", None),
    ]
    assert listed(kb, "text", "date", tags={"book": "bread"}) == [("Knead well.", "2024-05-03T21:30:00.000000Z")]
    assert listed(kb, "text", id="My Clippings.txt", limit=1, offset=1) == [(SILT,)]
    assert [hit["title"] for hit in kb.find("knead")["results"]] == ["Highlight in Bread, p. 9"]


def test_a_longer_file_extends_a_highlight_and_gives_it_its_note(kb, write):
    first = clipping("The north channel")
    kb.add(write({"My Clippings.txt": first}))
    [(id,)] = listed(kb, "id")
    kb.add(write({"My Clippings.txt": first + clipping(SILT) + clipping("Why?", "Note on Location 142")}))
    assert listed(kb, "id", "text", "comment") == [(id, SILT, "Why?")]


def test_the_file_of_a_new_kindle_takes_nothing_away(kb, write):
    kb.add(write({"My Clippings.txt": clipping(SILT)}))
    kb.add(write({"My Clippings.txt": clipping("Knead well.", book="Bread")}))
    assert sorted(listed(kb, "text")) == [("Knead well.",), (SILT,)]


def test_a_highlight_in_two_exports_is_one_item_while_either_lists_it(kb, write):
    row = f"{SILT},Tides of the Sound,Ada Marsh,,Why?,blue,sea,location,140,\n"
    root = write({"readwise.csv": READWISE_HEADER + row, "z.txt": clipping(SILT)})
    kb.add(root)
    assert listed(kb, "comment", "colour", "printed_page", tags=["sea"]) == [("Why?", "blue", "9")]
    kb.call("delete", id=kb.get("readwise.csv")["id"])
    assert listed(kb, "text") == [(SILT,)]
    kb.call("delete", id=kb.get("z.txt")["id"])
    assert listed(kb, "text") == []


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.databases
def test_a_highlight_is_tied_to_its_work_whichever_comes_first(kb, write, order):
    for files in [{"library.bib": BOOK}, {"My Clippings.txt": clipping(SILT)}][::order]:
        kb.add(write(files))
    assert listed(kb, "source_id", "found", id="@marsh2020") == [("@marsh2020", None)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_highlight_gets_its_page_in_the_file_of_its_book(kb, write, order):
    for files in [{"tides.pdf": marked_pdf("Contents", SILT)}, {"My Clippings.txt": clipping(SILT)}][::order]:
        kb.add(write(files))
    assert listed(kb, "page", "found", id="tides.pdf") == [(2, True)]


@pytest.mark.parametrize("other", [("Marsh, Ada", "Reed, Bo"), ("Sound: A Survey", "Sound and the Bay")])
def test_a_work_by_another_author_or_of_another_title_is_not_its_book(kb, write, other):
    kb.add(write({"library.bib": BOOK.replace(*other)}))
    kb.add(write({"My Clippings.txt": clipping(SILT)}))
    assert listed(kb, "source_id") == [(None,)]


def test_another_version_of_its_work_does_not_repeat_a_highlight_in_a_search(kb, write):
    record = BOOK.replace("year=", "file={tides.pdf;copy.pdf}, year=")
    marked = marked_pdf("Contents", SILT, marks=[(2, SILT)])
    kb.add(write({"library.bib": record, "tides.pdf": marked, "copy.pdf": marked_pdf(f"Library copy\n{SILT}")}))
    assert [hit["title"] for hit in kb.find("silts every spring")["results"]] == [
        "Highlight in Tides of the Sound: A Survey, page 2"
    ]


def test_a_works_id_means_its_pdf(kb, write):
    record = BOOK.replace("year=", "file={tides.pdf}, year=")
    kb.add(write({"library.bib": record, "tides.pdf": marked_pdf("Contents", SILT)}))
    made = kb.call("highlight", id="@marsh2020", quotation="silts up")["highlight"]
    assert (made["source_id"], made["page"]) == (kb.get("tides.pdf")["id"], 2)
    assert listed(kb, "id", id="@marsh2020") == [(made["id"],)]
