"""Names, dates, DOIs and arXiv ids, in the forms in which people write them."""

import pytest

from lorewell.bibliography import dates, identifiers, names


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("10.1000/ABC", "10.1000/abc"),
        ("doi:10.1000/abc.", "10.1000/abc"),
        ("https://dx.doi.org/10.1000%2Fa%3Cb?from=mail", "10.1000/a<b"),
        (r"10.1007/978-3{\_}23", "10.1007/978-3_23"),
        ("(see 10.1016/S0140-6736(97)11096-0)", "10.1016/s0140-6736(97)11096-0"),
        ("10.1002/(SICI)1097<2::AID>3.0.CO;2-B", "10.1002/(sici)1097<2::aid>3.0.co;2-b"),
        ("10.1021/es950428b [doi]", "10.1021/es950428b"),
        ("10.1000/", None),
        ("110.1000/3", None),
    ],
)
def test_a_doi_has_one_form(text, doi):
    assert identifiers.clean_doi(text) == doi


@pytest.mark.parametrize(
    ("text", "arxiv_id"),
    [
        ("1706.03762v5", "1706.03762"),
        ("arXiv:1706.03762 [cs.CL]", "1706.03762"),
        ("https://arxiv.org/pdf/1706.03762v2.pdf", "1706.03762"),
        ("10.48550/arXiv.1706.03762", "1706.03762"),
        ("arXiv preprint arXiv:0704.0001", "0704.0001"),
        ("math.GT/0309136v1", "math/0309136"),
        ("arXiv:hep-th/9901001", "hep-th/9901001"),
        ("1713.03762", None),
        ("it cost 1706.03762 in all", None),
    ],
)
def test_an_arxiv_id_has_one_form(text, arxiv_id):
    assert identifiers.clean_arxiv_id(text) == arxiv_id


def test_identifiers_are_found_wherever_a_library_puts_them():
    assert identifiers.doi_of({"URL": "https://doi.org/10.1000/A"}) == "10.1000/a"
    assert identifiers.doi_of({"note": "Publisher: Acme\nDOI: 10.1000/b"}) == "10.1000/b"
    assert identifiers.doi_of({"note": "Corrects 10.1000/c"}) is None
    assert identifiers.arxiv_of({"container-title": "CoRR", "volume": "abs/1706.03762"}) == "1706.03762"
    assert identifiers.arxiv_of({"note": "arXiv: 1706.03762"}) == "1706.03762"


@pytest.mark.parametrize(
    ("text", "inverted"),
    [
        ("Smith, Anna; Chen, Wei", ["Smith, Anna", "Chen, Wei"]),
        ("Anna Smith, Wei Chen and Jan van der Berg", ["Smith, Anna", "Chen, Wei", "van der Berg, Jan"]),
        ("Smith, A., Chen, W. & Li, B.", ["Smith, A.", "Chen, W.", "Li, B."]),
        ("Smith AB, Chen W", ["Smith, AB", "Chen, W"]),
        ("García Márquez, Gabriel", ["García Márquez, Gabriel"]),
        ("Martin King, Jr.", ["King, Martin, Jr."]),
        ("Centers for Disease Control and Prevention", ["Centers for Disease Control and Prevention"]),
    ],
)
def test_a_list_of_names_is_split_between_people(text, inverted):
    assert [names.inverted_name(name) for name in names.parse_names(text)] == inverted


def test_a_name_keeps_its_particles():
    name = names.parse_name("Humboldt, Alexander von")
    assert (names.surname(name), names.full_name(name)) == ("Humboldt", "Alexander von Humboldt")
    assert names.surname(names.parse_name("Anna van Dijk")) == "van Dijk"


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2004-03-15T10:00:00Z", {"date-parts": [[2004, 3, 15]]}),
        ("2004-03/2006", {"date-parts": [[2004], [2006]]}),
        ("1984--1986", {"date-parts": [[1984], [1986]]}),
        ("1988/", {"date-parts": [[1988]]}),
        ("1988/1992", {"date-parts": [[1988], [1992]]}),
        ("2004/03/15/", {"date-parts": [[2004, 3, 15]]}),
        ("2004///Spring", {"date-parts": [[2004]], "season": 1}),
        ("December 07, 2009", {"date-parts": [[2009, 12, 7]]}),
        ("1723~", {"date-parts": [[1723]], "circa": True}),
        ("-0380", {"date-parts": [[-380]]}),
        ("01/02/2024", {"date-parts": [[2024]]}),
        ("in press", {"literal": "in press"}),
    ],
)
def test_a_date_is_read_as_far_as_it_is_sure(text, date):
    assert dates.parse_date(text) == date
