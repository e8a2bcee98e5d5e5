"""An export's own text can be searched by line and cited, but its references are ranked in its stead."""

import json

import pytest

from lorewell.core.grants import Grant
from tests.support.libraries import entry, record

EXPORT = "% TODO ask Maria\n" + entry(note="zebrafish", abstract="Sand moves in storms. " * 120)


def test_its_lines_are_found_and_stay_good_as_evidence(kb, write):
    export = write({"refs.bib": EXPORT}) / "refs.bib"
    kb.add(export)
    kb.put("The title is right.", id="note", evidence=["refs.bib:2-3"])
    write({"refs.bib": entry("lee2010", "Wading birds", "Lee, Bo") + EXPORT})
    kb.add(export)

    [hit] = kb.find("ask Maria", match="exact")["results"]
    assert (hit["id"], hit["location"]["start_line"]) == (export.as_uri(), 7)
    assert kb.get("note")["stale"] == []


def test_no_ranked_search_or_answer_shows_its_braces(kb, write):
    export = write({"refs.bib": EXPORT}) / "refs.bib"
    kb.add(export, enrich=True)
    kb.wait()

    assert [hit["id"] for hit in kb.find("sand storms")["results"]] == ["@smith2004"]
    [by_name] = kb.find("refs.bib")["results"]
    assert by_name["summary"] == "A library of 1 reference in BibTeX."
    for reply in (by_name, kb.ask("What is in refs.bib?"), kb.ask("When does sand move?")):
        assert "= {" not in json.dumps(reply)


@pytest.mark.parametrize(("grant", "works"), [(Grant.INDEX_DOCS, 0), (Grant.DELETE, 1)])
def test_csl_json_is_plain_json_to_a_caller_who_may_index_only_code(kb, write, inside, grant, works):
    folder = write({"citation.json": json.dumps([record()])})

    report = inside(kb, grants=frozenset(Grant) - {grant}).call("add", {"sources": [str(folder)]})

    assert (report["added"], kb.call("list_works")["total"]) == (1, works)
