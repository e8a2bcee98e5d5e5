"""A text gives the same terms whichever way its words are found."""

import pytest

from lorewell.index import terms


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Tides\nRunning mud, 2004.", "tide run mud 2004"),
        ("Written in C# and C++", "written in csharp and cpp"),
        ("loadUser ___ max_rows", "loadus max row load user maxrow"),
        ("\x1b[31mfailed\x1b[0m", "fail"),
        ("", ""),
    ],
)
def test_a_line_with_accents_does_not_change_the_terms_of_the_others(text, expected):
    assert terms.indexed(text) == expected
    assert terms.indexed(f"Zoë\n{text}") == f"zoe {expected}".strip()
