"""Fitting a change into its file, which checks, linters and effects all do in one way."""

import difflib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lorewell.standards.reading.diffs import read_diff
from lorewell.standards.reading.parts import is_surely_whole, place_part, seems_whole
from lorewell.standards.reading.placing import place_hunks

BEFORE = "def f(a):\n    b = 1\n\n    c = 2\n    return a\n\n\ndef g(a):\n    return a\n"
AFTER = BEFORE.replace("c = 2", "c = 3")
LINES = st.lists(st.sampled_from(["", "a", "b", "    a", "}"]), max_size=12)


def place(diff, text):
    return place_hunks(read_diff(diff).files[0].hunks, text)


@pytest.mark.parametrize("text", [BEFORE, AFTER], ids=["before", "after"])
@pytest.mark.parametrize(
    ("diff", "is_sure"),
    [
        ("@@ -4 +4 @@\n-    c = 2\n+    c = 3", True),
        ("@@ -400 +400 @@\n-    c = 2\n+    c = 3", True),
        ("@@\n def f(a):\n \n     b = 1\n \n-    c = 2\n+    c = 3\n     return a\n def g(a):", True),
        ("@@\n-c = 2\n+c = 3\n return a", True),
        ("@@\n-\tc = 2\n+\tc = 3\n \treturn a", True),
        ("@@\n-    c = 2\n+    c = 3\n    return a", False),
        ("@@\n-    c = 2\n+    c = 3\n     return a\n     gone()", False),
    ],
    ids=["exact", "wrong numbers", "other blank lines", "no margin", "tabs", "lost marker", "stale context"],
)
def test_a_sloppy_hunk_is_placed_and_says_whether_that_is_sure(diff, is_sure, text):
    placed = place(diff, text)
    assert (placed.before, placed.after, placed.unplaced, placed.is_sure) == (BEFORE, AFTER, 0, is_sure)


def test_a_hunk_that_fits_twice_is_sure_only_at_its_own_line():
    hunk = "\n-    return a\n+    return 0"
    assert [place(f"@@ -{line} +{line} @@{hunk}", BEFORE).is_sure for line in (5, 8, 9)] == [True, False, True]
    assert place(f"@@ -8 +8 @@{hunk}", BEFORE).after.endswith("return 0\n")


def test_line_numbers_alone_are_not_sure():
    placed = place("@@ -2,0 +3 @@\n+    return a", BEFORE.replace("a\n\n\n", "b\n\n\n"))
    assert (placed.after.split("\n")[2], placed.is_sure) == ("    return a", False)


@pytest.mark.parametrize("is_applied", [False, True])
def test_a_change_of_indentation_alone_is_kept(is_applied):
    after = BEFORE.replace("    c = 2", "c = 2")
    placed = place("@@\n-    c = 2\n+c = 2\n     return a", after if is_applied else BEFORE)
    assert (placed.before, placed.after, placed.is_sure) == (BEFORE, after, True)


def test_hunks_out_of_order_keep_their_own_line_numbers():
    placed = place("@@ -50 +50 @@\n-def g(a):\n+def h(a):\n@@ -70 +70,2 @@\n     b = 1\n+    b += 1", BEFORE)
    assert (placed.new_numbers, placed.is_sure) == ({50: 9, 70: 2, 71: 3}, True)


def test_a_diff_that_is_half_applied_or_half_foreign_is_not_sure():
    diff = "@@\n-    c = 2\n+    c = 3\n@@\n-def g(a):\n+def h(a):"
    half_applied = place(diff, AFTER)
    assert (half_applied.before, half_applied.unplaced, half_applied.is_sure) == (BEFORE, 0, False)
    half_foreign = place(diff, BEFORE.replace("def g", "def k"))
    assert (half_foreign.unplaced, half_foreign.is_sure) == (1, False)


def test_context_that_lost_its_marker_is_not_taken_for_a_lost_margin():
    assert not place("@@\n    c = 2\n+    c += 1\n    return a", BEFORE).is_sure


def test_spaces_become_the_tabs_of_the_file():
    placed = place("@@\n-    a()\n+    if b {\n+        a()\n+    }", "func f() {\n\ta()\n}\n")
    assert (placed.after, placed.is_sure) == ("func f() {\n\tif b {\n\t\ta()\n\t}\n}\n", True)


@pytest.mark.parametrize(
    ("code", "previous"),
    [
        ("    c = 2\n    c += 1\n", "    c = 2\n"),
        ("c = 2\nc += 1", "c = 2"),
        ("c = 2\n    c += 1", "c = 2"),
        ("2\n    c += 1", "2"),
        ("def f(a):\n    b = 1\n\n    c = 2\n    c += 1\n    return a\n", ""),
    ],
    ids=["lines", "no margin", "no margin on the first line", "end of a line", "definition"],
)
def test_a_part_is_put_in_its_place(code, previous):
    assert place_part(code, previous, BEFORE, "python").after == BEFORE.replace("c = 2", "c = 2\n    c += 1")


@pytest.mark.parametrize(
    ("code", "previous"),
    [("    return 0", "    return a"), ("    c = 3", "c = 2"), ("import os\n\ndef g(a):\n    pass", ""), ("x", "ret")],
    ids=["twice", "odd margin", "more than definitions", "start of a word"],
)
def test_a_part_whose_place_is_in_doubt_is_not_placed(code, previous):
    assert place_part(code, previous, BEFORE, "python") is None


def test_a_part_goes_where_the_previous_code_is_though_the_file_has_a_copy_of_it():
    assert place_part("    b = 1\n", "    c = 2\n", BEFORE, "python").after == BEFORE.replace("c = 2", "b = 1")


def test_a_method_replaces_its_namesake_in_its_class():
    placed = place_part(
        "\ndef f(self):\n    return 2\n", "", "class A:\n    def f(self):\n        return 1\n", "python"
    )
    assert (placed.after, placed.new_numbers) == ("class A:\n    def f(self):\n        return 2\n", {2: 2, 3: 3})


def test_code_that_lacks_a_definition_or_an_import_that_it_needs_is_not_surely_whole():
    text = "import os\nimport re\n" + BEFORE.replace("c = 2", "c = os.sep")
    lacking = ["", "import re\n", "import os\n", "import os\nimport re\n", "def g(a):\n    return a\n"]
    assert [is_surely_whole(text.replace(each, ""), text, "python") for each in lacking] == [True, True, *[False] * 3]


@given(LINES, LINES, st.integers(0, 3))
def test_a_true_diff_is_placed_whole_and_leaves_the_known_text_as_it_is(old, new, context):
    old = ["start", *old]
    new = ["start", *new, "end"]
    diff = "\n".join(difflib.unified_diff(old, new, "a", "a", n=context, lineterm="")) + "\n"
    for lines in (old, new):
        text = "\n".join(lines) + "\n"
        placed = place(diff, text)
        assert placed.unplaced == 0
        assert text in (placed.before, placed.after)


def test_code_seems_whole_if_it_keeps_most_of_the_file_or_rewrites_it_from_the_top():
    rewritten = "def f(a):\n" + "    a += 1\n" * 8
    codes = [AFTER, rewritten, "def g(a):\n    return 0\n", AFTER.removeprefix("def f(a):\n")]
    assert [seems_whole(code, BEFORE) for code in codes] == [True, True, False, False]
