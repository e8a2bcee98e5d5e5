import csv
import io
import json

import pytest
from markdown_it import MarkdownIt

from lorewell import NotFoundError
from lorewell.text import formats
from tests.support import shelves

QUESTION = "Does caffeine delay sleep?"
CLAIM = "Caffeine delays the onset of sleep by forty minutes."
ABSTRACT = "Caffeine does not delay sleep in habitual drinkers."


@pytest.fixture
def files(kb, tmp_path):
    return shelves.fill(kb, tmp_path)


def compare(kb, question=QUESTION, **arguments):
    return kb.call("compare_sources", question=question, **arguments)


def findings(reply):
    return [(source["key"], source["finding"], source["held"]) for source in reply["sources"]]


def verdict(stance, quotation):
    return json.dumps({"stance": stance, "quotation": quotation})


@pytest.mark.databases
def test_each_work_has_its_passages_or_is_silent_or_not_held(kb, files):
    reply = compare(kb)
    assert findings(reply) == [
        ("muller1999", "found", "abstract"),
        ("orsted", "not_held", "record"),
        ("smith2004", "found", "full_text"),
        ("berg2010", "not_held", "record"),
        (None, "silent", "full_text"),
    ]
    muller, _, smith, *_ = reply["sources"]
    assert (muller["passages"][0]["text"], muller["remarks"]) == (ABSTRACT, ["Only its abstract is held."])
    best = smith["passages"][0]
    assert (best["id"], best["page"], best["text"].splitlines()[0]) == (files["smith"], 2, CLAIM)
    assert (reply["model"], smith["stance"]) == (None, None)
    assert reply["warnings"][0].startswith("Only keywords were searched")
    assert reply["warnings"][1].startswith("No stance was judged, as no language model is set.")
    assert findings(compare(kb, "Who measures tides?", ids=["@muller1999"])) == [("muller1999", "not_held", "abstract")]


def test_sources_come_in_the_order_given_and_those_beyond_the_limit_are_not_read(kb, files):
    reply = compare(kb, ids=["diary", files["smith"], "@berg2010"])
    assert [source["id"] for source in reply["sources"]] == ["diary", "@smith2004", "@berg2010"]
    reply = compare(kb, "Which channel silts up?", limit=1)
    assert [source["finding"] for source in reply["sources"]] == ["found", *["not_read"] * 4]
    assert (reply["total"], reply["partial"]) == (5, True)
    with pytest.raises(NotFoundError, match="'@nobody'"):
        compare(kb, ids=["@nobody"])


def test_a_scan_and_a_readers_own_remarks_are_not_the_source_speaking(kb, tmp_path):
    with pytest.raises(NotFoundError, match="no works to compare"):
        compare(kb)
    scan = shelves.paper(kb, tmp_path, "scan.pdf", "A cover", "", "")
    noted = shelves.paper(kb, tmp_path, "tides.pdf", "The tide comes twice a day.")
    kb.call("put", id=noted, notes="Caffeine delays sleep.")
    shelves.save(kb, "mark", "Caffeine delays sleep.", content_type=formats.HIGHLIGHT, highlight_of=noted)
    reply = compare(kb, ids=[scan, noted])
    assert [source["finding"] for source in reply["sources"]] == ["not_held", "silent"]
    assert reply["sources"][0]["remarks"] == ["2 pages without text could not be searched."]


@pytest.mark.databases
@pytest.mark.usefixtures("files")
def test_folders_add_up_and_so_do_collections(kb, tmp_path):
    def keys(**choice):
        return [source["key"] for source in compare(kb, **choice)["sources"]]

    folders = [(tmp_path / name).as_uri() for name in ("papers", "loose")]
    assert keys(folder=folders) == ["smith2004", None]
    assert keys(collection=["Harbours", "Sleep"]) == ["smith2004", "berg2010"]
    assert keys(collection=["Harbours", "Sleep"], folder=folders) == ["smith2004"]
    with pytest.raises(NotFoundError, match="no collection 'Naps'"):
        keys(collection=["Sleep", "Naps"])


@pytest.mark.parametrize(
    "entries",
    [
        "References\n[1] A. Roe. Caffeine delays sleep. Naps, 2(1):5-9,\nJuly 1978.\n[2] B. Doe. Tides. 1980.",
        "7 LITERATURE CITED\nDoe, B. (1980). Tides.\nRoe, A. (1978).\nCaffeine delays sleep. Naps, 2, 5-9.",
    ],
)
def test_a_title_block_and_a_list_of_references_are_not_what_a_paper_says(kb, tmp_path, entries):
    first_page = (
        "Harbours\nAnn Poe, Institute of Caffeine and Sleep\nAbstract\nThe north channel silts up every spring."
    )
    citing = shelves.paper(kb, tmp_path, "citing.pdf", first_page, f"It is dredged in May.\n{entries}")
    appended = shelves.paper(kb, tmp_path, "appended.pdf", first_page, f"{entries}\nAppendix A\n{CLAIM}")
    silent, found = compare(kb, ids=[citing, appended])["sources"]
    assert (silent["finding"], [passage["text"] for passage in found["passages"]]) == ("silent", [CLAIM])
    (source,) = compare(kb, "When is it dredged?", ids=[citing])["sources"]
    assert [passage["text"] for passage in source["passages"]] == ["It is dredged in May."]


def test_a_paraphrase_is_found_and_another_subject_is_silent(hybrid, tmp_path):
    smith = shelves.paper(hybrid, tmp_path, "smith.pdf", *shelves.SMITH_PAGES)
    harbour = shelves.paper(hybrid, tmp_path, "harbour.pdf", "The north channel silts up every spring.")
    hybrid.wait()
    reply = compare(hybrid, "Does coffee keep people awake?", ids=[smith, harbour], stances=False)
    assert ([source["finding"] for source in reply["sources"]], reply["warnings"]) == (["found", "silent"], [])


@pytest.mark.usefixtures("files")
def test_a_verdict_stands_only_beside_a_quotation_that_the_source_has(connect, model):
    kb = connect(**model.settings())

    def reply_to(prompt):
        if "habitual" in prompt:
            return verdict("supports", "Caffeine does delay sleep in habitual drinkers.")
        return verdict("Supports", "caffeine delays the  onset of sleep")

    model.reply = reply_to
    reply = compare(kb)
    muller, _, smith, *_ = reply["sources"]
    quotation = smith["stance"]["quotation"]
    assert smith["stance"]["verdict"] == "supports"
    assert (quotation["text"], quotation["page"]) == ("Caffeine delays the onset of sleep", 2)
    assert (muller["stance"], "its quotation is not in the passages" in muller["remarks"][1]) == (None, True)
    assert (len(model.requests), reply["warnings"][-1]) == (2, "No stance is given for 1 of 2 sources with passages.")

    model.reply = verdict("supports", "Caffeine does ... delay sleep in habitual drinkers")
    (muller,) = compare(kb, ids=["@muller1999"])["sources"]
    assert muller["stance"] is None or "not" in muller["stance"]["quotation"]["text"]
    for model.reply in ("I think so.", verdict("maybe", ABSTRACT), verdict("neither", "sleep")):
        (muller,) = compare(kb, ids=["@muller1999"])["sources"]
        assert (muller["finding"], muller["stance"], len(muller["remarks"])) == ("found", None, 2)


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize("setting", ["daily_spend_cap", "agent_spend"])
def test_judging_stops_at_a_spending_limit(connect, vendors, setting):
    vendors.reply = verdict("contradicts", ABSTRACT)
    reply = compare(connect(model="anthropic:claude-sonnet-5-5", **{setting: 0.000001}))
    muller, _, smith, *_ = reply["sources"]
    assert (len(vendors.requests), muller["stance"]["verdict"], smith["stance"]) == (1, "contradicts", None)
    assert f"raise the setting {setting}" in smith["remarks"][0]


def test_the_tables_keep_a_sources_text_as_text(kb):
    text = '=SUM(A1) caffeine | delays, "sleep" <u>*é*</u>\n[x](y)'
    shelves.record(kb, "odd", "+1 for tea", ["-Ito"], 2020, text)
    table = compare(kb, format="csv")["tables"]["csv"]
    assert table.startswith("\ufeffSource,Key,Title,Finding,Stance,Quotation,Quotation page,Passage 1,Passage 1 page,")
    (row,) = csv.DictReader(io.StringIO(table[1:]))
    assert (row["Source"], row["Title"], row["Id"]) == ("'-Ito 2020", "'+1 for tea", "'@odd")
    assert row["Passage 1"] == "'" + text.replace("\n", " ")

    page = MarkdownIt().enable("table").render(compare(kb, format=["csv", "markdown"])["tables"]["markdown"])
    assert "<td>“=SUM(A1) caffeine | delays, &quot;sleep&quot; &lt;u&gt;*é*&lt;/u&gt; [x](y)”</td>" in page


def test_a_source_that_lacks_a_quoted_phrase_may_still_answer_the_question(kb, files):
    remarks = ["What was searched does not have the phrase 'falling asleep'."]
    (source,) = compare(kb, 'Does caffeine delay sleep onset, or "falling asleep"?', ids=["@smith2004"])["sources"]
    assert (source["finding"], source["remarks"][:1]) == ("found", remarks)
    (source,) = compare(kb, '"falling asleep"', ids=["@smith2004"])["sources"]
    assert (source["finding"], source["remarks"]) == ("silent", remarks)
