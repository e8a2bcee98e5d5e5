"""What edits may do to a highlight that was made by hand."""

import pytest

from lorewell import InputError, NotFoundError
from tests.support.marked_files import marked_pdf

WORDS = "did not reduce mortality"


@pytest.fixture
def paper(kb, write):
    folder = write({"trial.pdf": marked_pdf("A cover.", f"The drug {WORDS} in the self-locking ward.")})
    kb.call("add", sources=[str(folder)], project="open")
    return folder / "trial.pdf"


def test_its_words_and_its_place_outlast_any_edit(kb, paper):
    id = kb.call("highlight", id=paper.as_uri(), quotation=WORDS)["highlight"]["id"]
    for content in ("> did reduce mortality", "Only a comment.", f"> {WORDS}\n> at all"):
        with pytest.raises(InputError, match="is a highlight"):
            kb.put(content, id=id)
    kb.call("put", id=id, content=f"> {WORDS}\n\n> So they say.", metadata={"code": "x"})
    (listed,) = kb.call("list_highlights", id=paper.as_uri())["results"]
    assert (listed["text"], listed["comment"], listed["page"]) == (WORDS, "> So they say.", 2)


def test_words_that_end_inside_a_compound_are_refused_with_all_of_it(kb, paper):
    with pytest.raises(NotFoundError, match="are 'in the self-locking'"):
        kb.call("highlight", id=paper.as_uri(), quotation="in the self")


@pytest.mark.parametrize("way", ["put", "add"])
def test_it_goes_with_its_source_to_another_project(kb, connect, paper, way):
    id = kb.call("highlight", id=paper.as_uri(), quotation=WORDS)["highlight"]["id"]
    if way == "put":
        kb.call("put", id=paper.as_uri(), tags={"project": "private"})
    else:
        kb.call("add", sources=[str(paper.parent)], project="private")
    assert connect(projects=["open"]).find("mortality")["results"] == []
    assert connect(projects=["private"]).get(id)["content"] == f"> {WORDS}"
