"""Search while the indexes are still being filled, or brought up to date."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lorewell.core.errors import OutageError
from lorewell.providers.embedders.model_files import ModelFiles
from lorewell.store.index.vectors import embedded_text
from tests.support.replies import ids, paths

ROOT = Path(__file__).parents[2]
CODE = "".join(f"total_{n} = rows[{n}].amount * rates[{n % 7}] + {n * 37}\n" for n in range(120))


def token_counts(context):
    with context.db.read() as connection:
        rows = connection.exec_driver_sql("SELECT label, text FROM passages").all()
    limit = context.embedder.token_limit()
    return [len(limit.token_starts(embedded_text(label, text))) for label, text in rows], limit.most


def test_the_embedder_reads_all_of_every_passage(hybrid, write, inside):
    title = "On " + "some very particular " * 15 + "matters"
    files = {"sums.py": CODE, "zh.md": "我们用代理转发订单请求。" * 90, "long.md": f"---\ntitle: {title}\n---\n{CODE}"}
    hybrid.add([write(files), ROOT / "docs"])
    counts, most = token_counts(inside(hybrid))
    assert max(counts) <= most


@pytest.mark.databases
def test_passages_that_were_cut_without_an_embedder_are_cut_again_for_it(connect, real_embedder, write, inside):
    connect().add(write({"sums.py": CODE, "short.md": "Tea at four."}))
    kb = connect(embedder=real_embedder)
    counts, most = token_counts(inside(kb))
    assert max(counts) > most
    assert kb.wait()["failed"] == 0
    assert max(token_counts(inside(kb))[0]) <= most
    assert (kb.find("total_77")["partial"], inside(kb).store.integrity.problems()) == (False, [])
    assert (kb.wait()["done"], connect().wait()["done"]) == (0, 0)


def test_source_is_embedded_before_tests_and_those_before_generated_code(connect, embeddings, write):
    kb = connect(**embeddings.settings())
    kb.add(write({"dist/a.js": "bundle()", "e2e/b.js": "check()", "src/c.js": "work()", "about.md": "Notes"}))
    kb.wait()
    labels = [text.partition("\n")[0] for text in embeddings.texts]
    assert labels[-4:] == ["c.js", "about", "b.js", "a.js"]


@pytest.mark.databases
def test_a_querys_candidates_are_ranked_by_meaning_before_the_queue_reaches_them(hybrid, write, inside):
    files = {
        "a.md": "The bank raised its interest rate on savings accounts and loans.",
        "b.md": "We sat on the grassy bank and watched the stream flow past, under the willows, all afternoon.",
    }
    hybrid.add(write(files))
    early = hybrid.find("bank of a river")
    assert (paths(early), early["method"], early["partial"]) == (["b.md", "a.md"], "hybrid", True)
    assert inside(hybrid).store.vectors.spaces() == []
    hybrid.wait()
    final = hybrid.find("bank of a river")
    assert [hit["score"] for hit in early["results"]] == pytest.approx(
        [hit["score"] for hit in final["results"]], abs=0.01
    )


def test_a_server_is_not_asked_for_vectors_that_would_not_be_kept(connect, embeddings, write):
    kb = connect(**embeddings.settings())
    kb.add(write({"a.md": "Herons nest by the weir."}))
    assert (paths(kb.find("herons")), embeddings.texts) == (["a.md"], ["herons"])


def test_the_former_embedder_answers_until_the_new_one_has_caught_up(hybrid, connect, embeddings):
    hybrid.put("Our automobile needs new tyres.", id="car")
    kb = connect(**embeddings.settings())
    during = kb.find("vehicle wheels")
    assert (ids(during), during["method"], during["partial"]) == (["car"], "hybrid", True)
    assert during["warnings"][0].startswith("The embedder has changed.")
    kb.wait()
    assert (kb.find("tyres")["warnings"], embeddings.texts[-1]) == ([], "tyres")


def test_a_store_of_the_first_release_is_searched_at_once_and_brought_up_to_date(connect, inside):
    Path("old.db").write_bytes(gzip.decompress((ROOT / "tests/release/format-1/store.db.gz").read_bytes()))
    kb = connect("old.db")
    store = inside(kb).store
    assert (ids(kb.find("cone ten"))[0], store.jobs.outdated_items(None) != []) == ("log", True)
    before = kb.get("log")

    assert kb.wait()["failed"] == 0
    assert (ids(kb.find("cone ten"))[0], kb.get("log")) == ("log", before)
    assert (store.jobs.outdated_items(None), store.integrity.problems()) == ([], [])
    assert [space.size for space in store.vectors.spaces()] == [store.passages.total()]


def test_no_tokenizer_is_fetched_inside_a_transaction(connect, real_embedder, inside, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    kb = connect(embedder=real_embedder)
    writing_at_each_call = []

    def unreachable(*_):
        writing_at_each_call.append(inside(kb).db.writing)
        raise OutageError("The hub cannot be reached.")

    monkeypatch.setattr(ModelFiles, "_listing", unreachable)
    kb.call("record_error_solution", error_message="Boom", solution=CODE, worked=True)
    assert set(writing_at_each_call) == {False}


def test_doctor_tells_of_items_that_wait_to_be_indexed_again(cli):
    Path("old.db").write_bytes(gzip.decompress((ROOT / "tests/release/format-1/store.db.gz").read_bytes()))
    cli("jobs", "--store", "old.db")
    with closing(sqlite3.connect("old.db")) as connection, connection:
        connection.execute("DELETE FROM jobs")
    assert "to index again after an upgrade" in cli("doctor", "--store", "old.db").stdout
    cli("worker", "--once", "--store", "old.db")
    assert "to index again" not in cli("doctor", "--store", "old.db").stdout


def test_only_the_start_of_a_tests_passage_is_embedded_until_it_becomes_source(connect, embeddings, write):
    kb = connect(**embeddings.settings())
    root = write({"tests/sums.py": CODE[:600] + "\nzebra = 1\n"})
    kb.add(root)
    kb.wait()
    assert [text for text in embeddings.texts if "total_0" in text and "zebra" not in text] != []
    assert ("zebra" in "".join(embeddings.texts), paths(kb.find("zebra"))) == (False, ["tests/sums.py"])
    (root / "tests/sums.py").rename(root / "sums.py")
    kb.add(root)
    kb.wait()
    assert embeddings.texts[-1].endswith("zebra = 1")
