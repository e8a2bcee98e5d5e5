import shutil
from threading import current_thread

import numpy as np
import pytest

from lorewell.core.settings import Settings
from lorewell.providers.embedders.choice import open_embedder
from lorewell.providers.embedders.model_files import ModelFiles
from tests.support.replies import ids


def test_a_changed_model_is_never_compared_and_re_embeds_from_the_queue(connect, embeddings, inside):
    first = connect(**embeddings.settings("one-8"))
    first.put("apricot jam", id="jam")
    first.put("bicycle bell", id="bell")
    first.wait()
    for name in ("two-12", "three-12"):
        kb = connect(**embeddings.settings(name))
        reply = kb.find("apricot")
        assert (ids(reply), reply["method"], reply["partial"]) == (["jam"], "keyword", True)
        assert reply["warnings"][0].startswith("The embedder has changed. 2 of the passages are not embedded")
        assert kb.wait() == {"done": 2, "failed": 0, "waiting": 0, "warnings": []}
        reply = kb.find("apricot")
        assert (ids(reply)[0], reply["method"], reply["partial"]) == ("jam", "hybrid", False)
    assert first.find("apricot")["partial"] is False
    assert [(space.dimensions, space.size) for space in inside(kb).store.vectors.spaces()] == [(8, 2), (12, 2), (12, 2)]


def test_a_note_saved_in_an_outage_is_embedded_later(connect, embeddings):
    kb = connect(**embeddings.settings(), job_attempts=2)
    kb.put("apricot jam", id="jam")
    embeddings.status = 503
    saved = kb.put("bicycle bell", id="bell")
    assert "answered 503" in saved["warnings"][0]
    reply = kb.find("bicycle")
    assert (ids(reply), reply["partial"]) == (["bell"], True)
    assert reply["warnings"][0].startswith("Searched by keyword only.")
    assert [kb.wait()["waiting"] for _ in range(4)] == [1, 1, 1, 1]
    embeddings.status = 200
    assert kb.wait()["done"] == 1
    assert (kb.call("kb_stats")["embedded"], kb.get("bell")["version"], kb.find("bell")["partial"]) == (2, 1, False)


def test_only_new_text_is_embedded(connect, embeddings):
    kb = connect(**embeddings.settings(), embedder_key="secret", embedder_passage_prefix="passage: ")
    kb.put("# A\nalpha\n# B\nbeta\n", id="n")
    embeddings.requests.clear()
    kb.put("# C\ngamma\n# A\nalpha\n# B\nbeta\n", id="n")
    kb.put("# B\nbeta\n", id="copy")
    assert embeddings.texts == ["passage: C\n# C\ngamma"]
    assert embeddings.requests[0]["headers"]["Authorization"] == "Bearer secret"
    assert kb.find("alpha")["results"][0]["location"]["start_line"] == 3
    assert kb.call("kb_stats")["embedded"] == 4


def test_bulk_writes_are_found_by_keyword_at_once(connect, embeddings, write):
    kb = connect(**embeddings.settings())
    kb.add(write({"a.md": "apricot"}))
    assert embeddings.texts == []
    assert (kb.find("apricot")["count"], kb.find("apricot")["partial"]) == (1, True)
    kb.wait()
    assert kb.find("apricot")["partial"] is False


def test_one_refused_text_does_not_hold_up_its_batch(connect, embeddings, write):
    kb = connect(**embeddings.settings(), job_attempts=1)
    kb.add(write({"a.md": "apricot", "b.md": "POISON", "c.md": "cherry"}))
    assert (kb.wait()["failed"], kb.call("kb_stats")["embedded"]) == (1, 2)
    (job,) = kb.call("list_jobs")["jobs"]
    assert (job["state"], job["item_id"][-4:], "input refused" in job["error"]) == ("failed", "b.md", True)


def test_a_model_that_cannot_be_had_leaves_keyword_search(cli, embeddings, tmp_path):
    settings = {"embedder": "example/absent", "HF_ENDPOINT": embeddings.origin, "HF_HOME": tmp_path / "cache"}
    saved = cli("put", "apricot jam", "--id", "jam", **settings)
    assert saved.stderr.count("could not be downloaded") == 1
    found = cli("find", "apricot", **settings)
    assert found.stdout.startswith("jam:1")
    assert found.stderr.startswith("warning: Searched by keyword only. The embedder example/absent could not be")


def test_a_model_may_be_a_folder_and_a_broken_one_is_explained(connect, real_embedder, tmp_path):
    source = ModelFiles(real_embedder)
    folder = tmp_path / "model"
    folder.mkdir()
    shutil.copy(source.find_tokenizer(), folder)
    (folder / "model.onnx").write_bytes(b"not a model")
    assert "cannot be loaded" in connect(embedder=str(folder)).put("The automobile broke down", id="car")["warnings"][0]
    shutil.copy(source.find_graph(), folder / "model.onnx")
    kb = connect(embedder=str(folder))
    kb.wait()
    assert ids(kb.find("vehicle trouble")) == ["car"]


def test_a_vector_does_not_depend_on_its_batch_and_reads_past_128_tokens(real_embedder):
    embedder = open_embedder(Settings(embedder=real_embedder))
    texts = ["word " * 150 + "volcano", "short", "word " * 150 + "violin"]
    together = embedder.passages(texts)
    assert together == pytest.approx(np.stack([embedder.passages([text])[0] for text in texts]), abs=1e-5)
    assert together[0] @ together[2] < 0.999


def test_a_new_note_is_embedded_once_while_it_is_written(hybrid, inside, monkeypatch):
    hybrid.put("The first note loads the model.")
    embedder = inside(hybrid).embedder
    seen = []
    embed = embedder._embed

    def record(texts, prompt):
        seen.append((current_thread(), texts))
        return embed(texts, prompt)

    monkeypatch.setattr(embedder, "_embed", record)
    hybrid.call("run_flow", yaml="- {do: put, with: {content: Only rehearsed}}", dry_run=True)
    hybrid.put("Sourdough needs a long rise.", id="bread", title="Loaves")
    assert [(thread is current_thread(), texts) for thread, texts in seen] == [
        (False, ["Loaves\nSourdough needs a long rise."])
    ]
    found = hybrid.find("baking with yeast")
    assert (ids(found), found["partial"]) == (["bread"], False)
