"""A phrase in quotes: found wherever the text breaks it, and reported as absent if it is nowhere."""

import pytest

from lorewell.search import quoted_phrases
from tests.support.replies import paths
from tests.support.samples import pdf

PAPER = pdf(
    "Naps gave a dose-\ndependent rise in recall, of a long-\nlasting kind.\nThe nurses on the night\n11",
    "12 Ward Studies\nshift made fewer errors.",
)
FILES = {
    "paper.pdf": PAPER,
    "loose.md": "A night of errors: a shift in the dose, fewer nurses, a dependent rise, and a new treatment plan.",
    "typed.txt": "The usual treat-\nment worked well.\n睡眠は記憶を\n強める。",
    "fix.md": 'If psql says relation "orders" does not exist, run the migrations. KeyError means a missing setting.',
}


@pytest.mark.parametrize(
    ("query", "path", "page"),
    [
        ('"nurses on the night shift made fewer errors"', "paper.pdf", 1),
        ('"dose-dependent rise"', "paper.pdf", 1),
        ('"long-lasting kind"', "paper.pdf", 1),
        ("“naps gave … rise in recall”", "paper.pdf", 1),
        ('"usual treatment worked"', "typed.txt", None),
        ('"記憶を強める"', "typed.txt", None),
    ],
)
def test_a_broken_phrase_is_found(kb, write, query, path, page):
    kb.add(write(FILES))
    reply = kb.find(query)
    assert (paths(reply)[0], reply["results"][0]["location"]["page"], reply["absent_phrases"]) == (path, page, [])
    assert kb.call("rag_query", query=query)["citations"][0]["source"] == path


def test_a_phrase_is_found_across_two_passages(either, write):
    words = [f"word{number}" for number in range(1500)]
    either.add(write({"long.txt": "\n".join(words)}))
    (passage,) = either.call("kb_search", query="word700", top_k=1)["results"]
    start = max(passage["location"]["start_line"] - 4, 0)
    phrase = " ".join(words[start : passage["location"]["end_line"] + 3])
    assert paths(either.find(f'"{phrase}"')) == ["long.txt"]
    assert either.find(f'"{phrase} word3"')["results"] == []


@pytest.mark.parametrize(
    "query",
    ['"the night shift made no errors"', 'Who says that "naps cannot give a rise"?', '"zebra"', 'nurses "fewer naps"'],
)
def test_an_absent_phrase_gets_no_loose_hits(kb, write, query):
    kb.add(write(FILES))
    phrase = query.split('"')[1]
    reply = kb.find(query)
    assert (reply["results"], reply["absent_phrases"], reply["partial"]) == ([], [phrase], False)
    assert reply["warnings"] == [
        f"The phrase '{phrase}' occurs nowhere in the text that was searched. "
        "Leave out the quotes to search by meaning."
    ]
    answer = kb.call("rag_query", query=query)
    assert (answer["citations"], answer["absent_phrases"]) == ([], [phrase])


@pytest.mark.parametrize(
    ("query", "has_hits"),
    [
        ('how do we throttle requests for "rate limiting"', True),
        ('Does a token bucket throttle requests, as in "rate limiting"?', True),
        ('Where does Smith say "rate limiting"?', False),
        ('on which page is "requests are never throttled by buckets" written', False),
    ],
)
def test_a_quoted_aside_keeps_its_hits_and_is_reported(kb, query, has_hits):
    kb.put("We throttle requests with a token bucket.", tags={"surname": "Smith"})
    reply = kb.find(query)
    answer = kb.call("rag_query", query=query)
    assert (bool(reply["results"]), bool(answer["citations"])) == (has_hits, has_hits)
    assert reply["absent_phrases"] == answer["absent_phrases"] == [query.split('"')[1]]
    assert "occurs nowhere" in reply["warnings"][0]


def test_a_phrase_that_is_there_only_with_other_endings_is_absent(kb):
    kb.put("Rats were sleeping, in mazes.")
    reply = kb.find('"rat were sleep in maze"')
    assert (reply["count"], reply["absent_phrases"]) == (1, ["rat were sleep in maze"])
    assert "only with other forms of its words" in reply["warnings"][0]
    assert kb.find('"rats were sleeping in mazes"')["warnings"] == []


def test_hits_that_lack_a_phrase_are_told_from_those_that_have_it(kb, write):
    kb.add(write(FILES))
    reply = kb.find('"made fewer errors"')
    assert paths(reply)[:2] == ["paper.pdf", "loose.md"]
    assert reply["warnings"] == ["The phrase 'made fewer errors' is only in hit 1. The rest match in other ways."]
    assert kb.find('"made fewer errors"', limit=1)["warnings"] == []


def test_a_phrase_outside_the_filter_is_absent(kb, write):
    kb.add(write(FILES))
    assert kb.call("find", query='"night shift made"', paths=["*.md"])["absent_phrases"] == ["night shift made"]


def test_one_absent_phrase_leaves_the_hits_of_another(kb, write):
    kb.add(write(FILES))
    reply = kb.find('"rise in recall" "fall in recall"')
    assert (paths(reply)[0], reply["absent_phrases"]) == ("paper.pdf", ["fall in recall"])


@pytest.mark.parametrize(
    "query",
    [
        'relation "users" does not exist',
        'relation "user accounts" does not exist',
        'ERROR: relation "order-lines" does not exist',
        '"relation "users" does not exist"',
        "\"KeyError: 'a missing port setting'\"",
    ],
)
def test_an_error_message_with_other_values_still_finds_its_fix(kb, write, query):
    kb.add(write(FILES))
    assert paths(kb.find(query))[0] == "fix.md"


def test_absence_is_not_claimed_for_text_that_was_not_read(kb, write, monkeypatch):
    kb.add(write(FILES))
    monkeypatch.setattr(quoted_phrases, "_READ_TO_PROVE_ABSENCE", 0)
    reply = kb.find('"night shift made fewer"')
    assert (reply["absent_phrases"], reply["partial"]) == ([], True)
    assert "not all text was checked" in reply["warnings"][0]
