"""A local model is run as its own files say, and its name changes when its vectors do."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from lorewell.core.errors import OutageError
from lorewell.core.settings import Settings
from lorewell.providers.embedders.choice import former_embedder, open_embedder
from lorewell.providers.embedders.cores import map_over_cores, usable_cores
from tests.support.tiny_embedders import build_model

PROMPTS = {"prompts": {"query": "query: ", "passage": "passage: "}}


def embedder_of(folder, **settings):
    return open_embedder(Settings(embedder=folder, **settings))


def first_name(folder):
    """Return the name that the first release gave to the vectors of a model in a folder."""
    return f"{folder} ({Path(folder, 'model.onnx').stat().st_size} bytes)"


@pytest.mark.parametrize(
    ("files", "ending"),
    [
        ({}, ""),
        ({"pooling": {"pooling_mode_cls_token": True}}, ""),
        ({"pooling": {"pooling_mode": "mean", "include_prompt": False}}, ""),
        ({"whole": {"prompts": {"query": "query: ", "document": ""}}}, ""),
        ({"pooling": {"pooling_mode": "cls"}}, " [cls pooling]"),
        ({"pooling": {"pooling_mode_lasttoken": True}}, " [lasttoken pooling]"),
        ({"whole": PROMPTS}, " after 'passage: '"),
        ({"whole": PROMPTS, "pooling": {"include_prompt": False}}, " [prompt not pooled] after 'passage: '"),
        ({"whole": {"prompts": {"all": "query: "}, "default_prompt_name": "all"}}, " after 'query: '"),
        ({"transformer": {"max_seq_length": 8192}}, " [512 tokens]"),
        ({"transformer": {"max_seq_length": 256, "do_lower_case": True}}, " [lower case]"),
        ({"whole": {"truncate_dim": 8}}, " [8 dimensions]"),
    ],
)
def test_a_name_differs_from_the_first_releases_only_if_the_vectors_of_passages_do(tmp_path, files, ending):
    folder = build_model(tmp_path / "model", **files)
    assert embedder_of(folder).name == first_name(folder) + ending


def test_a_models_prompts_are_used_unless_the_settings_give_others(tmp_path):
    plain = embedder_of(build_model(tmp_path / "plain"))
    folder = build_model(tmp_path / "prompted", whole=PROMPTS)
    own = embedder_of(folder)
    assert own.query("jam") == pytest.approx(plain.query("query: jam"))
    assert own.passages(["jam"])[0] == pytest.approx(plain.query("passage: jam"))
    overridden = embedder_of(folder, embedder_query_prefix="bell ", embedder_passage_prefix="cherry ")
    assert overridden.query("jam") == pytest.approx(plain.query("bell jam"))
    assert overridden.passages(["jam"])[0] == pytest.approx(plain.query("cherry jam"))


def test_the_token_limit_is_exactly_what_the_model_reads(tmp_path):
    embedder = embedder_of(build_model(tmp_path / "model", whole=PROMPTS, transformer={"max_seq_length": 10}))
    limit = embedder.token_limit()
    assert limit.most == 6
    assert limit.token_starts("Grüße \ud800 " + "jam " * 9) == [0, 6, 8, 12, 16, 20, 24, 28, 32, 36, 40]
    within = embedder.passages(["jam " * 5 + "bell", "jam " * 5 + "cherry"])
    beyond = embedder.passages(["jam " * 6 + "bell", "jam " * 6 + "cherry"])
    assert within[0] @ within[1] < 0.999
    assert beyond[0] == pytest.approx(beyond[1])


def test_the_token_limit_needs_no_graph_and_is_unknown_for_a_server_a_plugin_or_a_missing_model(tmp_path, embeddings):
    assert embedder_of(build_model(tmp_path / "model", graph=False)).token_limit().most == 254
    served = open_embedder(Settings(**embeddings.settings()))
    served.close()
    assert [served.token_limit(), embedder_of("some:plugin").token_limit()] == [None, None]
    assert embedder_of(str(tmp_path / "absent")).token_limit() is None


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"dense": True}, "needs a Dense module, which its ONNX file does not give"),
        ({"pooling": {"pooling_mode": "median"}}, "needs the pooling median"),
        ({"pooling": {"pooling_mode_median": True}}, "needs the pooling pooling_mode_median"),
        ({"graph": False}, "has no ONNX file"),
    ],
)
def test_what_needs_the_extra_says_how_to_install_it(tmp_path, monkeypatch, files, message):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(OutageError, match=message) as caught:
        embedder_of(build_model(tmp_path / "model", **files)).query("jam")
    assert 'pip install ".[sentence-transformers]"' in str(caught.value)


@pytest.mark.parametrize("content", ["{", "[1]", '[{"type": 3}]'])
def test_a_damaged_recipe_is_explained_and_the_note_is_saved(connect, tmp_path, content):
    folder = build_model(tmp_path / "model")
    Path(folder, "modules.json").write_text(content)
    assert "cannot be loaded" in connect(embedder=folder).put("apricot jam")["warnings"][0]


@pytest.mark.parametrize("prefix", ["", 'it\'s [a] after "b"\n'])
def test_a_former_embedder_is_reopened_once_from_its_name(tmp_path, prefix):
    folder = build_model(tmp_path / "a model [2]", pooling={"pooling_mode": "max"}, whole=PROMPTS)
    before = embedder_of(folder, embedder_passage_prefix=prefix)
    now = Settings(embedder="other/model", embedder_query_prefix="bell ", embedder_passage_prefix="cherry ")
    former = former_embedder(now, before.name)
    assert former.name == before.name
    assert former.query("jam") == pytest.approx(before.query("jam"))
    assert former_embedder(now, before.name) is former


def test_vectors_of_the_first_release_are_searched_the_way_they_were_made(tmp_path):
    folder = build_model(tmp_path / "model", pooling={"pooling_mode": "max"}, whole=PROMPTS)
    former = former_embedder(Settings(embedder=folder), first_name(folder))
    assert former.query("jam") == pytest.approx(embedder_of(build_model(tmp_path / "plain")).query("jam"))


def test_no_former_embedder_is_a_server_a_plugin_or_a_model_that_has_gone_or_changed(tmp_path):
    folder = build_model(tmp_path / "model")
    names = ["words at localhost:1", "letters:abc", "example/absent", f"{folder} (1 bytes)", "x" * 5000, ""]
    assert [former_embedder(Settings(), name) for name in names] == [None] * 6


def test_threads_that_share_an_embedder_get_the_same_vectors(tmp_path):
    embedder = embedder_of(build_model(tmp_path / "model"))
    texts = ["apricot " * count + "jam" for count in range(40)]
    with ThreadPoolExecutor(4) as threads:
        matrices = list(threads.map(embedder.passages, [texts] * 4))
    one_by_one = np.stack([embedder.query(text) for text in texts])
    assert np.stack(matrices) == pytest.approx(np.stack([one_by_one] * 4), abs=1e-6)


@pytest.mark.parametrize(
    ("files", "is_limited"),
    [
        ({"cpu.max": "50000 100000\n"}, True),
        ({"cpu.max": "max 100000\n"}, False),
        ({"cpu/cpu.cfs_quota_us": "100000\n", "cpu/cpu.cfs_period_us": "100000\n"}, True),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, False),
    ],
)
def test_a_containers_quota_limits_the_cores(write, tmp_path, files, is_limited):
    expected = 1 if is_limited else usable_cores(tmp_path / "absent")
    assert usable_cores(Path(write(files, "cgroup"))) == expected


def test_an_error_on_another_core_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        map_over_cores(lambda number: 1 / number, [2, 1, 0, 4])
