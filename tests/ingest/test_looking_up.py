"""`add` with a DOI or an arXiv id, against stand-ins that answer as Crossref, doi.org and arXiv document."""

import json

import pytest

from lorewell.core import addresses
from lorewell.sources.catalogues import arxiv
from tests.support.replies import counts, ids
from tests.support.samples import pdf

ARTICLE = {
    "DOI": "10.5555/silt.2004.211",
    "type": "journal-article",
    "title": ["Silt &amp; <i>Zostera</i>\n   in CO<sub>2</sub>-rich <scp>water</scp>"],
    "subtitle": ["a survey"],
    "author": [
        {"given": "Anna", "family": "Smith", "sequence": "first", "affiliation": []},
        {"name": "Harbour Board", "sequence": "additional", "affiliation": []},
    ],
    "container-title": ["Estuary Letters"],
    "abstract": "<jats:title>Abstract</jats:title><jats:p>Depth fell (p &lt; .05).</jats:p><jats:p>It rose.</jats:p>",
    "issued": {"date-parts": [[2003, 11, 2]]},
    "published-print": {"date-parts": [[2004, 3]]},
    "volume": "12",
    "page": "211-213",
    "ISSN": ["1234-5678"],
    "subject": ["Oceanography"],
    "reference": [{"key": "1", "DOI": "10.5555/other"}],
}
ENTRY = """<entry><id>http://arxiv.org/abs/{id}v3</id><published>2026-01-02T18:00:00Z</published>
    <title>On Silt
      and Tides</title><summary>  We model
    silt.</summary><author><name>Jan van der Berg</name></author><author><name>The Tide Collaboration</name></author>
    <category term="physics.geo-ph"/>{more}</entry>"""


@pytest.fixture
def kb(connect, site, monkeypatch):
    monkeypatch.setattr(arxiv, "_SECONDS_BETWEEN_REQUESTS", 0)
    origin = site.origin
    return connect(crossref_url=origin, doi_url=f"{origin}/resolver", arxiv_url=origin, arxiv_api_url=origin)


def register(site, path, work):
    reply = {"status": "ok", "message-type": "work", "message-version": "1.0.0", "message": work}
    site.pages[f"/works/{path}"] = json.dumps(reply)


def feed(*entries):
    namespaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"'
    return f'<?xml version="1.0" encoding="UTF-8"?><feed {namespaces}><title>Query</title>{"".join(entries)}</feed>'


def publish(site, id, more=""):
    site.pages[f"/api/query?id_list={id}&max_results=1"] = feed(ENTRY.format(id=id, more=more))
    site.pages[f"/pdf/{id}"] = pdf("On Silt and Tides\nThe ebb carries most of it.")
    site.pages[f"/abs/{id}"] = '<meta name="citation_title" content="On Silt and Tides">'


def record(kb, id):
    return kb.get(id)["metadata"]["csl"]


def test_a_doi_gives_a_record_from_crossref(kb, site):
    register(site, "10.5555/silt.2004.211", ARTICLE)
    report = kb.add("doi:10.5555/silt.2004.211")
    assert (counts(report), report["works"], report["warnings"]) == ({"added": 1}, ["@smith2004"], [])
    assert record(kb, "@smith2004") == {
        "id": "smith2004",
        "type": "article-journal",
        "title": "Silt & <i>Zostera</i> in CO<sub>2</sub>-rich water: a survey",
        "author": [{"family": "Smith", "given": "Anna"}, {"literal": "Harbour Board"}],
        "issued": {"date-parts": [[2004, 3]]},
        "abstract": "Depth fell (p < .05). It rose.",
        "container-title": "Estuary Letters",
        "volume": "12",
        "page": "211-213",
        "ISSN": "1234-5678",
        "DOI": "10.5555/silt.2004.211",
    }
    assert counts(kb.add("10.5555/silt.2004.211")) == {"unchanged": 1}


def test_a_doi_of_a_work_in_the_library_keeps_its_key(kb, site, write):
    kb.add(
        write({"a.bib": "@article{mine, title = {Silt and Zostera in CO2-rich water}, doi = {10.5555/SILT.2004.211}}"})
    )
    register(site, "10.5555/silt.2004.211", ARTICLE)
    assert kb.add("10.5555/silt.2004.211")["works"] == ["@mine"]
    assert ids(kb.call("list_works")) == ["@mine"]


def test_a_chapter_has_its_book_and_its_series_and_may_lack_a_date(kb, site):
    chapter = {"type": "book-chapter", "title": ["Ebb"], "container-title": ["Notes in Tides", "The Shore"]}
    register(site, "10.5555/%28SICI%291%3C2%3E%3B2-%23", chapter | {"issued": {"date-parts": [[None]]}})
    [id] = kb.add("10.5555/(SICI)1<2>;2-#")["works"]
    found = record(kb, id)
    assert [found["type"], found["container-title"], found["collection-title"]] == [
        "chapter",
        "The Shore",
        "Notes in Tides",
    ]
    assert "issued" not in found


def test_a_doi_that_crossref_lacks_is_asked_of_its_own_agency(kb, site):
    data_set = {"type": "dataset", "title": "Soundings", "author": [{"literal": "Harbour Board"}], "version": "2"}
    site.pages["/resolver/10.5555/data.7"] = (302, b"", {"Location": "/agency/7"})
    site.pages["/agency/7"] = json.dumps(data_set)
    [id] = kb.add("10.5555/data.7")["works"]
    assert record(kb, id).items() >= data_set.items()
    assert site.visits[-1]["headers"]["Accept"] == "application/vnd.citationstyles.csl+json"


def test_each_doi_that_fails_says_why_and_the_others_are_added(kb, site):
    register(site, "10.5555/good", ARTICLE)
    register(site, "10.5555/untitled", {"type": "component", "title": []})
    site.pages["/works/10.5555/blocked"] = (403, b"", {})
    site.pages["/resolver/10.5555/page"] = "<html>A landing page</html>"
    report = kb.add([f"10.5555/{name}" for name in ("unknown", "untitled", "blocked", "page", "good")])
    assert report["works"] == ["@smith2004"]
    assert [skipped["reason"].partition(". ")[0] for skipped in report["skipped"]] == [
        "No work has the DOI 10.5555/unknown",
        "The record of 10.5555/untitled has no title",
        "Crossref answered with HTTP 403 for 10.5555/blocked",
        "Its registration agency has no record of 10.5555/page to give",
    ]


def test_a_link_to_a_doi_keeps_its_record_when_its_page_cannot_be_had(kb, site):
    register(site, "10.5555/silt.2004.211", ARTICLE)
    report = kb.add("https://doi.org/10.5555/silt.2004.211")
    assert (report["works"], report["skipped"]) == (["@smith2004"], [])
    assert report["warnings"][0].startswith("Only the record of https://doi.org/10.5555/silt.2004.211 was added.")


def test_crossref_gets_an_address_only_if_one_is_set(connect, site):
    register(site, "10.5555/a?mailto=me%2Bkb%40example.org", ARTICLE)
    assert connect(crossref_url=site.origin, contact_email="me+kb@example.org").add("10.5555/a")["added"] == 1


def test_an_arxiv_id_gives_a_record_with_its_pdf(kb, site):
    publish(site, "2601.01234")
    report = kb.add("arXiv:2601.01234 [physics.geo-ph]")
    assert (counts(report), report["warnings"]) == ({"added": 2}, [])
    [work] = kb.call("list_works")["results"]
    assert (work["id"], work["pdf"]) == (report["works"][0], "https://arxiv.org/abs/2601.01234")
    found = record(kb, work["id"])
    assert [found[name] for name in ("title", "abstract", "DOI", "author")] == [
        "On Silt and Tides",
        "We model silt.",
        "10.48550/arXiv.2601.01234",
        [{"family": "Berg", "given": "Jan", "non-dropping-particle": "van der"}, {"literal": "The Tide Collaboration"}],
    ]


def test_a_preprint_joins_the_article_that_arxiv_names(kb, site):
    register(site, "10.5555/silt.2004.211", ARTICLE)
    publish(site, "2601.01234", more="<arxiv:doi>10.5555/silt.2004.211</arxiv:doi>")
    kb.add("10.5555/silt.2004.211")
    kb.add("2601.01234")
    [work] = kb.call("list_works")["results"]
    assert (work["id"], work["venue"], work["year"]) == ("@smith2004", "Estuary Letters", 2004)
    assert work["pdf"] == "https://arxiv.org/abs/2601.01234"


def test_arxiv_is_asked_once_for_all_papers_and_one_that_it_lacks_is_skipped(kb, site):
    publish(site, "math.GT/0309136")
    site.pages["/api/query?id_list=math/0309136,2601.99999&max_results=2"] = feed(
        ENTRY.format(id="math/0309136", more="")
    )
    report = kb.add(["math.GT/0309136", "2601.99999"])
    assert len(report["works"]) == 1
    assert [skipped["source"] for skipped in report["skipped"]] == ["https://arxiv.org/abs/2601.99999"]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("Rate exceeded.", "arXiv's API answered with no list of papers. Try again later."),
        (
            feed("<entry><id>http://arxiv.org/api/errors#x</id><title>Error</title><summary>bad id</summary></entry>"),
            "arXiv's API says: bad id. Check the id.",
        ),
    ],
    ids=["throttled", "error entry"],
)
def test_the_pdf_is_added_when_arxivs_api_fails(kb, site, answer, reason):
    publish(site, "2601.01234")
    site.pages["/api/query?id_list=2601.01234&max_results=1"] = answer
    report = kb.add("2601.01234")
    assert (counts(report), report["works"]) == ({"added": 1}, [])
    assert report["warnings"] == [f"https://arxiv.org/abs/2601.01234 was added without its record. {reason}"]


def test_dois_and_arxiv_ids_are_known_as_people_paste_them():
    for form in ("10.5555/a_b", "DOI: 10.5555/a_b.", "doi.org/10.5555/a_b", "http://dx.doi.org/10.5555%2Fa_b?via=x"):
        assert addresses.doi(form) == "10.5555/a_b"
    for form in ("arXiv:1706.03762v7  [cs.CL]  2 Aug 2023", "arXiv preprint arXiv:1706.03762.", "1706.03762[cs]"):
        assert addresses.arxiv_id(form).paper == "1706.03762"
    assert addresses.arxiv_id("doi:10.48550/arXiv.1706.03762").paper == "1706.03762"
    assert [addresses.web_address(path) for path in ("10.5/notes", "papers/10.5555/a.pdf", "2601.*")] == [None] * 3


def test_someone_who_has_chosen_a_mirror_of_arxiv_does_not_reach_its_api(connect, site, monkeypatch):
    asked = []
    monkeypatch.setattr(arxiv, "look_up", lambda *arguments: asked.append(arguments) or {})
    site.pages["/pdf/2601.01234"] = pdf("Tides")
    site.pages["/abs/2601.01234"] = '<meta name="citation_title" content="Tides">'

    report = connect(arxiv_url=site.origin).add("arXiv:2601.01234")

    assert (counts(report), report["warnings"], asked) == ({"added": 1}, [], [])


def test_dois_that_are_added_together_get_a_key_each_and_one_work_only_one(kb, site):
    register(site, "10.5555/a", ARTICLE | {"DOI": "10.5555/a"})
    register(site, "10.5555/b", ARTICLE | {"DOI": "10.5555/b", "title": ["Wading birds"]})
    register(site, "10.5555/alias", ARTICLE | {"DOI": "10.5555/a"})

    report = kb.call("add", sources=["10.5555/a", "10.5555/b", "10.5555/alias"])

    assert report["works"] == ["@smith2004", "@smith2004a"]
