"""Reading, marking and asking about PDFs and works in the workspace."""

import io
from urllib.parse import urlencode

from PIL import Image
from playwright.sync_api import expect

from tests.support import libraries
from tests.support.browser import button, enter, expect_faults, field
from tests.support.samples import pdf, pdf_of_objects, pdf_stream
from tests.workspace.test_accessibility import AXE

LABELS = b"/Type /Catalog /PageLabels << /Nums [0 << /S /r >> 1 << /S /D /St 213 >>] >>"
OPENING = "Naps and recall\nWe studied forty nurses on night shifts."
RESULTS = "A short nap gave a consid-\nerable rise in recall, which was su¹cient.\nA short nap did not lengthen the"
CLOSING = "time to wake for a call.\n" + "\n" * 40 + "Longer studies of rotas are needed."
PAGES = [OPENING, RESULTS, CLOSING]
TO_LAST_PAGE = "/Subtype /Link /Rect [50 100 300 130] /Dest [2 /XYZ 0 842 null]"

# Returns the characters of the text layers whose middles lie under the marks of one kind.
MARKED_TEXT = """kind => {
    const marks = [...document.querySelectorAll(`[data-mark=${kind}]`)].map(mark => mark.getBoundingClientRect());
    let text = "";
    for (const span of document.querySelectorAll(".textLayer span")) {
        for (let offset = 0; offset < span.textContent.length; offset++) {
            const range = new Range();
            range.setStart(span.firstChild, offset);
            range.setEnd(span.firstChild, offset + 1);
            const box = range.getBoundingClientRect();
            const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
            const isMarked = marks.some(mark => mark.left < x && x < mark.right && mark.top < y && y < mark.bottom);
            if (isMarked) text += span.textContent[offset];
        }
    }
    return text;
}"""
# Selects from some words, in the line that starts with a text, to the end of some words in another.
SELECT = """([firstLine, first, lastLine, last]) => {
    const spans = [...document.querySelectorAll(".textLayer span")];
    const [from, to] = [firstLine, lastLine].map(line => spans.find(span => span.textContent.startsWith(line)));
    const end = to.textContent.indexOf(last) + last.length;
    getSelection().setBaseAndExtent(from.firstChild, from.textContent.indexOf(first), to.firstChild, end);
}"""


def paper(*pages, annotation=""):
    """Its pages are printed i, 213, 214 and so on. Both readers rebuild the offsets that this puts out of step."""
    return pdf(*pages, annotation=annotation).replace(b"/Type /Catalog", LABELS)


def address(id, **place):
    return "item?" + urlencode({"id": id, **place})


def expect_marked(page, kind, text):
    expect(page.locator(f"[data-mark={kind}]").first).to_be_attached()
    page.wait_for_function(f"([kind, text]) => ({MARKED_TEXT})(kind) === text", arg=[kind, text])


def select(page, start, end):
    """Each end is the start of a line, and words in it."""
    for line, _ in (start, end):
        expect(page.locator(".textLayer span", has_text=line).first).to_be_attached()
    page.evaluate(SELECT, [*start, *end])


def serious_faults(page):
    if not AXE.exists():
        return []
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]


def test_a_pdf_opens_at_each_hit_and_is_read(page, visit, kb, write):
    data = paper(*PAGES, annotation=TO_LAST_PAGE)
    file = write({"naps.pdf": data}) / "naps.pdf"
    kb.add(file)
    kb.put(
        "Naps help.", id="claim", title="Claim", evidence='naps.pdf#"considerable rise in recall, which was sufficient"'
    )
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    visit("item?id=claim")
    evidence = page.get_by_role("region", name="Evidence").get_by_role("link")
    expect(evidence).to_be_visible()
    assert [url for url in fetched if "pdfjs" in url] == []

    evidence.click()
    expect_marked(page, "hit", "consid-erable rise in recall, which was su\ufb03cient")
    field(page, "Search").fill("rotas")
    page.locator(".result", has_text="p. 214").click()
    expect_marked(page, "hit", "rotas")
    page.reload()
    expect(page.locator("[data-mark=hit]")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("[data-mark=hit]").first).to_be_in_viewport()
    expect(field(page, "Page")).to_have_value("213")
    assert serious_faults(page) == []

    enter(page, "Page", "I")
    page.locator('[data-page-number="1"] .linkAnnotation a').click()
    expect(field(page, "Page")).to_have_value("214")
    button(page, "Back to the link").click()
    expect(field(page, "Page")).to_have_value("i")
    page.keyboard.press("Control+f")
    page.keyboard.type("short nap")
    expect(page.locator(".pdf-bar [role=status]")).to_have_text("1 of 2")
    expect(page.locator(".highlight.selected")).to_be_in_viewport()
    page.keyboard.press("Escape")

    button(page, "Zoom in").click()
    enter(page, "Page", "214")
    tabs = page.get_by_role("navigation", name="Open items").get_by_role("link")
    tabs.first.click()
    tabs.last.click()
    expect(field(page, "Page")).to_have_value("214")
    expect(button(page, "Fit to width")).to_have_attribute("aria-pressed", "false")
    with page.expect_download() as download:
        button(page, "Download the original").click()
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == ("naps.pdf", data)

    button(page, "Text").click()
    expect(page.locator("main .markdown")).to_contain_text("forty nurses")
    file.unlink()
    button(page, "PDF").click()
    expect(page.locator(".pdf-alert")).to_contain_text("has changed or gone")
    expect(page.locator("main .markdown")).to_contain_text("forty nurses")
    expect_faults(page, "404")


def test_a_works_pdf_is_highlighted_quoted_and_asked_about(page, visit, kb, write):
    export = libraries.entry(title="Naps and recall", file="naps.pdf")
    pages = [f"Journal of Night Work and Rest in Hospitals\n{text}\n{212 + n}" for n, text in enumerate(PAGES)]
    folder = write({"works.bib": export, "naps.pdf": paper(*pages)})
    kb.add(folder)
    kb.put("Naps help [@smith2004].", title="Review")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(address("@smith2004"))
    expect(page.get_by_role("region", name="Cited by")).to_contain_text("Review")
    expect(field(page, "Your notes")).to_be_visible()
    expect(field(page, "Content")).to_have_count(0)
    button(page, "Open the PDF").click()
    expect(page.locator(".item-lead")).to_have_text("A version of Naps and recall (@smith2004)")
    enter(page, "Page", "213")

    # The second of two such phrases, begun within a word.
    select(page, ("A short nap did", "hort"), ("A short nap did", "nap"))
    button(page, "Highlight").click()
    expect_marked(page, "highlight", "short nap")
    first_line = page.locator(".textLayer span", has_text="A short nap gave").bounding_box()
    assert page.locator("[data-mark=highlight]").bounding_box()["y"] > first_line["y"] + first_line["height"]
    button(page, "Delete this highlight").click()
    button(page, "Delete for good").click()
    expect(page.locator("[data-mark=highlight]")).to_have_count(0)

    select(page, ("A short nap gave", "a consid"), ("time to wake", "call."))
    button(page, "Comment").click()
    enter(page, "Comment", "Check the <b>dose</b>")
    expect(page.locator(".highlights p")).to_have_text("Check the <b>dose</b>")
    expect(page.locator('[data-page-number="3"] [data-mark=highlight]')).to_have_count(1)
    button(page, "Copy with its citation").click()
    expect(page.get_by_text("Copied, with")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == (
        '"a considerable rise in recall, which was sufficient. A short nap did not lengthen the '
        'time to wake for a call." [@smith2004, p. 213]'
    )
    select(page, ("erable", "rise"), ("erable", "recall"))
    assert serious_faults(page) == []
    button(page, "Ask").click()
    expect(field(page, "Message")).to_have_value("> rise in recall\n\n")
    field(page, "Message").press("Enter")
    page.locator(".assistant a").first.click()
    expect(page.locator("[data-mark=hit]").first).to_be_in_viewport()

    # An answer that cites a highlight gives its page.
    (highlight,) = kb.call("list_highlights")["results"]
    visit(address(highlight["id"], page=2))
    expect(page.locator("[data-mark=hit]").first).to_be_in_viewport()

    page.set_viewport_size({"width": 390, "height": 800})
    button(page, "Focus").click()
    button(page, "Open its comment").click()
    page.locator(".item-lead a").click()
    expect(page.locator("[data-mark=hit]").first).to_be_in_viewport()
    expect(button(page, "Notes and highlights")).to_be_in_viewport(ratio=1)

    page.locator(".item-lead a").click()
    expect(page.get_by_role("region", name="Highlights")).to_contain_text("p. 213")
    button(page, "Part naps.pdf from this work").click()
    expect(page.get_by_text("Its PDF has not been added.")).to_be_visible()


def test_an_offered_join_is_accepted_or_refused(page, visit, kb, write):
    later = libraries.paper(above="Estuaries 20(1), 2012")
    erratum = libraries.paper(above="Erratum", below="doi:10.5555/tides")
    kb.add(write({"works.bib": libraries.entry(doi="10.5555/tides"), "later.pdf": later, "erratum.pdf": erratum}))
    visit(address("@smith2004"))
    offers = page.get_by_role("region", name="Perhaps the same work").get_by_role("listitem")
    expect(offers).to_have_count(2)
    button(offers.filter(has=page.locator("[href*=erratum]")), "Keep apart").click()
    expect(offers).to_have_count(1)
    button(offers, "Join").click()
    expect(page.get_by_role("region", name="Versions").get_by_role("link")).to_have_text(["later.pdf"])
    expect(button(page, "Open the PDF")).to_be_visible()


def test_a_jpeg_2000_picture_is_drawn_and_a_script_is_not_run(page, visit, kb, write):
    picture = io.BytesIO()
    Image.new("RGB", (32, 32), (255, 0, 0)).save(picture, "JPEG2000")
    kind = b"/Subtype /Image /Width 32 /Height 32 /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /JPXDecode"
    resources = b"/XObject << /I 6 0 R >> /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >> >>"
    link = b"/Subtype /Link /Rect [0 0 50 50] /A << /S /URI /URI (https://example.org/data) >>"
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R /OpenAction << /S /JavaScript /JS (app.alert(1)) >> >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 /MediaBox [0 0 300 300] >>",
        b"<< /Type /Page /Parent 2 0 R /Resources << %s >> /Contents 4 0 R /Annots [<< %s >>] >>" % (resources, link),
        pdf_stream(
            b"", b"BT /F 9 Tf 9 9 Td (Figure 1. A square that is red all over.) Tj ET 300 0 0 270 0 30 cm /I Do"
        ),
        b"<< >>",
        pdf_stream(kind, picture.getvalue()),
    ]
    file = write({"figure.pdf": pdf_of_objects(objects)}) / "figure.pdf"
    kb.add(file)
    page.on("dialog", lambda dialog: page.faults.append(dialog.message))
    visit(address(file.as_uri(), page=1, quote="a circle that is blue"))
    expect(page.locator(".pdf-alert")).to_contain_text("could not be marked on page 1")
    expect(page.locator(".linkAnnotation a")).to_have_attribute("rel", "noopener noreferrer nofollow")
    expect(page.locator(".linkAnnotation a")).to_have_attribute("target", "_blank")
    drawn = Image.open(io.BytesIO(page.locator(".pdfViewer .page").screenshot())).convert("RGB")
    assert drawn.getpixel((50, 50)) == (255, 0, 0)
