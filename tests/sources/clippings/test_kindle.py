import pytest

from tests.support.marked_files import clipping, entry
from tests.support.samples import document_of


def read(*entries, encoding="utf-8"):
    return document_of("My Clippings.txt", "".join(entries).encode(encoding))


def texts(*entries):
    return [(found.text, found.comment) for found in read(*entries).highlights]


@pytest.mark.parametrize(
    "description",
    [
        "- Your Highlight on page 9 | Location 140-142 | Added on Tuesday, May 7, 2024 9:30:00 PM",
        "- Your Highlight on page 9-9 | location 140-142 | Added on Tuesday, 7 May 2024 21:30:00",
        "- Highlight on Page 9 | Loc. 140-42  | Added on Tuesday, May 07, 2024, 09:30 PM",
        "- Ihre Markierung auf Seite 9 | bei Position 140-142 | Hinzugefügt am Dienstag, 7. Mai 2024 21:30:00",
        "- Votre surlignement sur la page 9 | emplacement 140-142 | Ajouté le mardi 7 mai 2024 à 21:30:00",
        "- Tu subrayado en la página 9 | posición 140-142 | Añadido el martes, 7 de mayo de 2024 9:30:00 p. m.",
        "- La tua evidenziazione a pagina 9 | posizione 140-142 | Aggiunto in data martedì 7 maggio 2024 21:30:00",
        "- Seu destaque na página 9 | posição 140-142 | Adicionado: terça-feira, 7 de maio de 2024 21:30:00",
        "- Uw markering op pagina 9 | locatie 140-142 | Toegevoegd op dinsdag 7 mei 2024 21:30:00",
        "- Ваш выделенный отрывок на странице 9 | Место 140–142 | Добавлено: вторник, 7 мая 2024 г. в 21:30:00",
        "- 9ページ|位置No. 140-142のハイライト |作成日: 2024年5月7日火曜日 21:30:00",
        "- 您在第 9 页（位置 #140-142）的标注 | 添加于 2024年5月7日星期二 下午9:30:00",
    ],
)
def test_a_clipping_reads_the_same_in_each_language(description):
    [found] = read(entry("Tides (Marsh, Ada)", description, "Slack water.")).highlights
    assert (found.text, found.printed_page, found.location) == ("Slack water.", "9", "140-142")
    assert found.created == "2024-05-07T21:30:00.000000Z"


@pytest.mark.parametrize(
    ("line", "title", "authors"),
    [
        ("Tides (Sea Books 2) (Marsh, Ada;Reed, Bo)", "Tides (Sea Books 2)", ["Marsh, Ada", "Reed, Bo"]),
        ("Tides (Ada Marsh (ed.))", "Tides", ["Ada Marsh (ed.)"]),
        ("tides_2024", "tides_2024", []),
        ("Tides :)", "Tides :)", []),
        ("", "", []),
    ],
)
def test_the_authors_are_in_the_last_brackets(line, title, authors):
    [found] = read(clipping("Slack water.", book=line), encoding="utf-16").highlights
    assert (found.book, found.authors) == (title, authors)


def test_a_note_joins_the_highlight_that_ends_at_it_and_a_bookmark_is_dropped():
    assert texts(
        clipping("Why", "Note on Location 142"),
        clipping("Slack water."),
        clipping("Then the flood.", "Highlight on Location 142-144"),
        clipping("Why so short?", "Note on Location 142"),
        clipping("", "Bookmark on Location 150"),
        clipping("Buy a chart.", "Note on Location 900"),
    ) == [("Slack water.", "Why so short?"), ("Then the flood.", ""), ("", "Buy a chart.")]


def test_a_highlight_that_was_changed_is_kept_once_but_the_same_words_elsewhere_are_another():
    assert texts(
        clipping("Slack water"),
        clipping("Slack water lasts for ten minutes", "Highlight on Location 140-143"),
        clipping("water lasts for ten minutes at most.", "Highlight on Location 141-143"),
        clipping("Slack water", "Highlight on Location 700-700"),
    ) == [("water lasts for ten minutes at most.", ""), ("Slack water", "")]


def test_what_is_left_out_is_said():
    document = read(
        clipping(" <You have reached the clipping limit for this item>"),
        clipping("Use <b>bold</b>", "Highlight on Location 7"),
        "scribble\n==========\n",
        entry("Tides", "- Korostus 12 | Lisätty 7. toukokuuta 2024", "Vuorovesi"),
    )
    assert [found.text for found in document.highlights] == ["Use <b>bold</b>", "Vuorovesi"]
    assert document.warnings == [
        "1 of its entries are not in the form of a clipping, and are left out",
        "the Kindle left words out of 1 of its highlights, at a book's clipping limit",
        "the dates of 1 of its highlights are not understood, so they have the file's",
    ]


@pytest.mark.parametrize("text", ["Heading\n==========\n\nText.\n", "Plan\n- Dig | by 2024\n\nUnder way ==========\n"])
def test_other_text_with_such_a_rule_stays_text(text):
    assert read(text).content == text
