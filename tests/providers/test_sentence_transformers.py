"""Models that run through the extra sentence-transformers, and that ONNX Runtime's results agree with it."""

import json
from pathlib import Path

import pytest

from lorewell.core.errors import OutageError
from lorewell.core.settings import Settings
from lorewell.providers.embedders import torch_model
from lorewell.providers.embedders.choice import former_embedder, open_embedder
from tests.support.replies import ids
from tests.support.tiny_embedders import build_model

pytestmark = pytest.mark.skipif(not torch_model.is_installed(), reason=torch_model.HOW_TO_INSTALL)

TEXTS = ["apricot jam", "Bicycle bell and cherry jam", "jam bell " * 200]
PROMPTS = {"prompts": {"query": "query: ", "document": "passage passage: "}}
MODES = ["mean", "cls", "max", "lasttoken", "weightedmean", ["cls", "mean_sqrt_len_tokens"]]


def load_directly(folder):
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(folder, device="cpu", local_files_only=True)


@pytest.mark.parametrize("graph", [True, False])
@pytest.mark.parametrize(
    "files",
    [
        *({"pooling": {"pooling_mode": mode}, "whole": PROMPTS} for mode in MODES),
        *({"pooling": {"pooling_mode": mode, "include_prompt": False}, "whole": PROMPTS} for mode in MODES),
        {"pooling": {"pooling_mode_mean_tokens": True, "pooling_mode_max_tokens": True}},
        {"transformer": {"max_seq_length": 5, "do_lower_case": True}},
        {"whole": {"truncate_dim": 8}},
        {"dense": True},
    ],
)
def test_vectors_agree_with_those_of_sentence_transformers(tmp_path, files, graph):
    folder = build_model(tmp_path / "model", graph=graph, **files)
    embedder = open_embedder(Settings(embedder=folder))
    reference = load_directly(folder)
    assert embedder.passages(TEXTS) == pytest.approx(
        reference.encode_document(TEXTS, normalize_embeddings=True), abs=1e-5
    )
    assert embedder.query(TEXTS[1]) == pytest.approx(
        reference.encode_query(TEXTS[1], normalize_embeddings=True), abs=1e-5
    )


def test_the_files_that_it_saves_itself_are_followed(tmp_path):
    source = build_model(tmp_path / "source", pooling={"pooling_mode": "max"}, whole=PROMPTS)
    reference = load_directly(source)
    reference.max_seq_length = 300
    reference.save(str(tmp_path / "saved"), create_model_card=False)
    Path(source, "model.onnx").rename(tmp_path / "saved" / "model.onnx")
    embedder = open_embedder(Settings(embedder=str(tmp_path / "saved")))
    assert embedder.name.endswith(" [max pooling, 300 tokens] after 'passage passage: '")
    assert embedder.passages(TEXTS) == pytest.approx(
        reference.encode_document(TEXTS, normalize_embeddings=True), abs=1e-5
    )


def test_a_model_without_a_graph_serves_search_and_can_be_reopened(connect, tmp_path):
    kb = connect(embedder=build_model(tmp_path / "model", graph=False))
    kb.put("apricot jam", id="jam")
    kb.put("bicycle bell", id="bell")
    kb.wait()
    reply = kb.find("apricot")
    assert (ids(reply)[0], reply["method"], reply["partial"]) == ("jam", "hybrid", False)
    assert former_embedder(Settings(), kb.call("kb_stats")["embedder"]).dimensions() == 16


def test_a_models_own_code_is_never_run(tmp_path):
    folder = Path(build_model(tmp_path / "model"))
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\nclass Pooling: pass\n")
    modules = json.loads((folder / "modules.json").read_text())
    modules[1]["type"] = "own.Pooling"
    (folder / "modules.json").write_text(json.dumps(modules))
    with pytest.raises(OutageError, match="cannot be loaded"):
        open_embedder(Settings(embedder=str(folder))).query("jam")
    assert not (tmp_path / "ran").exists()
