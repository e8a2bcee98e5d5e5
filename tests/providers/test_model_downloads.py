"""What is fetched from the hub, and when."""

import shutil
import sys

import pytest
from huggingface_hub import constants

from lorewell.core.errors import OutageError
from lorewell.core.settings import Settings
from lorewell.providers.embedders import torch_model
from lorewell.providers.embedders.choice import former_embedder, open_embedder
from tests.support.tiny_embedders import REVISION, Hub, build_model

MANY = ["apricot jam"] * 64


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A hub on loopback, with an empty cache."""
    with Hub(tmp_path / "hub") as running:
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "ENDPOINT", running.origin)
        template = running.origin + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        yield running


def cached(tmp_path):
    """List the files in the cache's one snapshot."""
    (folder,) = tmp_path.glob("cache/*/snapshots/*")
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def put_in_cache(tmp_path, model, source, names):
    repository = tmp_path / "cache" / f"models--{model.replace('/', '--')}"
    (repository / "refs").mkdir(parents=True)
    (repository / "refs" / "main").write_text(REVISION)
    for name in names:
        target = repository / "snapshots" / REVISION / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source / name, target)


@pytest.fixture
def default_model(hub):
    """The folder on the hub of a tiny model that has the default one's name, and both of its graphs."""
    folder = hub.root / "all-MiniLM-L6-v2"
    build_model(folder)
    (folder / "onnx").mkdir()
    shutil.copy(folder / "model.onnx", folder / "onnx/model_quantized.onnx")
    (folder / "model.onnx").rename(folder / "onnx/model.onnx")
    return folder


@pytest.mark.usefixtures("default_model")
def test_the_default_model_fetches_its_tokenizer_for_the_limit_and_then_only_its_quantised_graph(hub, tmp_path):
    embedder = open_embedder(Settings())
    assert (embedder.name, hub.asked) == ("Xenova/all-MiniLM-L6-v2", [])
    assert (embedder.token_limit().most, cached(tmp_path)) == (254, {"tokenizer.json"})
    assert (embedder.dimensions(), cached(tmp_path)) == (16, {"tokenizer.json", "onnx/model_quantized.onnx"})


def test_the_full_graph_serves_until_many_passages_fetch_the_quantised_one(hub, tmp_path, default_model):
    put_in_cache(tmp_path, Settings().embedder, default_model, ["tokenizer.json", "onnx/model.onnx"])
    offline = open_embedder(Settings())
    assert (offline.dimensions(), offline.token_limit().most, hub.asked) == (16, 254, [])
    assert (former_embedder(Settings(embedder="multilingual"), offline.name).dimensions() > 0, hub.asked) == (True, [])
    hub.status = 403
    assert (len(offline.passages(MANY)), len(offline.passages(MANY)), len(hub.asked)) == (64, 64, 1)
    hub.status = 200
    assert len(open_embedder(Settings()).passages(MANY)) == 64
    assert "onnx/model_quantized.onnx" in cached(tmp_path)


def test_a_named_folder_keeps_its_full_graph(default_model):
    (default_model / "onnx/model_quantized.onnx").write_bytes(b"not a model")
    assert len(open_embedder(Settings(embedder=str(default_model))).passages(MANY)) == 64


def test_a_name_is_right_before_the_model_is_fetched_and_a_fetched_model_needs_no_hub(hub, tmp_path):
    build_model(hub.root / "tiny", pooling={"pooling_mode": "cls"})
    (hub.root / "tiny" / "config_sentence_transformers.json").unlink()
    settings = Settings(embedder="example/tiny")
    assert former_embedder(settings, "example/tiny [cls pooling]") is None
    assert hub.asked == []
    assert open_embedder(settings).name == "example/tiny [cls pooling]"
    assert open_embedder(settings).dimensions() == 16
    assert "model.safetensors" not in cached(tmp_path)
    hub.asked.clear()
    assert (open_embedder(settings).dimensions(), hub.asked) == (16, [])


def test_a_cache_without_the_prompts_works_offline_and_is_completed_online(hub, tmp_path):
    build_model(hub.root / "tiny", whole={"prompts": {"document": "passage: "}})
    put_in_cache(tmp_path, "example/tiny", hub.root / "tiny", ["tokenizer.json", "model.onnx", "tokenizer_config.json"])
    hub.status = 403
    offline = open_embedder(Settings(embedder="example/tiny"))
    assert (offline.name, offline.dimensions()) == ("example/tiny", 16)
    hub.status = 200
    assert open_embedder(Settings(embedder="example/tiny")).name == "example/tiny after 'passage: '"


def test_a_hub_that_fails_is_asked_once(hub):
    hub.status = 403
    embedder = open_embedder(Settings(embedder="example/tiny"))
    assert [embedder.token_limit(), embedder.token_limit(), embedder.name] == [None, None, "example/tiny"]
    with pytest.raises(OutageError, match="could not be downloaded"):
        embedder.query("jam")
    assert len(hub.asked) == 1


def test_the_multilingual_model_is_not_fetched_without_the_extra_that_runs_it(hub, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    build_model(hub.root / "granite-embedding-97m-multilingual-r2", graph=False)
    (tmp_path / "multilingual").mkdir()
    with pytest.raises(OutageError, match="ibm-granite/granite-embedding-97m-multilingual-r2 has no ONNX file"):
        open_embedder(Settings(embedder="multilingual")).query("jam")
    assert "model.safetensors" not in cached(tmp_path)


@pytest.mark.skipif(not torch_model.is_installed(), reason=torch_model.HOW_TO_INSTALL)
def test_weights_are_fetched_with_their_modules_but_no_code_and_then_need_no_hub(hub, tmp_path):
    build_model(hub.root / "tiny", dense=True)
    for name in ("modeling.py", "pytorch_model.bin"):
        (hub.root / "tiny" / name).write_text("unwanted")
    assert open_embedder(Settings(embedder="example/tiny")).dimensions() == 4
    assert not cached(tmp_path) & {"modeling.py", "pytorch_model.bin", "model.onnx"}
    hub.asked.clear()
    assert (open_embedder(Settings(embedder="example/tiny")).dimensions(), hub.asked) == (4, [])
