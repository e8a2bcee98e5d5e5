"""Single references, saved with no export behind them."""

import pytest

from lorewell import InputError
from tests.support.libraries import TITLE, save_work

pytestmark = pytest.mark.databases


def test_a_reference_becomes_a_work_with_tags_and_a_key(kb):
    id = save_work(kb, DOI="10.5555/Tide", container_title="Estuaries", abstract="Mud moves.", keywords=["mud"])

    work = kb.get(id)
    assert id == "@smith2004"
    assert work["content"] == (
        f"# {TITLE}\n\nAnna Smith, Wei Chen (2004). Estuaries. doi:10.5555/tide\n\nMud moves.\n\nKeywords: mud"
    )
    assert work["tags"] == {
        "kind": "docs",
        "citekey": "smith2004",
        "author": ["Anna Smith", "Wei Chen"],
        "surname": ["Smith", "Chen"],
        "year": "2004",
        "venue": "Estuaries",
        "doi": "10.5555/tide",
        "work_type": "article-journal",
        "keyword": "mud",
    }


def test_the_same_work_is_saved_once_and_another_gets_the_next_key(kb):
    assert save_work(kb, DOI="10.5555/a") == "@smith2004"
    assert save_work(kb, DOI="10.5555/b", title="Salt marsh birds") == "@smith2004a"
    assert save_work(kb, DOI="10.5555/a") == "@smith2004"
    assert save_work(kb, DOI="10.5555/a", tags={"project": ["thesis"]}) == "@thesis/smith2004"
    assert kb.get("@smith2004")["version"] == 1


@pytest.mark.sqlite
def test_what_people_write_goes_beside_the_record(kb):
    id = save_work(kb)
    kb.call("append", id=id, text="Read twice.")
    kb.put(id=id, metadata={"shelf": 3})

    work = kb.get(id)
    assert work["notes"] == "Read twice."
    assert (work["metadata"]["shelf"], work["metadata"]["csl"]["id"]) == (3, "smith2004")
    with pytest.raises(InputError, match="Edit it in its library"):
        kb.put("Other words", id=id)
