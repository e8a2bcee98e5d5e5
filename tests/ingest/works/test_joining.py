"""The versions of a work are joined, the unsure pairs are offered, and people have the last word."""

from itertools import permutations

import pytest

from lorewell import DeniedError, InputError, NotFoundError
from tests.support.libraries import TITLE, entry, paper
from tests.support.samples import pdf

DOI = "10.5555/tide.4"
STAMP = "Downloaded by the Town Library on 3 March 2026."
PAGE = f"""<html><head><title>Estuaries | Article</title>
<meta name="citation_title" content="{TITLE}"><meta name="citation_doi" content="doi:{DOI}">
<meta name="citation_author" content="Smith, Anna"><meta name="citation_author" content="van Dijk, Wei">
<meta name="citation_publication_date" content="2004/03/01"><meta name="citation_journal_title" content="Estuaries">
</head><body><p>We followed the bed of a channel through three winters.</p></body></html>"""
VERSIONS = {
    "library.bib": entry(doi=DOI),
    "paper.pdf": paper(below=f"https://doi.org/{DOI}"),
    "stamped.pdf": paper(below=f"https://doi.org/{DOI}\n{STAMP}"),
    "page.html": PAGE,
    "preprint.pdf": paper(above="arXiv:physics/0301001v2 [physics.geo-ph] 6 Dec 2003"),
}


@pytest.fixture
def add(kb, write):
    """A function that adds files one by one, by name, and returns the last report."""

    def add(files, **arguments):
        return [kb.add(write({name: content}) / name, **arguments) for name, content in files.items()][-1]

    return add


def some(*names):
    return {name: VERSIONS[name] for name in names}


def members(kb, name):
    work = kb.call("get_work", id=name)
    return [id.rpartition("/")[2] for id in (work["id"], *(version["id"] for version in work["versions"]))]


def offers(kb):
    return [offer["reason"] for offer in kb.call("list_join_offers")["results"]]


@pytest.mark.databases
@pytest.mark.parametrize("step", [1, -1])
def test_a_record_and_all_its_versions_are_one_work(kb, add, step):
    add(some(*list(VERSIONS)[::step]))

    work = kb.call("get_work", id="stamped.pdf")
    assert members(kb, "smith2004") == ["@smith2004", "paper.pdf", "stamped.pdf", "preprint.pdf", "page.html"]
    assert (work["key"], work["record"]["DOI"], work["offers"]) == ("smith2004", DOI, [])
    assert work["pdf"].endswith("/paper.pdf")
    assert kb.call("list_works")["total"] == 1


@pytest.mark.parametrize("order", list(permutations(["stamped.pdf", "page.html", "paper.pdf"]))[::2])
def test_without_a_record_the_best_version_stands_for_the_work(kb, add, order):
    add(some(*order))

    assert members(kb, "page.html") == ["paper.pdf", "stamped.pdf", "page.html"]


def test_a_stamped_copy_is_known_by_its_text_alone(kb, add):
    later = "The second page has the results, which are many and take up all of these words."
    add({"a.pdf": paper(f"{later}\n{STAMP}", below=STAMP), "b.pdf": paper(later), "c.pdf": paper(later + " Or not.")})

    assert members(kb, "a.pdf") == ["b.pdf", "a.pdf"]
    assert offers(kb) == []


def test_a_preprint_and_its_paper_are_joined_without_any_record(kb, add):
    add(some("preprint.pdf", "paper.pdf"))

    assert members(kb, "preprint.pdf") == ["paper.pdf", "preprint.pdf"]


def test_a_preprints_record_is_a_version_of_the_published_one(kb, add):
    add({"a.bib": entry("early", year=2003, eprint="physics/0301001", archiveprefix="arXiv") + entry(doi=DOI)})

    assert members(kb, "early") == ["@smith2004", "@early"]


@pytest.mark.parametrize(
    ("record", "file", "outcome"),
    [
        ({}, {"above": "Estuaries 12(3), 2004"}, "joined"),
        ({}, {"title": "SEDIMENT TRANSPORT IN\nTIDAL CHANNELS*", "authors": "A. Smith1, W. Chen2"}, "joined"),
        ({"doi": DOI}, {"title": "A translated heading", "below": "DOI: 10.5555/\ntide.4"}, "joined"),
        ({}, {"above": "Review of Coastal Studies (2004) 71\nReviewed by: Bo Lee"}, "joined"),
        (
            {"title": "Authenticated download of tide tables"},
            {"title": "Authenticated download of tide tables"},
            "joined",
        ),
        ({"doi": DOI}, {"title": f"A review of {TITLE}", "below": f"doi:{DOI}"}, "offered"),
        ({}, {"above": "Estuaries 20(1), 2012"}, "offered"),
        ({"doi": DOI}, {"below": "doi:10.5555/other"}, "offered"),
        ({"title": "Editorial"}, {"title": "Editorial"}, "offered"),
        ({"doi": DOI}, {"above": "Erratum", "below": f"doi:{DOI}"}, "offered"),
        ({"doi": DOI}, {"above": "Book review", "below": f"doi:{DOI}"}, "offered"),
        ({"doi": DOI, "type": "book"}, {"above": "Chapter 3", "below": f"doi:{DOI}"}, "offered"),
        ({"doi": DOI, "type": "book"}, {"above": "Chapter 3", "below": f"doi:{DOI}_3"}, "offered"),
        ({"doi": DOI}, {"title": f"Comment on {TITLE}", "info": "/Subject (doi:10.5555/c)", "below": DOI}, "apart"),
        ({"doi": DOI}, {"title": "Oysters", "below": f"References\nSmith, A.\n{TITLE}\ndoi:{DOI}"}, "apart"),
        ({"doi": DOI}, {"title": "Oysters", "below": f"[1] Smith and Chen, Estuaries, doi:{DOI}"}, "apart"),
        ({}, {"authors": "Bo Lee and Ola Berg"}, "apart"),
        ({"title": f"{TITLE}, part 1"}, {"title": f"{TITLE}, part 2"}, "apart"),
    ],
)
def test_what_is_joined_to_a_record_and_what_is_not(kb, add, record, file, outcome):
    add({"library.bib": entry(**record), "a.pdf": paper(**file)})

    is_joined = len(members(kb, "smith2004")) == 2
    assert (is_joined, len(offers(kb))) == {"joined": (True, 0), "offered": (False, 1), "apart": (False, 0)}[outcome]


def test_a_pdf_that_fits_two_records_is_joined_to_neither(kb, add):
    add({"a.bib": entry("talk", type="inproceedings", doi="10.5555/a") + entry(doi=DOI), "a.pdf": paper()})

    assert members(kb, "a.pdf") == ["a.pdf"]
    assert len(kb.call("get_work", id="a.pdf")["offers"]) == 2


def test_nothing_is_joined_across_projects(kb, add):
    add(some("library.bib"), project="one")
    add(some("paper.pdf"), project="two")

    assert members(kb, "paper.pdf") == ["paper.pdf"]
    with pytest.raises(InputError, match="different projects"):
        kb.call("join_works", ids=["paper.pdf", "smith2004"])


def test_a_caller_sees_and_changes_only_what_it_may(kb, add, inside):
    add({"library.bib": entry(), "a.pdf": paper(above="2012")}, project="one")

    assert inside(kb, projects=frozenset(["two"])).call("list_join_offers", {})["total"] == 0
    with pytest.raises(NotFoundError):
        inside(kb, projects=frozenset(["two"])).call("get_work", {"id": "smith2004"})
    with pytest.raises(DeniedError):
        inside(kb, grants=frozenset()).call("join_works", {"ids": ["a.pdf", "smith2004"]})


@pytest.mark.databases
def test_an_offer_is_accepted_parted_and_stays_parted(kb, add):
    files = {"library.bib": entry(), "a.pdf": paper(above="Estuaries, 2012")}
    assert add(files)["warnings"] == [
        "1 pair of items may be one work, and stayed apart. See which with `lorewell join`."
    ]
    assert offers(kb) == ["same title and authors, but another year"]

    work = kb.call("join_works", ids=["a.pdf", "smith2004"])
    assert (work["id"], work["versions"][0]["reason"], offers(kb)) == ("@smith2004", "joined on request", [])

    assert kb.call("split_work", id="a.pdf")["apart_from"] == ["@smith2004"]
    add({"library.bib": entry(file="a.pdf", doi=DOI), "a.pdf": VERSIONS["paper.pdf"]}, force=True)
    assert (members(kb, "a.pdf"), offers(kb)) == (["a.pdf"], [])

    kb.call("join_works", ids=["smith2004", "a.pdf"])
    assert "not_same_work_as" not in kb.get("a.pdf")["tags"]


def test_a_refused_offer_is_not_made_again(kb, add):
    add({"library.bib": entry(), "a.pdf": paper(above="2012")})

    kb.call("split_work", id="smith2004", other="a.pdf")
    add({"a.pdf": paper(above="2013")})

    assert offers(kb) == []
    with pytest.raises(InputError, match="joined to nothing"):
        kb.call("split_work", id="a.pdf")


def test_the_work_gets_a_new_head_when_its_own_goes_or_comes(kb, write):
    folder = write(some("library.bib", "paper.pdf", "stamped.pdf", "page.html"))
    kb.add(folder)

    kb.add(write({"library.bib": "% Emptied\n"}))
    assert members(kb, "page.html") == ["paper.pdf", "stamped.pdf", "page.html"]
    (folder / "paper.pdf").unlink()
    kb.add(folder)
    assert kb.get("page.html")["tags"]["same_work_as"].endswith("/stamped.pdf")

    kb.add(write(some("library.bib")))
    assert kb.get("page.html")["tags"]["same_work_as"] == "@smith2004"
    kb.call("delete", id="@smith2004")
    assert kb.get("page.html")["tags"]["same_work_as"].endswith("/stamped.pdf")


def test_a_pdf_that_is_replaced_by_another_paper_leaves_the_work(kb, add):
    add(some("library.bib", "paper.pdf"))

    add({"paper.pdf": paper(title="Oysters and their beds", authors="Bo Lee", below="doi:10.5555/oyster")})

    assert members(kb, "smith2004") == ["@smith2004"]


@pytest.mark.parametrize(
    "authors",
    [
        "Smith, Anna; Chen, Wei",
        "Smith, Anna and Chen, Wei",
        "Smith, A., Chen, W.",
        "Anna Smith, Wei Chen",
        "Smith A, Chen W",
    ],
)
def test_a_pdf_without_a_record_is_tagged_as_one_is(read, authors):
    tags = read("a.pdf", paper(below=f"© 2004 Estuaries. doi:{DOI}.", info=f"/Author ({authors})"))["tags"]

    assert (len(tags["author"]), tags["surname"], tags["year"], tags["doi"]) == (2, ["Smith", "Chen"], "2004", DOI)


def test_a_doi_on_a_later_page_is_not_the_pdfs_own(read):
    assert "doi" not in read("a.pdf", pdf("Oysters", f"As shown in doi:{DOI}"))["tags"]


@pytest.mark.parametrize(
    "page", [PAGE, PAGE.replace("citation_author", "DC.Creator").replace("citation_doi", "dc.Identifier")]
)
def test_a_landing_page_is_described_by_its_meta_tags(read, page):
    item = read("a.html", page)

    assert item["title"] == TITLE
    assert item["tags"] == {
        "kind": "docs",
        "author": ["Anna Smith", "Wei van Dijk"],
        "surname": ["Smith", "van Dijk"],
        "year": "2004",
        "venue": "Estuaries",
        "doi": DOI,
    }


def test_the_command_lists_offers_and_joins(kb, add, cli):
    add({"library.bib": entry(), "a.pdf": paper(above="2012")})

    assert "May be one work (same title and authors, but another year):" in cli("join").stdout
    assert cli("join", "@smith2004", "notes/a.pdf").stdout == f"@smith2004  {TITLE}\n  a.pdf  joined on request\n"


def test_a_volume_is_only_offered_to_its_whole_set(kb, add):
    add({"a.bib": entry("set", type="book") + entry("first", type="book", volume=1)})

    assert members(kb, "first") == ["@first"]
    assert offers(kb) == ["same title and authors, but published elsewhere"]


def test_of_two_equal_copies_the_attached_one_is_the_works_pdf(kb, write):
    copy = VERSIONS["paper.pdf"]
    kb.add(write({"a.pdf": copy, "library.bib": entry(doi=DOI, file="z.pdf"), "z.pdf": copy}))

    versions = kb.call("get_work", id="smith2004")["versions"]
    assert [(version["path"], version["reason"]) for version in versions] == [
        ("z.pdf", "attached to the reference"),
        ("a.pdf", "same DOI"),
    ]
