from tests.support.replies import place
from tests.support.samples import article


def test_a_saved_page_gives_its_main_text_and_a_template_stays_code(kb, read):
    item = read("page.html", article())
    assert (item["title"], item["metadata"]["date"]) == ("Dredging the harbour", "2026-03-04")
    assert [word in item["content"] for word in ("silts", "Subscribe", "visitor")] == [True, False, False]
    assert place(kb.find("north channel"), "heading")[0].endswith("Findings")
    assert read("base.html", "<h1>{% block title %}{% endblock %}</h1>")["tags"]["kind"] == "code"
    assert read("short.html", "<h1>Rota</h1><ul><li>Monday: bins</li></ul>")["content"] == "# Rota\n\n- Monday: bins"


def test_a_page_that_only_quotes_a_template_is_a_page(read):
    assert read("a.html", article("Write <code>{% if x %}</code>."))["title"] == "Dredging the harbour"
