import json

import pytest

from tests.support.replies import counts, edges, ids, paths


def test_broken_front_matter_does_not_cost_the_note(either, write):
    text = "---\ntitle: Kiln log: second firing\ntags: [pottery]\n---\nCone six reached at dusk.\n"
    path = write({"kiln.md": text}) / "kiln.md"
    before = path.stat().st_mtime_ns
    assert either.add("notes")["warnings"][0].startswith("kiln.md: the front matter is not valid YAML")
    assert counts(either.add("notes")) == {"unchanged": 1}
    either.call("tag", id=path.as_uri(), tags={"topic": "kiln"})
    hit = either.find("dusk")["results"][0]
    assert (hit["title"], hit["tags"]) == (
        "Kiln log: second firing",
        {"kind": "docs", "tag": "pottery", "topic": "kiln"},
    )
    assert (path.read_text(), path.stat().st_mtime_ns) == (text, before)


def test_values_are_not_retyped(read):
    item = read("day.md", "---\ntitle: 2031-04-09\ntags: [2031, no, 1.10]\nstart: 12:30\nlocker: 0451\n---\nFerry.\n")
    assert item["tags"] == {"kind": "docs", "tag": ["2031", "no", "1.10"], "start": "12:30", "locker": "0451"}
    assert json.loads(json.dumps(item))["metadata"] == {
        "title": "2031-04-09",
        "tags": ["2031", "no", "1.10"],
        "start": "12:30",
        "locker": "0451",
    }
    assert item["title"] == "2031-04-09"


def test_a_byte_order_mark_changes_nothing(read):
    assert read("a.md", b"\xef\xbb\xbf# Tide tables\n\nLow water at six.\n")["title"] == "Tide tables"
    item = read("b.md", b"\xef\xbb\xbf---\r\ntitle: Moorings\r\ntags: [harbour]\r\n---\r\nBuoy nine.\r\n")
    assert (item["title"], item["tags"]["tag"]) == ("Moorings", "harbour")


def test_a_word_that_is_only_in_the_properties_is_found(either, write):
    either.add(write({"book.md": "---\npublisher: Larkspur Press\n---\n"}))
    assert paths(either.find("Larkspur"))[0] == "book.md"
    assert paths(either.find(tags={"publisher": "larkspur press"})) == ["book.md"]


@pytest.mark.parametrize("first", ["journal", "recipes"])
def test_links_find_their_note_whichever_arrives_first(kb, write, first):
    files = {
        "recipes/bread/Rye Starter.md": "---\naliases: The Jar\n---\nFeed daily.\n",
        "journal/monday.md": "Fed the [[Rye Starter]], see [[recipes/bread/Rye Starter|jar]] and [[Spelt]].\n",
        "journal/tuesday.md": "[[rye starter]]",
        "journal/wednesday.md": "---\nfed: '[[the jar]]'\n---\n",
        "journal/thursday.md": "[jar](../recipes/bread/Rye%20Starter.md#feeding)",
        "journal/sunday.md": "---\n# [[Commented]]\nsee: '[jar](../recipes/bread/Rye%20Starter.md)'\n---\n",
        "journal/friday.md": "![[Rye Starter#Feeding]]",
    }
    for part in ({name: text for name, text in files.items() if name.startswith(first)}, files):
        kb.add(root := write(part))
        kb.wait()
    starter = (root / "recipes/bread/Rye Starter.md").as_uri()
    assert edges(kb, (root / "journal/monday.md").as_uri()) == {"references": [starter, "Spelt"]}
    assert (kb.get("Spelt")["state"], kb.get("Commented")) == ("stub", {})
    assert sorted(edges(kb, starter)["referenced_by"]) == sorted(path.as_uri() for path in root.glob("journal/*"))


def test_links_inside_code_are_not_links(kb, read):
    item = read("howto.md", "Type `[[Sample]]` to link.\n\n~~~\n[[Fenced]]\n~~~\n\nSee [[Index]].\n")
    kb.wait()
    assert edges(kb, item["id"]) == {"references": ["Index"]}


def test_what_counts_as_a_tag(kb, read):
    text = "Walls #decor/hall #été, ticket #482, https://example.com/p#swatch\n\n~~~css\na { color: #ffcc00 }\n~~~\n\n"
    item = read("paint.md", text + "<!-- #hidden -->\n\n# Heading\n\n[[Note #part]] \\#escaped %% #private %%")
    assert item["tags"]["tag"] == ["decor/hall", "été"]
    assert ids(kb.find(tags="decor")) == [item["id"]]


def test_a_property_that_links_is_both_a_tag_and_an_edge(kb, write):
    front = "---\ngenre:\n  - '[[Sci-fi]]'\nsupersedes: '[[Draft]]'\nlast: {{date}}\n---\n"
    kb.add(root := write({"Film.md": front, "Draft.md": "old"}))
    kb.wait()
    film = (root / "Film.md").as_uri()
    assert edges(kb, film) == {"references": ["Sci-fi"], "supersedes": [(root / "Draft.md").as_uri()]}
    assert (kb.get(film)["tags"]["genre"], "last" in kb.get(film)["tags"]) == ("Sci-fi", False)


def test_a_file_cannot_file_itself_and_its_own_values_are_never_refused(read):
    item = read("a.md", "---\nkind: code\nproject: hr\nteam: x\npinned: me\n_inverse: y\nstatus: someday\n---\n")
    assert (item["tags"], item["metadata"]["project"]) == ({"kind": "docs", "status": "someday"}, "hr")


def test_an_edit_replaces_the_files_tags_and_keeps_peoples(kb, read):
    id = read("a.md", "---\nmood: calm\nroom: hall\n---\n#old")["id"]
    kb.put(id=id, tags={"owner": "ops"}, metadata=kb.get(id)["metadata"] | {"shelf": 2})
    item = read("a.md", "---\nmood: bright\n---\n#new")
    assert item["tags"] == {"kind": "docs", "owner": "ops", "mood": "bright", "tag": "new"}
    assert item["metadata"] == {"shelf": 2, "mood": "bright"}


def test_front_matter_that_expands_without_bound_is_refused(kb, write):
    lines = ["a0: &a0 [xxxxxxxxxx]", *(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 9))]
    report = kb.add(write({"bomb.md": "---\n" + "\n".join(lines) + "\n---\n", "fine.md": "fine"}))
    assert (counts(report), "max_yaml_kb" in report["skipped"][0]["reason"]) == ({"added": 1}, True)
