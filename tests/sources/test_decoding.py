import random

import pytest

from lorewell import SettingsError
from lorewell.sources.decoding import decode, is_binary


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Děkuji za večer, příští týden přijdu.", "cp1250"),
        ("Yarın akşam için teşekkürler, çok güzeldi.", "cp1254"),
        ("A tűzoltó előtt állt a kőműves.", "cp1250"),
        ("Það er gott veður í dag, þú veist.", "cp1252"),
        ("Bien sûr, la crème brûlée à côté.", "cp1252"),
        ("As informações estão lá, não há dúvida.", "cp1252"),
    ],
)
def test_european_code_pages_are_told_apart(read, text, encoding):
    assert read("a.txt", text.encode(encoding))["content"] == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zażółć gęślą jaźń", "cp1250"),
        ("Spotkanie w Łodzi przełożono na środę.", "cp1250"),
        ("Spotkanie w Łodzi przełożono na środę.", "iso8859-2"),
        ("Ačiū už vakarienę, ateisiu kitą savaitę.", "cp1257"),
        ("Größe der Bäume für München", "mac_roman"),
        ("Größe der Bäume für München", "cp850"),
        ("Сегодня на складе пересчитали товары.", "cp866"),
        ("髙橋さんは倉庫で在庫を数えた。", "cp932"),
        ("我们用nginx转发订单请求", "gbk"),
        ("The ferry costs £30, and it’s late.", "cp1252"),
        ("a +AGE- b ~{ab~}", "ascii"),
        ("\x1b[31mcafé\x1b[0m\x1b(B failed", "utf-8"),
        ("<meta charset=latin1> café", "utf-8"),
        ("plain words " * 30_000 + "café", "utf-8"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_text_is_read_in_the_encoding_that_it_was_saved_in(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        ("Ł3", "cp1250", "windows-1250"),
        ("£3 “net”", "cp1252", "ISO-8859-1"),
        ("髙橋①", "cp932", "Shift_JIS"),
        ("Ŝi manĝas", "iso8859-3", "iso-8859-3"),
        ("Bien sûr, la crème", "utf-8", "iso-8859-1"),
        ("Bien sûr, la crème", "cp1252", "utf-8"),
        ("Bien sûr, la crème", "cp1252", "unknown-8bit"),
    ],
)
def test_a_declared_charset_counts_unless_the_bytes_show_it_to_be_wrong(text, encoding, declared):
    assert decode(text.encode(encoding), declared) == text


def test_a_doubtful_guess_is_reported(kb, write):
    mixed = "Crème brûlée à côté.\n".encode() * 20 + b"it\x92s late\n"
    [warning] = kb.add(write({"mixed.txt": mixed, "clean.txt": "Crème", "empty.txt": ""}))["warnings"]
    assert warning.startswith("mixed.txt: it is not UTF-8, and was read as ")
    assert warning.endswith("save it as UTF-8, or set legacy_encoding and add it with force.")


def test_a_guess_is_reported_however_much_english_makes_chardet_confident(kb, write):
    minutes = "".join(f"Line {number} of the minutes, nothing special.\n" for number in range(200))
    [warning] = kb.add(write({"minutes.txt": (minutes + "Pociąg do Łodzi.").encode("cp1250")}))["warnings"]
    assert "which is a guess" in warning


def test_a_setting_names_the_encoding_that_is_too_hard_to_guess(connect, write):
    prices = "Tea £0.50\n" * 200
    root = write({"old.txt": prices.encode("cp1252"), "new.txt": prices, "wide.txt": prices.encode("utf-16")})
    assert connect().add(root)["warnings"][0].startswith("old.txt: it is not UTF-8")
    kb = connect(legacy_encoding="Windows-1252")
    assert kb.add(root, force=True)["warnings"] == []
    assert [kb.get(file.as_uri())["content"] for file in root.iterdir()] == [prices] * 3
    with pytest.raises(SettingsError, match="no encoding"):
        connect(legacy_encoding="western")


def test_a_file_s_own_declaration_counts():
    code = "# coding: iso-8859-7\nname = 'αβγ'\n"
    assert decode(code.encode("iso8859-7")) == code


def test_icons_and_bullets_of_a_private_font_are_text():
    assert not is_binary("\uf0b7 tea\n\uf0b7 jam\n".encode())


@pytest.mark.parametrize("start", [b"", b"\0", b"a\0", b"\0\0\1a"])
def test_random_bytes_are_binary_however_they_start(start):
    assert is_binary(start + random.Random(1).randbytes(4000))
