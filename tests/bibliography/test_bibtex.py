"""Reading BibTeX and BibLaTeX, as each program writes them."""

import base64
import plistlib

import pytest

from lorewell.bibliography import identifiers, tex
from lorewell.bibliography.bibtex import reading


def reference(fields, type="article"):
    found = reading.read(f"@{type}{{key,\n{fields}\n}}")
    assert found.warnings == []
    return found.references[0]


def variables(fields, type="article"):
    return {name: value for name, value in reference(fields, type).csl.items() if name not in ("id", "custom")}


def keys(found):
    return [each.csl.get("id") for each in found.references]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (
            r"M{\"u}ller, \"{O}z, Garc\'{\i}a, Mart{\'\i}n, \c{C}elik, \v Simon",
            "Müller, Öz, García, Martín, Çelik, Šimon",
        ),
        (r"Stra\ss e, {\o}re, {\AA}s, {\L}{\'o}d{\'z}", "Straße, øre, Ås, Łódź"),
        ("{{The {DNA} of\n   things}}", "The DNA of things"),
        (r"R\&D, 5\% and 10% of a{\_}b \#1", "R&D, 5% and 10% of a_b #1"),
        (r"CO$_2$, $\alpha\leq 10^{-3}$, H\textsubscript{2}O, 20$^\circ$C", "CO₂, α≤ 10⁻³, H₂O, 20°C"),
        (r"$\alpha$$\beta$ and $x$$^2$", "αβ and x²"),
        (r"a {\$}{\^{}}{\{}87{\}}{\$}Rb atom, {\$}x{\$}, {\$}95\backslash{\%}{\$}", "a ⁸⁷Rb atom, x, 95%"),
        (r"p {\{}$\backslash$textless{\}} 0.05 in \{a\}", "p < 0.05 in {a}"),
        (r"{\$}5-{\$}10, or US{\$}/kg and US{\$}/t", "$5-$10, or US$/kg and US$/t"),
        ("from $5 to $10 a day", "from $5 to $10 a day"),
        ("1--2---``so''~on", "1\u20132\u2014\u201cso\u201d on"),
        (r"\textbf{a} {\sc b} \mystery{c} \LaTeX{} \enquote{d}", "a b c LaTeX \u201cd\u201d"),
        (r"\url{http://a.example/~b--c} \href{http://x.example}{here}", "http://a.example/~b--c here"),
        (r"{\textless}1 {\noopsort{z}}a\textendash{}b \ldots", "<1 a\u2013b …"),
        (r"\textquotedblleft{Tides}\textquotedblright", "\u201cTides\u201d"),
    ],
)
def test_latex_becomes_the_text_that_it_prints(written, text):
    assert tex.to_text(written) == text


def test_an_article_gives_the_variables_that_a_processor_needs():
    fields = r"""
        Title = "Growth of \emph{E. coli}", subtitle = {A Study}, journal = {Tides \& Shores}, volume = 12,
        number = {3}, pages = {101 -- 110}, year = 2004, month = mar # "~15", doi = {https://doi.org/10.1000/A\_b},
        url = {http://a.example/x{\_}y http://b.example}, urldate = {2020-01-02},"""
    assert variables(fields) == {
        "type": "article-journal",
        "title": "Growth of <i>E. coli</i>: A Study",
        "container-title": "Tides & Shores",
        "volume": "12",
        "issue": "3",
        "page": "101-110",
        "issued": {"date-parts": [[2004, 3, 15]]},
        "DOI": "10.1000/A_b",
        "URL": "http://a.example/x_y",
        "accessed": {"date-parts": [[2020, 1, 2]]},
    }


def test_a_field_means_what_it_does_in_its_type():
    thesis = {"type": "thesis", "publisher": "Delft", "genre": "Master's thesis"}
    assert variables("school = {Delft}", "mastersthesis") == thesis
    assert variables("institution = {Acme}, number = 7", "techreport") == {
        "type": "report",
        "publisher": "Acme",
        "number": "7",
    }
    assert variables(r"howpublished = {\url{https://a.example}}", "misc")["URL"] == "https://a.example"
    assert variables("type = {Web Page}, year = {2020}, month = {2020-03-31}", "misc") == {
        "type": "webpage",
        "issued": {"date-parts": [[2020, 3, 31]]},
    }


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Anna B. Smith", {"family": "Smith", "given": "Anna B."}),
        ("Jan van der Berg", {"family": "Berg", "non-dropping-particle": "van der", "given": "Jan"}),
        ("{Van Dyke}, Dick", {"family": "Van Dyke", "given": "Dick"}),
        ("King, Jr., Martin", {"family": "King", "given": "Martin", "suffix": "Jr."}),
        ("King, Martin, Jr.", {"family": "King", "given": "Martin", "suffix": "Jr."}),
        ("Martin King Jr.", {"family": "King", "given": "Martin", "suffix": "Jr."}),
        ("{Smith and Sons, Ltd}", {"literal": "Smith and Sons, Ltd"}),
        ("World Health Organization,", {"literal": "World Health Organization"}),
        (r"{\'E}mile Zola", {"family": "Zola", "given": "Émile"}),
        (
            "family=Dijk, given=Anna, prefix=van, useprefix=true",
            {"family": "Dijk", "given": "Anna", "non-dropping-particle": "van"},
        ),
    ],
)
def test_a_name_is_split_into_its_parts(written, name):
    assert variables(f"editor = {{{written} and\n others}}")["editor"] == [name, {"literal": "others"}]


@pytest.mark.parametrize(
    "fields",
    [
        "eprint = {1706.03762v2}, archivePrefix = {arXiv}",
        "eprint = {1706.03762}, eprinttype = {arxiv}",
        "arxivId = {1706.03762}",
        "journal = {arXiv preprint arXiv:1706.03762}",
        "url = {http://arxiv.org/abs/1706.03762}",
        "note = {arXiv:1706.03762 [cs]}",
    ],
)
def test_an_arxiv_id_is_found(fields):
    assert identifiers.arxiv_of(reference(fields).csl) == "1706.03762"


@pytest.mark.parametrize(
    ("written", "files"),
    [
        (
            "Full Text:files/1/a b.pdf:application/pdf;Snapshot:files/2/b.html:text/html",
            ["files/1/a b.pdf", "files/2/b.html"],
        ),
        (r"PDF:C\:\\Users\\ann\\a\;b.pdf:application/pdf", ["C:/Users/ann/a;b.pdf"]),
        (r"C:\Users\ann\a.pdf;D:\b.pdf", ["C:/Users/ann/a.pdf", "D:/b.pdf"]),
        ("/home/ann/a.pdf;/home/ann/Tides: a study.pdf", ["/home/ann/a.pdf", "/home/ann/Tides: a study.pdf"]),
        (r":C$\backslash$:/Users/ann/M{\"{u}}ller{\_}1.pdf:pdf", ["C:/Users/ann/Müller_1.pdf"]),
        (":home/ann/a.pdf:pdf", ["/home/ann/a.pdf"]),
        (r":papers/a.pdf:PDF:https\://a.example/a.pdf;:https\://a.example/b.pdf:PDF", ["papers/a.pdf"]),
        ("file:///C:/My%20Papers/a.pdf", ["C:/My Papers/a.pdf"]),
        (":/books/a.epub:EPUB, :/books/a.pdf:PDF", ["/books/a.epub", "/books/a.pdf"]),
        ("::", []),
    ],
)
def test_files_are_read_in_each_programs_form(written, files):
    assert reference(f"file = {{{written}}}").files == files


def test_bibdesks_files_and_jabrefs_folder_are_read():
    saved = base64.b64encode(plistlib.dumps({"relativePath": "a.pdf"}, fmt=plistlib.FMT_BINARY)).decode()
    assert reference(f"bdsk-file-1 = {{{saved}}}, bdsk-file-2 = {{junk}}").files == ["a.pdf"]
    found = reading.read("@book{a, file = {:a.pdf:PDF}}\n@Comment{jabref-meta: fileDirectory:papers;}")
    assert found.references[0].files == ["papers/a.pdf"]


@pytest.mark.parametrize(
    ("fields", "keywords"),
    [
        ("keywords = {tides,sand banks, tides}", ["tides", "sand banks"]),
        ("keywords = {Rivers, Tidal; sand}", ["Rivers, Tidal", "sand"]),
        ("keywords = {tides, sand\n   banks}", ["tides", "sand banks"]),
        ("keywords = {tides\nRivers, Tidal\nsand}", ["tides", "Rivers, Tidal", "sand"]),
        ("keywords = {tides}, keywords = {sand}, author_keywords = {mud; silt}", ["tides", "sand", "mud", "silt"]),
    ],
)
def test_keywords_are_split(fields, keywords):
    assert reference(fields).keywords == keywords


def test_collections_come_from_fields_and_from_the_tree_of_groups():
    found = reading.read(r"""
        @book{a, groups = {Methods, Loose}}
        @book{b, mendeley-groups = {Thesis/Data,Read}, keywords = {mud}}
        @comment{jabref-meta: groupstree:
0 AllEntriesGroup:;
1 ExplicitGroup:Thesis\;0\;;
2 StaticGroup:Methods\;0\;1\;\;\;\;;
2 ExplicitGroup:Old\;0\;a\;
b\;;
1 KeywordGroup:Muddy\;0\;keywords\;mud\;0\;0\;;
}""")
    assert [each.collections for each in found.references] == [
        ["Thesis/Old", "Thesis/Methods", "Loose"],
        ["Thesis/Old", "Thesis/Data", "Read", "Muddy"],
    ]


def test_macros_and_crossrefs_fill_an_entry():
    found = reading.read("""
        @string{Acme = "Acme "}  @STRING(press = acme # {Press})
        @inproceedings{child, title = {Sand}, crossref = {Parent}}
        @proceedings{parent, title = {Coasts}, year = 2001, publisher = PRESS, doi = {10.1000/p}}""")
    child = found.references[0].csl
    assert (child["title"], child["container-title"], child["publisher"]) == ("Sand", "Coasts", "Acme Press")
    assert (child["issued"], child.get("DOI"), found.warnings) == ({"date-parts": [[2001]]}, None, [])


def test_what_is_commented_out_is_not_read():
    found = reading.read(
        "% by ann@example.org\n%@book{old,\n%  title = {Old},\n%}\n"
        "@book{new,\n  % checked, twice\n  %year = {1999},\n  title = {New}, % sic\n  year = 2001 % or so\n}"
    )
    assert (keys(found), found.warnings) == (["new"], [])
    assert found.references[0].csl["issued"] == {"date-parts": [[2001]]}


def test_each_fault_is_named_with_its_line_and_the_rest_is_read():
    found = reading.read(
        "@book{open, title = {Never closed,\n  year = 2001\n"
        "@book{twice, title = {One}, title = {Two}}\n"
        "@book{twice, title = {Other} year = {2002}, publisher = acme}\n"
        "@book{early, title = {A}},\n  year = {2003}\n}\n"
        "@book{\n  title = {Keyless}, crossref = {gone}}\n"
        "@book{same, title = {S}}\n@book{same, title = {S}}\n@set{both, entryset = {early,same}}"
    )
    assert keys(found) == ["twice", "twice-2", "early", None, "same"]
    assert found.references[1].csl["issued"] == {"date-parts": [[2002]]}
    assert found.warnings == [
        "the entry 'open' at line 1 was not read; check its braces, quotes and commas",
        "the entry 'twice' at line 3 has more than one title; the first is used, and the next is kept as title-2",
        "the entry 'twice' at line 4 lacks a comma after its title",
        "no @string defines 'acme', first used at line 4, so it was read as that word",
        "the text at line 6 is in no entry, and was not read; check the braces before it",
        "the entry at line 4 has the key 'twice' of an earlier one, and was read as 'twice-2'",
        "the entry at line 8 has a crossref to 'gone', which is not in the file",
        "the entry 'same' at line 11 repeats an earlier one, and was read once",
        "the @set 'both' at line 12 is no work, and was left out",
    ]
