"""Whatever our own parsers are given, they answer or raise one of our errors."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lorewell import InputError, LorewellError
from lorewell.flows import templates
from lorewell.text import links, markdown

seeded = settings(
    max_examples=int(os.getenv("EXAMPLES", "150")),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def made_of(*pieces):
    """Random text seldom gets past a parser's first check, so it is mixed with pieces of the grammar."""
    return st.lists(st.one_of(*[st.sampled_from(pieces)] * 6, st.text(max_size=3)), max_size=14).map("".join)


def values(*words):
    leaves = st.one_of(st.sampled_from([*words, None, True, 0, -1, 1.5, ""]), st.text(max_size=3))
    keys = st.sampled_from([word for word in words if isinstance(word, str)])
    return st.recursive(
        leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4), max_leaves=12
    )


YAML = (
    "- ",
    ": ",
    "\n",
    "  ",
    "{",
    "}",
    "[",
    "]",
    ",",
    "&a ",
    "*a",
    "!!binary ",
    "? ",
    "|",
    '"',
    "'",
    "#",
    "<<",
    "---\n",
    '"\\0"',
    '"\\ud800"',
)
VALUE = values(
    "status", "with", "state", "id", "get", "put", "done", "error", "{params.a}", "{a.b}", "item.id == 1", "1/0", "has("
)
RULE = st.dictionaries(st.sampled_from(["id", "when", "do", "with", "then", "return", "on_error"]), VALUE, max_size=4)


@seeded
@given(
    made_of(
        '"',
        "“",
        " ",
        "::",
        "()",
        "`",
        ".",
        "_",
        "30 Feb 2024",
        "0001-01",
        "last year",
        "9999",
        "釉",
        "\u0301",
        "*",
        "def ",
        "May",
    )
)
def test_queries(kb, text):
    kb.put("def last_year(): 釉 May", id="n", tags={"thread": "t", "speaker": "May"})
    with suppress(InputError):
        assert kb.find(text)["count"] <= 1


@seeded
@given(made_of("{", "}", "{{", "}}", "params", ".", "a", "0", "-1", "tags", "9" * 12), values("a", "tags", "0"))
def test_templates(text, params):
    with suppress(InputError):
        assert json.dumps(templates.render(text, lambda name: params, 1000))


@seeded
@given(
    made_of(*YAML, "rules", "do", "get", "with", "match", "all", "post", "when", "return")
    | st.lists(RULE, max_size=3).map(json.dumps)
)
def test_state_docs(kb, text):
    with suppress(LorewellError):
        assert kb.call("run_flow", yaml=text, params={"a": 1}, dry_run=True)["status"] in ("done", "error", "stopped")


@seeded
@given(made_of(*YAML, "tags", "title", "aliases", "created", "[[a]]", "2026-13-45", "kind", "{{x}}"))
def test_front_matter(kb, text):
    Path("a.md").write_text(f"---\n{text}\n---\nBody", "utf-8")
    report = kb.add("a.md", force=True)
    assert report["added"] + report["updated"] + report["unchanged"] + len(report["skipped"]) == 1
    assert kb.wait()["failed"] == 0


@seeded
@given(
    made_of(
        *(
            "## A-001: T\n",
            "# T\n",
            "- Severity: ",
            "- Paths: ",
            "- Language: ",
            "```check python\n",
            "```check text\n",
        ),
        *(
            "```python bad\n",
            "\n```\n",
            "pattern: ",
            "kind: ",
            "$$$",
            "f($A)",
            "(",
            "[",
            "!",
            "\\",
            "**",
            "\n",
            "---\n",
        ),
    )
)
def test_standards(kb, text):
    with suppress(InputError):
        kb.put(text, id="rules", tags={"kind": "standards"})
    assert 0 <= kb.call("review_code", code="f(1)", file_path="a.py")["score"] <= 100


@seeded
@given(made_of("a.py", "::", ":", "#", "L", "-", "1", "0", "f", "()", "@p1", "@V{1}", "`", "/", "..", "n"))
def test_evidence(kb, text):
    kb.put("def f():\n    return 1\n", id="a.py", tags={"kind": "code"})
    with suppress(LorewellError):
        assert kb.put(f"See `{text}`", id="n", evidence=[text])["id"] == "n"


@seeded
@given(
    st.lists(
        st.dictionaries(
            st.sampled_from(["id", "summary", "tags", "versions", "parts", "updated_at"]),
            values("references", "project", "summary", "tags", "a", ".tag/a", "[[a]]", "_inverse"),
        ),
        max_size=3,
    )
)
def test_keeps_export(kb, documents):
    Path("keep.json").write_text(json.dumps({"format": "keep-export", "version": 3, "documents": documents}))
    assert kb.call("import_store", path="keep.json")["added"] <= len(documents)


BLOCKS = (
    *(
        "\n",
        "\n",
        "\n",
        "\n\n",
        " ",
        "  ",
        "\t",
        "\r",
        "\u00a0",
        "word",
        "\n# ",
        "\n## ",
        "#",
        " #",
        "####### ",
        "#tag",
    ),
    *(
        "- ",
        "* ",
        "1. ",
        "> ",
        ">",
        "-",
        "---",
        "=",
        "|",
        ":",
        "***",
        "```",
        "~~~",
        "<p>",
        "`",
        "_",
        "*",
        "\\",
        "&amp;",
    ),
    *("[[a]]", "![[b|c]]", "[[", "]]", "[", "]", "(", ")", "[d]: e", "[d]", "](f)", "%%", "!"),
)


@seeded
@given(made_of(*BLOCKS))
def test_simple_markdown_is_read_as_the_parser_would_read_it(text):
    def reading():
        return markdown.headings(text), list(links.links(text)), links.hashtags(text)

    anything = re.compile("")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(markdown, "_COMPLICATES_HEADINGS", anything)
        patch.setattr(markdown, "_MAYBE_INLINE_MARKUP", anything)
        patch.setattr(links, "_COMPLICATES_PROSE", anything)
        parsed = reading()
    assert reading() == parsed
