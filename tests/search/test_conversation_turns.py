from datetime import date

import pytest

from lorewell.search.dates import periods
from tests.support.replies import ids

pytestmark = pytest.mark.databases


def say(kb, id, text, speaker="user", thread="t", created="2026-03-01", **tags):
    kb.put(text, id=id, tags={"kind": "conversation", "speaker": speaker, "thread": thread, **tags}, created=created)


def explained(kb, query, **arguments):
    return {hit["id"]: hit["explanation"] for hit in kb.find(query, explain=True, **arguments)["results"]}


def test_an_answer_is_found_by_the_words_of_its_question(either):
    say(either, "late", "Until tomorrow, then.", created="2026-03-02")  # the order is that of `created`
    say(either, "asked", "Which database did we choose for billing?")
    say(either, "other", "The same as last year.", thread="elsewhere")
    say(either, "told", "We went with the elephant one in the end, as everybody knows it.", "assistant")
    assert ids(either.find("database for billing"))[:3] == ["told", "asked", "late"]
    assert ids(either.find("elephant", tags={"speaker": "assistant"})) == ["told"]  # a filter holds for neighbours too
    either.call("tag", id="told", tags={"thread": "moved"})
    assert "told" not in ids(either.find("database for billing"))


def test_a_thread_does_not_reach_into_another_project(kb, connect):
    say(kb, "asked", "Which database?", project="secret")
    say(kb, "told", "The usual.", project="open")
    assert ids(connect(projects=["open"]).find("database")) == []


def test_naming_a_speaker_finds_what_they_said_and_not_what_was_said_to_them(either):
    say(either, "to", "Reviewer, I like the blue design.", "Author", "a")
    say(either, "by", "I like the green design.", "Reviewer Two", "b")
    found = explained(either, "Which design is the reviewer's favourite?")
    assert list(found)[:2] == ["by", "to"]
    assert [found[id]["boosts"].get("speaker") for id in ("by", "to")] == [1.5, None]
    assert ids(either.find("reviewer"))[0] == "to"


def test_a_role_is_not_a_name(kb):
    say(kb, "by", "Check the permissions.", "user", "a")
    say(kb, "about", "Check the user permissions.", "assistant", "b")
    assert ids(kb.find("user permissions")) == ["about", "by"]


def test_a_date_in_the_query_prefers_the_turns_of_that_time(kb):
    for day in ("2026-01-10", "2026-02-10", "2026-03-03"):
        say(kb, day, "The deploy failed.", thread=day, created=day)
    found = explained(kb, "deploy in February")
    assert [(id, why["boosts"].get("date")) for id, why in found.items()] == [
        ("2026-02-10", 2.5),
        ("2026-03-03", 1.45),
        ("2026-01-10", None),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("on 7 May, 2023?", ["2023-05-07 2023-05-07"]),
        ("May 7th 2023", ["2023-05-07 2023-05-07"]),
        ("the 3rd of Sept. 2024", ["2024-09-03 2024-09-03"]),
        ("Feb 2024 or 2023-11", ["2024-02-01 2024-02-29", "2023-11-01 2023-11-30"]),
        ("in 2022", ["2022-01-01 2022-12-31"]),
        ("yesterday and last week", ["2026-03-03 2026-03-03", "2026-02-23 2026-03-01"]),
        ("last month, this year", ["2026-02-01 2026-02-28", "2026-01-01 2026-03-04"]),
        ("may we march", []),
        ("31 February 2023, 2023-13-01, port 20231", []),
    ],
)
def test_the_dates_in_a_query(text, expected):
    assert [f"{period.first} {period.last}" for period in periods(text, date(2026, 3, 4))] == expected
