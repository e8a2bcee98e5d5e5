"""Adding libraries' exports to a store, and exporting works from it."""

import json

import pytest

from lorewell import NotFoundError
from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.document import Original, UnreadableError
from tests.support.libraries import entry, paper
from tests.support.samples import pdf

RIS = "TY  - JOUR\nAU  - Müller, Jo\nTI  - Tides\nER  - \n"
CSL = json.dumps([{"id": "a", "type": "book", "title": "Tides", "author": [{"family": "Müller", "given": "Jo"}]}])


def read(name, text, encoding="utf-8"):
    return reading.read(Original(data=text.encode(encoding), name=name, settings=Settings()))


def exported_keys(kb, **selection):
    return [item["id"] for item in json.loads(kb.call("export_works", format="csl-json", **selection)["text"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text", "format_name"),
    [
        ("a.bib", entry(title="Tides", author="Müller, Jo"), "BibTeX"),
        ("a.txt", entry(title="Tides", author="Müller, Jo"), "BibTeX"),
        ("a.ris", RIS, "RIS"),
        ("a.txt", RIS, "RIS"),
        ("a.json", CSL, "CSL-JSON"),
    ],
)
def test_an_export_is_described_and_holds_its_references(name, text, format_name, encoding):
    document = read(name, text.replace("\n", "\r\n"), encoding)
    assert document.metadata == {"description": f"A library of 1 reference in {format_name}."}
    assert ("Müller" in document.content, document.warnings) == (True, [])
    assert document.references[0].csl["author"] == [{"family": "Müller", "given": "Jo"}]


def test_text_that_only_shows_a_reference_stays_text():
    for text in (f"Cite it so:\n{RIS}\nThanks.", f"{entry()}\nThanks."):
        assert (read("notes.txt", text).content, read("notes.txt", text).references) == (text, [])
    assert read("a.bib", "Smith (2004). Tides.").warnings == [
        "it holds no BibTeX references, and was read as plain text"
    ]
    assert read("a.bib", "% Encoding: UTF-8\n").metadata["description"] == "A library of 0 references in BibTeX."


def test_an_export_of_which_nothing_can_be_read_is_refused():
    with pytest.raises(UnreadableError, match="the entry 'a' at line 1 was not read"):
        read("a.bib", "@book{a, title = {Cut")
    with pytest.raises(UnreadableError, match="its JSON is broken at line 2"):
        read("a.json", '[{"id": "a", "type": "book",\n"issued": {"date-parts": [[20')


def test_a_selection_is_exported(kb, tmp_path):
    (tmp_path / "a.pdf").write_bytes(paper())
    (tmp_path / "a.bib").write_text(entry(file="a.pdf", groups="Thesis") + entry("li2010", "Mud", "Li, Bo", 2010))
    kb.add(tmp_path / "a.bib")
    kb.add(tmp_path / "a.pdf")
    [pdf_id] = [work["pdf"] for work in kb.call("list_works")["results"] if work["pdf"]]

    assert exported_keys(kb) == ["li2010", "smith2004"]
    assert exported_keys(kb, ids=["li2010"]) == exported_keys(kb, tags={"year": ">=2005"}) == ["li2010"]
    assert exported_keys(kb, ids=[pdf_id, "@smith2004"]) == exported_keys(kb, collection="Thesis") == ["smith2004"]
    assert kb.call("export_works", query="zebra") == {"text": "", "format": "bibtex", "count": 0, "warnings": []}
    with pytest.raises(NotFoundError, match="nobody2000"):
        kb.call("export_works", ids=["@nobody2000"])


def test_collections_and_keywords_that_were_added_later_are_exported(kb, tmp_path):
    (tmp_path / "a.bib").write_text(entry(keywords="sand", groups="Thesis"))
    kb.add(tmp_path / "a.bib")
    kb.call("tag", id="@smith2004", tags={"collection": "To read", "keyword": "mud"})
    text = kb.call("export_works")["text"]
    assert "keywords = {sand, mud}" in text
    assert "groups = {Thesis, To read}" in text


def test_a_paper_without_a_record_is_exported_as_far_as_it_is_known(kb, tmp_path):
    (tmp_path / "a.bib").write_text(entry("li"))
    (tmp_path / "mud.pdf").write_bytes(pdf("Mud settles.", info="/Title (Where mud settles) /Author (Bo Li)"))
    (tmp_path / "scan.pdf").write_bytes(pdf("Nothing to go by."))
    for name in ("a.bib", "mud.pdf", "scan.pdf"):
        kb.add(tmp_path / name)
    exported = kb.call("export_works")
    assert "@misc{li-2,\n  author = {Li, Bo},\n  title = {Where mud settles},\n}" in exported["text"]
    assert exported["count"] == 2
    made_up, left_out = exported["warnings"]
    assert made_up == "These have no record, so check what was taken from their files: 'li-2'."
    assert left_out.startswith("These were left out")
    assert "scan.pdf" in left_out


def test_a_joined_preprint_keeps_its_entry_in_the_whole_library_and_is_named_in_a_selection(kb, tmp_path):
    article = entry("article", journal="Shores", doi="10.1000/a", eprint="1706.03762")
    (tmp_path / "a.bib").write_text(article + entry("preprint", type="misc", year=2003, eprint="1706.03762"))
    kb.add(tmp_path / "a.bib")
    assert (exported_keys(kb), kb.call("export_works")["warnings"]) == (["article", "preprint"], [])
    assert exported_keys(kb, ids=["@preprint"]) == ["article"]
    assert kb.call("export_works", query="smith")["warnings"] == [
        "These keys are not in the export, which has their works under others: 'preprint' is 'article'."
    ]
