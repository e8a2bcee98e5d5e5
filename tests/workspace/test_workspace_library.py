"""The library's table, and citing works in a note."""

import io
import json
import zipfile

from playwright.sync_api import expect

from tests.support.browser import button, content, downloaded, enter, expect_faults, field, write_at_end, write_over
from tests.support.libraries import entry, paper
from tests.support.waiting import eventually

KEEP_FIRST_CHAT_STREAM_OPEN = """() => {
    const fetchAsUsual = window.fetch;
    window.fetch = async (url, options) => {
        const response = await fetchAsUsual(url, options);
        if (!String(url).endsWith("/api/chat")) return response;
        window.fetch = fetchAsUsual;
        const endless = response.body.pipeThrough(new TransformStream(), { preventClose: true });
        return new Response(endless, response);
    };
}"""


def test_the_table_keeps_its_filters_and_ticks(page, visit, kb, write):
    visit("library")
    expect(page.get_by_role("main")).to_contain_text("lorewell add")
    page.keyboard.press("/")
    expect(page.locator("#search")).to_be_focused()
    surveys = [entry(f"s{n}", f"Survey {n:03}", "Müller, Eva", 1900 + n, journal="Dunes") for n in range(102)]
    book = entry("ito2020", "Marshes & <mud>", "Ito, Haruki", 2020, type="book")
    erratum = paper(above="Erratum", below="doi:10.5555/tides")
    files = {"erratum.pdf": erratum, "later.pdf": paper(above="Estuaries 20(1), 2012")}
    kb.add(write({"works.bib": "".join([*surveys, book, entry(doi="10.5555/tides")]), **files}))

    page.get_by_text("2 pairs may be the same work").click()
    offers = page.locator(".offers li")
    button(offers.filter(has=page.locator("[href*=erratum]")), "Keep apart").click()
    expect(offers).to_have_count(1)
    button(offers, "Join").click()
    count = page.locator(".pager [role=status]")
    expect(count).to_have_text("105 works, page 1 of 2")

    field(page, "Surname").fill("muller")
    button(page, "Year").click()
    field(page, "Tick all that match").click()
    ticked = page.get_by_role("list", name="Ticked")
    expect(ticked).to_contain_text("102 works ticked")
    button(page, "Next page").click()
    titles = page.locator(".work-title")
    expect(titles).to_have_text(["Survey 001", "Survey 000"])
    page.reload()
    expect(field(page, "Tick Survey 000")).to_be_checked()
    button(page, "Untick all").click()

    field(page, "From year").fill("1950")
    field(page, "To year").fill("1951")
    expect(titles).to_have_text(["Survey 051", "Survey 050"])
    field(page, "Tick Survey 051").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    field(page, "Date added").select_option(label="Added over a year ago")
    expect(page.get_by_text("No work matches")).to_be_visible()
    page.go_back()
    expect(titles).to_have_text(["Survey 051", "Survey 050"])

    button(page, "Clear filters").click()
    field(page, "Type").select_option("book")
    expect(titles).to_have_text(["Marshes & <mud>"])
    field(page, "Tick Marshes & <mud>").check()
    name, records = downloaded(page, button(page, "CSL-JSON"))
    assert (name, [record["id"] for record in json.loads(records)]) == ("references.json", ["ito2020", "s50"])
    _, bibtex = downloaded(page, button(page, "BibTeX"))
    assert bibtex.startswith(b"@book{ito2020,")

    titles.click()
    expect(page).to_have_title("Marshes & <mud> · Lorewell")
    page.go_back()
    expect(titles).to_be_focused()
    field(page, "Type").select_option("")
    field(page, "Date read").select_option(label="Read in the past day")
    expect(titles).to_have_text(["Marshes & <mud>"])


def test_a_model_adds_stances_once_and_is_asked_about_the_chosen_works(vendors, page, visit, kb, write):
    works = entry(file="tides.pdf") + entry("ito2020", "Marshes and mud", "Ito, Haruki", 2020)
    kb.add(write({"works.bib": works, "tides.pdf": paper("Storms moved the sand of the bed.")}))
    vendors.reply = json.dumps({"quotation": "Storms moved the sand", "stance": "supports"})
    visit("library")
    field(page, "Tick all that match").check()
    field(page, "Question").fill("Do storms move sand?")
    button(page, "Compare").click()
    comparison = page.get_by_role("region", name="Comparison")
    expect(comparison.locator(".stance")).to_have_text("SupportsStorms moved the sand page 2")
    expect(comparison.get_by_role("article", name="Ito 2020")).to_contain_text("Full text not held")
    vendors.reply = "A second call would get no verdict."
    _, table = downloaded(page, button(comparison, "Markdown"))
    assert "**supports**: “Storms moved the sand” (page 2)" in table.decode()

    def send_message():
        with page.expect_request("**/api/chat") as sent:
            enter(page, "Message", "And then?")
        expect(page.locator(".working")).to_have_count(0)
        return sent.value.post_data_json

    # The stream of the first turn is never seen to end, but the stored conversation says that the turn has.
    page.evaluate(KEEP_FIRST_CHAT_STREAM_OPEN)
    button(page, "Ask").click()
    expect(page.locator(".outcome small:not(.working)")).to_be_attached()
    chosen = page.get_by_role("list", name="Chosen sources")
    button(chosen, "Leave out Ito 2020").click()
    assert send_message()["ids"] == ["@smith2004"]
    button(chosen, "Leave out Smith and Chen 2004").click()
    assert send_message()["all_sources"] is True


def test_a_citation_is_completed_where_one_can_stand(page, visit, kb, write):
    kb.add(write({"works.bib": entry() + entry("ito2020+", "Marshes and mud", "Ito, Haruki", 2020)}))
    kb.put("Start", id="n")
    visit("item?id=n")
    offered = page.locator(".cm-tooltip-autocomplete li")

    for typed in ("anna@smith", "`@smith", "```python\n@smith", "https://example.test/@smith", "@smith2004 in"):
        write_over(page, typed, "Content")
        page.keyboard.press("Control+Space")
        page.wait_for_timeout(200)
        expect(offered).to_have_count(0)

    write_over(page, "See", "Content")
    for typed, key in ((" @tidal chan", "@smith2004"), (" [also @2020", "@ito2020+"), ("; @smi", "@smith2004")):
        write_at_end(page, typed)
        expect(offered).to_contain_text([key])
        offered.filter(has_text=key).click()
    page.keyboard.type("]")
    eventually(lambda: content(kb, "n") == "See [@smith2004] [also @{ito2020+}; @smith2004]")


def test_a_watched_file_links_checks_and_exports_its_citations(page, visit, kb, write):
    text = (
        "Storms move it [see @smith2004, p. 32], as @smith2004 [p. 31] says [@smyth2004].\n\n"
        'Ask @anna or anna@example.test, not `@smith2004`.\n\n"The marsh is mostly mud" [@ito2020, p. 3].\n'
    )
    works = entry(pages="31--32", file="tides.pdf") + entry("ito2020", "Marshes and mud", "Ito, Haruki", 2020)
    folder = write({"works.bib": works, "tides.pdf": paper("Storms moved the bed."), "review.md": text})
    kb.add(folder)
    pdf_id = (folder / "tides.pdf").as_uri()
    visit(f"item?id={(folder / 'review.md').as_uri()}")

    links = page.locator("main .markdown").get_by_role("link")
    expect(links).to_have_text(["@smith2004", "@smith2004", "anna@example.test", "@ito2020"])
    expect(page.locator(".markdown .unknown")).to_have_text(["@smyth2004"])
    assert links.evaluate_all("links => links.map(link => [...new URL(link.href).searchParams.values()])") == [
        [pdf_id, "2"],
        [pdf_id, "1"],
        [],
        ["@ito2020"],
    ]

    button(page, "Check citations").click()
    check = page.get_by_role("region", name="Citation check")
    expect(check.get_by_role("status")).to_have_text("4 citations, 1 problem, 0 quotations confirmed, 1 not checked.")
    expect(check.get_by_role("listitem")).to_contain_text(["Did you mean @smith2004?", "Not checked Line 5"])
    button(check, "Line 5").click()
    expect(page.locator(".markdown .cited")).to_contain_text("mostly mud")

    button(page, "Export").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Citation style").select_option(label="Another, by its name")
    dialog.get_by_role("textbox").fill("ieeee")
    button(dialog, "Download").click()
    expect(dialog).to_contain_text("Did you mean ieee")
    expect_faults(page, "404")
    dialog.get_by_label("Citation style").select_option(label="IEEE")
    name, word_file = downloaded(page, button(dialog, "Download"))
    assert name == "review.docx"
    assert "A. Smith and W. Chen" in zipfile.ZipFile(io.BytesIO(word_file)).read("word/document.xml").decode()
    expect(dialog.locator(".alert")).to_contain_text(["smyth2004"])
