import pytest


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
