from pathlib import Path

import pytest

import lorewell
from lorewell import InputError, SettingsError
from lorewell.core.settings import Settings
from lorewell.text.user_yaml import load_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_arguments_beat_variables_which_beat_the_file(monkeypatch, encoding):
    Path("config.toml").write_text('max_results = 1\nmax_query_chars = 1\njob_attempts = 1\nmodel_key = "s3"', encoding)
    monkeypatch.setenv("LOREWELL_MAX_RESULTS", "2")
    monkeypatch.setenv("LOREWELL_MAX_QUERY_CHARS", "2")
    settings = Settings.load(max_results=3)
    assert (settings.max_results, settings.max_query_chars, settings.job_attempts) == (3, 2, 1)
    assert "s3'" not in repr(settings)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("embeder = 'x'", "Did you mean 'embedder'"),
        ("max_results = 'many'", "positive whole number"),
        ("job_lease = -1", "positive number"),
        ("model = 5", "must be text"),
        ("model_url = 'localhost:8080'", "Start it with http"),
        ("model_url = 'http://'", "and a host"),
        ("openai_key = 'sk-abc\u2026'", "a character that no key has"),
        ("model = ", "Cannot read the settings"),
    ],
)
def test_a_bad_setting_is_explained(text, message):
    Path("config.toml").write_text(text, "utf-8")
    with pytest.raises(SettingsError, match=message):
        Settings.load()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a0: &a0 xxxxxxxx\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)), "max_yaml_kb"),
        ("[" * 33 + "]" * 33, "max_yaml_depth"),
        (f"a: &a {'[' * 20}{']' * 20}\nb: {'[' * 20}*a{']' * 20}", "max_yaml_depth"),
        ("&a [*a]", "not valid YAML"),
    ],
    ids=["many aliases", "deep", "deep through an alias", "a cycle"],
)
def test_yaml_is_measured_before_it_is_built(text, message):
    with pytest.raises(InputError, match=message):
        load_text(text, Settings(), "It")


def test_another_package_can_add_an_operation(cli, write):
    plugin = '''
from lorewell.plugins import Context, Effect, operation

@operation(Effect.READ)
def shout(context: Context, text: str) -> dict[str, str]:
    """Say it louder."""
    return {"text": text.upper()}
'''
    info = {"loud-1.dist-info/METADATA": "Name: loud\nVersion: 1\n"}
    info["loud-1.dist-info/entry_points.txt"] = "[lorewell.operations]\nshout = loud:shout\n"
    site = write({"loud.py": plugin, **info}, "site")
    assert cli("call", "shout", '{"text": "hi"}', PYTHONPATH=site).stdout == '{\n  "text": "HI"\n}\n'


def test_every_public_name_exists():
    assert [getattr(lorewell, name).__name__ for name in lorewell.__all__] == lorewell.__all__
