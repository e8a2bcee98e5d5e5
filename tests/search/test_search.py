import math
import re

import pytest

from lorewell import InputError, LimitError, NotFoundError
from lorewell.search import candidates
from tests.support.replies import ids, paths

pytestmark = pytest.mark.databases

BUILD = "Pinned 4.12.7 after load_user_prefs failed in app/core/io.py; see OPS-2291, @acme/widgets, pre-push hook.\n"
NEAR_MISSES = {
    "a.md": "Step 7 of 12 takes 4 minutes. Push the prefs before the user can load them.",
    "b.md": "The core of the app does io in py files. Acme ops sell widgets, pre-packed.",
}


def test_punctuation_in_queries_is_just_text(either, write):
    either.add(write({"build.md": BUILD, **NEAR_MISSES}))
    either.wait()
    for word in ("4.12.7", "load_user_prefs", "app/core/io.py", "OPS-2291", "@acme/widgets", "pre-push", "2291"):
        for query in (word, f'"{word}"'):
            assert paths(either.find(query))[0] == "build.md", query


@pytest.mark.parametrize(
    "query", ['"', "NOT", "a OR", "*", "x:y", "(", "^", "NEAR(a b)", '""', "'; --", "_", "🦉", "{}"]
)
def test_search_syntax_has_no_effect(kb, query):
    kb.put("Plain words only.")
    assert kb.find(query)["results"] == []


def test_words_that_look_like_syntax_are_found(either):
    for id, text in {"cpp": "Written in C++.", "c": "Written in C.", "dont": "Please don't", "not": "Fear NOT"}.items():
        either.put(text, id=id)
    assert [ids(either.find(query))[0] for query in ("C++", "don't", "NOT")] == ["cpp", "dont", "not"]


def test_scripts_without_spaces(either, write):
    files = {"ja.md": "今日は倉庫で在庫を数えた", "zh.md": "我们用nginx转发订单请求", "ko.md": "도서관에서 책을 빌렸다"}
    either.add(write(files | {"th.md": "ฉันชอบกินมะม่วง", "hi.md": "यह किताब अच्छी है"}))
    either.wait()
    expected = {"在庫": "ja.md", "订单": "zh.md", "nginx": "zh.md", "도서관": "ko.md", "책": "ko.md"}
    expected |= {"มะม่วง": "th.md", "किताब": "hi.md"}
    assert {query: paths(either.find(query))[0] for query in expected} == expected


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Le café crème", "cafe CREME"),
        ("o\ufb03ce work\ufb02ow", "office"),
        ("Die Straße", "strasse"),
        ("ＡＢＣ１２３", "abc123"),
        ("We use GitHub", "github"),
        ("call loadUserPrefs", "load_user_prefs"),
        ("the HTTPServer class", "server"),
        ("indexing folders", "indexed folder"),
    ],
)
def test_spellings_of_one_word_match(kb, text, query):
    kb.put(text, id="n")
    assert ids(kb.find(query)) == ["n"]


def test_a_question_matches_by_its_content_words(either, write):
    either.add(write({"queue.md": "Dropped the message broker; a table in the database is enough.\n"}))
    either.wait()
    assert paths(either.find("why did we get rid of the broker?")) == ["queue.md"]
    assert paths(either.find("penguins in the arctic")) == []


def test_meaning_finds_what_shares_no_word(hybrid):
    hybrid.put("The automobile would not start because its battery was flat.", id="car")
    hybrid.put("Knead the dough and leave it to rise.", id="bread")
    reply = hybrid.find("vehicle engine trouble")
    assert (ids(reply), reply["method"], reply["partial"]) == (["car"], "hybrid", False)


def test_filters_apply_before_the_cut_off(either, write):
    root = write({f"big/{n}.md": f"Invoice reminder {n}" for n in range(500)})
    write({"small/x.md": "Long diary entry that mentions an invoice once."})
    either.add(root / "big")
    either.add(root / "small", tags={"size": "small"})
    either.wait()
    assert paths(either.find("invoice reminder", tags={"size": "small"}, limit=3)) == ["x.md"]
    assert paths(either.find("invoice reminder", prefix=(root / "small").as_uri(), limit=3)) == ["x.md"]


def test_a_wide_filter_and_hidden_items_do_not_starve_the_page(connect, embeddings, write, monkeypatch):
    monkeypatch.setattr(candidates, "_NARROW", 0)
    kb = connect(**embeddings.settings())
    kb.put("".join(f"# Invoice reminder {n}\ninvoice reminder\n" for n in range(900)), id=".hidden")
    kb.put("Long diary entry that mentions an invoice once.", id="a", tags={"size": "small"})
    kb.put("Another long entry, where some reminder comes up.", id="b", tags={"size": "small"})
    kb.wait()
    assert sorted(ids(kb.find("invoice reminder"))) == ["a", "b"]
    assert sorted(ids(kb.find("invoice reminder", tags={"size": "small"}, include_hidden=True))) == ["a", "b"]
    assert ids(kb.find("invoice reminder", include_hidden=True))[0] == ".hidden"


def test_an_item_with_many_matching_passages_takes_one_place(either):
    either.put("".join(f"## Invoice reminder {n}\n\nSend the invoice reminder.\n\n" for n in range(40)), id="many")
    either.put("A diary entry that mentions an invoice once.", id="weak")
    either.call("tag", id="many", tags={"topic": "billing"})
    either.wait()
    reply = either.find("invoice reminder", limit=2)
    assert ids(reply) == ["many", "weak"]
    assert (reply["lineage_strong"], reply["dominant_lineage_tags"]) == (1.0, {"topic": "billing"})
    assert ids(either.call("kb_search", query="invoice reminder", top_k=3)) == ["many"] * 3


def test_a_functions_name_finds_its_definition_before_its_uses(either, write):
    use = "from tokens import refresh_token\n\n" + "refresh_token(refresh_token)\n" * 8
    files = {
        "tokens.py": "import os\n\n\ndef refresh_token(user):\n    return os.urandom(8)\n\n\ndef get():\n    pass\n",
        "test_refresh_token.py": use + "get(get(get()))\n",
        "model.py": "class RefreshToken:\n    pass\n",
        "refresh_token.md": "# refresh_token\n\nCall `refresh_token` to refresh a token.\n",
    }
    either.add(write(files))
    either.wait()
    for query in ("refresh_token", "refresh_token()", "def refresh_token", "where is `refresh_token` defined?"):
        hit = either.find(query)["results"][0]
        assert (hit["path"], hit["location"]["start_line"], hit["location"]["end_line"]) == ("tokens.py", 4, 5), query
    assert [paths(either.find(query))[0] for query in ("get", "RefreshToken")] == ["tokens.py", "model.py"]


def test_a_quoted_error_finds_the_file_that_raises_it(either, write):
    raises = 'def check(x):\n    raise ValueError(\n        "This is not the "\n        "connection it was"\n    )\n'
    files = {"pool.py": raises + 'KEY = \'Key "a" is not a "b"\'\n', "talk.md": "# Connection\n\nIt was a connection."}
    either.add(write(files | {"keys.md": "# Key\n\nKey b, key a."}))
    either.wait()
    assert paths(either.find('"This is not the connection it was"'))[0] == "pool.py"
    assert paths(either.find('"Key "a" is not a "b""'))[0] == "pool.py"


def test_a_hit_says_where_it_is(kb, write):
    filler = "Nothing of note happens in this sentence. " * 15
    kb.add(write({"sub/guide.md": f"# Guide\n\nIntro.\n\n## Setup\n\n{filler}\nTurn the spigot.\n"}), project="farm")
    (hit,) = kb.find("spigot")["results"]
    assert (hit["title"], hit["path"], hit["tags"]) == ("Guide", "sub/guide.md", {"kind": "docs", "project": "farm"})
    lines = {"start_line": 5, "end_line": 8, "heading": "Guide > Setup", "field": "content"}
    assert hit["location"] == lines | {"page": None, "seconds": None, "page_label": None}
    assert hit["excerpt"].endswith("Turn the spigot.")
    assert len(hit["excerpt"]) < 300
    (passage,) = kb.call("kb_search", query="spigot")["results"]
    assert (passage["source"], passage["index_type"]) == ("sub/guide.md", "docs")
    assert passage["content"] == f"## Setup\n\n{filler}\nTurn the spigot."


def test_signals_follow_from_the_scores(either):
    either.put("Otters, otters and more otters.", id="a", tags={"topic": "river", "rare": "1"})
    either.put("A long walk on which we once saw some otters far away.", id="b", tags={"topic": "River"})
    reply = either.find("otters", tags={"topic": "river"})
    first, second = (hit["score"] for hit in reply["results"])
    assert 1 > first > second > 0
    assert reply["margin"] == pytest.approx((first - second) / first, abs=1e-4)
    shares = [score / (first + second) for score in (first, second)]
    assert reply["entropy"] == pytest.approx(-sum(p * math.log2(p) for p in shares), abs=1e-4)
    assert (reply["lineage_strong"], reply["dominant_lineage_tags"]) == (0, None)
    assert reply["top_facet_tags"] == [{"topic": "river"}]
    alone = either.find("otters", tags={"rare": "1"})
    assert (alone["margin"], alone["entropy"]) == (1, 0)
    listed = either.find(tags={"topic": "river"})
    assert (listed["margin"], listed["entropy"], listed["results"][0]["score"]) == (None, None, None)


def test_bias_excludes_and_lifts_before_the_cut_off(kb, write):
    kb.add(write({f"{n}.md": "kettle kettle kettle" for n in range(300)}))
    kb.put("Somewhere in this much longer note there is one kettle.", id="weak")
    plain = kb.find("kettle", limit=1000)["results"]
    assert plain[-1]["id"] == "weak"
    (lifted,) = kb.find("kettle", limit=1, bias={"weak": 10})["results"]
    assert (lifted["id"], lifted["score"]) == ("weak", pytest.approx(10 * plain[-1]["score"], rel=1e-4))
    assert ids(kb.find("kettle", limit=1, bias={plain[0]["id"]: 0})) == [plain[1]["id"]]


def test_pages_join_up(either):
    for n in range(12):
        either.put(f"Lantern {'and more ' * n}", id=f"n{n}")
    pages = [id for offset in (0, 4, 8) for id in ids(either.find("lantern", limit=4, offset=offset, prefix="n"))]
    assert pages == ids(either.find("lantern", limit=12, prefix="n"))
    assert len(set(pages)) == 12


def test_similar_items_leave_out_the_item_itself(either):
    either.put("Bees need a dry hive and plenty of honey to survive the winter.", id="bees")
    either.put("Leave enough honey in the hive for the colony.", id="honey")
    found = ids(either.find(similar_to="bees"))
    assert (found[0], "bees" in found) == ("honey", False)
    with pytest.raises(NotFoundError):
        either.find(similar_to="wasps")


def test_tag_filters_need_every_value(kb):
    kb.put("one", id="a", tags={"c": ["Red", "blue"], "tag": "decor/hall"})
    kb.put("two", id="b", tags={"c": "red", "tag": "decoration", "kind": "docs"})
    assert ids(kb.find(tags={"C": "RED"})) == ["b", "a"]
    assert ids(kb.find(tags={"c": ["red", "blue"]})) == ["a"]
    assert ids(kb.find(tags={"c": "red", "kind": "docs"})) == ["b"]
    assert ids(kb.find(tags="decor")) == ["a"]


def test_a_prefix_is_literal(kb):
    for id in ("a_b", "axb", "A_b", "%a", ".dot"):
        kb.put("text", id=id)
    assert [ids(kb.find(prefix=prefix)) for prefix in ("a_", "%", ".")] == [["a_b"], ["%a"], []]
    assert ids(kb.find(prefix=".d", include_hidden=True)) == [".dot"]


def test_dates_filter_and_order(kb):
    kb.put("log", id="oldest", created="2019-01-01")
    kb.put("log", id="old", created="2020-06-01T23:30:00-02:00")
    kb.put("log", id="new")
    assert ids(kb.find(since="P7D")) == ids(kb.find("log", since="PT1H")) == ["new"]
    assert ids(kb.find(since="2020-06-02", until="P1Y")) == ["old"]
    assert ids(kb.call("list_items", until="2020-06-02")) == ["oldest"]
    kb.put("edited", id="oldest")
    kb.get("old")
    orders = {order: ids(kb.call("list_items", order_by=order)) for order in ("updated", "created", "accessed")}
    assert orders == {
        "updated": ["oldest", "new", "old"],
        "created": ["new", "old", "oldest"],
        "accessed": ["old", "new", "oldest"],
    }


def test_kb_search_filters_by_project_and_type(kb):
    rows = {"code": ("code", "shop"), "docs": ("docs", "shop"), "other": ("code", "blog")}
    for id, (kind, project) in (rows | {"shared": ("decisions", ""), "loose": ("note", "")}).items():
        kb.put("redis limits", id=id, tags={"kind": kind, "project": project})

    def search(**arguments):
        return sorted(ids(kb.call("kb_search", query="redis", **arguments)))

    assert search(project="shop") == ["code", "docs", "shared"]
    assert search(project="shop", index_types=["code"]) == ["code"]
    assert search(index_types="code, note") == ["code", "loose", "other"]
    stats = kb.call("kb_stats")
    assert (stats["items"], stats["passages"], stats["by_project"]) == (5, 5, {"shop": 2, "blog": 1})
    assert stats["by_kind"] == {"code": 2, "docs": 1, "decisions": 1, "note": 1}


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({}, InputError, "nothing to go on"),
        ({"query": " "}, InputError, "expected some text"),
        ({"query": "a", "similar_to": "b"}, InputError, "not both"),
        ({"since": "yesterday"}, InputError, "ISO duration such as P7D"),
        ({"since": "2026-02-30"}, InputError, "ISO duration such as P7D"),
        ({"since": "P99999Y"}, InputError, "ISO duration such as P7D"),
        ({"query": "a", "limit": 0}, InputError, "Bad limit"),
        ({"query": "a", "offset": 10**30}, InputError, "Bad offset"),
        ({"query": "a", "bias": {"x": -1}}, InputError, "Bad bias.x"),
        ({"query": "a", "tags": {"topic": ""}}, InputError, "has no value"),
        ({"query": "a", "order_by": "size"}, InputError, "'updated', 'accessed', 'created'"),
        (
            {"query": "a", "limit": 1001},
            LimitError,
            "limit of 1,000. Make it smaller, or raise the setting max_results",
        ),
        ({"query": "a" * 10_001}, LimitError, "10,000 characters"),
    ],
)
def test_a_bad_search_is_explained(kb, arguments, error, message):
    with pytest.raises(error, match=re.escape(message)):
        kb.call("find", **arguments)


def test_a_phrase_matches_whatever_its_case_and_however_code_wraps_it(kb):
    kb.put("Cannot connect to PostgreSQL server, it said, among other things.", id="cased")
    kb.put('raise Error(\n    f"The pool {name} is "\n    f"out of connections\\n"\n    "right now")', id="wrapped")
    kb.put("postgresql server connect; connections: out, pool; right now", id="jumbled")
    assert ids(kb.find('"cannot connect to postgresql server"'))[0] == "cased"
    assert ids(kb.find('"is out of connections right now"'))[0] == "wrapped"


def test_ids_and_coloured_log_lines_are_searched(kb):
    kb.put("\x1b[31merror\x1b[0m: \x1b[1mlinker\x1b[0m failed", id="nightly-build")
    assert [ids(kb.find(query)) for query in ("linker", "nightly build")] == [["nightly-build"]] * 2


def test_an_explanation_accounts_for_the_whole_score(either, cli):
    either.put("def refresh_token(user): ...", id="code", tags={"kind": "code"})
    either.put("Call refresh_token daily.", id="old")
    either.put("Call refresh_token hourly.", id="new", tags={"supersedes": "old"})
    hits = {hit["id"]: hit for hit in either.find("refresh_token", bias={"new": 0.5}, explain=True)["results"]}
    for hit in hits.values():
        parts, boosts, factors = (hit["explanation"][name].values() for name in ("parts", "boosts", "factors"))
        assert hit["score"] == pytest.approx(
            -math.expm1(-sum(parts) * math.prod(boosts)) * math.prod(factors), abs=1e-5
        )
    assert hits["code"]["explanation"]["parts"]["definition"] == 1.5
    assert [list(hits[id]["explanation"]["factors"]) for id in ("code", "new", "old")] == [[], ["bias"], ["superseded"]]
    assert either.find("refresh_token")["results"][0]["explanation"] is None
    for more in ([], ["--deep"], ["--resolve"]):
        assert (
            "definition 1.50; matched: refresh, refreshtoken, token"
            in cli("find", "refresh_token", "--explain", *more).stdout
        )
