import pytest
import Stemmer

from lorewell.text.natural_languages import language_of_prose

SENTENCES = {
    "arabic": "يلعب الأطفال في الحديقة بعد المدرسة.",
    "armenian": "Երեխաները խաղում են այգում։",
    "basque": "Haurrak lorategian jolasten ari dira.",
    "catalan": "Els nens juguen al jardí amb els seus amics.",
    "czech": "Děti si hrají na zahradě.",
    "danish": "Børnene leger i haven efter skole.",
    "dutch": "De kinderen spelen in de tuin.",
    "english": "The children are playing in the garden.",
    "esperanto": "La infanoj ludas en la ĝardeno.",
    "estonian": "Lapsed mängivad pärast kooli aias.",
    "finnish": "Lapset leikkivät puutarhassa.",
    "french": "Les enfants jouent dans le jardin.",
    "german": "Die Kinder spielen im Garten.",
    "greek": "Τα παιδιά παίζουν στον κήπο.",
    "hindi": "बच्चे बगीचे में खेल रहे हैं।",
    "hungarian": "A gyerekek a kertben játszanak.",
    "indonesian": "Anak-anak sedang bermain di kebun.",
    "irish": "Tá na páistí ag súgradh sa ghairdín.",
    "italian": "I bambini giocano nel giardino.",
    "lithuanian": "Vaikai žaidžia sode po pamokų.",
    "nepali": "केटाकेटीहरू बगैंचामा खेलिरहेका छन्।",
    "norwegian": "Barna leker i hagen etter skolen.",
    "persian": "بچه‌ها در باغ بازی می‌کنند.",
    "polish": "Dzieci bawią się w ogrodzie.",
    "portuguese": "As crianças estão brincando no jardim.",
    "romanian": "Copiii se joacă în grădină.",
    "russian": "Дети играют в саду.",
    "serbian": "Деца се играју у башти.",
    "sesotho": "Bana ba bapala ka serapeng.",
    "spanish": "Los niños juegan en el jardín.",
    "swedish": "Barnen leker i trädgården.",
    "tamil": "குழந்தைகள் தோட்டத்தில் விளையாடுகிறார்கள்.",
    "turkish": "Çocuklar bahçede oyun oynuyor.",
    "yiddish": "די קינדער שפּילן זיך אין גאָרטן.",
    "chinese": "孩子们在花园里玩。",
    "japanese": "子供たちは庭で遊んでいます。",
    "korean": "아이들이 정원에서 놀고 있습니다.",
    "thai": "เด็กๆ กำลังเล่นอยู่ในสวน",
    "ukrainian": "Діти граються в саду після школи.",
}
GERMAN = "Der Dienst wird nach jedem Fehler neu gestartet, und die Verbindung bleibt dabei offen.\n"


@pytest.mark.parametrize("language", SENTENCES)
def test_one_ordinary_sentence_is_enough(language):
    assert language_of_prose(SENTENCES[language]) == language


def test_every_language_of_snowball_has_a_sentence_here():
    assert set(Stemmer.algorithms()) - set(SENTENCES) == {"porter", "dutch_porter"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Kinder",
        "12 345 --- \ud800 \x00",
        "apricot jam recipe",
        "Fix flaky kubernetes deploy pipeline",
        "Lunch with José García and François de la Tour in São Paulo",
        "Attendees: Jürgen Müller, Ana de la Cruz, Piet van der Berg",
        "Meeting with Иван Петрович Сидоров about the budget",
        "The sign said 禁止吸烟, which means no smoking.",
        "def den(des, im):\n    del des[im]\n    return os.path.join(der, die)",
        "2024-05-01 12:00:01 ERROR dfs.DataNode: java.io.IOException blk_-160899 src: /10.250.19.102:54106",
        f"Run it like this:\n```\n{GERMAN * 20}```\n",
    ],
)
def test_english_with_names_code_or_logs_and_what_is_too_short_are_english(text):
    assert language_of_prose(text) == "english"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (
            f"---\ntitle: The one that they want\n---\n```\n{'if this and not that: pass ' * 99}\n```\n{GERMAN}",
            "german",
        ),
        ("Copyright the authors and their friends.\n" + GERMAN * 500, "german"),
        ("使用 docker compose 启动服务，然后调用get_user()获取用户。", "chinese"),
        ("Запустите docker compose up и проверьте логи.", "russian"),
    ],
)
def test_code_and_english_terms_do_not_hide_the_prose_around_them(text, language):
    assert language_of_prose(text) == language
