import pytest

from tests.support.libraries import entry, save_work
from tests.support.replies import edges


def cited(kb, id="review"):
    kb.wait()
    return edges(kb, id).get("cites_work", [])


def test_a_citation_is_an_edge_for_as_long_as_the_note_has_it(kb):
    save_work(kb)
    kb.put("Silt moves [@smith2004, p. 3].", id="review")
    assert cited(kb) == ["@smith2004"]
    assert edges(kb, "@smith2004")["work_cited_by"] == ["review"]
    kb.put("Silt moves.", id="review")
    assert cited(kb) == []


@pytest.mark.databases
def test_a_file_cites_works_that_arrive_later_or_come_back(kb, write):
    kb.add(write({"review.md": "As @jones says [@smith2004]."}))
    assert cited(kb, "review.md") == []
    library = {"library.bib": entry() + entry("jones", "Dunes", "Jones, Bo")}
    kb.add(write(library, "library"))
    assert sorted(cited(kb, "review.md")) == ["@jones", "@smith2004"]
    kb.add(write({"library.bib": entry()}, "library"))
    assert cited(kb, "review.md") == ["@smith2004"]
    kb.add(write(library, "library"))
    assert sorted(cited(kb, "review.md")) == ["@jones", "@smith2004"]


def test_a_mention_or_an_unknown_key_makes_no_stub(kb):
    kb.put("Ask @alice about [@nobody2001].", id="review")
    assert cited(kb) == []
    assert kb._context.store.items.headers(["@alice", "@nobody2001"]) == {}


def test_only_what_was_written_as_markdown_cites(kb, write):
    save_work(kb)
    kb.add(write({"code.py": "@smith2004\ndef f(): ...\n", "plain.txt": "See @smith2004."}))
    assert cited(kb, "code.py") == cited(kb, "plain.txt") == []
