"""Reading RIS and CSL-JSON, as each program writes them."""

import json

import pytest

from lorewell.bibliography import csl_json, ris

ENDNOTE = """\
TY  - JOUR
AB  - First paragraph.
Second paragraph.
AU  - van Dijk, Anna
AU  - King, Martin, Jr.
AU  - Acme Tides,
DA  - Mar 15
DO  - https://doi.org/10.1000/A
KW  - Rivers, Tidal
sand
L1  - internal-pdf://0123/a b.pdf
internal-pdf://0456/c.pdf
PY  - 2004
RN  - Read twice
SN  - 1234-5678 (Print)
SP  - 92\u2013101
ST  - Tides
T2  - Shores
TI  - Tides
UR  - <Go to ISI>://0001
ID  - 907
ER  -
"""


def csl_of(*items):
    return [each.csl for each in csl_json.read(json.dumps(items)).references]


def test_endnotes_ris_is_read():
    [found] = ris.read(ENDNOTE).references
    assert (found.keywords, found.files) == (["Rivers, Tidal", "sand"], ["PDF/0123/a b.pdf", "PDF/0456/c.pdf"])
    assert found.csl.pop("custom")["ris"] == {"RN": ["Read twice"], "ID": ["907"], "UR": ["<Go to ISI>://0001"]}
    assert found.csl == {
        "type": "article-journal",
        "title": "Tides",
        "container-title": "Shores",
        "author": [
            {"family": "Dijk", "non-dropping-particle": "van", "given": "Anna"},
            {"family": "King", "given": "Martin", "suffix": "Jr."},
            {"literal": "Acme Tides"},
        ],
        "abstract": "First paragraph.\n\nSecond paragraph.",
        "keyword": "Rivers, Tidal; sand",
        "page": "92-101",
        "DOI": "10.1000/A",
        "ISSN": "1234-5678 (Print)",
        "issued": {"date-parts": [[2004, 3, 15]]},
    }


def test_zoteros_ris_is_read():
    [found] = ris.read(
        "TY  - BOOK\nTI  - Tides\nT2  - Sea Series\nA3  - Chen, Wei\nDA  - 2004/03//\nPY  - 2004\nSP  - 310\n"
        "SN  - 978-0-00-000000-2\nUR  - https://a.example/x;y\nY2  - 2020/01/02/10:00:00\nL1  - files/1/a.pdf\n"
        "L2  - https://a.example/html\nL4  - file:///home/ann/a%20b.png\nN1  - <p>Tea &amp; cake</p>\n"
        "N1  - Citation Key: chenTides2004\nER  - \n"
    ).references
    assert (found.files, found.csl.pop("custom")["ris"]) == (
        ["files/1/a.pdf", "/home/ann/a b.png"],
        {"L2": ["https://a.example/html"]},
    )
    assert found.csl == {
        "id": "chenTides2004",
        "type": "book",
        "title": "Tides",
        "collection-title": "Sea Series",
        "editor": [{"family": "Chen", "given": "Wei"}],
        "issued": {"date-parts": [[2004, 3]]},
        "number-of-pages": "310",
        "ISBN": "978-0-00-000000-2",
        "URL": "https://a.example/x;y",
        "accessed": {"date-parts": [[2020, 1, 2]]},
        "note": "Tea & cake\nCitation Key: chenTides2004",
    }


def test_faults_in_ris_are_named_and_the_rest_is_read():
    found = ris.read(
        "Provider: Acme\nTY  - JOUR\nT1\xa0 \u2013 Open\nTY - JOUR\nTI - Loose\nER -\n\nTI  - Headless\nER  - \n"
        "TY  - JOUR\nER  - \nTY  - JOUR\nTI  - Cut"
    )
    assert [each.csl["title"] for each in found.references] == ["Open", "Loose", "Cut"]
    assert found.warnings == [
        "the record at line 2 has no ER line to end it, and may be cut short",
        "the record at line 8 does not start with a TY line, and was not read",
        "the record at line 10 is empty",
        "the record at line 12 has no ER line to end it, and may be cut short",
    ]


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"id": "smith2004"}, "smith2004"),
        ({"id": "http://zotero.org/users/1/items/ABCD1234"}, None),
        ({"id": "http://zotero.org/users/1/items/ABCD1234", "citation-key": "smith2004"}, "smith2004"),
        ({"id": 17, "note": "OCLC: 1\nCitation Key: smith2004"}, "smith2004"),
        ({"id": "ITEM-1"}, None),
    ],
)
def test_a_programs_own_id_is_no_citation_key(fields, key):
    assert csl_of({"type": "book", "issued": {"raw": "2004"}, **fields})[0].get("id") == key


def test_an_item_is_brought_back_to_the_schema():
    item = {
        "type": "journal-article",
        "title": ["Tides\0 \ud83d"],
        "author": [{"family": "Smith", "given": None, "suffix": "", "sequence": "first"}, "Wei Chen", {"name": "Acme"}],
        "issued": {"date-parts": [["2004", 3, None]]},
        "accessed": "2020-01-02",
        "volume": 1.5,
        "issue": 3,
        "abstract": None,
        "journalAbbreviation": "Sh.",
        "rating": {"stars": 4},
    }
    assert csl_of(item) == [
        {
            "type": "article-journal",
            "title": "Tides ?",
            "author": [{"family": "Smith"}, {"family": "Chen", "given": "Wei"}, {"literal": "Acme"}],
            "issued": {"date-parts": [[2004, 3]]},
            "accessed": {"date-parts": [[2020, 1, 2]]},
            "volume": "1.5",
            "issue": "3",
            "container-title-short": "Sh.",
            "custom": {"rating": {"stars": 4}},
        }
    ]


@pytest.mark.parametrize(
    "other",
    [
        [{"id": 1, "type": "book", "title": "Tides", "author": "Ann", "issued": "2004"}],
        [{"type": "font", "family": "Arial"}],
        {"type": "object", "properties": {"date-parts": {}}},
        [],
    ],
)
def test_other_json_is_not_taken_for_a_library(other):
    assert csl_json.read(json.dumps(other)) is None
