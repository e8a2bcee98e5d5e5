"""Pages and quotations as evidence, and the numbers that are printed on pages."""

import pytest

from lorewell import LorewellError
from lorewell.cli import wording
from lorewell.text import page_labels
from tests.support.samples import pdf

OPENING = "Naps and recall\nWe studied forty nurses on night shifts."
RESULTS = "A short nap gave a dose-\ndependent rise in recall, and it did\nnot lengthen the time to wake."
CLOSING = "Longer studies are needed before wards change their rotas."
LABELS = "0 << /S /r >> 1 << /S /D /St 213 >>"


def labelled(*pages, labels=LABELS):
    """pdfium rebuilds the table of offsets, which the longer catalog has put out of step."""
    return pdf(*pages).replace(b"/Type /Catalog", f"/Type /Catalog /PageLabels << /Nums [{labels}] >>".encode())


@pytest.fixture
def cite(kb, change):
    """Index a paper, and write a note that rests on some evidence."""
    change({"paper.pdf": labelled(OPENING, RESULTS, CLOSING)})
    return lambda evidence: kb.call("put", content="Naps help.", title="Claim", evidence=evidence)["id"]


def states(kb, id):
    return [(each["evidence"], each["state"]) for each in kb.call("list_evidence", id=id)["results"]]


@pytest.mark.parametrize(
    ("labels", "runs"),
    [
        (["1", "2", "3"], {}),
        (["", ""], {}),
        (["Cover", "i", "ii", "iii", "iv", "1", "2"], {"1": "Cover", "2": "i", "6": "1"}),
        (["", "S-09", "S-10", "IX", "X", "A", "B", "B"], {"1": "", "2": "S-09", "4": "IX", "6": "A", "7": "B"}),
    ],
)
def test_labels_are_stored_as_runs(labels, runs):
    assert page_labels.as_runs(labels) == runs
    metadata = {"pages": len(labels), "page_labels": runs}
    if runs:
        assert [page_labels.label_of(metadata, page) or "" for page in range(1, len(labels) + 2)] == [*labels, ""]
        assert page_labels.pages_labelled(metadata, labels[2].swapcase()) == [3]


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("paper.pdf#page=2", "paper.pdf#page=2"),
        ("paper.pdf#page=2-3", "paper.pdf#page=2-3"),
        ('paper.pdf#"a dose-dependent rise"', 'paper.pdf#page=2 "a dose-dependent rise"'),
        ("paper.pdf#page=2 “a short nap … in recall”", 'paper.pdf#page=2 "a short nap … in recall"'),
        ('paper.pdf#page=3 "to wake. Longer studies"', 'paper.pdf#page=2-3 "to wake. Longer studies"'),
    ],
)
def test_evidence_is_followed_when_a_cover_page_is_added(kb, change, cite, given, address):
    id = cite(given)
    (evidence,) = kb.call("list_evidence", id=id)["results"]
    assert (evidence["evidence"], evidence["page"], evidence["page_label"]) == (address, 2, "213")

    change({"paper.pdf": pdf("Downloaded from a library", OPENING, RESULTS, CLOSING)})
    assert states(kb, id) == [(address.replace("2-3", "3-4").replace("=2", "=3"), "fresh")]


def test_evidence_is_followed_when_the_pages_break_elsewhere(kb, change, cite):
    id = cite(["paper.pdf#page=2", 'paper.pdf#"it did not lengthen the time"'])
    first = f"{OPENING}\nA short nap gave a dose-dependent\nrise in recall, and it did not\n11"
    change({"paper.pdf": pdf(first, f"Ward Studies 12\nlengthen the time to wake.\n{CLOSING}")})
    assert states(kb, id) == [
        ('paper.pdf#page=1-2 "it did not lengthen the time"', "fresh"),
        ("paper.pdf#page=1-2", "fresh"),
    ]


def test_evidence_is_stale_while_its_words_are_gone(kb, change, cite):
    id = cite(["paper.pdf#page=2", 'paper.pdf#"it did not lengthen the time"'])
    change({"paper.pdf": pdf("Cover", OPENING, RESULTS.replace("not ", ""), CLOSING)})
    quotation, page = kb.get(id)["stale"]
    assert (quotation["state"], page["state"], page["evidence"]) == ("removed", "changed", "paper.pdf#page=3")
    assert quotation["diff"].endswith("-it did not lengthen the time\n+it did lengthen the time")

    change({"paper.pdf": pdf(OPENING, CLOSING)})
    assert [state for _, state in states(kb, id)] == ["removed", "removed"]
    change({"paper.pdf": pdf(RESULTS)})
    assert kb.get(id)["stale"] == []


def test_confirming_takes_a_changed_page_as_it_is(kb, change, cite):
    id = cite(["paper.pdf#page=2", 'paper.pdf#"forty nurses"'])
    change({"paper.pdf": pdf(OPENING, RESULTS.replace("wake", "rise"), CLOSING)})
    assert [each["state"] for each in kb.call("confirm", id=id)["cleared"]] == ["changed"]
    assert states(kb, id) == [('paper.pdf#page=1 "forty nurses"', "fresh"), ("paper.pdf#page=2", "fresh")]


def test_a_comment_on_a_page_does_not_change_it(kb, change, cite):
    id = cite("paper.pdf#page=2")
    comment = "/Subtype /Text /Rect [0 0 9 9] /Contents (Check this)"
    change({"paper.pdf": pdf(OPENING, RESULTS, CLOSING, annotation=comment)})
    assert states(kb, id) == [("paper.pdf#page=2", "fresh")]


def test_words_that_come_twice_stay_with_their_own_place(kb, change, cite):
    id = cite('paper.pdf#page=2 "recall"')
    change({"paper.pdf": pdf("Cover", OPENING, RESULTS, CLOSING)})
    assert states(kb, id) == [('paper.pdf#page=3 "recall"', "fresh")]


@pytest.mark.parametrize("at_once", [True, False])
def test_a_quotation_is_followed_to_the_file_that_replaces_its_own(kb, change, cite, at_once):
    id = cite('paper.pdf#"a short nap gave a dose-dependent rise"')
    if not at_once:
        change({"paper.pdf": None, "draft.md": "They say that a short nap gave a dose-dependent rise."})
        assert states(kb, id)[0][1] == "removed"
    change({"final.pdf": pdf("Cover", "Contents", RESULTS)} | ({"paper.pdf": None} if at_once else {}))
    assert states(kb, id) == [('final.pdf#page=3 "a short nap gave a dose-dependent rise"', "fresh")]


@pytest.mark.parametrize(
    ("evidence", "message"),
    [
        ('paper.pdf#"it did lengthen the time"', r"wording, on p. 213 \(page 2\), is 'it did not lengthen the time'"),
        ('paper.pdf#page=1 "a short nap"', r"is on p. 213 \(page 2\)"),
        ('paper.pdf#"zebras graze"', "Nothing there is like it"),
        ('paper.pdf#""', "has no words"),
        ("paper.pdf#page=214", "has pages 1 to 3. The one on which 214 is printed is #page=3"),
        ("paper.pdf#page=0", "has pages 1 to 3"),
        ("paper.pdf#page=3-2", "has pages 1 to 3"),
        ("paper.pdf#page=", "is not in its source"),
    ],
)
def test_evidence_that_is_not_there_is_refused(cite, evidence, message):
    with pytest.raises(LorewellError, match=message):
        cite(evidence)


def test_hits_and_answers_have_the_printed_page(either, write):
    either.add(write({"paper.pdf": labelled(OPENING, RESULTS, CLOSING)}))
    by_words = either.find("rotas")["results"][0]
    exact = either.call("find", query="rotas", match="exact")["results"][0]
    cited = either.call("rag_query", query="wards rotas")["citations"][0]
    assert {(hit["location"]["page"], hit["location"]["page_label"]) for hit in (by_words, exact, cited)} == {
        (3, "214")
    }
    assert wording.place(by_words).endswith("paper.pdf, p. 214 (page 3)")


@pytest.mark.parametrize("mark", ["#page=3", "#Page 3", '#"longer studies"'])
def test_a_page_is_read_with_its_label(kb, cite, mark):
    item = kb.get(f"paper.pdf{mark}")
    assert item["content"].removeprefix("[Page 3]\n") == CLOSING
    assert (item["extent"]["page"], item["extent"]["page_label"]) == (3, "214")
    assert "Page 3 is printed as 214." in item["extent"]["note"]


def test_a_works_key_means_its_pdf(kb, change):
    record = "@article{naps2004, title={Naps and recall}, author={Ash, Ann}, year=2004, file={paper.pdf}}"
    change({"library.bib": record, "paper.pdf": labelled(OPENING, RESULTS, CLOSING)})
    kb.call("put", id="claim", content="Naps help.", evidence=["@naps2004#page=3", '@naps2004#"a short nap"'])
    assert states(kb, "claim") == [('paper.pdf#page=2 "a short nap"', "fresh"), ("paper.pdf#page=3", "fresh")]
    assert [each["page_label"] for each in kb.get("@naps2004")["cited_by"]] == ["213", "214"]
    assert kb.get("@naps2004#page=3")["content"] == f"[Page 3]\n{CLOSING}"


def test_a_highlight_as_evidence_is_its_words_in_its_source(kb, change, cite):
    highlight = kb.call("highlight", id="paper.pdf", quotation="Longer studies are needed")["highlight"]
    id = cite(highlight["id"])
    change({"paper.pdf": pdf("Cover", OPENING, RESULTS, CLOSING)})
    assert states(kb, id) == [('paper.pdf#page=4 "Longer studies are needed"', "fresh")]
    change({"paper.pdf": pdf(OPENING, RESULTS)})
    assert states(kb, id) == [(highlight["id"], "removed")]


def test_a_note_can_be_quoted(either):
    either.call("put", id="minutes", content="# Rota\n\nWe agreed on **two** naps a night.\n")
    either.call("put", id="claim", content="Two naps.", evidence='minutes#"agreed on two naps"')
    either.call("put", id="minutes", content="Present: all.\n\nWe agreed on two\nnaps a night.\n")
    assert states(either, "claim") == [('minutes#"agreed on two naps"', "fresh")]
    with pytest.raises(LorewellError, match="has no pages"):
        either.call("put", content="x", evidence="minutes#page=1")


@pytest.mark.databases
def test_a_source_lists_what_cites_it_by_page(either, write):
    either.add(write({"paper.pdf": labelled(OPENING, RESULTS, CLOSING)}))
    either.call("put", id="a", content="More is needed.", evidence='paper.pdf#"longer studies"')
    either.call("put", id="b", content="It was small.", evidence="paper.pdf#page=i")
    cited_by = either.call("list_evidence", id="paper.pdf")["cited_by"]
    assert [(each["id"], each["page"], each["page_label"]) for each in cited_by] == [("b", 1, "i"), ("a", 3, "214")]


def test_a_heading_or_an_id_that_looks_like_a_mark_is_not_read_as_one(kb):
    kb.put('# "Legacy"\n\nOld ways.\n\n# New\n\nOthers.', id="wiki/list")
    assert "Old ways." in kb.get('wiki/list#"Legacy"')["content"]
    assert kb.call("get", id="wiki/list#page=2") == {}
