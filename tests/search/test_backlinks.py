"""Listing what links to an item, and the graph that is drawn of it."""

import pytest

from tests.support.replies import ids


def mentions(kb, id="rye"):
    """Each mention as its line and its words, with the link in «»."""
    kb.wait()
    found = []
    for source in kb.call("list_backlinks", id=id)["results"]:
        for each in source["mentions"]:
            words = f"{each['before']}«{each['label']}»{each['after']}"
            found.append((each["line"], f"{each['property']}: {words}" if each["property"] else words))
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wake early. Feed **the [[Rye flour|rye]]** at `dawn`. Then rest.", [(1, "Feed the «rye» at dawn.")]),
        ("# Plan\n\nFirst this. We then\nmix [[rye]] with\n[[Salt]].", [(4, "We then mix «rye» with Salt.")]),
        ("- [ ] Salt\n    - [x] Buy ==[[rye#Price]]== ^ab12\n- Oil", [(2, "Buy «rye > Price»")]),
        ("| Flour | Use |\n|---|---|\n| [[rye\\|Dark]] | Loaves |", [(3, "«Dark» — Loaves")]),
        ("> [!tip] Soak\n> See [it](rye) or [this](https://example.org/a_(b)).[^1]", [(2, "See «it» or this.")]),
        (
            "```\n[[rye]]\n```\n%% [[rye]]\n%%\nNot `[[rye]]`. Nor \\[[rye]] here. But [[rye]]",
            [(6, "But «rye»")],
        ),
        (
            '---\nmain: "[[rye]]"\nalso:\n  - "[[Salt]]"\n  - "[[rye]]"\n---\n[[rye]]',
            [(2, "main: «rye»"), (5, "also: «rye»"), (7, "«rye»")],
        ),
        ('---\nuses: ["[[Salt]]", "[[rye]]"]\n---\n', [(2, "uses: Salt, «rye»")]),
        ("![[Map]]\n![[rye|300]]\nA caption", [(2, "«rye»")]),
        ("One.\r\n\r\nUse e.g. [[rye]] here.\r\n", [(3, "Use e.g. «rye» here.")]),
        ("早起。用[[rye]]做面包。休息。", [(1, "用«rye»做面包。")]),
    ],
)
def test_a_backlink_is_quoted_in_its_sentence_or_property(kb, text, expected):
    kb.put("It ferments fast.", id="rye", title="Rye flour")
    kb.put(text, id="loaf")
    assert mentions(kb) == expected


def test_a_long_sentence_is_cut_and_many_links_are_counted(kb):
    kb.put("It ferments fast.", id="rye")
    kb.put("word " * 500 + "[[rye]]" + " word" * 500 + "\n\n[[rye]]" * 11, id="loaf")
    kb.wait()
    (source,) = kb.call("list_backlinks", id="rye")["results"]
    assert (len(source["mentions"]), source["mention_count"]) == (10, 12)
    first = source["mentions"][0]
    assert first["before"].startswith("…word word")
    assert first["after"].endswith("word word…")
    assert len(first["before"] + first["after"]) < 400


def test_only_the_links_that_mean_this_item_are_quoted(kb, write):
    log = "Cold at [[north/Tides]].\n\nWarm at [the south](south/Tides.md)."
    root = write({"north/Tides.md": "High water.", "south/Tides.md": "Low water.", "log.md": log})
    kb.add(root)
    kb.call("put", id=str(root / "log.md"), notes="Ask about [[south/Tides]].")
    south = str(root / "south/Tides.md")
    assert mentions(kb, south) == [(3, "Warm at «the south»."), (1, "Ask about «south/Tides».")]
    (source,) = kb.call("list_backlinks", id=south)["results"]
    assert [each["field"] for each in source["mentions"]] == ["content", "notes"]


@pytest.mark.databases
def test_backlinks_are_paged_and_kept_apart_from_the_edges_that_people_make(kb):
    kb.put("It ferments fast.", id="rye")
    for id in "abc":
        kb.put("Uses [[rye]].", id=id)
    kb.put("No link.", id="oven")
    kb.call("create_edge", from_id="oven", to_id="rye")
    kb.wait()
    page = kb.call("list_backlinks", id="rye", limit=2, offset=1)
    assert (ids(page), page["total"]) == (["b", "a"], 3)
    made = kb.call("resolve_edges", id="rye", links=False)
    assert [edge["id"] for group in made["edges"].values() for edge in group] == ["oven"]

    (edge,) = kb.call("query_edge", from_id="a", to_id="rye")["results"]
    kb.call("update_edge", edge_id=edge["edge_id"], explanation="its main flour")
    assert mentions(kb) == [(1, "Uses «rye».")] * 3
    assert kb.call("list_backlinks", id="absent") == {"results": [], "count": 0, "total": 0}


@pytest.mark.databases
def test_the_graph_can_leave_out_attachments_and_what_only_they_lead_to(kb, write):
    notes = {"Films.md": "![[Table.base]] and [[Solaris]]", "Books.md": "![[Table.base]]", "Solaris.md": "An ocean."}
    root = write(notes | {"Table.base": "views:\n  - type: table\n    name: All\n"})
    kb.add(root)
    kb.wait()

    def titles(**arguments):
        return sorted(node["title"] for node in kb.call("get_graph", **arguments)["nodes"])

    films = str(root / "Films.md")
    assert titles(id=films) == ["Books", "Films", "Solaris", "Table.base"]
    assert titles(id=films, attachments=False) == ["Films", "Solaris"]
    assert titles(attachments=False) == ["Books", "Films", "Solaris"]
    assert [kb.call("get_graph", attachments=False, limit=limit)["complete"] for limit in (2, 3)] == [False, True]
