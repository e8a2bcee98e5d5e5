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
