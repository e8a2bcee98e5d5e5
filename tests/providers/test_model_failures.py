"""How the failures of models are worded, whatever form a server gives them."""

import json

import pytest

from lorewell.core.errors import OutageError, ProviderError
from lorewell.providers.error_bodies import message_in
from lorewell.providers.llm import LanguageModel
from tests.support.standins import StandIn

KEY = "a-secret-key"


class Failing(StandIn):
    """A server that answers every request with one status and body."""

    def __init__(self, status, body):
        super().__init__()
        self.reply = status, body if isinstance(body, dict) else [body.encode()]

    def respond(self, path, body):
        return self.reply


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"error": {"message": "No such model.", "type": "invalid_request_error", "code": None}}, "No such model"),
        ({"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}, "Overloaded"),
        ({"error": 'model "rye" not found'}, 'model "rye" not found'),
        ({"object": "error", "message": "Too long", "code": 400}, "Too long"),
        ({"detail": [{"loc": ["body"], "msg": "Field required"}]}, "Field required"),
        ([{"error": {"code": 429, "message": "Quota exceeded"}}], "Quota exceeded"),
        ({"error": {"message": 'Upstream: {"error": {"message": "No credit"}}'}}, "No credit"),
        ({"error": {"message": "Error code: 400 - {'error': {'code': 7}}"}}, "Error code: 400"),
        ({"error": {"message": f"Wrong key {KEY}"}}, "Wrong key …"),
        ({"code": 7}, ""),
        ("Bad gateway\n", "Bad gateway"),
        ("<html><body>502</body></html>", ""),
    ],
)
def test_the_message_is_found_in_any_body(body, message):
    assert message_in(body, KEY) == message
    assert message_in(json.dumps(body, indent=2) if not isinstance(body, str) else body, KEY) == message


@pytest.mark.parametrize("vendor", ["openai", "anthropic"])
@pytest.mark.parametrize(
    ("status", "body", "sentences"),
    [
        (
            401,
            {"error": {"type": "authentication_error", "message": f"Wrong key {KEY}."}},
            "did not accept the key (401): Wrong key …. Check the setting model_key.",
        ),
        (
            404,
            {"error": {"type": "not_found_error", "code": "model_not_found", "message": "model: m"}},
            "was not found (404): model: m. Check its name and address in the settings.",
        ),
        (
            429,
            {"error": {"type": "rate_limit_error", "message": "Slow down"}},
            "is getting too many requests (429): Slow down. Wait a little, and try again.",
        ),
        (502, "<html>Bad gateway</html>", "had a fault on its server (502). Try again, or choose another model."),
    ],
)
def test_a_failure_is_the_same_sentences_in_chat_and_elsewhere(connect, vendor, status, body, sentences):
    with Failing(status, body) as server:
        kb = connect(model=f"{vendor}:m", model_url=server.url, model_key=KEY)
        kb.put("Rye ferments fast.", id="rye")
        assert kb.call("chat", message="Hello")["error"] == f"The model m {sentences}"
        with pytest.raises(ProviderError) as raised:
            kb.call("integrate", item_id="rye")
        assert str(raised.value) == f"The model m {sentences}"


@pytest.mark.parametrize("vendor", ["openai", "anthropic"])
def test_an_error_in_the_middle_of_a_stream_is_a_sentence(connect, vendor):
    error = {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
    with Failing(200, f"event: error\ndata: {json.dumps(error)}\n\n") as server:
        reply = connect(model=f"{vendor}:m", model_url=server.url).call("chat", message="Hello")
    assert ": Overloaded. Try again" in reply["error"]
    assert "{" not in reply["error"]


def test_an_embedders_failure_is_a_sentence(connect):
    with Failing(503, {"error": {"message": "Loading the model"}}) as server:
        [warning] = connect(embedder="words-8", embedder_url=server.url).put("Rye.")["warnings"]
    assert "answered 503: Loading the model. Check its server" in warning


@pytest.mark.parametrize("vendor", ["openai", "anthropic"])
@pytest.mark.parametrize("body", ["<html>Welcome</html>", {"error": {"message": "No model is loaded"}}, {}])
def test_a_reply_that_is_no_answer_fails_in_sentences(connect, vendor, body):
    with Failing(200, body) as server:
        kb = connect(model=f"{vendor}:m", model_url=server.url)
        kb.put("Rye ferments fast.", id="rye")
        with pytest.raises(ProviderError) as raised:
            kb.call("integrate", item_id="rye")
        errors = [str(raised.value), kb.call("chat", message="Hello")["error"]]
    for error in errors:
        assert "model m " in error
        assert "{" not in error
        assert "[" not in error


def test_neither_an_unreadable_reply_nor_a_fault_of_our_own_is_an_outage(connect, monkeypatch):
    with Failing(200, {}) as server:
        kb = connect(model="anthropic:m", model_url=server.url)
        kb.put("Rye ferments fast.", id="rye")
        with pytest.raises(ProviderError, match="sent no answer") as raised:
            kb.call("integrate", item_id="rye")
        assert not isinstance(raised.value, OutageError)
        monkeypatch.setattr(LanguageModel, "client", None)
        with pytest.raises(TypeError):
            kb.call("integrate", item_id="rye")
