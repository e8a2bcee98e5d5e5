import pytest

from lorewell import SettingsError
from lorewell.core.settings import Settings, config_path, save_settings
from lorewell.sessions.workplaces import Workplace

TYPED = 'team = "field\xa0crew"\nmax_results = 7\n'


@pytest.mark.parametrize(
    "text",
    [
        f"Put this in config.toml:\n\n```toml\n{TYPED}```\n\nThat's all. Then run:\n```sh\nX=1 lorewell doctor\n```",
        "1. Add:\n   ~~~\n   team = 'field\xa0crew'\n   max_results = 7\n   ~~~",
        'team = "field\xa0crew"\nAnd add:\n```toml\nmax_results = 7\n```\n',
        f"toml\nCopy code\n{TYPED}",
        TYPED.replace(" ", "\xa0"),
        "\u200bteam\t=\u2009\u201cfield\xa0crew\u201d\u200b\n\ufeffmax_results = 7",
        TYPED.replace("\n", "\r"),
    ],
    ids=["fence", "in a list", "appended", "labels", "no-break spaces", "marks and quotes", "CR"],
)
def test_pasted_settings_are_read_and_survive_a_save(text):
    config_path().write_bytes(text.encode())
    assert (Settings.load().team, Settings.load().max_results) == ("field\xa0crew", 7)
    save_settings({"model": "none"})
    assert (Settings.load().team, Settings.load().max_results, Settings.load().model) == ("field\xa0crew", 7, "none")


def test_a_fence_inside_a_string_is_part_of_it():
    config_path().write_bytes('embedder_query_prefix\xa0= """\n```\n\u201cq\u201d\xa0\n```\n"""\n'.encode())
    assert Settings.load().embedder_query_prefix == "```\n\u201cq\u201d\xa0\n```\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("```toml\nmax_results = 7\nteam = \u201ccrew\n```".encode(), "Line 3 has a curly quote"),
        (b"```yaml\nteam: crew\n```", "code fence on line 1 holds yaml"),
        ('team = "équipe"'.encode("cp1252"), "team in .* Save it as UTF-8"),
        (b'store = "C:\\Users\\kb.db"', "line 1.* single quotes"),
        (b"\nembedder = none", "line 2.* Put text in quotes"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(content, message):
    config_path().write_bytes(content)
    with pytest.raises(SettingsError, match=message):
        Settings.load()


def test_blanks_around_a_variables_value_are_dropped_unless_they_count(monkeypatch):
    given = {"MODEL_KEY": "\u200b secret\xa0\n", "REFRESH": "none\r", "HISTORY": " none\u200b", "TEAM": " "}
    for name, value in (given | {"EMBEDDER_QUERY_PREFIX": "query: "}).items():
        monkeypatch.setenv(f"LOREWELL_{name}", value)
    settings = Settings.load()
    assert (settings.model_key, settings.refresh, settings.history, settings.team) == ("secret", "none", 0, "backend")
    assert settings.embedder_query_prefix == "query: "


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("MODEL", "\u201cnone\u201d", "curly quotes"),
        ("MAX_RESULTS", "\u20187\u2019", "curly quotes"),
        ("MODEL_URL", "http://127.0.0.1/\u200bv1", "a zero width space"),
        ("MODEL_KEY", "sec\xa0ret", "a no-break space"),
    ],
)
def test_a_variable_with_a_pasted_character_is_refused_by_name(monkeypatch, name, value, cause):
    monkeypatch.setenv(f"LOREWELL_{name}", value)
    with pytest.raises(SettingsError, match=f"LOREWELL_{name} has .*{cause}"):
        Settings.load()


def test_a_projects_file_may_be_pasted(write):
    root = write({".lorewell.toml": "```toml\rcapture\xa0=\xa0false\r```\r"})
    assert (Workplace.at(root).capture, Workplace.at(root).recall) == (False, True)
