"""A date in a query prefers the items of that time, whatever their kind."""

import os
import time
from datetime import UTC, date, datetime, timedelta

import pytest

from lorewell.search import dates
from tests.support.replies import ids, paths

pytestmark = pytest.mark.databases


def last_month():
    return datetime.now(UTC).date().replace(day=1) - timedelta(days=15)


@pytest.mark.parametrize("kind", ["note", "docs", "code", "decisions"])
def test_the_item_of_the_named_period_comes_first(kb, kind):
    kb.put("Budget review", id="old", tags={"kind": kind}, created="2021-03-10")
    kb.put("Budget review with the board", id="recent", tags={"kind": kind}, created=last_month().isoformat())
    assert ids(kb.find("budget review")) == ["old", "recent"]
    assert ids(kb.find("budget review last month")) == ["recent", "old"]
    kb.put("Budget review with the whole board", id="older", tags={"kind": kind}, created="2019-05-02")
    assert ids(kb.find("budget review in May 2019"))[0] == "older"


def test_a_file_is_dated_by_its_name_or_else_by_when_it_was_changed(kb, write):
    root = write({"2024-05-06.md": "Met the roofer again.", "a.md": "Met the roofer.", "b.md": "Met our new roofer."})
    three_days_ago = time.time() - 3 * 86_400
    os.utime(root / "a.md", (0, 1_600_000_000))
    os.utime(root / "b.md", (0, three_days_ago))
    kb.add(root)
    assert paths(kb.find("roofer in May 2024"))[0] == "2024-05-06.md"
    assert paths(kb.find("roofer, past 5 days"))[0] == "b.md"


def test_an_item_of_the_period_is_found_behind_many_of_other_times(kb, write):
    kb.add(write({f"{number}.md": f"Standup {number}" for number in range(150)}))
    kb.put("Standup about the move", id="then", created="2022-06-14")
    assert ids(kb.find("standup June 2022", limit=1)) == ["then"]


def test_a_text_that_names_the_period_is_not_passed_by_one_that_was_written_in_it(kb):
    kb.put("The budget for 2024", id="about", created="2023-11-01")
    kb.put("A remark on the budget", id="written", created="2024-07-01")
    assert ids(kb.find("2024 budget")) == ["about", "written"]


def test_a_question_about_a_period_alone_gives_its_items(kb):
    kb.put("Fixed the fence.", id="fence", created=last_month().isoformat())
    kb.put("Sold the car.", id="car", created="2020-01-01")
    assert ids(kb.find("what did I write last month?")) == ["fence"]
    assert kb.call("rag_query", query="what did I write last month?")["answer"] == "[1] Fixed the fence."
    assert ids(kb.find("penguins last month")) == []


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("in the last 3 days", "2026-03-07", "2026-03-10"),
        ("the past week", "2026-03-03", "2026-03-10"),
        ("two weeks ago", "2026-02-21", "2026-02-27"),
        ("in November", "2025-11-01", "2025-11-30"),
        ("on March 9th", "2026-03-09", "2026-03-09"),
    ],
)
def test_a_period_is_counted_back_from_today(words, first, last):
    today = date(2026, 3, 10)
    (period,) = dates.periods(words, today)
    assert period.latest(today) == (date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize("question", ["what did I write yesterday", "What did I do yesterday?", "yesterday"])
def test_yesterdays_daily_note_is_found_whenever_its_file_was_changed(either, write, question):
    yesterday = f"Daily/{datetime.now(UTC).date() - timedelta(days=1)}.md"
    root = write({yesterday: "Swam in the lake.", "Daily/2020-01-05.md": "What I did yesterday was write."})
    os.utime(root / "Daily/2020-01-05.md", (0, time.time() - 86_400))
    either.add(root)
    either.wait()
    assert paths(either.find(question))[0] == yesterday
    assert [cited["source"] for cited in either.call("rag_query", query=question)["citations"]] == [yesterday]
