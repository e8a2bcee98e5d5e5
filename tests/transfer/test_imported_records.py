"""Importing the records of works into a store that has a library already."""

import pytest

from lorewell import Lorewell
from tests.support.libraries import TITLE, entry


@pytest.fixture
def exported(write, tmp_path):
    """The export of another store, in which someone has written in a record's notes and linked to it."""
    folder = write({"library.bib": entry() + entry("smith2004a", "Wading birds of the marsh")}, "theirs")
    with Lorewell(str(tmp_path / "other-store"), embedder="none") as other:
        other.add(folder)
        other.put(id="@smith2004", notes="Read in May.", tags={"rating": "good"})
        other.put("A review.", id="review", tags={"references": "@smith2004"})
        other.call("export_store", path=str(tmp_path / "export.jsonl"))
    return str(tmp_path / "export.jsonl")


def titles(kb):
    return {work["id"]: work["title"] for work in kb.call("list_works")["results"]}


@pytest.mark.parametrize("folder", ["theirs", "ours"])
def test_a_record_that_both_stores_have_takes_the_notes_and_tags(kb, write, exported, tmp_path, folder):
    kb.add(write({"library.bib": (tmp_path / "theirs" / "library.bib").read_text()}, folder))

    report = kb.call("import_store", path=exported)

    work = kb.get("@smith2004")
    assert (work["notes"], work["tags"]["rating"], report["skipped"]) == ("Read in May.", "good", [])
    kb.add(tmp_path / "theirs", force=True)
    assert sorted(titles(kb)) == ["@smith2004", "@smith2004a"]


def test_another_work_with_the_same_key_gets_a_new_one(kb, write, exported, tmp_path):
    kb.add(write({"library.bib": entry(title="Steel bridges", author="Smith, Bob")}, "ours"))

    report = kb.call("import_store", path=exported)

    expected = {"@smith2004": "Steel bridges", "@smith2004a": "Wading birds of the marsh", "@smith2004b": TITLE}
    assert titles(kb) == expected
    assert "smith2004 is smith2004b" in report["warnings"][0]
    assert (kb.get("@smith2004")["notes"], kb.get("@smith2004b")["notes"]) == ("", "Read in May.")
    assert kb.get("review")["tags"]["references"] == kb.call("get_work", id="smith2004b")["id"] == "@smith2004b"
    assert kb.call("import_store", path=exported)["added"] == 0
    kb.add(tmp_path / "theirs", force=True)
    assert titles(kb) == expected
