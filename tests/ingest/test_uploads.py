import base64

import pytest

from lorewell import InputError, LimitError
from lorewell.server import mcp_tools
from tests.support.replies import ids


def encoded(text, encoding="utf-8"):
    return base64.b64encode(text.encode(encoding)).decode()


def test_a_file_is_indexed_from_its_bytes_in_base64(kb):
    content = encoded("Quinces keep.", "utf-16")
    made = kb.call("upload_file", name="notes/fruit.txt", content=content, dimensions="Food", project="shop")
    assert (made["status"], made["content"], made["id"].rpartition("/")[2]) == ("created", "Quinces keep.", "fruit.txt")
    assert ids(kb.find("quinces", tags={"dimension": "Food", "project": "shop"})) == [made["id"]]


def test_in_a_folder_a_file_replaces_the_one_at_its_path(kb):
    kb.call("upload_file", folder="notes", name="fruit/a.md", content=encoded("Quinces"))
    again = kb.call("upload_file", folder="notes", name="fruit/a.md", content=encoded("Pears"))
    assert (again["id"], again["status"], again["content"]) == ("upload::notes/fruit/a.md", "updated", "Pears")


def test_base64_may_be_broken_into_lines(kb):
    text = "Quinces keep. " * 20
    assert kb.call("upload_file", name="a.txt", content=base64.encodebytes(text.encode()).decode())["content"] == text


@pytest.mark.parametrize("content", ["Not base64!", "abc", "señor", 5, ["YQ=="]])
def test_content_that_is_not_base64_is_refused(kb, content):
    with pytest.raises(InputError, match=r"Bad content for upload_file.*base64"):
        kb.call("upload_file", name="a.txt", content=content)


def test_a_file_over_the_limit_is_refused(connect):
    with pytest.raises(LimitError, match="max_file_mb"):
        connect(max_file_mb=0.001).call("upload_file", name="a.txt", content=encoded("word " * 400))


def test_the_route_and_the_operation_make_the_same_item(server):
    made = server.http.post("/api/uploads?name=a.md", content="Quinces").json()
    assert server.call("upload_file", name="a.md", content=encoded("Quinces")) == made | {"status": "unchanged"}
    assert "for upload_file" in server.http.post("/api/uploads?name=%20", content="Quinces").json()["error"]


def test_no_model_is_offered_it(kb):
    assert "upload_file" not in mcp_tools.NAMES
    agents = kb.call("list_agents")["agents"]
    assert agents
    assert [agent["name"] for agent in agents if "upload_file" in agent["tools"]] == []
