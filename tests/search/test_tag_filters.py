import pytest

from lorewell import NotFoundError
from lorewell.cli.inputs import tag_filters
from tests.support import shelves
from tests.support.replies import ids

pytestmark = pytest.mark.databases


def listed(kb, *filters, **arguments):
    """List the ids that some filters find, written as on the command line, with a file's name for its URI."""
    reply = kb.call("list_items", tags=tag_filters(list(filters)), limit=50, **arguments)
    names = [id.rpartition("/")[2] for id in ids(reply)]
    return names if arguments else sorted(names)


def hint(kb, operation, **arguments):
    """Return the one warning of a call that finds nothing."""
    reply = kb.call(operation, **arguments)
    assert reply["count"] == 0
    (warning,) = reply["warnings"]
    return warning


def test_numbers_and_dates_are_compared_by_value(kb):
    kb.put("a", id="a", tags={"rating": "9", "due": "2026-03-15", "needs": ">=3.11"})
    kb.put("b", id="b", tags={"rating": "10", "due": "2026-03-16T09:30:00+02:00", "needs": "3.12"})
    kb.put("c", id="c", tags={"rating": "-0.5", "due": "2027"})
    kb.put("d", id="d", tags={"rating": "unrated", "due": "soon"})
    expected = {
        "rating>9": ["b"],
        "rating >= 9": ["a", "b"],
        "rating<9": ["c"],
        "rating≤9": ["a", "c"],
        "rating=-1..9.5": ["a", "c"],
        "rating=10..": ["b"],
        "rating=..0": ["c"],
        "rating>10": [],
        "due<=2026-03-15": ["a"],
        "due>2026-03-15": ["b", "c"],
        "due<=2026": ["a", "b"],
        "due=2026-03..2026-12": ["a", "b"],
        "due>2026-03": ["c"],
        "needs=>=3.11": ["a"],
    }
    assert {text: listed(kb, text) for text in expected} == expected
    assert listed(kb, "rating>0", "rating<10") == ["a"]
    assert ids(kb.find(tags=["rating>9"])) == ["b"]


def test_a_filter_that_is_no_comparison_is_an_exact_value_and_gets_a_hint(kb):
    kb.put("a", tags={"year": "2004", "venue": "Nature"})
    expected = {
        "year>=": "expected a number or a date",
        "year>=last": "expected a number or a date",
        "year!=2003": "expected a number or a date",
        "year==2003": "expected a number or a date",
        "year=2oo3": "expected a number or a date",
        "year=2010..2003": "from the lower end to the higher",
        "year=2003...2010": "expected a number or a date",
        "venue>3": "such as 'nature', cannot be compared",
        "yaer>2003": "Did you mean 'year'",
        "added>12": "expected a date",
        "added=yesterday": "expected a number or a date",
    }
    for text, message in expected.items():
        assert message in hint(kb, "list_items", tags=tag_filters([text]))
    assert "the sign belongs to the value" in hint(kb, "find", tags={"year>=": "2003"})
    assert "expected a number" in hint(kb, "list_works", tags={"year": "FY25"})
    for tags in ({"year": "FY25"}, ["read:later"], {"read": "yes"}, {"python": ">=3.11"}, ["a->b"], ["vec<t>"]):
        assert "is no comparison" in hint(kb, "find", query="a", tags=tags)
        kb.put("b", id="b", tags=tags)
        assert (ids(kb.find(tags=tags)), kb.find(tags=tags)["warnings"]) == (["b"], [])
    with pytest.raises(NotFoundError, match="from the lower end to the higher"):
        kb.call("rag_query", query="a", tags={"year": "2010..2003"})


def test_only_a_librarys_collection_is_found_by_its_inner_name(kb):
    kb.put("a", tags={"collection": "internal/api"})
    assert listed(kb, "collection=api") == []


def test_a_works_tags_pass_its_versions_and_highlights(kb, tmp_path):
    shelves.fill(kb, tmp_path)
    kb.call("put", id="@smith2004", tags=["to-cite"])
    smith = ["@smith2004", "mark", "smith.pdf"]
    expected = {
        "year=2003..2009": smith,
        "year=2003-2009": smith,
        "year:2004": smith,
        "to-cite": smith,
        "venue=lancet": smith,
        "surname=CHEN": smith,
        "surname=muller": ["@muller1999"],
        "surname=Orsted": ["@orsted"],
        "surname=berg": ["@berg2010"],
        "surname=erg": [],
        "collection=thesis": ["@berg2010", *smith],
        "collection=Sleep": smith,
        "same_work_as=@smith2004": ["smith.pdf"],
    }
    assert {text: listed(kb, text) for text in expected} == expected
    (hit,) = kb.find("nurses", tags={"year": ">=2003"})["results"]
    assert hit["path"] == "smith.pdf"
    assert kb.find("nurses", tags={"year": "<2003"})["results"] == []
    assert "mark" in ids(kb.find("onset", tags={"year": "2004"}, match="exact"))


def test_the_tags_of_a_hidden_work_pass_nothing(kb, connect):
    shelves.record(kb, "plan", "Plan", ["Ito"], 2020, project="secret", budget="500")
    kb.put("An open copy.", id="copy", tags={"same_work_as": "@plan"})
    kb.put("Another.", id="other", tags={"same_work_as": "copy", "year": "1990"})
    limited = connect(projects=["open"])
    assert listed(kb, "year>2000") == ["@plan", "copy"]
    assert listed(limited, "year>2000") == []
    assert limited.find("open copy", tags={"citekey": "plan"})["results"] == []
    assert "the tag 'budget' is not in use" in hint(limited, "list_items", tags={"budget": ">1"})


def test_added_and_read_are_an_items_own_times_unless_a_tag_has_such_dates(kb):
    kb.call("put", content="a", id="a", created="2020-05-01", tags={"read": "yes"})
    kb.put("b", id="b")
    assert listed(kb, "added<2021") == listed(kb, "added=2020-05") == ["a"]
    assert listed(kb, "added>=P7D") == listed(kb, "added=P7D") == ["b"]
    assert listed(kb, "read>=2000") == []
    kb.get("a")
    assert listed(kb, "read>=P1D") == listed(kb, "read=yes") == ["a"]
    kb.call("put", id="b", tags={"read": "2019-01-01"})
    assert listed(kb, "read>=2000") == ["b"]


def test_lists_and_searches_sort_by_a_works_fields(kb, tmp_path):
    shelves.fill(kb, tmp_path)
    by_year = listed(kb, order_by="year", descending=False)
    assert by_year[:5] == ["@muller1999", "@smith2004", "smith.pdf", "mark", "@berg2010"]
    assert listed(kb, order_by="author", offset=1)[:2] == ["@orsted", "@smith2004"]
    assert listed(kb, order_by="created", descending=False)[0] == "@orsted"
    found = kb.find("habit tides zinc", order_by="year")
    assert ids(found) == ["@berg2010", "@muller1999", "@orsted"]


def test_a_hidden_item_that_is_named_is_searched(kb):
    kb.put("Tides turn.", id=".hidden")
    assert ids(kb.call("search_content_embeddings", query="tides", id=".hidden")) == [".hidden"]
    assert ids(kb.call("find", query="tides", ids=[".hidden"])) == [".hidden"]
