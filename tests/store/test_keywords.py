import random

import pytest

from lorewell.store.index import keywords, postings
from tests.support.replies import ids

pytestmark = pytest.mark.databases

WORDS = ["amber", "birch", "cedar", "delta", "ember", "fjord", "gorse", "heron"]


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    monkeypatch.setattr(keywords, "_MOST_WAITING", 5)
    for module in (keywords, postings):
        monkeypatch.setattr(module, "BLOCK", 16)


def test_the_index_follows_any_run_of_writes(kb, inside):
    rng = random.Random(1)
    texts = {}
    for _ in range(150):
        id = f"n{rng.randrange(25)}"
        step = rng.random()
        if id in texts and step < 0.2:
            kb.call("delete", id=id)
            del texts[id]
            continue
        sections = [*texts.get(id, [])[: rng.randrange(3)], " ".join(rng.choices(WORDS, k=3))]
        kind = "docs" if step < 0.4 else "note"  # which changes the terms of passages that stay
        kb.put("".join(f"# {n}\n{text} end\n" for n, text in enumerate(sections)), id=id, tags={"kind": kind})
        texts[id] = sections
        word = rng.choice(WORDS)
        assert set(ids(kb.find(word, limit=100))) == {id for id, own in texts.items() if word in " ".join(own)}
    store = inside(kb).store
    assert store.keywords.totals().posted > 100
    assert store.keywords.totals().passages == sum(map(len, texts.values()))
    assert store.integrity.problems() == []


def test_scores_do_not_depend_on_whether_passages_are_posted(kb, inside):
    for text in ("amber birch", "amber amber cedar delta ember", "cedar"):
        kb.put(text)
    before = kb.find("amber cedar")
    store = inside(kb).store
    with store.transaction():
        store.keywords.post(newest=5)
    assert store.keywords.totals().posted == 3
    assert kb.find("amber cedar") == before
    assert [hit["summary"] for hit in before["results"]] == ["amber amber cedar delta ember", "cedar", "amber birch"]


def test_a_quotation_is_found_among_many_passages_with_its_words(kb):
    kb.put("".join(f"# {n}\nbe not or to\n" for n in range(900)), id="jumbled")
    kb.put("A long speech that starts with to be or not to be, and goes on for a while.", id="speech")
    assert ids(kb.find('"to be or not to be"'))[0] == "speech"
