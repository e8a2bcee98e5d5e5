"""New files are saved many at a time, with the results that they would have one by one."""

import pytest

from tests.support.replies import edges

pytestmark = pytest.mark.databases


def test_new_files_take_over_stubs_and_a_copy_among_them_is_linked(kb, write):
    kb.put("See [[Kiln]] and [[Glazes]].", id="plan")
    kb.wait()
    folder = write({"Clay.md": "Wedge it.", "Copy.md": "Wedge it.", "Glazes.md": "#shino", "Kiln.md": "[[Clay]]"})
    assert (kb.add(folder)["added"], kb.wait()["failed"]) == (4, 0)
    ids = {name: (folder / f"{name}.md").as_uri() for name in ("Clay", "Copy", "Glazes", "Kiln")}
    assert kb.get("plan")["tags"]["references"] == [ids["Kiln"], ids["Glazes"]]
    assert edges(kb, ids["Copy"])["duplicates"][0] == ids["Clay"]
    assert (kb.get(ids["Glazes"])["tags"]["tag"], kb.get("Kiln")) == ("shino", {})


def test_one_refused_file_does_not_take_its_batch_with_it(connect, write):
    developer = connect(role="developer")
    added = developer.add(write({"a.py": "a = 1", "b.md": "Only for documenters", "c.py": "c = 3"}))
    assert (added["added"], [skipped["source"][-4:] for skipped in added["skipped"]]) == (2, ["b.md"])


def test_an_edited_flow_runs_for_every_file(kb, write):
    rules = "rules:\n  - when: item.content_length > 4\n    do: tag\n    with: {id: '{item.id}', tags: {size: long}}\n"
    kb.put(rules, id=".state/after-write")
    kb.add(write({f"{number}.md": "x" * (number + 1) for number in range(70)}))
    assert kb.wait()["failed"] == 0
    assert kb.call("list_items", tags={"size": "long"}, limit=100)["count"] == 66
