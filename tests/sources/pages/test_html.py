from tests.sources.pages.reading import MENU, PARAGRAPHS, PROSE, document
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


def test_an_article_loses_what_surrounds_and_interrupts_it():
    page = f"""<html><head><meta property="og:type" content="article"></head><body>{MENU}
        <div class="cookie-notice">We store choices.</div><h1>Soundings</h1>
        <div class="story">{PROSE}<div class="share-bar">Pass it on</div><aside>Depths are in metres.</aside>
        <div><a href="/other">Another story</a></div></div>
        <div id="comments"><p>First!</p></div><div>Weather: fair</div><footer>Imprint</footer></body></html>"""
    assert document("a.html", page).content.split("\n\n") == ["# Soundings", *PARAGRAPHS, "Depths are in metres."]


def test_a_document_keeps_every_section():
    page = f"""<header><h1>Survey</h1><p>Second draft</p></header><nav><a href="#related">Contents</a></nav>
        <div class="content">{PROSE}</div><section id="related"><h2>Related</h2><ul><li><a href="a.html">Tides</a></ul>
        </section><div class="comments">Checked twice.</div><div class="author">The surveyor</div>"""
    ending = ["## Related", "- Tides", "Checked twice.", "The surveyor"]
    assert document("a.html", page).content.split("\n\n") == ["# Survey", "Second draft", *PARAGRAPHS, *ending]


def test_a_manual_keeps_all_of_its_main_part():
    page = f"""{MENU}<main><section>{PROSE}</section><section><h2>sail()<a class="headerlink" href="#s">¶</a></h2>
        <div role="tabpanel" hidden>Casts off.</div></section></main><div>Built with a tool</div>"""
    assert document("a.html", page).content.split("\n\n") == [*PARAGRAPHS, "## sail()", "Casts off."]


def test_a_page_that_a_script_reveals_is_read():
    page = f"<div hidden>{PROSE}</div><script>reveal()</script>"
    assert document("a.html", page).content.split("\n\n") == PARAGRAPHS
