"""Writing BibTeX and CSL-JSON, and losing nothing between them."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from lorewell import Lorewell
from lorewell.bibliography import csl_json, csl_schema
from lorewell.bibliography.bibtex import entries, reading, writing

LIBRARY = r"""
@string{shores = {Tides \& Shores}}
@article{smith2004,
  author = {Smith, Anna and M{\"u}ller, J. and {Acme, Inc.} and others},
  title = {{DNA} in \emph{E. coli}: $\frac{a}{b} \leq 5\%$},
  journal = shores, year = 2004, month = may, volume = {12}, number = {3}, pages = {101--110},
  doi = {10.1000/a\_b}, url = {https://a.example/a%20b#c}, abstract = {One.

  Two.},
  keywords = {tides, sand}, groups = {Methods}, file = {Full Text:C\:\\papers\\a.pdf:application/pdf},
  rating = {4}, note = {}, eprint = {1706.03762}, archiveprefix = {arXiv}
}
@inproceedings{chen2001, author = {Wei Chen}, title = {Sand}, crossref = {coasts}, pages = {1-2}}
@proceedings{coasts, editor = {Li, Bo}, title = {Coasts}, date = {2001-06-01/2001-06-03}, location = {Delft}}
@mastersthesis{8578572, author = {Li, Bo}, title = {Mud}, school = {Delft}, institution = {Acme}, year = {in press}}
@recipe{odd, title = {Silt}, subtitle = {A Guide}, howpublished = {\url{https://b.example}}}
@Comment{jabref-meta: grouping:
0 AllEntriesGroup:;
1 StaticGroup:Thesis\;0\;1\;\;\;\;;
2 StaticGroup:Methods\;0\;1\;\;\;\;;
}
"""
FIELDS = """author editor title subtitle journal journaltitle booktitle year month date volume number issue pages doi
url note abstract keywords keyword groups file publisher school institution organization howpublished type eprint
series address location language langid urldate entrysubtype rating""".split()  # noqa: SIM905
PIECES = [
    r"{\"o}",
    "{DNA}",
    r"$x^2$",
    r"\&",
    r"\emph{a}",
    "é",
    "Smith, A.",
    " and ",
    "2004",
    "mar",
    "1706.03762",
    "PhD",
]
PIECES += ["a", "B", " ", "-", "--", "&", "%", "_", "#", "~", ",", ";", ":", "/", "'", '"', "<i>", "\nB", "=", "$"]


def fields_of(bibtex):
    return {entry.key: (entry.type, entry.fields) for entry in entries.parse(bibtex).entries}


def records_of(bibliography):
    assert bibliography.warnings == []
    return [each.csl for each in bibliography.references]


def there_and_back(bibtex):
    as_json = csl_json.write(records_of(reading.read(bibtex)))
    return writing.write(records_of(csl_json.read(as_json)))


def test_bibtex_loses_no_field_on_its_way_through_two_stores(kb, tmp_path):
    (tmp_path / "library.bib").write_text(LIBRARY)
    kb.add(tmp_path / "library.bib")
    as_json = kb.call("export_works", format="csl-json")["text"]
    allowed = csl_schema.TEXT_VARIABLES | csl_schema.NAME_VARIABLES | csl_schema.DATE_VARIABLES
    assert {name for item in json.loads(as_json) for name in item} - allowed == {"id", "type", "custom"}

    (tmp_path / "library.json").write_text(as_json)
    with Lorewell(tmp_path / "second") as second:
        second.add(tmp_path / "library.json")
        exported = second.call("export_works")
    assert (fields_of(exported["text"]), exported["count"], exported["warnings"]) == (fields_of(LIBRARY), 5, [])
    collections = {each.csl["id"]: each.collections for each in reading.read(exported["text"]).references}
    assert collections["smith2004"] == ["Thesis/Methods"]
    assert exported["text"].index("{chen2001,") < exported["text"].index("{coasts,")


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.sampled_from(["article", "book", "incollection", "phdthesis", "techreport", "misc", "online"]),
    st.dictionaries(st.sampled_from(FIELDS), st.lists(st.sampled_from(PIECES), max_size=4).map("".join)),
)
def test_any_entry_comes_back_with_the_same_fields(entry_type, fields):
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    bibtex = f"@{entry_type}{{key,\n{lines}}}\n"
    assert fields_of(there_and_back(bibtex)) == fields_of(bibtex)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.text("aB\\{}$&%#_~^-`'\"@=,:/é", min_size=1), min_size=1, max_size=3).map(" ".join))
def test_special_characters_stay_text(text):
    item = {"id": "a", "type": "book", "title": text, "publisher": text, "author": [{"literal": text}]}
    [read_again] = records_of(reading.read(writing.write([item])))
    assert {name: read_again[name] for name in item} == item


def test_a_record_from_elsewhere_is_written_as_bibtex_that_compiles():
    item = {
        "id": "dijk2004",
        "type": "article-newspaper",
        "title": "DNA of <i>E. coli</i> in Delft: 5% & more",
        "author": [{"family": "Dijk", "non-dropping-particle": "van", "given": "Anna"}, {"literal": "Smith and Sons"}],
        "container-title": "Shores_{weekly}",
        "issued": {"date-parts": [[2004, 3, 15]]},
        "page": "1-2",
        "URL": "https://a.example/a_b%20c",
        "custom": {"files": ["C:/a.pdf"], "collections": ["Thesis/Sand, mud"]},
    }
    bibtex = writing.write([item])
    assert bibtex.splitlines() == [
        "@article{dijk2004,",
        "  author = {van Dijk, Anna and {Smith and Sons}},",
        r"  title = {{DNA} of \textit{{E}. coli} in {Delft}: 5\% \& more},",
        r"  journal = {Shores\_{\textbraceleft}weekly{\textbraceright}},",
        "  date = {2004-03-15},",
        "  year = {2004},",
        "  month = mar,",
        "  pages = {1--2},",
        "  url = {https://a.example/a_b%20c},",
        "  entrysubtype = {newspaper},",
        r"  file = {:C\:/a.pdf:PDF},",
        "  groups = {Thesis/Sand{,} mud},",
        "}",
    ]
    [read_again] = records_of(reading.read(bibtex))
    del read_again["custom"]["bibtex"]
    assert read_again == item


def test_a_variable_that_was_edited_wins_over_the_field_that_was_kept():
    smith = records_of(reading.read(LIBRARY))[0]
    edited = smith | {"title": "New & better", "issued": {"date-parts": [[2005]]}}
    del edited["DOI"]
    _, fields = fields_of(writing.write([edited]))["smith2004"]
    assert (fields["title"], fields["year"], fields["rating"]) == (r"New \& better", "2005", "4")
    assert "month" not in fields
    assert "doi" not in fields


def test_a_child_that_is_written_without_its_parent_stands_alone():
    chen = records_of(reading.read(LIBRARY))[1]
    _, fields = fields_of(writing.write([chen]))["chen2001"]
    assert (fields["booktitle"], fields["editor"], fields.get("crossref")) == ("Coasts", "Li, Bo", None)


def test_the_preamble_goes_with_the_entries_that_need_it():
    bibtex = r"""@preamble{"\newcommand{\tide}{T}"} @book{a, title = {\tide{} tables}} @book{b, title = {Plain}}"""
    needy, plain = records_of(reading.read(bibtex))
    assert entries.parse(there_and_back(bibtex)).preambles == [r"\newcommand{\tide}{T}"]
    assert ("@preamble" in writing.write([needy]), "@preamble" in writing.write([plain])) == (True, False)
