"""Markdown as it is quoted in an answer."""

import pytest

from lorewell.text.readable import readable


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (
            "## Firing\n\nGo **slowly**, as\n[the guide](http://x.test) says.",
            "Firing\n\nGo slowly, as\nthe guide (http://x.test) says.",
        ),
        ("_Never_ see [the log](log.md) or <http://x.test>.", "Never see the log or http://x.test."),
        ("rm /var/*/cache/*.tmp *.log\nedit __init__.py, __main__ and \\\\host\\*", None),
        ("See [[Kilns|the kiln]] and [[Glaze]]. ![A cone](cone.png)", "See the kiln and Glaze. A cone"),
        ("Run `a_b_c <name>`:\n```sh\nfire --cone 10\n```", "Run `a_b_c <name>`:\n\n    fire --cone 10"),
        ("| Cone | Heat |\n|---|--:|\n| 6 | 1,222 |", "- Cone — Heat\n- 6 — 1,222"),
        ("A claim[^1], `a[^b]` and s/[^x]//.\n\n[^1]: Its source.", "A claim, `a[^b]` and s/[^x]//.\n\nIts source."),
        ("| 10 | `a\\|b` |", "- 10 — `a|b`"),
        ("1. Load\n2. Fire\n\n> [!tip] Wait", "1. Load\n\n2. Fire\n\nWait"),
        ('<p align="center"><b>Hot</b></p>\n\n<!-- x -->\n\nA List<Pot> of<br>pots', "Hot\n\nA List<Pot> of pots"),
    ],
)
def test_marks_go_and_words_stay(markdown, text):
    assert readable(markdown) == (text or markdown)
