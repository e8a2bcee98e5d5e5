import sys

import pytest

from lorewell.core.settings import Settings
from lorewell.providers.embedders.choice import open_embedder
from tests.support.replies import ids

PLUGIN = """
from lorewell.plugins import EmbeddingModel

class Letters(EmbeddingModel):
    def embed(self, texts):
        return [[text.count(letter) for letter in self.model] for text in texts]

class Failing(EmbeddingModel):
    def embed(self, texts):
        raise RuntimeError("no GPU")

class Short(EmbeddingModel):
    def embed(self, texts):
        return []
"""
ENTRY_POINTS = """
[lorewell.embedders]
absent = not_installed:Model
letters = counting:Letters
failing = counting:Failing
short = counting:Short
other = builtins:dict
"""


@pytest.fixture(autouse=True)
def plugin(write, monkeypatch):
    package = {"counting.py": PLUGIN, "counting-1.dist-info/METADATA": "Name: counting\nVersion: 1\n"}
    package["counting-1.dist-info/entry_points.txt"] = ENTRY_POINTS
    monkeypatch.syspath_prepend(write(package, "site"))
    yield
    sys.modules.pop("counting", None)


def test_a_plugin_is_loaded_at_first_use_and_given_the_models_name():
    embedder = open_embedder(Settings(embedder="letters:a:b", embedder_query_prefix="b"))
    assert "counting" not in sys.modules
    assert embedder.query("aaabbb").tolist() == pytest.approx([0.6, 0, 0.8])
    assert embedder.name == "letters:a:b"


def test_a_plugin_serves_search_beside_broken_ones(connect):
    kb = connect(embedder="letters:abcdefghijklmnopqrstuvwxyz")
    kb.put("apricot jam", id="jam")
    kb.put("bicycle bell", id="bell")
    kb.wait()
    reply = kb.find("apricot")
    assert (ids(reply)[0], reply["method"], reply["partial"]) == ("jam", "hybrid", False)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("unknown:x", "No embedder plugin named 'unknown' is installed. Install its package"),
        ("absent:x", "The plugin absent cannot be loaded: No module named 'not_installed'. Repair or uninstall"),
        ("other:x", "The plugin other is not a subclass of EmbeddingModel. Repair or uninstall"),
        ("failing:x", "The embedder failing:x failed: no GPU. Check its plugin"),
        ("short:x", "The embedder short:x did not give one vector for each text."),
    ],
)
def test_a_broken_plugin_is_explained_and_keywords_still_find(connect, setting, message):
    kb = connect(embedder=setting)
    assert message in kb.put("apricot jam", id="jam")["warnings"][0]
    reply = kb.find("apricot")
    assert (ids(reply), reply["method"]) == (["jam"], "keyword")


def test_a_colon_in_a_servers_model_or_a_folder_names_no_plugin(tmp_path, monkeypatch):
    served = open_embedder(Settings(embedder="letters:latest", embedder_url="http://localhost:1/v1"))
    served.close()
    assert served.name == "letters:latest at localhost:1"
    (tmp_path / "letters:v2").mkdir()
    monkeypatch.chdir(tmp_path)
    assert open_embedder(Settings(embedder="letters:v2")).name == str(tmp_path.resolve() / "letters:v2")
