"""Searching for an exact text or a regular expression."""

import random

import pytest

from lorewell import InputError
from lorewell.navigation import scanning
from lorewell.navigation.patterns import LinePattern
from tests.support.samples import pdf

CODE = """class Cart:
    def total(self):
        return sum(line.unit_price for line in self.lines)  # 100% of it


def checkout(cart):
    raise ValueError("No total: C:\\\\carts")
"""


def lines(reply):
    found = []
    for hit in reply["results"]:
        location = hit["location"]
        found.append((hit.get("path") or hit.get("source") or hit["id"], location["start_line"], location["heading"]))
    return found


@pytest.mark.databases
def test_exact_text_is_found_inside_words_with_its_line_and_symbol(kb, add):
    add({"cart.py": CODE, "guide.md": "# Guide\n\n## Sums\n\nThe subtotal. TOTAL.\nTotal\n"})
    reply = kb.find("otal", match="exact")
    assert lines(reply) == [
        ("cart.py", 2, "Cart.total"),
        ("cart.py", 7, "checkout"),
        ("guide.md", 5, "Guide > Sums"),
        ("guide.md", 6, "Guide > Sums"),
    ]
    assert reply["results"][0]["excerpt"] == "    def total(self):"
    assert (reply["method"], reply["total"], reply["partial"], reply["warnings"]) == ("exact", 4, False, [])
    counts = {text: kb.find(text, match="exact")["total"] for text in ("Total", "0% o", "C:\\\\c", "t_p", "l.ne", "):")}
    assert counts == {"Total": 1, "0% o": 1, "C:\\\\c": 1, "t_p": 1, "l.ne": 0, "):": 2}


@pytest.mark.databases
def test_a_regular_expression_is_matched_against_each_line(kb, add):
    add({"cart.py": CODE, "dos.txt": "größe\r\nend\r\n"})
    expected = {
        r"^def \w+\(": [6],
        r"Cart:\s+def": [],
        r"class|raise": [1, 7],
        r"(?i)VALUEERROR": [7],
        r"(?<!def )total\b": [7],
        r"^$": [4, 5],
        r"^[[:alpha:]]{5}$": [1],
        r"\):\n\s+raise": [6],
    }
    found = {pattern: [line for _, line, _ in lines(kb.find(pattern, match="regex"))] for pattern in expected}
    assert found == expected


@pytest.mark.databases
def test_text_is_found_across_the_edges_of_passages(kb):
    text = " ".join(f"word{number}" for number in range(1000))
    kb.put(f"# One\n\nlast line\n# Two\n\n{text}\n", id="n")
    assert lines(kb.find(text[500:2400], match="exact")) == [("n", 6, "Two")]
    hit = kb.find("line\n# Tw", match="exact")["results"][0]
    assert (hit["excerpt"], hit["location"]["start_line"], hit["location"]["end_line"]) == ("last line\n# Two", 3, 4)
    excerpt = kb.find("word700 ", match="exact")["results"][0]["excerpt"]
    assert (excerpt[0], "word700" in excerpt, excerpt[-1], len(excerpt) < 300) == ("…", True, "…", True)


def test_notes_are_searched_and_a_pdf_gives_its_page(kb, add):
    add({"paper.pdf": pdf("Tides rise twice a day.", "Neap tides are the weakest.")})
    kb.call("append", id="paper.pdf", text="Neap is an odd word")
    locations = [hit["location"] for hit in kb.find("Neap", match="exact")["results"]]
    assert [(each["field"], each["page"]) for each in locations] == [("content", 2), ("notes", None)]


def test_a_reply_that_is_cut_short_says_how_to_go_on(kb):
    kb.put("".join(f"item {number}\n" for number in range(25)), id="n")
    first = kb.find("item", match="exact")
    assert (first["count"], first["total"], first["partial"]) == (10, 25, True)
    assert first["warnings"] == ["These are lines 1-10 of 25. For the next, ask again with offset=10."]
    last = kb.find("item", match="exact", offset=20)
    assert ([line for _, line, _ in lines(last)], last["partial"]) == ([21, 22, 23, 24, 25], False)
    passages = kb.call("kb_search", query="item", match="exact")
    assert passages["warnings"] == ["These are lines 1-5 of 25. For more, ask for more results."]


@pytest.mark.parametrize("operation", ["kb_search", "search_content_embeddings", "query_nodes"])
def test_the_other_searches_match_lines_too(kb, add, operation):
    add({"cart.py": CODE})
    (hit,) = kb.call(operation, query=r"raise \w+Error", match="regex")["results"]
    assert (hit["location"]["start_line"], hit["location"]["heading"]) == (7, "checkout")
    assert (hit.get("content") or hit["excerpt"]) == CODE.splitlines()[6]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("total(", r"not valid: missing \) at position 6.*search for it as exact"),
        ("[z-a]", "not valid: bad character range"),
        ("(" * 900 + ")" * 900, "not valid"),
        ("((a{1000}){1000}){1000}", "repeats too much"),
        ("(" * 30 + "a" + ")+" * 30, "repeats too much"),
        ("(?R)", "not supported"),
        ("(?x)a{1 000 000 000}", "not supported"),
    ],
    ids=range(7),
)
def test_a_bad_pattern_is_explained(kb, pattern, message):
    with pytest.raises(InputError, match=message):
        kb.find(pattern, match="regex")


def test_a_match_needs_a_query(kb):
    with pytest.raises(InputError, match="needs a query"):
        kb.find(match="exact", paths="*.py")


def test_a_pattern_that_never_ends_is_stopped_and_what_was_found_is_kept(kb, monkeypatch):
    monkeypatch.setattr(scanning, "SECONDS_ALLOWED", 2)
    kb.put("aa", id="first")
    kb.put("a" * 200 + "!", id="second")
    reply = kb.find("^(a|aa)+$", match="regex")
    assert (lines(reply), reply["partial"]) == ([("first", 1, "")], True)
    assert "stopped after 2 seconds, in second. It had read 1 of 2 items" in reply["warnings"][0]


def test_the_shortcuts_never_lose_a_match():
    rng = random.Random(1)
    pieces = [*"abAB ab.|?*+()^$", "(?:", "(?i)", "(?=", "(?!", "[ab]", "[^a]", "[]|(]", "{2}", "{0,1}", "{,2}", "{"]
    pieces += [r"\.", r"\b", r"\w", r"\s", r"\x61", r"\|", r"\1", "(?#|)", "{e<=1}", "[[:upper:]|]"]
    texts = ["".join(rng.choices("aabbAB .|{", k=rng.randrange(7))) for _ in range(60)]
    with_needles = 0
    for _ in range(6000):
        source = "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        try:
            pattern = LinePattern.from_regex(source)
        except InputError:
            continue
        expected = [number for number, text in enumerate(texts, start=1) if pattern.compiled.search(text)]
        found = [match.start_line for match in pattern.matches("\n".join(texts) + "\n", lambda: 60)]
        assert found == expected, source
        with_needles += bool(pattern.needles)
    assert with_needles > 500


@pytest.mark.databases
def test_each_checkout_is_searched_as_it_is(kb, two_checkouts, monkeypatch):
    main, feature = two_checkouts({"cart.py": CODE, "gone.py": "amount = 1\n"})
    (feature / "cart.py").write_text(CODE.replace("total", "amount"))
    (feature / "gone.py").unlink()
    kb.add([main, feature])
    monkeypatch.chdir(main)
    assert lines(kb.find("amount", match="exact")) == [("gone.py", 1, "amount")]
    monkeypatch.chdir(feature)
    assert lines(kb.find("amount", match="exact")) == [("cart.py", 2, "Cart.amount"), ("cart.py", 7, "checkout")]
    assert lines(kb.find("total", match="exact")) == []


def test_a_file_that_has_changed_since_it_was_indexed_is_pointed_out(kb, add):
    root = add({"cart.py": CODE})
    (root / "cart.py").write_text("discount = 1\n")
    assert kb.find("checkout", match="exact")["results"][0]["outdated"] == "edited"
    assert "1 file has changed" in kb.find("discount", match="exact")["warnings"][0]


@pytest.mark.databases
def test_lines_and_references_of_other_projects_stay_hidden(kb, connect, write):
    kb.add(write({"cart.py": CODE}), project="shop")
    guest = connect(projects=["other"])
    assert guest.find("total", match="exact", project="*")["total"] == 0
    assert guest.call("find_references", name="total", project="*")["results"] == []
    assert guest.get("cart.py::total") == {}
