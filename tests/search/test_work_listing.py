import pytest

from lorewell import InputError
from tests.support import shelves

pytestmark = pytest.mark.databases


@pytest.fixture
def files(kb, tmp_path):
    return shelves.fill(kb, tmp_path)


def keys(kb, **arguments):
    return [work["key"] or "loose" for work in kb.call("list_works", **arguments)["results"]]


def test_each_work_has_one_row_with_its_pdf(kb, files):
    reply = kb.call("list_works", limit=1, offset=2, facets=True)
    assert (reply["count"], reply["total"]) == (1, 5)
    assert reply["results"] == [
        {
            "id": "@smith2004",
            "key": "smith2004",
            "title": "Caffeine and sleep",
            "authors": ["A. Smith", "A. Chen"],
            "surnames": ["Smith", "Chen"],
            "year": 2004,
            "venue": "The Lancet",
            "type": "article-journal",
            "collections": ["Thesis/Sleep"],
            "added": "2026-01-10T00:00:00.000000Z",
            "read": None,
            "pdf": files["smith"],
        }
    ]
    counts = {each["value"]: each["count"] for each in reply["facets"]["collections"]}
    assert counts == {"Harbours": 1, "Thesis": 2, "Thesis drafts": 1, "Thesis/Sleep": 1}
    last = kb.call("list_works")["results"][-1]
    assert (last["id"], last["key"], last["pdf"]) == (files["loose"], None, files["loose"])


def test_works_sort_both_ways_and_those_without_the_field_come_last(kb, files):
    assert keys(kb) == ["muller1999", "orsted", "smith2004", "berg2010", "loose"]
    assert keys(kb, descending=True) == ["berg2010", "smith2004", "orsted", "muller1999", "loose"]
    assert keys(kb, sort="year") == ["berg2010", "smith2004", "muller1999", "orsted", "loose"]
    assert keys(kb, sort="year", descending=False) == ["muller1999", "smith2004", "berg2010", "orsted", "loose"]
    assert keys(kb, sort="title")[:2] == ["smith2004", "muller1999"]
    assert keys(kb, sort="venue")[:2] == ["smith2004", "muller1999"]
    assert keys(kb, sort="added", descending=False)[:3] == ["orsted", "smith2004", "berg2010"]

    kb.get("@orsted")
    kb.get(files["smith"])
    assert keys(kb, sort="read")[:2] == ["smith2004", "orsted"]
    assert keys(kb, tags={"read": ">=P1D"}) == ["orsted", "smith2004"]
    with pytest.raises(InputError, match="Bad sort"):
        keys(kb, sort="colour")


def test_works_are_selected_by_half_typed_words_and_by_their_versions(kb, files, tmp_path):
    assert keys(kb, query="smi") == ["orsted", "smith2004"]
    assert keys(kb, query="@smith20") == keys(kb, query="caff 2004") == ["smith2004"]
    assert keys(kb, query="MULL") == keys(kb, query="müll hab") == ["muller1999"]
    assert keys(kb, query="mith") == []
    assert keys(kb, collection="Thesis", tags={"year": ">2004"}) == ["berg2010"]
    assert keys(kb, tags={"added": "2026-02..2026-03"}) == ["muller1999", "berg2010"]
    assert keys(kb, folder=tmp_path / "papers") == keys(kb, ids=[files["smith"]]) == ["smith2004"]

    kb.call("put", id=files["smith"], tags={"tag": "printed", "year": "2002"})
    assert keys(kb, tags=["printed"]) == ["smith2004"]
    assert keys(kb, tags={"year": "<2003"}) == ["muller1999"]
