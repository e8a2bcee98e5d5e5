"""A paper has one title and one page number wherever it is shown, and only its own text is quoted."""

import json

import pytest

from tests.support.samples import pdf

TITLE = "Mulch in a wet summer"
HEAD = "Crop Notes 7(1), 2011"
FINDING = "Mulch did not raise the yield of tomatoes."
FINDINGS = f"""Findings
The beds were weeded each week by Dr. Ito, who also kept the weather diary.
{FINDING} The covered beds gave 2.4 kg a
plant, as Okafor et al. (2009) had found. The soil stayed two degrees colder.
The first fruit ripened nine days later, and the birds took most of that fruit."""
PAGES = (f"{HEAD}\n{TITLE}\nStraw is said to help in a drought.\n45", f"{HEAD}\n{FINDINGS}\n46")
QUESTION = "Does mulch raise the yield?"


def add_work(kb, folder, pages=PAGES):
    """Add a record with an attached PDF that labels no pages, and return the PDF's id."""
    (folder / "scan0042.pdf").write_bytes(pdf(*pages))
    fields = f"title={{{TITLE}}}, author={{García, Lucía}}, year=2011, pages={{45--46}}, file={{scan0042.pdf}}"
    abstract = "abstract={The yield of covered tomatoes is reported.}"
    (folder / "library.bib").write_text(f"@article{{garcia2011, {fields}, {abstract}}}", encoding="utf-8")
    kb.add(folder / "library.bib")
    return (folder / "scan0042.pdf").as_uri()


@pytest.fixture
def paper(kb, tmp_path):
    return add_work(kb, tmp_path)


def test_the_page_that_the_check_accepts_is_given_everywhere(kb, paper):
    kb.put(f'She says "{FINDING}" [@garcia2011, p. 46].', id="review", evidence="@garcia2011#page=2")
    assert kb.call("check_citations", id="review")["confirmed"] == 1

    compared = kb.call("compare_sources", question=QUESTION, format=["csv", "markdown"])
    labels = {
        "find": kb.find("birds fruit")["results"][0]["location"]["page_label"],
        "exact": kb.find("the birds took", match="exact")["results"][0]["location"]["page_label"],
        "ask": kb.ask("Which fruit did the birds take?")["citations"][0]["location"]["page_label"],
        "compare": compared["sources"][0]["passages"][0]["printed_page"],
        "get": kb.get("@garcia2011#page=2")["extent"]["page_label"],
        "cited_by": kb.get("@garcia2011")["cited_by"][0]["page_label"],
        "highlight": kb.call("highlight", id="@garcia2011", quotation=FINDING)["highlight"]["printed_page"],
    }
    assert labels == dict.fromkeys(labels, "46")
    assert [name for name, table in compared["tables"].items() if "p. 46" in table] == ["csv", "markdown"]


def test_a_file_that_is_paged_otherwise_than_its_record_has_only_its_count(kb, tmp_path):
    add_work(kb, tmp_path, ("Straw is said to help in a drought.\n1", f"{FINDING}\n2"))
    compared = kb.call("compare_sources", question=QUESTION, format=["markdown"])
    assert compared["sources"][0]["passages"][0]["printed_page"] is None
    assert f"“{FINDING}” (page 2)" in compared["tables"]["markdown"]
    kb.put(f'She says "{FINDING}" [@garcia2011].', id="review")
    assert "On page 2." in json.dumps(kb.call("check_citations", id="review"))


def test_a_file_and_its_highlights_are_shown_under_their_work(kb, paper):
    marked = kb.call("highlight", id=paper, quotation=FINDING)["highlight"]
    assert (marked["source_title"], marked["work"]["key"]) == (TITLE, "garcia2011")
    assert kb.call("list_highlights", book="garcía wet summer")["total"] == 1
    for query, title in (("drought", TITLE), (f'"{FINDING}"', f"Highlight in {TITLE}, p. 46")):
        hit = kb.find(query)["results"][0]
        assert (hit["title"], hit["work"]["key"]) == (title, "garcia2011")
    assert kb.get(paper)["title"] == "scan0042"

    kb.put(id=marked["id"], title="The main result")
    assert kb.find(f'"{FINDING}"')["results"][0]["title"] == "The main result"


def test_an_answer_and_a_comparison_quote_no_running_head(kb, paper):
    assert kb.ask("Which fruit did the birds take?")["answer"] == f"[1] {FINDINGS}"
    (source,) = kb.call("compare_sources", question=QUESTION)["sources"]
    assert [" ".join(passage["text"].split()) for passage in source["passages"]] == [
        f"{FINDING} The covered beds gave 2.4 kg a plant, as Okafor et al. (2009) had found. "
        "The soil stayed two degrees colder."
    ]
    assert HEAD in kb.find('"Crop Notes"')["results"][0]["excerpt"]


def test_only_a_version_that_has_the_words_is_named_as_a_copy(kb, paper, tmp_path):
    for name, findings in (("same", FINDINGS + " Stamped."), ("draft", FINDINGS.replace("did not", "may not"))):
        (tmp_path / f"{name}.pdf").write_bytes(pdf(PAGES[0], findings))
        kb.add(tmp_path / f"{name}.pdf")
        kb.put(id=(tmp_path / f"{name}.pdf").as_uri(), tags={"same_work_as": "@garcia2011"})
    phrase = '"did not raise the yield of tomatoes"'
    same = (tmp_path / "same.pdf").as_uri()
    assert [(hit["id"], hit["copies"]) for hit in kb.find(phrase)["results"]] == [(paper, [same])]
    assert kb.ask(phrase)["citations"][0]["copies"] == [same]
    assert "@garcia2011" not in kb.find("yield of tomatoes birds")["results"][0]["copies"]


def test_a_highlight_in_another_copy_shares_the_number_of_its_page(kb, paper, tmp_path):
    copy = tmp_path / "copy.pdf"
    copy.write_bytes(pdf("A cover.", *PAGES))
    kb.add(copy)
    kb.put(id=copy.as_uri(), tags={"same_work_as": "@garcia2011"})
    kb.call("highlight", id=copy.as_uri(), quotation=FINDING, comment="Unlike Smith.")
    cited = kb.ask("Did mulch raise the yield of tomatoes in the covered beds?")["citations"]
    (of_page,) = [each for each in cited if each["location"]["page_label"] == "46"]
    assert (of_page["id"], of_page["content"].endswith("[Comment] Unlike Smith.")) == (paper, True)


def test_an_absent_phrase_is_reported_once(kb, paper):
    reply = kb.ask('"absent words"')
    assert (reply["answer"].count("occurs nowhere"), reply["warnings"]) == (1, [])


def test_a_work_is_not_similar_to_its_own_files_and_highlights(kb, paper):
    kb.call("highlight", id=paper, quotation=FINDING)
    kb.put("Mulch lowered my yield of tomatoes in a wet summer.", id="diary")
    for id in ("@garcia2011", paper):
        assert [hit["id"] for hit in kb.find(similar_to=id)["results"]] == ["diary"]


def test_a_compound_that_is_broken_at_its_hyphen_is_found_by_its_words(kb, tmp_path):
    (tmp_path / "straw.pdf").write_bytes(pdf("Straw gives the soil a long-\nlasting cover."))
    kb.add(tmp_path / "straw.pdf")
    kb.put("A long day.", id="diary")
    for query in ("long lasting", "long-lasting", '"long lasting"', '"long-lasting"', "is it long lasting?"):
        assert kb.find(query)["results"][0]["path"] == "straw.pdf", query
