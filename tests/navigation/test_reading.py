"""`get` with a place, an outline or a page."""

import pytest

from lorewell import InputError, NotFoundError
from tests.support.samples import pdf

CODE = """import time

LIMIT = 30


class Session:
    retries = 3

    # Ends it.
    @logged
    def close(self):
        return time.time()

    @property
    def age(self):
        return 1

    @age.setter
    def age(self, value):
        pass


class Pool:
    def close(self):
        pass
"""
GUIDE = """# Guide

## Linux

### Install

Use apt.

## Windows

### Install

Use winget.

## Rate limits!

Ten a second.
"""


def shown(item):
    extent = item["extent"]
    return extent["name"], extent["start_line"], extent["end_line"]


def entries(item):
    return [tuple(entry.values()) for entry in item["outline"]]


@pytest.mark.databases
def test_a_symbol_comes_with_its_comments_and_says_what_is_left_out(kb, add):
    root = add({"src/pool.py": CODE})
    item = kb.get("src/pool.py::Session.close")
    assert item["id"] == (root / "src/pool.py").as_uri()
    assert item["content"] == "    # Ends it.\n    @logged\n    def close(self):\n        return time.time()\n"
    assert item["extent"] == {
        "start_line": 9,
        "end_line": 12,
        "total_lines": 25,
        "name": "Session.close",
        "next_offset": None,
        "note": "This is lines 9-12 of 25: Session.close. Left out: lines 1-8 and lines 13-25.",
        "page": None,
        "page_label": None,
    }


def test_a_plain_get_gives_everything(kb):
    text = "A line of some length.\n" * 20_000
    kb.put(text, id="long")
    item = kb.get("long")
    assert (item["content"] == text, item["extent"], item["outline"]) == (True, None, None)


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("::LIMIT", ("LIMIT", 3, 3)),
        ("::retries", ("Session.retries", 7, 7)),
        ("::Pool::close()", ("Pool.close", 24, 25)),
        ("#Pool", ("Pool", 23, 25)),
        ("::age", ("Session.age", 14, 20)),
        (":3", ("", 3, 3)),
        (":3:7", ("", 3, 3)),
        (":6-7", ("", 6, 7)),
        ("#L6-L7", ("", 6, 7)),
        (":23-", ("", 23, 25)),
        (":23-900", ("", 23, 25)),
    ],
)
def test_each_form_of_a_place_after_each_form_of_a_name(kb, add, place, expected):
    file = add({"src/pool.py": CODE}) / "src/pool.py"
    for name in ("pool.py", str(file), file.as_uri()):
        item = kb.get(name + place)
        assert shown(item) == expected
        assert item["content"].splitlines() == CODE.splitlines()[expected[1] - 1 : expected[2]]


@pytest.mark.parametrize(
    ("place", "error", "message"),
    [
        ("::close", InputError, r"may be Session.close \(lines 9-12\), Pool.close \(lines 24-25\)"),
        ("::clsoe", NotFoundError, "has no symbol 'clsoe'. The nearest: Session.close, Pool.close"),
        ("::zzz", NotFoundError, "It has LIMIT, Session, "),
        (":26", InputError, "has lines 1 to 25, and so no line 26"),
        (":0-3", InputError, "no line 0"),
        (":9-3", InputError, "end before they start"),
    ],
)
def test_a_place_that_is_not_there_is_explained(kb, add, place, error, message):
    add({"pool.py": CODE})
    with pytest.raises(error, match=message):
        kb.get(f"pool.py{place}")


def test_a_heading_gives_its_section_and_a_repeated_one_needs_its_parent(kb):
    kb.put(GUIDE, id="guide")
    assert kb.get("guide#Linux")["content"] == "## Linux\n\n### Install\n\nUse apt.\n\n"
    assert shown(kb.get("guide#rate-limits")) == ("Guide > Rate limits!", 15, 17)
    assert shown(kb.get("guide#Windows > Install")) == ("Guide > Windows > Install", 11, 14)
    heading = kb.find("winget")["results"][0]["location"]["heading"]
    assert kb.get(f"guide#{heading}")["content"] == "### Install\n\nUse winget.\n\n"
    with pytest.raises(InputError, match=r"Guide > Linux > Install \(lines 5-8\), Guide > Windows > Install"):
        kb.get("guide#Install")


def test_an_id_that_looks_like_a_place_is_taken_whole(kb, add):
    kb.put("one\ntwo\n", id="issue")
    kb.put("Its own text", id="issue:2")
    kb.put("# A\n\nSharp\n\n# B\n", id="c#")
    add({"f#.md": "# Pipes\n\nForward.\n"})
    assert kb.get("issue:2")["content"] == "Its own text"
    assert kb.get("issue:2#L1-L1")["content"] == "Its own text"
    assert kb.get("c##A")["content"] == "# A\n\nSharp\n\n"
    assert kb.get("f#.md")["extent"] is None
    assert shown(kb.get("f#.md#Pipes")) == ("Pipes", 1, 3)
    assert kb.get("absent#Heading") == {}


def test_a_place_in_an_earlier_version(kb):
    kb.put("# Plan\n\nOld\n", id="plan")
    kb.put("Intro\n\n# Plan\n\nNew\n", id="plan")
    assert [kb.get(name)["content"] for name in ("plan@V{1}#Plan", "plan#Plan@V{1}")] == ["# Plan\n\nOld\n"] * 2


def test_the_outline_of_code_prose_and_settings(kb, add):
    add({"pool.py": CODE, "guide.md": GUIDE, "ci.yaml": "name: ci\njobs:\n  test: 1\n", "plain.txt": "Words\n"})
    outline = kb.get("pool.py", outline=True)
    assert outline["content"] == ""
    assert entries(outline)[:4] == [
        ("LIMIT", "value", 0, 3, 3),
        ("Session", "type", 0, 6, 20),
        ("Session.retries", "value", 1, 7, 7),
        ("Session.close", "function", 1, 9, 12),
    ]
    assert entries(kb.get("guide.md#Linux", outline=True)) == [
        ("Linux", "heading", 1, 3, 8),
        ("Install", "heading", 2, 5, 8),
    ]
    assert entries(kb.get("ci.yaml", outline=True)) == [("name", "value", 0, 1, 1), ("jobs", "value", 0, 2, 3)]
    assert (
        "The file has no definitions, headings or pages that are known."
        in kb.get("plain.txt", outline=True)["extent"]["note"]
    )


def test_the_pages_of_a_pdf(kb, add):
    add({"paper.pdf": pdf("Tides rise twice a day.", "Neap tides are the weakest.")})
    assert entries(kb.get("paper.pdf", outline=True)) == [("Page 1", "page", 0, 1, 3), ("Page 2", "page", 0, 4, 5)]
    assert kb.get("paper.pdf#page=2")["content"] == "[Page 2]\nNeap tides are the weakest."


@pytest.mark.parametrize("text", [CODE, CODE.replace("\n", "\r\n"), "x" * 200, "é\n\n" + "long " * 40 + "\nend"])
@pytest.mark.parametrize("size", [1, 7, 60])
def test_pages_join_up_to_the_whole_and_give_their_true_lines(kb, text, size):
    kb.put(text, id="n")
    text = kb.get("n")["content"]
    read = ""
    offset = 0
    while offset is not None:
        page = kb.get("n", offset=offset, max_chars=size)
        assert 0 < len(page["content"]) <= size
        assert page["extent"]["start_line"] == read.count("\n") + 1
        read += page["content"]
        assert page["extent"]["end_line"] == read[:-1].count("\n") + 1
        offset = page["extent"]["next_offset"]
    assert read == text


def test_a_page_ends_with_a_line_and_says_how_to_read_on(kb):
    kb.put("one\ntwo\nthree-and-more\n", id="n", notes="A note")
    first = kb.get("n", max_chars=10)
    assert (first["content"], first["notes"]) == ("one\ntwo\n", "A note")
    assert "Left out: line 3. To read on, ask again with offset=8." in first["extent"]["note"]
    second = kb.get("n", offset=8, max_chars=10)
    assert (second["content"], second["notes"]) == ("three-and-", "")
    assert "Left out: lines 1-2 and the rest of line 3." in second["extent"]["note"]
    assert kb.get("n", offset=99)["extent"]["note"].startswith("Nothing is left at offset 99")
    assert kb.get("n", max_chars=1000)["extent"] is None


def test_a_long_outline_is_paged(kb):
    kb.put("".join(f"# Part {number}\n" for number in range(30)), id="n")
    names = []
    offset = 0
    while offset is not None:
        page = kb.get("n", outline=True, offset=offset, max_chars=1000)
        assert len(page["outline"]) < 30
        names += [entry["name"] for entry in page["outline"]]
        offset = page["extent"]["next_offset"]
    assert names == [f"Part {number}" for number in range(30)]


def test_definitions_of_one_name_that_stand_apart(kb, add):
    add(
        {
            "a.c": "int twice(int);\nint other(void) { return 1; }\nint twice(int n) { return 2 * n; }\n",
            "a.py": "def f(): pass\ndef g(): pass\ndef f(): pass\n",
        }
    )
    assert shown(kb.get("a.c::twice")) == ("twice", 3, 3)
    with pytest.raises(InputError, match=r"f \(lines 1-1\), f \(lines 3-3\)"):
        kb.get("a.py::f")


@pytest.mark.databases
def test_a_symbol_is_read_from_the_callers_checkout(kb, two_checkouts, monkeypatch):
    main, feature = two_checkouts({"pool.py": CODE})
    (feature / "pool.py").write_text("\n" + CODE.replace("30", "60"))
    kb.add([main, feature])
    for folder, expected in ((main, ("LIMIT = 30\n", 3)), (feature, ("LIMIT = 60\n", 4))):
        monkeypatch.chdir(folder)
        item = kb.get("pool.py::LIMIT")
        assert (item["content"], item["extent"]["start_line"]) == expected


def test_an_agent_reads_places_and_outlines(kb, add):
    add({"pool.py": CODE})
    reply = kb.call("get_nodes_by_id", ids=["pool.py::LIMIT", "pool.py:1", "absent"])
    assert [node["content"] for node in reply["results"]] == ["LIMIT = 30\n", "import time\n"]
    assert reply["missing"] == ["absent"]
    node = kb.call("get_nodes_by_id", ids="pool.py::Pool", outline=True)["results"][0]
    assert [entry["name"] for entry in node["outline"]] == ["Pool", "Pool.close"]


@pytest.mark.parametrize(
    "rest",
    [":2", ":42", ":0", ":1-2", ":2024-05", ":1:2", "#42", "#4", "#L1", "#L8-L9", "#L2-L1", "#", "::Plan", "#Pl"],
)
def test_an_absent_id_that_starts_with_a_notes_id_is_no_item(kb, rest):
    kb.put("# Plan\ntwo\n# 42 things\n", id="ticket")
    assert kb.get(f"ticket{rest}") == {}
    reply = kb.call("get_nodes_by_id", ids=["ticket", f"ticket{rest}"])
    assert ([node["id"] for node in reply["results"]], reply["missing"]) == (["ticket"], [f"ticket{rest}"])
    kb.put("Its own", id=f"ticket{rest}")
    assert kb.get(f"ticket{rest}")["content"] == "Its own"


def test_the_lines_of_a_note_are_asked_for_as_its_outline_says(kb):
    kb.put("one\ntwo\nthree\n", id="n")
    assert "put #L10-L20 after the id" in kb.get("n", outline=True)["extent"]["note"]
    assert [kb.get(name)["content"] for name in ("n#L2-L2", "n#L2-")] == ["two\n", "two\nthree\n"]


def test_an_agent_gets_the_rest_when_a_place_in_a_file_is_not_there(kb, add):
    add({"pool.py": CODE})
    reply = kb.call("get_nodes_by_id", ids=["pool.py:1", "pool.py::clsoe", "pool.py:99"])
    assert (reply["count"], reply["missing"]) == (1, ["pool.py::clsoe", "pool.py:99"])
    assert "The nearest: Session.close" in reply["warnings"][0]


def test_the_start_of_a_heading_is_enough_in_a_file(kb, add):
    headings = ["2.32.1 (2024-05-21)", "2.32.0 (2024-05-20)", "2.3.20", "[1.10.0] - 2020", "Fixes", "Fixes to come"]
    add({"HISTORY.md": "# History\n" + "".join(f"## {heading}\n" for heading in headings)})
    starts = ["2.32.0", "History > 2.32.1", "2.3", "1.10.0", "fixes", "Fixes to c", "2320-2024-05-20"]
    assert [kb.get(f"HISTORY.md#{start}")["extent"]["start_line"] for start in starts] == [3, 2, 4, 5, 6, 7, 3]
    with pytest.raises(InputError, match=r"2.32.1 \(2024-05-21\) \(lines 2-2\), History > 2.32.0"):
        kb.get("HISTORY.md#2.32")
    with pytest.raises(NotFoundError, match=r"The nearest: 2.32.0 \(2024-05-20\)"):
        kb.get("HISTORY.md#32.0")


@pytest.mark.parametrize(
    ("path", "code", "spellings"),
    [
        ("a.rb", "class Pool\n  def add?\n  end\nend\n", ["Pool#add?", "Pool::add?"]),
        (
            "a.go",
            "package a\nfunc (p *Pool[T]) Add() {}\n",
            ["(*Pool).Add", "(Pool).Add", "a.(*Pool[T]).Add", "(p *Pool).Add()"],
        ),
        (
            "a.rs",
            "impl<T> Pool<T> {\n  fn add() {}\n}\n",
            ["Pool<Vec<T>>::add", "Pool::<T>::add", "<Pool as Sum>::add"],
        ),
        ("A.java", "class Pool {\n  void add(int n) {}\n}\n", ["Pool#add(int)"]),
        ("a.php", "<?php class Pool {\n  function add() {}\n}\n", ["Pool->add()"]),
        ("a.js", "class Pool {\n  #add() {}\n}\n", ["Pool.#add", "#add"]),
    ],
)
def test_a_symbol_may_be_spelt_as_its_language_does(kb, add, path, code, spellings):
    add({path: code})
    for name in spellings:
        assert kb.get(f"{path}::{name}")["extent"]["start_line"] == 2, name
        assert [each["line"] for each in kb.call("find_references", name=name)["results"]] == [2], name


def test_an_empty_outline_says_that_no_definitions_are_known(kb, add):
    add({"run.py": "print(1)\n"})
    assert "The file has no definitions that are known." in kb.get("run.py", outline=True)["extent"]["note"]


def test_a_file_that_has_changed_since_it_was_indexed_is_said_to_have(kb, add):
    file = add({"pool.py": CODE}) / "pool.py"
    assert kb.get("pool.py:1")["warnings"] == []
    file.write_text("def fresh(): pass\n")
    item = kb.get("pool.py:1")
    assert item["content"] == "import time\n"
    assert item["warnings"][0].startswith("pool.py has been edited since it was indexed")
    with pytest.raises(NotFoundError, match=r"no symbol 'fresh'.*has been edited"):
        kb.get("pool.py::fresh")
    file.unlink()
    assert "has been deleted" in kb.call("get_nodes_by_id", ids="pool.py:1")["warnings"][0]
