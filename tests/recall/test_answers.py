import asyncio
import time

import pytest

from lorewell import SettingsError
from lorewell.core.settings import Settings
from lorewell.providers.llm import LanguageModel

pytestmark = pytest.mark.databases

FILES = {
    "api.md": "# API\n\n## Limits\n\nThe rate limit is 100 requests a minute.\n\n## Errors\n\nErrors come as JSON.\n",
    "office.md": "The plants are watered on Fridays.\n",
}
QUESTION = "What is the rate limit?"


@pytest.fixture
def _docs(kb, write):
    kb.add(write(FILES))


def test_without_a_model_the_answer_is_cited_excerpts(either, write):
    either.add(write(FILES))
    either.wait()
    reply = either.ask(QUESTION)
    assert reply["answer"] == "[1] API\n\nLimits\n\nThe rate limit is 100 requests a minute."
    (cited,) = reply["citations"]
    assert (reply["method"], cited["number"], cited["source"]) == ("extractive", 1, "api.md")
    assert (cited["location"]["start_line"], cited["location"]["end_line"]) == (1, 5)


def test_with_nothing_relevant_it_says_so(either, write):
    either.add(write(FILES))
    either.wait()
    reply = either.ask("Which painter founded cubism one Friday in Paris?")
    assert (reply["answer"], reply["citations"]) == ("Nothing relevant was found in the knowledge base.", [])


@pytest.mark.usefixtures("_docs")
@pytest.mark.parametrize(
    ("name", "path"), [("llama3:8b", "/v1/chat/completions"), ("anthropic:claude-sonnet-5-5", "/v1/messages")]
)
def test_a_model_writes_the_answer_and_invented_citations_are_dropped(connect, model, monkeypatch, name, path):
    monkeypatch.setenv("OPENAI_API_KEY", "vendor-secret")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "vendor-secret")
    model.reply = "It is 100 a minute [1, 7]. Trust me [9]. See `limits[3]` or argv[0]."
    reply = connect(**model.settings(name)).ask(QUESTION)
    assert reply["answer"] == "It is 100 a minute [1]. Trust me. See `limits[3]` or argv[0]."
    assert (reply["method"], [cited["source"] for cited in reply["citations"]]) == ("llm", ["api.md"])
    (request,) = model.requests
    assert request["path"].startswith(path)
    assert ("100 requests a minute" in model.prompts[0], "Fridays" in model.prompts[0]) == (True, False)
    assert "vendor-secret" not in str(request["headers"])


@pytest.mark.usefixtures("_docs")
def test_a_vendors_key_in_the_environment_is_enough(kb, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    model.reply = "A hundred [1]."

    async def from_a_notebook():
        return kb.ask(QUESTION)

    reply = asyncio.run(from_a_notebook())
    assert (reply["answer"], reply["model"]) == ("A hundred [1].", "openai:gpt-6-luna")
    body = model.requests[0]["body"]
    assert (body["reasoning"]["effort"], body["store"]) == ("low", False)


@pytest.mark.usefixtures("_docs")
@pytest.mark.parametrize(("status", "reply"), [(500, ""), (429, ""), (401, ""), (200, "")])
def test_a_failing_model_leaves_excerpts_that_say_so(connect, model, status, reply):
    model.status = status
    model.reply = reply
    answer = connect(**model.settings()).ask(QUESTION)
    assert (answer["method"], len(answer["citations"])) == ("extractive", 1)
    assert answer["warnings"][0].startswith("These are excerpts, not a written answer. The model scripted")


@pytest.mark.usefixtures("_docs")
def test_a_slow_model_is_given_up_on(connect, model):
    model.reply = lambda prompt: time.sleep(3) or "Late [1]."
    assert "within 0.3 seconds" in connect(**model.settings(), model_timeout=0.3).ask(QUESTION)["warnings"][0]


@pytest.mark.usefixtures("_docs")
def test_an_answer_without_citations_is_flagged(connect, model):
    model.reply = "Probably a hundred."
    reply = connect(**model.settings()).ask(QUESTION)
    assert (reply["citations"], "cited none" in reply["warnings"][0]) == ([], True)


def test_which_model_the_settings_choose(monkeypatch):
    def chosen(**settings):
        model = LanguageModel.configured(Settings(**settings))
        return model and (str(model), model.chosen)

    assert chosen() is None
    with pytest.raises(SettingsError, match="needs a key"):
        chosen(model="openai:gpt-6.1-sol")
    with pytest.raises(SettingsError, match="no known vendor"):
        chosen(model="gpt-6.1-sol")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    assert chosen() == ("openai:gpt-6-luna", False)
    assert chosen(anthropic_key="key") == ("anthropic:claude-sonnet-5-5", True)
    assert chosen(model="none") is None
