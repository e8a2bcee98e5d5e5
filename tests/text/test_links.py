"""What is a link or a tag in Markdown, and what only looks like one."""

import json
from pathlib import Path

import pytest

from lorewell.text.links import hashtags, links
from lorewell.text.mentions import written_links

# The workspace's reader and editor are held to the same cases, in web/src/markdown/linkCases.test.ts.
CASES = json.loads(Path(__file__).with_name("link_cases.json").read_text(encoding="utf-8"))


def targets(text):
    return [link.target for link in links(text)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_edges_and_backlinks_have_the_links_that_the_workspace_shows(case):
    assert sorted(targets(case["text"])) == sorted(case["links"])
    assert [written.link.target for written in written_links(case["text"])] == case["links"]


@pytest.mark.parametrize(
    "text",
    [
        "Tides[^1]\n\n[^1]: Almanac",
        "Tides[^1]\n\n> [^1]: Almanac",
        "Tides[^1]\n- [^1]: Almanac",
        "Tides[^A](twice)\n\n[^a]:(Almanac)",
        "- [x]: done\n- [x] Sow",
        "1. [x] Sow\n\n[x]: unused",
        "<pre>\n\n[[1, 2]]\n</pre>",
    ],
)
def test_footnotes_tasks_and_html_of_code_make_no_link(text):
    assert targets(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tides[^1]\n\n[^1]: [[Almanac]]\n\n    And [a chart](chart.md).", ["Almanac", "chart.md"]),
        ("Tides^[From [[Almanac]].] and [^2](two.md)", ["Almanac", "two.md"]),
        ('---\nfrom: "[[Seeds\\|the seeds]]"\n---\n', ["Seeds"]),
    ],
)
def test_links_beside_them_are_kept(text, expected):
    assert targets(text) == expected


def test_a_formula_has_no_tags():
    assert hashtags("#garden $n = #beds$ and\n\n$$\nm = #rows\n$$\n\n$x$#glued #soil") == ["garden", "soil"]


def test_prices_hide_no_tag_and_html_makes_none():
    assert hashtags('US$5 #food or 5$\n\n<div style="color: #fc0">\n<style>a { color: #fff }</style>') == ["food"]


def test_a_mention_has_its_line_and_the_words_that_are_shown():
    text = "%%\n\n[[A]]\n%% Ask %% not [[B]] %% [the **miller**][m] now.\n\n# H\n\t- x\n\t- See [m]\n\n[m]: mill.md"
    found = [(each.line, each.label, *each.surroundings()) for each in written_links(text)]
    assert found == [(4, "the miller", "Ask ", " now."), (8, "m", "See ", "")]


def test_a_note_with_footnotes_and_maths_makes_only_the_stubs_that_it_links_to(kb, flow):
    kb.put("Tides[^1] $[[a, b]]$ [[Moon]]\n\n> [^1]: Almanac", id="tides")
    found = flow("- {id: found, do: extract_links, with: {create_targets: true}}", target="tides")["found"]
    assert found["unresolved"] == ["Moon"]
