import pytest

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


@pytest.mark.parametrize(
    "clutter",
    [
        '<section id="comments"><h2>1 reply</h2><div class="comment"><p>I sailed there, years ago.</div></section>',
        '<div class="newsletter-signup">Hear from us weekly</div>',
        '<div id="footer">Imprint</div>',
    ],
)
def test_a_page_without_a_menu_loses_the_clutter_beside_its_article(clutter):
    assert document("a.html", f"<article>{PROSE}</article>{clutter}").content.split("\n\n") == PARAGRAPHS


def test_a_manuals_section_about_comments_stays():
    page = f'<main>{PROSE}<section id="comments"><h2>Comments</h2><p>Start with a hash.</p></section></main>'
    assert document("a.html", page).content.split("\n\n") == [*PARAGRAPHS, "## Comments", "Start with a hash."]


@pytest.mark.parametrize("name", ["latest-news-box", "content-recirculation"])
def test_an_article_loses_its_lists_of_other_stories(name):
    teasers = f'<div class="{name}"><h3>More</h3><ul><li><a href="/a">Mayor resigns</a></ul></div>'
    page = f'<meta property="og:type" content="article">{MENU}<article>{PROSE}{teasers}</article>'
    assert document("a.html", page).content.split("\n\n") == PARAGRAPHS


def test_what_stands_between_the_headline_and_the_text_stays():
    lead = "<p>In brief.</p><aside>Depths are in metres.</aside>"
    page = f"{MENU}<div><h1>Soundings</h1>{lead}<div>{PROSE}</div></div><div>Weather: fair</div>"
    opening = ["# Soundings", "In brief.", "Depths are in metres."]
    assert document("a.html", page).content.split("\n\n") == [*opening, *PARAGRAPHS]


def test_a_box_of_facts_beside_the_text_stays():
    page = f'{MENU}<aside class="fact-box">Built 1871</aside><div>{PROSE}</div><div>Weather: fair</div>'
    assert document("a.html", page).content.split("\n\n") == ["Built 1871", *PARAGRAPHS]


def test_only_a_byline_names_the_author():
    page = f'<html><body>{PROSE}<div class="navbox authority-control">Authority control databases</div></body></html>'
    assert "authors" not in document("a.html", page).metadata
    signed = page.replace("<body>", '<body><p class="author">Harbour Office</p>')
    assert document("a.html", signed).metadata["authors"] == ["Harbour Office"]


@pytest.mark.parametrize(
    ("block", "text"),
    [
        ('<div class="recipe cookies">250 g butter</div>', "250 g butter"),
        ('<div class="subscription-plan">Pro 12 EUR</div>', "Pro 12 EUR"),
        ("<div><button>Buy for 12 EUR</button><button>Copy</button></div>", "Buy for 12 EUR"),
    ],
)
def test_recipes_and_prices_are_not_taken_for_a_sites_notices(block, text):
    notice = '<div id="cookies">We use cookies.</div>'
    for page in (f"{PROSE}{block}{notice}", f"{MENU}<main>{PROSE}{block}{notice}</main>"):
        assert document("a.html", page).content.split("\n\n") == [*PARAGRAPHS, text]
