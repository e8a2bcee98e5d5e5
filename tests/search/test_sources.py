import json

import pytest

from lorewell import InputError, NotFoundError
from tests.support import shelves
from tests.support.replies import ids
from tests.support.vendors import Say

QUESTION = "Does caffeine delay sleep?"
EASY = "gpt-6-luna"


@pytest.fixture
def files(kb, tmp_path):
    return shelves.fill(kb, tmp_path)


@pytest.mark.databases
def test_find_and_ask_keep_to_the_chosen_sources(kb, files, tmp_path):
    smith = {files["smith"], "mark"}
    choices = [
        {"ids": ["@smith2004"]},
        {"ids": "smith2004"},
        {"ids": ["smith.pdf"]},
        {"tags": {"year": ">2000"}},
        {"folder": tmp_path / "papers"},
        {"folder": "papers"},
        {"collection": "thesis"},
        {"collection": "Thesis/Sleep", "tags": {"surname": "Chen"}},
    ]
    for choice in choices:
        assert set(ids(kb.find("caffeine delays onset", bias={"diary": 5}, **choice))) == smith, choice
        cited = {each["work"]["key"] for each in kb.ask(QUESTION, **choice)["citations"]}
        assert cited == {"smith2004"}, choice
    assert [each["id"] for each in kb.ask(QUESTION, ids=["diary"])["citations"]] == ["diary"]
    assert kb.ask(QUESTION, ids=["@berg2010"])["answer"] == "Nothing relevant was found in the chosen sources."


@pytest.mark.usefixtures("files")
def test_an_unknown_or_empty_choice_is_refused(kb, connect):
    refusals = [
        ({"ids": ["@smith2004", "@nobody"]}, NotFoundError, "no item or citation key '@nobody'"),
        ({"ids": []}, InputError, "no source is chosen"),
        ({"folder": "elsewhere"}, NotFoundError, "No file under the folder 'elsewhere'"),
        ({"collection": "Theses"}, NotFoundError, "Did you mean 'Thesis'"),
        ({"ids": ["diary"], "collection": "Thesis"}, NotFoundError, "No item is among the chosen sources"),
    ]
    for choice, error, message in refusals:
        for name, argument in (("find", "query"), ("rag_query", "query"), ("chat", "message")):
            with pytest.raises(error, match=message):
                kb.call(name, **{argument: QUESTION}, **choice)
    with pytest.raises(NotFoundError, match="No item is among the chosen sources"):
        kb.ask(QUESTION, tags={"year": ">2050"})
    assert kb.call("list_conversations")["count"] == 0

    kb.put("Caffeine delays sleep.", id="private", tags={"project": "secret"})
    assert ids(connect(project="open").find("caffeine", ids=["private"])) == ["private"]
    with pytest.raises(NotFoundError, match="no item or citation key 'private'"):
        connect(projects=["open"]).find("caffeine", ids=["private"])


@pytest.mark.usefixtures("files")
def test_a_conversation_keeps_to_its_sources_until_they_are_dropped(kb):
    first = kb.call("chat", message=QUESTION, ids=["@muller1999"])
    assert first["answer"].endswith("[1] [[@muller1999|Müller 1999]]")
    second = kb.call("chat", message="onset of sleep, caffeine", conversation_id=first["conversation_id"])
    assert (second["sources"]["ids"], "smith.pdf" in second["answer"]) == (["@muller1999"], False)
    third = kb.call("chat", message="forty minutes", conversation_id=first["conversation_id"], all_sources=True)
    assert (third["sources"], third["answer"].endswith("|Smith and Chen 2004, page 2]]")) == (None, True)


@pytest.mark.usefixtures("files")
def test_an_agents_tools_cannot_search_beyond_the_chosen_sources(kb, vendors):
    calls = [
        ("query_nodes", {"query": "caffeine"}),
        ("query_nodes", {}),
        ("search_content_embeddings", {"query": "Caffeine", "match": "exact"}),
        ("search_content_embeddings", {"query": "caffeine", "id": "diary"}),
        ("web_search", {"query": "caffeine"}),
        ("delegate", {"task": "Search for caffeine."}),
    ]
    vendors.script[EASY] = [Say(calls=calls), "It does not."]
    turn = kb.call("chat", message=QUESTION, ids=["@muller1999"])
    messages = kb.call("get_conversation", id=turn["conversation_id"])["messages"]
    tools = sorted((each["data"] for each in messages if each["role"] == "tool"), key=lambda tool: tool["id"])
    assert [tool["ok"] for tool in tools] == [True, True, True, False, False, False]
    assert [set(ids(json.loads(tool["result"]))) for tool in tools[:3]] == [{"@muller1999"}] * 3
    assert turn["workers"] == []
    told = json.dumps(vendors.sent(EASY)[0])
    assert ("The user has chosen the sources" in told, "A habit of coffee" in told) == (True, True)
