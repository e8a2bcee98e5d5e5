"""What is a link or a tag in Markdown, and what only looks like one."""

import pytest

from lorewell.text.links import hashtags, links


def targets(text):
    return [link.target for link in links(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Tides[^1]\n\n[^1]: Almanac",
        "Tides[^1]\n\n> [^1]: Almanac",
        "Tides[^1]\n- [^1]: Almanac",
        "Tides[^A](twice)\n\n[^a]:(Almanac)",
        "- [x]: done\n- [x] Sow",
        "1. [x] Sow\n\n[x]: unused",
        "The interval $[[a, b]]$",
        "The value $f[x](y)$",
        "So $$ [[1, 2]] $$ holds",
        "$$\nM = [[1, 2]]\n\n+ g[i](t)\n$$",
        "> $$\n> [[1, 2]]\n> $$",
        "%% [Draft](draft.md) ![](old.png) [[Draft]] %%",
        "%%\n\n[Draft](draft.md)\n\n%%",
        "See [[#^rule]] and [[^rule]]",
    ],
)
def test_footnotes_tasks_maths_and_comments_make_no_link(text):
    assert targets(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tides[^1]\n\n[^1]: [[Almanac]]\n\n    And [a chart](chart.md).", ["Almanac", "chart.md"]),
        ("Tides^[From [[Almanac]].] and [^2](two.md)", ["Almanac", "two.md"]),
        ("- [ ] Read [[Almanac]]\n- [x](ex.md)", ["Almanac", "ex.md"]),
        ("$5 for [[Seeds]] and $10 for [soil](soil.md), or $4-$6", ["Seeds", "soil.md"]),
        ("[[US$]] and [[AU$]]", ["US$", "AU$"]),
        ("Price: $$\n\n[[Cafe]]\n\nPrice: $$", ["Cafe"]),
        ("$x$ [one](one.md) %% no %% [two](two.md) $y$", ["one.md", "two.md"]),
        ("| [[Seeds\\|the seeds]] | ![[bed.png\\|300]] |", ["Seeds", "bed.png"]),
        ('---\nfrom: "[[Seeds\\|the seeds]]"\n---\n', ["Seeds"]),
        ("[[auth.py:10-20]] [[auth.py::Token::refresh]]", ["auth.py", "auth.py"]),
        (
            "[[Meeting 10:30]] [[std::vector]] [[http://example.com:8080]]",
            ["Meeting 10:30", "std::vector", "http://example.com:8080"],
        ),
    ],
)
def test_links_beside_them_are_kept(text, expected):
    assert targets(text) == expected


def test_a_formula_has_no_tags():
    assert hashtags("#garden $n = #beds$ and\n\n$$\nm = #rows\n$$\n\n$x$#glued #soil") == ["garden", "soil"]


def test_a_note_with_footnotes_and_maths_makes_only_the_stubs_that_it_links_to(kb, flow):
    kb.put("Tides[^1] $[[a, b]]$ [[Moon]]\n\n> [^1]: Almanac", id="tides")
    found = flow("- {id: found, do: extract_links, with: {create_targets: true}}", target="tides")["found"]
    assert found["unresolved"] == ["Moon"]
