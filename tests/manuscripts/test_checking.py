import pytest

from lorewell.core.errors import InputError
from tests.support.libraries import entry
from tests.support.marked_files import clipping, marked_pdf

SILT = "the north channel silts up every spring"
STORMS = "most of the bed moves in storms"
PAGES = ["An opening page about tides.", f"We saw that {SILT} and then", f"clears again. In all, {STORMS}."]
LABELS = "/PageLabels << /Nums [0 << /S /D /St 211 >>] >>"


@pytest.fixture
def library(kb, write):
    """A function that adds a work with a PDF of these pages, and one that has only its record."""

    def add(*texts, catalog="", **fields):
        export = entry(file="paper.pdf", **fields) + entry("jones2010", "Dunes", "Jones, Bo", 2010)
        kb.add(write({"library.bib": export, "paper.pdf": marked_pdf(*texts, catalog=catalog)}, "library"))

    return add


def check(kb, text):
    kb.put(text, id="review")
    return kb.call("check_citations", id="review")


def found(kb, text, *fields):
    return [tuple(quotation[field] for field in fields) for quotation in check(kb, text)["quotations"]]


def test_each_outcome_is_told_apart_with_its_line(kb, library):
    library(*PAGES, catalog=LABELS)
    lines = [
        "---\r\ntitle: Review\r\n---",
        f'"{SILT}" [@smith2004, p. 212].',
        f'"{SILT}" [@smith2004, p. 2].',
        '"the south channel silts up every spring" [@smith2004, p. 212].',
        '"dunes wander" [@jones2010, p. 1].',
        '"every spring and then clears again" [@smith2004, pp. 212-13].',
        f'"{STORMS}" [@smith2004, chap. 2].',
    ]
    reply = check(kb, "\r\n".join(lines))
    assert [(one["line"], one["status"], one["found_pages"]) for one in reply["quotations"]] == [
        (4, "confirmed", ["212"]),
        (5, "other_page", ["212"]),
        (6, "absent", []),
        (7, "unchecked", []),
        (8, "confirmed", ["212–213"]),
        (9, "confirmed", ["213"]),
    ]
    assert reply["quotations"][2]["nearest"] == SILT
    assert (reply["confirmed"], reply["unchecked"], reply["problems"]) == (3, 1, 2)


def test_unknown_keys_are_listed_with_near_ones_and_mentions_are_not(kb, library):
    library(*PAGES)
    reply = check(kb, "Ask @alice about [@fig:tides].\n[@smiht2004; @jones2010]\n@lee1999 and [@zzz]")
    assert reply["unknown_keys"] == [
        {"key": "smiht2004", "line": 2, "near": ["smith2004"]},
        {"key": "lee1999", "line": 3, "near": []},
        {"key": "zzz", "line": 3, "near": []},
    ]


def test_a_quotation_is_found_in_any_marks_and_goes_with_its_own_citation(kb, library):
    library(*PAGES, catalog=LABELS)
    marks = ['""', "“”", "‘’", "''", "„“", "«»", "»«", "””", "「」"]
    texts = [f"So {opening}{SILT}{closing} [@smith2004, p. 212]." for opening, closing in marks]
    texts += [
        "“The north *channel* silts\nup every spring.” [@jones2010; @smith2004, p. 212]",
        f'@smith2004 [p. 212] say "{SILT}," though some differ [@jones2010].',
        f'Smith [-@smith2004] went out. They saw "{SILT}" (p. 212).',
        f'That "{SILT}" is well known [@smith2004, p. 212].',
        f"> {SILT}. [@smith2004, p. 212]",
        f"> {SILT}\n> — @smith2004 [p. 212]",
        f"> “{SILT}”\n\n[@smith2004, p. 212]",
        "As @smith2004 [p. 212] write:\n\n> the north channel\n> silts up every spring",
        f"> [!quote] Silt\n> {SILT} [@smith2004, p. 212]",
        f'"{SILT}."[^1]\n\n[^1]: @smith2004 [p. 212].',
    ]
    for text in texts:
        assert found(kb, text, "key", "status", "cited_page") == [("smith2004", "confirmed", "212")], text


def test_words_that_quote_no_cited_work_are_left_alone(kb, library):
    library(*PAGES)
    texts = [
        'The so-called "silt effect" is disputed [@smith2004].',
        'My aunt says "it was never like this before". It was [@smith2004].',
        "The surveyors' boats of the '90s weren't ours [@smith2004].",
        "> [!note]\n> Read this again [@smith2004].",
        "Tides matter [@smith2004].\n\n> A motto of my own choosing.",
    ]
    assert found(kb, "\n\n".join(texts), "text") == []


@pytest.mark.parametrize(
    ("pages", "page_range", "cited", "status"),
    [
        (PAGES, "211--213", 212, "confirmed"),
        (PAGES, "211--13", 211, "other_page"),
        (["A cover from the archive.", *PAGES], "211--213", 212, "confirmed"),
        ([f"{page}\n{211 + index}" for index, page in enumerate(PAGES)] + ["Adverts."], "211--213", 212, "confirmed"),
        ([f"{page}\n{211 + index}" for index, page in enumerate(PAGES)], "211", 212, "confirmed"),
        (PAGES, "", 2, "confirmed"),
        (PAGES, "211--240", 212, "unchecked"),
    ],
)
def test_without_labels_the_page_comes_from_the_record_where_that_fits(kb, library, pages, page_range, cited, status):
    library(*pages, pages=page_range)
    assert found(kb, f'"{SILT}" [@smith2004, p. {cited}]', "status") == [(status,)]


def test_a_page_without_text_cannot_refute_a_quotation(kb, library):
    library(*PAGES, "")
    text = '"dunes wander far" [@smith2004, p. 4] "dunes wander far" [@smith2004, p. 1]'
    assert found(kb, text, "status") == [("unchecked",), ("absent",)]


def test_a_kindle_highlight_confirms_words_but_its_comment_does_not(kb, write):
    book = entry("marsh2020", "Tides of the Sound", "Marsh, Ada", 2020, type="book")
    clippings = clipping(SILT) + clipping(STORMS, "Note on page 9 | Location 142")
    kb.add(write({"library.bib": book, "My Clippings.txt": clippings}))
    text = f'"{SILT}" [@marsh2020, p. 9] "{SILT}" [@marsh2020, p. 70] "{STORMS}" [@marsh2020]'
    assert found(kb, text, "status") == [("confirmed",), ("unchecked",), ("unchecked",)]


def test_a_work_of_a_project_that_the_caller_cannot_see_is_neither_used_nor_suggested(kb, connect, write):
    kb.add(write({"library.bib": entry()}), project="secret")
    kb.put("[@smith2004] [@smith2005]", id="review", tags={"project": "open"})
    reply = connect(projects=["open"]).call("check_citations", id="review")
    assert [(unknown["key"], unknown["near"]) for unknown in reply["unknown_keys"]] == [
        ("smith2004", []),
        ("smith2005", []),
    ]


def test_only_a_markdown_note_can_be_checked(kb, library):
    library(*PAGES)
    with pytest.raises(InputError, match="not a Markdown note"):
        kb.call("check_citations", id="paper.pdf")


def test_the_command_prints_each_problem_and_fails(kb, cli, library):
    library(*PAGES, catalog=LABELS)
    kb.put(f'"{SILT}" [@smith2004, p. 3]\n[@jones2001]', id="review")
    assert cli("check", "review", status=1).stdout.splitlines() == [
        "line 1  wrong page  @smith2004",
        f"  “{SILT}”",
        "  On p. 212, not p. 3.",
        "line 2  unknown key  @jones2001",
        "  Did you mean @jones2010?",
        "2 citations; 0 of 1 quotation confirmed; 2 problems.",
    ]


def test_words_that_only_another_attachment_has_are_not_confirmed(kb, write):
    files = {"paper.pdf": marked_pdf(*PAGES), "report.pdf": marked_pdf("The authors have made up their data.")}
    kb.add(write(files | {"library.bib": entry(file="paper.pdf;report.pdf")}, "library"))
    assert found(kb, '"have made up their data" [@smith2004, p. 1]', "status", "message") == [
        ("unchecked", "Only 'report.pdf' has these words, and 'paper.pdf' does not. See whether they are the work's.")
    ]


def test_an_edited_quotation_comes_with_the_works_wording(kb, library):
    library(*PAGES)
    texts = [
        "the north channel [clears] every spring",
        "the north … every spring",
        "[T]he north channel [sic] silts up",
    ]
    reply = check(kb, "\n\n".join(f'"{text}" [@smith2004, p. 2]' for text in [*texts, SILT]))
    assert [one["nearest"] for one in reply["quotations"]] == [SILT, SILT, "the north channel silts up", None]
    assert reply["warnings"] == [f"Line 1: see that the brackets keep the sense of the work's '{SILT}'."]


@pytest.mark.parametrize("mark", ["%%", "$$", "<!--"])
def test_a_stray_mark_hides_no_citation_and_a_comment_that_does_is_named(kb, mark):
    reply = check(kb, f"Up 5{mark} more [@lost, p. 1].\n\nDown 7{mark} less.\n\n{mark}\nOld\n\n[@old]\n{mark} -->")
    assert [unknown["key"] for unknown in reply["unknown_keys"]] == ["lost"]
    assert reply["warnings"] == ["Citations in comments or maths were not checked. See line 8."]


def test_a_key_with_odd_punctuation_is_cited_as_it_is_or_its_braced_form_is_given(kb, write):
    keys = ["saltzer_end--end_1984", "lee_why?!_2001", "ito2020"]
    kb.add(write({"library.bib": "".join(entry(key, f"On {key[:3]}", "Ito, Bo", 2000) for key in keys)}))
    reply = check(kb, "[@saltzer_end--end_1984, p. 2] [@lee_why?!_2001] @ito2020--and others")
    assert reply["unknown_keys"] == [{"key": "lee_why", "line": 1, "near": ["{lee_why?!_2001}"]}]
    assert check(kb, "[@{lee_why?!_2001}]")["problems"] == 0


def test_a_page_is_read_however_it_is_written_or_else_is_not_confirmed(kb, library):
    library(*PAGES, catalog=LABELS)
    forms = ["[@k: N]", "[@k] (p. N)", "[@k], p. N, they say", "[@k, sec. 1, p. N]", "[p. N in @k]"]
    for page, status in (("212", "confirmed"), ("213", "other_page")):
        citations = [form.replace("@k", "@smith2004").replace("N", page) for form in forms]
        texts = [f'"{SILT}" {citation}.' for citation in citations] + [f"> {SILT} {citations[1]}"]
        assert found(kb, "\n\n".join(texts), "status", "cited_page") == [(status, page)] * 6
    unclear = f'"{SILT}" [@smith2004, at 213].\n\n"{SILT}" [@smith2004] (213).'
    assert found(kb, unclear, "status") == [("unchecked",)] * 2


def test_quotations_without_a_citation_are_counted(kb, library):
    library(*PAGES)
    reply = check(kb, 'They say "it never silts up". None agreed [@smith2004].\n\nA "term".\n\n> Nor does it clear.')
    assert (reply["quotations"], reply["uncited"]) == ([], 2)
    assert reply["warnings"] == ["Quotations without a citation in their sentence were not checked. See line 1, 5."]


def statuses(kb, *pages):
    texts = [f'"{SILT}" [@smith2004, p. {page}]' for page in pages]
    return [status for (status,) in found(kb, "\n\n".join(texts), "status")]


def test_the_numbers_on_the_pages_count_before_faulty_labels_and_the_files_own_count(kb, library):
    numbered = [f"{page}\n{number}" for number, page in enumerate([*PAGES, "The end."], start=1)]
    library(*numbered, catalog=LABELS.replace("211", "2"))
    assert statuses(kb, 2, 3) == ["confirmed", "other_page"]
    library("A cover.", "Contents.", *numbered, pages="51--62")
    assert statuses(kb, 2, 4, 52) == ["confirmed", "other_page", "unchecked"]


def test_pages_that_cannot_be_known_are_unchecked_until_a_tag_gives_the_first(kb, library):
    library(*PAGES, pages="205--220")
    assert statuses(kb, 1, 2, 206) == ["unchecked"] * 3
    (source,) = found(kb, f'"{SILT}" [@smith2004]', "source")[0]
    kb.call("put", id=source, tags={"first_page": "205"})
    assert statuses(kb, 2, 206) == ["other_page", "confirmed"]
    assert kb.call("find", query="every spring", file_types=["pdf"])["results"][0]["location"]["page_label"] == "206"
    marked = kb.call("highlight", id="@smith2004", quotation=SILT, page=206)["highlight"]
    assert (marked["page"], marked["printed_page"]) == (2, "206")
    with pytest.raises(InputError, match=r"not on page 207, but on p. 206 \(page 2\)"):
        kb.call("highlight", id="@smith2004", quotation=SILT, page=207)


def test_a_key_that_was_changed_in_the_library_is_shown_its_successor(kb, write):
    kb.add(write({"library.bib": entry()}, "library"))
    kb.add(write({"library.bib": entry("Tides04")}, "library"))
    assert check(kb, "[@smith2004]")["unknown_keys"] == [{"key": "smith2004", "line": 1, "near": ["Tides04"]}]
