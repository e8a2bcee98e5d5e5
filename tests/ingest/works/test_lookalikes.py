"""What only looks like a part of a library is left as it is."""

import json

import pytest

from lorewell.core.errors import DeniedError
from lorewell.core.grants import Grant
from tests.support.libraries import entry, paper, save_work
from tests.support.samples import pdf

CERTIFICATE = (
    "Certificate of the right to use\nAcme Software Limited\nThis grants the use of the software on ten machines\n"
    "for one year from the day of purchase, with support by telephone.\n"
)


def joined(kb, path):
    return "same_work_as" in kb.get(path.as_uri())["tags"]


def filled_in(name):
    field = f"/Subtype /Widget /FT /Tx /T (Name) /V ({name}) /Rect [50 100 400 120]"
    return pdf(f"{CERTIFICATE}Summary\n", annotation=field)


def test_forms_that_are_filled_in_differently_stay_apart(kb, write):
    folder = write({"alice.pdf": filled_in("Alice Oslo"), "bob.pdf": filled_in("Bob Rome")})
    kb.add(folder)

    assert "[Field] Name: Bob Rome" in kb.get((folder / "bob.pdf").as_uri())["content"]
    assert not joined(kb, folder / "bob.pdf")


@pytest.mark.parametrize("info", ["", "/Title (Certificate of the right to use) /Author (Acme Software Limited)"])
@pytest.mark.parametrize("has_record", [False, True])
def test_copies_that_are_no_papers_are_joined_only_under_a_record(kb, write, info, has_record):
    files = {f"{name}.pdf": pdf(f"{CERTIFICATE}Licensed to {name}", info=info) for name in ("Alpha", "Beta")}
    if has_record:
        files["library.bib"] = entry(file="Alpha.pdf")
    folder = write(files)

    assert kb.add(folder)["warnings"] == []
    assert joined(kb, folder / "Beta.pdf") is has_record


def test_reports_with_one_title_and_author_but_no_identifier_are_only_offered(kb, write):
    info = "/Title (Report on the state of the harbour) /Author (Anna Smith)"
    heading = "Report on the state of the harbour\nAnna Smith\nSummary\n"
    folder = write(
        {"may.pdf": pdf(f"{heading}It silted up.", info=info), "june.pdf": pdf(f"{heading}It was dredged.", info=info)}
    )
    kb.add(folder)

    assert (kb.call("list_works")["total"], kb.call("list_join_offers")["total"]) == (2, 1)


def test_a_users_own_tags_stay_plain(kb):
    tags = {"cites": ".NET docs", "version_of": "v2", "listed_in": "the minutes"}
    kb.put("Deploy the service.", id="note", tags=tags)

    assert tags.items() <= kb.get("note")["tags"].items()
    assert kb.call("list_items")["count"] == 1


def test_an_edge_that_is_written_on_a_note_makes_it_no_version_but_a_join_does(kb):
    kb.put("Deploy the service with care.", id="new")
    kb.put("Deploy the service on Fridays.", id="old", tags={"same_work_as": "new"})
    assert sorted(hit["id"] for hit in kb.find("deploy service")["results"]) == ["new", "old"]
    assert kb.call("list_works")["total"] == 0

    kb.call("join_works", ids=["new", "old"])
    assert kb.call("list_works")["total"] == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "event", "name": "signup", "issued": {"by": "billing"}},
        {"type": "event", "title": "Signup", "issued": {"by": "billing"}},
        {"type": "document", "author": [{"family": "Doe"}]},
    ],
)
def test_json_that_only_shares_some_names_with_csl_is_code(kb, write, fields):
    kb.add(write({"fixture.json": json.dumps([fields | {"retry": "exponential"}])}))

    assert kb.find("exponential")["count"] == 1
    assert kb.call("list_works")["total"] == 0


def test_a_key_does_not_lead_into_another_project(kb):
    save_work(kb, tags={"project": ["thesis"]})

    def unknown_keys(**filing):
        id = kb.put("As [@smith2004] found.", id=f"note{len(filing)}", tags=filing)["id"]
        return [each["key"] for each in kb.call("check_citations", id=id)["unknown_keys"]]

    assert unknown_keys(project="grant") == ["smith2004"]
    assert unknown_keys() == []
    save_work(kb, title="Steel bridges", tags={"project": ["bridges"]})
    assert unknown_keys() == ["smith2004"]


def test_joining_and_parting_works_takes_the_grant_for_docs(kb, write, inside):
    export = entry(file="a.pdf") + entry("lee2010", "Wading birds of the marsh", "Lee, Bo")
    folder = write({"library.bib": export, "a.pdf": paper()})
    kb.add(folder)
    tester = inside(kb, grants=frozenset(Grant) - {Grant.DOCS})
    refused = [
        ("join_works", {"ids": ["@smith2004", "@lee2010"]}),
        ("split_work", {"id": (folder / "a.pdf").as_uri()}),
        ("create_edge", {"from_id": "@lee2010", "to_id": "@smith2004", "predicate": "same_work_as"}),
    ]

    for name, arguments in refused:
        with pytest.raises(DeniedError):
            tester.call(name, arguments)
    assert kb.call("list_works")["total"] == 2


OTHER_TITLE = "Wading birds of the marsh"


def work_of(kb, path):
    return kb.get(path.as_uri())["tags"].get("same_work_as")


def test_a_pdf_that_is_replaced_by_another_paper_goes_to_that_papers_record(kb, write):
    folder = write({"library.bib": entry() + entry("lee2010", OTHER_TITLE, "Lee, Bo"), "paper.pdf": paper()})
    kb.add(folder)
    kb.add(write({"paper.pdf": paper("A second page.")}))
    assert work_of(kb, folder / "paper.pdf") == "@smith2004"

    kb.add(write({"paper.pdf": paper(title=OTHER_TITLE, authors="Bo Lee")}))
    assert work_of(kb, folder / "paper.pdf") == "@lee2010"


def test_a_replaced_pdf_no_longer_stands_for_its_copies(kb, write):
    folder = write({"a.pdf": paper(), "b.pdf": paper(below="Downloaded from the harbour library")})
    kb.add(folder)
    assert joined(kb, folder / "b.pdf")

    kb.add(write({"a.pdf": paper(title=OTHER_TITLE, authors="Bo Lee")}))
    assert not joined(kb, folder / "b.pdf")


def test_a_paper_that_is_to_appear_in_another_year_waits_for_its_own_record(kb, write):
    folder = write({"journal.bib": entry("late", year=2008), "a.pdf": paper(below="To appear in TIDES 2004")})
    kb.add(folder)
    assert (work_of(kb, folder / "a.pdf"), kb.call("list_join_offers")["total"]) == (None, 1)

    kb.add(write({"conference.bib": entry("early", type="inproceedings")}))
    assert work_of(kb, folder / "a.pdf") == "@early"


def test_a_pdf_that_was_joined_by_its_title_goes_to_the_record_that_attaches_it(kb, write):
    folder = write({"journal.bib": entry("late", year=2008), "a.pdf": paper()})
    kb.add(folder)

    kb.add(write({"conference.bib": entry("early", type="inproceedings", file="a.pdf")}))
    assert work_of(kb, folder / "a.pdf") == "@early"


def test_a_title_of_many_lines_is_found(kb, write):
    lines = ["Understanding the silt", "of tidal channels", "in three winters:", "a survey", "at the harbour", "of Ebb"]
    folder = write({"library.bib": entry(title=" ".join(lines)), "a.pdf": paper(title="\n".join(lines))})
    kb.add(folder)
    assert work_of(kb, folder / "a.pdf") == "@smith2004"


@pytest.mark.parametrize(
    ("stated", "surnames"),
    [
        ("Harbour Journals", None),
        ("typesetter7", None),
        ("Anna Smith {et al.}", "Smith"),
        ("Anna Smith, Wei Chen, Ebb University", ["Smith", "Chen"]),
    ],
)
def test_only_the_authors_that_a_papers_page_bears_out_are_taken_from_its_properties(kb, write, stated, surnames):
    folder = write({"a.pdf": paper(above="Harbour Journals, Ebb University", info=f"/Author ({stated})")})
    kb.add(folder)
    assert kb.get("a.pdf")["tags"].get("surname") == surnames
