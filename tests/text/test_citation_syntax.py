import pytest

from lorewell.text.citation_syntax import groups_in
from lorewell.text.note_regions import NoteRegions


def cites(text):
    return [cite for group in groups_in(NoteRegions(text)) for cite in group.cites]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("[@a2004; @b:2010]", ["a2004", "b:2010"]),
        ("As @Foo_bar.baz. And @a--b, @müller-2001's", ["Foo_bar.baz", "a", "müller-2001"]),
        ("[@{https://example.org/a?b=1}, p. 3] @{odd.}", ["https://example.org/a?b=1", "odd."]),
        ("[@a, @b] [@c][@d] (@e) *@f*", ["a", "b", "c", "d", "e", "f"]),
        ("> - [see\n>   @a]\n\n| x |\n|---|\n| @b |", ["a", "b"]),
        ("It costs $5 [@a] or $6.", ["a"]),
        ("x[^1]\n\n[^1]: @a\n\n    And @b.", ["a", "b"]),
        ("pat@example.org, <a@b.org>, \\@a, https://example.org/@a, www.example.org/@a", []),
        ("`@a` ``x ` @b``\n\n```\n@c\n```\n\n    @d\n\n- x\n\n  ~~~\n  @e\n  ~~~", []),
        ("$x @a y$ and $$\n@b\n$$ <!-- @c --> %% @d %%", []),
        ("[@a](https://example.org) ![@b](x.png) [[@c]] [[@c|label]] [@d]\n\n[@d]: https://example.org", []),
    ],
)
def test_keys_are_read_only_in_running_text(text, keys):
    assert [cite.key for cite in cites(text)] == keys


@pytest.mark.parametrize(
    ("text", "locator", "suffix"),
    [
        ("[@a, p. 3]", ("page", "3"), ""),
        ("[@a p.3]", ("page", "3"), ""),
        ("[@a, 33--35]", ("page", "33-35"), ""),
        ("[@a, pp.\xa033–35, 38 and *passim*]", ("page", "33–35, 38"), " and *passim*"),
        ("[@a, p. iv, emphasis added]", ("page", "iv"), ", emphasis added"),
        ("[@a, p. 3; my translation]", ("page", "3"), "; my translation"),
        ("[@a, S. 12f.]", ("page", "12f."), ""),
        ("[@a, p. S14]", ("page", "S14"), ""),
        ("[@a, chap. 2]", ("chapter", "2"), ""),
        ("[@a, § 4.2]", ("section", "4.2"), ""),
        ("[@a{ii, A}, and so on]", ("page", "ii, A"), ", and so on"),
        ("[@a{}, 99 years later]", None, ", 99 years later"),
        ("[@a, did not agree]", None, ", did not agree"),
        ("[@a, part of a series]", None, ", part of a series"),
        ("@a [p. 3]", ("page", "3"), ""),
    ],
)
def test_a_locator_is_told_from_a_suffix(text, locator, suffix):
    assert [(cite.locator, cite.suffix) for cite in cites(text)] == [(locator, suffix)]


def test_a_group_keeps_its_prefixes_and_whether_authors_are_named():
    first, second, third = groups_in(NoteRegions("[see @a; also -@b] and @c [p. 1; @d] [@e]"))
    assert [(cite.prefix, cite.omits_author) for cite in first.cites] == [("see ", False), ("also ", True)]
    assert (second.is_narrative, [cite.key for cite in second.cites]) == (True, ["c", "d"])
    assert not third.is_narrative
