"""Dividing a text into its properties and the rest."""

import pytest

from lorewell.text import front_matter


@pytest.mark.parametrize(
    ("opening", "syntaxes"),
    [
        ("---\ntitle: Tides\n---\n", ["yaml", "yaml", "yaml"]),
        ('+++\ntitle = "Tides"\n+++\n', ["toml", "toml", None]),
        ("\n---\ntitle: Tides\n---\n", ["yaml", "yaml", None]),
        ("Title: Tides\nDate: 2031-03-01\n", ["headers", None, None]),
    ],
)
def test_a_caller_takes_any_syntax_or_a_fenced_one_or_only_yaml_at_the_very_top(opening, syntaxes):
    note = opening + "\nLow at noon.\n"
    found = [front_matter.split(note), front_matter.split_fenced(note), front_matter.split_yaml(note)]
    assert [front.syntax for front in found] == syntaxes
    assert [front.body for front in found] == ["\nLow at noon.\n" if syntax else note for syntax in syntaxes]
