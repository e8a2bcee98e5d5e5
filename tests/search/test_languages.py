"""Search in other languages than English."""

import pytest
import Stemmer

from lorewell.index import stems
from lorewell.recall.answers import NOTHING_FOUND
from tests.support.replies import ids

NOTES = {
    "de": ("Die Kinder spielen am Nachmittag mit den Hunden im Garten.", "Kind"),
    "fr": ("Les chevaux sont dans le pré depuis ce matin avec les vaches.", "cheval"),
    "es": ("Los niños cantaban las canciones de la escuela por la tarde.", "cancion"),
    "ru": ("Мы положили новые книги на верхнюю полку в спальне.", "книгой"),
    "fi": ("Asuimme viime kesänä pienessä talossa järven rannalla.", "talo"),
    "nl": ("De fietsen van de buren staan al een week in onze tuin.", "tuinen"),
    "tr": ("Dün akşam kitapları masanın üzerine bıraktım ve eve gittim.", "KİTAP"),
    "it": ("Le biciclette dei ragazzi sono nel cortile della scuola.", "ragazzo"),
    "en": ("The gardeners were pruning the roses.", "prune"),
}


@pytest.mark.databases
def test_a_word_finds_its_other_forms_in_each_language_of_one_store(kb):
    for id, (text, _) in NOTES.items():
        kb.put(text, id=id)
    assert {query: ids(kb.find(query)) for _, query in NOTES.values()} == {
        query: [id] for id, (_, query) in NOTES.items()
    }


def test_each_language_of_snowball_has_a_mark_of_its_own():
    languages = set(Stemmer.algorithms()) - {"english", "porter", "dutch_porter"}
    assert len({stems.of_word("a", language).partition(":")[0] for language in languages}) == len(languages)


def test_an_excerpt_shows_the_form_that_matched(kb):
    kb.put("Wir haben das Haus im Sommer neu gestrichen. " * 12 + "Die Kinder halfen dabei.")
    (hit,) = kb.call("find", query="Kind", explain=True)["results"]
    assert ("Die Kinder halfen" in hit["excerpt"], hit["explanation"]["terms"]) == (True, ["kind"])


def test_a_section_in_another_language_is_stemmed_by_its_own_rules(kb):
    english = "The meeting is on the first floor, and it will take about an hour. " * 8
    kb.put(f"# Plan\n\n{english}\n\n# Zitat\n\n{NOTES['de'][0]}\n\n# After\n\n{english}", id="plan")
    assert ids(kb.find("Hund")) == ["plan"]


def test_letters_with_a_stroke_are_found_without_it(kb):
    kb.put("Changed trains in Łódź.", id="trip")
    kb.put("Søren has the ladder.", id="loan")
    assert [ids(kb.find(query)) for query in ("lodz", "Łódź", "soren", "Søren")] == [
        ["trip"],
        ["trip"],
        ["loan"],
        ["loan"],
    ]


@pytest.mark.parametrize(
    ("note", "related", "unrelated"),
    [
        ("我们用nginx转发订单请求。", "订单请求是怎么转发的？", "明天的天气怎么样？"),
        ("今日は倉庫で在庫を数えた。", "在庫はどこで数えましたか", "明日の天気はどうですか"),
        (NOTES["ru"][0], "Где лежит новая книга?", "Когда будет следующий поезд в город?"),
        (NOTES["de"][0], "Wo spielt das Kind mit dem Hund?", "Wann ist die Rechnung für das Auto fällig?"),
    ],
)
def test_an_answer_cites_only_what_bears_on_a_question_in_another_language(either, note, related, unrelated):
    either.put(note, id="note")
    assert [cited["id"] for cited in either.call("rag_query", query=related)["citations"]] == ["note"]
    answer = either.call("rag_query", query=unrelated)
    assert (answer["answer"], answer["citations"]) == (NOTHING_FOUND, [])


def test_a_failed_search_says_when_the_embedder_does_not_know_its_language(hybrid):
    hybrid.put("我们用nginx转发订单请求。")
    reply = hybrid.find("明天下雨吗")
    assert (ids(reply), reply["method"], reply["partial"]) == ([], "keyword", False)
    assert "Set embedder to multilingual" in reply["warnings"][0]


@pytest.mark.parametrize(
    ("question", "cited"),
    [
        ("饺子要煮多久？", ["dumplings"]),
        ("我们的汽车是什么颜色？", []),
        ("先生の名前は何ですか？", []),
        ("Comment faire du pain avec de la farine ?", []),
        ("Où est le pain ?", []),
        ("Wie viel hat das Fahrrad gekostet?", []),
        ("Wie viel hat die Heizung gekostet?", ["heating"]),
        ("Wann wird die Heizung gewartet?", ["heating"]),
    ],
)
def test_grammar_and_a_word_that_is_spelt_alike_are_no_evidence(either, question, cited):
    either.put("水开以后放入饺子，煮八分钟就可以吃了。", id="dumplings")
    either.put("我们的房租是每月三千元。", id="rent")
    either.put("犬の名前はポチです。", id="dog")
    either.put("The real cost of a cheap tool is the pain of using it every day.", id="tools")
    either.put("Die Reparatur der Heizung hat am Ende dreihundert Euro gekostet.", id="heating", title="Heizung")
    assert [passage["id"] for passage in either.call("rag_query", query=question)["citations"]] == cited


def test_notes_in_other_languages_leave_an_english_query_as_it_is(hybrid):
    hybrid.put(NOTES["fr"][0])
    hybrid.put(NOTES["es"][0])
    hybrid.put("Never force a push without a comment on the total of each todo.")
    for query, terms in (("force push comment", ["comment", "forc", "push"]), ("total todo", ["todo", "total"])):
        reply = hybrid.call("find", query=query, explain=True)
        assert (reply["method"], reply["results"][0]["explanation"]["terms"]) == ("hybrid", terms)


def test_a_raised_digit_neither_hides_its_word_nor_makes_another_number(kb):
    kb.put("The harvest² filled 10³ sacks, 4 m² of floor and 1½ carts of CO₂ bottles.", id="barn")
    found = [query for query in ("harvest", "10³", "10^3", "m2", "m²", "CO2", "103", "11") if ids(kb.find(query))]
    assert found == ["harvest", "10³", "10^3", "m2", "m²", "CO2"]
