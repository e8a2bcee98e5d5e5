import pytest

from lorewell.text import formats
from tests.support import shelves
from tests.support.replies import ids

CLAIM = (
    "Caffeine delays the onset of sleep by {} minutes in the nurses whom we followed through a year of night shifts."
)
FILLER = " ".join(f"Ward {number} kept a log of each shift and of every cup that was drunk." for number in range(30))


@pytest.fixture
def versions(kb, tmp_path):
    """A record with its abstract, and as its versions a preprint, the published PDF, a stamped copy and a page."""
    claim = CLAIM.format("forty")
    shelves.record(kb, "smith2004", "Nurses", ["Smith", "Chen", "Ito"], 2004, claim)
    preprint = shelves.paper(
        kb, tmp_path / "a", "preprint.pdf", CLAIM.format("thirty"), "Tea was not studied.", of="@smith2004"
    )
    kb.call("put", id=preprint, tags={"arxiv": "0401.00001"})
    published = shelves.paper(
        kb, tmp_path / "b", "published.pdf", "Nurses", f"{claim}\nWe thank them.", of="@smith2004"
    )
    stamped = shelves.paper(
        kb, tmp_path / "c", "stamped.pdf", "Cover", "Nurses", f"Downloaded\n{claim}", of="@smith2004"
    )
    shelves.save(kb, "landing", claim, content_type=formats.HTML, same_work_as="@smith2004")
    return {"preprint": preprint, "published": published, "stamped": stamped}


@pytest.mark.databases
def test_a_work_is_one_hit_from_its_published_pdf(kb, versions):
    kb.put("Caffeine and my sleep.", id="diary")
    reply = kb.find("caffeine delays sleep")
    assert ids(reply) == [versions["published"], "diary"]
    assert set(reply["results"][0]["copies"]) == {"@smith2004", "landing", versions["preprint"], versions["stamped"]}
    assert ids(kb.find("caffeine delays sleep", offset=1)) == ["diary"]


def test_what_only_one_version_says_is_found_in_that_version(kb, versions):
    assert ids(kb.find("tea")) == ids(kb.find('"by thirty minutes"')) == [versions["preprint"]]


def test_the_versions_of_many_works_leave_no_page_short(kb):
    for work in range(3):
        shelves.record(kb, f"w{work}", "Kilns", ["Ito"], 2000)
        for version in range(40 if work < 2 else 1):
            kb.put("kiln " * (9 - 4 * work) + f"w{work} v{version}", tags={"same_work_as": f"@w{work}"})
    assert kb.find("kiln", limit=3)["count"] == 3


def test_an_answer_gives_a_passage_once_and_names_its_work(kb, versions, connect, model):
    (cited,) = kb.ask("Does caffeine delay sleep?")["citations"]
    assert (cited["id"], cited["location"]["page"], len(cited["copies"])) == (versions["published"], 2, 4)
    assert cited["work"] == {"id": "@smith2004", "key": "smith2004", "label": "Smith et al. 2004", "title": "Nurses"}
    model.reply = "It does [1]."
    connect(**model.settings()).ask("Does caffeine delay sleep?")
    assert "[1] Smith et al. 2004 (@smith2004), page 2: Nurses" in model.prompts[0]
    assert model.prompts[0].count("delays the onset") == 1


def test_the_passages_and_highlights_of_one_page_share_a_number(kb, tmp_path, connect, model):
    page = "\n".join(["Caffeine delays sleep.", *FILLER.split(". "), "So caffeine delays sleep in nurses."])
    id = shelves.paper(kb, tmp_path, "long.pdf", page, "Caffeine delays sleep in doctors too.")
    mark = shelves.save(
        kb, "mark", "> Caffeine delays sleep.\n\nI doubt it.", content_type=formats.HIGHLIGHT, highlight_of=id
    )
    kb.call("put", id=mark, metadata={"highlight": {"text": "Caffeine delays sleep.", "page": 1}})
    assert kb.call("kb_search", query="caffeine delays sleep")["count"] == 4

    model.reply = "It does [1][2][3]."
    reply = connect(**model.settings()).ask("caffeine delays sleep")
    by_page = {cited["location"]["page"]: cited for cited in reply["citations"]}
    assert (reply["answer"], sorted(by_page)) == ("It does [1][2].", [1, 2])
    assert (by_page[1]["id"], by_page[1]["copies"]) == (id, [])
    assert by_page[1]["content"].endswith("in nurses.\n[Comment] I doubt it.")
    assert by_page[1]["content"].count("Caffeine delays sleep.") == 1


def test_a_record_takes_no_number_beside_a_page_of_its_work(kb, tmp_path):
    shelves.record(kb, "ito", "Kilns", ["Ito"], 2001, "A study of why a glaze cracks.")
    id = shelves.paper(kb, tmp_path, "ito.pdf", "The glaze cracks when the kiln cools fast.", of="@ito")
    (cited,) = kb.ask("glaze cracks")["citations"]
    assert (cited["number"], cited["id"], cited["copies"]) == (1, id, [])
