"""Finding a quotation however it was typed, and refusing one that says something else."""

import pytest

from lorewell.core.types import MARKDOWN
from lorewell.text import formats
from lorewell.text.quotations import QuotableText


def paper(*pages: str) -> QuotableText:
    content = formats.divided({f"Page {number}": page for number, page in enumerate(pages, start=1)})
    return QuotableText(content, formats.PDF)


def wordings(text: QuotableText, quotation: str) -> list[str]:
    return [text.wording(place) for place in text.find(quotation)]


@pytest.mark.parametrize("dash", ["—", "–", " - ", " – ", "--", " -\n", "—\n"])
def test_a_quotation_may_start_or_end_beside_a_dash_that_is_punctuation(dash):
    text = paper(f"We had good results{dash}which nobody expected of a non-toxic spray.")
    assert [wordings(text, words) for words in ("good results", "which nobody", "toxic spray")] == [
        ["good results"],
        ["which nobody"],
        [],
    ]


@pytest.mark.parametrize(
    ("source", "quotation"),
    [
        ("a dose-\ndependent rise", "a dose-dependent rise"),
        ("a dosedependent rise", "a dose-dependent rise"),
        ("a dose-dependent rise", "a dose- dependent rise"),
        ("a dose-dependent rise", "a dose dependent rise"),
        ("the treat-\nment worked", "The treatment worked."),
        ("the treat\xadment worked", "the treatment worked"),
        ("an eﬃcient ﬁlter", "an efficient filter"),
        ("an efficient filter", "an eﬃcient ﬁlter"),
        ("she said “it’s over” — twice", 'she said "it\'s over"--twice'),
        ("from 10–20 mg at −5 °C", "from 10-20\xa0mg at -5°C"),
        ("Müller's café", "Mu\u0308ller’s cafe\u0301"),
        ("in STRASSE 5", "in Straße 5"),
        ("an area of 5 m² and 10³ cells", "an area of 5 m2 and 10^3 cells"),
        ("as was shown¹² before,³ it fell", "as was shown before, it fell"),
        ("as was shown^(1,2) before", "as was shown before"),
        ("as shown [12] before", "as shown [12] before"),
        ("for x₁, . . . , xn in Ux", "for x1 , …, xn in U x"),
        ("where f′(x) is", "where f'(x) is"),
        ("where f′(x) is", "where f 0 (x) is"),
        ("睡眠は記憶を\n強める。次の文", "記憶を強める"),
        ("结果表明，睡眠有益。", "表明,睡眠"),
        ("수면은 기억을 강화한다", "기억을 강화"),
        ("sleep helps a lot", "sleep **helps** a lot"),
        ("sleep, as we saw in rats, helps memory", "sleep … helps memory"),
        ("Sleep helps. We saw this in rats. It lasts.", "Sleep helps. [...] It lasts."),
        ("Sleep helps. Rats did not mind. It lasts.", "Sleep helps . . . It lasts"),
        ("the naps reduce errors", "[T]he naps reduce[s] errors"),
        ("naps reduced errors", "naps reduc[e] errors"),
        ("we think it reduces errors", "we think [the nap] reduces errors"),
        ("the affect was large", "the affect [sic] was large"),
        ("a full chunkwould cause the diskto fail", "chunk would cause the disk to fail"),
        ("the consensus\nproblem is hard in the end", "the consensusproblem is hard inthe end"),
        ("we found the treat ment worked", "we found the treatment worked"),
        ("sleep helps memory", "…helps memory…"),
    ],
)
def test_a_quotation_is_found_however_it_is_typed(source, quotation):
    assert len(paper(source).find(quotation)) == 1


@pytest.mark.parametrize(
    ("source", "quotation"),
    [
        ("it did not reduce errors", "it did reduce errors"),
        ("it did not reduce errors", "it did … reduce errors"),
        ("it did not reduce errors", "it did [indeed] reduce errors"),
        ("it did reduce errors", "it did [not] reduce errors"),
        ("it is likely to work", "it is [un]likely to work"),
        ("it cannot reduce errors", "it can[] reduce errors"),
        ("it rose by 15 points", "it rose by [many] points"),
        ("first one then another", "another … first"),
        ("an atypical case", "typical case"),
        ("was atypical here", "was a typical here"),
        ("is now here", "is nowhere"),
        ("the rapist left", "therapist left"),
        ("the cure is now here to be had", "the cure is nowhere to be had"),
        ("they were notable in the end", "they were not able in the end"),
        ("it was an atypical case of gout", "it was an a typical case of gout"),
        ("and so we'll see it through", "and so well see it through"),
        ("a chunkwould cause it to fail", "would cause it to fail"),
        ("it fails on a full chunkor disk", "it fails on a full chunk"),
        ("it was held on 17-19 May that year", "it was held on 1719 May that year"),
        ("the counts were 1 2 in all plots", "the counts were 12 in all plots"),
        ("a non-toxic dose", "toxic dose"),
        ("an in-\nsignificant rise", "significant rise"),
        ("the effects were", "the effect"),
        ("so we can't say", "so we can"),
        ("so we'll see", "so well see"),
        ("das ist schön", "das ist schon"),
        ("au café", "au cafe"),
        ("a ﬁsh swam", "ish swam"),
        ("it rose by 15 points", "5 points"),
        ("it rose by 0.5 points", "5 points"),
        ("it rose by 1.5 points", "it rose by 1"),
        ("it rose by 1.5 points", "by 15 points"),
        ("from 10–20 mg", "from 1020 mg"),
        ("from 10–20 mg", "20 mg"),
        ("at −5 degrees", "at 5 degrees"),
        ("at −5 degrees", "5 degrees"),
        ("at 5 degrees", "-5 degrees"),
        ("about 10³ cells", "about 103 cells"),
        ("about 10³ cells", "about 10 cells"),
        ("about 5 cm² of it", "about 5 cm of it"),
        ("with p < 0.05 here", "with p > 0.05 here"),
        ("with x ≠ y here", "with x = y here"),
        ("with x − y here", "with x y here"),
        ("where f′(x) is", "where f(x) is"),
        ("up 5% in all", "up 5 in all"),
        ("睡眠不能改善记忆", "睡眠能改善记忆"),
        ("Sleep helps.\n[Comment] I doubt this claim", "I doubt this claim"),
        ("Sleep helps.", "Page 1"),
        ("Sleep helps.", "…"),
        ("Sleep helps.", ""),
    ],
)
def test_other_words_numbers_or_signs_are_no_match(source, quotation):
    assert paper(source).find(quotation) == []


@pytest.mark.parametrize(
    ("foot", "head"),
    [
        ("\n", ""),
        ("\n12", ""),
        ("\n- 12 -", "– 13 –\n"),
        ("12", "Journal of Naps 4 (2004) 11–19\n"),
        ("\nPage 1 of 2", "SMITH AND CHEN\n"),
        ("\n¹ A note that goes on\nfor two lines.\nxii", "14 Sleep and its uses\n"),
        ("\n1 See the appendix.\n© 2004 Nap Press\n[Comment] check this", "A. Smith et al. / Naps 4\n13\n"),
    ],
)
def test_a_quotation_is_found_across_a_page_break(foot, head):
    text = paper(f"Rats slept.\nWe saw a dose-{foot}", f"{head}dependent rise in recall. It lasted.")
    (place,) = text.find("we saw a dose-dependent rise in recall.")
    assert (place.page, place.last_page) == (1, 2)
    assert text.wording(place) == "We saw a dose-dependent rise in recall."


def test_the_items_of_a_list_at_the_foot_of_a_page_are_not_passed_over_as_footnotes():
    text = paper("We did this:\n1. Dig the bed.\n2. Wait a week.\n1. See the notes.", "3. Sow the seed.")
    assert text.find("Dig the bed. 3. Sow the seed.") == []
    assert len(text.find("Wait a week. 3. Sow the seed.")) == 1


def test_a_quotation_runs_over_several_pages_and_their_running_heads():
    head = "on the uses of sleep\n"
    text = paper(f"{head}It began\n1", f"{head}2", f"{head}and went on\n3", f"{head}until the end.\n4")
    (place,) = text.find("It began and went on until the end")
    assert (place.page, place.last_page, text.wording(place)) == (1, 4, "It began and went on until the end")


@pytest.mark.parametrize(
    "pages",
    [
        ("The drug did\nnot", "reduce errors."),
        ("The drug did", "not\nreduce errors."),
        ("The drug did\nno good. Nor did it", "reduce errors.\nno good. Nor did it"),
    ],
)
def test_a_line_of_the_text_is_not_taken_for_a_running_head(pages):
    assert paper(*pages).find("The drug did reduce errors") == []


def test_each_place_has_its_offsets_and_its_page():
    content = "[Page 1]\nNaps help.\n\n[Page 2]\n\n[Page 3]\nSo naps\nhelp, we say."
    places = QuotableText(content, formats.PDF).find("naps help.")
    assert [(content[each.start : each.end], each.page) for each in places] == [("Naps help.", 1), ("naps\nhelp", 3)]


def test_markdowns_marks_are_no_part_of_the_words():
    note = QuotableText(
        "> A **short** [nap](https://example.org/a_(b)) helps[^1]\n> _most_ [[p|people]] \\& rats.", MARKDOWN
    )
    (place,) = note.find("a short nap helps most people & rats")
    assert place.page is None
    assert note.find("example.org") == []


def test_a_hyphen_within_a_line_of_a_note_is_meant():
    assert QuotableText("They re-sign today.", MARKDOWN).find("they resign today") == []


def test_the_times_of_a_recording_do_not_interrupt_it():
    talk = QuotableText("[00:00] and so a nap\n\n[00:31] helps us all", formats.SUBTITLES)
    assert wordings(talk, "a nap helps") == ["a nap helps"]


def test_the_wording_of_a_shortened_quotation_has_what_was_left_out():
    assert wordings(paper("Sleep, we saw, helps. Sleep ends."), "sleep … helps") == ["Sleep, we saw, helps"]


def test_the_nearest_wording_is_the_sources_own():
    text = paper("Rats were fed.", "In all, naps did not reduce errors by 15 percent. Rats slept.\n[Comment] cats purr")
    assert text.nearest("naps did reduce errors by 50 points") == "naps did not reduce errors by 15 percent"
    assert text.nearest_place("naps did reduce errors").page == 2
    assert text.nearest("cats purr") is None
    assert paper("A non-toxic self-locking nut").nearest("toxic self") == "non-toxic self-locking"
