"""A note's properties in each syntax, and the day on which it says it was created."""

import pytest

from lorewell.core.errors import LimitError
from tests.sources.notes.support import document

MEMBERS = '"title": "Tide tables",\n"tags": ["sea", "low water"],\n"depth": 1.10\n'
TOML = 'title = "Tide tables"\ntags = ["sea", "low water"]\ndepth = 1.10\n'
YAML = "title: Tide tables\ntags: [sea, low water]\ndepth: 1.10\n"


@pytest.mark.parametrize(
    "opening",
    [
        f"+++\n{TOML}+++\n",
        f"\n+++\n{TOML}+++\n",
        f"\n\n---\n{YAML}---\n",
        f"---toml\n{TOML}---\n",
        f";;;\n{MEMBERS};;;\n",
        f";;;\n{{{MEMBERS}}}\n;;;\n",
        f"---json\n{{\n{MEMBERS}}}\n---\n",
        f"{{\n{MEMBERS}}}\n",
        f"---\n{YAML}...\n",
        f"---yaml\n{YAML}---\n",
        "title: Tide tables\ntags: sea, low water\ndepth: 1.10\n\n",
        "title:: Tide tables\ntags:: sea, low water\ndepth:: 1.10\n",
        "- title:: Tide tables\n  tags:: sea, low water\n  depth:: 1.10\n  collapsed:: true\n",
    ],
)
def test_every_syntax_gives_the_same_properties(opening):
    note = document("a.md", opening + "- Six fathoms.\n")
    assert note.metadata == {"title": "Tide tables", "tags": ["sea", "low water"], "depth": "1.10"}
    assert (note.title, note.tags, note.warnings) == (
        "Tide tables",
        {"tag": ["sea", "low water"], "depth": ["1.10"]},
        [],
    )
    assert note.content == opening + "- Six fathoms.\n"


def test_toml_keeps_its_dates_truth_values_and_tables_as_text():
    note = document("a.md", '+++\ncreated = 2030-12-31T14:05:00Z\ndraft = false\n[taxonomies]\ntags = ["sea"]\n+++\n')
    assert note.metadata == {"created": "2030-12-31T14:05:00Z", "draft": "false", "taxonomies": {"tags": ["sea"]}}
    assert (note.created, note.tags["tag"]) == ("2030-12-31T14:05:00.000000Z", ["sea"])


@pytest.mark.parametrize(
    ("text", "syntax"),
    [
        ('+++\ntitle = Tide tables\ntags = ["sea"]\n+++\n', "TOML"),
        (';;;\n"title": "Tide tables"\n"tags": ["sea"],\n;;;\n', "JSON"),
    ],
)
def test_broken_properties_are_read_one_by_one_and_reported(text, syntax):
    note = document("a.md", text)
    assert note.metadata == {"title": "Tide tables", "tags": ["sea"]}
    assert note.warnings == [f"the front matter is not valid {syntax}, so it was read field by field"]


def test_properties_that_nest_too_deeply_are_refused():
    with pytest.raises(LimitError, match="max_yaml_depth"):
        document("a.md", f"+++\na = {'[' * 200}{']' * 200}\n+++\n")


@pytest.mark.parametrize(
    "text",
    ["Note: mind the step\nWarning: wet\n\nText", "Title: only one line\n\nText", '{"a": 1} is JSON', "{{date}}\n"],
)
def test_prose_is_not_taken_for_properties(text):
    assert document("a.md", text).metadata == {}


def test_a_title_block_of_pandoc_is_read():
    assert document("a.md", "% Tides\n% Harbour office\n\nText").metadata == {
        "title": "Tides",
        "author": "Harbour office",
    }


def test_logseqs_tags_and_aliases_may_be_links():
    text = "tags:: [[sea, open]], #tide #[[low water]]\nalias:: Ebb, [[Slack water]]\nnear:: [[Pier]], [[Quay]]\n\n"
    note = document("a.md", text + "- Dig for #[[razor clams]]\n  title:: Of a block\n")
    assert set(note.tags.pop("tag")) == {"sea, open", "tide", "low water", "razor clams"}
    assert (note.title, note.tags) == ("a", {"alias": ["Ebb", "Slack water"], "near": ["Pier", "Quay"]})


def test_inline_fields_count_outside_code():
    text = "# Loaf\n\n**Oven heat**:: 225\n\nIt took [rise:: 4 h].\n\n```\nsecret:: 1\n```\n`[also:: 2]` std::vector\n"
    assert document("a.md", text).metadata == {"Oven heat": "225", "rise": "4 h"}


def test_an_org_file_has_its_keywords_as_properties():
    text = (
        "#+TITLE: Tides\n#+FILETAGS: :sea:moon:\n#+STARTUP: overview\n#+CREATED: [2030-12-31 Tue 14:05]\n* Ebb :low:\n"
    )
    note = document("a.org", text)
    assert (note.title, note.created, note.content) == ("Tides", "2030-12-31T14:05:00.000000Z", text)
    assert (note.tags["tag"], list(note.metadata)) == (["sea", "moon", "low"], ["title", "tags", "created"])


@pytest.mark.parametrize(
    "line",
    [
        "created: 31.12.2030",
        "created: 2030\u201312\u201331",
        "created: 31/12/2030",
        "created: 12/31/2030",
        "created: Dec 31, 2030",
        "created: 31 December 2030",
        "created: 31-Dec-2030",
        "created: 31. Dezember 2030",
        "created: 31 décembre 2030",
        "created: 31 de diciembre de 2030",
        "created: 31 декабря 2030 г.",
        "created: 2030年12月31日",
        "created: 2030. 12. 31.",
        "created: 20301231",
        "created: [[2030-12-31]]",
        "created: [[Dec 31st, 2030]]",
        "created: '[[2030-12-31|that day]]'",
        "created: 2030-12-31 Tuesday",
        "Created: 2030-12-31",
        "date created: 2030-12-31",
        "created_at: 2030-12-31",
        "createdAt: 2030-12-31",
        "creation date: 31\u00a0Dec\u00a02030",
    ],
)
def test_a_day_is_understood_however_it_is_spelt(line):
    note = document("a.md", f"---\n{line}\n---\n")
    assert (note.created, note.warnings) == ("2030-12-31T00:00:00.000000Z", [])


@pytest.mark.parametrize(
    "value",
    [
        "2030/12/31 14:05",
        "31.12.2030, 14:05",
        "12/31/2030 2:05 PM",
        "203012311405",
        "2030-12-31 14.05",
        "2030-12-31T15:05:00 (UTC +01:00)",
        "1924956300",
        "1924956300000",
        "Tuesday, December 31st 2030, 2:05:00 pm",
        "Tue, 31 Dec 2030 15:05:00 +0100",
        "Tue Dec 31 2030 09:05:00 GMT-0500 (Eastern Standard Time)",
        "2030-12-31 16:05:00 +0200",
    ],
)
def test_a_time_is_understood_however_it_is_spelt(value):
    assert document("a.md", f"---\ncreated: {value}\n---\n").created == "2030-12-31T14:05:00.000000Z"


def test_with_dots_the_day_comes_first():
    assert document("a.md", "---\ncreated: 01.02.2031\n---\n").created == "2031-02-01T00:00:00.000000Z"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("01/02/2031", "could be 2031-01-02 or 2031-02-01"),
        ("01 02 2031 10:00 PM", "could be 2031-01-02 or 2031-02-01"),
        ("Mon 1/2, 2031", "could be 2031-01-02 or 2031-02-01"),
        ("31/12/30", "does not show which number is the year"),
        ("2031-02-30", "is no day of the calendar"),
        ("yesterday", "is not a date with a year"),
        ("Dec 31", "is not a date with a year"),
        ("March 2031", "is not a whole date"),
        ("2031", "is not a whole date"),
    ],
)
def test_an_unclear_date_is_reported_and_not_guessed(value, cause):
    note = document("a.md", f"---\ncreated: {value}\n---\n")
    warning = f"its property 'created' is not used, as '{value}' {cause}; write it year first, such as 2031-12-31"
    assert (note.created, note.warnings) == ("", [warning])


@pytest.mark.parametrize("value", ["", "null", "{{date}}", "<% tp.file.creation_date() %>", "YYYY-MM-DD", "[]"])
def test_a_date_that_is_not_filled_in_draws_no_warning(value):
    note = document("a.md", f"---\ncreated: {value}\n---\n")
    assert (note.created, note.warnings) == ("", [])


def test_rules_below_an_empty_line_fence_no_properties():
    note = document("a.md", "\n---\nA verse between rules\n---\n")
    assert (note.metadata, note.warnings) == ({}, [])


@pytest.mark.parametrize(("time", "stored"), [("2pm", "14:00"), ("at 2 P.M.", "14:00"), ("2.05pm", "14:05")])
def test_a_time_may_be_an_hour_of_the_afternoon(time, stored):
    assert document("a.md", f"---\ncreated: 2031-05-02 {time}\n---\n").created == f"2031-05-02T{stored}:00.000000Z"
