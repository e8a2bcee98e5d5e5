import pytest

from lorewell import DeniedError, InputError, NotFoundError
from tests.support.marked_files import marked_pdf, quad_points

SILT = "The north channel silts up every spring."
BOATS = "Two boats dredge it in the summer."
ON_SILT = (2, "silts up every spring", "/Contents (Ask the pilot) /C [1 0.83 0] /CreationDate (D:20240131120000Z)")
ON_BOATS = (3, "Two boats dredge")


@pytest.fixture
def add(kb, write):
    def add(*pages, marks=(), **options):
        pages = pages or ("Contents", SILT, BOATS)
        return kb.add(write({"tides.pdf": marked_pdf(*pages, marks=marks, **options)}))

    return add


def listed(kb, *fields, **arguments):
    results = kb.call("list_highlights", **({"id": "tides.pdf"} | arguments))["results"]
    return [tuple(found[field] for field in fields) for found in results]


def ids(kb):
    return [id for (id,) in listed(kb, "id")]


def test_each_highlight_is_an_item_with_its_comment_date_source_and_page(kb, add):
    add(marks=[ON_BOATS, ON_SILT], catalog="/PageLabels << /Nums [0 << /S /D /St 211 >>] >>")
    assert listed(kb, "text", "comment", "page", "printed_page", "source_title", "found") == [
        ("silts up every spring", "Ask the pilot", 2, "212", "Tides of the Sound", True),
        ("Two boats dredge", "", 3, "213", "Tides of the Sound", True),
    ]
    item = kb.get(ids(kb)[0])
    assert (item["title"], item["created"][:16]) == ("Highlight in Tides of the Sound, p. 212", "2024-01-31T12:00")
    assert item["content"] == "> silts up every spring\n\nAsk the pilot"
    assert listed(kb, "page", tags={"colour": "yellow"}) == [(2,)]


def test_adding_again_changes_nothing_even_after_a_rename(kb, add, tmp_path):
    add(marks=[ON_SILT, ON_BOATS])
    before = [(id, kb.get(id)["version"]) for id in ids(kb)]
    (tmp_path / "notes/tides.pdf").rename(tmp_path / "notes/moved.pdf")
    kb.add(tmp_path / "notes", force=True)
    assert [(id, kb.get(id)["version"]) for (id,) in listed(kb, "id", id="moved.pdf")] == before


def test_an_edited_comment_and_an_extended_highlight_keep_their_items(kb, add):
    add(marks=[ON_SILT, ON_BOATS])
    silt, boats = ids(kb)
    add(marks=[(2, "silts up every spring", "/Contents (Asked)"), (3, "Two boats dredge it")])
    assert listed(kb, "id", "text", "comment") == [
        (silt, "silts up every spring", "Asked"),
        (boats, "Two boats dredge it", ""),
    ]


def test_a_comment_that_was_edited_here_is_never_lost(kb, add):
    add(marks=[ON_SILT])
    kb.call("highlight", id="tides.pdf", quotation="silts up every spring", comment="Mine")
    add(marks=[ON_SILT, ON_BOATS])
    assert listed(kb, "comment") == [("Mine",), ("",)]
    add(marks=[(2, "silts up every spring", "/Contents (Asked)")])
    assert (listed(kb, "comment"), kb.get(ids(kb)[0])["notes"]) == ([("Asked",)], "Mine")


def test_a_removed_highlight_goes_and_comes_back_if_it_is_marked_again(kb, add):
    add(marks=[ON_SILT, ON_BOATS])
    silt, boats = ids(kb)
    add(marks=[ON_SILT])
    assert ids(kb) == [silt]
    add(marks=[ON_SILT, ON_BOATS])
    assert ids(kb) == [silt, boats]


@pytest.mark.parametrize("addition", ["tag", "notes", "link", "evidence"])
def test_a_removed_highlight_stays_if_someone_added_to_it(kb, add, addition):
    add(marks=[ON_SILT, ON_BOATS])
    before = ids(kb)
    arguments = {
        "tag": {"id": before[1], "tags": {"topic": "boats"}},
        "notes": {"id": before[1], "notes": "Which two?"},
        "link": {"content": "Boats", "tags": {"relates_to": before[1]}},
        "evidence": {"content": "Boats", "evidence": [before[1]]},
    }
    kb.call("put", **arguments[addition])
    add(marks=[ON_SILT])
    assert ids(kb) == before


def test_highlights_follow_their_words_into_a_clean_copy_with_other_pages(kb, add):
    add(marks=[ON_SILT, ON_BOATS])
    report = add("Cover", "Contents", "Preface", "The north channel silts up\nevery spring.", "No vessel is kept.")
    assert listed(kb, "text", "page", "found") == [("Two boats dredge", 3, False), ("silts up every spring", 4, True)]
    assert "the words of 1 of its highlights are no longer in it" in " ".join(report["warnings"]).lower()
    assert kb.get(ids(kb)[1])["title"] == "Highlight in Tides of the Sound, page 4"

    add(SILT, BOATS, marks=[(1, "north channel")])
    assert listed(kb, "text", "page", "found") == [
        ("north channel", 1, True),
        ("silts up every spring", 1, True),
        ("Two boats dredge", 2, True),
    ]


def test_a_highlight_cites_its_words_and_is_stale_once_they_are_gone(kb, add):
    add(marks=[ON_SILT])
    [id] = ids(kb)
    add("Cover", "Contents", SILT)
    assert [(each["page"], each["state"]) for each in kb.call("list_evidence", id=id)["results"]] == [(3, "fresh")]
    add(BOATS)
    assert [each["state"] for each in kb.call("list_evidence", id=id)["results"]] == ["removed"]


def test_common_words_are_found_again_by_the_words_before_them(kb, add):
    page = "Boats wait for the tide.\nPilots never trust the tide."
    add(page, marks=[(1, "", quad_points(page, "the tide", 1))])
    add("Boats wait for the tide.", "Pilots never trust the tide.")
    assert listed(kb, "page", "found") == [(2, True)]


def test_highlights_go_with_their_file_and_return_with_a_clean_copy(kb, add, tmp_path):
    add(marks=[ON_SILT])
    (tmp_path / "notes/tides.pdf").unlink()
    kb.add(tmp_path / "notes")
    assert listed(kb, "text", id=None) == []
    add()
    assert listed(kb, "text", "found") == [("silts up every spring", True)]


def test_highlights_move_to_the_file_that_takes_the_place_of_theirs(kb, add, write):
    add(marks=[(2, SILT)])
    root = write({"second edition.pdf": marked_pdf("Cover", "Preface to this edition", "Thanks", f"We know:\n{SILT}")})
    (root / "tides.pdf").unlink()
    kb.add(root)
    assert listed(kb, "text", "page", "found", id="second edition.pdf") == [(SILT, 4, True)]


def test_a_highlight_by_hand_has_the_sources_wording_and_leaves_the_file_alone(kb, add, tmp_path):
    add("Contents", SILT, f"Again: {SILT}")
    data = (tmp_path / "notes/tides.pdf").read_bytes()
    made = kb.call("highlight", id="tides.pdf", quotation="NORTH  channel", page=3, comment="Here", tags=["sea"])
    assert (made["status"], made["warnings"]) == ("created", [])
    assert listed(kb, "text", "comment", "page", tags=["sea"]) == [("north channel", "Here", 3)]
    assert kb.call("highlight", id="tides.pdf", quotation="north channel", page=3)["status"] == "unchanged"
    assert "there 2 times" in kb.call("highlight", id="tides.pdf", quotation="north channel")["warnings"][0]
    assert (tmp_path / "notes/tides.pdf").read_bytes() == data


def test_the_words_before_a_quotation_pick_among_its_repeats_on_a_page(kb, add):
    add("Boats wait for the tide.\nPilots never trust the tide.")
    for before in ("Pilots never trust", "Boats wait for"):
        assert kb.call("highlight", id="tides.pdf", quotation="the tide", before=before)["warnings"] == []
    assert listed(kb, "before") == [("Boats wait for",), ("Boats wait for the tide. Pilots never trust",)]


def test_words_that_are_not_there_are_refused_with_what_is(kb, add):
    add()
    with pytest.raises(NotFoundError, match=r"nearest, on page 2, are .*north channel silts up every spring"):
        kb.call("highlight", id="tides.pdf", quotation="north channel silts up each spring")
    with pytest.raises(InputError, match="not on page 3, but on page 2"):
        kb.call("highlight", id="tides.pdf", quotation="north channel", page=3)
    assert ids(kb) == []


def test_a_note_can_be_highlighted_and_says_when_the_words_are_gone(kb):
    kb.put(SILT, id="survey")
    kb.call("highlight", id="survey", quotation="silts up")
    assert listed(kb, "text", "page", "found", id="survey") == [("silts up", None, True)]
    kb.put(BOATS, id="survey")
    assert listed(kb, "found", id="survey") == [(False,)]


def test_a_deleted_highlight_does_not_come_back_from_its_file(kb, add):
    add(marks=[ON_SILT])
    kb.call("delete", id=ids(kb)[0])
    add(marks=[ON_SILT, ON_BOATS])
    assert listed(kb, "text") == [("Two boats dredge",)]


def test_deleting_a_source_takes_only_the_highlights_that_its_file_gave(kb, add):
    add(marks=[ON_SILT])
    kb.call("highlight", id="tides.pdf", quotation="Two boats")
    kb.call("delete", id=kb.get("tides.pdf")["id"])
    assert listed(kb, "text", "source_id", "source_title", id=None) == [("Two boats", None, "Tides of the Sound")]


def test_undo_takes_back_a_highlight(connect, add):
    add(marks=[ON_SILT])
    kb = connect()
    kb.call("highlight", id="tides.pdf", quotation="Two boats")
    kb.call("undo", run=kb.call("list_runs")["results"][0]["run"])
    assert listed(kb, "text") == [("silts up every spring",)]


def test_highlights_survive_export_and_import(kb, add, connect, tmp_path):
    add(marks=[ON_SILT])
    kb.call("highlight", id="tides.pdf", quotation="Two boats", comment="Which?")
    kb.call("export_store", path=tmp_path / "store.jsonl")
    other = connect(tmp_path / "other.db")
    other.call("import_store", path=tmp_path / "store.jsonl")
    assert other.call("list_highlights", id="tides.pdf") == kb.call("list_highlights", id="tides.pdf")
    assert len(ids(other)) == 2


def test_highlights_are_as_hidden_as_their_source(kb, connect, write):
    kb.add(write({"tides.pdf": marked_pdf("Contents", SILT, marks=[ON_SILT])}), project="harbour")
    assert listed(kb, "page") == [(2,)]
    assert listed(connect(projects=["other"]), "page", id=None, project="*") == []


def test_whoever_may_write_notes_may_make_a_highlight(connect, add):
    add()
    assert connect(role="qa").call("highlight", id="tides.pdf", quotation="Two boats")["status"] == "created"
    with pytest.raises(DeniedError, match="may only read"):
        connect(role="reader").call("highlight", id="tides.pdf", quotation="north channel")


def test_undoing_an_add_takes_its_highlights_too(kb, add):
    add(marks=[ON_SILT])
    undone = kb.call("undo", run=kb.call("list_runs")["results"][0]["run"])
    assert (listed(kb, "text", id=None), kb.call("list_items")["results"]) == ([], []), undone


@pytest.mark.parametrize("query", ["silts every spring", "ask the pilot"])
def test_a_search_gives_a_highlights_words_once(kb, add, query):
    add(marks=[ON_SILT])
    assert [hit["id"] for hit in kb.find(query)["results"]] == ids(kb)
    assert [hit["id"] for hit in kb.call("kb_search", query=query)["results"]] == ids(kb)


def test_the_command_makes_and_lists_highlights(cli, add):
    add(marks=[ON_SILT])
    cli("highlights", "tides.pdf", "--add", "two boats", "--comment", "Which?")
    lines = cli("highlights", "tides.pdf").stdout.split("\n")
    assert lines[0] == "Tides of the Sound"
    assert lines[1].startswith("  page 2  2024-01-31  highlight:")
    assert lines[2:4] + lines[6:8] == ["  > silts up every spring", "  Ask the pilot", "  > Two boats", "  Which?"]
